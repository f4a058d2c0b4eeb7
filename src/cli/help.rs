//! What the help and the manual page both say.

use crate::exit;

pub const EXAMPLES: [&str; 5] = [
    "tenfold count soma",
    "tenfold count burr.xmpuzzle figures/*.soma",
    "tenfold solve puzzle.toml --all --json > answers.json",
    "tenfold check puzzle.toml answers.json",
    "tenfold faces soma",
];

pub fn builtin_models() -> String {
    tenfold::Model::builtin_names().collect::<Vec<_>>().join(", ")
}

pub fn epilogue() -> String {
    let (examples, models) = (EXAMPLES.join("\n  "), builtin_models());
    let codes = exit::MEANINGS.map(|(exit, meaning)| format!("{} {meaning}", exit as u8)).join(", ");
    format!("Examples:\n  {examples}\n\nBuilt-in models: {models}\n\nExit codes: {codes}")
}
