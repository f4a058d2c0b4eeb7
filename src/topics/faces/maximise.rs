//! The largest set of faces, as the optimum of an integer program.

use super::candidates::Candidates;
use super::local_search::LocalSearch;
use crate::model::proof::Weighting;
use crate::model::{Backend, Error, Optimum, Outcome, Program};
use crate::run::optimize::driver::{Job, Sink};
use crate::solve::cover::{Group, Listing};
use crate::solve::ilp::Record;
use crate::solve::{self, Ability, Engine, Settings};
use itertools::Itertools;
use num_bigint::BigUint;

/// Budgets are in steps, nodes and work, never in seconds, so that the same faces come out on every machine.
const FIRST_STEPS: u64 = 5_000;
const FIRST_NODES: u64 = 100_000;
const WORK_PER_NODE: usize = 1000;
const WORK_FOR_A_CLAIM: usize = 4_000_000_000;

/// The candidates as a program, whose variables may be in another order.
pub struct Stated {
    pub program: Program,
    /// The variable of each candidate.
    pub variables: Vec<usize>,
    /// They give the bound by counting facelets.
    pub counting: Weighting,
}

impl Stated {
    pub fn of(candidates: &Candidates) -> Self {
        let variables = (0..candidates.len()).collect();
        Self { program: candidates.program(), variables, counting: candidates.counting_weighting() }
    }

    /// The candidates that some values choose, in order.
    pub fn chosen(&self, values: &[i64]) -> Vec<usize> {
        self.variables.iter().positions(|&variable| values[variable] == 1).collect()
    }

    fn offer(&self, chosen: &[usize], record: &mut Record) {
        record.offer(chosen.len() as i128, || {
            let mut values = vec![0; self.variables.len()];
            chosen.iter().for_each(|&face| values[self.variables[face]] = 1);
            values
        });
    }
}

/// Finds a largest set, or with a `claim` looks for a while for one that is larger.
pub fn maximise(
    (candidates, stated): (&Candidates, &Stated),
    claim: Option<usize>,
    sink: Option<Sink>,
    settings: &Settings,
) -> Result<Optimum<Vec<i64>>, Error> {
    let mut heuristics = Heuristics {
        candidates,
        stated,
        settings,
        walk: None,
        best: Vec::new(),
        nodes: FIRST_NODES,
        credit: 0,
    };
    let is_proving = sink.is_some();
    // A proof of faces has no step for what an exact cover shows.
    let mut helper =
        |record: &mut Record, work| settings.heuristics && heuristics.take_turn(record, work) && !is_proving;
    let job = Job {
        hint: Some(stated.counting.clone()),
        helper: Some(&mut helper),
        sink: sink.map(|sink| &mut *sink as Sink),
        to_beat: claim.map(|claim| claim as i128),
        trial: claim.map(|_| WORK_FOR_A_CLAIM),
        ..Job::new(&stated.program)
    };
    let backend = if claim.is_some() { Backend::Search } else { settings.backend };
    Ok(job.run(&Settings { backend, ..settings.clone() })?.optimum)
}

/// A walk among sets, and an exact cover that looks for one more face.
struct Heuristics<'a> {
    candidates: &'a Candidates,
    stated: &'a Stated,
    settings: &'a Settings,
    walk: Option<LocalSearch<'a>>,
    best: Vec<usize>,
    /// What the next exact cover may use, and the work that has been saved up for it.
    nodes: u64,
    credit: usize,
}

impl Heuristics<'_> {
    /// Says whether an exact cover has shown that there is no larger set.
    fn take_turn(&mut self, record: &mut Record, work: usize) -> bool {
        let steps = if self.walk.is_none() {
            FIRST_STEPS
        } else {
            (work / (2000 + self.candidates.len() / 2)) as u64
        };
        let walk = self.walk.get_or_insert_with(|| LocalSearch::new(self.candidates));
        walk.improve(&mut self.best, usize::try_from(record.cap).unwrap_or(0), steps, self.settings);
        self.stated.offer(&self.best, record);
        self.credit += work;
        if record.is_settled() || self.credit < WORK_PER_NODE * self.nodes as usize {
            return false;
        }
        self.credit = 0;
        // One fixed way of searching, so that the budget runs out at the same node everywhere.
        let settings = Settings {
            threads: 1,
            engine: Engine::Auto,
            node_limit: Some(self.nodes),
            ..self.settings.clone()
        };
        let size = record.goal.unwrap_or(0);
        let listing = |cover| Listing::new(&cover, &Group::default(), &settings);
        let Ok(listing) =
            self.candidates.cover(size as usize).and_then(|cover| cover.map(listing).transpose())
        else {
            return false;
        };
        match listing.and_then(|mut listing| listing.next()) {
            Some(Ok(options)) => {
                let chosen = options.into_iter().map(|option| option as usize);
                self.stated
                    .offer(&chosen.filter(|&option| option < self.candidates.len()).collect_vec(), record);
            }
            Some(Err(_)) => self.nodes *= 2,
            None => {
                record.cap = record.cap.min(size - 1);
                return true;
            }
        }
        false
    }
}

/// The number of sets of `size` faces, where there is no larger set.
pub fn count(candidates: &Candidates, size: usize, settings: &Settings) -> Result<Outcome<BigUint>, Error> {
    // The second-opinion engine cannot share an allowance among blank facelets.
    let engine = if settings.engine.has(Ability::Multiplicities) { settings.engine } else { Engine::Auto };
    match candidates.cover(size)? {
        Some(cover) => {
            solve::cover::count(&cover, &Group::default(), &Settings { engine, ..settings.clone() })
        }
        None => Ok(Outcome::Complete(BigUint::ZERO)),
    }
}
