//! When each heuristic runs, and for how long.

use super::local_search::LocalSearch;
use super::schedule::Heuristic;
use crate::solve::ilp::certificate::nearest;
use crate::solve::ilp::record::{Host, Stop};
use crate::solve::ilp::search::{Search, Task};

impl Search {
    fn has_heuristics(&self) -> bool {
        self.settings.heuristics && matches!(self.task, Task::Optimise | Task::Improve)
    }

    /// Before any relaxation.
    pub(in crate::solve::ilp) fn look_for_first_solution(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        if self.has_heuristics() && self.task == Task::Optimise && self.record.best.is_none() {
            self.run_heuristic(Heuristic::LocalSearch, 100_000 + 50 * self.formulation.entries(), host)?;
        }
        Ok(())
    }

    /// After the root's first relaxation.
    pub(in crate::solve::ilp) fn try_quick_heuristics(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        if self.has_heuristics() && self.counts.roots == 1 {
            let work = self.gather_work();
            self.run_heuristic(Heuristic::Dive, 500_000 + work, host)?;
            self.run_heuristic(Heuristic::LocalSearch, 100_000 + work / 8, host)?;
        }
        Ok(())
    }

    /// After its cuts.
    pub(in crate::solve::ilp) fn try_root_heuristics(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        if self.has_heuristics() && self.task == Task::Optimise && self.counts.roots <= 2 {
            let work = self.gather_work();
            self.run_heuristic(Heuristic::Dive, 500_000 + work / 2, host)?;
            self.run_heuristic(Heuristic::Neighbourhood, 1_000_000 + work, host)?;
        }
        Ok(())
    }

    /// At a node whose relaxation has a fraction.
    pub(in crate::solve::ilp) fn try_heuristics(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        let work = self.gather_work();
        match self.schedule.due(work, self.record.goal.is_none()) {
            Some(heuristic) if self.has_heuristics() && self.task == Task::Optimise => {
                self.run_heuristic(heuristic, 1_000_000 + work / 16, host)
            }
            _ => Ok(()),
        }
    }

    fn run_heuristic(&mut self, heuristic: Heuristic, work: usize, host: &mut dyn Host) -> Result<(), Stop> {
        let (before, goal) = (self.gather_work(), self.record.goal);
        match heuristic {
            Heuristic::Dive => self.dive(before + work, host)?,
            Heuristic::Neighbourhood => self.search_neighbourhood(work, host)?,
            Heuristic::Patch => self.search_patch(work, host)?,
            Heuristic::LocalSearch => self.search_locally(work, host)?,
        }
        let spent = self.gather_work() - before;
        self.schedule.record(heuristic, spent.max(20_000), self.record.goal > goal);
        self.poll(host)
    }

    /// Starts from the rounded relaxation and from the best solution by turns. Each success earns more work.
    fn search_locally(&mut self, work: usize, host: &mut dyn Host) -> Result<(), Stop> {
        let rounded =
            self.lp.as_ref().map(|lp| lp.values().into_iter().map(|at| nearest(at) as i64).collect());
        let incumbent =
            self.incumbent().filter(|_| self.schedule.tally(Heuristic::LocalSearch).calls.is_multiple_of(2));
        let start = incumbent.or(rounded).unwrap_or_else(|| vec![0; self.places.len()]);
        let Some(mut walk) = LocalSearch::new(&self.formulation, start, self.random.word()) else {
            return Ok(());
        };
        let (mut spent, mut allowed) = (0, work);
        while spent < allowed {
            let is_solved = walk.run(self.needed(), self.settings.work_between_polls.min(allowed - spent));
            spent += walk.work;
            self.work += std::mem::take(&mut walk.work);
            if is_solved && self.offer(&walk.values) {
                allowed = allowed.max(spent + work / 2).min(4 * work);
                spent += 2 * self.formulation.entries();
            } else if is_solved {
                break;
            }
            self.poll(host)?;
        }
        Ok(())
    }
}
