//! NumPy arrays: `.npy` files, and the `.npz` archives that pair them.

mod array;
mod header;

use std::sync::Arc;

use array::Array;

use super::board::{Blank, BlankVotes};
use super::roles::{self, Candidate, Evidence, Role};
use super::{Field, Label, Members, Options, Place, Sink, sheet};
use crate::failure::{Failure, Result, refuse};
use crate::input::{Archive, Input};

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// Boards from which the blank and the role of an array are learnt.
const SAMPLE_BOARDS: usize = 256;

pub fn read(input: &mut Input<'_>, options: &Options, sink: &mut dyn Sink) -> Result<()> {
    let field = Field::new(&input.name, Label::Sole, false);
    let mut array = Array::open(input, options.offset)?;
    let mut first = Vec::new();
    let (_, blank) = sample(&mut array, input, |reading| first.push(reading))?;
    sink.open(None)?;
    sheet::fill(sink, |sheet, sink| {
        let (mut first, mut index) = (first.into_iter(), 0);
        loop {
            while let Some(reading) =
                first.next().map_or_else(|| array.next(input), |reading| Ok(Some(reading)))?
            {
                sheet.push(&field, Place::Index(index), reading.resolve(blank));
                sheet.hand_on_if_full(sink)?;
                index += 1;
            }
            if !array.has_more(input)? {
                return Ok(());
            }
            // `numpy.save` can be called again on an open file.
            array = Array::open(input, options.offset).map_err(|failure| {
                Failure::Input(format!("there is more after the array: {failure}"))
            })?;
        }
    })
}

/// Reads the first boards, and fails for an array of strings that are no boards.
fn sample(
    array: &mut Array,
    input: &mut Input<'_>,
    mut keep: impl FnMut(super::board::Reading),
) -> Result<(Evidence, Blank)> {
    let (mut evidence, mut votes) = (Evidence::default(), BlankVotes::default());
    while array.index < SAMPLE_BOARDS as u64
        && let Some(reading) = array.next(input)?
    {
        evidence.add(&reading);
        votes.add(&reading);
        keep(reading);
    }
    if array.header.is_text() && !evidence.holds_boards(false) {
        return Err(roles::no_boards([&evidence]));
    }
    Ok((evidence, votes.winner()))
}

/// An array of an archive that is shaped like boards.
struct Member {
    index: usize,
    name: String,
    boards: u64,
    evidence: Evidence,
    blank: Blank,
}

/// Reads the `files` of `archive`, holding arrays of solutions against arrays of puzzles.
pub fn read_archive(
    archive: &Archive,
    files: &[usize],
    members: &mut Members,
    options: &Options,
    sink: &mut dyn Sink,
) -> Result<()> {
    let names: Vec<String> =
        files.iter().map(|&index| archive.path_of(index).trim_end_matches(".npy").into()).collect();
    let chosen = roles::find_columns(&options.columns, &names)?;
    let mut arrays = Vec::new();
    for (position, &index) in files.iter().enumerate() {
        if chosen.is_empty() || chosen.contains(&position) {
            match survey(&mut archive.clone(), index, &names[position], options) {
                Ok(member) => arrays.push(member),
                Err(failure) => members.note(&archive.name_of(index), Err(failure), sink)?,
            }
        }
    }
    // The order of arrays in an archive means nothing, and solutions are sought after puzzles.
    arrays.sort_by_key(|array| !array.evidence.has_blanks());
    let candidates = arrays.iter().map(|array| Candidate {
        name: &array.name,
        evidence: &array.evidence,
        chosen: true,
    });
    let roles = roles::assign(&candidates.collect::<Vec<_>>(), false);
    let puzzle_of = |index: usize| match roles[index] {
        // Among many arrays, one of full grids of another length is no one's solutions.
        Role::Solution(Some(puzzle)) if options.pairs => Some(puzzle).filter(|&puzzle| {
            arrays.len() == 2
                || arrays[index].boards == arrays[puzzle].boards
                || roles::is_named_solution(&arrays[index].name)
        }),
        _ => None,
    };
    for lead in (0..arrays.len()).filter(|&index| puzzle_of(index).is_none()) {
        let group = [lead]
            .into_iter()
            .chain((0..arrays.len()).filter(|&index| puzzle_of(index) == Some(lead)));
        let group: Vec<(&Member, Arc<Field>)> = group
            .map(|index| {
                let member = &arrays[index];
                (
                    member,
                    Field::new(
                        &archive.name_of(member.index),
                        Label::Name(member.name.as_str().into()),
                        roles[index].is_solution(),
                    ),
                )
            })
            .collect();
        let outcome = read_together(archive, &group, options, sink);
        members.note(&archive.name_of(arrays[lead].index), outcome, sink)?;
    }
    Ok(())
}

fn survey(archive: &mut Archive, index: usize, name: &str, options: &Options) -> Result<Member> {
    let mut input = archive.member(index)?;
    let mut array = Array::open(&mut input, options.offset)?;
    let (evidence, blank) = sample(&mut array, &mut input, drop)?;
    Ok(Member { index, name: name.into(), boards: array.header.boards, evidence, blank })
}

/// Reads an array and those of its solutions, board by board.
fn read_together(
    archive: &Archive,
    group: &[(&Member, Arc<Field>)],
    options: &Options,
    sink: &mut dyn Sink,
) -> Result<()> {
    let lead = group[0].0;
    if let Some((other, _)) = group.iter().find(|(member, _)| member.boards != lead.boards) {
        refuse!("{} puzzles, but {} solutions in {}", lead.boards, other.boards, other.name);
    }
    sink.open(None)?;
    let mut archives = vec![archive.clone(); group.len()];
    let mut readers = Vec::new();
    for ((member, _), archive) in group.iter().zip(&mut archives) {
        let mut input = archive.member(member.index)?;
        readers.push((Array::open(&mut input, options.offset)?, input));
    }
    let named =
        |member: &Member, failure: Failure| Failure::Input(format!("{}: {failure}", member.name));
    sheet::fill(sink, |sheet, sink| {
        for index in 0..lead.boards {
            let mut puzzle = None;
            for ((member, field), (array, input)) in group.iter().zip(&mut readers) {
                let Some(reading) = array.next(input).map_err(|failure| named(member, failure))?
                else {
                    break;
                };
                let entry = sheet.push(field, Place::Index(index), reading.resolve(member.blank));
                sheet.entries[entry].puzzle = puzzle;
                puzzle.get_or_insert(entry);
            }
            sheet.hand_on_if_full(sink)?;
        }
        // Reading to the end is also what has the checksum tested.
        for ((member, _), (array, input)) in group.iter().zip(&mut readers) {
            if array.has_more(input).map_err(|failure| named(member, failure))? {
                refuse!("{}: there is more after the array", member.name);
            }
        }
        Ok(())
    })
}
