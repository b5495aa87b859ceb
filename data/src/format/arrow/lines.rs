//! The usual strings of boards: 81 digits and dots.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::sheet::Column;
use crate::value::ClassicDigits;
use crate::vector::{THIRDS, VectorJob, is_plain};

/// Adds texts to a gathered column of 9x9 boards, up to the first that is not such a string, and
/// gives their number.
pub struct TakeLines<'a> {
    pub texts: &'a [Option<&'a [u8]>],
    pub column: &'a mut Column,
}

impl VectorJob for TakeLines<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        let boards: &mut [ClassicDigits] = self.column.room(self.texts.len()).as_chunks_mut().0;
        let mut count = 0;
        for (text, digits) in self.texts.iter().zip(boards) {
            let Some(Ok(line)) = text.map(<&[u8; 81]>::try_from) else { break };
            if !is_plain(simd, line) {
                break;
            }
            for at in THIRDS {
                let bytes = u8x32::from_slice(simd, &line[at..at + 32]);
                bytes.saturating_sub(b'0').store_slice(&mut digits[at..at + 32]);
            }
            count += 1;
        }
        self.column.advance(count);
        count
    }
}
