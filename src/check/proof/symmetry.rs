//! Rows that keep one of each set of symmetric solutions: the one whose values, read in a stated order, come first.
//!
//! Every earlier step holds for all the better solutions, and so for that one too.

use super::Stream;
use super::branch::Row;
use crate::check::flaw::{Flaw, require};
use crate::model::Program;
use crate::model::proof::LEADER_PAIRS;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// Reads an order of some variables and some symmetries, and gives a row for each symmetry.
pub fn leader_rows(stream: &mut Stream, program: &Program) -> Result<Vec<Row>, Flaw> {
    let count = program.domains.len();
    let order =
        (0..stream.below(count + 1, "the length of the order")?).map(|_| stream.below(count, "a variable"));
    let order = order.collect::<Result<Vec<_>, _>>()?;
    let image_of = |row: &crate::model::Row, images: &[usize]| {
        let terms = row.terms.iter().map(|&(variable, by)| (images[variable], by));
        (row.min, row.max, terms.sorted_unstable().collect_vec())
    };
    let identity = (0..count).collect_vec();
    let rows: FxHashSet<_> = program.rows.iter().map(|row| image_of(row, &identity)).collect();
    let symmetries = stream.below(usize::MAX, "the number of symmetries")?;
    let leader = |_| {
        let mut images = identity.clone();
        for _ in 0..stream.below(count + 1, "the number of variables moved")? {
            let variable = stream.below(count, "a variable")?;
            images[variable] = stream.below(count, "an image")?;
        }
        stream.spend(count + program.rows.iter().map(|row| row.terms.len()).sum::<usize>())?;
        stream.reserve(1024)?;
        let stated = |variable: usize| (program.domains[variable], program.objective[variable]);
        let mut moved_rows =
            program.rows.iter().filter(|row| row.terms.iter().any(|term| images[term.0] != term.0));
        require!(
            images.iter().all_unique()
                && (0..count).all(|variable| stated(variable) == stated(images[variable]))
                && moved_rows.all(|row| rows.contains(&image_of(row, &images))),
            "a permutation is no symmetry of the program"
        );
        Ok(leader_row(program, &order, &images))
    };
    (0..symmetries).map(leader).collect()
}

/// The values in the order are no less, as a word, than those of their images.
fn leader_row(program: &Program, order: &[usize], images: &[usize]) -> Row {
    let is_binary = |variable: usize| program.domains[variable] == (0, 1);
    let mut pairs = Vec::<(usize, usize)>::new();
    for &variable in order.iter().filter(|&&variable| images[variable] != variable) {
        // The reverse of an earlier pair is equal whenever it matters.
        if pairs.contains(&(images[variable], variable)) {
            continue;
        } else if pairs.len() == LEADER_PAIRS || !pairs.is_empty() && !is_binary(variable) {
            break;
        }
        pairs.push((variable, images[variable]));
    }
    let terms =
        pairs.iter().rev().zip(0..).flat_map(|(pair, place)| [(pair.0, 1 << place), (pair.1, -1 << place)]);
    Row { terms: terms.collect(), min: Some(0), max: None }
}
