//! Flat drawings, and their files in SVG.

mod building;
mod cubes;
pub(crate) mod element;
mod matrix;
mod packing;
pub(crate) mod sheet;
mod solid;
mod unsolved;

pub(crate) use cubes::{of_snake, of_stack};
pub(crate) use matrix::of_matrix;
pub(crate) use packing::{of_packing, solved};
pub(crate) use unsolved::draw as unsolved;

use super::terminal::printable;

/// A user's text as XML content or as an attribute's value. What XML cannot hold becomes U+FFFD.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in printable(text).chars() {
        match letter {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&apos;",
            '\u{fffe}' | '\u{ffff}' => escaped.push('\u{fffd}'),
            _ => escaped.push(letter),
        }
    }
    escaped
}
