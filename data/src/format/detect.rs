//! Choosing the format by content.

use super::reader::Reader;
use super::refused::refusal;
use super::table::Sample;
use super::{embedded, grid, json, npy, placed, table};
use crate::failure::{Absence, Cause, ErrorKind, Failure, Result, refuse};
use crate::limits::{self, KIB, MIB};
use crate::options::{Format, Options};
use crate::plan::layout::{EmbeddedFit, GridFit, LayoutChoice, choose};
use crate::plan::{Finding, Reach, sample};
use crate::source::{Input, lines, too_long};
use crate::value::{BoardShape, has_wide_rows};

#[cfg(not(feature = "parquet"))]
const LEFT_OUT: &str = "which this build leaves out: get one with the `parquet` feature by \
                        `cargo install --locked --path cli`";

/// Opens an input that is no container.
pub fn open(mut input: Input, options: &Options) -> Result<Box<dyn Reader>> {
    if input.is_sheet
        && options.format.is_none()
        && let Some(grids) = placed::open(&mut input, options)?
    {
        return Ok(grids);
    }
    let head = input.peek(KIB)?;
    if head.starts_with(npy::MAGIC) {
        return npy::open(input, options);
    }
    if head.starts_with(b"PAR1") {
        #[cfg(feature = "parquet")]
        return super::arrow::parquet::open(input, options);
        #[cfg(not(feature = "parquet"))]
        refuse!(Unsupported, "it is Parquet, {LEFT_OUT}");
    }
    if is_arrow(head) {
        #[cfg(feature = "parquet")]
        return super::arrow::ipc::open(input, options);
        #[cfg(not(feature = "parquet"))]
        refuse!(Unsupported, "it is Arrow, {LEFT_OUT}");
    }
    if head.starts_with(b"version https://git-lfs.") {
        refuse!(
            Unsupported,
            "it is a Git LFS pointer, not the data: fetch that with `git lfs pull`"
        );
    }
    match refusal(head) {
        Some(Failure::NoBoards(absence)) => Err(pass_over(input, absence)),
        Some(failure) => Err(failure),
        None => open_text(input, options),
    }
}

/// A stream starts with a mark of four bytes, and then a length that is far too small to fill its own.
pub(super) fn is_arrow(head: &[u8]) -> bool {
    head.starts_with(b"ARROW1")
        || head.starts_with(b"\xFF\xFF\xFF\xFF") && head.get(6..8) != Some(b"\xFF\xFF")
}

/// An input with no boards is still read to its end, where a stream may prove to be damaged.
fn pass_over(mut input: Input, absence: Absence) -> Failure {
    input.drain().map_or_else(Failure::from, |()| Failure::NoBoards(absence))
}

fn open_text(mut input: Input, options: &Options) -> Result<Box<dyn Reader>> {
    let is_json = match options.format {
        Some(format) => format == Format::Json,
        None => json::is_json(&mut input)?,
    };
    if is_json {
        return json::open(input, options);
    }
    let mut layout = find_layout(&mut input, options);
    let has_no_board = match &layout {
        Ok(layout) => !layout.has_whole_boards(),
        Err(Failure::Input(cause)) => {
            matches!(cause.kind, ErrorKind::Unsupported | ErrorKind::Doubt)
        }
        Err(failure) => matches!(failure, Failure::NoBoards(_)),
    };
    if has_no_board && let Some(side) = other_size(&mut input, options)? {
        layout = Err(Failure::Input(Cause::of_other_sizes(&[side], &[side])));
    } else if matches!(layout, Err(Failure::NoBoards(_)))
        && has_wide_rows(input.peek(limits::SHORTEST_SAMPLE)?, options.sizes().largest())
    {
        refuse!(Doubt, "it has rows of digits, but no board: give each grid lines of its own");
    }
    match layout {
        Ok(TextLayout::Table(table)) => table.open(input),
        Ok(TextLayout::Grids(grids)) => grids.open(input, options),
        Ok(TextLayout::Embedded(embedded)) => embedded.open(input, options),
        Err(Failure::NoBoards(absence)) => Err(pass_over(input, absence)),
        Err(failure) => Err(failure),
    }
}

enum TextLayout {
    Table(Box<table::TableLayout>),
    Grids(Box<grid::GridSurvey>),
    Embedded(Box<embedded::EmbeddedSurvey>),
}

impl TextLayout {
    fn has_whole_boards(&self) -> bool {
        match self {
            Self::Table(table) => table.has_whole_boards(),
            Self::Grids(grids) => grids.evidence.boards > 0,
            Self::Embedded(embedded) => embedded.evidence.boards > 0,
        }
    }
}

