//! The boards in the comments of a sample, which no layout reads.

use super::is_comment;
use crate::plan::{Leftover, Leftovers};
use crate::source::lines;
use crate::value::{Notation, all_boards};

/// Where the remark starts that ends a line, as in `BOARD # hard`.
pub fn start_of_remark(line: &[u8]) -> Option<usize> {
    let mut before_marks =
        memchr::memchr2_iter(b'#', b'/', line).filter_map(|at| at.checked_sub(1));
    before_marks.find(|&at| matches!(line[at..], [b' ' | b'\t', b'#', ..] | [b' ', b'/', b'/', ..]))
}

/// The boards in whole lines of comment, and if `cuts_remarks` in the remarks that end other lines.
pub fn leftovers(sample: &[u8], cuts_remarks: bool, notation: Notation) -> Leftovers {
    let mut leftovers = Leftovers::default();
    if memchr::memchr2(b'#', b'/', sample).is_none() {
        return leftovers;
    }
    // The rows of one grid may lie in the remarks of nine lines.
    let (mut comments, mut remarks) = (Vec::new(), Vec::new());
    let unmarked = |text: &[u8]| {
        text.iter().skip_while(|byte| b" \t#/".contains(byte)).copied().collect::<Vec<u8>>()
    };
    for line in lines(sample, true) {
        if is_comment(line) {
            comments.extend(unmarked(line));
        } else if let Some(start) = start_of_remark(line).filter(|_| cuts_remarks) {
            remarks.extend(unmarked(&line[start..]));
        }
    }
    leftovers.add(Leftover::Comments, all_boards(&comments, notation));
    leftovers.add(Leftover::LineEnds, all_boards(&remarks, notation));
    leftovers
}
