//! Any result can be pinned with one line of insta.

use insta::assert_json_snapshot;
use tenfold::faces::FacesReport;
use tenfold::nets::{self, FoldReport, WalkReport};
use tenfold::report::{self, Merger, NoSolutionReport, ShardReport, SolutionReport};
use tenfold::{Model, NetMap, Objective, Shard, Solver, Uniqueness, UpTo, life, verify};

const COSTED: &str = "a b\na b |9\na |3\nb |4\n";

fn model(text: &str) -> Model {
    Model::parse(text).unwrap()
}

#[test]
fn general_reports_are_snapshots() {
    let (solver, costed) = (Solver::new(), model(COSTED));
    let impossible = model("box = [7, 9]\npieces = 'pentominoes'");
    let answer = solver.solve_one(&costed.puzzle).unwrap().unwrap();
    let best = report::optimize(&solver, &costed, Objective::LeastCost, None).unwrap();
    let shard = solver.count_shard(&costed.puzzle, Shard::new(1, 1).unwrap(), UpTo::None).unwrap();
    let mut merger = Merger::default();
    merger.read("shard", report::to_json(&ShardReport::new(&costed, shard)).as_bytes()).unwrap();
    assert_json_snapshot!((
        report::count(&solver, &costed).unwrap(),
        merger.finish(None, None).unwrap(),
        SolutionReport::new(&answer),
        NoSolutionReport::new(&solver, &impossible).unwrap(),
        verify::check(&solver, &costed, report::to_json(&best).as_bytes()).unwrap(),
        best,
    ));
}

#[test]
fn plain_results_are_snapshots() {
    let (solver, puzzle) = (Solver::new(), model(COSTED).puzzle);
    assert_json_snapshot!((
        solver.count(&puzzle).unwrap(),
        solver.optimize(&puzzle, Objective::LeastCost).unwrap()
    ));
}

#[test]
fn the_reports_of_topics_are_snapshots() {
    let solver = Solver::new();
    let cubie = model("grid = 'cube'\nbox = [1, 1, 1]\n[[piece]]\nshape = '#'").puzzle;
    let strip: NetMap = "......\n\n2R1".parse().unwrap();
    assert_json_snapshot!((
        FacesReport::new(solver.faces(&cubie, Uniqueness::None).unwrap(), None),
        nets::cube_nets(&solver).unwrap(),
        FoldReport::new(&strip, None).unwrap(),
        WalkReport::new(&strip, None).unwrap(),
        life::still_life(&solver, 2, &Default::default()).unwrap(),
    ));
}
