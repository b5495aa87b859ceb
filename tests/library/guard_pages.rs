//! Every back end and batch shape, with its data against an unreadable page on either side.

#![allow(unsafe_code)]

use sudoku_check::{Backend, Batch, Verdict, check_digits, check_text};

use crate::oracle::{self, assert_batch};
use crate::samples;

/// A multiple of every page size.
const SPAN: usize = 1 << 16;

/// Readable memory between two unreadable spans.
fn fenced() -> &'static mut [u8] {
    // SAFETY: the mapping is new and never freed, and its middle third is made readable and writable.
    unsafe {
        let all = libc::mmap(
            std::ptr::null_mut(),
            3 * SPAN,
            libc::PROT_NONE,
            libc::MAP_PRIVATE | libc::MAP_ANON,
            -1,
            0,
        );
        assert_ne!(all, libc::MAP_FAILED);
        assert_eq!(libc::mprotect(all.add(SPAN), SPAN, libc::PROT_READ | libc::PROT_WRITE), 0);
        std::slice::from_raw_parts_mut(all.add(SPAN).cast(), SPAN)
    }
}

#[test]
fn nothing_is_read_outside_the_slice() {
    let memory = fenced();
    for (count, is_text, at_end) in
        (1..=70).flat_map(|count| (0..4).map(move |case| (count, case % 2 == 0, case < 2)))
    {
        let texts = samples::boards(count as u64, count);
        let expected: Vec<Verdict> = texts.iter().map(oracle::verdict).collect();
        for stride in [81, 82, 200] {
            let length = (count - 1) * stride + 81;
            let bytes = &mut memory[if at_end { SPAN - length } else { 0 }..][..length];
            let offsets: Vec<usize> = (0..count).map(|index| index * stride).collect();
            for (text, &start) in texts.iter().zip(&offsets) {
                bytes[start..][..81].copy_from_slice(&if is_text {
                    *text
                } else {
                    oracle::digits(text)
                });
            }
            let check_one = if is_text { check_text } else { check_digits };
            let ends =
                [bytes.first_chunk(), bytes.last_chunk()].map(|cells| check_one(cells.unwrap()));
            assert_eq!(ends, [expected[0], expected[count - 1]]);

            let mut batches = match is_text {
                true => {
                    vec![Batch::text_strided(bytes, stride, count), Batch::text_at(bytes, &offsets)]
                }
                false => vec![
                    Batch::digits_strided(bytes, stride, count),
                    Batch::digits_at(bytes, &offsets),
                ],
            };
            let packed = if is_text { Batch::text } else { Batch::digits };
            batches.extend((stride == 81).then(|| Ok(packed(bytes.as_chunks().0))));
            for batch in batches.into_iter().map(Result::unwrap) {
                assert_batch(batch, &expected);
                for backend in Backend::available() {
                    let mut solved = vec![false; count];
                    batch.with_backend(backend).solves_into(batch, &mut solved).unwrap();
                    assert!(
                        solved
                            .into_iter()
                            .eq(expected.iter().map(|&verdict| verdict == Verdict::Solved))
                    );
                }
            }
        }
    }
}
