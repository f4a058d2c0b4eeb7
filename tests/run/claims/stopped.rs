//! A result that a limit stopped names what is still open.

use serde_json::{Value, json};
use tenfold::{Ink, Limit, Model, Objective, Solver, Status, Uniqueness};

fn open(json: &str) -> Value {
    serde_json::from_str::<Value>(json).unwrap()["open"].take()
}

#[test]
fn faces_that_meet_their_bound_leave_the_maximum_settled() {
    let cube = Model::parse("box = [2, 2, 2]\n[[piece]]\ncopies = 4\nshape = '##'").unwrap().puzzle;
    let mut set = Solver::new().count_faces(&cube, Uniqueness::Facelets).unwrap();
    assert_eq!(open(&set.to_json()), Value::Null);
    set.status = Status::Stopped(Limit::Time);
    assert_eq!(open(&set.to_json()), json!(["proof"]));
    (set.stats, set.count) = (None, None);
    assert_eq!(open(&set.to_json()), json!(["stats", "count"]));
    let words = set.draw(Ink::Plain).replace('\n', " ");
    assert!(
        words.contains("so it is the maximum")
            && words.contains("only the statistics and the count unfinished")
    );
    set.faces.pop();
    assert_eq!(open(&set.to_json()), json!(["maximum", "stats", "count"]));
}

#[test]
fn an_optimum_that_meets_its_bound_leaves_only_the_proof_open() {
    let mut best =
        Solver::new().optimize(&"a b\na\nb\na b".parse().unwrap(), Objective::FewestPieces).unwrap();
    assert_eq!(open(&best.to_json(Objective::FewestPieces)), Value::Null);
    best.status = Status::Stopped(Limit::Time);
    assert_eq!(open(&best.to_json(Objective::FewestPieces)), json!(["proof"]));
    best.bound = Some(0);
    assert_eq!(open(&best.to_json(Objective::FewestPieces)), json!(["optimum"]));
}
