//! What the name of a field says about its role.

/// The role that a name suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Puzzle,
    Answer,
}

const STRONG_ANSWERS: [&str; 5] = ["solution", "answer", "prediction", "response", "assistant"];
/// These say that it is an answer whatever else the name has, as in `solved_puzzle`.
const SURE_ANSWERS: [&str; 3] = ["solved", "sol", "soln"];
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
const PUZZLES: [&str; 8] =
    ["puzzle", "unsolved", "input", "question", "quiz", "quizze", "prompt", "user"];

#[derive(Default)]
pub struct Name {
    pub hint: Option<Hint>,
    /// Whether it makes a board field by itself.
    pub is_strong: bool,
    /// Its other words, sorted: what `x_test` has in common with `y_test`.
    pub rest: Vec<String>,
}

impl Name {
    /// The innermost key that suggests a role decides it.
    pub fn of(path: &[String]) -> Self {
        let mut name = Self::default();
        for key in path {
            let (mut is_sure, mut is_answer, mut is_puzzle) = (false, false, false);
            let words = words(key);
            for (index, word) in words.iter().enumerate() {
                let word = singular(word);
                let is_strong_answer = STRONG_ANSWERS.iter().any(|strong| word.ends_with(strong));
                name.is_strong = is_strong_answer || word.ends_with("puzzle");
                if word == "solved" && index > 0 && matches!(&*words[index - 1], "not" | "un") {
                    name.rest.pop();
                    is_puzzle = true;
                } else if is_strong_answer || SURE_ANSWERS.contains(&word) {
                    is_sure = true;
                } else if WEAK_ANSWERS.contains(&word) || index == 0 && word == "y" {
                    is_answer = true;
                } else if name.is_strong || PUZZLES.contains(&word) || index == 0 && word == "x" {
                    is_puzzle = true;
                } else {
                    // As in `solvedgrid`.
                    is_sure |= ["solution", "solved", "answer"]
                        .iter()
                        .any(|start| word.starts_with(start));
                    name.rest.push(word.into());
                }
            }
            name.hint = match (is_puzzle, is_answer) {
                _ if is_sure => Some(Hint::Answer),
                (true, true) => None,
                (true, false) => Some(Hint::Puzzle),
                (false, true) => Some(Hint::Answer),
                (false, false) => name.hint,
            };
        }
        name.rest.sort();
        name
    }

    /// Whether the other words of one are all among those of the other.
    pub fn goes_with(&self, other: &Self) -> bool {
        self.shared_words(other) == self.rest.len().min(other.rest.len())
    }

    pub fn shared_words(&self, other: &Self) -> usize {
        self.rest.iter().filter(|word| other.rest.binary_search(word).is_ok()).count()
    }
}

/// What the names of a board's cells have in common: `r1c2` gives `rc`, and `B7` like `7` nothing.
pub fn stem(name: &[u8]) -> Vec<u8> {
    let letters: Vec<u8> = name.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect();
    match letters[..] {
        _ if name.is_empty() => b" ".to_vec(),
        [_] if name.len() > 1 => Vec::new(),
        _ => letters,
    }
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(word)
}

/// In lower case. A word ends at punctuation, at a capital, and between letters and digits.
fn words(key: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    let is_split =
        |rest: &str| ["train", "test", "val"].iter().any(|split| rest.starts_with(split));
    let has_axis =
        key.starts_with(['X', 'Y']) || key.strip_prefix(['x', 'y']).is_some_and(is_split);
    for (index, symbol) in key.chars().take(200).enumerate() {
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

#[cfg(test)]
mod tests {
    use super::Hint::{Answer, Puzzle};
    use super::Name;

    #[test]
    fn roles_and_strength() {
        for (path, hint, is_strong) in [
            ("puzzle", Some(Puzzle), true),
            ("puzzle_id", Some(Puzzle), false),
            ("modelAnswers", Some(Answer), true),
            ("solved_puzzle", Some(Answer), true),
            ("not_solved", Some(Puzzle), false),
            ("solution.grid", Some(Answer), false),
            ("solutions.puzzle", Some(Puzzle), true),
            ("all__labels", Some(Answer), false),
            ("Ytrain", Some(Answer), false),
            ("max_x", None, false),
            ("input_labels", None, false),
        ] {
            let name = Name::of(&path.split('.').map(String::from).collect::<Vec<_>>());
            assert_eq!((name.hint, name.is_strong), (hint, is_strong), "{path}");
        }
    }
}
