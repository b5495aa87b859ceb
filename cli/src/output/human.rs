//! The report for people.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use indicatif::HumanCount;
use sudoku_check::{Board, Position};

use super::Trouble;
use super::escape::Escaped;
use crate::check::{Location, Problem, Tally};
use crate::layout::Label;

const CLASH: Style = AnsiColor::Red.on_default().bold();
/// The summary names no more fields, or pairs of them, than this.
const MOST_NAMED: usize = 8;

pub fn write_problem(out: &mut dyn Write, problem: &Problem<'_>) -> io::Result<()> {
    writeln!(
        out,
        "{}: {}",
        Escaped(Location(problem.field, problem.place)),
        Escaped(&problem.fault)
    )
}

/// Brackets mark the clashing cells, so that they show without colour too.
pub fn draw(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let (clashing, text) = (board.conflicting_cells(), board.to_text());
    for cell in Position::all() {
        let before = match (cell.row(), cell.column()) {
            (3 | 6, 0) => "   ---------+---------+---------\n   ",
            (_, 0) => "   ",
            (_, 3 | 6) => "|",
            _ => "",
        };
        let (symbol, after) =
            (char::from(text[cell.index()]), if cell.column() == 8 { "\n" } else { "" });
        match clashing.contains(cell) {
            true => write!(out, "{before}{CLASH}[{symbol}]{CLASH:#}{after}")?,
            false => write!(out, "{before} {symbol} {after}")?,
        }
    }
    Ok(())
}

fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", HumanCount(count), if count == 1 { one } else { many })
}

fn listed(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = if names.len() > MOST_NAMED { " and more" } else { "" };
    format!("{}{more}", Escaped(names.take(MOST_NAMED).collect::<Vec<_>>().join(", ")))
}

/// `left_out` is how many problems were not shown.
pub fn write_summary(
    out: &mut dyn Write,
    tally: &Tally,
    trouble: Trouble,
    left_out: u64,
    sought_duplicates: bool,
) -> io::Result<()> {
    if left_out > 0 {
        writeln!(
            out,
            "... and {} (--json lists all)",
            counted(left_out, "more problem", "more problems")
        )?;
    }
    write!(out, "{}", counted(tally.boards(), "board", "boards"))?;
    if tally.fields.iter().any(|field| *field != Label::Sole) {
        write!(out, " in {}", listed(tally.fields.iter().map(Label::to_string)))?;
    }
    let [valid, invalid, malformed] = [tally.valid, tally.invalid, tally.malformed].map(HumanCount);
    write!(out, ": {valid} valid, {invalid} invalid, {malformed} malformed")?;
    if tally.mismatched > 0 {
        let what = counted(
            tally.mismatched,
            "solution does not solve its puzzle",
            "solutions do not solve their puzzles",
        );
        write!(out, "; {what}")?;
    }
    if !tally.pairs.is_empty() {
        write!(
            out,
            "; paired {}",
            listed(
                tally.pairs.iter().map(|(puzzle, solution)| format!("{puzzle} with {solution}"))
            )
        )?;
    }
    if sought_duplicates {
        write!(
            out,
            "; {} (exact matches only)",
            counted(tally.duplicates, "duplicate", "duplicates")
        )?;
    }
    for (count, one, many) in [
        (
            tally.notes.short_records,
            "record lacks its later fields",
            "records lack their later fields",
        ),
        (tally.notes.unpaired, "solution could not be paired", "solutions could not be paired"),
        (tally.notes.other_lines, "line of other text", "lines of other text"),
        (trouble.passed_over, "file passed over", "files passed over"),
        (trouble.errors, "input not fully checked", "inputs not fully checked"),
    ] {
        if count > 0 {
            write!(out, "; {}", counted(count, one, many))?;
        }
    }
    writeln!(out)
}
