//! Best times of contenders that take turns, so that a noisy machine treats them alike.
//!
//! Prints `group`, `name`, nanoseconds a board and the ratio to the group's baseline, with tabs
//! between. An argument keeps only the groups whose names hold it.

mod support;

use std::hint::black_box;
use std::time::Instant;

use sudoku_check::Backend;
use support::contenders::{self, Contender};
use support::samples::{self, Text};

/// The floor: fetching the bytes, and doing nothing with them but keep the loads alive.
fn read_only(boards: &[Text]) -> Contender<'_> {
    #[inline(always)]
    fn fold(bytes: &[u8]) -> u64 {
        bytes.as_chunks().0.iter().fold(0, |all, &word| all ^ u64::from_ne_bytes(word))
    }
    Contender::new("read only", move || {
        let bytes = black_box(boards).as_flattened();
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        if is_x86_feature_detected!("avx2") {
            #[target_feature(enable = "avx2")]
            fn wide_fold(bytes: &[u8]) -> u64 {
                fold(bytes)
            }
            // SAFETY: AVX2 was just detected. Narrower loads would make the floor easier to reach.
            black_box(unsafe { wide_fold(bytes) });
            return boards.len() as u64;
        }
        black_box(fold(bytes));
        boards.len() as u64
    })
}

/// Each turn is a few runs on end, since the first of them only refills the cache.
fn race(group: &str, boards: usize, turns: usize, baseline: &str, contenders: &[Contender<'_>]) {
    let mut best = vec![f64::INFINITY; contenders.len()];
    for _ in 0..turns {
        for (contender, best) in contenders.iter().zip(&mut best) {
            let turn = Instant::now();
            while turn.elapsed().as_millis() < 10 {
                let start = Instant::now();
                assert_eq!((contender.run)(), boards as u64, "{}", contender.name);
                *best = best.min(start.elapsed().as_secs_f64() * 1e9 / boards as f64);
            }
        }
    }
    let baseline = contenders.iter().position(|contender| contender.name == baseline).unwrap();
    for (contender, time) in contenders.iter().zip(&best) {
        println!("{group}\t{}\t{time:.2}\t{:.2}", contender.name, best[baseline] / time);
    }
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let wanted = |group: &str| filter.as_ref().is_none_or(|filter| group.contains(filter));
    let fastest = Backend::best();
    let sparse = samples::valid(30);

    for (group, boards) in [("30 clues", &sparse), ("full", &samples::valid(81))] {
        if wanted(group) {
            let mut contenders = contenders::all(boards);
            contenders.push(read_only(boards));
            race(group, boards.len(), 30, "plain loop", &contenders);
        }
    }
    if wanted("pairs") {
        let solutions = samples::solutions(&sparse);
        race("pairs", sparse.len(), 30, "plain loop", &contenders::pairs(&sparse, &solutions));
    }
    for count in [1_000, 10_000, 65_536, 1_000_000, 10_000_000] {
        let group = format!("{count} boards");
        if wanted(&group) {
            let boards: Vec<Text> = sparse.iter().cycle().take(count).copied().collect();
            let contenders = [
                read_only(&boards),
                contenders::batch(&boards, fastest),
                contenders::rayon(&boards),
            ];
            race(&group, count, 20, "read only", &contenders);
        }
    }
}
