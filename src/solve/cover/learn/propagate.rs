//! Unit propagation over the matrix and the clauses, and the way back.

use super::clauses::{CURSOR, Clauses, HEADER, LENGTH, Watch};
use super::formula::Formula;
use super::literal::Literal;
use super::trail::{FALSE, OPEN, Reason, TRUE, Trail};

/// A literal that is false although a constraint implies it.
#[derive(Clone, Copy)]
pub struct Conflict {
    pub literal: Literal,
    pub reason: Reason,
}

pub struct Propagator {
    pub formula: Formula,
    pub clauses: Clauses,
    pub trail: Trail,
    /// The true literals of each counter.
    counts: Vec<u32>,
    /// How much of the trail the matrix has seen, and the clauses. The matrix goes first: its reasons are shorter.
    matrix_head: usize,
    clause_head: usize,
    pub work: u64,
}

impl Propagator {
    pub fn new(formula: Formula) -> Self {
        let variables = formula.variable_count();
        Self {
            clauses: Clauses::new(variables),
            trail: Trail::new(variables),
            counts: vec![0; formula.counters.len()],
            matrix_head: 0,
            clause_head: 0,
            work: 0,
            formula,
        }
    }

    /// Applies the counters that allow no literal at all, which no assignment would wake.
    pub fn begin(&mut self) {
        for counter in 0..self.counts.len() as u32 {
            if self.formula.counters[counter as usize].most == 0 {
                self.saturate(counter);
            }
        }
    }

