//! The rules of play, with no hardware in them.

use sudoku_check::{Board, Digit, Game, PackedBoard, Position, Positions};

/// How many moves can be undone.
const HISTORY: usize = 16;

/// What the display should show after a key press.
#[derive(Debug, PartialEq)]
pub enum Feedback {
    Accepted,
    Won,
    /// The cell is a clue, and cannot be changed.
    Fixed,
    /// The move was refused, and these cells should blink.
    Clash(Positions),
}

pub struct Handheld {
    puzzle: Board,
    game: Game,
    /// A ring of the latest moves: each cell, with what it held before.
    history: [Option<(Position, Option<Digit>)>; HISTORY],
    next: usize,
}

impl Handheld {
    /// Gives `None` if the stored puzzle is erased, damaged or has a conflict.
    pub fn start(stored: &PackedBoard) -> Option<Self> {
        let puzzle = stored.unpack().ok()?;
        Some(Self { puzzle, game: Game::new(puzzle).ok()?, history: [None; HISTORY], next: 0 })
    }

    pub fn board(&self) -> &Board {
        self.game.board()
    }

    /// Writes a digit, or with `None` blanks the cell.
    pub fn enter(&mut self, cell: Position, digit: Option<Digit>) -> Feedback {
        if self.puzzle.get(cell).is_some() {
            return Feedback::Fixed;
        }
        let Some(previous) = self.write(cell, digit) else {
            let mut wanted = *self.board();
            wanted.set(cell, digit);
            return Feedback::Clash(wanted.conflicting_cells());
        };
        self.history[self.next % HISTORY] = Some((cell, previous));
        self.next = self.next.wrapping_add(1);
        if self.board().is_solved() { Feedback::Won } else { Feedback::Accepted }
    }

    /// Gives `false` if there is nothing to undo.
    pub fn undo(&mut self) -> bool {
        let Some((cell, previous)) = self.history[self.next.wrapping_sub(1) % HISTORY].take()
        else {
            return false;
        };
        self.next = self.next.wrapping_sub(1);
        self.write(cell, previous).is_some()
    }

    /// Gives what the cell held, unless the masks refuse the move.
    fn write(&mut self, cell: Position, digit: Option<Digit>) -> Option<Option<Digit>> {
        match digit {
            Some(digit) => self.game.place(cell, digit).ok(),
            None => Some(self.game.erase(cell)),
        }
    }
}
