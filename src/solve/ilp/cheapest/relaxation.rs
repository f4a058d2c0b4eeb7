//! A costed cover as linear rows, and the bounds that duals on those rows give.

use crate::model::{Cover, Entry, ItemId, Rows, Rule};
use crate::solve::cover::problem::Problem;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Duals, reduced costs and bounds are in units of one over this.
pub const SCALE: i128 = 1 << 24;

/// The first rows are the items, and the first columns the options. The rest stand for colours.
pub struct Relaxation {
    /// The cover, with a free filler option for each item that may stay unused, so that a search can branch on
    /// that item and pay for wasting it.
    pub problem: Arc<Problem>,
    /// The options before the fillers.
    pub real_options: usize,
    /// The row and the coefficient of each entry.
    pub columns: Rows<(u32, i32)>,
    pub costs: Vec<i64>,
    /// The least and the greatest sum of each row.
    pub sides: Vec<(i64, i64)>,
}

impl Relaxation {
    pub fn new(cover: &Cover, mut costs: Vec<i64>) -> Self {
        let problem = Arc::new(Problem::new(&with_fillers(cover)));
        let sides = problem.bounds.iter().zip(problem.columns.iter());
        let sides =
            sides.map(|(&(min, max), options)| (min.into(), max.min(options.len() as u32).max(min).into()));
        let mut sides: Vec<(i64, i64)> = sides.collect();
        let columns = link_colours(&problem, &mut sides);
        costs.resize(columns.len(), 0);
        Self { problem, real_options: cover.options.len(), columns, costs, sides }
    }

    pub fn cost_of(&self, options: &[u32]) -> i128 {
        options.iter().map(|&option| i128::from(self.costs[option as usize])).sum()
    }

    /// The least that the rows' sums can be worth at these duals.
    pub fn worth(&self, duals: &[i128]) -> i128 {
        let side =
            |(&dual, &(min, max)): (&i128, &(i64, i64))| dual * i128::from(if dual > 0 { min } else { max });
        duals.iter().zip(&self.sides).map(side).sum()
    }

    /// What a column's entries are worth at these duals.
    pub fn charge(&self, column: usize, duals: &[i128]) -> i128 {
        let entry =
            |&(row, sign): &(u32, i32)| if sign > 0 { duals[row as usize] } else { -duals[row as usize] };
        self.columns[column].iter().map(entry).sum()
    }

    pub fn reduced_cost(&self, column: usize, duals: &[i128]) -> i128 {
        i128::from(self.costs[column]) * SCALE - self.charge(column, duals)
    }
}

fn with_fillers(cover: &Cover) -> Cover {
    let mut is_coloured = vec![false; cover.items.len()];
    for entry in cover.options.values().iter().filter(|entry| entry.colour.is_some()) {
        is_coloured[entry.item.index()] = true;
    }
    let (mut items, mut options) = (Arc::clone(&cover.items), Arc::clone(&cover.options));
    for (index, item) in cover.items.iter().enumerate() {
        if item.rule.bounds() == (0, 1) && !is_coloured[index] {
            Arc::make_mut(&mut items)[index].rule = Rule::ONCE;
            Arc::make_mut(&mut options).push([ItemId(index as u32).into()]);
        }
    }
    Cover { items, options, colours: Arc::clone(&cover.colours), costs: Arc::default() }
}

/// The columns, with one more for each colour of each item, and rows that tie the options to it.
///
/// Options that exclude each other share such a row, which is both smaller and tighter than one row each.
fn link_colours(problem: &Problem, sides: &mut Vec<(i64, i64)>) -> Rows<(u32, i32)> {
    let is_once = |entry: &&Entry| problem.cover.items[entry.item.index()].rule == Rule::ONCE;
    let mut columns = Rows::default();
    let (mut colour_columns, mut colour_of) = (Vec::<Vec<(u32, i32)>>::new(), FxHashMap::default());
    let (mut links, mut mentions) = (FxHashMap::default(), FxHashMap::<_, usize>::default());
    for (option, entries) in problem.cover.options().enumerate() {
        let group = entries.iter().find(is_once).map(|entry| entry.item.index()).ok_or(option);
        columns.push(entries.iter().map(|&entry| {
            if entry.colour.is_none() {
                return (entry.item.0, 1);
            }
            let colour = *colour_of.entry(entry).or_insert_with(|| {
                colour_columns.push(vec![(entry.item.0, 1)]);
                colour_columns.len() - 1
            });
            *mentions.entry((group, entry.item)).or_default() += 1;
            let row = *links.entry((group, entry)).or_insert_with(|| {
                colour_columns[colour].push((sides.len() as u32, -1));
                sides.push((-1, 0));
                sides.len() as u32 - 1
            });
            (row, 1)
        }));
    }
    for (&(group, entry), &row) in &links {
        // If whichever option covers an item gives the colour, the colour follows from it too.
        if group.is_ok_and(|item| mentions[&(group, entry.item)] == problem.columns[item].len()) {
            sides[row as usize] = (0, 0);
        }
    }
    colour_columns.into_iter().for_each(|column| columns.push(column));
    columns
}
