//! The groups of `--by`, over a whole run.

use std::collections::HashMap;

use super::judge::Tally;
use super::totals::add_answers;
use crate::failure::{Result, refuse};
use crate::limits::{self, MIB};
use crate::options::Options;
use crate::plan::Plan;
use crate::summary::Group;

#[derive(Default)]
pub struct Groups {
    by_value: HashMap<Option<String>, Group>,
    /// The bytes in all the values.
    size: usize,
    /// The scores in all the groups.
    scores: usize,
}

impl Groups {
    pub fn add(&mut self, tally: &Tally, plan: &Plan, options: &Options) -> Result<()> {
        let name = options.by.as_deref().unwrap_or_default();
        if tally.has_unfit_tag {
            refuse!(
                Unsupported,
                "--by {name}: each record needs one string, number or truth value in it"
            );
        }
        for more in &tally.groups {
            let group = self.by_value.entry(more.tag.clone()).or_insert_with(|| {
                self.size += more.tag.as_ref().map_or(0, String::len);
                Group::default()
            });
            group.records += more.records;
            group.passed += more.records - more.reasons.total();
            more.reasons.add_to(&mut group.reasons);
            self.scores -= group.answers.len();
            for (field, answers) in
                plan.fields.iter().zip(&more.answers).filter(|(_, own)| own.of > 0)
            {
                add_answers(&mut group.answers, field, answers, options);
            }
            self.scores += group.answers.len();
        }
        if self.scores > limits::GROUP_SCORES {
            refuse!(
                Limit,
                "--by {name} makes more than {} scores, one for each group and field of answers: name fewer fields, or use --records",
                limits::GROUP_SCORES
            );
        }
        if self.by_value.len() > limits::GROUPS {
            refuse!(
                Limit,
                "--by {name} makes more than {} groups: choose a field with fewer values, or use --records",
                limits::GROUPS
            );
        }
        if self.size > limits::GROUP_NAMES {
            refuse!(
                Limit,
                "the values of --by {name} take more than {} MiB: choose a shorter field",
                limits::GROUP_NAMES / MIB
            );
        }
        Ok(())
    }

    /// Numbers come first, by their size, then other text, and then the records with no value.
    pub fn into_sorted(self) -> Vec<Group> {
        let mut groups: Vec<Group> =
            self.by_value.into_iter().map(|(value, group)| Group { value, ..group }).collect();
        let number =
            |group: &Group| group.value.as_ref()?.parse().ok().filter(|own: &f64| own.is_finite());
        groups.sort_by(|one, other| {
            let [first, second] = [one, other].map(|group| number(group).unwrap_or(f64::INFINITY));
            let by_text =
                || (one.value.is_none(), &one.value).cmp(&(other.value.is_none(), &other.value));
            first.total_cmp(&second).then_with(by_text)
        });
        groups
    }
}
