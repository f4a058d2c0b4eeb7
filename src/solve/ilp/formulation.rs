//! A program as the search works on it: to be maximised, and without its fixed variables.

use crate::model::Program;
pub use crate::model::{Domain, is_finite};
use num_integer::{Integer, gcd};

#[derive(Clone, Debug)]
pub struct Constraint {
    /// Its number in the proof.
    pub id: u32,
    /// In the order of the variables.
    pub terms: Vec<(u32, i64)>,
    pub min: Option<i128>,
    pub max: Option<i128>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Such rows say what a solution is.
    Stated,
    /// They imply this one, so it can be dropped again.
    Cut,
    /// Each solution that it rules out has a symmetric twin.
    Symmetry,
}

impl Constraint {
    pub fn is_stated(&self) -> bool {
        self.origin == Origin::Stated
    }

    /// The side that a multiplier with this sign weighs.
    pub fn side(&self, sign: i128) -> Option<i128> {
        if sign > 0 { self.max } else { self.min }
    }

    /// The least and the greatest sum, where they are finite.
    pub fn activity(&self, domains: &[Domain]) -> (Option<i128>, Option<i128>) {
        let add = |sum: Option<i128>, coefficient: i64, end: i64| {
            sum.filter(|_| is_finite(end)).map(|sum| sum + i128::from(coefficient) * i128::from(end))
        };
        self.terms.iter().fold((Some(0), Some(0)), |(least, most), &(variable, coefficient)| {
            let (min, max) = domains[variable as usize];
            let (low, high) = if coefficient > 0 { (min, max) } else { (max, min) };
            (add(least, coefficient, low), add(most, coefficient, high))
        })
    }

    pub fn sum_at(&self, point: &[f64]) -> f64 {
        self.terms.iter().map(|&(variable, coefficient)| coefficient as f64 * point[variable as usize]).sum()
    }
}

#[derive(Clone, Debug)]
pub struct Formulation {
    /// The number of each variable in the proof, in rising order.
    pub ids: Vec<u32>,
    pub domains: Vec<Domain>,
    /// A solution scores `offset` and the sum of these times its values. That sum is a multiple of `unit`.
    pub scores: Vec<i64>,
    pub offset: i128,
    pub unit: i128,
    /// The row of the proof that asks for a better score.
    pub objective_id: u32,
    pub rows: Vec<Constraint>,
}

impl Formulation {
    pub fn of(program: &Program) -> Self {
        let rows = program.rows.iter().zip(0..).map(|(row, id)| {
            let mut terms: Vec<_> = row.terms.iter().map(|&(variable, by)| (variable as u32, by)).collect();
            terms.sort_unstable();
            Constraint {
                id,
                terms,
                min: row.min.map(i128::from),
                max: row.max.map(i128::from),
                origin: Origin::Stated,
            }
        });
        let scores: Vec<i64> = program.scores().collect();
        Self {
            ids: (0..scores.len() as u32).collect(),
            domains: program.domains.clone(),
            unit: common_factor(scores.iter().copied()).into(),
            scores,
            offset: program.sense.sign() * program.constant,
            objective_id: program.rows.len() as u32,
            rows: rows.collect(),
        }
    }

    pub fn entries(&self) -> usize {
        self.rows.iter().map(|row| row.terms.len()).sum()
    }

    /// The sum of scores, as the terms of a row.
    pub fn objective_terms(&self) -> Vec<(u32, i64)> {
        (0..).zip(self.scores.iter().copied()).filter(|term| term.1 != 0).collect()
    }

    /// What is left within narrower domains, and the variable that each of its own stands for.
    pub fn within(&self, domains: &[Domain]) -> (Self, Vec<u32>) {
        let is_free = |&variable: &u32| domains[variable as usize].0 < domains[variable as usize].1;
        let kept: Vec<u32> = (0..domains.len() as u32).filter(is_free).collect();
        let mut places = vec![u32::MAX; domains.len()];
        kept.iter().zip(0..).for_each(|(&variable, place)| places[variable as usize] = place);
        let mut part = self.part(&kept, self.rows.iter(), &places, domains);
        let fixed = self.scores.iter().zip(domains).filter(|(_, (min, max))| min == max);
        part.offset = self.offset + fixed.map(|(&by, end)| i128::from(by) * i128::from(end.0)).sum::<i128>();
        (part, kept)
    }

    /// Some variables and rows, with no offset. A variable with no place is fixed.
    pub fn part<'a>(
        &self,
        variables: &[u32],
        rows: impl Iterator<Item = &'a Constraint>,
        places: &[u32],
        domains: &[Domain],
    ) -> Self {
        let own_domains: Vec<Domain> = variables.iter().map(|&at| domains[at as usize]).collect();
        let rows = rows.filter_map(|row| {
            let (mut terms, mut fixed) = (Vec::with_capacity(row.terms.len()), 0);
            for &(variable, coefficient) in &row.terms {
                match places[variable as usize] {
                    u32::MAX => fixed += i128::from(coefficient) * i128::from(domains[variable as usize].0),
                    place => terms.push((place, coefficient)),
                }
            }
            let mut own = Constraint { terms, ..*row };
            let (least, most) = own.activity(&own_domains);
            own.min = row.min.map(|min| min - fixed).filter(|&min| least.is_none_or(|least| least < min));
            own.max = row.max.map(|max| max - fixed).filter(|&max| most.is_none_or(|most| most > max));
            own.min.or(own.max).map(|_| own)
        });
        let scores: Vec<i64> = variables.iter().map(|&at| self.scores[at as usize]).collect();
        Self {
            rows: rows.collect(),
            ids: variables.iter().map(|&at| self.ids[at as usize]).collect(),
            domains: own_domains,
            unit: common_factor(scores.iter().copied()).into(),
            scores,
            offset: 0,
            objective_id: self.objective_id,
        }
    }

    /// The least sum of scores that reaches `goal`.
    pub fn needed(&self, goal: i128) -> i128 {
        Integer::div_ceil(&(goal - self.offset), &self.unit) * self.unit
    }

    /// The greatest score whose sum is at most `sum`.
    pub fn attainable(&self, sum: i128) -> i128 {
        self.offset + sum.div_euclid(self.unit) * self.unit
    }

    /// The score of some values, if they are a solution.
    pub fn score(&self, values: &[i64]) -> Option<i128> {
        let term = |coefficient: i64, value: i64| i128::from(coefficient) * i128::from(value);
        let holds = |row: &Constraint| {
            let sum: i128 = row.terms.iter().map(|&(variable, by)| term(by, values[variable as usize])).sum();
            row.min.is_none_or(|min| sum >= min) && row.max.is_none_or(|max| sum <= max)
        };
        let is_allowed = |(&value, &(min, max)): (&i64, &Domain)| {
            (min..=max).contains(&value) && value.unsigned_abs() <= crate::model::limits::NUMBER as u64
        };
        (values.iter().zip(&self.domains).all(is_allowed)
            && self.rows.iter().all(|row| !row.is_stated() || holds(row)))
        .then(|| self.offset + self.scores.iter().zip(values).map(|(&by, &at)| term(by, at)).sum::<i128>())
    }
}

/// At least 1.
pub fn common_factor(numbers: impl Iterator<Item = i64>) -> i64 {
    let mut factor = 0;
    for number in numbers {
        factor = gcd(factor, number);
        if factor == 1 {
            break;
        }
    }
    factor.max(1)
}
