//! What one node of a tree reads as, and what it looks like if it is not a board.

use super::likeness::{Contents, Likeness, MOST_VALUES_A_CELL, Scalar};
use super::node::{Kind, Node, Tree};
use super::string::read_counting;
use crate::value::{
    BoardShape, Damage, Digits, Excerpt, Notation, Reading, Seek, Sizes, Sought, all_boards,
    read_number,
};

impl Tree {
    /// What one value is.
    #[inline]
    pub fn reading(&self, index: usize, source: &[u8], notation: Notation, seek: Seek) -> Sought {
        let node = &self.nodes[index];
        let reading = match node.kind {
            Kind::Text | Kind::Parts => {
                return read_counting(&self.said(index, source), notation, seek);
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
        reading.into()
    }

    /// Every whole board in one value.
    pub fn all_boards(&self, index: usize, source: &[u8], notation: Notation) -> Vec<Digits> {
        match self.nodes[index].kind {
            Kind::Text | Kind::Parts => all_boards(&self.said(index, source), notation),
            Kind::Board { index, .. } => {
                self.boards[index as usize].reading.digits().into_iter().cloned().collect()
            }
            _ => Vec::new(),
        }
    }

    /// What a list or an object resembles.
    pub fn likeness(&self, container: usize, source: &[u8], sizes: Sizes) -> Likeness {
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
