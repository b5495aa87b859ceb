//! The quick way through a block: boards are stepped over unread, and checked where they lie.
//!
//! This trusts that 81 bytes before a delimiter are one field. They are if the kernel finds only
//! cells in them, so a skim counts only when no board is malformed. At anything unusual it gives
//! up, and [`Table::read_block`] has the last word.

use sudoku_check::{Batch, BatchError};

use super::{Block, Delimiter, Extent, Progress, Table};

/// Where the boards of a block lie. It is reused from block to block.
#[derive(Default)]
pub struct Skim {
    /// For each column, where its boards start; if there is a `stride`, only the first.
    starts: Vec<Vec<usize>>,
    stride: Option<usize>,
    records: usize,
}

impl Skim {
    pub fn column<'a>(&'a self, index: usize, text: &'a [u8]) -> Result<Batch<'a>, BatchError> {
        let starts = &self.starts[index];
        match self.stride {
            Some(stride) => Batch::text_strided(&text[starts[0]..], stride, self.records),
            None => Batch::text_at(text, starts),
        }
    }
}

/// What ends a field, or makes it unusual.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Plain,
    Delimiter,
    LineEnd,
    Quote,
    /// It may start a comment or a BOM.
    Leader,
}

struct Skimmer<'a> {
    text: &'a [u8],
    classes: [Class; 256],
    /// The only delimiter that comes after `"` in ASCII, unless there are several.
    delimiter: Option<u8>,
    table: &'a Table,
}

impl Table {
    pub fn skim(&self, block: Block<'_>, skim: &mut Skim) -> Option<Progress> {
        if !self.blank.is_usual() || self.columns.iter().any(|column| column.fields.len() > 1) {
            return None;
        }
        // Only whole lines, so that no record runs off the end.
        let text = &block.text[..=memchr::memrchr(b'\n', block.text)?];
        let end = text.len().min(block.last_start + 1);
        let delimiter = match self.delimiter {
            Delimiter::Byte(delimiter) => Some(delimiter),
            Delimiter::Spaces => Some(b' '),
            Delimiter::Any => None,
        };
        let skimmer = Skimmer { text, classes: self.classes(), delimiter, table: self };
        skim.starts.resize_with(self.columns.len(), Vec::new);
        skim.starts.iter_mut().for_each(Vec::clear);

        let (mut at, mut records, mut empty_lines) = (skimmer.record(0, &mut skim.starts)?, 1, 0);
        let even = end.div_ceil(at);
        skim.stride = skimmer.is_even(at, even, &skim.starts).then_some(at);
        if skim.stride.is_some() {
            (at, records) = (at * even, even);
        }
        while at < end {
            at = match text[at..] {
                [b'\n', ..] | [b'\r', b'\n', ..] => {
                    empty_lines += 1;
                    skimmer.after_line_end(at)
                }
                _ => {
                    records += 1;
                    skimmer.record(at, &mut skim.starts)?
                }
            };
        }
        skim.records = records;
        Some(Progress {
            extent: Extent { bytes: at, lines: records as u64 + empty_lines },
            records: records as u64,
        })
    }

    fn classes(&self) -> [Class; 256] {
        let mut classes = [Class::Plain; 256];
        for byte in *b"\0\t ,:;|" {
            if self.delimiter.matches(byte) {
                classes[usize::from(byte)] = Class::Delimiter;
            }
        }
        for (bytes, class) in
            [(&b"\r\n"[..], Class::LineEnd), (b"\"", Class::Quote), (b"#/`\xEF", Class::Leader)]
        {
            bytes.iter().for_each(|&byte| classes[usize::from(byte)] = class);
        }
        classes
    }
}

