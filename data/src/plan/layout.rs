//! Which layout a text has, and which delimiter a table has, by what each makes of a sample.

use crate::value::Damage;

/// Each delimiter is tried on so many rows, and then on more, until one gives boards.
pub const DELIMITER_TRIALS: [usize; 3] = [8, 64, 4096];

/// What a delimiter makes of the lines. Of two that find the same boards the later is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SplitLines {
    /// One field a line.
    Nothing,
    /// One field a line, from which anything that a later line adds is split off.
    BareLines,
    /// Fields between runs of spaces.
    Words,
    Csv,
    HeadedCsv,
}

impl SplitLines {
    /// What a board that it finds is worth. Splitting at spaces also finds a board that a stray
    /// space has left whole, or that a prompt quotes, and that must not outweigh CSV.
    fn weight(self) -> usize {
        match self {
            Self::Nothing | Self::BareLines | Self::Words => 4,
            Self::Csv => 5,
            Self::HeadedCsv => 10,
        }
    }
}

/// How well a delimiter suits a sample. Earlier members outrank later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct DelimiterMerit {
    weighted_boards: usize,
    damaged: usize,
    /// All that give several fields are alike here, so that the usual delimiters win by coming first.
    split: SplitLines,
}

impl DelimiterMerit {
    pub fn new(split: SplitLines, boards: usize, damaged: usize) -> Self {
        Self {
            weighted_boards: boards * split.weight(),
            damaged,
            split: split.min(SplitLines::Words),
        }
    }
}

/// What a sample has if it is read as a table.
pub struct TableFit {
    pub boards: usize,
    pub damaged: usize,
    pub has_one_byte_delimiter: bool,
    /// The records that have rows of cells on several lines, between quotes.
    pub quoted_grids: usize,
    /// Whether its other lines are text about the boards, and no damaged records.
    pub is_prose: bool,
}

/// What a sample has if it is read as grids.
pub struct GridFit {
    /// Whole boards, of which some may be on one line.
    pub boards: usize,
    /// Whether any of those is nine rows.
    pub has_grids: bool,
    pub damaged: usize,
    /// A kind of puzzle that is not checked.
    pub foreign: Option<Damage>,
}

/// What a sample has if boards are picked out of its text.
pub struct EmbeddedFit {
    pub boards: usize,
    /// Whether it has any, whole or damaged.
    pub shows_a_board: bool,
    /// Whether its boards follow labels.
    pub is_log: bool,
}

pub enum LayoutChoice {
    Table,
    Grids,
    Embedded,
    Refused(Damage),
}

/// The layout that explains the most whole boards, or failing any, the most damaged ones. If
/// nothing is found it is a table, which can say why. `names_fields` if flags do.
pub fn choose(
    table: &TableFit,
    grids: &GridFit,
    embedded: &EmbeddedFit,
    names_fields: bool,
) -> LayoutChoice {
    // A CSV file may quote each of its boards once more, in a prompt.
    let explained = if table.has_one_byte_delimiter { table.boards * 2 } else { table.boards };
    let may_be_table = !embedded.is_log && !table.is_prose && explained >= embedded.boards;
    let is_asked_for = names_fields && table.boards + table.damaged > 0;
    // Without their quotes, two grids that were cut short could pass for a whole one.
    let needs_its_quotes = table.boards > 0 && table.quoted_grids > grids.boards;
    match grids.foreign {
        _ if needs_its_quotes => LayoutChoice::Table,
        _ if grids.has_grids && grids.boards > table.boards => LayoutChoice::Grids,
        _ if may_be_table && table.boards > 0 || is_asked_for => LayoutChoice::Table,
        _ if grids.boards > embedded.boards => LayoutChoice::Grids,
        _ if embedded.boards > 0 => LayoutChoice::Embedded,
        _ if may_be_table && table.damaged > grids.damaged => LayoutChoice::Table,
        Some(kind) => LayoutChoice::Refused(kind),
        None if grids.damaged > 0 => LayoutChoice::Grids,
        None if embedded.shows_a_board => LayoutChoice::Embedded,
        None => LayoutChoice::Table,
    }
}
