//! The two ways to write a cell in a byte.

/// In both, the low four bits of a digit's byte are the digit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// `b'1'..=b'9'`, with `b'.'` or `b'0'` for a blank.
    Text,
    /// `1..=9`, with `0` for a blank.
    Digits,
}

impl Encoding {
    /// The blank that the nine digits follow.
    #[inline]
    pub(super) const fn zero(self) -> u8 {
        match self {
            Self::Text => b'0',
            Self::Digits => 0,
        }
    }

    /// The lowest byte that is a cell, and a blank too.
    #[inline]
    pub(super) const fn dot(self) -> u8 {
        match self {
            Self::Text => b'.',
            Self::Digits => 0,
        }
    }
}
