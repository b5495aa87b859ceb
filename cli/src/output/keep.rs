//! Writing chosen records out again, byte for byte.

use std::io::{self, Write};

use crate::failure::{Failure, Result, refuse};
use crate::input::Utf16;
use crate::layout::{BOM, Opening, Sheet};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Keep {
    /// Records in which nothing is wrong, and the comments between records
    Valid,
    /// All other records
    Invalid,
}

pub struct Keeper {
    keep: Keep,
    /// The header that was written, without its BOM and line end.
    header: Option<Vec<u8>>,
    utf16: Option<Utf16>,
    /// Whether the last line written has no end, as the last line of a file may not.
    is_mid_line: bool,
}

impl Keeper {
    pub fn new(keep: Keep) -> Self {
        Self { keep, header: None, utf16: None, is_mid_line: false }
    }

    pub fn open(&mut self, out: &mut dyn Write, opening: Option<Opening<'_>>) -> Result<()> {
        let Some(Opening { header, utf16 }) = opening else {
            refuse!(
                "--keep writes lines, CSV, grids and JSON Lines; here it would drop other data, so use --each"
            );
        };
        let bare = header.strip_prefix(BOM).unwrap_or(header).trim_ascii_end();
        match &self.header {
            None => {
                (self.header, self.utf16) = (Some(bare.to_vec()), utf16);
                self.write(out, header).map_err(Failure::Output)?;
                self.is_mid_line &= !bare.is_empty();
                Ok(())
            }
            Some(first) if first == bare && utf16 == self.utf16 => Ok(()),
            Some(_) => refuse!(
                "--keep cannot join it to the first input, whose header or encoding differs"
            ),
        }
    }

    /// `is_sound` says of each board of the sheet whether nothing is wrong with it.
    pub fn write_records(
        &mut self,
        out: &mut dyn Write,
        sheet: &Sheet,
        is_sound: &[bool],
    ) -> io::Result<()> {
        let (mut text, mut entries) = (0, 0);
        // A JSON Lines file in which no board was found is never opened.
        let records = if self.header.is_some() { &sheet.records[..] } else { &[] };
        for record in records {
            if is_sound[entries..record.entries].iter().all(|&sound| sound)
                == (self.keep == Keep::Valid)
            {
                self.write(out, &sheet.text[text..record.text])?;
            }
            (text, entries) = (record.text, record.entries);
        }
        Ok(())
    }

    fn write(&mut self, out: &mut dyn Write, text: &[u8]) -> io::Result<()> {
        if std::mem::take(&mut self.is_mid_line) {
            self.write(out, b"\n")?;
        }
        self.is_mid_line = !matches!(text.last(), None | Some(b'\n' | b'\r'));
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
