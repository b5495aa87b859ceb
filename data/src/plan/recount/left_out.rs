//! No board is left out: each one that is not judged has an excuse, or is an error.

use super::leftovers::{Leftover, LeftoverBoards};
use super::{Excuse, Unjudged};
use crate::names::{Hint, Name};
use crate::options::Options;
use crate::plan::specimens::{Crowded, is_one_record};
use crate::plan::{Candidate, Evidence, Field, Omission, Plan, Rule, Unread};
use crate::value::{Agreement, Damage, Digits, Seek, are_alike, completes, is_most};

/// What looks like boards but cannot be read has no excuse but a flag.
pub fn unreadable(plan: &Plan, options: &Options) -> Option<String> {
    // Beside its puzzles, a reply with no whole board is the model's fault.
    for field in
        plan.fields.iter().filter(|field| field.puzzle().is_none() && field.rule != Rule::Flag)
    {
        if let Some(damage) = field.evidence.common_misshape() {
            return Some(format!(
                "no value of {} is one whole board, so its layout may not be known (the first: \
                 {damage}): write each board by itself, as its digits row by row",
                field.full_label
            ));
        }
    }
    if let Some(field) = plan.fields.iter().find(|field| field.evidence.counts_from_zero()) {
        return Some(format!("{}: {}", field.full_label, Damage::CountsFromZero));
    }
    let mut lookalikes = plan.unread.iter().filter(|own| own.omission == Omission::LooksLikeBoards);
    let field = lookalikes.next().filter(|_| !options.settles_doubt())?;
    Some(format!("{}{}", field.as_lookalike(), or_without(plan)))
}

/// The end of a message that offers to read only the fields which are read now.
fn or_without(plan: &Plan) -> String {
    match plan.flags_for_fields().join(" ") {
        flags if flags.is_empty() => flags,
        flags => format!(", or check without it by {flags}"),
    }
}

pub fn list(plan: &Plan, candidates: &[Candidate], options: &Options) -> Vec<Unjudged> {
    let search =
        LeftOutSearch { plan, options, is_paired: plan.paired(), has_pairs: plan.has_pairs() };
    let in_unread = (plan.unread.iter())
        .filter_map(|field| search.in_unread(field, &candidates[field.source].evidence));
    let in_texts = (0..plan.fields.len()).filter_map(|index| search.in_texts(index));
    let in_leftovers =
        plan.leftovers.0.iter().filter_map(|(&place, found)| search.in_leftover(place, found));
    in_unread.chain(in_texts).chain(in_leftovers).collect()
}

struct LeftOutSearch<'a> {
    plan: &'a Plan,
    options: &'a Options,
    /// For each field, whether it answers another or another answers it.
    is_paired: Vec<bool>,
    has_pairs: bool,
}

