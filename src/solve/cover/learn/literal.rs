//! A variable or its negation. The first variables are the options, and the others are pairs of item and colour.

use std::ops::Not;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(pub u32);

impl Literal {
    #[inline(always)]
    pub fn positive(variable: u32) -> Self {
        Self(2 * variable)
    }

    #[inline(always)]
    pub fn variable(self) -> usize {
        self.0 as usize / 2
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
