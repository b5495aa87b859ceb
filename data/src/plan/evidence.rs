//! What the sampled values of one field add up to.

use std::sync::Arc;

use super::MOST_COMPARED;
use super::specimens::{Crowded, Specimens};
use crate::tree::{Likeness, SampledValue};
use crate::value::{
    Agreement, BlankVotes, BoardShape, Damage, Digits, Reading, count_clues, highest_cell, is_most,
    is_nearly_a_board,
};

/// With no whole board, a field holds boards if one of so many values is a damaged one.
const ONE_DAMAGED_IN: usize = 4;
/// Puzzles leave at least one of so many cells blank. An answer that is unfinished leaves fewer.
const ONE_BLANK_IN: usize = 4;

/// Counts of the values of one field, by what they are.
#[derive(Clone, Default)]
pub struct Evidence {
    /// Whether it holds boards whatever its values are, as an array of their shape does.
    pub is_certain: bool,
    /// All values, empty ones too. For an array this is its length.
    pub seen: u64,
    /// Whole boards.
    pub boards: usize,
    /// The boards with no blank.
    full: usize,
    /// The boards that have blanks and lie among words, as in a note that mentions a puzzle.
    mentioned: usize,
    /// The boards that have no word beside them.
    bare: usize,
    /// The boards that have both 0 and 1, and no other digit.
    masks: usize,
    /// The blank cells of all boards.
    blanks: usize,
    cells: usize,
    /// A bit for the side of each board, and for that of each whole board of another size.
    sides: u32,
    other_sides: u32,
    /// The whole boards of sizes that were not asked for.
    of_other_sizes: usize,
    /// The highest digit of any board, or of any value that is one cell.
    highest_digit: u8,
    /// Values that are surely meant as boards, and are none.
    pub damaged: usize,
    /// The damaged values that have about as many cells as a board.
    nearly_whole: usize,
    /// The values that may be boards in a layout that is not known, and the first of them.
    misshapen: usize,
    first_misshapen: Option<Damage>,
    /// Puzzles of a kind that is not checked, and the first of them.
    foreign: usize,
    first_foreign: Option<Damage>,
    /// Small numbers and truth values.
    scalars: usize,
    /// All other values that are not empty.
    other: usize,
    /// The messages of an assistant, and the values that are neither those nor empty.
    replies: usize,
    not_replies: usize,
    resembling: Resembling,
    /// The whole boards that the readings of its texts leave out.
    pub(super) other_boards: usize,
    halves: Option<Box<HalvesEvidence>>,
    pub(super) votes: BlankVotes,
    /// Copies share these, since a wide table has thousands of fields.
    pub(super) specimens: Arc<Specimens>,
}

/// How many values resemble each thing.
#[derive(Clone, Copy, Default)]
struct Resembling {
    cell: usize,
    row: usize,
    board: usize,
    measures: usize,
    sentence: usize,
}

/// What the texts that hold both a prompt and a reply show in each.
#[derive(Clone, Default)]
pub struct HalvesEvidence {
    pub puzzles: Evidence,
    pub answers: Evidence,
}

impl Evidence {
    /// For a field that holds boards whatever its values are.
    pub fn certain() -> Self {
        Self { is_certain: true, ..Self::default() }
    }

    /// Values of several fields lie in one record if they are added with the same `record`.
    pub fn add(&mut self, record: u64, value: impl Into<SampledValue>) {
        let value = value.into();
        self.seen += 1;
        self.keep(record, &value);
        let is_empty = matches!(value.reading, Reading::Other(damage) if damage.is_nothing());
        self.replies += usize::from(value.is_reply);
        self.not_replies += usize::from(!value.is_reply && !is_empty);
        self.add_likeness(value.likeness);
        if let Reading::Damaged(damage) | Reading::Other(damage) = value.reading
            && damage.is_misshapen()
        {
            self.misshapen += 1;
            self.first_misshapen.get_or_insert(damage);
        }
        if let Some(halves) = &value.halves {
            let evidence = self.halves.get_or_insert_default();
            // All but the last board count with the prompt.
            let earlier = value.boards.split_last().map_or(&[][..], |(_, earlier)| earlier);
            let boards = if earlier.len() > 1 { earlier.to_vec() } else { Vec::new() };
            evidence
                .puzzles
                .add(record, SampledValue { boards, ..SampledValue::from(&halves.puzzle) });
            evidence.answers.add(record, &halves.answer);
        }
        match &value.reading {
            Reading::Board(board, _)
            | Reading::Mentioned(board)
            | Reading::MaybeEcho { last: board, .. } => {
                self.mentioned += usize::from(!value.reading.is_board());
                self.bare += usize::from(!value.has_words);
                self.votes.add(&value.reading);
                self.add_board(board);
            }
            Reading::Damaged(damage) => self.add_damaged(*damage, value.likeness),
            Reading::Other(damage) if damage.is_nothing() => {}
            Reading::Other(Damage::Scalar(_)) => self.scalars += 1,
            Reading::Other(damage) if damage.is_like_a_small_number() => self.scalars += 1,
            Reading::Other(_) if value.likeness == Likeness::Quantity => self.scalars += 1,
            Reading::Other(_) => self.other += 1,
        }
    }

