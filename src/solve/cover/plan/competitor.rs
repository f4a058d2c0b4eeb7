//! Another way to the count, which has its turns beside the planned one.

use crate::solve::cover::memo::{Halt, Memo, Pace};
use num_bigint::BigUint;

/// Each method gives the count, once it is known.
pub trait Competitor {
    /// Keeps up with a search that has done `work` more, and is `expected` to take so much in all.
    fn follow(&mut self, work: u64, expected: u64) -> Option<u64>;

    /// Takes the turn that it would have had later beside a search of this size, since to plan that takes long.
    fn go_ahead(&mut self, expected: u64) -> Option<u64>;
}

/// As [`Memo::count`], unless the competitor is faster.
pub fn count_beside(
    memo: &mut Memo,
    mut competitor: Option<&mut (dyn Competitor + '_)>,
    go_on: &mut dyn FnMut(Pace) -> bool,
) -> Result<BigUint, Halt> {
    let (mut known, mut last) = (None, None);
    let ended = memo.count(&mut |pace| {
        let (work, expected) = (pace.work - last.replace(pace.work).unwrap_or(pace.work), pace.work_ahead);
        known = competitor.as_mut().and_then(|other| other.follow(work, expected));
        known.is_none() && go_on(pace)
    });
    known.map_or(ended, |count| Ok(count.into()))
}
