//! Results that a limit may have cut short.

use super::{Error, ErrorKind, Limit};
use serde::Serialize;

/// A result, kept apart from a partial one so that neither can pass for the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[must_use]
pub enum Outcome<T> {
    /// The search ran to its end.
    Complete(T),
    /// The search was cut short.
    Stopped {
        /// What had been found by then. A count here is only a lower bound.
        so_far: T,
        /// What stopped it.
        limit: Limit,
    },
}

impl<T> Outcome<T> {
    /// The complete result.
    ///
    /// # Errors
    /// If the search was stopped.
    pub fn complete(self) -> Result<T, Error> {
        match self {
            Self::Complete(result) => Ok(result),
            Self::Stopped { limit, .. } => Err(Error::stopped(limit)),
        }
    }

    /// A result whose error may be a stop.
    pub(crate) fn of(result: Result<T, Error>, so_far: impl FnOnce() -> T) -> Result<Self, Error> {
        result.map(Self::Complete).or_else(|error| match error.kind() {
            ErrorKind::Stopped(limit) => Ok(Self::Stopped { so_far: so_far(), limit }),
            _ => Err(error),
        })
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Complete(result) => Outcome::Complete(change(result)),
            Self::Stopped { so_far, limit } => Outcome::Stopped { so_far: change(so_far), limit },
        }
    }
}
