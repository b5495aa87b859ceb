//! NumPy arrays: one `.npy` file, or several of one length that are read row by row together.

mod array;
mod arrays;
mod decode;
mod description;
mod header;
mod sample;
mod siblings;
mod tags;

use array::Array;
use arrays::{Arrays, OpenArray};
pub use description::Description;
pub use header::Header;
pub use siblings::{Siblings, group_siblings, is_stacked};

use super::reader::Reader;
use crate::failure::Result;
use crate::options::Options;
use crate::place::{Label, Locator};
use crate::plan::{Candidate, FileFormat, Frame, Plan, expect_named_fields, no_boards};
use crate::source::{Input, Member, stem_of};

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// Opens one file. Its fields are its parts: one, or a puzzle and an answer at each index.
pub fn open(mut input: Input, options: &Options) -> Result<Box<dyn Reader>> {
    let name = input.name.clone();
    let mut plan = Plan::new(&name, FileFormat::Npy, Locator::Index);
    if options.is_for_a_copy {
        let region = input.rest()?;
        plan.frame = Frame::Arrays(vec![Member::from_region(&name, region.clone())]);
        input = Input::from_region(name.clone(), region);
    }
    let array = Array::open(&mut input, options.notation())?;
    let mut parts = vec![array.clone(); array.header.parts];
    let mut candidates = Vec::new();
    for (index, part) in parts.iter_mut().enumerate() {
        part.part = index;
        let label = if array.header.parts == 1 { Label::Sole } else { Label::Number(index + 1) };
        let mut candidate = Candidate::new(label, index + 1, part.sample(&mut input)?);
        // A flag may call it by the name of its file.
        candidate
            .path
            .extend(options.named_fields().find(|field| *field == stem_of(&name)).cloned());
        candidates.push(candidate);
    }
    expect_named_fields(&candidates, options)?;
    let plan = plan.for_fields(&candidates, options);
    if plan.fields.is_empty() {
        return Err(no_boards(&candidates, options));
    }
    // The two parts of a pair are read from their region, and the second needs no stream.
    let inputs = [input, Input::new(name, std::io::empty())];
    let fields = plan.fields.iter().zip(inputs);
    let arrays =
        fields.map(|(field, input)| OpenArray { array: parts[field.source].clone(), input });
    let arrays = arrays.collect();
    Ok(Box::new(Arrays::new(plan, arrays, None, options.notation())))
}
