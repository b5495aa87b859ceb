//! Any 41 bytes unpack to what their hex dump says, and pack again the same, or are refused.

#![no_main]

use sudoku_check::{Board, PackedBoard};

libfuzzer_sys::fuzz_target!(|bytes: [u8; 41]| {
    let dump: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let expected = dump.strip_suffix('1').and_then(|cells| Board::parse(cells).ok());
    assert_eq!(PackedBoard::from_bytes(bytes).unpack().ok(), expected);
    assert!(expected.is_none_or(|board| *PackedBoard::pack(&board).as_bytes() == bytes));
});
