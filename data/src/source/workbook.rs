//! Workbooks, as archives of sheets. Each sheet is given as CSV, with an empty field for a cell that
//! is not there and a space for one that is there but empty, as a cell with a border is.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use calamine::{DataRef, Reader, SheetType, Xlsx, XlsxError};

use super::{Container, Member, Origin};
use super::{Region, Spool};
use crate::failure::{Result, guarded, refuse};
use crate::limits::{self, MIB};

/// As far as Excel's sheets go.
const ROWS: u32 = 1 << 20;
const COLUMNS: u32 = 1 << 14;
/// From here on, a float cannot hold every digit of a whole number.
const INEXACT: f64 = 1e16;

/// `parts` are the members of its zip archive.
pub(super) fn list(
    name: &str,
    region: &Region,
    parts: &[Member],
    depth: usize,
) -> Result<Container> {
    expect_workbook(parts)?;
    let mut book = guarded("xlsx", || Xlsx::new(BufReader::new(region.cursor())))?;
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let sheets: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();

    let (mut out, mut spans) = (BufWriter::new(Spool::default()), Vec::new());
    let is_calculated = is_calculated(parts)?;
    for sheet in &sheets {
        let start = out.get_ref().length;
        let outline = guarded("xlsx", || Outline::of(&mut book, sheet, is_calculated))?;
        guarded("xlsx", || write_sheet(&mut book, sheet, outline.last_column, &mut out))?;
        out.flush()?;
        spans.push((start..out.get_ref().length, outline.bare_formula));
    }
    let text = out.into_parts().0.into_region()?;

    let members = sheets.into_iter().zip(spans).map(|(sheet, (span, bare_formula))| {
        let (size, name) = (span.end - span.start, format!("{name}/{sheet}"));
        // A sheet may have any name, and is read whatever that is.
        let origin = match bare_formula {
            None => Origin::Sheet(text.slice(span.start, size)),
            Some(CellPlace { row, column }) => Origin::unsupported(&format!(
                "the formula in row {}, column {} has no stored value: open the workbook in a \
                 spreadsheet program, and save it again",
                row + 1,
                column + 1
            )),
        };
        Member { name: name.into(), path: sheet, size: Some(size), depth: depth + 1, origin }
    });
    Ok(Container::archive(name, members.collect()))
}

fn is_book(part: &Member) -> bool {
    part.path.starts_with("xl/") && part.path.ends_with("workbook.xml")
}

/// XlsxWriter stores 0 for every formula, and asks that they are worked out when the book is opened.
fn is_calculated(parts: &[Member]) -> Result<bool> {
    let Some(book) = parts.iter().find(|part| is_book(part)) else { return Ok(true) };
    let mut input = book.open_raw()?;
    Ok(memchr::memmem::find(input.peek(limits::DESCRIPTION)?, b"fullCalcOnLoad=\"1\"").is_none())
}

fn expect_workbook(parts: &[Member]) -> Result<()> {
    if !parts.iter().any(is_book) {
        refuse!(Unsupported, "it is an Office document, but no xlsx workbook: save it as CSV");
    }
    // These are `sharedStrings.xml` and `styles.xml`, which are held whole.
    let mut held = parts.iter().filter(|part| part.path.starts_with("xl/s"));
    if held.any(|part| part.size > Some(limits::SHARED_STRINGS)) {
        let limit = limits::SHARED_STRINGS / MIB as u64;
        refuse!(Limit, "its strings are over the limit of {limit} MiB: save it as CSV");
    }
    Ok(())
}

