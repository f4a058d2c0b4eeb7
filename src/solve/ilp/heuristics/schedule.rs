//! Shares a part of the work among the heuristics, by their success.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    /// Follows the relaxation down, fixing one variable at a time.
    Dive,
    /// Searches the variables on which the relaxation and the best solution differ: RINS, or RENS without a solution.
    Neighbourhood,
    /// Searches the variables that rows connect with a random one.
    Patch,
    LocalSearch,
}

const ALL: [Heuristic; 4] =
    [Heuristic::LocalSearch, Heuristic::Dive, Heuristic::Neighbourhood, Heuristic::Patch];

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub calls: usize,
    successes: usize,
    work: usize,
}

#[derive(Default)]
pub struct Schedule {
    tallies: [Tally; 4],
    /// The calls since the last that found anything.
    failures: usize,
    /// How much larger than at first a neighbourhood is, in steps of an eighth. It follows how hard they have been.
    pub growth: [i32; 2],
}

impl Schedule {
    pub fn tally(&self, heuristic: Heuristic) -> Tally {
        self.tallies[heuristic as usize]
    }

    pub fn record(&mut self, heuristic: Heuristic, work: usize, has_succeeded: bool) {
        let tally = &mut self.tallies[heuristic as usize];
        (tally.calls, tally.work) = (tally.calls + 1, tally.work + work);
        tally.successes += usize::from(has_succeeded);
        self.failures = if has_succeeded { 0 } else { self.failures + 1 };
    }

    /// The heuristic whose turn it is, unless they have had their share of `work`. They get more while a solution
    /// `is_lacking`, and less after each failure.
    pub fn due(&self, work: usize, is_lacking: bool) -> Option<Heuristic> {
        let share = if is_lacking { 0.4 } else { 0.08 + 0.5 / (1.0 + self.failures as f64 / 4.0) };
        let spent: usize = self.tallies.iter().map(|tally| tally.work).sum();
        let burden = |heuristic: &Heuristic| {
            let tally = self.tally(*heuristic);
            tally.work / (1 + 2 * tally.successes.min(4))
        };
        let usable = ALL.into_iter().filter(|&heuristic| !is_lacking || heuristic != Heuristic::Patch);
        usable.min_by_key(burden).filter(|_| (spent as f64) < share * work as f64)
    }
}
