//! Choosing the layout by content.

use std::sync::Arc;

use super::embedded::Embedded;
use super::grid::Grids;
use super::table::{self, Survey, Table};
use super::{Format, Options, Sink, json, npy};
use crate::failure::{Failure, NO_BOARDS, Result, refuse};
use crate::input::{Input, line_length, too_long};
use crate::limits::{self, KIB, MIB};

enum Text {
    Table(Table),
    Grids(Grids),
    Embedded(Embedded),
}

/// Hands the boards of `input`, which is no container, to `sink`.
pub fn read(input: &mut Input<'_>, options: &Options, sink: &mut dyn Sink) -> Result<()> {
    let head = input.peek(64)?;
    if head.starts_with(npy::MAGIC) {
        return npy::read(input, options, sink);
    }
    if head.starts_with(b"PAR1") {
        #[cfg(feature = "parquet")]
        return super::parquet::read(input, options, sink);
        #[cfg(not(feature = "parquet"))]
        refuse!("it is Parquet, and this build lacks the `parquet` feature");
    }
    if head.starts_with(b"version https://git-lfs.") {
        refuse!("it is a Git LFS pointer, not the data: fetch that with `git lfs pull`");
    }
    if options.format.map_or_else(|| json::is_json(input), |format| Ok(format == Format::Json))? {
        return json::read(input, options, sink);
    }
    match find_text_layout(input, options)? {
        Text::Table(table) => table.read(input, sink),
        Text::Grids(grids) => grids.read(input, options, sink),
        Text::Embedded(embedded) => embedded.read(input, sink),
    }
}

/// Looks at ever more of the input. The samples do not depend on how it arrives.
fn find_text_layout(input: &mut Input<'_>, options: &Options) -> Result<Text> {
    let (name, mut size) = (input.name.clone(), 64 * KIB);
    loop {
        let sample = input.peek(size)?;
        let (is_all, is_binary) =
            (sample.len() < size, memchr::memchr_iter(0, sample).nth(8).is_some());
        let is_last = is_all || is_binary || size >= limits::SAMPLE;
        let layout = match options.format {
            _ if !is_last && table::is_cut_short(sample) => Err(Failure::no_boards()),
            Some(Format::Grid) => Ok(Text::Grids(Grids::learn(sample, is_all))),
            Some(Format::Embedded) => Ok(Text::Embedded(Embedded::learn(sample, is_all))),
            None if options.columns.is_empty() => best_fit(sample, is_all, &name, options),
            _ => Survey::new(sample, is_all).into_table(&name, options).map(Text::Table),
        };
        return match layout {
            Err(Failure::NoBoards(_)) if !is_last => {
                size *= 8;
                continue;
            }
            Err(Failure::NoBoards(cause)) if cause == NO_BOARDS => Err(match sample {
                [] => Failure::NoBoards(format!("{cause}: it is empty")),
                _ if is_binary => Failure::NoBoards(format!("{cause}: it is not text")),
                _ if has_long_line(sample) => too_long(),
                _ if is_all => Failure::NoBoards(cause),
                _ => {
                    Failure::NoBoards(format!("{cause} in the first {} MiB", limits::SAMPLE / MIB))
                }
            }),
            layout => layout,
        };
    }
}

fn has_long_line(mut text: &[u8]) -> bool {
    while let Some(length @ 1..limits::RECORD) = line_length(text, true) {
        text = &text[length..];
    }
    !text.is_empty()
}

/// The layout that explains the most whole boards, or failing any, the most damaged ones.
fn best_fit(sample: &[u8], is_all: bool, name: &Arc<str>, options: &Options) -> Result<Text> {
    let survey = Survey::new(sample, is_all);
    let (boards, damaged) = (survey.boards(), survey.damaged());
    if survey.is_plain() {
        return survey.into_table(name, options).map(Text::Table);
    }
    let (grids, embedded) = (Grids::learn(sample, is_all), Embedded::learn(sample, is_all));
    let is_table = survey.explains(embedded.boards);
    if grids.grids > 0 && grids.boards > boards {
        Ok(Text::Grids(grids))
    } else if boards > 0 && is_table {
        survey.into_table(name, options).map(Text::Table)
    } else if grids.boards > embedded.boards {
        Ok(Text::Grids(grids))
    } else if embedded.boards > 0 {
        Ok(Text::Embedded(embedded))
    } else if damaged > grids.damaged && is_table {
        survey.into_table(name, options).map(Text::Table)
    } else if let Some(kind) = &grids.foreign {
        Err(Failure::NoBoards(kind.to_string()))
    } else if grids.damaged > 0 {
        Ok(Text::Grids(grids))
    } else if embedded.damaged > 0 {
        Ok(Text::Embedded(embedded))
    } else {
        Err(survey.no_boards())
    }
}
