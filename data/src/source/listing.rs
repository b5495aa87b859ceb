//! The members of one directory or archive, as they are listed.

use super::Member;
use crate::failure::{Cause, ErrorKind};
use crate::limits::{self, MIB};

/// What the allocator adds to the two names of a member, roughly.
const OVERHEAD: usize = 48;

#[derive(Default)]
pub(super) struct Listing {
    pub members: Vec<Member>,
    bytes: usize,
}

impl Listing {
    pub fn push(&mut self, member: Member) -> Result<(), Cause> {
        self.bytes += size_of::<Member>() + member.name.len() + member.path.len() + OVERHEAD;
        if self.bytes > limits::LISTING {
            let message = format!(
                "the list of its members is over the limit of {} MiB after {} of them: check it in \
                 parts",
                limits::LISTING / MIB,
                self.members.len()
            );
            return Err(Cause::new(ErrorKind::Limit, message));
        }
        self.members.push(member);
        Ok(())
    }
}
