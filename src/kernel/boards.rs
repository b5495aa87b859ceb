//! Where the boards of a batch lie. Bounds are checked once, here, and not for each board.

use super::Encoding;
use crate::{BatchError, Board};

/// Invariant: for each index below `len()`, 81 bytes at that board's start lie within `bytes`.
#[derive(Clone, Copy)]
pub(crate) struct Boards<'a> {
    bytes: &'a [u8],
    starts: Starts<'a>,
    pub(super) encoding: Encoding,
}

#[derive(Clone, Copy)]
enum Starts<'a> {
    Strided { stride: usize, count: usize },
    Offsets(&'a [usize]),
}

impl<'a> Boards<'a> {
    #[inline]
    pub(crate) fn packed(boards: &'a [[u8; 81]], encoding: Encoding) -> Self {
        let starts = Starts::Strided { stride: 81, count: boards.len() };
        Self { bytes: boards.as_flattened(), starts, encoding }
    }

    #[inline]
    pub(crate) fn well_formed(boards: &'a [Board]) -> Self {
        // SAFETY: a `Board` is a transparent `[u8; 81]`, and is only read.
        let cells = unsafe { core::slice::from_raw_parts(boards.as_ptr().cast(), boards.len()) };
        Self::packed(cells, Encoding::Digits)
    }

    pub(crate) fn strided(
        bytes: &'a [u8],
        stride: usize,
        count: usize,
        encoding: Encoding,
    ) -> Result<Self, BatchError> {
        if let Some(last) = count.checked_sub(1)
            && !fits(bytes, last.saturating_mul(stride))
        {
            return Err(BatchError::OutOfBounds { board: last });
        }
        Ok(Self { bytes, starts: Starts::Strided { stride, count }, encoding })
    }

    pub(crate) fn at(
        bytes: &'a [u8],
        offsets: &'a [usize],
        encoding: Encoding,
    ) -> Result<Self, BatchError> {
        // A pass with no early exit is vectorised. The top bit is set by a start that is huge, by
        // one past the last possible, and by bytes too short for any board.
        let last = bytes.len().wrapping_sub(81);
        let signs =
            offsets.iter().fold(last, |signs, &start| signs | start | last.wrapping_sub(start));
        if signs.cast_signed() < 0
            && let Some(board) = offsets.iter().position(|&start| !fits(bytes, start))
        {
            return Err(BatchError::OutOfBounds { board });
        }
        Ok(Self { bytes, starts: Starts::Offsets(offsets), encoding })
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        match self.starts {
            Starts::Strided { count, .. } => count,
            Starts::Offsets(offsets) => offsets.len(),
        }
    }

    #[inline(always)]
    #[allow(dead_code, reason = "not every target has a vector kernel")]
    pub(super) fn are_strided(self) -> bool {
        matches!(self.starts, Starts::Strided { .. })
    }

    /// The boards from `first` on, and at most `most` of them.
    #[inline]
    pub(crate) fn window(self, first: usize, most: usize) -> Self {
        let count = self.len().saturating_sub(first).min(most);
        let (bytes, starts) = match self.starts {
            // The product can only overflow when no board is left.
            Starts::Strided { stride, .. } => (
                self.bytes.get(first.wrapping_mul(stride)..).unwrap_or_default(),
                Starts::Strided { stride, count },
            ),
            Starts::Offsets(offsets) => {
                (self.bytes, Starts::Offsets(offsets.get(first..first + count).unwrap_or_default()))
            }
        };
        Self { bytes, starts, ..self }
    }

    #[inline(always)]
    pub(super) fn get(self, index: usize) -> Option<&'a [u8; 81]> {
        let start = match self.starts {
            Starts::Strided { stride, count } if index < count => index * stride,
            Starts::Strided { .. } => return None,
            Starts::Offsets(offsets) => *offsets.get(index)?,
        };
        // SAFETY: the index is below `len()`, so by the invariant the board lies within `bytes`.
        Some(unsafe { &*self.bytes.as_ptr().add(start).cast() })
    }

    /// Each board less its first byte, and with the byte that follows it. `None` unless the boards are
    /// evenly spaced, and the last has such a byte too.
    #[inline(always)]
    #[allow(dead_code, reason = "not every target has a vector kernel")]
    pub(super) fn shifted(self) -> Option<Self> {
        let Starts::Strided { stride, count } = self.starts else { return None };
        Self::strided(self.bytes.get(1..)?, stride, count, self.encoding).ok()
    }

    /// The boards at `first` and 4, 8 and 12 after it.
    #[inline(always)]
    #[allow(dead_code, reason = "not every target has a vector kernel")]
    pub(super) fn every_fourth(self, first: usize) -> Option<[&'a [u8; 81]; 4]> {
        // With the last one first, the compiler drops the other three checks.
        let last = self.get(first.checked_add(12)?)?;
        Some([self.get(first)?, self.get(first + 4)?, self.get(first + 8)?, last])
    }

    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = &'a [u8; 81]> {
        (0..).map_while(move |index| self.get(index))
    }
}

fn fits(bytes: &[u8], start: usize) -> bool {
    bytes.len().saturating_sub(start) >= 81
}

#[cfg(test)]
mod tests {
    use super::{Boards, Encoding};

    /// No caller asks for one, but the `unsafe` in `get` must not depend on that.
    #[test]
    fn there_is_no_board_past_the_last() {
        let boards = Boards::packed(&[[0; 81]; 2], Encoding::Digits);
        assert!(boards.get(1).is_some() && boards.get(2).is_none());
    }
}
