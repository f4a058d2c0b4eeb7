//! Cuts the top of a search into pieces, level by level, and deals them out.
//!
//! Without a plan every shard does this for itself, so it may cost only a small part of one shard's work. The sizes are
//! rough, but the errors of a shard's many pieces even each other out. For the same work, more pieces do that better than
//! probes of each.

use super::division::{Branch, Cases, DEEPEST_PIECE, leaf};
use super::guess::{Scales, guess_children, guess_starts};
use super::loads::Loads;
use crate::model::ProofWriter;
use crate::model::fingerprint::{Fingerprint, of_words};
use crate::model::proof::Step;
use crate::solve::cover::plan::BREADTH;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::prove::Names;
use crate::solve::cover::reduce::Obstacle;
use crate::solve::cover::search::probe::Prober;
use crate::solve::cover::state::{Choice, State};
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::random::Lots;
use crate::solve::settings::Settings;
use itertools::Itertools;
use std::cmp::Reverse;
use std::sync::Arc;

/// The first pieces may be larger in a tree that branches more than so many ways, by up to this factor. They are
/// many even so, and cutting them is a large part of a short shard's work.
const COARSENING: (f64, f64) = (6.0, 3.0);
/// A shard that can afford it cuts up to this many times as finely.
const MOST_REFINEMENT: f64 = 32.0;
/// That may take one part in this many of its work, and no more than some seconds.
const BALANCING: (f64, f64) = (32.0, 1e10);
/// The whole search is sized by at least and at most so many probes.
const PROBES: (u32, u32) = (2, 256);
const MOST_CHILDREN: usize = 1 << 12;
const MOST_PIECES: usize = 1 << 20;

struct Piece {
    /// The piece that it is a child of, and which child. The starts themselves have none.
    parent: Option<(usize, usize)>,
    depth: usize,
    /// Its likely part of the plain tree.
    size: f64,
    split: Option<Box<Split>>,
    owner: usize,
}

impl Piece {
    fn new(parent: Option<(usize, usize)>, depth: usize, size: f64) -> Self {
        Self { parent, depth, size, split: None, owner: 0 }
    }
}

struct Split {
    /// Items that have one option, with that option.
    forced: Vec<(usize, u32)>,
    /// Child k takes option k after those, and bans the earlier ones.
    options: Vec<u32>,
    /// The item that banning them all leaves short. If there is none, that is a last child.
    exhausted: Option<usize>,
    first_child: usize,
}

pub struct Pieces<'a> {
    starts: &'a [Start],
    /// The starts first.
    pieces: Vec<Piece>,
    state: State,
    /// The work that cutting has taken.
    spent: usize,
    /// The likely work of the whole search.
    pub total: f64,
}

impl<'a> Pieces<'a> {
    /// Cuts until no piece is larger than one part in `wanted`, or finer if the search is long, and gives each piece to
    /// the shard that has least. So many `cutters` have to pay for doing this.
    pub fn new(
        problem: &Arc<Problem>,
        starts: &'a [Start],
        wanted: f64,
        cutters: usize,
        loads: &mut Loads,
        settings: &Settings,
    ) -> Self {
        let mut state = State::new(Arc::clone(problem));
        // So many starts even each other out, and entering them all would take too long.
        let sizes = match starts.len() as f64 > MOST_REFINEMENT * wanted {
            true => starts.iter().map(|start| start.fraction).collect(),
            false => guess_starts(starts, &mut state, settings),
        };
        let roots = sizes.into_iter().map(|size| Piece::new(None, 0, size)).collect();
        let mut all = Self { starts, pieces: roots, state, spent: 0, total: 0.0 };
        all.cut(wanted, None, settings);

        all.total = all.likely_work(cutters, settings);
        let budget = budget(all.total, cutters);
        let room = MOST_PIECES as f64 / (2 * all.pieces.len()) as f64;
        let finer = (budget / all.spent.max(1) as f64).min(MOST_REFINEMENT).min(room);
        if finer > 1.0 {
            all.cut(wanted * finer, Some((2.0 * budget) as usize), settings);
        }

        let scale = all.total / all.mass();
        for index in all.leaves().sorted_by_key(|&index| Reverse(all.pieces[index].size.to_bits())) {
            all.pieces[index].owner = loads.assign(all.pieces[index].size * scale);
        }
        all
    }

    fn leaves(&self) -> impl Iterator<Item = usize> {
        self.pieces.iter().positions(|piece| piece.split.is_none())
    }

    /// The sizes of all the pieces that are not cut.
    fn mass(&self) -> f64 {
        self.leaves().map(|index| self.pieces[index].size).sum()
    }

    /// Probes pieces that are drawn by their sizes, which tells far more than a probe of the root.
    fn likely_work(&self, cutters: usize, settings: &Settings) -> f64 {
        let leaves = self.leaves().collect_vec();
        let lots = Lots::new(leaves.iter().map(|&index| self.pieces[index].size));
        let mut prober = Prober::new(self.state.problem(), settings, BREADTH, 2);
        let mut mean = 0.0;
        for made in 0..PROBES.1 {
            let is_due = made < PROBES.0 || (prober.spent as f64) < budget(mean, cutters) / 4.0;
            if leaves.is_empty() || !is_due || settings.limit().is_some() {
                break;
            }
            mean +=
                (prober.probe_by_lot(&lots, |leaf| self.start(leaves[leaf])) - mean) / f64::from(made + 1);
        }
        mean
    }

