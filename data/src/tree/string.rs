//! A string, which may hold JSON: a conversation in a field of CSV, or a turn as `datasets` stores it.

use super::json::Parser;
use super::node::{Kind, Tree};
use crate::value::{
    Damage, Halves, Notation, Others, Reading, Seek, Sought, seek_board, split_at_boards,
    split_at_marks,
};

/// What the JSON in a string comes to.
pub(super) enum Held {
    /// What is said in the two turns of a conversation that count.
    Exchange { prompt: Option<Vec<u8>>, reply: Option<Vec<u8>> },
    /// A string, or the parts of a message.
    Text(Vec<u8>),
    /// A response with several choices.
    SeveralReplies,
    /// Any other values, with a word between them so that their rows make no one grid.
    Values(Vec<u8>),
}

/// Gives `look` the tree of a text that is JSON with strings in it, and the source of that tree.
pub(super) fn parsed<T>(
    text: &[u8],
    notation: Notation,
    look: impl FnOnce(&Tree, &[u8]) -> T,
) -> Option<T> {
    if !may_be_json(text) {
        return None;
    }
    let mut tree = Tree::default();
    let mut is_json = |text: &[u8]| {
        let mut parser = Parser::new(text, notation);
        parser.parse(&mut tree, 0).is_ok() && parser.peek().is_err()
    };
    if is_json(text) {
        return Some(look(&tree, text));
    }
    // A field of a CSV file comes with its quotes doubled.
    let undoubled = String::from_utf8_lossy(text).replace("\"\"", "\"");
    is_json(undoubled.as_bytes()).then(|| look(&tree, undoubled.as_bytes()))
}

#[inline(always)]
pub(super) fn may_be_json(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start(), [b'[' | b'{' | b'"', ..]) && text.contains(&b'"')
}

impl Held {
    pub fn of(text: &[u8], notation: Notation) -> Option<Self> {
        parsed(text, notation, |tree, source| Self::in_tree(tree, source, notation))?
    }

    fn in_tree(tree: &Tree, source: &[u8], notation: Notation) -> Option<Self> {
        match tree.nodes[0].kind {
            Kind::Board { .. } | Kind::Row => None,
            Kind::Text => Some(Self::Text(tree.said(0, source).into())),
            _ => Some(
                Self::of_conversation(tree, source, notation)
                    .unwrap_or_else(|| Self::Values(values_as_text(tree, source, notation))),
            ),
        }
    }

    /// `None` unless the tree has messages.
    pub fn of_conversation(tree: &Tree, source: &[u8], notation: Notation) -> Option<Self> {
        if tree.nodes[0].kind == Kind::Parts {
            return Some(Self::Text(tree.said(0, source).into()));
        }
        let Some(turns) = tree.all_turns(source) else { return Some(Self::SeveralReplies) };
        let [prompt, reply] = tree
            .exchange(&turns, source, notation)
            .map(|turn| turn.map(|turn| tree.said(turn.content, source).into_owned()));
        (!turns.is_empty()).then_some(Self::Exchange { prompt, reply })
    }

    /// `None` for values that are read as any other text is.
    pub fn read(self, notation: Notation, seek: Seek, others: Others) -> Option<Sought> {
        let (said, seek) = match self {
            Self::Exchange { prompt, .. } if seek.is_for_a_puzzle() => (prompt, Seek::Prompt),
            Self::Exchange { prompt, reply: None } if seek == Seek::Either => (prompt, seek),
            Self::Exchange { reply, .. } if seek == Seek::Either => (reply, seek),
            Self::Exchange { reply, .. } => (reply, Seek::Reply),
            Self::Text(text) => (Some(text), seek),
            Self::SeveralReplies => return Some(Reading::Damaged(SEVERAL_REPLIES).into()),
            Self::Values(_) => return None,
        };
        let absent = || Reading::Other(Damage::Absent).into();
        Some(said.map_or_else(absent, |said| read_string(&said, notation, seek, others)))
    }
}

pub(super) const SEVERAL_REPLIES: Damage =
    Damage::Described("it has several replies: give each a value of its own");

fn values_as_text(tree: &Tree, source: &[u8], notation: Notation) -> Vec<u8> {
    let mut texts = Vec::new();
    for (index, node) in tree.nodes.iter().enumerate() {
        texts.push(node.key.bytes(source).into_owned());
        match node.kind {
            Kind::Text => texts.push(match Held::of(&node.text.bytes(source), notation) {
                Some(Held::Values(inner)) => inner,
                _ => tree.said(index, source).into(),
            }),
            Kind::Board { .. } => texts.push(source[node.text.range()].into()),
            _ => {}
        }
    }
    texts.retain(|text| !text.is_empty());
    texts.join(&b"\nand\n"[..])
}

/// The prompt and the reply of a text that holds both.
pub(super) fn halves_of(text: &[u8], notation: Notation) -> Option<Halves<'_>> {
    let values = match Held::of(text, notation) {
        Some(Held::Exchange { prompt, reply }) => {
            let (prompt, reply) = (prompt?.into(), reply.unwrap_or_default().into());
            return Some(Halves { prompt, reply, is_marked: true });
        }
        Some(Held::Values(values) | Held::Text(values)) => values,
        _ => Vec::new(),
    };
    split_at_marks(text, notation)
        .or_else(|| split_at_boards(&values, notation))
        .or_else(|| split_at_boards(text, notation))
}

/// Reads a string. Not to count the other boards in it is faster for a reply with tags.
#[inline(always)]
pub fn read_string(text: &[u8], notation: Notation, seek: Seek, others: Others) -> Sought {
    if matches!(seek, Seek::PuzzleHalf | Seek::AnswerHalf)
        || seek != Seek::Strictly && may_be_json(text)
    {
        return read_within(text, notation, seek, others);
    }
    seek_board(text, notation, seek, others)
}

#[inline(always)]
pub fn read_counting(text: &[u8], notation: Notation, seek: Seek) -> Sought {
    read_string(text, notation, seek, Others::Counted)
}

/// A text that is not divided is all prompt.
#[inline(never)]
fn read_within(text: &[u8], notation: Notation, seek: Seek, others: Others) -> Sought {
    if let Some(sought) =
        Held::of(text, notation).and_then(|held| held.read(notation, seek, others))
    {
        return sought;
    }
    let is_half = matches!(seek, Seek::PuzzleHalf | Seek::AnswerHalf);
    match (is_half.then(|| halves_of(text, notation)).flatten(), seek) {
        (Some(split), Seek::PuzzleHalf) => seek_board(&split.prompt, notation, seek, others),
        (Some(split), _) => seek_board(&split.reply, notation, seek, others),
        (None, Seek::AnswerHalf) => Reading::Other(Damage::Absent).into(),
        (None, _) => seek_board(text, notation, seek, others),
    }
}
