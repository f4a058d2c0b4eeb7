//! The result of an optimisation.

use super::{Backend, Decimal, Error, Limit};
use serde::Serialize;

/// How an optimisation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", content = "limit", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// No solution is better than the one given.
    Optimal,
    /// There is no solution.
    Infeasible,
    /// There are ever better solutions: the one given, plus any multiple of [`Optimum::ray`].
    Unbounded,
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
    /// That solution's value, times 10 to the power [`Self::decimals`].
    pub value: Option<i128>,
    /// No solution is better than this, on the same scale. There is none if the problem is infeasible or unbounded, or
    /// was stopped before it had one.
    pub bound: Option<i128>,
    /// The decimal places of the objective. It is 0 unless some cost or coefficient has a fraction.
    pub decimals: u32,
    /// For an unbounded program, a step that keeps every row and improves the value. The checker has accepted it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ray: Option<T>,
    /// Who vouches for the bound, or for infeasibility.
    pub evidence: Evidence,
    /// The back end that did the work. It is never [`Backend::Auto`].
    pub method: Backend,
}

impl<T> Optimum<T> {
    /// The optimal value, unless the problem is infeasible or unbounded.
    ///
    /// # Errors
    /// If the search was stopped.
    pub fn complete(&self) -> Result<Option<i128>, Error> {
        match self.status {
            Status::Stopped(limit) => Err(Error::stopped(limit)),
            status => Ok(self.value.filter(|_| status == Status::Optimal)),
        }
    }

    /// The value, with its decimal point.
    pub fn decimal_value(&self) -> Option<Decimal> {
        self.value.map(|value| Decimal::new(value, self.decimals))
    }

    /// The bound, with its decimal point.
    pub fn decimal_bound(&self) -> Option<Decimal> {
        self.bound.map(|bound| Decimal::new(bound, self.decimals))
    }

    /// The same result, with its solution and its ray in another form.
    pub(crate) fn map<U>(self, mut change: impl FnMut(T) -> U) -> Optimum<U> {
        let Self { status, solution, value, bound, decimals, ray, evidence, method } = self;
        let (solution, ray) = (solution.map(&mut change), ray.map(change));
        Optimum { status, solution, value, bound, decimals, ray, evidence, method }
    }
}
