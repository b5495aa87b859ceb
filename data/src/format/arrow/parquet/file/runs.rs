//! The runs in which a page stores its levels, and its indexes into a dictionary.
//!
//! A run has one value many times, or packed bits. Testing the runs of levels is far cheaper than
//! expanding them to a level for each value.

use std::iter::repeat_n;

use crate::word::block_at;

enum LevelRun<'a> {
    Repeated {
        count: usize,
        value: u32,
    },
    /// Groups of eight values, of which the last may be padding.
    Packed(&'a [u8]),
}

/// Takes the next run of values that have `width` bits, which is at most 32.
fn take_run<'a>(bytes: &mut &'a [u8], width: usize) -> Option<LevelRun<'a>> {
    const LONGEST_HEADER: usize = 4;
    let length = bytes.iter().take(LONGEST_HEADER).position(|byte| byte & 0x80 == 0)? + 1;
    let header = bytes
        .split_off(..length)?
        .iter()
        .rfold(0, |high, byte| high << 7 | usize::from(byte & 0x7F));
    Some(match header & 1 {
        0 => {
            let value = bytes
                .split_off(..width.div_ceil(8))?
                .iter()
                .rfold(0, |high, &byte| high << 8 | u32::from(byte));
            LevelRun::Repeated { count: header >> 1, value }
        }
        _ => LevelRun::Packed(bytes.split_off(..(header >> 1) * width)?),
    })
}

/// Whether all of `count` definition levels are the highest, so that no value is null.
pub fn are_all_defined(mut bytes: &[u8], highest: u32, count: usize) -> bool {
    let mut seen = 0;
    while seen < count {
        match take_run(&mut bytes, u8::BITS as usize) {
            Some(LevelRun::Repeated { count, value }) if value == highest => seen += count,
            _ => return false,
        }
    }
    true
}

/// Whether `count` repetition levels of one bit start a list at every `length` values and nowhere
/// else. `before` values of the column come before them.
pub fn are_even(mut bytes: &[u8], length: usize, before: usize, count: usize) -> bool {
    let (mut seen, mut next_start) = (0, before.next_multiple_of(length) - before);
    while seen < count {
        match take_run(&mut bytes, 1) {
            Some(LevelRun::Repeated { count, value: 1 }) => seen += count,
            Some(LevelRun::Packed(groups)) => {
                for &levels in groups {
                    let mut starts = !levels;
                    while starts != 0 && seen + (starts.trailing_zeros() as usize) < count {
                        if seen + starts.trailing_zeros() as usize != next_start {
                            return false;
                        }
                        (next_start, starts) = (next_start + length, starts & (starts - 1));
                    }
                    seen += u8::BITS as usize;
                }
            }
            // Some writers make a run of each single start.
            Some(LevelRun::Repeated { count: 1, value: 0 }) if seen == next_start => {
                (seen, next_start) = (seen + 1, next_start + length);
            }
            _ => return false,
        }
    }
    next_start >= count
}

/// The `count` indexes in the values of a page, whose first byte is their width in bits.
pub fn indexes(mut bytes: &[u8], count: usize) -> Option<Vec<u32>> {
    let width = usize::from(*bytes.split_off_first()?);
    let mask = (1..=32).contains(&width).then(|| u32::MAX >> (32 - width))?;
    let mut indexes = Vec::with_capacity(count);
    while let wanted @ 1.. = count - indexes.len() {
        match take_run(&mut bytes, width)? {
            LevelRun::Repeated { count, value } => {
                indexes.extend(repeat_n(value, count.min(wanted)))
            }
            LevelRun::Packed(groups) => {
                let index = |bit: usize| u64::from_le_bytes(block_at(groups, bit / 8)) >> (bit % 8);
                let places = 0..wanted.min(8 * groups.len() / width);
                indexes.extend(places.map(|place| index(place * width) as u32 & mask));
            }
        }
    }
    Some(indexes)
}

/// Adds to `values` what `count` indexes of `width` bits stand for.
pub fn look_up(
    mut bytes: &[u8],
    width: usize,
    count: usize,
    dictionary: &[i8; 256],
    values: &mut Vec<i8>,
) -> Option<()> {
    let end = values.len() + count;
    while values.len() < end {
        match take_run(&mut bytes, width)? {
            LevelRun::Repeated { count, value } => {
                values.resize(end.min(values.len() + count), *dictionary.get(value as usize)?)
            }
            LevelRun::Packed(groups) => match width {
                1 => unpack::<1>(groups, dictionary, values),
                2 => unpack::<2>(groups, dictionary, values),
                3 => unpack::<3>(groups, dictionary, values),
                4 => unpack::<4>(groups, dictionary, values),
                5 => unpack::<5>(groups, dictionary, values),
                _ => return None,
            },
        }
    }
    values.truncate(end);
    Some(())
}

/// Five bits are enough for the cells of any board. Eight values of `WIDTH` bits take `WIDTH` bytes.
fn unpack<const WIDTH: usize>(groups: &[u8], dictionary: &[i8; 256], values: &mut Vec<i8>) {
    let (groups, start) = (groups.as_chunks::<WIDTH>().0, values.len());
    values.resize(start + 8 * groups.len(), 0);
    for (group, values) in groups.iter().zip(values[start..].as_chunks_mut::<8>().0) {
        let mut word = [0; 8];
        word[..WIDTH].copy_from_slice(group);
        let bits = u64::from_le_bytes(word);
        for (index, value) in values.iter_mut().enumerate() {
            *value = dictionary[(bits >> (index * WIDTH)) as usize % (1 << WIDTH)];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A start and seven more levels, packed, and then a run of so many levels that go on.
    fn list(length: u8) -> [u8; 4] {
        [3, 0xFE, (length - 8) << 1, 1]
    }

    #[test]
    fn lists_must_start_exactly_on_time() {
        let are_even = |lengths: &[u8], before| {
            let bytes: Vec<u8> = lengths.iter().flat_map(|&length| list(length)).collect();
            are_even(&bytes, 16, before, lengths.iter().map(|&length| usize::from(length)).sum())
        };
        assert!(are_even(&[16, 16, 16], 0) && are_even(&[16, 9], 32));
        for lengths in [&[15, 17][..], &[17, 15], &[16, 17], &[32]] {
            assert!(!are_even(lengths, 0), "{lengths:?}");
        }
        assert!(!are_even(&[16], 15));
    }

    #[test]
    fn one_null_or_too_few_levels_are_noticed() {
        assert!(are_all_defined(&[0x90, 0x03, 3], 3, 200));
        assert!(!are_all_defined(&[0x90, 0x03, 3], 3, 201));
        assert!(!are_all_defined(&[0x90, 0x03, 3, 2, 2], 3, 201));
    }
}
