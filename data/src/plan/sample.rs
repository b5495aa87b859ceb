//! The one sampler: how much of an input is looked at.
//!
//! A format is asked to look at ever more of its input by [`sample`]. It turns what it finds into
//! [`Value`](crate::tree::Value)s, and adds each to the [`Evidence`](super::Evidence) of its field.

use crate::failure::Result;
use crate::limits::{SAMPLE_ROWS, SAMPLES};

/// How far into an input a sample goes. It does not depend on how the input arrives.
#[derive(Clone, Copy)]
pub struct Reach {
    /// For text.
    pub bytes: usize,
    /// For arrays and columns.
    pub rows: usize,
    /// Whether no longer sample will be taken.
    pub is_last: bool,
}

/// What a format makes of a sample.
pub enum Finding<T> {
    Settled(T),
    /// A longer sample might show something else.
    InDoubt(T),
}

impl<T> Finding<T> {
    pub fn new(found: T, is_in_doubt: bool) -> Self {
        if is_in_doubt { Self::InDoubt(found) } else { Self::Settled(found) }
    }
}

/// Has `look` take longer and longer samples, until one settles it or none is left.
pub fn sample<T>(mut look: impl FnMut(Reach) -> Result<Finding<T>>) -> Result<T> {
    let mut step = 0;
    loop {
        let is_last = step + 1 == SAMPLES.len();
        match look(Reach { bytes: SAMPLES[step], rows: SAMPLE_ROWS[step], is_last })? {
            Finding::InDoubt(_) if !is_last => step += 1,
            Finding::Settled(found) | Finding::InDoubt(found) => return Ok(found),
        }
    }
}
