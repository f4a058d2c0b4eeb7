//! One optimisation: our own search keeps the score, whoever finds the solutions.

use crate::check;
use crate::compile::{Encoding, compile};
use crate::model::lowering::Lowered;
use crate::model::{
    Answer, Backend, Cover, Error, Evidence, Limit, Multipliers, Objective, Optimum, Program, Puzzle, Status,
};
use crate::run::program::run_backend;
use crate::solve::Settings;
use crate::solve::ilp::Claim;
use crate::solve::ilp::cheapest::{Cheapest, Methods};
use itertools::Itertools;

/// The turns spent on a bound of our own before a back end starts, in case it runs out of time.
const TURNS_OF_PRICING: usize = 100;
/// The turns spent on trying to confirm or refute what a back end claims.
const TURNS_OF_DOUBT: usize = 40;
/// After a limit, there is no time for the checker to confirm the bound of a matrix with more entries.
const MOST_LATE_ENTRIES: usize = 1 << 20;

pub struct Hints {
    /// They give the best bound.
    pub bounding: Multipliers,
    /// They best narrow a search for a better solution.
    pub probing: Multipliers,
}

pub struct Attempt<'a> {
    puzzle: &'a Puzzle,
    objective: Objective,
    settings: &'a Settings,
    encoding: Box<dyn Encoding>,
    weights: Vec<i64>,
    search: Cheapest,
    /// The back end's claim to have finished stands.
    is_vouched_for: bool,
    method: Backend,
}

impl<'a> Attempt<'a> {
    pub fn new(puzzle: &'a Puzzle, objective: Objective, settings: &'a Settings) -> Result<Self, Error> {
        if matches!(puzzle, Puzzle::Stack(_) | Puzzle::Snake(_)) {
            let message = "every solution of this puzzle uses all its cubes, so none is better than another";
            return Err(Error::input(message, "use `solve` or `count`"));
        }
        let encoding = compile(puzzle, settings)?;
        let weights = encoding.weights(objective);
        let costs = weights.iter().map(|weight| -objective.sense().sign() as i64 * weight).collect_vec();
        let search = Cheapest::new(encoding.cover(), &costs, Methods::ALL, settings);
        Ok(Self {
            puzzle,
            objective,
            settings,
            encoding,
            weights,
            search,
            is_vouched_for: false,
            method: Backend::Search,
        })
    }

    /// Optimises by the back end of the settings, until the optimum is settled or a limit is reached.
    pub fn run(puzzle: &'a Puzzle, objective: Objective, settings: &'a Settings) -> Result<Self, Error> {
        settings.backend.check_installed()?;
        let mut attempt = Self::new(puzzle, objective, settings)?;
        let is_delegated = !matches!(settings.backend, Backend::Auto | Backend::Search);
        if !(is_delegated && attempt.delegate()) {
            attempt.search(usize::MAX);
        }
        Ok(attempt)
    }

    pub fn cover(&self) -> &Cover {
        self.encoding.cover()
    }

    /// The options of the best solution so far.
    pub fn options(&self) -> Option<Vec<u32>> {
        self.search.best().map(|(options, _)| options)
    }

    /// The duals of the items as multipliers for a lowered cover, in which `row_of` gives each item's row.
    pub fn hints(&self, program: &Program, row_of: impl Fn(usize) -> usize) -> Hints {
        let multipliers = |(duals, denominator): (Vec<i128>, i128)| {
            let mut numerators = vec![0; program.rows.len()];
            for (row, price) in duals.into_iter().enumerate().map(|(item, price)| (row_of(item), price)) {
                if price < 0 || program.rows[row].min.is_some() {
                    numerators[row] = price.saturating_neg();
                }
            }
            Multipliers { numerators, denominator }
        };
        Hints {
            bounding: multipliers(self.search.duals()),
            probing: multipliers(self.search.probing_duals()),
        }
    }

    pub fn lowered(&self) -> Lowered {
        self.encoding.cover().lower(self.objective.sense(), &self.weights)
    }

    /// Turns a cost of the search into a value of the objective, and back.
    fn convert(&self, number: i128) -> i128 {
        -self.objective.sense().sign() * number
    }

