//! The boards of a sample that lie in no field.

use std::collections::BTreeMap;

use crate::plan::MOST_COMPARED;
use crate::value::Digits;

/// Text that is no value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leftover {
    /// As in `{"BOARD": "BOARD"}`.
    Keys,
    /// As in `BOARD # BOARD`.
    LineEnds,
    Comments,
    /// All of a conversation but its prompt and its reply.
    OtherTurns,
    /// The parts and the turns that say they are thinking.
    Thinking,
}

impl Leftover {
    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Keys => "its keys",
            Self::LineEnds => "the remarks that end its lines",
            Self::Comments => "its comments",
            Self::OtherTurns => "the other turns of its conversations",
            Self::Thinking => "the thinking of its messages",
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct LeftoverBoards {
    pub count: usize,
    pub first: Vec<Digits>,
}

#[derive(Clone, Default)]
pub struct Leftovers(pub(super) BTreeMap<Leftover, LeftoverBoards>);

impl Leftovers {
    pub fn add(&mut self, place: Leftover, boards: Vec<Digits>) {
        if !boards.is_empty() {
            let found = self.0.entry(place).or_default();
            found.count += boards.len();
            found.first.extend(boards.into_iter().take(MOST_COMPARED - found.first.len()));
        }
    }
}
