//! Spoils a good answer, to see the checker refuse it.

use tenfold::{Answer, Model, Placement, Solver};

pub type Spoil = fn(&mut Vec<Placement>);

/// Asserts that the first solution of a built-in model, once spoilt, is refused in these words.
pub fn refusals(model: &str) -> impl Fn(&str, Spoil) {
    let puzzle = Model::builtin(model).unwrap().puzzle;
    let Some(Answer::Placements(good)) = Solver::new().solve_one(&puzzle).unwrap() else { panic!() };
    move |words, spoil| {
        let mut placements = good.clone();
        spoil(&mut placements);
        let flaw = puzzle.check(&Answer::Placements(placements)).unwrap_err().to_string();
        assert!(flaw.contains(words), "{flaw}");
    }
}
