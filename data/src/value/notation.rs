//! What the user has said about how cells are written.

use std::borrow::Cow;
use std::str::FromStr;

use super::{BoardShape, Sizes};

/// Up to this size, an `f32` holds every whole number exactly.
const LARGEST_BLANK: f64 = 1e7;

#[derive(Clone, Copy, Debug, Default)]
pub struct Notation {
    /// Subtracted from numeric cells.
    pub offset: i8,
    pub blank: Option<ToldBlank>,
    pub sizes: Sizes,
}

/// One more way to write a blank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ToldBlank {
    Symbol(char),
    /// As it is written, before any offset. It may be NaN.
    Number(f32),
}

impl FromStr for ToldBlank {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_exact =
            |number: &f64| number.is_nan() || number.fract() == 0.0 && number.abs() < LARGEST_BLANK;
        match (text.parse::<f64>().ok().filter(is_exact), text.parse::<char>()) {
            (Some(number), _) => Ok(Self::Number(number as f32)),
            (_, Ok(symbol)) if symbol.is_control() || ",;:|\"'[]\\/".contains(symbol) => {
                Err("that character divides cells or fields")
            }
            (_, Ok(symbol)) => Ok(Self::Symbol(symbol)),
            _ => Err("expected one character, or a whole number"),
        }
    }
}

impl Notation {
    /// The shape of the boards. Of several it is the largest, whose digits include all others.
    #[inline]
    pub fn shape(self) -> BoardShape {
        self.sizes.largest()
    }

    /// The same for boards of just this shape.
    pub fn in_shape(self, shape: BoardShape) -> Self {
        Self { sizes: Sizes::only(shape), ..self }
    }

    /// The same for each of its sizes alone, from the smallest.
    pub fn for_each_size(self) -> impl Iterator<Item = Self> + Clone {
        self.sizes.shapes().map(move |shape| self.in_shape(shape))
    }

    /// For digits as people write them, which are no numbers.
    pub fn without_offset(self) -> Self {
        Self { offset: 0, ..self }
    }

    #[inline]
    pub fn is_blank_number(self, number: f64) -> bool {
        matches!(self.blank, Some(ToldBlank::Number(blank))
            if f64::from(blank) == number || blank.is_nan() && number.is_nan())
    }

    pub fn is_blank_symbol(self, symbol: char) -> bool {
        self.blank == Some(ToldBlank::Symbol(symbol))
    }

    /// The text with a dot for the told blank, wherever that is no part of a word, a rule or a comment.
    #[inline]
    pub fn with_dots(self, text: &[u8]) -> Cow<'_, [u8]> {
        match self.blank {
            None => text.into(),
            Some(blank) => self.rewrite(&String::from_utf8_lossy(text), blank).into_bytes().into(),
        }
    }

    #[cold]
    fn rewrite(self, text: &str, blank: ToldBlank) -> String {
        let mut dotted = String::with_capacity(text.len());
        for line in text.split_inclusive(['\n', '\r']) {
            if matches!(blank, ToldBlank::Symbol(mark) if !may_have_blanks(line, mark, self.sizes))
            {
                dotted += line;
                continue;
            }
            for piece in line.split_inclusive(|symbol| !blank.is_in_a_word(symbol)) {
                let word = piece.trim_end_matches(|symbol| !blank.is_in_a_word(symbol));
                // An escaped line end runs into the word after it.
                let escape = usize::from(dotted.ends_with('\\') && word.starts_with('n'));
                dotted += &word[..escape];
                self.push_with_dots(&mut dotted, &word[escape..]);
                dotted += &piece[word.len()..];
            }
        }
        dotted
    }

    fn push_with_dots(self, dotted: &mut String, word: &str) {
        let is_padded = matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]);
        let has_other_letters =
            |mark| word.contains(|own: char| is_no_digit(own, self.sizes) && own != mark);
        match self.blank {
            Some(ToldBlank::Symbol(mark)) if !has_other_letters(mark) => {
                dotted.extend(word.chars().map(|own| if own == mark { '.' } else { own }));
            }
            _ if !is_padded && word.parse().is_ok_and(|number| self.is_blank_number(number)) => {
                dotted.push('.');
            }
            _ => *dotted += word,
        }
    }
}

impl ToldBlank {
    /// Whether a character belongs to the word or the number in which this blank may stand.
    fn is_in_a_word(self, symbol: char) -> bool {
        symbol.is_alphanumeric()
            || match self {
                Self::Symbol(mark) => symbol == '.' || symbol == mark,
                Self::Number(_) => "+-.".contains(symbol),
            }
    }
}

/// Whether it is a letter that stands for no digit.
fn is_no_digit(symbol: char, sizes: Sizes) -> bool {
    let digit = u8::try_from(symbol).ok().and_then(|byte| sizes.largest().digit_of(byte));
    symbol.is_alphabetic() && digit.is_none()
}

/// False for a line in which the mark draws a rule, starts a comment or only parts words.
fn may_have_blanks(line: &str, mark: char, sizes: Sizes) -> bool {
    let line = line.trim_end_matches(['\n', '\r']).trim_start_matches('\u{FEFF}');
    let is_cell_row_or_board =
        |count: usize| count == 1 || sizes.with_side(count).or(sizes.with_cells(count)).is_some();
    let has_digit = || line.contains(|symbol| matches!(symbol, '1'..='9'));
    let starts_with_words =
        || line.chars().take(2 * sizes.largest().side()).any(|own| is_no_digit(own, sizes));
    match mark {
        ' ' => is_cell_row_or_board(line.len()),
        '#' if line.starts_with('#') && starts_with_words() => false,
        '-' | '_' | '=' | '*' | '~' | '+' | '#' if !has_digit() => {
            is_cell_row_or_board(line.matches(mark).count()) && (mark == '+' || !line.contains('+'))
        }
        _ => true,
    }
}
