//! An integer program.

use super::{Answer, Error, limits};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Bound, RangeBounds};
use std::sync::atomic::{AtomicU64, Ordering};

/// The least and the greatest value of a variable. An end that is missing is `i64::MIN` or `i64::MAX`.
pub type Domain = (i64, i64);

#[inline(always)]
pub fn is_finite(end: i64) -> bool {
    end != i64::MIN && end != i64::MAX
}

/// A variable of one [`Program`], and of the clones that are made of it afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable {
    index: usize,
    /// No other variable of any program has it.
    serial: u64,
}

impl Variable {
    /// The variable's position in a solution.
    pub fn index(self) -> usize {
        self.index
    }
}

/// The variables that a program has handed out, in order, and their names. They have no part in whether two programs are equal.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Issued {
    variables: Vec<Variable>,
    names: BTreeSet<String>,
}

impl PartialEq for Issued {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Issued {
    fn add(&mut self, index: usize) -> Variable {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let variable = Variable { index, serial: NEXT.fetch_add(1, Ordering::Relaxed) };
        self.variables.push(variable);
        variable
    }

    fn contains(&self, variable: Variable) -> bool {
        self.variables.binary_search(&variable).is_ok()
    }
}

/// Which way the objective should go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// As large as possible.
    Maximise,
    /// As small as possible.
    Minimise,
}

impl Sense {
    /// The factor that turns the objective into one to maximise.
    pub(crate) fn sign(self) -> i128 {
        match self {
            Self::Maximise => 1,
            Self::Minimise => -1,
        }
    }

    pub(crate) fn prefers(self, value: i128, other: i128) -> bool {
        value.cmp(&other) as i128 == self.sign()
    }
}

/// `min <= the sum of coefficient * variable <= max`, with each variable at most once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub terms: Vec<(usize, i64)>,
    pub min: Option<i64>,
    pub max: Option<i64>,
}

/// Integer variables, linear rows and a linear objective.
///
/// In code the coefficients are integers. A [`Model`](crate::Model) read from an LP, MPS or OPB file may have decimals.
///
/// ```
/// use tenfold::{Program, Sense, Solver, Status};
///
/// let mut program = Program::new(Sense::Maximise);
/// let x = program.variable(0..=10, 3)?; // adds 3x to the objective
/// let y = program.variable(0..=10, 2)?;
/// program.row([(x, 2), (y, 1)], ..=7)?;
/// program.row([(x, 1), (y, 3)], ..=9)?;
///
/// let best = Solver::new().optimize_program(&program)?;
/// assert_eq!((best.status, best.value), (Status::Optimal, Some(11)));
/// assert_eq!(best.solution, Some(vec![3, 1]));
/// assert_eq!(program.solutions().count(), 12);
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub(crate) sense: Sense,
    pub(crate) domains: Vec<Domain>,
    /// The objective has these coefficients and this constant, over 10 to the power `decimals`.
    pub(crate) objective: Vec<i64>,
    pub(crate) constant: i128,
    pub(crate) decimals: u32,
    pub(crate) rows: Vec<Row>,
    /// Those of the first variables. The others are named after their positions.
    pub(crate) names: Vec<String>,
    /// Likewise for the rows, each with the power of ten by which its numbers were multiplied.
    pub(crate) row_names: Vec<(String, u32)>,
    pub(crate) issued: Issued,
}

impl Program {
    /// A program with no variables.
    pub fn new(sense: Sense) -> Self {
        Self {
            sense,
            domains: Vec::new(),
            objective: Vec::new(),
            constant: 0,
            decimals: 0,
            rows: Vec::new(),
            names: Vec::new(),
            row_names: Vec::new(),
            issued: Issued::default(),
        }
    }

    /// Takes the most of so many 0-1 variables, and at most one of each clique.
    pub(crate) fn set_packing(variables: usize, cliques: impl Iterator<Item = Vec<usize>>) -> Self {
        let row = |clique: Vec<usize>| Row {
            terms: clique.into_iter().map(|variable| (variable, 1)).collect(),
            min: None,
            max: Some(1),
        };
        Self {
            domains: vec![(0, 1); variables],
            objective: vec![1; variables],
            rows: cliques.map(row).collect(),
            ..Self::new(Sense::Maximise)
        }
    }

    /// Adds a variable that takes the given values, such as `0..=1`, `0..` or `..`, and has this coefficient in the
    /// objective. Its name is `x` and its position.
    ///
    /// # Errors
    /// If the range is empty, or a number is beyond 10^15 in size.
    pub fn variable(&mut self, values: impl RangeBounds<i64>, objective: i64) -> Result<Variable, Error> {
        let (min, max) = ends(&values)?;
        let (min, max) = (min.unwrap_or(i64::MIN), max.unwrap_or(i64::MAX));
        if min > max {
            return Err(Error::input(
                format!("the range {min}..={max} is empty"),
                "give the smaller bound first",
            ));
        }
        let scaled = 10i128.checked_pow(self.decimals).and_then(|power| power.checked_mul(objective.into()));
        self.objective.push(in_range(scaled.unwrap_or(i128::MAX))?);
        self.domains.push((min, max));
        Ok(self.issued.add(self.domains.len() - 1))
    }

