//! The tag of a row is its value in the field that `--by` names.

use std::ops::Range;

#[derive(Default)]
pub struct Tags {
    text: Vec<u8>,
    /// For each row up to the last with a tag, where that is in the text.
    places: Vec<Option<Range<usize>>>,
    /// Whether some value could not be a tag, as a list cannot.
    pub has_unfit: bool,
}

impl Tags {
    pub fn clear(&mut self) {
        self.text.clear();
        self.places.clear();
        self.has_unfit = false;
    }

    /// Rows must be given in order. One that is left out has no tag.
    pub fn set(&mut self, row: usize, tag: &[u8]) {
        self.places.resize(row, None);
        self.places.push(Some(self.text.len()..self.text.len() + tag.len()));
        self.text.extend_from_slice(tag);
    }

    /// A fraction that was stored in 32 bits is written as it was then, and not as `0.10000000149`.
    pub fn set_number(&mut self, row: usize, number: f64) {
        let is_short = number.fract() != 0.0 && f64::from(number as f32) == number;
        let text = if is_short { (number as f32).to_string() } else { number.to_string() };
        self.set(row, text.as_bytes());
    }

    pub fn get(&self, row: usize) -> Option<&[u8]> {
        Some(&self.text[self.places.get(row)?.clone()?])
    }
}
