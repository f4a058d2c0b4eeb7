//! Short labels for pieces, which are the same in the terminal, in drawings and on pages.

use super::terminal::printable;
use crate::model::{Piece, Placement};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// A to Z, then AA and so on.
pub fn letters(index: usize) -> String {
    let mut word = String::new();
    let mut rest = index + 1;
    while rest > 0 {
        word.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    word
}

/// A distinct tag for each name. A short name is its own tag. Another takes its initial, unless others would too,
/// or else the first letter that is free.
pub fn tags(names: &[&str]) -> Vec<String> {
    let is_tag = |text: &str| matches!(text.len(), 1 | 2) && text.bytes().all(|c| c.is_ascii_alphanumeric());
    let wish = |name: &&str| match is_tag(name) {
        true => Some((*name).to_owned()),
        false => name.get(..1).filter(|initial| is_tag(initial)).map(str::to_ascii_uppercase),
    };
    let wishes = names.iter().filter_map(wish).counts();
    let granted = |name: &&str| wish(name).filter(|tag| is_tag(name) || wishes[tag] == 1);
    let taken: FxHashSet<String> = names.iter().filter_map(granted).collect();
    let mut spare = (0..).map(letters).filter(|tag| !taken.contains(tag));
    names.iter().filter_map(|name| granted(name).or_else(|| spare.next())).collect()
}

/// A distinct label for each placement.
pub fn labels(pieces: &[Piece], placements: &[Placement]) -> Vec<String> {
    let short: FxHashMap<&str, &str> =
        pieces.iter().map(|piece| (&*piece.name, piece.short_name())).collect();
    let placed =
        placements.iter().map(|placement| short.get(&*placement.piece).copied().unwrap_or(&placement.piece));
    labels_of(&pieces.iter().map(Piece::short_name).collect_vec(), &placed.collect_vec())
}

/// A distinct label for each of `placed`, in a puzzle whose pieces have these `names`. A piece that is placed once
/// has its tag. Text has no outlines to part copies, so each of those gets a label that is no other piece's tag.
pub fn labels_of(names: &[&str], placed: &[&str]) -> Vec<String> {
    let uses = placed.iter().copied().counts();
    let tags: FxHashMap<&str, String> = names.iter().copied().zip(tags(names)).collect();
    let own = |name: &str| tags.get(name).filter(|_| uses[name] == 1);
    let is_copied = |name: &str| uses.get(name).is_some_and(|&uses| uses > 1);
    let taken: FxHashSet<&str> =
        tags.iter().filter(|(name, _)| !is_copied(name)).map(|(_, tag)| tag.as_str()).collect();
    let needed = taken.len() + placed.iter().filter(|name| own(name).is_none()).count();
    let width = needed.saturating_sub(1).max(1).ilog(ALPHABET.len()) + 1;
    let spell = |number: usize| -> String {
        let digit = |place| ALPHABET[number / ALPHABET.len().pow(place) % ALPHABET.len()];
        (0..width).rev().map(|place| char::from(digit(place))).collect()
    };
    let mut spare = (0..).map(spell).filter(|label| !taken.contains(label.as_str()));
    placed.iter().filter_map(|name| own(name).cloned().or_else(|| spare.next())).collect()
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
