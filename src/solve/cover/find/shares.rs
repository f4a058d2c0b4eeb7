//! How the work is shared among the methods.

use super::method::Method;
use crate::solve::cover::problem::Problem;

/// The largest share.
pub const WHOLE: u64 = 2048;
/// Learning does best where items have no more options than this, on average, and is of little use beyond the second.
const SHORT_COLUMN: usize = 24;
const LONG_COLUMN: usize = 256;
/// What the beam's first pass takes on a board of some thousand cells.
const FIRST_PASS: u64 = 1 << 22;
/// On a tight problem, the beam search seldom wins after this much work.
const LONG_BEAM: u64 = 1 << 26;
/// A small tree mostly has a solution within a twentieth of a second, and then nothing should hold that up.
const SMALL_TREE: u64 = 1 << 33;
const SHORT_SEARCH: u64 = 1 << 26;
/// For each entry of the matrix.
const WORK_PER_DIVE: u64 = 8;
/// A search of this much work takes some minutes.
const WITHIN_REACH: u64 = 1 << 38;

#[derive(Clone, Copy)]
pub struct Shares {
    /// The options of an item, on average. Colours count as a short one, since they make problems tight.
    column: usize,
    /// The work of some dives to the bottom of the tree. Backtracking has that much to itself at first.
    pub head_start: u64,
}

impl Shares {
    pub fn of(problem: &Problem) -> Self {
        let column =
            if problem.has_colours { 0 } else { problem.entry_count() / problem.item_count().max(1) };
        let entries = problem.entry_count() as u64;
        let dives = if column <= SHORT_COLUMN { 8 } else { 32 };
        Self {
            column,
            head_start: (1 << 20)
                + (dives * WORK_PER_DIVE * entries).min(SHORT_SEARCH + 2 * WORK_PER_DIVE * entries),
        }
    }

    pub fn is_tight(self) -> bool {
        self.column <= SHORT_COLUMN
    }

    /// The share of a method that has done so much work, and has this forecast of the whole.
    pub fn get(self, method: Method, work: u64, forecast: Option<u64>) -> u64 {
        let (is_tight, forecast) = (self.is_tight(), forecast.unwrap_or(u64::MAX));
        match method {
            Method::Relaxation | Method::Congruences
                if work < (self.head_start / 2).min(SHORT_SEARCH / 8) =>
            {
                32
            }
            Method::Sweep if forecast <= SMALL_TREE => 48,
            Method::Relaxation | Method::Congruences | Method::Sweep => 2,
            Method::Backtracking if forecast <= SMALL_TREE && work < SHORT_SEARCH / 2 => WHOLE,
            Method::Backtracking if forecast <= WITHIN_REACH && work < SHORT_SEARCH && !is_tight => WHOLE,
            // A search that has outrun its forecast may go on for any time.
            Method::Backtracking if (work / 2..=work.saturating_mul(16)).contains(&forecast) => 128,
            Method::Backtracking if forecast <= WITHIN_REACH && !is_tight => 128,
            Method::Backtracking if forecast <= WITHIN_REACH => 24,
            Method::Backtracking if !is_tight => 8,
            Method::Backtracking => 4,
            Method::Learning if is_tight => 64,
            Method::Learning if self.column <= LONG_COLUMN => 24,
            Method::Learning => 4,
            // Its first pass is cheap, and settles most loose problems.
            Method::Beam if work < self.head_start + FIRST_PASS => 96,
            Method::Beam if is_tight && work < LONG_BEAM => 12,
            Method::Beam if is_tight => 5,
            Method::Beam => 48,
        }
    }
}
