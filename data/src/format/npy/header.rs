//! How an array holds boards.

use super::description::{Description, corrupt};
use crate::failure::{Absence, Cause, Failure, Result, refuse};
use crate::limits;
use crate::tree::likeness::boards_worth;
use crate::value::{BoardShape, Sizes};

/// Bytes in a character of NumPy's type `U`.
const CHARACTER: usize = size_of::<char>();

const ARGMAX: &str = "it looks like one-hot boards or logits: save their `argmax` over the axis of \
                      the digits, plus 1 if that axis has no blank";

/// What a value is, as the letter of its type says.
#[derive(Clone, Copy, PartialEq)]
pub enum ValueKind {
    Unsigned,
    Signed,
    Float,
    Bytes,
    Unicode,
}

#[derive(Clone)]
pub struct Header {
    pub kind: ValueKind,
    /// Bytes in one value.
    pub size: usize,
    pub is_big_endian: bool,
    pub is_fortran: bool,
    /// The length of the first axis.
    pub boards: u64,
    /// Boards at each index of the first axis: 1, or 2 for a puzzle and its answer.
    pub parts: usize,
    /// Values in one board: its cells, or 1 string.
    pub cells: usize,
    /// The one size that its axes give, or for strings all that were asked for.
    pub sizes: Sizes,
    /// Whether a board has two axes.
    pub is_square: bool,
}

impl Header {
    pub fn new(description: &Description, sizes: Sizes) -> Result<Self> {
        if description.is_too_small_for(sizes.smallest().cells()) {
            return Err(Failure::NoBoards(Absence::Numbers));
        }
        let header = Self { sizes, ..Self::of_one_value(description)? }.with_axes(description)?;
        let bytes = header.boards.checked_mul(header.record_size() as u64);
        match bytes.map(i64::try_from) {
            Some(Ok(_)) => Ok(header),
            _ => Err(corrupt()),
        }
    }

    /// The header as if the array had just one of its values.
    pub fn of_one_value(description: &Description) -> Result<Self> {
        let Description { descr, is_fortran, .. } = description;
        let (kind, size) = value_type(description)?;
        let is_native = !descr.starts_with(['<', '>']);
        Ok(Self {
            kind,
            size,
            is_big_endian: descr.starts_with('>') || is_native && cfg!(target_endian = "big"),
            is_fortran: *is_fortran,
            boards: 1,
            parts: 1,
            cells: 1,
            sizes: Sizes::CLASSIC,
            is_square: false,
        })
    }

    /// Changes what the axes say of a header for one string.
    fn with_axes(self, description: &Description) -> Result<Self> {
        let axes: Vec<u64> = description.axes.iter().copied().filter(|&axis| axis != 1).collect();
        match axes[..] {
            [] if self.is_text() => return Ok(self),
            // Strings of one character are cells, and longer ones are boards.
            [boards @ (1..)] if self.is_text() && self.size > CHARACTER => {
                return Ok(Self { boards, ..self });
            }
            _ => {}
        }
        let in_shape = |shape| self.clone().in_shape(shape, &description.axes);
        if let Some(header) = self.sizes.shapes().rev().find_map(in_shape) {
            return Ok(header);
        }
        if let [] | [(1..)] = axes[..] {
            return Err(Failure::NoBoards(Absence::Numbers));
        }
        if let Some(other) = self.sizes.others().filter_map(in_shape).last() {
            let side = other.sizes.largest().side();
            return Err(Failure::Input(Cause::of_other_sizes(&[side], &[side])));
        }
        let (shape, side, cells) =
            (description.shape(), self.sizes.largest().side(), self.sizes.largest().cells());
        let expected =
            format!("(N, {side}, {side}), (N, {cells}), (N, 2, {side}, {side}) or one board");
        let detail = format!(": the shape is ({shape}), expected {expected}");
        if let Some(conversion) = conversion(&description.axes, self.sizes) {
            refuse!(Unsupported, "{}{detail}: {conversion}", Absence::NoneFound(self.sizes));
        }
        Err(Failure::NoBoards(Absence::none_found(self.sizes, detail)))
    }

