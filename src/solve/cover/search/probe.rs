//! Estimates the size of a search from random samples of its tree.
//!
//! A probe descends at random, after Knuth, weighing each node by the number that it stands for. As soon as the
//! node fits the kernel, a beam takes over. The mean of the probes is unbiased.

use super::cursor::{Branch, Cursor};
use super::sample::{HEAVIEST, Sample};
use super::walker::Walker;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::random::{Lots, Random};
use crate::solve::settings::Settings;
use std::borrow::Borrow;
use std::sync::Arc;

const WORK_BETWEEN_POLLS: u64 = 1 << 20;
const LESSONS: usize = 3;

struct Rival {
    search: usize,
    lots: Lots,
    work: f64,
    probes: f64,
}

pub struct Prober {
    walker: Walker,
    random: Random,
    /// The nodes that a beam keeps at each level.
    breadth: usize,
    prunes: bool,
    /// The work that the probes themselves have taken.
    pub spent: u64,
    /// If it has a number for each item, the beams add the nodes that they find dead for lack of that item.
    pub dead_ends: Vec<u64>,
    /// The limits that may cut a probe short.
    limits: Option<Settings>,
}

impl Prober {
    pub fn new(problem: &Arc<Problem>, settings: &Settings, breadth: usize, seed: u64) -> Self {
        Self {
            walker: Walker::new(Arc::clone(problem), settings),
            random: Random::new(seed),
            breadth,
            prunes: false,
            spent: 0,
            dead_ends: Vec::new(),
            limits: None,
        }
    }

    /// Lets a limit cut a long probe short. Its sample is then false, so the caller must look at the limits too.
    pub fn stoppable(self, settings: &Settings) -> Self {
        Self { limits: Some(settings.clone()), ..self }
    }

    /// Has the probes lose their blockers where a count would. The first few only learn where that is.
    pub fn pruning(mut self, starts: &[Start]) -> Self {
        self.prunes = true;
        (0..LESSONS.min(LESSONS * starts.len())).for_each(|_| _ = self.probe(starts));
        self
    }

    /// Probes one of the starts, of which there must be some.
    pub fn probe(&mut self, starts: &[Start]) -> Sample {
        let start = &starts[self.random.below(starts.len())];
        let sample = self.probe_from(start, &Cursor::new());
        let share = starts.len() as f64;
        Sample {
            solutions: sample.solutions * share * start.weight as f64,
            nodes: sample.nodes * share,
            work: (sample.work + start.work_to_enter(self.walker.state().problem()) as f64) * share,
        }
    }

    /// The work of a search, by a probe of the start that is drawn. The nearer the lots are to the sizes, the less it varies.
    pub fn probe_by_lot<S: Borrow<Start>>(&mut self, lots: &Lots, start: impl Fn(usize) -> S) -> f64 {
        let (index, share) = lots.draw(&mut self.random);
        let start = start(index);
        let entering = start.borrow().work_to_enter(self.walker.state().problem());
        ((self.probe_from(start.borrow(), &Cursor::new()).work + entering as f64) * share).min(HEAVIEST)
    }

    /// Probes what `cursor` leaves of the tree below a start.
    pub fn probe_from(&mut self, start: &Start, cursor: &Cursor) -> Sample {
        self.walker.seek(start, &Cursor::new());
        let (mut sample, mut weight) = (Sample::default(), 1.0);
        let mut add = |weight: f64, part: Sample| {
            sample.solutions += (weight * part.solutions).min(HEAVIEST);
            sample.nodes += (weight * part.nodes).min(HEAVIEST);
            sample.work += (weight * part.work).min(HEAVIEST);
        };
        let (mut limits, mut polled) = (&cursor[..], self.spent);
        loop {
            self.spent += 16 + self.walker.take_work() as u64;
            if self.spent - polled > WORK_BETWEEN_POLLS {
                polled = self.spent;
                if self.limits.as_ref().is_some_and(|settings| settings.limit().is_some()) {
                    return sample;
                }
            }
            if limits.is_empty()
                && let Some((subtree, work)) =
                    self.walker.beam((self.breadth, self.prunes), &mut self.random, &mut self.dead_ends)
            {
                self.spent += work + self.walker.work_to_load() as u64;
                add(weight, subtree);
                return sample;
            }
            let (is_solution, all) = self.walker.outlook();
            let Branch { item, children } = limits.first().cloned().unwrap_or(all);
            let work = children.len() * self.walker.work_per_child();
            add(
                weight,
                Sample { solutions: is_solution.into(), nodes: children.len() as f64, work: work as f64 },
            );
            if children.is_empty() {
                return sample;
            }
            let child = children.start + self.random.below(children.len()) as u32;
            limits = if child == children.start { limits.get(1..).unwrap_or_default() } else { &[] };
            weight = (weight * children.len() as f64).min(HEAVIEST);
            self.walker.descend(item, child);
        }
    }

    /// The index of the cheapest of some equivalent searches, by probing the better half ever more.
    pub fn cheapest(&mut self, searches: &[Vec<Start>], budget: u64, settings: &Settings) -> usize {
        let lots = |search: usize| Lots::new(searches[search].iter().map(|start| start.fraction));
        let mut rivals: Vec<Rival> = (0..searches.len())
            .map(|search| Rival { search, lots: lots(search), work: 0.0, probes: 0.0 })
            .collect();
        let rounds = u64::from(searches.len().next_power_of_two().ilog2());
        while rivals.len() > 1 && settings.limit().is_none() {
            let share = (budget / rounds / rivals.len() as u64).max(1);
            for rival in &mut rivals {
                let end = self.spent + share;
                while self.spent < end {
                    rival.work += self.probe_by_lot(&rival.lots, |index| &searches[rival.search][index]);
                    rival.probes += 1.0;
                }
            }
            rivals.sort_by(|a, b| (a.work / a.probes).total_cmp(&(b.work / b.probes)));
            rivals.truncate(rivals.len().div_ceil(2));
        }
        rivals[0].search
    }
}
