//! The members that `--exclude` leaves out.

use std::sync::Arc;

use glob::{MatchOptions, Pattern};

use super::{Container, Member};
use crate::failure::Absence;

/// As in a shell, `*` stays within one folder.
const AS_IN_A_SHELL: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

impl Container {
    /// Sets aside the members that match any of these globs, which are known to be well formed.
    pub fn exclude(&mut self, globs: &[String]) {
        let bare = globs.iter().map(|glob| glob.trim_start_matches("./").trim_end_matches('/'));
        for pattern in bare.filter_map(|glob| Pattern::new(glob).ok()) {
            for member in Arc::make_mut(&mut self.members).iter_mut() {
                if !member.is_only_against() && matches(&pattern, member) {
                    *member = member.brought_back();
                    member.set_aside(Absence::Excluded);
                }
            }
        }
    }
}

/// A glob may name the member or a folder that it is in, with as much of the way there as it likes:
/// `old`, `*.pkl` and `data/old/a.pkl` all match `data/old/a.pkl`.
fn matches(pattern: &Pattern, member: &Member) -> bool {
    let name = member.name.replace(std::path::MAIN_SEPARATOR, "/");
    let within = name.len().saturating_sub(member.path.len());
    let slashes = || name.match_indices('/').map(|(at, _)| at);
    // `**/test/**` is about the dataset, and not about the folders that it lies in.
    let earliest = if pattern.as_str().starts_with("**") { within } else { 0 };
    let mut starts = slashes().map(|at| at + 1).chain([0]).filter(|&start| start >= earliest);
    starts.any(|start| {
        let mut ends = slashes().chain([name.len()]).filter(|&end| end > start.max(within));
        ends.any(|end| pattern.matches_with(&name[start..end], AS_IN_A_SHELL))
    })
}

impl Member {
    /// A glob that matches it. What the user named has none.
    pub fn as_glob(&self) -> Option<String> {
        (!self.path.is_empty()).then(|| Pattern::escape(&self.path))
    }
}
