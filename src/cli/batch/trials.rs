//! Tries the puzzles of a batch side by side, each on one thread and only briefly.
//!
//! What a trial prints is held back until its turn. A trial that takes too long counts for nothing, and its puzzle is
//! then run as if there were no trials.

use super::label::Label;
use super::task::{Command, Task, Totals};
use crate::exit::Exit;
use crate::stream::{Held, Stream};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tenfold::{Error, Model, Solver};

/// A longer search is better shared among the threads by the engines.
pub const LONGEST_TRIAL: Duration = Duration::from_millis(250);
/// No trial begins later in a round, so that results keep coming.
const LONGEST_ROUND: Duration = Duration::from_millis(500);

pub struct Puzzle<T> {
    pub model: Result<Model, Error>,
    pub label: Label,
    /// Others may follow it.
    pub has_more: bool,
    pub trial: OnceLock<Trial<T>>,
}

pub enum Trial<T> {
    Done(Exit, Held, T),
    Failed,
}

/// Gives a trial to each puzzle that has had none, in order, until one fails. The calling thread does `meanwhile` first.
pub fn round<T: Totals>(
    puzzles: &[Puzzle<T>],
    (solver, threads): (&Solver, usize),
    command: &Command<'_, T>,
    meanwhile: impl FnOnce(),
) {
    let (next, begun) = (AtomicUsize::new(0), Instant::now());
    let work = || {
        let mut solver = solver.clone().threads(1);
        while let (Some(puzzle), now) = (puzzles.get(next.fetch_add(1, Relaxed)), Instant::now()) {
            solver = solver.deadline(now + LONGEST_TRIAL);
            let trial = puzzle.trial.get_or_init(|| {
                let (stream, mut totals) = (Stream::held(), T::default());
                let Ok(model) = &puzzle.model else { return Trial::Failed };
                let exit = command(
                    &Task { model, solver: &solver, label: Some(&puzzle.label), stream: &stream },
                    &mut totals,
                );
                // The deadline may have cut short the search for a reason, which is no error.
                match (exit, stream.into_held()) {
                    (Ok(exit), Some(held)) if now.elapsed() < LONGEST_TRIAL => {
                        Trial::Done(exit, held, totals)
                    }
                    _ => Trial::Failed,
                }
            });
            if matches!(trial, Trial::Failed) || now - begun > LONGEST_ROUND {
                next.fetch_max(puzzles.len(), Relaxed);
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads.min(puzzles.len()) {
            // Without this thread the others only have more to do.
            let _ = std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work);
        }
        meanwhile();
        work();
    });
}
