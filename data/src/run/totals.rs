//! Adding the counts of sheets and of plans to the summary.

use std::sync::Arc;

use super::judge::{AnswerTally, FieldTally, Tally};
use crate::options::Options;
use crate::place::Label;
use crate::plan::{Field, Plan, Role};
use crate::summary::{Pair, Score, Summary, include, score_of};

/// Adds one sheet of `file`.
pub fn add_sheet(summary: &mut Summary, tally: &Tally, file: &Arc<str>) {
    for field in &tally.fields {
        summary.boards += field.boards();
        summary.valid += field.partial + field.solved;
        summary.solved += field.solved;
        summary.invalid += field.invalid;
        summary.malformed += field.malformed;
        summary.mismatched += field.mismatched;
    }
    let passed = tally.records - tally.failed();
    summary.records += tally.records;
    summary.passed += passed;
    tally.reasons.add_to(&mut summary.reasons);
    summary.duplicates += tally.duplicates;
    tally.flaws.add_to(&mut summary.flaws);
    summary.short_records += tally.asides.short_records;
    summary.other_lines += tally.asides.other_lines;
    summary.other_boards += tally.asides.other_boards;
    for (side, counts) in &tally.sizes {
        if let Some(all) = summary.sizes.get_mut(side) {
            all.records += counts.records;
            all.passed += counts.passed;
        }
    }

    if tally.records == 0 {
        return;
    }
    summary.files.of_file(file).add(tally.records, &tally.reasons);
    let Some(stats) = &mut summary.stats else { return };
    stats.solved = summary.solved;
    stats.partial = summary.valid - summary.solved;
    for (clues, &count) in (0_u16..).zip(&tally.clues).filter(|(_, count)| **count > 0) {
        *stats.exact_clues.entry(clues).or_default() += u64::from(count);
        *stats.clues.entry(clues.try_into().unwrap_or(u8::MAX)).or_default() += u64::from(count);
    }
    stats.of_file(file).add(tally.records, &tally.reasons);
}

pub fn add_unread(summary: &mut Summary, plan: &Plan) {
    for field in plan.unread.iter().filter(|field| field.label != Label::Sole) {
        include(&mut summary.unread, || field.label.clone());
    }
}

/// Adds the fields of a plan, once all their values have been counted in `tallies`.
pub fn add_fields(summary: &mut Summary, plan: &Plan, tallies: &[FieldTally], options: &Options) {
    let should_be_paired = plan.puzzles().next().is_some() && !options.no_pairs;
    for (field, tally) in plan.fields.iter().zip(tallies) {
        if let Some(puzzle) = field.puzzle() {
            let pair = || Pair { puzzle: name(&plan.fields[puzzle]), solution: name(field) };
            include(&mut summary.pairs, pair);
        }
        if tally.boards() == 0 {
            continue;
        }
        include(&mut summary.fields, || field.label.clone());
        match field.role {
            Role::Answer(Some(_)) => {
                add_answers(&mut summary.answers, field, &tally.as_answers(), options)
            }
            Role::Answer(None) if should_be_paired => summary.unpaired += tally.boards(),
            _ => {}
        }
    }
}

pub fn add_answers(scores: &mut Vec<Score>, field: &Field, more: &AnswerTally, options: &Options) {
    let Some(score) = score_of(scores, &field.label) else { return };
    score.of += more.of;
    score.right += more.right;
    more.reasons.add_to(&mut score.reasons);
    if options.key.is_some() {
        *score.cells.get_or_insert(0) += more.cells.all;
        *score.cells_right.get_or_insert(0) += more.cells.right;
    }
}

/// In a pair, the only field of a file goes by the name of that.
fn name(field: &Field) -> Label {
    match field.label {
        Label::Sole => Label::Name(field.file.clone()),
        _ => field.label.clone(),
    }
}
