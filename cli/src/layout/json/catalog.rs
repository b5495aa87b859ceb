//! The keys that a JSON input has, and what each holds.

use std::collections::HashMap;
use std::sync::Arc;

use crate::failure::{Failure, Result};
use crate::layout::board::{Blank, BlankVotes, Damage, Reading};
use crate::layout::roles::{self, Candidate, Evidence, Role};
use crate::layout::{Field, Label, Options};

/// Past these numbers, further names are taken for ids, and share one entry.
const KEYS_OF_A_KIND: usize = 256;
const ALL_KEYS: usize = 4096;

/// Sibling containers: those at one depth, under one key.
#[derive(Default)]
struct Kind {
    count: usize,
    keys: HashMap<String, usize>,
    /// The keys that most of them have a board under.
    required: Vec<usize>,
}

/// One key of one kind of container.
pub struct Key {
    pub name: String,
    pub label: Label,
    kind: usize,
    seen: usize,
    evidence: Evidence,
    /// The null or empty values that were let pass, while it was not known to hold boards.
    nulls: usize,
    /// `None` unless it holds boards.
    pub field: Option<Arc<Field>>,
    /// For solutions, the name of the key that their puzzles have.
    pub puzzle: Option<String>,
}

pub struct Catalog<'a> {
    file: Arc<str>,
    pub options: &'a Options,
    kinds: Vec<Kind>,
    kinds_by_depth: Vec<HashMap<String, usize>>,
    pub keys: Vec<Key>,
    votes: BlankVotes,
    pub blank: Blank,
    pub is_learning: bool,
    /// How many boards, whole or not, were collected.
    pub collected: u64,
}

/// What a value is to be collected as.
pub struct Admission {
    pub field: Arc<Field>,
    /// Earlier values under this key that should have been boards.
    pub overlooked: usize,
}

impl<'a> Catalog<'a> {
    pub fn new(file: Arc<str>, options: &'a Options) -> Self {
        Self {
            file,
            options,
            kinds: Vec::new(),
            kinds_by_depth: Vec::new(),
            keys: Vec::new(),
            votes: BlankVotes::default(),
            blank: Blank::default(),
            is_learning: true,
            collected: 0,
        }
    }

    pub fn kind(&mut self, depth: usize, name: &str) -> usize {
        self.kinds_by_depth.resize_with(self.kinds_by_depth.len().max(depth + 1), HashMap::new);
        let known = &mut self.kinds_by_depth[depth];
        if let Some(&kind) = known.get(name) {
            return kind;
        }
        let name = if self.kinds.len() < ALL_KEYS { name } else { "" };
        *known.entry(name.into()).or_insert_with(|| {
            self.kinds.push(Kind::default());
            self.kinds.len() - 1
        })
    }

    /// Counts a container of that kind, and gives the keys that it must have.
    pub fn required(&mut self, kind: usize) -> &[usize] {
        self.kinds[kind].count += 1;
        &self.kinds[kind].required
    }

    /// `position` is for an item of a tuple, which has no name of its own.
    pub fn key(&mut self, kind: usize, name: &str, position: Option<usize>) -> usize {
        let is_chosen = |name: &str| self.options.columns.iter().any(|column| column == name);
        let number = position.filter(|_| !is_chosen(name)).map(|position| position.to_string());
        let name = number.as_deref().unwrap_or(name);
        let known = &mut self.kinds[kind].keys;
        if let Some(&key) = known.get(name) {
            return key;
        }
        let has_room = known.len() < KEYS_OF_A_KIND && self.keys.len() < ALL_KEYS;
        let name = if has_room || is_chosen(name) { name } else { "" };
        *known.entry(name.into()).or_insert_with(|| {
            let label = match (name, position) {
                ("", _) => Label::Sole,
                (_, Some(position)) if number.is_some() => Label::Number(position),
                _ => Label::Name(name.into()),
            };
            let (name, evidence) = (name.into(), Evidence::default());
            self.keys.push(Key {
                name,
                label,
                kind,
                seen: 0,
                evidence,
                nulls: 0,
                field: None,
                puzzle: None,
            });
            self.keys.len() - 1
        })
    }

