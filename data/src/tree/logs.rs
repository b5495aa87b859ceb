//! The logs of Inspect, which tell of each sample many times over: in its messages, its output, its
//! scores, and every event on the way. The messages and the target are the record.

use super::node::{Kind, Tree};

/// What a sample must have, and those of its members that only repeat its messages.
const OF_A_SAMPLE: [&str; 4] = ["epoch", "target", "messages", "events"];
const REPEATS: [&str; 7] =
    ["input", "output", "scores", "store", "events", "events_data", "attachments"];
/// What a score has in the `reductions` of a log.
const OF_A_SCORE: [&str; 3] = ["sample_id", "value", "explanation"];
/// What its settings have, among which a mock model lists its replies.
const OF_THE_SETTINGS: [&str; 3] = ["run_id", "task_id", "model_args"];

impl Tree {
    #[inline]
    pub(super) fn close_log(&mut self, object: usize, source: &[u8]) {
        let has_all = |names: &[&str]| {
            self.subtree(object).len() > names.len()
                && names.iter().all(|name| self.member(object, &[name], source).is_some())
        };
        if has_all(&OF_A_SCORE) || has_all(&OF_THE_SETTINGS) {
            self.nodes[object].kind = Kind::Opaque;
        } else if has_all(&OF_A_SAMPLE) {
            for name in REPEATS {
                if let Some(member) = self.member(object, &[name], source) {
                    self.nodes[member].kind = Kind::Opaque;
                }
            }
        }
    }
}
