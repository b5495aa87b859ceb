//! Testing the bytes that are the same in every record, eight at a time.

use super::Starts;

const WORD: usize = size_of::<u64>();
/// Records that are tested at once.
const RUN: usize = 8;

/// Up to eight bytes that every record has.
#[derive(Clone, Copy, PartialEq)]
pub struct Constant {
    /// From the start of its segment.
    offset: usize,
    mask: u64,
    bytes: u64,
}

impl Constant {
    /// As many as `text` needs, which lies at `offset` in its segment.
    pub fn covering(text: &[u8], offset: usize) -> impl Iterator<Item = Self> {
        (offset..).step_by(WORD).zip(text.chunks(WORD)).map(|(offset, chunk)| {
            let mut bytes = [0; WORD];
            bytes[..chunk.len()].copy_from_slice(chunk);
            let mask = u64::MAX >> (8 * (WORD - chunk.len()));
            Self { offset, mask, bytes: u64::from_le_bytes(bytes) }
        })
    }

    /// How many segments have it, before the first that does not.
    #[inline(always)]
    pub fn count(&self, text: &[u8], starts: Starts<'_>) -> usize {
        let sure = self.count_by_runs(text, starts).unwrap_or(0) * RUN;
        let has_it = |&&start: &&u32| self.is_at(text, start as usize);
        sure + starts.offsets[sure..].iter().take_while(has_it).count()
    }

    /// The same for whole runs of segments, with one branch for each.
    #[inline(never)]
    fn count_by_runs(self, text: &[u8], Starts { offsets, stride }: Starts<'_>) -> Option<usize> {
        let differences = |text: &[u8], at: usize| {
            Some(u64::from_le_bytes(*text.get(at..at + WORD)?.first_chunk()?) ^ self.bytes)
        };
        let has_it = |text: &[u8], starts: [usize; RUN]| {
            let all = starts.iter().try_fold(0, |all, &at| Some(all | differences(text, at)?));
            all.is_some_and(|all| all & self.mask == 0)
        };
        let (text, runs) = (text.get(self.offset..)?, offsets.as_chunks::<RUN>().0);
        if stride < WORD {
            return Some(
                runs.iter().take_while(|run| has_it(text, run.map(|at| at as usize))).count(),
            );
        }
        // Bounds are then checked only once.
        let starts = std::array::from_fn(|index| index * stride);
        let texts = text.get(*offsets.first()? as usize..)?.chunks_exact(RUN * stride);
        Some(texts.take(runs.len()).take_while(|text| has_it(text, starts)).count())
    }

    /// Whether the segment that starts at `segment` has it.
    #[inline(always)]
    pub fn is_at(&self, text: &[u8], segment: usize) -> bool {
        let start = segment + self.offset;
        let word = text.get(start..start + WORD).and_then(|word| word.try_into().ok());
        word.is_some_and(|word| u64::from_le_bytes(word) & self.mask == self.bytes)
    }
}
