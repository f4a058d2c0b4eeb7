//! Finds each net of a box once, without remembering any.
//!
//! The search peels the box from one square. It takes the next edge of the peeled part, and first keeps it
//! as a crease, then cuts it. A net is reached once for each way to lay it on the box, and only the first
//! of these in the order of the search is reported.

use super::fold::STEPS;
use super::followers::Followers;
use super::forest::Forest;
use super::surface::Surface;
use crate::model::Cell;
use crate::model::net::BoxSize;
use itertools::Itertools;
use std::cmp::Reverse;
use std::ops::Range;

/// The most squares of a box. Poses must fit in 16 bits, and each search holds tables quadratic in this.
pub const MOST_AREA: u64 = 1000;
/// Each subtree with this many squares peeled is a part that one thread takes.
const SQUARES_IN_A_PART: usize = 12;
pub const NODES_BETWEEN_POLLS: u64 = 4096;

/// What the searches for the common nets of some boxes share.
pub struct Boxes {
    /// The first is peeled.
    pub surfaces: Vec<Surface>,
    symmetries: Vec<Vec<u32>>,
}

impl Boxes {
    /// There must be a box, and all must have one area, of at most [`MOST_AREA`].
    pub fn new(sizes: &[BoxSize]) -> Self {
        let sorted = |size: &BoxSize| size.0.into_iter().sorted().collect_array().expect("three sides");
        let sizes = sizes.iter().map(sorted).sorted().dedup();
        // The most symmetric box has the smallest tree.
        let equal_sides = |[a, b, c]: &Cell| Reverse(u8::from(a == b) + u8::from(b == c));
        let surfaces = sizes.sorted_by_key(equal_sides).map(Surface::new).collect_vec();
        Self { symmetries: surfaces[0].symmetries(), surfaces }
    }
}

/// In the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Edge {
    Crease,
    Cut,
    Open,
}

pub enum Event {
    /// [`Unfolder::cells`] is a net.
    Net,
    /// One of this search's parts is over, and another part follows it.
    EndOfPart,
    /// Time to look at the limits.
    Poll,
}

/// A decision, with the lengths of the stacks before it.
struct Choice {
    place: usize,
    frontier: usize,
    decided: usize,
    peeled: usize,
    cuts: usize,
    rivals: Range<usize>,
    is_cut: bool,
}

pub struct Unfolder<'a> {
    surface: &'a Surface,
    symmetries: &'a [Vec<u32>],
    prunes: bool,
    /// A torus too wide for any net to meet itself, with the pose on each spot.
    page: Vec<Option<u16>>,
    width: usize,
    /// The spot and the pose of each square that is peeled.
    peeled: Vec<(usize, usize)>,
    is_peeled: Vec<bool>,
    /// Sides of peeled squares, in the order in which they are decided.
    frontier: Vec<(usize, usize)>,
    edges: Vec<Edge>,
    decided: Vec<u32>,
    cuts: Forest,
    /// Symmetries whose image may yet come first, each with the number of decided edges on which it agrees.
    rivals: Vec<(usize, usize)>,
    live_rivals: usize,
    refoldings: Followers<'a>,
    others: Vec<Followers<'a>>,
    choices: Vec<Choice>,
    descending: bool,
    share: (usize, usize),
    parts: usize,
    nodes: u64,
}

impl<'a> Unfolder<'a> {
    /// Searches the parts whose number leaves `share.0` when divided by `share.1`. Symmetry cuts off
    /// subtrees if `prunes`, and otherwise only single nets.
    pub fn new(boxes: &'a Boxes, prunes: bool, share: (usize, usize)) -> Self {
        let (surface, symmetries) = (&boxes.surfaces[0], &boxes.symmetries[..]);
        let width = (surface.area() + 2).next_power_of_two();
        let mut search = Self {
            surface,
            symmetries,
            prunes,
            page: vec![None; width * width],
            width,
            peeled: Vec::new(),
            is_peeled: vec![false; surface.area()],
            frontier: Vec::new(),
            edges: vec![Edge::Open; surface.ends.len()],
            decided: Vec::new(),
            cuts: Forest::new(surface.area() + 2),
            rivals: (1..symmetries.len()).filter(|_| prunes).map(|symmetry| (symmetry, 0)).collect(),
            live_rivals: 0,
            refoldings: Followers::new(surface, &surface.starts[1..]),
            others: boxes.surfaces[1..].iter().map(|other| Followers::new(other, &other.starts)).collect(),
            choices: Vec::new(),
            descending: true,
            share,
            parts: 0,
            nodes: 0,
        };
        search.put(0, 0);
        search
    }

