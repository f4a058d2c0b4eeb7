//! A puzzle in another program's format.

use super::atomic::{unwritable, write_atomically};
use crate::format::export::{Comments, write_dlx, write_lp, write_mps, write_opb, write_opb_size};
use crate::format::{toml_model, xmpuzzle};
use crate::model::lowering::Lowered;
use crate::model::{Cover, Error, Objective, Packing, Puzzle};
use crate::puzzles::{Encoding, compile};
use itertools::Itertools;
use std::io::{self, Write};
use std::path::Path;

/// Of the names, numbering and comments in the matrices and programs that we write.
const VERSION: u32 = 1;

/// A format that [`Export`] writes.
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
}

impl ExportFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Dlx, Self::Lp, Self::Mps, Self::Opb, Self::Toml, Self::Xmpuzzle];

    /// The extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Dlx => "dlx",
            Self::Lp => "lp",
            Self::Mps => "mps",
            Self::Opb => "opb",
            Self::Toml => "toml",
            Self::Xmpuzzle => "xmpuzzle",
        }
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

/// Writes a puzzle for another program.
///
/// ```
/// use tenfold::{Export, ExportFormat, Objective, Puzzle};
///
/// let puzzle: Puzzle = "a b\na\nb\na b".parse()?;
/// let mut file = Vec::new();
/// Export::new(&puzzle).objective(Objective::MostPieces).write(ExportFormat::Lp, &mut file)?;
/// assert!(String::from_utf8_lossy(&file).contains("Maximize\n value: + x0 + x1 + x2\n"));
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Export<'a> {
    puzzle: &'a Puzzle,
    description: Option<&'a str>,
    objective: Option<Objective>,
}

impl<'a> Export<'a> {
    /// An export with no description, and the objective of [`Objective::default_for`] where one is needed.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, description: None, objective: None }
    }

    /// Adds the author's words about the puzzle.
    pub fn description(self, description: &'a str) -> Self {
        Self { description: Some(description), ..self }
    }

    /// Chooses the objective of an LP, MPS or OPB file.
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective: Some(objective), ..self }
    }

    /// Writes a file in the format of its extension. It appears whole or not at all.
    ///
    /// # Errors
    /// As [`ExportFormat::of_path`] and [`Self::write`]. A file that was there is then unchanged.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let format = ExportFormat::of_path(path)?;
        write_atomically(path, |out| self.write(format, out))
            .map_err(|error| error.in_file(&path.to_string_lossy()))
    }

    /// Writes to a stream, in many small pieces.
    ///
    /// # Errors
    /// If the format cannot hold the puzzle or its objective, the puzzle is too large, or the stream fails.
    pub fn write(&self, format: ExportFormat, mut out: impl Write) -> Result<(), Error> {
        use ExportFormat::*;
        if self.objective.is_some() && !matches!(format, Lp | Mps | Opb) {
            let message = format!("a .{} file has no objective", format.extension());
            return Err(Error::input(message, "leave the objective out, or write .lp, .mps or .opb"));
        }
        let out = &mut out;
        let written = match format {
            Dlx => self.write_matrix(&*compile(self.puzzle)?, out),
            Lp | Mps | Opb => self.write_program(format, &*compile(self.puzzle)?, out),
            Toml => out.write_all(toml_model::write(self.packing(format)?, self.description).as_bytes()),
            Xmpuzzle => out.write_all(&xmpuzzle::write(self.packing(format)?, self.description)?),
        };
        written.and_then(|()| out.flush()).map_err(unwritable)
    }

    fn packing(&self, format: ExportFormat) -> Result<&Packing, Error> {
        let Puzzle::Packing(packing) = self.puzzle else {
            let extension = format.extension();
            let message = match self.puzzle {
                Puzzle::Cover(_) => format!("a matrix has no shapes to put in a .{extension} file"),
                _ => format!("only a packing can be exported as a .{extension} file"),
            };
            return Err(Error::input(message, "write it as .dlx, .lp, .mps or .opb"));
        };
        Ok(packing)
    }

    fn write_heading(
        &self,
        format: ExportFormat,
        comments: Comments,
        out: &mut impl Write,
    ) -> io::Result<()> {
        comments.write(&format!("Tenfold .{} export, version {VERSION}", format.extension()), out)?;
        if matches!(self.puzzle, Puzzle::Snake(snake) if !snake.loops) {
            comments.write("the solutions are all matching assemblies, also those with closed loops", out)?;
        }
        self.description.map_or(Ok(()), |description| comments.write(&format!("about: {description}"), out))
    }

    fn write_matrix(&self, encoding: &dyn Encoding, out: &mut impl Write) -> io::Result<()> {
        let has_costs = Objective::default_for(self.puzzle) == Objective::LeastCost;
        let costs = has_costs.then(|| encoding.weights(Objective::LeastCost));
        self.write_heading(ExportFormat::Dlx, Comments::DLX, out)?;
        write_dlx(encoding.cover(), costs.as_deref(), out)
    }

    fn write_program<W: Write>(
        &self,
        format: ExportFormat,
        encoding: &dyn Encoding,
        out: &mut W,
    ) -> io::Result<()> {
        let objective = self.objective.unwrap_or_else(|| Objective::default_for(self.puzzle));
        let lowered = encoding.cover().lower(objective.sense(), &encoding.weights(objective));
        let (comments, first_variable, write_body): (_, _, fn(_, &mut W) -> _) = match format {
            ExportFormat::Lp => (Comments::LP, 0, write_lp),
            ExportFormat::Mps => (Comments::MPS, 0, write_mps),
            _ => {
                write_opb_size(&lowered.program, out)?;
                (Comments::OPB, 1, write_opb)
            }
        };
        self.write_heading(format, comments, out)?;
        comments.write(&format!("objective: {}", objective.name()), out)?;
        for line in legend(encoding.cover(), &lowered, first_variable) {
            comments.write(&line, out)?;
        }
        write_body(&lowered.program, out)
    }
}

/// What the rows and variables stand for, so that another solver's answer can be read.
fn legend(cover: &Cover, lowered: &Lowered, first_variable: usize) -> impl Iterator<Item = String> {
    let name = |item: usize| &cover.items[item].name;
    let rows = (0..cover.items.len()).map(move |item| format!("r{item}: item {}", name(item)));
    let options = cover.options().map(move |entries| {
        format!("option {}", entries.iter().map(|entry| name(entry.item.index())).join(" "))
    });
    let colours = lowered.colours.iter().map(move |entry| {
        let colour = entry.colour.and_then(|colour| cover.colour_name(colour)).unwrap_or_default();
        format!("item {} has colour {colour}", name(entry.item.index()))
    });
    let variables = options.chain(colours).zip(first_variable..);
    rows.chain(variables.map(|(meaning, variable)| format!("x{variable}: {meaning}")))
}
