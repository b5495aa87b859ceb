//! What users store: packed boards and `serde`.

use serde_test::{Token, assert_de_tokens, assert_de_tokens_error, assert_tokens};
use sudoku_check::{Board, PackedBoard, Verdict};

use crate::samples::{self, PUZZLE};

/// Format version 1. These bytes must unpack to `PUZZLE` in every later release.
const GOLDEN: [u8; 41] = [
    0x53, 0x00, 0x70, 0x00, 0x06, 0x00, 0x19, 0x50, 0x00, 0x09, 0x80, 0x00, 0x06, 0x08, 0x00, 0x06,
    0x00, 0x03, 0x40, 0x08, 0x03, 0x00, 0x17, 0x00, 0x02, 0x00, 0x06, 0x06, 0x00, 0x00, 0x28, 0x00,
    0x00, 0x41, 0x90, 0x05, 0x00, 0x00, 0x80, 0x07, 0x91,
];

#[test]
fn format_version_1() {
    let board = Board::from_text(PUZZLE).unwrap();
    assert_eq!(PackedBoard::pack(&board).as_bytes(), &GOLDEN);
    assert_eq!(PackedBoard::from_bytes(GOLDEN).unpack(), Ok(board));
}

#[test]
fn boards_come_back() {
    for board in samples::boards(3, 500).iter().filter_map(|text| Board::from_text(text).ok()) {
        assert_eq!(PackedBoard::pack(&board).unpack(), Ok(board));
    }
}

#[test]
fn every_bad_nibble_is_an_error() {
    for (index, nibble) in (0..82).flat_map(|index| (0..16).map(move |nibble| (index, nibble))) {
        let (mut bytes, shift) = (GOLDEN, 4 - index % 2 * 4);
        bytes[index / 2] = bytes[index / 2] & !(15 << shift) | nibble << shift;
        let expected = match index {
            81 => (nibble != 1)
                .then(|| format!("format version {nibble}, expected 1 (erased memory?)")),
            _ => (nibble > 9)
                .then(|| format!("the nibble of r{}c{} is above 9", index / 9 + 1, index % 9 + 1)),
        };
        assert_eq!(
            PackedBoard::from_bytes(bytes).unpack().err().map(|error| error.to_string()),
            expected
        );
    }
    assert!([0x00, 0xFF].iter().all(|&byte| PackedBoard::from_bytes([byte; 41]).unpack().is_err()));
}

#[test]
fn serde_round_trips() {
    assert_tokens(
        &Board::from_text(PUZZLE).unwrap(),
        &[Token::Str(str::from_utf8(PUZZLE).unwrap())],
    );
    assert_tokens(&PackedBoard::from_bytes(GOLDEN), &[Token::Bytes(&GOLDEN)]);
    let list = [&[Token::Seq { len: None }][..], &GOLDEN.map(Token::U8), &[Token::SeqEnd]].concat();
    assert_de_tokens(&PackedBoard::from_bytes(GOLDEN), &list);
    for (verdict, number) in
        [Verdict::Partial, Verdict::Solved, Verdict::Conflict, Verdict::Malformed].iter().zip(0..)
    {
        assert_tokens(verdict, &[Token::U8(number)]);
    }
}

#[test]
fn serde_refuses_damage() {
    assert_de_tokens_error::<Board>(&[Token::Str("123")], "3 cells, expected 81");
    assert_de_tokens_error::<Board>(
        &[Token::Unit],
        "invalid type: unit value, expected a Sudoku board of 81 characters",
    );
    assert_de_tokens_error::<PackedBoard>(
        &[Token::Bytes(&[0xFF; 41])],
        "format version 15, expected 1 (erased memory?)",
    );
    assert_de_tokens_error::<PackedBoard>(
        &[Token::Bytes(&[1])],
        "invalid length 1, expected a packed Sudoku board of 41 bytes",
    );
    assert_de_tokens_error::<Verdict>(
        &[Token::U8(4)],
        "invalid value: integer `4`, expected 0 to 3",
    );
}
