//! The engine's rules, with the faults and their places chosen by the fuzzer.

#![no_main]

use fastrand::Rng;
use sudoku_check_fuzz::dataset::{Dataset, Fault};
use sudoku_check_fuzz::size::Size;
use sudoku_check_fuzz::{rules, same};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((seed, faults)) = data.split_first_chunk() else { return };
    let seed = u32::from_le_bytes(*seed).into();
    // The largest boards would take most of the time.
    let sizes = [Size::NINE, Size::NINE, Size(2, 2), Size(2, 3), Size(2, 4)];
    let size = sizes[seed as usize % sizes.len()];
    let (mut dataset, mut rng) = (Dataset::new(seed, size, 12), Rng::with_seed(seed));
    // Weak names need one whole board in each field.
    let (kept, width) = (dataset.first_whole(), dataset.width());
    for &[place, kind] in faults.as_chunks().0 {
        let (record, field) = (usize::from(place) / width % 12, usize::from(place) % width);
        if Some(record) != kept {
            let fault = Fault::ALL[usize::from(kind) % Fault::ALL.len()];
            fault.plant(&mut dataset.records[record][field], size, &mut rng);
        }
    }
    match seed % 4 {
        0 => rules::assert_counts(&dataset, seed),
        1 => rules::assert_damage_never_helps(seed, size),
        2 => rules::assert_a_wrong_answer_never_passes(seed, size),
        _ => same::assert_on_scattered_damage(seed / 4, size),
    }
});
