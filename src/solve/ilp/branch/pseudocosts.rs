//! What branching on each variable has cost so far, for each unit by which it was moved.

/// A sum of losses of score, and their number.
#[derive(Clone, Copy, Default)]
struct Mean(f64, u32);

#[derive(Clone, Default)]
pub struct Pseudocosts {
    /// Down, and up.
    means: Vec<[Mean; 2]>,
    overall: [Mean; 2],
}

impl Pseudocosts {
    pub fn new(variables: usize) -> Self {
        Self { means: vec![Default::default(); variables], ..Self::default() }
    }

    /// Those of some variables, each as if it had been seen at most `trust` times.
    pub fn of(&self, variables: &[u32], trust: u32) -> Self {
        let weakened = |Mean(sum, count): Mean| {
            Mean(sum * f64::from(count.min(trust)) / f64::from(count.max(1)), count.min(trust))
        };
        Self { means: variables.iter().map(|&at| self.means[at as usize].map(weakened)).collect(), ..*self }
    }

    pub fn record(&mut self, variable: usize, is_upper: bool, loss: f64) {
        for mean in [&mut self.means[variable], &mut self.overall] {
            let Mean(sum, count) = &mut mean[usize::from(is_upper)];
            (*sum, *count) = (*sum + loss.max(0.0), count.saturating_add(1));
        }
    }

    pub fn observations(&self, variable: usize) -> u32 {
        self.means[variable][0].1.min(self.means[variable][1].1)
    }

    /// What the two parts are expected to lose, if the variable's value has this fraction.
    pub fn losses(&self, variable: usize, fraction: f64) -> [f64; 2] {
        [(0, fraction), (1, 1.0 - fraction)].map(|(side, distance)| {
            let known = [self.means[variable][side], self.overall[side]].into_iter().find(|mean| mean.1 > 0);
            distance * known.map_or(1.0, |Mean(sum, count)| sum / f64::from(count)).max(1e-6)
        })
    }
}
