//! Life forward and backward, against known figures and brute force.

mod commands;

use std::collections::{BTreeMap, BTreeSet};
use tenfold::{BigUint, ErrorKind, LifePattern, LifeRule, Solver, Status};

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn rule(&mut self, most: usize) -> LifeRule {
        let mut half = |least| {
            (least..=most).filter(|_| self.below(3) == 0).map(|n| format!("{n},")).collect::<String>()
        };
        format!("B{}/S{}", half(1), half(0)).parse().unwrap()
    }

    fn pattern(&mut self, width: usize, height: usize, layers: usize) -> LifePattern {
        let mut part = || (0..width).map(|_| ['.', '#'][self.below(2)]).collect::<String>();
        let mut row = || (0..layers).map(|_| part()).collect::<Vec<_>>().join("|") + "\n";
        (0..height).map(|_| row()).collect::<String>().parse().unwrap()
    }
}

fn builtin(name: &str) -> LifePattern {
    LifePattern::builtin(name).unwrap()
}

fn active(start: &LifePattern, dimensions: usize, cycles: u64) -> String {
    let mut run = Solver::new().evolve(start, dimensions, &LifeRule::default()).unwrap();
    run.advance_to(cycles).unwrap().active.to_string()
}

#[test]
fn the_glider_gives_the_known_counts() {
    let known = [
        (2, 5u64),
        (3, 112),
        (4, 848),
        (5, 5760),
        (6, 35_936),
        (8, 900_288),
        (10, 20_251_648),
        (16, 180_159_365_120),
    ];
    for (dimensions, count) in known {
        assert_eq!(active(&builtin("glider"), dimensions, 6), count.to_string());
    }
}

#[test]
fn hundreds_of_dimensions_do_not_overflow() {
    // Under B1 a lone cell gives birth to all its neighbours.
    let mut run = Solver::new().evolve(&"#".parse().unwrap(), 500, &"B1/S".parse().unwrap()).unwrap();
    assert_eq!(run.advance_to(1).unwrap().active, BigUint::from(3u8).pow(500) - 1u8);
}

#[test]
fn counts_near_the_largest_are_told_apart() {
    // The second cycle starts from a full cube of side 3, whose centre alone has 3^20 - 1 neighbours.
    let second = |most: u32| {
        let rule = format!("B1/S0-{most}").parse().unwrap();
        Solver::new().evolve(&"#".parse().unwrap(), 20, &rule).unwrap().advance_to(2).unwrap().active
    };
    assert_eq!(second(3u32.pow(20) - 1), second(3u32.pow(20) - 2) + 1u8);
}

#[test]
fn random_runs_agree_with_the_checker_with_and_without_symmetry() {
    let mut random = Random(1);
    let mut survivors = 0;
    for _ in 0..120 {
        let dimensions = 2 + random.below(4);
        let layers = 1 + random.below(2) * usize::from(dimensions > 2);
        let (width, cycles) = [(20, 20), (9, 4), (4, 3), (2, 2)][dimensions - 2];
        let (height, most) = (1 + random.below(width), [3, 6, 8, 30][random.below(4)]);
        let (start, rule) = (random.pattern(width, height, layers), random.rule(most));
        let counts = [true, false].map(|symmetry| {
            let mut run = Solver::new().symmetry(symmetry).evolve(&start, dimensions, &rule).unwrap();
            let last = run.advance_to(cycles).unwrap();
            assert!(last.is_checked, "{rule} in {dimensions}");
            let slices = last.slices(usize::MAX).unwrap();
            assert_eq!(slices.omitted, BigUint::ZERO);
            assert_eq!(
                slices.shown.iter().map(|slice| &slice.copies * slice.cells.len()).sum::<BigUint>(),
                last.active
            );
            last.active
        });
        assert_eq!(counts[0], counts[1]);
        survivors += usize::from(counts[0] != BigUint::ZERO);
    }
    assert!(survivors > 60);
}

#[test]
fn folding_changes_nothing_beyond_the_checkers_reach() {
    let mut random = Random(2);
    for dimensions in 6..12 {
        let (start, rule) = (random.pattern(3, 3, 1), random.rule(12));
        let count =
            |symmetry| Solver::new().symmetry(symmetry).evolve(&start, dimensions, &rule)?.advance_to(3);
        assert_eq!(count(true).unwrap().active, count(false).unwrap().active);
    }
}

#[test]
fn periods_are_skipped() {
    let cycles = 10u64.pow(18);
    let mut run = Solver::new().evolve(&builtin("glider"), 2, &LifeRule::default()).unwrap();
    let far = cycles as i64 / 4;
    let cells = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]].map(|[x, y]| [x + far, y + far]);
    assert_eq!(run.advance_to(cycles).unwrap().slices(1).unwrap().shown[0].cells, cells);
    assert_eq!(active(&"#".parse().unwrap(), 40, u64::MAX), "0");
    assert_eq!(active(&builtin("r-pentomino"), 2, 1103), "116");
}

