//! The careful reader of a run of JSON records.

use std::ops::Range;
use std::sync::Arc;

use memchr::memmem;

use super::run::{Next, Series};
use super::shape::{self, FreeValue};
use crate::failure::{Failure, Result};
use crate::format::nested::{
    Grouping, Keys, StretchStart, TreeLayout, TreeOrigin, TreeScratch, Trouble,
};
use crate::format::text::{Block, Decoder, Shape, Step, after_line, is_comment};
use crate::limits;
use crate::options::Options;
use crate::place::{Label, Locator};
use crate::plan::{FileFormat, Finding, Plan, TagUse, sample};
use crate::sheet::{Column, Detour, Rows, Span};
use crate::source::{Input, line_ends};
use crate::tree::nesting::long_text;
use crate::tree::{Text, Tree, read_counting};
use crate::value::{Damage, Digits, Reading, is_prose, read_text, skim};

/// A seam takes no more bytes than this on either side. A wrong guess costs only time.
const LONGEST_SEAM: usize = 128;

#[derive(Clone)]
pub struct JsonRecords {
    pub layout: TreeLayout,
    run: Series,
    seam: Option<Seam>,
    /// Where the first line starts in the input, if it may be other text.
    heading: Option<u64>,
}

/// What stands between two items, by which a scout guesses where one starts.
#[derive(Clone)]
struct Seam {
    /// The closing brackets and the comma of one, and the start of the next up to its first key.
    text: Vec<u8>,
    /// Where the next starts in that.
    start: usize,
}

impl Seam {
    /// The seam before the item that starts at `item`.
    fn at(text: &[u8], item: usize) -> Option<Self> {
        let before = text[..item].iter().rev().take(LONGEST_SEAM);
        let start = before.take_while(|byte| b"]}\", \t\r\n".contains(byte)).count();
        let rest = &text[item..text.len().min(item + LONGEST_SEAM)];
        let length = match rest.first()? {
            b'{' => memchr::memchr(b':', rest)? + 1,
            _ => rest.iter().take_while(|byte| b"[\" \t\r\n".contains(byte)).count(),
        };
        Some(Self { text: text[item - start..item + length].to_vec(), start })
    }
}

impl JsonRecords {
    /// Plans the run that comes next in `input`, and leaves it unread. `outer` are the keys that
    /// lead to it.
    pub fn survey(
        input: &mut Input,
        run: Series,
        locator: Locator,
        outer: &[String],
        options: &Options,
    ) -> Result<Self> {
        let (format, grouping) = match run {
            Series::Lines => (FileFormat::JsonLines, Grouping::Whole),
            _ => (FileFormat::Json, Grouping::Item),
        };
        let plan = Plan::new(&input.name, format, locator);
        let (mut keys, mut tree) = (Keys::new(outer, options.notation()), Tree::default());
        let (mut at, mut seam, mut heading, start) = (0, None, None, input.offset());
        let layout = sample(|reach| {
            let text = input.peek(reach.bytes)?;
            let block = Block { text, is_all: text.len() < reach.bytes };
            let mut has_more = !block.is_all;
            while at < text.len() {
                at = match run.next(block, at, &mut tree, options.notation()) {
                    Ok(Next::Record { end, .. })
                        if run == Series::Lines
                            && keys.records == 0
                            && heading.is_none()
                            && is_heading(&tree, block, end, options) =>
                    {
                        heading = Some(start + at as u64);
                        end
                    }
                    Ok(Next::Record { end, .. })
                        if run == Series::Lines
                            && is_last(block, end) == Some(true)
                            && keys.is_no_record(&tree, text) =>
                    {
                        end
                    }
                    Ok(Next::Record { key, end }) => {
                        keys.add_id(&key.bytes(text));
                        keys.add(&tree, text, true);
                        seam = seam.take().or_else(|| Seam::at(text, end));
                        end
                    }
                    Ok(Next::Filler { end } | Next::Broken { end, .. }) => end,
                    // Any trouble is met again when the run is read, and reported then.
                    stop => {
                        has_more &= matches!(stop, Ok(Next::Stop(Step::Incomplete)));
                        break;
                    }
                };
            }
            let layout = TreeLayout::new(&plan, keys.clone(), grouping, options)?;
            let is_in_doubt = has_more && layout.is_in_doubt();
            Ok(Finding::new(layout, is_in_doubt))
        })?;
        Ok(Self { layout, run, seam, heading })
    }

