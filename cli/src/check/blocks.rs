//! Checking a table block by block, on several threads if it is a file.
//!
//! Each thread reads a block, and guesses that a record starts after its first line end. Blocks
//! are then committed in order. A guess that turns out wrong, as inside a quoted field, is thrown
//! away and that stretch read again, so the result is always that of one pass from the start.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use sudoku_check::Backend;

use super::verdicts::{Verdicts, check_sheet, check_skim};
use super::{Checker, Detail, Tally};
use crate::failure::{Failure, Result};
use crate::input::{Input, SharedFile, line_length};
use crate::layout::Sheet;
use crate::layout::table::{Block, Progress, Skim, Table};

/// Copying from the page cache can take twice as long unless the buffer starts on a page.
const PAGE: usize = 4096;
/// How much is read past a block, for its last record to end in.
const OVERHANG: usize = 2048;
/// How many blocks may wait for an earlier one.
const MOST_WAITING: usize = 256;
/// How many of them may hold whole sheets. More threads than this do not help to make those.
const MOST_SHEETS: usize = 4;

enum Found {
    Counts(Tally),
    Boards(Box<(Sheet, Verdicts)>),
}

struct Examiner<'a> {
    table: &'a Table,
    backend: Backend,
    skim: Skim,
}

impl Examiner<'_> {
    fn examine(&mut self, block: Block<'_>, detail: Detail) -> Result<(Progress, Found)> {
        if detail != Detail::Everything
            && let Some(progress) = self.table.skim(block, &mut self.skim)
            && let Some(tally) = check_skim(self.table, &self.skim, block.text, self.backend)
            && !detail.covers(&tally)
        {
            return Ok((progress, Found::Counts(tally)));
        }
        let mut sheet = Sheet::with_capacity(block.text.len() / 82);
        let progress = self.table.read_block(block, &mut sheet)?;
        let verdicts = check_sheet(&sheet, self.backend)?;
        Ok(match detail.covers(&verdicts.tally) {
            true => (progress, Found::Boards(Box::new((sheet, verdicts)))),
            false => (progress, Found::Counts(verdicts.tally)),
        })
    }
}

/// The part of the work that goes in order.
struct Ledger<'a, 'b> {
    checker: &'a mut Checker<'b>,
    examiner: Examiner<'a>,
    /// Where the next record starts, and how many lines and records come before it.
    offset: u64,
    lines: u64,
    records: u64,
}

impl Ledger<'_, '_> {
    fn commit(&mut self, progress: Progress, found: Found) -> Result<()> {
        match found {
            Found::Counts(tally) => self.checker.count(&tally),
            Found::Boards(mut boards) => {
                boards.0.shift_lines(self.lines);
                self.checker.commit(&boards.0, &boards.1)?;
            }
        }
        self.offset += progress.extent.bytes as u64;
        self.lines += progress.extent.lines;
        self.records += progress.records;
        Ok(())
    }

    /// Reads the records that start at or before `last_start`.
    fn read_on(&mut self, input: &mut Input<'_>, last_start: u64) -> Result<()> {
        loop {
            let (table, detail, mut last) = (self.examiner.table, self.checker.detail(), None);
            let progress = table.next_block(input, last_start, self.lines, |block| {
                let (progress, found) = self.examiner.examine(block, detail)?;
                last = Some(found);
                Ok(progress)
            })?;
            let Some((progress, found)) = progress.zip(last) else { return Ok(()) };
            self.commit(progress, found)?;
        }
    }
}

/// Gives the number of records.
pub(super) fn check_table(
    checker: &mut Checker<'_>,
    table: &Table,
    input: &mut Input<'_>,
) -> Result<u64> {
    let (backend, threads, size) = (checker.backend, checker.threads, table.block_size() as u64);
    let threads =
        if checker.detail() == Detail::Everything { threads.min(MOST_SHEETS) } else { threads };
    let examiner = || Examiner { table, backend, skim: Skim::default() };
    let offset = input.offset();
    let mut ledger =
        Ledger { checker, examiner: examiner(), offset, lines: table.preamble.lines, records: 0 };
    let Some(file) = input.file().filter(|file| file.size() > 2 * size) else {
        return ledger.read_on(input, u64::MAX).map(|()| ledger.records);
    };
    let queue = Queue {
        ledger,
        claimed: 0,
        committed: 0,
        waiting: BTreeMap::new(),
        sheets: 0,
        sleepers: 0,
        failure: None,
    };
    let shared =
        Shared { queue: Mutex::new(queue), room: Condvar::new(), file, name: &input.name, size };
    std::thread::scope(|scope| {
        for _ in 1..threads.min((file.size() / size) as usize) {
            // If no thread can be had, this one does the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || shared.work(examiner()));
        }
        shared.work(examiner());
    });
    let queue = shared.queue.into_inner().unwrap_or_else(PoisonError::into_inner);
    queue.failure.map_or(Ok(queue.ledger.records), Err)
}

