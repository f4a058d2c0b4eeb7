//! A seeded walk among sets of disjoint faces, which finds large ones quickly and proves nothing.

use super::candidates::Candidates;
use crate::solve::{Random, Settings};
use std::collections::VecDeque;

/// A face that has been dropped may not come back for this many steps.
const TABU_STEPS: usize = 7;
/// Each step draws this many faces and takes the one that is least in the way of others.
const DRAWS: usize = 6;
/// One step in this many may drop two faces for one, to leave a plateau.
const STEPS_PER_KICK: usize = 40;

pub struct LocalSearch<'a> {
    candidates: &'a Candidates,
    /// The members of each clique as bits, if that is smaller than their list.
    dense: Vec<Option<Vec<u64>>>,
    /// The chosen faces, each with the bits of all that conflict with it, itself among them.
    chosen: Vec<(usize, Vec<u64>)>,
    tabu: VecDeque<usize>,
    /// Faces that are out for good.
    banned: Vec<usize>,
    random: Random,
    words: usize,
}

impl<'a> LocalSearch<'a> {
    pub fn new(candidates: &'a Candidates) -> Self {
        let words = candidates.len().div_ceil(64);
        let as_bits = |members: &[u32]| {
            let mut bits = vec![0; words];
            members.iter().for_each(|&face| insert(&mut bits, face as usize));
            bits
        };
        let dense =
            candidates.members().iter().map(|members| (members.len() > words).then(|| as_bits(members)));
        Self {
            candidates,
            dense: dense.collect(),
            chosen: Vec::new(),
            tabu: VecDeque::new(),
            banned: Vec::new(),
            random: Random::new(10),
            words,
        }
    }

    /// Walks on, and keeps in `best` any larger set that it meets, until that has `enough` faces.
    ///
    /// Even past a limit it first adds whatever fits, so that there is always something to show.
    pub fn improve(&mut self, best: &mut Vec<usize>, enough: usize, steps: u64, settings: &Settings) {
        for step in 0.. {
            if best.len() >= enough.min(self.candidates.len()) {
                return;
            }
            let grew = self.step();
            if self.chosen.len() > best.len() {
                *best = self.chosen.iter().map(|&(face, _)| face).collect();
            }
            if !grew && (step >= steps || settings.limit().is_some()) {
                return;
            }
        }
    }

    /// Keeps the walk away from a face from now on.
    pub fn ban(&mut self, face: usize) {
        self.chosen.retain(|&(chosen, _)| chosen != face);
        self.banned.push(face);
    }

    /// Adds one of the faces that conflict with the fewest chosen ones, and drops those. Says if there were none.
    fn step(&mut self) -> bool {
        // The faces that conflict with at least one, two and three of the chosen.
        let mut blocked = [(); 3].map(|()| vec![0; self.words]);
        let [once, twice, thrice] = &mut blocked;
        for (_, conflicts) in &self.chosen {
            for (((once, twice), thrice), &word) in
                once.iter_mut().zip(&mut *twice).zip(&mut *thrice).zip(conflicts)
            {
                *thrice |= *twice & word;
                *twice |= *once & word;
                *once |= word;
            }
        }
        let barred =
            self.chosen.iter().map(|&(face, _)| face).chain(self.tabu.iter().chain(&self.banned).copied());
        for face in barred.chain(self.candidates.len()..self.words * 64) {
            blocked.iter_mut().for_each(|bits| insert(bits, face));
        }
        let kick = self.random.below(STEPS_PER_KICK) == 0;
        let mut pools = blocked.iter().enumerate().filter(|&(dropped, _)| !(kick && dropped == 1));
        let face = match pools.find_map(|(_, bits)| self.draw(bits)) {
            Some(face) => face,
            None => self.random.below(self.candidates.len()),
        };
        if self.banned.contains(&face) {
            return false;
        }
        let before = self.chosen.len();
        let dropped =
            self.chosen.extract_if(.., |(_, conflicts)| conflicts[face / 64] >> (face % 64) & 1 == 1);
        self.tabu.extend(dropped.map(|(face, _)| face));
        self.tabu.drain(..self.tabu.len().saturating_sub(TABU_STEPS));
        self.chosen.push((face, self.conflicts(face)));
        self.chosen.len() > before
    }

    /// A face that is not `blocked`, with a bias to those whose facelets are in least demand.
    fn draw(&mut self, blocked: &[u64]) -> Option<usize> {
        let mut free = Vec::new();
        for (index, &word) in blocked.iter().enumerate() {
            let mut bits = !word;
            while bits != 0 {
                free.push(index * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
        let (members, cliques) = (self.candidates.members(), self.candidates.cliques());
        let demand =
            |&face: &usize| cliques[face].iter().map(|&clique| members[clique as usize].len()).sum::<usize>();
        (0..DRAWS.min(free.len())).map(|_| free[self.random.below(free.len())]).min_by_key(demand)
    }

    fn conflicts(&self, face: usize) -> Vec<u64> {
        let mut bits = vec![0; self.words];
        for &clique in &self.candidates.cliques()[face] {
            match &self.dense[clique as usize] {
                Some(members) => bits.iter_mut().zip(members).for_each(|(word, more)| *word |= more),
                None => self.candidates.members()[clique as usize]
                    .iter()
                    .for_each(|&other| insert(&mut bits, other as usize)),
            }
        }
        bits
    }
}

fn insert(bits: &mut [u64], position: usize) {
    bits[position / 64] |= 1 << (position % 64);
}
