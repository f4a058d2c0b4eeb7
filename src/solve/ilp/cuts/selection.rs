//! Chooses the cuts that are worth a row: deep, sparse, along the objective, and unlike each other.

use super::cut::Cut;
use itertools::Itertools;

const LEAST_EFFICACY: f64 = 1e-4;
/// The cosine of the least angle between two chosen cuts.
const MOST_PARALLEL: f64 = 0.8;

/// Takes at most `most` cuts, with about so many `entries` in all.
pub fn select(
    cuts: Vec<Cut>,
    point: &[f64],
    scores: &[i64],
    (most, mut entries): (usize, usize),
    work: &mut usize,
) -> Vec<Cut> {
    let score_norm = scores.iter().map(|&score| score as f64 * score as f64).sum::<f64>().sqrt().max(1.0);
    let rated = cuts.into_iter().filter_map(|cut| {
        let terms = || cut.terms.iter().map(|&(variable, by)| (by as f64, point[variable as usize]));
        let excess = terms().map(|(by, value)| by * value).sum::<f64>() - cut.max as f64;
        let norm = terms().map(|(by, _)| by * by).sum::<f64>().sqrt().max(1e-9);
        let along: f64 = cut.terms.iter().map(|&(at, by)| by as f64 * scores[at as usize] as f64).sum();
        let merit = (1.0 + 2.0 * (along / norm / score_norm).abs()) * excess
            / norm
            / (8.0 + cut.terms.len() as f64).sqrt().sqrt();
        (excess / norm > LEAST_EFFICACY).then_some((merit, norm, cut))
    });
    // For each variable, its entries in the chosen cuts, which have the length 1.
    let mut columns = vec![Vec::<(u32, f32)>::new(); point.len()];
    let (mut chosen, mut cosines) = (Vec::new(), Vec::new());
    for (_, norm, cut) in rated.sorted_by(|a, b| b.0.total_cmp(&a.0)) {
        if chosen.len() == most || cut.terms.len() > entries {
            continue;
        }
        let entry = |coefficient: i64| (coefficient as f64 / norm) as f32;
        cosines.clear();
        cosines.resize(chosen.len(), 0.0);
        for &(variable, coefficient) in &cut.terms {
            let (column, own) = (&columns[variable as usize], entry(coefficient));
            column.iter().for_each(|&(other, entry)| cosines[other as usize] += own * entry);
            *work += 10 + column.len();
        }
        if cosines.iter().all(|&cosine| f64::from(cosine) < MOST_PARALLEL) {
            cut.terms
                .iter()
                .for_each(|term| columns[term.0 as usize].push((chosen.len() as u32, entry(term.1))));
            entries -= cut.terms.len();
            chosen.push(cut);
        }
    }
    chosen
}
