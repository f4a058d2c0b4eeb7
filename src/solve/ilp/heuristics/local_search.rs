//! A walk among values that may break rows, in the manner of feasibility jump. A row that stays broken gains weight.
//! The goal is one more row.

use crate::model::Rows;
use crate::solve::Random;
use crate::solve::ilp::formulation::{Domain, Formulation};

/// The moves that are compared in one step.
const SAMPLE: usize = 24;
/// A wider domain is cut short around the start.
const REACH: i64 = 1 << 20;

#[derive(Clone, Copy)]
struct Row {
    sum: i64,
    min: i64,
    max: i64,
    /// For each unit by which it is broken, and what it gains at a time.
    weight: f32,
    raise: f32,
}

impl Row {
    #[inline(always)]
    fn violation(&self, sum: i64) -> i64 {
        (self.min - sum).max(sum - self.max).max(0)
    }
}

/// A set of numbers, from which one can be drawn.
struct Pool {
    members: Vec<u32>,
    places: Vec<u32>,
}

impl Pool {
    fn new(bound: usize) -> Self {
        Self { members: Vec::new(), places: vec![u32::MAX; bound] }
    }

    #[inline]
    fn set(&mut self, number: u32, is_member: bool) {
        let place = self.places[number as usize];
        if is_member && place == u32::MAX {
            self.places[number as usize] = self.members.len() as u32;
            self.members.push(number);
        } else if !is_member && place != u32::MAX {
            self.places[self.members[self.members.len() - 1] as usize] = place;
            self.places[number as usize] = u32::MAX;
            self.members.swap_remove(place as usize);
        }
    }
}

pub struct LocalSearch {
    pub values: Vec<i64>,
    domains: Vec<Domain>,
    scores: Vec<i64>,
    /// The objective is the last.
    rows: Vec<Row>,
    terms: Rows<(u32, i64)>,
    columns: Rows<(u32, i64)>,
    broken: Pool,
    /// The variables that could score more.
    improvable: Pool,
    /// For each variable, the steps until which it may not fall, and not rise.
    tabu: Vec<[u32; 2]>,
    steps: u32,
    random: Random,
    pub work: usize,
}

impl LocalSearch {
    /// There is none if a sum might not fit in 64 bits.
    pub fn new(formulation: &Formulation, mut values: Vec<i64>, seed: u64) -> Option<Self> {
        let domains = formulation.domains.iter().zip(&mut values).map(|(&(min, max), value)| {
            *value = (*value).clamp(-1 << 50, 1 << 50).clamp(min, max);
            (min.max(*value - REACH), max.min(*value + REACH))
        });
        let domains: Vec<Domain> = domains.collect();
        let stated = formulation.rows.iter().filter(|row| row.is_stated());
        let objective = formulation.objective_terms();
        let (mut rows, mut terms) = (Vec::new(), Rows::default());
        for (own, min, max) in
            stated.map(|row| (&row.terms, row.min, row.max)).chain([(&objective, None, None)])
        {
            let size = |&(at, by): &(u32, i64)| by.abs() as f64 * (values[at as usize].abs() + REACH) as f64;
            (own.iter().map(size).sum::<f64>() < 1e18).then_some(())?;
            let side = |side: Option<i128>, far| side.unwrap_or(far).clamp(-1 << 61, 1 << 61) as i64;
            let raise = own.len() as f32 / own.iter().map(|term| term.1.abs() as f32).sum::<f32>().max(1.0);
            let sum = own.iter().map(|&(at, by)| by * values[at as usize]).sum();
            rows.push(Row {
                sum,
                min: side(min, i128::MIN),
                max: side(max, i128::MAX),
                weight: raise,
                raise,
            });
            terms.push(own.iter().copied());
        }
        let entries =
            terms.iter().zip(0..).flat_map(|(own, row)| own.iter().map(move |e| (e.0 as usize, (row, e.1))));
        let mut walk = Self {
            columns: Rows::grouped(values.len(), entries),
            broken: Pool::new(rows.len()),
            improvable: Pool::new(values.len()),
            tabu: vec![[0; 2]; values.len()],
            scores: formulation.scores.clone(),
            work: 20 * terms.values().len(),
            steps: 0,
            random: Random::new(seed),
            values,
            domains,
            rows,
            terms,
        };
        (0..walk.values.len()).for_each(|variable| walk.shift(variable, 0));
        Some(walk)
    }

