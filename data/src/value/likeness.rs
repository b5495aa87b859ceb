//! Whether text that could not be read may still be a board, in a notation that is not known.
//!
//! Nothing is read here. The answer only decides whether a field may be passed over in silence.

use foldhash::{HashMap, HashSet};

use super::glance::is_plain_cell;
use super::{BoardShape, Sizes, highest_cell};

/// A mask has two kinds of value, and a board has more.
const MASK_VALUES: usize = 2;
/// Beside its digits, a board has at most this many symbols for a blank. A hash has far more.
const MOST_BLANKS: usize = 2;
/// The ASCII characters that may stand for a cell, though they are neither digits nor letters.
const SYMBOLS: &[u8] = b".?_*-#@~";

/// Whether the text holds a board's worth of cells or items, a run for each row, or a puzzle's worth
/// of digits under keys.
pub fn looks_like_a_board(text: &[u8], sizes: Sizes) -> bool {
    sizes.shapes().any(|shape| looks_like(text, shape))
}

/// Whether it has a grid's worth of lines with two rows of digits, as grids side by side have.
pub fn has_wide_rows(text: &[u8], shape: BoardShape) -> bool {
    let is_wide = |line: &&[u8]| {
        let words = line.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'.');
        let cells = words
            .filter(|word| word.len() == 1 || word.len() == shape.side())
            .filter(|word| word.iter().all(|&cell| is_plain_cell(cell)))
            .flatten();
        cells.clone().count() >= 2 * shape.side()
            && kinds_of(cells.map(|&cell| char::from(cell))) >= shape.side()
    };
    text.split(|&byte| byte == b'\n').filter(is_wide).count() >= shape.side()
}

fn looks_like(text: &[u8], shape: BoardShape) -> bool {
    // A blob may have each digit as a byte.
    if text.len() == shape.cells()
        && (MASK_VALUES..=shape.side()).contains(&highest_cell(text).into())
    {
        return true;
    }
    // Each clue takes a key and a digit at least.
    if text.len() < 2 * shape.fewest_clues() {
        return false;
    }
    let text = String::from_utf8_lossy(text);
    let text = text.replace("\\n", "\n");
    let words: Vec<&str> = text.split(|symbol| !is_in_a_word(symbol)).filter(is_item).collect();
    if has_a_run_of_symbols(&words, shape) || has_a_run_for_each_row(&words, shape) {
        return true;
    }
    words.len() >= shape.fewest_clues()
        && (is_a_list_of_items(&words, shape)
            || has_an_element_for_each_cell(&words, shape)
            || has_digits_under_keys(&words, shape)
            || has_lists_of_clues(&words, shape)
            || has_a_list_for_each_cell(&text, &words, shape))
}

fn is_in_a_word(symbol: char) -> bool {
    if symbol.is_ascii() {
        return symbol.is_ascii_alphanumeric() || SYMBOLS.contains(&(symbol as u8));
    }
    let is_drawing = matches!(symbol, '\u{2500}'..='\u{257F}');
    !symbol.is_whitespace() && !is_drawing
}

/// A piece of a ruled line is no item.
fn is_item(word: &&str) -> bool {
    !word.is_empty() && (word.len() == 1 || word.bytes().any(|byte| byte != b'-'))
}

/// How many different symbols there are. A sample has thousands of values, so ASCII is not hashed.
fn kinds_of(symbols: impl Iterator<Item = char>) -> usize {
    let (mut ascii, mut others) = (0u128, HashSet::default());
    for symbol in symbols {
        match 1u128.checked_shl(symbol.into()) {
            Some(bit) => ascii |= bit,
            None => _ = others.insert(symbol),
        }
    }
    ascii.count_ones() as usize + others.len()
}

/// Whether there are too many kinds of value for a mask, and few enough for a board.
fn has_the_variety_of_a_board(kinds: usize, shape: BoardShape) -> bool {
    (MASK_VALUES + 1..=shape.side() + MOST_BLANKS).contains(&kinds)
}

/// Finds a board of one character a cell: written singly, by boxes, by rows or in one piece.
fn has_a_run_of_symbols(words: &[&str], shape: BoardShape) -> bool {
    let width = |word: &str| word.chars().count();
    words.chunk_by(|one, next| width(one) == width(next)).any(|run| {
        let cells = width(run[0]) * run.len();
        // Labels on the axes add a row and a column, and a word beside the board may be as wide.
        let most = (shape.side() + 1).pow(2);
        let variety = |board: &[&str]| kinds_of(board.iter().flat_map(|word| word.chars()));
        [1, shape.box_columns(), shape.side(), shape.cells()].contains(&width(run[0]))
            && (shape.cells()..=most).contains(&cells)
            && run
                .windows(shape.cells() / width(run[0]))
                .any(|board| has_the_variety_of_a_board(variety(board), shape))
    })
}

/// Finds nine runs of nine with other words between them, such as the keys of an object for each row.
fn has_a_run_for_each_row(words: &[&str], shape: BoardShape) -> bool {
    let is_single = |word: &str| word.chars().nth(1).is_none();
    // The number of a row may stand right beside its cells.
    let is_a_row = |run: &&[&str]| match run {
        [word] => word.chars().count() == shape.side() && word.contains(char::is_numeric),
        _ => (shape.side()..=shape.side() + 1).contains(&run.len()),
    };
    let rows = words.chunk_by(|one, next| is_single(one) && is_single(next)).filter(is_a_row);
    let symbols = rows.clone().flatten().flat_map(|word| word.chars());
    rows.count() == shape.side() && has_the_variety_of_a_board(kinds_of(symbols), shape)
}

