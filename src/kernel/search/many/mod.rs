//! The search of many puzzles: one in each lane, so that a vector holds one cell of 8 or 16.
//!
//! All lanes deduce alike. A lane that is stuck guesses, on a stack of its own, and a lane that ends
//! takes the next puzzle.

mod pairs;
mod stack;
mod triads;

use stack::Stack;

use super::{FEWEST_CLUES, Lanes, candidates, count, count_clues, deduce, without_search};
use crate::kernel::{Boards, Kernel};
use crate::{Solutions, Verdict};

const MOST_LANES: usize = 16;
/// Most puzzles end within this many guesses. For those, counting the digits of triads costs more
/// than it saves.
const FEW_GUESSES: u32 = 64;
/// Puzzles that are checked for repeats together, which is faster than one by one.
const CHECKED_AT_ONCE: usize = 256;
/// No sum of singles is this, so a lane with new cells is not taken to be stuck.
const NO_PROGRESS: u16 = 0x7FFF;

#[inline(always)]
pub(in crate::kernel) fn count_solutions<L: Lanes<Token: Kernel>>(
    token: L::Token,
    puzzles: Boards<'_>,
    answers: &mut [Option<Solutions>],
) {
    let mut search = Search {
        token,
        puzzles,
        answers,
        next: 0,
        verdicts: [Verdict::Malformed; CHECKED_AT_ONCE],
        cells: [L::splat(token, 0); 81],
        room: [L::splat(token, 0); 81],
        progress: L::splat(token, NO_PROGRESS),
        jobs: [const { Job::EMPTY }; MOST_LANES],
        busy: 0,
        counting_triads: 0,
    };
    loop {
        if search.next < puzzles.len() {
            for lane in each(!search.busy & ((1 << L::COUNT) - 1)) {
                search.take_next_puzzle(lane);
            }
        }
        if search.busy == 0 {
            return;
        }
        search.step();
    }
}

struct Search<'a, L: Lanes> {
    token: L::Token,
    puzzles: Boards<'a>,
    answers: &'a mut [Option<Solutions>],
    /// The index of the first puzzle that no lane has taken.
    next: usize,
    /// Those of the group of puzzles that is being taken.
    verdicts: [Verdict; CHECKED_AT_ONCE],
    cells: [L; 81],
    room: [L; 81],
    /// What the last round gave.
    progress: L,
    jobs: [Job; MOST_LANES],
    /// A bit for each lane that has a puzzle.
    busy: u32,
    /// A bit for each that counts the digits of its triads before it guesses.
    counting_triads: u32,
}

/// The puzzle of one lane.
struct Job {
    index: usize,
    has_a_solution: bool,
    /// Whether any solution is one of several. It is set at the first guess, which such a puzzle needs.
    is_sparse: bool,
    stack: Stack,
}

impl Job {
    const EMPTY: Self =
        Self { index: 0, has_a_solution: false, is_sparse: false, stack: Stack::EMPTY };
}

