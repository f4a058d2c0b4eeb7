//! How much reasoning a challenge needs.

use crate::model::{Cover, Error, Meter};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::state::{Choice, State};
use std::sync::Arc;

/// The count ends here.
const MOST_GUESSES: u64 = 100_000;
const GRADES: [&str; 5] = ["starter", "easy", "medium", "hard", "expert"];

/// The placements that have to be tried, to find the solution and to be sure that it is the only one. Each step takes the
/// cell or the piece that has the fewest ways left. A placement is no guess if it is the last of those.
pub fn guesses(cover: &Cover, meter: &mut Meter) -> Result<u64, Error> {
    let (mut state, mut tried, mut guesses) = (State::new(Arc::new(Problem::new(cover))), Vec::new(), 0);
    while guesses < MOST_GUESSES {
        meter.spend(state.take_work())?;
        if let Choice::Item { item, spare } = state.choose() {
            let option = state.live_options_of(item).next().expect("an item that is not dead has an option");
            tried.extend((spare > 0).then(|| (state.mark(), option)));
            guesses += u64::from(spare > 0);
            state.take(option);
        } else {
            let Some((mark, option)) = tried.pop() else { break };
            state.undo(mark);
            state.ban(option);
        }
    }
    Ok(guesses)
}

/// A grade higher for each digit.
pub fn grade(guesses: u64) -> &'static str {
    GRADES[guesses.checked_ilog10().map_or(0, |log| log as usize + 1).min(GRADES.len() - 1)]
}
