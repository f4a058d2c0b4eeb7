//! Breaks symmetry at the top of the tree.
//!
//! The group permutes the ways to cover an orbit of items, so one way from each class is enough. It stands for
//! its whole class, and keeps the symmetries that fix it for use further down.

use super::group::Group;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::state::{Choice, State};
use crate::solve::settings::Settings;
use itertools::Itertools;
use std::sync::Arc;

/// Without an estimate of the search, the ways to cover an orbit of several items may number this many.
const USUAL_WAYS: usize = 1 << 12;
/// Symmetry is broken no further once there are this many starts.
const MOST_STARTS: usize = 1 << 14;
/// Only the items with the fewest options are looked at, so that huge matrices cost no more than small ones.
const MOST_ITEMS_TRIED: usize = 256;
/// After this many steps the choices found so far must do, and then symmetry is broken no further.
const MOST_WORK: usize = 1 << 22;
/// Fractions stop shrinking here, so that they can be multiplied and divided.
const LEAST_FRACTION: f64 = 1e-100;

/// A subtree that stands for `weight` subtrees.
#[derive(Clone)]
pub struct Start {
    pub chosen: Vec<u32>,
    /// Options that are ruled out after those are chosen.
    pub banned: Vec<u32>,
    pub weight: u64,
    /// Its part of the plain tree, if all the ways of a split were equally large.
    pub fraction: f64,
    /// The symmetries that are still unbroken. Solutions of different starts are never equivalent, and those
    /// of one start only by these.
    pub stabiliser: Group,
    /// How the splitting went on from the start before, for a proof.
    pub forks: Vec<Fork>,
}

/// A turn on the way to a start.
#[derive(Clone)]
pub enum Fork {
    /// The node with these options chosen is split by the ways to cover some items.
    Split { chosen: Vec<u32>, items: Vec<usize>, group: Group },
    /// One of those ways stands for its class.
    Way(Vec<u32>),
    /// So do all these options of the one item.
    Pool(Vec<u32>),
    /// Steps that are written already.
    Written(Vec<u8>),
}

impl Default for Start {
    fn default() -> Self {
        Self {
            chosen: Vec::new(),
            banned: Vec::new(),
            weight: 1,
            fraction: 1.0,
            stabiliser: Group::default(),
            forks: Vec::new(),
        }
    }
}

impl Start {
    pub fn root(group: &Group) -> Self {
        Self { stabiliser: group.clone(), ..Self::default() }
    }

    pub fn enter(&self, state: &mut State) {
        state.restart(&self.chosen);
        for &option in &self.banned {
            if state.is_live(option) {
                state.ban(option);
            }
        }
    }

    /// Roughly what it costs to get here from another start.
    pub fn work_to_enter(&self, problem: &Problem) -> usize {
        8 * problem.entry_count()
    }
}

/// One way from each class of the ways to cover an orbit of items, under `group`.
pub struct Split {
    items: Vec<usize>,
    ways: Vec<Vec<u32>>,
    group: Group,
}

/// Starts that together stand for the whole tree, by a rule of thumb.
pub fn starts(problem: &Arc<Problem>, group: &Group, settings: &Settings) -> Vec<Start> {
    if !settings.symmetry || group.order() == 1 {
        return vec![Start::root(group)];
    }
    settings.monitor.note_symmetry(group.order() as u64);
    Splitter::new(problem, USUAL_WAYS, settings).finish(vec![Start::root(group)], settings)
}

pub struct Splitter {
    state: State,
    most_ways: usize,
    work: usize,
    /// A proof has to account for the starts that lead nowhere.
    keeps_dead_ends: bool,
}

impl Splitter {
    pub fn new(problem: &Arc<Problem>, most_ways: usize, settings: &Settings) -> Self {
        Self { state: State::new(Arc::clone(problem)), most_ways, work: 0, keeps_dead_ends: settings.proving }
    }

