//! What is read as one input, and how it is opened.

mod chain;
mod members;

use std::path::PathBuf;

use crate::failure::{ErrorKind, Failure, Result};
use crate::format;
use crate::format::beside::{Beside, BoardStream, ById};
use crate::format::npy::Siblings;
use crate::format::reader::Reader;
use crate::options::Options;
use crate::source::{Container, Member, Opened};
pub use chain::Chain;
use members::units_of;

pub enum Unit {
    Member(Member),
    /// A member that a flag names, whose own fields are then found.
    Named(Member),
    Arrays(Box<Siblings>),
    /// Puzzles whose answers are in other files.
    Beside {
        puzzles: Member,
        answers: Vec<Member>,
        /// Whether the flags name fields among the puzzles. Otherwise they name these members.
        keeps_fields: bool,
    },
    Failed(Member, Failure),
}

pub type Units = Box<dyn Iterator<Item = Unit> + Send>;

/// What a unit turns out to be.
pub enum UnitContent {
    Records(Box<dyn Reader>),
    Units(Container, Units),
}

impl Unit {
    /// The member that messages about it name.
    pub fn member(&self) -> &Member {
        match self {
            Self::Member(member)
            | Self::Named(member)
            | Self::Beside { puzzles: member, .. }
            | Self::Failed(member, _) => member,
            Self::Arrays(arrays) => &arrays.members[0],
        }
    }

    /// Its bytes as it is stored, if that is known.
    pub fn size(&self) -> Option<u64> {
        match self {
            Self::Member(member) | Self::Named(member) => member.size,
            Self::Arrays(arrays) => arrays.members.iter().map(|member| member.size).sum(),
            Self::Beside { .. } => None,
            Self::Failed(..) => Some(0),
        }
    }

    pub fn open(self, options: &Options, threads: usize) -> Result<UnitContent> {
        let reader: Box<dyn Reader> = match self {
            Self::Member(member) => match member.open(threads)? {
                Opened::Bytes(input) => format::open(input, options)?,
                Opened::Container(mut container) => {
                    container.exclude(&options.exclude);
                    let units = units_of(container.members.clone(), options);
                    return Ok(UnitContent::Units(container, units));
                }
            },
            Self::Named(member) => Box::new(Chain::new(member, options.without_fields(), threads)),
            Self::Arrays(arrays) => arrays.open(options, threads)?,
            Self::Beside { puzzles, answers, keeps_fields } => {
                let mut own = if keeps_fields { options.clone() } else { options.without_fields() };
                own.solutions = answers.first().map(|member| PathBuf::from(&*member.name));
                let puzzles = Box::new(Chain::new(puzzles, own, threads));
                let mut answers =
                    answers.into_iter().map(|member| open_answers(member, options, threads));
                match options.on.as_ref().and_then(|name| Some((name, answers.next()?))) {
                    Some((name, answers)) => Box::new(ById::new(puzzles, answers, name)),
                    None => Box::new(Beside::new(puzzles, answers.collect())),
                }
            }
            Self::Failed(_, failure) => return Err(failure),
        };
        Ok(UnitContent::Records(reader))
    }
}

/// What the failure of a member comes to. Company never helps: it is passed over only if it has no
/// boards, and nothing says that it should.
pub fn in_company(member: &Member, failure: Failure, options: &Options) -> Failure {
    let cause = match failure {
        Failure::NoBoards(_) if !member.is_passed_over() => match format::broken_promise(member) {
            Some(cause) => cause,
            None => return failure,
        },
        Failure::Input(cause) => cause.keeping(options.sizes()),
        _ => return failure,
    };
    use ErrorKind::{Corrupt, Doubt, NoBoards, Unsupported};
    let may_be_no_data = matches!(cause.kind, Corrupt | Doubt | NoBoards | Unsupported);
    Failure::Input(match member.as_glob() {
        Some(glob) if may_be_no_data => cause.or_exclude(&glob),
        _ => cause,
    })
}

/// Every board of such a file is an answer, whatever format and fields the puzzles have.
fn open_answers(member: Member, options: &Options, threads: usize) -> BoardStream {
    let names = [&*member.name, &member.path, member.stem()];
    let is_key = options.key.as_deref().is_some_and(|key| names.contains(&key));
    let options = Options {
        format: None,
        no_pairs: true,
        by: None,
        key: None,
        solutions: None,
        ..options.without_fields()
    };
    BoardStream::new(&member.name.clone(), is_key, Box::new(Chain::new(member, options, threads)))
}
