//! The reports of folding a map, and of walking on it.

use super::json::WalkKeys;
use crate::model::Error;
use crate::model::net::{BoxSize, Folding, Misfold, NetMap, Walk};
use crate::run::report::Claims;
use serde::{Serialize, Serializer};

/// How a map folds, or why it does not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FoldReport {
    /// The one or the other.
    #[serde(flatten, serialize_with = "either")]
    pub folding: Result<Folding, Misfold>,
    /// A folding is checked, and so is the lack of one for a cube.
    #[serde(flatten)]
    pub claims: Claims,
}

fn either<S: Serializer>(folding: &Result<Folding, Misfold>, out: S) -> Result<S::Ok, S::Error> {
    match folding {
        Ok(folding) => folding.serialize(out),
        Err(misfold) => misfold.serialize(out),
    }
}

impl FoldReport {
    /// Folds the map.
    ///
    /// # Errors
    /// As [`NetMap::fold`].
    pub fn new(map: &NetMap, size: Option<BoxSize>) -> Result<Self, Error> {
        let folding = map.fold(size)?;
        Ok(Self { claims: with_folding(Claims::default(), size, folding.is_ok()), folding })
    }
}

/// The checker can refute a folding only of six whole squares.
fn with_folding(claims: Claims, size: Option<BoxSize>, folds: bool) -> Claims {
    if folds {
        claims.checked("folding", "the squares cover the box, and the edges meet as stated")
    } else if size.is_none() {
        claims.checked("no-folding", "the map does not fold").not_checked("reason", "the reason given")
    } else {
        claims.not_checked("no-folding", "that the map does not fold")
    }
}

/// Where the path of a map leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WalkReport {
    /// On the flat map.
    pub flat: Walk,
    /// On the folded map, if that was asked for, or why it does not fold.
    pub folded: Option<Result<Walk, Misfold>>,
    /// Whether the routes are serialised. At first only the ends are.
    pub shows_routes: bool,
    /// Each walk is checked.
    pub claims: Claims,
}

impl WalkReport {
    /// Walks on the flat map alone.
    ///
    /// # Errors
    /// As [`NetMap::walk`].
    pub fn flat(map: &NetMap) -> Result<Self, Error> {
        let claims = Claims::default().checked("walk", "each walk, by replaying its path");
        Ok(Self { flat: map.walk(None)?, folded: None, shows_routes: false, claims })
    }

    /// Walks on the flat map, and on the map folded as by [`NetMap::fold`].
    ///
    /// # Errors
    /// As [`NetMap::walk`] and [`NetMap::fold`].
    pub fn new(map: &NetMap, size: Option<BoxSize>) -> Result<Self, Error> {
        let report = Self::flat(map)?;
        let folded = match map.fold(size)? {
            Ok(folding) => Ok(map.walk(Some(&folding))?),
            Err(misfold) => Err(misfold),
        };
        Ok(Self { claims: with_folding(report.claims, size, folded.is_ok()), folded: Some(folded), ..report })
    }
}

impl Serialize for WalkReport {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            flat: WalkKeys<'a>,
            /// It is null if the map does not fold.
            #[serde(skip_serializing_if = "Option::is_none")]
            cube: Option<Option<WalkKeys<'a>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            fold: Option<&'a Misfold>,
            #[serde(flatten)]
            claims: &'a Claims,
        }
        let (keys, folded) =
            (|walk| WalkKeys::new(walk, self.shows_routes), self.folded.as_ref().map(Result::as_ref));
        let (cube, fold) = (folded.map(|folded| folded.ok().map(keys)), folded.and_then(Result::err));
        Keys { flat: keys(&self.flat), cube, fold, claims: &self.claims }.serialize(out)
    }
}
