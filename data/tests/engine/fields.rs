//! The fields of a file: boards in some notation, and the decoys that stand beside them.

use fastrand::Rng;
use serde_json::{Value as Json, json};

use super::dataset::{Dataset, Value, pick};
use super::size::{Size, digits};

/// A name, and a value for each record. Every format is written from these.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub values: Vec<Json>,
}

/// How a board is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    Zeros,
    Dots,
    Grid,
    List,
    Rows,
    RowsUnderAKey,
    ColumnsOfNumbers,
    ColumnsOfStrings,
    Letters,
    CellsAsObjects,
    KeysA1ToI9,
    Xml,
}

impl Notation {
    /// The engine need not read these, but must not pass what it has not read.
    pub const UNKNOWN: &[Self] =
        &[Self::Letters, Self::CellsAsObjects, Self::KeysA1ToI9, Self::Xml];

    pub fn can_hold(self, value: &Value, size: Size) -> bool {
        !self.is_spread() || matches!(value, Value::Cells(cells) if cells.len() == size.cells())
    }

    fn is_spread(self) -> bool {
        matches!(self, Self::ColumnsOfNumbers | Self::ColumnsOfStrings)
    }

    /// One field, or one for each cell, with the boards at this index of each record.
    pub fn fields(self, name: &str, dataset: &Dataset, index: usize) -> Vec<Field> {
        let values: Vec<Json> =
            dataset.records.iter().map(|own| self.write(&own[index], dataset.size)).collect();
        if !self.is_spread() {
            return vec![Field { name: name.into(), values }];
        }
        let column = |cell: usize| Field {
            name: format!("{name}_{cell}"),
            values: values.iter().map(|cells| cells[cell].clone()).collect(),
        };
        (0..dataset.size.cells()).map(column).collect()
    }

    fn write(self, value: &Value, size: Size) -> Json {
        let written = match value {
            Value::Cells(cells) => self.write_cells(cells, size.side()),
            Value::Word => json!("the model gave up"),
            Value::Empty if self == Self::List => json!([]),
            Value::Empty => json!(""),
            Value::Null => Json::Null,
        };
        if self == Self::RowsUnderAKey { json!({ "grid": written }) } else { written }
    }

    fn write_cells(self, cells: &str, side: usize) -> Json {
        let numbers = digits(cells);
        let placed = (0..)
            .zip(&numbers)
            .map(|(cell, &digit): (usize, _)| ((cell / side) as u8, cell % side, digit));
        let dotted = cells.replace('0', ".");
        match self {
            Self::Zeros => json!(cells),
            Self::Dots => json!(dotted),
            Self::Grid => json!(rows(cells, side, " ", "\n")),
            Self::List | Self::ColumnsOfNumbers => json!(numbers),
            Self::Rows | Self::RowsUnderAKey => numbers.chunks(side).collect(),
            Self::ColumnsOfStrings => dotted.chars().map(String::from).collect(),
            Self::Letters => {
                // On a large board, capitals are digits.
                let letters: &[u8] =
                    if side > 9 { b".abcdefghijklmnopqrstuvwxy" } else { b".ABCDEFGHI" };
                let letter = |&digit: &u8| char::from(letters[usize::from(digit)]);
                json!(numbers.iter().map(letter).collect::<String>())
            }
            Self::CellsAsObjects => placed
                .map(|(row, column, digit)| json!({ "row": row, "col": column, "value": digit }))
                .collect(),
            Self::KeysA1ToI9 => placed
                .filter(|&(_, _, digit)| digit != 0)
                .map(|(row, column, digit)| {
                    (format!("{}{}", char::from(b'A' + row), column + 1), digit)
                })
                .collect(),
            Self::Xml => {
                let cell =
                    |(row, column, digit)| format!("<cell r='{row}' c='{column}'>{digit}</cell>");
                json!(format!("<board>{}</board>", join(placed.map(cell), "")))
            }
        }
    }
}

