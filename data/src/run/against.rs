//! Inputs whose puzzles are only remembered: they are neither judged nor written.

use std::sync::Arc;
use std::sync::atomic::AtomicU8;

use super::drive::{Driver, Event};
use super::judge::Judged;
use super::ledger::Ledger;
use super::units::Chain;
use super::units::Unit;
use super::{Detail, Remark, Remarks};
use crate::copies::Printer;
use crate::failure::{Cause, ErrorKind, Failure, Result};
use crate::format::reader::Reader;
use crate::options::{Options, Purpose};
use crate::plan::{FileFormat, Plan};
use crate::sheet::Sheet;
use crate::source::Member;

/// What must be remembered of the references, by the first of the inputs that are checked.
pub fn purpose(checked: &[Member], options: &Options) -> Purpose {
    let asks_about_grids = match checked.first().filter(|member| member.can_be_reopened()) {
        Some(member) => {
            let (mut reader, mut sheet) =
                (Chain::new(member.clone(), options.clone(), 1), Sheet::new());
            // Any trouble is met again when the input is read, and reported then.
            while matches!(reader.read(&mut sheet, u64::MAX), Ok(true))
                && sheet.rows.columns.is_empty()
            {}
            sheet.rows.plan.asks_about_grids()
        }
        // A pipe cannot be looked into beforehand.
        None => options.puzzle.is_none(),
    };
    if asks_about_grids { Purpose::RememberAll } else { Purpose::RememberPuzzles }
}

/// Makes the puzzles of `member` known to the ledger.
pub fn learn(
    member: Member,
    purpose: Purpose,
    options: &Options,
    printer: &Printer,
    ledger: &mut Ledger<'_>,
) -> Result<()> {
    // The input need have no answers, it may have another layout, and it is never copied.
    let mut options = Options {
        answers: Vec::new(),
        no_pairs: true,
        stats: false,
        unique: false,
        by: None,
        key: None,
        format: None,
        purpose,
        ..options.clone()
    };
    options.is_for_a_copy = false;

    let mut pass = ReferenceCounts::over(&member, &options, printer, ledger)?;
    // Its puzzles may be under another name than those of the inputs that are checked.
    if pass.puzzles == 0 && options.names_fields() && member.can_be_reopened() {
        pass = ReferenceCounts::over(&member, &options.without_fields(), printer, ledger)?;
    }
    pass.remark_on_counts(&member.name);
    for (remark, file) in &pass.remarks {
        ledger.remark(remark, file).map_err(Failure::Output)?;
    }
    Ok(())
}

/// What one pass over an input found.
#[derive(Default)]
struct ReferenceCounts {
    /// The well-formed puzzles.
    puzzles: u64,
    /// The values that should be puzzles, and are not boards.
    malformed: u64,
    /// They are held back, since a second pass may replace this one.
    remarks: Remarks,
    /// The plan of the last sheet.
    plan: Option<Arc<Plan>>,
}

impl ReferenceCounts {
    fn over(
        member: &Member,
        options: &Options,
        printer: &Printer,
        ledger: &mut Ledger<'_>,
    ) -> Result<Self> {
        let mut pass = Self::default();
        let detail = AtomicU8::new(Detail::Everything as u8);
        Driver::new(options, &detail, Some(printer))
            .named(vec![Unit::Member(member.clone())], &mut |event| pass.take(event, ledger))?;
        Ok(pass)
    }

    fn take(&mut self, event: Event, ledger: &mut Ledger<'_>) -> Result<()> {
        match event {
            Event::Judged(judged) => {
                self.count(&judged);
                ledger.remember(judged).map_err(Failure::Output)?;
            }
            Event::Failed(file, Failure::NoBoards(absence)) => {
                self.remarks.push((Remark::PassedOver(absence), file));
            }
            Event::Failed(file, Failure::Input(cause)) => {
                self.remarks.push((Remark::Error(cause), file));
            }
            Event::Failed(_, failure @ Failure::Output(_)) => return Err(failure),
            Event::Ended(_) | Event::Entered(_) | Event::Left(_) => {}
        }
        Ok(())
    }

    /// Counts the puzzles of a sheet, and takes the remarks of its plan if that is new.
    fn count(&mut self, Judged { plan, tally, .. }: &Judged) {
        for field in plan.asked_about().map(|column| &tally.fields[column]) {
            self.puzzles += field.boards() - field.malformed;
            self.malformed += field.malformed;
        }
        // An array of strings gives one board of each.
        if plan.format == FileFormat::Npy {
            self.malformed += tally.asides.other_boards;
        }
        if !self.plan.as_ref().is_some_and(|last| Arc::ptr_eq(last, plan)) {
            self.remarks
                .extend(plan.remarks.iter().map(|remark| (remark.clone(), plan.file.clone())));
            self.plan = Some(plan.clone());
        }
    }

    /// Puzzles that could not be read may be leaks that go unseen, so that is an error.
    fn remark_on_counts(&mut self, file: &Arc<str>) {
        if self.malformed > 0 {
            let message = format!(
                "{} of its puzzles could not be read, so a leak may go unseen",
                self.malformed
            );
            self.remarks.push((Remark::Error(Cause::new(ErrorKind::Doubt, message)), file.clone()));
        }
        let has_error = self.remarks.iter().any(|(remark, _)| matches!(remark, Remark::Error(_)));
        if self.puzzles == 0 && !has_error {
            let cause = Cause::new(ErrorKind::NoBoards, "it has no puzzle to compare with");
            self.remarks.push((Remark::Error(cause), file.clone()));
        }
    }
}
