//! Counting the records of a sheet in groups.

use foldhash::HashMap;

use super::{AnswerTally, GroupTally, Judgement};
use crate::sheet::Sheet;
use crate::summary::SizeCounts;

/// The counts for each side. With several sizes a record has that of its puzzle, or failing that of
/// another of its boards. One with no board has none.
pub fn by_size(sheet: &Sheet, judgement: &Judgement, records: u64) -> Vec<(u8, SizeCounts)> {
    let (rows, sizes) = (&sheet.rows, sheet.rows.plan.sizes);
    if !sizes.are_several() {
        let passed = records - judgement.failed.len() as u64;
        return vec![(sizes.largest().0.side(), SizeCounts { records, passed })];
    }
    let mut counts: Vec<_> =
        sizes.shapes().map(|shape| (shape.0.side(), SizeCounts::default())).collect();
    let puzzles_first: Vec<usize> = rows.plan.puzzles().chain(0..rows.columns.len()).collect();
    for (row, flaw) in judgement.outcomes(rows) {
        let has_board = |column: &&usize| judgement.columns[**column].statuses[row].is_board();
        let Some(&column) = puzzles_first.iter().find(has_board) else { continue };
        let side = rows.columns[column].shape(row).0.side();
        if let Some((_, own)) = counts.iter_mut().find(|(own, _)| *own == side) {
            own.records += 1;
            own.passed += u64::from(flaw.is_none());
        }
    }
    counts
}

/// The groups of one sheet, while they are counted.
struct SheetGroups<'a> {
    tallies: Vec<GroupTally>,
    indexes: HashMap<Option<&'a [u8]>, usize>,
    columns: usize,
}

impl<'a> SheetGroups<'a> {
    #[inline]
    fn index_of(&mut self, tag: Option<&'a [u8]>) -> usize {
        *self.indexes.entry(tag).or_insert_with(|| {
            self.tallies.push(GroupTally {
                tag: tag.map(|tag| String::from_utf8_lossy(tag).into_owned()),
                answers: vec![AnswerTally::default(); self.columns],
                ..GroupTally::default()
            });
            self.tallies.len() - 1
        })
    }
}

/// The counts for each tag. A record whose answers have several tags is counted in the group of each.
pub fn by_tag<'a>(
    sheet: &Sheet,
    judgement: &Judgement,
    tag_of: impl Fn(usize) -> Option<&'a [u8]>,
) -> Vec<GroupTally> {
    let rows = &sheet.rows;
    let mut groups = SheetGroups {
        tallies: Vec::new(),
        indexes: HashMap::default(),
        columns: rows.columns.len(),
    };
    // Then a record that passes is one right answer in each field, and needs no marks.
    let is_plain = rows.continued.is_empty()
        && rows.columns.iter().all(|column| column.gaps.is_empty())
        && rows.plan.fields.iter().all(|field| !field.is_key);
    // For each group, its plain records that pass, and the first row of the last other record in it.
    let mut counted: Vec<(u64, Option<usize>)> = Vec::new();
    let marks = if is_plain { Vec::new() } else { judgement.marks(sheet, 0..rows.len) };
    let mut later_marks = &marks[..];
    for (start, flaw) in judgement.outcomes(rows) {
        if is_plain && flaw.is_none() {
            let index = groups.index_of(tag_of(start));
            counted.resize(groups.tallies.len(), (0, None));
            counted[index].0 += 1;
            continue;
        }
        let record = rows.record(start);
        let own_marks = match is_plain {
            true => &judgement.marks(sheet, record)[..],
            false => {
                let count = later_marks.iter().take_while(|mark| mark.row < record.end).count();
                later_marks.split_off(..count).unwrap_or_default()
            }
        };
        for mark in [None].into_iter().chain(own_marks.iter().map(Some)) {
            let index = groups.index_of(tag_of(mark.map_or(start, |mark| mark.row)));
            counted.resize(groups.tallies.len(), (0, None));
            let group = &mut groups.tallies[index];
            if counted[index].1.replace(start) != Some(start) {
                group.add_record(flaw.map(|flaw| flaw.reason));
            }
            if let Some(mark) = mark {
                group.answers[mark.column].add(mark);
            }
        }
    }
    for (group, (passed, _)) in groups.tallies.iter_mut().zip(counted) {
        group.records += passed;
        let answers = group.answers.iter_mut().zip(&rows.plan.fields);
        for (answers, _) in answers.filter(|(_, field)| field.puzzle().is_some()) {
            (answers.of, answers.right) = (answers.of + passed, answers.right + passed);
        }
    }
    groups.tallies
}
