//! Holds README.md and `docs/` to what the program does. `docs/internals/testing.md` tells authors the rules.

mod commands;
mod links;
mod page;

use page::{Page, root};
use std::fs;

/// A block in any other language, or in none, would be run by nothing.
#[test]
fn every_block_is_run_or_says_why_not() {
    let doc_tests = fs::read_to_string(root().join("src/docs.rs")).unwrap();
    let mut faults = Vec::new();
    for page in Page::all() {
        for block in page.blocks.iter().filter(|block| block.is_ours()) {
            let fault = match block.language.as_str() {
                "console" | "sh" | "toml" | "pycon" => None,
                "rust" => (!doc_tests.contains(&format!("\"../{}\"", page.name)))
                    .then_some("src/docs.rs does not include this page"),
                "json" => {
                    serde_json::from_str::<serde_json::Value>(&block.text).err().map(|_| "this is no JSON")
                }
                "text" => (block.text.lines().any(|line| line.starts_with("$ tenfold")))
                    .then_some("commands belong in a `console` block"),
                _ => Some("name a language that is run, or put `<!-- not run: REASON -->` above the block"),
            };
            faults.extend(fault.map(|fault| format!("{}: {fault}", block.place)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
