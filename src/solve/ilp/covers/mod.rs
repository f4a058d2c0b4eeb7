//! What the cover engines can do for a program that is a cover. They take turns with the branch and cut.
//!
//! Their nodes are hundreds of times as cheap as its own, so they win where the relaxation is weak.

mod dive;
mod prices;
mod probe;
mod repair;

use super::formulation::common_factor;
use super::record::{EMPTY, NO_CAP, Record};
use crate::model::proof::{Argument, Weighting};
use crate::model::{Cover, Error, Program, ProofWriter};
use crate::solve::cover::{Finding, Method, prove};
use crate::solve::{Engine, Settings};
use dive::{Dive, Step};
use num_integer::Integer;
use prices::Prices;
use probe::Probe;
use repair::Repair;

/// A dive that is forecast to take more than this gets a small share.
const HOPELESS_WORK: f64 = 1e11;

/// The values of the program's variables, for some options. The first variables are the first options.
type Values<'a> = Box<dyn Fn(&[u32]) -> Vec<i64> + 'a>;

/// What has shown the cap of the heuristics.
enum Shown {
    /// This method has refuted the shortlist of these prices, with this as cheap.
    ByProbe(Prices, i128, Method),
    ByDive(Box<Dive>),
}

pub struct CoverHeuristics<'a> {
    cover: &'a Cover,
    /// For each option. A solution also scores `offset`.
    scores: Vec<i64>,
    offset: i128,
    unit: i128,
    values: Values<'a>,
    settings: &'a Settings,
    /// The dive then records its tree.
    pub is_proving: bool,
    /// The best prices, and the mean ones until the relaxation has given better.
    prices: Option<(Prices, Option<Prices>)>,
    /// Looks for any solution, until there is one.
    first: Option<Probe>,
    probe: Option<Probe>,
    /// The sum of scores whose shortlist has turned out to be too loose.
    given_up: Option<i128>,
    dive: Option<Box<Dive>>,
    cap: i128,
    shown: Option<Shown>,
    /// With the solution that it has come to, and the goal that this falls short of.
    repair: Option<(Repair, Vec<u32>, Option<i128>)>,
    /// The work that probing, diving and repairing may still do. A long step leaves a debt.
    credits: [isize; 3],
    /// The work of repairs since the last that gained, and before it.
    repair_work: [usize; 2],
}

impl<'a> CoverHeuristics<'a> {
    pub fn new(cover: &'a Cover, program: &Program, values: Values<'a>, settings: &'a Settings) -> Self {
        let mut scores: Vec<i64> = program.scores().collect();
        scores.resize(cover.options.len(), 0);
        Self {
            prices: Prices::by_sharing(cover, &scores).map(|[best, mean]| (best, Some(mean))),
            unit: common_factor(scores.iter().copied()).into(),
            offset: program.sense.sign() * program.constant,
            is_proving: false,
            first: None,
            probe: None,
            given_up: None,
            dive: None,
            cap: NO_CAP,
            shown: None,
            repair: None,
            credits: [0; 3],
            repair_work: [0; 2],
            cover,
            scores,
            values,
            settings,
        }
    }

    /// Multipliers for the items that cap the score.
    pub fn weighting(&self) -> Option<Weighting> {
        self.prices.as_ref().map(|prices| prices.0.weighting.clone())
    }

    /// Takes the duals of the cover's own program, if they are clearly better: evenly shared scores guide a search
    /// better than a vertex does.
    pub fn adopt(&mut self, program: &Program, duals: &Weighting) {
        let Some(prices) = Prices::of_duals(self.cover, &self.scores, program, duals) else { return };
        if self.prices.as_ref().is_none_or(|old| prices.gap(0) < old.0.gap(0) - self.unit as f64 / 2.0) {
            (self.prices, self.probe, self.given_up, self.dive) = (Some((prices, None)), None, None, None);
        }
    }

