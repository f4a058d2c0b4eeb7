//! The state of a branch and cut. `branch/` and `heuristics/` have its methods.

use super::branch::pseudocosts::Pseudocosts;
use super::branch::tree::{Node, Tree};
use super::branch::warm_start::WarmStart;
use super::certificate::Certificate;
use super::domains::Domains;
use super::formulation::{Domain, Formulation};
use super::heuristics::schedule::Schedule;
use super::log::Log;
use super::lp::Simplex;
use super::record::{EMPTY, Host, NO_CAP, Record, Stop};
use crate::model::Program;
use crate::model::proof::TreeStep;
use crate::solve::{Random, Settings};

const MOST_ENTRIES_FOR_SYMMETRY: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Optimise,
    /// The same by the steps that VeriPB is given: depth first, in one part, and with the goal rounded only once.
    OptimisePlainly,
    /// A heuristic's short look at a smaller problem.
    Improve,
    /// Every solution that reaches the goal, in any order.
    List,
    ListInOrder,
}

impl Task {
    pub(super) fn is_listing(self) -> bool {
        matches!(self, Self::List | Self::ListInOrder)
    }
}

pub struct Search {
    pub record: Record,
    pub log: Log,
    pub(super) task: Task,
    pub(super) settings: Settings,
    /// The program as it was given, until its symmetries have been sought.
    pub(super) original: Option<Formulation>,
    pub(super) formulation: Formulation,
    /// For each of its variables, the place in a solution. The other places have their values in `fixed`.
    pub(super) places: Vec<u32>,
    pub(super) fixed: Vec<i64>,
    pub(super) domains: Domains,
    /// There is none if it does not fit in the memory.
    pub(super) lp: Option<Simplex>,
    /// The basis that the first relaxation starts from.
    pub(super) start: Option<WarmStart>,
    pub(super) tree: Tree,
    /// The present node, if it has been entered but not looked at.
    pub(super) entered: Option<Node>,
    /// No solution at the present node scores more. Likewise for the root, with what shows it.
    pub(super) cap: i128,
    pub(super) root_cap: i128,
    pub(super) root_certificate: Option<Certificate>,
    pub(super) pseudocosts: Pseudocosts,
    pub(super) schedule: Schedule,
    pub(super) random: Random,
    pub(super) counts: Counts,
    /// Work that has not been reported to the host.
    pub(super) work: usize,
}

/// What the search has done so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub work: usize,
    pub nodes: u64,
    pub roots: u32,
    /// The values of `nodes` and `work` at the last root, and of `nodes` when the tree was last entered from there.
    pub nodes_at_root: u64,
    pub work_at_root: usize,
    pub nodes_at_plunge: u64,
    /// The share of the tree that is closed, if both parts of a split are taken as equal.
    pub closed_share: f64,
    /// The work of strong branching, of bounding the nodes, and of bounding the root for the first time.
    pub trial_work: usize,
    pub node_work: usize,
    pub first_relaxation_work: usize,
    pub node_iterations: u64,
    /// In a listing, how far the relaxation has lately repaid its cost.
    pub relaxation_credit: i64,
    /// The goal that the root was last narrowed for.
    pub root_goal: Option<i128>,
}

impl Search {
    pub fn new(program: &Program, task: Task, settings: &Settings) -> Self {
        let mut search = Self::of(Formulation::of(program), task, settings);
        search.log.next_row = program.rows.len() as u32 + 1;
        let is_small = search.formulation.entries() + program.domains.len() <= MOST_ENTRIES_FOR_SYMMETRY;
        search.original =
            (settings.symmetry && task == Task::Optimise && is_small).then(|| search.formulation.clone());
        search
    }

    pub(super) fn of(formulation: Formulation, task: Task, settings: &Settings) -> Self {
        let variables = formulation.domains.len();
        Self {
            record: Record::default(),
            log: Log::default(),
            task,
            settings: settings.clone(),
            places: (0..variables as u32).collect(),
            fixed: vec![0; variables],
            domains: Domains::new(&formulation),
            original: None,
            lp: None,
            start: None,
            tree: Tree::default(),
            entered: None,
            cap: NO_CAP,
            root_cap: NO_CAP,
            root_certificate: None,
            pseudocosts: Pseudocosts::new(variables),
            schedule: Schedule::default(),
            random: Random::new(settings.seed),
            counts: Counts::default(),
            work: 20 * formulation.entries(),
            formulation,
        }
    }