fn write_sheet<R: Read + Seek>(
    book: &mut Xlsx<R>,
    sheet: &str,
    last_column: u32,
    out: &mut dyn Write,
) -> Result<(), XlsxError> {
    // To the right of all values only a grid has cells that matter, and a table would be made ragged.
    let may_be_grids = (last_column as usize) < limits::COLUMNS_OF_A_TABLE;
    let last_wanted = last_column + if may_be_grids { limits::EMPTY_GRID_COLUMNS } else { 0 };

    let mut csv = Csv { out, last_column, last: None };
    let mut cells = book.worksheet_cells_reader(sheet)?;
    while let Some(cell) = cells.next_cell()? {
        let (row, column) = cell.get_position();
        let position = CellPlace { row, column };
        if row >= ROWS || column >= COLUMNS || csv.last >= Some(position) {
            return Err(XlsxError::Unexpected("a cell is out of place"));
        }
        if column <= last_wanted {
            csv.move_to(position)?;
            write_value(cell.get_value(), csv.out)?;
        }
    }
    Ok(csv.end_rows(1)?)
}

/// What must be known of a sheet before it is written.
#[derive(Default)]
struct Outline {
    /// The last column that has a value.
    last_column: u32,
    /// The first formula that was never worked out, and so would pass for a blank.
    bare_formula: Option<CellPlace>,
}

impl Outline {
    fn of<R: Read + Seek>(
        book: &mut Xlsx<R>,
        sheet: &str,
        is_calculated: bool,
    ) -> Result<Self, XlsxError> {
        let (mut cells, mut outline) = (book.worksheet_cells_reader(sheet)?, Self::default());
        while let Some(cell) = cells.next_cell_with_formula_metadata()? {
            let ((row, column), is_empty) = (cell.pos, cell.value == DataRef::Empty);
            if !is_empty {
                outline.last_column = outline.last_column.max(column.min(COLUMNS));
            }
            let is_stand_in = !is_calculated && cell.value == DataRef::Float(0.0);
            if cell.formula.is_some() && (is_empty || is_stand_in) {
                outline.bare_formula.get_or_insert(CellPlace { row, column });
            }
        }
        Ok(outline)
    }
}

/// From 0, and ordered as a sheet is read.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct CellPlace {
    row: u32,
    column: u32,
}

/// Writes the commas and line ends between the cells of a sheet.
struct Csv<'a> {
    out: &'a mut dyn Write,
    /// A row with any cell reaches at least this column.
    last_column: u32,
    /// The cell that was written last.
    last: Option<CellPlace>,
}

impl Csv<'_> {
    fn move_to(&mut self, position: CellPlace) -> io::Result<()> {
        let from = self.last.unwrap_or_default();
        if position.row > from.row {
            self.end_rows(position.row - from.row)?;
            self.repeat(b",", position.column)?;
        } else {
            self.repeat(b",", position.column - from.column)?;
        }
        self.last = Some(position);
        Ok(())
    }

    /// Ends the row in hand, and then empty ones up to `count` in all.
    fn end_rows(&mut self, count: u32) -> io::Result<()> {
        if let Some(last) = self.last {
            self.repeat(b",", self.last_column.saturating_sub(last.column))?;
        }
        self.repeat(b"\n", count)
    }

    fn repeat(&mut self, text: &[u8], count: u32) -> io::Result<()> {
        self.out.write_all(&text.repeat(count as usize))
    }
}

fn write_value(value: &DataRef<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut quoted = |text: &str| write!(out, "\"{}\"", text.replace('"', "\"\""));
    match value {
        DataRef::Empty => out.write_all(b" "),
        DataRef::SharedString(text) => quoted(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            quoted(text)
        }
        // A board that became a number has lost all but its first digits, and must not pass for one.
        DataRef::Float(number) if number.abs() >= INEXACT => {
            write!(out, "{}", format!("{number:.5E}").replace('E', "E+"))
        }
        DataRef::Float(number) => write!(out, "{number}"),
        DataRef::Int(number) => write!(out, "{number}"),
        DataRef::Bool(truth) => write!(out, "{truth}"),
        DataRef::DateTime(_) => quoted("a date"),
        DataRef::Error(error) => quoted(&error.to_string()),
    }
}
