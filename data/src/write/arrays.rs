//! NumPy arrays of any type, as one `.npy` file or an `.npz` archive.
//!
//! A header counts the rows after it, so they are spooled until all are known.

use std::io::{self, BufReader, BufWriter, Write};
use std::ops::Range;
use std::sync::Arc;

use flate2::write::DeflateEncoder;
use foldhash::{HashMap, HashSet};
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::aligned::{self, Masked};
use super::mask::Mask;
use super::offsets;
use super::rows::ArrayRows;
use crate::failure::{Result, refuse};
use crate::format::npy::Description;
use crate::limits::{KIB, MIB};
use crate::source::{Input, Member, Region, Spool};

/// Bytes that are written to the spool at a time, and the most that are read from it.
const WRITE_SIZE: usize = 256 * KIB;
const READ_SIZE: u64 = MIB as u64;

/// An array of the output, whose data is in the spool.
struct SpooledArray {
    name: String,
    description: Description,
    is_compressed: bool,
    content: ArrayContent,
    /// Where the bytes that each input gave are in the spool.
    parts: Vec<Range<u64>>,
}

#[derive(Clone, Copy, PartialEq)]
enum ArrayContent {
    /// The rows that were kept. See [`ArrayRows`].
    Rows { axis: usize, strips: u64 },
    /// All that the first input had, which later inputs must have too.
    Whole { checksum: u32 },
}

pub struct ArrayWriter {
    is_archive: bool,
    arrays: Vec<SpooledArray>,
    by_name: HashMap<String, usize>,
    spool: BufWriter<Spool>,
}

impl ArrayWriter {
    pub fn new(is_archive: bool) -> Self {
        let spool = BufWriter::with_capacity(WRITE_SIZE, Spool::default());
        Self { is_archive, arrays: Vec::new(), by_name: HashMap::default(), spool }
    }

    /// Adds the arrays of one input. Each is joined to any that has its name.
    pub fn add(&mut self, arrays: &[Masked]) -> Result<()> {
        if !self.is_archive && need_an_archive(arrays) {
            refuse!(
                Usage,
                "--keep cannot put arrays that belong together in one npy file: end -o with .npz, or with `/` for a directory"
            );
        }
        let is_known = |array: &&Masked| self.by_name.contains_key(&self.name_of(&array.member));
        let known = arrays.iter().filter(is_known).count();
        // Offsets would have to be shifted.
        let has_offsets = arrays.iter().any(|array| offsets::set_of(&array.member).is_some());
        let differ = known < arrays.len() || known < self.arrays.len();
        if self.is_archive && known > 0 && (differ || has_offsets) {
            refuse!(
                Usage,
                "--keep cannot join it to the first input, whose arrays differ: end -o with `/` for a directory"
            );
        }
        for array in arrays {
            self.copy(array)?;
        }
        Ok(())
    }

    /// Outside an archive all arrays have one name, so that all are joined.
    fn name_of(&self, member: &Member) -> String {
        match member.path.rsplit_once('/') {
            _ if !self.is_archive => String::new(),
            Some((folder, _)) => format!("{folder}/{}.npy", member.stem()),
            None => format!("{}.npy", member.stem()),
        }
    }

    pub fn copy(&mut self, Masked { member, mask, .. }: &Masked) -> Result<()> {
        let outcome = match mask {
            Some(mask) => self.copy_rows(member, mask),
            None => self.copy_whole(member),
        };
        outcome.map_err(|failure| failure.within(member.stem()))
    }

    fn copy_whole(&mut self, member: &Member) -> Result<()> {
        let (description, mut input) = aligned::open(member)?;
        let (mut data, start) = (flate2::CrcReader::new(input.rest()?), self.spooled());
        io::copy(&mut data, &mut self.spool)?;
        self.join(member, description, ArrayContent::Whole { checksum: data.crc().sum() }, start)
    }

