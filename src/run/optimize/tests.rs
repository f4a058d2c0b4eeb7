//! The branch and cut against brute force, with each technique on and off. The checker replays every search.

use super::driver::Job;
use crate::check::proof::optimum::check_program;
use crate::check::proof::{Stream, tree};
use crate::check::{self, Flaw};
use crate::model::proof::{Argument, TreeStep};
use crate::model::{Program, ProofWriter, Proved, Row, Sense, Status, TreeWriter};
use crate::run::program::listing::{Points, count};
use crate::run::program::optimum::optimize_program;
use crate::solve::ilp::Task;
use crate::solve::{Random, Settings};
use itertools::Itertools;
use std::collections::HashSet;
use std::io::Cursor;
use std::sync::Arc;

struct Dice(Random);

impl Dice {
    fn roll(&mut self, min: i64, max: i64) -> i64 {
        min + self.0.below((max - min + 1) as usize) as i64
    }

    fn row(&mut self, terms: Vec<(usize, i64)>, at: i64) -> Row {
        let terms = terms.into_iter().filter(|term| term.1 != 0).collect();
        let (min, max) = match self.roll(0, 7) {
            0 => (Some(at), Some(at)),
            1 => (Some(at - self.roll(0, 3)), Some(at + self.roll(0, 3))),
            2 | 3 => (Some(at), None),
            _ => (None, Some(at)),
        };
        Row { terms, min, max }
    }

    /// Rows pass near one point. Coefficients are multiples of a scale, give or take one, which misleads floats.
    fn general(&mut self, is_binary: bool, is_unit: bool) -> Program {
        let count = if is_binary { self.roll(4, 11) } else { self.roll(1, 5) } as usize;
        let domains =
            (0..count).map(|_| if is_binary { (0, 1) } else { (self.roll(-3, 0), self.roll(0, 3)) });
        let domains = domains.collect_vec();
        let scale = [1, 1, 7, 1_000_000, 10_000_000_000_000][self.0.below(5)];
        let number = |dice: &mut Self, is_unit: bool| match is_unit {
            true => [1, 1, 1, 1, -1][dice.0.below(5)],
            false => dice.roll(-2, 7) * scale + dice.roll(-1, 1),
        };
        let point = domains.iter().map(|&(min, max)| self.roll(min, max)).collect_vec();
        let rows = (0..self.roll(1, if is_unit { 14 } else { 5 })).map(|_| {
            let density = self.roll(1, 3);
            let terms =
                (0..count).map(|at| (at, number(self, is_unit) * i64::from(self.roll(0, 3) < density)));
            let terms = terms.collect_vec();
            let at = terms.iter().map(|&(at, by)| by * point[at]).sum::<i64>() + self.roll(-4, 4) / 4;
            self.row(terms, at)
        });
        let rows = rows.collect();
        let is_flat = self.roll(0, 3) == 0;
        let mut objective = (0..count).map(|_| number(self, is_flat)).collect_vec();
        if self.roll(0, 2) == 0 {
            // With few different costs, their common factor grows as variables are fixed.
            let costs = [0, objective[0], objective[count - 1]];
            objective.fill_with(|| costs[self.0.below(3)]);
        }
        let sense = if self.roll(0, 2) == 0 { Sense::Minimise } else { Sense::Maximise };
        Program { domains, objective, rows, constant: self.roll(-5, 5).into(), ..Program::new(sense) }
    }

    /// Independent sets of a graph, in parts that share nothing.
    fn graphs(&mut self) -> Program {
        let (parts, size) = [(1, 11), (2, 6), (3, 4)][self.0.below(3)];
        let pairs = (0..parts * size).array_combinations::<2>().filter(|[a, b]| a / size == b / size);
        let edges = pairs.filter(|_| self.roll(0, 2) > 0).map(Vec::from).collect_vec();
        let objective = (0..parts * size).map(|_| self.roll(3, 5)).collect();
        Program { objective, ..Program::set_packing(parts * size, edges.into_iter()) }
    }

