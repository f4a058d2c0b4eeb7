//! Asks the cover engines whether the bound can be reached. Only options within the gap can take part, and only
//! a few of the costly ones, so the question is a plain cover. Each "no" raises the bound.

use super::duals::Duals;
use super::record::Record;
use super::relaxation::{Relaxation, SCALE};
use crate::model::{Cover, Entry, Item, ItemId, Rows, Rule};
use crate::solve::Settings;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::search::output::{Flow, SearchOutput};
use crate::solve::cover::search::walker::Walker;
use std::sync::Arc;

/// An option is costly if no more than this many like it fit in the gap.
const MOST_COSTLY_OPTIONS: i128 = 24;
const SOLUTIONS_PER_TURN: usize = 1 << 10;

pub struct Probe {
    walker: Walker,
    /// The option of the whole problem that each of the probe's stands for.
    options: Vec<u32>,
    /// The bound that it tries to reach.
    pub goal: i128,
    /// Every solution that it does not list costs at least this, scaled.
    beyond: i128,
}

impl Probe {
    pub fn new(relaxation: &Relaxation, duals: &Duals, goal: i128, settings: &Settings) -> Self {
        let (cover, gap) = (&relaxation.problem.cover, goal * SCALE - duals.lower_bound);
        let reduced = |option: u32| duals.reduced[option as usize];
        let options: Vec<u32> =
            (0..cover.options.len() as u32).filter(|&option| reduced(option) <= gap).collect();
        let costs = || duals.positive_reduced.iter().rev().map(|&option| reduced(option));
        let least_costly =
            costs().find(|&cost| cost > gap / (MOST_COSTLY_OPTIONS + 1)).filter(|&cost| cost <= gap);
        let least_excess =
            [costs().find(|&cost| cost > gap), least_costly.map(|cost| (gap / cost + 1) * cost)];
        let beyond =
            least_excess.into_iter().flatten().min().map_or(i128::MAX, |excess| duals.lower_bound + excess);

        let mut items: Vec<Item> =
            cover.items.iter().map(|item| Item { name: String::new(), rule: item.rule }).collect();
        let counter = Entry::from(ItemId(items.len() as u32));
        items.extend(least_costly.map(|cost| Item {
            name: String::new(),
            rule: Rule::Primary { min: 0, max: (gap / cost) as u32 },
        }));
        let rows = options.iter().map(|&option| {
            let is_costly = least_costly.is_some_and(|cost| reduced(option) >= cost);
            relaxation.problem.entries(option).iter().copied().chain(is_costly.then_some(counter))
        });
        let narrowed =
            Cover { items: Arc::new(items), options: Arc::new(Rows::from_iter(rows)), ..cover.clone() };
        Self { walker: Walker::new(Arc::new(Problem::new(&narrowed)), settings), options, goal, beyond }
    }

    /// Searches for about `work` vector operations, and returns whether it has finished.
    pub fn run(
        &mut self,
        relaxation: &Relaxation,
        record: &mut Record,
        work: usize,
        settings: &Settings,
    ) -> bool {
        let mut pause = |_, _| true;
        let mut output = SearchOutput::new(Some(SOLUTIONS_PER_TURN), work, &mut pause);
        let flow = self.walker.run(&mut output);
        settings.monitor.add_nodes(output.nodes);
        for found in output.found.iter() {
            let solution: Vec<u32> = found.iter().map(|&option| self.options[option as usize]).collect();
            record.offer(&solution, relaxation.cost_of(&solution));
        }
        if flow == Flow::Finished {
            record.raise(self.beyond);
        }
        flow == Flow::Finished
    }
}
