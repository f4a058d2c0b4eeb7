//! What a player needs: the ways to place each piece, a hint, and a new challenge.

use serde::Deserialize;
use serde_json::{Value, json};
use tenfold::{Cell, Error, Model, Placement, Solver, design};

/// More could not be searched under a moving pointer.
const MOST_WAYS: usize = 200_000;

#[derive(Deserialize)]
pub struct Placed {
    piece: String,
    cells: Vec<Cell>,
}

pub fn placements(placed: Vec<Placed>) -> Vec<Placement> {
    placed.into_iter().map(|Placed { piece, cells }| Placement::new(piece, cells)).collect()
}

pub fn ways(solver: &Solver, model: &Model) -> Result<Value, Error> {
    let compiled = solver.compile(&model.puzzle)?;
    let options = compiled.cover().options().len();
    if options > MOST_WAYS {
        return Err(Error::input("this puzzle is too large to play by hand", "have it solved instead"));
    }
    let ways = (0..options).filter_map(|option| compiled.placement(option));
    Ok(json!({ "ways": Vec::from_iter(ways.map(|way| json!({ "piece": way.piece, "cells": way.cells }))) }))
}

pub fn hint(solver: &Solver, model: &Model, placed: Vec<Placed>) -> Result<Value, Error> {
    Ok(json!(design::hint_after(solver, &model.puzzle, &placements(placed))?))
}

pub fn challenge(solver: &Solver, model: &Model, seed: u64) -> Result<Value, Error> {
    let report = design::challenges(solver, &model.puzzle, 1, seed)?;
    let none =
        || Error::input("no position of this puzzle was found that has just one solution", "try Solve on it");
    report.challenges.first().map(|first| json!(first)).ok_or_else(none)
}
