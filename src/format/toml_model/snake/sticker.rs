//! The notation of one sticker.

use crate::format::toml_model::node::Node;
use crate::model::Error;
use crate::model::snake::{ENDS, HEAD, Sticker};
use itertools::Itertools;

/// Reads `-`, or arcs split by commas.
pub fn sticker(node: Node<'_>, word: &str) -> Result<Sticker, Error> {
    if word == "-" {
        return Ok(Sticker::default());
    }
    let mut arcs = Vec::new();
    for arc in word.split(',').map(str::trim) {
        let ends = arc.chars().map(|letter| ENDS.iter().position(|end| end.eq_ignore_ascii_case(&letter)));
        let Some([Some(one), Some(other)]) = ends.collect_array().filter(|[one, other]| one != other) else {
            let remedy =
                "write two of the sides N, E, S and W, or a side and `*` for a head; a blank sticker is `-`";
            return Err(node.error_at(arc, format!("`{arc}` is not an arc"), remedy));
        };
        let is_taken = |&end: &usize| end != HEAD && arcs.as_flattened().contains(&end);
        if let Some(side) = [one, other].into_iter().find(is_taken) {
            let message = format!("two arcs of `{word}` meet the side {}", ENDS[side]);
            return Err(node.error_at(arc, message, "lines do not branch: give each side at most one arc"));
        }
        arcs.push([one, other]);
    }
    Ok(Sticker::new(arcs))
}
