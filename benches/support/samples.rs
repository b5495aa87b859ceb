//! Seeded boards, too many and too varied for a branch predictor to learn.

use std::collections::HashSet;

use fastrand::Rng;

pub type Text = [u8; 81];

/// The size of a sample that stays in cache.
pub const IN_CACHE: usize = 32_768;

/// The solution of each of the `puzzles` that [`valid`] gives.
pub fn solutions(puzzles: &[Text]) -> Vec<Text> {
    let solution = |puzzle: &Text| {
        let mut digits = [0; 9];
        (0..81)
            .filter(|&index| puzzle[index] != b'.')
            .for_each(|index| digits[pattern(index)] = puzzle[index]);
        for digit in b'1'..=b'9' {
            if !digits.contains(&digit) {
                digits[digits.iter().position(|&known| known == 0).unwrap()] = digit;
            }
        }
        std::array::from_fn(|index| digits[pattern(index)])
    };
    puzzles.iter().map(solution).collect()
}

/// Which of nine digits a cell has in every solution.
fn pattern(index: usize) -> usize {
    (index / 9 * 3 + index / 27 + index % 9) % 9
}

/// `IN_CACHE` distinct valid boards of `clues` digits.
pub fn valid(clues: usize) -> Vec<Text> {
    let mut rng = Rng::with_seed(clues as u64);
    let mut seen = HashSet::new();
    let boards = std::iter::repeat_with(|| board(&mut rng, clues));
    boards.filter(|&board| seen.insert(board)).take(IN_CACHE).collect()
}

fn board(rng: &mut Rng, clues: usize) -> Text {
    let mut digits = *b"123456789";
    let mut places: [usize; 81] = std::array::from_fn(|index| index);
    rng.shuffle(&mut digits);
    rng.shuffle(&mut places);
    let mut cells = [b'.'; 81];
    for &index in &places[..clues] {
        cells[index] = digits[pattern(index)];
    }
    cells
}