    /// Items in equal bins, which has many symmetries.
    fn bins(&mut self) -> Program {
        let (items, bins) = [(3, 3), (5, 2), (2, 4)][self.0.below(3)];
        let (sizes, room) = ((0..items).map(|_| self.roll(2, 5)).collect_vec(), self.roll(5, 9));
        let once = (0..items).map(|item| Row {
            terms: (0..bins).map(|bin| (item * bins + bin, 1)).collect(),
            min: Some(1),
            max: Some(1),
        });
        let fits = (0..bins).map(|bin| {
            let load = (0..items).map(|item| (item * bins + bin, sizes[item]));
            Row { terms: load.chain([(items * bins + bin, -room)]).collect(), min: None, max: Some(0) }
        });
        let objective = (0..(items + 1) * bins).map(|at| i64::from(at >= items * bins)).collect_vec();
        let (domains, rows) = (vec![(0, 1); objective.len()], once.chain(fits).collect());
        Program { domains, objective, rows, ..Program::new(Sense::Minimise) }
    }

    fn program(&mut self) -> Program {
        match self.roll(0, 9) {
            0 => self.bins(),
            1 | 2 => self.graphs(),
            3 | 4 => self.general(true, true),
            5..=7 => self.general(true, false),
            _ => self.general(false, false),
        }
    }

    /// With no memory there is no relaxation.
    fn settings(&mut self) -> Settings {
        let mut flip = || self.roll(0, 2) > 0;
        let (reduce, cuts, heuristics, strong_branching, symmetry) = (flip(), flip(), flip(), flip(), flip());
        let memory = if self.roll(0, 9) == 0 { 0 } else { 1 << 30 };
        let work_between_polls = 1 << self.roll(0, 19);
        Settings {
            reduce,
            cuts,
            heuristics,
            strong_branching,
            symmetry,
            memory,
            work_between_polls,
            eager: true,
            ..Settings::default()
        }
    }
}

fn by_brute_force(program: &Program) -> Vec<(Vec<i64>, i128)> {
    let points = program.domains.iter().map(|&(min, max)| min..=max).multi_cartesian_product();
    let sum = |terms: &mut dyn Iterator<Item = (usize, i64)>, point: &[i64]| -> i64 {
        terms.map(|(variable, by)| by * point[variable]).sum()
    };
    let holds = |row: &Row, point: &[i64]| {
        (row.min.unwrap_or(i64::MIN)..=row.max.unwrap_or(i64::MAX))
            .contains(&sum(&mut row.terms.iter().copied(), point))
    };
    let valued = |point: Vec<i64>| {
        let value =
            program.constant + i128::from(sum(&mut program.objective.iter().copied().enumerate(), &point));
        (point, value)
    };
    points.filter(|point| program.rows.iter().all(|row| holds(row, point))).map(valued).collect()
}

fn best(program: &Program, solutions: &[(Vec<i64>, i128)]) -> Option<i128> {
    solutions.iter().map(|solution| solution.1).max_by_key(|value| program.sense.sign() * value)
}

fn written<T>(write: impl FnOnce(&mut ProofWriter) -> T) -> (T, Vec<u8>) {
    let mut bytes = Cursor::new(Vec::new());
    let mut out = ProofWriter::new(&mut bytes);
    let result = write(&mut out);
    let length = out.finish().unwrap() as usize;
    (result, bytes.into_inner()[..length].to_vec())
}

fn replay(program: &Program, mut proof: &[u8]) -> Result<Proved, Flaw> {
    let mut stream = Stream::new(&mut proof, 1 << 26, &|| None);
    check_program(program, &mut stream).and_then(|proved| stream.end().map(|()| proved))
}

fn proved_value(program: &Program, proof: &[u8]) -> Result<Option<i128>, Flaw> {
    replay(program, proof).map(|proved| match proved {
        Proved::Optimum { best, .. } => best.map(|best| best.1),
        other => panic!("{other:?}"),
    })
}

