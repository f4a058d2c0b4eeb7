//! The size of a count that is too long to wait for.

use super::counting::count;
use super::find::Finding;
use super::first::find;
use super::plan::{self, Notes, Plan, Search, Speedups};
use super::problem::Problem;
use super::search::probe::Prober;
use super::search::sample::Sample;
use super::symmetry::group::Group;
use super::symmetry::orbits::{self, Start};
use super::task::{self, Task};
use crate::model::{Budget, Cover, Error, Estimate, Interval, Outcome};
use crate::solve::engine::{Counting, Engine};
use crate::solve::settings::Settings;
use std::sync::Arc;
use std::time::{Duration, Instant};

const BREADTH: usize = 128;
/// Probes have a long upper tail, so a small sample's mean and spread both tend to be low. The interval reaches
/// this many standard errors down, and this many up.
const REACH: (f64, f64) = (2.0, 4.0);
/// The speed of one part of a search differs from that of the whole by up to about this factor.
const SPEED_SPREAD: f64 = 1.5;
/// The layers of a memo may grow by this factor more or less than their widths suggest.
const MEMO_SPREAD: f64 = 4.0;
/// An early forecast of a sweep can be a hundred times too low, and the count then goes back to the search.
const SURE_LEAD: f64 = 1000.0;
/// The plan must be ready by this share of the time, and its search is then timed for this share.
const PLANNING: f64 = 0.8;
const TIMING: f64 = 0.08;
/// Probes that have met no solution stop at this share of the time, and leave the rest to the portfolio.
const BLIND_PROBING: f64 = 0.65;

/// Runs the real count for a third of the time, which may settle it, then plans, then probes.
pub fn estimate(
    cover: &Cover,
    group: &Group,
    time: Duration,
    seed: u64,
    settings: &Settings,
) -> Result<Estimate, Error> {
    let begun = Instant::now();
    let until =
        |share: f64| Settings { deadline: begun.checked_add(time.mul_f64(share)), ..settings.clone() };
    let trial = Settings { monitor: settings.monitor.for_trial(), ..until(0.35) };
    trial.monitor.time_left();
    if let Outcome::Complete(count) = count(cover, group, &trial)? {
        return Ok(Estimate::exactly(count, trial.monitor.nodes(), begun.elapsed()));
    }
    let tried = begun.elapsed().as_secs_f64();

    let plain = Arc::new(Problem::new(cover));
    let (problem, starts, node_seconds) = match planned(&plain, group, &until(PLANNING)) {
        Some(Search { problem, starts, .. }) => {
            let node_seconds = node_seconds(&problem, &starts, time.mul_f64(TIMING), settings);
            (problem, starts, node_seconds)
        }
        None => {
            let starts = orbits::starts(&plain, group, settings);
            (plain, starts, tried / trial.monitor.nodes().max(1) as f64)
        }
    };
    let mut prober = Prober::new(&problem, settings, BREADTH, seed).stoppable(settings).pruning(&starts);
    let (mut sums, mut squares, mut probes) = ([0.0; 2], [0.0; 2], 0u64);
    let probing = |solutions: f64| if solutions > 0.0 { time } else { time.mul_f64(BLIND_PROBING) };
    while !starts.is_empty() && (probes < 2 || begun.elapsed() < probing(sums[0])) {
        let Sample { solutions, nodes, .. } = prober.probe(&starts);
        settings.poll()?;
        for (index, value) in [solutions, nodes].into_iter().enumerate() {
            sums[index] += value;
            squares[index] += value * value;
        }
        probes += 1;
    }
    let [mut solutions, mut nodes] = [0, 1].map(|index| interval(sums[index], squares[index], probes));
    if solutions.value == 0.0 {
        // By the rule of three, fewer than 3 in `probes` of the leaves are solutions.
        solutions.high = 3.0 * nodes.high / BREADTH as f64
            * group.order().max(trial.monitor.symmetries() as usize) as f64
            / probes.max(1) as f64;
        let rest = Settings { monitor: settings.monitor.for_trial(), ..until(1.0) };
        match settings.engine.has_portfolio().then(|| find(cover, group, &rest, &mut |_| Ok(true))) {
            Some(Ok(Finding::Solution(_))) => {
                solutions = Interval { value: 1.0, low: 1.0, high: solutions.high.max(1.0) }
            }
            Some(Ok(Finding::Exhausted(_))) => {
                return Ok(Estimate::exactly(
                    0u8.into(),
                    trial.monitor.nodes() + rest.monitor.nodes(),
                    begun.elapsed(),
                ));
            }
            Some(Err(_)) | None => settings.poll()?,
        }
    }
    let mut seconds = scaled(nodes, node_seconds, SPEED_SPREAD);
    if let Some(left) = trial.monitor.time_left().filter(|_| trial.monitor.engines().contains(&Engine::Memo))
    {
        let total = tried + left.as_secs_f64();
        let swept = scaled(Interval { value: total, low: total, high: total }, 1.0, MEMO_SPREAD);
        let states = scaled(swept, trial.monitor.nodes() as f64 / tried, 1.0);
        [seconds, nodes] = match settings.engine.counting() {
            Counting::Sweep => [swept, states],
            _ => likelier([seconds, nodes], [swept, states]),
        };
    }
    Ok(Estimate { solutions, nodes, seconds, probes, exact: None })
}