/// The side of the boards in a text that has no whole one of the told sizes. A layout is known by its
/// boards, so it is sought again for each size.
fn other_size(input: &mut Input, options: &Options) -> Result<Option<usize>> {
    let text = input.peek(limits::SHORTEST_SAMPLE)?;
    let is_all = text.len() < limits::SHORTEST_SAMPLE;
    let is_table = |shape: &BoardShape| {
        let notation = options.notation().in_shape(*shape);
        table::TableSurvey::new(Sample { text, is_all, notation }).is_mostly_boards()
    };
    let has_grids = |shape: &BoardShape| {
        let grids = grid::GridSurvey::new(text, is_all, options.notation().in_shape(*shape));
        grids.grids > grids.damaged && grids.foreign.is_none()
    };
    // Sixteen 4x4 boards also make one 16x16 grid, whose rows would seldom all be small boards.
    let as_table = options.sizes().others().filter(is_table).last();
    let shape = as_table.or_else(|| options.sizes().others().filter(has_grids).last());
    Ok(shape.map(BoardShape::side))
}

fn find_layout(input: &mut Input, options: &Options) -> Result<TextLayout> {
    let file = input.name.clone();
    let mut delimiter = None;
    sample(|reach| {
        let text = input.peek(reach.bytes)?;
        let sample =
            Sample { text, is_all: text.len() < reach.bytes, notation: options.notation() };
        let may_grow = !sample.is_all && !reach.is_last;
        if may_grow && table::is_cut_short(text) {
            return Ok(Finding::InDoubt(Err(Failure::no_boards(options.sizes()))));
        }
        let as_table = |survey: table::TableSurvey<'_>| {
            TextLayout::Table(survey.into_layout(&file, options).into())
        };
        let found = match delimiter.take() {
            Some(known) => Ok(as_table(table::TableSurvey::with(sample, known, &[]))),
            None => survey(sample, as_table, options),
        };
        let (flaw, is_in_doubt) = match &found {
            Ok(TextLayout::Table(table)) => (table.flaw(), table.is_in_doubt()),
            other => (None, other.is_err()),
        };
        let found = flaw.map_or(found, Err);
        match &found {
            Ok(TextLayout::Table(table)) => delimiter = table.settled_delimiter(),
            Ok(_) => {}
            Err(_) => expect_short_lines(text)?,
        }
        let found = found.map_err(|failure| with_detail(failure, sample, reach));
        Ok(Finding::new(found, is_in_doubt && may_grow))
    })?
}

/// Reads a sample in the layout that was asked for, or else in the one that fits it best.
fn survey<'a>(
    sample: Sample<'a>,
    as_table: impl Fn(table::TableSurvey<'a>) -> TextLayout,
    options: &Options,
) -> Result<TextLayout> {
    let grids = || grid::GridSurvey::new(sample.text, sample.is_all, sample.notation);
    let embedded = || embedded::EmbeddedSurvey::new(sample.text, sample.is_all, sample.notation);
    let table = match options.format {
        Some(Format::Grid) => return Ok(TextLayout::Grids(grids().into())),
        Some(Format::Embedded) => return Ok(TextLayout::Embedded(embedded().into())),
        _ => table::TableSurvey::new(sample),
    };
    if options.format.is_some() || table.is_plain() {
        return Ok(as_table(table));
    }
    let (grids, embedded) = (grids(), embedded());
    let grid_fit = GridFit {
        boards: grids.evidence.boards,
        has_grids: grids.grids > 0,
        damaged: grids.damaged,
        foreign: grids.foreign,
    };
    let embedded_fit = EmbeddedFit {
        boards: embedded.evidence.boards,
        shows_a_board: embedded.evidence.shows_a_board(),
        is_log: embedded.is_log(),
    };
    match choose(&table.fit(), &grid_fit, &embedded_fit, options.names_fields()) {
        LayoutChoice::Table => Ok(as_table(table)),
        LayoutChoice::Grids => Ok(TextLayout::Grids(grids.into())),
        LayoutChoice::Embedded => Ok(TextLayout::Embedded(embedded.into())),
        LayoutChoice::Refused(kind) => Err(Failure::new(ErrorKind::Unsupported, kind)),
    }
}

/// A line that is over the limit may be why no board was found.
fn expect_short_lines(text: &[u8]) -> Result<()> {
    match (1..).zip(lines(text, true)).find(|(_, line)| line.len() > limits::RECORD) {
        Some((number, _)) => Err(too_long().at_line(number)),
        None => Ok(()),
    }
}

/// Says how much was looked at, if no board was found.
fn with_detail(failure: Failure, sample: Sample<'_>, reach: Reach) -> Failure {
    let detail = match failure {
        Failure::NoBoards(Absence::NoneFound(_)) if sample.text.is_empty() => {
            ": it is empty".into()
        }
        Failure::NoBoards(Absence::NoneFound(_)) if !sample.is_all => {
            format!(" in the first {} MiB", reach.bytes / MIB)
        }
        _ => return failure,
    };
    Failure::NoBoards(Absence::none_found(sample.notation.sizes, detail))
}
