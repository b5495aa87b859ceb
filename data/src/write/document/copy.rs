//! The second pass through a document, which has been found to be JSON.

use std::io::Write;
use std::ops::Bound;

use super::{Fate, Items};
use crate::failure::{Failure, Result, refuse};
use crate::limits::KIB;
use crate::place::key_step;
use crate::source::{Input, Member, Opened, Utf16};
use crate::tree::json::Skipper;
use crate::write::text::encode;

/// Bytes that are looked at, or gathered for writing, at a time.
const STEP: usize = 64 * KIB;

pub fn copy(
    member: &Member,
    utf16: Option<Utf16>,
    mut items: Items,
    out: &mut dyn Write,
) -> Result<()> {
    let Opened::Bytes(mut input) = member.open(1)? else { refuse!(Corrupt, "it is no JSON") };
    // Only the lists that lose an item must be followed.
    let whole = items.0.extract_if(.., |_, fates| !fates.contains(&Fate::Dropped));
    let whole = whole.map(|(path, _)| path).collect();
    let text = input.take_bom()?;
    let mut pass = DocumentCopy { input, items, whole, text, is_dropping: false, utf16, out };
    pass.spaces()?;
    pass.value("")?;
    if pass.spaces()?.is_some() || !pass.items.0.is_empty() {
        refuse!(Unsupported, "--keep cannot find its records again in one object: use --records");
    }
    encode(&pass.text, utf16, pass.out).map_err(Failure::Output)
}

struct DocumentCopy<'a> {
    input: Input,
    /// The lists that are still to come.
    items: Items,
    /// The lists whose records all stay.
    whole: foldhash::HashSet<String>,
    /// What has been copied, and is not yet written.
    text: Vec<u8>,
    is_dropping: bool,
    utf16: Option<Utf16>,
    out: &'a mut dyn Write,
}

/// What a list turned out to be.
struct ListLength {
    items: usize,
    is_filtered: bool,
}

impl DocumentCopy<'_> {
    /// Moves past the value at `path`. Gives its length if it is a list.
    fn value(&mut self, path: &str) -> Result<Option<ListLength>> {
        let mut later = self.items.0.range::<str, _>((Bound::Included(path), Bound::Unbounded));
        let leads_to_a_list = later.next().is_some_and(|(list, _)| list.starts_with(path));
        match self.next_byte()? {
            b'[' => return self.list(path).map(Some),
            b'{' if leads_to_a_list => self.object(path)?,
            _ => self.whole_value()?,
        }
        Ok(None)
    }

    fn object(&mut self, path: &str) -> Result<()> {
        let (mut lists, mut keys) = (Vec::new(), foldhash::HashSet::default());
        self.take(1)?;
        while self.spaces()? != Some(b'}') {
            let length = self.string_length()?;
            let key: String = serde_json::from_slice(self.input.peek(length)?).unwrap_or_default();
            let path = path.to_owned() + &key_step(&key);
            self.take(length)?;
            self.punctuation(b':')?;
            if let Some(length) = self.value(&path)? {
                if !keys.insert(path.clone()) {
                    refuse!(
                        Unsupported,
                        "--keep cannot tell two lists at {path} apart: use --records"
                    );
                }
                lists.push((path, length));
            }
            self.punctuation(b',')?;
        }
        // `{"ids": [7, 8], "puzzles": [A, B]}` would give B the id of A.
        let unfiltered =
            lists.iter().filter(|(path, own)| !own.is_filtered && !self.whole.contains(path));
        for (path, own) in unfiltered {
            if let Some((other, _)) =
                lists.iter().find(|(_, other)| other.is_filtered && other.items == own.items)
            {
                refuse!(
                    Unsupported,
                    "--keep cannot tell whether {path} goes with {other}, which is as long: use --records"
                );
            }
        }
        self.take(1)
    }

    /// Each item that stays keeps the comma and the spaces before it, but for the first.
    fn list(&mut self, path: &str) -> Result<ListLength> {
        let fates = self.items.0.remove(path).unwrap_or_default();
        let within = format!("{path}[");
        let has_lists = self
            .items
            .0
            .range(within.clone()..)
            .next()
            .is_some_and(|own| own.0.starts_with(&within));
        let (mut items, mut has_kept_any, mut joint) = (0, false, Vec::new());
        self.take(1)?;
        self.spaces()?;
        while self.next_byte()? != b']' {
            let is_kept = fates.get(items) != Some(&Fate::Dropped);
            if is_kept && std::mem::replace(&mut has_kept_any, true) {
                self.text.append(&mut joint);
            }
            self.is_dropping = !is_kept;
            if has_lists && is_kept {
                self.value(&format!("{within}{items}]"))?;
            } else {
                self.whole_value()?;
            }
            self.is_dropping = false;
            joint.clear();
            while let byte @ (b',' | b' ' | b'\t' | b'\n' | b'\r') = self.next_byte()? {
                self.input.consume(1);
                joint.push(byte);
            }
            items += 1;
        }
        self.text.append(&mut joint);
        self.take(1)?;
        Ok(ListLength { items, is_filtered: !fates.is_empty() })
    }

    fn whole_value(&mut self) -> Result<()> {
        match self.next_byte()? {
            b'"' => self.string_length().and_then(|length| self.take(length)),
            b'[' | b'{' => {
                let mut skipper = Skipper::default();
                loop {
                    self.next_byte()?;
                    let text = self.input.peek(KIB)?;
                    let (end, seen) = (skipper.feed(text), text.len());
                    self.take(end.unwrap_or(seen))?;
                    if end.is_some() {
                        return Ok(());
                    }
                }
            }
            _ => loop {
                self.take(1)?;
                if matches!(self.next_byte()?, b',' | b']' | b'}' | ..=b' ') {
                    return Ok(());
                }
            },
        }
    }

    /// The length of the string that comes next, with its quotes.
    fn string_length(&mut self) -> Result<usize> {
        let mut length = 1;
        loop {
            let text = self.input.peek(length + KIB)?;
            let Some(rest @ [_, ..]) = text.get(length..) else { return Err(changed()) };
            match memchr::memchr2(b'"', b'\\', rest) {
                Some(at) if rest[at] == b'"' => return Ok(length + at + 1),
                Some(at) => length += at + 2,
                None => length += rest.len(),
            }
        }
    }

    /// Moves past this mark if it comes next, and past the spaces around it.
    fn punctuation(&mut self, mark: u8) -> Result<()> {
        if self.spaces()? == Some(mark) {
            self.take(1)?;
        }
        self.spaces().map(drop)
    }

    /// Moves past any spaces, and shows the byte after them.
    fn spaces(&mut self) -> Result<Option<u8>> {
        loop {
            match self.input.peek(1)?.first().copied() {
                Some(byte) if byte.is_ascii_whitespace() => self.take(1)?,
                next => return Ok(next),
            }
        }
    }

    fn next_byte(&mut self) -> Result<u8> {
        self.input.peek(1)?.first().copied().ok_or_else(changed)
    }

    /// Moves past bytes that have been looked at.
    fn take(&mut self, count: usize) -> Result<()> {
        let bytes = self.input.consume(count);
        if !self.is_dropping {
            self.text.extend(bytes);
        }
        // Only whole characters can be encoded.
        if self.text.len() > STEP && self.text.last().is_some_and(u8::is_ascii) {
            encode(&self.text, self.utf16, self.out).map_err(Failure::Output)?;
            self.text.clear();
        }
        Ok(())
    }
}

fn changed() -> Failure {
    Failure::new(crate::failure::ErrorKind::Corrupt, "it changed while it was read")
}
