//! What the suffix of a member promises. Formats are known by their content, so it matters only
//! where no board was found: an empty `train-3.csv` is a lost shard, and no note.

use super::detect::is_arrow;
use super::npy;
use super::refused::is_binary;
use super::text::is_comment;
use crate::failure::{Cause, ErrorKind};
use crate::limits::KIB;
use crate::source::{Member, Opened, lines, without_bom};

/// Why a member in which no board was found cannot be passed over, if its suffix says so.
pub fn broken_promise(member: &Member) -> Option<Cause> {
    let suffix = member.suffix()?.to_ascii_lowercase();
    let is_in_format: fn(&[u8]) -> bool = match suffix.as_str() {
        "txt" => |head| !is_binary(head),
        // A download that failed leaves a web page under the name of the data.
        "csv" | "tsv" => |head| !is_binary(head) && !content(head).starts_with(b"<"),
        "json" | "jsonl" | "ndjson" => |head| matches!(content(head), [b'{' | b'[' | b'"', ..]),
        "parquet" => |head| head.starts_with(b"PAR1"),
        "arrow" | "feather" => is_arrow,
        "npy" => |head| head.starts_with(npy::MAGIC),
        // These are containers, and never give bytes.
        "npz" | "xlsx" | "zip" | "tar" | "tgz" => |_| false,
        _ => return None,
    };
    let Ok(Opened::Bytes(mut input)) = member.glance() else { return None };
    let head = input.peek(KIB).ok()?;
    if matches!(without_bom(head).trim_ascii(), b"" | b"[]") {
        Some(Cause::new(ErrorKind::NoBoards, "it is empty"))
    } else if is_in_format(head) {
        None
    } else {
        Some(Cause::new(ErrorKind::Corrupt, format!("it is no {suffix} file, as its name says")))
    }
}

/// The text from its first line that is neither empty nor a comment.
fn content(text: &[u8]) -> &[u8] {
    let mut trimmed = lines(without_bom(text), true).map(<[u8]>::trim_ascii);
    trimmed.find(|line| !line.is_empty() && !is_comment(line)).unwrap_or_default()
}
