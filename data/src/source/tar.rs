//! Tar archives.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};

use foldhash::HashMap;

use super::Region;
use super::listing::Listing;
use super::{Container, Member, Origin};
use crate::failure::{Cause, Failure, Result, guarded};

/// Bytes in a block. A header takes one, and each member is padded to a whole number of them.
pub(super) const BLOCK: usize = 512;
/// Where a header has the word `ustar`, unless it has the old form of Unix v7.
const MAGIC_OFFSET: usize = 257;

/// A text may have that word there too, but not the zeros that pad the fields before it.
pub(super) fn starts_with_header(head: &[u8]) -> bool {
    let Some((fields, rest)) = head.split_at_checked(MAGIC_OFFSET) else { return false };
    fields.contains(&0) && (rest.starts_with(b"ustar") || has_right_checksum(head))
}

/// This is all that `tar` itself knows an old header by.
fn has_right_checksum(head: &[u8]) -> bool {
    let Some(block) = head.get(..BLOCK) else { return false };
    let stored = tar::Header::from_byte_slice(block);
    let mut computed = stored.clone();
    computed.set_cksum();
    stored.cksum().is_ok_and(|stored| computed.cksum().is_ok_and(|computed| computed == stored))
}

pub(super) fn list(name: &str, region: Region, depth: usize) -> Result<Container> {
    // The volume label of GNU tar leaves its size empty, which the crate takes for damage.
    let mut first = [0; BLOCK];
    region.fill_at(&mut first, 0)?;
    let has_label = tar::Header::from_byte_slice(&first).entry_type().as_byte() == b'V';
    let region = if has_label { region.from(BLOCK as u64) } else { region };
    let members = guarded("tar", || members(name, &region, depth))?;
    Ok(Container::archive(name, members.map_err(Failure::Input)?))
}

/// The outer error is damage, and the inner one a limit.
fn members(name: &str, region: &Region, depth: usize) -> io::Result<Result<Vec<Member>, Cause>> {
    let mut archive = tar::Archive::new(region.cursor());
    // Archives that were joined have empty blocks between them.
    archive.set_ignore_zeros(true);
    let mut listing = Listing::default();
    // Files are remembered by a keyed hash of their paths, since those would double the list.
    let (mut end, mut by_path, hasher) = (0, HashMap::default(), RandomState::new());
    for entry in archive.entries_with_seek()? {
        let entry = entry?;
        let kind = entry.header().entry_type();
        let (start, size) = (entry.raw_file_position(), entry.size());
        // The size of a sparse member counts holes, which take no room in the archive.
        end = if kind.is_gnu_sparse() { start } else { start.saturating_add(size) };
        // The old form has no type for a folder, and ends its name with a slash.
        let is_folder = kind.is_dir() || size == 0 && entry.path_bytes().ends_with(b"/");
        if is_folder || kind.is_pax_global_extensions() {
            continue;
        }
        let origin = if kind.is_file() || kind.is_contiguous() {
            Origin::Region(region.slice(start, size))
        } else if kind.is_gnu_sparse() {
            Origin::unsupported("it is stored sparsely: unpack it first")
        } else if kind.is_hard_link() {
            let target = path_of(&entry.link_name_bytes().unwrap_or_default());
            match by_path.get(&hasher.hash_one(target)) {
                Some(&(start, size)) => Origin::Region(region.slice(start, size)),
                None => Origin::unsupported("it links to a file that the archive does not have"),
            }
        } else {
            Origin::PassedOver("not a regular file")
        };
        let path = path_of(&entry.path_bytes());
        if kind.is_file() || kind.is_contiguous() {
            by_path.insert(hasher.hash_one(&path), (start, size));
        }
        let size = if let Origin::Region(own) = &origin { own.size() } else { size };
        let member = Member::within(&format!("{name}/{path}"), path, size, depth + 1, origin);
        if let Err(limit) = listing.push(member) {
            return Ok(Err(limit));
        }
    }
    // Only the empty block at its end shows that no member was cut off whole.
    let last_block = end.div_ceil(BLOCK as u64).saturating_mul(BLOCK as u64);
    region.from(last_block).read_exact(&mut [0; BLOCK])?;
    Ok(Ok(listing.members))
}

fn path_of(name: &[u8]) -> String {
    String::from_utf8_lossy(name).trim_start_matches("./").to_owned()
}
