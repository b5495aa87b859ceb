//! Tar archives.

use std::io::Read;

use super::Region;
use super::member::{Container, Member, Origin};
use crate::failure::{Result, guarded};

/// Bytes in a block.
const BLOCK: u64 = 512;

pub(super) fn list(name: &str, region: Region, depth: usize) -> Result<Container> {
    let mut archive = tar::Archive::new(region.cursor());
    // Archives that were joined have empty blocks between them.
    archive.set_ignore_zeros(true);
    let members = guarded("tar", || {
        let (mut members, mut end) = (Vec::new(), 0);
        for entry in archive.entries_with_seek()? {
            let entry = entry?;
            let (start, kind) = (entry.raw_file_position(), entry.header().entry_type());
            let path =
                String::from_utf8_lossy(&entry.path_bytes()).trim_start_matches("./").to_owned();
            end = start.saturating_add(entry.size());
            let origin = match kind {
                _ if kind.is_dir() || kind.is_pax_global_extensions() => continue,
                _ if kind.is_file() || kind.is_contiguous() => {
                    Origin::Region(region.slice(start, entry.size()))
                }
                _ if kind.is_gnu_sparse() => {
                    end = start;
                    Origin::Unreadable("it is stored sparsely: unpack it first".into())
                }
                _ => Origin::PassedOver("not a regular file"),
            };
            members.push(Member::within(
                &format!("{name}/{path}"),
                path,
                entry.size(),
                depth + 1,
                origin,
            ));
        }
        // Only the empty block at its end shows that no member was cut off whole.
        region
            .from(end.div_ceil(BLOCK).saturating_mul(BLOCK))
            .read_exact(&mut [0; BLOCK as usize])
            .map(|()| members)
    })?;
    Ok(Container::archive(name, members))
}