    /// Walks until no row is broken and the sum of scores is as `needed`, or `work` is used up.
    pub fn run(&mut self, needed: Option<i128>, work: usize) -> bool {
        let objective = self.rows.len() - 1;
        let row = &mut self.rows[objective];
        row.min = needed.map_or(row.min, |needed| needed.clamp(-1 << 61, 1 << 61) as i64);
        self.broken.set(objective as u32, row.violation(row.sum) > 0);
        while !self.broken.members.is_empty() {
            if self.work >= work {
                return false;
            }
            self.step();
        }
        true
    }

    fn step(&mut self) {
        self.steps += 1;
        let index = self.broken.members[self.random.below(self.broken.members.len())] as usize;
        let (row, is_objective) = (self.rows[index], index == self.rows.len() - 1);
        let lack = if row.sum < row.min { row.min - row.sum } else { row.max - row.sum };
        let count = if is_objective { self.improvable.members.len() } else { self.terms[index].len() };
        let (mut best, mut compared, first) = (None::<(f32, u32, usize, i64)>, 0, self.random.below(count));
        for offset in 0..count {
            let at = if count > 4 * SAMPLE && is_objective {
                self.random.below(count)
            } else {
                (first + offset) % count
            };
            let (variable, coefficient) = match is_objective {
                true => (self.improvable.members[at], self.scores[self.improvable.members[at] as usize]),
                false => self.terms[index][at],
            };
            let (variable, rises) = (variable as usize, (lack > 0) == (coefficient > 0));
            let ((min, max), value) = (self.domains[variable], self.values[variable]);
            let (room, tabu) =
                (if rises { max - value } else { value - min }, self.tabu[variable][usize::from(rises)]);
            self.work += 6;
            if room == 0 || tabu > self.steps {
                continue;
            }
            let size = if room == 1 {
                1
            } else {
                room.min(lack.unsigned_abs().div_ceil(coefficient.unsigned_abs()) as i64)
            };
            let change = if rises { size } else { -size };
            let gain = self.gain(variable, change);
            // Of equals, the one that has rested longest.
            if best.is_none_or(|best| gain > best.0 || gain == best.0 && tabu < best.1) {
                best = Some((gain, tabu, variable, change));
            }
            compared += 1;
            if compared == SAMPLE * if is_objective { 2 } else { 1 } {
                break;
            }
        }
        if let Some((_, _, variable, change)) = best {
            self.shift(variable, change);
            self.tabu[variable][usize::from(change < 0)] = self.steps + 2 + self.random.below(4) as u32;
        }
        if best.is_none_or(|best| best.0 <= 0.0) {
            let is_alone = self.broken.members.len() == 1;
            for &index in self.broken.members.iter().take(64) {
                // The objective is in every move, so it must not outgrow the rows.
                let is_held = index as usize == self.rows.len() - 1 && !is_alone;
                let row = &mut self.rows[index as usize];
                row.weight += if is_held { 0.0 } else { row.raise };
            }
            self.work += 3 * self.broken.members.len().min(64);
        }
        self.work += 40;
    }

    #[inline]
    fn gain(&mut self, variable: usize, change: i64) -> f32 {
        self.work += 10 + 3 * self.columns[variable].len();
        let gains = self.columns[variable].iter().map(|&(index, coefficient)| {
            let row = &self.rows[index as usize];
            row.weight * (row.violation(row.sum) - row.violation(row.sum + coefficient * change)) as f32
        });
        gains.sum()
    }

    fn shift(&mut self, variable: usize, change: i64) {
        self.values[variable] += change;
        for &(index, coefficient) in &self.columns[variable] {
            let row = &mut self.rows[index as usize];
            row.sum += coefficient * change;
            self.broken.set(index, row.violation(row.sum) > 0);
        }
        let ((min, max), value, score) =
            (self.domains[variable], self.values[variable], self.scores[variable]);
        self.improvable.set(variable as u32, score > 0 && value < max || score < 0 && value > min);
        self.work += 8 * self.columns[variable].len();
    }
}
