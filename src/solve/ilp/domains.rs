//! The domains at a node, and their propagation through single rows.

use super::formulation::{Domain, Formulation, is_finite};
use super::log::Log;
use crate::model::Rows;
use crate::model::limits::NUMBER;
use crate::model::proof::TreeStep;
use std::cmp::Reverse;
use std::collections::VecDeque;

/// Stands for a side that a row lacks. No sum comes near it.
const FAR: i128 = 1 << 124;

/// One side of a row. Row r has the halves 2r, for its maximum, and 2r + 1.
#[derive(Clone, Copy)]
struct Half {
    /// What the side leaves, with each variable at the end that suits it.
    room: i128,
    /// With this much room, nothing follows.
    ample: u64,
    /// The ends that are infinite, and so not counted.
    open_ends: u32,
    is_queued: bool,
}

pub struct Domains {
    pub bounds: Vec<Domain>,
    /// The objective comes last. Each has its terms by the most that they can move it, from the largest.
    rows: Rows<Term>,
    ids: Vec<u32>,
    /// The distance between the sides of each row.
    widths: Vec<i128>,
    /// For each variable, the halves that its lower bound takes room from, with the size of its coefficient.
    columns: Rows<(u32, i64)>,
    halves: Vec<Half>,
    needed: i128,
    queue: VecDeque<u32>,
    trail: Vec<(u32, Domain)>,
    pub work: usize,
}

#[derive(Clone, Copy)]
struct Term {
    variable: u32,
    coefficient: i64,
    swing: u64,
}

impl Domains {
    pub fn new(formulation: &Formulation) -> Self {
        let bounds = formulation.domains.clone();
        let objective = formulation.objective_terms();
        let stated = formulation.rows.iter().map(|row| (row.id, &row.terms, row.min, row.max));
        let (mut rows, mut ids, mut widths, mut halves) =
            (Rows::default(), Vec::new(), Vec::new(), Vec::new());
        let mut sorted = Vec::new();
        for (id, terms, min, max) in stated.chain([(formulation.objective_id, &objective, None, None)]) {
            let (min, max) = (min.unwrap_or(-FAR), max.unwrap_or(FAR));
            let mut pair = [max, -min].map(|room| Half { room, ample: 0, open_ends: 0, is_queued: true });
            for &(variable, coefficient) in terms {
                let (low, high) = bounds[variable as usize];
                let swing = high.abs_diff(low).saturating_mul(coefficient.unsigned_abs());
                let swing = if is_finite(low) && is_finite(high) { swing } else { u64::MAX };
                sorted.push(Term { variable, coefficient, swing });
                for (half, by) in pair.iter_mut().zip([coefficient, -coefficient]) {
                    half.ample = half.ample.max(swing);
                    match if by > 0 { low } else { high } {
                        end if is_finite(end) => half.room -= i128::from(by) * i128::from(end),
                        _ => half.open_ends += 1,
                    }
                }
            }
            sorted.sort_by_key(|term| Reverse(term.swing));
            rows.push(sorted.drain(..));
            ids.push(id);
            widths.push(max - min);
            halves.extend(pair);
        }
        let entries = rows.iter().zip(0..).flat_map(|(terms, row): (&[Term], u32)| {
            terms.iter().map(move |&Term { variable, coefficient, .. }| {
                (variable as usize, (2 * row + u32::from(coefficient < 0), coefficient.abs()))
            })
        });
        Self {
            columns: Rows::grouped(bounds.len(), entries),
            queue: (0..halves.len() as u32).collect(),
            work: 30 * rows.values().len(),
            needed: -FAR,
            trail: Vec::new(),
            bounds,
            rows,
            ids,
            widths,
            halves,
        }
    }

    /// Asks for this sum of scores from now on.
    pub fn require(&mut self, needed: i128) {
        let (row, rise) = (self.rows.len() - 1, needed - std::mem::replace(&mut self.needed, needed));
        self.halves[2 * row + 1].room -= rise;
        self.widths[row] -= rise;
    }

    pub fn is_fixed(&self, variable: usize) -> bool {
        self.bounds[variable].0 == self.bounds[variable].1
    }

