//! The report of a plan for some shards.

use super::claims::Claims;
use crate::run::ShardPlan;
use serde::Serialize;
use std::fmt;

/// What a plan does with its shards. It is displayed as `tenfold plan` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename = "complete")]
#[non_exhaustive]
pub struct PlanReport {
    /// The number of shards.
    pub shards: usize,
    /// Those that have a part of the raw count.
    pub busy_shards: usize,
    /// There are none: the proofs of the shards cover their plan.
    #[serde(flatten)]
    pub claims: Claims,
}

impl PlanReport {
    /// The report of this plan.
    pub fn new(plan: &ShardPlan) -> Self {
        Self { shards: plan.shards(), busy_shards: plan.busy_shards(), claims: Claims::default() }
    }
}

impl fmt::Display for PlanReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.busy_shards, self.shards) {
            (0, _) => write!(out, "there is no solution, so no shard has anything to count"),
            (1, 2..) => write!(out, "the count is not split: one of the {} shards does it all", self.shards),
            (busy, shards) => write!(out, "the count is split among {busy} of {shards} shards"),
        }
    }
}
