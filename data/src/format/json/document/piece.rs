//! Reading a value that is small enough to be held whole, under a plan of its own.

use super::{Document, Trail};
use crate::failure::Result;
use crate::format::json::lists::SetAsideList;
use crate::format::nested::{Grouping, Keys, StretchStart, TreeLayout, TreeOrigin, Trouble};
use crate::limits;
use crate::place::Locator;
use crate::plan::{FileFormat, Plan};
use crate::sheet::{Position, Sheet, Span};
use crate::tree::json::{JsonError, Parser};

/// What came of trying to read a value as a piece.
#[derive(PartialEq)]
pub enum PieceOutcome {
    Read,
    TooLarge,
}

impl Document {
    /// Reads the string, number, truth value or null that comes next.
    pub(super) fn read_scalar(&mut self, trail: &Trail, sheet: &mut Sheet) -> Result<()> {
        // A number ends only where something else follows it.
        sheet.text.set(&[self.scanner.value(0)?, b" "].concat());
        self.read_piece(trail, self.scanner.lines, &[StretchStart::default()], &[], sheet).map(drop)
    }

    /// Reads the list or object that comes next. If that is too large, it is left unread.
    pub(super) fn read_if_small(
        &mut self,
        trail: &Trail,
        sheet: &mut Sheet,
    ) -> Result<PieceOutcome> {
        let Some(length) = self.scanner.measure(limits::JSON_PIECE)? else {
            return Ok(PieceOutcome::TooLarge);
        };
        sheet.text.set(self.scanner.input.peek(length)?);
        let piece =
            self.read_piece(trail, self.scanner.lines, &[StretchStart::default()], &[], sheet)?;
        match piece {
            PieceOutcome::Read => _ = self.scanner.consume(length),
            PieceOutcome::TooLarge => sheet.rows.reset(&Plan::empty(), Position::default()),
        }
        Ok(piece)
    }

    /// Fills the sheet from the one value in its text, which comes after so many `lines`. If it is
    /// what is left of an object, it is `beside` the lists that were set aside.
    pub(super) fn read_piece(
        &mut self,
        trail: &Trail,
        lines: u64,
        stretches: &[StretchStart],
        beside: &[SetAsideList],
        sheet: &mut Sheet,
    ) -> Result<PieceOutcome> {
        let (text, notation) = (&*sheet.text, self.options.notation());
        let mut parser = Parser::new(text, notation);
        match parser.parse(&mut self.scanner.scratch.tree, self.levels.len()) {
            Ok(()) => {}
            Err(JsonError::TooManyValues) => return Ok(PieceOutcome::TooLarge),
            Err(error) => {
                self.scanner.count_lines(&text[..parser.at]);
                return Err(error.into());
            }
        }

        let mut keys = Keys::new(&trail.keys, notation);
        let tree = &mut self.scanner.scratch.tree;
        if !beside.is_empty() {
            let lengths: Vec<usize> = beside.iter().map(|list| list.items).collect();
            tree.find_columns(0, &lengths, notation.sizes);
        }
        keys.add(tree, text, false);
        if !beside.is_empty() {
            keys.take_root_for_no_board();
        }
        let (file, locator) =
            (&self.scanner.input.name, Locator::Piece(trail.path.as_str().into()));
        let mut plan = Plan::new(file, FileFormat::Json, locator);
        plan.frame = self.frame.clone();
        let layout = TreeLayout::new(&plan, keys, Grouping::Piece, &self.options)?;

        sheet.rows.reset(&layout.plan, Position { lines, ..Position::default() });
        let span = Span { start: 0, end: text.len() as u32, number: 0 };
        let origin = TreeOrigin { source: text, is_in_sheet: true, span, stretches };
        match layout.push(&mut self.scanner.scratch, origin, &mut sheet.rows) {
            Err(Trouble::TooLarge) => return Ok(PieceOutcome::TooLarge),
            outcome => outcome?,
        }
        self.findings.note(&layout, &self.options);
        Ok(PieceOutcome::Read)
    }
}
