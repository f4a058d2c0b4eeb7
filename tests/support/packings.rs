//! Packings from the text of their models.

use tenfold::{Packing, Puzzle, Solver, UpTo};

pub fn packing(text: &str) -> Packing {
    match text.parse() {
        Ok(Puzzle::Packing(packing)) => (*packing).clone(),
        other => panic!("{text:?} gave {other:?}"),
    }
}

pub fn raw(text: &str) -> u64 {
    let count = Solver::new().count_up_to(&packing(text).into(), UpTo::None);
    count.unwrap().complete().unwrap().try_into().unwrap()
}