#[test]
fn every_mix_of_techniques_finds_and_proves_the_optimum() {
    for seed in 0..1500 {
        let mut dice = Dice(Random::new(seed));
        let program = dice.program();
        let best = best(&program, &by_brute_force(&program));
        for settings in [Settings::default(), dice.settings(), dice.settings()] {
            let context = format!("seed {seed}: {program:?}\n{settings:?}");
            let (found, proof) = written(|out| optimize_program(&program, Some(out), &settings));
            let found = found.unwrap_or_else(|error| panic!("{error}: {context}"));
            assert_eq!((found.complete(), found.bound), (Ok(best), best), "{context}");
            assert_eq!(proved_value(&program, &proof), Ok(best), "{context}");
            assert_eq!(optimize_program(&program, None, &settings), Ok(found), "{context}");
        }
    }
}

#[test]
fn listings_and_counts_are_those_of_brute_force() {
    for seed in 0..600 {
        let mut dice = Dice(Random::new(seed));
        let (program, settings) = (Arc::new(dice.program()), dice.settings());
        let (solutions, context) = (by_brute_force(&program), format!("seed {seed}: {program:?}"));
        let list =
            |task, value| Points::new(Arc::clone(&program), task, value, &settings).map(Result::unwrap);
        let all = solutions.iter().map(|solution| solution.0.clone()).collect_vec();
        assert_eq!(list(Task::ListInOrder, None).collect_vec(), all, "{context}");
        assert_eq!(
            count(&program, &settings).unwrap().complete().unwrap().raw,
            all.len().into(),
            "{context}"
        );
        let best = best(&program, &solutions);
        let optimal =
            solutions.iter().filter(|own| Some(own.1) == best).map(|own| own.0.clone()).collect_vec();
        assert_eq!(list(Task::List, best).sorted().collect_vec(), optimal, "{context}");
    }
}

/// The bounds are moved into rows, in which two variables hide each other's from propagation.
#[test]
fn variables_without_bounds_give_the_same_optimum() {
    for seed in 0..500 {
        let mut dice = Dice(Random::new(seed));
        let bounded = dice.general(false, seed % 2 == 0);
        let solutions = by_brute_force(&bounded);
        let (mut program, count) = (bounded.clone(), bounded.domains.len());
        for (a, b) in (0..count).map(|at| (at, (at + 1) % count)).filter(|(a, b)| a != b) {
            for sign in [1, -1] {
                let sums = || solutions.iter().map(|(point, _)| point[a] + sign * point[b]);
                let (min, max) = (sums().min().or(Some(-2)), sums().max().or(Some(2)));
                program.rows.push(Row { terms: vec![(a, 1), (b, sign)], min, max });
            }
        }
        let wide = Program { domains: vec![(-6, 6); count], ..program.clone() };
        if count == 1 || count > 4 {
            continue;
        }
        program.domains.fill((i64::MIN, i64::MAX));
        let (best, settings) =
            (best(&wide, &by_brute_force(&wide)), Settings { memory: 1 << 30, ..dice.settings() });
        let (found, proof) = written(|out| optimize_program(&program, Some(out), &settings));
        assert_eq!(
            found.and_then(|found| found.complete()),
            Ok(best),
            "seed {seed}: {program:?}\n{settings:?}"
        );
        assert_eq!(proved_value(&program, &proof), Ok(best), "seed {seed}");
    }
}

#[test]
fn a_program_with_open_ends_is_unbounded_or_as_a_wide_box_has_it() {
    let mut statuses = HashSet::new();
    for seed in 0..500 {
        let mut dice = Dice(Random::new(seed));
        let mut program = dice.general(false, true);
        program.objective.iter_mut().for_each(|cost| *cost = dice.roll(-3, 3));
        for domain in &mut program.domains {
            *domain =
                [*domain, (domain.0, i64::MAX), (i64::MIN, domain.1), (i64::MIN, i64::MAX)][dice.0.below(4)];
        }
        let within = |reach: i64| {
            let domains =
                program.domains.iter().map(|&(min, max)| (min.max(-reach), max.min(reach))).collect();
            optimize_program(&Program { domains, ..program.clone() }, None, &Settings::default())
                .unwrap()
                .value
        };
        let (found, proof) = written(|out| optimize_program(&program, Some(out), &Settings::default()));
        let found = found.unwrap_or_else(|error| panic!("{error}: seed {seed}: {program:?}"));
        let is_unbounded = within(200) != within(2000);
        assert_eq!(found.status == Status::Unbounded, is_unbounded, "seed {seed}: {program:?}");
        match replay(&program, &proof).unwrap() {
            Proved::Optimum { best, .. } => {
                assert_eq!((best.map(|best| best.1), is_unbounded), (within(200), false))
            }
            _ => assert_eq!(check::program::ray(&program, &found.ray.unwrap()), Ok(())),
        }
        statuses.insert(format!("{:?}", found.status));
    }
    assert_eq!(statuses.len(), 3);
}