    /// Takes a turn in proportion to the `work` of the branch and cut. Says whether it has settled the optimum.
    pub fn take_turn(&mut self, record: &mut Record, work: usize) -> bool {
        if record.goal.is_none() {
            self.find_first(record, work / 2);
        }
        for (share, credit) in self.shares(record).into_iter().zip(&mut self.credits) {
            *credit = (*credit).min(0) + (work * share / 8) as isize;
        }
        for (index, method) in [Self::probe, Self::dive, Self::repair].into_iter().enumerate() {
            while self.credits[index] > 0 && !record.is_settled() && self.settings.limit().is_none() {
                let credit = self.credits[index] as usize;
                self.credits[index] -= method(self, record, credit).unwrap_or(credit) as isize;
                record.cap = record.cap.min(self.cap);
            }
        }
        record.cap = record.cap.min(self.cap);
        record.rules_out(self.cap)
    }

    /// The work of probing, diving and repairing, in eighths of that of the branch and cut.
    fn shares(&self, record: &Record) -> [usize; 3] {
        // If the scores are a matter of volume, the relaxation has shown no more than sharing them.
        let is_volume = self.prices.as_ref().is_some_and(|(best, mean)| {
            let is_even = self
                .scores
                .iter()
                .step_by(1 + self.scores.len() / 64)
                .all(|&score| i128::from(score.abs()) <= 32 * self.unit);
            mean.is_some()
                && is_even
                && best.cap() - record.cap.saturating_sub(self.offset).min(best.cap()) <= self.unit
        });
        let is_gaining = self.repair_work[0] <= 2 * self.repair_work[1] + 2_000_000;
        let diving = match &self.dive {
            Some(dive) if dive.work > 2_000_000 && dive.forecast() > HOPELESS_WORK => 1,
            _ => 8,
        };
        match (is_volume, is_gaining) {
            (true, true) => [8, diving / 2, 12],
            (true, false) => [12, diving / 2, 2],
            (false, _) => [1, diving, usize::from(is_gaining)],
        }
    }

    fn offer(&self, record: &mut Record, options: &[u32]) -> bool {
        let sum: i128 = options.iter().map(|&option| i128::from(self.scores[option as usize])).sum();
        record.offer(self.offset + sum, || (self.values)(options))
    }

    /// The least sum of scores that reaches the goal.
    fn needed(&self, record: &Record) -> Option<i128> {
        record.goal.map(|goal| Integer::div_ceil(&(goal - self.offset), &self.unit) * self.unit)
    }

    fn find_first(&mut self, record: &mut Record, work: usize) {
        let whole = || Probe::new(self.cover, Prices::none(self.cover), 0, self.settings);
        let mut probe = self.first.take().unwrap_or_else(whole);
        match probe.run(work) {
            Some(Finding::Solution(options)) => _ = self.offer(record, &options),
            Some(Finding::Exhausted(refutation)) => {
                (self.shown, self.cap) =
                    (Some(Shown::ByProbe(probe.prices, probe.cheap, refutation.method)), EMPTY);
            }
            None => self.first = Some(probe),
        }
    }

    /// Asks for a solution that reaches the cap. Each "no" lowers that. Like the next two, it returns its work, unless
    /// it has nothing to do.
    fn probe(&mut self, record: &mut Record, work: usize) -> Option<usize> {
        let (best, mean) = self.prices.as_ref()?;
        let top = record.cap.saturating_sub(self.offset).min(best.cap()).div_euclid(self.unit) * self.unit;
        let is_near = self
            .needed(record)
            .is_none_or(|needed| needed <= top && (mean.is_some() || top - needed < 64 * self.unit));
        (is_near && self.given_up != Some(top)).then_some(())?;
        let mut probe = self.probe.take().filter(|probe| probe.needed == top).unwrap_or_else(|| {
            let mean = mean.as_ref().filter(|mean| (0.0..self.unit as f64).contains(&mean.gap(top)));
            Probe::new(self.cover, mean.unwrap_or(best).clone(), top, self.settings)
        });
        let spent = work + std::mem::take(&mut probe.set_up_work);
        match probe.run(work) {
            Some(Finding::Solution(options)) => {
                (self.given_up, _) = (Some(top), self.offer(record, &options))
            }
            Some(Finding::Exhausted(refutation)) => {
                self.cap = self.offset + top - self.unit;
                self.shown = Some(Shown::ByProbe(probe.prices, probe.cheap, refutation.method));
                return Some(spent - work * 3 / 4);
            }
            None => self.probe = Some(probe),
        }
        Some(spent)
    }

