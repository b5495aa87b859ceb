//! The part of a run that goes in order: duplicates, the summary, and telling the observer.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use super::drive::Event;
use super::duplicates::{Duplicates, Originals};
use super::groups::Groups;
use super::judge::{FieldTally, Judged, Judgement, Tally};
use super::{Detail, Observer, Results, totals};
use crate::failure::{Failure, Remark, Result};
use crate::options::Options;
use crate::plan::{BetweenPlans, Plan, Rule, lack_of_by_or_key};
use crate::sheet::Sheet;
use crate::summary::Summary;

/// So many remarks about one file are remembered, so as not to repeat them.
const MOST_REMEMBERED: usize = 64;

pub struct Ledger<'a> {
    options: &'a Options,
    observer: &'a mut dyn Observer,
    /// The [`Detail`] that the threads which read are asked for.
    detail: &'a AtomicU8,
    summary: Summary,
    duplicates: Option<Duplicates>,
    /// `None` if they are not wanted, or have been refused.
    groups: Option<Groups>,
    /// The last plan that had fields, and what each of those has held.
    plan: Arc<Plan>,
    fields: Vec<FieldTally>,
    between: BetweenPlans,
    /// The directories and archives that are being read, from the outermost.
    containers: Vec<Arc<str>>,
    said: Said,
}

/// What plans have said about the file in hand. It may have many plans, which say the same.
#[derive(Default)]
struct Said {
    file: Arc<str>,
    remarks: Vec<Remark>,
}

impl Said {
    fn is_news(&mut self, remark: &Remark, file: &Arc<str>) -> bool {
        if self.file != *file {
            *self = Self { file: file.clone(), remarks: Vec::new() };
        }
        let is_news = !self.remarks.contains(remark);
        if is_news && self.remarks.len() < MOST_REMEMBERED {
            self.remarks.push(remark.clone());
        }
        is_news
    }
}

impl<'a> Ledger<'a> {
    pub fn new(
        options: &'a Options,
        observer: &'a mut dyn Observer,
        detail: &'a AtomicU8,
        seeks_duplicates: bool,
    ) -> Self {
        let ledger = Self {
            options,
            observer,
            detail,
            summary: Summary::new(options),
            duplicates: seeks_duplicates.then(Duplicates::new),
            groups: options.by.is_some().then(Groups::default),
            plan: Plan::empty(),
            fields: Vec::new(),
            between: BetweenPlans::default(),
            containers: Vec::new(),
            said: Said::default(),
        };
        ledger.ask_for_detail();
        ledger
    }

    fn ask_for_detail(&self) {
        let detail =
            if self.duplicates.is_some() { Detail::Everything } else { self.observer.detail() };
        // A store on every sheet would take the cache line from the threads that read it.
        if self.detail.load(Ordering::Relaxed) != detail as u8 {
            self.detail.store(detail as u8, Ordering::Relaxed);
        }
    }

    pub fn take(&mut self, event: Event) -> Result<()> {
        let (file, outcome) = match event {
            Event::Judged(judged) => return self.take_sheet(judged),
            Event::Entered(container) => {
                self.containers.push(container.name.clone());
                self.observer.enter(&container);
                return Ok(());
            }
            Event::Ended(file) => (file, self.observer.end_input()),
            Event::Left(file) => {
                self.containers.pop();
                (file, self.observer.leave())
            }
            Event::Failed(file, failure) => (file, Err(failure)),
        };
        self.summary.files.close();
        let remark = match outcome {
            Err(Failure::NoBoards(absence)) => Remark::PassedOver(absence),
            Err(Failure::Input(cause)) => Remark::Error(cause),
            Ok(()) | Err(Failure::Output(_)) => return outcome,
        };
        self.remark(&remark, &file).map_err(Failure::Output)
    }

    pub fn remark(&mut self, remark: &Remark, file: &str) -> io::Result<()> {
        match remark {
            Remark::PassedOver(_) => self.summary.passed_over += 1,
            Remark::Error(_) => self.summary.errors += 1,
            Remark::Warning(_) => {}
        }
        self.observer.remark(remark, file)
    }

    fn remark_once(&mut self, remark: &Remark, file: &Arc<str>) -> io::Result<()> {
        if self.said.is_news(remark, file) { self.remark(remark, file) } else { Ok(()) }
    }

    /// Takes in the puzzles of a sheet, and nothing else about it.
    pub fn remember(&mut self, mut judged: Judged) -> io::Result<()> {
        if let Some(duplicates) = &mut self.duplicates {
            judged
                .show(|sheet, judgement, _| duplicates.note(&sheet.rows, judgement, None, true))
                .transpose()?;
        }
        self.observer.progress(&self.summary)
    }

