//! An array with one value for each record, which `--by` names.

use super::decode::string;
use super::description::Description;
use super::header::{Header, ValueKind};
use crate::failure::{Result, refuse};
use crate::sheet::Tags;
use crate::source::Input;

pub struct TagArray {
    header: Header,
    /// It stands at the next value.
    input: Input,
}

impl TagArray {
    pub fn open(mut input: Input, records: u64) -> Result<Self> {
        let description = Description::read(&mut input)?;
        let fits = matches!(description.axes[..], [length] | [length, 1] if length == records);
        match Header::of_one_value(&description) {
            Ok(header) if fits => Ok(Self { header, input }),
            _ => refuse!(
                Unequal,
                "--by needs {records} numbers or strings, but {} has the shape ({}) and the type {}",
                input.name,
                description.shape(),
                description.descr
            ),
        }
    }

    /// Gives the first `count` rows the next values.
    pub fn fill(&mut self, count: usize, tags: &mut Tags) -> Result<()> {
        let Header { kind, size, is_big_endian, .. } = self.header;
        for row in 0..count {
            if self.input.peek(size)?.len() < size {
                refuse!(Corrupt, "the array {} is cut off", self.input.name);
            }
            let bytes = self.input.consume(size);
            let bits = || {
                let add = |bits: u64, &byte: &u8| bits << u8::BITS | u64::from(byte);
                if is_big_endian { bytes.iter().fold(0, add) } else { bytes.iter().rfold(0, add) }
            };
            match (kind, size) {
                (ValueKind::Bytes | ValueKind::Unicode, _) => {
                    tags.set(row, string(bytes, &self.header).as_bytes())
                }
                (ValueKind::Unsigned, _) => tags.set(row, bits().to_string().as_bytes()),
                (ValueKind::Signed, _) => {
                    let unused = u64::BITS - size as u32 * u8::BITS;
                    tags.set(row, ((bits() << unused) as i64 >> unused).to_string().as_bytes());
                }
                (ValueKind::Float, 2) => {
                    tags.set_number(row, half::f16::from_bits(bits() as u16).into())
                }
                (ValueKind::Float, 4) => tags.set_number(row, f32::from_bits(bits() as u32).into()),
                (ValueKind::Float, _) => tags.set_number(row, f64::from_bits(bits())),
            }
        }
        Ok(())
    }
}
