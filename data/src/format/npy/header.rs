//! The header of an `.npy` file, versions 1.0 to 3.0.

use super::MAGIC;
use crate::failure::{Failure, Result, refuse};
use crate::limits;
use crate::source::Input;
use crate::value::Damage;

/// Why an array with one number or truth value for each record is passed over.
pub const NUMBERS: &str = "no 9x9 board found: it is a list of numbers or truth values";

#[derive(Clone)]
pub struct Header {
    /// The letter of the type: `u`, `i`, `f`, `S` or `U`.
    pub kind: char,
    /// Bytes in one value.
    pub size: usize,
    pub is_big_endian: bool,
    pub is_fortran: bool,
    pub boards: u64,
    /// Values in one board: 81, or 1 string.
    pub cells: usize,
    /// Whether a board has two axes.
    pub is_square: bool,
}

impl Header {
    pub fn read(input: &mut Input) -> Result<Self> {
        let (start, length) = match input.peek(12)?.strip_prefix(MAGIC) {
            Some(&[1, _, a, b, ..]) => (10, usize::from(u16::from_le_bytes([a, b]))),
            Some(&[2 | 3, _, a, b, c, d]) => (12, u32::from_le_bytes([a, b, c, d]) as usize),
            Some(&[major @ (0 | 4..), minor, ..]) => {
                refuse!("npy version {major}.{minor} is not known")
            }
            _ => refuse!("the npy header is cut off or corrupt"),
        };
        if length > limits::NPY_HEADER {
            refuse!(
                "the npy header is longer than the limit of {} KiB",
                limits::NPY_HEADER / limits::KIB
            );
        }
        if input.peek(start + length)?.len() < start + length {
            refuse!("the npy header is cut off");
        }
        Self::parse(
            &String::from_utf8_lossy(&input.consume(start + length)[start..]).replace('"', "'"),
        )
    }

    /// `text` is a Python dictionary, whose keys may come in any order.
    fn parse(text: &str) -> Result<Self> {
        let corrupt = || Failure::Input("the npy header is corrupt".into());
        let value = |key: &str| {
            let rest =
                text.split_once(key).and_then(|(_, rest)| rest.trim_start().strip_prefix(':'));
            rest.map(str::trim_start).ok_or_else(corrupt)
        };
        let (descr, order, shape) =
            (value("'descr'")?, value("'fortran_order'")?, value("'shape'")?);
        if descr.contains("|O") || descr.starts_with("'O") {
            let cause =
                "it holds pickled Python objects, which are refused: save numbers or strings";
            return Err(Failure::NoBoards(cause.into()));
        }
        let is_fortran = order.starts_with("True");
        let (shape, _) =
            shape.strip_prefix('(').and_then(|shape| shape.split_once(')')).ok_or_else(corrupt)?;
        let axes = shape
            .split(',')
            .map(|axis| axis.trim().trim_end_matches('L'))
            .filter(|axis| !axis.is_empty());
        let axes: Vec<u64> =
            axes.map(str::parse).collect::<Result<_, _>>().map_err(|_| corrupt())?;
        if !is_fortran && !order.starts_with("False") {
            return Err(corrupt());
        }

        let descr = descr
            .strip_prefix('\'')
            .and_then(|descr| descr.split('\'').next())
            .unwrap_or("structured");
        let mut letters = descr.trim_start_matches(['<', '>', '|', '=']).chars();
        let (kind, size) = match (letters.next(), letters.as_str().parse::<usize>()) {
            (Some(kind @ ('u' | 'i')), Ok(size @ (1 | 2 | 4 | 8)))
            | (Some(kind @ 'f'), Ok(size @ (2 | 4 | 8))) => (kind, size),
            (Some('S'), Ok(size @ 1..=262_144)) => ('S', size),
            (Some('U'), Ok(length @ 1..=262_144)) => ('U', length * 4),
            (Some('b'), _) if axes.len() < 2 => return Err(Failure::NoBoards(NUMBERS.into())),
            _ => return Err(Failure::NoBoards(format!("arrays of type {descr} are not read"))),
        };
        let is_text = matches!(kind, 'S' | 'U');
        let long_axes: Vec<u64> = axes.into_iter().filter(|&axis| axis != 1).collect();
        let (boards, cells, is_square) = match long_axes[..] {
            [] if is_text => (1, 1, false),
            [boards] if is_text && size > 4 => (boards, 1, false),
            [81] => (1, 81, false),
            [9, 9] => (1, 81, true),
            [boards, 81] => (boards, 81, false),
            [boards, 9, 9] => (boards, 81, true),
            [.., rows, columns] if rows == columns && rows <= 25 && rows != 9 => {
                return Err(Failure::NoBoards(Damage::Size(rows as u32).to_string()));
            }
            [] | [(1..)] => return Err(Failure::NoBoards(NUMBERS.into())),
            _ => (0, 0, false),
        };
        if boards == 0 {
            let expected = "(N, 9, 9), (N, 81) or one board";
            return Err(Failure::NoBoards(format!(
                "no 9x9 board found: the shape is ({shape}), expected {expected}"
            )));
        }
        if boards.checked_mul((cells * size) as u64).is_none_or(|bytes| bytes > i64::MAX as u64) {
            return Err(corrupt());
        }
        let is_big_endian =
            descr.starts_with('>') || !descr.starts_with('<') && cfg!(target_endian = "big");
        Ok(Self { kind, size, is_big_endian, is_fortran, boards, cells, is_square })
    }

    /// Bytes in one board.
    pub fn board_size(&self) -> usize {
        self.cells * self.size
    }

    /// In Fortran order each cell of all boards lies together.
    pub fn is_in_strips(&self) -> bool {
        self.is_fortran && self.cells > 1
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, 'S' | 'U')
    }
}