/// Of the seconds and nodes of a search and of a sweep, those that the count is likely to take.
fn likelier(search: [Interval; 2], sweep: [Interval; 2]) -> [Interval; 2] {
    if SURE_LEAD * sweep[0].value < search[0].value {
        return sweep;
    }
    [0, 1].map(|index| Interval { low: search[index].low.min(sweep[index].low), ..search[index] })
}

/// The search that the automatic engine would make, or the nearest one that can be probed.
fn planned(problem: &Arc<Problem>, group: &Group, settings: &Settings) -> Option<Search> {
    let allowed = Speedups { memo: false, parts: false, ..Speedups::at(0, settings) };
    let plan = || plan::plan(problem, group, settings, allowed, 0, &mut Notes::default());
    match settings.engine.is_automatic().then(plan) {
        Some(Ok(Plan::Search(search))) => Some(search),
        _ => None,
    }
}

/// Times the beginning of a search. The trial cannot tell its speed, since a long count spends that on its plan.
fn node_seconds(problem: &Arc<Problem>, starts: &[Start], time: Duration, settings: &Settings) -> f64 {
    let begun = Instant::now();
    let brief = Settings {
        monitor: settings.monitor.for_trial(),
        deadline: begun.checked_add(time),
        ..settings.clone()
    };
    _ = Task::Search(task::Search::new(Arc::clone(problem), starts.to_vec()), None).run(&brief, 0);
    begun.elapsed().as_secs_f64() / brief.monitor.nodes().max(1) as f64
}

fn interval(sum: f64, squares: f64, count: u64) -> Interval {
    let count = count.max(2) as f64;
    let value = sum / count;
    let error = ((squares.min(f64::MAX) / count - value * value).max(0.0) / (count - 1.0)).sqrt();
    // A ratio keeps the lower end above zero where the error is as large as the mean.
    let low =
        if value > 0.0 { value / (1.0 + REACH.0 * error / value).powf(1.0 + error / value) } else { 0.0 };
    Interval { value, low, high: value + REACH.1 * error }
}

fn scaled(Interval { value, low, high }: Interval, factor: f64, spread: f64) -> Interval {
    Interval { value: value * factor, low: low * factor / spread, high: high * factor * spread }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sweep_that_is_far_ahead_is_believed() {
        let about = |value| scaled(Interval { value, low: value, high: value }, 1.0, 4.0);
        let seconds = |search, sweep| {
            let [Interval { low, value, high }, _] =
                likelier([search, 1e9].map(about), [sweep, 1e6].map(about));
            [low, value, high]
        };
        // Langford pairs of 16, which the search counts in the end, and dominoes in 24x24.
        assert_eq!(seconds(84.0, 4.0), [1.0, 84.0, 336.0]);
        assert_eq!(seconds(1e49, 4.0), [1.0, 4.0, 16.0]);
    }
}
