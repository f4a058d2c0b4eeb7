//! Conflict-driven learning on the matrix itself. `docs/internals/finding.md` explains the choices.

mod activity;
mod analyse;
mod clauses;
mod formula;
mod literal;
mod log;
mod phases;
mod propagate;
mod trail;

use super::problem::Problem;
use crate::solve::random::{Random, luby};
use activity::Activity;
use analyse::Analyser;
use clauses::PERMANENT;
use formula::{Demands, Formula};
use itertools::Itertools;
use literal::Literal;
use log::Log;
use phases::Phases;
use propagate::{Conflict, Propagator};
use trail::{FALSE, OPEN, Reason, TRUE};

/// The conflicts between restarts are this many times a term of Luby's sequence.
const RESTART_UNIT: u64 = 50;
/// Those between reductions of the database are this many times the root of their number.
const REDUCTION_UNIT: u64 = 200;
/// With less the search would forget too soon to get on. With more, places in the database would outgrow 32 bits.
const LEAST_ROOM: usize = 1 << 16;
const MOST_ROOM: usize = 1 << 31;

/// How a run ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Progress {
    Paused,
    /// The options of a solution that no earlier run has given.
    Solved(Vec<u32>),
    /// There is no other.
    Exhausted,
    /// The solutions so far, which must be remembered, fill the memory.
    Full,
}

pub struct Learner {
    state: Propagator,
    analyser: Analyser,
    activity: Activity,
    phases: Phases,
    log: Option<Log>,
    /// The options that could be added to a solution, since none of their items needs an exact number.
    addable: Vec<u32>,
    is_exhausted: bool,
    pub conflicts: u64,
    restarts: Schedule,
    reductions: Schedule,
    /// The bytes that the database may take, and those of them that may be for clauses that must stay.
    room: usize,
    permanent_room: usize,
}

/// How often something has been done, and the conflicts at which it is next.
struct Schedule {
    count: u64,
    due: u64,
}

impl Learner {
    /// The bytes of the tables that do not grow, at most.
    pub fn fixed_bytes(problem: &Problem) -> usize {
        160 * (problem.option_count() + problem.key_count) + 40 * problem.entry_count()
    }

    /// For a problem without repeats. Its clauses may take `room` bytes. If it `proves`, it must meet no solution.
    pub fn new(problem: &Problem, room: usize, proves: bool) -> Self {
        let (formula, demands) = Formula::new(problem);
        let (variables, room) = (formula.variable_count(), room.clamp(LEAST_ROOM, MOST_ROOM));
        let is_loose = |item: usize| problem.bounds[item].0 < problem.bounds[item].1;
        let is_addable =
            |&option: &u32| problem.entries(option).iter().all(|entry| is_loose(entry.item.index()));
        let mut learner = Self {
            state: Propagator::new(formula),
            analyser: Analyser::new(variables),
            activity: Activity::new(first_scores(variables, &demands)),
            phases: Phases::new(variables),
            log: proves.then(|| Log::new(problem.item_count(), variables)),
            addable: (0..problem.option_count() as u32).filter(is_addable).collect(),
            is_exhausted: false,
            conflicts: 0,
            restarts: Schedule { count: 1, due: RESTART_UNIT },
            reductions: Schedule { count: 1, due: REDUCTION_UNIT },
            room,
            permanent_room: room / 2,
        };
        for (index, (clause, &item)) in demands.clauses.iter().zip(&demands.items).enumerate() {
            let is_derived = index >= demands.given && clause.len() > 1;
            let log = learner.log.as_mut().filter(|_| is_derived && !learner.is_exhausted);
            let name = log.map_or(item, |log| log.write(clause, [item]));
            learner.require(clause, name);
        }
        learner.room += learner.state.clauses.bytes();
        learner.permanent_room += learner.state.clauses.bytes();
        learner.state.begin();
        learner
    }

    /// In units of about a nanosecond.
    pub fn work(&self) -> u64 {
        self.state.work
    }

    /// The steps of the proof since the last call.
    pub fn take_proof(&mut self) -> Vec<u8> {
        self.log.as_mut().map(|log| std::mem::take(&mut log.bytes)).unwrap_or_default()
    }

    /// Looks only for solutions that have these options. A proof is then of the node that has taken them.
    pub fn assume(&mut self, options: &[u32]) {
        for literal in options.iter().map(|&option| Literal::positive(option)) {
            self.backtrack(0);
            match self.state.trail.value(literal) {
                OPEN => self.state.trail.assign(literal, Reason::Decision),
                FALSE => self.require(&[], 0),
                _ => {}
            }
        }
    }

    /// Searches until the work has reached `until`. Where it pauses has no effect on what it finds.
    pub fn run(&mut self, until: u64) -> Progress {
        while !self.is_exhausted {
            if self.state.work >= until {
                return Progress::Paused;
            }
            if let Err(conflict) = self.state.propagate() {
                self.learn(conflict);
            } else if self.conflicts >= self.reductions.due || self.state.clauses.bytes() > self.room {
                if !self.reduce() {
                    return Progress::Full;
                }
            } else if self.phases.is_rephasing_due(self.conflicts) {
                self.backtrack(0);
                self.phases.rephase(self.conflicts);
            } else {
                match self.most_active() {
                    None => return Progress::Solved(self.take_solution()),
                    Some(variable) if self.conflicts >= self.restarts.due => self.restart(variable),
                    Some(variable) => self.state.decide(self.phases.choose(variable)),
                }
            }
        }
        Progress::Exhausted
    }

