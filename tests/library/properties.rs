//! Random boards, by quickcheck from a fixed seed.

use fastrand::Rng;
use quickcheck::{Arbitrary, Gen, Testable};
use sudoku_check::{Backend, Board, Position, Unit};

use crate::oracle::{self, Text};
use crate::samples;

/// Up to three groups of lanes' worth of boards, each with a puzzle that it may solve.
#[derive(Clone, Debug)]
struct Pairs(Vec<(Text, Text)>);

impl Arbitrary for Pairs {
    fn arbitrary(source: &mut Gen) -> Self {
        let rng = &mut Rng::with_seed(u64::arbitrary(source));
        let count = rng.usize(..100);
        let pair = |_| {
            let full = samples::solved(rng);
            (samples::varied(rng, full), samples::varied(rng, full))
        };
        Self((0..count).map(pair).collect())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let all = self.0.clone();
        Box::new((0..all.len()).map(move |skip| Self([&all[..skip], &all[skip + 1..]].concat())))
    }
}

fn holds(property: impl Testable) {
    crate::seeded::holds(100, Gen::from_size_and_seed(100, 81), property);
}

#[test]
fn every_entry_point_agrees_with_the_reference() {
    holds(
        (|pairs| oracle::assert_boards(&pairs.0.iter().map(|pair| pair.0).collect::<Vec<_>>()))
            as fn(Pairs),
    );
}

#[test]
fn solutions_are_compared_with_puzzles() {
    fn property(pairs: Pairs) {
        let (solutions, puzzles): (Vec<_>, Vec<_>) = pairs.0.into_iter().unzip();
        oracle::assert_pairs(&solutions, &puzzles);
    }
    holds(property as fn(Pairs));
}

#[test]
fn conflicts_are_real_and_complete() {
    fn units(cell: Position) -> [Unit; 3] {
        let (row, column) = (cell.row(), cell.column());
        [Unit::Row(row), Unit::Column(column), Unit::Box(row / 3 * 3 + column / 3)]
    }
    fn property(pairs: Pairs) {
        for board in pairs.0.iter().take(10).filter_map(|pair| Board::from_text(&pair.0).ok()) {
            let clashes = |a: Position, b: Position| {
                a != b
                    && board.get(a).is_some()
                    && board.get(a) == board.get(b)
                    && units(a).iter().any(|unit| units(b).contains(unit))
            };
            let expected = Position::all().filter(|&a| Position::all().any(|b| clashes(a, b)));
            assert!(board.conflicting_cells().iter().eq(expected));
            for conflict in board.conflicts() {
                let [a, b] = conflict.cells;
                assert!(a < b && clashes(a, b) && board.get(a) == Some(conflict.digit));
                assert!(units(a).contains(&conflict.unit) && units(b).contains(&conflict.unit));
            }
        }
    }
    holds(property as fn(Pairs));
}

#[test]
fn the_generator_gives_every_verdict_often() {
    let mut counts = [0; 4];
    samples::boards(0, 1000).iter().for_each(|board| counts[oracle::verdict(board) as usize] += 1);
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

/// A back end that the CPU lacks is skipped quietly, so CI names those that must have run.
#[test]
fn the_expected_back_ends_run() {
    let names: Vec<&str> = Backend::available().map(Backend::name).collect();
    assert_eq!(names[0], "scalar");
    if let Ok(expected) = std::env::var("EXPECTED_BACKENDS") {
        assert_eq!(names.join(" "), expected);
    }
    for backend in Backend::available() {
        assert!(
            format!("{:?}", sudoku_check::Batch::text(&[]).with_backend(backend))
                .contains(backend.name())
        );
    }
    let fastest = format!("Batch {{ len: 0, backend: {}, .. }}", names[names.len() - 1]);
    assert_eq!(format!("{:?}", sudoku_check::Batch::text(&[])), fastest);
}

/// There the tests have no environment to name the back ends that must run.
#[cfg(target_family = "wasm")]
#[test]
fn webassembly_is_tested_with_its_vectors() {
    assert_eq!(sudoku_check::Backend::best().name(), "simd128");
}
