use crate::model::{Answer, Cover, Entry, Puzzle, Rule};
use crate::refusals;

/// Item `a` once, `b` two or three times, and a secondary item `x`.
fn puzzle() -> Puzzle {
    let mut cover = Cover::builder();
    let a = Entry::from(cover.primary("a").unwrap());
    let b = Entry::from(cover.item("b", Rule::Primary { min: 2, max: 3 }).unwrap());
    let x = cover.secondary("x").unwrap();
    let (red, blue) = (x.coloured(cover.colour("red")), x.coloured(cover.colour("blue")));
    let options: [&[Entry]; 8] =
        [&[a], &[a, b], &[b], &[b, red], &[b, red], &[b, blue], &[b, x.into()], &[b, x.into()]];
    for option in options {
        cover.option(option.iter().copied()).unwrap();
    }
    cover.build().into()
}

#[test]
fn accepts_exactly_the_solutions_among_all_subsets() {
    let puzzle = puzzle();
    for subset in 0..256 {
        let chosen: Vec<usize> = (0..8).rev().filter(|option| subset >> option & 1 == 1).collect();
        let count = |options: &[usize]| options.iter().filter(|option| chosen.contains(option)).count();
        let claims_on_x = count(&[3, 4]).min(1) + count(&[5, 6, 7]);
        let valid =
            count(&[0, 1]) == 1 && (2..=3).contains(&count(&[1, 2, 3, 4, 5, 6, 7])) && claims_on_x <= 1;
        assert_eq!(puzzle.check(&Answer::Options(chosen.clone())).is_ok(), valid, "{chosen:?}");
    }
}

#[test]
fn the_empty_cover_has_the_empty_solution() {
    assert_eq!(Puzzle::from(Cover::builder().build()).check(&Answer::Options(vec![])), Ok(()));
}

#[test]
fn false_answers() {
    let check = |options: &[usize]| puzzle().check(&Answer::Options(options.to_vec()));
    insta::assert_snapshot!(refusals([
        ("item left out", check(&[2, 3])),
        ("item used twice", check(&[0, 1, 2])),
        ("too few uses", check(&[1])),
        ("too many uses", check(&[1, 2, 3, 4])),
        ("repeated option", check(&[2, 0, 2])),
        ("unknown option", check(&[1, 8])),
        ("huge option", check(&[u32::MAX as usize])),
        ("two colours", check(&[0, 3, 5])),
        ("a colour and none", check(&[0, 3, 6])),
        ("no colours", check(&[0, 6, 7])),
        ("wrong kind", puzzle().check(&Answer::Placements(vec![]))),
    ]));
}
