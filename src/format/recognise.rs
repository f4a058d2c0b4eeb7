//! Tells the formats apart by their content.
//!
//! Almost any text is a legal matrix, so the matrix is what remains when nothing else claims the text.

use super::{InputFormat, dlx, polycube, regions, soma, sudoku, toml_model};

/// A model shows what it is within this many lines that are not comments.
const LINES_SAMPLED: usize = 64;

/// The format that the text is meant to have, be it well formed or not.
pub fn recognise(text: &str) -> InputFormat {
    let lines = sample(text);
    let is_matrix = || dlx::read(text, &mut Vec::new()).is_ok_and(|cover| cover.options().len() > 0);
    if let Some(format) = unmistakable(text) {
        format
    } else if sudoku::has_rows(text, is_matrix) {
        InputFormat::Sudoku
    // Item names may hold `=` and `[`, but options that repeat the first line's words are no accident.
    } else if may_be_toml(&lines) && !is_matrix() {
        InputFormat::Toml
    } else if soma::is_figure(text, is_matrix) {
        InputFormat::Soma
    } else {
        InputFormat::Dlx
    }
}

/// The format, if the beginning of a text is enough to tell.
pub fn unmistakable(text: &str) -> Option<InputFormat> {
    let lines = sample(text);
    let &first = lines.first()?;
    if ["<?xml", "<puzzle", "<!--", "<!DOCTYPE"].iter().any(|start| first.starts_with(start)) {
        Some(InputFormat::BurrTools)
    } else if sets_known_key(first) && is_spelt_like_toml(first) {
        Some(InputFormat::Toml)
    } else if lines.iter().copied().any(polycube::is_directive) {
        Some(InputFormat::Polycube)
    } else if regions::is_list(&lines) {
        Some(InputFormat::Regions)
    } else if sudoku::has_lines(&lines) {
        Some(InputFormat::Sudoku)
    } else {
        soma::is_bundgaard(&lines).then_some(InputFormat::Soma)
    }
}

fn sample(text: &str) -> Vec<&str> {
    let is_content =
        |line: &&str| !line.is_empty() && !line.starts_with(['#', '|']) && !line.starts_with("//");
    text.lines().map(str::trim).filter(is_content).take(LINES_SAMPLED).collect()
}

fn may_be_toml(lines: &[&str]) -> bool {
    let Some(&first) = lines.first() else { return false };
    let is_lone_setting = lines.len() == 1 && (first.contains('=') || first.starts_with('['));
    is_lone_setting || is_spelt_like_toml(first) || lines.iter().copied().any(sets_known_key)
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
