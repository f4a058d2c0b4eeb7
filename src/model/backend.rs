//! Who does the optimising.

use serde::Serialize;

/// A method of optimising. Whichever is used, each solution is checked in integers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Backend {
    /// The default, which is [`Self::Search`].
    #[default]
    Auto,
    /// Our own branch and cut, whose bounds are all in integers.
    Search,
    /// The `microlp` crate, through good_lp.
    Microlp,
    /// The program `cbc`, of COIN-OR.
    Cbc,
    /// The program `glpsol`, of GLPK.
    Glpk,
    /// HiGHS: through good_lp with the feature `highs`, and otherwise the program `highs`.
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