    fn take_sheet(&mut self, mut judged: Judged) -> Result<()> {
        if !Arc::ptr_eq(&judged.plan, &self.plan) {
            self.meet_plan(&judged.plan).map_err(Failure::Output)?;
        }
        judged.show(|sheet, judgement, tally| self.show(sheet, judgement, tally)).transpose()?;
        self.count(&judged.tally);
        if judged.tally.asides.other_boards > 0
            && !self.options.no_pairs
            && let Some(cause) = judged.plan.doubt_of_other_boards()
        {
            self.remark_once(&Remark::Error(cause), &judged.plan.file).map_err(Failure::Output)?;
        }
        for (field, tally) in judged.tally.fields.iter().enumerate() {
            if tally.partial > 0
                && !self.options.settles_doubt()
                && let Some(cause) = judged.plan.doubt_of_blanks(field)
            {
                self.remark_once(&Remark::Error(cause), &judged.plan.file)
                    .map_err(Failure::Output)?;
            }
        }
        if let Some(mut groups) = self.groups.take() {
            groups.add(&judged.tally, &judged.plan, self.options)?;
            self.groups = Some(groups);
        }
        self.observer.progress(&self.summary).map_err(Failure::Output)
    }

    /// Finds the duplicates in a sheet, and shows it to the observer if that wants it.
    fn show(&mut self, sheet: &Sheet, judgement: &mut Judgement, tally: &mut Tally) -> Result<()> {
        let mut originals = Originals::new(self.options.symmetric);
        if let Some(duplicates) = &mut self.duplicates {
            let originals = self.observer.wants_problems().then_some(&mut originals);
            let count = duplicates.note(&sheet.rows, judgement, originals, self.options.duplicates);
            tally.duplicates = count.map_err(Failure::Output)?;
            judgement.settle(sheet, self.options, tally);
        }
        let is_wanted = match self.observer.detail() {
            Detail::Everything => true,
            Detail::Problems => tally.failed() > 0,
            Detail::Counts => false,
        };
        if is_wanted {
            let first_record = self.summary.files.records_in(&self.plan.file);
            self.observer.results(&Results {
                sheet,
                judgement,
                originals: &originals,
                first_record,
            })?;
        }
        self.ask_for_detail();
        Ok(())
    }

    fn count(&mut self, tally: &Tally) {
        for (all, more) in self.fields.iter_mut().zip(&tally.fields) {
            all.add(more);
        }
        totals::add_sheet(&mut self.summary, tally, &self.plan.file);
    }

    /// A plan with no fields has no records, so the plan before it stays open.
    fn meet_plan(&mut self, plan: &Arc<Plan>) -> io::Result<()> {
        if !plan.fields.is_empty() {
            self.close_plan()?;
            self.plan = plan.clone();
            self.fields = vec![FieldTally::default(); plan.fields.len()];
            self.summary.other_lines += plan.titles;
            self.observer.plan(plan)?;
            if let Some(cause) = lack_of_by_or_key(plan, self.options).or(plan.doubt_of_order()) {
                self.remark_once(&Remark::Error(cause), &plan.file)?;
            }
            if !self.options.no_pairs {
                self.between.add(plan, self.containers.last());
            }
        }
        totals::add_unread(&mut self.summary, plan);
        for remark in &plan.remarks {
            self.remark_once(remark, &plan.file)?;
        }
        Ok(())
    }

    /// Notes what only all the values of its fields show.
    fn close_plan(&mut self) -> io::Result<()> {
        let (plan, tallies) = (self.plan.clone(), std::mem::take(&mut self.fields));
        totals::add_fields(&mut self.summary, &plan, &tallies, self.options);
        for (field, tally) in plan.fields.iter().zip(tallies) {
            // Every record has failed for it, and this says how to mend that if the name misled.
            if field.rule == Rule::StrongName
                && tally.malformed > 0
                && tally.malformed == tally.boards()
            {
                let message = format!(
                    "{} has no board at all: if it should have none, name the fields that do with \
                     --column",
                    field.label
                );
                self.remark(&Remark::Warning(message), &field.file)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Summary> {
        self.close_plan()?;
        // After any other error, the file that would have settled this doubt may be unread.
        if let Some((cause, file)) = self.between.doubt().filter(|_| self.summary.errors == 0) {
            self.remark(&Remark::Error(cause), &file)?;
        }
        for (remark, file) in self.observer.end_run()? {
            self.remark(&remark, &file)?;
        }
        self.summary.groups = self.groups.map(Groups::into_sorted).unwrap_or_default();
        Ok(self.summary)
    }
}
