//! Rows whose cells are parted by a joint such as `, ` or ` | `, and whose blanks may be of any width.

use std::hint::select_unpredictable as pick;

use super::grid::{Margin, NO_CELLS, SkimmedGrid};
use crate::word::block_at;

/// A row is read through a window, in which no offset below 128 needs a test of its bounds.
const WINDOW: usize = 128 + 8;

/// Up to eight bytes that must stand at a place.
#[derive(Clone, Copy)]
struct Fixed {
    bytes: u64,
    mask: u64,
    length: usize,
}

/// How a row is drawn around its cells.
struct Frame {
    open: Fixed,
    between_cells: Fixed,
    between_boxes: Fixed,
    close: Fixed,
    blanks: Blanks,
}

/// How a blank may be written, if not as one symbol.
#[derive(Clone, Copy, PartialEq)]
enum Blanks {
    Symbols,
    /// As a space or as nothing.
    Fields,
    /// As `None` or `null`, in a list.
    Nulls,
}

/// A row that is drawn in another way is read all the same, but by the reader.
static FRAMES: [Frame; 17] = [
    Frame::even("[", ", ", "]", Blanks::Nulls),
    Frame::even("[", ",", "]", Blanks::Nulls),
    Frame::even("[", " ", "]", Blanks::Nulls),
    Frame::even("| ", " | ", " |", Blanks::Fields),
    Frame::even("|", "|", "|", Blanks::Symbols),
    Frame::even("│ ", " │ ", " │", Blanks::Fields),
    Frame::boxed("│ ", " │ ", " │"),
    Frame::even("'", "", "'", Blanks::Symbols),
    Frame::even("\"", "", "\"", Blanks::Symbols),
    Frame::even("<row>", "", "</row>", Blanks::Symbols),
    Frame::even("", ", ", "", Blanks::Fields),
    Frame::even("", ",", "", Blanks::Fields),
    Frame::even("", "\t", "", Blanks::Fields),
    Frame::even("", ";", "", Blanks::Fields),
    Frame::even("", " & ", " \\\\", Blanks::Symbols),
    Frame::even("", " ", "", Blanks::Symbols),
    Frame::boxed("", " | ", ""),
];

/// What may come before the frame of the first row. Its `1` counts up.
static MARGINS: [(Fixed, Margin); 5] = [
    (Fixed::new("- "), Margin::Bullet),
    (Fixed::new("Row 1: "), Margin::Label),
    (Fixed::new("R1: "), Margin::Label),
    (Fixed::new("| R1 "), Margin::Label),
    (Fixed::new(""), Margin::None),
];

impl Fixed {
    const fn new(text: &str) -> Self {
        let (mut bytes, mut mask) = ([0; 8], [0; 8]);
        bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        mask.split_at_mut(text.len()).0.copy_from_slice([0xFF; 8].split_at(text.len()).0);
        Self {
            bytes: u64::from_le_bytes(bytes),
            mask: u64::from_le_bytes(mask),
            length: text.len(),
        }
    }

    /// Zero if the word starts with it.
    #[inline(always)]
    fn differences(self, word: u64) -> u64 {
        (word ^ self.bytes) & self.mask
    }

    /// What makes its number one higher, if it has any.
    fn step(self) -> u64 {
        let bytes = self.bytes.to_le_bytes();
        u64::from_le_bytes(bytes.map(|byte| u8::from(byte == b'1')))
    }
}

impl Frame {
    const fn even(open: &str, joint: &str, close: &str, blanks: Blanks) -> Self {
        let (open, joint, close) = (Fixed::new(open), Fixed::new(joint), Fixed::new(close));
        Self { open, between_cells: joint, between_boxes: joint, close, blanks }
    }

    const fn boxed(open: &str, joint: &str, close: &str) -> Self {
        Self { between_boxes: Fixed::new(joint), ..Self::even(open, " ", close, Blanks::Symbols) }
    }

    #[inline(always)]
    fn is_a_list(&self) -> bool {
        self.blanks == Blanks::Nulls
    }
}

#[inline(always)]
fn word_at(text: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(block_at(text, at))
}

#[inline(always)]
pub(super) fn after_spaces(text: &[u8], at: usize) -> usize {
    at + text.get(at..).unwrap_or_default().iter().take_while(|&&byte| byte == b' ').count()
}

