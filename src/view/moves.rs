//! Moves in words.

use super::labels::labels;
use crate::geometry::Tile;
use crate::model::{Cell, Disassembly, Move, Packing};
use itertools::Itertools;

/// Where a step leads in a drawing of the packing, and where the opposite step comes from.
pub fn direction_words(packing: &Packing, [x, y, z]: Cell) -> [String; 2] {
    let (tile, down) = (Tile::of(packing.grid), if packing.y_up { y.saturating_neg() } else { y });
    let [across, down] =
        [if tile == Tile::Square { x.into() } else { 2 * i64::from(x) + i64::from(y) }, down.into()];
    let words = match (across.signum(), down.signum()) {
        (0, 0) if z < 0 => ["to the front", "from the front"],
        (0, 0) => ["to the back", "from behind"],
        (0, -1) => ["up", "from above"],
        (0, _) => ["down", "from below"],
        (1, 0) => ["right", "from the right"],
        (-1, 0) => ["left", "from the left"],
        (right, _) => {
            let from_level = if across.abs() > down.abs() { 1 } else { 2 };
            let hour = 6 - 3 * right + right * down.signum() * from_level;
            return ["toward", "from"].map(|word| format!("{word} {hour} o'clock"));
        }
    };
    words.map(str::to_owned)
}

/// A sentence for each move. `labels` name the placements.
pub fn move_words(packing: &Packing, moves: &[Move], labels: &[String]) -> Vec<String> {
    let words = |Move { pieces, direction, distance }: &Move| {
        let names = pieces.iter().map(|&piece| labels.get(piece).map_or("?", String::as_str)).join(" ");
        let [toward, _] = direction_words(packing, *direction);
        match distance {
            Some(distance) => format!("slide {names} {toward} by {distance}"),
            None => format!("take {names} out, {toward}"),
        }
    };
    moves.iter().map(words).collect()
}

/// The level string, and a numbered line for each move.
pub fn draw(packing: &Packing, disassembly: &Disassembly) -> Vec<String> {
    let sentences =
        move_words(packing, &disassembly.moves, &labels(&packing.pieces, &disassembly.placements));
    let width = sentences.len().to_string().len();
    let lines = sentences.iter().zip(1..).map(|(words, number)| format!("{number:width$}. {words}"));
    [format!("level {}", disassembly.level_string())].into_iter().chain(lines).collect()
}
