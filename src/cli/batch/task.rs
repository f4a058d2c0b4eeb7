//! What a command is given for one puzzle, and what it keeps of them all.

use super::label::{Label, json_line};
use crate::exit::Exit;
use crate::output;
use crate::stream::Stream;
use serde::Serialize;
use std::fmt::Display;
use tenfold::report::Explanation;
use tenfold::{Error, Model, Solver};

/// What a command keeps of all its puzzles, for its closing words.
pub trait Totals: Default + Send + Sync {
    fn add(&mut self, later: Self);
}

impl Totals for bool {
    fn add(&mut self, later: Self) {
        *self |= later;
    }
}

/// What a command does for one puzzle. If that has a label, it prints only through the task.
pub type Command<'a, T> = dyn Fn(&Task, &mut T) -> Result<Exit, Error> + Sync + 'a;

/// One puzzle, and where its results go.
pub struct Task<'a> {
    pub model: &'a Model,
    pub solver: &'a Solver,
    /// None if it is the only puzzle of the run.
    pub label: Option<&'a Label>,
    pub stream: &'a Stream,
}

impl Task<'_> {
    /// A report on a line of JSON, with its label.
    pub fn json_line(&self, report: &impl Serialize) -> String {
        json_line(self.label, report)
    }

    /// Writes a line, with its label.
    pub fn write_line(&self, line: impl Display) {
        self.stream.write(&(self.labelled(line) + "\n"));
    }

    /// Prints a line on standard error, after the results so far.
    pub fn note(&self, line: impl Display) {
        self.stream.note(self.labelled(line));
    }

    /// Says on standard error why there is no solution, with a drawing if this is the only puzzle.
    pub fn explain(&self, explanation: &Explanation) {
        let words = match self.label {
            Some(_) => explanation.line(),
            None => explanation.draw(&self.model.puzzle, output::ink_for_notes()),
        };
        words.into_iter().for_each(|words| self.note(words));
    }

    pub fn labelled(&self, line: impl Display) -> String {
        self.label.map_or_else(|| line.to_string(), |label| format!("{label}: {line}"))
    }
}
