use super::{Ending, Simplex};
use crate::model::{Program, Row, Sense};
use crate::solve::Random;
use crate::solve::ilp::formulation::Formulation;
use itertools::Itertools;

/// Some are large enough for sparse solves, and for a kernel that needs Markowitz's rule.
fn random_program(random: &mut Random) -> Program {
    let (height, width) = [(3, 5), (20, 40), (150, 200), (400, 300)][random.below(4)];
    let point = (0..width).map(|_| random.below(3) as i64).collect_vec();
    let rows = (0..height).map(|_| {
        let variables = (0..2 + random.below(4)).map(|_| random.below(width)).sorted().dedup().collect_vec();
        let terms = variables.into_iter().map(|at| (at, [1, 1, -1, 2, 7][random.below(5)])).collect_vec();
        let sum: i64 = terms.iter().map(|&(at, by)| by * point[at]).sum();
        let (min, max) =
            [(Some(sum), Some(sum)), (Some(sum - 1), None), (None, Some(sum + 1))][random.below(3)];
        Row { terms, min, max }
    });
    let rows = rows.collect();
    let objective = (0..width).map(|_| random.below(9) as i64 - 4).collect();
    Program { domains: vec![(0, 2); width], objective, rows, ..Program::new(Sense::Maximise) }
}

/// The most that `weight` times the score can be, by some multipliers.
fn cap(formulation: &Formulation, domains: &[(i64, i64)], weight: f64, multipliers: &[(usize, f64)]) -> f64 {
    let mut reduced = formulation.scores.iter().map(|&score| weight * score as f64).collect_vec();
    let mut cap = 0.0;
    for &(row, multiplier) in multipliers {
        let row = &formulation.rows[row];
        let Some(side) = row.side(multiplier.signum() as i128) else { continue };
        cap += multiplier * side as f64;
        row.terms.iter().for_each(|&(at, by)| reduced[at as usize] -= multiplier * by as f64);
    }
    cap + reduced.iter().zip(domains).map(|(by, end)| (by * end.0 as f64).max(by * end.1 as f64)).sum::<f64>()
}

#[test]
fn a_solution_meets_its_duals_and_a_ray_refutes_as_the_bounds_change() {
    let mut refutations = 0;
    for seed in 0..120 {
        let mut random = Random::new(seed);
        let formulation = Formulation::of(&random_program(&mut random));
        let (mut domains, unit) = (formulation.domains.clone(), formulation.unit as f64);
        // Any set of columns must do for a basis.
        let start = (0..(domains.len() + formulation.rows.len()) as u32).filter(|_| random.below(3) == 0);
        let mut lp = Simplex::new(&formulation, &domains, &start.map(|variable| (variable, 1.0)).collect());
        for _ in 0..12 {
            match lp.solve(f64::NEG_INFINITY, 100_000, usize::MAX) {
                Ending::Optimal => {
                    let point = lp.values();
                    let is_within =
                        |value: f64, min: f64, max: f64| (min - 1e-5..=max + 1e-5).contains(&value);
                    assert!(point.iter().zip(&domains).all(|(&at, end)| is_within(
                        at,
                        end.0 as f64,
                        end.1 as f64
                    )));
                    for row in &formulation.rows {
                        let (min, max) = (row.min.unwrap_or(-99) as f64, row.max.unwrap_or(99) as f64);
                        assert!(is_within(row.sum_at(&point), min, max), "seed {seed}");
                    }
                    let score: f64 =
                        formulation.scores.iter().zip(&point).map(|(&by, at)| by as f64 * at).sum();
                    let gap = cap(&formulation, &domains, 1.0 / unit, &lp.duals()) - score / unit;
                    assert!(
                        gap.abs() < 0.01 && (lp.score() - score / unit).abs() < 0.01,
                        "seed {seed}: {gap}"
                    );
                }
                Ending::Infeasible(_) => {
                    assert!(cap(&formulation, &domains, 0.0, &lp.ray()) < 0.0, "seed {seed}");
                    (refutations, domains) = (refutations + 1, formulation.domains.clone());
                }
                ending => panic!("seed {seed}: {ending:?}"),
            }
            let (variable, value) = (random.below(domains.len()), random.below(3) as i64);
            domains[variable] = (value, value);
            lp.restrict(&domains);
        }
    }
    assert!(refutations > 50);
}
