//! Finds permutations of the variables that keep a program as it is, and rows that rule out all but one of the
//! solutions that they exchange. Without those, each way to number equal bins or colours is searched anew.

use super::formulation::Formulation;
use crate::model::proof::LEADER_PAIRS;
use crate::model::{Cover, Entry, Item, ItemId, Rows, Rule};
use crate::solve::Settings;
use crate::solve::cover::automorphisms;
use crate::solve::cover::partition::Partition;
use crate::solve::cover::problem::Problem;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// A group with no more members than this gets a row for each.
const SMALL_GROUP: usize = 48;
const MOST_CONJUGATES: usize = 2000;

/// The image of each variable.
pub type Permutation = Vec<u32>;

/// Some symmetries, and an order of the variables that they move.
pub struct Symmetries {
    pub order: Vec<u32>,
    pub permutations: Vec<Permutation>,
}

impl Symmetries {
    /// Looks for about so much work.
    pub fn find(formulation: &Formulation, work: usize, settings: &Settings) -> Self {
        let count = formulation.domains.len();
        let found = automorphisms::find(&Problem::new(&as_graph(formulation)), work as u64, settings);
        let generators = found.permutations.iter().map(|options| options[..count].to_vec());
        let generators = generators.filter(|images| !images.is_sorted()).collect_vec();
        let order = order(formulation, &generators);
        let mut permutations = generators.clone();
        let mut seen: FxHashSet<Permutation> = generators.iter().cloned().collect();
        // The conjugates of one exchange of two bins are all the others.
        let most = MOST_CONJUGATES.min(work / (16 * count * generators.len()).max(1));
        for next in 0..most {
            let Some(own) = permutations.get(next).cloned() else { break };
            for by in &generators {
                let mut other = vec![0; count];
                for (variable, &image) in own.iter().enumerate() {
                    match found.order <= SMALL_GROUP as u64 {
                        true => other[variable] = by[image as usize],
                        false => other[by[variable] as usize] = by[image as usize],
                    }
                }
                permutations.extend((!other.is_sorted() && seen.insert(other.clone())).then_some(other));
            }
        }
        if permutations.len() > SMALL_GROUP {
            // A chain of neighbours says as much as all the pairs.
            let mut places = vec![0; count];
            order.iter().enumerate().for_each(|(place, &variable)| places[variable as usize] = place);
            let rank = |images: &Permutation| {
                let first = order.iter().position(|&at| images[at as usize] != at).unwrap_or(0);
                let moved = images.iter().zip(0..).filter(|(image, own)| *image != own).count();
                (first, moved, places[images[order[first] as usize] as usize])
            };
            let ranked = permutations.into_iter().map(|images| (rank(&images), images)).sorted_unstable();
            permutations =
                ranked.dedup_by(|a, b| a.0.0 == b.0.0).map(|own| own.1).take(4 * SMALL_GROUP).collect();
        }
        Self { order, permutations }
    }

    /// The sum that is not negative if the values in the order are no less, as a word, than those of their images.
    pub fn leader_terms(&self, formulation: &Formulation, images: &Permutation) -> Vec<(u32, i64)> {
        let mut pairs = Vec::<(u32, u32)>::new();
        for (variable, image) in
            self.order.iter().map(|&at| (at, images[at as usize])).filter(|pair| pair.0 != pair.1)
        {
            if pairs.contains(&(image, variable)) {
                continue;
            } else if pairs.len() == LEADER_PAIRS
                || !pairs.is_empty() && formulation.domains[variable as usize] != (0, 1)
            {
                break;
            }
            pairs.push((variable, image));
        }
        let terms = pairs
            .iter()
            .rev()
            .zip(0..)
            .flat_map(|(pair, place)| [(pair.0, 1 << place), (pair.1, -1 << place)]);
        let terms = terms
            .sorted_unstable()
            .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        terms.filter(|term| term.1 != 0).collect()
    }
}

/// A cover with the same symmetries, whose first items and options are the variables. Items of their own, told apart
/// by their bounds, stand for each kind of variable, of row and of coefficient.
fn as_graph(formulation: &Formulation) -> Cover {
    let (count, rows) = (formulation.domains.len(), &formulation.rows);
    let mut kinds = FxHashMap::default();
    let mut kind = |key: (u8, Option<i128>, Option<i128>, i64)| {
        let next = count + rows.len() + kinds.len();
        *kinds.entry(key).or_insert(next)
    };
    let (mut options, entry) = (Rows::default(), |item: usize| Entry::from(ItemId(item as u32)));
    for (variable, (&(min, max), &score)) in formulation.domains.iter().zip(&formulation.scores).enumerate() {
        options.push([variable, kind((0, Some(min.into()), Some(max.into()), score))].map(entry));
    }
    for (row, item) in rows.iter().zip(count..) {
        options.push([item, kind((1, row.min, row.max, 0))].map(entry));
        for (coefficient, terms) in &row.terms.iter().sorted_by_key(|term| term.1).chunk_by(|term| term.1) {
            let variables = terms.map(|term| term.0 as usize);
            options.push(variables.chain([item, kind((2, None, None, coefficient))]).map(entry));
        }
    }
    let most = std::iter::repeat_n(1, count)
        .chain(std::iter::repeat_n(2, rows.len()))
        .chain((3..).take(kinds.len()));
    let items = most.map(|max| Item { name: String::new(), rule: Rule::Primary { min: 0, max } }).collect();
    Cover {
        items: Arc::new(items),
        options: Arc::new(options),
        colours: Arc::default(),
        costs: Arc::default(),
    }
}

/// The variables that move, orbit by orbit. First come those that score, and then those that weigh most in their rows.
fn order(formulation: &Formulation, generators: &[Permutation]) -> Vec<u32> {
    let mut orbits = Partition::new(formulation.domains.len());
    generators.iter().for_each(|images| orbits.join_cycles(images));
    let mut weights = vec![0u64; formulation.domains.len()];
    for row in &formulation.rows {
        let largest = row.terms.iter().map(|term| term.1.abs()).max().unwrap_or(1) as f64;
        row.terms
            .iter()
            .for_each(|&(at, by)| weights[at as usize] += (1e6 * by.abs() as f64 / largest) as u64);
    }
    let moved = (0..weights.len()).filter(|&at| generators.iter().any(|images| images[at] != at as u32));
    let key = |&at: &usize| (formulation.scores[at] == 0, !weights[orbits.root(at)], orbits.root(at));
    moved.sorted_by_cached_key(key).map(|variable| variable as u32).collect()
}
