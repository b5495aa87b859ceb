//! How near answers come to solving their puzzles, in the counts that reward functions use.

use std::sync::Arc;

use crate::options::Options;
use crate::plan::Plan;
use crate::reason::{Difference, Reason, Side, deciding_flaw};
use crate::run::Judgement;
use crate::sheet::{Column, Sheet};
use crate::status::Status;
use crate::tree::read_string;
use crate::value::{Blank, Damage, Others, Seek, Sizes};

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
/// bare board, have its board among words, or be a conversation in JSON. Of the options, only `blank`, `offset` and `size` count.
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
    let mut grader = Grader::new(options.sizes(), false);
    let values = [(prompt, Seek::Prompt), (reply, Seek::Reply)];
    for (column, (text, seek)) in grader.empty_columns().iter_mut().zip(values) {
        let sought = read_string(text.as_bytes(), options.notation(), seek, Others::Ignored);
        // A value with no others to learn its blank from is its own sample.
        column.push(&[], 0..0, &sought, Blank::of(&sought.reading));
    }
    let mut grade = Grade { reason: None, mistakes: Some(Mistakes::default()) };
    grader.grade(|_, reason, counts| {
        let byte = |count: u16| count.try_into().unwrap_or(u8::MAX);
        let mistakes = counts.ok().map(|MistakeCounts { conflicts, difference }| Mistakes {
            conflicts,
            blanks: byte(difference.blanks),
            clues_changed: byte(difference.clues_changed),
        });
        grade = Grade { reason: Some(reason), mistakes };
    });
    grade
}

/// [`Mistakes`], for a board of any size.
#[derive(Clone, Copy)]
pub struct MistakeCounts {
    pub conflicts: u8,
    pub difference: Difference,
}

/// The columns of a grader. That of the keys is there only if it is asked for.
const PUZZLES: usize = 0;
const ANSWERS: usize = 1;

/// A sheet that a program fills, and that is judged as those of a file are.
pub struct Grader {
    plan: Arc<Plan>,
    sheet: Sheet,
    judgement: Judgement,
}

impl Grader {
    pub fn new(sizes: Sizes, has_keys: bool) -> Self {
        let plan = Arc::new(Plan::of_pairs(sizes, has_keys));
        Self { plan, sheet: Sheet::new(), judgement: Judgement::default() }
    }

    /// The puzzles, the answers and any keys, each of which is to be given as many values.
    pub fn empty_columns(&mut self) -> &mut [Column] {
        self.sheet.rows.reset(&self.plan, Default::default());
        for column in &mut self.sheet.rows.columns {
            column.gather(&[]);
        }
        &mut self.sheet.rows.columns
    }

    /// Gives `visit` the row of each answer that does not solve its puzzle, the reason, and its counts.
    /// Unless it and its puzzle are boards it has none, and what is wrong with the puzzle is given.
    #[inline]
    pub fn grade(
        &mut self,
        mut visit: impl FnMut(usize, Reason, Result<MistakeCounts, Option<Damage>>),
    ) {
        self.sheet.rows.len = self.sheet.rows.columns[PUZZLES].len();
        self.judgement.find_flaws(&mut self.sheet, &Options::default(), 1);
        let Judgement { columns, flaws, .. } = &self.judgement;
        let [puzzles, answers] = [PUZZLES, ANSWERS].map(|column| &self.sheet.rows.columns[column]);
        for flaws in flaws.chunk_by(|one, next| one.row == next.row) {
            let side =
                |column| if column as usize == PUZZLES { Side::Puzzle } else { Side::Answer };
            // A wrong key is no fault of the answer.
            let mut own = flaws.iter().filter(|flaw| flaw.column as usize <= ANSWERS);
            let Some(deciding) =
                deciding_flaw(own.clone(), |flaw| (side(flaw.column), flaw.reason))
            else {
                continue;
            };
            let row = deciding.row as usize;
            let [puzzle, answer] = [PUZZLES, ANSWERS].map(|column| columns[column].statuses[row]);
            let counts = (puzzle.is_board() && answer.is_board()).then(|| MistakeCounts {
                conflicts: match answer {
                    Status::Conflict => {
                        answers.shape(row).0.units_in_conflict(answers.gathered(row))
                    }
                    _ => 0,
                },
                difference: own.next_back().map(|flaw| flaw.difference).unwrap_or_default(),
            });
            visit(row, deciding.reason, counts.ok_or_else(|| puzzles.damage(row)));
        }
    }

    /// For each answer that was graded, how many of its puzzle's blanks it fills in as the key does.
    /// `None` if the puzzle or the key is not a board.
    pub fn cells_right(&self) -> impl Iterator<Item = Option<u64>> {
        let marks = self.judgement.marks(&self.sheet, 0..self.sheet.rows.len).into_iter();
        marks.filter(|mark| mark.column == ANSWERS).map(|mark| Some(mark.cells?.right))
    }
}