    /// Adds a value of a record that came after the sample, and keeps it if it is a board.
    pub fn add_newest(&mut self, value: impl Into<SampledValue>) {
        let value = value.into();
        if let Some(board) = value.reading.digits() {
            Arc::make_mut(&mut self.specimens).add_newest(board);
        }
        self.add(u64::MAX, value);
    }

    /// Keeps the value if it is among the first, or among the first two of its kind: a file may have
    /// all its puzzles, and then all their solutions.
    fn keep(&mut self, record: u64, SampledValue { reading, boards, .. }: &SampledValue) {
        let has_begun = !self.specimens.values.is_empty() || !reading.is_other();
        let is_early_of_its_kind = reading.digits().is_some_and(|board| {
            (if board.contains(&0) { self.boards - self.full } else { self.full }) < 2
        });
        if has_begun && self.specimens.has_room() || is_early_of_its_kind {
            Arc::make_mut(&mut self.specimens).add(record, reading);
        }
        let is_readable = reading.digits().is_some();
        self.other_boards += boards.len().saturating_sub(is_readable.into());
        if !boards.is_empty() && self.specimens.texts.len() < MOST_COMPARED {
            let text = Crowded { record, boards: boards.clone(), is_readable };
            Arc::make_mut(&mut self.specimens).texts.push(text);
        }
    }

    fn add_board(&mut self, board: &Digits) {
        let blanks = board.len() - count_clues(board);
        let highest = highest_cell(board);
        self.boards += 1;
        self.blanks += blanks;
        self.cells += board.len();
        self.sides |= 1 << board.side();
        self.full += usize::from(blanks == 0);
        self.masks += usize::from(highest == 1 && blanks > 0);
        self.highest_digit = self.highest_digit.max(highest);
    }

    fn add_damaged(&mut self, damage: Damage, likeness: Likeness) {
        if damage.is_foreign() {
            self.foreign += 1;
            self.first_foreign.get_or_insert(damage);
            if let Some(side) = damage.size() {
                self.of_other_sizes += 1;
                self.other_sides |= 1 << side;
            }
            let is_uncounted = !matches!(likeness, Likeness::Board | Likeness::Measures);
            self.resembling.board +=
                usize::from(is_uncounted && matches!(damage, Damage::PencilMarks));
            return;
        }
        let is_nearly_whole = match damage {
            Damage::Length { cells, side, .. } => is_nearly_a_board(cells as usize, side.into()),
            // More rows than any board has are lists of something else, such as candidates.
            Damage::Rows { rows, .. } => rows as usize <= BoardShape::WIDEST,
            _ => likeness != Likeness::Measures,
        };
        self.damaged += 1;
        self.nearly_whole += usize::from(is_nearly_whole);
    }

    fn add_likeness(&mut self, likeness: Likeness) {
        match likeness {
            Likeness::Nothing | Likeness::Quantity => {}
            Likeness::Cell(digit) => {
                self.resembling.cell += 1;
                self.highest_digit = self.highest_digit.max(digit);
            }
            Likeness::Row => self.resembling.row += 1,
            Likeness::Board => self.resembling.board += 1,
            Likeness::Measures => self.resembling.measures += 1,
            Likeness::Sentence => self.resembling.sentence += 1,
        }
    }

    /// How many of its values were not empty.
    pub fn values(&self) -> usize {
        self.boards + self.damaged + self.foreign + self.scalars + self.other
    }

    fn is_most(&self, count: usize) -> bool {
        is_most(count, self.values())
    }

    /// Whether it has a board, whole or damaged.
    pub fn shows_a_board(&self) -> bool {
        self.is_certain || self.boards > 0 || self.damaged > 0 && self.damaged >= self.foreign
    }

    /// Whether it holds boards by content alone. One whole board is enough. Damaged ones must be
    /// many, and `beside_whole_boards` of another field they must have about as many cells.
    pub fn holds_boards(&self, beside_whole_boards: bool) -> bool {
        let damaged = if beside_whole_boards { self.nearly_whole } else { self.damaged };
        let like_boards = damaged + self.boards;
        let has_many = like_boards > 0 && like_boards * ONE_DAMAGED_IN >= self.values();
        self.is_certain || self.boards > self.mentioned || self.shows_a_board() && has_many
    }

    /// Whether it has values, and all are small numbers or truth values.
    pub fn is_trivial(&self) -> bool {
        self.scalars > 0 && self.scalars == self.values()
    }

