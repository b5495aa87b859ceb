//! Records with planted faults, and what must be said of them. It shares no code with the readers.

use std::collections::HashSet;

use fastrand::Rng;

/// What a field of a record holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Digits, `0` for a blank and `z` for a stray. There may be too few.
    Cells(String),
    Word,
    Empty,
    Null,
}

#[derive(Clone, Debug)]
pub struct Dataset(pub Vec<[Value; 2]>);

#[derive(Debug, Default, PartialEq)]
pub struct Counts {
    pub valid: u64,
    pub invalid: u64,
    pub malformed: u64,
    pub mismatched: u64,
    /// For each record.
    pub reasons: Vec<Option<String>>,
}

pub fn solution(rng: &mut Rng) -> String {
    let mut digits = *b"123456789";
    rng.shuffle(&mut digits);
    let (down, across) = (rng.usize(..3) * 3, rng.usize(..3) * 3);
    let digit = |row: usize, column: usize| char::from(digits[(row * 3 + row / 3 + column) % 9]);
    (0..81).map(|cell| digit((cell / 9 + down) % 9, (cell % 9 + across) % 9)).collect()
}

/// A puzzle of about 30 clues, and its solution.
pub fn pair(rng: &mut Rng) -> [String; 2] {
    let solution = solution(rng);
    let is_clue = |cell: usize, rng: &mut Rng| cell % 7 == 3 || rng.u8(..4) == 0;
    let puzzle =
        solution.char_indices().map(|(cell, digit)| if is_clue(cell, rng) { digit } else { '0' });
    [puzzle.collect(), solution]
}

impl Dataset {
    pub fn new(seed: u64, count: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut dataset = Self((0..count).map(|_| pair(&mut rng).map(Value::Cells)).collect());
        // Half of the sets have only the faults that an array can hold too.
        let kinds = if rng.bool() { 5 } else { 10 };
        let (field, kind) =
            (rng.bool().then(|| rng.usize(..2)), rng.bool().then(|| rng.u8(..kinds)));
        let spared = rng.usize(..count);
        let spoilt = match seed % 6 {
            0 => 0..count * 2 / 3,
            1 => count * 9 / 10..count,
            2 => 0..count,
            3 => count / 4..count * 3 / 4,
            4 => 0..1,
            _ => count - 1..count,
        };
        for index in spoilt.filter(|&index| index != spared) {
            let (field, kind) = (field.unwrap_or(rng.usize(..2)), kind.unwrap_or(rng.u8(..kinds)));
            spoil(&mut dataset.0[index][field], kind, &mut rng);
        }
        dataset
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.0.iter().flatten()
    }

    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        for [puzzle, answer] in &self.0 {
            let faults = [fault(puzzle), fault(answer)];
            for fault in faults {
                *match fault {
                    None => &mut counts.valid,
                    Some("conflict") => &mut counts.invalid,
                    Some(_) => &mut counts.malformed,
                } += 1;
            }
            let mismatch = match (puzzle, answer) {
                (Value::Cells(puzzle), Value::Cells(answer))
                    if !faults.contains(&Some("malformed")) =>
                {
                    let is_changed = puzzle
                        .chars()
                        .zip(answer.chars())
                        .any(|(clue, digit)| clue != '0' && clue != digit);
                    if answer.contains('0') {
                        Some("incomplete")
                    } else {
                        is_changed.then_some("clue_changed")
                    }
                }
                _ => None,
            };
            counts.mismatched += u64::from(mismatch.is_some());
            counts.reasons.push(faults[0].or(faults[1]).or(mismatch).map(String::from));
        }
        counts
    }
}

/// Kinds 0 to 4 leave 81 cells, and all from 4 on leave no board.
pub fn spoil(value: &mut Value, kind: u8, rng: &mut Rng) {
    let Value::Cells(cells) = value else { return };
    let at = rng.usize(..cells.len() - 2);
    match kind {
        0 | 1 => cells.replace_range(at..at + 3, "777"),
        2 => *cells = solution(rng),
        3 => cells.replace_range(at..=at, "0"),
        4 => cells.replace_range(at..=at, "z"),
        5 => cells.truncate(80),
        6 => cells.truncate(27),
        7 => *value = Value::Word,
        8 => *value = Value::Empty,
        _ => *value = Value::Null,
    }
}

fn fault(value: &Value) -> Option<&'static str> {
    let Value::Cells(cells) = value else { return Some("missing") };
    if cells.len() != 81 || cells.contains('z') {
        return Some("malformed");
    }
    let mut seen = HashSet::new();
    let clues = cells.char_indices().filter(|&(_, digit)| digit != '0');
    let mut marks = clues.flat_map(|(cell, digit)| {
        [(0, cell / 9, digit), (1, cell % 9, digit), (2, cell / 27 * 3 + cell % 9 / 3, digit)]
    });
    marks.any(|mark| !seen.insert(mark)).then_some("conflict")
}
