//! The steps that build an assembly: its moves, undone from the last to the first.

use super::sheet::Sheet;
use super::solid::{Camera, Filling, Fillings};
use crate::model::building::{Action, BuildStep, Hand, hands};
use crate::model::{Disassembly, Packing};
use crate::view::moves::direction_words;
use itertools::Itertools;

/// The longer side of one step's drawing, in pixels.
const FIGURE: f64 = 150.0;

/// `fillings` are those of the whole assembly, and the moves must have been accepted.
pub fn steps(packing: &Packing, camera: Camera, fillings: &Fillings, moved: &Disassembly) -> Sheet {
    let steps = moved.steps();
    let hands = hands(moved.placements.iter().map(|placed| placed.cells.as_slice()), &steps);
    let all_cells = hands.iter().flat_map(|(_, hand)| hand.iter().map(|one| one.0)).unique().collect_vec();
    let [width, height] = camera.frame(all_cells.iter().copied()).size();
    let camera = Camera { scale: camera.scale * f64::min(1.0, FIGURE / width.max(height)), ..camera };
    let frame = camera.frame(all_cells.into_iter());
    let of_piece = |piece: usize| &fillings[&moved.placements[piece].cells[0]];
    let figure = |((step, hand), number): (&(&BuildStep, Hand), usize)| {
        let filling = |piece: usize| Filling {
            is_pale: !step.pieces.contains(&piece),
            colour: None,
            marks: Vec::new(),
            ..*of_piece(piece)
        };
        let drawing =
            camera.draw(&hand.iter().map(|&(cell, piece)| (cell, filling(piece))).collect(), frame.clone());
        let words = match step.action {
            Action::Remove([0, 0, 0]) => "to begin".to_owned(),
            Action::Remove(direction) => direction_words(packing, direction)[1].clone(),
            Action::Slide(direction, distance) => {
                format!("slide {} by {distance}", direction_words(packing, direction.map(|along| -along))[0])
            }
            Action::Fetch => "set aside".to_owned(),
        };
        let names = step.pieces.iter().map(|&piece| &of_piece(piece).swatch.tag).join(" ");
        let lines =
            [Sheet::line_of_text(15.0, &format!("{number}. {names}")), Sheet::line_of_text(12.0, &words)];
        Sheet::column(lines.into_iter().chain([drawing]), 7.0)
    };
    let heading = format!(
        "How to build it, level {}. Each step shows the pieces that move in full colour, where they end up.",
        moved.level_string()
    );
    Sheet::flow(hands.iter().rev().zip(1..).map(figure), 24.0).under(&heading, 14.0)
}
