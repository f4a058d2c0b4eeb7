//! The report of a set of faces.

use crate::model::{Evidence, FaceSet, Status};
use crate::run::report::Claims;
use crate::run::report::claims::printable;
use serde::Serialize;
use std::path::Path;

/// A set of faces, with what was checked of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FacesReport {
    /// The set.
    #[serde(flatten)]
    pub set: FaceSet,
    /// The faces are checked. That no assembly is missing takes a proof.
    #[serde(flatten)]
    pub claims: Claims,
}

impl FacesReport {
    /// The report of what a search found. `proof` is the path that [`prove`](super::prove()) was given, if any.
    pub fn new(set: FaceSet, proof: Option<&Path>) -> Self {
        let among = if set.stats.is_some() { ", among the faces found" } else { "" };
        let claims = Claims::of_faces()
            .checked("unique", "each face is as unique as `--unique` asks, among the assemblies found")
            .with(
                set.evidence == Evidence::Checker,
                "bound",
                format!("no set is larger than {}{among}", set.bound),
            );
        let mut claims = on_trust(claims, proof.filter(|_| set.status == Status::Optimal));
        if set.stats.is_some() {
            claims = claims.not_checked("stats", "the statistics");
        }
        if set.count.is_some() {
            claims = claims.not_checked("count", "the count of sets");
        }
        Self { set, claims }
    }
}

/// Adds what only the replay of a proof can confirm.
pub(crate) fn on_trust(claims: Claims, proof: Option<&Path>) -> Claims {
    let remedy = match proof {
        Some(path) => format!(", until `tenfold check` replays {}", printable(path)),
        None => ". For an independent proof, use `faces --prove faces.proof`".to_owned(),
    };
    let words = format!("that the search missed no assembly or face{remedy}");
    claims.not_checked("assemblies", &words).not_checked("candidates", words)
}
