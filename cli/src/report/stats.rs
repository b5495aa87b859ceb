//! `--stats`, for people.

use std::io::{self, Write};

use sudoku_check_data::{Sizes, Stats};

use super::table::{self, Column};
use super::totals::write_files;
use super::words::{counted, number};

/// Characters in the longest bar.
const BAR: u64 = 40;

/// `sizes` say how many clues a full board has.
pub fn write(out: &mut dyn Write, stats: &Stats, sizes: Sizes) -> io::Result<()> {
    write_files(out, &stats.files)?;
    let most = stats.exact_clues.values().copied().max().unwrap_or(0);
    let row = |(&clues, &puzzles): (&u16, &u64)| {
        let note = match usize::from(clues) {
            0 => "  empty",
            clues if clues == sizes.largest().cells() => "  already full",
            _ => "",
        };
        [
            clues.to_string(),
            number(puzzles),
            "#".repeat((puzzles * BAR).div_ceil(most) as usize) + note,
        ]
    };
    let columns = [Column::Numbers("clues"), Column::Numbers("puzzles"), Column::Text("")];
    table::write(out, columns, stats.exact_clues.iter().map(row))?;
    let solved = counted(stats.solved, "valid board is", "valid boards are");
    writeln!(out, "{solved} solved, and {} partial", number(stats.partial))
}
