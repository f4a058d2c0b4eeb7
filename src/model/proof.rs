//! What the writer and the checker of a proof agree on. `docs/internals/proofs.md` gives the format.

use super::{Answer, Counts, Objective, ProvedFaces, ShardResult};

/// A proof begins with this, its version in decimal, and a newline.
pub(crate) const MAGIC: &str = "tenfold proof ";
pub(crate) const VERSION: u8 = 2;

/// What a proof is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProofKind {
    Count = 0,
    Optimum = 1,
    Faces = 2,
    Shard = 3,
}

impl ProofKind {
    pub const ALL: &[Self] = &[Self::Count, Self::Optimum, Self::Faces, Self::Shard];
}

/// How the proof of an optimum shows that nothing is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    Arithmetic = 0,
    Tree = 1,
    Count = 2,
    List = 3,
}

impl Argument {
    pub const ALL: &[Self] = &[Self::Arithmetic, Self::Tree, Self::Count, Self::List];
}

/// One step of a branch tree, in the order of the proof.
#[derive(Clone, Copy)]
pub(crate) enum TreeStep<'a> {
    /// The values above `min + offset` come first.
    Split { variable: usize, offset: i64 },
    /// A weight for the objective, and multipliers for some rows, in their order.
    Combine { weight: i128, multipliers: &'a [(usize, i128)], closes: bool },
}

/// Steps lie within steps no deeper than this.
pub(crate) const DEEPEST_STEP: usize = 256;

/// A way to count the solutions of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Search = 0,
    Cases = 1,
    Orbits = 2,
    Parts = 3,
    Sweep = 4,
    Remainder = 5,
    Forced = 6,
    Shard = 7,
    Nogoods = 8,
    Weights = 9,
}

impl Step {
    pub const ALL: &[Self] = &[
        Self::Search,
        Self::Cases,
        Self::Orbits,
        Self::Parts,
        Self::Sweep,
        Self::Remainder,
        Self::Forced,
        Self::Shard,
        Self::Nogoods,
        Self::Weights,
    ];
}

/// What the checker has derived from a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proved {
    /// The number of solutions.
    Counts(Counts),
    /// A best solution, or that there is none.
    #[non_exhaustive]
    Optimum {
        /// What makes one solution better than another.
        objective: Objective,
        /// A solution that no other betters, and its value.
        best: Option<(Answer, i128)>,
    },
    /// The most faces of a cube.
    Faces(ProvedFaces),
    /// What one shard adds to that.
    Shard(ShardResult),
}
