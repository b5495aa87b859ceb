//! `once WORK COUNT` checks that many boards once, for an emulator to count the instructions.
//! `WORK` is `check_text` or the name of a back end. No kernel branches on what a board holds.

use std::hint::black_box;

use sudoku_check::{Backend, Batch, check_text};

fn main() {
    let [_, work, count] = &std::env::args().collect::<Vec<_>>()[..] else { return };
    let (cells, Ok(count)) = ([b'.'; 81], count.parse()) else { return };
    let valid = match Backend::available().find(|backend| backend.name() == work) {
        Some(backend) => {
            Batch::text_strided(black_box(&cells), 0, count)
                .unwrap()
                .with_backend(backend)
                .summary()
                .partial
        }
        None if work == "check_text" => {
            (0..count).filter(|_| check_text(black_box(&cells)).is_valid()).count() as u64
        }
        None => panic!("this CPU does not run {work}"),
    };
    assert_eq!(valid, count as u64);
}
