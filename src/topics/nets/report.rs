//! The reports of nets that are counted or listed.

use crate::model::net::{BoxSize, Net};
use crate::model::{Error, serialize};
use crate::run::Solver;
use crate::run::report::Claims;
use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// One line of a listing of nets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NetReport<'a> {
    #[serde(flatten)]
    net: &'a Net,
    checked: [&'static str; 1],
}

impl<'a> NetReport<'a> {
    /// The report of a net that this module gave, and so has checked.
    pub fn new(net: &'a Net) -> Self {
        Self { net, checked: ["net"] }
    }

    /// The claims of a whole listing.
    pub fn claims() -> Claims {
        Claims::default()
            .checked("net", "each net folds")
            .not_checked("count", "that no net is missing or repeated")
    }
}

/// The number of nets that some boxes share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename = "complete")]
#[non_exhaustive]
pub struct NetCountReport {
    /// The number.
    #[serde(serialize_with = "serialize::text")]
    pub nets: BigUint,
    /// The boxes.
    pub boxes: Vec<BoxSize>,
    /// Their area, if they have the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<u64>,
    /// Or else how their areas differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The count is not checked.
    #[serde(flatten)]
    pub claims: Claims,
}

impl NetCountReport {
    /// Counts the nets.
    ///
    /// # Errors
    /// As [`Solver::count_nets`], or if a limit stops the count.
    pub fn search(solver: &Solver, boxes: &[BoxSize]) -> Result<Self, Error> {
        let (nets, reason) = (solver.count_nets(boxes)?.complete()?, unequal_areas(boxes));
        let claims = Claims::default().not_checked("count", "the count, or the nets behind it");
        Ok(Self {
            nets,
            boxes: boxes.to_vec(),
            area: reason.is_none().then(|| boxes[0].area()),
            reason,
            claims,
        })
    }
}

/// Says that the boxes differ in area, if they do. They then share no net.
pub fn unequal_areas(boxes: &[BoxSize]) -> Option<String> {
    let (first, other) = boxes.iter().tuple_windows().find(|(a, b)| a.area() != b.area())?;
    Some(format!("the areas differ: {first} has {} squares and {other} has {}", first.area(), other.area()))
}

/// The polyforms that fold, among all of their size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NetCensus {
    /// How many free polyforms were tried.
    pub candidates: usize,
    /// Those that fold, family by family.
    pub nets: Vec<Net>,
    /// Each net is checked, and their number is not.
    pub claims: Claims,
    pub(super) is_tesseract: bool,
}

impl NetCensus {
    /// The name and the members of each family. Only the cube's nets have families.
    pub fn families(&self) -> impl Iterator<Item = (&str, &[Net])> {
        let groups = self.nets.chunk_by(|a, b| a.family == b.family);
        groups.filter_map(|nets| Some((nets[0].family.as_deref()?, nets)))
    }
}

impl Serialize for NetCensus {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let forms = if self.is_tesseract { "octacubes" } else { "hexominoes" };
        let (nets, candidates) = (self.nets.len().to_string(), self.candidates.to_string());
        let mut keys = json!({ "status": "complete", "nets": nets, forms: candidates });
        if !self.is_tesseract {
            keys["families"] =
                self.families().map(|(name, nets)| (name, nets.len().to_string())).collect::<Value>();
        }
        (keys["checked"], keys["not_checked"]) = (json!(self.claims.checked), json!(self.claims.not_checked));
        keys.serialize(out)
    }
}
