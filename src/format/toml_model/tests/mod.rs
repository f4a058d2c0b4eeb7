//! Random models with every key in combination. Proofs take the reader on trust, so the brute force here works from the
//! generator's own data, and never from what the reader built.

mod brute_force;
mod spelling;
mod statement;

use super::write;
use crate::model::{Answer, Counts, Objective, Packing, Proved, Puzzle, Shard, ShardResult, Unlimited, UpTo};
use crate::report::{self, By, Part};
use crate::{Engine, Ink, Model, Solver};
use brute_force::{Look, Solution};
use itertools::Itertools;
use spelling::Speller;
use statement::Statement;
use std::collections::{BTreeMap, BTreeSet};

const COUNTS: [UpTo; 3] = [UpTo::None, UpTo::Rotation, UpTo::Symmetry];

/// The text of a random model, and what the reader makes of it.
fn random_model(seed: u64) -> (String, Puzzle) {
    let text = Speller::write(&Statement::random(seed), seed);
    let model = Model::parse(&text).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
    assert_eq!(model.description.as_deref(), Some("Random"), "{text}");
    assert_eq!(
        COUNTS.map(|up_to| model.expect.count(up_to).cloned()),
        [Some(12u8), None, Some(3)].map(|n| n.map(Into::into))
    );
    (format!("seed {seed}\n{text}"), model.puzzle)
}

