//! How near answers come to solving their puzzles, in the counts that reward functions use.

use std::ops::Deref;

use sudoku_check::{Batch, BatchError};

use crate::options::Options;
use crate::reason::{Difference, Reason, Side, deciding_flaw};
use crate::status::{Status, Statuses};
use crate::value::{Blank, BoardShape, ClassicDigits, Damage, Seek, Sizes, find_board};

/// How one answer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// Why the answer is wrong, or `None` if it solves its puzzle.
    pub reason: Option<Reason>,
    /// What is wrong with it, in numbers. `None` if the puzzle or the answer is not a board.
    pub mistakes: Option<Mistakes>,
}

/// What is wrong with a well-formed answer to a well-formed puzzle. All is 0 for a right one.
/// On the largest boards, a count stops at 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistakes {
    /// How many of the rows, columns and boxes repeat a digit.
    pub conflicts: u8,
    /// Cells that the answer leaves blank.
    pub blanks: u8,
    /// Clues that the answer changes or leaves blank.
    pub clues_changed: u8,
}

/// Scores one reply, as the command scores a record with a prompt and a response. Either may be a
/// bare board, or have its board among words. Of the options, only `blank`, `offset` and `size` count.
///
/// ```
/// use sudoku_check_data::{Options, Reason, grade};
///
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// let prompt = format!("Solve this puzzle: {puzzle}");
/// let grade = |reply: &str| grade(&prompt, reply, &Options::default());
///
/// assert_eq!(grade(&format!("<answer>{solution}</answer>")).reason, None);
/// assert_eq!(grade("I give up.").reason, Some(Reason::Missing));
/// let unfinished = grade(&solution.replacen('4', ".", 1));
/// assert_eq!(unfinished.reason, Some(Reason::Incomplete));
/// assert_eq!(unfinished.mistakes.unwrap().blanks, 1);
/// ```
pub fn grade(prompt: &str, reply: &str, options: &Options) -> Grade {
    let notation = options.notation();
    let prompt = find_board(prompt.as_bytes(), notation, Seek::Prompt);
    let reply = find_board(reply.as_bytes(), notation, Seek::Reply);
    // A value with no others to learn its blank from is its own sample.
    let puzzle = prompt.resolve(Blank::of(&prompt)).map(Deref::deref);
    let reply = reply.beside(puzzle.unwrap_or_default());
    let answer = reply.resolve(Blank::of(&reply)).map(Deref::deref);
    let (reason, counts) = grade_readings(puzzle, answer, notation.sizes);
    let byte = |count: u16| count.try_into().unwrap_or(u8::MAX);
    let mistakes = counts.map(|Counts { conflicts, difference }| Mistakes {
        conflicts,
        blanks: byte(difference.blanks),
        clues_changed: byte(difference.clues_changed),
    });
    Grade { reason, mistakes }
}

/// [`Mistakes`], for a board of any size.
#[derive(Clone, Copy)]
pub struct Counts {
    pub conflicts: u8,
    pub difference: Difference,
}

/// Why an answer is wrong, if it is, and its counts if it and its puzzle are boards.
type Mark = (Option<Reason>, Option<Counts>);

/// Grades one answer of any size. It is not a board unless it has the size of its puzzle.
pub fn grade_readings(
    puzzle: Result<&[u8], Damage>,
    answer: Result<&[u8], Damage>,
    sizes: Sizes,
) -> Mark {
    let shape_of = |digits: &[u8]| sizes.nearest(BoardShape::cells, digits.len());
    let shape = puzzle.or(answer).map_or(sizes.largest(), shape_of);
    let [puzzle, answer] = [puzzle, answer].map(|value| match value {
        Ok(digits) => Value { digits, status: shape.0.check(digits).into() },
        Err(damage) => Value { digits: &[], status: Status::of_damage(&damage) },
    });
    grade_values(puzzle, answer, false, |answer| units_with_a_repeat(answer, shape))
}

/// How many of the cells that a puzzle leaves blank an answer fills in as the key does.
#[inline]
pub fn cells_right(puzzle: &[u8], key: &[u8], answer: &[u8]) -> u16 {
    if answer.len() != puzzle.len() {
        return 0;
    }
    let cells = puzzle.iter().zip(key).zip(answer);
    cells
        .map(|((&clue, &key), &digit)| u16::from((clue == 0) & (digit != 0) & (digit == key)))
        .sum()
}

/// The values of some 9x9 puzzles, or of their answers.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    /// A value that is not a board has a cell over 9, as [`Values::NO_BOARD`] has.
    pub digits: &'a [ClassicDigits],
    /// The indexes of the values that are not even damaged boards.
    pub missing: &'a [usize],
}

impl Values<'_> {
    pub const NO_BOARD: ClassicDigits = [u8::MAX; _];

    /// Settles the statuses of these values, once they have been started.
    fn check(self, statuses: &mut Statuses) {
        statuses.check_the_rest(|rows, verdicts| {
            Batch::digits(&self.digits[rows]).check_into(verdicts).ok()
        });
        for &index in self.missing {
            statuses[index] = Status::Missing;
        }
    }
}

