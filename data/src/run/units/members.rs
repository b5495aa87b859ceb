//! How the members of a directory or an archive make units.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Unit, Units};
use crate::failure::{ErrorKind, Failure};
use crate::format::npy::{group_siblings, is_stacked};
use crate::options::Options;
use crate::source::Member;

/// The arrays of one folder are read together, and every other member alone.
pub fn units_of(members: Arc<Vec<Member>>, options: &Options) -> Units {
    if let Some(named) = named_files(&members, options) {
        return Box::new(units_of_named(&named, &members, options).into_iter());
    }
    // A unit of arrays takes the place of its first member, and the others have none.
    let mut of_arrays = BTreeMap::<usize, Option<Unit>>::new();
    let mut folders = BTreeMap::<&str, Vec<usize>>::new();
    for (index, member) in members.iter().enumerate().filter(|(_, own)| is_sibling(own, options)) {
        folders.entry(member.inner_folder()).or_default().push(index);
        of_arrays.insert(index, None);
    }
    for indexes in folders.into_values() {
        let arrays: Vec<Member> = indexes.iter().map(|&index| members[index].clone()).collect();
        for outcome in group_siblings(&arrays, options) {
            let unit = match outcome.siblings {
                Ok(siblings) => Unit::Arrays(siblings.into()),
                Err(failure) => Unit::Failed(arrays[outcome.member].clone(), failure),
            };
            of_arrays.insert(indexes[outcome.member], Some(unit));
        }
    }
    // The other units are made one by one, since a list of them all would be large.
    Box::new((0..members.len()).filter_map(move |index| {
        of_arrays.remove(&index).unwrap_or_else(|| Some(Unit::Member(members[index].clone())))
    }))
}

/// Whether it is an array that is a field of its folder. An array of pairs has fields of its own,
/// `1` and `2`, and is read alone unless flags name only others.
fn is_sibling(member: &Member, options: &Options) -> bool {
    let is_own = |name: &String| name == member.stem() || name == "1" || name == "2";
    let may_be_alone = !options.names_fields() || options.named_fields().any(is_own);
    member.has_extension("npy")
        && !member.is_passed_over()
        && !(may_be_alone && is_stacked(member, options))
}

/// The members that the flags name, in the order of the flags, if they name files. Arrays that are
/// named without their extension are fields anyway.
fn named_files<'a>(members: &'a [Member], options: &Options) -> Option<Vec<&'a Member>> {
    // `--column puzzle` is not taken for `puzzle.csv`, which may well have such a column.
    let takes_stems = options.puzzle.is_some() && !options.answers.is_empty();
    let find = |name: &String| {
        let by_stem = || members.iter().find(|member| takes_stems && member.stem() == name);
        members.iter().find(|member| member.path == *name).or_else(by_stem)
    };
    let named: Vec<&Member> = options.named_fields().map(find).collect::<Option<_>>()?;
    let is_field =
        |(name, member): (&String, &&Member)| member.has_extension("npy") && member.stem() == name;
    (!options.named_fields().zip(&named).all(is_field)).then_some(named)
}

/// `named` has the files of `--column`, then that of `--puzzle`, and then those of `--answer`.
fn units_of_named(named: &[&Member], all: &[Member], options: &Options) -> Vec<Unit> {
    let pairs = options.puzzle.is_some() && !options.no_pairs;
    let (alone, paired) = named.split_at(if pairs { options.columns.len() } else { named.len() });
    let mut units: Vec<Unit> = alone.iter().map(|&member| Unit::Named(member.clone())).collect();
    if let [puzzles, answers @ ..] = paired {
        let answers = answers.iter().map(|&member| member.clone()).collect();
        units.push(Unit::Beside { puzzles: (*puzzles).clone(), answers, keeps_fields: false });
    }
    let has_other_files =
        all.iter().filter(|member| !member.is_passed_over()).count() > named.len();
    if options.seeks_puzzle() && has_other_files {
        let message = "its puzzles are not sought among other files: name theirs with --puzzle, \
                       or say --no-pairs";
        units.push(Unit::Failed(named[0].clone(), Failure::new(ErrorKind::Doubt, message)));
    }
    units
}
