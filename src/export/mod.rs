//! A puzzle in another program's format, its solutions as drawings, and its pieces to print.

mod drawing;
mod format;
mod limited;
mod problem;

pub use format::ExportFormat;

use crate::compile::compile;
use crate::format::{toml_model, xmpuzzle};
use crate::geometry::{Form, Tile};
use crate::model::net::{BoxSize, NetMap};
use crate::model::{Answer, Error, Objective, Packing, Puzzle, Uniqueness};
use crate::run::Solver;
use crate::run::optimize::puzzle::require_suited;
use crate::run::optimize::veripb;
use crate::solve::Settings;
use crate::store::atomic::{unwritable, write_atomically};
use crate::topics::faces;
use crate::topics::life::generation::Generation;
use crate::view::scene::bed::{Print, lay_out};
use crate::view::{solid, upright};
use limited::Limited;
use problem::Problem;
use std::io::Write;
use std::iter::empty;
use std::path::Path;

/// In millimetres.
const CELL: f64 = 20.0;
const CLEARANCE: f64 = 0.2;

/// Writes a puzzle for another program, draws its solutions, or lays out its pieces for a printer.
///
/// ```
/// use tenfold::{Export, ExportFormat, Objective, Puzzle};
///
/// let puzzle: Puzzle = "a b\na\nb\na b".parse()?;
/// let mut file = Vec::new();
/// Export::new(&puzzle).objective(Objective::MostPieces).write(ExportFormat::Lp, &mut file)?;
/// assert!(String::from_utf8_lossy(&file).contains("Maximize\n value: + x0 + x1 + x2\n"));
///
/// let soma = tenfold::Model::builtin("soma")?.puzzle;
/// let solver = tenfold::Solver::new();
/// let (answers, more) = solver.first_solutions(&soma, ExportFormat::Svg, Default::default(), Some(3))?;
/// let mut drawing = Vec::new();
/// Export::new(&soma).title("Soma").answers(&answers).cut_short(more).write(ExportFormat::Svg, &mut drawing)?;
/// assert!(String::from_utf8_lossy(&drawing).contains("Soma: the first 3 solutions"));
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Export<'a> {
    subject: Subject<'a>,
    title: &'a str,
    description: Option<&'a str>,
    objective: Option<Objective>,
    faces: Option<Uniqueness>,
    solver: Option<&'a Solver>,
    answers: Option<&'a [Answer]>,
    is_cut_short: bool,
    cell: Option<f64>,
    clearance: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
