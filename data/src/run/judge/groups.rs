//! Counting the records of a sheet in groups.

use super::Judgement;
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
