//! The engine's rules, as properties of seeded sets of records.

mod api;
mod archives;
mod copies;
mod dataset;
mod fields;
mod layouts;
mod printed;
mod prose;
mod rules;
mod same;
mod size;

use size::Size;
use sudoku_check_data::unstable::{Notation, Others, Reading, Seek, read_string};

fn find_board(text: &[u8], notation: Notation, seek: Seek) -> Reading {
    read_string(text, notation, seek, Others::Ignored).reading
}

/// So many seeds for 9x9 boards, and then a few for each other size.
fn cases(seeds: u64) -> impl Iterator<Item = (u64, Size)> {
    let others = Size::OTHERS.into_iter().cycle().take(seeds as usize / 2);
    (0..).zip(std::iter::repeat_n(Size::NINE, seeds as usize).chain(others))
}

#[test]
fn every_record_is_accounted_for_in_every_form() {
    cases(40).for_each(|(seed, size)| rules::assert_the_oracle_holds(seed, size));
}

#[test]
fn faults_past_the_sample_and_in_long_runs_are_counted() {
    cases(4).for_each(|(seed, size)| {
        rules::assert_counts(&dataset::Dataset::new(seed, size, 1500), seed)
    });
}

#[test]
fn damage_never_helps() {
    cases(20).for_each(|(seed, size)| rules::assert_damage_never_helps(seed, size));
}

#[test]
fn a_wrong_answer_never_passes() {
    cases(40).for_each(|(seed, size)| rules::assert_a_wrong_answer_never_passes(seed, size));
}

#[test]
fn stencils_never_change_a_result() {
    for size in [Size::NINE, Size(2, 2)] {
        (0..same::COUNT)
            .for_each(|template| same::assert_at_every_byte(template, size, template as u64));
    }
}

#[test]
fn nor_do_threads_or_cuts() {
    if let Ok(expected) = std::env::var("EXPECTED_BACKENDS") {
        assert_eq!(
            fields::join(sudoku_check::Backend::available().map(|backend| backend.name()), " "),
            expected
        );
    }
    cases(3 * same::COUNT as u64)
        .for_each(|(seed, size)| same::assert_on_scattered_damage(seed, size));
}

#[test]
fn the_fast_path_ends_each_item_of_a_list_where_care_does() {
    cases(40).for_each(|(seed, size)| same::assert_on_loose_lists(seed, size));
}
