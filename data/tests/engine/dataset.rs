//! Records with planted faults, and what must be said of them. It shares no code with the readers.

use std::collections::HashSet;
use std::ops::Range;

use fastrand::Rng;

use super::size::Size;

pub const MOST_ANSWERS: usize = 3;

/// What a field of boards holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Digits, `0` for a blank and `z` for a stray. There may be too few.
    Cells(String),
    Word,
    Empty,
    Null,
}

/// A way to spoil a value.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Repeat,
    OtherGrid,
    Blank,
    Stray,
    LostCell,
    LostRows,
    Word,
    Empty,
    Null,
}

impl Fault {
    pub const ALL: &[Self] = &[
        Self::Repeat,
        Self::OtherGrid,
        Self::Blank,
        Self::Stray,
        Self::LostCell,
        Self::LostRows,
        Self::Word,
        Self::Empty,
        Self::Null,
    ];
    /// The faults that leave all the cells, so that an array can hold them.
    pub const OF_CELLS: &[Self] = Self::ALL.split_at(Self::Stray as usize + 1).0;
    /// The faults that leave no board.
    pub const DAMAGE: &[Self] = Self::ALL.split_at(Self::Stray as usize).1;

    pub fn plant(self, value: &mut Value, size: Size, rng: &mut Rng) {
        let Value::Cells(cells) = value else { return };
        let at = rng.usize(..cells.len() - 2);
        // What is left of a board that was cut and also has a stray may as well be a word.
        let is_cut = cells.len() < size.cells() - 1;
        // So may one that is mostly strays, which is then missing and not malformed.
        let has_a_row_of_strays = cells.matches('z').count() >= size.side();
        match self {
            Self::Stray if is_cut || has_a_row_of_strays => {}
            Self::LostRows if cells.contains('z') => {}
            Self::Repeat => cells.replace_range(at..at + 3, "333"),
            Self::OtherGrid => *cells = size.solution(rng),
            Self::Blank => cells.replace_range(at..=at, "0"),
            Self::Stray => cells.replace_range(at..=at, "z"),
            Self::LostCell => cells.truncate(size.cells() - 1),
            Self::LostRows => cells.truncate(size.side() * size.0),
            Self::Word => *value = Value::Word,
            Self::Empty => *value = Value::Empty,
            Self::Null => *value = Value::Null,
        }
    }
}

/// Each record is a puzzle and then its answers, of which all have equally many.
#[derive(Clone, Debug)]
pub struct Dataset {
    pub size: Size,
    pub records: Vec<Vec<Value>>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Counts {
    pub valid: u64,
    pub invalid: u64,
    pub malformed: u64,
    pub mismatched: u64,
    /// For each record.
    pub reasons: Vec<Option<String>>,
}

pub fn pick<'a, T>(choices: &'a [T], rng: &mut Rng) -> &'a T {
    &choices[rng.usize(..choices.len())]
}

impl Dataset {
    /// Records in which nothing is wrong.
    pub fn clean(size: Size, count: usize, answers: usize, rng: &mut Rng) -> Self {
        let record = |_| {
            let [puzzle, solution] = size.pair(rng).map(Value::Cells);
            [vec![puzzle], vec![solution; answers]].concat()
        };
        Self { size, records: (0..count).map(record).collect() }
    }

    /// A stretch of the records has faults: of one kind or of any, in one field or in any. One
    /// record is always spared.
    pub fn new(seed: u64, size: Size, count: usize) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut dataset = Self::clean(size, count, rng.usize(..=MOST_ANSWERS), rng);
        let width = dataset.width();
        let faults = if rng.bool() { Fault::OF_CELLS } else { Fault::ALL };
        let only_field = rng.bool().then(|| rng.usize(..width));
        let only_fault = rng.bool().then(|| pick(faults, rng));
        let spared = rng.usize(..count);
        for index in stretch(seed, count).filter(|&index| index != spared) {
            for _ in 0..rng.usize(1..=2) {
                let field = only_field.unwrap_or(rng.usize(..width));
                let fault = only_fault.unwrap_or(pick(faults, rng));
                fault.plant(&mut dataset.records[index][field], size, rng);
            }
        }
        dataset
    }

    /// How many fields of boards there are.
    pub fn width(&self) -> usize {
        self.records[0].len()
    }

    /// The index of the first record whose values are all boards.
    pub fn first_whole(&self) -> Option<usize> {
        self.records
            .iter()
            .position(|record| record.iter().all(|value| board(value, self.size).is_some()))
    }

    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        for record in &self.records {
            for value in record {
                match own_reason(value, self.size) {
                    None => counts.valid += 1,
                    Some("conflict") => counts.invalid += 1,
                    Some(_) => counts.malformed += 1,
                }
            }
            let (puzzle, answers) = record.split_first().unwrap();
            let mut of_answers = Vec::new();
            for answer in answers {
                let mismatch = mismatch(puzzle, answer, self.size);
                counts.mismatched += u64::from(mismatch.is_some());
                of_answers.extend(own_reason(answer, self.size).or(mismatch));
            }
            let in_order = ["missing", "malformed", "conflict", "incomplete", "clue_changed"];
            let first = in_order.into_iter().find(|reason| of_answers.contains(reason));
            counts.reasons.push(own_reason(puzzle, self.size).or(first).map(String::from));
        }
        counts
    }
}

/// The records that are spoilt.
fn stretch(seed: u64, count: usize) -> Range<usize> {
    match seed % 6 {
        0 => 0..count * 2 / 3,
        1 => count * 9 / 10..count,
        2 => 0..count,
        3 => count / 4..count * 3 / 4,
        4 => 0..1,
        _ => count - 1..count,
    }
}

fn board(value: &Value, size: Size) -> Option<&str> {
    match value {
        Value::Cells(cells) if cells.len() == size.cells() && !cells.contains('z') => Some(cells),
        _ => None,
    }
}

/// What is wrong with a value, whatever its puzzle is.
fn own_reason(value: &Value, size: Size) -> Option<&'static str> {
    let Some(cells) = board(value, size) else {
        return Some(if matches!(value, Value::Cells(_)) { "malformed" } else { "missing" });
    };
    let mut seen = HashSet::new();
    let clues = cells.char_indices().filter(|&(_, digit)| digit != '0');
    let mut marks = clues.flat_map(|(cell, digit)| {
        let (row, column) = (cell / size.side(), cell % size.side());
        [(0, row, digit), (1, column, digit), (2, row / size.0 * size.0 + column / size.1, digit)]
    });
    marks.any(|mark| !seen.insert(mark)).then_some("conflict")
}

/// How an answer fails to fill in its puzzle, if both are boards.
fn mismatch(puzzle: &Value, answer: &Value, size: Size) -> Option<&'static str> {
    let (puzzle, answer) = (board(puzzle, size)?, board(answer, size)?);
    if answer.contains('0') {
        return Some("incomplete");
    }
    let mut cells = puzzle.chars().zip(answer.chars());
    cells.any(|(clue, digit)| clue != '0' && clue != digit).then_some("clue_changed")
}
