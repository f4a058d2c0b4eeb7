//! Tries the speed-ups in turn, each within its budget.

use super::competitor::{Competitor, count_beside};
use super::sizing::{
    BREADTH, LEAST_RUN, LONGEST_TRIAL, MOST_PREPARATION, SHARE, is_promising, is_winning, likely_work, share,
    shared_probing,
};
use super::symmetry::{self, Classes};
use super::weighting::weighted;
use crate::model::Limit;
use crate::solve::cover::memo::{self, Memo, Position};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::reduce::{Cuts, Obstacle, reduce};
use crate::solve::cover::residue::{Part, independent_parts, residue};
use crate::solve::cover::search::probe::Prober;
use crate::solve::cover::state::State;
use crate::solve::cover::symmetry::automorphisms::Generators;
use crate::solve::cover::symmetry::group::Group;
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::settings::Settings;
use itertools::Itertools;
use num_bigint::BigUint;
use std::sync::Arc;

/// Problems within problems go no deeper than this.
pub const DEEPEST: usize = 32;
/// A running search is given up for a better one only if it has done less than one part in this many.
const RESTART_SHARE: u64 = 8;
/// What symmetry that has not been found yet is likely to be worth.
const USUAL_GAIN: u64 = 8;

/// How a count is to be made.
pub enum Plan {
    Known(BigUint),
    /// A sweep that looked promising until it had to stop.
    Sweep(Sweep),
    Search(Search),
    /// The search that is running has come too far to be given up.
    GoOn,
    /// The product of the counts of these.
    Product(Vec<Part>),
    /// For each term, so many times the count of what its option leaves.
    Sum(Arc<Problem>, Classes),
}

pub struct Search {
    pub problem: Arc<Problem>,
    pub starts: Vec<Start>,
    /// The work that the plan was made for.
    pub work: u64,
}

pub struct Sweep {
    pub problem: Arc<Problem>,
    pub position: Position,
    /// The work of the search that it has to beat.
    pub rival: u64,
}

/// The plans that the caller can use, beside a search.
#[derive(Clone, Copy)]
pub struct Speedups {
    pub memo: bool,
    pub parts: bool,
    /// So many runs make this same plan, and each does a share of it.
    pub shards: u64,
    /// The count will be divided among shards, so no sweep is run to its end here.
    pub is_divided: bool,
    /// A larger search is planned as if it took only so much work, which keeps the planning short.
    pub horizon: u64,
    /// The search that is running has weights, so the size of a plain one says nothing of what it has left.
    pub is_weighted: bool,
}

impl Speedups {
    /// Those for a problem that lies so deep within others.
    pub fn at(depth: usize, settings: &Settings) -> Self {
        Self {
            memo: settings.memo,
            parts: depth < DEEPEST,
            shards: 1,
            is_divided: false,
            horizon: u64::MAX,
            is_weighted: false,
        }
    }
}

/// How a plan came about, which a proof has to tell.
#[derive(Default)]
pub struct Notes<'a> {
    pub cuts: Cuts,
    /// The root after those cuts, if the plan is about its residue.
    pub reduced: Option<State>,
    /// The order of the options, if a sweep has found the count.
    pub swept: Option<Vec<u32>>,
    /// Has its turns while the plan is made, if the caller needs no proof.
    pub competitor: Option<&'a mut dyn Competitor>,
}

/// Plans a count on which a search has spent `done` already.
///
/// # Errors
/// If a limit was reached, which may have spoilt the plan.
pub fn plan(
    problem: &Arc<Problem>,
    group: &Group,
    settings: &Settings,
    allowed: Speedups,
    done: u64,
    notes: &mut Notes,
) -> Result<Plan, Limit> {
    let planning = settings.for_planning();
    planning.limit().map_or(Ok(()), Err)?;
    let plan = try_speedups(problem, group, (&planning, settings), allowed, done, notes);
    planning.limit().filter(|_| !matches!(plan, Plan::Known(_) | Plan::Sweep(_))).map_or(Ok(plan), Err)
}

