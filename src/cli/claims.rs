//! Which claims of a result the independent checker has verified, in words and in JSON.

use crate::output;
use itertools::Itertools;
use serde_json::{Map, Value, json};
use std::collections::HashSet;
use std::io::IsTerminal;
use tenfold::{Answer, Error};

/// Each claim has a name for JSON, and words that follow `checked:` or `not checked:` in text.
#[derive(Default)]
pub struct Claims {
    checked: Vec<(String, String)>,
    unchecked: Vec<(String, String)>,
}

impl Claims {
    pub fn checked(mut self, name: &str, words: impl Into<String>) -> Self {
        self.checked.push((name.into(), words.into()));
        self
    }

    pub fn not_checked(mut self, name: &str, words: impl Into<String>) -> Self {
        self.unchecked.push((name.into(), words.into()));
        self
    }

    /// Adds a claim to the one list or the other.
    pub fn with(self, is_checked: bool, name: &str, words: impl Into<String>) -> Self {
        if is_checked { self.checked(name, words) } else { self.not_checked(name, words) }
    }

    /// Adds keys of a saved answer, each with whether it was checked, unless a claim has the name already.
    pub fn with_keys(mut self, keys: impl IntoIterator<Item = (String, bool)>) -> Self {
        let named: HashSet<String> = self.names().map(|(name, _)| name.to_owned()).collect();
        let (checked, rest): (Vec<_>, Vec<_>) =
            keys.into_iter().filter(|(key, _)| !named.contains(key)).partition(|&(_, is_checked)| is_checked);
        for (keys, claims) in [(checked, &mut self.checked), (rest, &mut self.unchecked)] {
            let list = keys.iter().map(|(key, _)| format!("`{}`", key.escape_debug())).join(", ");
            let mut words = Some(format!("the key{} {list}", if keys.len() > 1 { "s" } else { "" }));
            claims.extend(keys.into_iter().map(|(key, _)| (key, words.take().unwrap_or_default())));
        }
        self
    }

    /// The name of each claim, and whether it is checked.
    pub fn names(&self) -> impl Iterator<Item = (&str, bool)> {
        let checked = self.checked.iter().map(|(name, _)| (name.as_str(), true));
        checked.chain(self.unchecked.iter().map(|(name, _)| (name.as_str(), false)))
    }

    /// The lists `checked` and `not_checked`.
    pub fn keys(&self) -> Map<String, Value> {
        let names = |claims: &[(String, String)]| claims.iter().map(|(name, _)| json!(name)).collect();
        Map::from_iter([
            ("checked".into(), names(&self.checked)),
            ("not_checked".into(), names(&self.unchecked)),
        ])
    }

    /// A JSON object with the two lists added.
    pub fn on(&self, mut object: Value) -> Value {
        self.keys().into_iter().for_each(|(key, names)| object[key] = names);
        object
    }

    /// A line for each claim, the checked ones first. Claims may share their words, or leave them to another.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let lists = [("checked", &self.checked), ("not checked", &self.unchecked)];
        let claims =
            lists.into_iter().flat_map(|(lead, claims)| claims.iter().map(move |claim| (lead, &claim.1)));
        claims.filter(|(_, words)| !words.is_empty()).map(|(lead, words)| format!("{lead}: {words}")).dedup()
    }

    /// A text with the lines below it, and no newline at the end.
    pub fn below(&self, text: &str) -> String {
        self.lines().fold(text.trim_end().to_owned(), |text, line| text + "\n" + &line)
    }

    /// Prints the lines after a listing.
    pub fn print(&self) -> Result<(), Error> {
        self.lines().try_for_each(output::print)
    }

    /// For output that scripts read as data: the lines go to standard error, and only if that is a terminal.
    pub fn tell_terminal(&self) {
        if std::io::stderr().is_terminal() {
            self.lines().for_each(output::note);
        }
    }
}

/// What is said of every solution that is printed.
pub const EACH_SOLUTION: &str = "each solution keeps the rules of the puzzle";

/// A solution's line in a listing, with `more` keys that each follow a comma.
pub fn solution_json(answer: &Answer, more: &str) -> String {
    let mut object = answer.to_json();
    object.pop();
    object + r#","checked":["solution"]"# + more + "}"
}
