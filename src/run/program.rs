//! Solves integer programs, and has the results checked.

use super::Solver;
use crate::check;
use crate::format::export::write_lp;
use crate::model::{Backend, Error, Evidence, Limit, Multipliers, Optimum, Program, Sense, Status};
use crate::solve::Settings;
use crate::solve::ilp::{self, Claim, Relaxed, Search, SearchStop};

/// The terms that the exact search looks at between two looks at the clock.
const WORK_BETWEEN_POLLS: usize = 50_000;
/// The polls of an exact search that settles small programs and costs large ones little.
const SHORT_SEARCH: usize = 200;
/// The back end may walk a domain one value at a time, so past this width the exact search has the first try.
const WIDE_DOMAIN: i64 = 1 << 12;

impl Solver {
    /// Finds the best solution of an integer program. See [`Program`] for an example.
    ///
    /// The back end works in floating point, so every solution is checked in integers, and
    /// [`Optimum::evidence`] says who vouches for the bound. If the back end fails or is caught out, a slower
    /// exact search takes over. A limit gives [`Status::Stopped`], with the best solution and bound so far.
    ///
    /// # Errors
    /// If the back end is not installed.
    pub fn optimize_program(&self, program: &Program) -> Result<Optimum<Vec<i64>>, Error> {
        optimize(program, None, &self.start())
    }
}

impl Program {
    /// Every solution, whatever its objective: one at a time, in lexicographic order, and each checked.
    ///
    /// # Panics
    /// If the checker refuses one, which is a fault in Tenfold.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<i64>> {
        let mut search = Search::all(self);
        std::iter::from_fn(move || {
            loop {
                match search.advance(WORK_BETWEEN_POLLS) {
                    SearchStop::Solution(values) => return Some(values),
                    SearchStop::Exhausted => return None,
                    SearchStop::Paused => {}
                }
            }
        })
        .inspect(|values| {
            check::program::value(self, values).expect("the search keeps every row");
        })
    }
}

/// Optimises a program, from the solution `start` if there is one.
pub(crate) fn optimize(
    program: &Program,
    start: Option<&[i64]>,
    settings: &Settings,
) -> Result<Optimum<Vec<i64>>, Error> {
    settings.backend.check_installed()?;
    let mut gap = Gap::new(program)?;
    if let Some(start) = start {
        gap.accept(start)?;
    }
    let limit = gap.close(settings)?;
    Ok(gap.finish(limit))
}

/// Runs the chosen back end's branch and bound, as [`ilp::branch`] does.
pub(super) fn run_backend(
    program: &Program,
    start: Option<&[i64]>,
    settings: &Settings,
    is_optimal: impl FnMut(&[i64]) -> bool,
) -> Result<Claim, Error> {
    let write = |out: &mut _| {
        let objective = program.objective.iter().map(|cost| -program.sense.sign() as i64 * cost).collect();
        write_lp(&Program { sense: Sense::Minimise, objective, ..program.clone() }, out)
    };
    ilp::branch(program, start, &write, settings, is_optimal)
}

/// What is known of the optimum. A score is the objective as one to maximise.
struct Gap<'a> {
    program: &'a Program,
    /// The best solution that the checker has accepted, and its score.
    best: Option<(Vec<i64>, i128)>,
    /// No score is higher. There is none if the program is infeasible.
    ceiling: Option<i128>,
    /// Who vouches for the ceiling.
    evidence: Evidence,
    method: Backend,
}

impl<'a> Gap<'a> {
    /// Starts from the ceiling that the domains alone give.
    fn new(program: &'a Program) -> Result<Self, Error> {
        let zeros = Multipliers { numerators: vec![0; program.rows.len()], denominator: 1 };
        let bound = check::bound::bound(program, &zeros).map_err(refused)?;
        let ceiling = Some(program.sense.sign() * bound);
        Ok(Self { program, best: None, ceiling, evidence: Evidence::Checker, method: Backend::Microlp })
    }

    fn score(&self) -> Option<i128> {
        self.best.as_ref().map(|&(_, score)| score)
    }

    fn is_closed(&self) -> bool {
        self.score() == self.ceiling
    }

    /// Has a solution checked, keeps it if it is the best, and returns its score.
    fn accept(&mut self, values: &[i64]) -> Result<i128, Error> {
        let score =
            self.program.sense.sign() * check::program::value(self.program, values).map_err(refused)?;
        if Some(score) > self.score() {
            self.best = Some((values.to_vec(), score));
        }
        Ok(score)
    }

