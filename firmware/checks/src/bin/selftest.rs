//! Holds the chip's verdicts to those that the reference gave on the host.

#![no_std]
#![no_main]

#[path = "../boards.rs"]
mod boards;

use sudoku_check::{Batch, Board, Masks, PackedBoard, Verdict, check_digits, check_text};

static ANSWERS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/answers"));

chip::main!(test);

fn test() {
    let mut count = 0;
    for digits in boards::all() {
        if !agrees(&digits, ANSWERS[count / 4] >> (count % 4 * 2) & 3) {
            chip::print("a wrong answer\n");
            chip::exit(1);
        }
        count += 1;
    }
    assert!(count == 2400);
    chip::print("2400 boards agree\n");
}

fn agrees(digits: &[u8; 81], expected: u8) -> bool {
    let mut text = digits.map(|cell| cell.wrapping_add(b'0'));
    text.iter_mut().step_by(2).filter(|cell| **cell == b'0').for_each(|cell| *cell = b'.');
    // Of the strays, 254 would become a `.`.
    text.iter_mut()
        .zip(digits)
        .filter(|(_, digit)| **digit == 254)
        .for_each(|(cell, _)| *cell = b'/');
    let mut batched = [Verdict::Malformed];
    let is_batched =
        Batch::digits_at(digits, &[0]).and_then(|batch| batch.check_into(&mut batched)).is_ok();
    let is_explained = match Board::from_digits(digits) {
        Ok(board) => {
            [Masks::from_board(&board).is_err(), board.first_conflict().is_some()]
                == [expected == 2; 2]
                && PackedBoard::pack(&board).unpack() == Ok(board)
        }
        Err(_) => expected == 3,
    };
    is_batched
        && is_explained
        && [check_digits(digits), check_text(&text), batched[0]]
            .iter()
            .all(|&verdict| verdict as u8 == expected)
}
