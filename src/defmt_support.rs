//! `defmt` output for the types whose fields are not how people read them.

use defmt::{Format, Formatter, write};

use crate::{Board, Digit, Digits, Play, Position, Positions};

impl Format for Board {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{=[u8; 81]:a}", self.to_text());
    }
}

impl Format for Digit {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{=u8}", self.get());
    }
}

impl Format for Digits {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Digits({=u16:#011b})", self.bits());
    }
}

impl Format for Play {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{} with the clues {}", self.board(), self.clues());
    }
}

impl Format for Position {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "r{=u8}c{=u8}", self.row() + 1, self.column() + 1);
    }
}

impl Format for Positions {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "[");
        for position in self.iter() {
            write!(f, " {}", position);
        }
        write!(f, " ]");
    }
}
