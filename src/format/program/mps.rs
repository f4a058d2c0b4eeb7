//! MPS, free and in fixed columns.

use super::draft::{Constraint, Draft, End, ONLY_LINEAR, Sum};
use super::lp::sense;
use crate::format::suggest::nearest;
use crate::model::{Decimal, Error, Program};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// The columns of the six fields of the fixed form, where a name may hold spaces.
const FIELDS: [(usize, usize); 6] = [(1, 3), (4, 12), (14, 22), (24, 36), (39, 47), (49, 61)];
const SECTIONS: [&str; 9] =
    ["NAME", "OBJSENSE", "OBJNAME", "ROWS", "COLUMNS", "RHS", "RANGES", "BOUNDS", "ENDATA"];
const REFUSED: [(&str, &str); 8] = [
    ("SOS", "a special ordered set (SOS)"),
    ("SETS", "a special ordered set (SOS)"),
    ("QUADOBJ", "a quadratic term"),
    ("QMATRIX", "a quadratic term"),
    ("QSECTION", "a quadratic term"),
    ("QCMATRIX", "a quadratic term"),
    ("CSECTION", "a cone"),
    ("INDICATORS", "an indicator constraint"),
];

struct Row<'a> {
    name: &'a str,
    kind: u8,
    sum: Sum,
    side: End,
    range: Option<End>,
}

struct Reader<'a> {
    draft: Draft<'a>,
    rows: Vec<Row<'a>>,
    places: FxHashMap<&'a str, usize>,
    objective: Option<&'a str>,
    is_integer: bool,
    /// For each variable, whether it has been given any bound, and a lower one.
    bounded: Vec<(bool, bool)>,
    /// The name of the set of sides, ranges or bounds that the present section holds.
    set: Option<&'a str>,
}

pub fn read(text: &str) -> Result<(Program, Vec<Error>), Error> {
    let free = Reader::read(text, |line| Some(line.split_whitespace().collect()));
    free.or_else(|error| Reader::read(text, fixed_fields).map_err(|_| error))?.finish()
}

/// The fields that are not blank, unless something stands between two.
fn fixed_fields(line: &str) -> Option<Vec<&str>> {
    let part = |start: usize, end: usize| line.get(start.min(line.len())..end.min(line.len())).map(str::trim);
    let gaps =
        [(0, 0)].into_iter().chain(FIELDS).tuple_windows().map(|(before, after)| part(before.1, after.0));
    gaps.chain([part(FIELDS[5].1, 72)]).all(|gap| gap == Some("")).then_some(())?;
    FIELDS.into_iter().map(|(start, end)| part(start, end)).filter(|field| *field != Some("")).collect()
}

