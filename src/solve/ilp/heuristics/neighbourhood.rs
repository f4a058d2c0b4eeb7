//! Fixes most variables, and gives the others a short search of their own.

use crate::model::Rows;
use crate::solve::ilp::branch::warm_start::WarmStart;
use crate::solve::ilp::certificate::nearest;
use crate::solve::ilp::domains::Domains;
use crate::solve::ilp::log::Log;
use crate::solve::ilp::record::{Host, Record, Stop};
use crate::solve::ilp::search::{Search, Task, placed};
use itertools::Itertools;

/// The host of the short search, which passes each poll on.
struct Outer<'a> {
    search: &'a mut Search,
    host: &'a mut dyn Host,
    work_left: usize,
    stop: Option<Stop>,
}

impl Host for Outer<'_> {
    fn poll(&mut self, _: &mut Record, _: &mut Log, work: usize) -> Result<(), Stop> {
        self.search.work += work;
        self.stop = self.search.poll(self.host).err();
        self.work_left =
            self.work_left.checked_sub(work).filter(|_| self.stop.is_none()).ok_or(Stop::Told)?;
        Ok(())
    }
}

/// A size that has grown or shrunk by so many steps.
fn grown(size: usize, steps: i32) -> usize {
    (0..steps.abs()).fold(size as f64, |size, _| if steps > 0 { size * 1.125 } else { size / 1.125 }) as usize
}

impl Search {
    /// Fixes first what the relaxation and the best solution agree on, and of that what is dearest to change.
    pub(super) fn search_neighbourhood(&mut self, work: usize, host: &mut dyn Host) -> Result<(), Stop> {
        let Some(lp) = &self.lp else { return Ok(()) };
        let (point, incumbent) = (lp.values(), self.incumbent());
        let target = |at: usize| incumbent.as_ref().map_or(nearest(point[at]) as i64, |best| best[at]);
        let agreed = (0..point.len()).filter(|&at| (point[at] - target(at) as f64).abs() < 1e-6);
        let firmness = |at: usize| {
            let reduced = if self.domains.is_fixed(at) { 0.0 } else { lp.reduced_cost(at).abs() };
            (reduced + 1e-3) * (1.0 + self.random.below(64) as f64 / 32.0)
        };
        let mut firmness = firmness;
        let agreed = agreed.map(|at| (firmness(at), at)).sorted_by(|a, b| b.0.total_cmp(&a.0)).collect_vec();
        let disputed = point.len() - agreed.len();
        let size = grown(disputed + 10 + disputed / 2, self.schedule.growth[0]).min(3 * point.len() / 4);
        let fixings = agreed.into_iter().map(|(_, at)| (at, target(at))).collect_vec();
        let size = size.max(disputed.min(point.len() * 7 / 8));
        self.search_within(fixings, size, 0, work, host)
    }

    /// Fixes all but a patch of variables, which grows from a random one along short rows.
    pub(super) fn search_patch(&mut self, work: usize, host: &mut dyn Host) -> Result<(), Stop> {
        let Some(incumbent) = self.incumbent().filter(|values| !values.is_empty()) else { return Ok(()) };
        let (rows, count) = (&self.formulation.rows, incumbent.len());
        let size = grown(40.max(count / 8).min(400), self.schedule.growth[1]).min(3 * count / 4);
        let local = rows.iter().enumerate().filter(|(_, row)| row.is_stated() && row.terms.len() <= size);
        let entries =
            local.flat_map(|(index, row)| row.terms.iter().map(move |term| (term.0 as usize, index)));
        let (columns, mut is_in_patch) = (Rows::grouped(count, entries), vec![false; count]);
        let (mut patch, mut next, mut is_met) = (Vec::new(), 0, vec![false; rows.len()]);
        while patch.len() < size {
            let near = patch.get(next).map_or(&[][..], |&variable: &usize| &columns[variable]);
            let near = near.iter().filter(|&&row| !std::mem::replace(&mut is_met[row], true));
            let near = near.flat_map(|&row| &rows[row].terms).map(|term| term.0 as usize).collect_vec();
            let far = (next >= patch.len()).then(|| self.random.below(count));
            next += usize::from(far.is_none());
            patch.extend(
                near.into_iter().chain(far).filter(|&at| !std::mem::replace(&mut is_in_patch[at], true)),
            );
        }
        let fixings = (0..count).filter(|&at| !is_in_patch[at]).map(|at| (at, incumbent[at])).collect_vec();
        self.search_within(fixings, 0, 1, work, host)
    }

    /// Makes those `fixings` that propagation allows, in order, until at most `size` variables are free.
    fn search_within(
        &mut self,
        fixings: Vec<(usize, i64)>,
        size: usize,
        kind: usize,
        work: usize,
        host: &mut dyn Host,
    ) -> Result<(), Stop> {
        let (mut domains, log) = (Domains::new(&self.formulation), &mut Log::default());
        let mut free = self.places.len();
        let mut is_possible = domains.propagate(log);
        for (variable, value) in fixings {
            let mark = domains.mark();
            if free <= size || !is_possible || domains.work > work + 100 * self.formulation.entries() {
                break;
            } else if domains.narrow(variable, (value, value)) && domains.propagate(log) {
                free = free
                    .saturating_sub(domains.narrowed_since(mark).filter(|&at| domains.is_fixed(at)).count());
            } else {
                domains.undo(mark);
                is_possible = domains.propagate(log);
            }
        }
        self.work += domains.work + 100 * self.places.len();
        if !is_possible {
            return Ok(());
        }
        let (formulation, kept) = self.formulation.within(&domains.bounds);
        let mut inner = Self::of(formulation, Task::Improve, &self.settings);
        (inner.record.goal, inner.pseudocosts) = (self.record.goal, self.pseudocosts.of(&kept, 1));
        inner.log.next_row = self.log.next_row;
        let start = self.lp.as_ref().map(|lp| WarmStart::of(&self.formulation, lp));
        let mut outer = Outer { search: self, host, work_left: work, stop: None };
        let is_complete = inner.run_from(start, &mut outer).is_ok();
        let stop = outer.stop;
        self.work += inner.work;
        if let Some(best) = &inner.record.best {
            self.offer(&placed(&domains.bounds.iter().map(|domain| domain.0).collect_vec(), &kept, best));
        }
        let step = match (is_complete, inner.record.best.is_some()) {
            (true, false) if inner.counts.work < work / 8 => 3,
            (true, false) => 1,
            (false, false) => -2,
            (_, true) => 0,
        };
        self.schedule.growth[kind] = (self.schedule.growth[kind] + step).clamp(-16, 32);
        stop.map_or(Ok(()), Err)
    }
}
