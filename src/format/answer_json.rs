//! Answers as JSON.

use crate::model::{Answer, Cell, Disassembly, Error, Motion, Move, Placement};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value};

impl Answer {
    /// One line of JSON, as `tenfold solve --json` prints it. [`SavedAnswers`](super::SavedAnswers) reads it.
    ///
    /// ```
    /// assert_eq!(tenfold::Answer::Options(vec![0, 3, 4]).to_json(), r#"{"options":[0,3,4]}"#);
    /// ```
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("numbers and strings always serialise")
    }
}

/// A placement that has been read, and its keys other than `piece`, `cells`, `rotation` and `shift`.
#[derive(Deserialize)]
#[serde(try_from = "Fields")]
pub(crate) struct PlacementIn(pub Placement, pub Vec<String>);

#[derive(Deserialize)]
#[serde(expecting = "a placement with `piece` and `cells`")]
struct Fields {
    piece: String,
    cells: Vec<Point>,
    rotation: Option<[[Whole<i32>; 3]; 3]>,
    shift: Option<Point>,
    divisor: Option<Whole<i32>>,
    copy: Option<Whole<u32>>,
    #[serde(default)]
    shows: Map<String, Value>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl TryFrom<Fields> for PlacementIn {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Self, Self::Error> {
        let Fields { piece, cells, rotation, shift, divisor, copy, shows, others } = fields;
        let rotation = rotation.map(|rows| rows.map(|row| row.map(|Whole(entry)| entry)));
        let mut keys: Vec<String> =
            others.into_iter().filter(|other| !other.1.is_null()).map(|other| other.0).collect();
        keys.extend(copy.is_some().then(|| "copy".into()));
        keys.extend((!shows.is_empty()).then(|| "shows".into()));
        let motion = match (rotation, shift) {
            (Some(rotation), Some(Point(shift))) => Some(Motion { rotation, shift }),
            (None, None) => None,
            _ => return Err("a placement has both `rotation` and `shift`, or neither"),
        };
        if divisor.is_some_and(|Whole(divisor)| motion.is_none_or(|motion| motion.divisor() != divisor)) {
            return Err("the `divisor` is not that of the `rotation`");
        }
        let shows = shows.into_iter().map(|(side, seen)| Some((side, seen.as_str()?.to_owned())));
        let placement = Placement {
            piece,
            cells: cells.into_iter().map(|Point(cell)| cell).collect(),
            motion,
            copy: copy.map(|Whole(copy)| copy),
            shows: shows.collect::<Option<_>>().ok_or("the values of `shows` are strings")?,
        };
        Ok(Self(placement, keys))
    }
}

/// An assembly with its moves.
#[derive(Deserialize)]
pub(crate) struct DisassemblyIn {
    placements: Vec<PlacementIn>,
    moves: Vec<MoveIn>,
}

#[derive(Deserialize)]
#[serde(expecting = "a move with `pieces`, `direction` and `distance`")]
struct MoveIn {
    pieces: Vec<Whole<usize>>,
    direction: Point,
    distance: Option<Whole<u32>>,
}

impl From<DisassemblyIn> for Disassembly {
    fn from(DisassemblyIn { placements, moves }: DisassemblyIn) -> Self {
        let plain = |MoveIn { pieces, direction, distance }| Move {
            pieces: pieces.into_iter().map(|Whole(piece)| piece).collect(),
            direction: direction.0,
            distance: distance.map(|Whole(distance)| distance),
        };
        Self::new(placements.into_iter().map(|one| one.0).collect(), moves.into_iter().map(plain).collect())
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<Whole<i32>>")]
struct Point(Cell);

impl TryFrom<Vec<Whole<i32>>> for Point {
    type Error = &'static str;

    fn try_from(numbers: Vec<Whole<i32>>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [Whole(x), Whole(y)] => Ok(Self([x, y, 0])),
            [Whole(x), Whole(y), Whole(z)] => Ok(Self([x, y, z])),
            _ => Err("a cell has two or three coordinates"),
        }
    }
}

/// A whole number, which programs that compute in floating point write as `1.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Number", bound = "T: TryFrom<i128>")]
pub(crate) struct Whole<T>(pub T);

impl<T: TryFrom<i128>> TryFrom<Number> for Whole<T> {
    type Error = String;

    fn try_from(number: Number) -> Result<Self, String> {
        /// From here on, floating point skips whole numbers.
        const INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        let float = || number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < INEXACT);
        let whole = number.as_i128().or_else(|| Some(float()? as i128));
        let whole = whole.ok_or_else(|| format!("{number} is not an exact whole number"))?;
        whole.try_into().map(Self).map_err(|_| format!("the number {number} is out of range"))
    }
}

/// The answer to an integer program: an object with a whole number for each name.
#[derive(Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub(crate) struct VariablesIn(pub Answer);

impl TryFrom<Map<String, Value>> for VariablesIn {
    type Error = String;

    fn try_from(named: Map<String, Value>) -> Result<Self, String> {
        let whole = |(name, value)| match serde_json::from_value(value) {
            Ok(Whole(value)) => Ok((name, value)),
            Err(error) => Err(format!("for `{name:.60}`, {error}")),
        };
        Ok(Self(Answer::Variables(named.into_iter().map(whole).collect::<Result<_, _>>()?)))
    }
}

pub(crate) const REMEDY: &str = "give what `solve --json` or `faces --json` printed; a placement needs only \
                                 `piece` and `cells`";

/// Parses JSON, with the place of any fault.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let whole = error.to_string();
        let message = whole.rsplit_once(" at line ").map_or(&*whole, |(message, _)| message);
        let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        Error::input(format!("invalid answer: {message}"), REMEDY).at(text, offset)
    })
}
