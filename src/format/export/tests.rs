//! Programs that no cover lowers to: wide domains, signed coefficients, and odd rows.

#[path = "../../../tests/support/solvers.rs"]
mod judges;

use super::{write_lp, write_mps};
use crate::model::{Program, Row, Sense, limits};
use crate::solve::Random;
use itertools::Itertools;
use judges::Judge;

fn random_program(random: &mut Random) -> Program {
    let mut program = Program::new([Sense::Maximise, Sense::Minimise][random.below(2)]);
    let mut signed = |size: usize| random.below(2 * size + 1) as i64 - size as i64;
    for _ in 0..signed(2) + 2 {
        let min = signed(3);
        program.variable(min..=min + signed(4).abs(), signed(3)).unwrap();
    }
    for _ in 0..signed(3).abs() {
        let terms = (0..program.domains.len()).map(|variable| (variable, signed(2)));
        let terms = terms.filter(|term| term.1 != 0).collect();
        let (min, max) = ((signed(1) != 0).then(|| signed(3) - 2), (signed(1) != 0).then(|| signed(3) + 2));
        program.rows.push(Row { terms, min, max });
    }
    program
}

fn brute_force(program: &Program) -> Option<i128> {
    let points = program.domains.iter().map(|&(min, max)| min..=max).multi_cartesian_product();
    let holds = |row: &Row, point: &[i64]| {
        let sum: i64 = row.terms.iter().map(|&(variable, factor)| factor * point[variable]).sum();
        row.min.is_none_or(|min| min <= sum) && row.max.is_none_or(|max| sum <= max)
    };
    let values = (points.filter(|point| program.rows.iter().all(|row| holds(row, point))))
        .map(|point| point.iter().zip(&program.objective).map(|(x, cost)| i128::from(x * cost)).sum());
    if program.sense == Sense::Maximise { values.max() } else { values.min() }
}

fn agrees_with_brute_force(judge: Judge) {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(3));
    for _ in 0..100 {
        let program = random_program(&mut random);
        let (mut lp, mut mps) = (Vec::new(), Vec::new());
        write_lp(&program, &mut lp).and_then(|()| write_mps(&program, &mut mps)).unwrap();
        for (name, bytes, sign) in [("p.lp", lp, 1), ("p.mps", mps, -program.sense.sign())] {
            let file = folder.path().join(name);
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(
                judge.optimum(&file).map(|value| sign * value),
                brute_force(&program),
                "{name}: {program:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs HiGHS"]
fn highs_reads_any_program() {
    agrees_with_brute_force(Judge::Highs);
}

#[test]
#[ignore = "needs cbc"]
fn cbc_reads_any_program() {
    agrees_with_brute_force(Judge::Cbc);
}

#[test]
#[ignore = "needs glpsol"]
fn glpk_reads_any_program() {
    agrees_with_brute_force(Judge::Glpk);
}

#[test]
fn lines_stay_short_with_the_largest_numbers() {
    let mut program = Program::new(Sense::Minimise);
    let terms =
        (0..100).map(|_| (program.variable(0..=1, -limits::NUMBER).unwrap(), limits::NUMBER)).collect_vec();
    program.row(terms, -limits::NUMBER..=limits::NUMBER).unwrap();
    let mut lp = Vec::new();
    write_lp(&program, &mut lp).unwrap();
    assert!(lp.split(|&byte| byte == b'\n').all(|line| line.len() < 255));
}
