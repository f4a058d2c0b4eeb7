//! Runs a command on every puzzle of every file, and labels the results if there are several.

use crate::backstop::{self, Turn};
use crate::exit::{self, Exit};
use crate::output;
use crate::stream::Stream;
use crate::{input, signals};
use serde::Serialize;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use tenfold::report::{self, ErrorReport, Explanation, StoppedReport};
use tenfold::{Error, ErrorKind, InputFormat, Limit, Model, Solver};

#[derive(Clone, clap::Args)]
pub struct Inputs {
    /// Puzzle files in any format that is read, `-` for standard input, or built-in models such as `soma`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Take only this puzzle of each file, counting from 1
    #[arg(long, value_name = "N")]
    problem: Option<NonZeroUsize>,

    /// The format of FILE: toml, dlx, xcc, matrix, sudoku, soma, polycube, burrtools, regions, lp, mps or
    /// opb [default: what it looks like]
    #[arg(long = "as", value_name = "FORMAT", value_parser = input::format)]
    format: Option<InputFormat>,

    #[command(flatten)]
    blocked: input::Blocked,

    /// There must be just one puzzle.
    #[arg(skip)]
    is_single: bool,
    /// The command asks what comes apart.
    #[arg(skip)]
    is_taken_apart: bool,
    /// Only what comes apart solves a puzzle.
    #[arg(skip)]
    must_come_apart: bool,
}

/// Says which puzzle a result belongs to.
#[derive(Clone, Serialize)]
pub struct Label {
    file: String,
    /// None if the file as a whole is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<usize>,
    /// The file holds no other puzzle.
    #[serde(skip)]
    is_alone: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
}

impl Display for Label {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let problem = self.problem.filter(|_| !self.is_alone).map(|number| format!(" #{number}"));
        let name = self.name.as_ref().map(|name| format!(" ({name})"));
        let text = format!("{}{}{}", self.file, problem.unwrap_or_default(), name.unwrap_or_default());
        out.write_str(&text.replace(char::is_control, "\u{fffd}"))
    }
}

/// A report on a line of JSON, with the keys of any label at its front.
fn json_line(label: Option<&Label>, report: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Labelled<'a, Report> {
        #[serde(flatten)]
        label: Option<&'a Label>,
        #[serde(flatten)]
        report: Report,
    }
    report::to_json(&Labelled { label, report }) + "\n"
}

impl Label {
    /// The line of a puzzle that has no result.
    fn line(&self, json: bool, report: &impl Serialize, words: impl Display) -> String {
        if json { json_line(Some(self), report) } else { format!("{self}: {words}\n") }
    }

    fn stopped(&self, json: bool, limit: Limit) -> String {
        self.line(json, &StoppedReport { limit }, format_args!("stopped by {limit}"))
    }

    /// Gives the reading or the solving of its puzzle a time limit of its own.
    fn begin_turn(self, json: bool, has_more: bool) {
        backstop::begin_turn(Turn { stopped: Box::new(move |limit| self.stopped(json, limit)), has_more });
    }
}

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
        self.stream.flush();
        output::note(self.labelled(line));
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