    /// `None` unless the axes are those of boards of this shape.
    fn in_shape(self, shape: BoardShape, axes: &[u64]) -> Option<Self> {
        let (square, flat) = ([shape.side() as u64; 2], [shape.cells() as u64]);
        let mut axes = axes.to_vec();
        let are_pairs =
            matches!(&axes[..], [_, 2, board @ ..] if *board == square || *board == flat);
        let parts = if are_pairs { axes.remove(1) as usize } else { 1 };
        axes.retain(|&axis| axis != 1);
        let is_square = axes.ends_with(&square);
        let boards = match axes.strip_suffix(if is_square { &square[..] } else { &flat })? {
            [] => 1,
            &[boards @ (1..)] => boards,
            _ => return None,
        };
        Some(Self {
            boards,
            parts,
            is_square,
            cells: shape.cells(),
            sizes: Sizes::only(shape),
            ..self
        })
    }

    /// Bytes at each index of the first axis.
    pub fn record_size(&self) -> usize {
        self.parts * self.board_size()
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
        matches!(self.kind, ValueKind::Bytes | ValueKind::Unicode)
    }
}

/// The kind of its values, and the bytes in each.
fn value_type(description: &Description) -> Result<(ValueKind, usize)> {
    if description.is_pickled() {
        refuse!(
            Unsupported,
            "it holds pickled Python objects, which are refused: save numbers or strings"
        );
    }
    let descr = if description.descr.starts_with('[') { "structured" } else { &description.descr };
    let has_digit_axis = conversion(&description.axes, Sizes::CLASSIC) == Some(ARGMAX);
    let mut letters = descr.trim_start_matches(['<', '>', '|', '=']).chars();
    match (letters.next(), letters.as_str().parse::<usize>()) {
        (Some('u'), Ok(size @ (1 | 2 | 4 | 8))) => Ok((ValueKind::Unsigned, size)),
        (Some('i'), Ok(size @ (1 | 2 | 4 | 8))) => Ok((ValueKind::Signed, size)),
        (Some('f'), Ok(size @ (2 | 4 | 8))) => Ok((ValueKind::Float, size)),
        (Some('S'), Ok(length @ 1..=limits::NPY_STRING)) => Ok((ValueKind::Bytes, length)),
        (Some('U'), Ok(length @ 1..=limits::NPY_STRING)) => {
            Ok((ValueKind::Unicode, length * CHARACTER))
        }
        (Some('b' | 'M' | 'm' | 'c'), _) if description.axes.len() < 2 => {
            Err(Failure::NoBoards(Absence::Numbers))
        }
        // With an axis for the digits, truth values are one-hot boards.
        (Some('b'), _) if has_digit_axis => refuse!(Unsupported, "{ARGMAX}"),
        (Some('b'), _) => {
            Err(Failure::NoBoards(Absence::Described("it holds only truth values".into())))
        }
        _ => refuse!(Unsupported, "arrays of type {descr} are not read"),
    }
}

/// How to make boards of an array that has a board's worth of values for each record, or more.
fn conversion(axes: &[u64], sizes: Sizes) -> Option<&'static str> {
    let within = axes.get(1..)?;
    let values = within.iter().fold(1u64, |size, &axis| size.saturating_mul(axis));
    let has_axes_of_boards = sizes.shapes().any(|shape| {
        within.contains(&(shape.cells() as u64))
            || within.windows(2).any(|pair| pair == [shape.side() as u64; 2])
    });
    match boards_worth(values, sizes) {
        Some(boards) if boards >= sizes.smallest().side() as u64 => Some(ARGMAX),
        None if !has_axes_of_boards => None,
        _ => Some("reshape it, or save each board of a record as its own array"),
    }
}
