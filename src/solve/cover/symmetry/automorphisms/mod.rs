//! Finds symmetries of a bare matrix, by individualisation and refinement.
//!
//! One path singles out points until all differ. Then, from its end back, each other candidate for a point on it
//! is tried, unless a symmetry found already reaches it. When the budget runs out, those found so far stand.

mod graph;

use super::group::Permutation;
use crate::solve::cover::partition::Partition;
use crate::solve::cover::problem::Problem;
use crate::solve::random::mix;
use crate::solve::settings::Settings;
use graph::{Colouring, Graph};
use itertools::Itertools;
use std::sync::Arc;

/// Each step of the path keeps a colouring, and is a level of recursion.
const LONGEST_PATH: usize = 128;

/// Verified symmetries, and a lower bound on the order of the group that they generate.
#[derive(Default)]
pub struct Generators {
    pub permutations: Vec<Permutation>,
    pub order: u64,
    /// What it took to find them.
    pub work: u64,
}

/// A colouring on the first path, and its summary.
struct Refinement {
    colouring: Colouring,
    summary: u64,
    /// The points of the colour that is split next. The path takes the first.
    cell: Vec<usize>,
}

/// Symmetries of the cover. A limit ends the search for them, as the end of the budget does.
pub fn find(problem: &Problem, budget: u64, settings: &Settings) -> Generators {
    let mut found = Generators { permutations: Vec::new(), order: 1, work: 0 };
    let mut graph = Graph::new(problem, budget, settings);
    let Some(path) = first_path(&mut graph) else { return Generators { work: budget - graph.work, ..found } };
    let mut orbits = Partition::new(path[0].colouring.len());
    for (depth, step) in path.iter().enumerate().rev().skip(1) {
        let mut refuted: Vec<usize> = Vec::new();
        for &point in &step.cell[1..] {
            let root = orbits.root(point);
            if graph.work == 0
                || std::iter::once(&step.cell[0]).chain(&refuted).any(|&known| orbits.root(known) == root)
            {
                continue;
            }
            match follow(&mut graph, &path[depth + 1..], &step.colouring, point) {
                Some((points, options)) => {
                    orbits.join_cycles(&points);
                    found.permutations.push(Arc::new(options));
                }
                None => refuted.push(point),
            }
        }
        let root = orbits.root(step.cell[0]);
        let reached = step.cell.iter().filter(|&&point| orbits.root(point) == root).count();
        found.order = found.order.saturating_mul(reached as u64);
    }
    Generators { work: budget - graph.work, ..found }
}

fn first_path(graph: &mut Graph) -> Option<Vec<Refinement>> {
    let (mut colouring, mut path) = (graph.first_colouring(), Vec::new());
    while path.len() < LONGEST_PATH {
        let summary = graph.refine(&mut colouring)?;
        let points = in_order(&colouring);
        let largest = points.chunk_by(|&a, &b| colouring[a] == colouring[b]).max_by_key(|cell| cell.len())?;
        path.push(Refinement { colouring: colouring.clone(), summary, cell: largest.to_vec() });
        if largest.len() == 1 {
            return Some(path);
        }
        single_out(&mut colouring, largest[0]);
    }
    None
}

/// Singles out `point` in place of the first path's, and looks for a symmetry along the rest of that path.
fn follow(
    graph: &mut Graph,
    path: &[Refinement],
    above: &Colouring,
    point: usize,
) -> Option<(Vec<u32>, Vec<u32>)> {
    let mut colouring = above.clone();
    single_out(&mut colouring, point);
    let (step, rest) = path.split_first()?;
    graph.refine(&mut colouring).filter(|&summary| summary == step.summary)?;
    if rest.is_empty() {
        let mut images = vec![0; colouring.len()];
        in_order(&step.colouring)
            .into_iter()
            .zip(in_order(&colouring))
            .for_each(|(from, to)| images[from] = to as u32);
        return graph.verify(&images).map(|options| (images, options));
    }
    let mut cell = colouring.iter().positions(|&colour| colour == step.colouring[step.cell[0]]);
    cell.find_map(|point| (graph.work > 0).then(|| follow(graph, rest, &colouring, point)).flatten())
}

fn single_out(colouring: &mut Colouring, point: usize) {
    colouring[point] = mix(!colouring[point]);
}

fn in_order(colouring: &Colouring) -> Vec<usize> {
    (0..colouring.len()).sorted_by_key(|&point| colouring[point]).collect()
}
