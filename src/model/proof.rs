//! What the writer and the checker of a proof agree on. `docs/internals/proofs.md` gives the format.

use super::{Answer, Counts, LevelCounts, Objective, ProvedFaces, ShardResult};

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
    Program = 4,
    Apart = 5,
}

impl ProofKind {
    pub const ALL: &[Self] =
        &[Self::Count, Self::Optimum, Self::Faces, Self::Shard, Self::Program, Self::Apart];
}

/// How the proof of an optimum shows that nothing is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    /// For a program, a ray.
    Arithmetic = 0,
    Tree = 1,
    Count = 2,
    List = 3,
    /// A tree, with the solution after it.
    Search = 4,
    Dive = 5,
}

impl Argument {
    pub const ALL: &[Self] =
        &[Self::Arithmetic, Self::Tree, Self::Count, Self::List, Self::Search, Self::Dive];
}

/// A weight for the score, and multipliers for some rows, in their order. Any values give a true bound.
///
/// A positive multiplier weighs the row's maximum, and a negative one its minimum.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weighting {
    pub weight: i128,
    pub multipliers: Vec<(u32, i128)>,
}

impl Weighting {
    /// Takes each row once at most, in any order.
    pub fn new(weight: i128, multipliers: impl IntoIterator<Item = (u32, i128)>) -> Self {
        let mut multipliers: Vec<_> = multipliers.into_iter().filter(|entry| entry.1 != 0).collect();
        multipliers.sort_unstable_by_key(|entry| entry.0);
        Self { weight, multipliers }
    }
}

/// One step of a branch tree, in the order of the proof.
#[derive(Clone, Debug)]
pub enum TreeStep {
    Combine(Weighting),
    /// A combination of just one side of a row.
    Propagate {
        row: u32,
        is_max: bool,
    },
    /// Parts the values above `point` from the others.
    Split {
        variable: u32,
        point: i64,
        is_upper_first: bool,
    },
    Prune,
    Postpone,
    /// Takes up the node that was postponed after so many others.
    Resume(usize),
    Restart,
    /// Begins a tree that caps a sum. If the bound is not known yet, a [`Self::Settle`] follows that tree.
    Lemma {
        terms: Vec<(u32, i64)>,
        bound: Option<i128>,
    },
    /// Adds a row for each permutation, given by the variables that it moves and their images.
    Symmetries {
        order: Vec<u32>,
        permutations: Vec<Vec<(u32, u32)>>,
    },
    /// The bound of the tree that has just ended. There is none if it has no solution.
    Settle(Option<i128>),
}

/// The steps whose numbers follow those of the variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TreeCode {
    Propagate = 0,
    Split = 1,
    Prune = 2,
    Postpone = 3,
    Resume = 4,
    Restart = 5,
    Lemma = 6,
    Symmetries = 7,
}

impl TreeCode {
    pub const ALL: &[Self] = &[
        Self::Propagate,
        Self::Split,
        Self::Prune,
        Self::Postpone,
        Self::Resume,
        Self::Restart,
        Self::Lemma,
        Self::Symmetries,
    ];
}

/// The row of a symmetry compares at most this many variables with their images.
pub(crate) const LEADER_PAIRS: usize = 10;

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
        /// The last so many digits of the value stand after the point.
        decimals: u32,
    },
    /// An integer program has ever better solutions.
    #[non_exhaustive]
    Unbounded {
        /// One solution.
        solution: Answer,
        /// A step that can be added to it any number of times.
        ray: Answer,
    },
    /// The most faces of a cube.
    Faces(ProvedFaces),
    /// What one shard adds to that.
    Shard(ShardResult),
    /// The assemblies of a packing that are stuck, and the least level of each other.
    Levels(LevelCounts),
}
