//! The laws by which exit 0 is earned, as seeded properties. `ROUNDS` asks for a longer search.

use fastrand::Rng;

use crate::oracle::dozen;
use crate::support::*;
use crate::wrappings::{Files, Wrapping};

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

/// A dozen pairs in the wrapping of this seed: clean, and with a fault.
fn wrapped(seed: u64) -> [Files; 2] {
    dozen(&mut Rng::with_seed(!seed)).map(|pairs| Wrapping::new(seed).files(&pairs))
}

/// Checks what the first part of each path names.
fn run_files(files: &Files, flags: &[String]) -> Run {
    let scratch = Scratch::new();
    for (path, bytes) in files {
        scratch.file(path, bytes);
    }
    let input = files[0].0.split('/').next().unwrap();
    scratch.run(&flags.iter().map(String::as_str).chain([input]).collect::<Vec<_>>())
}

/// Says what went wrong, with the start of the first file.
fn report(seed: u64, files: &Files, run: &Run) -> String {
    let (name, bytes) = &files[0];
    let start = if bytes[0] < b' ' || name.ends_with(['x', 'p']) { &[] } else { &bytes[..] };
    let (start, said) = (String::from_utf8_lossy(start), run.stderr.clone() + &run.stdout());
    format!("seed {seed}, exit {}: {name}: {start:.330}\n{said:.400}\n", run.code)
}

#[track_caller]
fn expect_none(faults: impl Iterator<Item = String>) {
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn a_fault_never_passes_and_a_clean_file_never_fails() {
    let mut read = 0;
    expect_none(seeds(300).filter_map(|seed| {
        let [clean, faulty] = wrapped(seed);
        let (of_clean, of_faulty) = (run_files(&clean, &[]), run_files(&faulty, &[]));
        read += u64::from(of_clean.code == 0);
        match (of_clean.code, of_faulty.code) {
            (0 | 2, 1 | 2) => None,
            (0 | 2, _) => Some(report(seed, &faulty, &of_faulty)),
            _ => Some(report(seed, &clean, &of_clean)),
        }
    }));
    // Refusing everything would keep the law too.
    assert!(read * 2 > seeds(300).end, "only {read} wrappings are read");
}

#[test]
fn company_never_helps() {
    let beside = |seed: u64| {
        let [[_, faulty], [clean, _]] = [wrapped(seed), wrapped(!seed)];
        let within = |(folder, files): (&str, Files)| -> Files {
            files.into_iter().map(|(path, bytes)| (format!("all/{folder}/{path}"), bytes)).collect()
        };
        let folders = if seed.is_multiple_of(2) { ["a", "b"] } else { ["b", "a"] };
        let files: Files = folders.into_iter().zip([faulty, clean]).flat_map(within).collect();
        let run = run_files(&files, &["--quiet".into()]);
        (run.code == 0).then(|| report(seed, &files, &run))
    };
    expect_none(seeds(100).filter_map(beside));
}

/// Each run of flags in a message, with their values.
pub fn hints(message: &str) -> Vec<Vec<String>> {
    let mut hints = vec![Vec::new()];
    let mut words = message.split_whitespace();
    while let Some(word) = words.next() {
        let bare = |word: &str| word.trim_end_matches([',', ')']).trim_matches('\'').to_owned();
        if word.starts_with("--") {
            let value = (bare(word) != "--no-pairs").then(|| words.next()).flatten();
            hints.last_mut().unwrap().extend([word].into_iter().chain(value).map(bare));
        } else {
            hints.push(Vec::new());
        }
    }
    hints.retain(|flags| !flags.is_empty());
    hints
}

#[test]
fn every_hint_reads_the_clean_file_and_finds_the_fault() {
    let mut pasted = 0;
    expect_none(seeds(300).flat_map(|seed| {
        let [clean, faulty] = wrapped(seed);
        let said = run_files(&clean, &[]).stderr;
        let (mut faults, mut left_out) = (Vec::new(), Vec::new());
        for flags in hints(&said) {
            // All the members that are refused must be left out together.
            if flags[0] == "--exclude" {
                left_out.extend(flags);
                continue;
            }
            pasted += 1;
            let (of_clean, of_faulty) = (run_files(&clean, &flags), run_files(&faulty, &flags));
            let leaves_out = flags[0] == "--no-pairs" || said.contains("check without it");
            if of_clean.code != 0 {
                faults.push(format!("{flags:?}: {}", report(seed, &clean, &of_clean)));
            } else if of_faulty.code == 0 && !leaves_out {
                faults.push(format!("{flags:?}: {}", report(seed, &faulty, &of_faulty)));
            }
        }
        if !left_out.is_empty() {
            let good = ("in/good.txt".into(), PUZZLE.into());
            let files = [clean, vec![good]].concat();
            let run = run_files(&files, &left_out);
            let is_folder = files[0].0.starts_with("in/");
            faults.extend((is_folder && run.code != 0).then(|| report(seed, &files, &run)));
        }
        faults
    }));
    assert!(pasted > 20, "only {pasted} hints were met");
}

#[test]
fn a_copy_that_keeps_any_record_is_clean() {
    let mut copied = 0;
    expect_none(seeds(300).filter_map(|seed| {
        let ([_, faulty], scratch) = (wrapped(seed), Scratch::new());
        for (path, bytes) in &faulty {
            scratch.file(path, bytes);
        }
        let input = faulty[0].0.split('/').next().unwrap();
        let first = scratch.run(&[input, "--keep", "valid", "-o", "copy/"]);
        if first.code == 2 {
            return scratch.path("copy").exists().then(|| report(seed, &faulty, &first));
        }
        copied += 1;
        let again = scratch.run(&["copy"]);
        (again.code != 0).then(|| report(seed, &faulty, &again))
    }));
    assert!(copied * 4 > seeds(300).end, "only {copied} wrappings are copied");
}
