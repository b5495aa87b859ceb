//! Telling cells from words, and labels from both.

use super::{Class, SPACE, Separator, Token, Tokens, class, separators};

impl<'a> Tokens<'a> {
    #[inline(always)]
    pub(super) fn cells_or_word(&mut self) -> Token<'a> {
        let start = self.at;
        self.skip_while(|byte| class(byte) == Class::Letter);
        let letters = &self.text[start..self.at];
        if letters.is_empty() {
            self.skip_while(|byte| class(byte) == Class::Cell);
        }
        // Most tokens are only cells or only letters, and end at a space or a comma.
        if !matches!(self.rest().first(), None | Some(b' ' | b',' | b'\n')) {
            return self.mixed(start);
        }
        match letters {
            [] => Token::Cells(&self.text[start..self.at]),
            [one, next, ..] if one != next && self.shape.digit_of(*one).is_none() => {
                self.word(letters)
            }
            _ => self.sort(&self.text[start..self.at]),
        }
    }

    /// Reads on to the end of a token that may have letters, cells and other symbols in it.
    pub(super) fn mixed(&mut self, start: usize) -> Token<'a> {
        loop {
            self.skip_while(|byte| matches!(class(byte), Class::Cell | Class::Letter));
            let so_far = &self.text[start..self.at];
            match *self.rest() {
                // HoDoKu marks a placed digit with a plus, and an exponent has one too.
                [b'+', b'0'..=b'9', ..] => self.at += 1,
                [b'>', ..] if so_far == b"-" => return self.pointer(),
                // In `PUZZLE->SOLUTION` the dash is no 82nd cell.
                [b'>', ..] if so_far.get(self.shape.cells()..) == Some(b"-") => {
                    self.at -= 1;
                    break;
                }
                [byte, ..] if !byte.is_ascii() => match self.next_char() {
                    (symbol, _) if is_letter(symbol) && !self.is_stray_letter(so_far) => {
                        return self.before_foreign_letter(start);
                    }
                    (symbol, length) if separators::of_char(symbol).is_none() => self.at += length,
                    _ => break,
                },
                _ => break,
            }
        }
        self.sort(&self.text[start..self.at])
    }

    fn pointer(&mut self) -> Token<'a> {
        self.at += 1;
        separators::of_text(b"->").unwrap_or(SPACE)
    }

    /// The next character and its length. A byte that is no UTF-8 is a character of its own.
    pub(super) fn next_char(&self) -> (char, usize) {
        let bytes = &self.rest()[..self.rest().len().min(4)];
        let symbol = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        symbol.map_or((char::REPLACEMENT_CHARACTER, 1), |symbol| (symbol, symbol.len_utf8()))
    }

    /// Whether the letter ahead stands alone between two cells.
    fn is_stray_letter(&self, before: &[u8]) -> bool {
        let is_cell = |&byte: &u8| class(byte) == Class::Cell;
        before.last().is_some_and(is_cell)
            && self.rest().get(self.next_char().1).is_some_and(is_cell)
    }

    /// Some scripts have no spaces, so their letters end a run of cells, and start a word.
    fn before_foreign_letter(&mut self, start: usize) -> Token<'a> {
        let so_far = &self.text[start..self.at];
        if !so_far.iter().all(u8::is_ascii_alphabetic) {
            return self.sort(so_far);
        }
        while let (symbol, length) = self.next_char()
            && is_letter(symbol)
        {
            self.at += length;
        }
        Token::Word(&self.text[start..self.at])
    }

    /// Decides whether text is cells or a word. Cells may have a few strays among them, or one
    /// letter again and again, as their blank.
    fn sort(&mut self, text: &'a [u8]) -> Token<'a> {
        let shape = self.shape;
        let is_letter =
            |byte: &&u8| class(**byte) == Class::Letter && shape.digit_of(**byte).is_none();
        let mut letters = text.iter().filter(is_letter);
        let Some(first) = letters.next() else { return Token::Cells(text) };
        let is_word = if letters.clone().all(|letter| letter == first) {
            self.is_short_word(text)
        } else {
            text.len() < shape.side() || (letters.count() + 1) * 2 > text.len()
        };
        if is_word { self.word(text) } else { Token::Cells(text) }
    }

    /// Whether text with one letter is a label such as `R3` or `A:`, or starts a phrase such as `I think`.
    fn is_short_word(&self, text: &[u8]) -> bool {
        match (without_emphasis(text), self.rest()) {
            ([_], [b' ', one, next, ..]) => one.is_ascii_alphabetic() && next.is_ascii_alphabetic(),
            ([_], [b':' | b'=', ..]) => true,
            ([_], [b'\'', next, ..]) => next.is_ascii_alphabetic(),
            ([letter, number @ ..], _) => letter.is_ascii_alphabetic() && self.is_label(number),
            ([], _) => false,
        }
    }

    /// Whether it is the number of a row, a column or a box.
    fn is_label(&self, number: &[u8]) -> bool {
        let value = match *number {
            [units @ b'0'..=b'9'] => units - b'0',
            [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => (tens - b'0') * 10 + (units - b'0'),
            _ => return false,
        };
        // A grid with a row too many has a label too many.
        usize::from(value) <= self.shape.side() + 1
    }

    #[inline(always)]
    fn word(&mut self, text: &'a [u8]) -> Token<'a> {
        let is_bare = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphabetic);
        if is_bare(text.first()) && is_bare(text.last()) && separators::of_text(text).is_none() {
            return Token::Word(text);
        }
        self.special_word(text).unwrap_or(Token::Word(text))
    }

    /// Reads a label, the name of a NumPy scalar, or another word of the table.
    fn special_word(&mut self, text: &[u8]) -> Option<Token<'a>> {
        if text.starts_with(b"np.") && self.rest().get(1) != Some(&b'[') && self.skip_if(b'(') {
            self.open_calls += 1;
            return Some(SPACE);
        }
        let text = without_emphasis(text);
        let (name, number) =
            text.split_at(text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
        let is_numbered = self.is_label(number);
        match separators::of_text(name)? {
            label @ Token::Separator(Separator::RowLabel | Separator::OtherLabel)
                if is_numbered =>
            {
                Some(label)
            }
            _ if !number.is_empty() || name.len() == 1 => None,
            label @ Token::Separator(Separator::RowLabel) => self.skip_number().then_some(label),
            label @ Token::Separator(Separator::OtherLabel) => {
                self.skip_number();
                Some(label)
            }
            token => Some(token),
        }
    }

    /// Skips the number after a word such as `Row`, if one is there.
    fn skip_number(&mut self) -> bool {
        let Some(rest) = self.rest().strip_prefix(b" ") else { return false };
        let length = rest.iter().take_while(|&&byte| class(byte) != Class::Listed).count();
        let is_there = self.is_label(without_emphasis(&rest[..length]));
        self.at += if is_there { 1 + length } else { 0 };
        is_there
    }
}

/// Whether the text is surely one [`Token::Word`], on a board whose digits are no letters.
#[inline]
pub fn is_plain_word(text: &[u8]) -> bool {
    let is_letter = |&byte: &u8| class(byte) == Class::Letter;
    matches!(text, [one, next, ..] if one != next)
        && text.iter().all(is_letter)
        && separators::of_text(text).is_none()
}

/// The numerals of Chinese and Japanese, which Unicode takes for letters.
const HAN_DIGITS: &str = "〇零一二三四五六七八九";

/// Whether it is a digit of any script.
pub fn is_numeral(symbol: char) -> bool {
    symbol.is_numeric() || HAN_DIGITS.contains(symbol)
}

pub(super) fn is_letter(symbol: char) -> bool {
    // Unicode's tables are slow to say that a dash or a piece of a drawn grid is none.
    !matches!(symbol, '\u{2000}'..='\u{206F}' | '\u{2500}'..='\u{2BFF}')
        && symbol.is_alphabetic()
        && !is_numeral(symbol)
}

/// A word or a label without the stars around it, or the full stop after it.
fn without_emphasis(mut text: &[u8]) -> &[u8] {
    while let [b'*', rest @ ..] | [rest @ .., b'*' | b'.'] = text {
        text = rest;
    }
    text
}