    /// The first cutting has no `budget`, since the size of the search is not yet known.
    fn cut(&mut self, wanted: f64, budget: Option<usize>, settings: &Settings) {
        let (mut level, mut splits) = (0..self.pieces.len(), 0);
        while !level.is_empty() {
            let branching = (self.pieces.len() - self.starts.len()) as f64 / splits.max(1) as f64;
            let coarsening = budget.map_or((branching / COARSENING.0).clamp(1.0, COARSENING.1), |_| 1.0);
            let largest = self.mass() / wanted * coarsening;
            let (first, mut scales, mut depths) = (self.pieces.len(), Scales::default(), Vec::new());
            for index in level {
                let Piece { size, depth, ref split, .. } = self.pieces[index];
                let has_room = depth < DEEPEST_PIECE
                    && self.pieces.len() < MOST_PIECES
                    && budget.is_none_or(|budget| self.spent < budget);
                let is_cut = size > largest && split.is_none() && has_room && settings.limit().is_none();
                let Some((taken, guesses)) = is_cut.then(|| self.split(index, settings)).flatten() else {
                    continue;
                };
                splits += 1;
                scales.add(taken, size, guesses.iter().sum());
                depths.resize(depths.len() + guesses.len(), taken);
                let child = |(child, size)| Piece::new(Some((index, child)), depth + 1, size);
                self.pieces.extend(guesses.into_iter().enumerate().map(child));
            }
            for (piece, taken) in self.pieces[first..].iter_mut().zip(depths) {
                piece.size = scales.size(taken, piece.size);
            }
            level = first..self.pieces.len();
        }
    }

    /// Writes the steps that lead to every piece, and returns what lies below each start.
    pub fn write(&mut self, names: &Names, out: &mut ProofWriter) -> Vec<Branch> {
        let mut branches = Vec::new();
        for (index, start) in self.starts.iter().enumerate() {
            names.write_forks(&start.forks, &mut self.state, out);
            branches.push(self.write_piece(index, names, out));
        }
        branches
    }

    /// The pieces of one shard.
    pub fn own(&self, shard: usize) -> Vec<Start> {
        self.leaves()
            .filter(|&index| self.pieces[index].owner == shard)
            .map(|index| self.start(index))
            .collect()
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let starts =
            self.starts.iter().flat_map(|start| [&start.chosen[..], &[u32::MAX], &start.banned, &[u32::MAX]]);
        let pieces = self.pieces.iter().flat_map(|piece| {
            let options = piece.split.iter().flat_map(|split| split.options.iter().copied());
            options.chain([u32::MAX, piece.owner as u32])
        });
        of_words(starts.flatten().copied().chain(pieces))
    }

    fn write_piece(&self, index: usize, names: &Names, out: &mut ProofWriter) -> Branch {
        let piece = &self.pieces[index];
        let Some(Split { forced, options, exhausted, first_child }) = piece.split.as_deref() else {
            return Branch::Piece(leaf(piece.owner, out));
        };
        if !forced.is_empty() {
            out.number(Step::Forced as usize);
            out.number(forced.len());
            forced.iter().for_each(|&(item, _)| out.number(names.item(item)));
        }
        out.number(Step::Cases as usize);
        out.number(options.len());
        let mut children = Vec::new();
        for (&option, child) in options.iter().zip(*first_child..) {
            out.number(names.option(option));
            children.push(self.write_piece(child, names, out));
        }
        match exhausted {
            Some(item) => names.write_obstacle(&Obstacle::Blocked(*item), out),
            None => children.push(self.write_piece(first_child + options.len(), names, out)),
        }
        let forced = forced.iter().map(|&(_, option)| option).collect();
        Branch::Split(Box::new(Cases { forced, options: options.clone(), children }))
    }

    /// Branches as a search would, unless the piece is a single solution. Returns the number of options that the piece
    /// has taken, and a guess at the size of each child.
    fn split(&mut self, index: usize, settings: &Settings) -> Option<(usize, Vec<f64>)> {
        self.start(index).enter(&mut self.state);
        let taken = self.state.path().len();
        let (state, mut forced) = (&mut self.state, Vec::new());
        let (mut options, mut exhausted) = loop {
            let (item, spare) = match state.choose() {
                Choice::Dead => break (Vec::new(), state.first_lacking()),
                Choice::Solved if state.live_count() == 0 => return None,
                Choice::Solved => break (state.live_options().collect(), None),
                Choice::Item { item, spare } => (item, spare as usize),
            };
            match state.live_options_of(item).collect_vec()[..] {
                [only] => {
                    forced.push((item, only));
                    state.take(only);
                }
                ref options => break (options[..options.len().min(spare + 1)].to_vec(), Some(item)),
            }
        };
        if options.len() > MOST_CHILDREN {
            options.truncate(MOST_CHILDREN);
            exhausted = None;
        }
        let (children, work) =
            guess_children(state, &options, options.len() + usize::from(exhausted.is_none()), settings.simd);
        self.spent += work + 2 * state.take_work();
        self.pieces[index].split =
            Some(Box::new(Split { forced, options, exhausted, first_child: self.pieces.len() }));
        Some((taken, children))
    }

    /// A piece as a start of its own.
    fn start(&self, index: usize) -> Start {
        let Some((parent, child)) = self.pieces[index].parent else {
            return Start { forks: Vec::new(), ..self.starts[index].clone() };
        };
        let mut start = self.start(parent);
        let Split { forced, options, .. } =
            self.pieces[parent].split.as_deref().expect("a parent has been split");
        start.chosen.extend(forced.iter().map(|&(_, option)| option).chain(options.get(child).copied()));
        start.banned.extend(&options[..child]);
        start
    }
}

/// The work that each of the `cutters` may spend on a search of `total` work.
fn budget(total: f64, cutters: usize) -> f64 {
    (total / cutters as f64 / BALANCING.0).min(BALANCING.1)
}
