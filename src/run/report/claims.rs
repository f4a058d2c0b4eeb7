//! Which claims of a result the independent checker has verified.

use itertools::Itertools;
use serde::Serialize;
use std::collections::HashSet;
use std::path::Path;

/// One thing that a result says. It is serialised as its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Claim {
    /// Its name in JSON, such as `solution` or `bound`.
    pub name: String,
    /// What follows `checked:` or `not checked:` in text. Claims may share their words, or leave them to another.
    #[serde(skip)]
    pub words: String,
}

/// All that a result says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Claims {
    /// What the checker has verified.
    pub checked: Vec<Claim>,
    /// What rests on the search, or on the word of a saved answer.
    pub not_checked: Vec<Claim>,
}

impl Claims {
    /// A line for people for each claim, the checked ones first.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let line = |(claim, is_checked): (&Claim, bool)| {
            format!("{}: {}", if is_checked { "checked" } else { "not checked" }, claim.words)
        };
        self.all().filter(|(claim, _)| !claim.words.is_empty()).map(line).dedup()
    }

    /// A text with those lines below it, and no newline at the end.
    pub fn below(&self, text: &str) -> String {
        self.lines().fold(text.trim_end().to_owned(), |text, line| text + "\n" + &line)
    }

    /// Each claim, and whether it is checked.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&Claim, bool)> {
        let checked = self.checked.iter().map(|claim| (claim, true));
        checked.chain(self.not_checked.iter().map(|claim| (claim, false)))
    }

    pub(crate) fn with(mut self, is_checked: bool, name: &str, words: impl Into<String>) -> Self {
        let list = if is_checked { &mut self.checked } else { &mut self.not_checked };
        list.push(Claim { name: name.into(), words: words.into() });
        self
    }

    pub(crate) fn checked(self, name: &str, words: impl Into<String>) -> Self {
        self.with(true, name, words)
    }

    pub(crate) fn not_checked(self, name: &str, words: impl Into<String>) -> Self {
        self.with(false, name, words)
    }

    /// Adds keys of a saved answer, each with whether it was checked, unless a claim has the name already.
    pub(crate) fn with_keys(mut self, keys: impl IntoIterator<Item = (String, bool)>) -> Self {
        let named: HashSet<&String> = self.all().map(|(claim, _)| &claim.name).collect();
        let (checked, rest): (Vec<_>, Vec<_>) =
            keys.into_iter().filter(|(key, _)| !named.contains(key)).partition(|&(_, is_checked)| is_checked);
        for (keys, claims) in [(checked, &mut self.checked), (rest, &mut self.not_checked)] {
            let list = keys.iter().map(|(key, _)| format!("`{}`", key.escape_debug())).join(", ");
            let mut words = Some(format!("the key{} {list}", if keys.len() > 1 { "s" } else { "" }));
            claims.extend(
                keys.into_iter().map(|(name, _)| Claim { name, words: words.take().unwrap_or_default() }),
            );
        }
        self
    }

    /// What is said of every solution that is shown.
    pub(crate) fn of_solutions() -> Self {
        Self::default().checked("solution", "each solution keeps the rules of the puzzle")
    }

    /// What is said of every solution that is shown with its moves.
    pub(crate) fn of_moves() -> Self {
        Self::of_solutions().checked("moves", "the moves take it apart, by straight slides")
    }

    /// What is said once after the levels of several puzzles.
    pub fn of_several_levels() -> Self {
        let words = "the counts and the levels, for which only straight slides were tried. For an independent proof, \
                     take one puzzle apart with `--prove apart.proof`";
        Self::default().not_checked("levels", words)
    }

    /// What is said of every set of faces.
    pub(crate) fn of_faces() -> Self {
        Self::default().checked("faces", VALID_FACES)
    }
}

pub(super) const VALID_FACES: &str = "the faces come from different assemblies, and share no facelet";

/// What follows a claim that a proof would show.
pub(super) fn until_replayed(proof: Option<&Path>) -> String {
    proof.map(|proof| format!(", until `tenfold check` replays {}", printable(proof))).unwrap_or_default()
}

/// A path in the words of a claim, where it must not steer the terminal.
pub(crate) fn printable(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "\u{fffd}")
}
