//! What a saved optimum says, and what became of it.

use super::{Answer, Decimal, Evidence, Objective};

/// A result of optimising, from any source. None of it is trusted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct OptimumClaim {
    /// What was optimised. If it is not stated, [`Objective::default_for`] applies.
    pub objective: Option<Objective>,
    /// The best solution found.
    pub solution: Option<Answer>,
    /// That solution's value.
    pub value: Option<Decimal>,
    /// No solution is better than this.
    pub bound: Option<Decimal>,
    /// No solution is better than the one given.
    pub optimal: bool,
    /// There is no solution.
    pub infeasible: bool,
    /// There are ever better solutions, by steps of the ray.
    pub unbounded: bool,
    pub ray: Option<Answer>,
}

/// How much of an [`OptimumClaim`] was confirmed, when none of it was found to be false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OptimumVerdict {
    /// The objective by which it was judged.
    pub objective: Objective,
    /// The value of its solution, which the checker has accepted.
    pub value: Option<i128>,
    /// The tightest bound that it claims.
    pub bound: Option<i128>,
    /// The decimal places that both are counted in.
    pub decimals: u32,
    /// Who confirmed that bound, or that there is no solution. Only with [`Evidence::Checker`] is it
    /// checked. `None` if a short search could not settle it.
    pub evidence: Option<Evidence>,
}

impl OptimumVerdict {
    pub fn decimal(&self, number: Option<i128>) -> Option<Decimal> {
        number.map(|number| Decimal::new(number, self.decimals))
    }
}
