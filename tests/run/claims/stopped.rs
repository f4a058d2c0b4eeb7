//! A result that a limit stopped names what is still open.

use serde_json::{Value, json};
use tenfold::{Ink, Limit, Model, Objective, Solver, Status, Uniqueness, faces, report};

fn open(result: &impl serde::Serialize) -> Value {
    serde_json::to_value(result).unwrap()["open"].take()
}

#[test]
fn faces_that_meet_their_bound_leave_the_maximum_settled() {
    let cube = Model::parse("box = [2, 2, 2]\n[[piece]]\ncopies = 4\nshape = '##'").unwrap().puzzle;
    let mut set = faces::count(&Solver::new(), &cube, Uniqueness::Facelets).unwrap();
    assert_eq!(open(&set), Value::Null);
    set.status = Status::Stopped(Limit::Time);
    assert_eq!(open(&set), json!(["proof"]));
    (set.stats, set.count) = (None, None);
    assert_eq!(open(&set), json!(["stats", "count"]));
    let words = set.draw(Ink::Plain).replace('\n', " ");
    assert!(
        words.contains("so it is the maximum")
            && words.contains("only the statistics and the count unfinished")
    );
    set.faces.pop();
    assert_eq!(open(&set), json!(["maximum", "stats", "count"]));
}

#[test]
fn an_optimum_that_meets_its_bound_leaves_only_the_proof_open() {
    let model = Model::parse("a b\na\nb\na b").unwrap();
    let mut best = report::optimize(&Solver::new(), &model, Objective::FewestPieces, None).unwrap();
    assert_eq!(open(&best), Value::Null);
    best.optimum.status = Status::Stopped(Limit::Time);
    assert_eq!(open(&best), json!(["proof"]));
    best.optimum.bound = Some(0);
    assert_eq!(open(&best), json!(["optimum"]));
}