    /// The same records under another plan.
    pub fn with(&self, layout: TreeLayout) -> Self {
        Self { layout, run: self.run, seam: self.seam.clone(), heading: self.heading }
    }
}

/// Whether the first line, which is in `tree`, is unlike the one that starts at `next`.
fn is_heading(tree: &Tree, block: Block<'_>, next: usize, options: &Options) -> bool {
    let (mut second, mut keys) = (Tree::default(), Keys::new(&[], options.notation()));
    let rest = block.text[next..].trim_ascii_start();
    let next =
        Series::Lines.next(block, block.text.len() - rest.len(), &mut second, options.notation());
    if let Ok(Next::Record { .. }) = next {
        keys.add(&second, block.text, true);
    }
    keys.is_no_record(tree, block.text)
}

/// Whether only spaces follow the line that ends at `end`. `None` if more text must be seen.
fn is_last(block: Block<'_>, end: usize) -> Option<bool> {
    let has_more = !block.text[end..].trim_ascii_start().is_empty();
    (has_more || block.is_all).then_some(!has_more)
}

impl Decoder for JsonRecords {
    type Scratch = TreeScratch;
    type Free = FreeValue;

    fn plan(&self) -> &Arc<Plan> {
        &self.layout.plan
    }

    fn limit(&self) -> usize {
        if self.run == Series::Lines { limits::RECORD } else { limits::JSON_PIECE }
    }

    fn record(
        &self,
        block: Block<'_>,
        at: usize,
        rows: &mut Rows,
        scratch: &mut TreeScratch,
    ) -> Result<Step> {
        let number = rows.next_number();
        let span = |end: usize| Span { start: at as u32, end: end as u32, number };
        let lines = |end: usize| match self.run {
            Series::Lines => 1,
            _ => line_ends(&block.text[at..end]),
        };
        match self.run.next(block, at, &mut scratch.tree, self.layout.options.notation())? {
            Next::Stop(step) => Ok(step),
            Next::Filler { end } => {
                rows.asides.other_lines += u64::from(is_comment(&block.text[at..end]));
                Ok(Step::Took { end, lines: lines(end), items: 0 })
            }
            Next::Broken { end, cause } => {
                // With no leaves, no stencil is made of this line.
                scratch.leaves.clear();
                rows.push_fault(
                    Damage::Described(cause),
                    Detour::Field(Label::Sole),
                    span(end),
                    false,
                );
                Ok(Step::Took { end, lines: 1, items: 1 })
            }
            Next::Record { key, end } => {
                if self.run == Series::Lines
                    && self.layout.keys.is_no_record(&scratch.tree, block.text)
                {
                    let is_first = self.heading == Some(rows.extent.start.position + at as u64);
                    let Some(is_last) = is_last(block, end) else { return Ok(Step::Incomplete) };
                    if is_first || is_last {
                        rows.asides.other_lines += 1;
                        return Ok(Step::Took { end, lines: 1, items: 0 });
                    }
                }
                let start =
                    StretchStart { offset: at as u32, line: rows.extent.length.lines as u32 };
                let origin = TreeOrigin {
                    source: block.text,
                    is_in_sheet: true,
                    span: span(end),
                    stretches: if self.run == Series::Lines { &[] } else { &[start] },
                };
                let first_row = rows.len;
                match self.layout.push(scratch, origin, rows) {
                    Ok(()) => {
                        for row in
                            (first_row..rows.len).filter(|_| matches!(self.run, Series::Map(_)))
                        {
                            rows.tags[TagUse::Key].set(row, &key.bytes(block.text));
                        }
                        Ok(Step::Took { end, lines: lines(end), items: 1 })
                    }
                    Err(Trouble::Surprise) => Ok(Step::Surprise),
                    Err(Trouble::TooLarge) if self.run != Series::Lines => Ok(Step::TooLarge),
                    Err(trouble) => Err(trouble.into()),
                }
            }
        }
    }