/// What a thread made of a block, if its first record does start at `start`.
struct Guess {
    start: u64,
    progress: Progress,
    found: Found,
}

struct Queue<'a, 'b> {
    ledger: Ledger<'a, 'b>,
    claimed: u64,
    committed: u64,
    waiting: BTreeMap<u64, Option<Guess>>,
    /// How many of the waiting hold whole sheets, which take memory.
    sheets: usize,
    sleepers: usize,
    failure: Option<Failure>,
}

struct Shared<'a, 'b> {
    queue: Mutex<Queue<'a, 'b>>,
    room: Condvar,
    file: &'a SharedFile,
    name: &'a Arc<str>,
    size: u64,
}

impl<'a, 'b> Shared<'a, 'b> {
    fn lock(&self) -> MutexGuard<'_, Queue<'a, 'b>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, mut examiner: Examiner<'_>) {
        let length = self.size as usize + OVERHANG;
        let mut buffer = vec![0; length + PAGE];
        let aligned = buffer.as_ptr().addr().wrapping_neg() % PAGE;
        let mut queue = self.lock();
        loop {
            while queue.failure.is_none()
                && (queue.sheets >= MOST_SHEETS || queue.waiting.len() >= MOST_WAITING)
            {
                queue.sleepers += 1;
                queue = self.room.wait(queue).unwrap_or_else(PoisonError::into_inner);
                queue.sleepers -= 1;
            }
            let (index, detail) = (queue.claimed, queue.ledger.checker.detail());
            if queue.failure.is_some() || index * self.size >= self.file.size() {
                return;
            }
            queue.claimed += 1;
            drop(queue);
            let guess = self.guess(index, detail, &mut buffer[aligned..][..length], &mut examiner);
            queue = self.lock();
            queue.sheets += sheets_in(&guess);
            queue.waiting.insert(index, guess);
            if queue.failure.is_none() {
                queue.failure = self.commit_ready(&mut queue).err();
            }
            if queue.sleepers > 0 {
                self.room.notify_all();
            }
        }
    }

    /// Any error gives `None`: it is met again, and reported, when the block's turn comes.
    fn guess(
        &self,
        index: u64,
        detail: Detail,
        buffer: &mut [u8],
        examiner: &mut Examiner<'_>,
    ) -> Option<Guess> {
        let offset = index * self.size;
        let left = self.file.size() - offset;
        let is_all = left <= buffer.len() as u64;
        let text = if is_all { &mut buffer[..left as usize] } else { buffer };
        self.file.at(offset).read_exact(text).ok()?;
        let skip =
            if index == 0 { examiner.table.preamble.bytes } else { line_length(text, is_all)? };
        let block = Block {
            text: text.get(skip..)?,
            is_all,
            last_start: (self.size as usize).checked_sub(skip)?,
        };
        let (progress, found) = examiner.examine(block, detail).ok()?;
        Some(Guess { start: offset + skip as u64, progress, found })
    }

    fn commit_ready(&self, queue: &mut Queue<'_, '_>) -> Result<()> {
        while let Some(guess) = queue.waiting.remove(&queue.committed) {
            queue.committed += 1;
            queue.sheets -= sheets_in(&guess);
            let (ledger, last_start) = (&mut queue.ledger, queue.committed * self.size);
            if let Some(guess) = guess.filter(|guess| guess.start == ledger.offset) {
                ledger.commit(guess.progress, guess.found)?;
            }
            if ledger.offset <= last_start {
                ledger.read_on(
                    &mut Input::from_file(self.name.clone(), self.file, ledger.offset),
                    last_start,
                )?;
            }
        }
        Ok(())
    }
}

fn sheets_in(guess: &Option<Guess>) -> usize {
    usize::from(matches!(guess, Some(Guess { found: Found::Boards(_), .. })))
}
