//! Each step by itself, against brute force or against the checker's own method.

use super::after_timeout::{Rivals, extend_after_timeout};
use super::agreement::agreed;
use super::candidates::Candidates;
use super::maximise::{Stated, count, maximise};
use super::survey::Survey;
use crate::check::faces::FaceChecker;
use crate::model::{Backend, Cover, ErrorKind, Outcome, Puzzle, Rule, Status, Uniqueness};
use crate::solve::cover::Group;
use crate::solve::{self, Random, Settings};
use crate::{Model, Solver};
use itertools::Itertools;
use std::sync::Arc;

type Faces = Vec<(u32, Vec<u32>)>;

fn random_faces(seed: u64) -> (Faces, Candidates) {
    let mut random = Random::new(seed);
    let (area, facelets, assemblies) = (2 + random.below(2), 5 + random.below(12), 1 + random.below(12));
    let size = random.below(13);
    let face = |_| {
        let assembly = random.below(assemblies) as u32;
        let set = std::iter::repeat_with(|| random.below(facelets) as u32).unique().take(area);
        (assembly, set.sorted().collect())
    };
    let faces: Faces = (0..size).map(face).sorted().dedup().collect();
    let borrowed = faces.iter().map(|(assembly, set)| (*assembly, set.as_slice())).collect_vec();
    let candidates = Candidates::new(&borrowed, facelets, area);
    (faces, candidates)
}

fn is_disjoint(faces: &Faces, chosen: &[usize]) -> bool {
    chosen.iter().map(|&face| faces[face].0).all_unique()
        && chosen.iter().flat_map(|&face| &faces[face].1).all_unique()
}

/// The size of the largest sets, and their number.
fn by_trying_every_subset(faces: &Faces) -> (usize, usize) {
    let sizes = (0..faces.len()).powerset().filter(|set| is_disjoint(faces, set)).map(|set| set.len());
    sizes.counts().into_iter().max().expect("the empty set is disjoint")
}

#[test]
fn every_method_finds_the_maximum_that_brute_force_finds() {
    for seed in 0..250 {
        let (faces, candidates) = random_faces(seed);
        let (maximum, sets) = by_trying_every_subset(&faces);
        let (stated, usual) = (Stated::of(&candidates), Settings::default());
        for settings in [
            Settings { heuristics: false, ..usual.clone() },
            Settings { work_between_polls: 1, ..usual.clone() },
            Settings { backend: Backend::Microlp, ..usual.clone() },
        ] {
            let best = maximise((&candidates, &stated), None, None, &settings).unwrap();
            assert_eq!(
                (best.complete(), best.bound),
                (Ok(Some(maximum as i128)), Some(maximum as i128)),
                "seed {seed}"
            );
            assert!(is_disjoint(&faces, &stated.chosen(&best.solution.unwrap())), "seed {seed}");
        }
        assert_eq!(count(&candidates, maximum, &usual), Ok(Outcome::Complete(sets.into())), "seed {seed}");
        for claimed in maximum.saturating_sub(1)..=maximum + 1 {
            let found = maximise((&candidates, &stated), Some(claimed), None, &usual).unwrap();
            let settled = (found.status == Status::Infeasible, found.solution.is_some());
            assert_eq!(settled, (claimed >= maximum, claimed < maximum), "seed {seed}");
        }
    }
}

fn soma() -> Puzzle {
    Model::builtin("soma").unwrap().puzzle
}

/// Cubes with copies, symmetric pieces, holes and a piece placed in advance.
fn small_cubes() -> [Puzzle; 4] {
    let pieces = |ones: &str, twos: &str, vees: &str| {
        format!(
            "[[piece]]\nname = 'o'\ncopies = {ones}\nshape = '#'\n\
             [[piece]]\nname = 'I'\ncopies = {twos}\nshape = '##'\n\
             [[piece]]\nname = 'V'\ncopies = {vees}\nshape = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]"
        )
    };
    [
        format!("box = [2, 2, 2]\n{}", pieces("'0..1'", "'1..2'", "'1..2'")),
        format!("box = [2, 2, 2]\n{}", pieces("'0..1'", "'0..3'", "'0..2'")),
        format!("target = '''\n## | #?\n?# | ##'''\n{}", pieces("'0..1'", "'0..2'", "1")),
        format!("target = '''\no# | ##\n## | #?'''\n{}", pieces("1", "'0..2'", "'0..2'")),
    ]
    .map(|text| text.parse().unwrap())
}

/// A cube of eight cells, perhaps with optional cells, colours and a piece placed in advance.
fn random_cube(random: &mut Random) -> Puzzle {
    let mut picture = |layout: &str, symbols: &str| -> String {
        let mut symbol = || char::from(symbols.as_bytes()[random.below(symbols.len())]);
        layout.chars().map(|cell| if cell == '#' { symbol() } else { cell }).collect()
    };
    let (kind, cube) = (picture("#", "ppchh"), "## | ##\n## | ##");
    let target = picture(cube, if kind == "h" { "###?" } else { "#" });
    let mut text = format!("target = '''\n{target}'''\n");
    if kind == "c" {
        text += &format!("colours = '''\n{}'''\n", picture(cube, "---rb"));
    }
    for shape in ["#", "##", "##\n#.", "##\n##"] {
        let (colours, copies) = (picture(shape, "-----rb"), picture("0..#", "01122"));
        text += &format!("[[piece]]\nshape = '''\n{shape}'''\ncopies = '{copies}'\n");
        text += &format!("colours = '''\n{colours}'''\n");
    }
    text.parse().unwrap()
}