    /// Tries each means in turn until the gap is closed, or returns the limit that prevents it.
    fn close(&mut self, settings: &Settings) -> Result<Option<Limit>, Error> {
        if !self.is_closed() {
            self.relax(settings);
        }
        if self.program.domains.iter().any(|&(min, max)| max - min > WIDE_DOMAIN) {
            self.search(SHORT_SEARCH, settings)?;
        }
        if self.is_closed() {
            return Ok(None);
        }
        if settings.backend != Backend::Auto {
            self.method = settings.backend;
        }
        let claim = if self.method == Backend::Search { None } else { self.branch(settings) };
        match claim {
            Some(Claim::Stopped(_)) if settings.limit().is_some() => {
                return Ok(settings.limit().filter(|_| !self.is_closed()));
            }
            Some(Claim::Optimal | Claim::Infeasible) => {
                let claimed = self.score();
                self.search(SHORT_SEARCH, settings)?;
                if self.score() != claimed {
                    self.method = Backend::Search;
                } else if !self.is_closed() {
                    (self.ceiling, self.evidence) = (claimed, Evidence::Backend);
                }
            }
            // A program of its own stops a little early, and the rest of the time is ours.
            Some(Claim::Stopped(_)) => {}
            None => self.method = Backend::Search,
        }
        self.search(usize::MAX, settings)?;
        Ok(if self.is_closed() { None } else { settings.limit().or(Some(Limit::Nodes)) })
    }

    /// Takes from the linear relaxation whatever the checker confirms. The later steps need none of it.
    fn relax(&mut self, settings: &Settings) {
        let program = self.program;
        match ilp::relax(program, settings) {
            Ok(Relaxed::Solved { values, multipliers }) => {
                if let Ok(bound) = check::bound::bound(program, &multipliers) {
                    self.ceiling = self.ceiling.min(Some(program.sense.sign() * bound));
                }
                self.accept(&ilp::nearest_integers(&values)).ok();
            }
            Ok(Relaxed::Infeasible) => {
                if let Ok(Some(multipliers)) = ilp::refute(program, settings)
                    && check::bound::infeasible(program, &multipliers).is_ok()
                {
                    self.ceiling = None;
                }
            }
            Ok(Relaxed::Stopped) | Err(_) => {}
        }
    }

    /// Runs the back end until it reaches the ceiling. Returns its claim, unless it failed or is known to be
    /// wrong.
    fn branch(&mut self, settings: &Settings) -> Option<Claim> {
        let start = self.best.as_ref().map(|(values, _)| values.clone());
        let mut last_score = None;
        let attempt = run_backend(self.program, start.as_deref(), settings, |candidate| {
            last_score = self.accept(candidate).ok();
            self.is_closed()
        });
        let claim = attempt.ok()?;
        let is_credible = match claim {
            Claim::Optimal => last_score.is_some() && last_score == self.score(),
            Claim::Infeasible => self.best.is_none(),
            Claim::Stopped(_) => true,
        };
        is_credible.then_some(claim)
    }

    /// Narrows the gap by exact search, until it is closed, a limit is reached or the polls are used up.
    fn search(&mut self, mut polls: usize, settings: &Settings) -> Result<(), Error> {
        // Asking for one more often ends the search at once; asking for half the gap bounds the rounds.
        let mut halve = false;
        while let Some(ceiling) = self.ceiling.filter(|_| !self.is_closed()) {
            let goal =
                self.score().map(|score| if halve { ceiling - (ceiling - score) / 2 } else { score + 1 });
            halve = !halve;
            let mut search = Search::reaching(self.program, goal);
            let found = loop {
                if polls == 0 || settings.limit().is_some() {
                    return Ok(());
                }
                match search.advance(WORK_BETWEEN_POLLS) {
                    SearchStop::Solution(values) => break Some(values),
                    SearchStop::Exhausted => break None,
                    SearchStop::Paused => polls -= 1,
                }
            };
            if let Some(values) = found {
                self.accept(&values)?;
            } else {
                (self.ceiling, self.evidence) = (goal.map(|goal| goal - 1), Evidence::Search);
            }
        }
        Ok(())
    }

    fn finish(self, limit: Option<Limit>) -> Optimum<Vec<i64>> {
        let sign = self.program.sense.sign();
        let ended = if self.best.is_some() { Status::Optimal } else { Status::Infeasible };
        Optimum {
            status: limit.map_or(ended, Status::Stopped),
            value: self.score().map(|score| sign * score),
            bound: self.ceiling.map(|ceiling| sign * ceiling),
            solution: self.best.map(|(values, _)| values),
            evidence: self.evidence,
            method: self.method,
        }
    }
}

fn refused(flaw: check::Flaw) -> Error {
    Error::internal(format!("the checker refused a result of ours: {flaw}"))
}
