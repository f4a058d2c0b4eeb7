//! Sets of faces as JSON.

use crate::format::answer_json::{PlacementIn, PlacementOut, Whole, parse};
use crate::format::suggest::named;
use crate::model::{Error, Face, FaceClaim, FaceSet, FaceStats, Limit, Side, Status, Uniqueness};
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

#[derive(Serialize)]
struct SetOut<'a> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    open: Vec<&'static str>,
    maximum: usize,
    bound: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<String>,
    evidence: &'static str,
    unique: &'static str,
    reading: &'static str,
    faces: Vec<FaceOut<'a>>,
    stats: Option<StatsOut<'a>>,
    version: u64,
}

#[derive(Serialize)]
struct FaceOut<'a> {
    side: &'static str,
    placements: Vec<PlacementOut<'a>>,
}

#[derive(Serialize)]
struct StatsOut<'a> {
    assemblies: usize,
    facelets: usize,
    ever_external: usize,
    faces: usize,
    distinct: usize,
    unique: usize,
    candidates: usize,
    groups: usize,
    histogram: &'a [(usize, usize)],
    unique_per_assembly: &'a [(usize, usize)],
}

impl<'a> From<&'a FaceStats> for StatsOut<'a> {
    fn from(stats: &'a FaceStats) -> Self {
        Self {
            assemblies: stats.assemblies,
            facelets: stats.facelets,
            ever_external: stats.ever_external,
            faces: stats.faces,
            distinct: stats.distinct,
            unique: stats.unique,
            candidates: stats.candidates,
            groups: stats.groups,
            histogram: &stats.histogram,
            unique_per_assembly: &stats.unique_per_assembly,
        }
    }
}

impl FaceSet {
    /// One line of JSON, as `tenfold faces --json` prints it. [`FaceClaim::from_json`] reads it.
    pub fn to_json(&self) -> String {
        let faces = self.faces.iter().map(|face| FaceOut {
            side: face.side.name(),
            placements: face.placements.iter().map(Into::into).collect(),
        });
        let set = SetOut {
            status: if self.status == Status::Optimal { "optimal" } else { "stopped" },
            limit: match self.status {
                Status::Stopped(Limit::Time) => Some("time"),
                Status::Stopped(Limit::Interrupt) => Some("interrupt"),
                Status::Stopped(Limit::Memory) => Some("memory"),
                Status::Stopped(Limit::Nodes) => Some("other"),
                Status::Optimal | Status::Infeasible => None,
            },
            open: self.open(),
            maximum: self.faces.len(),
            bound: self.bound,
            count: self.count.as_ref().map(ToString::to_string),
            evidence: self.evidence.name(),
            unique: self.unique.name(),
            reading: self.unique.meaning(),
            faces: faces.collect(),
            stats: self.stats.as_ref().map(Into::into),
            version: VERSION,
        };
        serde_json::to_string(&set).expect("numbers and strings always serialise")
    }
}

/// Other keys are left to [`Remarks`](super::Remarks).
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