    /// A member may hold several arrays, since `numpy.save` can be called again on an open file.
    fn copy_rows(&mut self, member: &Member, mask: &Mask) -> Result<()> {
        let (mut description, mut input) = aligned::open(member)?;
        let mut next_row = 0;
        loop {
            let (data, start) = (input.rest()?, self.spooled());
            let rows = ArrayRows::find(&mut description, &data, mask, next_row)?;
            rows.copy_kept(&data, mask, &mut self.spool)?;
            description.axes[rows.axis] = rows.count_kept(mask);
            let content = ArrayContent::Rows { axis: rows.axis, strips: rows.strips };
            self.join(member, description, content, start)?;
            next_row = rows.numbers.end;
            if rows.bytes() == data.size() {
                break;
            }
            input = Input::from_region(member.name.clone(), data.from(rows.bytes()));
            description = Description::read(&mut input)?;
        }
        if next_row != mask.len {
            refuse!(
                Unsupported,
                "--keep cannot match its rows with those that were checked: use --records"
            );
        }
        Ok(())
    }

    fn spooled(&self) -> u64 {
        self.spool.get_ref().length + self.spool.buffer().len() as u64
    }

    /// Takes in an array of `member` whose data has just been spooled, from `start` on.
    fn join(
        &mut self,
        member: &Member,
        description: Description,
        content: ArrayContent,
        start: u64,
    ) -> Result<()> {
        let (name, is_compressed) = (self.name_of(member), member.is_compressed());
        let index = *self.by_name.entry(name.clone()).or_insert(self.arrays.len());
        let part = start..self.spooled();
        let array = SpooledArray { name, description, is_compressed, content, parts: vec![part] };
        match self.arrays.get_mut(index) {
            Some(known) => known.append(array)?,
            None => self.arrays.push(array),
        }
        Ok(())
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        let spool = self.spool.into_inner()?.into_region()?;
        if !self.is_archive {
            return self.arrays.iter().try_for_each(|array| array.write(&spool, out));
        }
        let mut archive = ZipArchiveWriter::new(out);
        for array in &self.arrays {
            array.write_member(&spool, &mut archive)?;
        }
        archive.finish().map(drop).map_err(io::Error::other)
    }
}

/// Whether they cannot be joined into one array, since some hold no records or share them.
pub fn need_an_archive(arrays: &[Masked]) -> bool {
    let masks = arrays.iter().filter_map(|array| array.mask.as_ref());
    masks.map(Arc::as_ptr).collect::<HashSet<_>>().len() < arrays.len()
}

impl SpooledArray {
    fn append(&mut self, more: Self) -> Result<()> {
        let is_alike = self.content == more.content
            && self.description.descr == more.description.descr
            && self.fixed_axes() == more.fixed_axes();
        if !is_alike {
            refuse!(
                Unsupported,
                "--keep cannot join it to an earlier array of another type, shape or order: end -o with `/` for a directory"
            );
        }
        if let ArrayContent::Rows { axis, .. } = self.content {
            self.description.axes[axis] += more.description.axes[axis];
            self.parts.extend(more.parts);
        }
        Ok(())
    }

    /// Its axes, but for the one that grows when another array is appended.
    fn fixed_axes(&self) -> Vec<u64> {
        let mut axes = self.description.axes.clone();
        if let ArrayContent::Rows { axis, .. } = self.content {
            axes.remove(axis);
        }
        axes
    }

    /// Each strip of the whole is that strip of every part in turn.
    fn write(&self, spool: &Region, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.description.to_header())?;
        let strips = if let ArrayContent::Rows { strips, .. } = self.content { strips } else { 1 };
        for strip in 0..strips {
            for part in &self.parts {
                let length = (part.end - part.start) / strips;
                let bytes = spool.slice(part.start + strip * length, length);
                io::copy(
                    &mut BufReader::with_capacity(length.min(READ_SIZE) as usize, bytes),
                    out,
                )?;
            }
        }
        Ok(())
    }

    fn write_member(
        &self,
        spool: &Region,
        archive: &mut ZipArchiveWriter<&mut dyn Write>,
    ) -> io::Result<()> {
        let method =
            if self.is_compressed { CompressionMethod::DEFLATE } else { CompressionMethod::STORE };
        let file = archive.new_file(self.name.as_str()).compression_method(method);
        let (mut entry, config) = file.start().map_err(io::Error::other)?;
        let sizes = if self.is_compressed {
            let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Default::default()));
            self.write(spool, &mut writer)?;
            let (encoder, sizes) = writer.finish().map_err(io::Error::other)?;
            encoder.finish()?;
            sizes
        } else {
            let mut writer = config.wrap(&mut entry);
            self.write(spool, &mut writer)?;
            let (_, sizes) = writer.finish().map_err(io::Error::other)?;
            sizes
        };
        entry.finish(sizes).map(drop).map_err(io::Error::other)
    }
}
