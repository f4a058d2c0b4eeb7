//! Runs a command on every puzzle of every file, and labels the results if there are several.

mod inputs;
mod label;
mod puzzles;
mod task;
mod trials;

pub use inputs::Inputs;
pub use task::{Task, Totals};

use crate::exit::{self, Exit};
use crate::search::Search;
use crate::stream::Stream;
use crate::{backstop, input, output, signals};
use label::Label;
use puzzles::Puzzles;
use std::ops::ControlFlow;
use task::Command;
use tenfold::report::ErrorReport;
use tenfold::{Error, ErrorKind, InputFormat, Limit, Model, Solver};
use trials::{LONGEST_TRIAL, Puzzle, Trial};

impl Inputs {
    /// The worst exit code of all the puzzles. With only one, its error is the command's.
    pub fn each<T: Totals>(
        &self,
        (solver, search): (&Solver, &Search),
        totals: &mut T,
        command: &Command<'_, T>,
    ) -> Result<Exit, Error> {
        if self.files.iter().filter(|path| input::is_stdin(path)).count() > 1 {
            return Err(Error::input("standard input is named twice", "give `-` once"));
        }
        let (json, owes_note) = (search.json, !self.is_taken_apart);
        let (stream, worst, warned) = (Stream::new(), Exit::Finished, Vec::new());
        let mut run = Run { command, totals, solver, json, stream, worst, warned, owes_note };
        let only = (self.files.len() == 1).then(|| signals::while_reading(|| self.open(&self.files[0])));
        match only.transpose()? {
            Some(models) if !models.has_several() || self.is_single || self.problem.is_some() => {
                let model = signals::while_reading(|| input::choose(models, self.problem))?;
                run.warn(&model);
                let exit = run.one(&self.ruled(model)?, None);
                run.stream.flush();
                exit
            }
            only => {
                let _ = run.several(Puzzles::new(self, json, only), search.threads_for_trials(LONGEST_TRIAL));
                run.stream.flush();
                backstop::end_batch();
                Ok(run.worst)
            }
        }
    }
}

struct Run<'a, T> {
    command: &'a Command<'a, T>,
    totals: &'a mut T,
    solver: &'a Solver,
    json: bool,
    stream: Stream,
    worst: Exit,
    /// The last puzzle's warnings, which its neighbours are likely to share.
    warned: Vec<Error>,
    /// The first file of BurrTools gets a note on what is counted.
    owes_note: bool,
}

impl<T: Totals> Run<'_, T> {
    fn warn(&mut self, model: &Model) {
        let warnings = input::warnings(model);
        if warnings != self.warned {
            self.stream.flush();
            input::warn(&warnings);
            self.warned = warnings;
        }
        if model.format == InputFormat::BurrTools && std::mem::take(&mut self.owes_note) {
            output::note(
                "note: these are what BurrTools calls assemblies, which may not all come apart; see `tenfold apart`",
            );
        }
    }

    fn one(&mut self, model: &Model, label: Option<&Label>) -> Result<Exit, Error> {
        let timed = backstop::deadline().map(|deadline| self.solver.clone().deadline(deadline));
        let solver = timed.as_ref().unwrap_or(self.solver);
        (self.command)(&Task { model, solver, label, stream: &self.stream }, self.totals)
    }

    fn several(&mut self, mut puzzles: Puzzles, threads: usize) -> ControlFlow<()> {
        // Where trials fail one after another, ever more puzzles go without.
        let (mut waiting, mut read_last, mut untried, mut failures) = (Vec::new(), 0, 0, 0u32);
        loop {
            waiting.extend(waiting.is_empty().then(|| puzzles.next()).flatten());
            let Some(first) = waiting.first() else { return ControlFlow::Continue(()) };
            if threads > 1 && untried == 0 {
                first.label.clone().begin_turn(self.json, first.has_more);
                // Slow puzzles are left over from a round, and must not pile up.
                let (mut ahead, is_fresh) = (Vec::new(), waiting.len() <= read_last.max(threads));
                if waiting.len() == 1 {
                    puzzles.read_ahead(&mut waiting);
                }
                if waiting.len() > 1 {
                    let read = || {
                        if is_fresh {
                            puzzles.read_ahead(&mut ahead)
                        }
                    };
                    trials::round(&waiting, (self.solver, threads), self.command, read);
                }
                read_last = ahead.len();
                waiting.append(&mut ahead);
            }
            let tried = waiting.iter().take_while(|puzzle| puzzle.trial.get().is_some()).count();
            for puzzle in waiting.drain(..tried.max(1)) {
                (untried, failures) = match (&puzzle.model, puzzle.trial.get()) {
                    (Ok(_), Some(Trial::Failed)) => ((1 << failures) - 1, (failures + 1).min(16)),
                    (_, Some(Trial::Done(..))) => (0, 0),
                    _ => (untried.max(1) - 1, failures),
                };
                self.one_of_several(puzzle)?;
            }
        }
    }

    /// Reports a fault or a stop and goes on, unless a signal caused it.
    fn one_of_several(&mut self, Puzzle { model, label, has_more, trial }: Puzzle<T>) -> ControlFlow<()> {
        label.clone().begin_turn(self.json, has_more);
        model.iter().for_each(|model| self.warn(model));
        let result = if let Some(Trial::Done(exit, held, totals)) = trial.into_inner() {
            self.stream.release(held);
            self.totals.add(totals);
            Ok(exit)
        } else {
            model.and_then(|model| self.one(&model, Some(&label)))
        };
        let exit = result.as_ref().map_or_else(|error| self.report(error, &label), |&exit| exit);
        self.worst = self.worst.max(exit);
        match result.map_err(|error| error.kind()) {
            Err(ErrorKind::Stopped(Limit::Interrupt)) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }

    fn report(&self, error: &Error, label: &Label) -> Exit {
        let write = |line: String| {
            self.stream.write(&line);
            self.stream.flush();
        };
        if let ErrorKind::Stopped(limit) = error.kind() {
            write(label.stopped(self.json, limit));
            return Exit::Stopped;
        }
        write(label.line(self.json, &ErrorReport::from(error), "error"));
        exit::report(&error.clone().in_file(&label.file))
    }
}
