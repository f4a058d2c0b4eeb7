//! Who does the optimising.

use serde::Serialize;

/// A method of optimising. Whichever is used, each solution is checked in integers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Backend {
    /// [`Self::Search`] for a puzzle, and [`Self::Microlp`] for an integer program.
    #[default]
    Auto,
    /// Our own branch and bound, whose bounds are all in integers.
    Search,
    /// The `microlp` crate, which is built in.
    Microlp,
    /// The program `cbc`, of COIN-OR.
    Cbc,
    /// The program `glpsol`, of GLPK.
    Glpk,
    /// The program `highs`, of HiGHS.
    Highs,
}

impl Backend {
    /// Every back end.
    pub const ALL: &[Self] = &[Self::Auto, Self::Search, Self::Microlp, Self::Cbc, Self::Glpk, Self::Highs];

    /// The name that the command line and JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Search => "search",
            Self::Microlp => "microlp",
            Self::Cbc => "cbc",
            Self::Glpk => "glpk",
            Self::Highs => "highs",
        }
    }
}
