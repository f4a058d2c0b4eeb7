//! The table of cliques: sets of literals of which a row allows one at most. Larger cliques are cuts.
//!
//! The literal 2v + 1 says that the 0-1 variable v is 1, and 2v that it is 0.

use super::cut::{Cut, Reason};
use crate::model::Rows;
use crate::solve::ilp::formulation::{Domain, Formulation};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

/// The literals among which violated cliques are sought.
const MOST_LITERALS: usize = 2048;

pub struct Cliques {
    pub members: Rows<u32>,
    /// The position of each one's row, its number in the proof, and whether the side is its maximum.
    pub sources: Vec<(usize, u32, bool)>,
    pub of_literal: Rows<u32>,
    /// For each literal, the last search that has met it.
    stamps: Vec<u32>,
    stamp: u32,
    pub work: usize,
}

impl Cliques {
    pub fn new(formulation: &Formulation, domains: &[Domain]) -> Self {
        let (mut members, mut sources) = (Rows::default(), Vec::new());
        for (index, row) in formulation.rows.iter().enumerate().filter(|(_, row)| row.is_stated()) {
            let (least, most) = row.activity(domains);
            let rooms = [row.max.zip(least).map(|(a, b)| a - b), most.zip(row.min).map(|(a, b)| a - b)];
            let largest = row.terms.iter().map(|term| i128::from(term.1.abs())).max().unwrap_or(0);
            for (room, is_max) in rooms.into_iter().zip([true, false]) {
                let Some(room) = room.filter(|&room| room < 2 * largest) else { continue };
                let binaries = row.terms.iter().filter(|term| domains[term.0 as usize] == (0, 1));
                let literals =
                    binaries.map(|&(at, by)| (2 * at + u32::from((by > 0) == is_max), by.abs().into()));
                let literals: Vec<(u32, i128)> =
                    literals.sorted_by_key(|literal| Reverse(literal.1)).collect();
                let size = 1 + literals.windows(2).take_while(|pair| pair[0].1 + pair[1].1 > room).count();
                // Each later literal excludes some of the first.
                let mut allowance = 8 * literals.len();
                for &(last, weight) in literals.iter().skip(size.max(2) - 1) {
                    let others = literals[..size].partition_point(|other| other.1 + weight > room);
                    if others == 0 || others > allowance {
                        break;
                    }
                    allowance -= others;
                    let others =
                        literals[..others].iter().map(|other| other.0).filter(|&other| other != last);
                    members.push(others.chain([last]));
                    sources.push((index, row.id, is_max));
                }
            }
        }
        let pairs = members.iter().zip(0..).flat_map(|(own, at)| own.iter().map(move |&l| (l as usize, at)));
        let of_literal = Rows::grouped(2 * domains.len(), pairs);
        let work = 20 * formulation.entries();
        Self { members, sources, of_literal, stamps: vec![0; 2 * domains.len()], stamp: 0, work }
    }

    /// Stamps the literals that this one excludes.
    fn stamp_neighbours(&mut self, literal: u32) {
        self.stamp += 1;
        for &clique in &self.of_literal[literal as usize] {
            self.members[clique as usize].iter().for_each(|&other| self.stamps[other as usize] = self.stamp);
            self.work += 4 + self.members[clique as usize].len();
        }
        self.stamps[literal as usize] = 0;
    }

    /// Adds literals that exclude all the others, until there is none or `work` is used up.
    pub fn extend(&mut self, clique: &mut Vec<u32>, work: usize) {
        let (last_work, rarest) =
            (self.work + work, clique.iter().min_by_key(|&&l| self.of_literal[l as usize].len()));
        let near = rarest.into_iter().flat_map(|&literal| &self.of_literal[literal as usize]);
        let near = near.flat_map(|&at| &self.members[at as usize]).copied();
        let mut candidates = near.sorted_unstable().dedup().collect_vec();
        self.work += 20 * candidates.len();
        self.stamp += 1;
        clique.iter().for_each(|&literal| self.stamps[literal as usize] = self.stamp);
        candidates.retain(|&literal| self.stamps[literal as usize] != self.stamp);
        // Those with the most cliques are the likeliest to leave room for more.
        candidates.sort_by_key(|&literal| self.of_literal[literal as usize].len());
        let mut tested = 0;
        while !candidates.is_empty() && self.work <= last_work {
            if tested == clique.len() {
                clique.extend(candidates.pop());
            }
            self.stamp_neighbours(clique[tested]);
            candidates.retain(|&literal| self.stamps[literal as usize] == self.stamp);
            tested += 1;
        }
    }

