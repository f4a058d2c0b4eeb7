//! The library's reports, as `tenfold._results` reads them: a JSON array of the report and of what its JSON leaves out.

use crate::puzzle::Puzzle;
use std::io::Read;
use std::sync::Arc;
use tenfold::faces::FacesReport;
use tenfold::report::{ApartReport, CountReport, OptimumReport, to_json};
use tenfold::verify::{self, Puzzles};
use tenfold::{Answer, Error, Ink, Model, Objective, Solver, Status};

pub fn model(puzzle: &Puzzle) -> Arc<Model> {
    puzzle.model.clone().unwrap_or_else(|| Arc::new(puzzle.inner.clone().into()))
}

pub fn count(puzzle: &Puzzle, report: &CountReport) -> String {
    to_json(&(report, &report.mismatches, report.explanation.draw(&puzzle.inner, Ink::Plain)))
}

pub fn levels(report: &ApartReport) -> String {
    to_json(&(report, &report.mismatches))
}

pub fn optimum(puzzle: &Puzzle, mut report: OptimumReport) -> String {
    report.optimum.solution = report.optimum.solution.map(|answer| puzzle.outward(answer));
    let reason = report.explanation.draw(&puzzle.inner, Ink::Plain);
    let is_free =
        report.objective == Objective::LeastCost && Objective::default_for(&puzzle.inner) != report.objective;
    let limit = if let Status::Stopped(limit) = report.optimum.status { Some(limit) } else { None };
    to_json(&(report, reason, is_free, limit))
}

pub fn faces(report: &FacesReport) -> String {
    to_json(&(report, report.set.draw(Ink::Plain)))
}

pub fn check(solver: &Solver, puzzle: &Puzzle, source: impl Read) -> Result<String, Error> {
    let report = verify::check(solver, Renumbered { model: model(puzzle), puzzle }, source)?;
    Ok(to_json(&(&report, &report.mismatches)))
}

/// A model whose answers come in the caller's numbers.
struct Renumbered<'a> {
    model: Arc<Model>,
    puzzle: &'a Puzzle,
}

impl Puzzles for Renumbered<'_> {
    fn model(&mut self, _: Option<usize>) -> Result<&Model, Error> {
        Ok(&self.model)
    }

    fn renumber(&self, answer: Answer) -> Result<Answer, String> {
        self.puzzle.inward(answer)
    }
}
