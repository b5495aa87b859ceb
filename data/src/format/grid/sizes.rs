//! A file whose grids may have several sizes. Each size reads ahead by itself.

use super::lines::Style;
use super::record::{GridRecord, LinesAhead};
use crate::format::text::Block;
use crate::value::{Blank, Notation, Sizes, misfit};

/// The style of a file, as each size sees it.
pub struct Styles {
    /// From the smallest size.
    pub each: Vec<Style>,
    sizes: Sizes,
}

impl Styles {
    pub fn learn(sample: Block<'_>, notation: Notation) -> Self {
        let each = notation.for_each_size().map(|notation| Style::learn(sample, notation));
        let mut styles = Self { each: each.collect(), sizes: notation.sizes };
        let blank = styles.blank();
        for style in &mut styles.each {
            style.blank = blank;
        }
        styles
    }

    pub fn blank(&self) -> Blank {
        let mut blanks = self.each.iter().map(|style| style.blank);
        blanks.find(|blank| blank.symbol().is_some()).unwrap_or_default()
    }

    /// As [`Ahead::next_record`], with one of those for each size.
    pub fn next_record(
        &self,
        ahead: &mut Vec<LinesAhead>,
        block: Block<'_>,
        at: usize,
    ) -> Option<GridRecord> {
        ahead.resize_with(self.each.len(), LinesAhead::default);
        if let [only] = self.each[..] {
            return ahead[0].next_record(block, at, only);
        }
        let records = ahead.iter_mut().zip(&self.each);
        let records = records.map(|(ahead, &style)| ahead.next_record(block, at, style));
        self.best(records.collect::<Option<_>>()?)
    }

    /// A size may take a board of another for titles, so only the board that ends first is looked at.
    /// Of the sizes that have a board there, the one that suits it best is taken.
    fn best(&self, records: Vec<GridRecord>) -> Option<GridRecord> {
        let first_end =
            records.iter().filter_map(|record| Some(record.boards.first()?.span.end)).min();
        let rank = |record: &GridRecord| match record.boards.first() {
            Some(board) if Some(board.span.start) < first_end => {
                Ok(misfit(&board.reading, self.sizes))
            }
            _ => Err(record.end),
        };
        // Of equals the largest is taken, since a row of a large board can pass for a small one.
        records.into_iter().rev().min_by_key(rank)
    }
}
