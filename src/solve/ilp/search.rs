//! An exact search for the solutions of a program: halve a domain, then narrow the others to fit.
//!
//! A term is at most 10^30 in size, so sums of up to 10^8 terms fit in `i128`.

use crate::model::{Program, Rows};
use num_integer::gcd;
use std::collections::VecDeque;

/// Where [`Search::advance`] came to rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SearchStop {
    Solution(Vec<i64>),
    Paused,
    Exhausted,
}

/// The sum of `coefficient * variable` is at most `max`.
struct Inequality {
    terms: Vec<(usize, i64)>,
    max: i128,
}

impl Inequality {
    /// Divides by the coefficients' common factor, and rounds the maximum down.
    fn new(terms: &[(usize, i64)], sign: i64, max: i128) -> Self {
        let factor = terms.iter().fold(0, |factor, &(_, coefficient)| gcd(factor, coefficient.abs())).max(1);
        let terms = terms.iter().map(|&(variable, coefficient)| (variable, sign * coefficient / factor));
        Self { terms: terms.collect(), max: max.div_euclid(factor.into()) }
    }
}

type Domain = (i64, i64);

/// The half of a domain that is yet to be tried.
struct Alternative {
    variable: usize,
    domain: Domain,
    trail_length: usize,
}

/// A depth-first search that can be paused anywhere.
pub(crate) struct Search {
    inequalities: Vec<Inequality>,
    /// Row `2v` lists the inequalities that a rise in the minimum of variable `v` tightens, and row `2v + 1`
    /// those that a fall in its maximum does.
    watchers: Rows<usize>,
    upper_half_first: Vec<bool>,
    domains: Vec<Domain>,
    /// The domains to restore on the way back.
    trail: Vec<(usize, Domain)>,
    /// Where each variable was last put on the trail.
    saved_at: Vec<usize>,
    alternatives: Vec<Alternative>,
    pending: VecDeque<usize>,
    is_pending: Vec<bool>,
    /// The variables before this one have their values.
    first_open: usize,
    must_backtrack: bool,
}

impl Search {
    /// Finds every solution, in lexicographic order.
    pub fn all(program: &Program) -> Self {
        Self::new(program, None, vec![false; program.domains.len()])
    }

    /// Finds the solutions whose objective, as one to maximise, is at least `goal`; promising ones first.
    pub fn reaching(program: &Program, goal: Option<i128>) -> Self {
        let sign = program.sense.sign() as i64;
        let terms: Vec<_> =
            program.objective.iter().copied().enumerate().filter(|term| term.1 != 0).collect();
        let goal = goal.map(|goal| Inequality::new(&terms, -sign, -goal));
        Self::new(program, goal, program.objective.iter().map(|&cost| sign * cost > 0).collect())
    }

    fn new(program: &Program, goal: Option<Inequality>, upper_half_first: Vec<bool>) -> Self {
        let mut inequalities = Vec::from_iter(goal);
        let mut sides_cross = false;
        for row in &program.rows {
            let upper = row.max.map(|max| Inequality::new(&row.terms, 1, max.into()));
            let lower = row.min.map(|min| Inequality::new(&row.terms, -1, -i128::from(min)));
            // Narrowing would refute the likes of `2x - 2y = 1` only one value at a time.
            sides_cross |= upper.as_ref().zip(lower.as_ref()).is_some_and(|(up, low)| up.max < -low.max);
            inequalities.extend(upper.into_iter().chain(lower));
        }
        let watches = inequalities.iter().enumerate().flat_map(|(index, inequality)| {
            let end = |&(variable, coefficient): &(usize, i64)| 2 * variable + usize::from(coefficient < 0);
            inequality.terms.iter().map(move |term| (end(term), index))
        });
        Self {
            watchers: Rows::grouped(2 * program.domains.len(), watches),
            upper_half_first,
            domains: program.domains.clone(),
            trail: Vec::new(),
            saved_at: vec![0; program.domains.len()],
            alternatives: Vec::new(),
            pending: (0..inequalities.len()).collect(),
            is_pending: vec![true; inequalities.len()],
            inequalities,
            first_open: 0,
            must_backtrack: sides_cross,
        }
    }

    /// Goes on to the next solution, or until it has looked at about `work` terms.
    pub fn advance(&mut self, mut work: usize) -> SearchStop {
        while work > 0 {
            work -= 1;
            if self.must_backtrack {
                let Some(alternative) = self.alternatives.pop() else { return SearchStop::Exhausted };
                self.take(alternative);
            } else if let Some(index) = self.pending.pop_front() {
                self.is_pending[index] = false;
                work = work.saturating_sub(self.inequalities[index].terms.len());
                self.enforce(index);
            } else if let Some(&(min, max)) = self.domains.get(self.first_open) {
                if min == max {
                    self.first_open += 1;
                } else {
                    self.halve(self.first_open);
                }
            } else {
                self.must_backtrack = true;
                return SearchStop::Solution(self.domains.iter().map(|&(value, _)| value).collect());
            }
        }
        SearchStop::Paused
    }

    fn halve(&mut self, variable: usize) {
        let (min, max) = self.domains[variable];
        let middle = min + (max - min) / 2;
        let (lower, upper) = ((min, middle), (middle + 1, max));
        let (now, later) = if self.upper_half_first[variable] { (upper, lower) } else { (lower, upper) };
        self.alternatives.push(Alternative { variable, domain: later, trail_length: self.trail.len() });
        self.narrow(variable, now);
    }

    fn take(&mut self, Alternative { variable, domain, trail_length }: Alternative) {
        for (variable, domain) in self.trail.drain(trail_length..).rev() {
            self.domains[variable] = domain;
        }
        for index in self.pending.drain(..) {
            self.is_pending[index] = false;
        }
        (self.first_open, self.must_backtrack) = (variable, false);
        self.narrow(variable, domain);
    }

    /// Takes from each variable the values that would break an inequality, whatever the others are.
    fn enforce(&mut self, index: usize) {
        let Inequality { terms, max } = &self.inequalities[index];
        let least = |&(variable, coefficient): &(usize, i64)| {
            let (min, max) = self.domains[variable];
            i128::from(coefficient) * i128::from(if coefficient > 0 { min } else { max })
        };
        let slack = max - terms.iter().map(least).sum::<i128>();
        if slack < 0 {
            self.must_backtrack = true;
            return;
        }
        for term in 0..terms.len() {
            let (variable, coefficient) = self.inequalities[index].terms[term];
            let ((min, max), size) = (self.domains[variable], i128::from(coefficient.abs()));
            if i128::from(max - min) * size > slack {
                let room = (slack / size) as i64;
                self.narrow(variable, if coefficient > 0 { (min, min + room) } else { (max - room, max) });
            }
        }
    }

    fn narrow(&mut self, variable: usize, domain: Domain) {
        let before = std::mem::replace(&mut self.domains[variable], domain);
        // Two rows can wear a wide domain down one value at a time, which must not fill the trail.
        if let Some(last) = self.alternatives.last() {
            let saved_at = self.saved_at[variable];
            if saved_at < last.trail_length
                || self.trail.get(saved_at).is_none_or(|saved| saved.0 != variable)
            {
                self.saved_at[variable] = self.trail.len();
                self.trail.push((variable, before));
            }
        }
        for (end, moved) in [domain.0 != before.0, domain.1 != before.1].into_iter().enumerate() {
            for &index in if moved { &self.watchers[2 * variable + end] } else { &[][..] } {
                if !std::mem::replace(&mut self.is_pending[index], true) {
                    self.pending.push_back(index);
                }
            }
        }
    }
}
