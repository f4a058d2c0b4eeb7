//! A net with its walls, and each pair of glued edges in one colour and letter.

use crate::model::net::{Folding, NetMap};
use crate::view::labels::letters;
use crate::view::scene::palette::{INK, IVORY, PAPER, SLATE, Swatch, blend, distinct};
use crate::view::svg::sheet::{Sheet, Xy, rectangle};
use itertools::Itertools;

pub(crate) fn of_net(map: &NetMap, folding: &Folding, title: &str) -> String {
    let side = if folding.faces.len() <= 6 { 160.0 } else { 80.0 };
    let cell = side / folding.face_size as f64;
    let corner = |row: usize, column: usize| [column, row].map(|steps| steps as f64 * cell);
    let corners = folding.faces.iter().map(|face| corner(face.row, face.column)).collect_vec();
    let mut sheet = Sheet::default();
    sheet.fill(&corners.iter().map(|&at| rectangle(at, [side; 2])).collect_vec(), IVORY);
    let tiles = |kind: u8| -> Vec<Vec<Xy>> {
        let cells = map.cells().filter(|&(row, column)| map.tile(row, column) == kind);
        cells.map(|(row, column)| rectangle(corner(row, column), [cell; 2])).collect()
    };
    if cell >= 8.0 {
        sheet.fill(&tiles(b'.'), IVORY);
    }
    // A map that is all `#` is only a shape.
    if map.rows.iter().any(|row| row.contains('.')) {
        sheet.fill(&tiles(b'#'), blend(SLATE, PAPER, 0.25));
    }
    // Edge `facing` of a square runs between these corners of its rectangle.
    let edge = |square: usize, facing: usize| {
        [1, 2].map(|k| rectangle(corners[square], [side; 2])[(facing + k) % 4])
    };
    let creases = (0..corners.len()).cartesian_product(0..4).map(|(square, k)| edge(square, k).into());
    sheet.stroke(&creases.collect::<Vec<Vec<Xy>>>(), INK, 1.2);

    let middle = |square: usize| corners[square].map(|part| part + side / 2.0);
    let inward = |square: usize, point: Xy, pixels: f64| {
        [0, 1].map(|k| point[k] + (middle(square)[k] - point[k]) * 2.0 * pixels / side)
    };
    for step in &folding.transitions {
        let ends = edge(step.from, step.leaving as usize);
        let strip =
            [(0, 0.0), (1, 0.0), (1, 7.0), (0, 7.0)].map(|(end, by)| inward(step.from, ends[end], by));
        let colour = distinct(step.seam);
        sheet.fill(&[strip.into()], colour);
        let at = inward(step.from, [0, 1].map(|k| (ends[0][k] + ends[1][k]) / 2.0), 11.0);
        sheet.disc(at, 11.0, colour);
        sheet.tag(at, 14.0, &letters(step.seam).to_lowercase(), colour);
    }
    for square in 0..corners.len() {
        sheet.disc(middle(square), side / 9.0 + 2.0, PAPER);
        sheet.tag(middle(square), side / 8.0 + 2.0, &letters(square), PAPER);
    }
    let pairs = folding.seams().map(|step| {
        let (from, to) = (step.leaving.edge(), step.facing.turned(2).edge());
        let order = if step.is_reversed() { ", reversed" } else { "" };
        let name = format!("{} {from} to {} {to}{order}", letters(step.from), letters(step.to));
        Swatch { name, tag: letters(step.seam).to_lowercase(), colour: distinct(step.seam) }
    });
    let pairs = pairs.collect_vec();
    let legend =
        pairs.chunks(7).map(|pairs| Sheet::column(pairs.chunks(1).map(|one| Sheet::legend(one.iter())), 8.0));
    Sheet::flow([sheet, Sheet::flow(legend, 20.0)], 36.0).file(title)
}
