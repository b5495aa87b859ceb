//! Counting the units of a 9x9 board that repeat a digit.

/// Each digit has a bit, and the bits of a unit add up to their union exactly when none repeats. A
/// word has a field of 16 bits for each stack of boxes, so it tests three columns or boxes at once.
pub(super) fn in_conflict(digits: &[u8; 81]) -> u8 {
    /// For each stack, the bit of each digit. It has an entry for every byte, to need no bounds check.
    static BITS: [[u64; 256]; 3] = {
        let (mut bits, mut index) = ([[0; 256]; 3], 0);
        while index < 3 * 9 {
            let (stack, digit) = (index / 9, index % 9 + 1);
            bits[stack][digit] = 1 << (16 * stack + digit - 1);
            index += 1;
        }
        bits
    };
    // Each field of the count has that of one stack.
    let (mut columns, mut count) = ([Units::default(); 3], 0);
    for band in digits.as_chunks::<27>().0 {
        let mut boxes = Units::default();
        for cells in band.as_chunks::<9>().0 {
            let mut thirds = Units::default();
            let words = [
                [cells[0], cells[3], cells[6]],
                [cells[1], cells[4], cells[7]],
                [cells[2], cells[5], cells[8]],
            ];
            for (columns, &[left, middle, right]) in columns.iter_mut().zip(&words) {
                let bits = BITS[0][usize::from(left)]
                    | BITS[1][usize::from(middle)]
                    | BITS[2][usize::from(right)];
                thirds.add(Units { sum: bits, union: bits });
                columns.add(Units { sum: bits, union: bits });
            }
            let union = thirds.union | thirds.union >> 16 | thirds.union >> 32;
            count += u64::from(sum_of_fields(thirds.sum) != union as u16);
            boxes.add(thirds);
        }
        count += boxes.repeats();
    }
    sum_of_fields(count + columns.map(Units::repeats).iter().sum::<u64>()) as u8
}

/// The bits of the digits in three units, one in each field.
#[derive(Clone, Copy, Default)]
struct Units {
    sum: u64,
    union: u64,
}

impl Units {
    #[inline(always)]
    fn add(&mut self, more: Self) {
        self.sum += more.sum;
        self.union |= more.union;
    }

    /// A 1 in the field of each unit that repeats a digit.
    #[inline(always)]
    fn repeats(self) -> u64 {
        (self.sum - self.union + 0x7FFF_7FFF_7FFF) >> 15 & 0x0001_0001_0001
    }
}

#[inline(always)]
fn sum_of_fields(word: u64) -> u16 {
    (word + (word >> 16) + (word >> 32)) as u16
}

#[cfg(test)]
#[test]
fn every_back_end_counts_as_this_does() {
    let mut rng = fastrand::Rng::with_seed(27);
    for _ in 0..5000 {
        let mut digits =
            core::array::from_fn(|cell| ((cell / 9 * 3 + cell / 27 + cell) % 9 + 1) as u8);
        for _ in 0..rng.usize(..12) * rng.usize(..12) {
            digits[rng.usize(..81)] = if rng.u8(..8) == 0 { rng.u8(..) } else { rng.u8(..=9) };
        }
        for backend in super::Backend::available() {
            assert_eq!(backend.units_in_conflict(&digits), in_conflict(&digits), "{digits:?}");
        }
    }
}
