//! Boards of 81 characters quoted inside other text, such as XML or a log.

use memchr::memmem;

use super::board::{Blank, BlankVotes, Reading, read_text};
use super::{Field, Label, Place, Sink, is_comment, sheet};
use crate::failure::Result;
use crate::input::{Input, lines};

#[derive(Default)]
pub struct Embedded {
    blank: Blank,
    /// What comes before the first board, such as `data='`. Whatever follows it is meant as one.
    lead: Option<Vec<u8>>,
    /// How many whole boards the sample has.
    pub boards: usize,
    pub damaged: usize,
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b".?_*-".contains(byte)
}

/// The boards in a line, whole or damaged, each with the text before it.
pub fn find(line: &[u8]) -> impl Iterator<Item = (&[u8], Reading)> {
    find_after(line, None, Blank::default())
}

fn find_after<'a>(
    line: &'a [u8],
    lead: Option<&[u8]>,
    blank: Blank,
) -> impl Iterator<Item = (&'a [u8], Reading)> {
    let mut start = 0;
    line.split(|byte| !is_in_word(byte)).filter_map(move |word| {
        let before = &line[..start];
        start += word.len() + 1;
        if lead.is_some_and(|lead| before.ends_with(lead)) {
            return Some((before, read_text(word)));
        }
        // A sentence may end right after a board, unless dots are its blanks.
        let word = match word.split_last() {
            Some((b'.', rest)) if rest.len() == 81 && !rest.contains(&b'.') => rest,
            _ => word,
        };
        let is_empty_board = || word.len() == 81 && (word[0] == b'.' || blank.is(word[0]));
        let is_rule = || !word.iter().any(u8::is_ascii_digit) && !is_empty_board();
        let reading = (word.len() >= 64 && !is_rule()).then(|| read_text(word))?;
        (!reading.is_other()).then_some((before, reading))
    })
}

impl Embedded {
    pub fn learn(sample: &[u8], is_all: bool) -> Self {
        let (mut learnt, mut votes) = (Self::default(), BlankVotes::default());
        for (before, reading) in
            lines(sample, is_all).filter(|line| !is_comment(line)).flat_map(find)
        {
            votes.add(&reading);
            if learnt.boards == 0 && reading.is_board() {
                let lead = before.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
                let is_attribute =
                    memmem::find(lead, b"='").or(memmem::find(lead, b"=\"")).is_some();
                learnt.lead = is_attribute.then(|| lead.to_vec());
            }
            match reading {
                Reading::Board(..) => learnt.boards += 1,
                Reading::Damaged(damage) if !damage.is_foreign() => learnt.damaged += 1,
                _ => {}
            }
        }
        Self { blank: votes.winner(), ..learnt }
    }

    pub fn read(&self, input: &mut Input<'_>, sink: &mut dyn Sink) -> Result<()> {
        sink.open(None)?;
        let field = Field::new(&input.name, Label::Sole, false);
        sheet::fill(sink, |sheet, sink| {
            let mut number = 1;
            while let Some(line) = input.next_line(number)? {
                let mut found = false;
                for (_, reading) in
                    find_after(line, self.lead.as_deref(), self.blank).filter(|_| !is_comment(line))
                {
                    sheet.push(&field, Place::Line(number), reading.resolve(self.blank));
                    sheet.hand_on_if_full(sink)?;
                    found = true;
                }
                sheet.notes.other_lines += u64::from(!found && !line.trim_ascii().is_empty());
                number += 1;
            }
            Ok(())
        })
    }
}
