//! Batches of every shape, with lengths around every internal boundary.

use sudoku_check::{Backend, Batch, BatchError, Summary, Verdict};

use crate::oracle::{self, assert_batch, assert_counts};
use crate::samples::{self, PUZZLE, SOLUTION};

fn around(boundaries: &[usize]) -> impl Iterator<Item = usize> {
    boundaries.iter().flat_map(|boundary| boundary - 1..=boundary + 1)
}

#[test]
fn every_shape_around_lanes_and_blocks() {
    for count in (0..=66).chain(around(&[128, 256, 2048, 4096, 4096 + 16, 4096 + 32])) {
        let texts = samples::boards(count as u64, count);
        let expected: Vec<Verdict> = texts.iter().map(oracle::verdict).collect();
        let numbers: Vec<_> = texts.iter().map(oracle::digits).collect();
        let [text_lines, number_lines] = [&texts, &numbers].map(|boards| {
            boards.iter().map(|board| &board[..]).collect::<Vec<_>>().join(&b"\r\n"[..])
        });
        let backwards: Vec<usize> = (0..count).rev().map(|index| index * 83).collect();
        let reversed: Vec<Verdict> = expected.iter().rev().copied().collect();

        assert_batch(Batch::text(&texts), &expected);
        assert_batch(Batch::text_strided(&text_lines, 83, count).unwrap(), &expected);
        assert_batch(Batch::digits_strided(&number_lines, 83, count).unwrap(), &expected);
        assert_batch(Batch::text_at(&text_lines, &backwards).unwrap(), &reversed);
        assert_batch(Batch::digits_at(&number_lines, &backwards).unwrap(), &reversed);
        oracle::assert_pairs(&texts, &texts);
        assert_eq!(
            (Batch::text(&texts).len(), Batch::text(&texts).is_empty()),
            (count, count == 0)
        );
    }
}

#[test]
fn parallel_around_chunks() {
    let some = samples::boards(1, 1009);
    let verdicts: Vec<Verdict> = some.iter().map(oracle::verdict).collect();
    for count in [0, 100].into_iter().chain(around(&[65_536, 65_536 + 8192])) {
        let texts: Vec<_> = some.iter().copied().cycle().take(count).collect();
        let expected: Vec<Verdict> = verdicts.iter().copied().cycle().take(count).collect();
        let (batch, mut found, mut solved) =
            (Batch::text(&texts), vec![Verdict::Partial; count], vec![false; count]);
        batch.par_check_into(&mut found).unwrap();
        batch.par_solves_into(batch, &mut solved).unwrap();
        assert!(
            found == expected
                && solved
                    .into_iter()
                    .eq(expected.iter().map(|&verdict| verdict == Verdict::Solved))
        );
        assert_counts(batch.par_summary(), &expected);
    }
}

#[test]
fn a_wrong_length_is_an_error_and_writes_nothing() {
    for count in [1, 70_000] {
        let (batch, longer) = (
            Batch::text_strided(SOLUTION, 0, count).unwrap(),
            Batch::text_strided(PUZZLE, 0, count + 1).unwrap(),
        );
        let (mut verdicts, mut answers) =
            (vec![Verdict::Conflict; count + 1], vec![false; count + 1]);
        for outcome in [
            batch.check_into(&mut verdicts),
            batch.par_check_into(&mut verdicts),
            batch.solves_into(batch, &mut answers),
            batch.solves_into(longer, &mut answers[1..]),
            batch.completes_into(batch, &mut answers),
            batch.completes_into(longer, &mut answers[1..]),
            batch.par_solves_into(batch, &mut answers),
            batch.par_solves_into(longer, &mut answers[1..]),
        ] {
            assert_eq!(
                outcome.unwrap_err().to_string(),
                format!("a length of {} for a batch of {count} boards", count + 1)
            );
        }
        assert!(!verdicts.contains(&Verdict::Solved) && !answers.contains(&true));
    }
}

