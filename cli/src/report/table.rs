//! Aligned columns.

use std::io::{self, Write};

/// A longer cell is not padded, and does not widen its column.
const WIDEST: usize = 80;

/// A column, with its heading.
#[derive(Clone, Copy)]
pub enum Column<'a> {
    Text(&'a str),
    Numbers(&'a str),
}

/// Writes a table and an empty line, unless there is no row. A column with no cell is left out.
pub fn write<const WIDTH: usize>(
    out: &mut dyn Write,
    columns: [Column<'_>; WIDTH],
    rows: impl Iterator<Item = [String; WIDTH]>,
) -> io::Result<()> {
    let headings =
        columns.map(|(Column::Text(heading) | Column::Numbers(heading))| heading.to_owned());
    let lines: Vec<[String; WIDTH]> = [headings].into_iter().chain(rows).collect();
    if lines.len() == 1 {
        return Ok(());
    }
    let width_of = |column: usize| {
        let widths = lines.iter().map(|line| line[column].chars().count());
        widths.filter(|&width| width <= WIDEST).max().unwrap_or(0)
    };
    let used = (0..WIDTH).filter(|&column| lines[1..].iter().any(|line| !line[column].is_empty()));
    let used: Vec<(usize, usize)> = used.map(|column| (column, width_of(column))).collect();
    for line in &lines {
        let padded = |&(column, width): &(usize, usize)| match columns[column] {
            Column::Text(_) => format!("{:width$}  ", line[column]),
            Column::Numbers(_) => format!("{:>width$}  ", line[column]),
        };
        writeln!(out, "{}", used.iter().map(padded).collect::<String>().trim_end())?;
    }
    writeln!(out)
}
