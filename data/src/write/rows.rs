//! Taking the rows that are kept out of a NumPy array of any type.

use std::io::{self, Write};
use std::ops::Range;

use super::mask::Mask;
use crate::failure::{Result, refuse};
use crate::format::npy::{Description, Header};
use crate::limits::MIB;
use crate::source::Region;

/// Bytes that are read at a time.
const CHUNK: u64 = MIB as u64;

/// Where the rows of an array are in its data.
pub struct ArrayRows {
    /// The axis along which they lie.
    pub axis: usize,
    /// Into how many stretches each is divided: in Fortran order, one for each of its values.
    pub strips: u64,
    /// Their numbers in the mask.
    pub numbers: Range<u64>,
    /// Bytes of one row in one strip.
    size: u64,
}

impl ArrayRows {
    /// For an array that starts at the row `first` of the mask, with `data` and perhaps more arrays
    /// after its header. A single board is given an axis of rows.
    pub fn find(
        description: &mut Description,
        data: &Region,
        mask: &Mask,
        first: u64,
    ) -> Result<Self> {
        if description.is_pickled() {
            refuse!(Unsupported, "--keep cannot take rows out of a pickled array: use --records");
        }
        let (count, bytes) = match header_of_boards(description, mask, first) {
            Some(header) => (header.boards, header.boards * header.record_size() as u64),
            None => (mask.len, data.size()),
        };
        let axes = &mut description.axes;
        if !axes.contains(&count) {
            axes.insert(0, 1);
        }
        let axis = axes.iter().position(|&axis| axis == count).unwrap_or(0);
        let values_in_a_row = axes[axis + 1..].iter().copied().fold(1, u64::saturating_mul);
        let strips = if description.is_fortran { values_in_a_row.max(1) } else { 1 };
        let rows =
            Self { axis, strips, numbers: first..first + count, size: bytes / count / strips };
        if bytes > data.size() || bytes != rows.bytes() || bytes == 0 && values_in_a_row > 0 {
            refuse!(Corrupt, "the array is cut off");
        }
        Ok(rows)
    }

    fn count(&self) -> u64 {
        self.numbers.end - self.numbers.start
    }

    /// How many bytes of the data they take.
    pub fn bytes(&self) -> u64 {
        self.size * self.strips * self.count()
    }

    pub fn count_kept(&self, mask: &Mask) -> u64 {
        mask.runs(self.numbers.clone()).map(|run| run.end - run.start).sum()
    }

    pub fn copy_kept(&self, data: &Region, mask: &Mask, out: &mut dyn Write) -> io::Result<()> {
        let Range { start: first, end } = self.numbers;
        let at_a_time = (CHUNK / self.size.max(1)).clamp(1, self.count());
        let mut buffer = vec![0; (at_a_time * self.size) as usize];
        for strip in 0..self.strips {
            for start in (first..end).step_by(at_a_time as usize) {
                data.fill_at(&mut buffer, (strip * self.count() + start - first) * self.size)?;
                let offset = |row: u64| ((row - start) * self.size) as usize;
                for run in mask.runs(start..end.min(start + at_a_time)) {
                    out.write_all(&buffer[offset(run.start)..offset(run.end)])?;
                }
            }
        }
        Ok(())
    }
}

/// How the array holds boards, if it has boards that can be rows of the mask from `first` on.
fn header_of_boards(description: &Description, mask: &Mask, first: u64) -> Option<Header> {
    let header = Header::new(description, mask.sizes).ok()?;
    // Nine rows of nine beside nine records are a row for each record, and not one board.
    let only_looks_so = description.axes.first() == Some(&mask.len) && header.boards != mask.len;
    (first + header.boards <= mask.len && !only_looks_so).then_some(header)
}
