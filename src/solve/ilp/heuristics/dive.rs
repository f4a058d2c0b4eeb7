//! Rounds one variable after another, with propagation and a new relaxation after each.

use super::schedule::Heuristic;
use crate::solve::ilp::branch::fraction;
use crate::solve::ilp::branch::tree::Decision;
use crate::solve::ilp::certificate::nearest;
use crate::solve::ilp::log::Log;
use crate::solve::ilp::lp::Ending;
use crate::solve::ilp::record::{Host, Stop};
use crate::solve::ilp::search::Search;

impl Search {
    /// Leaves the node as it was. It gives up once all the work has reached `last_work`.
    pub(super) fn dive(&mut self, last_work: usize, host: &mut dyn Host) -> Result<(), Stop> {
        self.gather_work();
        let (lp, mark) = (self.lp.clone(), self.domains.mark());
        self.work += 4 * self.formulation.entries();
        let ended = self.dive_on(last_work, host);
        self.gather_work();
        self.domains.undo(mark);
        self.lp = lp;
        ended
    }

    fn dive_on(&mut self, last_work: usize, host: &mut dyn Host) -> Result<(), Stop> {
        let rule = self.schedule.tally(Heuristic::Dive).calls;
        let incumbent = self.incumbent().filter(|_| rule % 4 == 2);
        while let Some(lp) = &self.lp {
            let candidates =
                lp.basics().filter(|basic| !self.domains.is_fixed(basic.0)).filter_map(|(at, value)| {
                    let fraction = fraction(value)?;
                    let noise = if rule < 2 { 0.0 } else { self.random.below(100) as f64 / 1000.0 };
                    let (is_upper, doubt) = match (&incumbent, rule % 4) {
                        (Some(best), _) => (best[at] as f64 > value, (best[at] as f64 - value).abs()),
                        (_, 3) => (fraction > 0.5, fraction.min(1.0 - fraction)),
                        // The loss for each row that the variable helps to settle.
                        (_, 1) => {
                            let loss = 1.0 + (-self.formulation.scores[at] as f64).max(0.0);
                            (true, loss * (1.0 - fraction) / (1 + self.domains.column_length(at)) as f64)
                        }
                        _ => (true, 1.0 - fraction),
                    };
                    let point = nearest(value - fraction).clamp(-1 << 49, 1 << 49) as i64;
                    Some((doubt * (1.0 + noise), Decision { variable: at as u32, point, is_upper }))
                });
            let Some((_, decision)) = candidates.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                self.offer(&lp.values().into_iter().map(|value| nearest(value) as i64).collect::<Vec<_>>());
                break;
            };
            self.work += 8 * self.formulation.rows.len();
            if self.gather_work() > last_work
                || !self.step_down(decision, host)? && !self.step_down(decision.opposite(), host)?
            {
                break;
            }
        }
        Ok(())
    }

    /// Takes a decision, unless it leads nowhere.
    fn step_down(&mut self, decision: Decision, host: &mut dyn Host) -> Result<bool, Stop> {
        let mark = self.domains.mark();
        let holds = self.domains.narrow(decision.variable as usize, decision.domain())
            && self.domains.mark() > mark
            && self.domains.propagate(&mut Log::default())
            && self.solve(true, host)? == Ending::Optimal;
        if !holds {
            self.domains.undo(mark);
        }
        self.poll(host).map(|()| holds)
    }
}
