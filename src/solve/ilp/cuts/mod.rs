//! Cutting planes. Floating point picks the rows to add up, and the cut is then worked out in integers.

pub mod cliques;
pub mod cut;
pub mod gomory;
pub mod knapsack;
pub mod rounding;
pub mod selection;
pub mod zero_half;
