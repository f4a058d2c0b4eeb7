//! Where paths lead. Each walk here is also replayed by the checker.

use super::*;
use itertools::{Itertools, iproduct};
use std::ops::ControlFlow;
use tenfold::Solver;
use tenfold::nets::{Facing, Walk};

const SAMPLE: &str = include_str!("../../../models/nets/monkey-map.txt");

fn walks(map: &NetMap, size: Option<BoxSize>) -> [Walk; 2] {
    [map.walk(None).unwrap(), map.walk(Some(&map.fold(size).unwrap().unwrap())).unwrap()]
}

fn passwords(text: &str) -> [u64; 2] {
    walks(&map(text), None).map(|walk| walk.end.password())
}

#[test]
fn the_sample_reads_the_same_however_it_is_saved() {
    for text in [
        SAMPLE.to_owned(),
        format!("\u{feff}{}", SAMPLE.replace('\n', " \t\r\n")),
        format!("\n\n{}\n\n", SAMPLE.to_lowercase()),
        SAMPLE.replace("\n\n", "\n").replace('R', " R\n"),
        SAMPLE.replace(' ', "\u{a0}").trim_end().to_owned(),
    ] {
        assert_eq!(passwords(&text), [6032, 5031], "{text}");
    }
    assert_eq!(passwords(&SAMPLE.lines().map(|line| format!(" {line}\n")).join("")), [6036, 5035]);
}

/// A path from the first square to this one that stays on the page, and ends facing right.
fn path_to(shape: &Shape, goal: (i32, i32), side: usize) -> String {
    let mut paths = vec![(shape[0], String::new())];
    for index in 0..shape.len() {
        let (cell, path) = paths[index].clone();
        for (turns, next) in around(cell).into_iter().enumerate() {
            if shape.contains(&next) && paths.iter().all(|(known, _)| *known != next) {
                paths.push((next, format!("{path}{}{side}{}", "R".repeat(turns), "R".repeat(4 - turns))));
            }
        }
    }
    paths.into_iter().find(|(cell, _)| *cell == goal).unwrap().1
}

#[test]
fn the_264_great_circles_close() {
    for side in [1, 2, 5] {
        let mut circles = 0;
        for shape in layouts().iter().map(free).unique() {
            for (&(row, column), facing) in iproduct!(&shape, Facing::ALL) {
                let path = path_to(&shape, (row, column), side) + &"R".repeat(facing as usize);
                let text = format!("{}\n{path}{}", drawn(&shape, side, 0), 4 * side);
                let leg = walks(&map(&text), None)[1].route.pop().unwrap();
                let start = (row as usize * side + 1, column as usize * side + 1, facing);
                assert_eq!((leg.from.row, leg.from.column, leg.from.facing), start);
                assert_eq!((leg.to, leg.lap), (leg.from, Some(4 * side)), "{text}");
                circles += 1;
            }
        }
        assert_eq!(circles, 264);
    }
}

/// Adds walls and a path, and compares the walk with one that takes each step as a leg of its own.
fn compare_with_single_steps(floor: &str, size: Option<BoxSize>, roll: &mut impl FnMut(usize) -> usize) {
    let start = floor.find('.').unwrap();
    let wall = |(at, tile)| if tile == '.' && at != start && roll(14) == 0 { '#' } else { tile };
    let text: String = floor.char_indices().map(wall).collect();
    let moves = (0..12).map(|_| (["L", "R"][roll(2)], roll(60))).collect_vec();
    let ends = |steps: fn(usize) -> String| {
        let path = moves.iter().map(|&(turn, count)| format!("{turn}{}", steps(count))).join("");
        walks(&map(&format!("{text}\n{path}")), size).map(|walk| walk.end)
    };
    assert_eq!(ends(|count| count.to_string()), ends(|count| "1LR".repeat(count)), "{text}\n{moves:?}");
}

#[test]
fn laps_end_where_single_steps_do_on_every_layout() {
    let mut roll = dice(22);
    for (shape, side) in iproduct!(layouts(), [1, 2, 3, 6]) {
        compare_with_single_steps(&drawn(&shape, side, roll(4)), None, &mut roll);
    }
}

#[test]
fn laps_end_where_single_steps_do_on_boxes() {
    let mut roll = dice(7);
    for size in ["1x1x2", "1x2x3", "2x2x2", "3x4x5"].map(size) {
        let mut left = 60;
        let listing = tenfold::nets::list(&Solver::new(), &[size], |net| {
            let shape = normalised(net.cells.iter().map(|&[x, y, _]| (y, x)));
            compare_with_single_steps(&drawn(&shape, 1 + roll(3), roll(3)), Some(size), &mut roll);
            left -= 1;
            if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!(listing.unwrap().complete().unwrap(), 60u32.into());
    }
}

#[test]
fn a_huge_step_count_takes_one_lap() {
    let cross = drawn(&vec![(0, 1), (1, 0), (1, 1), (1, 2), (1, 3), (2, 1)], 3, 0);
    // From 100 on, a power of ten leaves 4 when divided by 12.
    for zeros in [18, 19, 20, 500] {
        let text = format!("{cross}\n1{}", "0".repeat(zeros));
        assert_eq!(passwords(&text), passwords(&format!("{cross}\n4")));
        assert!(walks(&map(&text), None).iter().all(|walk| walk.route[0].wraps.len() <= 4));
    }
}

#[test]
fn a_flat_wrap_stays_in_its_run_and_stops_at_a_wall() {
    let password = |text: &str| map(text).walk(None).unwrap().end.password();
    assert_eq!(password(".. ..\n.....\n\n2"), 1004);
    assert_eq!(password("..\n .\n..\n\nR1"), 1005);
    assert_eq!(password("#...\n\n9"), 1016);
    assert_eq!(password("#...\n\nLL9L"), 1009);
}
