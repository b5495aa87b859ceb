//! The `defmt` and `serde` features, without `std`.

#![no_std]
#![no_main]

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use sudoku_check::{Board, Masks, Position};

const CLASH: &str =
    "83..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// How much of `CLASH` has been logged.
static LOGGED: AtomicUsize = AtomicUsize::new(0);

#[defmt::global_logger]
struct Logger;

// SAFETY: the image has one thread and no interrupts.
unsafe impl defmt::Logger for Logger {
    fn acquire() {}

    unsafe fn flush() {}

    unsafe fn release() {}

    unsafe fn write(bytes: &[u8]) {
        let logged = bytes.iter().fold(LOGGED.load(Relaxed), |at, byte| {
            at + usize::from(CLASH.as_bytes().get(at) == Some(byte))
        });
        LOGGED.store(logged, Relaxed);
    }
}

chip::main!(test);

fn test() {
    let read = |text| Board::deserialize(StrDeserializer::<Error>::new(text));
    assert!(read("123").is_err());
    let board = read(CLASH).unwrap();
    let candidates = Masks::new().candidates(Position::new(0, 0).unwrap());
    defmt::println!(
        "{} {} {} {}",
        board,
        board.first_conflict(),
        board.conflicting_cells(),
        candidates
    );
    assert!(LOGGED.load(Relaxed) == 81);
    chip::print("defmt and serde work\n");
}