    pub fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            while self.matrix_head < self.trail.length {
                self.matrix_head += 1;
                self.follow_matrix(self.trail.literals[self.matrix_head - 1])?;
            }
            while self.matrix_head == self.trail.length {
                if self.clause_head == self.trail.length {
                    return Ok(());
                }
                self.clause_head += 1;
                self.visit_watches(!self.trail.literals[self.clause_head - 1])?;
            }
        }
    }

    #[inline(always)]
    fn follow_matrix(&mut self, literal: Literal) -> Result<(), Conflict> {
        if !self.counts.is_empty() {
            self.count(literal)?;
        }
        if !literal.is_positive() && literal.variable() < self.formula.option_count {
            return Ok(());
        }
        let (Self { formula, trail, work, .. }, reason) = (self, Reason::Matrix(!literal));
        let mut imply = |effects: &[Literal], own: u32| {
            *work += 8 + effects.len() as u64;
            if trail.assign_all(effects, reason) == own {
                return Ok(());
            }
            let falsified = effects.iter().filter(|&&other| other != !literal && trail.value(other) == FALSE);
            let earliest = falsified.min_by_key(|&&other| trail.of(other).position);
            Err(Conflict { literal: *earliest.expect("one was counted"), reason })
        };
        imply(&formula.implied[literal.index()], 0)?;
        formula.cliques_of[literal.index()]
            .iter()
            .try_for_each(|&row| imply(&formula.cliques[row as usize], 1))
    }

    /// Every count goes up before any conflict is reported, so that [`Self::backtrack`] can take all of them down.
    fn count(&mut self, literal: Literal) -> Result<(), Conflict> {
        let mut result = Ok(());
        for place in self.formula.counters_of.span(literal.index()) {
            let counter = self.formula.counters_of.values()[place];
            let (count, most) =
                (&mut self.counts[counter as usize], self.formula.counters[counter as usize].most);
            *count += 1;
            self.work += 4;
            if *count > most {
                result = Err(Conflict { literal: !literal, reason: Reason::Counter(counter) });
            } else if *count == most {
                self.saturate(counter);
            }
        }
        result
    }

    fn saturate(&mut self, counter: u32) {
        let literals = &self.formula.counted[counter as usize];
        self.work += 2 * literals.len() as u64;
        for &other in literals {
            if self.trail.value(other) == OPEN {
                self.trail.assign(!other, Reason::Counter(counter));
            }
        }
    }

    #[inline(always)]
    fn visit_watches(&mut self, falsified: Literal) -> Result<(), Conflict> {
        let Self { clauses: Clauses { words, watches, .. }, trail, work, .. } = self;
        *work += 12;
        if watches[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut list = std::mem::take(&mut watches[falsified.index()]);
        let (mut read, mut kept, mut result) = (0, 0, Ok(()));
        *work += 3 * list.len() as u64;
        while let Some(&watch) = list.get(read) {
            read += 1;
            list[kept] = watch;
            kept += 1;
            if trail.value(watch.blocker) == TRUE {
                continue;
            }
            *work += 20;
            let (header, rest) = words[watch.clause as usize..].split_at_mut(HEADER);
            let literals = &mut rest[..header[LENGTH].index()];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
            let value = trail.value(other);
            list[kept - 1].blocker = other;
            if value == TRUE {
                continue;
            }
            let (cursor, is_usable) = (header[CURSOR].index(), |&at: &Literal| trail.value(at) != FALSE);
            let found = (literals[cursor..].iter().position(is_usable).map(|offset| cursor + offset))
                .or_else(|| literals[2..cursor].iter().position(is_usable).map(|offset| 2 + offset));
            if let Some(place) = found {
                let replacement = literals[place];
                header[CURSOR].0 = place as u32;
                if trail.value(replacement) == TRUE {
                    list[kept - 1].blocker = replacement;
                    continue;
                }
                (literals[0], literals[1], literals[place]) = (other, replacement, falsified);
                watches[replacement.index()].push(Watch { blocker: other, clause: watch.clause });
                kept -= 1;
            } else if value == OPEN {
                *work += literals.len() as u64;
                trail.assign(other, Reason::Clause(watch.clause));
            } else {
                result = Err(Conflict { literal: other, reason: Reason::Clause(watch.clause) });
                break;
            }
        }
        list.drain(kept..read);
        watches[falsified.index()] = list;
        result
    }

    /// Shows the false literals that together imply `literal` for `reason`, until `visit` declines one.
    #[inline(always)]
    pub fn all_causes(
        &self,
        literal: Literal,
        reason: Reason,
        mut visit: impl FnMut(Literal) -> bool,
    ) -> bool {
        match reason {
            Reason::Decision => false,
            Reason::Matrix(cause) => visit(cause),
            Reason::Clause(clause) => {
                self.clauses.literals(clause).iter().all(|&other| other == literal || visit(other))
            }
            Reason::Counter(counter) => {
                let before = self.trail.of(literal).position;
                let is_cause = |&&other: &&Literal| {
                    self.trail.value(other) == TRUE && self.trail.of(other).position < before
                };
                let causes = self.formula.counted[counter as usize].iter().filter(is_cause);
                causes.take(self.formula.counters[counter as usize].most as usize).all(|&other| visit(!other))
            }
        }
    }

    pub fn decide(&mut self, literal: Literal) {
        self.trail.decisions.push(self.trail.length as u32);
        self.trail.assign(literal, Reason::Decision);
    }

    /// Undoes all above a level, and shows each literal that loses its value.
    #[inline(always)]
    pub fn backtrack(&mut self, level: u32, mut unassigned: impl FnMut(Literal)) {
        let Some(&start) = self.trail.decisions.get(level as usize) else { return };
        let (Self { trail, formula, counts, matrix_head, .. }, start) = (&mut *self, start as usize);
        for &literal in &trail.literals[start..trail.length] {
            trail.values[literal.index()] = OPEN;
            trail.values[(!literal).index()] = OPEN;
            unassigned(literal);
        }
        if !counts.is_empty() {
            for literal in &trail.literals[start..*matrix_head] {
                formula.counters_of[literal.index()]
                    .iter()
                    .for_each(|&counter| counts[counter as usize] -= 1);
            }
        }
        self.trail.decisions.truncate(level as usize);
        (self.trail.length, self.matrix_head, self.clause_head) = (start, start, start);
    }
}
