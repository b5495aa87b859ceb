//! Saved games, and all that can happen to them in flash.

use sudoku_check::{Board, Digit, Play, Position, SaveError, SavedGame};

use crate::samples::{self, PUZZLE, SOLUTION};

/// Format version 1. These bytes must load as `golden_game` in every later release.
const GOLDEN: [u8; 64] = [
    0x53, 0x44, 0x4B, 0x01, 0x04, 0x03, 0x02, 0x01, 0x53, 0x50, 0x70, 0x00, 0x06, 0x00, 0x19, 0x50,
    0x00, 0x09, 0x80, 0x00, 0x06, 0x08, 0x00, 0x06, 0x00, 0x03, 0x40, 0x08, 0x03, 0x00, 0x17, 0x00,
    0x02, 0x00, 0x06, 0x06, 0x00, 0x00, 0x28, 0x00, 0x00, 0x41, 0x90, 0x05, 0x00, 0x00, 0x80, 0x17,
    0x91, 0x13, 0x72, 0x18, 0x8A, 0x98, 0x32, 0xA2, 0x30, 0x9C, 0x90, 0x01, 0xE1, 0x61, 0x24, 0x65,
];

/// Its first entry clashes.
fn golden_game() -> Play {
    let mut play = Play::new(Board::from_text(PUZZLE).unwrap()).unwrap();
    for (cell, digit) in [(2, 5), (78, 1)] {
        play.enter(Position::from_index(cell).unwrap(), Digit::new(digit).unwrap()).unwrap();
    }
    play
}

fn load(bytes: [u8; 64]) -> Result<Play, SaveError> {
    SavedGame::from_bytes(bytes).load()
}

/// Empty, won, one move apart, and begun at random.
fn saves() -> Vec<[u8; 64]> {
    let mut rng = fastrand::Rng::with_seed(64);
    let mut games = vec![
        Play::default(),
        Play::new(Board::from_text(SOLUTION).unwrap()).unwrap(),
        golden_game(),
        golden_game(),
    ];
    games[3].undo();
    for _ in 0..4 {
        let puzzle =
            samples::solved(&mut rng).map(|cell| if rng.u8(..3) == 0 { cell } else { b'.' });
        let mut play = Play::new(Board::from_text(&puzzle).unwrap()).unwrap();
        for cell in !play.clues() {
            if let Some(digit) = Digit::new(rng.u8(..20)) {
                play.enter(cell, digit).unwrap();
            }
        }
        games.push(play);
    }
    let serials = [0, u32::MAX, 7, 7, 8, 9, 255, 256];
    for (game, serial) in games.iter().zip(serials) {
        let saved = game.save(serial);
        assert_eq!((saved.load().as_ref(), saved.serial()), (Ok(game), Some(serial)));
    }
    games.iter().zip(serials).map(|(game, serial)| *game.save(serial).as_bytes()).collect()
}

#[test]
fn format_version_1() {
    assert_eq!(golden_game().save(0x0102_0304).as_bytes(), &GOLDEN);
    let loaded = load(GOLDEN).unwrap();
    assert_eq!((&loaded, loaded.clashes()), (&golden_game(), golden_game().clashes()));
}

#[test]
fn every_fault_of_one_or_two_bits_is_an_error() {
    for whole in saves() {
        for (one, other) in (0..512).flat_map(|one| (0..=one).map(move |other| (one, other))) {
            let mut bytes = whole;
            bytes[one / 8] ^= 1 << (one % 8);
            bytes[other / 8] ^= u8::from(one != other) << (other % 8);
            assert!(load(bytes).is_err(), "bits {one} and {other} of {whole:?}");
        }
    }
}

#[test]
fn a_torn_write_is_an_error_or_a_whole_save() {
    let saves = saves();
    for new in &saves {
        for old in saves.iter().chain(&[[0xFF; 64], [0; 64]]) {
            for (first, rest, torn) in (0..64).flat_map(|torn| [(new, old, torn), (old, new, torn)])
            {
                let mut bytes = *rest;
                bytes[..torn].copy_from_slice(&first[..torn]);
                // The byte that was being written may be erased, or have only some of its bits.
                for byte in [old[torn], new[torn], 0xFF, 0, old[torn] & new[torn], new[torn] | 0xF0]
                {
                    bytes[torn] = byte;
                    assert_eq!(
                        load(bytes).is_ok(),
                        bytes == *new || bytes == *old && saves.contains(old),
                        "{bytes:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn errors_name_the_cause() {
    let message = |bytes| load(bytes).unwrap_err().to_string();
    let changed =
        |at: usize| std::array::from_fn(|index| GOLDEN[index] + 2 * u8::from(index == at));
    assert_eq!([message([0xFF; 64]), message([0; 64])], ["no saved game (erased memory?)"; 2]);
    assert_eq!(message(changed(3)), "format version 3, expected 1");
    assert_eq!(message(changed(4)), "the saved game is damaged");
    assert_eq!(SavedGame::from_bytes(changed(4)).serial(), None);
}

#[test]
fn a_right_crc_does_not_make_a_game() {
    // The CRC is linear, so these three saves add up to bytes with a right one. In them the clues
    // clash, or a clue has no digit.
    let save = |cells: &[(usize, u8)], are_clues: bool| {
        let mut play = Play::default();
        for &(cell, digit) in cells {
            play.enter(Position::from_index(cell).unwrap(), Digit::new(digit).unwrap()).unwrap();
        }
        *if are_clues { Play::new(*play.board()).unwrap() } else { play }.save(0).as_bytes()
    };
    let with = |other: [u8; 64]| {
        load(std::array::from_fn(|at| save(&[], true)[at] ^ save(&[(0, 1)], true)[at] ^ other[at]))
    };
    assert!(with(save(&[(1, 2)], true)).is_ok());
    assert_eq!(
        [with(save(&[(1, 1)], true)), with(save(&[(0, 1)], false))],
        [const { Err(SaveError::Damaged) }; 2]
    );
}
