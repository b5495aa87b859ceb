//! Two slots for saves, so that a cut in power leaves one whole. RAM stands in for two pages of flash.

use sudoku_check::{Play, SavedGame};

const ERASED: [u8; 64] = [0xFF; 64];

#[derive(Clone)]
pub struct Flash {
    slots: [[u8; 64]; 2],
    /// How many more bytes are written before the power fails.
    pub power: usize,
}

impl Flash {
    pub const NEW: Self = Self { slots: [ERASED; 2], power: usize::MAX };

    pub fn load(&self) -> Option<Play> {
        SavedGame::from_bytes(self.slots[self.latest().1]).load().ok()
    }

    pub fn save(&mut self, play: &Play) {
        let (serial, latest) = self.latest();
        let (saved, slot) =
            (play.save(serial.map_or(0, |serial| serial + 1)), &mut self.slots[1 - latest]);
        *slot = ERASED;
        for (stored, &byte) in slot.iter_mut().zip(saved.as_bytes()).take(self.power) {
            (*stored, self.power) = (byte, self.power - 1);
        }
    }

    /// Its serial number, and its slot.
    fn latest(&self) -> (Option<u32>, usize) {
        let [first, second] =
            [0, 1].map(|slot| (SavedGame::from_bytes(self.slots[slot]).serial(), slot));
        first.max(second)
    }
}
