//! Arrays that point at rows, and would point at others in a copy.
//!
//! Those of HRM and TRM are rewritten. `all__puzzle_indices` has the row at which each puzzle starts,
//! and `all__group_indices` the puzzle at which each group does. Both end with the total. A puzzle or
//! a group that keeps nothing goes, since training draws from each. Any other such array is refused.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use foldhash::HashMap;

use super::aligned::{self, Masked, folder};
use super::mask::{Keep, Mask};
use crate::failure::{Failure, Result, refuse};
use crate::format::npy::Description;
use crate::source::{Input, Member, Region};

const OF_PUZZLES: &str = "puzzle_indices";

/// How much a folder holds.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub rows: u64,
    pub puzzles: u64,
    pub groups: u64,
}

/// For the offsets of the puzzles of a set, the start that the names of its arrays share.
pub fn set_of(member: &Member) -> Option<&str> {
    member.stem().strip_suffix(OF_PUZZLES)
}

/// Makes `arrays` true of the copy. Gives the totals before and after, for each folder with offsets.
pub fn follow_rows(arrays: &mut [Masked]) -> Result<HashMap<String, [Totals; 2]>> {
    let mut totals = HashMap::<String, [Totals; 2]>::default();
    let mut is_settled = vec![false; arrays.len()];
    for index in 0..arrays.len() {
        let member = arrays[index].member.clone();
        let Some(set) = set_of(&member) else { continue };
        let find = |arrays: &[Masked], name: &str| {
            let is_it = |own: &Member| own.stem().strip_prefix(set) == Some(name);
            arrays
                .iter()
                .position(|own| is_it(&own.member) && folder(&own.member) == folder(&member))
        };
        let rows = find(arrays, "inputs").and_then(|inputs| arrays[inputs].mask.clone());
        let Some((rows, of_groups)) = rows.zip(find(arrays, "group_indices")) else { continue };
        let puzzles = Arc::new(rewrite(&mut arrays[index], &rows)?);
        let groups = rewrite(&mut arrays[of_groups], &puzzles)?;
        let identifiers = find(arrays, "puzzle_identifiers");
        if let Some(identifiers) = identifiers {
            arrays[identifiers].mask = Some(puzzles.clone());
        }
        for settled in [index, of_groups].into_iter().chain(identifiers) {
            is_settled[settled] = true;
        }
        let counts: [fn(&Mask) -> u64; 2] = [|mask| mask.len, Mask::count_kept];
        for (totals, count) in
            totals.entry(member.inner_folder().into()).or_default().iter_mut().zip(counts)
        {
            totals.rows += count(&rows);
            totals.puzzles += count(&puzzles);
            totals.groups += count(&groups);
        }
    }
    let mut most_rows = HashMap::<&str, u64>::default();
    for array in arrays.iter().filter(|array| array.has_boards) {
        if let Some(mask) = array.mask.as_ref().filter(|mask| mask.count_kept() < mask.len) {
            let most = most_rows.entry(folder(&array.member)).or_default();
            *most = mask.len.max(*most);
        }
    }
    for (array, is_settled) in arrays.iter().zip(is_settled) {
        if let Some(&rows) = most_rows.get(folder(&array.member))
            && !(is_settled || array.has_boards)
            && may_point_at(array, rows)?
        {
            refuse!(
                Unsupported,
                "--keep cannot tell whether the numbers of {} point at rows, which would move: leave it out with --exclude {}, or use --records",
                array.member.stem(),
                array.member.as_glob().unwrap_or_default()
            );
        }
    }
    Ok(totals)
}

