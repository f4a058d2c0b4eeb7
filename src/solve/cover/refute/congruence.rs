//! Weights under which every option is a multiple of some number, but what the items need is not.
//!
//! Only items that need an exact number of uses have a weight. Elimination keeps generators of all weightings that the
//! options so far allow. It meets the items in breadth-first order, so that on a board only those of the front count.

use super::Progress;
use crate::solve::cover::problem::Problem;
use std::sync::Arc;

/// Adds a multiple of one weighting to another.
type Addition = fn(&mut [u8], &[u8], u8);

/// The largest powers of the first primes that a byte can take remainders by. They cover all the lower powers.
const MODULI: [(u32, Addition); 4] =
    [(256, add::<256>), (243, add::<243>), (125, add::<125>), (49, add::<49>)];

fn add<const MODULUS: u16>(sum: &mut [u8], other: &[u8], times: u8) {
    for (sum, &other) in sum.iter_mut().zip(other) {
        *sum = ((u16::from(*sum) + u16::from(other) * u16::from(times)) % MODULUS) as u8;
    }
}

/// A weight for a stretch of the items, in the order in which they are met. The others weigh 0.
struct Weighting {
    start: usize,
    weights: Vec<u8>,
}

impl Weighting {
    fn at(&self, place: usize) -> u32 {
        self.weights.get(place.wrapping_sub(self.start)).map_or(0, |&weight| weight.into())
    }

    fn add(&mut self, other: &Self, times: u32, addition: Addition) {
        let lead = self.start.saturating_sub(other.start);
        self.weights.splice(..0, std::iter::repeat_n(0, lead));
        self.start -= lead;
        let offset = other.start - self.start;
        self.weights.resize(self.weights.len().max(offset + other.weights.len()), 0);
        addition(&mut self.weights[offset..], &other.weights, times as u8);
    }
}

pub struct Congruences {
    problem: Arc<Problem>,
    /// The exact items in order, and the place of each item among them.
    items: Vec<usize>,
    places: Vec<Option<usize>>,
    /// In the order in which they are met.
    options: Vec<u32>,
    /// The index of the modulus, the options that are done for it, and the items that those have met.
    round: usize,
    done: usize,
    met: usize,
    generators: Vec<Weighting>,
    memory: usize,
    /// In units of about a nanosecond.
    pub work: u64,
}

impl Congruences {
    pub fn fixed_bytes(problem: &Problem) -> usize {
        9 * problem.option_count() + 32 * problem.item_count()
    }

    /// The generators may take `memory` bytes.
    pub fn new(problem: &Arc<Problem>, memory: usize) -> Self {
        let (mut items, mut places, mut options) = (Vec::new(), vec![None; problem.item_count()], Vec::new());
        let mut is_met = vec![false; problem.option_count()];
        let mut meet = |items: &mut Vec<usize>, item: usize| {
            if places[item].is_none() && problem.bounds[item].0 == problem.bounds[item].1 {
                places[item] = Some(items.len());
                items.push(item);
            }
        };
        let mut visited = 0;
        for first in 0..problem.item_count() {
            meet(&mut items, first);
            while let Some(&item) = items.get(visited) {
                for &option in &problem.columns[item] {
                    if !std::mem::replace(&mut is_met[option as usize], true) {
                        options.push(option);
                        problem.entries(option).iter().for_each(|entry| meet(&mut items, entry.item.index()));
                    }
                }
                visited += 1;
            }
        }
        let problem = Arc::clone(problem);
        Self {
            problem,
            items,
            places,
            options,
            round: 0,
            done: 0,
            met: 0,
            generators: Vec::new(),
            memory,
            work: 0,
        }
    }

    /// Goes on until the work has reached `until`.
    pub fn run(&mut self, until: u64) -> Progress {
        while self.work < until {
            let Some(&(modulus, addition)) = MODULI.get(self.round) else { return Progress::Failed };
            if let Some(&option) = self.options.get(self.done) {
                self.done += 1;
                self.allow(option, modulus, addition);
            } else if let Some(weights) = self.conflicting(modulus) {
                return Progress::Refuted(weights);
            } else {
                (self.round, self.done, self.met) = (self.round + 1, 0, 0);
                self.generators.clear();
            }
        }
        Progress::Paused
    }

    /// Narrows the generators to those of the weightings under which an option weighs 0.
    fn allow(&mut self, option: u32, modulus: u32, addition: Addition) {
        let entries = self.problem.entries(option).iter();
        let places: Vec<usize> = entries.filter_map(|entry| self.places[entry.item.index()]).collect();
        let end = places.iter().fold(self.met, |end, &place| end.max(place + 1));
        let new = std::mem::replace(&mut self.met, end)..end;
        self.generators.extend(new.map(|start| Weighting { start, weights: vec![1] }));
        self.work += 100 + 2 * (places.len() * self.generators.len()) as u64;

        let weigh =
            |generator: &Weighting| places.iter().map(|&place| generator.at(place)).sum::<u32>() % modulus;
        let weights = self.generators.iter().map(weigh).enumerate();
        let mut others: Vec<(usize, u32)> = weights.filter(|&(_, weight)| weight != 0).collect();
        // The weight with the fewest factors of the prime divides all others.
        let divisor = |weight: u32| num_integer::gcd(weight, modulus);
        let rank = |&at: &usize| (divisor(others[at].1), self.generators[others[at].0].weights.len());
        let Some(best) = (0..others.len()).min_by_key(rank) else { return };
        let (index, weight) = others.swap_remove(best);
        let (divisor, empty) = (divisor(weight), Weighting { start: 0, weights: Vec::new() });
        let inverse =
            (1..modulus).find(|times| times * weight % modulus == divisor).expect("it is a unit times that");
        let pivot = std::mem::replace(&mut self.generators[index], empty);
        for &(other, weight) in &others {
            self.generators[other].add(&pivot, (modulus - weight) / divisor * inverse % modulus, addition);
            self.work += 40 + self.generators[other].weights.len() as u64 / 4;
        }
        if divisor > 1 {
            self.generators[index].start = pivot.start;
            self.generators[index].add(&pivot, modulus / divisor, addition);
        }
        if self.generators[index].weights.iter().all(|&weight| weight == 0) {
            self.generators.swap_remove(index);
        }
        self.work += 2 * u64::from(inverse);
        if self.generators.iter().map(|generator| 32 + generator.weights.capacity()).sum::<usize>()
            > self.memory
        {
            self.round = MODULI.len();
        }
    }

    /// Weights under which what the items need is no multiple of the modulus. They are made as small as is easy.
    fn conflicting(&self, modulus: u32) -> Option<Vec<i64>> {
        let need = |generator: &Weighting| {
            let pairs = generator.weights.iter().zip(&self.items[generator.start..]);
            pairs
                .map(|(&weight, &item)| u64::from(weight) * u64::from(self.problem.bounds[item].0 % modulus))
                .sum::<u64>()
        };
        let common = |generator: &Weighting| {
            generator.weights.iter().fold(modulus, |common, &weight| num_integer::gcd(common, weight.into()))
        };
        let conflicts =
            self.generators.iter().filter(|generator| !need(generator).is_multiple_of(modulus.into()));
        let (common, generator) =
            conflicts.map(|found| (common(found), found)).max_by_key(|&(common, _)| common)?;
        let least = i64::from(modulus / common);
        let nearest = |weight: i64| if 2 * weight > least { weight - least } else { weight };
        let weight =
            |place: &Option<usize>| place.map_or(0, |place| nearest((generator.at(place) / common).into()));
        Some(self.places.iter().map(weight).collect())
    }
}
