//! What one value shows while the role of its field is not known.

use super::likeness::{Likeness, are_measures};
use super::node::{Kind, Tree, Voice};
use super::string::{Held, halves_of};
use crate::limits::WORDS_OF_A_SENTENCE;
use crate::value::{
    Agreement, BoardShape, Damage, Digits, Excerpt, Notation, Others, Reading, Seek, Sizes, Sought,
    all_boards, is_prose, looks_like_a_board, or_another_size, read_number, seek_board,
};

pub struct SampledHalves {
    pub puzzle: Reading,
    pub answer: Reading,
}

/// One value of a sample.
pub struct SampledValue {
    pub reading: Reading,
    pub likeness: Likeness,
    /// Whether it is a text with words in it.
    pub has_words: bool,
    /// Whether it is the message of an assistant.
    pub is_reply: bool,
    /// All its whole boards, if it has any that its reading leaves out.
    pub boards: Vec<Digits>,
    /// What its halves read as, if it is a text with both a prompt and a reply.
    pub halves: Option<SampledHalves>,
}

impl SampledValue {
    pub fn new(reading: Reading, likeness: Likeness) -> Self {
        Self {
            reading,
            likeness,
            has_words: false,
            is_reply: false,
            boards: Vec::new(),
            halves: None,
        }
    }

    /// A string that may have its board among words.
    pub fn of_text(text: &[u8], notation: Notation) -> Self {
        match Held::of(text, notation) {
            Some(Held::Exchange { prompt: Some(said), reply: None } | Held::Text(said)) => {
                Self::of_text(&said, notation)
            }
            Some(Held::Exchange { prompt: None, reply: Some(said) }) => {
                Self { is_reply: true, ..Self::of_text(&said, notation) }
            }
            _ => Self::of_whole_text(text, notation),
        }
    }

    fn of_whole_text(text: &[u8], notation: Notation) -> Self {
        let Sought { reading, other_boards, .. } =
            seek_board(text, notation, Seek::Either, Others::Counted);
        let reading = or_another_size(reading, text, notation, Seek::Either);
        let has_words = is_prose(text, notation.shape());
        // Two boards with only a space or a comma between them read as no board.
        let may_have_more = other_boards > 0 || !has_words && reading.digits().is_none();
        let boards = may_have_more.then(|| all_boards(text, notation));
        let boards = boards
            .filter(|boards| boards.len() > reading.digits().is_some().into())
            .unwrap_or_default();
        let may_have_halves =
            has_words && (!reading.is_other() || text.contains(&b'\\')) || !boards.is_empty();
        let halves = may_have_halves.then(|| sample_halves(text, notation)).flatten();
        let reading = match &halves {
            Some(halves) if reading.digits().is_none() && halves.answer.is_board() => {
                halves.answer.clone()
            }
            _ => unless_a_hash(reading, text),
        };
        let likeness = likeness_of_text(text, &reading, notation.sizes);
        Self { has_words, boards, halves, ..Self::new(reading, likeness) }
    }

    /// A string all of which must be the board.
    pub fn of_bare_text(text: &[u8], notation: Notation) -> Self {
        let reading = seek_board(text, notation, Seek::Strictly, Others::Ignored).reading;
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

    /// A board with a field for each cell.
    pub fn of_spread(reading: Reading) -> Self {
        let likeness = Likeness::of_spread(&reading);
        Self::new(reading, likeness)
    }
}

impl Tree {
    /// What one value shows to the sampler.
    pub fn sampled(&self, index: usize, source: &[u8], notation: Notation) -> SampledValue {
        let node = &self.nodes[index];
        let looking_like = |likeness| {
            SampledValue::new(self.reading(index, source, notation, Seek::Either).reading, likeness)
        };
        let mut value = match node.kind {
            Kind::Text | Kind::Parts => SampledValue::of_text(&self.said(index, source), notation),
            Kind::Number(number) => SampledValue::of_number(number, notation.sizes),
            Kind::Board { index, .. } => looking_like(self.boards[index as usize].likeness),
            Kind::Row => looking_like(self.likeness(index, source, notation.sizes)),
            _ => looking_like(Likeness::Nothing),
        };
        value.is_reply |= node.voice != Voice::Unknown;
        value
    }
}

fn sample_halves(text: &[u8], notation: Notation) -> Option<SampledHalves> {
    let split = halves_of(text, notation)?;
    let puzzle = seek_board(&split.prompt, notation, Seek::Prompt, Others::Ignored).reading;
    let answer = seek_board(&split.reply, notation, Seek::Reply, Others::Ignored).reading;
    let boards = answer.digits().zip(puzzle.digits());
    let agree = boards.is_some_and(|(answer, puzzle)| Agreement::of(answer, puzzle).is_some());
    (if split.is_marked { !puzzle.is_other() } else { agree })
        .then_some(SampledHalves { puzzle, answer })
}

impl From<&Reading> for SampledValue {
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