impl Inputs {
    /// The inputs of a run with options that are about one puzzle, each with the file that it writes.
    pub fn single<'a>(
        &self,
        outputs: impl IntoIterator<Item = (&'static str, Option<&'a Path>)>,
    ) -> Result<Self, Error> {
        let mut inputs = self.clone();
        for (option, path) in outputs {
            let [file] = &self.files[..] else {
                return Err(Error::input(
                    format!("`{option}` takes one puzzle, not several"),
                    "name one file",
                ));
            };
            path.map_or(Ok(()), |path| input::spare(file, option, path))?;
            inputs.is_single = true;
        }
        Ok(inputs)
    }

    pub fn taken_apart(self) -> Self {
        Self { is_taken_apart: true, ..self }
    }

    /// Obeys `--apart`.
    pub fn coming_apart(self, must_come_apart: bool) -> Self {
        Self { is_taken_apart: must_come_apart, must_come_apart, ..self }
    }

    /// The worst exit code of all the puzzles. With only one, its error is the command's.
    pub fn each(
        &self,
        solver: &Solver,
        json: bool,
        command: impl FnMut(&Task) -> Result<Exit, Error>,
    ) -> Result<Exit, Error> {
        if self.files.iter().filter(|path| input::is_stdin(path)).count() > 1 {
            return Err(Error::input("standard input is named twice", "give `-` once"));
        }
        let (stream, worst, warned) = (Stream::new(), Exit::Finished, Vec::new());
        let (must_come_apart, owes_note) = (self.must_come_apart, !self.is_taken_apart);
        let mut run = Run { command, solver, json, stream, worst, warned, must_come_apart, owes_note };
        'files: for (index, path) in self.files.iter().enumerate() {
            let has_more_files = index + 1 < self.files.len();
            let label = |problem, is_alone| Label { file: input::name(path), problem, is_alone, name: None };
            if self.files.len() > 1 {
                label(None, true).begin_turn(json, has_more_files);
            }
            let mut models = match signals::while_reading(|| input::open(path, self.format)) {
                Ok(models) => self.blocked.apply(models),
                Err(error) if self.files.len() == 1 => return Err(error),
                Err(error) => {
                    let _ = run.one_of_several(Err(error), label(None, true), has_more_files);
                    continue;
                }
            };
            let is_alone = !models.has_several();
            if self.files.len() == 1 && (is_alone || self.is_single || self.problem.is_some()) {
                return run.one(&signals::while_reading(|| input::choose(models, self.problem))?, None);
            }
            let has_more = has_more_files || (!is_alone && self.problem.is_none());
            // The rest of a pipe that has stalled is not worth waiting for.
            let has_more_to_read = has_more_files || (has_more && path.is_file());
            for number in self.problem.map_or(1..=usize::MAX, |number| number.get()..=number.get()) {
                let next =
                    || if self.problem.is_some() { Some(models.problem(number)) } else { models.next() };
                label(Some(number), is_alone).begin_turn(json, has_more_to_read);
                let Some(model) = signals::while_reading(next) else { break };
                if run.one_of_several(model, label(Some(number), is_alone), has_more).is_break() {
                    break 'files;
                }
            }
        }
        run.stream.flush();
        backstop::end_batch();
        Ok(run.worst)
    }
}

struct Run<'a, Command> {
    command: Command,
    solver: &'a Solver,
    json: bool,
    stream: Stream,
    worst: Exit,
    /// The last puzzle's warnings, which its neighbours are likely to share.
    warned: Vec<Error>,
    must_come_apart: bool,
    /// The first file of BurrTools gets a note on what is counted.
    owes_note: bool,
}

impl<Command: FnMut(&Task) -> Result<Exit, Error>> Run<'_, Command> {
    fn one(&mut self, model: &Model, label: Option<&Label>) -> Result<Exit, Error> {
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
        let ruled = self.must_come_apart.then(|| input::coming_apart(model)).transpose()?;
        let model = ruled.as_ref().unwrap_or(model);
        let mut solver = self.solver.clone();
        if let Some(deadline) = backstop::deadline() {
            solver = solver.deadline(deadline);
        }
        // Starting threads takes longer than a Sudoku does.
        if model.format == InputFormat::Sudoku && label.is_some() {
            solver = solver.threads(1);
        }
        let exit = (self.command)(&Task { model, solver: &solver, label, stream: &self.stream });
        if label.is_none() {
            self.stream.flush();
        }
        exit
    }

    /// Reports a fault or a stop and goes on, unless a signal caused it.
    fn one_of_several(
        &mut self,
        model: Result<Model, Error>,
        label: Label,
        has_more: bool,
    ) -> ControlFlow<()> {
        let label = Label { name: model.as_ref().ok().and_then(|model| model.label.clone()), ..label };
        label.clone().begin_turn(self.json, has_more);
        let result = model.and_then(|model| self.one(&model, Some(&label)));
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
