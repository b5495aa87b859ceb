//! What `wasm.ts` calls. All data goes through one [`Room`], so nothing is allocated or freed.

#![cfg_attr(target_family = "wasm", no_std)]

use core::fmt::{self, Display, Write};
use core::mem::{MaybeUninit, offset_of};

use sudoku_check::{
    Batch, Board, Digit, Play, Position, Positions, SavedGame, Solutions, Unit, Verdict,
    check_digits, check_text,
};

/// Boards in one call. They and their puzzles stay in the second cache.
const BOARDS: usize = 512;
/// What a call gives if it fails. Its message is then in `bytes`, up to a zero.
const FAILED: i32 = -1;

/// Any bytes are a valid value of it, so JavaScript may write what it likes.
#[repr(C)]
pub struct Room {
    boards: [[u8; 81]; BOARDS],
    puzzles: [[u8; 81]; BOARDS],
    /// A text or a save that goes in, or the results or the message that come out.
    bytes: [u8; 4096],
    play: Play,
}

/// The address of the room, which every other call is given.
#[unsafe(no_mangle)]
pub extern "C" fn room() -> *mut Room {
    static mut ROOM: MaybeUninit<Room> = MaybeUninit::zeroed();
    (&raw mut ROOM).cast()
}

/// Where the parts of the room start, in their order, and then where it ends.
#[unsafe(no_mangle)]
pub extern "C" fn bound(part: usize) -> usize {
    let starts = [
        offset_of!(Room, boards),
        offset_of!(Room, puzzles),
        offset_of!(Room, bytes),
        offset_of!(Room, play),
    ];
    starts.get(part).copied().unwrap_or(size_of::<Room>())
}

impl Room {
    fn fail(&mut self, message: impl Display) -> i32 {
        self.bytes.fill(0);
        let _ = write!(Message(&mut self.bytes), "{message}");
        FAILED
    }

    /// Gives `work` the first board, unless that is malformed.
    fn with_board(&mut self, work: impl FnOnce(&mut Self, Board) -> i32) -> i32 {
        match Board::from_digits(&self.boards[0]) {
            Ok(board) => work(self, board),
            Err(error) => self.fail(error),
        }
    }

    fn put(&mut self, results: impl IntoIterator<Item = u8>) -> i32 {
        self.bytes.iter_mut().zip(results).map(|(byte, result)| *byte = result).count() as i32
    }

    fn put_cells(&mut self, cells: Positions) -> i32 {
        self.put(cells.into_iter().map(|cell| cell.index() as u8))
    }

    fn start(&mut self, play: Result<Play, impl Display>) -> i32 {
        play.map(|play| self.play = play).map_or_else(|error| self.fail(error), |()| 0)
    }
}

struct Message<'a>(&'a mut [u8]);

impl Write for Message<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.split_off_mut(..text.len()).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        Ok(())
    }
}

fn first(boards: &[[u8; 81]; BOARDS], count: usize) -> Batch<'_> {
    Batch::digits(&boards[..count.min(BOARDS)])
}

fn number(solutions: Solutions) -> u8 {
    match solutions {
        Solutions::None => 0,
        Solutions::One => 1,
        Solutions::Several => 2,
    }
}

/// Makes the board with this index of the text in `bytes`.
#[unsafe(no_mangle)]
pub extern "C" fn parse(room: &mut Room, length: usize, index: usize) -> i32 {
    let text = &room.bytes[..length.min(room.bytes.len())];
    let board =
        Board::from_text(text).or_else(|_| Board::parse(str::from_utf8(text).unwrap_or_default()));
    match board {
        Ok(board) => room.boards[index % BOARDS] = *board.as_digits(),
        Err(error) => return room.fail(error),
    }
    0
}

/// The verdict on the first 81 of `bytes`.
#[unsafe(no_mangle)]
pub extern "C" fn verdict_of_text(room: &Room) -> i32 {
    room.bytes.first_chunk().map_or(Verdict::Malformed, check_text) as i32
}

