//! The end of the report for people: its tables, its counts and its last line.

use std::io::{self, Write};
use std::path::Path;

use sudoku_check_data::unstable::{Ending, Keep};
use sudoku_check_data::{FileStats, Group, Score, Summary};

use super::escape::Escaped;
use super::table::{self, Column};
use super::words::{counted, listed, number, percentage, reasons};

pub fn write_answers(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let rows = summary
        .answers
        .iter()
        .map(|score| (String::new(), Escaped(&score.label).to_string(), score));
    write_scores(out, "", rows)
}

/// Gives the accuracy in each group, or if there are no answers the records that pass.
pub fn write_groups(out: &mut dyn Write, summary: &Summary, by: &str) -> io::Result<()> {
    let by = Escaped(by).to_string();
    let name = |group: &Group| match group.value.as_deref() {
        None => "(none)".into(),
        Some("") => "(empty)".into(),
        Some(value) => Escaped(value).to_string(),
    };
    let (answered, others): (Vec<&Group>, _) =
        summary.groups.iter().partition(|group| !group.answers.is_empty());
    let field = |score: &Score| {
        if summary.answers.len() > 1 { Escaped(&score.label).to_string() } else { String::new() }
    };
    let scores = answered.iter().flat_map(|group| {
        group.answers.iter().map(move |score| (name(group), field(score), score))
    });
    write_scores(out, &by, scores)?;
    let row = |group: &Group| (name(group), group.records, group.passed, reasons(&group.reasons));
    write_records(out, &by, others.into_iter().map(row))
}

/// Each row has a group and a field, of which either may be empty, and their score.
fn write_scores<'a>(
    out: &mut dyn Write,
    by: &str,
    rows: impl Iterator<Item = (String, String, &'a Score)>,
) -> io::Result<()> {
    use Column::{Numbers, Text};
    let row = |(group, field, score): (String, String, &Score)| {
        let Score { right, of, cells, cells_right, .. } = *score;
        let unjudged = of - right - score.reasons.values().sum::<u64>();
        let unjudged =
            (unjudged > 0).then(|| format!("{} with an unreadable puzzle", number(unjudged)));
        let causes =
            [reasons(&score.reasons)].into_iter().filter(|own| !own.is_empty()).chain(unjudged);
        let cells = cells_right.zip(cells).map(|(right, all)| percentage(right, all));
        let causes = causes.collect::<Vec<_>>().join(", ");
        [
            group,
            field,
            number(right),
            number(of),
            percentage(right, of),
            cells.unwrap_or_default(),
            causes,
        ]
    };
    let columns = [
        Text(by),
        Text("answer"),
        Numbers("right"),
        Numbers("of"),
        Numbers("accuracy"),
        Numbers("cells right"),
        Text("wrong"),
    ];
    table::write(out, columns, rows.map(row))
}

/// Each row has a name, its records, those that pass, and why the others fail.
fn write_records(
    out: &mut dyn Write,
    heading: &str,
    rows: impl Iterator<Item = (String, u64, u64, String)>,
) -> io::Result<()> {
    use Column::{Numbers, Text};
    let row =
        |(name, records, passed, causes)| [name, number(records), number(records - passed), causes];
    table::write(
        out,
        [Text(heading), Numbers("records"), Numbers("failed"), Text("why")],
        rows.map(row),
    )
}

pub fn write_sizes(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let sizes = summary.sizes.iter().filter(|_| summary.sizes.len() > 1);
    let rows =
        sizes.map(|(side, own)| (format!("{side}x{side}"), own.records, own.passed, String::new()));
    write_records(out, "size", rows)
}

pub fn write_files(out: &mut dyn Write, files: &[FileStats]) -> io::Result<()> {
    let row = |own: &FileStats| {
        (Escaped(&own.file).to_string(), own.records, own.passed, reasons(&own.reasons))
    };
    write_records(out, "file", files.iter().map(row))
}

pub fn write_failed_files(out: &mut dyn Write, Summary { files, .. }: &Summary) -> io::Result<()> {
    if files.count > 1 {
        write_files(out, &files.first_failed)?;
    }
    match files.failed - files.first_failed.len() as u64 {
        0 => Ok(()),
        more => writeln!(
            out,
            "Not shown: {} (--stats lists all)\n",
            counted(more, "more file that fails", "more files that fail")
        ),
    }
}

/// `matches` says which duplicates were sought.
pub fn write_counts(
    out: &mut dyn Write,
    summary: &Summary,
    matches: Option<&str>,
) -> io::Result<()> {
    let [valid, invalid, malformed] =
        [summary.valid, summary.invalid, summary.malformed].map(number);
    let state = match (summary.boards, summary.valid, summary.solved) {
        (1, 1, 1) => " (solved)",
        (1, 1, _) => " (partial)",
        _ => "",
    };
    let boards = counted(summary.boards, "board", "boards");
    writeln!(out, "{boards}: {valid} valid{state}, {invalid} invalid, {malformed} malformed")?;
    if let Some(matches) = matches {
        writeln!(out, "{} ({matches})", counted(summary.duplicates, "duplicate", "duplicates"))?;
    }
    for (count, one, many) in [
        (summary.short_records, "record lacks its later fields", "records lack their later fields"),
        (summary.unpaired, "solution could not be paired", "solutions could not be paired"),
        (summary.other_lines, "line of other text passed over", "lines of other text passed over"),
        (summary.other_boards, "example or draft passed over", "examples or drafts passed over"),
        (summary.passed_over, "file passed over", "files passed over"),
    ] {
        if count > 0 {
            writeln!(out, "{}", counted(count, one, many))?;
        }
    }
    Ok(())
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
    write!(out, "wrote {target}: {kept} kept, {} dropped", number(dropped))?;
    if *other_files > 0 {
        write!(out, "; {} copied", counted(*other_files, "other file", "other files"))?;
    }
    if !added_columns.is_empty() {
        let noun = if added_columns.len() == 1 { "column" } else { "columns" };
        write!(out, "; added the {noun} {}", listed(added_columns))?;
    }
    writeln!(out)
}

/// Its first word goes with the exit code.
pub fn write_last_line(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let (records, files) = (counted(summary.records, "record", "records"), &summary.files);
    let failed = summary.records - summary.passed;
    let mut counts = if failed > 0 { format!("{} of {records}", number(failed)) } else { records };
    match (files.count, files.failed) {
        (..=1, _) => {}
        (all, 0) => counts += &format!(" in {} files", number(all)),
        (all, some) => counts += &format!(" in {} of {} files", number(some), number(all)),
    }
    let errors = counted(summary.errors, "error", "errors");
    match (summary.errors, failed) {
        (0, 0) => writeln!(out, "OK: {counts}"),
        (0, _) => writeln!(out, "FAILED: {counts}"),
        (_, 0) => writeln!(out, "NOT FULLY CHECKED: {errors}; {counts} passed"),
        _ => writeln!(out, "NOT FULLY CHECKED: {errors}; {counts} failed"),
    }
}
