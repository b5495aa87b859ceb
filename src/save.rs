//! A game in 64 bytes, whose damage is detected.

use core::fmt;

use crate::{Board, PackedBoard, Play, Position, Positions};

const TAG: [u8; 3] = *b"SDK";
const VERSION: u8 = 1;
// Where each part starts.
const SERIAL: usize = 4;
const CELLS: usize = 8;
const CLUES: usize = 49;
const CRC: usize = 60;

/// The clues and entries of a [`Play`] in 64 bytes, for flash and EEPROM.
///
/// A fault of one or two bits, and memory that is erased or zeroed, never load. Other damage, such
/// as a torn write, has a chance of one in 2³² of passing the CRC.
///
/// To survive a cut in power, keep two, and write over the one that is not the latest:
///
/// ```
/// use sudoku_check::{Digit, Play, Position, SavedGame};
///
/// let latest = |slots: &[SavedGame; 2]| usize::from(slots[1].serial() > slots[0].serial());
/// let mut slots = [SavedGame::from_bytes([0xFF; 64]); 2];
/// let mut play = Play::default();
/// for cell in Position::all().take(3) {
///     play.enter(cell, Digit::try_from(7)?)?;
///     let kept = latest(&slots);
///     slots[1 - kept] = play.save(slots[kept].serial().map_or(0, |serial| serial + 1));
/// }
/// assert_eq!(slots[latest(&slots)].load(), Ok(play));
///
/// let mut torn = *slots[1].as_bytes();
/// torn[30..].fill(0xFF);
/// slots[1] = SavedGame::from_bytes(torn);
/// assert_eq!(slots[latest(&slots)].load()?.board().clue_count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Format, version 1
///
/// Later releases will read it. Numbers are little-endian.
///
/// | Bytes | |
/// |---|---|
/// | 0 to 2 | `SDK` in ASCII |
/// | 3 | The version, 1 |
/// | 4 to 7 | The serial number |
/// | 8 to 48 | Clues and entries, as a [`PackedBoard`] of version 1 |
/// | 49 to 59 | Bit `i % 8` of byte `i / 8` says that cell `i` is a clue. The last seven bits are 0 |
/// | 60 to 63 | The CRC-32 of the rest, as zlib computes it |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct SavedGame([u8; 64]);

impl Play {
    /// Saves the clues and entries, but not what could be undone. `serial` is for the caller to
    /// tell the later of two saves by.
    #[must_use]
    pub fn save(&self, serial: u32) -> SavedGame {
        let mut saved = SavedGame([0; 64]);
        saved.put(0, &[TAG[0], TAG[1], TAG[2], VERSION]);
        saved.put(SERIAL, &serial.to_le_bytes());
        saved.put(CELLS, PackedBoard::pack(self.board()).as_bytes());
        for clue in Position::all().filter(|&cell| self.clues().contains(cell)) {
            saved.0[CLUES + clue.index() / 8] |= 1 << (clue.index() % 8);
        }
        saved.put(CRC, &saved.crc());
        saved
    }
}

impl SavedGame {
    /// Takes stored bytes as they are. [`load`](Self::load) checks them.
    #[must_use]
    pub const fn from_bytes(bytes: [u8; 64]) -> Self {
        Self(bytes)
    }

    /// The bytes to store.
    #[must_use]
    pub const fn as_bytes(&self) -> &[u8; 64] {
        &self.0
    }

    /// The number that it was saved with, or `None` if it would not [`load`](Self::load).
    #[must_use]
    pub fn serial(&self) -> Option<u32> {
        self.board_and_clues().is_ok().then(|| u32::from_le_bytes(self.get(SERIAL)))
    }

    /// The game that was saved.
    ///
    /// # Errors
    /// If the bytes are not exactly what [`Play::save`] gives for some game.
    pub fn load(&self) -> Result<Play, SaveError> {
        let (board, clues) = self.board_and_clues()?;
        Ok(Play::resume(&board, clues))
    }

    // Apart, its boards are off the stack before a game is on it.
    #[inline(never)]
    fn board_and_clues(&self) -> Result<(Board, Positions), SaveError> {
        match self.get::<4>(0) {
            [tag @ .., _] if tag != TAG => return Err(SaveError::Absent),
            [_, _, _, found] if found != VERSION => return Err(SaveError::Version { found }),
            _ if self.get(CRC) != self.crc() => return Err(SaveError::Damaged),
            _ => {}
        }
        let board =
            PackedBoard::from_bytes(self.get(CELLS)).unpack().or(Err(SaveError::Damaged))?;
        let (mut puzzle, mut clues) = (board, Positions::EMPTY);
        for cell in Position::all() {
            if self.0[CLUES + cell.index() / 8] >> (cell.index() % 8) & 1 == 0 {
                puzzle.set(cell, None);
            } else if board.get(cell).is_some() {
                clues.insert(cell);
            } else {
                return Err(SaveError::Damaged);
            }
        }
        let has_spare_bits = self.0[CRC - 1] > 1;
        if has_spare_bits || !puzzle.is_valid() {
            return Err(SaveError::Damaged);
        }
        Ok((board, clues))
    }

    /// A bit at a time, since a table would take a KiB of flash.
    fn crc(&self) -> [u8; 4] {
        let mut crc = u32::MAX;
        for &byte in self.0.iter().take(CRC) {
            crc ^= u32::from(byte);
            for _ in 0..8 {
                crc = crc >> 1 ^ (0xEDB8_8320 * (crc & 1));
            }
        }
        (!crc).to_le_bytes()
    }

    #[inline(always)]
    fn get<const LENGTH: usize>(&self, start: usize) -> [u8; LENGTH] {
        self.0.get(start..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; LENGTH])
    }

    #[inline(always)]
    fn put<const LENGTH: usize>(&mut self, start: usize, part: &[u8; LENGTH]) {
        if let Some(place) = self.0.get_mut(start..).and_then(<[u8]>::first_chunk_mut) {
            *place = *part;
        }
    }
}

/// Why 64 bytes are no [`SavedGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SaveError {
    /// They do not start as a save does. Erased and zeroed memory give this.
    Absent,
    /// The version is not known.
    #[non_exhaustive]
    Version {
        /// That version.
        found: u8,
    },
    /// The CRC does not match, or no game has these cells and clues.
    Damaged,
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absent => f.write_str("no saved game (erased memory?)"),
            Self::Version { found } => write!(f, "format version {found}, expected {VERSION}"),
            Self::Damaged => f.write_str("the saved game is damaged"),
        }
    }
}

impl core::error::Error for SaveError {}
