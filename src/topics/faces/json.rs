//! Sets of faces as JSON.

use crate::format::answer_json::{PlacementIn, Whole, parse};
use crate::format::suggest::named;
use crate::model::{Backend, Error, Evidence, Face, FaceClaim, FaceSet, FaceStats, Side, Status, Uniqueness};
use serde::{Deserialize, Serialize, Serializer};

const VERSION: u64 = 1;

/// [`FaceClaim::from_json`] reads the JSON.
impl Serialize for FaceSet {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            #[serde(flatten)]
            status: Status,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            open: Vec<&'static str>,
            maximum: usize,
            bound: usize,
            #[serde(skip_serializing_if = "Option::is_none")]
            count: Option<String>,
            evidence: Evidence,
            method: Backend,
            unique: Uniqueness,
            reading: &'static str,
            faces: &'a [Face],
            stats: &'a Option<FaceStats>,
            version: u64,
        }
        let keys = Keys {
            status: self.status,
            open: self.open(),
            maximum: self.faces.len(),
            bound: self.bound,
            count: self.count.as_ref().map(ToString::to_string),
            evidence: self.evidence,
            method: self.method,
            unique: self.unique,
            reading: self.unique.meaning(),
            faces: &self.faces,
            stats: &self.stats,
            version: VERSION,
        };
        keys.serialize(out)
    }
}

/// Other keys are left to [`Remarks`](crate::format::Remarks).
#[derive(Deserialize)]
#[serde(expecting = "an object with `faces`")]
struct SetIn {
    faces: Vec<FaceIn>,
    status: Option<StatusIn>,
    maximum: Option<Whole<usize>>,
    bound: Option<Whole<usize>>,
    unique: Option<ReadingIn>,
    version: Option<serde_json::Value>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum StatusIn {
    Optimal,
    Stopped,
}

#[derive(Deserialize)]
#[serde(expecting = "a face with `side` and `placements`")]
struct FaceIn {
    side: SideIn,
    placements: Vec<PlacementIn>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct SideIn(pub Side);

impl TryFrom<String> for SideIn {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        named(&Side::ALL, Side::name, "side", &name).map(Self)
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct ReadingIn(Uniqueness);

impl TryFrom<String> for ReadingIn {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        named(Uniqueness::ALL, Uniqueness::name, "reading", &name).map(Self)
    }
}

impl FaceClaim {
    /// Reads what `tenfold faces --json` printed, or another program's answer with at least the key `faces`.
    ///
    /// # Errors
    /// If the text is not such an object, or is of a later version.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let SetIn { faces, status, maximum, bound, unique, version } = parse(text)?;
        if let Some(version) =
            version.and_then(|version| version.as_u64()).filter(|&version| version > VERSION)
        {
            let message =
                format!("the faces are saved in version {version} of the format, and this is {VERSION}");
            return Err(Error::input(message, "use a newer Tenfold").at_part(text, text.trim_start()));
        }
        let face = |FaceIn { side, placements }| Face {
            side: side.0,
            placements: placements.into_iter().map(|placement| placement.0).collect(),
        };
        Ok(Self {
            faces: faces.into_iter().map(face).collect(),
            unique: unique.map(|reading| reading.0),
            maximum: maximum.map(|Whole(maximum)| maximum),
            bound: bound.map(|Whole(bound)| bound),
            optimal: status == Some(StatusIn::Optimal),
        })
    }
}
