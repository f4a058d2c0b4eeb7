use crate::check::bound::{bound, infeasible};
use crate::check::program::value;
use crate::model::{Multipliers, Program, Sense, limits};
use crate::refusals;
use itertools::iproduct;

/// Three 0/1 variables, worth 1 each, with `min <= x + y <= max` for each pair.
fn triangle(sense: Sense, min: Option<i64>, max: Option<i64>) -> Program {
    let mut program = Program::new(sense);
    let [x, y, z] = [(); 3].map(|()| program.variable(0..=1, 1).unwrap());
    let end = |end: Option<i64>| end.map_or(std::ops::Bound::Unbounded, std::ops::Bound::Included);
    for (a, b) in [(x, y), (y, z), (x, z)] {
        program.row([(a, 1), (b, 1)], (end(min), end(max))).unwrap();
    }
    program
}

fn over(numerators: &[i128], denominator: i128) -> Multipliers {
    Multipliers { numerators: numerators.to_vec(), denominator }
}

#[test]
fn a_bound_of_one_and_a_half_is_rounded_towards_the_solutions() {
    assert_eq!(bound(&triangle(Sense::Maximise, None, Some(1)), &over(&[1; 3], 2)), Ok(1));
    assert_eq!(bound(&triangle(Sense::Minimise, Some(1), None), &over(&[-1; 3], 2)), Ok(2));
}

#[test]
fn no_multipliers_overstate_a_bound_or_refute_a_feasible_program() {
    for (sense, min, max, optimum) in [(Sense::Maximise, 0, 1, 1), (Sense::Minimise, 1, 2, 2)] {
        let program = triangle(sense, Some(min), Some(max));
        for (a, b, c, denominator) in iproduct!(-5..=5, -5..=5, -5..=5, 1..=4) {
            let multipliers = over(&[a, b, c], denominator);
            assert!(
                sense.sign() * (bound(&program, &multipliers).unwrap() - optimum) >= 0,
                "{multipliers:?}"
            );
            assert!(infeasible(&program, &multipliers).is_err(), "{multipliers:?}");
        }
    }
}

#[test]
fn multipliers_show_infeasibility() {
    assert_eq!(infeasible(&triangle(Sense::Maximise, Some(3), None), &over(&[-1, 0, 0], 1)), Ok(()));
}

#[test]
fn false_solutions_and_bounds() {
    let (packing, exact) =
        (triangle(Sense::Maximise, None, Some(1)), triangle(Sense::Maximise, Some(1), Some(1)));
    let mut large = Program::new(Sense::Maximise);
    large.variable(0..=limits::NUMBER, limits::NUMBER).unwrap();
    assert_eq!(value(&packing, &[0, 1, 0]), Ok(1));
    assert_eq!(value(&large, &[limits::NUMBER]), Ok(10_i128.pow(30)));
    insta::assert_snapshot!(refusals([
        ("too few values", value(&packing, &[0, 1])),
        ("outside the domain", value(&packing, &[0, i64::MIN, 0])),
        ("row too high", value(&packing, &[0, 1, 1])),
        ("row too low", value(&exact, &[0, 1, 0])),
        ("too few multipliers", bound(&packing, &over(&[1], 1))),
        ("missing side", bound(&packing, &over(&[0, -1, 0], 1))),
        ("zero denominator", bound(&packing, &over(&[1; 3], 0))),
        ("negative denominator", bound(&packing, &over(&[1; 3], -2))),
        ("huge multipliers", bound(&exact, &over(&[i128::MAX, i128::MIN, 1], 1))),
        ("huge denominator", bound(&large, &over(&[], i128::MAX))),
        ("no contradiction", infeasible(&exact, &over(&[1, -1, 1], 1)).map(|()| 0)),
    ]));
}
