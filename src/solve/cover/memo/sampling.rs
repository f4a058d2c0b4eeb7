//! Finds the solutions with given ranks, by keeping every layer and walking back through them.

use super::layer::Layer;
use super::{Halt, Memo, Pace};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

/// Every layer of a sweep.
pub struct Layers(Vec<Layer>);

impl Memo<'_> {
    /// Sweeps and keeps every layer. It is abandoned if they do not fit in the memory. There are no bins, since
    /// the order of the states decides which solution has which rank.
    pub fn layers(&mut self, go_on: &mut dyn FnMut(Pace) -> bool) -> Result<Layers, Halt> {
        let (mut layers, mut room) = (vec![Layer::first(self.steps.words)], self.settings.memory_bytes());
        self.expects_bins = false;
        for step in 0..self.steps.steps.len() {
            self.merger.start(&layers[step], Layer::default());
            let done = self.advance(step, &layers[step], 0, room, go_on)?;
            let mut next = self.merger.finish();
            next.drop_first(0);
            room = room
                .checked_sub(next.bytes())
                .filter(|_| done == layers[step].len())
                .ok_or(Halt::Abandoned)?;
            layers.push(next);
        }
        Ok(Layers(layers))
    }

    /// A different solution for each different rank below the total. One pass over the layers serves them all.
    pub fn solutions(&self, Layers(layers): &Layers, mut ranks: Vec<BigUint>) -> Result<Vec<Vec<u32>>, Halt> {
        let mut solutions = vec![Vec::new(); ranks.len()];
        let mut buffer = vec![0; self.steps.words];
        // The draws that are at each state of the later layer.
        let mut draws = FxHashMap::from_iter([(layers[0].get(0).0, (0..ranks.len()).collect::<Vec<_>>())]);
        for (step, layer) in layers[..layers.len() - 1].iter().enumerate().rev() {
            self.settings.limit().map_or(Ok(()), |limit| Err(Halt::Limit(limit)))?;
            let mut earlier = FxHashMap::<_, Vec<usize>>::default();
            for index in 0..layer.len() {
                let state = layer.get(index).0;
                self.steps.successors(step, state, &mut buffer, |next, option| {
                    let Some(here) = draws.get_mut(next) else { return };
                    let ways = layer.count(index);
                    here.retain(|&draw| {
                        let comes_later = ranks[draw] >= ways;
                        if comes_later {
                            ranks[draw] -= &ways;
                        } else {
                            solutions[draw].extend(option.map(|option| self.steps.numbers[option]));
                            earlier.entry(state).or_default().push(draw);
                        }
                        comes_later
                    });
                });
            }
            draws = earlier;
        }
        solutions.iter_mut().for_each(|solution| solution.sort_unstable());
        Ok(solutions)
    }
}
