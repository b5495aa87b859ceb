//! Boards a second, for every contender on sparse, full and invalid boards, and on pairs.

mod support;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use support::contenders;
use support::samples::{self, Text};

/// Copies one clue of each board to another cell of its row, so that early exits fall anywhere.
fn spoiled(mut boards: Vec<Text>) -> Vec<Text> {
    let mut rng = fastrand::Rng::with_seed(1);
    for cells in &mut boards {
        let clues: Vec<usize> = (0..81).filter(|&index| cells[index] != b'.').collect();
        let from = clues[rng.usize(..clues.len())];
        cells[from / 9 * 9 + (from + rng.usize(1..9)) % 9] = cells[from];
    }
    boards
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let all = samples::IN_CACHE as u64;
    for (name, boards, valid) in [
        ("sparse", samples::valid(30), all),
        ("full", samples::valid(81), all),
        ("invalid", spoiled(samples::valid(30)), 0),
    ] {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(all));
        for contender in contenders::all(&boards) {
            group.bench_function(&contender.name, |bencher| {
                bencher.iter(|| assert_eq!((contender.run)(), valid));
            });
        }
        group.finish();
    }

    let puzzles = samples::valid(30);
    let solutions = samples::solutions(&puzzles);
    let mut group = criterion.benchmark_group("pairs");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(all));
    for contender in contenders::pairs(&puzzles, &solutions) {
        group.bench_function(&contender.name, |bencher| {
            bencher.iter(|| assert_eq!((contender.run)(), all));
        });
    }
    group.finish();

    // Enough boards for rayon to share them out.
    let boards = samples::valid(30).repeat(128);
    let mut group = criterion.benchmark_group("from memory");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(boards.len() as u64));
    let serial =
        sudoku_check::Backend::available().map(|backend| contenders::batch(&boards, backend));
    for contender in serial.chain([contenders::rayon(&boards)]) {
        group.bench_function(&contender.name, |bencher| bencher.iter(&contender.run));
    }
    group.finish();
    criterion.final_summary();
}