/// Replaces offsets into some rows by offsets into those that are kept. Gives which spans keep any.
fn rewrite(array: &mut Masked, rows: &Mask) -> Result<Mask> {
    let broken = || {
        let name = array.member.stem();
        let message =
            format!("--keep cannot rewrite {name}: it does not rise from 0 to {}", rows.len);
        Failure::new(crate::failure::ErrorKind::Unsupported, message)
    };
    let mut old = Integers::open(&array.member)?.ok_or_else(broken)?;
    if old.description.axes.len() != 1 || old.next()? != Some(0) {
        return Err(broken());
    }
    let (mut spans, mut start, mut kept) = (Mask::new(Keep::Valid), 0, 0);
    let data = Region::spool(|spool| {
        let mut new = BufWriter::new(spool);
        old.write(0, &mut new)?;
        while let Some(end) = old.next()? {
            let end = u64::try_from(end).ok().filter(|end| (start..=rows.len).contains(end));
            let span = start..end.ok_or_else(broken)?;
            let more = span.clone().filter(|&row| rows.keeps(row)).count() as u64;
            let stays = more > 0 || span.is_empty();
            (start, kept) = (span.end, kept + more);
            spans.push(stays);
            if stays {
                old.write(kept, &mut new)?;
            }
        }
        if start == rows.len { Ok(new.flush()?) } else { Err(broken()) }
    })?;
    old.description.axes = vec![spans.count_kept() + 1];
    let whole = Region::spool(|spool| {
        spool.write_all(&old.description.to_header())?;
        io::copy(&mut data.clone(), spool).map(drop)
    })?;
    (array.member, array.mask) = (array.member.with_content(whole), None);
    Ok(spans)
}

/// Whole numbers up to the count of rows may be a split, such as `[0, 7, 9]`. One for each row is
/// that row's own, unless they are all the rows in another order and are not called ids.
fn may_point_at(array: &Masked, rows: u64) -> Result<bool> {
    let Some(mut numbers) = Integers::open(&array.member)? else { return Ok(false) };
    let is_of_ids = array.member.stem().split('_').any(|word| matches!(word, "id" | "ids"));
    if numbers.description.axes.is_empty() || array.mask.is_some() && is_of_ids {
        return Ok(false);
    }
    let rows = array.mask.as_ref().map_or(rows, |own| own.len);
    let (mut count, mut is_in_order, mut is_met) = (0, true, vec![0u8; (rows / 8 + 1) as usize]);
    while let Some(number) = numbers.next()? {
        // A list of rows may be padded with -1.
        if !(-1..=i128::from(rows)).contains(&number) {
            return Ok(false);
        }
        let (byte, bit) = (&mut is_met[number.max(0) as usize / 8], 1 << (number & 7));
        if array.mask.is_some() && (*byte & bit != 0 || number < 0 || number == rows.into()) {
            return Ok(false);
        }
        *byte |= bit;
        is_in_order &= number == count;
        count += 1;
    }
    Ok(count > 0 && !(array.mask.is_some() && is_in_order))
}

/// The values of an array of whole numbers.
struct Integers {
    description: Description,
    input: Input,
    width: usize,
    is_signed: bool,
    is_big_endian: bool,
}

impl Integers {
    /// `None` for an array of any other type.
    fn open(member: &Member) -> Result<Option<Self>> {
        let (description, input) = aligned::open(member)?;
        let &[order, kind @ (b'i' | b'u'), width @ b'1'..=b'8'] = description.descr.as_bytes()
        else {
            return Ok(None);
        };
        let (width, is_signed, is_big_endian) =
            ((width - b'0').into(), kind == b'i', order == b'>');
        Ok(Some(Self { description, input, width, is_signed, is_big_endian }))
    }

    fn next(&mut self) -> io::Result<Option<i128>> {
        if self.input.peek(self.width)?.len() < self.width {
            return Ok(None);
        }
        let mut bytes = [0; size_of::<i128>()];
        bytes[..self.width].copy_from_slice(self.input.consume(self.width));
        if !self.is_big_endian {
            bytes[..self.width].reverse();
        }
        let spare = 8 * (bytes.len() - self.width);
        Ok(Some(match self.is_signed {
            true => i128::from_be_bytes(bytes) >> spare,
            false => (u128::from_be_bytes(bytes) >> spare).cast_signed(),
        }))
    }

    /// Writes a number as this array has them.
    fn write(&self, number: u64, out: &mut impl Write) -> io::Result<()> {
        let bytes = &mut number.to_le_bytes()[..self.width];
        if self.is_big_endian {
            bytes.reverse();
        }
        out.write_all(bytes)
    }
}
