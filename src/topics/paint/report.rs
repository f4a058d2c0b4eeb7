//! The report of a painting.

use super::painting::Painting;
use crate::model::Limit;
use crate::run::report::Claims;
use serde::Serialize;
use std::path::PathBuf;

/// What `tenfold paint` wrote.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PaintReport {
    status: &'static str,
    /// The limit that cut the search for faces short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// The paths of the files.
    pub files: Vec<String>,
    /// The number of pictures.
    pub pictures: usize,
    /// If there are any pictures, those whose assemblies no order of straight moves builds, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interlocked: Option<Vec<usize>>,
    /// Likewise those for which the search for such an order gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsettled: Option<Vec<usize>>,
    /// The table is checked, and the files that are drawn from it are not.
    #[serde(flatten)]
    pub claims: Claims,
}

impl PaintReport {
    /// The report of a painting, given the paths from [`Painting::save`].
    pub fn new(painting: &Painting, files: &[PathBuf], limit: Option<Limit>) -> Self {
        let from_one = |faces: Vec<usize>| Some(faces.iter().map(|face| face + 1).collect());
        Self {
            files: files.iter().map(|path| path.to_string_lossy().into_owned()).collect(),
            pictures: painting.pictures(),
            interlocked: from_one(painting.interlocked()),
            unsettled: from_one(painting.unsettled()),
            claims: Claims::default()
                .checked("faces", "the assemblies are solutions, and their faces share no facelet")
                .checked("painting", "in the table, each picture is whole, upright and not mirrored")
                .not_checked("comes_apart", "the moves that build each assembly")
                .not_checked("files", "the stickers, the model and the page, which are drawn from the table"),
            ..Self::nothing(limit)
        }
    }

    /// The report that nothing was painted, because of a limit or else because there is no face.
    pub fn nothing(limit: Option<Limit>) -> Self {
        let (status, claims) = match limit {
            Some(_) => ("stopped", Claims::default()),
            None => ("complete", Claims::default().not_checked("faces", "that there is no face")),
        };
        Self { status, limit, files: Vec::new(), pictures: 0, interlocked: None, unsettled: None, claims }
    }
}
