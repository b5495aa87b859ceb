//! A full grid that fills in a puzzle is its answer: does the plan compare the two?

use crate::names::Hint;
use crate::options::Options;
use crate::place::Label;
use crate::plan::order::ValueOrder;
use crate::plan::{Field, MOST_COMPARED, Plan, Role, Rule};

pub fn doubt(plan: &Plan, options: &Options) -> Option<String> {
    if options.no_pairs {
        return None;
    }
    let is_paired = plan.paired();
    let with_blanks = plan.fields.iter().filter(|field| field.evidence.has_blanks());
    let search = PairSearch { plan, with_blanks: with_blanks.take(MOST_COMPARED).collect() };
    let of_order = |(field, &is_paired): (&Field, &bool)| {
        let is_told = field.rule == Rule::Flag && field.role == Role::Puzzle;
        (!is_paired && !is_told && field.rule != Rule::Order).then(|| out_of_order(field))?
    };
    let of_roles = |(field, &is_paired): (&Field, &bool)| {
        search.never_valid(field).or_else(|| search.in_other_records(field)).or_else(|| match field
            .puzzle()
        {
            Some(puzzles) => search.ill_paired(field, &plan.fields[puzzles]),
            None if is_paired || matches!(field.rule, Rule::State | Rule::Order) => None,
            None => search.unpaired(field),
        })
    };
    let mut fields = plan.fields.iter().zip(&is_paired);
    let by_order = fields.clone().find_map(of_order);
    by_order.or_else(|| (!options.settles_doubt()).then(|| fields.find_map(of_roles))?)
}

fn out_of_order(field: &Field) -> Option<String> {
    let ValueOrder::Doubtful(cause) = ValueOrder::of(&field.evidence.specimens) else {
        return None;
    };
    let place = match &field.full_label {
        Label::Sole => String::new(),
        label => format!("{label}: "),
    };
    Some(format!(
        "{place}{cause}: put each solution right after its puzzle, or to check each board alone \
         say --no-pairs"
    ))
}

/// Says that `answers` were not compared with `puzzles`, which are in the same file.
pub(super) fn not_compared(answers: &Label, puzzles: &Label) -> String {
    format!(
        "{answers} was not compared with {puzzles}: say --puzzle {} --answer {} if it should be, \
         or --no-pairs",
        puzzles.as_argument(),
        answers.as_argument()
    )
}

struct PairSearch<'a> {
    plan: &'a Plan,
    /// The first fields whose boards mostly have blanks, whatever their roles.
    with_blanks: Vec<&'a Field>,
}

impl PairSearch<'_> {
    fn filled_in_by(&self, field: &Field) -> Option<&Field> {
        let is_filled_in = |puzzles: &&Field| {
            puzzles.source != field.source
                && (puzzles.role == Role::Puzzle || puzzles.evidence.is_sparse())
                && field.evidence.mostly_fills_in(&puzzles.evidence)
        };
        self.with_blanks.iter().copied().find(is_filled_in)
    }

    /// Grids that answer the puzzles of another field in turn, and never in their own records.
    fn in_other_records(&self, field: &Field) -> Option<String> {
        let own = &field.evidence.specimens;
        let is_answered_apart = |puzzles: &&&Field| {
            puzzles.evidence.boards > 1
                && own.agreements(&puzzles.evidence.specimens).next().is_none()
                && own.answer_in_order(&puzzles.evidence.specimens)
        };
        let puzzles = self.with_blanks.iter().find(is_answered_apart)?;
        Some(format!(
            "{} answers {}, but in other records: put each answer in the record of its puzzle",
            field.full_label, puzzles.full_label
        ))
    }

    /// A field that seems to answer some puzzles, and is compared with none.
    fn unpaired(&self, field: &Field) -> Option<String> {
        let by_boards = field.evidence.is_mostly_full().then(|| self.filled_in_by(field)).flatten();
        let is_of_puzzles = |own: &&Field| {
            own.role == Role::Puzzle && (own.hint.is_some() || own.evidence.is_sparse())
        };
        // Full grids in several records of puzzles are meant for them, even if all are wrong.
        let is_meant_for = |puzzles: &&Field| {
            let mut in_one_record =
                field.evidence.specimens.agreements(&puzzles.evidence.specimens);
            field.hint == Some(Hint::Answer)
                || field.hint.is_none()
                    && field.evidence.is_all_full()
                    && in_one_record.nth(1).is_some()
        };
        let mut candidates = self.with_blanks.iter().copied().filter(is_of_puzzles);
        let puzzles = by_boards.or_else(|| candidates.find(is_meant_for))?;
        Some(not_compared(&field.full_label, &puzzles.full_label))
    }

    /// A pair whose every record would fail, though the boards say that the data is sound.
    fn ill_paired(&self, answers: &Field, puzzles: &Field) -> Option<String> {
        let (own, theirs) = (&answers.evidence, &puzzles.evidence);
        // The sample has the last board of a prompt, which need not be its puzzle.
        if own.fills_in(theirs) || theirs.has_other_boards() {
            return None;
        }
        if theirs.is_mostly_full() && theirs.mostly_fills_in(own) {
            return Some(format!(
                "{} fills in {}: if their names are swapped, say --puzzle {} --answer {}",
                puzzles.full_label,
                answers.full_label,
                answers.full_label.as_argument(),
                puzzles.full_label.as_argument()
            ));
        }
        let other = self.filled_in_by(answers).filter(|other| other.role == Role::Puzzle)?;
        Some(not_compared(&answers.full_label, &other.full_label))
    }

    /// A map of the boxes of a jigsaw reads as a board, and is not the fault of the data.
    fn never_valid(&self, field: &Field) -> Option<String> {
        let is_never_valid = |field: &Field| {
            let mut boards = field.evidence.specimens.boards();
            !boards.any(|(_, board)| self.plan.sizes.is_valid(board))
        };
        let is_suspect = field.hint.is_none() && field.evidence.boards > 1 && is_never_valid(field);
        let is_related = |other: &Field| {
            field.evidence.fills_in(&other.evidence) || other.evidence.fills_in(&field.evidence)
        };
        let fields = self.plan.fields.iter().take(MOST_COMPARED);
        let mut puzzles = self.with_blanks.iter().filter(|other| other.source != field.source);
        if !is_suspect || puzzles.all(|own| is_never_valid(own)) || fields.clone().any(is_related) {
            return None;
        }
        let mut rest = self.plan.clone();
        rest.retain_fields(|other| other.source != field.source);
        Some(format!(
            "the boards of {} are never valid, and have nothing to do with the puzzles: if they \
             are no boards, say {}",
            field.full_label,
            rest.flags_for_fields().join(" ")
        ))
    }
}
