//! Tells the formats apart by their content.
//!
//! Almost any text is a legal matrix, so the matrix is what remains when nothing else claims the text.

use super::{dlx, toml_model};

/// A model shows what it is within this many lines that are not comments.
const LINES_SAMPLED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Toml,
    Dlx,
}

pub fn recognise(text: &str) -> Format {
    if is_toml(text) { Format::Toml } else { Format::Dlx }
}

/// Whether the text is meant as TOML, be it well formed or not.
fn is_toml(text: &str) -> bool {
    let is_content =
        |line: &&str| !line.is_empty() && !line.starts_with(['#', '|']) && !line.starts_with("//");
    let lines: Vec<&str> = text.lines().map(str::trim).filter(is_content).take(LINES_SAMPLED).collect();
    let Some(&first) = lines.first() else { return false };
    if sets_known_key(first) && is_spelt_like_toml(first) {
        return true;
    }
    let is_lone_setting = lines.len() == 1 && (first.contains('=') || first.starts_with('['));
    let is_suspect =
        is_lone_setting || is_spelt_like_toml(first) || lines.iter().copied().any(sets_known_key);
    // Item names may hold `=` and `[`, but options that repeat the first line's words are no accident.
    is_suspect && !dlx::read(text, &mut Vec::new()).is_ok_and(|cover| cover.options().len() > 0)
}

fn sets_known_key(line: &str) -> bool {
    let key = match line.strip_prefix('[') {
        Some(header) => header.trim_start_matches('[').split(']').next(),
        None => line.split_once('=').or_else(|| line.split_once(": ")).map(|(key, _)| key),
    };
    key.is_some_and(|key| toml_model::is_key(key.trim().trim_matches(['"', '\''])))
}

/// `key = value`, `key="value"` or a header, as against an item such as `x=1`.
fn is_spelt_like_toml(line: &str) -> bool {
    let Some((key, value)) = line.split_once('=') else {
        return line.starts_with("[[") && line.split_whitespace().count() == 1;
    };
    key.split_whitespace().count() == 1
        && (key.ends_with([' ', '\t']) || value.starts_with([' ', '\t', '"', '\'', '[', '{']))
}
