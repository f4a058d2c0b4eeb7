//! What a step does to a state. A *move* is one way to take the step: with one of its options, or with none.

use super::steps::{Field, Steps};

/// A move's effect on one word of the states.
#[derive(Clone, Copy, Default)]
pub struct Effect {
    /// The move applies only if the bits of `tested` are those of `wanted`.
    pub tested: u64,
    pub wanted: u64,
    pub sets: u64,
    pub closes: u64,
}

/// Whether a field is one bit, which must be set by the time it is closed.
fn is_forced(&(field, least): &(Field, u64)) -> bool {
    least == field.mask && least.is_power_of_two()
}

impl Steps {
    /// Visits each state that follows `state` at a step, with the option that leads there. Says whether the
    /// options had to be tried.
    #[inline(always)]
    pub fn successors(
        &self,
        step: usize,
        state: &[u64],
        next: &mut [u64],
        mut visit: impl FnMut(&[u64], Option<usize>),
    ) -> bool {
        let reset =
            |next: &mut [u64]| if let [word] = next { *word = state[0] } else { next.copy_from_slice(state) };
        let is_covered = self.steps[step].guard.map(|guard| state[guard.word] & guard.mask != 0);
        if is_covered != Some(false) {
            reset(next);
            if self.close(step, next) {
                visit(next, None);
            }
        }
        if is_covered == Some(true) {
            return false;
        }
        for option in self.steps[step].options.clone() {
            let touches = &self.touches[option];
            if touches.iter().any(|touch| state[touch.word] & touch.forbids != 0) {
                continue;
            }
            reset(next);
            touches.iter().for_each(|touch| next[touch.word] |= touch.sets);
            if self.raise(option, next) && self.close(step, next) {
                visit(next, Some(option));
            }
        }
        true
    }

    /// Raises an option's counters, and says whether they all had room.
    #[inline(always)]
    pub fn raise(&self, option: usize, state: &mut [u64]) -> bool {
        self.counters[option].iter().all(|&(field, full)| {
            let has_room = state[field.word] & field.mask < full;
            state[field.word] += u64::from(has_room) * field.holding(1);
            has_room
        })
    }

    /// Clears the fields that a step gives up, and says whether their items had enough uses.
    #[inline(always)]
    pub fn close(&self, step: usize, state: &mut [u64]) -> bool {
        let mut is_met = true;
        for &(field, least) in &self.closings[step] {
            is_met &= state[field.word] & field.mask >= least;
            state[field.word] &= !field.mask;
        }
        is_met
    }

    /// Writes a move's effect on each word. Says whether that is all, or [`Self::raise`] and [`Self::close`] have more
    /// to do.
    pub fn describe(&self, step: usize, option: Option<usize>, effects: &mut Vec<Effect>) -> bool {
        effects.clear();
        effects.resize(self.words, Effect::default());
        for touch in option.map_or(&[][..], |option| &self.touches[option]) {
            effects[touch.word] = Effect { tested: touch.forbids, sets: touch.sets, ..Effect::default() };
        }
        let mut is_all = option.is_none_or(|option| self.counters[option].is_empty());
        for closing @ &(field, least) in &self.closings[step] {
            let effect = &mut effects[field.word];
            effect.closes |= field.mask;
            if is_forced(closing) {
                effect.tested |= field.mask;
                effect.wanted |= field.mask & !effect.sets;
            } else {
                is_all &= least == 0;
            }
        }
        is_all
    }

    /// Clears in `key` each bit that some move of a step changes in some states and not in others.
    pub fn keep_predictable(&self, step: usize, key: &mut [u64]) {
        for option in self.steps[step].options.clone() {
            self.touches[option].iter().for_each(|touch| key[touch.word] &= !touch.sets | touch.forbids);
            self.counters[option].iter().for_each(|(field, _)| key[field.word] &= !field.mask);
        }
        let unforced = self.closings[step].iter().filter(|closing| !is_forced(closing));
        unforced.for_each(|(field, _)| key[field.word] &= !field.mask);
    }
}