#[inline(never)]
pub(super) fn grid(
    text: &[u8],
    at: usize,
    gap: &mut dyn FnMut(usize) -> Option<usize>,
) -> Option<SkimmedGrid> {
    let at = after_spaces(text, at);
    // The bracket of a list of rows may have a line of its own.
    let (at, is_nested) = match text[at..] {
        [b'[', b'[', ..] => (at + 1, true),
        [b'[', b'\n', ..] => (after_spaces(text, at + 2), true),
        _ => (at, false),
    };
    let word = word_at(text, at);
    let &(lead, margin) = MARGINS.iter().find(|(lead, _)| lead.differences(word) == 0)?;
    let word = word_at(text, at + lead.length);
    for frame in FRAMES.iter().filter(|frame| frame.open.differences(word) == 0) {
        // Before a bare row, a bullet may be a blank.
        if is_nested && !frame.is_a_list() || margin == Margin::Bullet && frame.open.length == 0 {
            return None;
        }
        let first = word_at(text, at + lead.length + frame.open.length);
        let is_joined = |cell: u32| frame.between_cells.differences(first >> (8 * cell)) == 0;
        if !is_joined(1) && !is_joined(if frame.is_a_list() { 4 } else { 0 }) {
            continue;
        }
        let rows = Rows { text, lead, margin, frame };
        let found = rows.read(at, gap, symbol).or_else(|| match frame.blanks {
            Blanks::Symbols => None,
            Blanks::Fields => rows.read(at, gap, digit_or_nothing),
            Blanks::Nulls => rows.read(at, gap, digit_or_null),
        });
        if found.is_some() {
            return found;
        }
    }
    None
}

/// The byte that stands for the cell at the start of a word, and the length of that cell.
#[inline(always)]
fn symbol(word: u64) -> (u8, usize) {
    (word as u8, 1)
}

#[inline(always)]
fn digit_or_nothing(word: u64) -> (u8, usize) {
    let is_digit = (word as u8).wrapping_sub(b'0') < 10;
    (pick(is_digit, word as u8, b' '), usize::from(is_digit))
}

#[inline(always)]
fn digit_or_null(word: u64) -> (u8, usize) {
    let is_null = [b"None", b"null"].map(|null| word as u32 == u32::from_le_bytes(*null));
    let is_null = is_null[0] | is_null[1];
    (pick(is_null, b'.', word as u8), pick(is_null, 4, 1))
}

struct Rows<'a> {
    text: &'a [u8],
    lead: Fixed,
    margin: Margin,
    frame: &'a Frame,
}

impl Rows<'_> {
    #[inline(always)]
    fn read(
        &self,
        mut at: usize,
        gap: &mut dyn FnMut(usize) -> Option<usize>,
        cell_at: impl Fn(u64) -> (u8, usize) + Copy,
    ) -> Option<SkimmedGrid> {
        let (mut cells, mut lead, step) = (NO_CELLS, self.lead, self.lead.step());
        for (index, row) in cells[..81].as_chunks_mut().0.iter_mut().enumerate() {
            let mut has_passed_a_gap = index == 0;
            at = loop {
                if let Some(end) = self.row(at, lead, index == 8, row, cell_at) {
                    break end;
                }
                at = if std::mem::replace(&mut has_passed_a_gap, true) { None } else { gap(at) }?;
            };
            lead.bytes += step;
        }
        let grid = SkimmedGrid::new(&cells, at, self.margin)?;
        // After a label, the first field may pass for no field at all.
        let Frame { blanks, open, .. } = *self.frame;
        let has_fields =
            blanks == Blanks::Fields && (self.margin == Margin::None || open.length > 0);
        grid.odd_blank.is_none_or(|blank| blank.is_mark() || has_fields).then_some(grid)
    }

    /// Gives where its line ends.
    #[inline(always)]
    fn row(
        &self,
        at: usize,
        lead: Fixed,
        is_last: bool,
        row: &mut [u8; 9],
        cell_at: impl Fn(u64) -> (u8, usize),
    ) -> Option<usize> {
        let (Self { text, frame, .. }, padded) = (self, &mut None);
        let at = after_spaces(text, at);
        let window: &[u8; WINDOW] = match text.get(at..)?.first_chunk() {
            Some(window) => window,
            None => padded.insert(block_at(text, at)),
        };
        let word = |within: usize| word_at(window, within % 128);
        let mut differences = lead.differences(word(0)) | frame.open.differences(word(lead.length));
        let mut within = lead.length + frame.open.length;
        for (column, cell) in row.iter_mut().enumerate() {
            let length;
            (*cell, length) = cell_at(word(within));
            within += length;
            if column < 8 {
                let joint = if column % 3 == 2 { frame.between_boxes } else { frame.between_cells };
                differences |= joint.differences(word(within));
                within += joint.length;
            }
        }
        // LaTeX does not end its last row.
        let is_closed = frame.close.differences(word(within)) == 0;
        (differences == 0 && (is_closed || is_last && frame.open.length == 0)).then_some(())?;
        let mut end = at + within + if is_closed { frame.close.length } else { 0 };
        if frame.is_a_list() {
            end += usize::from(is_last && text.get(end) == Some(&b']'));
            end += usize::from(text.get(end) == Some(&b','));
        }
        match text.get(end..)? {
            [b'\n', ..] => Some(end + 1),
            [b'\r', b'\n', ..] => Some(end + 2),
            [] if is_last => Some(end),
            // Before a tag, a delimiter ends no field.
            [b'<', ..] if is_last && row[8] != b' ' => Some(end),
            _ => None,
        }
    }
}
