//! What to say when the fields that are wanted are not there.

use super::select::select;
use super::{Candidate, Omission, Plan, Unread, holders, other_size, unread};
use crate::failure::{Absence, Cause, ErrorKind, Failure, Result};
use crate::names::Name;
use crate::options::Options;
use crate::place::Label;

/// A message lists no more fields than this.
pub const MOST_LISTED: usize = 20;

/// Fails if a flag names a field that is not there.
pub fn expect_named_fields(candidates: &[Candidate], options: &Options) -> Result<()> {
    let Some(&unknown) = select(candidates, options).unmatched.first() else { return Ok(()) };
    let named = candidates.iter().filter(|candidate| !candidate.path.is_empty());
    let known: Vec<String> =
        named.take(MOST_LISTED).map(|candidate| candidate.path.join(".")).collect();
    let last = candidates.last().map_or(1, |candidate| candidate.number);
    let message = match known[..] {
        [] => format!("no field '{unknown}': there is no header, and fields run from 1 to {last}"),
        _ => format!("no field '{unknown}' among {}", known.join(", ")),
    };
    // A file of notes lacks the fields too, and is no error beside files that have them.
    let has_boards = candidates.iter().any(|candidate| candidate.evidence.shows_a_board());
    Err(if has_boards {
        Failure::new(ErrorKind::NoSuchField, message)
    } else {
        Failure::NoBoards(Absence::NoSuchField(message))
    })
}

/// What to say if a plan lacks the field of `--by` or of `--key`. Its records are still checked.
pub fn lack_of_by_or_key(plan: &Plan, options: &Options) -> Option<Cause> {
    let has_key = plan.puzzles().any(|puzzle| plan.key_to(puzzle).is_some());
    let lack = match (options.by_field(), &options.key) {
        (Some(name), _) if plan.by.is_none() => format!("--by: its records have no field '{name}'"),
        (_, Some(name)) if !has_key => format!("--key: no field '{name}' answers its puzzles"),
        _ => return None,
    };
    let known: Vec<String> = plan.labels().take(MOST_LISTED).map(Label::as_flag).collect();
    Some(Cause::new(ErrorKind::NoSuchField, format!("{lack} (it has {})", known.join(", "))))
}

/// Why none of these fields is checked. A member of a folder is passed over only if nothing in it
/// is like a board, and no strong name says that it has lost its boards.
pub fn no_boards(candidates: &[Candidate], options: &Options) -> Failure {
    let (sizes, none_found) = (options.sizes(), Absence::NoneFound(options.sizes()));
    let of_field = candidates.iter().find_map(|own| other_size::of_field(&own.evidence));
    if let Some(cause) = of_field.or_else(|| other_size::of_cells(candidates, sizes)) {
        return Failure::Input(cause);
    }
    if let Some(kind) = candidates.iter().find_map(|candidate| candidate.evidence.foreign_kind()) {
        return Failure::new(ErrorKind::Unsupported, kind);
    }
    let unread = unread::list(candidates, &holders::sort(candidates, options).omissions, sizes);
    let with = |omission| unread.iter().filter(move |field| field.omission == omission);
    let lookalikes = with(Omission::LooksLikeBoards).chain(with(Omission::Measures));
    if let Some(field) = lookalikes.max_by_key(|field| field.name.is_strong) {
        return Failure::new(ErrorKind::Doubt, format!("{none_found}: {}", field.as_lookalike()));
    }
    for candidate in candidates.iter().filter(|candidate| Name::of(&candidate.path).is_strong) {
        let Candidate { label, evidence, .. } = candidate;
        if evidence.seen > 0 && !evidence.is_trivial() {
            return Failure::Input(
                Absence::none_found(sizes, format!(", not even in {label}")).into(),
            );
        }
        if evidence.seen == 0 && !options.settles_doubt() {
            let message = format!(
                "{none_found}: it has the field {label}, but no record (in a folder, --column {} passes \
                 over it)",
                label.as_argument()
            );
            return Failure::new(ErrorKind::Doubt, message);
        }
    }
    let has_boards = |field: &&Unread| {
        let evidence = &candidates[field.source].evidence;
        evidence.boards + evidence.other_boards > 0
    };
    let Some(field) = with(Omission::Reasoning).chain(with(Omission::NoBoards)).find(has_boards)
    else {
        return Failure::no_boards(sizes);
    };
    let (label, argument) = (&field.label, field.label.as_argument());
    let detail = match field.omission {
        Omission::Reasoning => {
            format!("{label}, which is reasoning: read it with --column {argument}")
        }
        _ => format!("the text of {label}: give each board a field of its own"),
    };
    Failure::new(ErrorKind::Doubt, format!("{none_found} but in {detail}"))
}