#[test]
fn a_board_past_the_end_is_an_error() {
    let bytes = [0; 200];
    let culprit = |batch: Result<Batch<'_>, BatchError>| match batch {
        Err(BatchError::OutOfBounds { board, .. }) => Some(board),
        _ => None,
    };
    assert_eq!(
        [119, 120, usize::MAX].map(|stride| culprit(Batch::text_strided(&bytes, stride, 2))),
        [None, Some(1), Some(1)]
    );
    assert_eq!(culprit(Batch::digits_strided(&bytes, usize::MAX / 2 + 1, 3)), Some(2));
    assert_eq!(culprit(Batch::text_strided(&[], usize::MAX, 0)), None);
    for start in [
        120,
        200,
        201,
        usize::MAX / 2,
        usize::MAX / 2 + 1,
        usize::MAX / 2 + 200,
        usize::MAX - 80,
        usize::MAX,
    ] {
        assert_eq!(culprit(Batch::text_at(&bytes, &[119, start, 0])), Some(1));
        assert_eq!(culprit(Batch::text_at(&bytes, &[start, start])), Some(0));
        assert_eq!(culprit(Batch::text_at(&bytes[..80], &[start])), Some(0));
    }
    assert_eq!(
        Batch::digits_at(&bytes[..80], &[0]).unwrap_err().to_string(),
        "the board at index 0 ends past the bytes given"
    );
}

/// Short lengths, and numbers near the ends of `usize` and `isize` or that wrap when multiplied.
fn extremes() -> impl Iterator<Item = usize> + Clone {
    let around = |middle: usize| (0..200).map(move |step| (middle - 100).wrapping_add(step));
    [100, usize::MAX / 4, usize::MAX / 3, usize::MAX / 2, usize::MAX - 99]
        .into_iter()
        .flat_map(around)
}

#[test]
fn a_batch_is_made_exactly_when_every_board_lies_within_the_bytes() {
    for length in 0..=170 {
        let bytes = &[0; 170][..length];
        let fits = |start: u128| start + 81 <= length as u128;
        for number in extremes() {
            for offsets in [&[number][..], &[0, number], &[number, 0], &[number; 9], &[]] {
                let expected = offsets.iter().all(|&start| fits(start as u128));
                for batch in [Batch::text_at(bytes, offsets), Batch::digits_at(bytes, offsets)] {
                    assert_eq!(batch.is_ok(), expected, "{offsets:?} in {length} bytes");
                }
            }
            let few = [0, 1, 2, 3, 4, 5, usize::MAX / 2 + 2, usize::MAX];
            for (stride, count) in few.into_iter().flat_map(|few| [(number, few), (few, number)]) {
                let expected = count == 0 || fits(stride as u128 * (count as u128 - 1));
                for make in [Batch::text_strided, Batch::digits_strided] {
                    let context = (stride, count, length);
                    assert_eq!(make(bytes, stride, count).is_ok(), expected, "{context:?}");
                }
            }
        }
    }
}

#[test]
fn summaries_add_up_past_32_bits() {
    let mut total: Summary = Batch::text(&[*PUZZLE, *SOLUTION, [b'1'; 81], [b'x'; 81]]).summary();
    (0..33).for_each(|_| total += total);
    assert_eq!([total.partial, total.solved, total.conflict, total.malformed], [1 << 33; 4]);
}

#[test]
fn line_feeds_are_vouched_for_only_if_all_are_there() {
    for (count, backend) in
        (1..=70).flat_map(|count| Backend::available().map(move |own| (count, own)))
    {
        let texts = samples::boards(count as u64, count);
        let lines: Vec<u8> = texts.iter().flat_map(|text| [&text[..], b"\n"].concat()).collect();
        let sees_line_feeds = |lines: &[u8]| {
            let batch = Batch::text_strided(lines, 82, count).unwrap().with_backend(backend);
            let mut verdicts = vec![Verdict::Partial; count];
            let saw_them = batch.check_lines_into(&mut verdicts).unwrap();
            assert!(verdicts.into_iter().eq(texts.iter().map(oracle::verdict)));
            saw_them
        };
        assert!(sees_line_feeds(&lines) || count < 32 || backend.name() == "scalar");
        assert!(!sees_line_feeds(&lines[..lines.len() - 1]));
        for line in 0..count {
            let mut joined = lines.clone();
            joined[line * 82 + 81] ^= 1 << (line % 8);
            assert!(!sees_line_feeds(&joined), "line {line} of {count}, on {backend:?}");
        }
    }
}
