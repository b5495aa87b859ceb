//! The report for people.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};
use indicatif::HumanCount;
use sudoku_check_data::unstable::{BoardShape, Clash, Ending, Keep, Label, Problem};
use sudoku_check_data::{Reason, Score, SizeCounts, Summary};

use super::escape::Escaped;

const CLASH: Style = AnsiColor::Red.on_default().bold();
/// The summary names no more fields, or pairs of them, than this.
const MOST_NAMED: usize = 8;

pub fn write_problem(out: &mut dyn Write, problem: &Problem) -> io::Result<()> {
    writeln!(out, "{}: {}", Escaped(&problem.location), Escaped(&problem.fault))
}

/// Brackets mark the clashing cells, so that they show without colour too.
pub fn draw(out: &mut dyn Write, clash: &Clash) -> io::Result<()> {
    let (shape, clashing) = (clash.shape, clash.cells().collect::<Vec<_>>());
    let rule = vec!["---".repeat(shape.box_columns()); shape.boxes_in_a_row()].join("+");
    for (cell, &digit) in clash.board.iter().enumerate() {
        let [row, column, _] = shape.units_of(cell);
        match column {
            0 if row > 0 && row % shape.boxes_in_a_row() == 0 => write!(out, "   {rule}\n   ")?,
            0 => write!(out, "   ")?,
            _ if column % shape.box_columns() == 0 => write!(out, "|")?,
            _ => {}
        }
        let symbol = BoardShape::symbol_of(digit);
        match clashing.contains(&cell) {
            true => write!(out, "{CLASH}[{symbol}]{CLASH:#}")?,
            false => write!(out, " {symbol} ")?,
        }
        if column + 1 == shape.side() {
            writeln!(out)?;
        }
    }
    Ok(())
}

pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", HumanCount(count), if count == 1 { one } else { many })
}

fn listed(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = if names.len() > MOST_NAMED { " and more" } else { "" };
    format!("{}{more}", Escaped(names.take(MOST_NAMED).collect::<Vec<_>>().join(", ")))
}

/// `shown` is how many problems were.
pub fn write_left_out(out: &mut dyn Write, summary: &Summary, shown: u64) -> io::Result<()> {
    let left_out = (summary.invalid
        + summary.malformed
        + summary.mismatched
        + summary.duplicates
        + summary.improper)
        .saturating_sub(shown);
    if left_out > 0 {
        writeln!(
            out,
            "... and {} (--json lists all)",
            counted(left_out, "more problem", "more problems")
        )?;
    }
    Ok(())
}

pub fn write_summary(
    out: &mut dyn Write,
    summary: &Summary,
    matches: Option<&str>,
) -> io::Result<()> {
    // Another file may have boards under the same name.
    let unread: Vec<&Label> =
        summary.unread.iter().filter(|field| !summary.fields.contains(field)).collect();
    if !unread.is_empty() {
        writeln!(out, "not read: {}", listed(unread.into_iter().map(Label::to_string)))?;
    }
    for score in summary.answers.iter().take(MOST_NAMED) {
        write_score(out, score)?;
    }
    for (side, SizeCounts { records, passed, .. }) in
        summary.sizes.iter().filter(|_| summary.sizes.len() > 1)
    {
        writeln!(out, "{side}x{side}: {} of {} passed", HumanCount(*passed), HumanCount(*records))?;
    }
    write!(out, "{}", counted(summary.boards, "board", "boards"))?;
    if summary.fields.iter().any(|field| *field != Label::Sole) {
        write!(out, " in {}", listed(summary.fields.iter().map(Label::to_string)))?;
    }
    let [valid, invalid, malformed] =
        [summary.valid, summary.invalid, summary.malformed].map(HumanCount);
    let state = match (summary.boards, summary.valid, summary.solved) {
        (1, 1, 1) => " (solved)",
        (1, 1, _) => " (partial)",
        _ => "",
    };
    write!(out, ": {valid} valid{state}, {invalid} invalid, {malformed} malformed")?;
    if summary.mismatched > 0 {
        let (one, many) =
            ("solution does not solve its puzzle", "solutions do not solve their puzzles");
        write!(out, "; {}", counted(summary.mismatched, one, many))?;
    }
    if !summary.pairs.is_empty() {
        write!(
            out,
            "; paired {}",
            listed(
                summary.pairs.iter().map(|pair| format!("{} with {}", pair.puzzle, pair.solution))
            )
        )?;
    }
    if let Some(matches) = matches {
        write!(out, "; {} ({matches})", counted(summary.duplicates, "duplicate", "duplicates"))?;
    }
    for (count, one, many) in [
        (summary.short_records, "record lacks its later fields", "records lack their later fields"),
        (summary.unpaired, "solution could not be paired", "solutions could not be paired"),
        (summary.other_lines, "line of other text", "lines of other text"),
        (summary.other_boards, "example or draft passed over", "examples or drafts passed over"),
        (summary.passed_over, "file passed over", "files passed over"),
        (summary.errors, "input not fully checked", "inputs not fully checked"),
    ] {
        if count > 0 {
            write!(out, "; {}", counted(count, one, many))?;
        }
    }
    if summary.passed < summary.records {
        let (failed, records) = (
            HumanCount(summary.records - summary.passed),
            counted(summary.records, "record", "records"),
        );
        write!(out, "; {failed} of {records} failed ({})", reasons(&summary.reasons))?;
    }
    writeln!(out)
}

