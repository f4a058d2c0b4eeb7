//! Breaks symmetry at the top of the tree.
//!
//! The group permutes the ways to cover an orbit of items, so one way from each class is enough. It stands for
//! its whole class, and keeps the symmetries that fix it for use further down.

use super::group::Group;
use super::problem::Problem;
use super::settings::Settings;
use super::state::{Choice, State};
use itertools::Itertools;
use std::sync::Arc;

/// The ways to cover an orbit of several items are listed only if there can be no more than this.
const MOST_WAYS: usize = 1 << 12;
/// Symmetry is broken no further once there are this many starts.
const MOST_STARTS: usize = 1 << 14;
/// Only the items with the fewest options are looked at, so that huge matrices cost no more than small ones.
const MOST_ITEMS_TRIED: usize = 256;

/// After this many steps the first choice that works is taken, and then symmetry is broken no further.
const MOST_WORK: usize = 1 << 22;

/// A subtree that stands for `weight` subtrees.
#[derive(Clone)]
pub struct Start {
    pub chosen: Vec<u32>,
    pub weight: u64,
    /// The symmetries that are still unbroken. Solutions of different starts are never equivalent, and those
    /// of one start only by these.
    pub stabiliser: Group,
}

/// Starts that together stand for the whole tree.
pub fn starts(problem: &Arc<Problem>, group: &Group, settings: &Settings) -> Vec<Start> {
    let root = Start { chosen: Vec::new(), weight: 1, stabiliser: group.clone() };
    if !settings.symmetry || group.order() == 1 {
        return vec![root];
    }
    let mut state = State::new(Arc::clone(problem));
    let (mut pending, mut starts) = (vec![root], Vec::new());
    let mut work = 0;
    while let Some(start) = pending.pop() {
        let has_budget =
            starts.len() + pending.len() < MOST_STARTS && work < MOST_WORK && settings.limit().is_none();
        if start.stabiliser.order() == 1 || !has_budget {
            starts.push(start);
            continue;
        }
        state.restart(&start.chosen);
        if state.choose() == Choice::Dead {
            continue;
        }
        let Some(ways) = best_ways(&mut state, &start.stabiliser, &mut work) else {
            starts.push(start);
            continue;
        };
        pending.extend(ways.into_iter().rev().map(|way| {
            let stabiliser = start.stabiliser.stabiliser(&way);
            let class_size = (start.stabiliser.order() / stabiliser.order()) as u64;
            Start {
                chosen: [&start.chosen[..], &way].concat(),
                weight: start.weight * class_size,
                stabiliser,
            }
        }));
    }
    starts
}

/// One way from each class, for the orbit of items that has the fewest classes, if any breaks a symmetry.
fn best_ways(state: &mut State, group: &Group, work: &mut usize) -> Option<Vec<Vec<u32>>> {
    let problem = Arc::clone(state.problem());
    let open = (0..problem.item_count()).filter(|&item| state.need(item) == 1 && state.room(item) == 1);
    let items = open.map(|item| (state.live_options_of(item).count(), item)).k_smallest(MOST_ITEMS_TRIED);
    *work += problem.cover.options.values().len();

    let mut best: Option<Vec<Vec<u32>>> = None;
    let mut tried = Vec::new();
    for (options, item) in items.collect_vec() {
        if tried.contains(&item) || (best.is_some() && *work >= MOST_WORK) {
            continue;
        }
        *work += state.take_work() + options * group.order();
        let Some(orbit) = item_orbit(state, group, item) else { continue };
        tried.extend(&orbit);
        let most_ways = options.saturating_pow(orbit.len() as u32);
        let is_hopeless = best.as_ref().is_some_and(|best| most_ways / group.order() >= best.len());
        if is_hopeless || (orbit.len() > 1 && most_ways > MOST_WAYS) {
            continue;
        }
        let mut ways = Vec::new();
        list_ways(state, &orbit, &mut Vec::new(), &mut ways);
        let all = ways.len();
        ways.retain(|way| group.is_least(way));
        if ways.len() < all.max(1) && best.as_ref().is_none_or(|best| ways.len() < best.len()) {
            best = Some(ways);
        }
    }
    best
}

/// Exactly-once items whose live options are the images of those of `item`.
fn item_orbit(state: &State, group: &Group, item: usize) -> Option<Vec<usize>> {
    let options: Vec<u32> = state.live_options_of(item).collect();
    let mut orbit = vec![item];
    for element in group.elements() {
        let mut image: Vec<u32> = options.iter().map(|&option| element[option as usize]).collect();
        image.sort_unstable();
        let candidates = state.problem().entries(*image.first()?).iter().map(|entry| entry.item.index());
        let is_image = |&other: &usize| {
            state.need(other) == 1
                && state.room(other) == 1
                && state.live_options_of(other).eq(image.iter().copied())
        };
        // Items with equal columns are interchangeable, so the first found will do.
        let other = std::iter::once(item).chain(candidates).find(is_image)?;
        if !orbit.contains(&other) {
            orbit.push(other);
        }
    }
    Some(orbit)
}

/// Lists the sorted sets of options that cover `items`. Recurses no deeper than the order of the group.
fn list_ways(state: &mut State, items: &[usize], way: &mut Vec<u32>, ways: &mut Vec<Vec<u32>>) {
    let mut open = items.iter().filter(|&&item| state.need(item) > 0);
    let (Some(&item), is_last) = (open.next(), open.next().is_none()) else {
        return ways.push(itertools::sorted(way.iter().copied()).collect());
    };
    for option in state.live_options_of(item).collect::<Vec<_>>() {
        way.push(option);
        if is_last {
            list_ways(state, &[], way, ways);
        } else {
            let mark = state.mark();
            state.take(option);
            list_ways(state, items, way, ways);
            state.undo(mark);
        }
        way.pop();
    }
}
