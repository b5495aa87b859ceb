//! Keys and display. The rules are the library's.

use core::fmt;

use sudoku_check::{Digit, Digits, Play, Position};

pub enum Key {
    Cursor(Position),
    Digit(Digit),
    Erase,
    Undo,
    Pencil(Digit),
    /// Pencils in all that would not clash.
    Hint,
}

pub struct Handheld {
    pub play: Play,
    cursor: Position,
    marks: [Digits; 81],
}

impl Handheld {
    pub fn new(play: Play) -> Self {
        Self { play, cursor: const { Position::new(0, 0).unwrap() }, marks: [Digits::EMPTY; 81] }
    }

    /// Gives `false` for a key that does nothing here, to sound the buzzer.
    pub fn press(&mut self, key: Key) -> bool {
        let marks = &mut self.marks[self.cursor.index()];
        match key {
            Key::Cursor(cell) => self.cursor = cell,
            Key::Digit(digit) => return self.play.enter(self.cursor, digit).is_ok(),
            Key::Erase => return self.play.erase(self.cursor).is_ok(),
            Key::Undo => return self.play.undo().map(|cell| self.cursor = cell).is_some(),
            Key::Pencil(digit) => *marks ^= Digits::from_iter([digit]),
            Key::Hint => *marks = self.play.board().candidates(self.cursor),
        }
        true
    }

    /// A mark is hidden while a peer holds its digit, so an undo brings it back.
    pub fn marks(&self) -> Digits {
        self.marks[self.cursor.index()] & self.play.board().candidates(self.cursor)
    }
}

/// A clash has a `!`, and any other entry a `'`.
impl fmt::Display for Handheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, symbol) in Position::all().zip(self.play.board().to_text()) {
            let sign = match symbol {
                _ if self.play.clashes().contains(cell) => '!',
                b'1'..=b'9' if !self.play.clues().contains(cell) => '\'',
                _ => ' ',
            };
            write!(
                f,
                "{}{sign}{}",
                char::from(symbol),
                if cell.column() == 8 { '\n' } else { ' ' }
            )?;
        }
        match self.play.is_won() {
            true => f.write_str("You win"),
            false => write!(f, "{} {:?}", self.cursor, self.marks()),
        }
    }
}