impl<L: Lanes<Token: Kernel>> Search<'_, L> {
    #[inline(always)]
    fn step(&mut self) {
        let round = deduce::round(self.token, &mut self.cells, &mut self.room);
        let consistent = round.contradiction.zeros() & self.busy;
        let solved = round.unsolved.zeros() & consistent;
        let mut stuck = round.progress.xor(self.progress).zeros() & consistent & !solved;
        let ended = self.busy & !consistent | solved;
        self.progress = round.progress;
        // Choosing costs as much for one lane as for all, so a few wait for others.
        if stuck.count_ones() * 4 < self.busy.count_ones() {
            stuck = 0;
        }
        if stuck & self.counting_triads != 0 {
            // A lane that is solved loses nothing, and one that has ended is soon overwritten.
            let unchanged = triads::narrow(self.token, &mut self.cells).zeros();
            for lane in each(stuck & !unchanged) {
                *number(&mut self.progress, lane) = NO_PROGRESS;
            }
            stuck &= unchanged;
        }
        let mut pairs = match stuck {
            0 => L::splat(self.token, 0),
            _ => pairs::best(self.token, &self.cells, &mut self.room),
        };
        // The next round waits for the cells that this stores, so the guesses are made meanwhile.
        for lane in each(ended) {
            self.go_back(lane, solved >> lane & 1 == 1);
        }
        for lane in each(stuck) {
            self.guess(lane, pairs::cell_of(*number(&mut pairs, lane)));
        }
    }

    /// Tries the lowest digit of the pair, or failing that of a cell with the fewest candidates.
    #[inline(always)]
    fn guess(&mut self, lane: usize, pair: Option<usize>) {
        let job = &mut self.jobs[lane % MOST_LANES];
        if job.stack.guesses() == 0 {
            job.is_sparse =
                self.puzzles.get(job.index).is_some_and(|own| count_clues(own) < FEWEST_CLUES);
        }
        self.counting_triads |=
            u32::from(job.is_sparse || job.stack.guesses() >= FEW_GUESSES) << lane;
        let Some(saved) = job.stack.push(job.is_sparse) else {
            return self.hand_over(lane);
        };
        each_cell(|index| saved[index] = *number(&mut self.cells[index], lane));
        // With no open cell, there is a repeat. An empty cell then ends both branches.
        let index = match pair {
            Some(index) => index,
            None => least_open(saved),
        };
        let index = index % 81;
        saved[index] = saved[index].but_lowest();
        *number(&mut self.cells[index], lane) ^= saved[index];
    }

    /// Goes on with the other branch of the last guess, if there is one and it can matter.
    #[inline(always)]
    fn go_back(&mut self, lane: usize, is_solved: bool) {
        let job = &mut self.jobs[lane % MOST_LANES];
        if is_solved && (job.is_sparse || core::mem::replace(&mut job.has_a_solution, true)) {
            return self.finish(lane, Solutions::Several);
        }
        if let Some(saved) = job.stack.pop() {
            each_cell(|index| *number(&mut self.cells[index], lane) = saved[index]);
            *number(&mut self.progress, lane) = NO_PROGRESS;
        } else if job.stack.has_forgotten() {
            self.hand_over(lane);
        } else {
            let solutions = if job.has_a_solution { Solutions::One } else { Solutions::None };
            self.finish(lane, solutions);
        }
    }

    /// Leaves the puzzle to the careful search, which starts again.
    #[inline(always)]
    fn hand_over(&mut self, lane: usize) {
        let puzzle = self.puzzles.get(self.jobs[lane % MOST_LANES].index);
        self.finish(lane, puzzle.map_or(Solutions::None, count));
    }

    #[inline(always)]
    fn finish(&mut self, lane: usize, solutions: Solutions) {
        if let Some(answer) = self.answers.get_mut(self.jobs[lane % MOST_LANES].index) {
            *answer = Some(solutions);
        }
        self.busy &= !(1 << lane);
    }

    /// With no puzzle left that needs a search, the lane stays idle.
    #[inline(always)]
    fn take_next_puzzle(&mut self, lane: usize) {
        while let (Some(puzzle), Some(answer)) =
            (self.puzzles.get(self.next), self.answers.get_mut(self.next))
        {
            let index = self.next;
            self.next += 1;
            if index.is_multiple_of(CHECKED_AT_ONCE) {
                self.token
                    .check_many(self.puzzles.window(index, CHECKED_AT_ONCE), &mut self.verdicts);
            }
            let verdict = self.verdicts[index % CHECKED_AT_ONCE];
            if verdict != Verdict::Partial {
                *answer = without_search(verdict);
                continue;
            }
            each_cell(|index| *number(&mut self.cells[index], lane) = candidates(puzzle[index]));
            *number(&mut self.progress, lane) = NO_PROGRESS;
            let job = &mut self.jobs[lane % MOST_LANES];
            (job.index, job.has_a_solution, job.is_sparse) = (index, false, false);
            job.stack.clear();
            self.counting_triads &= !(1 << lane);
            self.busy |= 1 << lane;
            return;
        }
    }
}

#[inline(always)]
fn number<L: Lanes>(vector: &mut L, lane: usize) -> &mut u16 {
    &mut vector.numbers()[lane % L::COUNT]
}

/// Calls `visit` with the index of each cell, and with no loop whose end could be mispredicted.
#[inline(always)]
fn each_cell(mut visit: impl FnMut(usize)) {
    unroll!(row in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
        unroll!(column in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            visit(row * 9 + column);
        });
    });
}

/// The lanes whose bits are set.
#[inline(always)]
fn each(mut lanes: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

/// The cell with the fewest candidates, among those with more than one. With none, it is a single.
#[inline(always)]
fn least_open(cells: &[u16; 81]) -> usize {
    // With no branch, this is vectorised. A single wraps around, and so comes last.
    let mut least = u16::MAX;
    for (index, cell) in (0..).zip(cells) {
        least = Ord::min(least, (cell.count_ones() as u16).wrapping_sub(2) << 8 | index);
    }
    usize::from(least as u8)
}
