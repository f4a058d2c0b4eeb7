use super::write;
use crate::check::Flaw;
use crate::check::program::value;
use crate::check::proof::{Stream, tree};
use crate::model::{Error, Program, ProofWriter, Sense};
use crate::solve::{Random, Settings};
use std::io::Cursor;

fn prove(program: &Program, goal: Option<i128>) -> Result<Vec<u8>, Error> {
    let mut file = Cursor::new(Vec::new());
    let mut out = ProofWriter::new(&mut file);
    write(program, goal, None, &Settings::default(), &mut out)?;
    out.finish().unwrap();
    Ok(file.into_inner())
}

fn replay_within(program: &Program, mut proof: &[u8], memory: usize) -> Result<Option<i128>, Flaw> {
    let mut stream = Stream::new(&mut proof, memory, &|| None);
    let bound = tree::bound(&mut stream, program)?;
    stream.end().map(|()| bound)
}

fn replay(program: &Program, proof: &[u8]) -> Result<Option<i128>, Flaw> {
    replay_within(program, proof, 1 << 30)
}

fn random_program(random: &mut Random) -> Program {
    let mut within = |min: i64, max: i64| min + random.below((max - min + 1) as usize) as i64;
    let mut program = Program::new([Sense::Maximise, Sense::Minimise][within(0, 1) as usize]);
    let (unit, size) = ([1, 1, 6, 1 << 40][within(0, 3) as usize], [1, 1, 1 << 36][within(0, 2) as usize]);
    let variables: Vec<_> = (0..within(0, 6))
        .map(|_| {
            let min = within(-2, 1);
            program.variable(min..=min + within(0, 3), unit * within(-9, 9)).unwrap()
        })
        .collect();
    for _ in 0..within(0, 4) {
        let terms: Vec<_> = variables.iter().map(|&variable| (variable, size * within(-5, 5))).collect();
        let side = size * within(-6, 6);
        match within(0, 2) {
            0 => program.row(terms, ..=side),
            1 => program.row(terms, side..),
            _ => program.row(terms, side..=side + size * within(-1, 4)),
        }
        .unwrap();
    }
    program
}

fn best_score(program: &Program) -> Option<i128> {
    program.solutions().map(|values| program.sense.sign() * value(program, &values).unwrap()).max()
}

#[test]
fn the_optimum_is_proved_and_nothing_beyond_it() {
    let mut random = Random::new(1);
    for _ in 0..3000 {
        let program = random_program(&mut random);
        let (sign, score) = (program.sense.sign(), best_score(&program));
        let goal = score.map(|score| sign * score);
        assert_eq!(replay(&program, &prove(&program, goal).unwrap()), Ok(goal), "{program:?}");
        if let Some(score) = score {
            assert!(prove(&program, Some(sign * (score - 1))).is_err(), "{program:?}");
            assert!(prove(&program, None).is_err(), "{program:?}");
        }
    }
}

#[test]
fn a_mutant_is_refused_or_gives_a_true_bound() {
    let (mut random, mut refused) = (Random::new(2), 0);
    for _ in 0..500 {
        let program = random_program(&mut random);
        let (sign, score) = (program.sense.sign(), best_score(&program));
        let proof = prove(&program, score.map(|score| sign * score)).unwrap();
        for _ in 0..60 {
            let mut mutant = proof.clone();
            let at = random.below(proof.len());
            mutant[at] = [mutant[at].wrapping_add(1), mutant[at].wrapping_sub(2), random.below(256) as u8]
                [random.below(3)];
            match replay(&program, &mutant) {
                Ok(bound) => assert!(bound.map(|bound| sign * bound) >= score, "{program:?} {mutant:?}"),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 15_000, "{refused}");
}

#[test]
fn a_very_deep_tree_needs_no_stack_and_keeps_to_the_memory_cap() {
    const DEPTH: usize = 300_000;
    let mut program = Program::new(Sense::Maximise);
    program.variable(0..=DEPTH as i64, 0).unwrap();
    program.row([], 1..).unwrap();
    let proof = [vec![0], [1, 0].repeat(DEPTH), [0, 0, 1, 0, 1].repeat(DEPTH + 1)].concat();
    assert_eq!(replay(&program, &proof), Ok(None));
    assert_eq!(replay_within(&program, &proof, 1 << 20).unwrap_err().to_string(), "the check was cut short");
}