/// Those of the random models that are quickly solved.
pub(crate) fn small_models(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (String, Puzzle)> {
    seeds.filter(|&seed| brute_force::solutions(&Statement::random(seed), 1500).is_some()).map(random_model)
}

/// A model that is small enough for brute force.
struct Solved {
    statement: Statement,
    text: String,
    puzzle: Puzzle,
    /// For each count, the least member of each solution's class.
    classes: [BTreeMap<Solution, Solution>; 3],
}

impl Solved {
    fn new(statement: Statement, (text, puzzle): (String, Puzzle), most_steps: usize) -> Option<Self> {
        let all = brute_force::solutions(&statement, most_steps)?;
        let [rotation, symmetry] =
            [false, true].map(|mirrors| brute_force::classes(&statement, &all, mirrors));
        let raw = all.into_iter().map(|solution| (solution.clone(), solution)).collect();
        Some(Self { statement, text, puzzle, classes: [raw, rotation, symmetry] })
    }

    fn random(seeds: std::ops::Range<u64>) -> impl Iterator<Item = Self> {
        seeds.filter_map(|seed| Self::new(Statement::random(seed), random_model(seed), 1500))
    }

    fn counts(&self) -> Counts {
        let [raw, rotation, symmetry] =
            self.classes.each_ref().map(|classes| BTreeSet::from_iter(classes.values()).len().into());
        Counts { raw, up_to_rotation: Some(rotation), up_to_symmetry: Some(symmetry) }
    }

    fn has_mirrorable_part(&self) -> bool {
        let counts = self.counts();
        let part = crate::check::rebuild::mirrorable_part(&self.puzzle, &Unlimited).unwrap();
        part.is_some() && counts.up_to_symmetry < counts.up_to_rotation
    }

    fn assert_one_of_each_class(&self, up_to: usize, answers: impl Iterator<Item = Answer>) {
        let class = |answer| {
            let Answer::Placements(placements) = answer else {
                panic!("a packing is answered by placements")
            };
            let class = self.classes[up_to].get(&brute_force::solution_of(&self.statement, &placements));
            class.unwrap_or_else(|| panic!("{placements:?} is no solution of {}", self.text))
        };
        let expected = self.classes[up_to].values().sorted().dedup();
        assert!(answers.map(class).sorted().eq(expected), "{:?}, {}", COUNTS[up_to], self.text);
    }
}

#[test]
fn counts_and_costs_match_a_brute_force_on_the_generators_own_data() {
    let (mut with_mirror_images, mut partly_mirrorable) = (BTreeMap::new(), 0);
    for solved in Solved::random(0..3000) {
        let Solved { statement, text, puzzle, classes } = &solved;
        for solver in [Solver::new(), Solver::new().symmetry(false)] {
            assert_eq!(solver.count(puzzle).unwrap().complete().unwrap(), solved.counts(), "{text}");
        }
        let cost = |solution: &Solution| {
            solution.iter().map(|placed| statement.pieces[placed.0].cost.unwrap_or(0)).sum::<u64>()
        };
        let cheapest = Solver::new().optimize(puzzle, Objective::LeastCost).unwrap().value;
        assert_eq!(cheapest, classes[0].keys().map(cost).min().map(Into::into), "{text}");
        let merges = solved.counts().up_to_symmetry < solved.counts().up_to_rotation;
        *with_mirror_images.entry(statement.grid as usize).or_default() += usize::from(merges);
        partly_mirrorable += usize::from(solved.has_mirrorable_part());
    }
    assert!(with_mirror_images.values().all(|&samples: &usize| samples >= 20), "{with_mirror_images:?}");
    assert!(partly_mirrorable >= 20, "{partly_mirrorable}");
}

#[test]
fn each_rule_is_met_in_models_that_have_solutions() {
    let mut met = [0; 9];
    for Solved { statement, .. } in Solved::random(0..4000).filter(|solved| solved.classes[0].len() > 1) {
        let Statement { rules, pieces, .. } = &statement;
        let has = [
            pieces.iter().any(|piece| !statement.rotates(piece)),
            pieces.iter().any(|piece| piece.flip.is_some()),
            pieces.iter().any(|piece| piece.on_border.is_some()),
            rules.without.is_some(),
            rules.wrap != [0; 3],
            rules.blocked.is_some(),
            !rules.contacts.is_empty(),
            rules.symmetric.is_some(),
            !rules.one_hole_among.is_empty(),
        ];
        met.iter_mut().zip(has).for_each(|(count, has)| *count += usize::from(has));
    }
    assert!(met.iter().all(|&count| count >= 10), "{met:?}");
}

#[test]
fn tallies_sort_the_solutions_of_brute_force() {
    for Solved { statement, text, puzzle, classes } in Solved::random(6000..7500) {
        for &by in By::ALL {
            let key = |solution: &Solution| match by {
                By::Pieces => {
                    let names = solution.iter().map(|placed| &statement.pieces[placed.0].name);
                    format!(
                        "{:?}",
                        names.dedup_with_count().map(|(copies, name)| (name, copies)).collect_vec()
                    )
                }
                By::Holes => {
                    let covered =
                        solution.iter().flat_map(|placed| &placed.1.cells).map(|cell| cell.0).collect_vec();
                    let holes =
                        statement.target.iter().map(|site| site.0).filter(|cell| !covered.contains(cell));
                    format!("{:?}", holes.sorted().collect_vec())
                }
            };
            let expected = classes[0].keys().into_group_map_by(|solution| key(solution)).into_iter().map(
                |(key, members)| {
                    let count = |classes: &BTreeMap<_, _>| {
                        members.iter().map(|&one| &classes[one]).sorted().dedup().count() as u64
                    };
                    (key, Counts::of_three(classes.each_ref().map(count)))
                },
            );
            let rows = report::tally(&Solver::new(), &puzzle.clone().into(), by).unwrap().rows;
            let found = rows.into_iter().map(|row| match row.part {
                Part::Pieces { pieces } => (format!("{pieces:?}"), row.counts),
                Part::Holes { holes, .. } => {
                    (format!("{:?}", holes.iter().sorted().collect_vec()), row.counts)
                }
            });
            assert_eq!(BTreeMap::from_iter(found), BTreeMap::from_iter(expected), "{by:?}, {text}");
        }
    }
}

#[test]
fn listings_have_one_solution_of_each_class() {
    for solved in Solved::random(3000..4000) {
        for solver in [Solver::new(), Solver::new().symmetry(false), Solver::new().engine(Engine::Sparse)] {
            for (index, up_to) in COUNTS.into_iter().enumerate() {
                solved.assert_one_of_each_class(
                    index,
                    solver.solutions(&solved.puzzle, up_to).unwrap().map(Result::unwrap),
                );
            }
        }
        let first = Solver::new().solve_one(&solved.puzzle).unwrap();
        assert_eq!(first.is_none(), solved.classes[0].is_empty(), "{}", solved.text);
        first.inspect(|answer| {
            assert!(!solved.puzzle.draw(answer, Ink::Plain).contains('('), "{}", solved.text)
        });
    }
}

#[test]
fn proofs_shards_and_checkpoints_give_the_counts_of_brute_force() {
    let (solver, folder, mut partly_mirrorable) = (Solver::new(), tempfile::tempdir().unwrap(), 0);
    let (proof, checkpoint) = (folder.path().join("proof"), folder.path().join("checkpoint"));
    for (index, solved) in Solved::random(4000..5500).enumerate() {
        partly_mirrorable += usize::from(solved.has_mirrorable_part());
        let has_rules = matches!(&solved.puzzle, Puzzle::Packing(packing) if !packing.is_plain());
        if index % if has_rules { 3 } else { 20 } > 0 && !solved.has_mirrorable_part() {
            continue;
        }
        let (Solved { text, puzzle, .. }, counts) = (&solved, solved.counts());
        let replay = || solver.check_proof(puzzle, std::fs::File::open(&proof).unwrap()).unwrap().unwrap();
        assert_eq!(
            solver.prove_count(puzzle, UpTo::Symmetry, &proof).unwrap().complete().unwrap(),
            counts,
            "{text}"
        );
        assert_eq!(replay(), Proved::Counts(counts.clone()), "{text}");

        let [first, second] = [1, 2].map(|index| Shard::new(index, 2).unwrap());
        solver.prove_shard(puzzle, first, UpTo::Symmetry, &proof).unwrap();
        let Proved::Shard(checked) = replay() else { panic!("it is the proof of a shard") };
        let stored =
            serde_json::to_string(&solver.count_shard(puzzle, second, UpTo::Symmetry).unwrap()).unwrap();
        let results = [checked, ShardResult::read(stored.as_bytes()).unwrap().remove(0)];
        assert_eq!(ShardResult::merge(results.map(|result| ("", result))).unwrap(), counts, "{text}");
        let listed =
            [first, second].map(|shard| solver.solutions_of_shard(puzzle, shard, UpTo::Symmetry).unwrap());
        solved.assert_one_of_each_class(2, listed.into_iter().flatten().map(Result::unwrap));

        for _run in ["counts", "reads"] {
            assert_eq!(
                solver.clone().checkpoint(&checkpoint).count(puzzle).unwrap().complete().unwrap(),
                counts,
                "{text}"
            );
        }
        std::fs::remove_file(&checkpoint).unwrap();
    }
    assert!(partly_mirrorable >= 10, "{partly_mirrorable}");
}

#[test]
fn the_checker_rebuilds_the_matrix_and_the_groups_on_every_grid() {
    for (text, puzzle) in (0..1500).map(random_model) {
        assert_eq!(crate::run::prove::agreed(&puzzle, &Unlimited).err(), None, "{text}");
    }
}

#[test]
fn packings_survive_being_written() {
    let gallery = Model::builtin_names().map(|name| Model::builtin(name).unwrap().puzzle);
    for puzzle in (0..1500).map(|seed| random_model(seed).1).chain(gallery) {
        let Puzzle::Packing(packing) = &puzzle else { continue };
        let text = write(packing, Some("a \"sample\"\nof two lines"));
        let model = Model::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(model.puzzle, puzzle, "{text}");
        assert_eq!(model.description.unwrap(), "a \"sample\"\nof two lines");
    }
}

#[test]
fn a_sample_of_each_version_is_written_and_read() {
    for sample in
        [include_str!("version-1.toml"), include_str!("version-2.toml"), include_str!("version-2-rules.toml")]
    {
        let Model { puzzle: Puzzle::Packing(packing), description, .. } = Model::parse(sample).unwrap()
        else {
            panic!()
        };
        assert_eq!(write(&packing, description.as_deref()), sample);
    }
}

/// Colours and labels are named by the characters with their numbers.
fn statement_of(packing: &Packing) -> Statement {
    let colour = |number: u32| char::from_u32(number).filter(|_| number > 0);
    let label = |number: usize| char::from(number as u8);
    let piece = |(index, piece): (usize, &crate::model::Piece)| {
        let marks = piece.marks.iter().map(|mark| {
            (piece.cells[mark.cell], statement::plus(piece.cells[mark.cell], mark.toward), label(mark.label))
        });
        let cells = piece.cells.iter().copied().zip(piece.colours.iter().copied().map(colour));
        let placed =
            packing.target.iter().filter(|site| site.reserved_for == Some(index)).map(|site| site.cell);
        let look = Look { cells: cells.collect(), marks: marks.collect() };
        statement::Piece {
            name: piece.name.clone(),
            look,
            range: piece.range(),
            cost: None,
            placed: placed.collect(),
            flip: Some(piece.flip),
            ..Default::default()
        }
    };
    let pairs = packing.partners.iter().enumerate().filter(|(a, b)| a < b);
    Statement {
        grid: packing.grid,
        target: packing.target.iter().map(|site| (site.cell, colour(site.colour))).collect(),
        cuboid: None,
        optional: packing.target.iter().filter(|site| site.optional).map(|site| site.cell).collect(),
        holes: packing.holes,
        set: None,
        plain: 0,
        pieces: packing.pieces.iter().enumerate().map(piece).collect(),
        flip: None,
        rules: Default::default(),
        colour_fits: packing.colour_fits.iter().filter_map(|&(a, b)| colour(a).zip(colour(b))).collect(),
        equal_colours_fit: Some(false),
        matches: pairs.map(|(a, &b)| (label(a), label(b))).at_most_one().unwrap(),
        border: packing.border.map(label),
    }
}

#[test]
fn models_with_no_published_count_expect_that_of_brute_force() {
    for name in ["chequers", "hex-tower", "islands", "jigsaw", "prisms"] {
        let Model { puzzle, expect, .. } = Model::builtin(name).unwrap();
        let Puzzle::Packing(packing) = &puzzle else { panic!("{name} is a packing") };
        let found = Solved::new(statement_of(packing), (name.into(), puzzle), 1_000_000).unwrap().counts();
        let expected = COUNTS.map(|up_to| expect.count(up_to).cloned());
        assert_eq!(expected, [Some(found.raw), found.up_to_rotation, found.up_to_symmetry], "{name}");
    }
}
