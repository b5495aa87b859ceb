//! Every record is accounted for, damage never helps, form does not matter, and a wrong answer
//! never passes unseen.

use std::fmt;

use fastrand::Rng;
use sudoku_check_data::{Error, Options, check};

use super::dataset::{Counts, Dataset, Fault, MOST_ANSWERS, pick};
use super::fields::{Field, Notation, decoys, join};
use super::layouts::{Form, LAYOUTS, Layout};
use super::size::Size;

const MOST_FIELDS: usize = 100;
/// Decoys are added only up to so many values in all, since they are slow to write.
const MOST_DECOY_VALUES: usize = 1200;
/// How many of the layouts one set of records is written in.
const LAYOUTS_TRIED: usize = 6;

/// The name of the puzzles, and then those of the answers.
type Names = [&'static str; 1 + MOST_ANSWERS];

const TELLING_NAMES: &[Names] = &[
    ["puzzle", "solution", "prediction", "response"],
    ["puzzles", "predictions", "solutions", "answers"],
    ["inputs", "labels", "outputs", "preds"],
    ["question", "answer", "small_model_response", "large_model_response"],
];
const MUTE_NAMES: Names = ["a", "b", "c", "d"];

/// None of these may change how a file is read.
const FILE_NAMES: &[&str] = &[
    "data",
    "puzzles.csv",
    "solutions.txt",
    "answers.json",
    "y_test.npy",
    "train.parquet",
    "set.tar.gz",
    "README.md",
    ".hidden",
    "数独 (1).xlsx",
];

/// A file that is to be written and checked.
struct Case {
    size: Size,
    layout: &'static Layout,
    /// That of the puzzles.
    notation: Notation,
    fields: Vec<Field>,
    file_name: &'static str,
    has_only_puzzles: bool,
}

impl Case {
    /// Puts the fields of boards among decoys, in any order. The puzzles are in `foreign`, if that
    /// is given. Gives `None` if the layout cannot express the records.
    fn new(
        dataset: &Dataset,
        names: &Names,
        layout: &'static Layout,
        foreign: Option<Notation>,
        rng: &mut Rng,
    ) -> Option<Self> {
        let usual = *pick(layout.notations, rng);
        if !dataset.records.iter().flatten().all(|value| usual.can_hold(value, dataset.size)) {
            return None;
        }
        let notation = foreign.unwrap_or(usual);
        let of_boards = |index: usize| {
            let notation = if index == 0 { notation } else { usual };
            notation.fields(names[index], dataset, index)
        };
        // The columns of a board stay together.
        let mut groups: Vec<Vec<Field>> = (0..dataset.width()).map(of_boards).collect();
        if !groups.iter().flatten().all(|field| layout.form.can_hold(field, dataset.size)) {
            return None;
        }
        let records = dataset.records.len();
        let most = *pick(&[0, 2, 6, MOST_FIELDS - dataset.width()], rng);
        let count = rng.usize(..=most).min(MOST_DECOY_VALUES.div_ceil(records));
        // An array of confidences is an error, even beside pairs.
        let are_paired = dataset.width() > 1 && *names != MUTE_NAMES && layout.form != Form::Arrays;
        let decoys = decoys(count, dataset, are_paired, rng).into_iter();
        groups.extend(
            decoys
                .filter(|field| layout.form.can_hold(field, dataset.size))
                .map(|field| vec![field]),
        );
        rng.shuffle(&mut groups);

        let fields: Vec<Field> = groups.into_iter().flatten().collect();
        let file_name = pick(FILE_NAMES, rng);
        layout.form.keeps_every_record(&fields).then_some(Self {
            size: dataset.size,
            layout,
            notation,
            fields,
            file_name,
            has_only_puzzles: dataset.width() == 1,
        })
    }

    /// The same records in several layouts.
    fn several(
        dataset: &Dataset,
        names: &Names,
        foreign: Option<Notation>,
        rng: &mut Rng,
    ) -> Vec<Self> {
        let is_tried = |layout: &&Layout| layout.form != Form::Large || rng.u8(..4) == 0;
        let mut layouts: Vec<&Layout> = LAYOUTS.iter().filter(is_tried).collect();
        rng.shuffle(&mut layouts);
        let cases =
            layouts.into_iter().filter_map(|own| Self::new(dataset, names, own, foreign, rng));
        cases.take(LAYOUTS_TRIED).collect()
    }

    fn counts(&self, rng: &mut Rng) -> Result<Counts, Error> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(self.file_name);
        (self.layout.write)(&self.fields, &path);
        let mut options = self.size.options();
        options.threads = rng.usize(1..4).try_into().ok();
        options.unstable.block_size = 1 << rng.u8(9..19);

        let read = |options: &Options| {
            let mut reasons = Vec::new();
            let summary = check([&path], options, |record| {
                reasons.push(record.reason.map(|reason| reason.to_string()));
            })?;
            Ok::<_, Error>((summary, reasons))
        };
        let (summary, reasons) = match read(&options) {
            // Faults may put a full grid after each of a few puzzles, which is rightly refused. The
            // flag that the refusal names must then give the true counts.
            Err(error)
                if self.has_only_puzzles && error.to_string().contains("grids alternate") =>
            {
                options.no_pairs = true;
                read(&options)
            }
            result => result,
        }?;
        let failed = reasons.iter().flatten().count() as u64;
        assert_eq!(summary.records, reasons.len() as u64, "{self}");
        assert_eq!(summary.records - summary.passed, failed, "{self}");
        assert_eq!(summary.reasons.values().sum::<u64>(), failed, "{self}");
        Ok(Counts {
            valid: summary.valid,
            invalid: summary.invalid,
            malformed: summary.malformed,
            mismatched: summary.mismatched,
            reasons,
        })
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, layout, notation, fields, file_name, .. } = self;
        let names = join(fields.iter().map(|field| &field.name), ",");
        write!(f, "{size:?}, {} of {notation:?} in {file_name}, with {names:.600}", layout.name)
    }
}

