//! The formats that can be written.

use crate::model::Error;
use itertools::Itertools;
use std::path::Path;

/// A format that [`Export`](super::Export) writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// Knuth's text format for exact cover.
    Dlx,
    /// An integer program in the CPLEX LP format.
    Lp,
    /// An integer program in free MPS. A maximum is stated as the minimum of its negative.
    Mps,
    /// A pseudo-Boolean program. A maximum is stated as the minimum of its negative.
    Opb,
    /// Our own model file, for packings.
    Toml,
    /// A BurrTools file, for packings.
    Xmpuzzle,
    /// A drawing of solutions, a net or a run of Life.
    Svg,
    /// Solutions side by side in binary glTF.
    Glb,
    /// A page that shows solutions, a net or a run of Life, and works offline.
    Html,
    /// The pieces of a packing, to print, in binary STL.
    Stl,
    /// The same in 3MF, with their names and colours.
    ThreeMf,
    /// A proof for VeriPB of the optimum of the [`Self::Opb`] file, or that it has no solution.
    Pbp,
    /// A booklet of packings to solve, with their solutions at the back.
    Pdf,
}

impl ExportFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Dlx,
        Self::Lp,
        Self::Mps,
        Self::Opb,
        Self::Pbp,
        Self::Toml,
        Self::Xmpuzzle,
        Self::Svg,
        Self::Glb,
        Self::Html,
        Self::Pdf,
        Self::Stl,
        Self::ThreeMf,
    ];

    /// The extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Dlx => "dlx",
            Self::Lp => "lp",
            Self::Mps => "mps",
            Self::Opb => "opb",
            Self::Pbp => "pbp",
            Self::Toml => "toml",
            Self::Xmpuzzle => "xmpuzzle",
            Self::Svg => "svg",
            Self::Glb => "glb",
            Self::Html => "html",
            Self::Pdf => "pdf",
            Self::Stl => "stl",
            Self::ThreeMf => "3mf",
        }
    }

    /// Whether it shows a puzzle's solutions, rather than the puzzle.
    pub fn draws_solutions(self) -> bool {
        matches!(self, Self::Svg | Self::Glb | Self::Html)
    }

    /// The format that a path's extension names, in any letter case.
    ///
    /// # Errors
    /// If it names none. The remedy lists them.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let found = Self::ALL.iter().find(|format| extension.eq_ignore_ascii_case(format.extension()));
        found.copied().ok_or_else(|| {
            let message = match &*extension {
                "" => "the name has no extension to choose the format".to_owned(),
                _ => format!("`.{extension}` is not a format that can be written"),
            };
            let known = Self::ALL.iter().map(|format| format!(".{}", format.extension())).join(", ");
            Error::input(message, format!("end the name in one of {known}")).in_file(&path.to_string_lossy())
        })
    }
}
