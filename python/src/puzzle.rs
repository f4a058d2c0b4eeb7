//! A puzzle, with the caller's numbering of its options.

use crate::errors::{named, raised};
use crate::packing::PackingLists;
use crate::results;
use crate::waiting::patiently;
use pyo3::prelude::*;
use std::sync::Arc;
use tenfold::{
    Answer, Cover, Entry, Error, Export, ExportFormat, Ink, Model, Models, Rule, Saved, SavedAnswers,
};

#[pyclass(frozen, module = "tenfold._native")]
#[derive(Clone)]
pub struct Puzzle {
    pub inner: tenfold::Puzzle,
    /// What else its file says, if it has one.
    pub model: Option<Arc<Model>>,
    /// The caller's number for each option, in rising order, if any option was dropped or they have names.
    numbers: Option<Arc<[usize]>>,
    /// The name for each of those numbers, if they have names.
    labels: Arc<[String]>,
}

/// The fields of `tenfold._matrix.Matrix`.
#[derive(FromPyObject)]
pub struct Matrix {
    names: Vec<String>,
    bounds: Vec<Option<(u32, u32)>>,
    colours: Vec<String>,
    /// The item and the colour of each kind of entry. Options are lists of positions in this.
    entries: Vec<(usize, Option<usize>)>,
    options: Vec<Vec<u32>>,
    costs: Option<Vec<String>>,
    numbers: Option<Vec<usize>>,
    labels: Vec<String>,
}

#[pymethods]
impl Puzzle {
    /// Reads a file's bytes. The warnings come with it.
    #[staticmethod]
    fn parse(
        py: Python<'_>,
        data: &[u8],
        name: String,
        problem: Option<usize>,
        format: Option<String>,
        block: String,
    ) -> PyResult<(Self, Vec<String>)> {
        let data = data.to_vec();
        patiently(py, move || {
            let format = format.map(|format| format.parse()).transpose()?;
            let mut models = Models::from_reader_as(&data[..], &name, format)
                .map_err(|error| with_keyword(error, &name))?
                .blocking(&block);
            if problem.is_none() && models.has_several() {
                let remedy = "choose one with `problem=N`, counting from 1";
                return Err(Error::input("the file holds several puzzles", remedy).in_file(&name));
            }
            let model = models.problem(problem.unwrap_or(1))?;
            let warnings = model.warnings.iter().cloned().chain(model.puzzle.warnings());
            let warnings = warnings.map(|warning| warning.in_file(&name).to_string()).collect();
            Ok((Self::new(model.puzzle.clone(), Some(model)), warnings))
        })
    }

    #[staticmethod]
    fn from_matrix(py: Python<'_>, matrix: Matrix) -> PyResult<Self> {
        patiently(py, || {
            let puzzle = Self::new(matrix.cover()?.into(), None);
            Ok(Self { numbers: matrix.numbers.map(Arc::from), labels: matrix.labels.into(), ..puzzle })
        })
    }

    /// The warnings come with it.
    #[staticmethod]
    fn from_packing(py: Python<'_>, lists: PackingLists) -> PyResult<(Self, Vec<String>)> {
        let grid = named("grid", &lists.grid, tenfold::Grid::ALL, tenfold::Grid::name)?;
        patiently(py, move || {
            let puzzle = Self::new(lists.packing(grid)?.into(), None);
            let warnings = puzzle.inner.warnings().iter().map(Error::to_string).collect();
            Ok((puzzle, warnings))
        })
    }

    /// The same, where only what comes apart is a solution.
    fn coming_apart(&self) -> PyResult<Self> {
        let mut model = Arc::unwrap_or_clone(results::model(self));
        model.puzzle = self.inner.coming_apart().map_err(raised)?;
        Ok(Self::new(model.puzzle.clone(), Some(model)))
    }

    #[getter]
    fn is_matrix(&self) -> bool {
        matches!(self.inner, tenfold::Puzzle::Cover(_))
    }

    /// The names of the variables, if it is a program.
    #[getter]
    fn variables(&self) -> Option<Vec<String>> {
        let tenfold::Puzzle::Program(program) = &self.inner else { return None };
        Some(program.names().map(String::from).collect())
    }

    /// Draws an answer, given as JSON, as text.
    fn draw(&self, answer: &str) -> PyResult<String> {
        let answer = self.read_answer(answer).map_err(raised)?;
        let drawing = self.inner.draw(&answer, Ink::Plain);
        Ok(match self.outward(answer) {
            Answer::Options(numbers) if self.numbers.is_some() && !numbers.is_empty() => {
                let items = drawing.lines().map(|line| line.split_once(':').map_or(line, |(_, items)| items));
                let line = |(&number, items)| format!("{}:{items}\n", label(&self.labels, number));
                numbers.iter().zip(items).map(line).collect()
            }
            _ => drawing,
        })
    }

