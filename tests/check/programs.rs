use crate::check::program::{in_order, ray, value};
use crate::model::{Program, Sense, limits};
use crate::refusals;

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

#[test]
fn false_solutions_and_rays() {
    let (packing, exact) =
        (triangle(Sense::Maximise, None, Some(1)), triangle(Sense::Maximise, Some(1), Some(1)));
    let mut large = Program::new(Sense::Maximise);
    large.variable(0..=limits::NUMBER, limits::NUMBER).unwrap();
    assert_eq!(value(&packing, &[0, 1, 0]), Ok(1));
    assert_eq!(value(&large, &[limits::NUMBER]), Ok(10_i128.pow(30)));
    let mut open = Program::new(Sense::Maximise);
    let [x, y] = [1, 0].map(|cost| open.variable(0.., cost).unwrap());
    open.row([(x, 1), (y, -1)], ..=0).unwrap();
    assert_eq!(ray(&open, &[1, 1]), Ok(()));
    let named = |names: &[&str]| {
        in_order(&open, &Vec::from_iter(names.iter().map(|&name| (name.into(), 0)))).map(|_| 0)
    };
    insta::assert_snapshot!(refusals([
        ("too few values", value(&packing, &[0, 1])),
        ("outside the domain", value(&packing, &[0, i64::MIN, 0])),
        ("row too high", value(&packing, &[0, 1, 1])),
        ("row too low", value(&exact, &[0, 1, 0])),
        ("a ray into a bound", ray(&packing, &[1, 0, 0]).map(|()| 0)),
        ("a ray into a row", ray(&open, &[1, 0]).map(|()| 0)),
        ("a ray that gains nothing", ray(&open, &[0, 1]).map(|()| 0)),
        ("a short ray", ray(&open, &[1]).map(|()| 0)),
        ("a missing name", named(&["x0"])),
        ("a name twice", named(&["x0", "x0", "x1"])),
        ("an unknown name", named(&["x0", "x2"])),
    ]));
}
