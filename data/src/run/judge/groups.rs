//! Counting the records of a sheet in groups.

use foldhash::HashMap;

use super::{AnswerResult, AnswerTally, GroupTally, Judgement};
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

/// The counts for each tag, given the marks of all answers. A record whose answers have several
/// tags is counted in the group of each.
pub fn by_tag<'a>(
    sheet: &Sheet,
    judgement: &Judgement,
    marks: &[AnswerResult],
    tag_of: impl Fn(usize) -> Option<&'a [u8]>,
) -> Vec<GroupTally> {
    let (mut groups, mut indexes) = (Vec::new(), HashMap::default());
    // For each group, the first row of the last record that was counted in it.
    let mut counted = Vec::new();
    let mut marks = marks.iter().peekable();
    let mut records = judgement.outcomes(&sheet.rows).peekable();
    while let Some((start, flaw)) = records.next() {
        let end = records.peek().map_or(sheet.rows.len, |&(next, _)| next);
        let own_marks = std::iter::from_fn(|| marks.next_if(|mark| mark.row < end));
        for mark in [None].into_iter().chain(own_marks.map(Some)) {
            let tag = tag_of(mark.map_or(start, |mark| mark.row));
            let index = *indexes.entry(tag).or_insert_with(|| {
                groups.push(GroupTally {
                    tag: tag.map(|tag| String::from_utf8_lossy(tag).into_owned()),
                    answers: vec![AnswerTally::default(); sheet.rows.columns.len()],
                    ..GroupTally::default()
                });
                counted.push(None);
                groups.len() - 1
            });
            let group = &mut groups[index];
            if counted[index].replace(start) != Some(start) {
                group.add_record(flaw.map(|flaw| flaw.reason));
            }
            if let Some(mark) = mark {
                group.answers[mark.column].add(mark);
            }
        }
    }
    groups
}
