//! Boards quoted inside the lines of other text, such as XML or a log.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use memchr::memmem::Finder;

use super::reader::Reader;
use super::text::{Block, Decoder, Step, TextReader, is_comment, remarks};
use crate::failure::Result;
use crate::limits;
use crate::options::Options;
use crate::plan::{Evidence, FileFormat, Plan};
use crate::sheet::{Rows, Span};
use crate::source::{Input, lines, without_bom};
use crate::value::reader::{self, BoardForm, Brief, Gatherer, Medium, Piece};
use crate::value::{
    Blank, Damage, Excerpt, Notation, Reading, has_run_of_a_row, misfit, read_text, skim,
};
use crate::word::{bits, block_at, line_length};

/// What says that a board comes next, so that anything in its place is a fault.
#[derive(Default)]
struct Leads {
    /// Such as `data='`.
    attribute: Option<Finder<'static>>,
    /// Such as `in` and `out`, if every board follows one at the start of its line.
    labels: Vec<Vec<u8>>,
}

/// A sample, read as text with boards in it.
pub struct EmbeddedSurvey {
    leads: Leads,
    pub evidence: Evidence,
}

/// A board in a line, whole or damaged.
struct Quoted {
    reading: Reading,
    span: Range<usize>,
}

/// The boards in a line that has been through [`Notation::with_dots`].
fn quoted_in(
    line: &[u8],
    notation: Notation,
    blank: Blank,
    pieces: &mut Vec<Piece>,
) -> Vec<Quoted> {
    let of_each =
        notation.for_each_size().flat_map(|own| quoted_in_one_size(line, own, blank, pieces));
    let mut found: Vec<Quoted> = of_each.collect();
    if !notation.sizes.are_several() {
        return found;
    }
    // Each place keeps the size that suits it best.
    found.sort_by_key(|board| (misfit(&board.reading, notation.sizes), Reverse(board.span.len())));
    let mut by_start = BTreeMap::<usize, Quoted>::new();
    for board in found {
        let before = by_start.range(..board.span.end).next_back();
        if before.is_none_or(|(_, other)| other.span.end <= board.span.start) {
            by_start.insert(board.span.start, board);
        }
    }
    by_start.into_values().collect()
}

fn quoted_in_one_size(
    line: &[u8],
    notation: Notation,
    blank: Blank,
    pieces: &mut Vec<Piece>,
) -> Vec<Quoted> {
    let brief = Brief::new(notation, Medium::Data);
    pieces.clear();
    reader::read_rows(line, brief, pieces);
    for piece in &mut *pieces {
        piece.settle(brief.shape, |symbol| symbol.mark().is_some_and(|mark| blank.is(mark)));
    }
    let boards = Gatherer::new(pieces, brief).filter(|found| found.form != BoardForm::Fragment);
    let quoted = |found: reader::FoundBoard| Quoted {
        reading: found.grid.reading(),
        span: found.span(pieces),
    };
    boards.map(quoted).collect()
}

/// A line such as `out: VALUE`, which may start an item of a list in YAML.
struct Labelled<'a> {
    label: &'a [u8],
    value: &'a [u8],
}

fn labelled(line: &[u8]) -> Option<Labelled<'_>> {
    let line = without_bom(line).trim_ascii();
    let line = line.strip_prefix(b"- ").unwrap_or(line);
    let end =
        line.iter().position(|&byte| !byte.is_ascii_alphabetic() && !b" _".contains(&byte))?;
    let (label, rest) = (line[..end].trim_ascii(), &line[end..]);
    let value = matches!(rest, [b':' | b'='] | [b':' | b'=', b' ' | b'\t', ..])
        .then(|| rest[1..].trim_ascii())?;
    (!label.is_empty()).then_some(Labelled { label, value })
}

impl Leads {
    fn has_label(&self, label: &[u8]) -> bool {
        self.labels.iter().any(|known| known == label)
    }

    /// Whether each value of the attribute in a line is one of the boards at `starts`, and no more.
    #[inline(always)]
    fn are_all_before(&self, starts: &[usize], line: &[u8]) -> bool {
        let Some(lead) = self.attribute.as_ref().map(Finder::needle) else { return true };
        // It is sought only between the boards, which is faster.
        let mut from = 0;
        for &start in starts {
            let is_closed = matches!(line.get(start + 81), Some(b'"' | b'\''));
            if end_of_lead(line, from..start, lead).is_some_and(|end| end != start || !is_closed) {
                return false;
            }
            from = start + 81;
        }
        end_of_lead(line, from..line.len(), lead).is_none()
    }

