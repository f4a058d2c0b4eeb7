//! The puzzles of several files, or of a file that has several, one after another.

use super::inputs::Inputs;
use super::label::Label;
use super::trials::Puzzle;
use crate::{input, signals};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use tenfold::Models;

/// Reading ahead ends after so long, which bounds its memory too.
const LONGEST_READING: Duration = Duration::from_millis(4);
/// A larger file is opened only in its own turn, since that may take long.
const SMALL_FILE: u64 = 1 << 20;

/// A file that has been opened.
struct Open {
    models: Models<'static>,
    /// That of the last puzzle taken, or with the number 0.
    label: Label,
    /// It is no pipe, so reading it never stalls.
    is_at_hand: bool,
}

pub struct Puzzles<'a> {
    inputs: &'a Inputs,
    json: bool,
    open: Option<Open>,
    unopened: &'a [PathBuf],
}

impl<'a> Puzzles<'a> {
    /// `only` is the one file of the inputs, if that is open already.
    pub fn new(inputs: &'a Inputs, json: bool, only: Option<Models<'static>>) -> Self {
        let open = only.map(|models| Open::new(models, &inputs.files[0]));
        Self { inputs, json, unopened: &inputs.files[usize::from(open.is_some())..], open }
    }

    /// The next puzzle, which has the time limit for its reading.
    pub fn next<T>(&mut self) -> Option<Puzzle<T>> {
        signals::while_reading(|| self.read(false))
    }

    /// Adds puzzles that are soon read, while those before them still wait for their turn.
    pub fn read_ahead<T>(&mut self, puzzles: &mut Vec<Puzzle<T>>) {
        let begun = Instant::now();
        puzzles
            .extend(std::iter::from_fn(|| (begun.elapsed() < LONGEST_READING).then(|| self.read(true))?));
    }

    fn read<T>(&mut self, is_ahead: bool) -> Option<Puzzle<T>> {
        let (problem, json) = (self.inputs.problem.map(NonZeroUsize::get), self.json);
        let (model, label, has_more) = loop {
            let Some(Open { models, label, is_at_hand }) = &mut self.open else {
                let (path, rest) = self.unopened.split_first()?;
                let is_small = || path.metadata().is_ok_and(|file| file.is_file() && file.len() < SMALL_FILE);
                if !is_ahead {
                    Label::of_file(path).begin_turn(json, !rest.is_empty());
                } else if input::is_stdin(path) || !is_small() {
                    return None;
                }
                self.unopened = rest;
                match self.inputs.open(path) {
                    Ok(models) => self.open = Some(Open::new(models, path)),
                    Err(error) => break (Err(error), Label::of_file(path), !rest.is_empty()),
                }
                continue;
            };
            (*is_at_hand || !is_ahead).then_some(())?;
            label.problem = problem.or(label.problem.map(|last| last + 1));
            let (has_files, has_problems) = (!self.unopened.is_empty(), !label.is_alone && problem.is_none());
            if !is_ahead {
                // The rest of a pipe that has stalled is not worth waiting for.
                label.clone().begin_turn(json, has_files || (has_problems && *is_at_hand));
            }
            let (model, label) =
                (problem.map(|number| models.problem(number)).or_else(|| models.next()), label.clone());
            self.open.take_if(|_| model.is_none() || problem.is_some());
            if let Some(model) = model {
                break (model, label, has_files || has_problems);
            }
        };
        let label = Label { name: model.as_ref().ok().and_then(|model| model.label.clone()), ..label };
        let model = model.and_then(|model| self.inputs.ruled(model));
        Some(Puzzle { model, label, has_more, trial: OnceLock::new() })
    }
}

impl Open {
    fn new(models: Models<'static>, path: &Path) -> Self {
        let label = Label { problem: Some(0), is_alone: !models.has_several(), ..Label::of_file(path) };
        Self { models, label, is_at_hand: !input::is_stdin(path) && path.is_file() }
    }
}