/// The solution is replaced by a worse one, and what follows it stays.
#[test]
fn no_argument_proves_a_worse_solution_to_be_best() {
    let mut arguments = HashSet::new();
    for seed in 0..1500 {
        let mut dice = Dice(Random::new(seed));
        let program = if seed % 2 == 0 { dice.graphs() } else { dice.general(true, true) };
        let solutions = by_brute_force(&program);
        let best = best(&program, &solutions);
        let worse = solutions.into_iter().filter(|own| Some(own.1) != best);
        let Some((worse, _)) = worse.max_by_key(|own| program.sense.sign() * own.1) else { continue };
        let settings =
            Settings { heuristics: true, memory: 1 << 30, work_between_polls: 256, ..dice.settings() };
        let (_, mut proof) = written(|out| optimize_program(&program, Some(out), &settings));
        // Each value takes a byte. A tree has its solution at the end.
        let start = if proof[0] == 1 { 1 } else { proof.len() - worse.len() };
        arguments.insert(proof[if proof[0] == 1 { 1 + worse.len() } else { 1 }]);
        proof.splice(start..start + worse.len(), worse.iter().map(|&value| 2 * value as u8));
        assert!(replay(&program, &proof).is_err(), "seed {seed}: {program:?}");
    }
    let all = [Argument::Count, Argument::Search, Argument::Dive];
    assert_eq!(arguments, all.map(|argument| argument as u8).into());
}

fn steps(program: &Program, settings: &Settings) -> Vec<TreeStep> {
    let mut steps = Vec::new();
    let sink = &mut |step: &TreeStep| steps.push(step.clone());
    Job { sink: Some(sink), ..Job::new(program) }.run(settings).unwrap();
    steps
}

/// One step is changed, dropped or repeated, and the bound is made one better than the truth.
#[test]
fn no_change_to_a_tree_proves_a_false_bound() {
    let mut kinds = HashSet::new();
    for seed in 0..700 {
        let mut dice = Dice(Random::new(seed));
        let program = dice.program();
        let Some(best) = best(&program, &by_brute_force(&program)) else { continue };
        let steps = steps(&program, &Settings { heuristics: false, ..dice.settings() });
        kinds.extend(steps.iter().map(std::mem::discriminant));
        for round in 0..20 {
            let (mut forged, at, change) = (steps.clone(), dice.0.below(steps.len() - 1), dice.roll(-2, 2));
            *forged.last_mut().unwrap() =
                TreeStep::Settle(Some(best - program.sense.sign()).filter(|_| round % 4 > 0));
            match &mut forged[at] {
                _ if round == 0 => {}
                TreeStep::Lemma { bound: Some(bound), .. } | TreeStep::Settle(Some(bound)) => *bound -= 1,
                TreeStep::Lemma { .. } | TreeStep::Settle(_) => {}
                TreeStep::Split { point, .. } if change != 0 => *point += change,
                TreeStep::Combine(weighting) if change != 0 => {
                    weighting.weight *= i128::from(change.abs() + 1)
                }
                TreeStep::Symmetries { order, .. } if change > 0 => order.reverse(),
                _ if round % 2 == 0 => drop(forged.remove(at)),
                step => {
                    let again = step.clone();
                    forged.insert(at, again);
                }
            }
            let ((), proof) = written(|out| {
                let mut writer = TreeWriter::begin(program.domains.len(), out);
                forged.iter().for_each(|step| writer.write(step, out));
            });
            let shown = tree::bound(&mut Stream::new(&mut &proof[..], 1 << 26, &|| None), &program);
            assert!(shown.is_err(), "seed {seed}, round {round}: {shown:?} for {program:?}");
        }
    }
    assert_eq!(kinds.len(), 10, "every kind of step is met");
}
