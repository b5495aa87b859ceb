//! Inputs whose puzzles have a size that was not asked for. They are refused, and the message names
//! the flag that reads them.

use super::unread::groups_of_cells;
use super::{Candidate, Evidence, Hint, Name, Omission, Plan, Role};
use crate::failure::Cause;
use crate::value::Sizes;

/// Why a plan that has fields must read no record. One field of puzzles that is mostly of the told
/// size is enough to go on.
pub fn refusal(
    plan: &Plan,
    candidates: &[Candidate],
    omissions: &[Option<Omission>],
) -> Option<Cause> {
    let puzzles = || plan.fields.iter().filter(|field| field.role == Role::Puzzle);
    let is_as_told = |evidence: &Evidence| evidence.boards > 0 && !evidence.is_of_other_sizes();
    if plan.fields.is_empty() || puzzles().any(|field| is_as_told(&field.evidence)) {
        return None;
    }
    let is_unread_prompt = |(candidate, omission): &(&Candidate, &Option<Omission>)| {
        matches!(omission, Some(Omission::NoBoards | Omission::LooksLikeBoards))
            && Name::of(&candidate.path).hint == Some(Hint::Puzzle)
    };
    let unread = candidates.iter().zip(omissions).filter(is_unread_prompt);
    let unread = unread.map(|(candidate, _)| &candidate.evidence);
    let has_no_puzzles = puzzles().next().is_none();
    let read = plan.fields.iter().filter(|field| has_no_puzzles || field.role == Role::Puzzle);
    unread.chain(read.map(|field| &*field.evidence)).find_map(of_field)
}

/// What to say of a field, if most of its values have other sizes.
pub fn of_field(evidence: &Evidence) -> Option<Cause> {
    let (others, all): (Vec<_>, Vec<_>) =
        (evidence.other_sides().collect(), evidence.sides().collect());
    evidence.is_of_other_sizes().then(|| Cause::of_other_sizes(&others, &all))
}

/// What to say of fields that are the cells of boards of another size, a field for each.
pub fn of_cells(candidates: &[Candidate], sizes: Sizes) -> Option<Cause> {
    groups_of_cells(candidates, |_| true).into_iter().find_map(|group| {
        let highest =
            group.iter().map(|&source| candidates[source].evidence.highest_digit()).max()?;
        let mut others = sizes.others().filter(|shape| shape.cells() == group.len());
        let side = others.find(|shape| (2..=shape.side()).contains(&highest))?.side();
        Some(Cause::of_other_sizes(&[side], &[side]))
    })
}
