//! The data of one array, from a file in any order or from a stream in turn.

use super::decode::decode;
use super::description::Description;
use super::header::{Header, ValueKind};
use crate::failure::{ErrorKind, Failure, Result};
use crate::limits::{KIB, MIB};
use crate::sheet::{Buffer, Column};
use crate::source::{Input, Region};
use crate::value::{Blank, Notation, Seek, Sizes};

/// Bytes that are read and narrowed at a time, to stay in cache.
const CHUNK: usize = 128 * KIB;
/// The same in Fortran order, where each chunk takes a read for every cell.
const CHUNK_OF_STRIPS: usize = MIB;
/// The most boards that are tested at a time for being a mask.
const MASK_STEP: u64 = 1024;

#[derive(Clone)]
pub struct Array {
    pub header: Header,
    /// The data and all after it, unless they come in a stream.
    pub region: Option<Region>,
    /// Which of the boards at each index it gives.
    pub part: usize,
    /// It has the sizes of the header.
    pub(super) notation: Notation,
    /// The sizes that were asked for, which its columns have.
    pub(super) told_sizes: Sizes,
}

impl Array {
    pub fn open(input: &mut Input, notation: Notation) -> Result<Self> {
        let header = Header::new(&Description::read(input)?, notation.sizes)?;
        // Strips and pairs are not read in turn, so a stream of them is spooled.
        let has_region = input.region().is_some() || header.is_in_strips() || header.parts > 1;
        let region = if has_region { Some(input.rest()?) } else { None };
        let (told_sizes, notation) = (notation.sizes, Notation { sizes: header.sizes, ..notation });
        Ok(Self { header, region, part: 0, notation, told_sizes })
    }

    fn cut_off(&self) -> Failure {
        let message =
            format!("the array is cut off: its header counts {} boards", self.header.boards);
        Failure::new(ErrorKind::Corrupt, message)
    }

    /// The bytes of `count` boards from `first` on, in C order. A stream must stand at them.
    pub(super) fn bytes<'a>(
        &self,
        stream: Option<&'a mut Input>,
        first: u64,
        count: usize,
        buffer: &'a mut Buffer,
    ) -> Result<&'a [u8]> {
        let length = count * self.header.board_size();
        let bytes = match (&self.region, stream) {
            (Some(region), _) => {
                self.read(region, first, count, buffer)?;
                &**buffer
            }
            (None, Some(input)) => {
                let there = input.peek(length)?.len();
                input.consume(there)
            }
            (None, None) => &[],
        };
        if bytes.len() == length { Ok(bytes) } else { Err(self.cut_off()) }
    }

    /// Puts `count` boards from `first` on in the buffer, or as many as there are.
    fn read(&self, region: &Region, first: u64, count: usize, buffer: &mut Buffer) -> Result<()> {
        let header = &self.header;
        let (offset, length) = (first * header.record_size() as u64, count * header.record_size());
        if header.is_in_strips() {
            buffer.set(&self.gather_strips(region, first, count)?);
        } else if header.parts > 1 {
            buffer.read(region, offset, length)?;
            let boards = buffer.chunks_exact(header.board_size());
            buffer.set(&boards.skip(self.part).step_by(header.parts).collect::<Vec<_>>().concat());
        } else {
            buffer.read_aligned(region, offset, length)?;
        }
        Ok(())
    }

    /// Whether its bytes are already what the kernels take.
    fn is_plain_digits(&self) -> bool {
        let Header { kind, size, parts, .. } = self.header;
        let are_bytes = matches!(kind, ValueKind::Unsigned | ValueKind::Signed) && size == 1;
        let is_in_order = parts == 1 && !self.header.is_in_strips();
        let is_as_written = self.notation.offset == 0 && self.notation.blank.is_none();
        are_bytes && is_in_order && is_as_written && !self.told_sizes.are_several()
    }

    /// Adds `count` boards from `first` on, and gives how many others it passed over in strings.
    pub fn fill(
        &self,
        mut stream: Option<&mut Input>,
        first: u64,
        count: usize,
        brief: (Blank, Seek),
        buffer: &mut Buffer,
        column: &mut Column,
    ) -> Result<u64> {
        if let Some(region) = self.region.as_ref().filter(|_| self.is_plain_digits()) {
            let offset = first * self.header.board_size() as u64;
            column.read_raw(region, offset, count, self.header.kind == ValueKind::Signed)?;
            return if column.len() == count { Ok(0) } else { Err(self.cut_off()) };
        }
        column.gather(&[]);
        let chunk = if self.header.is_in_strips() { CHUNK_OF_STRIPS } else { CHUNK };
        let at_a_time = (chunk / self.header.board_size()).max(1);
        let mut other_boards = 0;
        for done in (0..count).step_by(at_a_time) {
            let (first, count) = (first + done as u64, at_a_time.min(count - done));
            let bytes = self.bytes(stream.as_deref_mut(), first, count, buffer)?;
            other_boards += decode(bytes, &self.header, self.notation, brief, column);
        }
        Ok(other_boards)
    }

    /// Whether every value is 0 or 1, as in a mask of clues. It reads a stream to its end.
    pub fn is_mask(&self, input: &mut Input) -> Result<bool> {
        if self.header.is_text() {
            return Ok(false);
        }
        let plain = Self {
            notation: Notation { sizes: self.header.sizes, ..Notation::default() },
            ..self.clone()
        };
        let brief = (Blank::default(), Seek::Strictly);
        let (mut buffer, mut column, mut first) = (Buffer::default(), Column::default(), 0);
        while first < self.header.boards {
            // The steps double, since most arrays show at once that they are no mask.
            let count = first.clamp(1, MASK_STEP).min(self.header.boards - first) as usize;
            column.reset(self.told_sizes);
            plain.fill(Some(input), first, count, brief, &mut buffer, &mut column)?;
            let has_a_digit = |row: usize| column.digits(&[], row).iter().any(|&cell| cell > 1);
            if !column.damaged.is_empty() || (0..count).any(has_a_digit) {
                return Ok(false);
            }
            first += count as u64;
        }
        Ok(true)
    }

    /// What comes after the last board, once all are read.
    pub fn rest(&self, input: Input) -> Input {
        let length = self.header.boards * self.header.record_size() as u64;
        match &self.region {
            Some(region) => Input::from_region("".into(), region.from(length)),
            None => input,
        }
    }

    /// In Fortran order, a strip has one cell of every board. This puts some boards in C order.
    fn gather_strips(&self, region: &Region, first: u64, count: usize) -> Result<Vec<u8>> {
        let Header { size, boards, parts, is_square, .. } = self.header;
        let (board_size, side) = (self.header.board_size(), self.notation.shape().side());
        let (mut values, mut bytes) = (vec![0; count * size], vec![0; count * board_size]);
        for number in 0..self.header.cells {
            let strip = (number * parts + self.part) as u64;
            if region.fill_at(&mut values, (strip * boards + first) * size as u64)? < values.len() {
                return Err(self.cut_off());
            }
            // The strips of a square board go down its columns.
            let cell = if is_square { number % side * side + number / side } else { number };
            for (board, value) in bytes.chunks_exact_mut(board_size).zip(values.chunks_exact(size))
            {
                board[cell * size..][..size].copy_from_slice(value);
            }
        }
        Ok(bytes)
    }
}