enum Subject<'a> {
    Puzzle(&'a Puzzle),
    Net(&'a NetMap, Option<BoxSize>),
    Life(&'a [Generation]),
}

impl<'a> Export<'a> {
    /// An export with no description, and the objective of [`Objective::default_for`] where one is needed.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::of(Subject::Puzzle(puzzle), "Puzzle")
    }

    /// A map, folded as by [`NetMap::fold`], for SVG or HTML. Only the page can show one that does not fold.
    pub fn net(map: &'a NetMap, size: Option<BoxSize>) -> Self {
        Self::of(Subject::Net(map, size), "Net")
    }

    /// Generations of Life, for SVG or HTML.
    pub fn life(generations: &'a [Generation]) -> Self {
        Self::of(Subject::Life(generations), "Life")
    }

    fn of(subject: Subject<'a>, title: &'a str) -> Self {
        Self {
            subject,
            title,
            description: None,
            objective: None,
            faces: None,
            solver: None,
            answers: None,
            is_cut_short: false,
            cell: None,
            clearance: None,
        }
    }

    /// Sets the heading of a drawing, or the name of a model to print.
    pub fn title(self, title: &'a str) -> Self {
        Self { title, ..self }
    }

    /// Adds the author's words about the puzzle.
    pub fn description(self, description: &'a str) -> Self {
        Self { description: Some(description), ..self }
    }

    /// Chooses the objective of an LP, MPS, OPB or PBP file.
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective: Some(objective), ..self }
    }

    /// Makes an LP, MPS, OPB or PBP file state the problem of [`Solver::faces`], with a variable for each
    /// candidate face.
    pub fn faces(self, unique: Uniqueness) -> Self {
        Self { faces: Some(unique), ..self }
    }

    /// Chooses the solver, and so the limits, for compiling and writing a puzzle, and for the search that a proof
    /// or a program of faces needs.
    pub fn solver(self, solver: &'a Solver) -> Self {
        Self { solver: Some(solver), ..self }
    }

    /// Chooses the solutions to draw, which are checked first. Without it, they are the default of
    /// [`Solver::solutions_to_draw`](super::Solver::solutions_to_draw). One that has moves is animated, or drawn
    /// with the steps that build it.
    pub fn answers(self, answers: &'a [Answer]) -> Self {
        Self { answers: Some(answers), ..self }
    }

    /// Says whether the puzzle may have more solutions than [`Self::answers`]. If so, a drawing of several calls
    /// them "the first".
    pub fn cut_short(self, is_cut_short: bool) -> Self {
        Self { is_cut_short, ..self }
    }

    /// Sets the edge of a printed cell, in millimetres. The default is 20.
    pub fn cell(self, millimetres: f64) -> Self {
        Self { cell: Some(millimetres), ..self }
    }

    /// Sets the gap between two printed pieces side by side, in millimetres. The default is 0.2.
    pub fn clearance(self, millimetres: f64) -> Self {
        Self { clearance: Some(millimetres), ..self }
    }

    /// Says whether the format suits the subject and the settings, before any search is spent on it.
    ///
    /// # Errors
    /// If it cannot hold the subject, or has no use for a setting.
    pub fn suits(&self, format: ExportFormat) -> Result<(), Error> {
        use ExportFormat::*;
        let extension = format.extension();
        let (message, remedy) = match self.subject {
            _ if self.objective.is_some() && self.faces.is_some() => {
                ("the program of faces has an objective of its own".into(), "leave the objective out")
            }
            _ if self.faces.is_some() && !matches!(format, Lp | Mps | Opb | Pbp) => (
                format!("a .{extension} file cannot hold the program of faces"),
                "write .lp, .mps, .opb or .pbp",
            ),
            _ if self.objective.is_some() && !matches!(format, Lp | Mps | Opb | Pbp) => (
                format!("a .{extension} file has no objective"),
                "leave the objective out, or write .lp, .mps or .opb",
            ),
            _ if self.cell.or(self.clearance).is_some() && !matches!(format, Stl | ThreeMf) => (
                format!("a .{extension} file has no cell size or clearance"),
                "leave them out, or write .stl or .3mf",
            ),
            Subject::Net(..) | Subject::Life(_) if !matches!(format, Svg | Html) => {
                let subject = if matches!(self.subject, Subject::Net(..)) { "net" } else { "Life pattern" };
                (format!("a {subject} cannot be exported as a .{extension} file"), "write .svg or .html")
            }
            Subject::Puzzle(puzzle @ Puzzle::Program(_)) => match (format, self.objective) {
                (Lp | Mps | Opb | Pbp, objective) => {
                    return require_suited(puzzle, objective.unwrap_or(Objective::Stated));
                }
                _ => (
                    format!("an integer program cannot be exported as a .{extension} file"),
                    "write .lp, .mps, .opb or .pbp",
                ),
            },
            Subject::Puzzle(Puzzle::Cover(_)) if matches!(format, Glb | Html) => {
                (format!("a matrix has no shapes to put in a .{extension} file"), "draw it as .svg")
            }
            _ => return Ok(()),
        };
        Err(Error::input(message, remedy))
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
    /// As [`Self::suits`], or if there is no solution to draw, the puzzle is too large, a limit is reached,
    /// or the stream fails.
    pub fn write(&self, format: ExportFormat, mut out: impl Write) -> Result<(), Error> {
        self.suits(format)?;
        let written = match self.subject {
            Subject::Puzzle(puzzle) => {
                let settings = self.solver.map_or_else(|| Solver::new().start(), Solver::start);
                return Limited::fill(out, &settings, |out| {
                    self.write_puzzle(puzzle, format, &settings, out)
                });
            }
            Subject::Net(map, size) => drawing::net(map, size, format, self.title)?,
            Subject::Life(generations) => drawing::life(generations, format, self.title)?,
        };
        out.write_all(written.as_bytes()).and_then(|()| out.flush()).map_err(unwritable)
    }

    fn write_puzzle(
        &self,
        puzzle: &Puzzle,
        format: ExportFormat,
        settings: &Settings,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        use ExportFormat::*;
        let problem = Problem { puzzle, description: self.description, objective: self.objective };
        let written = match format {
            Pbp => {
                return match self.faces {
                    Some(unique) => faces::program::prove(puzzle, unique, settings, out),
                    None => veripb::write_optimum(puzzle, problem.objective(), settings, out),
                };
            }
            Dlx => problem.write_matrix(&*compile(puzzle, settings)?, out),
            Lp | Mps | Opb => match (self.faces, puzzle) {
                (None, Puzzle::Program(program)) => {
                    let own = if format == Opb { program.as_binary()? } else { program.as_ref().clone() };
                    problem.write_stated(format, program, own, out)
                }
                (Some(unique), _) => {
                    let (program, meanings) = faces::program::state(puzzle, unique, settings)?;
                    let note = format!("objective: the most faces under the reading {}", unique.name());
                    problem.write_annotated(format, &program, &note, empty(), meanings.into_iter(), out)
                }
                (None, _) => problem.write_program(format, &*compile(puzzle, settings)?, out),
            },
            Toml => {
                let packing = packing(puzzle, format)?;
                let turned = upright::packing(packing);
                out.write_all(
                    toml_model::write(turned.as_ref().unwrap_or(packing), self.description).as_bytes(),
                )
            }
            Xmpuzzle => out.write_all(&xmpuzzle::write(packing(puzzle, format)?, self.description)?),
            Svg | Glb | Html => out.write_all(&drawing::solutions(
                puzzle,
                self.answers,
                self.is_cut_short,
                format,
                self.title,
            )?),
            Stl => solid::stl(&self.prints(packing(puzzle, format)?)?, out),
            ThreeMf => solid::three_mf(&self.prints(packing(puzzle, format)?)?, self.title, out),
        };
        written.and_then(|()| out.flush()).map_err(unwritable)
    }

    fn prints(&self, packing: &Packing) -> Result<Vec<Print>, Error> {
        let (cell, clearance) = (self.cell.unwrap_or(CELL), self.clearance.unwrap_or(CLEARANCE));
        if !(1.0..=1000.0).contains(&cell) {
            return Err(Error::input(format!("a cell cannot be {cell} mm"), "give it from 1 to 1000 mm"));
        }
        // Tetrahedra are thin beside the cube that they are cut from.
        let (parts, part) = if matches!(Tile::of(packing.grid).tiling().form, Form::Tetrahedra(_)) {
            (20.0, "a twentieth")
        } else {
            (4.0, "a quarter")
        };
        if !(0.0..=cell / parts).contains(&clearance) {
            let remedy = format!("give it from 0 to {} mm, {part} of the cell", cell / parts);
            return Err(Error::input(format!("the clearance cannot be {clearance} mm"), remedy));
        }
        lay_out(packing, cell, clearance)
    }
}

fn packing(puzzle: &Puzzle, format: ExportFormat) -> Result<&Packing, Error> {
    let Puzzle::Packing(packing) = puzzle else {
        let extension = format.extension();
        let message = match puzzle {
            Puzzle::Cover(_) => format!("a matrix has no shapes to put in a .{extension} file"),
            _ => format!("only a packing can be exported as a .{extension} file"),
        };
        return Err(Error::input(message, "write it as .dlx, .lp, .mps or .opb"));
    };
    Ok(packing)
}
