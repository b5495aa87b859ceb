//! What `--explain` shows to people: a line for each field of an input.

use std::io::{self, Write};

use sudoku_check_data::unstable::{ExplainedField, Explanation};

use super::escape::Escaped;
use super::words::counted;

/// A longer name is not padded, and does not widen its column.
const WIDEST_COLUMN: usize = 32;

pub fn write(out: &mut dyn Write, explanation: &Explanation) -> io::Result<()> {
    writeln!(out, "{}: {}", Escaped(&explanation.file), explanation.format)?;
    let entries = || explanation.fields.iter().chain(&explanation.unread);
    let width = |cell: fn(&ExplainedField) -> String| {
        let widths = entries().map(|entry| cell(entry).chars().count());
        widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
    };
    let (name_width, role_width) = (width(name), width(role));
    for entry in entries() {
        let (name, role) = (name(entry), role(entry));
        writeln!(
            out,
            "  {name:name_width$}  {role:role_width$}  {} [{}]",
            entry.reason, entry.rule
        )?;
    }
    let judged = counted(explanation.judged as u64, "board", "boards");
    writeln!(out, "  recount of the sample: {judged} judged")?;
    for own in &explanation.recount {
        let boards = counted(own.boards as u64, "board", "boards");
        writeln!(
            out,
            "    {boards} let go in {}: {} [{}]",
            Escaped(&own.part),
            own.reason,
            own.excuse
        )?;
    }
    if !explanation.flags.is_empty() {
        writeln!(out, "  to pin this reading: {}", Escaped(explanation.command_line()))?;
    }
    writeln!(out)
}

fn name(entry: &ExplainedField) -> String {
    match &entry.file {
        Some(file) => format!("{} in {}", Escaped(&entry.field), Escaped(file)),
        None => Escaped(&entry.field).to_string(),
    }
}

fn role(entry: &ExplainedField) -> String {
    match (entry.role, &entry.answers) {
        (_, Some(puzzles)) => format!("answers {}", Escaped(puzzles)),
        (Some(role), None) => role.into(),
        (None, None) => "not read".into(),
    }
}