impl<'a> Reader<'a> {
    fn read(text: &'a str, split: fn(&str) -> Option<Vec<&str>>) -> Result<Self, Error> {
        let (rows, places, bounded) = Default::default();
        let mut own = Self {
            draft: Draft::new(text),
            rows,
            places,
            objective: None,
            is_integer: false,
            bounded,
            set: None,
        };
        let mut section = "";
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
            if word.starts_with('*') {
                // This is how PuLP says it.
                let said = word.strip_prefix("*SENSE:").and_then(sense);
                own.draft.sense = said.unwrap_or(own.draft.sense);
                continue;
            }
            let mut headings = SECTIONS.into_iter().chain(REFUSED.map(|refused| refused.0));
            let has_argument = |heading: &str| heading.starts_with(['N', 'O', 'Q']) || heading == "CSECTION";
            let is_early = own.rows.is_empty() && section != "ROWS";
            let heading = headings.find(|heading| {
                word.eq_ignore_ascii_case(heading)
                    && (rest.is_empty() || has_argument(heading) && (is_early || line.starts_with(word)))
            });
            let fields = match heading {
                Some("ENDATA") => return Ok(own),
                Some(heading) => {
                    (section, own.set) = (heading, None);
                    Some(rest.split_whitespace().filter(|_| heading.starts_with('O')).collect())
                }
                None if section.starts_with('O') => Some(vec![word]),
                None => split(line),
            };
            let fields: Vec<&str> = fields.ok_or_else(|| own.malformed(line, "fields in fixed columns"))?;
            let fields = fields
                .into_iter()
                .enumerate()
                .take_while(|(at, field)| *at < 2 || *field != "$")
                .map(|own| own.1);
            own.line(section, line.trim(), &fields.collect_vec())?;
        }
        let end = text.trim_end();
        Err(own.draft.error(&end[end.len()..], "the file has no `ENDATA`", "make sure that it is whole"))
    }

    fn malformed(&self, line: &str, wanted: &str) -> Error {
        self.draft.error(
            line,
            format!("this line should have {wanted}"),
            "put spaces between the fields, and none in a name",
        )
    }

    fn line(&mut self, section: &str, line: &'a str, fields: &[&'a str]) -> Result<(), Error> {
        match (section, fields) {
            (_, []) => {}
            ("OBJSENSE", [word]) => {
                self.draft.sense = sense(word).ok_or_else(|| self.malformed(line, "`MAX` or `MIN`"))?
            }
            ("OBJNAME", [name]) => self.objective = Some(name),
            ("ROWS", &[kind, name]) if kind.len() == 1 && "NLGEnlge".contains(kind) => {
                if self.places.insert(name, self.rows.len()).is_some() {
                    return Err(self.draft.error(
                        name,
                        format!("there are two rows `{name:.60}`"),
                        "rename one",
                    ));
                }
                let (kind, side) = (kind.as_bytes()[0].to_ascii_uppercase(), End::Finite(Decimal::default()));
                self.rows.push(Row { name, kind, sum: Sum::default(), side, range: None });
            }
            ("ROWS", _) => return Err(self.malformed(line, "`N`, `L`, `G` or `E`, and a name")),
            ("COLUMNS", &[.., name, marker, kind])
                if marker.trim_matches('\'') == "MARKER" && kind.parse::<f64>().is_err() =>
            {
                self.is_integer = match kind.trim_matches('\'') {
                    "INTORG" => true,
                    "INTEND" => false,
                    _ => {
                        return Err(self.draft.error(
                            name,
                            format!("`{name:.60}` is a special ordered set (SOS)"),
                            ONLY_LINEAR,
                        ));
                    }
                };
            }
            ("COLUMNS", [name, pairs @ ..]) if [2, 4].contains(&pairs.len()) => {
                let variable = self.draft.variable(name, name);
                self.draft.variables[variable].is_integer |= self.is_integer;
                for (row, number) in pairs.iter().tuples() {
                    let (row, value) =
                        (self.row(row)?, number.parse().map_err(|error| self.at(error, number))?);
                    self.rows[row].sum.terms.push((variable, value));
                }
            }
            ("COLUMNS", _) => {
                return Err(self.malformed(line, "a variable, and one or two rows with their numbers"));
            }
            ("RHS" | "RANGES", _) if (2..=5).contains(&fields.len()) => {
                let (set, pairs) = fields.split_at(fields.len() % 2);
                self.require_one_set(set.first().copied())?;
                for (row, number) in pairs.iter().tuples() {
                    let (row, end) =
                        (self.row(row)?, End::parse(number).map_err(|error| self.at(error, number))?);
                    if section == "RHS" {
                        self.rows[row].side = end
                    } else {
                        self.rows[row].range = Some(end)
                    }
                }
            }
            ("RHS" | "RANGES", _) => {
                return Err(self.malformed(line, "a name, and one or two rows with their numbers"));
            }
            ("BOUNDS", [kind, rest @ ..]) => self.bound(line, &kind.to_ascii_uppercase(), rest)?,
            _ => {
                let Some((_, what)) = REFUSED.iter().find(|refused| refused.0 == section) else {
                    let remedy = "an MPS file has `ROWS`, `COLUMNS`, `RHS`, `RANGES`, `BOUNDS` and `ENDATA`";
                    return Err(self.draft.error(line, "this line is in no section", remedy));
                };
                let name = fields
                    .iter()
                    .find(|field| !["S1", "S2", "SOS", "IF"].contains(field))
                    .unwrap_or(&fields[0]);
                return Err(self.draft.error(name, format!("`{name:.60}` is in {what}"), ONLY_LINEAR));
            }
        }
        Ok(())
    }

    fn at(&self, error: Error, place: &str) -> Error {
        error.at_part(self.draft.text, place)
    }

    fn row(&self, name: &str) -> Result<usize, Error> {
        self.places
            .get(name)
            .copied()
            .ok_or_else(|| self.unknown("row", name, "ROWS", self.rows.iter().map(|row| row.name)))
    }

    fn unknown<'b>(
        &self,
        kind: &str,
        name: &str,
        section: &str,
        known: impl Iterator<Item = &'b str> + Clone,
    ) -> Error {
        let near = nearest(name, known).map(|near| format!("did you mean `{near}`? Otherwise "));
        self.draft.error(
            name,
            format!("there is no {kind} `{name:.60}`"),
            format!("{}name it under `{section}`", near.unwrap_or_default()),
        )
    }

    /// Solvers differ in what they make of a second set.
    fn require_one_set(&mut self, name: Option<&'a str>) -> Result<(), Error> {
        match name.filter(|name| name != self.set.get_or_insert(name)) {
            Some(name) => Err(self.draft.error(
                name,
                format!("`{name:.60}` is a second set in this section"),
                "keep one, or give them one name",
            )),
            None => Ok(()),
        }
    }

    fn bound(&mut self, line: &'a str, kind: &str, fields: &[&'a str]) -> Result<(), Error> {
        let needs_number = ["UP", "LO", "FX", "LI", "UI"].contains(&kind);
        let (set, name, number) = match *fields {
            [set, name, number] => (Some(set), name, Some(number)),
            [name, number]
                if needs_number || self.draft.find(number).is_none() && self.draft.find(name).is_some() =>
            {
                (None, name, Some(number))
            }
            [set, name] => (Some(set), name, None),
            [name] if !needs_number => (None, name, None),
            _ => return Err(self.malformed(line, "a kind of bound, a name, a variable and a number")),
        };
        let known = self.draft.variables.iter().map(|variable| variable.name.as_str());
        let index = self.draft.find(name).ok_or_else(|| self.unknown("variable", name, "COLUMNS", known))?;
        self.require_one_set(set)?;
        let end = number
            .filter(|_| needs_number)
            .map(|number| End::parse(number).map_err(|error| self.at(error, number)));
        let (end, [zero, one]) = (end.transpose()?, [0, 1].map(|whole| Some(End::Finite(whole.into()))));
        self.bounded.resize(self.draft.variables.len(), (false, false));
        let (min, max) = match kind {
            "UP" | "UI"
                if !self.bounded[index].1
                    && matches!(end, Some(End::Finite(Decimal { digits: ..0, .. }))) =>
            {
                let message =
                    format!("`{name:.60}` has a negative upper bound, so it is taken to have no lower one");
                self.draft.warnings.push(self.draft.error(
                    name,
                    message,
                    "give it an `MI` or an `LO` bound first",
                ));
                (Some(End::BELOW), end)
            }
            "UP" | "UI" => (None, end),
            "LO" | "LI" => (end, None),
            "FX" => (end, end),
            "FR" => (Some(End::BELOW), Some(End::ABOVE)),
            "MI" => (Some(End::BELOW), None),
            "PL" => (None, Some(End::ABOVE)),
            "BV" => (zero, one),
            "SC" | "SI" => {
                return Err(self.draft.error(name, format!("`{name:.60}` is semi-continuous"), ONLY_LINEAR));
            }
            _ => {
                return Err(
                    self.malformed(line, "`UP`, `LO`, `FX`, `FR`, `MI`, `PL`, `BV`, `LI` or `UI` in front")
                );
            }
        };
        let variable = &mut self.draft.variables[index];
        (variable.min, variable.max) = (min.unwrap_or(variable.min), max.unwrap_or(variable.max));
        variable.is_integer |= ["BV", "LI", "UI"].contains(&kind);
        self.bounded[index] = (true, self.bounded[index].1 || min.is_some());
        Ok(())
    }

    fn finish(mut self) -> Result<(Program, Vec<Error>), Error> {
        self.bounded.resize(self.draft.variables.len(), (false, false));
        let unbounded = self
            .draft
            .variables
            .iter_mut()
            .zip(&self.bounded)
            .filter(|(own, given)| own.is_integer && !given.0);
        let mut first = None;
        for (variable, _) in unbounded {
            (variable.is_binary, first) = (true, first.or(Some(variable.place)));
        }
        if let Some(name) = first {
            let message = format!(
                "an integer with no bound, such as `{name:.60}`, is taken to be 0 or 1, as most solvers do"
            );
            self.draft.warnings.push(self.draft.error(
                name,
                message,
                "give it a `BV` bound, or a `PL` bound to let it rise",
            ));
        }
        let objective = self.objective.map(|name| self.row(name)).transpose()?;
        let objective = objective.or_else(|| self.rows.iter().position(|row| row.kind == b'N'));
        for (index, Row { name, kind, mut sum, side, range }) in self.rows.into_iter().enumerate() {
            if let (true, End::Finite(side)) = (objective == Some(index), side) {
                sum.constants.push(side.times(-1));
                self.draft.objective = (sum, name);
                continue;
            }
            let sign = |end: End| match end {
                End::Finite(number) => number.digits.signum(),
                End::Infinite(sign) => sign,
            };
            let direction = match kind {
                b'L' => -1,
                b'G' => 1,
                b'E' => range.map_or(0, sign),
                _ => continue,
            };
            let other = match range.map(|range| range.times(sign(range) * direction)) {
                Some(End::Finite(step)) => side.plus(step),
                _ => Some(if direction == 0 { side } else { End::Infinite(direction) }),
            };
            let other =
                other.ok_or_else(|| self.draft.error(name, "the range has too many digits", "round it"))?;
            let (min, max) = if direction < 0 { (other, side) } else { (side, other) };
            self.draft.rows.push(Constraint { name: Some(name), place: name, sum, min, max });
        }
        self.draft.finish("put it between an `INTORG` and an `INTEND` marker")
    }
}
