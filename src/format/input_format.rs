//! The formats that are read, and their names.

use super::suggest;
use crate::model::Error;
use std::str::FromStr;

/// The formats that are read.
///
/// ```
/// use tenfold::InputFormat;
///
/// assert_eq!("xmpuzzle".parse::<InputFormat>()?, InputFormat::BurrTools);
/// assert_eq!(InputFormat::BurrTools.name(), "burrtools");
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Our own model files.
    Toml,
    /// Knuth's matrices.
    Dlx,
    /// miniexact's matrices, headed `< a b >` or `p xcc`.
    Xcc,
    /// A table of 0s and 1s, such as CSV, with a row for each option.
    Matrix,
    /// BurrTools' `.xmpuzzle`.
    BurrTools,
    /// The definitions of Matt Busche's `polycube`.
    Polycube,
    /// Soma figures, as yass or Thorleif Bundgaard writes them.
    Soma,
    /// Sudoku grids from 4x4 to 36x36.
    Sudoku,
    /// Shapes and the regions to pack them into, as in Advent of Code 2025, day 12.
    Regions,
    /// An integer program in the CPLEX LP format.
    Lp,
    /// An integer program in free or fixed MPS.
    Mps,
    /// A pseudo-Boolean program.
    Opb,
}

/// Each format's own name, and then its other names.
const NAMES: &[(InputFormat, &[&str])] = &[
    (InputFormat::Toml, &["toml", "model", "tenfold"]),
    (InputFormat::Dlx, &["dlx", "knuth"]),
    (InputFormat::Xcc, &["xcc", "miniexact", "mcc"]),
    (InputFormat::Matrix, &["matrix", "csv", "tsv", "01", "0/1"]),
    (InputFormat::Sudoku, &["sudoku", "sdk", "sdm", "ss"]),
    (InputFormat::Soma, &["soma", "yass", "bundgaard"]),
    (InputFormat::Polycube, &["polycube"]),
    (InputFormat::BurrTools, &["burrtools", "xmpuzzle"]),
    (InputFormat::Regions, &["regions", "region", "aoc"]),
    (InputFormat::Lp, &["lp", "cplex"]),
    (InputFormat::Mps, &["mps"]),
    (InputFormat::Opb, &["opb"]),
];

impl InputFormat {
    /// What `--as` calls it.
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(format, _)| *format == self).map_or("", |(_, names)| names[0])
    }
}

impl FromStr for InputFormat {
    type Err = Error;

    /// Reads a format's name or its usual extension, in any letter case.
    fn from_str(name: &str) -> Result<Self, Error> {
        let bare = name.trim().trim_start_matches('.').to_ascii_lowercase();
        let found = NAMES.iter().find(|(_, names)| names.contains(&&*bare));
        found.map(|&(format, _)| format).ok_or_else(|| {
            let remedy = suggest::choices(&bare, "the formats", NAMES.iter().map(|(_, names)| names[0]));
            Error::input(format!("there is no format `{name}`"), remedy)
        })
    }
}
