//! Random pairs with or without a fault, and a plain check of them that shares no code with the
//! product.

use std::collections::HashSet;

use fastrand::Rng;

pub type Cells = [u8; 81];

#[derive(Clone)]
pub struct Pair {
    pub puzzle: Cells,
    pub answer: Cells,
}

fn is_valid(cells: &Cells) -> bool {
    let mut seen = HashSet::new();
    (0..81).filter(|&at| cells[at] > 0).all(|at| {
        let units = [("row", at / 9), ("column", at % 9), ("box", at / 27 * 3 + at % 9 / 3)];
        units.into_iter().all(|unit| seen.insert((unit, cells[at])))
    })
}

/// Fills the blanks from `at` on, with digits that are tried in a random order.
fn fill(cells: &mut Cells, at: usize, rng: &mut Rng) -> bool {
    if at == 81 {
        return true;
    }
    let sees = |other: usize| {
        let in_one_box = other / 27 == at / 27 && other % 9 / 3 == at % 9 / 3;
        other / 9 == at / 9 || other % 9 == at % 9 || in_one_box
    };
    let mut digits: Vec<u8> = (1..=9).collect();
    digits.retain(|&digit| !(0..at).any(|other| cells[other] == digit && sees(other)));
    rng.shuffle(&mut digits);
    digits.into_iter().any(|digit| {
        cells[at] = digit;
        fill(cells, at + 1, rng)
    })
}

impl Pair {
    pub fn random(rng: &mut Rng) -> Self {
        let mut answer = [0; 81];
        assert!(fill(&mut answer, 0, rng));
        let (mut puzzle, mut places) = (answer, Vec::from_iter(0..81));
        rng.shuffle(&mut places);
        places[rng.usize(24..40)..].iter().for_each(|&at| puzzle[at] = 0);
        Self { puzzle, answer }
    }

    pub fn is_right(&self) -> bool {
        let keeps = |at: usize| self.puzzle[at] == 0 || self.puzzle[at] == self.answer[at];
        is_valid(&self.puzzle)
            && is_valid(&self.answer)
            && (0..81).all(|at| self.answer[at] > 0 && keeps(at))
    }

    /// Most of these faults leave two valid boards, so that only a comparison finds them.
    fn spoil(&mut self, rng: &mut Rng) {
        let (at, digit) = (rng.usize(..81), rng.u8(1..9));
        match rng.u8(..6) {
            0 => self.answer = Self::random(rng).answer,
            1 | 2 => {
                for cell in self.answer.iter_mut().filter(|own| (digit..=digit + 1).contains(own)) {
                    *cell = 2 * digit + 1 - *cell;
                }
            }
            3 => self.answer[at] = 0,
            4 => self.answer[at] = digit,
            _ => self.puzzle[at] = digit,
        }
    }
}

/// A dozen right pairs, and the same with a fault in one of them.
pub fn dozen(rng: &mut Rng) -> [Vec<Pair>; 2] {
    let clean: Vec<Pair> = (0..12).map(|_| Pair::random(rng)).collect();
    assert!(clean.iter().all(Pair::is_right));
    let (mut faulty, at) = (clean.clone(), rng.usize(..12));
    while faulty[at].is_right() {
        faulty[at].spoil(rng);
    }
    [clean, faulty]
}
