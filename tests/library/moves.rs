//! `Masks` and `Game`, move by move.

mod script;

use sudoku_check::{Board, Digit, Game, Masks, Position};

use crate::samples::PUZZLE;

#[test]
fn random_moves_agree_with_the_reference() {
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..10 {
        script::play(&std::iter::repeat_with(|| rng.u8(..)).take(600).collect::<Vec<_>>());
    }
}

#[test]
fn a_whole_board_is_refused_at_its_first_repeat() {
    for (second, refusal) in
        [(17, "row 2 already has 7"), (76, "column 5 already has 7"), (23, "box 2 already has 7")]
    {
        let mut cells = [0; 81];
        (cells[13], cells[second], cells[79], cells[80]) = (7, 7, 1, 1);
        assert_eq!(
            Masks::from_board(&Board::from_digits(&cells).unwrap()).unwrap_err().to_string(),
            refusal
        );
    }
}

#[test]
fn masks_take_54_bytes() {
    assert_eq!(size_of::<Masks>(), 54);
}

#[test]
fn a_refusal_names_the_first_unit() {
    let board = Board::from_text(PUZZLE).unwrap();
    let (mut masks, mut game) = (Masks::from_board(&board).unwrap(), Game::new(board).unwrap());
    for (row, column, digit, refusal, conflict) in [
        (0, 2, 7, "row 1 already has 7", "7 twice in row 1 (r1c3, r1c5)"),
        (2, 0, 4, "column 1 already has 4", "4 twice in column 1 (r3c1, r5c1)"),
        (0, 2, 6, "box 1 already has 6", "6 twice in box 1 (r1c3, r2c1)"),
    ] {
        let (cell, digit) = (Position::new(row, column).unwrap(), Digit::new(digit).unwrap());
        assert_eq!(masks.place(cell, digit).unwrap_err().to_string(), refusal);
        assert_eq!(game.place(cell, digit).unwrap_err().to_string(), conflict);
    }
    let candidates = masks.candidates(Position::new(0, 2).unwrap());
    assert_eq!((format!("{candidates:?}"), candidates.bits()), ("{1, 2, 4}".into(), 0b1011));
}
