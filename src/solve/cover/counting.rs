//! Counts the solutions of a cover, and their classes under a group.

use super::symmetry::group::{Group, Permutation};
use super::task::{Subject, Task};
use crate::model::{Cover, Error, Outcome};
use crate::solve::settings::Settings;
use num_bigint::BigUint;

/// The number of solutions. The group only makes it faster.
pub fn count(cover: &Cover, group: &Group, settings: &Settings) -> Result<Outcome<BigUint>, Error> {
    let mut task = Task::Fresh(Subject::whole(cover, group));
    Outcome::of(task.run(settings, 0), || task.so_far())
}

/// By Burnside's lemma the classes under a group are as many as the solutions that an element fixes, on average.
///
/// This is the sum of those over each of some groups, as far as it has been counted.
pub struct Tally {
    /// The order of each group. The first has the identity alone.
    pub orders: Vec<usize>,
    /// The identity's comes first.
    pub terms: Vec<Term>,
}

/// What some conjugate symmetries fix.
pub struct Term {
    pub task: Task,
    /// How many of them each group has.
    pub times: Vec<usize>,
}

/// For each of the first `count` symmetries of a whole group, the first one that it is conjugate to, if that is earlier.
pub fn earlier_conjugates(symmetries: &[Permutation], count: usize) -> Vec<Option<usize>> {
    let (group, mut earlier) = (Group::new(symmetries.iter().cloned()), Vec::<Option<usize>>::new());
    for symmetry in &symmetries[..count] {
        let mut firsts = (0..earlier.len()).filter(|&index| earlier[index].is_none());
        earlier.push(firsts.find(|&index| group.has_bridge(&symmetries[index], symmetry)));
    }
    earlier
}

impl Tally {
    /// Each group is the identity and the first few of `symmetries`. `task` is given each symmetry that has to be counted
    /// for, in order.
    pub fn new(
        orders: Vec<usize>,
        earlier: &[Option<usize>],
        mut task: impl FnMut(Option<usize>) -> Task,
    ) -> Self {
        let mut terms = vec![Term { task: task(None), times: vec![1; orders.len()] }];
        for first in (0..earlier.len()).filter(|&index| earlier[index].is_none()) {
            let is_alike = |&index: &usize| earlier[index].unwrap_or(index) == first;
            let times = orders.iter().map(|&order| (0..order - 1).filter(is_alike).count()).collect();
            terms.push(Term { task: task(Some(first)), times });
        }
        Self { orders, terms }
    }

    /// The tally of a whole cover, of which nothing has been done.
    pub fn whole(cover: &Cover, symmetries: &[Permutation], orders: Vec<usize>, settings: &Settings) -> Self {
        let count = orders.last().map_or(0, |order| order - 1);
        let earlier =
            if settings.symmetry { earlier_conjugates(symmetries, count) } else { vec![None; count] };
        Self::new(orders, &earlier, |symmetry| {
            Task::Fresh(match symmetry {
                None => Subject::whole(cover, &Group::new(symmetries.iter().cloned())),
                Some(index) => Subject::folded(cover, &symmetries[index]),
            })
        })
    }

    /// A tally whose sums are known.
    pub fn known(orders: Vec<usize>, sums: Vec<BigUint>) -> Self {
        let only = |group| (0..orders.len()).map(|other| usize::from(other == group)).collect();
        let terms = sums
            .into_iter()
            .enumerate()
            .map(|(group, sum)| Term { task: Task::Done(sum), times: only(group) });
        Self { terms: terms.collect(), orders }
    }

    /// Goes on with the groups and the terms of another tally, after its own.
    pub fn append(&mut self, other: Self) {
        let before = vec![0; self.orders.len()];
        self.orders.extend(other.orders);
        self.terms.iter_mut().for_each(|term| term.times.resize(self.orders.len(), 0));
        let moved = |Term { task, times }| Term { task, times: [&before[..], &times].concat() };
        self.terms.extend(other.terms.into_iter().map(moved));
    }

    /// The sums. After a stop, another call goes on from there.
    ///
    /// If the tally `is_whole` and not a shard, no solution means no symmetric ones either.
    pub fn run(&mut self, is_whole: bool, settings: &Settings) -> Result<Vec<BigUint>, Error> {
        let mut sums = vec![BigUint::ZERO; self.orders.len()];
        for Term { task, times } in &mut self.terms {
            let count = task.run(settings, 0)?;
            sums.iter_mut().zip(times).for_each(|(sum, &mut times)| *sum += &count * times);
            if is_whole && sums[0] == BigUint::ZERO {
                break;
            }
        }
        Ok(sums)
    }

    /// A lower bound on the first sum.
    pub fn so_far(&self) -> BigUint {
        self.terms.first().map(|term| term.task.so_far()).unwrap_or_default()
    }
}
