//! Proofs of the most faces.

use crate::support::command::Folder;
use crate::support::random::Random;
use serde_json::{Value, json};
use std::sync::LazyLock;
use std::time::Duration;
use tenfold::Uniqueness::{Facelets, FixedPose};
use tenfold::faces::ProvedFaces;
use tenfold::{ErrorKind, Limit, Model, Proved, Puzzle, Solver, Status, Uniqueness};

/// The first line, the kind and the fingerprint.
const HEADER: usize = 16 + 1 + 32;
/// On Soma every number of a face is one byte: two for the face, and six for each piece.
const SOMA_FACE: usize = 2 + 7 * 6;
const SMALL: &str = "box = [2, 2, 2]
piece = [
    { name = 'o', copies = '0..1', shape = '#' },
    { name = 'I', copies = '1..2', shape = '##' },
    { name = 'V', copies = '1..2', shape = [[0, 0, 0], [1, 0, 0], [0, 1, 0]] },
]";
const GAP: &str = include_str!("samples/faces-1.toml");

static SOMA: LazyLock<Puzzle> = LazyLock::new(|| Model::builtin("soma").unwrap().puzzle);
static TEN: LazyLock<Vec<u8>> = LazyLock::new(|| prove(&SOMA, FixedPose));
static NINE: LazyLock<Vec<u8>> = LazyLock::new(|| prove(&SOMA, Facelets));

/// A proof, once the checker has derived from it what the solver found.
fn prove(puzzle: &Puzzle, reading: Uniqueness) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let set = tenfold::faces::prove(&Solver::new(), puzzle, reading, folder.path().join("proof")).unwrap();
    let (proof, stats) = (std::fs::read(folder.path().join("proof")).unwrap(), set.stats.unwrap());
    let proved = check(puzzle, &proof).unwrap();
    assert_eq!(figures(&proved), (stats.assemblies, stats.candidates, set.bound));
    assert_eq!((proved.unique, proved.faces), (reading, set.faces));
    proof
}

fn check(puzzle: &Puzzle, proof: &[u8]) -> Result<ProvedFaces, String> {
    match Solver::new().check_proof(puzzle, proof).unwrap() {
        Ok(Proved::Faces(proved)) => Ok(proved),
        other => Err(other.unwrap_err().to_string()),
    }
}

fn figures(proved: &ProvedFaces) -> (usize, usize, usize) {
    (proved.assemblies, proved.candidates, proved.faces.len())
}

#[track_caller]
fn assert_refused(puzzle: &Puzzle, proof: &[u8], words: &str) {
    let flaw = check(puzzle, proof).unwrap_err();
    assert!(flaw.contains(words), "{flaw}");
}

/// A proof about Soma in parts.
#[derive(Clone)]
struct Parts {
    reading: u8,
    faces: Vec<&'static [u8]>,
    listing: Vec<u8>,
    tree: Vec<u8>,
}

impl Parts {
    fn of(proof: &'static [u8]) -> Self {
        let split =
            |proof: &'static [u8]| proof[HEADER + 2..].split_at(usize::from(proof[HEADER + 1]) * SOMA_FACE);
        // Both proofs have the same listing. Each tree begins with a mark, and then with its own bound.
        let shared = split(&TEN).1.iter().zip(split(&NINE).1).take_while(|(a, b)| a == b).count();
        let (faces, rest) = split(proof);
        let (listing, tree) = rest.split_at(shared - 1);
        let faces = faces.chunks(SOMA_FACE).collect();
        Self { reading: proof[HEADER], faces, listing: listing.to_vec(), tree: tree.to_vec() }
    }

    fn bounded_by(mut self, bound: u8) -> Self {
        self.tree[1] = 0x80 + 2 * bound + 1;
        self
    }

    fn join(&self) -> Vec<u8> {
        let head = [self.reading, self.faces.len() as u8];
        [&TEN[..HEADER], &head, &self.faces.concat(), &self.listing, &self.tree].concat()
    }
}

