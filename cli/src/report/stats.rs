//! `--stats`, for people.

use std::io::{self, Write};

use indicatif::HumanCount;
use sudoku_check_data::{Sizes, Stats};

use super::escape::Escaped;
use super::human::{counted, reasons};

/// Characters in the longest bar.
const BAR: u64 = 40;

/// `sizes` say how many clues a full board has.
pub fn write(out: &mut dyn Write, stats: &Stats, sizes: Sizes) -> io::Result<()> {
    let count = |count: u64| HumanCount(count).to_string();
    let header = ["file", "records", "failed", ""].map(String::from);
    let files = stats.files.iter().map(|file| {
        [
            Escaped(&file.file).to_string(),
            count(file.records),
            count(file.records - file.passed),
            reasons(&file.reasons),
        ]
    });
    let rows: Vec<[String; 4]> = [header].into_iter().chain(files).collect();
    let [first, second, third] = [0, 1, 2].map(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(100)
    });
    for [file, records, failed, reasons] in rows {
        writeln!(
            out,
            "{}",
            format!("{file:first$}  {records:>second$}  {failed:>third$}  {reasons}").trim_end()
        )?;
    }

    let most = stats.exact_clues.values().copied().max().unwrap_or(0);
    let width = count(most).len().max("puzzles".len());
    if most > 0 {
        writeln!(out, "\nclues  {:>width$}", "puzzles")?;
    }
    for (&clues, &puzzles) in &stats.exact_clues {
        let note = match clues {
            0 => "  empty",
            _ if usize::from(clues) == sizes.largest().cells() => "  already full",
            _ => "",
        };
        let bar = "#".repeat((puzzles * BAR).div_ceil(most) as usize);
        writeln!(out, "{clues:5}  {:>width$}  {bar}{note}", count(puzzles))?;
    }
    let solved = counted(stats.solved, "valid board is", "valid boards are");
    writeln!(out, "\n{solved} solved, and {} partial", count(stats.partial))
}
