//! Predecessors and still lifes, as covers with colours.
//!
//! Each cell of the window is a secondary item, coloured dead or alive. Each cell of the window and of the ring
//! round it is a primary item, whose options are the ways to fill its neighbourhood that give it the right fate.
//! Beyond that ring no cell has a live neighbour, so none can be born.

use crate::model::life::{LifePattern, LifeRule, LifeWindow};
use crate::model::{Budget, Cell, Cover, Error};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

const CELLS_BETWEEN_POLLS: usize = 256;

/// What one cycle must lead to.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    Pattern(&'a LifePattern),
    /// No change. Each dead cell of the window then costs 1.
    Still,
}

pub struct Backward {
    pub cover: Cover,
    /// For each option, its own cell if that is alive.
    alive: Vec<Option<Cell>>,
}

impl Backward {
    pub fn new(
        goal: Goal<'_>,
        window: LifeWindow,
        rule: &LifeRule,
        budget: &dyn Budget,
    ) -> Result<Self, Error> {
        let cells = |margin: i32| {
            let [columns, rows] = [0, 1].map(|axis| window.min[axis] - margin..=window.max[axis] + margin);
            iproduct!(rows, columns).map(|(y, x)| [x, y, 0])
        };
        let place = |&[x, y, _]: &Cell| (y, x);
        let centres = cells(1).collect_vec();
        let mut cover = Cover::builder();
        let fates: Vec<_> =
            centres.iter().map(|[x, y, _]| cover.primary(format!("fate{x},{y}"))).try_collect()?;
        let mut states = FxHashMap::default();
        for cell in cells(0) {
            states.insert(cell, cover.secondary(format!("{},{}", cell[0], cell[1]))?);
        }
        let colours = [cover.colour("dead"), cover.colour("alive")];

        let mut alive = Vec::new();
        for (number, (&centre, &fate)) in (1..).zip(centres.iter().zip(&fates)) {
            if number % CELLS_BETWEEN_POLLS == 0 {
                budget.poll()?;
            }
            let around = iproduct!(-1..=1, -1..=1).map(|(dx, dy)| [centre[0] + dx, centre[1] + dy, 0]);
            let near = around.filter(|cell| states.contains_key(cell)).sorted_by_key(place).collect_vec();
            let own = near.iter().position(|&cell| cell == centre).map_or(0, |bit| 1 << bit);
            let items = near.iter().map(|cell| states[cell]).collect_vec();
            // Sparse neighbourhoods first, as they ask least of the cells around them.
            for filling in (0..1u32 << near.len()).sorted_by_key(|filling| filling.count_ones()) {
                let is_alive = filling & own != 0;
                let wanted = match goal {
                    Goal::Pattern(pattern) => pattern.cells().binary_search(&centre).is_ok(),
                    Goal::Still => is_alive,
                };
                if rule.lives(is_alive, (filling & !own).count_ones()) != wanted {
                    continue;
                }
                let coloured = items
                    .iter()
                    .enumerate()
                    .map(|(bit, item)| item.coloured(colours[filling as usize >> bit & 1]));
                let entries = coloured.chain([fate.into()]);
                match goal {
                    Goal::Pattern(_) => cover.option(entries)?,
                    Goal::Still => cover.option_with_cost(entries, u64::from(own != 0 && !is_alive))?,
                };
                alive.push(is_alive.then_some(centre));
            }
        }
        Ok(Self { cover: cover.build(), alive })
    }

    pub fn pattern(&self, options: impl Iterator<Item = usize>, rule: &LifeRule) -> LifePattern {
        LifePattern::new(options.filter_map(|option| self.alive[option]).collect(), Some(rule.clone()))
    }
}
