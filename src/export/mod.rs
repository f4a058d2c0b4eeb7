//! A puzzle in another program's format, its solutions as drawings, and its pieces to print.

mod booklet;
mod challenges;
mod drawing;
mod format;
mod limited;
mod printing;
mod problem;

pub use format::ExportFormat;

use crate::compile::compile;
use crate::format::{Model, toml_model, xmpuzzle};
use crate::model::net::{BoxSize, NetMap};
use crate::model::{Answer, Error, Objective, Packing, Puzzle, Uniqueness};
use crate::run::Solver;
use crate::run::optimize::puzzle::require_suited;
use crate::run::optimize::veripb;
use crate::store::atomic::{unwritable, write_atomically};
use crate::topics::faces;
use crate::topics::life::generation::Generation;
use crate::view::paper::Paper;
use crate::view::scene::bed::Print;
use crate::view::upright;
use limited::Limited;
use printing::Printing;
use problem::Problem;
use std::ffi::OsStr;
use std::io::Write;
use std::iter::empty;
use std::path::{Path, PathBuf};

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
    is_unsolved: bool,
    paper: Option<Paper>,
    printing: Printing,
}

#[derive(Clone, Copy, Debug)]
enum Subject<'a> {
    Puzzle(&'a Puzzle),
    Net(&'a NetMap, Option<BoxSize>),
    Life(&'a [Generation]),
    Booklet(&'a [Model]),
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

    /// Packings as a booklet in PDF, each under its number and its label.
    pub fn booklet(models: &'a [Model]) -> Self {
        Self::of(Subject::Booklet(models), "Puzzles")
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
            is_unsolved: false,
            paper: None,
            printing: Printing::default(),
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

    /// Chooses the solver, and so the limits, for compiling and writing a puzzle, and for the searches that a
    /// drawing, a proof or a program of faces needs.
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
        Self { printing: Printing { cell: Some(millimetres), ..self.printing }, ..self }
    }

    /// Sets the gap between two printed pieces side by side, in millimetres. The default is 0.2.
    pub fn clearance(self, millimetres: f64) -> Self {
        Self { printing: Printing { clearance: Some(millimetres), ..self.printing }, ..self }
    }

    /// Sets the width and the depth of the printer's bed, in millimetres. Pieces that need more get further files.
    pub fn bed(self, millimetres: [f64; 2]) -> Self {
        Self { printing: Printing { bed: Some(millimetres), ..self.printing }, ..self }
    }

    /// Gives each printed piece a file of its own, with its copies.
    pub fn split(self, is_split: bool) -> Self {
        Self { printing: Printing { is_split, ..self.printing }, ..self }
    }

    /// Has SVG show a packing as it is posed: its target, the pieces given and those left. A booklet gets no solutions.
    pub fn unsolved(self, is_unsolved: bool) -> Self {
        Self { is_unsolved, ..self }
    }

    /// Sets the paper of a booklet. The default is A4.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper: Some(paper), ..self }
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
            _ if self.printing != Printing::default() && !matches!(format, Stl | ThreeMf) => (
                format!("a .{extension} file has no cell size, clearance, bed or parts"),
                "leave them out, or write .stl or .3mf",
            ),
            _ if self.paper.is_some() && format != Pdf => {
                (format!("a .{extension} file has no paper"), "leave it out, or write .pdf")
            }
            _ if self.is_unsolved
                && !(matches!(format, Svg | Pdf)
                    && matches!(self.subject, Subject::Puzzle(_) | Subject::Booklet(_))) =>
            {
                (
                    format!("this .{extension} file cannot show an unsolved puzzle"),
                    "draw a packing as .svg or .pdf",
                )
            }
            Subject::Booklet(_) if format != Pdf => {
                (format!("a booklet cannot be a .{extension} file"), "write .pdf")
            }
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
        self.save_all(path).map(drop)
    }

    /// As [`Self::save`], and gives the paths. Pieces that take several files get a number after the name, as in
    /// `soma-2.stl`.
    ///
    /// # Errors
    /// As [`Self::save`].
    pub fn save_all(&self, path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        let path = path.as_ref();
        let (format, named) =
            (ExportFormat::of_path(path)?, |error: Error| error.in_file(&path.to_string_lossy()));
        let (Subject::Puzzle(puzzle), ExportFormat::Stl | ExportFormat::ThreeMf) = (self.subject, format)
        else {
            return write_atomically(path, |out| self.write(format, out))
                .map(|()| vec![path.into()])
                .map_err(named);
        };
        let plates = self
            .suits(format)
            .and_then(|()| self.printing.plates(packing(puzzle, format)?))
            .map_err(named)?;
        let settings = self.started_solver().start();
        let save = |(suffix, prints): (String, Vec<Print>)| {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.extend([suffix.as_ref(), OsStr::new("."), path.extension().unwrap_or_default()]);
            let path = path.with_file_name(name);
            write_atomically(&path, |out| {
                Limited::fill(out, &settings, |out| printing::write(&prints, format, self.title, out))
            })
            .map_err(|error| error.in_file(&path.to_string_lossy()))?;
            Ok(path)
        };
        plates.into_iter().map(save).collect()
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
                let solver = self.started_solver();
                return Limited::fill(out, &solver.start(), |out| {
                    self.write_puzzle(puzzle, format, &solver, out)
                });
            }
            Subject::Net(map, size) => drawing::net(map, size, format, self.title)?.into(),
            Subject::Life(generations) => drawing::life(generations, format, self.title)?.into(),
            Subject::Booklet(models) => self.booklet_of(models, &self.started_solver())?,
        };
        out.write_all(&written).and_then(|()| out.flush()).map_err(unwritable)
    }

    /// One time limit holds for all the work of an export.
    fn started_solver(&self) -> Solver {
        self.solver.cloned().unwrap_or_default().started()
    }

    fn booklet_of(&self, models: &[Model], solver: &Solver) -> Result<Vec<u8>, Error> {
        booklet::write(models, self.title, self.paper.unwrap_or_default(), !self.is_unsolved, solver)
    }

    fn write_puzzle(
        &self,
        puzzle: &Puzzle,
        format: ExportFormat,
        solver: &Solver,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        use ExportFormat::*;
        let settings = &solver.start();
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
            Pdf => {
                let mut model = Model::from(puzzle.clone());
                model.description = self.description.map(str::to_owned);
                out.write_all(&self.booklet_of(&[model], solver)?)
            }
            Svg if self.is_unsolved => {
                out.write_all(booklet::unsolved(puzzle, self.title, solver)?.as_bytes())
            }
            Svg | Glb | Html => out.write_all(&drawing::solutions(
                puzzle,
                self.answers,
                self.is_cut_short,
                format,
                self.title,
                solver,
            )?),
            Stl | ThreeMf => {
                let several = Error::input("the pieces take several files", "save them under a name");
                let [(_, prints)] = &self.printing.plates(packing(puzzle, format)?)?[..] else {
                    return Err(several);
                };
                return printing::write(prints, format, self.title, out);
            }
        };
        written.and_then(|()| out.flush()).map_err(unwritable)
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
