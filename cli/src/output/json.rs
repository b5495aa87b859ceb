//! The report for programs: one JSON object a line.

use std::io::{self, Write};

use sudoku_check::Unit;

use super::Trouble;
use super::escape::Quoted;
use crate::check::{Fault, Problem, Tally};
use crate::layout::{Field, Label, Place};

pub fn write_problem(out: &mut dyn Write, problem: &Problem<'_>) -> io::Result<()> {
    let kind = match problem.fault {
        Fault::Invalid(..) => "invalid",
        Fault::Malformed(_) => "malformed",
        Fault::Mismatched { .. } => "mismatched",
        Fault::Duplicate(..) => "duplicate",
    };
    write!(out, r#"{{"type":"{kind}","#)?;
    write_place(out, problem.field, problem.place)?;
    write!(out, r#","message":{}"#, Quoted(&problem.fault))?;
    match &problem.fault {
        Fault::Invalid(_, conflict) => {
            let unit = match conflict.unit {
                Unit::Row(_) => "row",
                Unit::Column(_) => "column",
                Unit::Box(_) => "box",
            };
            let [(a, b), (c, d)] = conflict.cells.map(|cell| (cell.row() + 1, cell.column() + 1));
            write!(
                out,
                r#","digit":{},"unit":"{unit}","cells":[[{a},{b}],[{c},{d}]]"#,
                conflict.digit
            )?;
        }
        Fault::Duplicate(field, place) => {
            write!(out, r#","first":{{"#)?;
            write_place(out, field, place)?;
            write!(out, "}}")?;
        }
        _ => {}
    }
    writeln!(out, "}}")
}

fn write_place(out: &mut dyn Write, field: &Field, place: &Place) -> io::Result<()> {
    write!(out, r#""file":{}"#, Quoted(&field.file))?;
    match place {
        Place::Line(line) => write!(out, r#","line":{line}"#),
        Place::Index(index) => write!(out, r#","index":{index}"#),
        Place::Path(Some(line), path) => write!(out, r#","line":{line},"path":{}"#, Quoted(path)),
        Place::Path(None, path) => write!(out, r#","path":{}"#, Quoted(path)),
    }?;
    write!(out, r#","field":{}"#, label(&field.label))
}

/// What `--column` would take: a name, or else a number.
fn label(label: &Label) -> String {
    match label {
        Label::Sole => "1".into(),
        Label::Number(number) => number.to_string(),
        Label::Name(name) => Quoted(name).to_string(),
    }
}

/// For a message that would otherwise break up the JSON on standard error.
pub fn write_message(out: &mut dyn Write, kind: &str, file: &str, message: &str) -> io::Result<()> {
    writeln!(out, r#"{{"type":"{kind}","file":{},"message":{}}}"#, Quoted(file), Quoted(message))
}

pub fn write_summary(out: &mut dyn Write, tally: &Tally, trouble: Trouble) -> io::Result<()> {
    write!(out, r#"{{"type":"summary""#)?;
    for (name, count) in [
        ("boards", tally.boards()),
        ("valid", tally.valid),
        ("invalid", tally.invalid),
        ("malformed", tally.malformed),
        ("mismatched", tally.mismatched),
        ("duplicates", tally.duplicates),
        ("short_records", tally.notes.short_records),
        ("unpaired", tally.notes.unpaired),
        ("other_lines", tally.notes.other_lines),
        ("passed_over", trouble.passed_over),
        ("errors", trouble.errors),
    ] {
        write!(out, r#","{name}":{count}"#)?;
    }
    let fields: Vec<String> = tally.fields.iter().map(label).collect();
    let pair = |(puzzle, solution): &(Label, Label)| {
        format!(r#"{{"puzzle":{},"solution":{}}}"#, label(puzzle), label(solution))
    };
    let pairs: Vec<String> = tally.pairs.iter().map(pair).collect();
    writeln!(out, r#","fields":[{}],"pairs":[{}]}}"#, fields.join(","), pairs.join(","))
}
