//! The one grouping of fields into boards, where each cell has a field of its own.

use std::ops::Range;

use crate::value::{BoardShape, Sizes};

/// What a format knows of the fields of a record, in their order.
pub trait Fields {
    fn count(&self) -> usize;

    /// `None` if the fields have no names.
    fn name(&self, field: usize) -> Option<&[u8]>;

    /// Whether its sampled values are short enough to be cells.
    fn holds_cells(&self, field: usize) -> bool;

    /// Whether its values go up by one from record to record, as an index does.
    fn counts_up(&self, _field: usize) -> bool {
        false
    }

    /// Whether it never has a value, as after a trailing delimiter.
    fn is_empty(&self, _field: usize) -> bool {
        false
    }
}

/// The fields that make one value: a single field, or one for each cell of a board.
#[derive(Clone)]
pub struct FieldGroup {
    pub fields: Range<usize>,
    /// The field of each cell, counted from the first, if they are not in the order of the cells.
    pub order: Option<Vec<usize>>,
    /// Whether it has just a field for each cell. Any other run of cells is a damaged board.
    pub is_board: bool,
}

impl FieldGroup {
    pub fn single(field: usize) -> Self {
        Self { fields: field..field + 1, order: None, is_board: false }
    }

    /// The board that has just these fields.
    pub fn board(fields: &(impl Fields + ?Sized), own: Range<usize>) -> Self {
        Self { order: order_by_number(fields, own.clone()), fields: own, is_board: true }
    }

    /// Its fields, in the order of their cells.
    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        let offset = |cell: usize| self.order.as_ref().map_or(cell, |order| order[cell]);
        (0..self.fields.len()).map(move |cell| self.fields.start + offset(cell))
    }
}

/// Puts every field in one group. `told_starts` are fields that flags name: a board starts at each
/// one that has enough cells after it.
pub fn group(fields: &impl Fields, told_starts: &[usize], sizes: Sizes) -> Vec<FieldGroup> {
    let (mut groups, mut start) = (Vec::new(), 0);
    while start < fields.count() {
        let run = start..start + run_length(fields, start);
        match shape_of_run(run.len(), sizes) {
            Some(shape) => divide_run(fields, run.clone(), told_starts, shape, &mut groups),
            None => groups.extend(run.clone().map(FieldGroup::single)),
        }
        start = run.end;
    }
    groups
}

/// The largest shape whose boards fill a run of cells, but for one field such as an id; or else the
/// largest of which the run could be a damaged board.
fn shape_of_run(length: usize, sizes: Sizes) -> Option<BoardShape> {
    let mut shapes = sizes.shapes().rev().filter(|shape| length >= shape.fewest_cells());
    shapes.clone().find(|shape| length % shape.cells() <= 1).or_else(|| shapes.next())
}

/// How many fields from `start` on hold cells and have one stem. It is at least 1.
fn run_length(fields: &impl Fields, start: usize) -> usize {
    if !fields.holds_cells(start) {
        return 1;
    }
    let first = fields.name(start).map(stem);
    let goes_on =
        |&field: &usize| fields.holds_cells(field) && fields.name(field).map(stem) == first;
    1 + (start + 1..fields.count()).take_while(goes_on).count()
}

fn divide_run(
    fields: &impl Fields,
    run: Range<usize>,
    told_starts: &[usize],
    shape: BoardShape,
    groups: &mut Vec<FieldGroup>,
) {
    let is_told = told_starts.iter().any(|start| run.contains(start));
    let (mut start, cells) = (run.start, shape.cells());
    while start < run.end {
        let left = run.end - start;
        let (boards, spare) = (left / cells, left % cells);
        let length = match left {
            _ if left < shape.fewest_cells() => 1,
            _ if boards > 0 && told_starts.contains(&start) => cells,
            _ if is_told => 1,
            _ if boards > 0 && spare > 0 && fields.counts_up(start) => 1,
            _ if boards > 0 && (spare == 0 || spare == 1 && fields.is_empty(run.end - 1)) => cells,
            // Which of these are the cells is not guessed: the board is malformed.
            _ => left,
        };
        let own = start..start + length;
        groups.push(match length == cells {
            true => FieldGroup::board(fields, own),
            false => FieldGroup { fields: own, order: None, is_board: false },
        });
        start += length;
    }
}

/// The order of fields that were sorted as text, as `c0, c1, c10, c11` are. `None` if they are in
/// order already, or their names do not number the cells.
pub fn order_by_number(fields: &(impl Fields + ?Sized), cells: Range<usize>) -> Option<Vec<usize>> {
    let number = |field: usize| {
        let mut numbers =
            fields.name(field)?.split(|byte| !byte.is_ascii_digit()).filter(|run| !run.is_empty());
        let only = numbers.next().filter(|_| numbers.next().is_none())?;
        str::from_utf8(only).ok()?.parse::<u32>().ok()
    };
    let numbers: Vec<u32> = cells.map(number).collect::<Option<_>>()?;
    let mut order: Vec<usize> = (0..numbers.len()).collect();
    order.sort_by_key(|&field| numbers[field]);
    let are_consecutive = order.windows(2).all(|pair| numbers[pair[1]] - numbers[pair[0]] == 1);
    (are_consecutive && !numbers.is_sorted()).then_some(order)
}

/// What the names of a board's cells have in common: `r1c2` gives `rc`, and `B7` like `7` nothing.
pub fn stem(name: &[u8]) -> Vec<u8> {
    let letters: Vec<u8> = name.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect();
    match letters[..] {
        // The empty name of an index differs from the numbers of the cells beside it.
        _ if name.is_empty() => b" ".to_vec(),
        [_] if name.len() > 1 => Vec::new(),
        _ => letters,
    }
}
