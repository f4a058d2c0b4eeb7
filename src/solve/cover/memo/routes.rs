//! Which bins feed which in one step.

use super::key::Key;
use super::steps::Steps;
use itertools::Itertools;

/// The bins fall into groups of one size, and no move leaves a group.
pub struct Routes {
    /// Every bin, group by group.
    pub order: Vec<usize>,
    pub group_size: usize,
    /// Each move, after the bits that it flips in a bin's place within its group. Those that read the same bin are
    /// side by side.
    pub moves: Vec<(usize, Option<usize>)>,
}

impl Routes {
    pub fn new(steps: &Steps, step: usize, key: &Key) -> Self {
        let (mut order, mut places) = (vec![0], vec![None; key.bins]);
        places[0] = Some(0);
        // Each shift that is new doubles the order, so a bin's place is a linear function of its number.
        let mut place_of = |shift: usize| {
            places[shift].unwrap_or_else(|| {
                let known = order.len();
                for place in 0..known {
                    places[order[place] ^ shift] = Some(order.len());
                    order.push(order[place] ^ shift);
                }
                known
            })
        };
        let mut effects = Vec::new();
        let routed = |option| {
            steps.describe(step, option, &mut effects);
            (place_of(key.bin(effects.iter().map(|effect| effect.sets ^ effect.closes))), option)
        };
        let moves =
            steps.steps[step].options.clone().map(Some).chain([None]).map(routed).sorted().collect_vec();
        let group_size = (moves[moves.len() - 1].0 + 1).next_power_of_two();
        (0..key.bins).for_each(|bin| _ = place_of(bin));
        Self { order, group_size, moves }
    }
}