    /// The other kind of puzzle that most of its values are.
    pub fn foreign_kind(&self) -> Option<Damage> {
        self.first_foreign.filter(|_| self.foreign * 2 >= self.values())
    }

    /// Whether most of its values that are not empty are boards of sizes that were not asked for.
    pub fn is_of_other_sizes(&self) -> bool {
        self.is_most(self.of_other_sizes)
    }

    /// The sides of those boards, from the smallest.
    pub(super) fn other_sides(&self) -> impl Iterator<Item = usize> {
        (0..=BoardShape::WIDEST).filter(|side| self.other_sides >> side & 1 == 1)
    }

    /// The sides of all its whole boards, asked for or not.
    pub(super) fn sides(&self) -> impl Iterator<Item = usize> {
        (0..=BoardShape::WIDEST).filter(|side| (self.sides | self.other_sides) >> side & 1 == 1)
    }

    /// Whether most of its values are boards in a notation that is not known.
    pub fn looks_like_boards(&self) -> bool {
        self.is_most(self.resembling.board)
    }

    /// Whether most of its values have a number for each cell, as confidences do.
    pub fn looks_like_measures(&self) -> bool {
        self.is_most(self.resembling.measures)
    }

    pub(super) fn has_only_replies(&self) -> bool {
        self.replies > 0 && self.not_replies == 0
    }

    pub(super) fn is_mostly_bare(&self) -> bool {
        self.is_most(self.bare)
    }

    /// What is wrong with its first value, if it has many and they are all misshapen.
    pub(super) fn common_misshape(&self) -> Option<Damage> {
        let is_common = self.boards == 0 && self.misshapen > 1 && self.is_most(self.misshapen);
        self.first_misshapen.filter(|_| is_common)
    }

    /// Whether it has full grids of the classes 0 to 8, which read as lacking every 9.
    pub(super) fn counts_from_zero(&self) -> bool {
        let side = self.highest_digit() + 1;
        self.boards > side
            && self.sides == 1 << side
            && self.blanks_in_a_board().abs_diff(side) <= 1
    }

    pub(super) fn looks_like_rows(&self) -> bool {
        self.is_most(self.resembling.row)
    }

    pub(super) fn looks_like_cells(&self) -> bool {
        self.is_most(self.resembling.cell)
    }

    pub(super) fn has_sentences(&self) -> bool {
        self.is_most(self.resembling.sentence)
    }

    pub(super) fn highest_digit(&self) -> usize {
        self.highest_digit.into()
    }

    /// Whether its boards only say yes or no of each cell.
    pub(super) fn is_mask(&self) -> bool {
        self.masks > 0 && self.highest_digit <= 1
    }

    pub(super) fn has_other_boards(&self) -> bool {
        self.other_boards > 0
    }

    /// What each half shows, if most of its values hold both a prompt and a reply.
    pub(super) fn halves(&self) -> Option<&HalvesEvidence> {
        self.halves.as_deref().filter(|halves| self.is_most(halves.puzzles.seen as usize))
    }

    pub(super) fn is_all_full(&self) -> bool {
        self.full > 0 && self.full == self.boards
    }

    pub(super) fn is_mostly_full(&self) -> bool {
        self.full > 0 && self.full * 2 >= self.boards
    }

    /// Whether at least half of its boards have a blank.
    pub(super) fn has_blanks(&self) -> bool {
        self.full < self.boards && self.full * 2 <= self.boards
    }

    pub(super) fn blanks_in_a_board(&self) -> usize {
        self.blanks.checked_div(self.boards).unwrap_or(0)
    }

    /// Whether its boards have as many blanks as puzzles do.
    pub(super) fn is_sparse(&self) -> bool {
        self.blanks_in_a_board() * ONE_BLANK_IN >= self.cells.checked_div(self.boards).unwrap_or(1)
    }

    /// How it fills in the boards that `puzzles` has in the same records. Chance may give one grid
    /// most of a few clues, so that counts only if it holds for most.
    pub(super) fn agreement(&self, puzzles: &Self) -> Agreement {
        match self.specimens.agreements(&puzzles.specimens).max() {
            Some(Agreement::Wholly) => Agreement::Wholly,
            Some(Agreement::Nearly) if self.mostly_fills_in(puzzles) => Agreement::Nearly,
            _ => Agreement::None,
        }
    }

    pub(super) fn fills_in(&self, puzzles: &Self) -> bool {
        self.agreement(puzzles).is_some()
    }

    pub(super) fn mostly_fills_in(&self, puzzles: &Self) -> bool {
        let agreements = self.specimens.agreements(&puzzles.specimens);
        is_most(agreements.clone().filter(|own| own.is_some()).count(), agreements.count())
    }
}
