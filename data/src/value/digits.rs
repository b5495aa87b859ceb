//! The cells of a whole board, of any size.

use std::ops::Deref;

/// The cells of a 9x9 board, as the kernels take them.
pub type ClassicDigits = [u8; 81];

/// Cells, row by row: from 1 to the side of the board, with 0 for a blank.
#[derive(Clone, Debug, PartialEq)]
pub enum Digits {
    Classic(ClassicDigits),
    Other(Box<[u8]>),
}

impl Digits {
    pub fn side(&self) -> usize {
        self.len().isqrt()
    }

    /// Gives `work` the cells. It is compiled apart for the 9x9 board, whose length is then known.
    #[inline(always)]
    pub fn with<T>(&self, work: impl FnOnce(&[u8]) -> T) -> T {
        match self {
            Self::Classic(cells) => work(cells),
            Self::Other(cells) => work(cells),
        }
    }
}

impl From<&[u8]> for Digits {
    #[inline]
    fn from(cells: &[u8]) -> Self {
        cells.try_into().map_or_else(|_| Self::Other(cells.into()), Self::Classic)
    }
}

impl Deref for Digits {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Classic(cells) => cells,
            Self::Other(cells) => cells,
        }
    }
}
