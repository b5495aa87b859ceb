//! Ending a list or an object of a tree, and making one value of it if it is a board.

use foldhash::HashSet;

use super::likeness::{Likeness, boards_worth};
use super::nesting::{self, Census, ItemKind, ListKind};
use super::node::{CellForm, Kind, Node, Tree, TreeBoard};
use super::spread;
use super::text::Text;
use crate::value::skim::Listed;
use crate::value::{Cells, Damage, Notation, Reading, Sizes, read_row};

impl Tree {
    /// Ends the list or object at `index`, whose text ends at `end`, and decides what it is.
    pub fn close(&mut self, index: usize, end: usize, source: &[u8], notation: Notation) {
        self.nodes[index].next = self.nodes.len() as u32;
        self.nodes[index].text.end = end as u32;
        if self.nodes[index].kind == Kind::List || self.has_numbers_for_keys(index, source) {
            self.close_list(index, source, notation);
        } else if self.is_map(index, source, notation.sizes) {
            self.nodes[index].kind = Kind::Map;
        } else {
            self.close_record(index, source, notation);
        }
    }

    /// Such an object is read as a list is. pandas writes its rows and columns so.
    fn has_numbers_for_keys(&self, object: usize, source: &[u8]) -> bool {
        let is_number = |member: usize| {
            let key = self.raw_key(member, source);
            !key.is_empty() && key.iter().all(u8::is_ascii_digit)
        };
        self.subtree(object).len() > 1 && self.children(object).all(is_number)
    }

    fn is_map(&self, object: usize, source: &[u8], sizes: Sizes) -> bool {
        // Most objects are too small for that, and are not counted.
        if self.subtree(object).len() <= nesting::FEWEST_IN_A_MAP {
            return false;
        }
        let members = self.children(object);
        let small = members.clone().filter(|&member| is_small(&self.nodes[member], sizes)).count();
        let keys = members.clone().map(|member| self.nodes[member].key.string(source));
        nesting::is_map(members.count(), small, keys)
    }

    fn close_list(&mut self, list: usize, source: &[u8], notation: Notation) {
        let mut census = Census::default();
        for item in self.children(list) {
            census.add(self.item(item, source, notation));
        }
        let is_flat = self.subtree(list).len() == 1 + census.items;
        let reading = match census.list(is_flat, notation.sizes) {
            ListKind::BoardOfRows => self.read_rows(list, source, notation),
            ListKind::BoardOfCells => self.read_list_of_cells(list, source, notation),
            ListKind::Row => return self.nodes[list].kind = Kind::Row,
            ListKind::Many => return self.close_many(list, source),
        };
        if reading.is_other() && is_flat && census.items < nesting::FEWEST_ROWS {
            self.close_many(list, source);
        } else {
            self.replace_by_board(list, reading, census.items, source, notation.sizes);
        }
    }

    #[inline]
    fn item(&self, index: usize, source: &[u8], notation: Notation) -> ItemKind {
        let node = &self.nodes[index];
        match node.kind {
            Kind::Null => ItemKind::Null,
            Kind::Truth | Kind::Number(_) => ItemKind::Cell,
            Kind::Text => ItemKind::of_text(&source[node.text.range()], notation),
            Kind::Row => ItemKind::Row,
            Kind::Board { index, .. } if !self.boards[index as usize].reading.is_other() => {
                ItemKind::Board
            }
            _ => ItemKind::Other,
        }
    }

    /// Ends a list that has several boards, records or turns.
    fn close_many(&mut self, list: usize, source: &[u8]) {
        if self.nodes[list].kind == Kind::Object {
            self.nodes[list].kind = Kind::Map;
        } else {
            self.close_turns_or_parts(list, source);
        }
    }

    fn replace_by_board(
        &mut self,
        list: usize,
        reading: Reading,
        items: usize,
        source: &[u8],
        sizes: Sizes,
    ) {
        let has_strings = self.subtree(list).iter().any(|node| node.kind == Kind::Text);
        let form = if has_strings { CellForm::Strings } else { CellForm::Numbers };
        let likeness = match reading {
            // One mark in all the gaps makes puzzles that `--blank` would read.
            Reading::Damaged(Damage::UnknownMark { .. }) => Likeness::Nothing,
            _ if reading.is_board() => Likeness::Nothing,
            _ if boards_worth(items as u64, sizes) > Some(1) => Likeness::Board,
            _ => self.likeness(list, source, sizes),
        };
        let cells = self.subtree(list).iter().filter(|node| is_small(node, sizes)).count();
        self.nodes.truncate(list + 1);
        self.nodes[list].next = list as u32 + 1;
        self.nodes[list].kind = self.add_board(TreeBoard { reading, likeness, items, cells }, form);
    }

    /// Adds a list that has been found to be a whole board.
    #[inline]
    pub(super) fn push_board<const CELLS: usize>(
        &mut self,
        key: Text,
        text: Text,
        listed: &Listed<[u8; CELLS]>,
    ) {
        let (reading, cells) = (Reading::Board(listed.digits[..].into(), None), CELLS);
        let items = if listed.has_rows { cells.isqrt() } else { cells };
        let form = if listed.has_strings { CellForm::Strings } else { CellForm::Numbers };
        let kind =
            self.add_board(TreeBoard { reading, likeness: Likeness::Nothing, items, cells }, form);
        self.push(kind, key, text);
    }

    #[inline]
    fn add_board(&mut self, board: TreeBoard, form: CellForm) -> Kind {
        self.boards.push(board);
        Kind::Board { index: self.boards.len() as u32 - 1, form }
    }