#[test]
fn soma_is_proved_under_every_reading() {
    let derived = |proof: &[u8]| figures(&check(&SOMA, proof).unwrap());
    assert_eq!(derived(&Parts::of(&TEN).bounded_by(10).join()), (480, 619, 10));
    assert_eq!(derived(&Parts::of(&NINE).bounded_by(9).join()), (480, 1390, 9));
    assert_eq!(derived(&prove(&SOMA, Uniqueness::Picture)), (480, 16354, 10));
    assert_eq!(derived(&prove(&SOMA, Uniqueness::None)).2, 10);
}

#[test]
fn cubes_of_every_kind_are_proved() {
    let dominoes =
        |target: &str, copies: &str| format!("{target}\npiece = [{{ copies = {copies}, shape = '##' }}]");
    let far = "target = [[-7,4,90],[-6,4,90],[-7,5,90],[-6,5,90],[-7,4,91],[-6,4,91],[-7,5,91],[-6,5,91]]";
    let models = [
        SMALL.to_owned(),
        GAP.to_owned(),
        SMALL.replace("box = [2, 2, 2]", "target = '''\no# | ##\n## | #?'''"),
        SMALL.replace("box = [2, 2, 2]", "target = '''\n?? | ??\n?? | ##'''\nholes = 2"),
        dominoes(far, "'any'"),
        dominoes("box = [3, 3, 3]", "'any'"),
        dominoes("target = '''\n## | ##\n## | ??'''", "3"),
        dominoes("box = [2, 2, 2]\ncolours = '''\nrb | br\nbr | r-'''", "4, colours = 'rb'"),
        "grid = 'cube'\nbox = [1, 1, 1]\npiece = [{ shape = '#' }]".to_owned(),
    ];
    let mut maxima = Vec::new();
    for puzzle in models.map(|text| text.parse::<Puzzle>().unwrap()) {
        maxima.extend(Uniqueness::ALL.iter().map(|&reading| prove(&puzzle, reading)[HEADER + 1]));
    }
    assert!([0, 1, 2, 3, 12].iter().all(|maximum| maxima.contains(maximum)), "{maxima:?}");
}

#[test]
fn a_maximum_that_is_too_low_is_refused() {
    let mut nine = Parts::of(&TEN);
    nine.faces.pop();
    assert_refused(&SOMA, &nine.join(), "the number of faces is 9, but the tree's bound is 10");
    assert_refused(&SOMA, &nine.bounded_by(9).join(), "may hold a better solution");
}

#[test]
fn a_maximum_that_is_too_high_is_refused() {
    let mut ten = Parts::of(&NINE).bounded_by(10);
    assert_refused(&SOMA, &ten.join(), "the number of faces is 9, but the tree's bound is 10");
    ten.faces.push(ten.faces[0]);
    assert_refused(&SOMA, &ten.join(), "faces 1 and 10 come from the same assembly");
    ten.faces = Parts::of(&TEN).faces;
    assert_refused(&SOMA, &ten.join(), "is not unique under the reading `facelets`");
}

#[test]
fn a_proof_for_another_reading_or_puzzle_is_refused() {
    assert_refused(&SOMA, &Parts { reading: 0, ..Parts::of(&NINE) }.join(), "in the fixed pose");
    assert_refused(&SOMA, &Parts { reading: 4, ..Parts::of(&NINE) }.join(), "the reading is 4");
    // The nine count under `none` too, but there they are not the most.
    assert!(check(&SOMA, &Parts { reading: 3, ..Parts::of(&NINE) }.join()).is_err());
    assert_refused(&Model::builtin("soma-head-start").unwrap().puzzle, &TEN, "of another puzzle");
}

#[test]
fn a_listing_that_leaves_out_an_assembly_is_refused() {
    let whole = Parts::of(&TEN);
    // A node that is a solution is written as 0. Drop one, or call it a dead end at some item.
    let solutions = (0..whole.listing.len()).filter(|&at| whole.listing[at] == 0).skip(50);
    for at in solutions.step_by(60) {
        for instead in [&[][..], &[1], &[30]] {
            let listing = [&whole.listing[..at], instead, &whole.listing[at + 1..]].concat();
            assert!(check(&SOMA, &Parts { listing, ..whole.clone() }.join()).is_err(), "byte {at}");
        }
    }
}

