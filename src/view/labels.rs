//! A short label for each placed piece.

use super::terminal::printable;
use crate::model::Placement;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// Distinct labels of one width. A piece with a one-letter name, placed once, keeps that letter.
pub fn labels(placements: &[Placement]) -> Vec<String> {
    let width = placements.len().saturating_sub(1).max(1).ilog(ALPHABET.len()) + 1;
    let uses = placements.iter().map(|placement| placement.piece.as_str()).counts();
    let keeps_name = |name: &str| {
        width == 1 && uses[name] == 1 && matches!(name.as_bytes(), [letter] if ALPHABET.contains(letter))
    };
    let kept: FxHashSet<&str> = uses.keys().copied().filter(|name| keeps_name(name)).collect();
    let spell = |number: usize| -> String {
        let digit = |place| ALPHABET[number / ALPHABET.len().pow(place) % ALPHABET.len()];
        (0..width).rev().map(|place| char::from(digit(place))).collect()
    };
    let mut spare = (0..).map(spell).filter(|label| !kept.contains(label.as_str()));
    let label = |Placement { piece, .. }: &Placement| match kept.contains(piece.as_str()) {
        true => Some(piece.clone()),
        false => spare.next(),
    };
    placements.iter().filter_map(label).collect()
}

/// A line for each piece whose labels are not its name.
pub fn legend(placements: &[Placement], labels: &[String]) -> Vec<String> {
    let (mut positions, mut lines) = (FxHashMap::default(), Vec::new());
    for (Placement { piece, .. }, label) in placements.iter().zip(labels) {
        let position = *positions.entry(piece).or_insert_with(|| {
            lines.push((piece, Vec::new()));
            lines.len() - 1
        });
        lines[position].1.push(label.as_str());
    }
    lines.retain(|(piece, labels)| labels != &[piece.as_str()]);
    lines.iter().map(|(piece, labels)| format!("{}: {}", printable(piece), labels.join(" "))).collect()
}
