//! The value that a decision gives a variable.

use super::literal::Literal;

/// Conflicts before the first rephasing. Each later one waits so many more.
const REPHASE_STEP: u64 = 1000;

/// The longest stretch of the trail that has been free of conflict.
struct Record {
    signs: Vec<Option<bool>>,
    length: usize,
}

pub struct Phases {
    /// The last value of each variable. To take an option says far more than to ban it, so they begin as true.
    saved: Vec<bool>,
    /// Since the last rephasing, and since the last one that began afresh.
    target: Record,
    best: Record,
    rephasings: u64,
    due: u64,
}

impl Record {
    fn offer(&mut self, literals: &[Literal]) {
        if literals.len() > self.length {
            self.length = literals.len();
            literals.iter().for_each(|literal| self.signs[literal.variable()] = Some(literal.is_positive()));
        }
    }
}

impl Phases {
    pub fn new(variables: usize) -> Self {
        let record = || Record { signs: vec![None; variables], length: 0 };
        Self {
            saved: vec![true; variables],
            target: record(),
            best: record(),
            rephasings: 1,
            due: REPHASE_STEP,
        }
    }

    pub fn choose(&self, variable: usize) -> Literal {
        let literal = Literal::positive(variable as u32);
        if self.target.signs[variable].unwrap_or(self.saved[variable]) { literal } else { !literal }
    }

    #[inline(always)]
    pub fn save(&mut self, literal: Literal) {
        self.saved[literal.variable()] = literal.is_positive();
    }

    /// Notes literals that hold together without a conflict.
    pub fn offer(&mut self, literals: &[Literal]) {
        self.target.offer(literals);
        self.best.offer(literals);
    }

    pub fn is_rephasing_due(&self, conflicts: u64) -> bool {
        conflicts >= self.due
    }

    /// Goes back to the best values and to the first ones, by turns.
    pub fn rephase(&mut self, conflicts: u64) {
        self.rephasings += 1;
        self.due = conflicts + REPHASE_STEP * self.rephasings;
        if self.rephasings.is_multiple_of(2) {
            self.saved
                .iter_mut()
                .zip(&self.best.signs)
                .for_each(|(saved, best)| *saved = best.unwrap_or(*saved));
        } else {
            self.saved.fill(true);
            self.best.length = 0;
        }
        self.target.signs.fill(None);
        self.target.length = 0;
    }
}
