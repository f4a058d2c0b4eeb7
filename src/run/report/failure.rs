//! The reports of work that has no result.

use crate::model::{Error, Limit};
use serde::Serialize;

/// A limit ended the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename = "stopped")]
pub struct StoppedReport {
    /// Which one.
    pub limit: Limit,
}

/// An [`Error`] ended the work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename = "error")]
pub struct ErrorReport {
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

impl From<&Error> for ErrorReport {
    fn from(error: &Error) -> Self {
        let (line, column) = error.place().map(|place| (place.line, place.column)).unzip();
        Self { error: error.message().to_owned(), line, column }
    }
}
