//! The head of the report for people: what was read, and what was not.

use std::io::{self, Write};

use sudoku_check_data::Summary;
use sudoku_check_data::unstable::{Label, Plan};

use super::words::{MOST_NAMED, listed};

#[derive(Default)]
pub struct Reading {
    /// What the user named.
    inputs: Vec<String>,
    puzzles: Vec<Label>,
    answers: Vec<Label>,
    /// Fields whose boards are only checked for repeats.
    unpaired: Vec<Label>,
    /// What was written last.
    written: String,
}

impl Reading {
    pub fn new(inputs: Vec<String>) -> Self {
        Self { inputs, ..Self::default() }
    }

    pub fn add(&mut self, plan: &Plan) {
        let puzzles: Vec<usize> = plan.puzzles().collect();
        for (index, field) in plan.fields.iter().enumerate() {
            let labels = match field.puzzle() {
                Some(_) => &mut self.answers,
                None if puzzles.binary_search(&index).is_ok() => &mut self.puzzles,
                None => &mut self.unpaired,
            };
            if labels.len() <= MOST_NAMED && !labels.contains(&field.label) {
                labels.push(field.label.clone());
            }
        }
    }

    /// Writes nothing if it would say the same as it did before.
    pub fn write(&mut self, out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        // Another file may have boards under the same name.
        let is_read = |label: &&Label| {
            [&self.puzzles, &self.answers, &self.unpaired, &summary.fields]
                .iter()
                .any(|own| own.contains(label))
        };
        let unread: Vec<Label> =
            summary.unread.iter().filter(|label| !is_read(label)).cloned().collect();
        let mut text = format!("Read {}\n", listed(&self.inputs));
        for (role, labels) in [
            ("puzzles:", &self.puzzles),
            ("answers:", &self.answers),
            ("unpaired:", &self.unpaired),
            ("not read:", &unread),
        ] {
            // The only field of a file needs no name.
            if labels.iter().any(|label| *label != Label::Sole) {
                text += &format!("  {role:9} {}\n", listed(labels));
            }
        }
        if text != self.written {
            writeln!(out, "{text}")?;
            self.written = text;
        }
        Ok(())
    }
}