#[test]
fn a_proof_that_is_cut_short_or_goes_on_is_refused() {
    let puzzle = SMALL.parse().unwrap();
    let proof = prove(&puzzle, FixedPose);
    (0..proof.len()).for_each(|length| assert_refused(&puzzle, &proof[..length], "breaks off"));
    assert_refused(&puzzle, &[&proof[..], &[0]].concat(), "more follows");
}

#[test]
fn a_mutant_is_refused_or_still_gives_the_true_maximum() {
    let (puzzle, mut random) = (GAP.parse().unwrap(), Random(7));
    let proofs: Vec<_> = Uniqueness::ALL.iter().map(|&reading| prove(&puzzle, reading)).collect();
    let truths: Vec<_> = proofs.iter().map(|proof| check(&puzzle, proof).unwrap()).collect();
    let mut accepted = 0;
    for round in 0..1200 {
        let mut mutant = proofs[round % proofs.len()].clone();
        for _ in 0..=random.below(2) {
            let at = HEADER + random.below(mutant.len() - HEADER);
            match random.below(5) {
                0 => mutant[at] = random.below(256) as u8,
                1 => mutant[at] ^= 1 << random.below(3),
                2 => drop(mutant.remove(at)),
                3 => mutant.insert(at, random.below(4) as u8),
                _ => drop(mutant.splice(at..at, vec![0xff; random.below(18)])),
            }
        }
        if let Ok(proved) = check(&puzzle, &mutant) {
            let truth = truths.iter().find(|truth| truth.unique == proved.unique).unwrap();
            assert_eq!(figures(&proved), figures(truth), "round {round}");
            accepted += 1;
        }
    }
    assert!((1..200).contains(&accepted), "{accepted}");
}

#[test]
fn the_limits_stop_the_checker_without_a_verdict() {
    let stop = |solver: Solver| solver.check_proof(&SOMA, &NINE[..]).unwrap_err().kind();
    for bytes in [1 << 10, 1 << 20, 4 << 20] {
        assert_eq!(stop(Solver::new().memory(bytes)), ErrorKind::Stopped(Limit::Memory));
    }
    assert_eq!(stop(Solver::new().time_limit(Duration::ZERO)), ErrorKind::Stopped(Limit::Time));
}

#[test]
fn a_stopped_run_keeps_its_faces_and_leaves_no_proof() {
    let folder = tempfile::tempdir().unwrap();
    let stop = |solver: Solver| {
        tenfold::faces::prove(&solver, &SOMA, FixedPose, folder.path().join("proof")).unwrap()
    };
    assert_eq!(stop(Solver::new().time_limit(Duration::ZERO)).status, Status::Stopped(Limit::Time));
    let late = stop(Solver::new().memory(1 << 20));
    assert_eq!((late.status, late.faces.len()), (Status::Stopped(Limit::Memory), 10));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_kept_sample_is_still_accepted() {
    let proved = check(&GAP.parse().unwrap(), include_bytes!("samples/faces-1.proof")).unwrap();
    assert_eq!((proved.unique, figures(&proved)), (FixedPose, (8, 12, 3)));
}

#[test]
fn the_commands_say_what_was_checked() {
    let folder = Folder::with(&[("small.toml", SMALL)]);
    let printed = |line| serde_json::from_str::<Value>(&folder.run(line, "").stdout).unwrap();
    for line in ["faces soma --json", "faces soma --json --prove ten"] {
        let set = printed(line);
        assert_eq!(set["checked"], json!(["faces", "unique", "bound"]));
        assert_eq!(set["not_checked"], json!(["assemblies", "candidates", "stats"]));
    }
    let transcript = folder.transcript(&[
        "check soma ten",
        "check soma ten --json",
        "faces small.toml --unique facelets --prove small",
        "check soma small",
        "faces small.toml --prove small.toml",
        "faces small.toml --prove nowhere/small",
        "faces small.toml --prove small --count",
        "faces pentominoes-6x10 --prove flat",
    ]);
    insta::assert_snapshot!("commands", transcript);
}