/// A kind of field that holds no boards.
struct Decoy {
    /// The later ones have a word that gives a role to a field of boards.
    names: &'static [&'static str],
    /// Gives the value of the record with this index.
    value: fn(usize, Size, &mut Rng) -> Json,
}

const DECOYS: &[Decoy] = &[
    Decoy { names: &["id", "index", "puzzle_id"], value: |index, _, _| json!(index) },
    Decoy { names: &["ref", "question_id"], value: |index, _, _| json!(format!("#{index}")) },
    Decoy { names: &["clues", "level", "solution_steps"], value: |_, _, rng| json!(rng.u8(..10)) },
    Decoy {
        names: &["rating", "answer_time"],
        value: |_, _, rng| json!(f64::from(rng.u8(..)) / 8.0),
    },
    Decoy {
        names: &["date", "created"],
        value: |_, _, rng| json!(format!("2024-03-{}", rng.u8(10..29))),
    },
    Decoy { names: &["correct", "is_solved"], value: |_, _, rng| json!(rng.bool()) },
    Decoy { names: &["md5", "puzzle_hash"], value: |_, _, rng| hex(32, rng) },
    Decoy { names: &["sha256", "solution_hash"], value: |_, _, rng| hex(64, rng) },
    Decoy { names: &["sha512", "key"], value: |_, _, rng| hex(128, rng) },
    Decoy { names: &["mask", "input_mask"], value: |_, size, rng| mask(size, rng).collect() },
    Decoy {
        names: &["givens", "puzzle_mask"],
        value: |_, size, rng| json!(join(mask(size, rng), "")),
    },
    Decoy {
        names: &["difficulty", "label"],
        value: |_, _, rng| json!(pick(&["easy", "medium", "hard"], rng)),
    },
    Decoy {
        names: &["note", "user_comment"],
        value: |_, _, rng| {
            let (row, seconds) = (rng.u8(1..10), rng.u16(..));
            json!(format!("Start with row {row}; it took {seconds} s, on 2024-03-17. \"Fun\"!"))
        },
    },
];

/// These look like boards, so they are known to be none only beside puzzles and their answers.
const CONFIDENCES: Decoy = Decoy {
    names: &["confidence", "prediction_confidence"],
    value: |_, size, rng| (0..size.cells()).map(|_| f64::from(rng.u8(1..64)) / 64.0).collect(),
};

fn hex(length: usize, rng: &mut Rng) -> Json {
    json!((0..length).map(|_| rng.digit(16)).collect::<String>())
}

fn mask(size: Size, rng: &mut Rng) -> impl Iterator<Item = u8> {
    (0..size.cells()).map(|_| rng.u8(..2))
}

/// So many fields with no boards, under names that differ. `are_paired` says whether the records
/// have answers whose names show it.
pub fn decoys(count: usize, dataset: &Dataset, are_paired: bool, rng: &mut Rng) -> Vec<Field> {
    let kinds: Vec<&Decoy> = DECOYS.iter().chain(are_paired.then_some(&CONFIDENCES)).collect();
    let mut fields: Vec<Field> = Vec::new();
    for number in 0..count {
        let decoy = pick(&kinds, rng);
        let mut name = pick(decoy.names, rng).to_string();
        if fields.iter().any(|field| field.name == name) {
            name = format!("m{number}_{name}");
        }
        let values = (0..dataset.records.len())
            .map(|index| (decoy.value)(index, dataset.size, rng))
            .collect();
        fields.push(Field { name, values });
    }
    fields
}

pub fn join(items: impl Iterator<Item = impl ToString>, between: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// The rows of a board, with `within` between the cells of each and `between` between them.
pub fn rows(board: &str, side: usize, within: &str, between: &str) -> String {
    let row = |cells: &[u8]| join(cells.iter().map(|&cell| char::from(cell)), within);
    join(board.as_bytes().chunks(side).map(row), between)
}