    /// Up to `wanted` ways to split the root, those with the fewest classes first. Covering several items first
    /// may cost more than it saves, and then a subgroup serves, so these are only good for counting.
    pub fn alternatives(&mut self, group: &Group, wanted: usize) -> Vec<Vec<Start>> {
        self.state.restart(&[]);
        let mut splits = self.splits(group, wanted);
        if splits.first().is_none_or(|split| split.items.len() > 1 && wanted > 1) {
            let problem = Arc::clone(self.state.problem());
            let items = self.open_items().into_iter().take(MOST_ITEMS_TRIED / 8);
            let subgroups = items.map(|(_, item)| group.stabiliser(&problem.columns[item]));
            let largest = subgroups.max_by_key(Group::order).unwrap_or_default();
            let fewest = self.open_items().first().map(|&(_, item)| group.stabiliser(&problem.columns[item]));
            for subgroup in fewest.into_iter().chain([largest]).dedup_by(|a, b| a.elements() == b.elements())
            {
                splits.extend(self.splits(&subgroup, 1));
            }
        }
        splits.into_iter().map(|split| self.apply(&Start::root(&split.group), split)).collect()
    }

    /// Splits starts for as long as they have symmetry left.
    pub fn finish(&mut self, mut pending: Vec<Start>, settings: &Settings) -> Vec<Start> {
        (self.work, self.most_ways) = (0, self.most_ways.min(USUAL_WAYS));
        pending.reverse();
        let mut starts = Vec::new();
        while let Some(start) = pending.pop() {
            let has_budget = starts.len() + pending.len() < MOST_STARTS && self.work < MOST_WORK;
            if start.stabiliser.order() == 1 || !has_budget || settings.limit().is_some() {
                starts.push(start);
                continue;
            }
            start.enter(&mut self.state);
            if self.state.choose() == Choice::Dead {
                starts.extend(self.keeps_dead_ends.then_some(start));
                continue;
            }
            match self.splits(&start.stabiliser, 1).pop() {
                Some(split) => pending.extend(self.apply(&start, split).into_iter().rev()),
                None => starts.push(start),
            }
        }
        starts
    }

    /// The starts below `start`, which is the current node and bans nothing.
    fn apply(&self, start: &Start, split: Split) -> Vec<Start> {
        let fork = Fork::Split {
            chosen: start.chosen.clone(),
            items: split.items.clone(),
            group: split.group.clone(),
        };
        let mut starts = self.classes(start, split);
        if let Some(first) = starts.first_mut() {
            first.forks.splice(..0, start.forks.iter().cloned().chain([fork]));
        }
        starts
    }

    fn classes(&self, start: &Start, Split { items, ways, group }: Split) -> Vec<Start> {
        let stabilisers = ways.iter().map(|way| group.stabiliser(way)).collect_vec();
        let all_ways: usize = stabilisers.iter().map(|stabiliser| group.order() / stabiliser.order()).sum();
        let fraction = (start.fraction / all_ways as f64).max(LEAST_FRACTION);
        let starts = ways.into_iter().zip(stabilisers).map(|(way, stabiliser)| {
            let weight = start.weight * (group.order() / stabiliser.order()) as u64;
            let chosen = [&start.chosen[..], &way].concat();
            Start { chosen, banned: Vec::new(), weight, fraction, stabiliser, forks: vec![Fork::Way(way)] }
        });
        let [item] = items[..] else { return starts.collect() };
        // Options with no symmetry weigh the same, so they can share a start, where the search picks its own item.
        let (plain, symmetric): (Vec<_>, Vec<_>) = starts.partition(|start| start.stabiliser.order() == 1);
        let kept = plain.iter().filter_map(|start| start.chosen.last().copied()).collect_vec();
        let banned =
            self.state.live_options_of(item).filter(|option| kept.binary_search(option).is_err()).collect();
        let fraction = fraction * kept.len() as f64;
        let (chosen, forks) = (start.chosen.clone(), vec![Fork::Pool(kept)]);
        let shared = plain.into_iter().next().map(|first| Start { chosen, banned, fraction, forks, ..first });
        shared.into_iter().chain(symmetric).collect()
    }