    /// As [`Self::variable`], with a name for answers and exports.
    ///
    /// # Errors
    /// As [`Self::variable`], or if the name is empty or taken. `x` with a number is taken, but for the position's own.
    pub fn named_variable(
        &mut self,
        name: impl Into<String>,
        values: impl RangeBounds<i64>,
        objective: i64,
    ) -> Result<Variable, Error> {
        let (name, index) = (name.into(), self.domains.len());
        let position = name.strip_prefix('x').and_then(|digits| digits.parse::<usize>().ok());
        let is_reserved =
            position.is_some_and(|position| position != index && name == format!("x{position}"));
        if self.issued.names.is_empty() {
            self.issued.names.extend(self.names.iter().cloned());
        }
        if name.is_empty() || is_reserved || self.issued.names.contains(&name) {
            return Err(Error::input(format!("the name `{name}` is not free"), "give each variable its own"));
        }
        let variable = self.variable(values, objective)?;
        self.names.extend((self.names.len()..index).map(|position| format!("x{position}")));
        self.issued.names.insert(name.clone());
        self.names.push(name);
        Ok(variable)
    }

    /// Requires the sum of `coefficient * variable` to lie in `allowed`, such as `..=1`, `2..` or `5..=5`.
    ///
    /// # Errors
    /// If a variable belongs to another program, or a number is beyond 10^15 in size.
    pub fn row(
        &mut self,
        terms: impl IntoIterator<Item = (Variable, i64)>,
        allowed: impl RangeBounds<i64>,
    ) -> Result<(), Error> {
        let mut sums = BTreeMap::<usize, i64>::new();
        for (variable, coefficient) in terms {
            if !self.issued.contains(variable) {
                let message = "the row names a variable of another program";
                return Err(Error::input(message, "use only what this program returned"));
            }
            let sum = sums.entry(variable.index).or_default();
            *sum = in_range(i128::from(*sum) + i128::from(coefficient))?;
        }
        let (min, max) = ends(&allowed)?;
        let terms = sums.into_iter().filter(|&(_, coefficient)| coefficient != 0).collect();
        self.rows.push(Row { terms, min, max });
        Ok(())
    }

    /// The names of the variables, in the order of a solution's values.
    pub fn names(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        (0..self.domains.len()).map(|variable| self.name(variable))
    }

    pub(crate) fn name(&self, variable: usize) -> Cow<'_, str> {
        self.names.get(variable).map_or_else(|| format!("x{variable}").into(), Cow::from)
    }

    pub(crate) fn row_name(&self, row: usize) -> Cow<'_, str> {
        self.row_names.get(row).map_or_else(|| format!("r{row}").into(), |(name, _)| name.into())
    }

    pub(crate) fn row_decimals(&self, row: usize) -> u32 {
        self.row_names.get(row).map_or(0, |&(_, decimals)| decimals)
    }

    /// The objective's coefficients, negated if less is better.
    pub(crate) fn scores(&self) -> impl Iterator<Item = i64> {
        self.objective.iter().map(|&cost| self.sense.sign() as i64 * cost)
    }

    pub(crate) fn answer(&self, values: &[i64]) -> Answer {
        Answer::Variables(self.names().map(Cow::into_owned).zip(values.iter().copied()).collect())
    }

    /// The same with no names, and an objective in integers with no constant.
    pub(crate) fn bare(&self) -> Self {
        let (domains, objective, rows) = (self.domains.clone(), self.objective.clone(), self.rows.clone());
        Self { domains, objective, rows, ..Self::new(self.sense) }
    }

    pub(crate) fn without_objective(&self) -> Self {
        Self { objective: vec![0; self.domains.len()], decimals: self.decimals, ..self.bare() }
    }

    /// The bare program with every domain from 0 to 1, and a row for each variable that is fixed.
    pub(crate) fn as_binary(&self) -> Result<Self, Error> {
        let mut program = self.bare();
        for (variable, domain) in program.domains.iter_mut().enumerate() {
            let (min, max) = std::mem::replace(domain, (0, 1));
            if min < 0 || max > 1 {
                let message = format!("OPB has only 0-1 variables, and `{}` is not one", self.name(variable));
                return Err(Error::input(
                    message,
                    "write .lp or .mps, or for a proof use `optimize --prove`",
                ));
            }
            program.rows.extend((min == max).then(|| Row {
                terms: vec![(variable, 1)],
                min: Some(min),
                max: Some(max),
            }));
        }
        Ok(program)
    }
}

fn ends(range: &impl RangeBounds<i64>) -> Result<(Option<i64>, Option<i64>), Error> {
    let end = |bound: Bound<&i64>, inward: i128| match bound {
        Bound::Included(&value) => in_range(value.into()).map(Some),
        Bound::Excluded(&value) => in_range(i128::from(value) + inward).map(Some),
        Bound::Unbounded => Ok(None),
    };
    Ok((end(range.start_bound(), 1)?, end(range.end_bound(), -1)?))
}

fn in_range(number: i128) -> Result<i64, Error> {
    if number.abs() <= limits::NUMBER.into() {
        return Ok(number as i64);
    }
    Err(Error::input(format!("the number {number} is beyond 10^15 in size"), "scale the program down"))
}
