//! A folder that Hugging Face `datasets` wrote. Beside its data it collects the results of `map` and
//! `filter`, which are Arrow files too.

use std::io::Read;

use serde::Deserialize;

use super::{Member, Origin};
use crate::failure::{Cause, ErrorKind};
use crate::limits;

/// The file `state.json`, by which `load_from_disk` finds the data.
#[derive(Deserialize)]
struct State {
    #[serde(rename = "_data_files")]
    files: Vec<DataFile>,
    /// Before version 2, a dataset could be saved as all its rows and a list of the chosen ones.
    #[serde(rename = "_indices_data_files")]
    indices: Option<Vec<DataFile>>,
}

#[derive(Deserialize)]
struct DataFile {
    filename: String,
}

/// Marks the members that are no part of the data, and a `state.json` whose data is not all there.
pub(super) fn mark_members(members: &mut [Member]) {
    for index in 0..members.len() {
        let (folder, file) = split(&members[index].path);
        match (folder.to_owned(), file) {
            (folder, "state.json") => follow_state(index, &folder, members),
            (folder, "dataset_info.json") => {
                pass_over(members, &folder, "a cache of `datasets`", |file| {
                    file.starts_with("cache-")
                });
            }
            _ => {}
        }
    }
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn follow_state(index: usize, folder: &str, members: &mut [Member]) {
    let Some(State { files, indices }) = read_state(&members[index]) else { return };
    let is_there = |file: &str| members.iter().any(|member| split(&member.path) == (folder, file));
    if let Some(absent) = files.iter().find(|listed| !is_there(&listed.filename)) {
        let message = format!("it lists {}, which is not there", absent.filename);
        members[index].origin = Origin::unreadable(Cause::new(ErrorKind::Corrupt, message));
    } else if indices.is_some_and(|indices| !indices.is_empty()) {
        members[index].origin =
            Origin::unsupported("it picks rows by their indices: load it, and save it again");
    }
    let is_unlisted = |file: &str| files.iter().all(|listed| listed.filename != file);
    pass_over(members, folder, "state.json does not list it as data", is_unlisted);
}

/// `None` for a file of that name that another program wrote.
fn read_state(member: &Member) -> Option<State> {
    let mut text = Vec::new();
    member.open_raw().ok()?.take(limits::DESCRIPTION as u64).read_to_end(&mut text).ok()?;
    serde_json::from_slice(&text).ok()
}

/// Passes over the Arrow files in `folder` whose names are `chosen`.
fn pass_over(
    members: &mut [Member],
    folder: &str,
    reason: &'static str,
    chosen: impl Fn(&str) -> bool,
) {
    for member in members {
        let (own_folder, file) = split(&member.path);
        if own_folder == folder && file.ends_with(".arrow") && chosen(file) {
            member.origin = Origin::PassedOver(reason);
        }
    }
}