    /// The exactly-once items with the fewest live options, and how many each has.
    fn open_items(&mut self) -> Vec<(usize, usize)> {
        let state = &self.state;
        self.work += state.problem().entry_count();
        let open =
            (0..state.problem().item_count()).filter(|&item| state.need(item) == 1 && state.room(item) == 1);
        open.map(|item| (state.live_options_of(item).count(), item)).k_smallest(MOST_ITEMS_TRIED).collect()
    }

    /// The `wanted` splits of the current node that have the fewest classes, of those that break a symmetry.
    fn splits(&mut self, group: &Group, wanted: usize) -> Vec<Split> {
        let (mut best, mut tried) = (Vec::<Split>::new(), Vec::new());
        for (options, item) in self.open_items() {
            if tried.contains(&item) || (!best.is_empty() && self.work >= MOST_WORK) {
                continue;
            }
            self.work += self.state.take_work() + options * group.order();
            let Some(items) = item_orbit(&self.state, group, item) else { continue };
            tried.extend(&items);
            let most_ways = options.saturating_pow(items.len() as u32);
            let is_hopeless =
                best.get(wanted - 1).is_some_and(|last| most_ways / group.order() >= last.ways.len());
            if is_hopeless || (items.len() > 1 && most_ways > self.most_ways) {
                continue;
            }
            let mut ways = Vec::new();
            let all = list_ways(&mut self.state, &items, &mut Vec::new(), &mut |way| {
                ways.extend(group.is_least(way).then(|| way.to_vec()));
            });
            self.work += all * group.order();
            if ways.len() < all || (all == 0 && !self.keeps_dead_ends) {
                let place = best.partition_point(|split| split.ways.len() <= ways.len());
                best.insert(place, Split { items, ways, group: group.clone() });
                best.truncate(wanted);
            }
        }
        best
    }
}

/// Exactly-once items whose live options are the images of those of `item`.
fn item_orbit(state: &State, group: &Group, item: usize) -> Option<Vec<usize>> {
    let options = state.live_options_of(item).collect_vec();
    let has = |option: u32, item: usize| {
        state.problem().entries(option).iter().any(|entry| entry.item.index() == item)
    };
    let mut orbit = vec![item];
    for element in group.elements() {
        let candidates = state.problem().entries(element[*options.first()? as usize]).iter();
        let is_image = |&other: &usize| {
            (state.need(other), state.room(other)) == (1, 1)
                && options.iter().rev().all(|&option| has(element[option as usize], other))
                && (other == item || state.live_options_of(other).count() == options.len())
        };
        // Items with equal columns are interchangeable, so the first found will do.
        let other = std::iter::once(item).chain(candidates.map(|entry| entry.item.index())).find(is_image)?;
        if !orbit.contains(&other) {
            orbit.push(other);
        }
    }
    Some(orbit)
}

/// Visits and counts the sorted sets of options that cover `items`. Recurses once for each of them.
fn list_ways(
    state: &mut State,
    items: &[usize],
    way: &mut Vec<u32>,
    visit: &mut impl FnMut(&[u32]),
) -> usize {
    let mut open = items.iter().filter(|&&item| state.need(item) > 0);
    let (Some(&item), is_last) = (open.next(), open.next().is_none()) else {
        visit(&way.iter().copied().sorted_unstable().collect_vec());
        return 1;
    };
    let mut count = 0;
    for option in state.live_options_of(item).collect_vec() {
        way.push(option);
        if is_last {
            count += list_ways(state, &[], way, visit);
        } else {
            let mark = state.mark();
            state.take(option);
            count += list_ways(state, items, way, visit);
            state.undo(mark);
        }
        way.pop();
    }
    count
}
