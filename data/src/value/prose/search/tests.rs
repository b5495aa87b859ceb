//! Skimming finds what the reader finds.

use fastrand::Rng;

use super::ProseSearch;
use crate::value::Notation;
use crate::value::prose::checks::checked_grid;
use crate::value::skim::samples;

#[test]
fn skimming_finds_the_boards_that_the_reader_finds() {
    let (notation, mut skimmed, mut ended) = (Notation::default(), 0, 0);
    for seed in samples::seeds() {
        let text = samples::text(&mut Rng::with_seed(seed));
        let shown = String::from_utf8_lossy(&text);
        let findings = |search: &ProseSearch| {
            let boards =
                search.boards.iter().map(|own| format!("{:?}", (&own.reading, own.is_sample)));
            let checked = checked_grid(search, &text, notation).map(|own| format!("{own:?}"));
            (boards.collect::<Vec<_>>(), checked, search.fragments)
        };
        let expected = findings(&ProseSearch::with_care(&text, notation));
        let search = ProseSearch::new(&text, notation);
        assert_eq!(findings(&search), expected, "\n{shown}");
        skimmed += usize::from(search.end_of_skimmed.is_some());
        if let Some(ending) = ProseSearch::ending_in_a_full_grid(&text, notation) {
            let (boards, checked, _) = findings(&ending);
            assert_eq!((boards.last(), checked), (expected.0.last(), expected.1), "\n{shown}");
            ended += 1;
        }
    }
    assert!(skimmed > 1000 && ended > 10, "only {skimmed} were skimmed, and {ended} from the end");
}
