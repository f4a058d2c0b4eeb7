//! Integer programs as other solvers write them. Numbers are read as exact decimals.

mod draft;
pub mod lp;
pub mod mps;
pub mod opb;
mod printed_floats;
mod tokens;

use super::InputFormat;
use crate::model::{Error, Program};

/// A program and the warnings about it.
type Reading = Result<(Program, Vec<Error>), Error>;

pub fn read(text: &str, reader: fn(&str) -> Reading) -> Reading {
    let Some((text, warning)) = printed_floats::rounded(text) else { return reader(text) };
    reader(&text).map(|(program, warnings)| (program, [vec![warning], warnings].concat()))
}

/// The format whose beginning the text has, if any.
pub fn recognise(text: &str) -> Option<InputFormat> {
    let lines =
        || text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['*', '\\']));
    let has_line =
        |words: &[&str]| lines().any(|line| words.iter().any(|word| line.eq_ignore_ascii_case(word)));
    let first = lines().next().unwrap_or_default().to_ascii_lowercase();
    let word = first.split([' ', '\t', ':']).next().unwrap_or_default();
    let is_term = |word: &str| {
        word.trim_start_matches('~').strip_prefix('x').is_some_and(|rest| rest.parse::<u32>().is_ok())
    };
    let is_opb = first.ends_with(';') && first.split([' ', '*', ';']).any(is_term) && !has_line(&["end"]);
    if ["name", "rows", "objsense"].contains(&word) && has_line(&["rows"]) && has_line(&["columns"]) {
        Some(InputFormat::Mps)
    } else if text.trim_start().starts_with("* #variable=")
        || is_opb && first.starts_with(['m', '+', '-', '1'])
    {
        Some(InputFormat::Opb)
    } else {
        let has_rows = has_line(&["subject to", "such that", "s.t."])
            || text.contains(['<', '>', '='])
                && has_line(&["st", "st.", "end", "bounds", "generals", "general", "binary", "binaries"]);
        (lp::sense(word).is_some() && has_rows).then_some(InputFormat::Lp)
    }
}
