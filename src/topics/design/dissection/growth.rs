//! Makes a first cutting, and from a cutting one that takes a move more.

use super::cutting::{HOLE, OUTSIDE, Set, members};
use super::frame::Step;
use super::positions::{ENDLESS, Slide};
use super::repair::Repairer;
use crate::solve::Random;
use itertools::Itertools;

/// The weights of moves that work already, and of those that are new.
const OLD: i32 = 8;
const NEW: i32 = 6;
/// Up to so many pieces, every set is tried for a new move.
const FEW: usize = 8;

/// Pieces that stay together for some number of moves.
pub struct Design {
    /// For each cell.
    pub owners: Vec<u8>,
    /// The pieces that are meant to come out first.
    key: Set,
    /// It is 0 unless they come wholly apart.
    pub level: usize,
    /// The fewest cells that keep a piece in after the last move, and one more if they do not come apart.
    pub gap: i32,
}

/// What is added to a design.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Addition {
    Move,
    MoveAndExit,
    Exit,
}

/// A slide to add, and its cost.
type Choice = (i32, Set, Step);

fn after<const MOST: usize>(mut at: [i32; MOST], set: Set, step: Step) -> [i32; MOST] {
    members(set).for_each(|piece| at[piece] += step.by);
    at
}

impl<const MOST: usize> Repairer<'_, MOST> {
    /// Pieces that come out one after another. If it `hides` the holes, they are as far out of sight as can be.
    pub fn first_design(&mut self, holes: usize, hides: bool, random: &mut Random) -> Option<Design> {
        let (frame, cutting) = (self.cutting.frame, &mut self.cutting);
        cutting.load(&vec![0; frame.cells.len()]);
        for owner in std::iter::repeat_n(HOLE, holes).chain(1..cutting.pieces as u8) {
            let around =
                |cell: i32| frame.sides.iter().filter(|&side| cutting.owner(cell + side) != OUTSIDE).count();
            let free = frame.cells.iter().copied().filter(|&cell| cutting.owner(cell) == 0).collect_vec();
            let mut ranked = free
                .into_iter()
                .map(|cell| (if owner == HOLE && hides { around(cell) } else { 0 }, random.word(), cell))
                .sorted()
                .rev();
            ranked.find(|&(.., cell)| {
                if cutting.is_joint(cell) {
                    return false;
                }
                cutting.give(cell, owner);
                let is_good = owner == HOLE
                    || frame
                        .steps
                        .iter()
                        .any(|&step| cutting.cells_in_way([owner.into(), 0], 0, step, ENDLESS) == 0);
                if !is_good {
                    cutting.give(cell, 0);
                }
                is_good
            })?;
        }
        let (all, key) = (cutting.all(), 1 << random.below(cutting.pieces));
        let is_made = self.positions.plan_disassembly(cutting, [0; MOST], all, OLD)
            && self.repair(&([0; MOST], 0), 30, random);
        let is_even = (0..self.cutting.pieces as u8).all(|piece| self.cutting.size(piece) >= self.smallest);
        (is_made && is_even).then(|| Design { owners: self.cutting.owners(), key, gap: 0, level: 1 })
    }

    /// The allowed slides with the fewest cells in their way, give or take some chance. The first piece is in none.
    fn cheapest(
        &self,
        at: &[i32; MOST],
        (distance, count): (usize, usize),
        random: &mut Random,
        allows: impl Fn(Set, Step) -> bool,
    ) -> Vec<Choice> {
        let (cutting, all) = (&self.cutting, self.cutting.all());
        let sets = if cutting.pieces <= FEW {
            (2..all).step_by(2).collect_vec()
        } else {
            let some = |size: usize| (0..size).fold(0, |set, _| set | 1 << random.below(cutting.pieces));
            let sets =
                members(all).map(|piece| 1 << piece).chain((0..96).map(|number| 2 + number % 3).map(some));
            sets.map(|set| if set & 1 == 1 { all & !set } else { set }).collect()
        };
        let mut best: Vec<Choice> = Vec::new();
        for &step in &cutting.frame.steps {
            let (mut costs, mut clears) = ([[0; MOST]; MOST], [0; MOST]);
            for (a, b) in (1..cutting.pieces).cartesian_product(0..cutting.pieces).filter(|(a, b)| a != b) {
                costs[a][b] = cutting.cells_in_way([a, b], at[a] - at[b], step, distance);
                clears[a] |= Set::from(distance == 1 && cutting.is_clear(a, b, at[a] - at[b] + step.by)) << b;
            }
            for &set in sets.iter().filter(|&&set| members(set).all(|piece| clears[piece] & !set == 0)) {
                let cells: i32 =
                    members(set).map(|a| members(all & !set).map(|b| costs[a][b]).sum::<i32>()).sum();
                let cost = 10 * cells + random.below(60 + 6 * cells as usize) as i32;
                if best.get(count - 1).is_none_or(|last| cost < last.0) && allows(set, step) {
                    best.insert(best.partition_point(|other| other.0 <= cost), (cost, set, step));
                    best.truncate(count);
                }
            }
        }
        best
    }

    /// Plans an addition to a design that holds for so many moves, and changes its cells to suit.
    pub fn extend(
        &mut self,
        design: &Design,
        moves: usize,
        addition: Addition,
        random: &mut Random,
    ) -> Option<Design> {
        self.cutting.load(&design.owners);
        let (all, mut key) = (self.cutting.all(), design.key);
        if addition == Addition::Move && random.below(3) == 0 {
            let other = 1 << random.below(self.cutting.pieces);
            key = if self.positions.plan_disassembly(&mut self.cutting, [0; MOST], all & !other, OLD) {
                other
            } else {
                key
            };
            self.cutting.shorten_plan(0);
        }
        self.positions.search(&mut self.cutting, ([0; MOST], all), moves + 1, None).then_some(())?;
        // Now and then the last move is taken back, since it may be a dead end.
        let kept = moves.saturating_sub(usize::from(addition != Addition::Exit && random.below(5) == 0));
        let list = &self.positions.list;
        let ends = list.iter().positions(|position| position.moves == kept).collect_vec();
        let from = *ends.get(random.below(ends.len()))?;
        let mut known =
            list.iter().filter(|position| position.moves <= kept).map(|position| position.at).collect_vec();
        let (mut at, mut last) = (list[from].at, (list[from].slide.set, list[from].slide.step));
        self.positions.plan(&mut self.cutting, Slide { from, ..Slide::default() }, all, OLD);
        let is_same = |(set, step): (Set, Step), other: (Set, Step)| {
            step.by.abs() == other.1.by.abs() && [set, all & !set].contains(&other.0)
        };
        let (goal_moves, mut exit) = (moves + usize::from(addition != Addition::Exit), None);
        for done in kept + 1..=goal_moves {
            let needs_exit = done == goal_moves && addition == Addition::MoveAndExit;
            let is_new = |set, step| !is_same((set, step), last) && !known.contains(&after(at, set, step));
            let choices = self.cheapest(&at, (1, if needs_exit { 4 } else { 1 }), random, is_new);
            let with_exit = |(cost, set, step): Choice| {
                let exits = needs_exit.then(|| {
                    self.cheapest(&after(at, set, step), (ENDLESS, 1), random, |other, way| {
                        !is_same((other, way), (set, step))
                    })
                });
                let exit = exits.and_then(|mut exits| exits.pop());
                (5 * cost + exit.map_or(0, |exit| exit.0), (set, step), exit)
            };
            (_, last, exit) = choices.into_iter().map(with_exit).min_by_key(|choice| choice.0)?;
            self.cutting.plan_slide(&at, [last.0, all & !last.0], (last.1, 1), NEW);
            at = after(at, last.0, last.1);
            known.push(at);
        }
        if addition == Addition::Exit {
            let is_any = random.below(3) == 0;
            exit = Some(
                self.cheapest(&at, (ENDLESS, 1), random, |set, _| is_any || [key, all & !key].contains(&set))
                    .pop()?,
            );
        }
        if let Some((_, set, step)) = exit {
            self.cutting.plan_slide(&at, [set, all & !set], (step, ENDLESS), NEW);
            key = set;
        }
        let comes_apart = [key, all & !key]
            .into_iter()
            .all(|side| self.positions.plan_disassembly(&mut self.cutting, at, side, OLD));
        (comes_apart && self.repair(&(at, goal_moves), 2, random)).then(|| self.design(key, &at))
    }

    /// The cutting as it is, whose last move leads to this position.
    fn design(&mut self, key: Set, at: &[i32; MOST]) -> Design {
        let (cutting, positions) = (&mut self.cutting, &mut self.positions);
        let all = cutting.all();
        cutting.shorten_plan(0);
        positions.search(cutting, ([0; MOST], all), usize::MAX, None);
        let level = positions.exits.first().map_or(0, |exit| positions.list[exit.from].moves + 1);
        let in_way = |(a, &step): (usize, &Step)| {
            members(all & !(1 << a)).map(|b| cutting.cells_in_way([a, b], at[a] - at[b], step, ENDLESS)).sum()
        };
        let gap: i32 = members(all).cartesian_product(&cutting.frame.steps).map(in_way).min().unwrap_or(0);
        let comes_apart = positions.plan_disassembly(cutting, [0; MOST], all, OLD);
        let (level, gap) = if comes_apart { (level, gap) } else { (0, gap + 1) };
        Design { owners: cutting.owners(), key, level, gap }
    }
}
