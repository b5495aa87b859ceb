//! Which arrays of a folder or an archive lose the same rows.

use std::sync::Arc;

use foldhash::HashMap;

use super::mask::Mask;
use crate::failure::{Result, refuse};
use crate::format::npy::Description;
use crate::names::Name;
use crate::source::{Input, Member, Opened};

/// An array that is to be copied.
pub struct Masked {
    pub member: Member,
    /// The rows of it that are kept, or `None` if it is copied whole.
    pub mask: Option<Arc<Mask>>,
    pub has_boards: bool,
}

/// An array whose rows were checked.
pub struct CheckedArray {
    member: Member,
    name: Name,
    mask: Arc<Mask>,
}

impl CheckedArray {
    pub fn new(member: &Member, mask: &Arc<Mask>) -> Self {
        Self { member: member.clone(), name: name(member), mask: mask.clone() }
    }

    /// For an array that was set aside, and loses no row. `None` if it has no rows.
    pub fn whole(member: &Member) -> Result<Option<Self>> {
        let (description, mut input) = open(&member.brought_back())?;
        let size = input.rest()?.size();
        let rows = description.axes.first().filter(|&&rows| rows <= size);
        Ok(rows.map(|&rows| Self::new(member, &Mask::whole(rows).into())))
    }

    pub fn keeps_any(&self) -> bool {
        self.mask.count_kept() > 0
    }

    /// Arrays can share their rows only if they agree in this.
    fn folder_and_length(&self) -> (&str, u64) {
        (folder(&self.member), self.mask.len)
    }
}

pub fn open(member: &Member) -> Result<(Description, Input)> {
    let Opened::Bytes(mut input) = member.open(1)? else { refuse!(Corrupt, "it is no array") };
    Ok((Description::read(&mut input)?, input))
}

pub fn folder(member: &Member) -> &str {
    member.name.rsplit_once(['/', std::path::MAIN_SEPARATOR]).map_or("", |(folder, _)| folder)
}

fn name(member: &Member) -> Name {
    Name::of(&[member.stem().into()])
}

/// Every array among `members`. One that was not checked goes with those in its folder that are as
/// long, and of several with those whose name is most like its own.
pub fn align(members: &[Member], mut checked: Vec<CheckedArray>) -> Result<Vec<Masked>> {
    checked.sort_by(|one, other| one.folder_and_length().cmp(&other.folder_and_length()));
    let by_name: HashMap<&str, &CheckedArray> =
        checked.iter().map(|array| (&*array.member.name, array)).collect();
    let found = members.iter().filter(|member| by_name.contains_key(&*member.name)).count();
    if found != checked.len() || by_name.len() < checked.len() {
        refuse!(
            Unsupported,
            "--keep cannot write arrays that share a name, or lie in a member that a flag names: use --records"
        );
    }
    let mut arrays = Vec::new();
    for member in members {
        let mask = match by_name.get(&*member.name) {
            _ if member.is_passed_over() => continue,
            Some(own) => own_mask(own, &checked).map(Some),
            None if member.has_extension("npy") => borrowed_mask(member, &checked),
            None => continue,
        };
        let mask = mask.map_err(|failure| failure.within(member.stem()))?;
        let has_boards = by_name.contains_key(&*member.name);
        arrays.push(Masked { member: member.clone(), mask, has_boards });
    }
    Ok(arrays)
}

/// Puzzles and answers that were not paired must not drift apart either.
fn own_mask(own: &CheckedArray, sorted: &[CheckedArray]) -> Result<Arc<Mask>> {
    let is_partner =
        |other: &&CheckedArray| own.name.hint != other.name.hint && own.name.goes_with(&other.name);
    agreed_mask(own, alike(sorted, own.folder_and_length()).iter().filter(is_partner))
}

/// The mask for an array that was not checked, if any that was is as long.
fn borrowed_mask(member: &Member, sorted: &[CheckedArray]) -> Result<Option<Arc<Mask>>> {
    let (description, _) = open(member)?;
    let Some(&length) = description.axes.first() else { return Ok(None) };
    let (own, others) = (name(member), alike(sorted, (folder(member), length)));
    let likeness = |other: &&CheckedArray| own.shared_words(&other.name);
    let Some(best) = others.iter().max_by_key(likeness) else { return Ok(None) };
    agreed_mask(best, others.iter().filter(|other| likeness(other) == likeness(&best))).map(Some)
}

fn alike<'a>(sorted: &'a [CheckedArray], folder_and_length: (&str, u64)) -> &'a [CheckedArray] {
    let start = sorted.partition_point(|array| array.folder_and_length() < folder_and_length);
    let end = sorted.partition_point(|array| array.folder_and_length() <= folder_and_length);
    &sorted[start..end]
}

/// The mask of `chosen`, unless another array with as good a claim loses other rows.
fn agreed_mask<'a>(
    chosen: &CheckedArray,
    mut rivals: impl Iterator<Item = &'a CheckedArray>,
) -> Result<Arc<Mask>> {
    if let Some(rival) = rivals.find(|rival| rival.mask != chosen.mask) {
        refuse!(
            Unsupported,
            "--keep cannot keep it in line with both {} and {}, which lose different rows: pair those with --puzzle and --answer, or use --records",
            chosen.member.stem(),
            rival.member.stem()
        );
    }
    Ok(chosen.mask.clone())
}
