//! What the user has said about how cells are written.

use std::borrow::Cow;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default)]
pub struct Notation {
    /// Subtracted from numeric cells.
    pub offset: i8,
    pub blank: Option<ToldBlank>,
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
            |number: &f64| number.is_nan() || number.fract() == 0.0 && number.abs() < 1e7;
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
        let is_part = |symbol: char| match blank {
            ToldBlank::Symbol(mark) => symbol.is_alphanumeric() || symbol == '.' || symbol == mark,
            ToldBlank::Number(_) => symbol.is_alphanumeric() || "+-.".contains(symbol),
        };
        let mut dotted = String::with_capacity(text.len());
        for line in text.split_inclusive(['\n', '\r']) {
            if matches!(blank, ToldBlank::Symbol(mark) if !may_have_blanks(line, mark)) {
                dotted += line;
                continue;
            }
            for piece in line.split_inclusive(|symbol| !is_part(symbol)) {
                let word = piece.trim_end_matches(|symbol| !is_part(symbol));
                let is_padded = matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]);
                match blank {
                    ToldBlank::Symbol(mark)
                        if !word.contains(|own: char| own.is_alphabetic() && own != mark) =>
                    {
                        dotted.extend(word.chars().map(|own| if own == mark { '.' } else { own }));
                    }
                    _ if !is_padded
                        && word.parse().is_ok_and(|number| self.is_blank_number(number)) =>
                    {
                        dotted.push('.')
                    }
                    _ => dotted += word,
                }
                dotted += &piece[word.len()..];
            }
        }
        dotted
    }
}

fn may_have_blanks(line: &str, mark: char) -> bool {
    let line = line.trim_end_matches(['\n', '\r']).trim_start_matches('\u{FEFF}');
    let has_digit = || line.contains(|symbol| matches!(symbol, '1'..='9'));
    match mark {
        ' ' => matches!(line.len(), 1 | 9 | 81),
        '#' if line.starts_with('#') && line.chars().take(18).any(char::is_alphabetic) => false,
        '-' | '_' | '=' | '*' | '~' | '+' | '#' if !has_digit() => {
            matches!(line.matches(mark).count(), 1 | 9 | 81) && (mark == '+' || !line.contains('+'))
        }
        _ => true,
    }
}