    /// Where the values of the attribute are in a line.
    fn attributes<'a>(&'a self, line: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        self.attribute.iter().flat_map(move |lead| {
            lead.find_iter(line).map(move |at| {
                let start = at + lead.needle().len();
                let length = memchr::memchr2(b'\'', b'"', &line[start..]);
                start..length.map_or(line.len(), |length| start + length)
            })
        })
    }
}

/// Where the first lead in a short stretch ends. The finder would take longer to start than this does.
#[inline(always)]
fn end_of_lead(line: &[u8], stretch: Range<usize>, lead: &[u8]) -> Option<usize> {
    if stretch.len() < lead.len() {
        return None;
    }
    for at in stretch.clone().step_by(32) {
        let mut signs = bits(&block_at::<32>(line, at), |byte| byte == b'=');
        while signs != 0 {
            let end = at + signs.trailing_zeros() as usize + "='".len();
            let before = line.get(stretch.start..end).filter(|_| end <= stretch.end)?;
            // Most other attributes differ in their last letters.
            if before.last_chunk::<4>() == lead.last_chunk().or(before.last_chunk())
                && before.ends_with(lead)
            {
                return Some(end);
            }
            signs &= signs - 1;
        }
    }
    None
}

/// The attribute that the text before a board ends with, such as `data='`.
fn attribute_before(text: &[u8]) -> Option<Finder<'static>> {
    let lead = text.rsplit(u8::is_ascii_whitespace).next()?;
    (lead.ends_with(b"='") || lead.ends_with(b"=\"")).then(|| Finder::new(lead).into_owned())
}

impl EmbeddedSurvey {
    pub fn new(sample: &[u8], is_all: bool, notation: Notation) -> Self {
        let sample = &*notation.with_dots(sample);
        let mut survey = Self { leads: Leads::default(), evidence: Evidence::default() };
        let (mut pieces, mut is_log) = (Vec::new(), true);
        for line in lines(sample, is_all).filter(|line| !is_comment(line)) {
            // A board that is printed as a list is a sign of a file of grids, which may wrap others.
            let is_one_word = |board: &Quoted| {
                !line[board.span.clone()].iter().any(|byte| b" ,;\t|/".contains(byte))
            };
            for board in quoted_in(line, notation, Blank::default(), &mut pieces)
                .into_iter()
                .filter(is_one_word)
            {
                survey.evidence.add(0, &board.reading);
                if survey.evidence.boards == 1 && board.reading.is_board() {
                    survey.leads.attribute = attribute_before(&line[..board.span.start]);
                }
                is_log = is_log && (survey.learn_label(line) || !board.reading.is_board());
            }
        }
        if !is_log || survey.leads.labels.len() > limits::LABELS_OF_A_LOG {
            survey.leads.labels.clear();
        }
        survey
    }

    /// Keeps the label of a line that has a board, and gives whether it has just those two.
    fn learn_label(&mut self, line: &[u8]) -> bool {
        let Some(own) = labelled(line).filter(|own| !own.value.contains(&b' ')) else {
            return false;
        };
        if self.leads.labels.len() <= limits::LABELS_OF_A_LOG && !self.leads.has_label(own.label) {
            self.leads.labels.push(own.label.to_vec());
        }
        true
    }

    /// Whether its boards follow labels.
    pub fn is_log(&self) -> bool {
        !self.leads.labels.is_empty() && self.evidence.boards > 0
    }

    pub fn open(self, mut input: Input, options: &Options) -> Result<Box<dyn Reader>> {
        let sample = input.peek(limits::SHORTEST_SAMPLE)?;
        let leftovers = remarks::leftovers(sample, false, options.notation());
        let plan = Plan::sole(&input.name, FileFormat::Embedded, self.evidence, leftovers, options);
        let plan = Arc::new(plan?);
        Ok(Box::new(TextReader::new(
            input,
            Embedded {
                plan,
                leads: self.leads,
                notation: options.notation(),
                is_careful: options.unstable.careful,
            },
            &options.unstable,
        )))
    }
}

