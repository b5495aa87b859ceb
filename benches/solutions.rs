//! Puzzles a second, for each way to count solutions, on puzzles of each kind.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use fastrand::Rng;
use sudoku_check::{Backend, Batch, Board, Solutions, reference};

#[path = "../tests/library/samples.rs"]
#[allow(dead_code, reason = "only the shuffle is needed")]
mod samples;

type Text = [u8; 81];
type Counter = fn(&Text) -> usize;

/// Shuffled copies in a set, and how many of them the slow contenders get.
const COPIES: usize = 4096;
const FEW: usize = 16;

const EASY: &[&Text] = &[samples::PUZZLE];
/// From Gordon Royle's list.
const SEVENTEEN: &[&Text] = &[
    b".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...",
    b".......12....35......6...7.7.....3.....4..8..1...........12.....8.....4..5....6..",
    b".......12..36..........7...41..2.......5..3..7.....6..28.....4....3..5...........",
];
/// Arto Inkala's puzzle of 2012, and "Platinum Blonde", "Golden Nugget" and "Easter Monster".
const HARDEST: &[&Text] = &[
    b"8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    b".......12........3..23..4....18....5.6..7.8.......9.....85.....9...4.5..47...6...",
    b".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....",
    b"1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
];
/// Inkala's puzzle with its first clue left out, and with a wrong clue added.
const SEVERAL: &[&Text] =
    &[b"...........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."];
const NONE: &[&Text] =
    &[b"82.........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."];

fn by_reference(text: &Text) -> usize {
    let rows =
        std::array::from_fn(|row| std::array::from_fn(|column| text[row * 9 + column].into()));
    reference::count_solutions(&rows)
}

fn by_rustoku(text: &Text) -> usize {
    let rows = Board::from_text(text).unwrap().into();
    let solver = rustoku_lib::Rustoku::new(rustoku_lib::core::Board::new(rows));
    solver.map_or(0, |mut solver| solver.solve_until(2).len())
}

fn by_board(text: &Text) -> usize {
    Board::from_text(text).unwrap().solutions() as usize
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for (name, originals, expected) in [
        ("easy", EASY, Solutions::One),
        ("17 clues", SEVENTEEN, Solutions::One),
        ("hardest", HARDEST, Solutions::One),
        ("several", SEVERAL, Solutions::Several),
        ("none", NONE, Solutions::None),
    ] {
        let mut rng = Rng::with_seed(1);
        let copies = originals.iter().cycle().map(|text| samples::shuffled(&mut rng, text));
        let puzzles: Vec<Text> = copies.take(COPIES).collect();
        let mut group = criterion.benchmark_group(format!("solutions, {name}"));
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(FEW as u64));
        let contenders: [(&str, Counter); 3] =
            [("plain search", by_reference), ("rustoku-lib", by_rustoku), ("Board", by_board)];
        for (name, count) in contenders {
            let are_right = || puzzles[..FEW].iter().all(|text| count(text) == expected as usize);
            group.bench_function(name, |bencher| bencher.iter(|| assert!(are_right())));
        }

        group.throughput(Throughput::Elements(COPIES as u64));
        let mut counts = vec![None; COPIES];
        let mut bench = |name: &str, count: &dyn Fn(&mut [Option<Solutions>])| {
            group.bench_function(name, |bencher| {
                bencher.iter(|| {
                    count(&mut counts);
                    assert!(counts.iter().all(|&count| count == Some(expected)));
                });
            });
        };
        let batch = Batch::text(&puzzles);
        for backend in Backend::available().skip(1) {
            let count =
                |counts: &mut _| batch.with_backend(backend).solutions_into(counts).unwrap();
            bench(&format!("Batch, {}", backend.name()), &count);
        }
        bench("Batch, rayon", &|counts| batch.par_solutions_into(counts).unwrap());
        group.finish();
    }
    criterion.final_summary();
}
