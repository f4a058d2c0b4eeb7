//! The literals that are true, in the order in which they became so, and why.

use super::literal::Literal;

pub const TRUE: i8 = 1;
pub const FALSE: i8 = -1;
pub const OPEN: i8 = 0;

/// Why a literal is true, or why there is a conflict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Decision,
    /// This false literal, by an exclusion or a colour of the matrix.
    Matrix(Literal),
    /// The clause at a place in the database.
    Clause(u32),
    Counter(u32),
}

#[derive(Clone, Copy)]
pub struct Assignment {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
}

pub struct Trail {
    /// For each literal.
    pub values: Vec<i8>,
    /// For each variable. It is stale unless the variable has a value.
    pub assignments: Vec<Assignment>,
    /// One longer than can be filled, so that a candidate can be written before it is tested.
    pub literals: Vec<Literal>,
    pub length: usize,
    /// The position of each decision.
    pub decisions: Vec<u32>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Self {
            values: vec![OPEN; 2 * variables],
            assignments: vec![Assignment { level: 0, position: 0, reason: Reason::Decision }; variables],
            literals: vec![Literal::default(); variables + 1],
            length: 0,
            decisions: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn value(&self, literal: Literal) -> i8 {
        self.values[literal.index()]
    }

    #[inline(always)]
    pub fn of(&self, literal: Literal) -> &Assignment {
        &self.assignments[literal.variable()]
    }

    #[inline(always)]
    pub fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.literals[self.length] = literal;
        self.record(literal, reason);
    }

    /// Assigns the open ones among some distinct literals, and returns the number that are false.
    ///
    /// Which are open is as hard to predict as a coin, so they are gathered without a branch.
    #[inline(always)]
    pub fn assign_all(&mut self, literals: &[Literal], reason: Reason) -> u32 {
        let (mut end, mut falsified) = (self.length, 0);
        for &literal in literals {
            let value = self.value(literal);
            self.literals[end] = literal;
            end += usize::from(value == OPEN);
            falsified += u32::from(value < OPEN);
        }
        while self.length < end {
            self.record(self.literals[self.length], reason);
        }
        falsified
    }

    #[inline(always)]
    fn record(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = TRUE;
        self.values[(!literal).index()] = FALSE;
        self.assignments[literal.variable()] =
            Assignment { level: self.level(), position: self.length as u32, reason };
        self.length += 1;
    }
}