impl Skimmer<'_> {
    #[inline(always)]
    fn class(&self, at: usize) -> Option<Class> {
        self.text.get(at).map(|&byte| self.classes[usize::from(byte)])
    }

    /// Notes the boards of the record at `at`, and gives the start of the next.
    #[inline(always)]
    fn record(&self, mut at: usize, starts: &mut [Vec<usize>]) -> Option<usize> {
        if self.class(at)? == Class::Leader || self.text[at].is_ascii_whitespace() {
            return None;
        }
        // Reading ahead brings later records into the nearest cache, as a prefetch would.
        if let Some(later) = self.text.get(at + 1024..at + 1024 + 192) {
            std::hint::black_box(later[0] | later[64] | later[128]);
        }
        let mut field = 0;
        for (column, starts) in self.table.columns.iter().zip(starts) {
            while field < column.fields.start {
                let from = if field == 0 { at } else { self.after_delimiter(at)? };
                (at, field) = (self.after_other_field(from)?, field + 1);
            }
            if field > 0 {
                at = self.after_delimiter(at)?;
            }
            // Choices are written as branches: as arithmetic, each would delay all later loads.
            if *self.text.get(at)? == b'"' {
                starts.push(at + 1);
                at = (*self.text.get(at + 82)? == b'"').then_some(at + 83)?;
            } else {
                starts.push(at);
                at += 81;
            }
            field += 1;
        }
        while self.class(at)? != Class::LineEnd {
            (at, field) = (self.after_other_field(self.after_delimiter(at)?)?, field + 1);
        }
        (field <= crate::limits::FIELDS).then(|| self.after_line_end(at))
    }

    #[inline(always)]
    fn after_delimiter(&self, mut at: usize) -> Option<usize> {
        if self.class(at)? != Class::Delimiter {
            return None;
        }
        at += 1;
        if self.table.delimiter.is_a_run() {
            while self.class(at)? == Class::Delimiter {
                at += 1;
            }
            return (self.text[at] != b'#').then_some(at);
        }
        while *self.text.get(at)? == b' ' {
            at += 1;
        }
        Some(at)
    }

    #[inline(always)]
    fn after_other_field(&self, start: usize) -> Option<usize> {
        let mut at = self.after_plain(start);
        if self.class(at)? == Class::Quote {
            let rest = self.text.get(at + 1..).filter(|_| at == start)?;
            at += 1 + memchr::memchr3(b'"', b'\r', b'\n', rest)?;
            at = (self.text[at] == b'"').then_some(at + 1)?;
        }
        // A field as long as a board may be one.
        (at - start < 81 || !self.table.options.columns.is_empty()).then_some(at)
    }

    /// Eight bytes at a time, since a loop over a field of varying length is mispredicted.
    #[inline(always)]
    fn after_plain(&self, mut at: usize) -> usize {
        const ONES: u64 = u64::MAX / 255;
        // The lowest high bit that this sets marks the first byte below `limit`.
        let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word;
        loop {
            if let Some(delimiter) = self.delimiter
                && let Some(&word) = self.text[at..].first_chunk()
            {
                let word = u64::from_le_bytes(word);
                let stops = below(word, b'"' + 1) | below(word ^ (ONES * u64::from(delimiter)), 1);
                at += (stops & (ONES << 7)).trailing_zeros() as usize / 8;
            }
            match self.class(at) {
                Some(Class::Plain | Class::Leader) => at += 1,
                _ => return at,
            }
        }
    }

    #[inline(always)]
    fn after_line_end(&self, at: usize) -> usize {
        if self.text[at] == b'\r' && self.text[at + 1] == b'\n' { at + 2 } else { at + 1 }
    }

    /// Whether `count` records of `stride` bytes differ from the first only in their boards.
    fn is_even(&self, stride: usize, count: usize, starts: &[Vec<usize>]) -> bool {
        let Some(text) = self.text.get(..stride * count) else { return false };
        let ends = starts.iter().map(|column| column[0]).chain([stride]);
        let froms = [0].into_iter().chain(starts.iter().map(|column| column[0] + 81));
        // Each gap is compared as one masked word: the top of the word that ends with it, or for
        // the gap before the first board, the bottom of the record's first word.
        let word = |record: &[u8], end: usize| {
            record[..end].last_chunk().map(|&word| u32::from_le_bytes(word))
        };
        text[stride - 1] == b'\n'
            && froms.zip(ends).all(|(from, end)| {
                let (gap, end) = (end - from, end.max(4));
                let mask = ((1u64 << (8 * gap.min(4))) - 1) << (8 * (4 - gap.min(4)).min(from));
                let first = word(text, end).unwrap_or(0);
                let differences = || {
                    text.chunks_exact(stride)
                        .fold(0, |all, record| all | (word(record, end).unwrap_or(0) ^ first))
                };
                gap == 0 || gap <= 4 && u64::from(differences()) & mask == 0
            })
    }
}
