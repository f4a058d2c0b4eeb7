//! One pass of a beam search. It keeps the partial packings whose open items have the most live options.
//!
//! The sum of the logarithms of those numbers is high when the open region is compact and has no narrow places.

use super::level::Level;
use super::pieces::Pieces;
use super::score::UNIT;
use crate::model::Entry;
use crate::solve::cover::problem::Problem;
use crate::solve::random::mix;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::sync::Arc;

/// A level has at least so many nodes, if it can.
const NARROWEST: usize = 3;
/// The pieces learn from the moves at so many of the best nodes of each level.
const OBSERVED: usize = 4;
/// There is memory for so many moves to each node.
const MOVES_PER_NODE: usize = 16;

#[derive(Clone, Copy)]
struct Node {
    score: i64,
    /// The part of that which is for the pieces that it has used.
    spent: i64,
    /// Of the items in use.
    hash: u64,
    /// To branch on.
    item: usize,
    /// Where its tables are in the level.
    place: usize,
    /// Its last step in [`Beam::steps`], or beyond them all for the root.
    step: u32,
}

/// A guess at the score of a child, the rank of its parent, and its option.
type Move = (i64, u32, u32);

pub enum Progress {
    Going,
    Solved(Vec<u32>),
    /// The options of the best node of the last level.
    Stuck(Vec<u32>),
}

/// How wide a beam may be.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub work_per_level: u64,
    pub levels: usize,
    pub memory: usize,
}

pub struct Beam {
    problem: Arc<Problem>,
    /// For each item, its number as a piece.
    piece_numbers: Vec<Option<u32>>,
    /// The best first.
    nodes: Vec<Node>,
    level: Level,
    next: Level,
    /// An option, and the step before it.
    steps: Vec<(u32, u32)>,
    seed: u64,
    work_per_level: u64,
    widest: usize,
}

impl Beam {
    /// For a problem whose root is neither a solution nor a dead end.
    pub fn new(
        problem: Arc<Problem>,
        piece_numbers: Vec<Option<u32>>,
        seed: u64,
        allowed: Allowance,
    ) -> Self {
        let level = Level::new(&problem);
        let item =
            level.outlook(&piece_numbers, 0).and_then(|outlook| outlook.item).expect("the root is open");
        // There are two levels, and vectors grow by doubling.
        let bytes = 2 * (2 * level.bytes_per_node() + 8 * allowed.levels + 32 * MOVES_PER_NODE);
        Self {
            nodes: vec![Node { score: 0, spent: 0, hash: 0, item, place: 0, step: u32::MAX }],
            next: level.clone(),
            steps: Vec::new(),
            work_per_level: allowed.work_per_level,
            widest: (allowed.memory.min(1 << 30) / bytes).max(NARROWEST),
            problem,
            piece_numbers,
            level,
            seed,
        }
    }

    /// Moves one level down, and gives the work that it took.
    pub fn advance(&mut self, pieces: &mut Pieces) -> (Progress, u64) {
        self.next.truncate(0);
        self.next.work = 0;
        let mut moves = self.moves(pieces);
        moves.sort_unstable_by_key(|&choice| Reverse(choice));
        let (mut nodes, mut seen) = (Vec::new(), FxHashSet::default());
        for (_, parent, option) in moves {
            if nodes.len() >= self.widest
                || (self.next.work > self.work_per_level && nodes.len() >= NARROWEST)
            {
                break;
            }
            let (parent, entries) = (self.nodes[parent as usize], self.problem.entries(option));
            let hash = entries.iter().map(key).fold(parent.hash, u64::wrapping_add);
            if !seen.insert(hash) {
                continue;
            }
            self.next.push(&self.problem, &self.level, parent.place, option);
            let Some(outlook) = self.next.outlook(&self.piece_numbers, nodes.len()) else {
                self.next.truncate(nodes.len());
                continue;
            };
            let step = self.steps.len() as u32;
            self.steps.push((option, parent.step));
            let Some(item) = outlook.item else { return (Progress::Solved(self.path(step)), self.next.work) };
            let spent = parent.spent + self.piece_of(option).map_or(0, |piece| pieces.worth(piece));
            nodes.push(Node { score: outlook.score - spent, spent, hash, item, place: nodes.len(), step });
        }
        if nodes.is_empty() {
            return (Progress::Stuck(self.path(self.nodes[0].step)), self.next.work);
        }
        nodes.sort_by_key(|node| Reverse(node.score));
        self.nodes = nodes;
        std::mem::swap(&mut self.level, &mut self.next);
        (Progress::Going, self.level.work)
    }

    fn piece_of(&self, option: u32) -> Option<u32> {
        self.problem.entries(option).iter().find_map(|entry| self.piece_numbers[entry.item.index()])
    }

    /// The moves from the best nodes. The guess is the parent's score without the items that the move covers.
    fn moves(&mut self, pieces: &mut Pieces) -> Vec<Move> {
        let (mut moves, mut fits) = (Vec::new(), Vec::new());
        for (rank, node) in self.nodes.iter().enumerate() {
            let is_enough =
                2 * self.next.work > self.work_per_level || moves.len() > MOVES_PER_NODE * self.widest;
            if is_enough && rank >= NARROWEST {
                break;
            }
            let (column, before) = (&self.problem.columns[node.item], moves.len());
            fits.clear();
            for option in self.level.live_options(node.place, column) {
                let (mut fit, mut piece) = (0, None);
                for item in self.problem.entries(option).iter().map(|entry| entry.item.index()) {
                    match self.piece_numbers[item] {
                        None => fit -= self.level.term(node.place, item),
                        number => piece = number,
                    }
                }
                fits.extend(piece.map(|piece| (piece, fit)));
                let noise = (mix(self.seed ^ node.hash ^ u64::from(option)) % (UNIT as u64 / 4)) as i64;
                let guess = node.score + fit + noise - piece.map_or(0, |piece| pieces.worth(piece));
                moves.push((guess, rank as u32, option));
            }
            self.next.work +=
                (column.len() + (moves.len() - before) * (40 + 4 * self.problem.longest_option)) as u64;
            if rank < OBSERVED && self.piece_numbers[node.item].is_none() && !fits.is_empty() {
                let items = self.piece_numbers.iter().enumerate();
                let left =
                    items.filter_map(|(item, piece)| piece.filter(|_| self.level.is_needy(node.place, item)));
                pieces.observe(&fits, left);
            }
        }
        moves
    }

    fn path(&self, last: u32) -> Vec<u32> {
        let step = |number: u32| self.steps.get(number as usize);
        let steps = std::iter::successors(step(last), |&&(_, before)| step(before));
        let mut path: Vec<u32> = steps.map(|&(option, _)| option).collect();
        path.reverse();
        path
    }
}

fn key(entry: &Entry) -> u64 {
    mix((entry.item.index() as u64 + 1) | (entry.colour.map_or(0, |colour| colour.index() as u64 + 1) << 32))
}
