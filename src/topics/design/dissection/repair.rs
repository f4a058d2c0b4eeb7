//! Hands cells from piece to piece until a plan holds and has no shortcut: a local search by fewest conflicts.

use super::cutting::{Cutting, Demand, HOLE};
use super::positions::{MOST_EXITS, Positions};
use crate::solve::{Random, Settings};

/// How often, in a hundred, a change that raises the cost by one is taken. Each further one multiplies that. Long plans
/// need the first, a cool search. A shape of up to so many cells needs a hot one at times, so its repairs draw lots.
const UPHILL: [u64; 4] = [35, 35, 45, 55];
const SMALL_SHAPE: usize = 150;
/// The trials with no new best cost after which it gives up, in sweeps over all sides of all cells.
const PATIENCE: usize = 8;
/// A cell whose change has opened a shortcut rests for so many changes.
const TENURE: u64 = 60;
/// How many shortcuts are closed in vain before it gives up, and the most that closing one may cost.
const MOST_PLUGS: usize = 3;
const DEAREST_PLUG: i32 = 40;
/// What a piece that is too small is paid for a cell.
const GROWTH: i32 = 6;

pub struct Repairer<'a, const MOST: usize> {
    pub cutting: Cutting<'a, MOST>,
    pub positions: Positions<MOST>,
    /// No piece shrinks below this.
    pub smallest: usize,
    settings: &'a Settings,
    /// For each piece, what the plan demands of it against which other.
    demands: Vec<Vec<(i32, usize, i32)>>,
    /// What each place would cost in each piece.
    conflicts: Vec<[i32; MOST]>,
    resting_until: Vec<u64>,
    changes: u64,
}

/// The position that a plan leads to, and the moves within which there must be no way out or to it.
pub type Goal<const MOST: usize> = ([i32; MOST], usize);

impl<'a, const MOST: usize> Repairer<'a, MOST> {
    pub fn new(cutting: Cutting<'a, MOST>, smallest: usize, settings: &'a Settings) -> Self {
        let places = cutting.frame.places();
        let (demands, conflicts) = (vec![Vec::new(); cutting.pieces], vec![[0; MOST]; places]);
        Self {
            cutting,
            positions: Positions::default(),
            smallest,
            settings,
            demands,
            conflicts,
            resting_until: vec![0; places],
            changes: 0,
        }
    }

    /// It is higher if shortcuts are longer or fewer, and `usize::MAX` if there is none. It is 0 for a loose cutting.
    fn tightness(&mut self, (at, moves): &Goal<MOST>) -> usize {
        let start = ([0; MOST], self.cutting.all());
        if !self.positions.search(&mut self.cutting, start, *moves, Some(at)) {
            return 0;
        }
        let Positions { list, exits, .. } = &self.positions;
        exits.first().map_or(usize::MAX, |exit| (list[exit.from].moves + 1) * 2 * MOST_EXITS - exits.len())
    }

    fn spread(&mut self, cell: i32, piece: u8, sign: i32) {
        for &(offset, other, weight) in self.demands.get(usize::from(piece)).into_iter().flatten() {
            self.conflicts[(cell + offset) as usize][other] += sign * weight;
        }
    }

    fn price(&self, cell: i32, to: u8) -> i32 {
        let conflicts = &self.conflicts[cell as usize];
        conflicts[usize::from(to)] - conflicts[usize::from(self.cutting.owner(cell))]
    }

    /// The cheapest change that closes one of the shortcuts just found. `Err` if the plan itself is that shortcut.
    fn plug(&mut self, random: &mut Random) -> Result<Option<(i32, u8)>, ()> {
        let (planned, all, frame) = (self.cutting.plan.len(), self.cutting.all(), self.cutting.frame);
        self.positions.plan(
            &mut self.cutting,
            self.positions.exits[random.below(self.positions.exits.len())],
            all,
            0,
        );
        let needs = self.cutting.plan[planned..].to_vec();
        self.cutting.shorten_plan(planned);
        let mut best = (DEAREST_PLUG, None);
        for &Demand { pair: [a, b], offset, .. } in &needs {
            for (own, other) in frame.cells.iter().map(|&own| (own, own + offset)) {
                let (cell, to) = match [own, other].map(|place| usize::from(self.cutting.owner(place))) {
                    [owner, _] if owner == a => (other, b as u8),
                    [_, owner] if owner == b => (own, a as u8),
                    _ => continue,
                };
                let from = self.cutting.owner(cell);
                if from >= HOLE || self.cutting.size(from) <= self.smallest {
                    continue;
                }
                let price = self.price(cell, to) + random.below(9) as i32;
                let touches = || frame.sides.iter().any(|side| self.cutting.owner(cell + side) == to);
                if price < best.0 && touches() && !self.cutting.is_joint(cell) {
                    best = (price, Some((cell, to)));
                }
            }
        }
        if needs.is_empty() { Err(()) } else { Ok(best.1) }
    }