    /// The squares on the page.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = vec![[0; 3]];
        for choice in self.choices.iter().filter(|choice| !choice.is_cut) {
            let (square, side) = self.frontier[choice.place];
            cells.push(crate::geometry::add(cells[square], STEPS[side]));
        }
        cells
    }

    fn beside(&self, spot: usize, side: usize) -> usize {
        let step = [1, self.width, usize::MAX, self.width.wrapping_neg()][side];
        spot.wrapping_add(step) & (self.page.len() - 1)
    }

    fn edge_at(&self, place: usize) -> u32 {
        let (square, side) = self.frontier[place];
        self.surface.edges[self.peeled[square].1][side]
    }

    fn decide(&mut self, edge: u32, state: Edge) {
        self.edges[edge as usize] = state;
        self.decided.push(edge);
    }

    /// A loop of cuts would part the surface.
    fn cut(&mut self, edge: u32) -> bool {
        self.decide(edge, Edge::Cut);
        self.cuts.join(self.surface.ends[edge as usize])
    }

    /// Peels a square, unless it would touch on the page what it is not joined to on the box.
    fn put(&mut self, spot: usize, pose: usize) -> bool {
        for side in 0..4 {
            let (beyond, edge) = (self.surface.steps[pose][side], self.surface.edges[pose][side]);
            let state = self.edges[edge as usize];
            match self.page[self.beside(spot, side)] {
                Some(there) if u32::from(there) != beyond || state == Edge::Cut => return false,
                _ if state != Edge::Open => {}
                Some(_) => self.decide(edge, Edge::Crease),
                None if !self.is_peeled[beyond as usize / 4] => self.frontier.push((self.peeled.len(), side)),
                // Creases join the squares on both sides, so this closes no loop.
                None => _ = self.cut(edge),
            }
        }
        (self.page[spot], self.is_peeled[pose / 4]) = (Some(pose as u16), true);
        self.peeled.push((spot, pose));
        true
    }

    /// Keeps the next open edge as a crease. Since the cuts have no loop, there is one.
    fn descend(&mut self) -> bool {
        let mut place = self.choices.last().map_or(0, |choice| choice.place + 1);
        while self.edges[self.edge_at(place) as usize] != Edge::Open {
            place += 1;
        }
        let next = self.peeled.len();
        self.choices.push(Choice {
            place,
            frontier: self.frontier.len(),
            decided: self.decided.len(),
            peeled: next,
            cuts: self.cuts.edges(),
            rivals: self.live_rivals..self.rivals.len(),
            is_cut: false,
        });
        let (square, side) = self.frontier[place];
        let (spot, pose) = self.peeled[square];
        // The choice must come before what it forces, for `first_difference`.
        self.decide(self.edge_at(place), Edge::Crease);
        let fits = self.put(self.beside(spot, side), self.surface.steps[pose][side] as usize)
            && self.others.iter_mut().all(|other| other.extend(square, side, next))
            && self.may_be_first();
        if fits {
            self.refoldings.extend(square, side, next);
        }
        fits
    }

    /// Takes back the last crease and cuts there instead. There is none once the search is over.
    fn backtrack(&mut self) -> Option<bool> {
        while self.choices.last()?.is_cut {
            self.choices.pop();
        }
        let choice = self.choices.last_mut()?;
        choice.is_cut = true;
        for edge in self.decided.drain(choice.decided..) {
            self.edges[edge as usize] = Edge::Open;
        }
        for (spot, pose) in self.peeled.drain(choice.peeled..) {
            (self.page[spot], self.is_peeled[pose / 4]) = (None, false);
        }
        self.frontier.truncate(choice.frontier);
        self.cuts.truncate(choice.cuts);
        self.rivals.truncate(choice.rivals.end);
        self.live_rivals = choice.rivals.start;
        let place = choice.place;
        Some(self.cut(self.edge_at(place)) && self.may_be_first())
    }

    /// Two unfoldings part ways in the tree at the first decided edge on which they differ.
    /// Returns its place, and the state that `edges` moved by the symmetry has there.
    fn first_difference(&self, edges: &[Edge], symmetry: usize, from: usize) -> Option<(usize, Edge)> {
        let images = &self.symmetries[symmetry];
        (from..self.decided.len()).find_map(|place| {
            let edge = self.decided[place] as usize;
            let image = edges[images[edge] as usize];
            (image != self.edges[edge]).then_some((place, image))
        })
    }

    fn may_be_first(&mut self) -> bool {
        let live = self.live_rivals..self.rivals.len();
        self.live_rivals = live.end;
        for rival in live {
            let (symmetry, agreed) = self.rivals[rival];
            match self.first_difference(&self.edges, symmetry, agreed) {
                Some((_, Edge::Crease)) => return false,
                Some((_, Edge::Cut)) => {}
                Some((place, Edge::Open)) => self.rivals.push((symmetry, place)),
                None => self.rivals.push((symmetry, self.decided.len())),
            }
        }
        true
    }

    /// Whether no other way to lay the finished net on the box comes earlier.
    fn is_first(&self) -> bool {
        let comes_earlier = |edges: &[Edge]| {
            (0..self.symmetries.len())
                .any(|symmetry| matches!(self.first_difference(edges, symmetry, 0), Some((_, Edge::Crease))))
        };
        let refolded = |poses: &[u16]| {
            let mut edges = self.edges.clone();
            for (&(_, own), &pose) in self.peeled.iter().zip(poses) {
                for (own, edge) in self.surface.edges[own].iter().zip(self.surface.edges[usize::from(pose)]) {
                    edges[edge as usize] = self.edges[*own as usize];
                }
            }
            edges
        };
        (self.prunes || !comes_earlier(&self.edges))
            && !self.refoldings.survivors().any(|poses| comes_earlier(&refolded(poses)))
    }

    /// Moves on to the next part, enters it if it is ours, and says whether the last one was.
    fn begin_part(&mut self) -> bool {
        let (mine, all) = self.share;
        self.descending = self.parts % all == mine;
        self.parts += 1;
        self.parts > 1 && (self.parts - 2) % all == mine
    }
}

impl Iterator for Unfolder<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let area = self.surface.area();
        loop {
            self.nodes += 1;
            if self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) {
                return Some(Event::Poll);
            } else if !self.descending {
                self.descending = self.backtrack()?;
            } else if self.peeled.len() == area {
                self.descending = false;
                if self.is_first() {
                    return Some(Event::Net);
                }
            } else {
                self.descending = self.descend();
                if self.descending && self.peeled.len() == area.min(SQUARES_IN_A_PART) && self.begin_part() {
                    return Some(Event::EndOfPart);
                }
            }
        }
    }
}