/// Finds the rows, the columns and the digits of the clues, as three lists of one length.
fn has_lists_of_clues(words: &[&str], shape: BoardShape) -> bool {
    let is_digit = |word: &str| matches!(word.as_bytes(), [b'0'..=b'9']);
    let runs = words.chunk_by(|one, next| is_digit(one) && is_digit(next));
    let lists: Vec<&[&str]> = runs.filter(|run| run.len() >= shape.fewest_clues()).collect();
    let is_no_mask = |list: &[&str]| list.iter().collect::<HashSet<_>>().len() > MASK_VALUES;
    matches!(lists[..], [rows, columns, digits]
        if rows.len() == columns.len() && rows.len() == digits.len() && is_no_mask(digits))
}

/// Finds a list of digits for each cell, such as its candidates.
fn has_a_list_for_each_cell(text: &str, words: &[&str], shape: BoardShape) -> bool {
    let innermost_lists = text.split('[').skip(1).filter(|rest| rest.contains(']'));
    innermost_lists.count() == shape.cells()
        && has_the_variety_of_a_board(words.iter().collect::<HashSet<_>>().len(), shape)
}

/// Finds one number for each cell, such as a confidence, or one word from a small stock.
fn is_a_list_of_items(words: &[&str], shape: BoardShape) -> bool {
    let kinds = words.iter().collect::<HashSet<_>>().len();
    let is_number = |word: &&str| word.parse::<f64>().is_ok();
    words.len() == shape.cells()
        && kinds > MASK_VALUES
        && (words.iter().all(is_number) || has_the_variety_of_a_board(kinds, shape))
}

/// Finds a key or a tag that comes once for each cell, or twice if it is closed, among digits.
fn has_an_element_for_each_cell(words: &[&str], shape: BoardShape) -> bool {
    let mut counts: HashMap<&str, usize> = HashMap::default();
    for word in words {
        *counts.entry(word).or_default() += 1;
    }
    let is_digit = |word: &str| word.parse().is_ok_and(|digit: usize| digit <= shape.side());
    let is_name = |word: &str| word.starts_with(char::is_alphabetic);
    let digits = words.iter().filter(|word| is_digit(word)).count();
    let kinds = counts.keys().filter(|word| is_digit(word)).count();
    let is_element = |(word, &count): (&&str, &usize)| {
        is_name(word) && (shape.cells()..=2 * shape.cells()).contains(&count)
    };
    // Prose repeats its small words too, but has many others.
    let is_markup = counts.len() < shape.cells();
    digits >= shape.fewest_clues()
        && kinds > MASK_VALUES
        && is_markup
        && counts.iter().any(is_element)
}

/// Finds `A1=5`, `r1c1: 5`, `(1, 1, 5)` and `"40": 5`, by the numbers in them.
fn has_digits_under_keys(words: &[&str], shape: BoardShape) -> bool {
    let numbers: Vec<usize> = words.iter().flat_map(|word| numbers_in(word, shape)).collect();
    let by_row_and_column = CellName { numbers: 2, highest: shape.side() };
    let by_index = CellName { numbers: 1, highest: shape.cells() };
    [by_row_and_column, by_index].into_iter().any(|key| {
        // A few numbers, such as the 9 of "9x9", may come before the clues.
        (0..numbers.len().min(shape.fewest_clues())).any(|start| {
            let clues = key.count_clues(&numbers[start..], shape);
            clues >= shape.fewest_clues() && clues * (key.numbers + 1) * 4 >= numbers.len() * 3
        })
    })
}

/// How the place of a cell is written.
#[derive(Clone, Copy)]
struct CellName {
    numbers: usize,
    highest: usize,
}

impl CellName {
    /// Counts the digits, each under a key of its own, with which `numbers` starts.
    fn count_clues(self, numbers: &[usize], shape: BoardShape) -> usize {
        let (mut places, mut digits) = (HashSet::default(), HashSet::default());
        for entry in numbers.chunks_exact(self.numbers + 1) {
            let (place, digit) = (&entry[..self.numbers], entry[self.numbers]);
            let is_place = place.iter().all(|&number| number <= self.highest);
            if !is_place || digit > shape.side() || !places.insert(place) {
                break;
            }
            digits.insert(digit);
        }
        if digits.len() > MASK_VALUES { places.len() } else { 0 }
    }
}

/// The numbers in a word such as `5`, `A1` or `r1c2`. A longer word, such as a hash, has none.
fn numbers_in(word: &str, shape: BoardShape) -> Vec<usize> {
    let word = word.trim_end_matches('.').to_ascii_lowercase();
    let number = |text: &str| text.parse::<usize>().ok();
    let by_letters = || {
        let (row, column) = word.strip_prefix('r')?.split_once('c')?;
        Some(vec![number(row)?, number(column)?])
    };
    let as_in_a_spreadsheet = || {
        let row = word
            .bytes()
            .next()
            .filter(u8::is_ascii_lowercase)
            .map(|row| usize::from(row - b'a'))?;
        let column = number(&word[1..])?;
        (row.max(column) <= shape.side()).then(|| vec![row, column])
    };
    let last_numbers = || word.rsplit('_').take(2).filter_map(number).collect();
    by_letters().or_else(as_in_a_spreadsheet).unwrap_or_else(last_numbers)
}

#[cfg(test)]
#[test]
fn each_symbol_is_one_kind_in_any_script() {
    assert_eq!(kinds_of("1 1q\u{7F}\u{80}五五·".chars()), 7);
}
