//! HiGHS as good_lp links it, with the feature `highs`. `make test-highs` runs this.

use tenfold::{Backend, Objective, Puzzle, Solver, Status};

#[test]
fn the_linked_highs_agrees_with_our_search() {
    let programs = [
        (
            "Maximize\n 5 x + 4.5 y\nSubject To\n 6 x + 4 y <= 24\n x + 2 y <= 6\nGenerals\n x y\nEnd",
            Status::Optimal,
        ),
        (
            "Minimize\n x\nSubject To\n 2 x - 4 y = 1\nBounds\n x <= 9\n y <= 9\nGenerals\n x y\nEnd",
            Status::Infeasible,
        ),
        ("a b c\na b |2\nb c |2\na c |2\nc |5\na b c |9", Status::Optimal),
    ];
    for (text, status) in programs {
        let puzzle: Puzzle = text.parse().unwrap();
        let optimum = |backend| {
            Solver::new().backend(backend).optimize(&puzzle, Objective::default_for(&puzzle)).unwrap()
        };
        let (ours, theirs) = (optimum(Backend::Search), optimum(Backend::Highs));
        assert_eq!(
            (theirs.status, theirs.value, theirs.method),
            (status, ours.value, Backend::Highs),
            "{text}"
        );
    }
}
