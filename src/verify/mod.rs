//! Checks a file of any kind: a proof, or saved solutions, optima, faces and paintings.

mod answer;
mod remarks;

use crate::format::{Model, Saved, SavedAnswers, encoding};
use crate::model::proof::MAGIC;
use crate::model::{Answer, Error};
use crate::run::Solver;
use crate::run::report::{AnswerPosition, CheckReport, Claims};
use answer::AnswerChecker;
use std::collections::BTreeMap;
use std::io::Read;

/// Finds the puzzle that a saved answer belongs to. A `&Model` takes every answer for its own.
pub trait Puzzles {
    /// The model for an answer with this `problem` label. Different models must differ in [`Model::problem`].
    ///
    /// # Errors
    /// If there is none.
    fn model(&mut self, problem: Option<usize>) -> Result<&Model, Error>;

    /// Whether an answer with these labels is to be skipped.
    fn excludes(&self, _file: Option<&str>, _problem: Option<usize>) -> bool {
        false
    }

    /// A saved solution in the model's own numbers, where the two differ.
    ///
    /// # Errors
    /// The flaw that keeps it from being one.
    fn renumber(&self, answer: Answer) -> Result<Answer, String> {
        Ok(answer)
    }
}

impl Puzzles for &Model {
    fn model(&mut self, _: Option<usize>) -> Result<&Model, Error> {
        Ok(self)
    }
}

/// Replays a proof, or checks saved answers up to the first false one, as `tenfold check` does.
///
/// ```
/// use tenfold::{Model, Solver, verify};
///
/// let model = Model::parse("a b\na b")?;
/// let report = verify::check(&Solver::new(), &model, r#"{"options": [0], "seconds": 2}"#.as_bytes())?;
/// assert_eq!(report.flaw, None);
/// assert_eq!(report.claims.not_checked[0].name, "seconds");
/// # Ok::<(), tenfold::Error>(())
/// ```
///
/// # Errors
/// If the stream fails or is malformed, or a limit stops the check. A false answer is no error: the report has its flaw.
pub fn check(
    solver: &Solver,
    mut puzzles: impl Puzzles,
    mut source: impl Read,
) -> Result<CheckReport, Error> {
    let head = encoding::read_all(source.by_ref().take(MAGIC.len() as u64))?;
    let source = head.as_slice().chain(source);
    if !head.is_empty() && MAGIC.as_bytes().starts_with(&head) {
        return CheckReport::of_proof(solver, puzzles.model(None)?, source);
    }
    check_answers(solver, puzzles, SavedAnswers::new(source)?)
}

fn check_answers(
    solver: &Solver,
    mut puzzles: impl Puzzles,
    mut source: SavedAnswers<'_>,
) -> Result<CheckReport, Error> {
    let settings = solver.start();
    let (mut tally, mut held) = (Tally::default(), None::<AnswerChecker>);
    loop {
        if let Some(limit) = settings.limit() {
            return Err(Error::stopped(limit));
        }
        let Some((line, saved)) = source.next().transpose()? else { return Ok(tally.report()) };
        let is_excluded = puzzles.excludes(source.file(), source.problem());
        if saved == Saved::Unanswered || is_excluded {
            tally.skipped += 1;
            tally.denies_solutions |= !is_excluded && source.remarks().denies_solutions();
            continue;
        }
        tally.answers += 1;
        tally.solutions += u64::from(matches!(saved, Saved::Solution(_)));
        let model = puzzles.model(source.problem())?;
        held.take_if(|checker| checker.problem != model.problem);
        let checker = held.get_or_insert_with(|| AnswerChecker::new(model));
        let report = checker.check(solver, saved, source.remarks(), |answer| puzzles.renumber(answer))?;
        if report.flaw.is_some() {
            return Ok(CheckReport {
                position: Some(AnswerPosition { answer: tally.answers, line }),
                ..report
            });
        }
        for (claim, is_checked) in report.claims.all() {
            *tally.claims.entry(claim.name.clone()).or_insert(true) &= is_checked;
        }
        tally.last = Some(report);
    }
}

/// The answers of a file that have held so far.
#[derive(Default)]
struct Tally {
    answers: u64,
    solutions: u64,
    skipped: u64,
    /// A skipped line says that there is no solution.
    denies_solutions: bool,
    /// Each claim that an answer makes, and whether it was checked in all of them.
    claims: BTreeMap<String, bool>,
    last: Option<CheckReport>,
}

impl Tally {
    fn report(self) -> CheckReport {
        let Self { answers, solutions, skipped, denies_solutions, claims: named, last } = self;
        let mut report = match last {
            None if skipped > 0 => CheckReport::invalid("the file holds no answer to this puzzle"),
            None => CheckReport::invalid("the file holds no answer"),
            Some(report) if answers == 1 => report,
            Some(_) if solutions == answers => {
                let claims =
                    Claims::of_solutions().not_checked("count", "that no answer is missing or repeated");
                CheckReport::valid(format!("{answers} solutions"), None, claims.with_keys(named))
            }
            Some(_) => {
                let add = |claims: Claims, (name, is_checked): (String, bool)| {
                    let place =
                        if is_checked { "every answer that states it" } else { "at least one answer" };
                    claims.with(is_checked, &name, format!("`{}`, in {place}", name.escape_debug()))
                };
                let claims =
                    named.into_iter().filter(|(name, _)| name != "count").fold(Claims::default(), add);
                let claims = claims.not_checked("count", "any count, or that no answer is repeated");
                CheckReport::valid(format!("{answers} answers"), None, claims)
            }
        };
        if answers > 0 && skipped > 0 {
            report.skipped = skipped;
            report.summary += &format!("; skipped {skipped} without a solution or for another puzzle");
            if denies_solutions {
                report.claims =
                    report.claims.not_checked("no-solution", "the lines that say there is no solution");
            }
        }
        CheckReport { answers: Some(answers), ..report }
    }
}
