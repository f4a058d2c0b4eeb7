//! An integer program, its optimum, and the certificate of a bound.

use super::{Backend, Error, Limit, limits};
use num_integer::gcd;
use serde::Serialize;
use std::collections::BTreeMap;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering};

/// A variable of one [`Program`], and of the clones that are made of it afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable {
    index: usize,
    /// No other variable of any program has it.
    serial: u64,
}

impl Variable {
    /// The variable's position in a solution.
    pub fn index(self) -> usize {
        self.index
    }
}

/// The variables that a program has handed out, in order. They have no part in whether two programs are equal.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Issued(Vec<Variable>);

impl PartialEq for Issued {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Issued {
    fn add(&mut self, index: usize) -> Variable {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let variable = Variable { index, serial: NEXT.fetch_add(1, Ordering::Relaxed) };
        self.0.push(variable);
        variable
    }

    fn contains(&self, variable: Variable) -> bool {
        self.0.binary_search(&variable).is_ok()
    }
}

/// Which way the objective should go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// As large as possible.
    Maximise,
    /// As small as possible.
    Minimise,
}

impl Sense {
    /// The factor that turns the objective into one to maximise.
    pub(crate) fn sign(self) -> i128 {
        match self {
            Self::Maximise => 1,
            Self::Minimise => -1,
        }
    }
}

/// `min <= the sum of coefficient * variable <= max`, with each variable at most once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub terms: Vec<(usize, i64)>,
    pub min: Option<i64>,
    pub max: Option<i64>,
}

/// Bounded integer variables, linear rows with integer coefficients, and a linear objective.
///
/// ```
/// use tenfold::{Program, Sense, Solver, Status};
///
/// let mut program = Program::new(Sense::Maximise);
/// let x = program.variable(0..=10, 3)?; // adds 3x to the objective
/// let y = program.variable(0..=10, 2)?;
/// program.row([(x, 2), (y, 1)], ..=7)?;
/// program.row([(x, 1), (y, 3)], ..=9)?;
///
/// let best = Solver::new().optimize_program(&program)?;
/// assert_eq!((best.status, best.value), (Status::Optimal, Some(11)));
/// assert_eq!(best.solution, Some(vec![3, 1]));
/// assert_eq!(program.solutions().count(), 12);
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub(crate) sense: Sense,
    /// The least and the greatest value of each variable.
    pub(crate) domains: Vec<(i64, i64)>,
    pub(crate) objective: Vec<i64>,
    pub(crate) rows: Vec<Row>,
    pub(crate) issued: Issued,
}

impl Program {
    /// A program with no variables.
    pub fn new(sense: Sense) -> Self {
        Self {
            sense,
            domains: Vec::new(),
            objective: Vec::new(),
            rows: Vec::new(),
            issued: Issued::default(),
        }
    }

    /// Takes the most of so many 0-1 variables, and at most one of each clique.
    pub(crate) fn set_packing(variables: usize, cliques: impl Iterator<Item = Vec<usize>>) -> Self {
        let row = |clique: Vec<usize>| Row {
            terms: clique.into_iter().map(|variable| (variable, 1)).collect(),
            min: None,
            max: Some(1),
        };
        Self {
            sense: Sense::Maximise,
            domains: vec![(0, 1); variables],
            objective: vec![1; variables],
            rows: cliques.map(row).collect(),
            issued: Issued::default(),
        }
    }

    /// Adds a variable that takes the given values and has this coefficient in the objective.
    ///
    /// # Errors
    /// If the range is empty, or a number is beyond 10^15 in size.
    pub fn variable(&mut self, values: RangeInclusive<i64>, objective: i64) -> Result<Variable, Error> {
        let (min, max) = values.into_inner();
        if min > max {
            return Err(Error::input(
                format!("the range {min}..={max} is empty"),
                "give the smaller bound first",
            ));
        }
        let (domain, objective) =
            ((in_range(min.into())?, in_range(max.into())?), in_range(objective.into())?);
        self.domains.push(domain);
        self.objective.push(objective);
        Ok(self.issued.add(self.domains.len() - 1))
    }

    /// Requires the sum of `coefficient * variable` to lie in `allowed`, such as `..=1`, `2..` or `5..=5`.
    ///
    /// # Errors
    /// If a variable belongs to another program, or a number is beyond 10^15 in size.
    pub fn row(
        &mut self,
        terms: impl IntoIterator<Item = (Variable, i64)>,
        allowed: impl RangeBounds<i64>,
    ) -> Result<(), Error> {
        let mut sums = BTreeMap::<usize, i64>::new();
        for (variable, coefficient) in terms {
            if !self.issued.contains(variable) {
                let message = "the row names a variable of another program";
                return Err(Error::input(message, "use only what this program returned"));
            }
            let sum = sums.entry(variable.index).or_default();
            *sum = in_range(i128::from(*sum) + i128::from(coefficient))?;
        }
        let end = |bound: Bound<&i64>, inward: i128| match bound {
            Bound::Included(&value) => in_range(value.into()).map(Some),
            Bound::Excluded(&value) => in_range(i128::from(value) + inward).map(Some),
            Bound::Unbounded => Ok(None),
        };
        let (min, max) = (end(allowed.start_bound(), 1)?, end(allowed.end_bound(), -1)?);
        let terms = sums.into_iter().filter(|&(_, coefficient)| coefficient != 0).collect();
        self.rows.push(Row { terms, min, max });
        Ok(())
    }

    /// The greatest common factor of the objective's coefficients, of which every value is a multiple.
    pub(crate) fn objective_unit(&self) -> i64 {
        self.objective.iter().fold(0, |unit, cost| gcd(unit, cost.abs())).max(1)
    }
}

fn in_range(number: i128) -> Result<i64, Error> {
    if number.abs() <= limits::NUMBER.into() {
        return Ok(number as i64);
    }
    Err(Error::input(format!("the number {number} is beyond 10^15 in size"), "scale the program down"))
}

/// One multiplier per row, as fractions over a common denominator. Any values give a true bound.
///
/// A positive one weighs the row's `max` and a negative one its `min`, for the objective as one to maximise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Multipliers {
    pub numerators: Vec<i128>,
    pub denominator: i128,
}

/// How an optimisation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", content = "limit", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// No solution is better than the one given.
    Optimal,
    /// There is no solution.
    Infeasible,
    /// A limit ended the search. The best value and bound so far are given.
    Stopped(Limit),
}

/// Who vouches for a bound, or for infeasibility.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Evidence {
    /// The checker confirmed it in integers.
    Checker,
    /// Our own exhaustive search proved it, in integers.
    Search,
    /// The back end proved it, in floating point.
    Backend,
}

/// The result of an optimisation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Optimum<T> {
    /// How it ended.
    #[serde(flatten)]
    pub status: Status,
    /// The best solution found, which the checker has accepted.
    pub solution: Option<T>,
    /// That solution's value.
    pub value: Option<i128>,
    /// No solution is better than this. An infeasible problem has no bound.
    pub bound: Option<i128>,
    /// Who vouches for the bound, or for infeasibility.
    pub evidence: Evidence,
    /// The back end that did the work. It is never [`Backend::Auto`].
    pub method: Backend,
}
