//! What the name of a field says about its role.

use crate::limits;

/// The role that a name suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Puzzle,
    Answer,
}

/// What a name says that its field holds beside the puzzles and the answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    /// A model's thinking, with its drafts.
    Reasoning,
    /// A board on the way from a puzzle to its solution.
    State,
    /// A yes or a no for each cell.
    Mask,
}

/// A word that ends with one of these is strong, as `modelanswer` is.
const STRONG_ANSWERS: [&str; 6] =
    ["solution", "answer", "prediction", "response", "resp", "assistant"];
const STRONG_PUZZLE: &str = "puzzle";
/// These say that it is an answer whatever else the name has, as in `solved_puzzle`.
const SURE_ANSWERS: [&str; 3] = ["solved", "sol", "soln"];
/// A word that starts with one of these says the same, as `solvedgrid` does.
const SURE_STARTS: [&str; 3] = ["solution", "solved", "answer"];
const WEAK_ANSWERS: [&str; 12] = [
    "label",
    "target",
    "output",
    "completion",
    "reply",
    "pred",
    "predicted",
    "expected",
    "truth",
    "gold",
    "key",
    "generation",
];
const WEAK_PUZZLES: [&str; 7] =
    ["unsolved", "input", "question", "quiz", "quizze", "prompt", "user"];

const REASONING: [&str; 3] = ["reasoning", "thinking", "thought"];
const STATES: [&str; 10] = [
    "state",
    "step",
    "partial",
    "current",
    "intermediate",
    "progress",
    "snapshot",
    "trace",
    "trajectory",
    "history",
];
/// With one of these a state is the puzzle or the answer, as in `initial_state`.
const ENDS_OF_A_SEARCH: [&str; 7] =
    ["initial", "start", "original", "final", "end", "last", "goal"];

#[derive(Clone, Default)]
pub struct Name {
    pub hint: Option<Hint>,
    /// Whether it makes a field of boards by itself, since its last word is a strong one.
    pub is_strong: bool,
    /// Whether the role is the last word of its key, as in `model_output` and `output.text`, but not
    /// in `output_format`.
    pub ends_with_role: bool,
    /// Whether further keys follow the one that gives the role.
    pub is_nested: bool,
    pub aside: Option<Aside>,
    /// Its other words, sorted: what `x_test` has in common with `y_test`.
    pub rest: Vec<String>,
}

/// What one word says.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    SureAnswer,
    WeakAnswer,
    Puzzle,
    Nothing,
}

impl Name {
    /// The innermost key that suggests a role decides it.
    pub fn of(path: &[String]) -> Self {
        let mut name = Self::default();
        for key in path {
            name.add_key(key);
        }
        name.rest.sort();
        name
    }

    /// The role that one key suggests.
    pub fn hint_of(key: &str) -> Option<Hint> {
        let mut name = Self::default();
        name.add_key(key);
        name.hint
    }

    fn add_key(&mut self, key: &str) {
        let words = words(key);
        let meanings: Vec<Meaning> =
            words.iter().enumerate().map(|(index, word)| meaning(word, index == 0)).collect();
        let Some(last) = words.last() else { return };
        self.is_strong = last.ends_with(STRONG_PUZZLE) || is_strong_answer(last);

        let is_sure = meanings.contains(&Meaning::SureAnswer)
            || words.iter().any(|word| SURE_STARTS.iter().any(|start| word.starts_with(start)));
        let says = |meaning| meanings.contains(&meaning);
        let own_hint = match (says(Meaning::Puzzle), says(Meaning::WeakAnswer)) {
            _ if is_sure => Some(Hint::Answer),
            (true, false) => Some(Hint::Puzzle),
            (false, true) => Some(Hint::Answer),
            _ => None,
        };
        // A key that gives a role starts afresh: `reasoning.answer` is an answer.
        self.is_nested = !is_sure && meanings.iter().all(|&meaning| meaning == Meaning::Nothing);
        if !self.is_nested {
            (self.hint, self.aside) = (own_hint, None);
            self.ends_with_role = meanings.last() != Some(&Meaning::Nothing);
        }
        // In `thinking_model_response` and `reasoning_prompt` the thinking is not what is held.
        let may_be_reasoning = !self.is_strong && own_hint != Some(Hint::Puzzle);
        self.aside = aside(&words, may_be_reasoning).or(self.aside);

        let others = words.into_iter().zip(meanings).filter(|(_, own)| *own == Meaning::Nothing);
        self.rest.extend(others.map(|(word, _)| word));
    }

    /// Whether the other words of one are all among those of the other.
    pub fn goes_with(&self, other: &Self) -> bool {
        self.shared_words(other) == self.rest.len().min(other.rest.len())
    }

