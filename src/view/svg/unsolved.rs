//! A packing as it is posed: the target, the pieces that are given, and those that are left.

use super::packing::Solution;
use super::sheet::Sheet;
use crate::geometry::IDENTITY;
use crate::model::{Motion, Packing, Piece};
use crate::view::rules;
use crate::view::scene::Layout;
use crate::view::scene::palette::Key;

/// The pieces that are left are drawn so much smaller.
const SMALLER: f64 = 0.5;
/// They may take this width, where the target is narrower.
const LEAST_WIDTH: f64 = 380.0;

pub(crate) fn draw(packing: &Packing, given: &Layout) -> Sheet {
    let key = Key::of(packing);
    let target = Solution::new(packing, &key, given).posed().draw(None);
    let left = |(index, piece): (usize, &Piece)| {
        let used = given.iter().filter(|placed| placed.0 == index).count() as u32;
        let words = match (piece.min.saturating_sub(used), piece.max.saturating_sub(used)) {
            (_, 0) => return None,
            (0, _) if piece.max == Piece::ANY => "any number".to_owned(),
            (least, _) if piece.max == Piece::ANY => format!("{least} or more"),
            (1, 1) => String::new(),
            (least, most) if least == most => format!("{least} times"),
            (least, most) => format!("{least} to {most}"),
        };
        let name = Some(&*piece.name).filter(|name| **name != key.pieces[index].tag);
        let words =
            itertools::join(name.into_iter().chain(Some(&*words).filter(|words| !words.is_empty())), ", ");
        let alone = vec![(index, Motion { rotation: IDENTITY, shift: [0; 3] })];
        let drawing = Solution::new(packing, &key, &alone);
        let scale = if piece.marks.is_empty() { SMALLER } else { 1.0 };
        Some(Sheet::column(
            [drawing.piece(&piece.cells, scale), Sheet::paragraph(13.0, &words, f64::INFINITY)],
            6.0,
        ))
    };
    let width = target.size()[0].max(LEAST_WIDTH);
    let pieces = Sheet::rows(packing.pieces.iter().enumerate().filter_map(left), [14.0; 2], width);
    let rules = Sheet::paragraph(14.0, &rules::sentences(packing).join(" "), width);
    Sheet::column([target, pieces, Sheet::legend(key.marks.iter()), rules], 18.0)
}