/// Says what `--keep` wrote to `path`, or with `None` to standard output.
pub fn write_copy(
    out: &mut dyn Write,
    ending: &Ending,
    path: Option<&Path>,
    summary: &Summary,
) -> io::Result<()> {
    let target = Escaped(path.map_or("standard output".into(), Path::to_string_lossy));
    let (keep, other_files, added_columns) = match ending {
        Ending::Complete { keep, other_files, added_columns } => (keep, other_files, added_columns),
        Ending::Unwritten => return writeln!(out, "nothing was written to {target}"),
        Ending::CutShort => return writeln!(out, "the copy on {target} is not complete"),
    };
    let (passed, failed) = (summary.passed, summary.records - summary.passed);
    let (kept, dropped) = match keep {
        Keep::Valid => (counted(passed, "valid record", "valid records"), failed),
        Keep::Invalid => (counted(failed, "invalid record", "invalid records"), passed),
    };
    write!(out, "wrote {target}: {kept} kept, {} dropped", HumanCount(dropped))?;
    if *other_files > 0 {
        write!(out, "; {} copied", counted(*other_files, "other file", "other files"))?;
    }
    if !added_columns.is_empty() {
        let noun = if added_columns.len() == 1 { "column" } else { "columns" };
        write!(out, "; added the {noun} {}", listed(added_columns.iter().cloned()))?;
    }
    writeln!(out)
}

fn write_score(
    out: &mut dyn Write,
    Score { label, right, of, reasons: wrong, .. }: &Score,
) -> io::Result<()> {
    // Rounded down, so that 100% means all.
    let tenths = u128::from(*right) * 1000 / u128::from(*of).max(1);
    write!(
        out,
        "{}: {} of {} right ({}.{}%)",
        Escaped(label),
        HumanCount(*right),
        HumanCount(*of),
        tenths / 10,
        tenths % 10
    )?;
    if !wrong.is_empty() {
        write!(out, "; {}", reasons(wrong))?;
    }
    match of - right - wrong.values().sum::<u64>() {
        0 => writeln!(out),
        unjudged => writeln!(out, "; {} with no puzzle to solve", HumanCount(unjudged)),
    }
}

pub fn reasons(counts: &BTreeMap<Reason, u64>) -> String {
    let reasons = counts
        .iter()
        .map(|(reason, &count)| format!("{} {reason}", HumanCount(count)).replace('_', " "));
    reasons.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn counts_hold_past_32_bits() {
        let (mut summary, mut text) = (super::Summary::default(), Vec::new());
        (summary.boards, summary.valid) = (6_000_000_002, 6_000_000_002);
        super::write_summary(&mut text, &summary, None).unwrap();
        assert!(text.starts_with(b"6,000,000,002 boards"));
    }
}
