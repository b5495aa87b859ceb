//! Every record is accounted for, damage never helps, and form does not matter.

use fastrand::Rng;
use sudoku_check_data::{Error, Options, check};

use super::dataset::{Counts, Dataset, spoil};
use super::layouts::{Fields, LAYOUTS, Layout};

fn counts(
    dataset: &Dataset,
    layout: &Layout,
    fields: Fields<'_>,
    rng: &mut Rng,
) -> Result<Counts, Error> {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut options, mut reasons) =
        (folder.path().join("data"), Options::default(), Vec::new());
    (layout.write)(dataset, fields, &path);
    options.threads = rng.usize(1..4).try_into().ok();
    options.unstable.block_size = 1 << rng.u8(9..19);
    let summary = check([path], &options, |record| {
        reasons.push(record.reason.map(|reason| reason.to_string()))
    })?;
    let failed = reasons.iter().flatten().count() as u64;
    assert_eq!((summary.records, summary.records - summary.passed), (reasons.len() as u64, failed));
    assert_eq!(summary.reasons.values().sum::<u64>(), failed);
    Ok(Counts {
        valid: summary.valid,
        invalid: summary.invalid,
        malformed: summary.malformed,
        mismatched: summary.mismatched,
        reasons,
    })
}

/// The layouts that can hold the records, each with the fields in some order.
fn forms<'a>(
    dataset: &Dataset,
    [puzzle, answer]: [&'a str; 2],
    rng: &mut Rng,
) -> Vec<(&'static Layout, Fields<'a>)> {
    // Megabytes of padding are slow to write.
    let is_tried = |layout: &&Layout| {
        dataset.values().all(layout.can_hold)
            && (!layout.name.contains("large") || rng.u8(..8) == 0)
    };
    let layouts: Vec<&Layout> = LAYOUTS.iter().filter(is_tried).collect();
    let order = |layout| {
        (layout, if rng.bool() { [(puzzle, 0), (answer, 1)] } else { [(answer, 1), (puzzle, 0)] })
    };
    layouts.into_iter().map(order).collect()
}

pub fn assert_counts(dataset: &Dataset, seed: u64) {
    let (mut rng, expected) = (Rng::with_seed(seed), dataset.counts());
    let names = [
        ["puzzle", "solution"],
        ["puzzles", "predictions"],
        ["inputs", "labels"],
        ["question", "answer"],
    ][rng.usize(..4)];
    for (layout, fields) in forms(dataset, names, &mut rng) {
        let found = counts(dataset, layout, fields, &mut rng);
        assert!(
            found.as_ref() == Ok(&expected),
            "seed {seed}, {} of {fields:?}:\n{found:.1500?}\n{expected:.1500?}",
            layout.name
        );
    }
}

pub fn assert_the_oracle_holds(seed: u64) {
    assert_counts(&Dataset::new(seed, 2 + Rng::with_seed(seed).usize(..40)), seed);
}

/// Even under names that say nothing, while each field keeps one whole board.
pub fn assert_damage_never_helps(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let mut dataset = Dataset::new(seed, 12);
    let is_whole = |record| Dataset(vec![record]).counts().malformed == 0;
    let kept = dataset.0.iter().cloned().position(is_whole).unwrap();
    for share in [2, 1] {
        for (_, record) in dataset
            .0
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| *index != kept && index % share == 0)
        {
            spoil(&mut record[rng.usize(..2)], rng.u8(4..10), &mut rng);
        }
        let malformed = dataset.counts().malformed;
        for (layout, fields) in forms(&dataset, ["a", "b"], &mut rng) {
            let found = counts(&dataset, layout, fields, &mut rng).map(|counts| counts.malformed);
            assert_eq!(found, Ok(malformed), "seed {seed}, {} of {fields:?}", layout.name);
        }
    }
}
