//! The engine's rules, with the faults and their places chosen by the fuzzer.

#![no_main]

use fastrand::Rng;
use sudoku_check_fuzz::dataset::{Dataset, spoil};
use sudoku_check_fuzz::{rules, same};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((seed, faults)) = data.split_first_chunk() else { return };
    let seed = u32::from_le_bytes(*seed).into();
    let (mut dataset, mut rng) = (Dataset::new(seed, 12), Rng::with_seed(seed));
    // Weak names need one whole board in each field.
    let is_whole = |record| Dataset(vec![record]).counts().malformed == 0;
    let kept = dataset.0.iter().cloned().position(is_whole);
    for &[place, kind] in faults.as_chunks().0 {
        let (record, field) = (usize::from(place) / 2 % 12, usize::from(place) % 2);
        if Some(record) != kept {
            spoil(&mut dataset.0[record][field], kind % 10, &mut rng);
        }
    }
    match seed % 3 {
        0 => rules::assert_counts(&dataset, seed),
        1 => rules::assert_damage_never_helps(seed),
        _ => same::assert_on_scattered_damage(seed / 3),
    }
});
