//! What a run comes to.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::error::Notice;
use crate::options::Options;
use crate::place::Label;
use crate::reason::Reason;
use crate::stats::{Files, Stats};
use crate::value::Sizes;

/// The summary names no more fields, or pairs of them, than this.
const MOST_NAMED: usize = 64;

/// The counts of a run. It is serialised as the last line of `--json` is.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(tag = "type", rename = "summary")]
#[non_exhaustive]
pub struct Summary {
    /// `valid + invalid + malformed`. A puzzle and its solution are two.
    pub boards: u64,
    /// Boards that repeat no digit.
    pub valid: u64,
    /// Boards that repeat a digit.
    pub invalid: u64,
    /// Values that should be boards and are not, missing ones too.
    pub malformed: u64,
    /// Answers that have a blank or change a clue, both boards being well formed.
    pub mismatched: u64,
    /// Puzzles that were met before, if those were sought.
    pub duplicates: u64,
    /// How many values fail for each reason. A record may have several.
    #[serde(skip)]
    #[doc(hidden)]
    pub flaws: BTreeMap<Reason, u64>,
    #[serde(skip)]
    #[doc(hidden)]
    pub files: Files,
    /// Records of a table with no header that end before their answers. They pass.
    pub short_records: u64,
    /// Answers that lie beside puzzles, and could be compared with none.
    pub unpaired: u64,
    /// Titles, comments, empty rows and other text.
    pub other_lines: u64,
    /// Members of directories and archives that hold no boards.
    pub passed_over: u64,
    /// Inputs that could not be fully checked.
    #[doc(hidden)]
    pub errors: u64,
    /// The fields that were checked.
    #[doc(hidden)]
    pub fields: Vec<Label>,
    /// The first fields that were not read.
    #[serde(skip)]
    #[doc(hidden)]
    pub unread: Vec<Label>,
    /// Which field was compared with which.
    #[doc(hidden)]
    pub pairs: Vec<Pair>,
    /// Rows, lines, grids, indexes of an array, or objects with a puzzle.
    pub records: u64,
    /// Records in which nothing is wrong.
    pub passed: u64,
    /// How many records failed for each reason.
    pub reasons: BTreeMap<Reason, u64>,
    /// Whole boards in prompts and replies that were not judged: worked examples, and drafts.
    pub other_boards: u64,
    /// For each field that answers a puzzle, up to 64, how many of its values are right.
    pub answers: Vec<Score>,
    /// Valid boards with no blank. A puzzle that its answer completes is among them only if
    /// `stats` are wanted.
    #[serde(skip)]
    #[doc(hidden)]
    pub solved: u64,
    /// What the inputs are made of, if [`Options::stats`](crate::Options::stats) asked for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
    /// For each side, such as 4, its records. It is empty unless
    /// [`Options::size`](crate::Options::size) is given.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sizes: BTreeMap<u8, SizeCounts>,
    /// The counts for each value of [`Options::by`](crate::Options::by), in the order of those.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Group>,
    /// What the command would warn of, such as solutions that were compared with no puzzle.
    #[serde(skip)]
    pub warnings: Vec<Notice>,
    /// The members that are counted in `passed_over`, each with the cause.
    #[serde(skip)]
    pub skipped: Vec<Notice>,
}

/// The records that have one value in a field.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The value as text, even if it is a number. It is `None` for the records that have none.
    pub value: Option<String>,
    /// All of the records.
    pub records: u64,
    /// Those in which nothing is wrong.
    pub passed: u64,
    /// How many failed for each reason.
    pub reasons: BTreeMap<Reason, u64>,
    /// For each field that answers a puzzle, how many of its values are right.
    pub answers: Vec<Score>,
}

/// The records whose puzzles have one size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SizeCounts {
    /// All of them.
    pub records: u64,
    /// Those in which nothing is wrong.
    pub passed: u64,
}

/// How many answers in one field solve their puzzles.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Score {
    #[serde(rename = "field")]
    #[doc(hidden)]
    pub label: Label,
    /// The answers that are complete and valid, and keep the clues.
    pub right: u64,
    /// All the answers, missing ones too.
    pub of: u64,
    /// The wrong answers by their reason. A valid answer to a malformed puzzle has none.
    pub reasons: BTreeMap<Reason, u64>,
    /// With [`Options::key`](crate::Options::key), the cells that the puzzles leave blank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<u64>,
    /// How many of those cells agree with the key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells_right: Option<u64>,
}

impl Score {
    /// The field, as [`Options::answers`](crate::Options::answers) takes it.
    pub fn field(&self) -> String {
        self.label.as_flag()
    }
}

impl Summary {
    pub(crate) fn new(options: &Options) -> Self {
        let shapes = options.size.into_iter().flat_map(Sizes::shapes);
        Self {
            stats: options.stats.then(Stats::default),
            sizes: shapes.map(|shape| (shape.0.side(), SizeCounts::default())).collect(),
            ..Self::default()
        }
    }
}

/// The score of this field, unless there are too many.
pub fn score_of<'a>(scores: &'a mut Vec<Score>, label: &Label) -> Option<&'a mut Score> {
    let is_new = !scores.iter().any(|score| score.label == *label);
    if is_new && scores.len() < MOST_NAMED {
        let (label, reasons) = (label.clone(), BTreeMap::new());
        scores.push(Score { label, right: 0, of: 0, reasons, cells: None, cells_right: None });
    }
    scores.iter_mut().find(|score| score.label == *label)
}

/// A field of puzzles, and a field that was compared with it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pair {
    pub puzzle: Label,
    pub solution: Label,
}

/// Adds an item to a list of the summary, unless it is there already or the list is full.
pub fn include<T: PartialEq>(list: &mut Vec<T>, item: impl FnOnce() -> T) {
    if list.len() < MOST_NAMED {
        let item = item();
        if !list.contains(&item) {
            list.push(item);
        }
    }
}
