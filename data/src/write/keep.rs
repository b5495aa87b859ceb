//! Records of text, byte for byte.

use std::io::{self, Write};
use std::sync::Arc;

use crate::failure::{Failure, Result, refuse};
use crate::plan::{Frame, Plan};
use crate::run::Results;
use crate::source::{Utf16, without_bom};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Valid,
    Invalid,
}

pub struct Keeper {
    keep: Keep,
    plan: Arc<Plan>,
    /// The header that was written, without its BOM and line end.
    header: Option<Vec<u8>>,
    utf16: Option<Utf16>,
    /// Whether the last line written has no end, as the last line of a file may not.
    is_mid_line: bool,
}

impl Keeper {
    pub fn new(keep: Keep) -> Self {
        Self { keep, plan: Plan::empty(), header: None, utf16: None, is_mid_line: false }
    }

    /// Writes the records that are kept. What lies between records goes with the valid ones.
    pub fn write(&mut self, results: &Results<'_>, out: &mut dyn Write) -> Result<()> {
        let (text, rows) = (&*results.sheet.text, &results.sheet.rows);
        if rows.plan.fields.is_empty() {
            return Ok(());
        }
        if !Arc::ptr_eq(&rows.plan, &self.plan) {
            self.open(&rows.plan.frame, out)?;
            self.plan = rows.plan.clone();
        }
        let mut from = 0;
        for span in
            results.judgement.failed.iter().map(|failed| rows.spans.get(failed.row as usize))
        {
            let (start, end) = (span.start as usize, span.end as usize);
            let kept = if self.keep == Keep::Valid { from..start } else { start..end };
            self.put(&text[kept], out).map_err(Failure::Output)?;
            from = end;
        }
        self.put(if self.keep == Keep::Valid { &text[from..] } else { &[] }, out)
            .map_err(Failure::Output)
    }

    fn open(&mut self, frame: &Frame, out: &mut dyn Write) -> Result<()> {
        let Frame::Text { header, utf16 } = frame else {
            refuse!(
                "--keep writes lines, CSV, grids and JSON Lines; here it would drop other data, so use --records or --each"
            );
        };
        let bare = without_bom(header).trim_ascii_end();
        match &self.header {
            None => {
                (self.header, self.utf16) = (Some(bare.to_vec()), *utf16);
                self.put(header, out).map_err(Failure::Output)?;
                self.is_mid_line &= !bare.is_empty();
                Ok(())
            }
            Some(first) if first == bare && *utf16 == self.utf16 => Ok(()),
            Some(_) => refuse!(
                "--keep cannot join it to the first input, whose header or encoding differs"
            ),
        }
    }

    fn put(&mut self, text: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let Some(last) = text.last() else { return Ok(()) };
        if std::mem::take(&mut self.is_mid_line) {
            self.put(b"\n", out)?;
        }
        self.is_mid_line = !matches!(last, b'\n' | b'\r');
        let encode = match self.utf16 {
            None => return out.write_all(text),
            Some(Utf16::Little) => u16::to_le_bytes,
            Some(Utf16::Big) => u16::to_be_bytes,
        };
        out.write_all(
            &String::from_utf8_lossy(text).encode_utf16().flat_map(encode).collect::<Vec<_>>(),
        )
    }
}
