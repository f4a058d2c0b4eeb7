//! Helpers for `#[serde(serialize_with)]`.

use serde::{Serialize, Serializer};
use std::fmt::Display;

/// Counts are written as decimal strings, since many readers round a large number.
pub fn text<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(value)
}

pub fn optional_text<S: Serializer>(value: &Option<impl Display>, out: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(out)
}

pub fn map<S: Serializer>(pairs: &[(String, impl Serialize)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}
