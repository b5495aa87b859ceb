//! What one node of a tree reads as, and what it looks like if it is not a board.

use std::borrow::Cow;

use super::tree::{Kind, Node, Tree};
use crate::plan::likeness::{Contents, MOST_VALUES_A_CELL, Scalar};
use crate::plan::{Likeness, Value};
use crate::sheet::Tags;
use crate::value::{
    BoardShape, Damage, Digits, Excerpt, Notation, Reading, Seek, Sizes, all_boards, read_number,
    read_value,
};

impl Tree {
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
            Kind::Text | Kind::Parts => {
                return read_value(&self.text(index, source), notation, seek);
            }
            Kind::Board { index, .. } => self.boards[index as usize].reading.clone(),
            Kind::Null => Reading::Other(Damage::Null),
            Kind::Truth => Reading::Other(Damage::Scalar(Excerpt::new(&source[node.text.range()]))),
            Kind::Number(number) => read_number(number, notation.sizes),
            Kind::Row => self.read_list_of_cells(index, source, notation),
            Kind::Opaque => Reading::Other(Damage::Type("a value of another type")),
            Kind::List | Kind::Map | Kind::Chat | Kind::Object => {
                Reading::Other(Damage::Type("an object"))
            }
        };
        (reading, 0)
    }

    /// Every whole board in one value.
    pub(super) fn all_boards(
        &self,
        index: usize,
        source: &[u8],
        notation: Notation,
    ) -> Vec<Digits> {
        match self.nodes[index].kind {
            Kind::Text | Kind::Parts => all_boards(&self.text(index, source), notation),
            Kind::Board { index, .. } => {
                self.boards[index as usize].reading.digits().into_iter().cloned().collect()
            }
            _ => Vec::new(),
        }
    }

    /// The text of a string, or of all the parts of a turn.
    #[inline]
    pub(super) fn text<'a>(&self, index: usize, source: &'a [u8]) -> Cow<'a, [u8]> {
        match self.nodes[index].kind {
            Kind::Parts => self.joined_parts(index, source).into(),
            _ => self.nodes[index].text.bytes(source),
        }
    }

    /// Makes one value the tag of a row. A number stays as it is written, where it is text.
    pub fn write_tag(&self, index: usize, source: &[u8], row: usize, tags: &mut Tags) {
        let node = &self.nodes[index];
        match node.kind {
            Kind::Null => {}
            Kind::Number(number) if node.text.range().is_empty() => tags.set_number(row, number),
            Kind::Number(_) | Kind::Truth | Kind::Text | Kind::Parts => {
                tags.set(row, &self.text(index, source))
            }
            _ => tags.has_unfit = true,
        }
    }

    /// What one value shows to the sampler.
    pub(super) fn sampled(&self, index: usize, source: &[u8], notation: Notation) -> Value {
        let likeness = match self.nodes[index].kind {
            Kind::Text | Kind::Parts => return Value::of_text(&self.text(index, source), notation),
            Kind::Number(number) => return Value::of_number(number, notation.sizes),
            Kind::Board { index, .. } => self.boards[index as usize].likeness,
            Kind::Row => self.likeness(index, source, notation.sizes),
            _ => Likeness::Nothing,
        };
        Value::new(self.reading(index, source, notation, Seek::Either).0, likeness)
    }

    /// What a list or an object resembles.
    pub(super) fn likeness(&self, container: usize, source: &[u8], sizes: Sizes) -> Likeness {
        let mut in_each =
            sizes.shapes().rev().map(|shape| self.likeness_to(shape, container, source));
        in_each.find(|&likeness| likeness != Likeness::Nothing).unwrap_or(Likeness::Nothing)
    }

    fn likeness_to(&self, shape: BoardShape, container: usize, source: &[u8]) -> Likeness {
        if self.subtree(container).len() > MOST_VALUES_A_CELL * shape.cells()
            || self.children(container).nth(shape.cells()).is_some()
        {
            return Likeness::Nothing;
        }
        let mut contents = Contents::new(shape);
        for item in self.children(container) {
            let inner_items = match self.nodes[item].kind {
                Kind::Board { index, .. } => self.boards[index as usize].items,
                _ => self.children(item).count(),
            };
            let scalars = self
                .subtree(item)
                .iter()
                .filter_map(|node| Some((&source[node.key.range()], self.scalar(node, source)?)));
            contents.add_item(self.raw_key(item, source), inner_items, scalars);
        }
        contents.likeness()
    }

    fn scalar<'a>(&self, node: &Node, source: &'a [u8]) -> Option<Scalar<'a>> {
        match node.kind {
            Kind::Number(number) => Some(Scalar::Number(number)),
            Kind::Text => Some(Scalar::Text(&source[node.text.range()])),
            Kind::Truth => Some(Scalar::Truth),
            Kind::Board { index, .. } => Some(Scalar::Cells(self.boards[index as usize].cells)),
            Kind::Null | Kind::Opaque => Some(Scalar::Other),
            _ => None,
        }
    }
}
