//! Every public function of the `no_std` library, formatting aside, on unknown arguments.
//! `firmware/run` fails if one is not named here.

#![no_std]
#![no_main]

use core::hint::black_box;

use sudoku_check::*;

/// Keeps each function whole in the image, by letting its address escape.
macro_rules! keep {
    ($($function:expr),+ $(,)?) => {$(
        black_box($function as *const ());
    )+};
}

fn drain<T>(items: impl Iterator<Item = T>) {
    items.for_each(|item| drop(black_box(item)));
}

fn iterators(board: &Board, digits: Digits, cells: Positions) {
    drain(Backend::available());
    drain(Position::all());
    drain(Board::conflicts(board));
    drain(Digits::iter(digits));
    drain(Positions::iter(cells));
}

fn conversions<T: CellValue>(rows: [[T; 9]; 9], offset: i8) {
    let cell = rows[0][0];
    let _ = black_box((Board::try_from(rows), cell.to_cell(), cell.to_cell_with_offset(offset)));
}

probes::entry!(|_cells| -> () {
    keep!(check_digits, check_text, is_valid_sudoku, Verdict::is_valid, Backend::name, iterators);
    keep!(
        Batch::text,
        Batch::digits,
        Batch::text_strided,
        Batch::digits_strided,
        Batch::text_at,
        Batch::digits_at
    );
    keep!(Batch::with_backend, Batch::len, Batch::is_empty, Batch::check_into, Batch::summary);
    keep!(Batch::solves_into, Batch::completes_into, <Summary as core::ops::AddAssign>::add_assign);
    keep!(
        Board::from_digits,
        Board::from_text,
        Board::parse,
        Board::as_digits,
        Board::to_text,
        Board::get,
        Board::set
    );
    keep!(
        Board::is_valid,
        Board::is_solved,
        Board::solves,
        Board::first_conflict,
        Board::conflicting_cells
    );
    keep!(<[[u8; 9]; 9] as From<Board>>::from, <Board as core::str::FromStr>::from_str);
    keep!(
        conversions::<char>,
        conversions::<u8>,
        conversions::<i32>,
        conversions::<u128>,
        conversions::<f32>
    );
    keep!(
        Masks::new,
        Masks::from_board,
        Masks::candidates,
        Masks::allows,
        Masks::place,
        Masks::remove
    );
    keep!(Game::new, Game::board, Game::candidates, Game::place, Game::erase);
    keep!(PackedBoard::pack, PackedBoard::unpack, PackedBoard::from_bytes, PackedBoard::as_bytes);
    keep!(Digit::new, Digit::get, Digits::bits, Digits::contains, Positions::contains);
    keep!(Position::new, Position::from_index, Position::row, Position::column, Position::index);
});
