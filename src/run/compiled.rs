//! A puzzle that is compiled once, and then asked many questions.

use super::Solver;
use super::burnside::count_compiled;
use super::compilation::Compilation;
use super::find::{find, find_within};
use super::representatives::Representatives;
use super::restriction::Restriction;
use super::solutions::{Filter, MatrixSolutions, Part, Solutions};
use crate::model::{Answer, Counts, Cover, Error, Outcome, Placement, Puzzle, UpTo};
use crate::solve::Settings;
use crate::solve::cover::bits::{Thin, Wanted};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::{self, Group, Listing};
use itertools::Itertools;
use num_bigint::BigUint;
use std::sync::{Arc, OnceLock};

/// A puzzle with its matrix built, ready for any number of questions from any thread. Clones share the matrix.
///
/// Each question has the whole time limit of the solver that compiled it. No question uses a checkpoint.
///
/// ```
/// use tenfold::{Cover, Solver};
///
/// let mut cover = Cover::builder();
/// let (a, b, c) = (cover.primary("a")?, cover.primary("b")?, cover.primary("c")?);
/// for option in [vec![a, b], vec![c], vec![a], vec![b, c], vec![b]] {
///     cover.option(option)?;
/// }
/// let compiled = Solver::new().compile(&cover.build().into())?;
/// assert_eq!(compiled.ask().count()?.complete()?, 3u32.into());
/// assert_eq!(compiled.ask().assume([2]).count()?.complete()?, 2u32.into());
/// assert_eq!(compiled.ask().stop_at(2).count()?.complete()?, 2u32.into());
/// assert_eq!(compiled.ask().assume([0]).ban([1]).find()?, None);
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone)]
pub struct Compiled {
    solver: Solver,
    compilation: Arc<Compilation>,
    /// The matrix with its columns, made for the first question that assumes or bans.
    problem: Arc<OnceLock<Arc<Problem>>>,
    /// Likewise the tables of the thin kernel, if that can answer for the puzzle.
    thin: Arc<OnceLock<Option<Thin>>>,
}

/// A question about the raw solutions of a [`Compiled`] puzzle. Options are numbered as in [`Compiled::cover`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Question<'a> {
    compiled: &'a Compiled,
    assumed: Vec<usize>,
    banned: Vec<usize>,
    most: Option<u64>,
}

impl Solver {
    /// Builds the matrix of a puzzle, for many questions.
    ///
    /// # Errors
    /// If the puzzle is beyond the limits on size, or a limit of the solver stops the building.
    pub fn compile(&self, puzzle: &Puzzle) -> Result<Compiled, Error> {
        let compilation = Compilation::new(puzzle, &self.start())?;
        Ok(Compiled { solver: self.clone(), compilation, problem: Arc::default(), thin: Arc::default() })
    }
}

impl Compiled {
    /// The matrix. For a snake cube that forbids loops, not each of its solutions is one of the puzzle.
    pub fn cover(&self) -> &Cover {
        self.compilation.encoding.cover()
    }

    /// The piece that an option places, and where. None for a hole, and for the options of a matrix or a stack.
    ///
    /// ```
    /// use tenfold::{Model, Solver};
    ///
    /// let soma = Solver::new().compile(&Model::builtin("soma")?.puzzle)?;
    /// let fills_centre = |&option: &usize| {
    ///     soma.placement(option).is_some_and(|placed| placed.piece == "T" && placed.cells.contains(&[1, 1, 1]))
    /// };
    /// let options = (0..soma.cover().options().len()).filter(fills_centre);
    /// // The T never lies on the centre, so banning that loses nothing.
    /// assert_eq!(soma.ask().ban(options).count()?.complete()?, 11520u32.into());
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    pub fn placement(&self, option: usize) -> Option<Placement> {
        self.cover().option(option)?;
        match self.compilation.encoding.answer(&[option as u32]) {
            Answer::Placements(mut placements) => placements.pop(),
            _ => None,
        }
    }

    /// The raw count, and the reduced ones as far as `up_to`.
    ///
    /// # Errors
    /// As [`Solver::count`].
    pub fn count(&self, up_to: UpTo) -> Result<Outcome<Counts>, Error> {
        count_compiled(&self.compilation, up_to, &self.solver.start())
    }

    /// One solution from each class.
    ///
    /// # Errors
    /// As [`Solver::solutions`].
    pub fn solutions(&self, up_to: UpTo) -> Result<Solutions, Error> {
        MatrixSolutions::of_classes(&self.compilation, up_to, Part::First(u64::MAX), &self.solver.start())
            .map(Solutions::from)
    }

    /// The same matrix, for questions with another solver's settings and limits. Nothing is built again.
    #[must_use]
    pub fn with_solver(&self, solver: &Solver) -> Self {
        let Self { compilation, problem, thin, .. } = self;
        Self {
            solver: solver.clone(),
            compilation: compilation.clone(),
            problem: problem.clone(),
            thin: thin.clone(),
        }
    }

    /// Begins a question that assumes nothing.
    pub fn ask(&self) -> Question<'_> {
        Question { compiled: self, assumed: Vec::new(), banned: Vec::new(), most: None }
    }
}

impl std::fmt::Debug for Compiled {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Compiled").finish_non_exhaustive()
    }
}

