//! Zero-half cuts: half a sum of rows that is even in nearly every variable, and odd in its side. Gaussian elimination
//! modulo 2 finds them. They include the odd cycles and the blossoms.

use super::cut::Cut;
use super::rounding::{Part, Rounder};
use crate::solve::ilp::formulation::is_finite;
use itertools::Itertools;

/// A cut is violated by half of what its slacks and odd variables leave of 1.
const MOST_WEIGHT: f64 = 0.9;
const MOST_ROWS: usize = 3000;

/// A sum of rows, modulo 2.
struct Sum {
    /// Its odd variables, and then the rows that it has.
    bits: Vec<u64>,
    has_odd_side: bool,
    /// At least the slack of those rows.
    slack: f64,
}

fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

pub fn separate(rounder: &mut Rounder, point: &[f64], work: usize) -> Vec<Cut> {
    let (rows, domains) = (&rounder.formulation.rows, rounder.domains);
    let is_upper = |at: usize| 2.0 * point[at] > domains[at].0 as f64 + domains[at].1 as f64;
    let end = |at: usize| {
        Some(if is_upper(at) { domains[at].1 } else { domains[at].0 }).filter(|&end| is_finite(end))
    };
    let distance = |at: usize| end(at).map_or(1.0, |end| (point[at] - end as f64).abs());
    let variables = (0..point.len()).filter(|&at| distance(at) > 1e-6);
    let variables = variables.sorted_by(|&a, &b| distance(b).total_cmp(&distance(a))).collect_vec();
    let mut places = vec![None; point.len()];
    variables.iter().enumerate().for_each(|(place, &variable)| places[variable] = Some(place));

    let tight = rows.iter().enumerate().filter_map(|(index, row)| {
        let sum = row.sum_at(point);
        let slack =
            |sign: i128| row.side(sign).map_or(1.0, |side| (sign as f64 * (side as f64 - sum)).max(0.0));
        let sign = if slack(1) <= slack(-1) { 1 } else { -1 };
        let has_odd_term = row.terms.iter().any(|term| term.1 % 2 != 0 && places[term.0 as usize].is_some());
        let is_small = row.is_stated() || row.terms.iter().all(|term| term.1.abs() <= 16);
        let slack = if slack(sign) < 1e-6 { 0.0 } else { slack(sign) };
        (slack < MOST_WEIGHT && has_odd_term && is_small)
            .then_some((Part { row: index, sign, share: 1 }, slack))
    });
    let length = |part: &Part| rows[part.row].terms.len();
    let tight = tight.sorted_by(|a, b| a.1.total_cmp(&b.1).then(length(&a.0).cmp(&length(&b.0))));
    let (tight, words) = (tight.take(MOST_ROWS).collect_vec(), variables.len().div_ceil(64));
    let sums = tight.iter().enumerate().map(|(index, &(Part { row, sign, .. }, slack))| {
        let mut bits = vec![0; words + tight.len().div_ceil(64)];
        bits[words + index / 64] = 1 << (index % 64);
        let mut has_odd_side = rows[row].side(sign).is_some_and(|side| side % 2 != 0);
        for variable in rows[row].terms.iter().filter(|term| term.1 % 2 != 0).map(|term| term.0 as usize) {
            has_odd_side ^= end(variable).is_some_and(|end| end % 2 != 0);
            places[variable].into_iter().for_each(|place| bits[place / 64] |= 1 << (place % 64));
        }
        Sum { bits, has_odd_side, slack }
    });
    let mut sums = sums.collect_vec();
    rounder.work += 10 * rounder.formulation.entries() + 2 * variables.len() * sums.len();

    let mut found = Vec::new();
    let mut note = |sum: &Sum| {
        let distances = ones(&sum.bits[..words]).map(|place| distance(variables[place]));
        let mut weights = distances.chain(ones(&sum.bits[words..]).map(|index| tight[index].1));
        let add = |total: f64, weight: f64| Some(total + weight).filter(|&total| total < MOST_WEIGHT);
        if let Some(weight) = sum.has_odd_side.then(|| weights.try_fold(0.0, add)).flatten() {
            found.push((weight, ones(&sum.bits[words..]).collect_vec()));
        }
    };
    sums.iter().for_each(&mut note);
    for (place, &variable) in variables.iter().enumerate() {
        let has = |sum: &Sum| sum.bits[place / 64] >> (place % 64) & 1 == 1;
        let holders = (0..sums.len()).filter(|&index| has(&sums[index]));
        let pivot = holders.min_by(|&a, &b| sums[a].slack.total_cmp(&sums[b].slack));
        let Some(pivot) = pivot.filter(|&index| sums[index].slack < distance(variable)) else { continue };
        let pivot = sums.remove(pivot);
        for sum in sums.iter_mut().filter(|sum| has(sum)) {
            sum.bits.iter_mut().zip(&pivot.bits).for_each(|(word, other)| *word ^= other);
            (sum.has_odd_side, sum.slack) = (sum.has_odd_side ^ pivot.has_odd_side, sum.slack + pivot.slack);
            rounder.work += 30 + sum.bits.len();
            note(sum);
        }
    }

    let rank = |(weight, members): &(f64, Vec<usize>)| ((8.0 * weight) as u8, members.len());
    let (mut cuts, last_work) = (Vec::new(), rounder.work + work);
    for (_, members) in found.into_iter().sorted_by_key(rank) {
        let cut = rounder.round(&members.iter().map(|&index| tight[index].0).collect_vec(), 2, is_upper);
        cuts.extend(cut.and_then(|cut| rounder.scaled(cut, point)));
        if rounder.work > last_work {
            break;
        }
    }
    cuts
}