/// A sweep can be stopped and resumed, so it has settings of its own.
fn try_speedups(
    problem: &Arc<Problem>,
    group: &Group,
    (settings, sweeping): (&Settings, &Settings),
    allowed: Speedups,
    done: u64,
    notes: &mut Notes,
) -> Plan {
    if allowed.is_weighted {
        return Plan::GoOn;
    }
    if let Some(parts) = (allowed.parts && settings.reduce).then(|| independent_parts(problem)).flatten() {
        return Plan::Product(parts);
    }
    if let Some(item) = State::new(Arc::clone(problem)).first_lacking() {
        notes.cuts.last = Some(Obstacle::Blocked(item));
        return Plan::Known(BigUint::ZERO);
    }
    let group = if settings.symmetry { group.clone() } else { Group::default() };
    let least = if settings.eager { MOST_PREPARATION } else { done.saturating_mul(2) };
    let work = match settings.eager {
        true => least,
        false => likely_work(
            &mut Prober::new(problem, settings, BREADTH, 0).stoppable(settings),
            least,
            group.order(),
            settings,
        ),
    };
    let work = (work / allowed.shards).min(allowed.horizon);
    // Each step below passes over the whole matrix, and after a limit the plan is not used.
    let is_stopped = || settings.limit().is_some();
    if is_stopped() || (done > work / RESTART_SHARE && done < LEAST_RUN) {
        return Plan::GoOn;
    }
    // Where a sweep wins, it is mostly over before the other speed-ups would be ready.
    let hoped_for = work / USUAL_GAIN.max(group.order() as u64) / settings.threads as u64;
    let early_rival = if memo::is_tiny(problem) { work.max(LEAST_RUN) } else { hoped_for };
    if let Some(plan) = sweep(problem, early_rival, allowed, sweeping, notes) {
        return plan;
    }
    if let Some(count) = notes.competitor.as_mut().and_then(|other| other.go_ahead(hoped_for)) {
        return Plan::Known(count.into());
    }
    if is_stopped() {
        return Plan::GoOn;
    }
    let budget = if settings.reduce { share(work, SHARE / 2 * group.order() as u64) } else { 0 };
    let Some((problem, group)) = reduced(problem, group, budget, notes) else {
        return Plan::Known(BigUint::ZERO);
    };

    let found = if settings.symmetry && !is_stopped() {
        symmetry::find(&problem, &group, work, settings)
    } else {
        Generators::default()
    };
    let order = found.order.max(group.order() as u64);
    settings.monitor.note_symmetry(order);

    let work = (work / order.min(symmetry::LARGEST_GROUP)).max(done.saturating_mul(2));
    let rival = work / settings.threads as u64;
    if let Some(plan) = (rival / 2 > early_rival && !is_stopped())
        .then(|| sweep(&problem, rival, allowed, sweeping, notes))
        .flatten()
    {
        return plan;
    }
    if is_stopped() || (done > work / RESTART_SHARE && done >= LEAST_RUN) {
        return Plan::GoOn;
    }
    let is_large = order > symmetry::LARGEST_GROUP && allowed.parts;
    if let Some(classes) = is_large.then(|| symmetry::classes_of_one_item(&problem, &found)).flatten() {
        return Plan::Sum(problem, classes);
    }
    let group = symmetry::listed(&problem, group, &found);
    let (problem, work) = match settings.learning.then(|| weighted(&problem, work, settings)).flatten() {
        Some((problem, whole)) => {
            (problem, work.min(whole / allowed.shards / group.order() as u64).max(least))
        }
        None => (problem, work),
    };
    let budget = share(work, SHARE);
    let probing = if allowed.is_divided && allowed.shards == 1 { shared_probing(work) } else { budget };
    let starts = symmetry::best_starts(&problem, &group, budget, probing, settings);
    Plan::Search(Search { problem, starts, work })
}

/// The problem without its useless options, and the group on those that are left, unless there is no solution.
fn reduced(
    problem: &Arc<Problem>,
    group: Group,
    budget: u64,
    notes: &mut Notes,
) -> Option<(Arc<Problem>, Group)> {
    let mut state = State::new(Arc::clone(problem));
    if !problem.has_repeats {
        notes.cuts = reduce(&mut state, budget);
    }
    notes.cuts.last.is_none().then(|| {
        if state.live_count() == problem.option_count() {
            return (Arc::clone(problem), group);
        }
        let state = notes.reduced.insert(state);
        (Arc::new(Problem::new(&residue(state))), group.restricted_to(&state.live_options().collect_vec()))
    })
}

/// The memo's count, unless it turns out to be no match for a search that takes `rival` work.
fn sweep(
    problem: &Arc<Problem>,
    rival: u64,
    allowed: Speedups,
    settings: &Settings,
    notes: &mut Notes,
) -> Option<Plan> {
    if !allowed.memo || memo::set_up_cost(problem) > rival / (SHARE / 4) {
        return None;
    }
    let (mut memo, mut has_lost) = (Memo::if_narrow(problem, settings).ok()??, false);
    // Shards only need to know that it wins, since one of them will do it.
    let most = if allowed.is_divided { 2 * LONGEST_TRIAL } else { u64::MAX };
    let ended = count_beside(&mut memo, notes.competitor.as_deref_mut(), &mut |pace| {
        has_lost = !is_promising(pace, rival);
        !has_lost && pace.work <= most
    });
    match ended {
        Ok(count) => {
            notes.swept = Some(memo.options().to_vec());
            Some(Plan::Known(count))
        }
        Err(_) if has_lost => None,
        Err(_) => {
            let position = memo.into_position();
            // `estimate` reads the forecast, and must not count on a sweep that only its trial has kept going.
            if !is_winning(position.pace, rival) {
                settings.monitor.forecast(None);
            }
            Some(Plan::Sweep(Sweep { problem: Arc::clone(problem), position, rival }))
        }
    }
}
