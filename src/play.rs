//! A game in progress.

use core::fmt;
use core::hash::{Hash, Hasher};

use crate::position::within;
use crate::{Board, Conflict, Digit, Position, Positions};

/// How many moves can be undone.
const HISTORY: usize = 32;

/// A game in progress: its clues are fixed, and any digit may be entered in any other cell.
///
/// A move takes constant time, and brings the [`clashes`](Self::clashes) up to date. Two games are
/// equal if their clues and entries are, whatever they could undo.
///
/// ```
/// use sudoku_check::{Digit, Play, Position, puzzle};
///
/// let mut play = Play::new(puzzle!(
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
/// ))?;
/// let (clue, free) = (Position::new(0, 0).unwrap(), Position::new(0, 2).unwrap());
/// assert!(play.clues().contains(clue) && play.erase(clue).is_err());
///
/// play.enter(free, Digit::try_from(5)?)?;
/// assert_eq!(format!("{:?}", play.clashes()), "{r1c1, r1c3}");
///
/// assert_eq!(play.undo(), Some(free));
/// assert_eq!(play.board().get(free), None);
/// assert!(play.clashes().is_empty() && !play.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// It is all integers with no padding, of any value, which the C interface relies on.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Play {
    clashes: Positions,
    clues: Positions,
    /// For each digit, the cells that hold it.
    places: [Positions; 9],
    board: Board,
    filled: u8,
    /// Where in `history` the next move goes, and how many before it can be undone.
    next: u8,
    undoable: u8,
    /// A ring of the latest moves: the index of each cell, and what it held before.
    history: [[u8; 2]; HISTORY],
}

impl Play {
    /// Starts a game whose clues are the digits of `puzzle`.
    ///
    /// # Errors
    /// With the first conflict among them, since such a game could never be won.
    pub fn new(puzzle: Board) -> Result<Self, Conflict> {
        match puzzle.first_conflict() {
            Some(conflict) => Err(conflict),
            None => Ok(Self::resume(&puzzle, Positions::ALL)),
        }
    }

    /// The clues are those of `fixed` that have a digit.
    pub(crate) fn resume(board: &Board, fixed: Positions) -> Self {
        let mut play = Self { board: *board, ..Self::default() };
        for position in Position::all() {
            if let Some(digit) = board.get(position) {
                play.places_of(digit).insert(position);
                play.filled += 1;
            }
        }
        for places in &play.places {
            play.clashes |= places.crowded();
            play.clues |= *places & fixed;
        }
        play
    }

    /// The clues and the entries.
    #[inline]
    #[must_use]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The cells that cannot be changed.
    #[inline]
    #[must_use]
    pub const fn clues(&self) -> Positions {
        self.clues
    }

    /// Every cell, a clue or not, whose digit is also in one of its peers.
    #[inline]
    #[must_use]
    pub const fn clashes(&self) -> Positions {
        self.clashes
    }

    /// Whether every cell is filled, and none clashes.
    #[inline]
    #[must_use]
    pub const fn is_won(&self) -> bool {
        self.filled == 81 && self.clashes.is_empty()
    }

    /// Writes `digit` in a cell, whether or not it clashes, and gives what the cell held.
    ///
    /// # Errors
    /// If the cell is a clue. Nothing is changed then.
    #[inline]
    pub fn enter(&mut self, position: Position, digit: Digit) -> Result<Option<Digit>, FixedClue> {
        self.make_move(position, Some(digit))
    }

    /// Blanks a cell, and gives what it held.
    ///
    /// # Errors
    /// If the cell is a clue. Nothing is changed then.
    #[inline]
    pub fn erase(&mut self, position: Position) -> Result<Option<Digit>, FixedClue> {
        self.make_move(position, None)
    }

    /// Takes back the latest move that changed a cell, and gives that cell, or `None` if there is
    /// none. The last 32 are remembered.
    pub fn undo(&mut self) -> Option<Position> {
        self.undoable = self.undoable.checked_sub(1)?;
        self.next = self.next.wrapping_sub(1);
        let [index, previous] = self.history[usize::from(self.next) % HISTORY];
        let position = Position::from_index(index.into())?;
        self.write(position, Digit::new(previous));
        Some(position)
    }

    fn make_move(
        &mut self,
        position: Position,
        digit: Option<Digit>,
    ) -> Result<Option<Digit>, FixedClue> {
        if self.clues.contains(position) {
            return Err(FixedClue { position });
        }
        let previous = self.board.get(position);
        if previous != digit {
            self.history[usize::from(self.next) % HISTORY] =
                [position.index() as u8, previous.map_or(0, Digit::get)];
            self.next = self.next.wrapping_add(1);
            self.undoable += u8::from(usize::from(self.undoable) < HISTORY);
            self.write(position, digit);
        }
        Ok(previous)
    }

    /// Only the clashes of the old and the new digit can change.
    fn write(&mut self, position: Position, digit: Option<Digit>) {
        let mut cell = Positions::EMPTY;
        cell.insert(position);
        if let Some(previous) = self.board.get(position) {
            self.filled = self.filled.wrapping_sub(1);
            self.toggle(previous, &cell);
        }
        if let Some(digit) = digit {
            self.filled = self.filled.wrapping_add(1);
            self.toggle(digit, &cell);
        }
        self.board.set(position, digit);
    }

    fn toggle(&mut self, digit: Digit, cell: &Positions) {
        let old = *self.places_of(digit);
        *self.places_of(digit) = old ^ *cell;
        self.clashes = (self.clashes - old) | self.places_of(digit).crowded();
    }

    #[inline(always)]
    fn places_of(&mut self, digit: Digit) -> &mut Positions {
        &mut self.places[within(9, usize::from(digit.get() - 1))]
    }
}

impl PartialEq for Play {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board && self.clues == other.clues
    }
}

impl Eq for Play {}

impl Hash for Play {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.board, &self.clues).hash(state);
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play")
            .field("board", &self.board)
            .field("clues", &self.clues)
            .finish_non_exhaustive()
    }
}

/// A move that [`Play`] turned down. It prints as `r1c1 is a clue`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct FixedClue {
    /// The cell that was to be changed.
    pub position: Position,
}

impl fmt::Display for FixedClue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is a clue", self.position)
    }
}

impl core::error::Error for FixedClue {}
