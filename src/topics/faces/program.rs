//! The problem of the most faces as an integer program, for other solvers and checkers.

use super::maximise::{Stated, maximise};
use super::survey::Survey;
use crate::check::faces::FaceChecker;
use crate::model::{Error, Program, Puzzle, Uniqueness};
use crate::run::optimize::veripb;
use crate::solve::Settings;
use itertools::Itertools;
use std::io::Write;

/// The program, and what each of its variables stands for.
pub fn state(
    puzzle: &Puzzle,
    unique: Uniqueness,
    settings: &Settings,
) -> Result<(Program, Vec<String>), Error> {
    let checker = FaceChecker::new(puzzle)?;
    let survey = Survey::new(puzzle, &checker, settings)?;
    let census = survey.census(unique, settings)?;
    let meanings = (0..census.candidates.len()).map(|candidate| {
        let (assembly, facelets) = census.candidate(candidate);
        format!("assembly {assembly} shows the facelets {}", facelets.iter().join(" "))
    });
    Ok((census.candidates.program(), meanings.collect()))
}

/// Finds the optimum of that program, and proves it to VeriPB.
pub fn prove(puzzle: &Puzzle, unique: Uniqueness, settings: &Settings, out: impl Write) -> Result<(), Error> {
    let checker = FaceChecker::new(puzzle)?;
    let survey = Survey::new(puzzle, &checker, settings)?;
    let candidates = survey.census(unique, settings)?.candidates;
    let stated = Stated::of(&candidates);
    let best = maximise((&candidates, &stated), None, None, settings)?;
    veripb::write(&stated.program, &best, Some(stated.counting), settings, out)
}
