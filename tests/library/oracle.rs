//! What every entry point must answer, and the comparison. The fuzz targets share this file.

use std::collections::HashSet;

use sudoku_check::{
    Backend, Batch, Board, Game, Masks, Shape, ShapeConflict, Solutions, Summary, Unit, Verdict,
    check_digits, check_text, is_valid_sudoku, reference,
};

pub type Text = [u8; 81];

pub fn chars(text: &Text) -> [[char; 9]; 9] {
    std::array::from_fn(|row| std::array::from_fn(|column| text[row * 9 + column].into()))
}

/// The same board as numbers, with strays still stray.
pub fn digits(text: &Text) -> [u8; 81] {
    text.map(|cell| if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') })
}

pub fn verdict(text: &Text) -> Verdict {
    if !text.iter().all(|&cell| cell == b'.' || cell.is_ascii_digit()) {
        Verdict::Malformed
    } else if !reference::is_valid_sudoku(&chars(text)) {
        Verdict::Conflict
    } else if text.contains(&b'.') || text.contains(&b'0') {
        Verdict::Partial
    } else {
        Verdict::Solved
    }
}

pub fn completes(solution: &Text, puzzle: &Text) -> bool {
    let fits = |(&answer, &clue): (&u8, &u8)| {
        (b'1'..=b'9').contains(&answer) && [b'.', b'0', answer].contains(&clue)
    };
    solution.iter().zip(puzzle).all(fits)
}

#[track_caller]
pub fn assert_counts(summary: Summary, verdicts: &[Verdict]) {
    let counts = [0, 1, 2, 3]
        .map(|number| verdicts.iter().filter(|&&verdict| verdict as u8 == number).count() as u64);
    assert_eq!([summary.partial, summary.solved, summary.conflict, summary.malformed], counts);
}

/// Holds every back end to `expected`, on the batch as a whole.
#[track_caller]
pub fn assert_batch(batch: Batch<'_>, expected: &[Verdict]) {
    for backend in Backend::available() {
        // Starting from wrong answers shows a slot that is never written.
        let wrong = |verdict: &Verdict| {
            if verdict.is_valid() { Verdict::Conflict } else { Verdict::Solved }
        };
        let mut found: Vec<Verdict> = expected.iter().map(wrong).collect();
        batch.with_backend(backend).check_into(&mut found).unwrap();
        assert_eq!(
            found.iter().zip(expected).position(|(found, expected)| found != expected),
            None,
            "{backend:?}"
        );
        assert_counts(batch.with_backend(backend).summary(), expected);
        let mut as_lines: Vec<Verdict> = expected.iter().map(wrong).collect();
        batch.with_backend(backend).check_lines_into(&mut as_lines).unwrap();
        assert!(as_lines == found, "{backend:?}, as lines");
    }
}

/// Holds every entry point and back end to the reference, on each board and on all together.
pub fn assert_boards(texts: &[Text]) {
    let expected: Vec<Verdict> = texts.iter().map(verdict).collect();
    let numbers: Vec<[u8; 81]> = texts.iter().map(digits).collect();
    assert_batch(Batch::text(texts), &expected);
    assert_batch(Batch::digits(&numbers), &expected);
    for ((text, numbers), &expected) in texts.iter().zip(&numbers).zip(&expected) {
        let shown = text.escape_ascii();
        assert_eq!((check_text(text), check_digits(numbers)), (expected, expected), "{shown}");
        assert_eq!(is_valid_sudoku(&chars(text)), expected.is_valid(), "{shown}");
        assert_eq!(reference::is_valid_sudoku(&chars(text)), expected.is_valid(), "{shown}");
        // A batch of one takes each back end's kernel for single boards.
        assert_batch(Batch::text(&[*text]), &[expected]);
        assert_batch(Batch::digits(&[*numbers]), &[expected]);

        let board = Board::from_text(text);
        assert_eq!((board, board), (Board::from_digits(numbers), Board::try_from(chars(text))));
        assert_eq!(board.is_err(), expected == Verdict::Malformed, "{shown}");
        if let Ok(board) = board {
            let answers = [
                board.is_valid(),
                board.first_conflict().is_none(),
                Masks::from_board(&board).is_ok(),
                Game::new(board).is_ok(),
            ];
            assert_eq!(answers, [expected.is_valid(); 4], "{shown}");
            assert_eq!(board.is_solved(), expected == Verdict::Solved, "{shown}");
        }
    }
}

/// Holds the comparison of solutions with puzzles to its definition, in every mix of encodings.
pub fn assert_pairs(solutions: &[Text], puzzles: &[Text]) {
    let pairs = || solutions.iter().zip(puzzles);
    let complete: Vec<bool> =
        pairs().map(|(solution, puzzle)| completes(solution, puzzle)).collect();
    let solved: Vec<bool> = solutions
        .iter()
        .zip(&complete)
        .map(|(solution, &fits)| fits && verdict(solution) == Verdict::Solved)
        .collect();
    let [solution_digits, puzzle_digits] =
        [solutions, puzzles].map(|texts| texts.iter().map(digits).collect::<Vec<_>>());
    for backend in Backend::available() {
        for solutions in [Batch::text(solutions), Batch::digits(&solution_digits)] {
            for puzzles in [Batch::text(puzzles), Batch::digits(&puzzle_digits)] {
                let mut found: Vec<bool> = complete.iter().map(|fits| !fits).collect();
                solutions.with_backend(backend).completes_into(puzzles, &mut found).unwrap();
                assert_eq!(found, complete, "{backend:?}");
                found.iter_mut().for_each(|answer| *answer = !*answer);
                solutions.with_backend(backend).solves_into(puzzles, &mut found).unwrap();
                assert_eq!(found, solved, "{backend:?}");
            }
        }
    }
    for ((solution, puzzle), solved) in pairs().zip(solved) {
        if let (Ok(solution), Ok(puzzle)) = (Board::from_text(solution), Board::from_text(puzzle)) {
            assert_eq!(solution.solves(&puzzle), solved);
        }
    }
}

pub fn solutions(text: &Text) -> Option<Solutions> {
    let count = || reference::count_solutions(&chars(text));
    let counts = [Solutions::None, Solutions::One, Solutions::Several];
    (verdict(text) != Verdict::Malformed).then(|| counts[count()])
}

/// Holds the count of solutions to the reference, on every back end and in both encodings.
pub fn assert_solutions(texts: &[Text]) {
    let expected: Vec<Option<Solutions>> = texts.iter().map(solutions).collect();
    let numbers: Vec<[u8; 81]> = texts.iter().map(digits).collect();
    for backend in Backend::available() {
        for batch in [Batch::text(texts), Batch::digits(&numbers)] {
            let wrong = |count: &Option<Solutions>| count.xor(Some(Solutions::One));
            let mut found: Vec<Option<Solutions>> = expected.iter().map(wrong).collect();
            batch.with_backend(backend).solutions_into(&mut found).unwrap();
            assert_eq!(found, expected, "{backend:?}");
        }
    }
    for (text, expected) in texts.iter().zip(expected) {
        let found = Board::from_text(text).ok().map(|board| board.solutions());
        assert_eq!(found, expected, "{}", text.escape_ascii());
    }
}

/// Holds the verdict and the first conflict on a board of any shape to hash sets.
pub fn assert_shape(shape: Shape, cells: &[u8]) {
    let side = shape.side();
    let units = |(row, column): (u8, u8)| {
        let in_box = row / shape.box_rows() * shape.box_rows() + column / shape.box_columns();
        [Unit::Row(row), Unit::Column(column), Unit::Box(in_box)]
    };
    let places = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
    let clues: Vec<((u8, u8), u8)> =
        places.zip(cells.iter().copied()).filter(|clue| clue.1 != 0).collect();
    let marks: HashSet<(Unit, u8)> =
        clues.iter().flat_map(|&(place, digit)| units(place).map(|unit| (unit, digit))).collect();
    let expected = if cells.iter().any(|&cell| cell > side) {
        Verdict::Malformed
    } else if marks.len() < 3 * clues.len() {
        Verdict::Conflict
    } else if clues.len() < cells.len() {
        Verdict::Partial
    } else {
        Verdict::Solved
    };
    assert_eq!(shape.check(cells), expected, "{shape:?} {cells:?}");
    let conflict = shape.first_conflict(cells);
    assert_eq!(conflict.is_some(), expected == Verdict::Conflict);
    if let Some(ShapeConflict { digit, unit, cells: both, .. }) = conflict {
        assert!(both[0] < both[1]);
        assert!(
            both.iter()
                .all(|&place| clues.contains(&(place, digit)) && units(place).contains(&unit))
        );
    }
}
