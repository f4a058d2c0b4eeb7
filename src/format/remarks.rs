//! The keys of a saved answer that the checks of a solution, an optimum, faces or a painting do not read.

use serde_json::{Map, Value};
use std::collections::BTreeSet;

/// These label an answer, or are its writer's own account of what was checked. They say nothing of the puzzle.
const LABELS: [&str; 7] = ["file", "problem", "name", "version", "tried", "checked", "not_checked"];
/// The names of claims that the checker may confirm, which another program's key must not be taken for.
const CLAIMS: [&str; 12] = [
    "solution",
    "moves",
    "unbounded",
    "value",
    "bound",
    "infeasible",
    "faces",
    "unique",
    "painting",
    "grid",
    "verdict",
    "shows",
];

pub(super) const OPTIMUM: [&str; 5] = ["status", "value", "bound", "objective", "ray"];
pub(super) const FACES: [&str; 5] = ["faces", "status", "maximum", "bound", "unique"];
pub(super) const PAINTING: [&str; 3] = ["uv_scale", "assemblies", "facelets"];
const FACELET: [&str; 7] = ["piece", "copy", "cell", "normal", "material", "corners", "uv"];
const PLACEMENT: [&str; 4] = ["piece", "cells", "rotation", "shift"];

/// What a saved answer says beside its main claims.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Remarks {
    pub grid: Option<Value>,
    pub verdict: Option<Value>,
    pub status: Option<String>,
    /// Those of `comes_apart`, `level` and `level_string` that it has.
    pub of_moves: Vec<(&'static str, Value)>,
    /// The names of all the other keys that nothing reads.
    pub unread: BTreeSet<String>,
}

impl Remarks {
    /// Whether its `status` says that the puzzle has no solution.
    pub fn denies_solutions(&self) -> bool {
        self.status.as_deref() == Some("no-solution")
    }

    /// `keys` are all but `options` and `placements`, and `read` are those of them that the answer's check reads.
    /// `placement_keys` are those beside [`PLACEMENT`].
    pub(super) fn new(read: &[&str], mut keys: Map<String, Value>, placement_keys: BTreeSet<String>) -> Self {
        keys.retain(|_, value| !value.is_null());
        let mut remarks = Self {
            status: keys.get("status").and_then(Value::as_str).map(str::to_owned),
            grid: keys.remove("grid"),
            verdict: keys.remove("verdict"),
            of_moves: ["comes_apart", "level", "level_string"]
                .into_iter()
                .filter_map(|key| Some((key, keys.remove(key)?)))
                .collect(),
            unread: BTreeSet::new(),
        };
        placement_keys.iter().for_each(|key| remarks.add("placements", key));
        let is_unread = |key: &&String| !LABELS.contains(&key.as_str()) && !read.contains(&key.as_str());
        keys.keys().filter(is_unread).for_each(|key| remarks.add("answer", key));
        for (list, read) in [
            ("faces", &["side", "placements"][..]),
            ("assemblies", &["side", "up", "placements"]),
            ("facelets", &FACELET),
        ]
        .into_iter()
        .filter(|(list, _)| read.contains(list))
        {
            for part in objects(keys.get(list)) {
                remarks.add_all(list, part, |key| read.contains(&key));
                for placement in objects(part.get("placements")) {
                    remarks.add_all("placements", placement, |key| PLACEMENT.contains(&key) || key == "copy");
                }
            }
        }
        remarks
    }

    fn add_all(&mut self, owner: &str, object: &Map<String, Value>, is_read: impl Fn(&str) -> bool) {
        let says_nothing = |value: &Value| value.is_null() || value.as_object().is_some_and(Map::is_empty);
        let unread = object.iter().filter(|(key, value)| !is_read(key) && !says_nothing(value));
        unread.for_each(|(key, _)| self.add(owner, key));
    }

    fn add(&mut self, owner: &str, key: &str) {
        self.unread.insert(if CLAIMS.contains(&key) { format!("{owner}.{key}") } else { key.to_owned() });
    }
}

fn objects(list: Option<&Value>) -> impl Iterator<Item = &Map<String, Value>> {
    list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_object)
}
