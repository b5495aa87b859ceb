//! The first step: text to tokens.

mod separators;

mod markup;
mod word;

use word::is_letter;
pub use word::{is_numeral, is_plain_word};

use crate::value::BoardShape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// One cell such as `5`, `.` or `5.0`, or several side by side, such as `53..7`.
    Cells(&'a [u8]),
    Word(&'a [u8]),
    Separator(Separator),
    RowEnd(RowEnd),
    Open,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    /// It parts two cells and means nothing more. [`Tokens`] does not yield it.
    Space,
    /// A tag such as `<b>`, which may stand among the cells of a row.
    Emphasis,
    /// A piece of a ruled line.
    Stroke,
    /// An upright line between cells or boxes.
    Bar,
    /// It ends a field, and a field with nothing in it is a blank.
    Delimiter(u8),
    /// What comes before it is a label, as in `3:`, unless that is as long as a row.
    LabelEnd,
    /// Backticks, a tag or a LaTeX environment, which may enclose a board.
    Fence,
    /// Such as `R3` or `Row 3`.
    RowLabel,
    /// Such as `C3`, `Column 3` or `box`. The cells after it are not a row.
    OtherLabel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowEnd {
    Line,
    /// It ends a row within a line, as `/` does.
    Inline,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    /// A digit, a blank, or a symbol that the table does not list.
    Cell,
    Letter,
    /// The table lists it, or it starts a LaTeX command.
    Listed,
    BeyondAscii,
}

static CLASSES: [Class; 256] = {
    let mut classes = [Class::BeyondAscii; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        classes[byte as usize] = match byte {
            b'x' | b'X' => Class::Cell,
            _ if byte.is_ascii_alphabetic() => Class::Letter,
            _ if byte == b'\\' || separators::of_byte(byte).is_some() => Class::Listed,
            _ => Class::Cell,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn class(byte: u8) -> Class {
    CLASSES[usize::from(byte)]
}

/// Whether a byte is an ASCII letter other than `x`, which is a mark.
#[inline]
pub fn is_word_byte(byte: u8) -> bool {
    class(byte) == Class::Letter
}

/// The tokens of a text.
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
    shape: BoardShape,
    /// How many calls such as `\textbf{` or `np.int64(` are open. Their brackets hold no row.
    open_calls: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let byte = *self.text.get(self.at)?;
            if byte == b' ' {
                self.at += 1;
                continue;
            }
            let token = match class(byte) {
                Class::Cell | Class::Letter => self.cells_or_word(),
                Class::Listed => self.listed(byte),
                Class::BeyondAscii => self.beyond_ascii(),
            };
            if !matches!(token, Token::Separator(Separator::Space)) {
                return Some(token);
            }
        }
    }
}

const SPACE: Token<'_> = Token::Separator(Separator::Space);

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8], shape: BoardShape) -> Self {
        Self { text, at: 0, shape, open_calls: 0 }
    }

    /// Where the last token ended.
    pub fn position(&self) -> usize {
        self.at
    }

    /// The text that is still to be read.
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// Whether a call is open, which changes how a later bracket is read.
    pub fn is_in_a_call(&self) -> bool {
        self.open_calls > 0
    }

    pub fn skip_bytes(&mut self, count: usize) {
        self.at += count;
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        self.at += self.rest().iter().take_while(|&&byte| is_skipped(byte)).count();
    }

    /// Skips the next byte if it is this one.
    fn skip_if(&mut self, byte: u8) -> bool {
        let is_next = self.rest().first() == Some(&byte);
        self.at += usize::from(is_next);
        is_next
    }

    #[inline(always)]
    fn listed(&mut self, byte: u8) -> Token<'a> {
        let start = self.at;
        self.at += 1;
        match (byte, self.rest()) {
            (b'\\', _) => return self.command(start),
            (b'+', [b'1'..=b'9', ..]) => return self.mixed(start),
            (b'<', _) => {
                if let Some(tag) = self.tag(start) {
                    return tag;
                }
            }
            // A colon with a space on each side parts the boxes of a row.
            (b':', [b' ', ..]) if self.text[..start].ends_with(b" ") => return SPACE,
            (b'}' | b')', _) if self.open_calls > 0 => {
                self.open_calls -= 1;
                return SPACE;
            }
            (b'\r', [b'\n', ..]) => self.at += 1,
            (b'|', [b'|', ..]) => self.skip_while(|next| next == b'|'),
            _ => {}
        }
        separators::of_byte(byte).unwrap_or(SPACE)
    }

    fn beyond_ascii(&mut self) -> Token<'a> {
        let (symbol, length) = self.next_char();
        let listed = if is_letter(symbol) { None } else { separators::of_char(symbol) };
        match listed {
            Some(token) => {
                self.at += length;
                token
            }
            None => self.mixed(self.at),
        }
    }
}
