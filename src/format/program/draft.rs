//! A program in decimals, as its file states it, and its conversion to integers.

use crate::model::limits::{COEFFICIENT, NUMBER};
use crate::model::{Decimal, Error, Program, Row, Sense};
use itertools::Itertools;
use rustc_hash::FxHashMap;

pub const ONLY_LINEAR: &str =
    "only linear programs in integers are solved; give this one to a general solver";
/// The most that the coefficients of a row may add up to, so that its sum fits in 128 bits with room to spare.
const MOST_TOTAL: u128 = 1 << 71;

type Terms = Vec<(usize, i64)>;

/// A bound or a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Finite(Decimal),
    /// With this sign.
    Infinite(i128),
}

impl End {
    pub const BELOW: Self = Self::Infinite(-1);
    pub const ABOVE: Self = Self::Infinite(1);

    /// As in other solvers, anything from 10^20 on is infinite.
    pub fn parse(word: &str) -> Result<Self, Error> {
        match word.parse::<f64>() {
            Ok(value) if value.abs() >= 1e20 => Ok(Self::Infinite(value.signum() as i128)),
            _ => word.parse().map(Self::Finite),
        }
    }

    pub fn times(self, sign: i128) -> Self {
        match self {
            Self::Finite(number) => Self::Finite(number.times(sign)),
            Self::Infinite(own) => Self::Infinite(sign * own),
        }
    }

    pub fn plus(self, other: Decimal) -> Option<Self> {
        if let Self::Finite(number) = self { number.plus(other).map(Self::Finite) } else { Some(self) }
    }
}

pub struct Variable<'a> {
    pub name: String,
    /// Where the file first names it.
    pub place: &'a str,
    pub min: End,
    pub max: End,
    pub is_integer: bool,
    pub is_binary: bool,
}

/// A sum of terms and a constant. A variable may have several terms.
#[derive(Default)]
pub struct Sum {
    pub terms: Vec<(usize, Decimal)>,
    pub constants: Vec<Decimal>,
}

pub struct Constraint<'a> {
    pub name: Option<&'a str>,
    pub place: &'a str,
    pub sum: Sum,
    pub min: End,
    pub max: End,
}

pub struct Draft<'a> {
    pub text: &'a str,
    pub sense: Sense,
    pub objective: (Sum, &'a str),
    pub variables: Vec<Variable<'a>>,
    pub rows: Vec<Constraint<'a>>,
    pub warnings: Vec<Error>,
    places: FxHashMap<String, usize>,
}

impl<'a> Draft<'a> {
    pub fn new(text: &'a str) -> Self {
        let (variables, rows, warnings, places) = Default::default();
        Self {
            text,
            sense: Sense::Minimise,
            objective: (Sum::default(), &text[..0]),
            variables,
            rows,
            warnings,
            places,
        }
    }