    fn seam(&self, text: &[u8], _: &mut TreeScratch) -> Option<usize> {
        if self.run == Series::Lines {
            return after_line(text);
        }
        let seam = self.seam.as_ref()?;
        Some(memmem::find(text, &seam.text)? + seam.start)
    }

    fn amended(&self, block: Block<'_>, line: u64) -> Result<Self> {
        let mut tree = Tree::default();
        let Next::Record { .. } =
            self.run.next(block, 0, &mut tree, self.layout.options.notation())?
        else {
            return Err(Failure::no_boards(self.layout.plan.sizes));
        };
        Ok(self.with(self.layout.amended(&tree, block.text, format!("line {line}"))?))
    }

    fn shape(
        &self,
        text: &[u8],
        record: Range<usize>,
        scratch: &TreeScratch,
    ) -> Option<Shape<FreeValue>> {
        // Without what divides it from the next, a record would match the start of a longer one.
        let own = &text[record.clone()];
        let is_divided = match self.run {
            Series::Lines => matches!(own, [.., b'\n' | b'\r']),
            // The first item may start with spaces, which elsewhere belong to the item before.
            Series::List(_) | Series::Map(_) if own[0].is_ascii_whitespace() => false,
            Series::List(_) | Series::Map(_) => {
                own.trim_ascii_end().ends_with(b",") && !self.layout.has_many_records()
            }
            Series::Sequence => false,
        };
        let key = match self.run {
            Series::Map(_) => Some(
                record.start + 1
                    ..FreeValue::PlainText.end(
                        text,
                        record.start + 1,
                        self.layout.options.notation(),
                    )?,
            ),
            _ => None,
        };
        is_divided.then(|| shape::of_record(&self.layout, text, record, key, scratch))?
    }

    /// An item of a list owns all the spaces after its comma, and another item must follow them.
    #[inline(always)]
    fn ends_at(&self, text: &[u8], end: usize) -> bool {
        let starts_an_item = |&byte: &u8| !byte.is_ascii_whitespace() && !b"]}".contains(&byte);
        self.run == Series::Lines || text.get(end).is_some_and(starts_an_item)
    }

    #[inline(always)]
    fn free(&self, free: FreeValue, text: &[u8], at: usize) -> Option<usize> {
        free.end(text, at, self.layout.options.notation())
    }

    #[inline]
    fn value(&self, free: FreeValue, text: &[u8], span: Range<usize>, column: &mut Column) -> bool {
        let notation = self.layout.options.notation();
        match free {
            FreeValue::List { is_line, .. } => {
                let listed = (text[span.start] == b'[')
                    .then(|| skim::list(text, span.start, *b"null", notation, !is_line));
                let digits = listed
                    .flatten()
                    .filter(|own| own.end == span.end)
                    .map(|own| Digits::Classic(own.digits));
                return digits.map(|digits| column.push_digits(text, &digits)).is_some();
            }
            // A bare board is left to a stencil of its own, which is faster.
            FreeValue::Prose(seek)
                if span.len() > notation.shape().cells().max(long_text(notation.sizes)) =>
            {
                let is_escaped = memchr::memchr(b'\\', &text[span.clone()]).is_some();
                let said = Text { start: span.start as u32, end: span.end as u32, is_escaped };
                let sought = read_counting(&said.bytes(text), notation, seek);
                column.push(text, 0..0, &sought, self.layout.plan.blank);
                return sought.other_boards == 0;
            }
            _ => {}
        }
        let text = &text[span];
        // A short string may change what the list around it is taken for.
        if text.len() < long_text(notation.sizes)
            || text.contains(&b'\\')
            || is_prose(text, notation.shape())
        {
            return false;
        }
        let (Reading::Damaged(damage) | Reading::Other(damage)) = read_text(text, notation) else {
            return false;
        };
        column.push_damage(damage);
        true
    }
}