    /// A random cell for a piece beside it, if that is allowed and luck takes its price.
    #[inline(always)]
    fn trial(&mut self, uphill: u64, random: &mut Random) -> Option<(i32, u8)> {
        let (frame, word) = (self.cutting.frame, random.word());
        let pick = |list: &[i32], bits: u64| list[((bits & 0xff_ffff) as usize * list.len()) >> 24];
        let cell = pick(&frame.cells, word);
        let (from, to) =
            (self.cutting.owner(cell), self.cutting.owner(cell + pick(&frame.sides, word >> 32)));
        if from == to || from.max(to) >= HOLE {
            return None;
        }
        let [giving, taking] = [from, to].map(|piece| self.cutting.size(piece));
        let price = self.price(cell, to) - if taking < self.smallest { GROWTH } else { 0 };
        let chance = || (0..price.min(40)).fold(1 << 32, |chance: u64, _| chance * uphill / 100);
        let is_barred = giving <= self.smallest.min(taking + 1)
            || price > 24
            || self.resting_until[cell as usize] > self.changes;
        (!is_barred && (price <= 0 || random.word() >> 32 < chance()) && !self.cutting.is_joint(cell))
            .then_some((cell, to))
    }

    /// Whether the plan has come to hold, after at least so many sweeps. No change is kept that makes the cutting less tight.
    pub fn repair(&mut self, goal: &Goal<MOST>, sweeps: usize, random: &mut Random) -> bool {
        let frame = self.cutting.frame;
        self.demands.iter_mut().for_each(Vec::clear);
        for &Demand { pair: [a, b], offset, weight } in &self.cutting.plan {
            self.demands[a].push((offset, b, weight));
            self.demands[b].push((-offset, a, weight));
        }
        // What gathers outside the shape is never read.
        self.conflicts.fill([0; MOST]);
        frame.cells.iter().for_each(|&cell| self.spread(cell, self.cutting.owner(cell), 1));
        self.changes += TENURE;
        let (mut cost, mut tightness, sweep) =
            (self.cutting.cost(), self.tightness(goal), frame.cells.len() * frame.sides.len());
        let (mut lowest, mut since, mut end) = (cost, self.positions.searches, (sweeps + PATIENCE) * sweep);
        let (mut trials, mut plug_due, mut plugs) = (0, 0, 0);
        let uphill = UPHILL[if frame.cells.len() > SMALL_SHAPE { 0 } else { random.below(UPHILL.len()) }];
        while trials < end && tightness > 0 && (trials % (1 << 14) > 0 || self.settings.limit().is_none()) {
            trials += 1;
            if cost == 0 && tightness == usize::MAX && trials >= sweeps * sweep {
                return true;
            }
            let mut plug = None;
            if tightness < usize::MAX && trials >= plug_due {
                (plug_due, tightness) = (trials + 4 * frame.cells.len(), self.tightness(goal));
                if (1..usize::MAX).contains(&tightness) {
                    plugs += 1;
                    let (true, Ok(found)) = (plugs <= MOST_PLUGS, self.plug(random)) else { return false };
                    plug = found;
                }
            }
            let Some((cell, to)) = plug.or_else(|| self.trial(uphill, random)) else { continue };
            let (from, price) = (self.cutting.owner(cell), self.price(cell, to));
            self.changes += 1;
            if self.cutting.give(cell, to) >= since || plug.is_some() {
                let now = self.tightness(goal);
                if now < tightness {
                    self.cutting.give(cell, from);
                    self.resting_until[cell as usize] = self.changes + TENURE;
                    continue;
                } else if now > tightness {
                    (lowest, plug_due, plugs) = (i32::MAX, trials, plugs.saturating_sub(1));
                }
                (since, tightness) = (self.positions.searches, now);
            }
            self.spread(cell, from, -1);
            self.spread(cell, to, 1);
            cost += price;
            if cost < lowest {
                (lowest, end) = (cost, end.max(trials + PATIENCE * sweep));
            }
        }
        false
    }
}
