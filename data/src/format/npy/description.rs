//! What the header of an `.npy` file says, in versions 1.0 to 3.0, whatever its array holds.

use std::ops::Range;

use super::MAGIC;
use crate::failure::{ErrorKind, Failure, Result, refuse};
use crate::limits::{self, KIB};
use crate::source::Input;

/// The magic and two bytes for the version come before the length of the dictionary.
const BEFORE_LENGTH: usize = MAGIC.len() + 2;
/// NumPy pads a header so that the data starts at a multiple of this.
const ALIGNMENT: usize = 64;
/// A dictionary this long still fits, with its padding, the two bytes of length of version 1.
const LONGEST_IN_VERSION_1: usize = 65_000;

/// How many bytes give the length of the dictionary.
fn length_width(version: u8) -> usize {
    if version == 1 { size_of::<u16>() } else { size_of::<u32>() }
}

#[derive(Clone)]
pub struct Description {
    /// Such as `<i8`, or for a structured type its list of fields.
    pub descr: String,
    pub is_fortran: bool,
    pub axes: Vec<u64>,
    version: u8,
    /// The Python dictionary.
    text: Vec<u8>,
    /// Where the axes are in the dictionary.
    shape: Range<usize>,
}

pub(super) fn corrupt() -> Failure {
    Failure::new(ErrorKind::Corrupt, "the npy header is corrupt")
}

impl Description {
    pub fn read(input: &mut Input) -> Result<Self> {
        let head = input.peek(BEFORE_LENGTH + size_of::<u32>())?;
        let (version, length) = match head.strip_prefix(MAGIC) {
            Some(&[1, _, a, b, ..]) => (1, usize::from(u16::from_le_bytes([a, b]))),
            Some(&[version @ (2 | 3), _, a, b, c, d]) => {
                (version, u32::from_le_bytes([a, b, c, d]) as usize)
            }
            Some(&[major @ (0 | 4..), minor, ..]) => {
                refuse!(Unsupported, "npy version {major}.{minor} is not known")
            }
            _ => refuse!(Corrupt, "the npy header is cut off or corrupt"),
        };
        if length > limits::NPY_HEADER {
            let limit = limits::NPY_HEADER / KIB;
            refuse!(Limit, "the npy header is longer than the limit of {limit} KiB");
        }
        let start = BEFORE_LENGTH + length_width(version);
        if input.peek(start + length)?.len() < start + length {
            refuse!(Corrupt, "the npy header is cut off");
        }
        let dictionary = input.consume(start + length)[start..].trim_ascii_end();
        Self::parse(version, dictionary).ok_or_else(corrupt)
    }

    /// Its keys may come in any order.
    fn parse(version: u8, dictionary: &[u8]) -> Option<Self> {
        // One byte stays one byte, so that an offset holds in both texts.
        let plain = |&byte: &u8| match byte {
            b'"' => '\'',
            0x80.. => '?',
            _ => char::from(byte),
        };
        let text: String = dictionary.iter().map(plain).collect();

        let descr = after_key(&text, "'descr'")?;
        let descr = match descr.strip_prefix('\'') {
            Some(name) => name.split('\'').next()?,
            None => &descr[..=descr.rfind(']')?],
        };
        let is_fortran = match after_key(&text, "'fortran_order'")? {
            order if order.starts_with("True") => true,
            order if order.starts_with("False") => false,
            _ => return None,
        };
        let from_axes = after_key(&text, "'shape'")?.strip_prefix('(')?;
        let start = text.len() - from_axes.len();
        let shape = start..start + from_axes.find(')')?;
        let axes = parse_axes(&text[shape.clone()])?;
        Some(Self {
            descr: descr.into(),
            is_fortran,
            axes,
            version,
            text: dictionary.into(),
            shape,
        })
    }

    pub fn is_pickled(&self) -> bool {
        self.descr.contains("|O") || self.descr.starts_with('O')
    }

    /// Whether it is structured, and surely has fewer values in a record than this. A field has no
    /// more values than the product of its numbers: 81 for `('grid', '|u1', (9, 9))`.
    pub fn is_too_small_for(&self, values: usize) -> bool {
        let most_in = |field: &str| {
            let numbers = field.split(|symbol: char| !symbol.is_ascii_digit());
            numbers.filter_map(|number| number.parse().ok()).fold(1, u64::saturating_mul)
        };
        let Some(fields) = self.descr.strip_prefix('[') else { return false };
        let most = fields.split("('").skip(1).map(most_in).fold(0, u64::saturating_add);
        self.axes.len() == 1 && !fields.contains('[') && most < values as u64
    }

    /// As Python writes it, without the parentheses.
    pub fn shape(&self) -> String {
        let axes: Vec<String> = self.axes.iter().map(u64::to_string).collect();
        axes.join(", ") + if axes.len() == 1 { "," } else { "" }
    }

    /// A header that differs from the one that was read only by [`axes`](Self::axes).
    pub fn to_header(&self) -> Vec<u8> {
        let (before, after) = (&self.text[..self.shape.start], &self.text[self.shape.end..]);
        let mut text = [before, self.shape().as_bytes(), after].concat();
        let least_version = if text.len() > LONGEST_IN_VERSION_1 { 2 } else { 1 };
        let version = self.version.max(least_version);
        let width = length_width(version);
        let unpadded = BEFORE_LENGTH + width + text.len() + "\n".len();
        text.resize(text.len() + unpadded.next_multiple_of(ALIGNMENT) - unpadded, b' ');
        text.push(b'\n');
        [MAGIC, &[version, 0], &text.len().to_le_bytes()[..width], &text].concat()
    }
}

/// The rest of a dictionary from the value of `key` on.
fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut rests = text.match_indices(key).map(|(at, _)| text[at + key.len()..].trim_start());
    rests.find_map(|rest| rest.strip_prefix(':')).map(str::trim_start)
}

/// Python 2 wrote an `L` after a long number.
fn parse_axes(text: &str) -> Option<Vec<u64>> {
    let axes = text.split(',').map(|axis| axis.trim().trim_end_matches('L'));
    axes.filter(|axis| !axis.is_empty()).map(|axis| axis.parse().ok()).collect()
}