    /// Draws it as SVG, unless it is a program's, or that would show other numbers than the caller's.
    fn svg(&self, py: Python<'_>, answer: &str) -> PyResult<Option<String>> {
        if self.numbers.is_some() || matches!(self.inner, tenfold::Puzzle::Program(_)) {
            return Ok(None);
        }
        let (puzzle, answers) = (self.inner.clone(), [self.read_answer(answer).map_err(raised)?]);
        patiently(py, move || {
            let mut drawing = Vec::new();
            Export::new(&puzzle)
                .title("Solution")
                .answers(&answers)
                .write(ExportFormat::Svg, &mut drawing)?;
            Ok(Some(String::from_utf8_lossy(&drawing).into_owned()))
        })
    }
}

impl Puzzle {
    fn new(inner: tenfold::Puzzle, model: Option<Model>) -> Self {
        Self { inner, model: model.map(Arc::new), numbers: None, labels: Arc::default() }
    }

    /// One of our answers, in the caller's numbers.
    pub fn outward(&self, answer: Answer) -> Answer {
        match (&self.numbers, answer) {
            (Some(numbers), Answer::Options(options)) => {
                Answer::Options(options.into_iter().map(|option| numbers[option]).collect())
            }
            (_, answer) => answer,
        }
    }

    /// One of the caller's answers in our numbers, or its flaw.
    pub fn inward(&self, answer: Answer) -> Result<Answer, String> {
        let (Some(numbers), Answer::Options(options)) = (&self.numbers, &answer) else { return Ok(answer) };
        let mut is_chosen = vec![false; numbers.len()];
        let ours = |option: &usize| match numbers.binary_search(option) {
            Ok(ours) if std::mem::replace(&mut is_chosen[ours], true) => {
                Err(format!("option {} is chosen twice", label(&self.labels, *option)))
            }
            Ok(ours) => Ok(ours),
            Err(_) => Err(format!("there is no option {} with a primary item", label(&self.labels, *option))),
        };
        options.iter().map(ours).collect::<Result<_, _>>().map(Answer::Options)
    }

    fn read_answer(&self, json: &str) -> Result<Answer, Error> {
        let answer = match SavedAnswers::new(json.as_bytes())?.next().transpose()? {
            Some((_, Saved::Solution(answer))) => self.inward(answer),
            _ => Err("this is no solution".into()),
        };
        answer.map_err(|flaw| Error::input(flaw, "draw only solutions"))
    }
}

/// How the caller knows an option.
fn label(labels: &[String], number: usize) -> String {
    labels.get(number).cloned().unwrap_or_else(|| number.to_string())
}

/// Names Python's `format` argument where a remedy names the command line's `--as`.
fn with_keyword(error: Error, file: &str) -> Error {
    if !error.remedy().contains("`--as ") {
        return error;
    }
    let part = |part: &str| part.strip_prefix("--as ").map_or(part.into(), |name| format!("format='{name}'"));
    let remedy = error.remedy().split('`').map(part).collect::<Vec<_>>().join("`");
    Error::input(error.message(), remedy).in_file(file)
}

impl Matrix {
    fn cover(&self) -> Result<Cover, Error> {
        let mut cover = Cover::builder();
        let rules = self
            .bounds
            .iter()
            .map(|bounds| bounds.map_or(Rule::Secondary, |(min, max)| Rule::Primary { min, max }));
        let items = self.names.iter().zip(rules).map(|(name, rule)| cover.item(name, rule));
        let items = items.collect::<Result<Vec<_>, _>>()?;
        let colours: Vec<_> = self.colours.iter().map(|name| cover.colour(name)).collect();
        let entry = |&(item, colour): &(usize, Option<usize>)| {
            colour.map_or(items[item].into(), |colour| items[item].coloured(colours[colour]))
        };
        let entries: Vec<Entry> = self.entries.iter().map(entry).collect();
        for (index, option) in self.options.iter().enumerate() {
            let option = option.iter().map(|&entry| entries[entry as usize]);
            let added = match &self.costs {
                Some(costs) => {
                    costs[index].parse().and_then(|cost| cover.option_with_decimal_cost(option, cost))
                }
                None => cover.option(option),
            };
            let number = self.numbers.as_ref().map_or(index, |numbers| numbers[index]);
            added.map_err(|error| error.in_file(&format!("option {}", label(&self.labels, number))))?;
        }
        Ok(cover.build())
    }
}

#[pyfunction]
pub fn builtin_names() -> Vec<&'static str> {
    Model::builtin_names().collect()
}

#[pyfunction]
pub fn builtin_text(name: &str) -> PyResult<&'static str> {
    Model::builtin_text(name).map_err(raised)
}
