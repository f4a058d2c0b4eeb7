//! `optimize` with the built-in back ends, and the checking of what it prints.

use crate::support::command::Folder;
use std::time::Duration;
use tenfold::report::{self, CheckReport, Finding};
use tenfold::{Backend, ErrorKind, Limit, Model, Objective, Puzzle, Sense, Solver, Status, UpTo, verify};

const COSTED: &str = "a b c\na b c |9\na |3\nb c |4\na b |2\nc |6\n";

fn packing(size: [usize; 2], holes: &str, pieces: &[(&str, &str, usize)]) -> String {
    let pieces = pieces.iter().enumerate().map(|(name, (shape, copies, cost))| {
        format!("[[piece]]\nname = 'P{name}'\nshape = \"{shape}\"\ncopies = '{copies}'\ncost = {cost}\n")
    });
    format!("box = {size:?}\nholes = {holes}\n{}", pieces.collect::<String>())
}

fn check(model: &Model, saved: &str) -> CheckReport {
    verify::check(&Solver::new(), model, saved.as_bytes()).unwrap()
}

#[test]
fn every_objective_and_back_end_agrees_with_a_listing_of_all_solutions() {
    let shapes = ["##", "##\\n#.", "###\\n.#."];
    for seed in 0..45 {
        let pieces = [0, 1, 2].map(|at| {
            (shapes[at], ["any", "0..1", "1..2", "0..2"][(seed >> at) % 4], (seed * 7 + at * 3) % 5)
        });
        let text = packing([3, 2 + seed % 3], ["'any'", "0", "1", "2", "3"][seed % 5], &pieces);
        let model = Model::parse(&text).unwrap();
        let all: Vec<_> =
            Solver::new().solutions(&model.puzzle, UpTo::Symmetry).unwrap().map(Result::unwrap).collect();
        for &objective in Objective::ALL {
            let values = all.iter().map(|answer| {
                let mut saved = serde_json::to_value(answer).unwrap();
                saved["objective"] = objective.name().into();
                let Some(Finding::Optimum { value, .. }) = check(&model, &saved.to_string()).finding else {
                    panic!("{saved} is refused")
                };
                value.unwrap()
            });
            let best = if objective.sense() == Sense::Maximise { values.max() } else { values.min() };
            let status = if best.is_some() { Status::Optimal } else { Status::Infeasible };
            for backend in [Backend::Auto, Backend::Microlp] {
                let report =
                    report::optimize(&Solver::new().backend(backend), &model, objective, None).unwrap();
                let optimum = &report.optimum;
                assert_eq!(
                    (optimum.status, optimum.decimal_value(), optimum.decimal_bound()),
                    (status, best, best),
                    "{objective:?} {text}"
                );
                let finding = check(&model, &report::to_json(&report)).finding;
                assert!(matches!(finding, Some(Finding::Optimum { evidence: Some(_), .. })), "{finding:?}");
            }
        }
    }
}

#[test]
fn the_command_reports_each_ending() {
    let ells = packing([3, 3], "'any'", &[("##\\n#.", "any", 2)]);
    let strict = packing([3, 3], "0", &[("##", "any", 1)]);
    let files = [
        ("costed.dlx", COSTED),
        ("odd.dlx", "a b c\na b\nb c\na c\n"),
        ("ells.toml", &ells),
        ("strict.toml", &strict),
    ];
    insta::assert_snapshot!(Folder::with(&files).transcript(&[
        "optimize costed.dlx",
        "optimize costed.dlx --json",
        "optimize costed.dlx --json --objective fewest-pieces --backend microlp",
        "optimize bedlam --json --time-limit 0",
        "optimize odd.dlx --json",
        "optimize ells.toml --objective most-cells",
        "optimize strict.toml",
        "optimize costed.dlx --objective best",
    ]));
}

#[test]
fn false_claims_are_refused() {
    let model = Model::parse(COSTED).unwrap();
    for (text, flaw) in [
        (r#"{"status":"optimal","value":6,"options":[1,2]}"#, "it is 7"),
        (r#"{"status":"optimal","value":8,"bound":8,"options":[3,4]}"#, "has the value 7"),
        (r#"{"status":"optimal","value":3,"options":[1]}"#, "never used"),
        (r#"{"status":"optimal","value":7,"bound":6,"options":[1,2]}"#, "its bound 6"),
        (r#"{"status":"optimal","value":7}"#, "no solution"),
        (r#"{"status":"stopped","value":9,"bound":8,"options":[0]}"#, "has the value 7"),
        (r#"{"status":"stopped","value":7,"bound":8,"options":[1,2]}"#, "beyond the bound"),
        (r#"{"status":"infeasible"}"#, "it has a solution"),
    ] {
        let found = check(&model, text).flaw.unwrap();
        assert!(found.contains(flaw), "{text}: {found}");
    }
}

#[test]
fn a_claim_that_there_was_no_time_for_gets_no_verdict() {
    let saved = r#"{"status":"optimal","value":9,"options":[0]}"#.as_bytes();
    let report =
        verify::check(&Solver::new().time_limit(Duration::ZERO), &Model::parse(COSTED).unwrap(), saved);
    assert_eq!(report.unwrap_err().kind(), ErrorKind::Stopped(Limit::Time));
}

#[test]
fn a_time_out_is_stopped_with_a_true_bound() {
    let puzzle: Puzzle = packing([24, 24], "'any'", &[("###\\n.#.", "any", 1)]).parse().unwrap();
    for backend in [Backend::Search, Backend::Microlp] {
        let solver = Solver::new().backend(backend).time_limit(Duration::from_millis(100));
        let optimum = solver.optimize(&puzzle, Objective::MostCells).unwrap();
        let status = if optimum.value == Some(576) { Status::Optimal } else { Status::Stopped(Limit::Time) };
        assert_eq!((optimum.status, optimum.bound), (status, Some(576)));
    }
}
