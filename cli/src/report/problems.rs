//! The problems, for people: a few of each cause, held back so that they can be shown together.

use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use sudoku_check_data::unstable::{BoardShape, Clash, FailedValue, Fault, Problem, Results};
use sudoku_check_data::{Reason, Summary};

use super::escape::Escaped;
use super::words::{name_of, reasons};

const CLASH: Style = AnsiColor::Red.on_default().bold();
/// So many values are shown for each cause, and on a terminal so many boards are drawn.
const MOST_SHOWN: u64 = 10;
const MOST_DRAWN: usize = 3;
/// After so many failed values, no more are searched for a new cause, which would slow a flood.
const MOST_SEARCHED: usize = 20_000;

#[derive(Default)]
pub struct Problems {
    /// For each cause, the problems of each value that is yet to be written.
    held: BTreeMap<Reason, Vec<Vec<Problem>>>,
    /// For each cause, how many values have been held.
    taken: BTreeMap<Reason, u64>,
    searched: usize,
    /// The hints that have been given, and how many boards have been drawn.
    hints: Vec<String>,
    drawn: usize,
}

impl Problems {
    pub fn wants_more(&self) -> bool {
        self.searched < MOST_SEARCHED
    }

    pub fn has_held(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn add(&mut self, results: &Results<'_>) {
        for value in results.failed_values().take(MOST_SEARCHED - self.searched) {
            self.searched += 1;
            self.hold(&value);
        }
    }

    fn hold(&mut self, value: &FailedValue<'_>) {
        let taken = self.taken.entry(value.reason()).or_default();
        if *taken < MOST_SHOWN {
            *taken += 1;
            self.held.entry(value.reason()).or_default().push(value.problems().collect());
        }
    }

    pub fn write_held(&mut self, out: &mut dyn Write, is_terminal: bool) -> io::Result<()> {
        for (reason, values) in std::mem::take(&mut self.held) {
            writeln!(out, "{}: {}", name_of(reason), meaning(reason))?;
            for problems in &values {
                self.write_value(out, problems, is_terminal)?;
            }
            for Problem { fault, .. } in values.iter().flatten() {
                if let Fault::Malformed(damage) = fault
                    && let Some(hint) = damage.hint().filter(|hint| !self.hints.contains(hint))
                {
                    writeln!(out, "  hint: {}", Escaped(&hint))?;
                    self.hints.push(hint);
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// A board that is wrong in two ways takes one line.
    fn write_value(
        &mut self,
        out: &mut dyn Write,
        problems: &[Problem],
        is_terminal: bool,
    ) -> io::Result<()> {
        let Some(first) = problems.first() else { return Ok(()) };
        let faults: Vec<String> = problems.iter().map(|own| format!("{:#}", own.fault)).collect();
        writeln!(out, "  {}: {}", Escaped(&first.location), Escaped(faults.join("; ")))?;
        if let Fault::Invalid(clash) = &first.fault
            && is_terminal
            && self.drawn < MOST_DRAWN
        {
            self.drawn += 1;
            draw(out, clash)?;
        }
        Ok(())
    }

    pub fn write_left_out(&self, out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        let mut left_out = summary.flaws.clone();
        left_out.retain(|reason, count| {
            *count = count.saturating_sub(self.taken.get(reason).copied().unwrap_or(0));
            *count > 0
        });
        if !left_out.is_empty() {
            writeln!(out, "Not shown: {} (--json lists all)\n", reasons(&left_out))?;
        }
        Ok(())
    }
}

fn meaning(reason: Reason) -> &'static str {
    match reason {
        Reason::Missing => "there is no board",
        Reason::Malformed => "the board cannot be read",
        Reason::Conflict => "a digit repeats",
        Reason::Incomplete => "the answer leaves a cell blank",
        Reason::ClueChanged => "the answer changes a clue of its puzzle",
        Reason::Duplicate => "the puzzle was met before",
        Reason::NoSolution => "the puzzle cannot be solved",
        Reason::SeveralSolutions => "the puzzle can be solved in more than one way",
        _ => "the record fails",
    }
}

/// Brackets mark the clashing cells, so that they show without colour too.
fn draw(out: &mut dyn Write, clash: &Clash) -> io::Result<()> {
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
