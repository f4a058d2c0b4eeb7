//! Answers as JSON.

use crate::model::{Answer, Cell, Error, Motion, Placement};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

impl Answer {
    /// One line of JSON, as `tenfold solve --json` prints it. [`SavedAnswers`](super::SavedAnswers) reads it.
    ///
    /// ```
    /// assert_eq!(tenfold::Answer::Options(vec![0, 3, 4]).to_json(), r#"{"options":[0,3,4]}"#);
    /// ```
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        #[serde(rename_all = "lowercase")]
        enum Line<'a> {
            Options(&'a [usize]),
            Placements(Vec<PlacementOut<'a>>),
        }
        let line = match self {
            Self::Options(options) => Line::Options(options),
            Self::Placements(placements) => Line::Placements(placements.iter().map(Into::into).collect()),
        };
        serde_json::to_string(&line).expect("numbers and strings always serialise")
    }
}

/// A placement to be written.
#[derive(Serialize)]
pub(crate) struct PlacementOut<'a> {
    piece: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    copy: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<[[i32; 3]; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shift: Option<[i32; 3]>,
    cells: &'a [Cell],
    #[serde(skip_serializing_if = "Map::is_empty")]
    shows: Map<String, Value>,
}

impl<'a> From<&'a Placement> for PlacementOut<'a> {
    fn from(Placement { piece, cells, motion, copy, shows }: &'a Placement) -> Self {
        let (rotation, shift) = motion.map(|motion| (motion.rotation, motion.shift)).unzip();
        let shows = shows.iter().map(|(side, seen)| (side.clone(), seen.as_str().into())).collect();
        Self { piece, copy: *copy, rotation, shift, cells, shows }
    }
}

/// A placement that has been read. Keys that we do not know are ignored: other programs add their own.
#[derive(Deserialize)]
#[serde(try_from = "Fields")]
pub(crate) struct PlacementIn(pub Placement);

#[derive(Deserialize)]
#[serde(expecting = "a placement with `piece` and `cells`")]
struct Fields {
    piece: String,
    cells: Vec<Point>,
    rotation: Option<[[i32; 3]; 3]>,
    shift: Option<Point>,
    copy: Option<u32>,
    #[serde(default)]
    shows: Map<String, Value>,
}

impl TryFrom<Fields> for PlacementIn {
    type Error = &'static str;

    fn try_from(Fields { piece, cells, rotation, shift, copy, shows }: Fields) -> Result<Self, Self::Error> {
        let motion = match (rotation, shift) {
            (Some(rotation), Some(Point(shift))) => Some(Motion { rotation, shift }),
            (None, None) => None,
            _ => return Err("a placement has both `rotation` and `shift`, or neither"),
        };
        let shows = shows.into_iter().map(|(side, seen)| Some((side, seen.as_str()?.to_owned())));
        Ok(Self(Placement {
            piece,
            cells: cells.into_iter().map(|Point(cell)| cell).collect(),
            motion,
            copy,
            shows: shows.collect::<Option<_>>().ok_or("the values of `shows` are strings")?,
        }))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<i32>")]
struct Point(Cell);

impl TryFrom<Vec<i32>> for Point {
    type Error = &'static str;

    fn try_from(numbers: Vec<i32>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y] => Ok(Self([x, y, 0])),
            [x, y, z] => Ok(Self([x, y, z])),
            _ => Err("a cell has two or three coordinates"),
        }
    }
}

pub(super) const REMEDY: &str = "give what `solve --json` or `faces --json` printed; a placement needs only \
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