    pub fn shared_words(&self, other: &Self) -> usize {
        self.rest.iter().filter(|word| other.rest.binary_search(word).is_ok()).count()
    }
}

/// Whether a key is such as `id`, `custom_id` or `rowIndex`. Gemini's batches say `key`.
pub fn is_name_of_ids(key: &str) -> bool {
    words(key).last().is_some_and(|last| matches!(&**last, "id" | "uuid" | "idx" | "index" | "key"))
}

fn is_strong_answer(word: &str) -> bool {
    STRONG_ANSWERS.iter().any(|strong| word.ends_with(strong))
}

/// `x` and `y` have a meaning only as the first word: `x_test` has, and `max_x` has not.
fn meaning(word: &str, is_first: bool) -> Meaning {
    if is_strong_answer(word) || SURE_ANSWERS.contains(&word) {
        Meaning::SureAnswer
    } else if WEAK_ANSWERS.contains(&word) || is_first && word == "y" {
        Meaning::WeakAnswer
    } else if word.ends_with(STRONG_PUZZLE)
        || WEAK_PUZZLES.contains(&word)
        || is_first && word == "x"
    {
        Meaning::Puzzle
    } else {
        Meaning::Nothing
    }
}

fn aside(words: &[String], may_be_reasoning: bool) -> Option<Aside> {
    let has_any = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
    if may_be_reasoning && has_any(&REASONING) {
        Some(Aside::Reasoning)
    } else if has_any(&["mask"]) {
        Some(Aside::Mask)
    } else if has_any(&STATES) && !has_any(&ENDS_OF_A_SEARCH) {
        Some(Aside::State)
    } else {
        None
    }
}

/// The words of a key, in lower case and in the singular. `not solved` is one word.
fn words(key: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in split(key) {
        let word = singular(&word);
        let is_negated = word == "solved"
            && words.pop_if(|before| matches!(before.as_str(), "not" | "un")).is_some();
        words.push(if is_negated { "unsolved" } else { word }.into());
    }
    words
}

/// A word ends at punctuation, at a capital, between letters and digits, and after the axis in
/// `Xtrain` or `ytest`.
fn split(key: &str) -> Vec<String> {
    let is_split =
        |rest: &str| ["train", "test", "val"].iter().any(|split| rest.starts_with(split));
    let has_axis =
        key.starts_with(['X', 'Y']) || key.strip_prefix(['x', 'y']).is_some_and(is_split);
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for (index, symbol) in key.chars().take(limits::KEY).enumerate() {
        let goes_on = last.is_alphanumeric()
            && last.is_numeric() == symbol.is_numeric()
            && !(last.is_lowercase() && symbol.is_uppercase())
            && !(index == 1 && has_axis);
        match words.last_mut() {
            _ if !symbol.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(symbol.to_lowercase()),
            _ => words.push(symbol.to_lowercase().collect()),
        }
        last = symbol;
    }
    words
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(word)
}

#[cfg(test)]
mod tests {
    use super::Hint::{Answer, Puzzle};
    use super::{Aside, Name};

    fn name(path: &str) -> Name {
        Name::of(&path.split('.').map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn roles_and_strength() {
        for (path, hint, is_strong) in [
            ("puzzle", Some(Puzzle), true),
            ("puzzle_id", Some(Puzzle), false),
            ("modelAnswers", Some(Answer), true),
            ("solved_puzzle", Some(Answer), true),
            ("solvedgrid", Some(Answer), false),
            ("not_solved", Some(Puzzle), false),
            ("solution.grid", Some(Answer), false),
            ("solutions.puzzle", Some(Puzzle), true),
            ("all__labels", Some(Answer), false),
            ("Ytrain", Some(Answer), false),
            ("max_x", None, false),
            ("input_labels", None, false),
        ] {
            assert_eq!((name(path).hint, name(path).is_strong), (hint, is_strong), "{path}");
        }
    }

    #[test]
    fn what_lies_beside_puzzles_and_answers() {
        for (path, aside) in [
            ("reasoning_content", Some(Aside::Reasoning)),
            ("response.thoughts.text", Some(Aside::Reasoning)),
            ("chainOfThought", Some(Aside::Reasoning)),
            ("reasoning.answer", None),
            ("reasoning_output", Some(Aside::Reasoning)),
            ("thinking_model_response", None),
            ("reasoning_prompt", None),
            ("steps.board", Some(Aside::State)),
            ("current_puzzle", Some(Aside::State)),
            ("initial_state", None),
            ("final_state", None),
            ("input_mask", Some(Aside::Mask)),
        ] {
            assert_eq!(name(path).aside, aside, "{path}");
        }
    }
}
