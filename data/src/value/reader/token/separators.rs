//! The one table of everything that may stand among the cells of a board without being one.
//!
//! To teach the reader another way to draw a grid, add its spelling here.

use std::ops::RangeInclusive;

use super::{RowEnd, Separator, Token};
use crate::value::null::NULLS;

/// Each token, with the ways to write it. Words and tags are matched in any case.
#[rustfmt::skip]
const SPELLINGS: &[(Token<'static>, &[&str])] = &[
    // Quotes and the rules of LaTeX mean nothing. Nor does any LaTeX command that is not listed,
    // and nor do stars that are not blanks, which `run.rs` tells by their place.
    (Token::Separator(Separator::Space), &[
        " ", "\x0C", "\"", "'", "$", "\u{A0}", "\u{FEFF}", "hline", "nbsp",
    ]),
    (Token::Separator(Separator::Emphasis), &[
        "<b>", "</b>", "<i>", "</i>", "<u>", "</u>", "<em>", "</em>", "<strong>", "</strong>",
    ]),
    (Token::Separator(Separator::Stroke), &["+"]),
    (Token::Separator(Separator::Bar), &["|", "!", "¦", "│", "┃", "║", "┆", "┊", "╎", "｜"]),
    (Token::Separator(Separator::Delimiter(b',')), &[",", "，", "、"]),
    (Token::Separator(Separator::Delimiter(b';')), &[";"]),
    (Token::Separator(Separator::Delimiter(b'\t')), &["\t"]),
    (Token::Separator(Separator::Delimiter(b'&')), &["&"]),
    (Token::Separator(Separator::LabelEnd), &[":", "=", "<", ">", "->", "→", "："]),
    (Token::Separator(Separator::Fence), &["`", "\\begin", "\\end"]),
    (Token::Separator(Separator::RowLabel), &["r", "row"]),
    (Token::Separator(Separator::OtherLabel), &[
        "c", "col", "cols", "column", "b", "box", "block", "subgrid",
    ]),
    (Token::RowEnd(RowEnd::Line), &["\n", "\r", "\\n", "\\r"]),
    (Token::RowEnd(RowEnd::Inline), &["/", "\\\\", "\\cr", "\\newline", "<br>", "<br/>"]),
    (Token::Open, &["[", "(", "{"]),
    (Token::Close, &["]", ")", "}"]),
    // Programs print these for a cell.
    (Token::Cells(b"."), &[NULLS[0], NULLS[1], "\\cdot", "\\square"]),
    (Token::Cells(b"NaN"), &[NULLS[2]]),
];

/// Blocks of Unicode whose characters are all separators of one kind, unless they are listed above.
const BLOCKS: [(RangeInclusive<char>, Separator); 7] = [
    // Spaces and typographic quotes. The dashes between these two blocks may be blanks.
    ('\u{2000}'..='\u{200F}', Separator::Space),
    ('\u{2018}'..='\u{201F}', Separator::Space),
    ('\u{202F}'..='\u{202F}', Separator::Space),
    // Box drawing.
    ('\u{2500}'..='\u{257F}', Separator::Stroke),
    // Ticks and crosses, and the selector that colours them.
    ('\u{2700}'..='\u{27BF}', Separator::Space),
    ('\u{FE0F}'..='\u{FE0F}', Separator::Space),
    // The space, the comma and the full stop of Chinese and Japanese.
    ('\u{3000}'..='\u{3002}', Separator::Space),
];

/// The LaTeX commands whose first argument, such as a colour, is a setting and holds no cells.
pub const COMMANDS_WITH_A_SETTING: [&str; 8] = [
    "\\begin",
    "\\end",
    "\\cline",
    "\\color",
    "\\textcolor",
    "\\cellcolor",
    "\\phantom",
    "\\hspace",
];

/// What the table says about each first byte, so that most text needs no search.
#[derive(Clone, Copy)]
struct FirstBytes {
    /// The token that this byte is by itself.
    token: Option<Token<'static>>,
    /// One bit for the length of each spelling that starts with this byte.
    lengths: u16,
    /// One bit for each entry of the table that has such a spelling.
    entries: u32,
}

static INDEX: [FirstBytes; 256] = index();

const fn index() -> [FirstBytes; 256] {
    let mut index = [FirstBytes { token: None, lengths: 0, entries: 0 }; 256];
    let mut entry = 0;
    while entry < SPELLINGS.len() {
        let (token, mut spellings) = SPELLINGS[entry];
        while let [spelling, others @ ..] = spellings {
            let own = &mut index[spelling.as_bytes()[0] as usize];
            own.lengths |= 1 << spelling.len();
            own.entries |= 1 << entry;
            if spelling.len() == 1 {
                own.token = Some(token);
            }
            spellings = others;
        }
        entry += 1;
    }
    index
}

/// The token that one byte is by itself.
pub const fn of_byte(byte: u8) -> Option<Token<'static>> {
    INDEX[byte as usize].token
}

/// The token that a word, a tag, a LaTeX command or a character stands for.
#[inline]
pub fn of_text(text: &[u8]) -> Option<Token<'static>> {
    let FirstBytes { lengths, entries, .. } =
        INDEX[usize::from(text.first()?.to_ascii_lowercase())];
    let may_be_listed = text.len() < u16::BITS as usize && lengths >> text.len() & 1 == 1;
    if may_be_listed { search(text, entries) } else { None }
}

fn search(text: &[u8], mut entries: u32) -> Option<Token<'static>> {
    let is_it = |spelling: &&str| spelling.as_bytes().eq_ignore_ascii_case(text);
    while entries != 0 {
        let (token, spellings) = SPELLINGS[entries.trailing_zeros() as usize];
        if spellings.iter().any(is_it) {
            return Some(token);
        }
        entries &= entries - 1;
    }
    None
}

/// The token that a character beyond ASCII stands for.
pub fn of_char(symbol: char) -> Option<Token<'static>> {
    of_text(symbol.encode_utf8(&mut [0; 4]).as_bytes()).or_else(|| {
        let block = BLOCKS.iter().find(|(block, _)| block.contains(&symbol));
        block.map(|(_, separator)| Token::Separator(*separator))
    })
}
