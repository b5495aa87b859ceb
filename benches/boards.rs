//! Boards a second, for every contender on sparse, full and invalid boards, on pairs, and on
//! other sizes.

mod support;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use sudoku_check::{Shape, Verdict};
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

/// Valid boards with square boxes of this width, end to end. About half of the cells are blank.
fn boards_with_boxes(width: usize) -> Vec<u8> {
    let (side, mut rng) = (width * width, fastrand::Rng::with_seed(1));
    let (mut digits, mut cells): (Vec<u8>, _) = ((1..=side as u8).collect(), Vec::new());
    for _ in 0..samples::IN_CACHE {
        rng.shuffle(&mut digits);
        for cell in 0..side * side {
            let digit = digits[(cell / side * width + cell / side / width + cell) % side];
            cells.push(if rng.bool() { digit } else { 0 });
        }
    }
    cells
}

/// The obvious check for any size: three arrays of masks, and a return at the first repeat.
fn plain_loop(cells: &[u8], width: usize) -> bool {
    let (side, mut masks) = (width * width, [[0_u32; 25]; 3]);
    for (cell, &digit) in cells.iter().enumerate().filter(|(_, digit)| **digit != 0) {
        let (row, column) = (cell / side, cell % side);
        for (masks, unit) in
            masks.iter_mut().zip([row, column, row / width * width + column / width])
        {
            if masks[unit] & 1 << digit != 0 {
                return false;
            }
            masks[unit] |= 1 << digit;
        }
    }
    true
}

fn other_sizes(criterion: &mut Criterion) {
    for (name, width) in [("4x4", 2), ("16x16", 4)] {
        let (shape, cells) =
            (Shape::new(width as u8, width as u8).unwrap(), boards_with_boxes(width));
        let boards = || std::hint::black_box(&cells).chunks(width.pow(4));
        let mut group = criterion.benchmark_group(name);
        group
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements(samples::IN_CACHE as u64));
        group.bench_function("plain loop", |bencher| {
            bencher.iter(|| assert!(boards().all(|board| plain_loop(board, width))));
        });
        group.bench_function("Shape::check", |bencher| {
            bencher
                .iter(|| assert!(boards().map(|board| shape.check(board)).all(Verdict::is_valid)));
        });
        group.finish();
    }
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
    other_sizes(&mut criterion);
    criterion.final_summary();
}
