//! A board in 41 bytes.

use core::fmt;

use crate::{Board, Digit, Position};

/// The last nibble of every board that this release packs.
const VERSION: u8 = 1;

/// A board in 41 bytes, for flash and EEPROM.
///
/// # Format, version 1
///
/// Each cell is a nibble, row by row and high nibble first: 1 to 9, or 0 for a blank. The 82nd
/// nibble is the version, 1. So a hex dump reads as the board followed by a `1`, and memory that
/// is erased (all `0xFF`) or zeroed is refused. Later releases will read it.
///
/// There is no checksum, so a flipped bit can give another board. [`SavedGame`](crate::SavedGame)
/// has one.
///
/// ```
/// use sudoku_check::{PackedBoard, puzzle};
///
/// static FIRST: PackedBoard = PackedBoard::pack(&puzzle!(
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
/// ));
/// assert_eq!(FIRST.as_bytes()[..3], [0x53, 0x00, 0x70]);
/// assert!(FIRST.unpack()?.is_valid());
/// assert!(PackedBoard::from_bytes([0xFF; 41]).unpack().is_err());
/// # Ok::<(), sudoku_check::PackedError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct PackedBoard([u8; 41]);

impl PackedBoard {
    /// Packs a board, valid or not.
    #[must_use]
    pub const fn pack(board: &Board) -> Self {
        let cells = board.as_digits();
        let mut bytes = [cells[80] << 4 | VERSION; 41];
        let mut index = 0;
        while index < 40 {
            bytes[index] = cells[2 * index] << 4 | cells[2 * index + 1];
            index += 1;
        }
        Self(bytes)
    }

    /// Takes stored bytes as they are. [`unpack`](Self::unpack) checks them.
    #[must_use]
    pub const fn from_bytes(bytes: [u8; 41]) -> Self {
        Self(bytes)
    }

    /// The bytes to store.
    #[must_use]
    pub const fn as_bytes(&self) -> &[u8; 41] {
        &self.0
    }

    /// The board that was packed.
    ///
    /// # Errors
    /// If the version is not 1, as in erased memory, or a cell's nibble is above 9.
    pub const fn unpack(&self) -> Result<Board, PackedError> {
        let version = self.0[40] & 0xF;
        if version != VERSION {
            return Err(PackedError::Version { found: version });
        }
        let mut board = Board::EMPTY;
        let mut index = 0;
        while let Some(position) = Position::from_index(index) {
            let byte = self.0[position.index() / 2];
            let nibble = if index.is_multiple_of(2) { byte >> 4 } else { byte & 0xF };
            if nibble > 9 {
                return Err(PackedError::Cell { position });
            }
            board.set(position, Digit::new(nibble));
            index += 1;
        }
        Ok(board)
    }
}

/// Why 41 bytes are no [`PackedBoard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PackedError {
    /// The last nibble is no known version. It is 15 in erased flash.
    #[non_exhaustive]
    Version {
        /// That nibble.
        found: u8,
    },
    /// A cell's nibble is above 9.
    #[non_exhaustive]
    Cell {
        /// The first such cell.
        position: Position,
    },
}

impl fmt::Display for PackedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version { found } => {
                write!(f, "format version {found}, expected {VERSION} (erased memory?)")
            }
            Self::Cell { position } => write!(f, "the nibble of {position} is above 9"),
        }
    }
}

impl core::error::Error for PackedError {}
