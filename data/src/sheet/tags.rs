//! The tag of a row is its value in a field with no boards: that of `--by` or of `--on`, or its key.

use std::ops::{Index, IndexMut, Range};

use crate::plan::TagUse;

/// The tags of a sheet, for each use.
#[derive(Default)]
pub struct AllTags([Tags; 3]);

impl AllTags {
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Tags::clear);
    }

    pub fn only(&self, used_for: TagUse) -> Self {
        let mut tags = Self::default();
        tags[used_for] = self[used_for].clone();
        tags
    }

    /// Gives a row the tags that another sheet has in the row `from`.
    pub fn copy(&mut self, row: usize, other: &Self, from: usize) {
        for (own, theirs) in self.0.iter_mut().zip(&other.0) {
            own.has_unfit |= theirs.has_unfit;
            if let Some(tag) = theirs.get(from) {
                own.set(row, tag);
            }
        }
    }
}

impl Index<TagUse> for AllTags {
    type Output = Tags;

    fn index(&self, used_for: TagUse) -> &Tags {
        &self.0[used_for as usize]
    }
}

impl IndexMut<TagUse> for AllTags {
    fn index_mut(&mut self, used_for: TagUse) -> &mut Tags {
        &mut self.0[used_for as usize]
    }
}

#[derive(Clone, Default)]
pub struct Tags {
    text: Vec<u8>,
    /// For each row up to the last with a tag, where that is in the text.
    places: Vec<Option<Range<usize>>>,
    /// Whether some value could not be a tag, as a list cannot.
    pub has_unfit: bool,
}

impl Tags {
    fn clear(&mut self) {
        self.text.clear();
        self.places.clear();
        self.has_unfit = false;
    }

    /// Rows must be given in order. One that is left out has no tag.
    #[inline]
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

    #[inline]
    pub fn get(&self, row: usize) -> Option<&[u8]> {
        Some(&self.text[self.places.get(row)?.clone()?])
    }
}