    fn cost(&self) -> Option<i128> {
        self.search.best().map(|(_, cost)| cost)
    }

    pub fn value(&self) -> Option<i128> {
        self.cost().map(|cost| self.convert(cost))
    }

    /// No solution is better. There is none if the puzzle is known to be infeasible.
    pub fn bound(&self) -> Option<i128> {
        let bound = if self.is_vouched_for { self.cost() } else { self.search.bound() };
        bound.filter(|_| !self.encoding.is_hopeless()).map(|bound| self.convert(bound))
    }

    pub fn search(&mut self, turns: usize) {
        if !self.encoding.is_hopeless() {
            self.search.run(turns);
        }
    }

    /// Hands the problem to the back end, and returns whether that settled it.
    fn delegate(&mut self) -> bool {
        if self.encoding.is_hopeless() {
            return true;
        }
        let program = self.lowered().program;
        self.search.raise_root_bound(TURNS_OF_PRICING);
        let (options, sign) = (self.weights.len(), self.convert(1));
        let (search, mut last_cost) = (&mut self.search, None);
        let claim = run_backend(&program, None, self.settings, |values| {
            last_cost = check::program::value(&program, values).ok().map(|value| sign * value);
            if last_cost.is_some() {
                search.offer(
                    &values[..options]
                        .iter()
                        .positions(|&value| value == 1)
                        .map(|at| at as u32)
                        .collect_vec(),
                );
            }
            last_cost.is_some() && search.is_settled()
        });
        let claimed = match claim {
            Ok(Claim::Optimal) if last_cost.is_some() => last_cost,
            Ok(Claim::Infeasible) => None,
            Ok(Claim::Stopped(_)) => {
                // A back end stops a little early, and the rest of the time is ours.
                self.search(usize::MAX);
                if !self.search.is_settled() {
                    self.method = self.settings.backend;
                }
                return true;
            }
            Ok(Claim::Optimal) | Err(_) => return false,
        };
        self.search(TURNS_OF_DOUBT);
        if self.cost() != claimed || (!self.search.is_settled() && self.settings.limit().is_some()) {
            return false;
        }
        (self.is_vouched_for, self.method) = (!self.search.is_settled(), self.settings.backend);
        true
    }

    /// Who vouches for the bound. The checker does if the duals of the items alone give it.
    pub fn evidence(&self) -> Evidence {
        if self.is_vouched_for {
            return Evidence::Backend;
        }
        let Some(bound) = self.bound() else { return Evidence::Search };
        let program = self.lowered().program;
        if check::bound::bound(&program, &self.hints(&program, |item| item).bounding) == Ok(bound) {
            Evidence::Checker
        } else {
            Evidence::Search
        }
    }

    /// The best solution so far, once the checker has confirmed it and its value.
    pub fn solution(&self) -> Result<Option<Answer>, Error> {
        let Some((options, cost)) = self.search.best() else { return Ok(None) };
        let (answer, value) = (self.encoding.answer(&options), self.convert(cost));
        match check::optimum::value(self.puzzle, self.objective, &answer) {
            Ok(checked) if checked == value => Ok(Some(answer)),
            Ok(checked) => {
                Err(Error::internal(format!("the checker values a solution at {checked}, not {value}")))
            }
            Err(flaw) => Err(Error::internal(format!("the checker refused a solution: {flaw}"))),
        }
    }

    pub fn optimum(&self) -> Result<Optimum<Answer>, Error> {
        let (value, bound) = (self.value(), self.bound());
        let status = match bound {
            None => Status::Infeasible,
            _ if value == bound => Status::Optimal,
            _ => Status::Stopped(self.settings.limit().unwrap_or(Limit::Nodes)),
        };
        let is_overdue =
            matches!(status, Status::Stopped(_)) && self.cover().options.values().len() > MOST_LATE_ENTRIES;
        Ok(Optimum {
            status,
            solution: self.solution()?,
            value,
            bound,
            evidence: if is_overdue && !self.is_vouched_for { Evidence::Search } else { self.evidence() },
            method: self.method,
        })
    }
}
