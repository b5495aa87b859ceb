//! Which fields hold boards, and which of them hold the solutions of which.

use super::board::{Damage, Reading};
use crate::failure::Failure;

/// What a sample of one field's values showed. Empty and null values show nothing.
#[derive(Clone, Default)]
pub struct Evidence {
    pub boards: usize,
    full: usize,
    pub damaged: usize,
    /// Those of the damaged that have about 81 cells.
    near: usize,
    other: usize,
    foreign: usize,
    first_foreign: Option<Damage>,
}

impl Evidence {
    pub fn add(&mut self, reading: &Reading) {
        match reading {
            Reading::Board(digits, _) => {
                self.boards += 1;
                self.full += usize::from(!digits.contains(&0));
            }
            Reading::Damaged(damage) if damage.is_foreign() => {
                self.foreign += 1;
                self.first_foreign.get_or_insert_with(|| damage.clone());
            }
            Reading::Damaged(damage) => {
                self.damaged += 1;
                self.near +=
                    usize::from(!matches!(damage, Damage::Length { cells: ..64 | 100.., .. }));
            }
            Reading::Other(Damage::Empty | Damage::Null | Damage::Missing) => {}
            Reading::Other(_) => self.other += 1,
        }
    }

    /// How many values it was given that were not empty.
    pub fn values(&self) -> usize {
        self.boards + self.damaged + self.foreign + self.other
    }

    /// Whether a quarter of the values are boards: fewer may have slipped in from another field.
    /// Beside a field with `whole_boards`, long strings of digits must be more like boards to count.
    pub fn holds_boards(&self, whole_boards: bool) -> bool {
        let like_boards = match self.boards {
            0 if whole_boards => self.near,
            0 if self.foreign > self.damaged => 0,
            _ => self.boards + self.damaged,
        };
        like_boards > 0 && like_boards * 4 >= self.values()
    }

    fn is_mostly_full(&self) -> bool {
        self.full > 0 && self.full * 2 >= self.boards
    }

    pub fn has_blanks(&self) -> bool {
        self.full < self.boards && self.full * 2 <= self.boards
    }
}

/// Why none of these fields is checked, by name if they hold another kind of puzzle.
pub fn no_boards<'a>(fields: impl IntoIterator<Item = &'a Evidence>) -> Failure {
    let mut foreign = fields.into_iter().filter(|field| field.foreign * 2 >= field.values());
    match foreign.find_map(|field| field.first_foreign.as_ref()) {
        Some(kind) => Failure::NoBoards(kind.to_string()),
        None => Failure::no_boards(),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Other,
    Puzzle,
    /// With the index of the puzzle's field, if there is one.
    Solution(Option<usize>),
}

impl Role {
    pub fn is_solution(self) -> bool {
        matches!(self, Self::Solution(_))
    }
}

pub fn is_named_solution(name: &str) -> bool {
    let name = name.to_lowercase().replace("unsolved", "");
    ["solution", "solved", "answer"].iter().any(|word| name.contains(word))
        || name
            .split(|symbol: char| !symbol.is_alphabetic())
            .any(|word| matches!(word, "sol" | "sols" | "soln"))
}

/// A field to be given a role.
pub struct Candidate<'a> {
    pub name: &'a str,
    pub evidence: &'a Evidence,
    /// Whether it holds boards whatever its content, as when `--column` names it.
    pub chosen: bool,
}

/// The role of each field. Unless `by_content`, only those chosen hold boards.
pub fn assign(fields: &[Candidate<'_>], by_content: bool) -> Vec<Role> {
    let whole_boards = fields.iter().any(|field| field.evidence.boards > 0);
    let mut roles: Vec<Role> = Vec::new();
    for field in fields {
        let is_named = is_named_solution(field.name);
        let follows_puzzle = || {
            fields
                .iter()
                .zip(&roles)
                .any(|(earlier, &role)| role == Role::Puzzle && earlier.evidence.has_blanks())
        };
        let holds_boards =
            field.chosen || by_content && field.evidence.holds_boards(whole_boards && !is_named);
        roles.push(match holds_boards {
            false => Role::Other,
            true if is_named || field.evidence.is_mostly_full() && follows_puzzle() => {
                Role::Solution(None)
            }
            true => Role::Puzzle,
        });
    }
    let puzzles: Vec<usize> =
        (0..roles.len()).filter(|&index| roles[index] == Role::Puzzle).collect();
    for (index, role) in roles.iter_mut().enumerate().filter(|(_, role)| role.is_solution()) {
        // The best has blanks, shares a word as `x_test` does with `y_test`, and comes just before.
        let merit = |&&puzzle: &&usize| {
            let shared = words(fields[puzzle].name)
                .filter(|word| words(fields[index].name).any(|own| own == *word));
            (
                fields[puzzle].evidence.has_blanks(),
                shared.count(),
                puzzle < index,
                usize::MAX - puzzle.abs_diff(index),
            )
        };
        *role = Role::Solution(puzzles.iter().max_by_key(merit).copied());
    }
    roles
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The indexes of the fields that `--column` names.
pub fn find_columns(columns: &[String], names: &[String]) -> Result<Vec<usize>, Failure> {
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    columns.iter().map(|column| find_column(column, &names)).collect()
}

/// By its name, failing that by its number.
fn find_column(column: &str, names: &[&str]) -> Result<usize, Failure> {
    let by_name = || names.iter().position(|&name| name == column);
    let by_number =
        || column.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len());
    let by_any_case = || names.iter().position(|name| name.eq_ignore_ascii_case(column));
    by_name().or_else(by_number).or_else(by_any_case).ok_or_else(|| {
        let known: Vec<&str> =
            names.iter().copied().filter(|name| !name.is_empty()).take(20).collect();
        Failure::Input(match known[..] {
            [] => format!(
                "no field '{column}': there is no header, and fields run from 1 to {}",
                names.len()
            ),
            _ => format!("no field '{column}' among {}", known.join(", ")),
        })
    })
}
