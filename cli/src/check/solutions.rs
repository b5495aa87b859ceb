//! Holding the boards of a second input against the puzzles of the first, in order.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use crate::failure::{Failure, Result, refuse};
use crate::input::{Source, read_source};
use crate::layout::{Entry, Field, Opening, Options, Sheet, Sink};

enum Message {
    Sheet(Sheet),
    Skip(String, Failure),
}

/// Readers push their boards, so the solutions are read on a thread of their own.
struct Sender(SyncSender<Message>);

impl Sender {
    fn send(&self, message: Message) -> Result<()> {
        self.0.send(message).map_err(|_| Failure::Output(std::io::ErrorKind::BrokenPipe.into()))
    }
}

impl Sink for Sender {
    fn open(&mut self, _: Option<Opening<'_>>) -> Result<()> {
        Ok(())
    }

    fn take(&mut self, sheet: &mut Sheet) -> Result<()> {
        self.send(Message::Sheet(std::mem::take(sheet)))
    }

    fn skip(&mut self, name: &str, failure: Failure) -> Result<()> {
        self.send(Message::Skip(name.into(), failure))
    }
}

struct Zipper<'a> {
    sink: &'a mut dyn Sink,
    messages: Receiver<Message>,
    /// The solutions in hand.
    fields: Vec<Arc<Field>>,
    boards: std::iter::Zip<std::vec::IntoIter<Entry>, std::vec::IntoIter<[u8; 81]>>,
    puzzles: u64,
    solutions: u64,
    has_failed: bool,
}

impl Zipper<'_> {
    fn next_solution(&mut self) -> Result<Option<(Entry, [u8; 81])>> {
        while self.boards.len() == 0
            && let Ok(message) = self.messages.recv()
        {
            match message {
                Message::Sheet(Sheet { fields, entries, boards, .. }) => {
                    self.solutions += entries.len() as u64;
                    self.fields = fields
                        .iter()
                        .map(|field| Field::new(&field.file, field.label.clone(), true))
                        .collect();
                    self.boards = entries.into_iter().zip(boards);
                }
                Message::Skip(name, failure) => {
                    self.has_failed |= matches!(failure, Failure::Input(_));
                    self.sink.skip(&name, failure)?;
                }
            }
        }
        Ok(self.boards.next())
    }
}

impl Sink for Zipper<'_> {
    fn open(&mut self, opening: Option<Opening<'_>>) -> Result<()> {
        self.sink.open(opening)
    }

    fn take(&mut self, sheet: &mut Sheet) -> Result<()> {
        let Sheet { boards, entries, fields, notes, text, mut records } = std::mem::take(sheet);
        let mut both = Sheet { fields, notes, text, ..Sheet::default() };
        let mut moved_to = Vec::with_capacity(entries.len() + 1);
        for (entry, board) in entries.into_iter().zip(boards) {
            let (index, is_puzzle) = (both.entries.len(), !both.field_of(&entry).holds_solutions);
            moved_to.push(index);
            both.entries.push(entry);
            both.boards.push(board);
            self.puzzles += u64::from(is_puzzle);
            if is_puzzle && let Some((entry, board)) = self.next_solution()? {
                both.push(
                    &self.fields[entry.field],
                    entry.place,
                    entry.damage.map_or(Ok(board), |damage| Err(*damage)),
                );
                both.entries[index + 1].puzzle = Some(index);
            }
        }
        for &index in &moved_to {
            both.entries[index].puzzle = both.entries[index].puzzle.map(|puzzle| moved_to[puzzle]);
        }
        moved_to.push(both.entries.len());
        records.iter_mut().for_each(|record| record.entries = moved_to[record.entries]);
        self.sink.take(&mut Sheet { records, ..both })
    }

    fn skip(&mut self, name: &str, failure: Failure) -> Result<()> {
        self.sink.skip(name, failure)
    }
}

/// Hands each puzzle to `sink`, followed by its solution.
pub fn read_with_solutions(
    puzzles: Source,
    solutions: Source,
    options: &Options,
    sink: &mut dyn Sink,
) -> Result<()> {
    let (sender, messages) = sync_channel(1);
    let (name, plain) = (
        solutions.name(),
        Options { format: None, columns: Vec::new(), keep_text: false, ..options.clone() },
    );
    let thread_name = name.clone();
    std::thread::Builder::new().spawn(move || {
        let mut sender = Sender(sender);
        if let Err(failure) = read_source(solutions, &plain, &mut sender) {
            let _ = sender.skip(&thread_name, Failure::Input(failure.to_string()));
        }
    })?;
    let boards = Vec::new().into_iter().zip(Vec::new());
    let mut zipper = Zipper {
        sink,
        messages,
        fields: Vec::new(),
        boards,
        puzzles: 0,
        solutions: 0,
        has_failed: false,
    };
    read_source(puzzles, options, &mut zipper)?;
    while zipper.next_solution()?.is_some() {}
    if zipper.puzzles != zipper.solutions && !zipper.has_failed {
        refuse!("{} puzzles, but {} solutions in {name}", zipper.puzzles, zipper.solutions);
    }
    Ok(())
}
