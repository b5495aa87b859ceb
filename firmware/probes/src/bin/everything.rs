//! Every public function of the `no_std` library, formatting aside, on unknown arguments.
//! `firmware/run` fails if one is not named here.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::ops::{BitAndAssign, BitOrAssign, BitXorAssign, Not, SubAssign};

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

fn sets<S, T>(mut set: S, other: S, item: T)
where
    S: Copy + IntoIterator<Item = T> + FromIterator<T> + Extend<T> + Not<Output = S>,
    S: BitOrAssign + BitAndAssign + BitXorAssign + SubAssign,
{
    set |= black_box(other);
    set &= black_box(other);
    set ^= black_box(other);
    set -= black_box(other);
    set.extend([item]);
    black_box((set.into_iter().size_hint(), (!set).into_iter().collect::<S>()));
}

fn from_slices(rows: &[&[u8]], summaries: &[Summary]) -> (Result<Board, BoardError>, Summary) {
    (Board::from_rows(rows.iter().copied()), summaries.iter().sum())
}

fn conversions<T: CellValue>(rows: [[T; 9]; 9], offset: i8) {
    let cell = rows[0][0];
    let _ = black_box((Board::try_from(rows), cell.to_cell(), cell.to_cell_with_offset(offset)));
}

probes::entry!(|_cells| -> () {
    keep!(
        check_digits,
        check_text,
        is_valid_sudoku,
        Verdict::is_valid,
        Backend::name,
        Backend::instruction_set,
        iterators
    );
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
    keep!(
        Position::peers,
        Unit::cells,
        Backend::best,
        Batch::boards,
        Summary::valid,
        Summary::total
    );
    keep!(Board::solutions, Board::differing_cell, Batch::solutions_into, Batch::check_lines_into);
    keep!(Shape::new, Shape::box_rows, Shape::box_columns, Shape::side);
    keep!(Shape::check, Shape::first_conflict, Shape::units_in_conflict);
    keep!(Board::verdict, Board::clue_count, Board::candidates, from_slices);
    keep!(
        <Digit as TryFrom<u8>>::try_from,
        <Digit as TryFrom<char>>::try_from,
        <Verdict as TryFrom<u8>>::try_from
    );
    keep!(Digits::from_bits, Digits::insert, Digits::remove, Digits::len, Digits::is_empty);
    keep!(Positions::insert, Positions::remove, Positions::len, Positions::is_empty);
    keep!(sets::<Digits, Digit>, sets::<Positions, Position>);
    keep!(Play::new, Play::board, Play::clues, Play::clashes, Play::is_won, Play::eq);
    keep!(Play::enter, Play::erase, Play::undo, Play::save);
    keep!(SavedGame::from_bytes, SavedGame::as_bytes, SavedGame::serial, SavedGame::load);
});