struct Embedded {
    plan: Arc<Plan>,
    leads: Leads,
    notation: Notation,
    is_careful: bool,
}

#[derive(Default)]
struct EmbeddedScratch {
    pieces: Vec<Piece>,
    boards: Vec<Reading>,
    starts: Vec<usize>,
}

impl Embedded {
    /// Finds where the boards of a line start, if all are whole and of 81 characters.
    #[inline]
    fn skim(&self, line: &[u8], starts: &mut Vec<usize>) -> Option<()> {
        starts.clear();
        (skim::applies(self.notation) && !is_comment(line)).then_some(())?;
        skim::each_flat_board(line, |start| starts.push(start))?;
        match Some(line).filter(|_| !self.leads.labels.is_empty()).and_then(labelled) {
            Some(entry) if starts.is_empty() => {
                let is_other = !self.leads.has_label(entry.label)
                    && !has_run_of_a_row(entry.value, self.notation.shape());
                is_other.then_some(())
            }
            Some(Labelled {
                value: [b'"', cells @ .., b'"'] | [b'\'', cells @ .., b'\''] | cells,
                ..
            }) => (cells.len() == 81).then_some(()),
            None => self.leads.are_all_before(starts, line).then_some(()),
        }
    }

    /// Adds the boards of a line to `scratch.boards`.
    fn find_boards(&self, line: &[u8], scratch: &mut EmbeddedScratch) {
        if is_comment(line) {
            return;
        }
        let entry = if self.leads.labels.is_empty() { None } else { labelled(line) };
        match &entry {
            Some(entry) if self.leads.has_label(entry.label) => {
                scratch.boards.push(read_text(entry.value, self.notation));
            }
            _ => self.find_quoted(line, scratch),
        }
        // In a log, cells under any label were meant as a board.
        if let Some(Labelled { value, .. }) = entry
            && scratch.boards.is_empty()
            && has_run_of_a_row(value, self.notation.sizes.smallest())
        {
            scratch.boards.push(Reading::Other(Damage::NotABoard(Excerpt::new(value))));
        }
    }

    /// Adds each value of the attribute, whatever it is, and the boards between them.
    fn find_quoted(
        &self,
        line: &[u8],
        EmbeddedScratch { pieces, boards, .. }: &mut EmbeddedScratch,
    ) {
        let mut search = |text: &[u8], boards: &mut Vec<Reading>| {
            if text.len() > self.notation.sizes.smallest().most_in_a_row() {
                let found = quoted_in(text, self.notation, self.plan.blank, pieces);
                boards.extend(found.into_iter().map(|board| board.reading));
            }
        };
        let mut at = 0;
        for value in self.leads.attributes(line) {
            search(line.get(at..value.start).unwrap_or_default(), boards);
            at = value.end;
            boards.push(read_text(&line[value], self.notation));
        }
        search(&line[at..], boards);
    }
}

impl Decoder for Embedded {
    type Scratch = EmbeddedScratch;
    type Free = ();

    fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    fn record(
        &self,
        block: Block<'_>,
        at: usize,
        rows: &mut Rows,
        scratch: &mut EmbeddedScratch,
    ) -> Result<Step> {
        let Some(length) = line_length(&block.text[at..], block.is_all) else {
            return Ok(Step::Incomplete);
        };
        let (line, end) = (&block.text[at..at + length], at + length);
        let (first_row, span) =
            (rows.len, Span { start: at as u32, end: end as u32, number: rows.next_number() });
        if !self.is_careful && self.skim(line, &mut scratch.starts).is_some() {
            for &start in &scratch.starts {
                rows.columns[0].push_in_place(block.text, at + start);
                rows.end_row(span, false);
            }
        } else {
            self.find_boards(&self.notation.with_dots(line), scratch);
        }
        for reading in scratch.boards.drain(..) {
            rows.columns[0].push(block.text, 0..0, &reading.into(), self.plan.blank);
            rows.end_row(span, false);
        }
        rows.asides.other_lines +=
            u64::from(rows.len == first_row && !line.trim_ascii().is_empty());
        Ok(Step::Took { end, lines: 1, items: 0 })
    }
}
