//! The lines of HoDoKu's library, such as `:0100:4:BOARD:111 140:412::`.
//!
//! Only the board is read. The later fields list candidates, 27 of which would pass for a board.

use std::ops::Range;

use crate::limits;
use crate::value::{BoardShape, longest_run};

/// The field that holds the board, from 0.
pub const BOARD_FIELD: usize = 3;
/// Digits in the number by which HoDoKu names a technique.
const TECHNIQUE_DIGITS: usize = 4;

/// Where the board of this line is, if the line is an entry of a library.
pub fn board_of_entry(line: &[u8]) -> Option<Range<usize>> {
    let mut fields = line.strip_prefix(b":")?.trim_ascii_end().split(|&byte| byte == b':');
    let (technique, digits, board) = (fields.next()?, fields.next()?, fields.next()?);
    let start = technique.len() + digits.len() + BOARD_FIELD;
    let is_entry = technique.iter().take_while(|byte| byte.is_ascii_digit()).count()
        == TECHNIQUE_DIGITS
        && board.len() >= BoardShape::CLASSIC.fewest_cells()
        && fields.all(|field| longest_run(field) <= limits::HODOKU_RUN);
    is_entry.then_some(start..start + board.len())
}