    /// Learns from a value, and says whether it is to be checked as a board.
    pub fn admit(&mut self, index: usize, reading: &Reading) -> Option<Admission> {
        let key = &mut self.keys[index];
        if let Some(field) = &key.field {
            return Some(Admission { field: field.clone(), overlooked: 0 });
        }
        key.seen += 1;
        key.evidence.add(reading);
        if self.is_learning {
            self.votes.add(reading);
            return None;
        }
        // The sample did not show boards under this key, but it may have been too short.
        let is_chosen = self.options.columns.contains(&key.name);
        let holds_boards =
            is_chosen || !reading.is_other() && key.evidence.holds_boards(self.collected > 0);
        if !is_chosen && (!self.options.columns.is_empty() || !holds_boards && !reading.is_board())
        {
            key.nulls +=
                usize::from(matches!(reading, Reading::Other(Damage::Null | Damage::Empty)));
            return None;
        }
        let role = self.roles(Some(index))[index];
        let field = Field::new(&self.file, self.keys[index].label.clone(), role.is_solution());
        if !holds_boards {
            return Some(Admission { field, overlooked: 0 });
        }
        self.give_role(index, role);
        Some(Admission { field, overlooked: self.keys[index].nulls })
    }

    /// Ends the learning.
    pub fn assign_roles(&mut self) {
        (self.is_learning, self.blank) = (false, self.votes.winner());
        let roles = self.roles(None);
        let boards = roles.iter().filter(|&&role| role != Role::Other).count();
        for (index, role) in roles.into_iter().enumerate().filter(|(_, role)| *role != Role::Other)
        {
            let key = &self.keys[index];
            if key.seen * 2 >= self.kinds[key.kind].count {
                self.kinds[key.kind].required.push(index);
            }
            // Many keys that are each met once are the names of unrelated boards.
            let is_unrelated = boards > 3 && key.seen == 1 && !roles::is_named_solution(&key.name);
            self.give_role(index, if is_unrelated { Role::Puzzle } else { role });
        }
    }

    /// With `newcomer`, only that key is added to those known to hold boards.
    fn roles(&self, newcomer: Option<usize>) -> Vec<Role> {
        let candidates = self.keys.iter().enumerate().map(|(index, key)| Candidate {
            name: &key.name,
            evidence: &key.evidence,
            chosen: key.field.is_some()
                || newcomer == Some(index)
                || self.options.columns.contains(&key.name),
        });
        roles::assign(
            &candidates.collect::<Vec<_>>(),
            newcomer.is_none() && self.options.columns.is_empty(),
        )
    }

    fn give_role(&mut self, index: usize, role: Role) {
        if let (Role::Solution(Some(puzzle)), true) = (role, self.options.pairs) {
            self.keys[index].puzzle = Some(self.keys[puzzle].name.clone());
        }
        let key = &mut self.keys[index];
        key.field = Some(Field::new(&self.file, key.label.clone(), role.is_solution()));
    }

    /// Whether the sample had no key with more than one board.
    pub fn is_one_record(&self) -> bool {
        self.keys.iter().all(|key| key.field.is_none() || key.seen == 1)
    }

    /// The field for what belongs to no key.
    pub fn sole_field(&self) -> Arc<Field> {
        Field::new(&self.file, Label::Sole, false)
    }

    /// Adds to the outcome of the walk what only its end shows.
    pub fn finish(&self, outcome: Result<()>) -> Result<()> {
        outcome?;
        if let Some(column) = self
            .options
            .columns
            .iter()
            .find(|&column| !self.keys.iter().any(|key| key.name == *column))
        {
            let kind = if self.collected == 0 { Failure::NoBoards } else { Failure::Input };
            return Err(kind(format!("no field '{column}' among its keys")));
        }
        let failure = roles::no_boards(self.keys.iter().map(|key| &key.evidence));
        if self.collected == 0 { Err(failure) } else { Ok(()) }
    }
}
