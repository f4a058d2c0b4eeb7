//! Makes a formulation smaller and tighter. No step loses a solution that reaches the goal, so each is a lemma.

use super::cuts::cliques::Cliques;
use super::cuts::cut::{Cut, Reason};
use super::cuts::rounding::{Part, Rounder};
use super::domains::Domains;
use super::formulation::{Constraint, Formulation, Origin, common_factor};
use super::log::Log;
use crate::model::proof::TreeStep;
use itertools::Itertools;
use std::cmp::Reverse;

/// Divides rows by their common factors, and lowers coefficients that are larger than they need be.
pub fn tighten_rows(formulation: &mut Formulation, log: &mut Log) -> bool {
    let mut rounder = Rounder::new(formulation, &formulation.domains);
    let rows = formulation.rows.iter().enumerate();
    let changes = rows.filter_map(|(index, row)| {
        let cuts = divided(row).or_else(|| Some(vec![saturated(&mut rounder, index)?]))?;
        Some((index, cuts.into_iter().map(|cut| cut.into_row(formulation, row.origin, log)).collect_vec()))
    });
    let changes = changes.collect_vec();
    let has_changed = !changes.is_empty();
    for (index, mut rows) in changes {
        formulation.rows[index] = rows.remove(0);
        formulation.rows.extend(rows);
    }
    has_changed
}

/// The sides of a row over its common factor, if that rounds one of them.
fn divided(row: &Constraint) -> Option<Vec<Cut>> {
    let factor = common_factor(row.terms.iter().map(|term| term.1));
    let divisor = i128::from(factor);
    let sides = || [1, -1].into_iter().filter_map(|sign| Some((sign, sign * row.side(sign)?)));
    let cut = |(sign, side): (i128, i128)| Cut {
        terms: row.terms.iter().map(|&(variable, by)| (variable, sign as i64 * by / factor)).collect(),
        max: side.div_euclid(divisor),
        reason: Reason::Division { divisor, row: (row.id, sign) },
    };
    sides().any(|(_, side)| side % divisor != 0).then(|| sides().map(cut).collect())
}

/// No step of a variable need take more off a row than the most by which it can be broken.
fn saturated(rounder: &mut Rounder, index: usize) -> Option<Cut> {
    let row = &rounder.formulation.rows[index];
    let largest = row.terms.iter().map(|term| term.1.abs()).max().filter(|&largest| largest > 1)?;
    let (sign, excess) = match (row.min, row.max, row.activity(rounder.domains)) {
        (None, Some(max), (_, Some(most))) => (1, most - max),
        (Some(min), None, (Some(least), _)) => (-1, min - least),
        _ => return None,
    };
    let is_upper = |variable: usize| {
        let term = row.terms.binary_search_by_key(&variable, |term| term.0 as usize);
        term.is_ok_and(|at| sign * i128::from(row.terms[at].1) > 0)
    };
    let part = Part { row: index, sign, share: 1 };
    let is_loose = (1..largest.into()).contains(&excess);
    is_loose.then(|| rounder.round(&[part], i128::from(largest) + 1, is_upper))?
}

/// Tries both values of 0-1 variables, and rules out those that propagation refutes. Fails if none is left.
pub fn probe(formulation: &Formulation, domains: &mut Domains, log: &mut Log, work: usize) -> bool {
    let (mut last_work, most_work) = (domains.work + work, domains.work + 20 * work);
    let order = (0..domains.bounds.len()).sorted_by_key(|&variable| Reverse(domains.column_length(variable)));
    for (variable, value) in order.cartesian_product([1, 0]) {
        if domains.work > last_work {
            break;
        } else if domains.bounds[variable] != (0, 1) {
            continue;
        }
        let (mark, before) = (domains.mark(), domains.work);
        let is_refuted = log.tentatively(|log| {
            log.push(|| TreeStep::Split {
                variable: formulation.ids[variable],
                point: 0,
                is_upper_first: value == 1,
            });
            domains.narrow(variable, (value, value));
            !domains.propagate(log)
        });
        domains.undo(mark);
        if is_refuted {
            log.prune();
            domains.narrow(variable, (1 - value, 1 - value));
            if !domains.propagate(log) {
                return false;
            }
            last_work = most_work.min(last_work + 8 * (domains.work - before));
        }
    }
    true
}

/// Replaces rows that allow one of some literals by larger cliques, each of which stands for several.
pub fn merge_cliques(formulation: &mut Formulation, log: &mut Log, work: usize) -> usize {
    let mut table = Cliques::new(formulation, &formulation.domains);
    // Only a row that says no more than its clique can go.
    let is_plain = |table: &Cliques, clique: usize| {
        let row = &formulation.rows[table.sources[clique].0];
        let (least, most) = row.activity(&formulation.domains);
        let room = row.max.zip(least).or(most.zip(row.min)).map(|(a, b)| a - b);
        row.min.xor(row.max).is_some()
            && row.terms.len() == table.members[clique].len()
            && row.terms.iter().all(|term| Some(term.1.abs().into()) <= room)
    };
    let plain = (0..table.members.len()).map(|clique| is_plain(&table, clique)).collect_vec();
    let (mut is_dropped, mut added) = (vec![false; formulation.rows.len()], Vec::new());
    let (mut shared, last_work) = (vec![0; plain.len()], table.work + work);
    for clique in (0..plain.len()).filter(|&clique| plain[clique]) {
        if table.work > last_work {
            break;
        } else if is_dropped[table.sources[clique].0] {
            continue;
        }
        let mut members = table.members[clique].to_vec();
        table.extend(&mut members, work / 16);
        if members.len() == table.members[clique].len() {
            continue;
        }
        let near =
            || members.iter().flat_map(|&literal| &table.of_literal[literal as usize]).map(|&at| at as usize);
        near().for_each(|other| shared[other] += 1);
        for other in near() {
            if std::mem::take(&mut shared[other]) == table.members[other].len() && plain[other] {
                is_dropped[table.sources[other].0] = true;
            }
        }
        added.push(table.cut(&members, log.is_kept()).into_row(formulation, Origin::Stated, log));
    }
    let mut is_dropped = is_dropped.into_iter();
    formulation.rows.retain(|_| is_dropped.next() != Some(true));
    formulation.rows.extend(added);
    table.work
}
