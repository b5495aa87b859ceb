//! Grids: nine rows a board, with titles, comments and rules between.

mod gather;
mod line;

use gather::Gatherer;
use line::Style;

use super::board::{Damage, Reading};
use super::{BOM, Field, Label, Opening, Options, Place, Sink, sheet};
use crate::failure::{Failure, Result};
use crate::input::{Input, lines};

#[derive(Default)]
pub struct Grids {
    style: Style,
    /// What the sample has: whole boards, those of them that take several lines, and others.
    pub boards: usize,
    pub grids: usize,
    pub damaged: usize,
    pub foreign: Option<Damage>,
}

impl Grids {
    pub fn learn(sample: &[u8], is_all: bool) -> Self {
        let mut learnt = Self { style: Style::learn(lines(sample, is_all)), ..Self::default() };
        let mut input = Input::new("".into(), sample);
        let mut gatherer = Gatherer::new(&mut input, learnt.style, false);
        while let Ok(Some(record)) = gatherer.next_record() {
            for reading in record.boards {
                match reading {
                    Reading::Board(..) => {
                        learnt.boards += 1;
                        learnt.grids += usize::from(record.is_grid);
                    }
                    Reading::Damaged(damage) if damage.is_foreign() => {
                        learnt.foreign = Some(damage)
                    }
                    Reading::Damaged(_) => learnt.damaged += usize::from(record.is_grid),
                    Reading::Other(_) => {}
                }
            }
        }
        learnt
    }

    pub fn read(
        &self,
        input: &mut Input<'_>,
        options: &Options,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let (name, utf16) = (input.name.clone(), input.utf16);
        let bom = if input.peek(BOM.len())? == BOM { BOM.len() } else { 0 };
        sink.open(Some(Opening { header: input.consume(bom), utf16 }))?;
        let field = Field::new(&name, Label::Sole, false);
        let mut gatherer = Gatherer::new(input, self.style, options.keep_text);
        sheet::fill(sink, |sheet, sink| {
            while let Some(record) = gatherer.next_record()? {
                for reading in record.boards {
                    match reading.resolve(self.style.blank) {
                        Err(kind) if kind.is_foreign() && record.is_grid => {
                            return Err(Failure::Input(kind.to_string()).at_line(record.line));
                        }
                        board => sheet.push(&field, Place::Line(record.line), board),
                    };
                }
                if options.keep_text {
                    sheet.end_record(&record.text);
                }
                sheet.hand_on_if_full(sink)?;
            }
            Ok(())
        })
    }
}
