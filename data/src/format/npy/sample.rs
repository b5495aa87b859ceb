//! What the first boards of an array are.

use super::array::Array;
use super::decode::{decode, readings, string};
use crate::failure::Result;
use crate::plan::{Evidence, Finding, sample};
use crate::sheet::{Buffer, Column};
use crate::source::Input;
use crate::tree::likeness::are_measures;
use crate::tree::{Likeness, SampledValue};
use crate::value::{Blank, Damage, Reading, Seek, Sought};

impl Array {
    /// A stream is left where it stands.
    pub fn sample(&self, input: &mut Input) -> Result<Evidence> {
        let (header, mut buffer) = (&self.header, Buffer::default());
        let mut evidence = sample(|reach| {
            let most = (reach.bytes / header.board_size()).clamp(1, reach.rows);
            let count = header.boards.min(most as u64) as usize;
            let bytes = match self.region {
                Some(_) => self.bytes(None, 0, count, &mut buffer)?,
                None => input.peek(count * header.board_size())?,
            };
            let evidence = if header.is_text() {
                self.sample_texts(bytes)
            } else {
                self.sample_numbers(bytes)
            };
            let has_more = header.boards > count as u64;
            let is_in_doubt = header.is_text() && evidence.boards == 0 && has_more;
            Ok(Finding::new(evidence, is_in_doubt))
        })?;
        evidence.seen = header.boards;
        // Numbers in the shape of boards are boards, however bad.
        evidence.is_certain = !header.is_text();
        Ok(evidence)
    }

    fn sample_texts(&self, bytes: &[u8]) -> Evidence {
        let mut evidence = Evidence::default();
        if self.header.cells > 1 {
            let boards = readings(bytes, &self.header, self.notation, Seek::Either);
            for (row, Sought { reading, .. }) in (0..).zip(boards) {
                evidence.add(row, SampledValue::of_spread(reading));
            }
            return evidence;
        }
        for (row, text) in (0..).zip(bytes.chunks(self.header.size)) {
            let value = SampledValue::of_text(string(text, &self.header).as_bytes(), self.notation);
            // An array is read as one field, so its texts are not divided.
            evidence.add(row, SampledValue { halves: None, ..value });
        }
        evidence
    }

    fn sample_numbers(&self, bytes: &[u8]) -> Evidence {
        let (mut evidence, mut column) = (Evidence::default(), Column::default());
        let shape = self.notation.shape();
        column.reset(self.header.sizes);
        column.gather(&[]);
        decode(bytes, &self.header, self.notation, (Blank::default(), Seek::Strictly), &mut column);
        for row in 0..column.len() {
            let digits = column.digits(&[], row);
            let strays = digits.iter().filter(|&&digit| usize::from(digit) > shape.side()).count();
            let value = match column.damage(row) {
                Some(damage @ Damage::StrayNumber { .. }) if are_measures(strays, shape) => {
                    SampledValue::new(Reading::Damaged(damage), Likeness::Measures)
                }
                Some(damage) => SampledValue::from(&Reading::Damaged(damage)),
                None => SampledValue::from(&Reading::Board(digits, None)),
            };
            evidence.add(row as u64, value);
        }
        evidence
    }
}
