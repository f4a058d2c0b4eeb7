//! The checker of reasons, tested by what it refuses.

use crate::check::reason::{check, totals};
use crate::model::Puzzle;
use crate::model::reason::{Argument, Reason, Span, Totals};
use crate::run::Solver;
use itertools::{Itertools, iproduct};

const MUTILATED: &str = "target = '''\n.###\n####\n####\n###.'''\n[[piece]]\nshape = '##'\ncopies = 'any'";

fn reason_for(text: &str) -> (Puzzle, Reason) {
    let puzzle: Puzzle = text.parse().unwrap();
    let reason = Solver::new().explain(&puzzle).unwrap().unwrap();
    (puzzle, reason)
}

fn refusal(text: &str, argument: Argument) -> String {
    check(&text.parse().unwrap(), &Reason { argument, one_sided: false }).unwrap_err().to_string()
}

#[test]
fn false_claims_about_pieces_cells_and_items_are_refused() {
    let board = "target = '##.?'\n[[piece]]\nname = 'D'\nshape = '''\n#\n#'''\n\
                 [[piece]]\nname = 'I'\nshape = '###'\ncopies = 'any'";
    let misfit = |piece: &str| refusal(board, Argument::Misfit { piece: piece.into() });
    assert_eq!(misfit("D"), "piece `D` fits in the target");
    assert_eq!(misfit("I"), "no piece `I` is required");
    let uncovered = |x| refusal(board, Argument::Uncovered { cell: [x, 0, 0] });
    assert_eq!(uncovered(1), "a piece can cover the cell [1, 0, 0]");
    assert_eq!(uncovered(2), "the cell [2, 0, 0] need not be covered");
    assert_eq!(uncovered(3), "the cell [3, 0, 0] need not be covered");
    let scarce =
        |options, needed| refusal("2|a\na\na", Argument::Scarce { item: "a".into(), options, needed });
    assert_eq!(scarce(1, 2), "item `a` is in 2 options, not 1");
    assert_eq!(scarce(2, 3), "no item `a` needs 3 options");
    assert_eq!(scarce(2, 2), "item `a` is in enough options");
    assert_eq!(
        refusal("a\na", Argument::Uncovered { cell: [0; 3] }),
        "the argument is about another kind of puzzle"
    );
}

#[test]
fn a_reason_does_not_carry_over_to_a_solvable_neighbour() {
    let dominoes = |target: &str| format!("target = '{target}'\n[[piece]]\nshape = '##'\ncopies = 'any'");
    for (unsolvable, solvable) in [
        (dominoes("###"), dominoes("##?")),
        (dominoes("###.###"), dominoes("##?.##?")),
        (MUTILATED.to_owned(), MUTILATED.replace("'##'", "'#'")),
        (MUTILATED.to_owned(), MUTILATED.replace(".###", "..##")),
        ("a b c\na b\nb c\na c".to_owned(), "a b c\na b\nb c\nc".to_owned()),
        ("a b | x\na x\nb x".to_owned(), "a b | x\na x:r\nb x:r".to_owned()),
    ] {
        assert!(check(&solvable.parse().unwrap(), &reason_for(&unsolvable).1).is_err(), "{solvable}");
    }
}

#[test]
fn a_colouring_with_any_number_changed_is_refused() {
    let (puzzle, reason) = reason_for(MUTILATED);
    for change in 0..7 {
        let mut forged = reason.clone();
        let Argument::Colouring { weights, shares, totals } = &mut forged.argument else {
            panic!("{reason}")
        };
        match change {
            0 => weights[0].1 += 1,
            1 => weights[0].1 = i64::MAX,
            2 => weights.truncate(3),
            3 => shares[0].covers.most -= 1,
            4 => shares[0].copies.1 -= 1,
            5 => totals.needed.0 -= 1,
            _ => forged.one_sided = true,
        }
        assert!(check(&puzzle, &forged).is_err(), "change {change}");
    }
}

#[test]
fn true_totals_that_agree_are_refused() {
    let totals = Totals { needed: (2, 2), possible: Span::only(2) };
    let refused =
        refusal("target = '##'\npieces = 'AA'", Argument::Volume { cells: 2, ranged: false, totals });
    assert_eq!(refused, "the totals can agree");
}

#[test]
fn spans_hold_every_sum_and_conflicts_are_real() {
    for (one, other, fewest, extra) in iproduct!(-4..=4, -4..=4, 0..3, 0..3) {
        let possible = Span::only(one).with(other).times((fewest, fewest + extra)).plus(Span::only(1));
        let sums = (fewest..=fewest + extra)
            .flat_map(|copies| (0..=copies).map(move |ones| 1 + ones * one + (copies - ones) * other))
            .collect_vec();
        assert_eq!(sums.iter().copied().minmax().into_option(), Some((possible.least, possible.most)));
        for (low, width) in iproduct!(-18..18, 0..3) {
            let is_reached = sums.iter().any(|sum| (low..=low + width).contains(sum));
            assert!(!(is_reached && totals::conflict(&Totals { needed: (low, low + width), possible })));
        }
    }
}
