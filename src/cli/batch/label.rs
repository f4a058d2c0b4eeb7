//! What tells the results of a batch apart.

use crate::backstop::{self, Turn};
use crate::input;
use serde::Serialize;
use std::fmt::Display;
use std::path::Path;
use tenfold::Limit;
use tenfold::report::{self, StoppedReport};

/// Says which puzzle a result belongs to.
#[derive(Clone, Serialize)]
pub struct Label {
    pub file: String,
    /// None if the file as a whole is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<usize>,
    /// The file holds no other puzzle.
    #[serde(skip)]
    pub is_alone: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Display for Label {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let printable = |text: &str| text.replace(char::is_control, "\u{fffd}");
        out.write_str(&printable(&self.file))?;
        self.problem.filter(|_| !self.is_alone).map_or(Ok(()), |number| write!(out, " #{number}"))?;
        self.name.iter().try_for_each(|name| write!(out, " ({})", printable(name)))
    }
}

/// A report on a line of JSON, with the keys of any label at its front.
pub fn json_line(label: Option<&Label>, report: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Labelled<'a, Report> {
        #[serde(flatten)]
        label: Option<&'a Label>,
        #[serde(flatten)]
        report: Report,
    }
    (if label.is_some() { report::to_json(&Labelled { label, report }) } else { report::to_json(report) })
        + "\n"
}

impl Label {
    pub fn of_file(path: &Path) -> Self {
        Self { file: input::name(path), problem: None, is_alone: true, name: None }
    }

    /// The line of a puzzle that has no result.
    pub fn line(&self, json: bool, report: &impl Serialize, words: impl Display) -> String {
        if json { json_line(Some(self), report) } else { format!("{self}: {words}\n") }
    }

    pub fn stopped(&self, json: bool, limit: Limit) -> String {
        self.line(json, &StoppedReport { limit }, format_args!("stopped by {limit}"))
    }

    /// Gives the reading or the solving of its puzzle a time limit of its own.
    pub fn begin_turn(self, json: bool, has_more: bool) {
        backstop::begin_turn(Turn { stopped: Box::new(move |limit| self.stopped(json, limit)), has_more });
    }
}