    /// Searches until nothing that reaches the goal is left. The log then ends a whole tree.
    pub fn run(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        self.next_block(host).map(drop)
    }

    pub(super) fn run_from(&mut self, start: Option<WarmStart>, host: &mut dyn Host) -> Result<(), Stop> {
        self.start = start;
        self.run(host)
    }

    /// In a listing, the next domains within which all values are solutions. They are finite.
    pub fn next_block(&mut self, host: &mut dyn Host) -> Result<Option<Vec<Domain>>, Stop> {
        let ended = self.explore(host);
        match ended {
            Ok(true) => {
                let mut block: Vec<Domain> = self.fixed.iter().map(|&value| (value, value)).collect();
                self.places.iter().zip(&self.domains.bounds).for_each(|(&at, &own)| block[at as usize] = own);
                return Ok(Some(block));
            }
            Ok(false) => {}
            Err(Stop::Settled) => {
                self.log.push(|| TreeStep::Restart);
                self.log.prune();
            }
            Err(stop) => {
                self.publish_cap();
                return Err(stop);
            }
        }
        (self.record.cap, self.root_cap) = (EMPTY, EMPTY);
        self.gather_work();
        Ok(None)
    }

    fn publish_cap(&mut self) {
        self.record.cap = self.record.cap.min(self.root_cap).min(self.cap.max(self.tree.cap()));
    }

    /// All the work so far.
    pub(super) fn gather_work(&mut self) -> usize {
        self.work += std::mem::take(&mut self.domains.work);
        self.work += self.lp.as_mut().map_or(0, |lp| std::mem::take(&mut lp.work));
        self.counts.work + self.work
    }

    /// Gives the host its turn if that is due, and looks at the limits.
    pub(super) fn poll(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        self.gather_work();
        let mut polled = Ok(());
        if self.work >= self.settings.work_between_polls && !self.record.rules_out(self.root_cap) {
            self.publish_cap();
            let work = std::mem::take(&mut self.work);
            self.counts.work += work;
            polled = host.poll(&mut self.record, &mut self.log, work);
            polled = polled.and(self.settings.limit().map_or(Ok(()), |limit| Err(Stop::Limit(limit))));
        }
        if self.record.rules_out(self.root_cap) { Err(Stop::Settled) } else { polled }
    }

    /// The sum of scores that a solution needs.
    pub(super) fn needed(&self) -> Option<i128> {
        self.record.goal.map(|goal| self.formulation.needed(goal))
    }

    /// Propagates the rows and the goal. Fails if the node is closed.
    pub(super) fn propagate(&mut self) -> bool {
        self.needed().into_iter().for_each(|needed| self.domains.require(needed));
        if !self.record.rules_out(self.cap) && !self.domains.propagate(&mut self.log) {
            self.cap = EMPTY;
        }
        !self.record.rules_out(self.cap)
    }

    /// Keeps values of the formulation's variables, if they are a solution that reaches the goal.
    pub(super) fn offer(&mut self, values: &[i64]) -> bool {
        self.work += 2 * self.formulation.entries();
        let Some(score) = self.formulation.score(values).filter(|_| !self.task.is_listing()) else {
            return false;
        };
        self.record.offer(score, || placed(&self.fixed, &self.places, values))
    }

    /// The best solution's values for the formulation's variables. They may lie outside its domains.
    pub(super) fn incumbent(&self) -> Option<Vec<i64>> {
        self.record.best.as_ref().map(|best| self.places.iter().map(|&at| best[at as usize]).collect())
    }
}

/// `others`, with `values` at their `places`.
pub(super) fn placed(others: &[i64], places: &[u32], values: &[i64]) -> Vec<i64> {
    let mut all = others.to_vec();
    places.iter().zip(values).for_each(|(&place, &value)| all[place as usize] = value);
    all
}
