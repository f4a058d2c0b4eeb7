//! The core as a WebAssembly module that imports nothing, so that it has no clock, thread or file.

use tenfold::{BigUint, Cover, Engine, Error, ProofTarget, Proved, Puzzle, Solver, UpTo};

/// The tilings of a square board by dominoes.
fn dominoes(side: usize) -> Result<Puzzle, Error> {
    let mut cover = Cover::builder();
    let cells: Vec<_> =
        (0..side * side).map(|cell| cover.primary(cell.to_string())).collect::<Result<_, _>>()?;
    for (index, &cell) in cells.iter().enumerate() {
        let right = cells.get(index + 1).filter(|_| (index + 1) % side > 0);
        for &other in right.into_iter().chain(cells.get(index + side)) {
            cover.option([cell, other])?;
        }
    }
    Ok(cover.build().into())
}

/// The count, if every engine and the checker of its proof agree on it.
fn agreed_count(side: usize) -> Result<BigUint, Error> {
    let (puzzle, solver, mut proof) = (dominoes(side)?, Solver::new(), Vec::new());
    let counts = solver.prove_count(&puzzle, UpTo::None, ProofTarget::Memory(&mut proof))?.complete()?;
    assert_eq!(solver.check_proof(&puzzle, &proof[..])?, Ok(Proved::Counts(counts.clone())));
    assert_eq!(solver.count(&puzzle)?.complete()?, counts);
    assert!(solver.compile(&puzzle)?.ask().assume([0]).find()?.is_some());
    assert_eq!(solver.sample(&puzzle, 3, 1)?.flatten().count(), 3);
    for &engine in Engine::ALL.iter().filter(|_| side <= 6) {
        let solver = Solver::new().engine(engine);
        assert_eq!(solver.count(&puzzle)?.complete()?, counts);
        assert_eq!(BigUint::from(solver.solutions(&puzzle, UpTo::None)?.flatten().count()), counts.raw);
    }
    Ok(counts.raw)
}

/// The number of tilings, or a trap.
#[unsafe(no_mangle)]
pub extern "C" fn tilings(side: usize) -> u64 {
    agreed_count(side).unwrap().try_into().unwrap()
}