#[unsafe(no_mangle)]
pub extern "C" fn verdict(room: &Room) -> i32 {
    check_digits(&room.boards[0]) as i32
}

/// Gives four bytes for each: the digit, the kind of unit, and two cells.
#[unsafe(no_mangle)]
pub extern "C" fn conflicts(room: &mut Room) -> i32 {
    room.with_board(|room, board| {
        room.put(board.conflicts().flat_map(|conflict| {
            let kind = match conflict.unit {
                Unit::Row(_) => 0,
                Unit::Column(_) => 1,
                Unit::Box(_) => 2,
            };
            let [one, other] = conflict.cells.map(|cell| cell.index() as u8);
            [conflict.digit.get(), kind, one, other]
        }))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn solutions(room: &mut Room) -> i32 {
    room.with_board(|_, board| number(board.solutions()).into())
}

#[unsafe(no_mangle)]
pub extern "C" fn check_batch(room: &mut Room, count: usize) {
    let mut verdicts = [Verdict::Malformed; BOARDS];
    let _ = first(&room.boards, count).check_into(&mut verdicts[..count.min(BOARDS)]);
    room.put(verdicts.map(|verdict| verdict as u8));
}

#[unsafe(no_mangle)]
pub extern "C" fn solves_batch(room: &mut Room, count: usize) {
    let (mut solves, puzzles) = ([false; BOARDS], first(&room.puzzles, count));
    let _ = first(&room.boards, count).solves_into(puzzles, &mut solves[..count.min(BOARDS)]);
    room.put(solves.map(u8::from));
}

/// A malformed board gets 255, which is -1 as a signed byte.
#[unsafe(no_mangle)]
pub extern "C" fn solutions_batch(room: &mut Room, count: usize) {
    let mut counts = [None; BOARDS];
    let _ = first(&room.boards, count).solutions_into(&mut counts[..count.min(BOARDS)]);
    room.put(counts.map(|count| count.map_or(u8::MAX, number)));
}

#[unsafe(no_mangle)]
pub extern "C" fn play_start(room: &mut Room) -> i32 {
    room.with_board(|room, puzzle| room.start(Play::new(puzzle)))
}

/// The digit 0 blanks the cell.
#[unsafe(no_mangle)]
pub extern "C" fn play_enter(room: &mut Room, cell: usize, digit: u32) -> i32 {
    let Some(cell) = Position::from_index(cell) else { return room.fail("no such cell") };
    let outcome = match Digit::new(digit as u8) {
        Some(digit) => room.play.enter(cell, digit),
        None => room.play.erase(cell),
    };
    outcome.map_or_else(|error| room.fail(error), |_| 0)
}

/// Gives the cell that changes, or 81 if no move is left.
#[unsafe(no_mangle)]
pub extern "C" fn play_undo(room: &mut Room) -> i32 {
    room.play.undo().map_or(81, |cell| cell.index() as i32)
}

#[unsafe(no_mangle)]
pub extern "C" fn play_board(room: &mut Room) -> i32 {
    room.put(*room.play.board().as_digits())
}

#[unsafe(no_mangle)]
pub extern "C" fn play_clues(room: &mut Room) -> i32 {
    room.put_cells(room.play.clues())
}

#[unsafe(no_mangle)]
pub extern "C" fn play_clashes(room: &mut Room) -> i32 {
    room.put_cells(room.play.clashes())
}

#[unsafe(no_mangle)]
pub extern "C" fn play_is_won(room: &Room) -> i32 {
    room.play.is_won().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn play_save(room: &mut Room, serial: u32) -> i32 {
    room.put(*room.play.save(serial).as_bytes())
}

#[unsafe(no_mangle)]
pub extern "C" fn play_load(room: &mut Room) -> i32 {
    let save = SavedGame::from_bytes(core::array::from_fn(|index| room.bytes[index]));
    room.start(save.load())
}

/// No call reaches it: the library does not panic, and every index above is bounded.
#[cfg(target_family = "wasm")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
