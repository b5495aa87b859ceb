//! One record as a tree of values, in which each list of cells or rows has become one value.

use super::text::Text;
use crate::plan::{Name, stem};
use crate::value::{
    Cells, Damage, Excerpt, Line, Notation, Reading, Seek, read_number, read_value,
};

/// No row is longer than this, in cells.
const WIDEST_ROW: usize = 25;
/// A string this long is no row, and a list with one is no board.
const LONG_TEXT: usize = 64;
/// An object with this many containers or boards, and nothing else, is a map from ids.
const FEWEST_IN_A_MAP: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Null,
    Truth,
    Number(f64),
    Text,
    /// Neither a string nor a number.
    #[cfg_attr(not(feature = "parquet"), allow(dead_code))]
    Opaque,
    /// A short list of cells.
    Row,
    /// A list of cells or rows, by its index among the readings, and whether all were numbers.
    Read(u32, bool),
    /// A list of boards or records.
    List,
    /// The same, under keys that are ids.
    Map,
    /// The same, of the turns of a conversation.
    Chat,
    Object,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    User,
    Assistant,
    Other,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub kind: Kind,
    pub key: Text,
    /// Where the value lies: for a string, without its quotes.
    pub text: Text,
    /// The index of the first node that is not within it.
    next: u32,
}

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    readings: Vec<Reading>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.readings.clear();
    }

    /// Adds a value, or the start of a list or an object, and gives its index.
    #[inline]
    pub fn push(&mut self, kind: Kind, key: Text, text: Text) -> usize {
        self.nodes.push(Node { kind, key, text, next: self.nodes.len() as u32 + 1 });
        self.nodes.len() - 1
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        let end = self.nodes[parent].next as usize;
        let next = move |index: usize| (index < end).then_some(index);
        std::iter::successors(next(parent + 1), move |&child| next(self.nodes[child].next as usize))
    }

    /// Ends the list or object at `index`, whose text ends at `end`, and decides what it is.
    pub fn close(&mut self, index: usize, end: usize, source: &[u8], notation: Notation) {
        (self.nodes[index].next, self.nodes[index].text.end) =
            (self.nodes.len() as u32, end as u32);
        let kind = self.nodes[index].kind;
        if kind == Kind::Object {
            let is_number = |child: usize| {
                let key = &source[self.nodes[child].key.range()];
                !key.is_empty() && key.iter().all(u8::is_ascii_digit)
            };
            if index + 1 == self.nodes.len() || !self.children(index).all(is_number) {
                return match self.nodes.len() - index > FEWEST_IN_A_MAP
                    && self.is_map(index, source)
                {
                    true => self.nodes[index].kind = Kind::Map,
                    false => self.close_record(index, source, notation),
                };
            }
        }
        let [mut count, mut cells, mut rows, mut wholes] = [0; 4];
        for child in self.children(index) {
            let Node { kind, text, .. } = &self.nodes[child];
            let text = &source[text.range()];
            count += 1;
            match kind {
                Kind::Text if text.len() >= LONG_TEXT => wholes += 1,
                Kind::Text if text.len() > 3 => {
                    rows += usize::from(
                        notation
                            .with_dots(text)
                            .iter()
                            .filter(|byte| byte.is_ascii_alphabetic() && !b"xX".contains(byte))
                            .count()
                            < 4,
                    )
                }
                Kind::Null | Kind::Truth | Kind::Number(_) | Kind::Text => cells += 1,
                Kind::Row => rows += 1,
                Kind::Read(reading, _) => {
                    wholes += usize::from(!self.readings[*reading as usize].is_other())
                }
                _ => {}
            }
        }
        let many = match kind {
            Kind::Object => Kind::Map,
            _ if cells + rows == 0
                && self.children(index).all(|child| self.turn(child, source).is_some()) =>
            {
                Kind::Chat
            }
            _ => Kind::List,
        };
        let is_all_null = || self.children(index).all(|child| self.nodes[child].kind == Kind::Null);
        let reading = match count {
            _ if wholes > 0 => Err(many),
            ..=WIDEST_ROW
                if cells * 2 >= count
                    && rows * 2 <= count
                    && self.nodes.len() == index + 1 + count =>
            {
                Err(Kind::Row)
            }
            ..=WIDEST_ROW if rows * 2 > count => Ok(self.read_rows(index, source, notation)),
            _ if cells * 2 > count && (count == 81 || !is_all_null()) => {
                Ok(self.read_cells(self.children(index), source, notation))
            }
            _ => Err(many),
        };
        match reading {
            // A few strings that are no rows are more likely answers that went wrong.
            Ok(Reading::Other(_)) if count < 5 && self.nodes.len() == index + 1 + count => {
                self.nodes[index].kind = many
            }
            Ok(reading) => {
                let are_numbers =
                    self.nodes[index + 1..].iter().all(|node| node.kind != Kind::Text);
                self.nodes[index].kind = Kind::Read(self.readings.len() as u32, are_numbers);
                self.readings.push(reading);
                self.nodes.truncate(index + 1);
                self.nodes[index].next = index as u32 + 1;
            }
            Err(kind) => self.nodes[index].kind = kind,
        }
    }

    /// For a turn of a conversation, who speaks, and the node of what is said.
    pub fn turn(&self, index: usize, source: &[u8]) -> Option<(Speaker, usize)> {
        let member = |object: usize, names: &[&[u8]]| {
            let members = self.children(object).filter(|_| self.nodes[object].kind == Kind::Object);
            members
                .take(16)
                .find(|&member| names.contains(&&source[self.nodes[member].key.range()]))
        };
        let role =
            self.nodes[member(index, &[b"role", b"from"])?].text.bytes(source).to_ascii_lowercase();
        let speaker = match &role[..] {
            b"user" | b"human" => Speaker::User,
            b"assistant" | b"gpt" | b"model" | b"ai" | b"bot" => Speaker::Assistant,
            b"system" | b"developer" | b"tool" | b"function" => Speaker::Other,
            _ => return None,
        };
        let content = member(index, &[b"content", b"value", b"text", b"parts"]).unwrap_or(index);
        // Content may be a list of parts, such as an image and a text.
        let parts = self.children(content).filter(|_| self.nodes[content].kind == Kind::List);
        let text = parts
            .filter_map(|part| {
                member(part, &[b"text"]).filter(|&text| self.nodes[text].kind == Kind::Text)
            })
            .last();
        Some((speaker, text.unwrap_or(content)))
    }

    fn is_small(&self, index: usize) -> bool {
        match self.nodes[index].kind {
            Kind::Text => self.nodes[index].text.range().len() < LONG_TEXT,
            kind => matches!(kind, Kind::Null | Kind::Truth | Kind::Number(_)),
        }
    }

    /// Whether an object has many containers or boards, under keys that give no role.
    fn is_map(&self, index: usize, source: &[u8]) -> bool {
        let has_role = |member: usize| {
            let key = self.nodes[member].key.string(source);
            !key.contains(|symbol: char| symbol.is_ascii_digit()) && Name::of(&[key]).hint.is_some()
        };
        let members = self.children(index);
        members.clone().nth(FEWEST_IN_A_MAP - 1).is_some()
            && members.clone().filter(|&member| self.is_small(member)).count() * 2
                < members.clone().count()
            && !members.take(256).any(has_role)
    }

    /// Ends an object whose keys are names. Some may be those of the 81 cells of a board.
    pub fn close_record(&mut self, index: usize, source: &[u8], notation: Notation) {
        self.nodes[index].next = self.nodes.len() as u32;
        if self.nodes.len() - index <= 81 {
            return;
        }
        let members: Vec<usize> = self.children(index).collect();
        let is_small = |&member: &usize| self.is_small(member);
        let stem = |member: usize| stem(&source[self.nodes[member].key.range()]);
        let runs = members
            .chunk_by(|one, next| is_small(one) && is_small(next) && stem(*one) == stem(*next));
        let boards: Vec<&[usize]> =
            runs.filter(|run| run.len() % 81 == 0).flat_map(|run| run.chunks(81)).collect();
        for cells in boards {
            let reading = self.cells(cells.iter().copied(), source, notation).into_spread_reading();
            let first = &mut self.nodes[cells[0]];
            (first.kind, first.next) =
                (Kind::Read(self.readings.len() as u32, true), cells[80] as u32 + 1);
            self.readings.push(reading);
        }
    }

    fn cells(
        &self,
        items: impl Iterator<Item = usize>,
        source: &[u8],
        notation: Notation,
    ) -> Cells {
        let mut cells = Cells::new(notation);
        for node in items.map(|item| &self.nodes[item]) {
            match (node.kind, &*node.text.bytes(source)) {
                (Kind::Number(number), _) => cells.push_number(number),
                (Kind::Null, _) | (Kind::Text, b" ") => cells.push_empty(),
                (Kind::Text, &[byte]) if byte.is_ascii() => cells.push_char(byte.into()),
                (Kind::Text, text) => cells.push_token(String::from_utf8_lossy(text).trim()),
                (Kind::Truth, text) => cells.push_word(&String::from_utf8_lossy(text)),
                _ => cells.push_word("…"),
            }
        }
        cells
    }

    fn read_cells(
        &self,
        items: impl Iterator<Item = usize>,
        source: &[u8],
        notation: Notation,
    ) -> Reading {
        let cells = self.cells(items, source, notation);
        // Lists of small numbers are common, so only one of nearly the right length is suspect.
        match (cells.len(), cells.into_reading()) {
            (0, _) => Reading::Other(Damage::Empty),
            (..72 | 91.., Reading::Damaged(damage)) if !damage.is_foreign() => {
                Reading::Other(damage)
            }
            (_, Reading::Damaged(Damage::Length { cells, .. })) => {
                Reading::Damaged(Damage::Length { cells, zeros_lost: false })
            }
            (_, reading) => reading,
        }
    }

    fn read_rows(&self, list: usize, source: &[u8], notation: Notation) -> Reading {
        let row = |item: usize| match self.nodes[item].kind {
            Kind::Row => self.cells(self.children(item), source, notation),
            Kind::Text => {
                match Line::read(&self.nodes[item].text.string(source), notation.without_offset()) {
                    Line::Cells(row) | Line::RowOrRule(row) => row,
                    Line::Rule => Cells::new(notation),
                }
            }
            _ => Cells::new(notation),
        };
        Cells::join(&mut self.children(list).map(row).collect::<Vec<_>>())
    }

    /// Whether it is a list of boards or records that all turned out to be null or empty.
    pub fn is_hollow(&self, index: usize) -> bool {
        let is_nothing = |node: &Node| {
            node.kind == Kind::Null || node.kind == Kind::Text && node.text.range().is_empty()
        };
        self.nodes[index].kind == Kind::Row
            && self.children(index).next().is_some()
            && self.children(index).all(|child| is_nothing(&self.nodes[child]))
    }

    /// What one value is, and how many other boards are passed over in it.
    #[inline]
    pub fn reading(
        &self,
        index: usize,
        source: &[u8],
        notation: Notation,
        seek: Seek,
    ) -> (Reading, u64) {
        let node = &self.nodes[index];
        let reading = match node.kind {
            Kind::Text => return read_value(&node.text.bytes(source), notation, seek),
            Kind::Read(reading, _) => self.readings[reading as usize],
            Kind::Null => Reading::Other(Damage::Null),
            Kind::Truth => Reading::Other(Damage::Scalar(Excerpt::new(&source[node.text.range()]))),
            Kind::Number(number) => read_number(number),
            Kind::Row => self.read_cells(self.children(index), source, notation),
            Kind::Opaque => Reading::Other(Damage::Type("a value of another type")),
            _ => Reading::Other(Damage::Type("an object")),
        };
        (reading, 0)
    }
}