impl LeftOutSearch<'_> {
    fn judged(&self) -> impl Iterator<Item = &Digits> {
        let of_fields =
            self.plan.fields.iter().flat_map(|own| own.evidence.specimens.every_board());
        of_fields.map(|(_, board)| board)
    }

    /// A board that is only quoted again has been judged.
    fn are_copies<'b>(&self, mut boards: impl Iterator<Item = &'b Digits>) -> bool {
        boards.all(|board| self.judged().any(|own| own == board))
    }

    fn in_unread(&self, field: &Unread, evidence: &Evidence) -> Option<Unjudged> {
        let boards = evidence.boards + evidence.other_boards;
        let are_copies = || self.are_copies(evidence.specimens.every_board().map(|own| own.1));
        let (label, argument) = (&field.label, field.label.as_argument());
        let excuse = match field.omission {
            _ if boards == 0 => return None,
            Omission::Mask => return None,
            Omission::NotNamed => Ok(Excuse::Flag),
            Omission::Reasoning if self.is_beside_its_reply(&field.name) => Ok(Excuse::Reasoning),
            _ if self.options.no_pairs => Ok(Excuse::Flag),
            _ if are_copies() => return None,
            Omission::Reasoning => Err(format!(
                "{label} has boards, but is reasoning by its name: if those are answers, say {}",
                match self.plan.flags_for_fields().join(" ") {
                    flags if self.has_pairs && !flags.contains("--column") => {
                        format!("{flags} --answer {argument}")
                    }
                    _ => format!("--answer {argument}"),
                }
            )),
            _ => Err(format!(
                "{label} has boards among other text, and was not read: give them a field of \
                 their own{}",
                or_without(self.plan)
            )),
        };
        Some(Unjudged { part: label.to_string(), boards, excuse })
    }

    /// `thinking_output` and `qwen3_thinking` may be the replies of one more model.
    fn is_beside_its_reply(&self, name: &Name) -> bool {
        let replies = self.plan.fields.iter().filter(|field| {
            field.puzzle().is_some()
                || field.hint == Some(Hint::Answer)
                || field.rule == Rule::Order
        });
        let names = replies.map(|field| Name::of(&[field.full_label.as_flag()]));
        let numbers = name.rest.iter().filter(|word| word.starts_with(char::is_numeric));
        let is_a_reply = name.hint == Some(Hint::Answer) && name.ends_with_role && !name.is_nested;
        !is_a_reply
            && names.into_iter().any(|reply| numbers.clone().all(|own| reply.rest.contains(own)))
    }

    fn in_texts(&self, index: usize) -> Option<Unjudged> {
        let field = &self.plan.fields[index];
        let label = &field.full_label;
        let texts = &field.evidence.specimens.texts;
        // A text that gives no board fails its record, unless all are so and the fault may be ours.
        let mut unfailing =
            texts.iter().filter(|own| own.is_readable || field.evidence.boards == 0);
        let is_plain = |text: &Crowded| match field.seek {
            _ if !text.is_readable => false,
            Seek::PuzzleHalf if field.evidence.seen == 1 => !self.is_a_faulty_set(&text.boards),
            _ if self.is_paired[index] || field.rule == Rule::Order => true,
            Seek::Prompt => unsolved_puzzles(&text.boards).len() <= 1,
            _ if field.hint == Some(Hint::Answer) => {
                text.boards.windows(2).all(|pair| are_alike(&pair[0], &pair[1]))
            }
            _ => text.boards.iter().all(|board| *board == text.boards[0]),
        };
        let excuse = if field.evidence.other_boards == 0 {
            return None;
        } else if unfailing.all(is_plain) && !self.is_asked_for_several(index) {
            Ok(Excuse::Example)
        } else if self.options.no_pairs {
            Ok(Excuse::Flag)
        } else {
            let or_one = if field.evidence.boards > 0 {
                ", or to check one board of each text say --no-pairs"
            } else {
                ""
            };
            Err(format!(
                "{label} has texts with several boards, which are not one puzzle and its answer: \
                 give each pair a record of its own{or_one}"
            ))
        };
        Some(Unjudged { part: label.to_string(), boards: field.evidence.other_boards, excuse })
    }

    /// An input with one text or conversation may have a whole dataset in that. Its earlier pairs are
    /// let go as examples only while they are few, or right.
    fn is_a_faulty_set(&self, boards: &[Digits]) -> bool {
        let is_right = |[puzzle, answer]: &[Digits; 2]| {
            completes(answer, puzzle) && self.plan.sizes.is_valid(answer)
        };
        let pairs = boards.as_chunks().0;
        pairs.len() > 2 && !pairs.iter().all(is_right)
    }

    /// Whether most of its prompts have two puzzles that a reply goes on to solve.
    fn is_asked_for_several(&self, prompts: usize) -> bool {
        let replies = self.plan.fields.iter().filter(|field| field.puzzle() == Some(prompts));
        let answers = replies.flat_map(|field| field.evidence.specimens.every_board());
        let has_several = |text: &&Crowded| {
            let is_answered = |puzzle: &&Digits| {
                let mut own =
                    answers.clone().filter(|&(record, _)| is_one_record(record, text.record));
                own.any(|(_, answer)| {
                    !answer.contains(&0) && Agreement::of(answer, puzzle).is_some()
                })
            };
            let answered: Vec<&Digits> =
                unsolved_puzzles(&text.boards).into_iter().filter(is_answered).collect();
            answered.iter().any(|puzzle| !are_alike(puzzle, answered[0]))
        };
        let texts = &self.plan.fields[prompts].evidence.specimens.texts;
        is_most(texts.iter().filter(has_several).count(), texts.len())
    }

    fn in_leftover(&self, place: Leftover, found: &LeftoverBoards) -> Option<Unjudged> {
        let is_half_of_a_pair = |board: &Digits| {
            let agree = |one: &Digits, other: &Digits| Agreement::of(one, other).is_some();
            self.judged().any(|own| agree(own, board) || agree(board, own))
        };
        let has_boards = |field: &&Field| field.puzzle().is_some() && field.evidence.boards > 0;
        let is_read_whole = || match self.plan.fields.iter().find(has_boards) {
            Some(replies) => replies.evidence.seen > 1 || !self.is_a_faulty_set(&found.first),
            // As when the answer is the argument of a tool.
            None => !self.plan.fields.is_empty() && !found.first.iter().any(is_half_of_a_pair),
        };
        let excuse = match place {
            Leftover::Comments => Ok(Excuse::Comment),
            Leftover::Thinking => Ok(Excuse::Reasoning),
            Leftover::OtherTurns if is_read_whole() || self.options.is_reference() => {
                Ok(Excuse::Example)
            }
            _ if self.are_copies(found.first.iter()) => return None,
            _ if self.options.settles_doubt() => Ok(Excuse::Flag),
            _ => Err(format!(
                "it has boards in {}, which are not read: give them a field of their own{}",
                place.describe(),
                // Fields that are named by boards are no fields to name.
                if place == Leftover::Keys { String::new() } else { or_without(self.plan) }
            )),
        };
        Some(Unjudged { part: place.describe().into(), boards: found.count, excuse })
    }
}

/// The different boards of a prompt that have clues and blanks, and that it does not go on to solve.
fn unsolved_puzzles(boards: &[Digits]) -> Vec<&Digits> {
    let is_unsolved = |(index, board): &(usize, &Digits)| {
        let is_settled = |later: &Digits| later == *board || completes(later, board);
        board.contains(&0)
            && board.iter().any(|&digit| digit > 0)
            && !boards[index + 1..].iter().any(is_settled)
    };
    boards.iter().enumerate().filter(is_unsolved).map(|(_, board)| board).collect()
}
