//! The one executor: jobs run on several threads, and what they give is taken in order.
//!
//! Threads last only for the call, since a pool would be left without them in a forked process.

mod cores;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, mpsc};

use cores::Core;

use crate::limits::MIB;

/// Bytes of outputs that may wait for their turn, before their makers wait too.
const MOST_WAITING: usize = 12 * MIB;
/// What an output weighs beside the bytes that its maker declares.
const LEAST_WEIGHT: usize = 1024;

/// Hands on an output that holds so many bytes. Gives `false` if no more are wanted.
pub type Emit<'a, T> = &'a mut (dyn FnMut(T, usize) -> bool + Send);

/// Runs `work` for each job below `jobs`, on one thread for each of `workers`, and gives all their
/// outputs to `take` in order, until that breaks.
pub fn in_order<W: Send, T: Send, B: Send>(
    mut workers: Vec<W>,
    jobs: usize,
    work: impl Fn(&mut W, usize, Emit<'_, T>) + Sync,
    take: impl FnMut(T) -> ControlFlow<B> + Send,
) -> Option<B> {
    let queue = Queue {
        jobs: VecDeque::new(),
        first: 0,
        weight: 0,
        sleepers: 0,
        take: Some(take),
        stop: None,
        is_stopped: false,
    };
    let shared = Shared { queue: Mutex::new(queue), turn: Condvar::new() };
    let run = &|mut worker: W| {
        let _alarm = Alarm(&shared);
        while let Some(job) = shared.claim(jobs) {
            work(&mut worker, job, &mut |output, weight| shared.emit(job, output, weight));
            shared.finish(job);
        }
    };
    workers.truncate(jobs);
    let own = workers.pop()?;
    std::thread::scope(|scope| {
        let (core, (is_starting, have_started)) = (Core::current(), mpsc::channel::<()>());
        for worker in workers {
            let is_starting = is_starting.clone();
            // If no thread can be had, this one does the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                core.leave();
                drop(is_starting);
                run(worker);
            });
        }
        // A thread that starts on this core can leave it only while this one waits.
        drop(is_starting);
        let _ = have_started.recv();
        run(own);
    });
    shared.queue.into_inner().unwrap_or_else(PoisonError::into_inner).stop
}

struct Job<T> {
    outputs: VecDeque<(T, usize)>,
    is_done: bool,
}

struct Queue<T, B, F> {
    /// Those that are claimed and not yet taken, from the job `first` on.
    jobs: VecDeque<Job<T>>,
    first: usize,
    weight: usize,
    sleepers: usize,
    /// Away while a thread uses it, which it does without the lock.
    take: Option<F>,
    stop: Option<B>,
    is_stopped: bool,
}

struct Shared<T, B, F> {
    queue: Mutex<Queue<T, B, F>>,
    turn: Condvar,
}

type Guard<'a, T, B, F> = MutexGuard<'a, Queue<T, B, F>>;

impl<T, B, F> Shared<T, B, F> {
    fn lock(&self) -> Guard<'_, T, B, F> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T, B, F: FnMut(T) -> ControlFlow<B>> Shared<T, B, F> {
    fn claim(&self, jobs: usize) -> Option<usize> {
        let mut queue = self.lock();
        let job = queue.first + queue.jobs.len();
        (job < jobs && !queue.is_stopped).then(|| {
            queue.jobs.push_back(Job { outputs: VecDeque::new(), is_done: false });
            job
        })
    }

    fn emit(&self, job: usize, output: T, weight: usize) -> bool {
        let (mut queue, weight) = (self.lock(), weight + LEAST_WEIGHT);
        let index = job - queue.first;
        queue.jobs[index].outputs.push_back((output, weight));
        queue.weight += weight;
        queue = self.take_ready(queue);
        // The first job goes on once its own outputs are taken, or none of the others' ever would be.
        while !queue.is_stopped
            && queue.weight > MOST_WAITING
            && !(job == queue.first && queue.jobs[0].outputs.is_empty())
        {
            queue.sleepers += 1;
            queue = self.turn.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.sleepers -= 1;
        }
        !queue.is_stopped
    }

    fn finish(&self, job: usize) {
        let mut queue = self.lock();
        let index = job - queue.first;
        queue.jobs[index].is_done = true;
        drop(self.take_ready(queue));
    }

    fn take_ready<'a>(&'a self, mut queue: Guard<'a, T, B, F>) -> Guard<'a, T, B, F> {
        let Some(mut take) = queue.take.take() else { return queue };
        while !queue.is_stopped
            && let Some(job) = queue.jobs.front_mut()
        {
            if let Some((output, weight)) = job.outputs.pop_front() {
                drop(queue);
                let stop = take(output).break_value();
                queue = self.lock();
                queue.weight -= weight;
                queue.is_stopped |= stop.is_some();
                queue.stop = stop;
            } else if job.is_done {
                queue.jobs.pop_front();
                queue.first += 1;
            } else {
                break;
            }
            if queue.sleepers > 0 {
                self.turn.notify_all();
            }
        }
        queue.take = Some(take);
        queue
    }
}

/// If a thread panics, the others must not wait for it.
struct Alarm<'a, T, B, F>(&'a Shared<T, B, F>);

impl<T, B, F> Drop for Alarm<'_, T, B, F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.lock().is_stopped = true;
            self.0.turn.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{ControlFlow, MIB, in_order};

    #[test]
    fn outputs_come_in_order_whatever_they_weigh() {
        for (threads, weight) in [(1, 0), (5, 0), (5, 5 * MIB), (3, 100 * MIB)] {
            let mut taken = Vec::new();
            let stop = in_order(
                vec![(); threads],
                300,
                |(), job, emit| (0..job % 4).for_each(|part| _ = emit((job, part), weight)),
                |output| {
                    taken.push(output);
                    if output == (250, 1) {
                        ControlFlow::Break("enough")
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
            let all = (0..=250).flat_map(|job| (0..job % 4).map(move |part| (job, part)));
            assert_eq!((stop, taken), (Some("enough"), all.collect()));
        }
    }
}
