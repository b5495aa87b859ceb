//! A board and its masks, kept in step.

use crate::{Board, Conflict, Digit, Digits, Masks, Position};

/// A valid board with its [`Masks`], so that overwriting and erasing are always right.
///
/// It does not tell clues from moves, and refuses a clash. [`Play`](crate::Play) is for a player.
///
/// ```
/// use sudoku_check::{Board, Digit, Game, Position};
///
/// let (four, five) = (Digit::new(4).unwrap(), Digit::new(5).unwrap());
/// let (corner, beside) = (Position::new(0, 0).unwrap(), Position::new(0, 1).unwrap());
///
/// let mut game = Game::new(Board::EMPTY)?;
/// game.place(corner, four)?;
/// assert_eq!(game.place(beside, four).unwrap_err().cells, [corner, beside]);
/// assert_eq!(game.place(corner, five), Ok(Some(four)));
/// assert_eq!(game.place(beside, four), Ok(None));
/// # Ok::<(), sudoku_check::Conflict>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Game {
    board: Board,
    masks: Masks,
}

impl Game {
    /// Starts from `board`.
    ///
    /// # Errors
    /// With the first conflict met when its digits are placed row by row.
    pub fn new(board: Board) -> Result<Self, Conflict> {
        let mut game = Self::default();
        for position in Position::all() {
            if let Some(digit) = board.get(position) {
                game.place(position, digit)?;
            }
        }
        Ok(game)
    }

    /// The board as it stands.
    #[must_use]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The digits that [`place`](Self::place) would accept, the cell's own among them.
    #[must_use]
    pub const fn candidates(&self, position: Position) -> Digits {
        let free = self.masks.candidates(position);
        match self.board.get(position) {
            Some(own) => Digits::missing_from(!free.bits() & !own.bit()),
            None => free,
        }
    }

    /// Writes `digit` in a cell, and gives what the cell held.
    ///
    /// # Errors
    /// With the conflict that the move would make. Nothing is changed then.
    pub fn place(&mut self, position: Position, digit: Digit) -> Result<Option<Digit>, Conflict> {
        // If it is the cell itself that holds the digit, no other cell does, and all is well.
        if let Some(unit) = self.masks.holder(position, digit)
            && let Some(conflict) = self.board.conflict_with(position, digit, unit)
        {
            return Err(conflict);
        }
        let previous = self.erase(position);
        self.masks.toggle(position, digit.bit());
        self.board.set(position, Some(digit));
        Ok(previous)
    }

    /// Blanks a cell, and gives what it held.
    pub const fn erase(&mut self, position: Position) -> Option<Digit> {
        let previous = self.board.get(position);
        if let Some(digit) = previous {
            self.masks.toggle(position, digit.bit());
            self.board.set(position, None);
        }
        previous
    }
}