impl Question<'_> {
    /// Keeps only the solutions that have all of these options.
    pub fn assume(mut self, options: impl IntoIterator<Item = usize>) -> Self {
        self.assumed.extend(options);
        self
    }

    /// Keeps only the solutions that have none of these options.
    pub fn ban(mut self, options: impl IntoIterator<Item = usize>) -> Self {
        self.banned.extend(options);
        self
    }

    /// Ends a count or a listing at this many solutions. With 2, a count tells whether a solution is unique.
    pub fn stop_at(self, solutions: u64) -> Self {
        Self { most: Some(solutions), ..self }
    }

    /// One solution, if there is any. The checker has accepted it.
    ///
    /// # Errors
    /// If an option does not exist, the matrix is beyond the chosen engine, or a limit stops the search.
    pub fn find(&self) -> Result<Option<Answer>, Error> {
        let (compilation, settings) = (&self.compiled.compilation, self.compiled.solver.start());
        if self.is_unrestricted() {
            return find(compilation, &settings).map(Result::ok);
        }
        if let Some(found) = self.briefly(1, &settings, Thin::solutions)?.filter(|_| settings.seed == 0) {
            let answer = |options| compilation.checked(compilation.encoding.answer(options));
            return found.iter().next().map(answer).transpose();
        }
        self.restriction()?.map_or(Ok(None), |restriction| find_within(compilation, &restriction, &settings))
    }

    /// The solutions. The checker accepts each.
    ///
    /// # Errors
    /// If an option does not exist, or the matrix is beyond the chosen engine.
    pub fn solutions(&self) -> Result<Solutions, Error> {
        self.listing().map(Solutions::from)
    }

    fn listing(&self) -> Result<MatrixSolutions, Error> {
        let (settings, most) = (self.compiled.solver.start(), self.most.unwrap_or(u64::MAX));
        if let Some(found) = self.briefly(most, &settings, Thin::solutions)? {
            let source = (Listing::of_found(found, &settings), Filter::Classes(Representatives::all()));
            return Ok(MatrixSolutions::of(&self.compiled.compilation, Some(source), most, &settings));
        }
        let list = |restriction: Restriction| {
            let read = self.compiled.compilation.to_read(most);
            let listing = Listing::of_at_most(read, &restriction.cover, &Group::default(), &settings);
            listing.map(|listing| (listing, Filter::Restricted(restriction)))
        };
        let source = self.restriction()?.map(list).transpose()?;
        Ok(MatrixSolutions::of(&self.compiled.compilation, source, most, &settings))
    }

    /// The number of solutions, or that of [`Self::stop_at`] if there are more.
    ///
    /// # Errors
    /// As [`Self::solutions`].
    pub fn count(&self) -> Result<Outcome<BigUint>, Error> {
        let Compiled { solver, compilation, .. } = self.compiled;
        if self.most.is_none() && self.is_unrestricted() {
            return Ok(self.compiled.count(UpTo::None)?.map(|counts| counts.raw));
        }
        if let Some(count) = self.briefly(self.most.unwrap_or(u64::MAX), &solver.start(), Thin::count)? {
            return Ok(Outcome::Complete(count.into()));
        }
        if self.most.is_none() && compilation.puzzle.side_rule().is_none() {
            let count = |rest: Restriction| cover::count(&rest.cover, &Group::default(), &solver.start());
            return self.restriction()?.map_or(Ok(Outcome::Complete(BigUint::ZERO)), count);
        }
        let (mut solutions, mut found) = (self.listing()?, 0u64);
        let ended = std::iter::from_fn(|| solutions.next_options())
            .try_for_each(|options| options.map(|_| found += 1));
        Outcome::of(ended.map(|()| found.into()), || found.into())
    }

    fn is_unrestricted(&self) -> bool {
        self.assumed.is_empty() && self.banned.is_empty()
    }

    /// The options that are assumed, and those that are banned.
    fn options(&self) -> Result<[Vec<u32>; 2], Error> {
        let count = self.compiled.cover().options().len();
        if let Some(option) = self.assumed.iter().chain(&self.banned).find(|&&option| option >= count) {
            let remedy = format!("the matrix has {count} options, numbered from 0");
            return Err(Error::input(format!("there is no option {option}"), remedy));
        }
        Ok([&self.assumed, &self.banned].map(|all| all.iter().map(|&option| option as u32).collect_vec()))
    }

    /// What the thin kernel says of the first `most` solutions, if it suits the puzzle and is soon done.
    fn briefly<T>(
        &self,
        most: u64,
        settings: &Settings,
        ask: fn(&Thin, Wanted, &Settings) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let (Compiled { compilation, thin, .. }, [assumed, banned]) = (self.compiled, &self.options()?);
        let is_plain = compilation.puzzle.side_rule().is_none() && !compilation.encoding.is_hopeless();
        let tables = || thin.get_or_init(|| Thin::new(self.compiled.cover(), settings)).as_ref();
        Ok((is_plain && Thin::is_allowed(settings))
            .then(tables)
            .flatten()
            .and_then(|thin| ask(thin, Wanted { assumed, banned, most }, settings)))
    }

    /// None if there is plainly no solution.
    fn restriction(&self) -> Result<Option<Restriction>, Error> {
        let (Compiled { compilation, problem, .. }, [assumed, banned]) = (self.compiled, &self.options()?);
        if compilation.encoding.is_hopeless() {
            return Ok(None);
        }
        let problem = problem.get_or_init(|| Arc::new(Problem::new(self.compiled.cover())));
        Ok(Restriction::new(problem, assumed, banned))
    }
}