#[test]
fn growth_past_the_memory_is_a_stop() {
    let mut run = Solver::new().memory(1 << 20).evolve(&builtin("soup"), 12, &LifeRule::default()).unwrap();
    assert!(matches!(run.advance_to(100).unwrap_err().kind(), ErrorKind::Stopped(_)));
}

#[test]
fn all_formats_read_alike() {
    let texts = [
        "\u{feff}.#.\r\n..#\r\n###\r\n\r\n",
        "!Name: Glider\n!\n.O\n..O\nOOO",
        "  .*\n  ..*\n  ***\n",
        "#N Glider\n#C x = 1\nx = 3, y = 3\nbo$2b\no$3\no! the end",
        "bo$2bo$3o!",
    ];
    for text in texts {
        assert_eq!(text.parse::<LifePattern>().unwrap(), builtin("glider"), "{text}");
    }
    let cells = |text: &str| text.parse::<LifePattern>().unwrap().cells().to_vec();
    assert_eq!(cells("O\n\nO"), [[0, 0, 0], [0, 2, 0]]);
    assert_eq!(cells("#\n\n#"), [[0, 0, 0], [0, 0, 1]]);
    assert_eq!(builtin("replicator").rule().unwrap().to_string(), "B36/S23");
}

#[test]
fn rules_have_one_spelling() {
    let spellings = [
        ("23/3", "B3/S23"),
        ("s32/b3", "B3/S23"),
        ("b3s23", "B3/S23"),
        ("/2", "B2/S"),
        ("B12,10-11,5/S13,", "B5,10-12/S13,"),
    ];
    for (text, spelling) in spellings {
        assert_eq!(text.parse::<LifeRule>().unwrap().to_string(), spelling);
    }
    for text in
        ["B03/S23", "B0-2/S", "B3", "B3/S23/C4", "B2a/S12", "B5-3/S", "B11/S2", "B3/23", "B3/S23:T9,9", "é/é"]
    {
        assert!(text.parse::<LifeRule>().is_err(), "{text}");
    }
}

#[test]
fn the_checker_refuses_a_wrong_step() {
    let (rule, blinker) = (LifeRule::default(), builtin("blinker"));
    let flaw = blinker.check_step(&rule, &blinker).unwrap_err();
    assert_eq!(flaw.to_string(), "after one cycle the cell (0, 0) is dead");
    let block: LifePattern = "##\n##".parse().unwrap();
    assert!(block.check_step(&rule, &block).is_ok());
    assert!(block.check_step(&"B23/S23".parse().unwrap(), &block).is_err());
}

type Cells = BTreeSet<[i32; 2]>;

/// Every pattern in a 3x3 square, with what it becomes.
fn all_steps(rule: &LifeRule) -> impl Iterator<Item = (Cells, Cells)> {
    (0..512).map(|bits| {
        let alive: Cells = (0..9).filter(|bit| bits >> bit & 1 == 1).map(|bit| [bit % 3, bit / 3]).collect();
        let mut near = BTreeMap::new();
        for ([x, y], k) in alive.iter().flat_map(|&cell| (0..9).map(move |k| (cell, k))) {
            *near.entry([x + k % 3 - 1, y + k / 3 - 1]).or_insert(0) += u32::from(k != 4);
        }
        let next = near
            .into_iter()
            .filter(|(cell, n)| rule.lives(alive.contains(cell), *n))
            .map(|(cell, _)| cell)
            .collect();
        (alive, next)
    })
}

#[test]
fn predecessors_and_still_lifes_agree_with_brute_force() {
    let mut random = Random(3);
    let mut verdicts = [0; 2];
    for _ in 0..25 {
        let rule = random.rule(8);
        let steps: Vec<_> = all_steps(&rule).collect();
        let densest =
            steps.iter().filter(|(alive, next)| alive == next).map(|(alive, _)| alive.len() as i128).max();
        assert_eq!(tenfold::life::still_life(&Solver::new(), 3, &rule).unwrap().value, densest, "{rule}");
        for _ in 0..12 {
            let target = random.pattern(3, 3, 1);
            let window = target.window(0).unwrap();
            let cells: Cells = target.cells().iter().map(|&[x, y, _]| [x, y]).collect();
            let fits = |cell: &[i32; 2]| {
                (0..2).all(|axis| (window.min[axis]..=window.max[axis]).contains(&cell[axis]))
            };
            let exists = steps.iter().any(|(alive, next)| *next == cells && alive.iter().all(fits));
            assert_eq!(
                tenfold::life::predecessor(&Solver::new(), &target, 0, &rule).unwrap().pattern.is_some(),
                exists,
                "{rule} {cells:?}"
            );
            verdicts[usize::from(exists)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 10), "{verdicts:?}");
}

#[test]
fn the_densest_still_lifes_are_the_known_ones() {
    for (side, cells) in [(1, 0), (2, 4), (3, 6), (4, 8), (5, 16)] {
        let best = tenfold::life::still_life(&Solver::new(), side, &LifeRule::default()).unwrap();
        assert_eq!((best.status, best.value, best.bound), (Status::Optimal, Some(cells), Some(cells)));
    }
}