    /// The row that allows one literal of a clique at most. Its reason is worked out only if it `is_proved`.
    pub fn cut(&mut self, clique: &[u32], is_proved: bool) -> Cut {
        let terms = clique.iter().map(|&literal| (literal / 2, if literal % 2 == 1 { 1 } else { -1 }));
        let terms = terms.sorted_unstable().collect_vec();
        let max = 1 - terms.iter().filter(|term| term.1 < 0).count() as i128;
        let mut steps = Vec::new();
        for (index, &literal) in clique.iter().enumerate().skip(1).rev().filter(|_| is_proved) {
            self.stamp += 1;
            clique[..index].iter().for_each(|&other| self.stamps[other as usize] = self.stamp);
            let mut rows = Vec::new();
            for &at in &self.of_literal[literal as usize] {
                let mut is_needed = false;
                for &other in &self.members[at as usize] {
                    is_needed |= std::mem::take(&mut self.stamps[other as usize]) == self.stamp;
                }
                let (_, id, is_max) = self.sources[at as usize];
                rows.extend(is_needed.then_some((id, is_max)));
            }
            steps.push((literal / 2, literal % 2 == 1, rows));
        }
        Cut { terms, max, reason: Reason::Clique(steps) }
    }

    /// Cliques that `point` violates, each grown greedily from one literal.
    pub fn separate(&mut self, point: &[f64], is_proved: bool, work: usize) -> Vec<Cut> {
        let value = |l: u32| if l % 2 == 1 { point[l as usize / 2] } else { 1.0 - point[l as usize / 2] };
        let is_useful =
            |&l: &u32| (1e-4..1.0 - 1e-4).contains(&value(l)) && !self.of_literal[l as usize].is_empty();
        let literals = (0..2 * point.len() as u32).filter(is_useful);
        let literals =
            literals.sorted_by(|&a, &b| value(b).total_cmp(&value(a))).take(MOST_LITERALS).collect_vec();
        let (words, mut places) = (literals.len().div_ceil(64), vec![usize::MAX; 2 * point.len()]);
        literals.iter().enumerate().for_each(|(place, &literal)| places[literal as usize] = place);
        let mut neighbours = vec![vec![0u64; words]; literals.len()];
        for members in self.members.iter() {
            let own = members
                .iter()
                .map(|&l| places[l as usize])
                .filter(|&place| place != usize::MAX)
                .collect_vec();
            for (&a, &b) in own.iter().cartesian_product(&own).filter(|(a, b)| a != b) {
                neighbours[a][b / 64] |= 1 << (b % 64);
            }
            self.work += 2 * members.len() + 2 * own.len() * own.len();
        }
        let mut found = FxHashSet::default();
        for seed in 0..literals.len() {
            let (mut clique, mut common) = (vec![literals[seed]], neighbours[seed].clone());
            while let Some(word) = common.iter().position(|&word| word != 0) {
                let next = 64 * word + common[word].trailing_zeros() as usize;
                clique.push(literals[next]);
                common.iter_mut().zip(&neighbours[next]).for_each(|(word, other)| *word &= other);
                self.work += 20 + words;
            }
            let excess = clique.iter().map(|&literal| value(literal)).sum::<f64>() - 1.0;
            clique.sort_unstable();
            found.extend((excess > 0.02).then_some((Reverse((1e4 * excess) as u32), clique)));
        }
        let (mut cuts, last_work) = (Vec::new(), self.work + work);
        for (_, mut clique) in found.into_iter().sorted_unstable() {
            self.extend(&mut clique, work / 16);
            cuts.push(self.cut(&clique, is_proved));
            if self.work > last_work {
                break;
            }
        }
        cuts
    }
}
