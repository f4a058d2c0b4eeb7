//! What is asked for, and the test of a cutting that seems to give it.

use crate::format::{Model, toml_model};
use crate::geometry::{Lattice, Shape};
use crate::model::{Answer, Error, ErrorKind, Limit, Packing, Piece, Proved, Puzzle, Site, UpTo};
use crate::run::{ProofTarget, Solver};
use crate::solve::{Engine, Random};
use itertools::Itertools;
use serde::Serialize;

/// Pieces whose assemblies take longer to list are passed over.
const MOST_NODES: u64 = 200_000;

/// What a shape is to be cut into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// From 2 to 32. None is smaller than a quarter of their mean.
    pub pieces: usize,
    /// The cells that stay empty, and give the pieces room to move. The default is 1.
    pub holes: usize,
    /// The search ends at this level or a higher one. Without one, it ends when it no longer gains.
    pub level: Option<usize>,
    /// The result depends only on the shape and the request, unless a limit stops the search.
    pub seed: u64,
}

impl Request {
    /// So many pieces, with one hole and as high a level as is soon found.
    pub fn new(pieces: usize) -> Self {
        Self { pieces, holes: 1, level: None, seed: 0 }
    }
}

/// Pieces that have exactly one assembly that comes apart, up to symmetry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Dissection {
    /// Its model file.
    pub text: String,
    /// The fewest straight slides after which that assembly is in two parts.
    pub level: usize,
}

pub struct Task {
    pub solver: Solver,
    pub shape: Packing,
    pub request: Request,
}

impl Task {
    /// The model of a cutting, if the checker confirms from its very text that it has one solution.
    pub fn confirm(&self, owners: &[u8]) -> Result<Option<Dissection>, Error> {
        let (mut packing, Request { pieces, holes, seed, .. }) = (self.shape.clone(), self.request);
        let (lattice, mut random) = (Lattice::of(packing.grid), Random::new(seed));
        for (owner, name) in (0..pieces as u8).zip(('A'..='Z').chain('a'..='z')) {
            let cells = self
                .shape
                .target()
                .zip(owners)
                .filter(|cell| *cell.1 == owner)
                .map(|cell| cell.0)
                .collect_vec();
            // A piece that is written where it lies would give the solution away.
            let turn = &lattice.turns()[random.below(lattice.turns().len())];
            let turned = Shape::posed(&Piece::plain(name, cells.clone()), turn, lattice);
            packing.pieces.push(Piece::plain(
                name,
                turned.map_or(cells.clone(), |(_, motion)| {
                    cells.iter().map(|&cell| motion.apply(cell)).sorted().collect()
                }),
            ));
        }
        if holes > 0 {
            packing.holes = Some(holes as u32);
            Site::spread_holes(&mut packing.target);
        }
        let (solver, puzzle) =
            (self.solver.clone().threads(1).engine(Engine::Auto), Puzzle::from(packing.clone()));
        let listed =
            solver.clone().node_limit(MOST_NODES).some_solutions(&puzzle.coming_apart()?, UpTo::Symmetry, 2);
        let level = match listed.and_then(Iterator::collect::<Result<Vec<_>, _>>).as_deref() {
            Ok([Answer::Disassembly(only)]) => only.level(),
            Err(error) if error.kind() != ErrorKind::Stopped(Limit::Nodes) => return Err(error.clone()),
            _ => return Ok(None),
        };
        let words = format!(
            "{pieces} pieces that go together in one way, at level {level}. Empty cells: {holes}. Seed: {seed}."
        );
        let text = toml_model::write(&packing, Some(&words));
        let (puzzle, mut proof) = (Model::parse(&text)?.puzzle, Vec::new());
        solver.prove_levels(&puzzle, ProofTarget::Memory(&mut proof))?.complete()?;
        match solver.check_proof(&puzzle, &proof[..])? {
            Ok(Proved::Levels(proved))
                if proved
                    .by_level
                    .iter()
                    .map(|(&level, counts)| (level, counts.up_to(UpTo::Symmetry)))
                    .eq([(level, &1u8.into())]) =>
            {
                Ok(Some(Dissection { text, level }))
            }
            _ => Err(Error::internal("the checker does not confirm a dissection")),
        }
    }
}