    pub fn error(&self, place: &str, message: impl Into<String>, remedy: impl Into<String>) -> Error {
        Error::input(message, remedy).at_part(self.text, place)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    /// A new variable is continuous, from 0 up.
    pub fn variable(&mut self, name: &str, place: &'a str) -> usize {
        self.find(name).unwrap_or_else(|| {
            let (min, max) = (End::Finite(Decimal::default()), End::ABOVE);
            self.places.insert(name.to_owned(), self.variables.len());
            self.variables.push(Variable {
                name: name.to_owned(),
                place,
                min,
                max,
                is_integer: false,
                is_binary: false,
            });
            self.variables.len() - 1
        })
    }

    /// Renumbers the variables in the order of their keys. They can no longer be found by name.
    pub fn sort_variables(&mut self, key: impl Fn(&str) -> usize) {
        let sorted = self.variables.drain(..).enumerate().sorted_by_cached_key(|(_, own)| key(&own.name));
        let mut places = vec![0; sorted.len()];
        for (old, variable) in sorted {
            places[old] = self.variables.len();
            self.variables.push(variable);
        }
        let sums = self.rows.iter_mut().map(|row| &mut row.sum).chain([&mut self.objective.0]);
        sums.flat_map(|sum| &mut sum.terms).for_each(|term| term.0 = places[term.0]);
    }

    /// `declare` says how the format makes a variable an integer.
    pub fn finish(mut self, declare: &str) -> Result<(Program, Vec<Error>), Error> {
        let is_whole = |end| matches!(end, End::Finite(Decimal { places: 0, .. }));
        let is_continuous = |own: &&Variable| !(own.is_integer || own.min == own.max && is_whole(own.min));
        if let Some(first) = self.variables.iter().find(is_continuous) {
            let others = match self.variables.iter().filter(is_continuous).count() - 1 {
                0 => String::new(),
                count => format!(", like {count} more"),
            };
            let message = format!(
                "the variable `{:.60}` is continuous{others}, and only integer programs are solved",
                first.name
            );
            return Err(self.error(
                first.place,
                message,
                format!("if it is meant to be an integer, {declare}"),
            ));
        }
        let mut program = Program::new(self.sense);
        let (terms, constant, decimals) =
            self.integers(&self.objective.0, true, "the objective", self.objective.1)?;
        let constant = constant.scaled(decimals).filter(|constant| constant.abs() < 1 << 100);
        program.constant = constant.ok_or_else(|| self.too_long("the objective", self.objective.1))?;
        (program.objective, program.decimals) = (vec![0; self.variables.len()], decimals);
        terms.into_iter().for_each(|(variable, cost)| program.objective[variable] = cost);
        for (index, row) in self.rows.iter().enumerate() {
            let name = row.name.map_or_else(|| format!("r{index}"), str::to_owned);
            let what = format!("row `{name:.60}`");
            let (terms, constant, decimals) = self.integers(&row.sum, false, &what, row.place)?;
            let side = |end: End, sign| inward(end.plus(constant.times(-1))?, sign, decimals, COEFFICIENT);
            let (min, max) =
                side(row.min, -1).zip(side(row.max, 1)).ok_or_else(|| self.too_long(&what, row.place))?;
            program.rows.push(Row { terms, min, max });
            program.row_names.push((name, decimals));
        }
        for (index, variable) in std::mem::take(&mut self.variables).into_iter().enumerate() {
            let Variable { name, place, is_binary, .. } = variable;
            let Some((min, max)) =
                inward(variable.min, -1, 0, NUMBER).zip(inward(variable.max, 1, 0, NUMBER))
            else {
                let message = format!("a bound of `{name:.60}` is beyond 10^15 in size");
                return Err(self.error(place, message, "leave it out, or write `1e30` for none"));
            };
            let widest = if is_binary { (0, 1) } else { (i64::MIN, i64::MAX) };
            let (min, max) = (min.unwrap_or(widest.0).max(widest.0), max.unwrap_or(widest.1).min(widest.1));
            program.domains.push((min, max.max(min)));
            if min > max {
                let message =
                    format!("no integer lies within the bounds of `{name:.60}`, so there is no solution");
                self.warnings.push(self.error(place, message, "a lower bound is 0 unless another is given"));
                program.rows.push(Row { terms: vec![(index, 1)], min: None, max: Some(max) });
                program.row_names.push((format!("the upper bound of {name}"), 0));
            }
            program.names.push(name);
        }
        Ok((program, self.warnings))
    }

    /// The terms of a sum times a power of ten that makes them whole, its constant, and that power.
    fn integers(
        &self,
        sum: &Sum,
        scales_constant: bool,
        what: &str,
        place: &str,
    ) -> Result<(Terms, Decimal, u32), Error> {
        let convert = || {
            let constant = sum.constants.iter().try_fold(Decimal::default(), |sum, &own| sum.plus(own))?;
            let groups = sum.terms.iter().sorted_by_key(|term| term.0).chunk_by(|term| term.0);
            let add = |sum: Decimal, term: &(usize, Decimal)| sum.plus(term.1);
            let terms =
                groups.into_iter().map(|(at, mut own)| Some((at, own.try_fold(Decimal::default(), add)?)));
            let terms: Vec<(usize, Decimal)> = terms.collect::<Option<_>>()?;
            let places =
                terms.iter().map(|term| term.1.places).chain(scales_constant.then_some(constant.places));
            let decimals = places.max().unwrap_or(0);
            let whole = |own: Decimal| own.scaled(decimals).filter(|own| own.abs() <= COEFFICIENT.into());
            let terms = terms
                .into_iter()
                .filter(|term| term.1.digits != 0)
                .map(|(at, own)| Some((at, whole(own)? as i64)));
            let terms: Terms = terms.collect::<Option<_>>()?;
            let total: u128 = terms.iter().map(|term| u128::from(term.1.unsigned_abs())).sum();
            (total <= MOST_TOTAL).then_some((terms, constant, decimals))
        };
        convert().ok_or_else(|| self.too_long(what, place))
    }

    fn too_long(&self, what: &str, place: &str) -> Error {
        let message = format!("the numbers of {what} need more than 18 digits to be exact on one scale");
        self.error(place, message, "round them to fewer decimals, or scale the largest down")
    }
}

/// The nearest integer on the allowed side of a lower (-1) or an upper (1) end, if it is at most `most` in size. The
/// inner option is none for an open end.
fn inward(end: End, sign: i128, places: u32, most: i64) -> Option<Option<i64>> {
    match end {
        End::Infinite(own) => (own == sign).then_some(None),
        End::Finite(number) => {
            let (floor, ceiling) = number.rounded(places)?;
            let whole = if sign > 0 { floor } else { ceiling };
            (whole.abs() <= most.into()).then_some(Some(whole as i64))
        }
    }
}