    pub fn column_length(&self, variable: usize) -> usize {
        self.columns[variable].len()
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn narrowed_since(&self, mark: usize) -> impl Iterator<Item = usize> {
        self.trail[mark..].iter().map(|entry| entry.0 as usize)
    }

    /// Makes the present domains those of mark 0.
    pub fn commit(&mut self) {
        self.trail.clear();
    }

    pub fn undo(&mut self, mark: usize) {
        for index in (mark..self.trail.len()).rev() {
            let (variable, domain) = self.trail[index];
            self.set::<false>(variable as usize, domain);
        }
        self.trail.truncate(mark);
        self.queue.drain(..).for_each(|half| self.halves[half as usize].is_queued = false);
    }

    /// Keeps only the values that also lie in `domain`, unless none would be left.
    #[inline]
    pub fn narrow(&mut self, variable: usize, domain: Domain) -> bool {
        let old = self.bounds[variable];
        let new = (old.0.max(domain.0), old.1.min(domain.1));
        if new.0 <= new.1 && new != old {
            self.trail.push((variable as u32, old));
            self.set::<true>(variable, new);
        }
        new.0 <= new.1
    }

    #[inline(always)]
    fn set<const QUEUES: bool>(&mut self, variable: usize, new: Domain) {
        let old = std::mem::replace(&mut self.bounds[variable], new);
        let finite = |end: i64| if is_finite(end) { end } else { 0 };
        for (flip, sign, old, new) in [(0, 1, old.0, new.0), (1, -1, old.1, new.1)] {
            if old == new {
                continue;
            }
            let step = i128::from(sign * (finite(new) - finite(old)));
            let opened = i32::from(is_finite(old)) - i32::from(is_finite(new));
            for &(index, size) in &self.columns[variable] {
                let half = &mut self.halves[(index ^ flip) as usize];
                half.room -= step * i128::from(size);
                half.open_ends = half.open_ends.wrapping_add_signed(opened);
                if QUEUES && half.is_short() && !std::mem::replace(&mut half.is_queued, true) {
                    self.queue.push_back(index ^ flip);
                }
            }
            self.work += 10 + 2 * self.columns[variable].len();
        }
    }

    /// Narrows the domains until no row has much more to say. Fails if some row cannot be kept.
    pub fn propagate(&mut self, log: &mut Log) -> bool {
        let mut next = Some(self.halves.len() as u32 - 1);
        while let Some(index) = next.take().or_else(|| self.queue.pop_front()) {
            self.halves[index as usize].is_queued = false;
            let (half, mark) = (self.halves[index as usize], self.mark());
            let holds = !half.is_short() || self.apply(index as usize, half);
            if !holds || self.mark() > mark {
                log.push(|| TreeStep::Propagate {
                    row: self.ids[index as usize / 2],
                    is_max: index % 2 == 0,
                });
            }
            if !holds {
                return false;
            }
        }
        true
    }

    fn apply(&mut self, index: usize, Half { room, open_ends, .. }: Half) -> bool {
        if open_ends == 0 && room < 0 {
            return false;
        }
        for at in self.rows.span(index / 2) {
            let Term { variable, coefficient, swing } = self.rows.values()[at];
            if swing < u64::MAX && (open_ends > 0 || i128::from(swing) <= room) {
                break;
            }
            self.work += 2;
            let domain = self.bounds[variable as usize];
            let by = if index.is_multiple_of(2) { coefficient } else { -coefficient };
            let is_open = !is_finite(if by > 0 { domain.0 } else { domain.1 });
            if domain.0 < domain.1 && is_open == (open_ends > 0) {
                let narrowed = narrowed(domain, by.into(), room);
                if is_worthwhile(domain, narrowed) && !self.narrow(variable as usize, narrowed) {
                    return false;
                }
            }
        }
        true
    }

    /// A variable that is not fixed, of a row that some values within the domains would break.
    pub fn unsettled(&mut self) -> Option<usize> {
        self.work += 4 * self.widths.len();
        let is_open = |&row: &usize| {
            let pair = &self.halves[2 * row..2 * row + 2];
            pair.iter().any(|half| half.open_ends > 0 || half.room > self.widths[row])
        };
        let terms = (0..self.widths.len()).filter(is_open).flat_map(|row| &self.rows[row]);
        terms.map(|term| term.variable as usize).find(|&variable| !self.is_fixed(variable))
    }
}

impl Half {
    #[inline(always)]
    fn is_short(&self) -> bool {
        (self.room < self.ample.into() || self.ample == u64::MAX && self.room < FAR / 2)
            && self.open_ends <= 1
    }
}

/// The values that add at most `room` to a sum with this coefficient, over the end that adds least, or over 0 if that
/// end is infinite. No bound goes beyond the limit on numbers.
#[inline]
pub fn narrowed((min, max): Domain, coefficient: i128, room: i128) -> Domain {
    if coefficient < 0 {
        let mirror = |end: i64| if is_finite(end) { -end } else { !end };
        let (low, high) = narrowed((mirror(max), mirror(min)), -coefficient, room);
        return (mirror(high), mirror(low));
    }
    let steps = if (0..coefficient).contains(&room) { 0 } else { room.div_euclid(coefficient) };
    let top = steps.saturating_add(if is_finite(min) { min.into() } else { 0 });
    (min, if top > NUMBER.into() { max } else { max.min(top.max((-NUMBER).into()) as i64) })
}

/// Two rows can take turns to shave single values off wide domains for ever.
fn is_worthwhile(old: Domain, new: Domain) -> bool {
    let (gain, end) =
        if new.0 > old.0 { (new.0.abs_diff(old.0), old.0) } else { (old.1.abs_diff(new.1), old.1) };
    let size = if is_finite(old.0) && is_finite(old.1) { old.1.abs_diff(old.0) } else { end.unsigned_abs() };
    gain > size / 32
}
