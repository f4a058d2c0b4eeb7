//! The numbers of nets.

use super::*;
use itertools::{Itertools, iproduct};
use std::ops::ControlFlow;
use tenfold::nets::Net;
use tenfold::{BigUint, Limit, Monitor, Outcome, Solver};

fn count(solver: &Solver, boxes: &[&str]) -> BigUint {
    solver.count_nets(&boxes.iter().copied().map(size).collect_vec()).unwrap().complete().unwrap()
}

fn list(solver: &Solver, boxes: &[&str]) -> Vec<Net> {
    let mut nets = Vec::new();
    let listed = tenfold::nets::list(solver, &boxes.iter().copied().map(size).collect_vec(), |net| {
        nets.push(net);
        ControlFlow::Continue(())
    });
    assert_eq!(listed.unwrap().complete().unwrap(), nets.len().into());
    nets
}

fn shapes(nets: &[Net]) -> Vec<Shape> {
    nets.iter().map(|net| free(&normalised(net.cells.iter().map(|&[x, y, _]| (y, x))))).sorted().collect()
}

#[test]
fn eleven_of_the_hexominoes_fold() {
    let census = tenfold::nets::cube_nets(&Solver::new()).unwrap();
    let families = census.families().map(|(name, nets)| (name, nets.len())).collect_vec();
    assert_eq!(
        (census.candidates, families),
        (35, vec![("1-4-1", 6), ("2-3-1", 3), ("2-2-2", 1), ("3-3", 1)])
    );
    assert_eq!(shapes(&census.nets), shapes(&list(&Solver::new(), &["1x1x1"])));
}

#[test]
fn the_tesseract_has_261_nets() {
    let census = tenfold::nets::tesseract_nets(&Solver::new()).unwrap();
    assert_eq!((census.nets.len(), census.candidates), (261, 3811));
}

#[test]
fn the_search_finds_what_folding_every_decomino_finds() {
    let all: BTreeSet<_> = fixed_polyominoes(10).iter().map(free).collect();
    let nets = all.into_iter().filter(|shape| folding(shape, Some(size("1x1x2"))).is_some()).collect_vec();
    assert_eq!(nets.len(), 723);
    assert_eq!(shapes(&list(&Solver::new(), &["1x2x1"])), nets);
}

#[test]
fn threads_and_symmetry_change_nothing() {
    let plain = list(&Solver::new().threads(1).symmetry(false), &["1x1x3"]);
    assert_eq!(plain.iter().map(|net| &net.cells).unique().count(), 14_978);
    assert!(plain == list(&Solver::new().threads(5), &["3x1x1"]));
    for (threads, symmetry) in iproduct!([1, 2, 64], [true, false]) {
        let solver = Solver::new().threads(threads).symmetry(symmetry);
        assert_eq!(count(&solver, &["1x1x1"]), 11u32.into());
        assert_eq!(count(&solver, &["1x1x2", "2x1x1"]), 723u32.into());
        assert_eq!(count(&solver, &["1x1x3"]), 14_978u32.into());
    }
}

#[test]
fn two_boxes_share_2263_nets() {
    let nets = list(&Solver::new(), &["1x2x3", "1x1x5"]);
    assert_eq!((nets.len(), shapes(&nets).iter().dedup().count()), (2263, 2263));
    assert_eq!(count(&Solver::new(), &["1x1x2", "1x1x3"]), 0u32.into());
}

#[test]
#[ignore = "slow"]
fn slow_count_shows_that_the_long_box_has_three_million_nets() {
    assert_eq!(count(&Solver::new(), &["1x1x5"]), 3_014_430u32.into());
}

#[test]
fn an_interrupt_ends_an_endless_listing() {
    let monitor = Monitor::default();
    let outcome = tenfold::nets::list(&Solver::new().monitor(&monitor), &[size("4x4x4")], |_| {
        monitor.interrupt();
        ControlFlow::Continue(())
    });
    assert!(matches!(outcome, Ok(Outcome::Stopped { limit: Limit::Interrupt, .. })));
}