#[test]
fn the_checker_derives_the_candidates_that_the_solver_does() {
    let (settings, mut random) = (Settings::default(), Random::new(7));
    let mut with_candidates = 0;
    for puzzle in small_cubes().into_iter().chain((0..25).map(|_| random_cube(&mut random))) {
        let checker = FaceChecker::new(&puzzle).unwrap();
        let survey = Survey::new(&puzzle, &checker, &settings).unwrap();
        for &reading in Uniqueness::ALL {
            let census = survey.census(reading, &settings).unwrap();
            let Stated { program, .. } = agreed(&survey, &census, reading, &settings).unwrap();
            assert_eq!(program.domains.len(), census.candidates.len());
            with_candidates += usize::from(!program.domains.is_empty());
        }
    }
    assert!(with_candidates > 50, "{with_candidates}");
}

#[test]
fn candidates_that_differ_are_an_internal_error() {
    let (puzzle, settings) = (&small_cubes()[0], Settings::default());
    let checker = FaceChecker::new(puzzle).unwrap();
    let survey = Survey::new(puzzle, &checker, &settings).unwrap();
    for (own, reading) in [(Uniqueness::None, Uniqueness::Facelets), (Uniqueness::Facelets, Uniqueness::None)]
    {
        let census = survey.census(own, &settings).unwrap();
        assert_eq!(
            agreed(&survey, &census, reading, &settings).err().map(|error| error.kind()),
            Some(ErrorKind::Internal)
        );
    }
}

fn sample<T>(all: &[T], size: usize) -> impl Iterator<Item = &T> {
    all.iter().step_by(all.len().div_ceil(size).max(1))
}

#[test]
fn the_checker_finds_unique_exactly_the_faces_that_the_solver_does() {
    let settings = Settings::default();
    let (mut accepted, mut refused) = (0, 0);
    for puzzle in small_cubes() {
        let checker = FaceChecker::new(&puzzle).unwrap();
        let survey = Survey::new(&puzzle, &checker, &settings).unwrap();
        let faces = |reading| {
            let census = survey.census(reading, &settings).unwrap();
            (0..census.candidates.len()).map(|candidate| census.face(candidate)).collect_vec()
        };
        let is_unique = |face, reading| survey.check_unique(std::slice::from_ref(face), reading).is_ok();
        let (every, by_set) = (faces(Uniqueness::None), faces(Uniqueness::Facelets));
        for face in sample(&every, 40).chain(sample(&by_set, 20)) {
            checker.check(std::slice::from_ref(face)).unwrap();
            let counts = by_set.contains(face);
            assert_eq!(is_unique(face, Uniqueness::Facelets), counts, "{face:?}");
            *(if counts { &mut accepted } else { &mut refused }) += 1;
        }
        for reading in [Uniqueness::FixedPose, Uniqueness::Picture] {
            for face in sample(&faces(reading), 20) {
                assert_eq!(survey.check_unique(std::slice::from_ref(face), reading), Ok(()));
            }
        }
    }
    assert!(accepted > 10 && refused > 10, "{accepted} and {refused}");
}

#[test]
fn the_rivals_of_a_face_decide_its_uniqueness_as_all_the_assemblies_do() {
    let settings = Settings::default();
    let mut verdicts = Vec::new();
    for puzzle in small_cubes().into_iter().chain([soma()]) {
        let checker = FaceChecker::new(&puzzle).unwrap();
        let survey = Survey::new(&puzzle, &checker, &settings).unwrap();
        let (census, rivals) = (
            survey.census(Uniqueness::None, &settings).unwrap(),
            Rivals::new(&puzzle, &survey.facelet_index).unwrap(),
        );
        for candidate in (0..census.candidates.len()).step_by(census.candidates.len().div_ceil(8)) {
            let face = [census.face(candidate)];
            let own = rivals.of(&face[0], &settings).unwrap();
            for &reading in Uniqueness::ALL {
                let verdict = survey.check_unique(&face, reading);
                assert_eq!(checker.check_unique(&face, reading, own.iter().cloned()), verdict);
                verdicts.push((reading, verdict.is_ok()));
            }
        }
    }
    assert!(
        verdicts.contains(&(Uniqueness::Picture, true)) && verdicts.contains(&(Uniqueness::Picture, false))
    );
}

#[test]
fn faces_taken_from_a_few_assemblies_are_unique_among_all() {
    let (puzzle, settings) = (soma(), Settings::default());
    let checker = FaceChecker::new(&puzzle).unwrap();
    let whole = Survey::new(&puzzle, &checker, &settings).unwrap();
    let mut part = Survey::new(&puzzle, &checker, &settings).unwrap();
    part.assemblies = whole.assemblies.iter().step_by(12).map(|parts| parts.iter().copied()).collect();
    for &reading in Uniqueness::ALL {
        let mut faces = Vec::new();
        extend_after_timeout(&mut faces, 40, &puzzle, &part, reading, &settings).unwrap();
        assert!(faces.len() >= 3, "{reading:?}");
        checker.check(&faces).and_then(|()| whole.check_unique(&faces, reading)).unwrap();
    }
}

#[test]
fn soma_has_1486_sets_of_ten_if_an_assembly_may_give_several_faces() {
    let (puzzle, settings) = (soma(), Solver::new().start());
    let checker = FaceChecker::new(&puzzle).unwrap();
    let survey = Survey::new(&puzzle, &checker, &settings).unwrap();
    let cover =
        survey.census(Uniqueness::FixedPose, &settings).unwrap().candidates.cover(10).unwrap().unwrap();
    let is_facelet = |entry: &crate::Entry| cover.items[entry.item.index()].rule != Rule::Secondary;
    let options = Arc::new(cover.options().map(|option| option.iter().copied().filter(is_facelet)).collect());
    let sets = solve::cover::count(&Cover { options, ..cover.clone() }, &Group::default(), &settings);
    assert_eq!(sets, Ok(Outcome::Complete(1486u32.into())));
}