    /// Ends an object whose keys are names. Some may be those of the cells of a board.
    pub fn close_record(&mut self, object: usize, source: &[u8], notation: Notation) {
        self.nodes[object].next = self.nodes.len() as u32;
        self.close_message(object, source);
        self.close_log(object, source);
        let sizes = notation.sizes;
        // Most objects have too few values for columns, or for a board to be spread over them.
        if self.subtree(object).len() <= sizes.smallest().fewest_cells() {
            return;
        }
        self.find_columns(object, &[], sizes);
        if self.subtree(object).len() <= sizes.smallest().cells() {
            return;
        }
        let members: Vec<usize> = self.children(object).collect();
        let groups =
            spread::group(&Members { tree: self, members: &members, source, sizes }, &[], sizes);
        for group in groups.iter().filter(|group| group.is_board) {
            let cells = self.cells(group.cells().map(|cell| members[cell]), source, notation);
            let reading = cells.into_spread_reading();
            // Truth values are a mask.
            let first = members[group.fields.start];
            let is_mask = self.nodes[first].kind == Kind::Truth;
            let likeness = if is_mask { Likeness::Nothing } else { Likeness::of_spread(&reading) };
            let (items, cells) = (group.fields.len(), group.fields.len());
            self.nodes[first].kind =
                self.add_board(TreeBoard { reading, likeness, items, cells }, CellForm::Spread);
            self.nodes[first].next = self.nodes[members[group.fields.end - 1]].next;
        }
    }

    /// Beside a list of so many records, a list of as many numbers is a column. So with 80 puzzles in
    /// `{"puzzle": […], "level": [3, 1, …]}`, the levels are no board that has lost a cell.
    /// `set_aside` are the lengths of the object's lists that are not in this tree.
    pub fn find_columns(&mut self, object: usize, set_aside: &[usize], sizes: Sizes) {
        let suspect = |member: usize| {
            let Kind::Board { index, .. } = self.nodes[member].kind else { return None };
            let board = &self.boards[index as usize];
            let (Reading::Damaged(damage) | Reading::Other(damage)) = board.reading else {
                return None;
            };
            // Fewer items may be the rows of a board.
            (board.items > sizes.largest().side() + 1).then_some((index as usize, damage))
        };
        let suspects: Vec<(usize, Damage)> = self.children(object).filter_map(suspect).collect();
        if suspects.is_empty() {
            return;
        }
        let is_listed = |&member: &usize| matches!(self.nodes[member].kind, Kind::List | Kind::Map);
        let own = self.children(object).filter(is_listed).map(|list| self.children(list).count());
        let lengths: HashSet<usize> = own.chain(set_aside.iter().copied()).collect();
        for (index, damage) in suspects {
            let board = &mut self.boards[index];
            if lengths.contains(&board.items) {
                (board.reading, board.likeness) = (Reading::Other(damage), Likeness::Nothing);
            }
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
                (Kind::Truth | Kind::Opaque, text @ [_, ..]) => {
                    cells.push_word(&String::from_utf8_lossy(text))
                }
                _ => cells.push_word("…"),
            }
        }
        cells
    }

    /// The cells of a list in their order, or those of an object in the order of their numbers.
    fn cells_of(&self, list: usize, source: &[u8], notation: Notation) -> Cells {
        if self.nodes[list].kind == Kind::Object {
            let members: Vec<usize> = self.children(list).collect();
            let fields = Members { tree: self, members: &members, source, sizes: notation.sizes };
            if let Some(order) = spread::order_by_number(&fields, 0..members.len()) {
                return self.cells(order.into_iter().map(|cell| members[cell]), source, notation);
            }
        }
        self.cells(self.children(list), source, notation)
    }

    pub(super) fn read_list_of_cells(
        &self,
        list: usize,
        source: &[u8],
        notation: Notation,
    ) -> Reading {
        let cells = self.cells_of(list, source, notation);
        let count = cells.len();
        match cells.into_reading() {
            _ if count == 0 => Reading::Other(Damage::Empty),
            Reading::Damaged(damage)
                if !damage.is_foreign() && !nesting::is_about_a_board(count, notation.sizes) =>
            {
                Reading::Other(damage)
            }
            // Only a string of digits can have lost its leading zeros.
            Reading::Damaged(Damage::Length { cells, side, .. }) => {
                Reading::Damaged(Damage::Length { cells, side, zeros_lost: false })
            }
            reading => reading,
        }
    }

    pub(super) fn read_rows(&self, list: usize, source: &[u8], notation: Notation) -> Reading {
        let row = |item: usize| match self.nodes[item].kind {
            Kind::Row | Kind::List => self.cells(self.children(item), source, notation),
            Kind::Text => read_row(&self.nodes[item].text.string(source), notation),
            _ => Cells::new(notation),
        };
        Cells::join(&self.children(list).map(row).collect::<Vec<_>>(), notation.sizes)
    }
}

/// Whether it could be one cell, and is surely no board.
fn is_small(node: &Node, sizes: Sizes) -> bool {
    match node.kind {
        Kind::Text => {
            node.text.range().len() < nesting::long_text(sizes).min(sizes.smallest().fewest_cells())
        }
        kind => matches!(kind, Kind::Null | Kind::Truth | Kind::Number(_)),
    }
}

/// The members of one object.
struct Members<'a> {
    tree: &'a Tree,
    members: &'a [usize],
    source: &'a [u8],
    sizes: Sizes,
}

impl spread::Fields for Members<'_> {
    fn count(&self) -> usize {
        self.members.len()
    }

    fn name(&self, field: usize) -> Option<&[u8]> {
        Some(self.tree.raw_key(self.members[field], self.source))
    }

    fn holds_cells(&self, field: usize) -> bool {
        is_small(&self.tree.nodes[self.members[field]], self.sizes)
    }
}
