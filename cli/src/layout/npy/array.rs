//! The boards of one array, one after another.

use std::fmt::Display;
use std::io::{self, Read};

use sudoku_check::CellValue;

use super::header::Header;
use crate::failure::{Failure, Result};
use crate::input::{Input, SharedFile};
use crate::layout::board::{Damage, Reading, read_text};
use crate::limits::MIB;

pub struct Array {
    pub header: Header,
    offset: i8,
    /// How many boards have been read.
    pub index: u64,
    /// In Fortran order each cell of all boards lies together, so the data must be a file.
    strips: Option<SharedFile>,
    /// Boards in C order, of which `buffered` bytes are yet to be read.
    buffer: Vec<u8>,
    buffered: usize,
}

impl Array {
    pub fn open(input: &mut Input<'_>, offset: i8) -> Result<Self> {
        let header = Header::read(input)?;
        let strips =
            (header.is_fortran && header.cells > 1).then(|| input.seekable()).transpose()?;
        Ok(Self { header, offset, index: 0, strips, buffer: Vec::new(), buffered: 0 })
    }

    /// `input` is the one that the array was opened on.
    pub fn next(&mut self, input: &mut Input<'_>) -> Result<Option<Reading>> {
        if self.index == self.header.boards {
            return Ok(None);
        }
        let length = self.header.cells * self.header.size;
        let bytes = if self.strips.is_some() {
            if self.buffered == 0 {
                self.gather_strips()?;
            }
            self.buffered -= length;
            &self.buffer[self.buffer.len() - self.buffered - length..][..length]
        } else if input.peek(length)?.len() == length {
            input.consume(length)
        } else {
            return Err(self.cut_off());
        };
        self.index += 1;
        Ok(Some(read_board(bytes, &self.header, self.offset)))
    }

    /// Whether there is more in `input` after the last board.
    pub fn has_more(&self, input: &mut Input<'_>) -> Result<bool> {
        let Some(strips) = &self.strips else { return Ok(!input.peek(1)?.is_empty()) };
        let end = io::Seek::stream_position(&mut strips.clone())?
            + self.header.boards * 81 * self.header.size as u64;
        *input = Input::from_file(input.name.clone(), strips, end);
        Ok(end < strips.size())
    }

    fn cut_off(&self) -> Failure {
        Failure::Input(format!(
            "the array is cut off: its header counts {} boards",
            self.header.boards
        ))
    }

    fn gather_strips(&mut self) -> Result<()> {
        let Some(mut strips) = self.strips.clone() else { return Ok(()) };
        let Header { size, boards, is_square, .. } = self.header;
        let count = (boards - self.index).min((MIB / 81 / size) as u64) as usize;
        let start = io::Seek::stream_position(&mut strips)?;
        let mut strip = vec![0; count * size];
        self.buffer.resize(81 * count * size, 0);
        for number in 0..81 {
            let at = start + (number as u64 * boards + self.index) * size as u64;
            strips.at(at).read_exact(&mut strip).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => self.cut_off(),
                _ => error.into(),
            })?;
            let cell = if is_square { number % 9 * 9 + number / 9 } else { number };
            for (board, value) in
                self.buffer.chunks_exact_mut(81 * size).zip(strip.chunks_exact(size))
            {
                board[cell * size..][..size].copy_from_slice(value);
            }
        }
        self.buffered = self.buffer.len();
        Ok(())
    }
}

fn read_board(bytes: &[u8], header: &Header, offset: i8) -> Reading {
    macro_rules! read_as {
        ($type:ty, $widen:expr) => {
            match header.is_big_endian {
                true => read_numbers(bytes, offset, |value| $widen(<$type>::from_be_bytes(value))),
                false => read_numbers(bytes, offset, |value| $widen(<$type>::from_le_bytes(value))),
            }
        };
        ($type:ty) => {
            read_as!($type, std::convert::identity)
        };
    }
    match (header.kind, header.size) {
        ('u', 1) => read_as!(u8),
        ('u', 2) => read_as!(u16),
        ('u', 4) => read_as!(u32),
        ('u', _) => read_as!(u64),
        ('i', 1) => read_as!(i8),
        ('i', 2) => read_as!(i16),
        ('i', 4) => read_as!(i32),
        ('i', _) => read_as!(i64),
        ('f', 2) => read_as!(u16, widen_half),
        ('f', 4) => read_as!(f32),
        ('f', _) => read_as!(f64),
        _ => read_strings(bytes, header),
    }
}

fn read_numbers<T: CellValue + Display, const SIZE: usize>(
    bytes: &[u8],
    offset: i8,
    decode: impl Fn([u8; SIZE]) -> T,
) -> Reading {
    let values = bytes.as_chunks::<SIZE>().0;
    let (mut digits, mut highest) = ([0; 81], 0);
    for (digit, &value) in digits.iter_mut().zip(values) {
        *digit = decode(value).to_cell_with_offset(offset);
        highest = highest.max(*digit);
    }
    if highest <= 9 {
        return Reading::Board(digits, None);
    }
    let cell = digits.iter().position(|&digit| digit > 9).unwrap_or(0);
    let tokens =
        offset == 0 && values.iter().all(|&value| decode(value).to_cell_with_offset(1) <= 9);
    Reading::Damaged(Damage::stray_value(cell, &decode(values[cell]).to_string(), tokens))
}

/// An IEEE 754 half-precision number.
fn widen_half(bits: u16) -> f32 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f32::from(bits & 1023) / 1024.0);
    let magnitude = match exponent {
        0 => fraction * 2f32.powi(-14),
        31 if fraction == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        _ => (1.0 + fraction) * 2f32.powi(exponent - 15),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}

/// One string, or 81 of which an empty one is a blank. Each is padded with zeros.
fn read_strings(bytes: &[u8], header: &Header) -> Reading {
    let decode = if header.is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
    let string = |value: &[u8]| {
        let text: String = match header.kind {
            'U' => value
                .as_chunks()
                .0
                .iter()
                .map(|&code| char::from_u32(decode(code)).unwrap_or('\u{FFFD}'))
                .collect(),
            _ => String::from_utf8_lossy(value).into_owned(),
        };
        text.trim_end_matches('\0').to_owned()
    };
    if header.cells == 1 {
        return read_text(string(bytes).as_bytes());
    }
    let mut cells = crate::layout::board::Cells::default();
    bytes.chunks(header.size).for_each(|value| cells.push_token(string(value).trim()));
    cells.into_reading()
}
