//! Integer programs, against brute force and the inputs that have fooled other solvers.

use itertools::Itertools;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::time::Duration;
use tenfold::{Evidence, Limit, Monitor, Optimum, Program, Sense, Solver, Status};

/// A xorshift generator.
struct Dice(u64);

impl Dice {
    fn new(seed: u64) -> Self {
        Self((seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    fn roll(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        range.start() + (self.0 % (range.end() - range.start() + 1) as u64) as i64
    }
}

type Sides = (Bound<i64>, Bound<i64>);

/// A program in a form that brute force can read.
#[derive(Debug)]
struct Dense {
    sense: Sense,
    domains: Vec<RangeInclusive<i64>>,
    objective: Vec<i64>,
    rows: Vec<(Vec<i64>, Sides)>,
}

fn dot(coefficients: &[i64], values: &[i64]) -> i64 {
    coefficients.iter().zip(values).map(|(coefficient, value)| coefficient * value).sum()
}

impl Dense {
    /// Coefficients are small multiples of `scale`, give or take one, which floating point finds hard. Rows
    /// pass near one point, so that many programs are only just feasible or infeasible.
    fn random(dice: &mut Dice, scale: i64) -> Self {
        let size = dice.roll(0..=5);
        let vector =
            |dice: &mut Dice| (0..size).map(|_| dice.roll(-3..=3) * scale + dice.roll(-1..=1)).collect_vec();
        let domains = (0..size).map(|_| dice.roll(-2..=0)..=dice.roll(0..=2)).collect_vec();
        let point = domains.iter().map(|domain| dice.roll(domain.clone())).collect_vec();
        let rows = (0..dice.roll(0..=4)).map(|_| {
            let coefficients = vector(dice);
            let at = dot(&coefficients, &point) + dice.roll(-2..=2) / 2;
            let sides = match dice.roll(0..=3) {
                0 => (Bound::Included(at), Bound::Unbounded),
                1 => (Bound::Unbounded, Bound::Included(at)),
                2 => (Bound::Included(at), Bound::Included(at)),
                _ => (Bound::Included(at - dice.roll(0..=3)), Bound::Excluded(at + dice.roll(0..=3))),
            };
            (coefficients, sides)
        });
        let rows = rows.collect();
        let sense = if dice.roll(0..=1) == 0 { Sense::Maximise } else { Sense::Minimise };
        Self { sense, domains, objective: vector(dice), rows }
    }

    fn program(&self) -> Program {
        let mut program = Program::new(self.sense);
        let variables = (self.domains.iter().zip(&self.objective))
            .map(|(domain, &cost)| program.variable(domain.clone(), cost).unwrap())
            .collect_vec();
        for (coefficients, sides) in &self.rows {
            program.row(variables.iter().copied().zip(coefficients.iter().copied()), *sides).unwrap();
        }
        program
    }

    fn solutions(&self) -> Vec<Vec<i64>> {
        let points = self.domains.iter().cloned().multi_cartesian_product();
        points.filter(|point| self.rows.iter().all(|(row, sides)| sides.contains(&dot(row, point)))).collect()
    }
}

fn optimum(program: &Program) -> Optimum<Vec<i64>> {
    Solver::new().optimize_program(program).unwrap()
}

#[test]
fn solutions_and_optima_are_those_of_brute_force() {
    for (seed, scale) in (0..600).cartesian_product([1, 1_000_000, 10_000_000_000_000]) {
        let dense = Dense::random(&mut Dice::new(seed), scale);
        let (program, solutions) = (dense.program(), dense.solutions());
        let context = format!("seed {seed}: {dense:?}");
        assert_eq!(program.solutions().collect_vec(), solutions, "{context}");

        let value = |solution: &Vec<i64>| i128::from(dot(&dense.objective, solution));
        let values = solutions.iter().map(value);
        let best = if dense.sense == Sense::Maximise { values.max() } else { values.min() };
        let status = if best.is_some() { Status::Optimal } else { Status::Infeasible };
        let found = optimum(&program);
        assert_eq!((found.status, found.value, found.bound), (status, best, best), "{context}");
        assert_eq!(found.solution.filter(|found| solutions.contains(found)).as_ref().map(value), best);
        assert_ne!(found.evidence, Evidence::Backend, "{context}");
    }
}

/// 0/1 variables worth 1 each, with a row for each neighbouring pair in a ring.
fn ring(size: usize, allowed: RangeInclusive<i64>) -> Program {
    let mut program = Program::new(Sense::Maximise);
    let variables = (0..size).map(|_| program.variable(0..=1, 1).unwrap()).collect_vec();
    for (&a, &b) in variables.iter().zip(variables.iter().cycle().skip(1)) {
        program.row([(a, 1), (b, 1)], allowed.clone()).unwrap();
    }
    program
}

#[test]
fn a_fractional_solution_is_not_a_solution() {
    let found = optimum(&ring(3, 1..=1));
    assert_eq!((found.status, found.solution, found.evidence), (Status::Infeasible, None, Evidence::Checker));
}

#[test]
fn the_checker_vouches_for_what_the_relaxation_shows() {
    let found = optimum(&ring(101, 0..=1));
    assert_eq!((found.status, found.value, found.evidence), (Status::Optimal, Some(50), Evidence::Checker));

    let mut program = ring(4, 1..=1);
    let [x, y] = [(); 2].map(|()| program.variable(0..=1_000_000_000_000, 0).unwrap());
    program.row([(x, 1), (y, -1)], 1..).unwrap();
    program.row([(y, 1), (x, -1)], 1..).unwrap();
    let found = optimum(&program);
    assert_eq!((found.status, found.bound, found.evidence), (Status::Infeasible, None, Evidence::Checker));
}

#[test]
fn large_bounds_do_not_hide_a_solution() {
    for (power, sense) in (20..=49).cartesian_product([Sense::Maximise, Sense::Minimise]) {
        let mut program = Program::new(sense);
        let x = program.variable(0..=(1 << power) + 2, 1).unwrap();
        let y = program.variable(0..=1, 0).unwrap();
        program.row([(x, 3), (y, 2)], 5..=5).unwrap();
        assert_eq!(optimum(&program).solution, Some(vec![1, 1]), "2^{power}");
        assert_eq!(program.solutions().collect_vec(), [[1, 1]], "2^{power}");
    }
}

#[test]
fn wide_domains_are_not_walked_one_value_at_a_time() {
    let wide = 1_000_000_000_000_000;
    let mut program = Program::new(Sense::Maximise);
    let [x, y] = [1, 3].map(|cost| program.variable(0..=wide, cost).unwrap());
    program.row([(x, 1), (y, 2)], ..wide).unwrap();
    assert_eq!(optimum(&program).solution, Some(vec![1, wide / 2 - 1]));
    assert_eq!(program.solutions().nth(2), Some(vec![0, 2]));

    program.row([(x, 2), (y, -2)], 1..=1).unwrap();
    assert_eq!(optimum(&program).status, Status::Infeasible);
    assert_eq!(program.solutions().next(), None);
}

#[test]
fn many_variables_need_no_deep_stack() {
    let mut program = Program::new(Sense::Minimise);
    for _ in 0..200_000 {
        program.variable(0..=1, 1).unwrap();
    }
    assert_eq!(program.solutions().nth(3).unwrap().iter().sum::<i64>(), 2);
}

/// A market-split problem with a planted solution: feasible, and far beyond branch and bound.
fn market_split() -> Program {
    let (mut program, mut dice) = (Program::new(Sense::Maximise), Dice::new(1));
    let variables = (0..70).map(|_| program.variable(0..=1, 1).unwrap()).collect_vec();
    for _ in 0..8 {
        let weights = variables.iter().map(|&variable| (variable, dice.roll(0..=99))).collect_vec();
        let planted: i64 = weights.iter().step_by(2).map(|&(_, weight)| weight).sum();
        program.row(weights, planted..=planted).unwrap();
    }
    program
}

#[test]
fn a_time_out_is_stopped_with_a_true_bound() {
    for milliseconds in [0, 1, 100] {
        let solver = Solver::new().time_limit(Duration::from_millis(milliseconds));
        let found = solver.optimize_program(&market_split()).unwrap();
        assert_eq!(found.status, Status::Stopped(Limit::Time));
        assert!(found.bound >= Some(35), "{found:?}");
    }
}

#[test]
fn an_interrupt_ends_a_search_that_has_no_time_limit() {
    let monitor = Monitor::default();
    let solver = Solver::new().monitor(&monitor);
    let search = std::thread::spawn(move || solver.optimize_program(&market_split()));
    std::thread::sleep(Duration::from_millis(50));
    monitor.interrupt();
    assert_eq!(search.join().unwrap().unwrap().status, Status::Stopped(Limit::Interrupt));
}

#[test]
fn bad_programs_are_refused() {
    let mut program = Program::new(Sense::Maximise);
    let x = program.variable(0..=1, 1).unwrap();
    let errors = [
        program.variable(RangeInclusive::new(2, 1), 0).unwrap_err(),
        program.variable(0..=i64::MAX, 0).unwrap_err(),
        program.row([(x, i64::MIN)], ..=1).unwrap_err(),
        Program::new(Sense::Maximise).row([(x, 1)], ..=1).unwrap_err(),
    ];
    insta::assert_snapshot!(errors.iter().join("\n"));
}

#[test]
fn a_variable_serves_only_its_own_program_and_later_clones() {
    let mut first = Program::new(Sense::Maximise);
    let shared = first.variable(0..=1, 1).unwrap();
    let (mut clone, mut other) = (first.clone(), Program::new(Sense::Maximise));
    let foreign = other.variable(0..=1, 1).unwrap();
    assert_eq!(first, other);
    let (late, cloned) = (first.variable(0..=1, 1).unwrap(), clone.variable(0..=1, 1).unwrap());

    assert!(first.row([(foreign, 1)], ..=0).unwrap_err().message().contains("another program"));
    assert!(first.row([(cloned, 1)], ..=0).is_err());
    assert!(clone.row([(late, 1)], ..=0).is_err());
    clone.row([(shared, 1), (cloned, 1)], ..=1).unwrap();
    assert_eq!((first.solutions().count(), clone.solutions().count()), (4, 3));
}

#[test]
fn an_item_or_colour_serves_only_its_own_builder_and_later_clones() {
    let start = || {
        let mut builder = tenfold::Cover::builder();
        let parts = (builder.primary("a").unwrap(), builder.secondary("x").unwrap(), builder.colour("red"));
        (builder, parts)
    };
    let (mut first, (a, x, red)) = start();
    for _ in 0..1000 {
        let (_, (other_a, other_x, other_red)) = start();
        assert!(first.option([other_a]).unwrap_err().message().contains("another cover"));
        assert!(first.option([a.into(), other_x.coloured(red)]).is_err());
        assert!(first.option([a.into(), x.coloured(other_red)]).is_err());
    }
    let mut clone = first.clone();
    let (late, cloned) = (first.primary("b").unwrap(), clone.primary("c").unwrap());
    assert!(first.option([cloned]).is_err() && clone.option([late]).is_err());
    assert_eq!(clone.option([a.into(), cloned.into(), x.coloured(red)]), Ok(0));

    let cover = clone.build();
    let stored = cover.option(0).unwrap();
    assert_eq!(stored, [a.into(), cloned.into(), x.coloured(red)]);
    assert_eq!((cover.colour_name(red), cloned.index(), size_of_val(stored)), (Some("red"), 2, 24));
    assert_eq!(first.option(stored.iter().copied()), Ok(0));
}

/// A heuristic's own search comes to a fraction where a domain ends at 10^15.
#[test]
fn values_at_the_limit_on_numbers_do_not_end_the_search() {
    let puzzle: tenfold::Puzzle = include_str!("samples/far.lp").parse().unwrap();
    let found = Solver::new().optimize(&puzzle, tenfold::Objective::Stated).unwrap();
    assert_eq!(found.complete(), Ok(Some(630_779)));
}