    fn dive(&mut self, record: &mut Record, work: usize) -> Option<usize> {
        let (needed, (prices, _)) = (self.needed(record)?, self.prices.as_ref()?);
        let before = self.dive.as_ref().map_or(0, |dive| dive.work);
        let fresh = || Box::new(Dive::new(self.cover, &self.scores, prices.clone(), self.is_proving));
        let mut dive = self.dive.take().unwrap_or_else(fresh);
        // A number for each node takes less than a byte for each 32 units of work.
        let has_room = dive.work / 32 < self.settings.memory_bytes() / 4;
        let step = if has_room { dive.advance(needed, dive.work + work) } else { Step::Paused };
        self.settings.monitor.add_nodes(std::mem::take(&mut dive.nodes));
        let spent = (dive.work > before).then(|| dive.work - before);
        match step {
            Step::Solution(mut options) => {
                options.retain(|&option| (option as usize) < self.scores.len());
                self.offer(record, &options);
            }
            Step::Exhausted => {
                (self.cap, self.shown) = (self.offset + needed - self.unit, Some(Shown::ByDive(dive)));
                return spent;
            }
            Step::Paused => {}
        }
        self.dive = Some(dive);
        spent
    }

    fn repair(&mut self, record: &mut Record, _: usize) -> Option<usize> {
        let best = record.best.as_ref()?;
        let (mut repair, mut solution, goal) =
            self.repair.take().unwrap_or_else(|| (Repair::new(self.cover), Vec::new(), None));
        if goal != record.goal {
            solution = self.options(best);
        }
        let work = (!solution.is_empty()).then(|| repair.run(&mut solution, &self.scores, self.settings));
        self.repair_work[0] += work.unwrap_or(0);
        if self.offer(record, &solution) {
            self.repair_work = [0, self.repair_work[0] + self.repair_work[1]];
        }
        self.repair = Some((repair, solution, record.goal));
        work
    }

    /// The solution of the cover that some values stand for. An option without a variable completes its last item.
    fn options(&self, values: &[i64]) -> Vec<u32> {
        let count = self.scores.len() as u32;
        let mut options: Vec<u32> =
            (0..count).zip(values).filter(|own| *own.1 == 1).map(|own| own.0).collect();
        let last =
            |option: u32| self.cover.options[option as usize].last().map_or(0, |entry| entry.item.index());
        let mut is_used = vec![false; self.cover.items.len()];
        options.iter().for_each(|&option| is_used[last(option)] = true);
        options.extend((values.len() as u32..count).filter(|&option| !is_used[last(option)]));
        options
    }

    /// Writes how the optimum was settled. A probe keeps no record, so the method that won it runs once more.
    pub fn write_argument(&self, record: &Record, out: &mut ProofWriter) -> Result<(), Error> {
        match self.shown.as_ref().expect("something has settled it") {
            Shown::ByDive(dive) => {
                out.number(Argument::Dive as usize);
                dive.prices.weighting.write(out);
                out.bytes(dive.trace.as_ref().expect("it has been told of the proof"));
                Ok(())
            }
            Shown::ByProbe(prices, cheap, method) => {
                let (shortlist, _) = prices.shortlist(
                    self.cover,
                    prices.slack(self.needed(record).unwrap_or(0)).max(0),
                    *cheap,
                );
                out.number(Argument::Count as usize);
                prices.weighting.write(out);
                out.wide(*cheap as u128);
                let settings = Settings { engine: Engine::Auto, ..self.settings.clone() };
                prove::none(*method, &shortlist, &[], &settings, out).map(drop)
            }
        }
    }
}
