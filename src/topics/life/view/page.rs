//! The page of a run of Life.

use crate::model::life::{LifeSlice, LifeSlices};
use crate::view::page::document::document;
use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::{Value, json};

/// What the page shows of a generation.
pub(crate) struct Cycle {
    pub cycle: u64,
    pub active: BigUint,
    pub slices: LifeSlices,
}

/// There must be at least one cycle.
pub(crate) fn life(title: &str, cycles: &[Cycle]) -> String {
    let data = json!({ "title": title, "cycles": cycles.iter().map(cycle).collect_vec() });
    let scripts = [
        include_str!("js/axes.js"),
        include_str!("js/slices.js"),
        include_str!("js/voxels.js"),
        include_str!("js/life-page.js"),
    ];
    document(include_str!("html/life.html"), &scripts, &data)
}

fn cycle(cycle: &Cycle) -> Value {
    let slice = |slice: &LifeSlice| json!({ "at": slice.at, "copies": slice.copies.to_string(), "cells": slice.cells, "depths": depths(slice) });
    json!({
        "cycle": cycle.cycle.to_string(),
        "active": cycle.active.to_string(),
        "omitted": cycle.slices.omitted.to_string(),
        "slices": cycle.slices.shown.iter().map(slice).collect_vec(),
    })
}

/// Each z at which the slice, or one that it stands for, lies in the space of the first three axes.
fn depths(slice: &LifeSlice) -> Vec<i64> {
    let z = slice.at.first().copied().unwrap_or(0);
    if slice.at.iter().skip(1).any(|&coordinate| coordinate != 0) {
        Vec::new()
    } else if slice.copies == 1u8.into() {
        vec![z]
    } else {
        vec![-z, z]
    }
}
