//! What is left of a tree, in a form that does not depend on the rule that grew it.

use crate::solve::cover::state::State;
use itertools::Either;
use std::ops::Range;

/// A stretch of the tree in depth-first order, with a branch for each depth. With none it is the whole tree.
pub type Cursor = Vec<Branch>;

/// Some children of a node. Child k takes the k-th live option of the item, and bans the earlier ones.
#[derive(Clone, PartialEq, Eq)]
pub struct Branch {
    /// `None` branches on all live options.
    pub item: Option<usize>,
    /// The first leads to the next node to visit, and the others follow in full.
    pub children: Range<u32>,
}

impl Branch {
    /// The branch whose children take the live options of `item` within a range, if that begins with one.
    pub fn taking(state: &State, item: Option<usize>, options: Range<u32>) -> Option<Self> {
        let first = live_options(state, item).position(|option| option == options.start)?;
        let end = if options.end as usize == state.problem().option_count() {
            live_count(state, item)
        } else {
            live_options(state, item).take_while(|&option| option < options.end).count()
        };
        Self::of_children(state, item, first as u32..end as u32)
    }

    /// The branch that has these children, if there are some and the node has them.
    pub fn of_children(state: &State, item: Option<usize>, children: Range<u32>) -> Option<Self> {
        (!children.is_empty() && children.end as usize <= live_count(state, item))
            .then_some(Self { item, children })
    }

    /// The range of options that [`Self::taking`] makes this branch of.
    pub fn options(&self, state: &State) -> Range<u32> {
        let option = |child: u32| {
            let exists = (child as usize) < live_count(state, self.item);
            let option = exists.then(|| live_options(state, self.item).nth(child as usize)).flatten();
            option.unwrap_or(state.problem().option_count() as u32)
        };
        option(self.children.start)..option(self.children.end)
    }

    /// Moves from the node to the first of the children.
    pub fn descend(&self, state: &mut State) {
        let mut passed: Vec<u32> =
            live_options(state, self.item).take(self.children.start as usize + 1).collect();
        let taken = passed.pop().expect("a branch has a child");
        passed.into_iter().for_each(|option| state.ban(option));
        state.take(taken);
    }
}

fn live_options(state: &State, item: Option<usize>) -> impl Iterator<Item = u32> {
    match item {
        Some(item) => Either::Left(state.live_options_of(item)),
        None => Either::Right(state.live_options()),
    }
}

fn live_count(state: &State, item: Option<usize>) -> usize {
    item.map_or(state.live_count(), |item| state.live_options_of(item).count())
}