/// Gives `visit` the index and the grade of each answer that does not solve its puzzle.
///
/// # Errors
/// If there are not as many answers as puzzles.
#[inline]
pub fn grade_wrong_answers(
    puzzles: Values<'_>,
    answers: Values<'_>,
    mut visit: impl FnMut(usize, Mark),
) -> Result<(), BatchError> {
    let len = answers.digits.len();
    let mut fits = vec![false; len];
    Batch::digits(answers.digits).completes_into(Batch::digits(puzzles.digits), &mut fits)?;

    let mut of_answers = Statuses::default();
    of_answers.start_from_verdicts(&[], len);
    answers.check(&mut of_answers);
    let mut of_puzzles = Statuses::default();
    of_puzzles.start_from_answers(&of_answers, &fits);
    puzzles.check(&mut of_puzzles);

    for index in 0..len {
        if !fits[index] || of_answers[index] != Status::Solved {
            let puzzle = Value { digits: &puzzles.digits[index], status: of_puzzles[index] };
            let answer = Value { digits: &answers.digits[index], status: of_answers[index] };
            let conflicts = |_: &[u8]| classic_units_with_a_repeat(&answers.digits[index]);
            visit(index, grade_values(puzzle, answer, fits[index], conflicts));
        }
    }
    Ok(())
}

/// One value that has been checked.
struct Value<'a> {
    digits: &'a [u8],
    status: Status,
}

/// `fits` if the answer is already known to have no blank, and to keep the clues.
#[inline(always)]
fn grade_values(
    puzzle: Value<'_>,
    answer: Value<'_>,
    fits: bool,
    conflicts_in: impl Fn(&[u8]) -> u8,
) -> Mark {
    let are_boards = puzzle.status.is_board() && answer.status.is_board();
    let difference = are_boards.then(|| match fits {
        true => Difference::default(),
        false => Difference::between(puzzle.digits, answer.digits),
    });
    let of_puzzle = Reason::of_value(puzzle.status, None).map(|reason| (Side::Puzzle, reason));
    let of_answer =
        Reason::of_value(answer.status, difference).map(|reason| (Side::Answer, reason));
    let deciding = deciding_flaw(of_puzzle.into_iter().chain(of_answer), |&flaw| flaw);

    let counts = difference.map(|difference| {
        let has_repeats = answer.status == Status::Conflict;
        Counts { conflicts: if has_repeats { conflicts_in(answer.digits) } else { 0 }, difference }
    });
    (deciding.map(|(_, reason)| reason), counts)
}

fn units_with_a_repeat(digits: &[u8], shape: BoardShape) -> u8 {
    let repeated = shape.repeated_digits(digits);
    repeated.iter().flatten().map(|&digits| u8::from(digits != 0)).sum()
}

/// Each digit has a bit, and the bits of a unit add up to their union exactly when none repeats. A
/// word has a field of 16 bits for each stack of boxes, so it tests three columns or boxes at once.
fn classic_units_with_a_repeat(digits: &ClassicDigits) -> u8 {
    /// For each stack, the bit of each digit. It has an entry for every byte, to need no bounds check.
    static BITS: [[u64; 256]; 3] = {
        let (mut bits, mut index) = ([[0; 256]; 3], 0);
        while index < 3 * 9 {
            let (stack, digit) = (index / 9, index % 9 + 1);
            bits[stack][digit] = 1 << (16 * stack + digit - 1);
            index += 1;
        }
        bits
    };
    // Each field of the count has that of one stack.
    let (mut columns, mut count) = ([Units::default(); 3], 0);
    for band in digits.as_chunks::<27>().0 {
        let mut boxes = Units::default();
        for cells in band.as_chunks::<9>().0 {
            let mut thirds = Units::default();
            for (first, columns) in columns.iter_mut().enumerate() {
                let bit = |stack: usize| BITS[stack][usize::from(cells[first + 3 * stack])];
                let bits = bit(0) | bit(1) | bit(2);
                thirds.add(Units { sum: bits, union: bits });
                columns.add(Units { sum: bits, union: bits });
            }
            let union = thirds.union | thirds.union >> 16 | thirds.union >> 32;
            count += u64::from(sum_of_fields(thirds.sum) != union as u16);
            boxes.add(thirds);
        }
        count += boxes.repeats();
    }
    sum_of_fields(count + columns.map(Units::repeats).iter().sum::<u64>()) as u8
}

/// The bits of the digits in three units, one in each field.
#[derive(Clone, Copy, Default)]
struct Units {
    sum: u64,
    union: u64,
}

impl Units {
    #[inline(always)]
    fn add(&mut self, more: Self) {
        self.sum += more.sum;
        self.union |= more.union;
    }

    /// A 1 in the field of each unit that repeats a digit.
    #[inline(always)]
    fn repeats(self) -> u64 {
        (self.sum - self.union + 0x7FFF_7FFF_7FFF) >> 15 & 0x0001_0001_0001
    }
}

#[inline(always)]
fn sum_of_fields(word: u64) -> u16 {
    (word + (word >> 16) + (word >> 32)) as u16
}
