//! The one sampler: how much of an input is looked at, and what each value in it shows.
//!
//! A format is asked to look at ever more of its input by [`sample`]. It turns what it finds into
//! [`Value`]s, and adds each to the [`Evidence`](super::Evidence) of its field.

use super::likeness::are_measures;
use crate::failure::Result;
use crate::limits::{SAMPLE_ROWS, SAMPLES, WORDS_OF_A_SENTENCE};
use crate::value::{
    BoardShape, Damage, Digits, Excerpt, Halves, Notation, Reading, Sampled, Seek, Sizes,
    all_boards, is_prose, looks_like_a_board, read_number, read_value, sample_text,
};

/// How far into an input a sample goes. It does not depend on how the input arrives.
#[derive(Clone, Copy)]
pub struct Reach {
    /// For text.
    pub bytes: usize,
    /// For arrays and columns.
    pub rows: usize,
    /// Whether no longer sample will be taken.
    pub is_last: bool,
}

/// What a format makes of a sample.
pub enum Finding<T> {
    Settled(T),
    /// A longer sample might show something else.
    InDoubt(T),
}

impl<T> Finding<T> {
    pub fn new(found: T, is_in_doubt: bool) -> Self {
        if is_in_doubt { Self::InDoubt(found) } else { Self::Settled(found) }
    }
}

/// Has `look` take longer and longer samples, until one settles it or none is left.
pub fn sample<T>(mut look: impl FnMut(Reach) -> Result<Finding<T>>) -> Result<T> {
    let mut step = 0;
    loop {
        let is_last = step + 1 == SAMPLES.len();
        match look(Reach { bytes: SAMPLES[step], rows: SAMPLE_ROWS[step], is_last })? {
            Finding::InDoubt(_) if !is_last => step += 1,
            Finding::Settled(found) | Finding::InDoubt(found) => return Ok(found),
        }
    }
}

/// What a value that was not read as a board resembles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Likeness {
    Nothing,
    /// One cell, with this digit.
    Cell(u8),
    /// One row of a board.
    Row,
    /// A board in a notation that is not known.
    Board,
    /// A number for each cell, as confidences are. Most of them are not cells.
    Measures,
    /// Words such as `I cannot.`, which are more than a label.
    Sentence,
    /// A short measure, such as `0.5 s`.
    Quantity,
}

/// One value of a sample.
pub struct Value {
    pub reading: Reading,
    pub likeness: Likeness,
    /// Whether it is a text with words in it.
    pub has_words: bool,
    /// All its whole boards, if it has any that its reading leaves out.
    pub boards: Vec<Digits>,
    /// What its halves read as, if it is a text with both a prompt and a reply.
    pub halves: Option<Halves>,
}

impl Value {
    pub fn new(reading: Reading, likeness: Likeness) -> Self {
        Self { reading, likeness, has_words: false, boards: Vec::new(), halves: None }
    }

    /// A string that may have its board among words.
    pub fn of_text(text: &[u8], notation: Notation) -> Self {
        let Sampled { reading, boards, halves } = sample_text(text, notation);
        let reading = unless_a_hash(reading, text);
        let likeness = likeness_of_text(text, &reading, notation.sizes);
        Self { reading, likeness, has_words: is_prose(text, notation.shape()), boards, halves }
    }

    /// A string all of which must be the board.
    pub fn of_bare_text(text: &[u8], notation: Notation) -> Self {
        let (reading, _) = read_value(text, notation, Seek::Strictly);
        let reading = unless_a_hash(reading, text);
        let likeness = likeness_of_text(text, &reading, notation.sizes);
        let boards = if reading.is_other() { all_boards(text, notation) } else { Vec::new() };
        Self { boards, ..Self::new(reading, likeness) }
    }

    pub fn of_number(number: f64, sizes: Sizes) -> Self {
        let highest = sizes.largest().0.side().max(BoardShape::CLASSIC.0.side());
        let digit = (0..=highest).find(|&digit| f64::from(digit) == number);
        Self::new(read_number(number, sizes), digit.map_or(Likeness::Nothing, Likeness::Cell))
    }

    /// A board with a field for each cell. If it cannot be read, its cells are written in an
    /// unknown way.
    pub fn of_spread(reading: Reading) -> Self {
        let is_unknown = matches!(reading, Reading::Other(damage)
            if !damage.is_nothing() && !matches!(damage, Damage::Fields { .. }));
        Self::new(reading, if is_unknown { Likeness::Board } else { Likeness::Nothing })
    }
}

impl From<&Reading> for Value {
    fn from(reading: &Reading) -> Self {
        Self::new(reading.clone(), Likeness::Nothing)
    }
}

/// A hash that happens to have few letters reads as a damaged board, and is no sign of one.
fn unless_a_hash(reading: Reading, text: &[u8]) -> Reading {
    /// The hexadecimal digits of SHA-1, and of each size of SHA-2.
    const LENGTHS: [usize; 5] = [40, 56, 64, 96, 128];
    let is_hash = || {
        LENGTHS.contains(&text.len())
            && text.iter().all(u8::is_ascii_hexdigit)
            && text.iter().any(u8::is_ascii_alphabetic)
    };
    match reading {
        Reading::Damaged(_) if is_hash() => Reading::Other(Damage::NotABoard(Excerpt::new(text))),
        _ => reading,
    }
}

fn likeness_of_text(text: &[u8], reading: &Reading, sizes: Sizes) -> Likeness {
    let (Reading::Damaged(damage) | Reading::Other(damage)) = reading else {
        return Likeness::Nothing;
    };
    match (text.trim_ascii(), damage) {
        (&[digit @ b'0'..=b'9'], _) => Likeness::Cell(digit - b'0'),
        (_, &Damage::Length { cells, .. }) if sizes.with_side(cells as usize).is_some() => {
            Likeness::Row
        }
        _ if looks_like_a_board(text, sizes) && are_all_measures(text, sizes) => Likeness::Measures,
        _ if looks_like_a_board(text, sizes) => Likeness::Board,
        (short @ [b'0'..=b'9', ..], Damage::NoCells(_))
            if short.len() < BoardShape::SMALLEST.cells() =>
        {
            Likeness::Quantity
        }
        (words, _) if is_a_sentence(words) => Likeness::Sentence,
        _ => Likeness::Nothing,
    }
}

/// Whether it is such as `[0.98, 0.71, …]`, with a fraction for most cells.
fn are_all_measures(text: &[u8], sizes: Sizes) -> bool {
    let is_fraction = |three: &&[u8]| matches!(three, [b'0'..=b'9', b'.', b'0'..=b'9']);
    let fractions = text.windows(3).filter(is_fraction).count();
    sizes.shapes().any(|shape| fractions <= shape.cells() && are_measures(fractions, shape))
}

fn is_a_sentence(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    text.contains(char::is_alphabetic)
        && (text.split_whitespace().nth(WORDS_OF_A_SENTENCE - 1).is_some()
            || text.ends_with(['.', '!', '?', '。']))
}
