//! How messages name a placement.

use crate::model::Placement;
use std::fmt;

/// A placement and its position in the answer, which is how messages name it.
#[derive(Clone, Copy)]
pub struct Numbered<'a> {
    pub index: usize,
    pub placement: &'a Placement,
}

impl fmt::Display for Numbered<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "piece `{}` (placement {})", self.placement.piece, self.index + 1)
    }
}
