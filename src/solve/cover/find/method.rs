//! What the portfolio asks of each of its members.

use crate::solve::cover::problem::Problem;
use crate::solve::cover::symmetry::group::Group;
use crate::solve::settings::Settings;
use std::sync::Arc;

/// What is asked.
pub struct Question {
    pub problem: Arc<Problem>,
    /// Solutions that are images under it count as one.
    pub group: Group,
    /// More than one solution may be wanted.
    pub wants_more: bool,
    pub settings: Settings,
}

/// A way to find a solution, or that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Backtracking,
    Learning,
    Relaxation,
    Congruences,
    Beam,
    Sweep,
}

pub enum Event {
    /// Its options, in any order. It may have been given before.
    Solution(Vec<u32>),
    /// The member has given every solution, or one from each class under the group.
    Exhausted,
    /// There is no solution, as these weights of the items show.
    Refuted(Vec<i64>),
    /// The member can do no more.
    Retired,
}

/// A method at work. What it does depends on its own turns alone, never on the other members or the time.
pub trait Member: Send {
    /// Does about so much work. Once `is_late`, a member may drop its turn as if that had never begun.
    fn take_turn(&mut self, work: u64, is_late: &(dyn Fn() -> bool + Sync)) -> Option<Event>;

    /// All its work so far, in units of about a nanosecond.
    fn work(&self) -> u64;

    /// The work of its next turn, if that cannot be divided. It has to wait until that is its share.
    fn lump(&self) -> u64 {
        0
    }

    /// The work that its whole search is likely to take, if it can tell.
    fn forecast(&self) -> Option<u64> {
        None
    }
}
