//! Everything that is timed. Each contender gets the boards in the form that it takes, made
//! beforehand, and counts the valid ones.

use std::cell::RefCell;
use std::hint::black_box;

use sudoku_check::{Backend, Batch, Board, Masks, Summary, check_text, reference};

use super::samples::Text;

pub struct Contender<'a> {
    pub name: String,
    pub run: Box<dyn Fn() -> u64 + 'a>,
}

impl<'a> Contender<'a> {
    pub fn new(name: impl Into<String>, run: impl Fn() -> u64 + 'a) -> Self {
        Self { name: name.into(), run: Box::new(run) }
    }

    fn each<T: 'a>(name: &str, boards: Vec<T>, is_valid: impl Fn(&T) -> bool + 'a) -> Self {
        Self::new(name, move || {
            black_box(&boards).iter().filter(|board| is_valid(board)).count() as u64
        })
    }
}

pub fn all(texts: &[Text]) -> Vec<Contender<'_>> {
    let boards: Vec<Board> = texts.iter().map(|text| Board::from_text(text).unwrap()).collect();
    let rows = || boards.iter().map(|&board| <[[u8; 9]; 9]>::from(board));
    let chars = rows().map(|rows| rows.map(|row| row.map(|cell| char::from(b'0' + cell))));
    let strings = boards.iter().map(|board| board.to_string().replace('.', "0"));

    let mut contenders = vec![
        Contender::each("hash sets", chars.collect(), reference::is_valid_sudoku),
        Contender::each(
            "rustoku-lib",
            rows().map(rustoku_lib::core::Board::new).collect(),
            |&board| rustoku_lib::Rustoku::new(board).is_ok(),
        ),
        Contender::each("zero-alloc-sudoku", strings.collect(), |line| {
            line.parse::<sudoku::Sudoku>().is_ok()
        }),
        Contender::each("plain loop", texts.to_vec(), plain_loop),
        Contender::each("Masks", boards.clone(), |board| Masks::from_board(board).is_ok()),
        Contender::each("check_text", texts.to_vec(), |text| check_text(text).is_valid()),
    ];
    contenders.extend(Backend::available().map(|backend| batch(texts, backend)));
    contenders
}

pub fn batch(texts: &[Text], backend: Backend) -> Contender<'_> {
    Contender::new(format!("batch {}", backend.name()), move || {
        valid(Batch::text(black_box(texts)).with_backend(backend).summary())
    })
}

/// Ways to see that solutions solve their puzzles. Each counts the pairs that do.
pub fn pairs<'a>(puzzles: &'a [Text], solutions: &'a [Text]) -> Vec<Contender<'a>> {
    let plain = move || {
        let solves = |(puzzle, solution): &(&Text, &Text)| {
            let keeps =
                |(&clue, &digit): (&u8, &u8)| digit != b'.' && (clue == b'.' || clue == digit);
            plain_loop(solution) && puzzle.iter().zip(*solution).all(keeps)
        };
        black_box(puzzles).iter().zip(solutions).filter(solves).count() as u64
    };
    let by_backend = Backend::available().map(|backend| {
        let answers = RefCell::new(vec![false; puzzles.len()]);
        Contender::new(format!("solves_into {}", backend.name()), move || {
            let (solutions, mut answers) =
                (Batch::text(black_box(solutions)).with_backend(backend), answers.borrow_mut());
            solutions.solves_into(Batch::text(puzzles), &mut answers).unwrap();
            answers.iter().filter(|&&solves| solves).count() as u64
        })
    });
    [Contender::new("plain loop", plain)].into_iter().chain(by_backend).collect()
}

pub fn rayon(texts: &[Text]) -> Contender<'_> {
    Contender::new("batch rayon", move || valid(Batch::text(black_box(texts)).par_summary()))
}

fn valid(summary: Summary) -> u64 {
    summary.partial + summary.solved
}

/// The baseline of every ratio: the loop that people write first.
fn plain_loop(cells: &Text) -> bool {
    let (mut rows, mut columns, mut boxes) = ([0u16; 9], [0u16; 9], [0u16; 9]);
    for row in 0..9 {
        for column in 0..9 {
            let bit = match cells[row * 9 + column] {
                b'.' => continue,
                digit @ b'1'..=b'9' => 1 << (digit - b'1'),
                _ => return false,
            };
            let in_box = row / 3 * 3 + column / 3;
            if (rows[row] | columns[column] | boxes[in_box]) & bit != 0 {
                return false;
            }
            rows[row] |= bit;
            columns[column] |= bit;
            boxes[in_box] |= bit;
        }
    }
    true
}
