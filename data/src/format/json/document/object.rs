//! Reading a large object, a member at a time.

use super::{Document, Level, PieceOutcome, Trail};
use crate::failure::Result;
use crate::format::json::lists::{self, SetAsideList};
use crate::format::nested::{StretchStart, Trouble};
use crate::limits;
use crate::sheet::Sheet;

/// Small members are read once they take this many bytes, which leaves room for one more.
const MOST_GATHERED: usize = limits::JSON_PIECE / 2;

pub struct OpenObject {
    trail: Trail,
    /// Its small members that are yet to be read, as an object without its closing brace.
    gathered: Vec<u8>,
    /// The lines before the object, and where each of those members is from there.
    lines: u64,
    stretches: Vec<StretchStart>,
    /// Its lists that may pair with one another, and so are read when it closes.
    pub lists: Vec<SetAsideList>,
    is_at_start: bool,
}

impl Document {
    pub(super) fn enter_object(&mut self, trail: Trail) {
        self.scanner.consume(1);
        let (lines, (gathered, stretches, lists)) = (self.scanner.lines, Default::default());
        let open = OpenObject { trail, gathered, lines, stretches, lists, is_at_start: true };
        self.levels.push(Level::Object(open));
    }

    /// Goes past one small member, into a large one, or past the end of the object.
    pub(super) fn read_member(&mut self, mut open: OpenObject, sheet: &mut Sheet) -> Result<()> {
        let has_more = if open.is_at_start {
            self.scanner.next_byte()? != Some(b'}')
        } else {
            self.scanner.has_more(b'}')?
        };
        if !has_more {
            return self.close_object(open, sheet);
        }
        open.is_at_start = false;

        let key = self.scanner.key()?;
        if !self.scanner.is_small_member()? {
            let trail = open.trail.to_member(key.name);
            self.levels.push(Level::Object(open));
            return self.begin(trail, sheet);
        }
        open.gathered.push(if open.gathered.is_empty() { b'{' } else { b',' });
        open.gathered.extend(key.text);
        let (offset, line) = (open.gathered.len() as u32, (self.scanner.lines - open.lines) as u32);
        open.stretches.push(StretchStart { offset, line });
        open.gathered.extend(self.scanner.value(self.levels.len() + 1)?);
        if open.gathered.len() > MOST_GATHERED {
            self.read_gathered(&mut open, sheet)?;
        }
        self.levels.push(Level::Object(open));
        Ok(())
    }

    fn close_object(&mut self, mut open: OpenObject, sheet: &mut Sheet) -> Result<()> {
        if !open.gathered.is_empty() {
            self.read_gathered(&mut open, sheet)?;
        }
        self.scanner.consume(1);
        self.pending.extend(lists::readers(open.lists, &self.scanner.input.name, &self.options)?);
        Ok(())
    }

    fn read_gathered(&mut self, open: &mut OpenObject, sheet: &mut Sheet) -> Result<()> {
        open.gathered.push(b'}');
        sheet.text.set(&std::mem::take(&mut open.gathered));
        match self.read_piece(
            &open.trail,
            open.lines,
            &std::mem::take(&mut open.stretches),
            &open.lists,
            sheet,
        )? {
            PieceOutcome::Read => Ok(()),
            PieceOutcome::TooLarge => Err(Trouble::TooLarge.into()),
        }
    }
}
