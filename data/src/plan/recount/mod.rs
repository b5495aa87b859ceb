//! The recount: once a plan is made, does it account for every board of its sample?
//!
//! No list of layouts is ever whole, so one that is not known must fail safe. Exit 0 says that every
//! board was checked or has an [`Excuse`], and that every answer was compared with its puzzle. The
//! recount goes by the boards themselves. Where they leave that in doubt it gives an error, with the
//! flags that settle it.
//!
//! - `left_out` asks about the boards that are not judged.
//! - `pairs` asks about the judged boards that fill in one another.
//! - `between` asks the same across files.

mod between;
mod left_out;
mod leftovers;
mod pairs;

use std::fmt;

pub use between::BetweenPlans;
pub use leftovers::{Leftover, Leftovers};

use super::{Candidate, Plan};
use crate::failure::{Cause, ErrorKind};
use crate::options::Options;

/// Why a board may go unjudged. There is no other way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excuse {
    Example,
    Reasoning,
    Comment,
    Flag,
}

impl Excuse {
    /// What `--explain` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Example => "example",
            Self::Reasoning => "reasoning",
            Self::Comment => "comment",
            Self::Flag => "flag",
        }
    }
}

impl fmt::Display for Excuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Example => "an example, a draft or an earlier turn",
            Self::Reasoning => "reasoning beside a reply that is read",
            Self::Comment => "a line that is all comment",
            Self::Flag => "a flag leaves it out",
        })
    }
}

/// The boards in one part of the sample that are not judged.
#[derive(Clone)]
pub struct Unjudged {
    /// A field, or words for a part that is in none.
    pub part: String,
    pub boards: usize,
    /// With no excuse, it has the message of the error.
    pub excuse: Result<Excuse, String>,
}

/// What the recount of one plan found.
#[derive(Clone, Default)]
pub struct Recount {
    pub unjudged: Vec<Unjudged>,
    /// The first reason why exit 0 would not be earned. The summary counts inputs that were not
    /// fully checked, so one stands for all.
    pub doubt: Option<Cause>,
}

impl Recount {
    pub fn of(plan: &Plan, candidates: &[Candidate], options: &Options) -> Self {
        let unjudged = left_out::list(plan, candidates, options);
        let message = (left_out::unreadable(plan, options))
            .or_else(|| unjudged.iter().find_map(|own| own.excuse.clone().err()))
            .or_else(|| pairs::doubt(plan, options));
        Self { unjudged, doubt: message.map(doubt) }
    }
}

pub(super) fn doubt(message: String) -> Cause {
    Cause::new(ErrorKind::Doubt, message)
}
