//! The sizes that boards may have. They are told, and never guessed.

use std::fmt;

use sudoku_check::Shape;

use super::BoardShape;

/// Every shape, by its side.
const SHAPES: [BoardShape; 16] = {
    let boxes: [(u8, u8); 16] = [
        (2, 2),
        (2, 3),
        (3, 2),
        (2, 4),
        (4, 2),
        (3, 3),
        (2, 5),
        (5, 2),
        (3, 4),
        (4, 3),
        (3, 5),
        (5, 3),
        (4, 4),
        (4, 5),
        (5, 4),
        (5, 5),
    ];
    let (mut shapes, mut index) = ([BoardShape::CLASSIC; 16], 0);
    while index < boxes.len() {
        shapes[index] = BoardShape::new(boxes[index].0, boxes[index].1);
        index += 1;
    }
    shapes
};

/// The sizes that boards may have, as `--size` takes them. It is made by [`str::parse`], from text
/// such as `4`, `4,6,9`, or `3x2` for boxes of three rows and two columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// A bit for each of [`SHAPES`]. No two have the same side.
    shapes: u16,
    smallest: BoardShape,
    largest: BoardShape,
}

#[doc(hidden)]
impl Sizes {
    pub const CLASSIC: Self = Self::only(BoardShape::CLASSIC);

    pub const fn only(shape: BoardShape) -> Self {
        let mut index = 0;
        while SHAPES[index].side() != shape.side()
            || SHAPES[index].box_columns() != shape.box_columns()
        {
            index += 1;
        }
        Self { shapes: 1 << index, smallest: shape, largest: shape }
    }

    /// From the smallest.
    pub fn shapes(self) -> impl DoubleEndedIterator<Item = BoardShape> + Clone {
        let indexes = self.shapes.trailing_zeros()..=self.shapes.ilog2();
        indexes
            .filter(move |index| self.shapes >> index & 1 == 1)
            .map(|index| SHAPES[index as usize])
    }

    #[inline]
    pub fn smallest(self) -> BoardShape {
        self.smallest
    }

    #[inline]
    pub fn largest(self) -> BoardShape {
        self.largest
    }

    /// Whether all boards are 9x9, for which there are the fastest paths.
    #[inline]
    pub fn is_classic(self) -> bool {
        self.shapes == Self::CLASSIC.shapes
    }

    #[inline]
    pub fn are_several(self) -> bool {
        !self.shapes.is_power_of_two()
    }

    pub fn with_side(self, side: usize) -> Option<BoardShape> {
        self.shapes().find(|shape| shape.side() == side)
    }

    pub fn with_cells(self, cells: usize) -> Option<BoardShape> {
        self.shapes().find(|shape| shape.cells() == cells)
    }

    /// Whether these cells have one of the sizes, and repeat no digit.
    pub fn is_valid(self, board: &[u8]) -> bool {
        self.with_cells(board.len()).is_some_and(|shape| shape.0.first_conflict(board).is_none())
    }

    /// The shape whose `measure`, such as its number of cells, is nearest to `found`.
    #[inline]
    pub fn nearest(self, measure: fn(BoardShape) -> usize, found: usize) -> BoardShape {
        if !self.are_several() {
            return self.largest;
        }
        self.shapes().min_by_key(|&shape| measure(shape).abs_diff(found)).unwrap_or(self.largest)
    }

    /// The usual shapes whose side none of these has.
    pub fn others(self) -> impl Iterator<Item = BoardShape> {
        BoardShape::USUAL.into_iter().filter(move |shape| self.with_side(shape.side()).is_none())
    }

    fn and(self, shape: BoardShape) -> Result<Self, String> {
        if self.with_side(shape.side()).is_some_and(|known| known != shape) {
            return Err(format!("a {0}x{0} board can have only one shape of box", shape.side()));
        }
        let shapes = self.shapes | Self::only(shape).shapes;
        let (smallest, largest) = (shapes.trailing_zeros() as usize, shapes.ilog2() as usize);
        Ok(Self { shapes, smallest: SHAPES[smallest], largest: SHAPES[largest] })
    }
}

fn shape_named(name: &str) -> Result<BoardShape, String> {
    let usual = |side: u8| BoardShape::USUAL.into_iter().find(|shape| shape.0.side() == side);
    let numbers: Result<Vec<u8>, _> = name.trim().split(['x', 'X']).map(str::parse).collect();
    let shape = match numbers.as_deref() {
        Ok(&[side]) => usual(side),
        Ok(&[rows, columns]) if rows == columns && usual(rows).is_some() => {
            return Err(format!("for {name} boards say --size {rows}: two numbers give a box"));
        }
        Ok(&[rows, columns]) => Shape::new(rows, columns).map(BoardShape),
        _ => None,
    };
    shape.ok_or_else(|| {
        format!(
            "'{name}' is no size: expected 4, 6, 8, 9, 12, 16 or 25, or a box of 2 to 5 rows and \
             columns, such as 3x2"
        )
    })
}

impl Sizes {
    /// Reads a list such as `4,6,3x2`, or says why it is none.
    pub(crate) fn named(text: &str) -> Result<Self, String> {
        let (first, others) = text.split_once(',').map_or((text, None), |(a, b)| (a, Some(b)));
        let mut others = others.into_iter().flat_map(|others| others.split(','));
        others
            .try_fold(Self::only(shape_named(first)?), |sizes, name| sizes.and(shape_named(name)?))
    }
}

/// As in `4x4 or 6x6`.
impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> =
            self.shapes().map(|shape| format!("{0}x{0}", shape.side())).collect();
        f.write_str(&names.join(" or "))
    }
}

impl Default for Sizes {
    fn default() -> Self {
        Self::CLASSIC
    }
}