pub fn assert_counts(dataset: &Dataset, seed: u64) {
    let (rng, expected) = (&mut Rng::with_seed(seed), dataset.counts());
    for case in Case::several(dataset, pick(TELLING_NAMES, rng), None, rng) {
        let found = case.counts(rng);
        assert!(found.as_ref() == Ok(&expected), "seed {seed}, {case}:\n{found:?}\n{expected:?}");
    }
}

pub fn assert_the_oracle_holds(seed: u64, size: Size) {
    assert_counts(&Dataset::new(seed, size, 2 + Rng::with_seed(seed).usize(..24)), seed);
}

/// Even under names that say nothing, while each field keeps one whole board.
pub fn assert_damage_never_helps(seed: u64, size: Size) {
    let rng = &mut Rng::with_seed(seed);
    let mut dataset = Dataset::new(seed, size, 12);
    let (kept, width) = (dataset.first_whole(), dataset.width());
    // Half of the records are damaged, and then all of them.
    for step in [2, 1] {
        for (index, record) in dataset.records.iter_mut().enumerate().step_by(step) {
            if Some(index) != kept {
                pick(Fault::DAMAGE, rng).plant(&mut record[rng.usize(..width)], size, rng);
            }
        }
        let malformed = dataset.counts().malformed;
        for case in Case::several(&dataset, &MUTE_NAMES, None, rng) {
            let found = case.counts(rng).map(|counts| counts.malformed);
            assert_eq!(found, Ok(malformed), "seed {seed}, {case}");
        }
    }
}

/// One answer is a valid grid that solves another puzzle, which only its puzzle can show. Whatever
/// the names, and even if the puzzles cannot be read, the run must fail a record or give an error.
pub fn assert_a_wrong_answer_never_passes(seed: u64, size: Size) {
    let rng = &mut Rng::with_seed(seed);
    let mut dataset = Dataset::clean(size, rng.usize(2..12), rng.usize(1..=MOST_ANSWERS), rng);
    let (record, answer) = (rng.usize(..dataset.records.len()), rng.usize(1..dataset.width()));
    while dataset.counts().mismatched == 0 {
        Fault::OtherGrid.plant(&mut dataset.records[record][answer], size, rng);
    }
    let names = if rng.u8(..3) == 0 { &MUTE_NAMES } else { pick(TELLING_NAMES, rng) };
    let foreign = (rng.u8(..4) > 0).then(|| *pick(Notation::UNKNOWN, rng));
    for case in Case::several(&dataset, names, foreign, rng) {
        let passes = case.counts(rng).is_ok_and(|found| found.reasons.iter().all(Option::is_none));
        assert!(!passes, "seed {seed}, {case}");
    }
}