    /// Adds a clause for good. No literal of a long one may be false and propagated already.
    fn require(&mut self, clause: &[Literal], name: u32) {
        let unit = match *clause {
            _ if self.is_exhausted => return,
            [] => &[][..],
            [literal] => match self.state.trail.value(literal) {
                TRUE => return,
                FALSE => &[],
                _ => clause,
            },
            _ => {
                self.state.clauses.add(clause, PERMANENT, name);
                return;
            }
        };
        if let Some(log) = &mut self.log {
            log.write(unit, [name]);
        }
        match unit.first() {
            Some(&literal) => self.state.trail.assign(literal, Reason::Decision),
            None => self.is_exhausted = true,
        }
    }

    fn learn(&mut self, conflict: Conflict) {
        let Some(&last_decision) = self.state.trail.decisions.last() else {
            self.log.as_mut().map(|log| log.derive(&self.state, &[], conflict));
            self.is_exhausted = true;
            return;
        };
        self.conflicts += 1;
        self.phases.offer(&self.state.trail.literals[..last_decision as usize]);
        self.analyser.analyse(&mut self.state, conflict);
        // The options that were taken, and not the many more that were ruled out.
        for literal in self.analyser.involved.iter().filter(|literal| !literal.is_positive()) {
            self.activity.bump(literal.variable());
        }
        self.activity.decay();
        let name =
            self.log.as_mut().map_or(0, |log| log.derive(&self.state, &self.analyser.nogood, conflict));
        self.backtrack(self.analyser.nogood.get(1).map_or(0, |&literal| self.state.trail.of(literal).level));
        let Analyser { nogood, glue, .. } = &self.analyser;
        let clause = (nogood.len() > 1).then(|| self.state.clauses.add(nogood, *glue, name));
        self.state.trail.assign(nogood[0], clause.map_or(Reason::Decision, Reason::Clause));
    }

    fn backtrack(&mut self, level: u32) {
        self.state.backtrack(level, |literal| {
            self.phases.save(literal);
            self.activity.insert(literal.variable());
        });
    }

    fn most_active(&mut self) -> Option<usize> {
        loop {
            let variable = self.activity.top()?;
            if self.state.trail.value(Literal::positive(variable as u32)) == OPEN {
                return Some(variable);
            }
            self.activity.pop();
            self.state.work += 120;
        }
    }

    /// Keeps the decisions that would be made again before `next`.
    fn restart(&mut self, next: usize) {
        self.restarts.count += 1;
        self.restarts.due = self.conflicts + RESTART_UNIT * luby(self.restarts.count);
        let (trail, least) = (&self.state.trail, self.activity.score(next));
        let decided = trail.decisions.iter().map(|&position| trail.literals[position as usize].variable());
        self.backtrack(decided.take_while(|&variable| self.activity.score(variable) > least).count() as u32);
    }

    /// Says whether there is room to go on.
    fn reduce(&mut self) -> bool {
        self.backtrack(0);
        self.reductions.count += 1;
        self.reductions.due = self.conflicts + (REDUCTION_UNIT.pow(2) * self.reductions.count).isqrt();
        let Self { state, log, room, .. } = self;
        log.iter_mut().for_each(|log| log.write_units(state));
        let is_short = state.clauses.bytes() > *room;
        state.work += 4 * (state.clauses.words.len() + state.clauses.watches.len()) as u64;
        state
            .clauses
            .reduce(&mut state.trail, is_short, |name| log.iter_mut().for_each(|log| log.forget(name)));
        !is_short || state.clauses.bytes() <= self.permanent_room
    }

    /// Reads the solution off the trail, and rules it out: any other lacks one of its options or has one more.
    fn take_solution(&mut self) -> Vec<u32> {
        let value = |state: &Propagator, option: u32| state.trail.value(Literal::positive(option));
        let options = 0..self.state.formula.option_count as u32;
        let taken = options.filter(|&option| value(&self.state, option) == TRUE).collect_vec();
        let others = self.addable.iter().filter(|&&option| value(&self.state, option) == FALSE);
        let lacks = taken.iter().map(|&option| !Literal::positive(option));
        let mut clause = lacks.chain(others.map(|&option| Literal::positive(option))).collect_vec();
        self.backtrack(0);
        clause.retain(|&literal| self.state.trail.value(literal) == OPEN);
        self.require(&clause, 0);
        taken
    }
}

/// Before any conflict, the options of the items with the fewest come first. Ties are broken at random.
fn first_scores(variables: usize, demands: &Demands) -> Vec<f64> {
    let mut random = Random::new(0);
    let mut scores = (0..variables).map(|_| random.below(1 << 20) as f64 * 1e-15).collect_vec();
    for clause in demands.clauses.iter() {
        let score = 1e-3 / (clause.len() as f64 * clause.len() as f64);
        clause.iter().for_each(|literal| scores[literal.variable()] += score);
    }
    scores
}
