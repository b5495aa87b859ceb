//! Records of text, byte for byte.

use std::io::{self, Write};

use super::Keep;
use crate::failure::{Failure, Result, refuse};
use crate::plan::{Syntax, TextFrame};
use crate::run::Results;
use crate::source::{Utf16, without_bom};

pub struct TextWriter {
    frame: TextFrame,
    /// What must come before more text: the end of a last line that had none, or the comma
    /// between two items of a list.
    joint: Vec<u8>,
    /// Whether a list has had items on lines of their own.
    has_lines: bool,
}

/// A header without what may differ between files that have the same one.
fn bare(header: &[u8]) -> &[u8] {
    without_bom(header).trim_ascii_end()
}

impl TextWriter {
    pub fn new(frame: &TextFrame, out: &mut dyn Write) -> io::Result<Self> {
        let mut writer = Self { frame: frame.clone(), joint: Vec::new(), has_lines: false };
        // Only a header that is a line may lack its line end.
        if frame.is_list() || bare(&frame.header).is_empty() {
            writer.encode(&frame.header, out)?;
        } else {
            writer.put(&frame.header, out)?;
        }
        Ok(writer)
    }

    pub fn expect_alike(&self, other: &TextFrame) -> Result<()> {
        let is_json = |frame: &TextFrame| frame.syntax == Syntax::JsonLines;
        if bare(&self.frame.header) != bare(&other.header)
            || self.frame.utf16 != other.utf16
            || is_json(&self.frame) != is_json(other)
        {
            refuse!(
                Usage,
                "--keep cannot join it to the first input, whose format, header or encoding differs: end -o with `/` for a directory"
            );
        }
        Ok(())
    }

    pub fn write(&mut self, results: &Results<'_>, keep: Keep, out: &mut dyn Write) -> Result<()> {
        expect_whole_items(results)?;
        self.put_kept(results, keep, out).map_err(Failure::Output)
    }

    /// What lies between records goes with the valid ones.
    fn put_kept(
        &mut self,
        results: &Results<'_>,
        keep: Keep,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (sheet, own) = (results.sheet, results.sheet.own_text());
        let (text, mut passed) = (&sheet.text[..own.end], own.start);
        for failed in &results.judgement.failed {
            let span = sheet.rows.text_of(failed.row as usize);
            // The records of one item share its span, which is taken only once.
            let (start, end) = (passed.max(span.start), span.end);
            match keep {
                Keep::Valid => self.put(&text[passed..start], out)?,
                Keep::Invalid => self.put(&text[start..end], out)?,
            }
            passed = end;
        }
        if keep == Keep::Valid {
            self.put(&text[passed..], out)?;
        }
        Ok(())
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        if !self.frame.is_list() {
            return Ok(());
        }
        self.encode(if self.has_lines { b"\n]\n" } else { b"]\n" }, out)
    }

    fn put(&mut self, records: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let (body, joint) =
            if self.frame.is_list() { split_items(records) } else { split_lines(records) };
        if body.is_empty() {
            return Ok(());
        }
        self.encode(&self.joint, out)?;
        self.encode(body, out)?;
        let has_line_end = || body.contains(&b'\n') || self.joint.contains(&b'\n');
        self.has_lines |= self.frame.is_list() && has_line_end();
        joint.clone_into(&mut self.joint);
        Ok(())
    }

    fn encode(&self, text: &[u8], out: &mut dyn Write) -> io::Result<()> {
        encode(text, self.frame.utf16, out)
    }
}

/// Writes UTF-8 in the encoding that the input had.
pub fn encode(text: &[u8], utf16: Option<Utf16>, out: &mut dyn Write) -> io::Result<()> {
    let encode = match utf16 {
        None => return out.write_all(text),
        Some(Utf16::Little) => u16::to_le_bytes,
        Some(Utf16::Big) => u16::to_be_bytes,
    };
    let bytes: Vec<u8> = String::from_utf8_lossy(text).encode_utf16().flat_map(encode).collect();
    out.write_all(&bytes)
}

/// Gives some lines, and the joint that must follow them.
fn split_lines(text: &[u8]) -> (&[u8], &[u8]) {
    let has_line_end = matches!(text.last(), Some(b'\n' | b'\r'));
    (text, if has_line_end { b"" } else { b"\n" })
}

/// Gives some items of a list, and their joint: the comma and spaces that they have, or else a comma.
fn split_items(text: &[u8]) -> (&[u8], &[u8]) {
    match text.trim_ascii_end() {
        [items @ .., b','] => text.split_at(items.len()),
        items => (items, b","),
    }
}

/// An item of JSON may hold several records, and is kept or dropped whole.
fn expect_whole_items(results: &Results<'_>) -> Result<()> {
    let rows = &results.sheet.rows;
    if !rows.may_share_text() {
        return Ok(());
    }
    let (mut end, mut passed) = (0, false);
    for (row, flaw) in results.outcomes() {
        let (text, passes) = (rows.text_of(row), flaw.is_none());
        if text.start < end && passes != passed {
            refuse!(
                Usage,
                "--keep cannot split an item of which only some records pass: use --records"
            );
        }
        (end, passed) = (text.end, passes);
    }
    Ok(())
}
