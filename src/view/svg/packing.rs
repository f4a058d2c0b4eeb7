//! A packing as outlined pieces, layer by layer, and as a solid.

use super::sheet::{Sheet, Xy};
use crate::geometry::{Tile, add, transform};
use crate::model::{Cell, Packing};
use crate::view::scene::Layout;
use crate::view::scene::palette::{INK, Key, PAPER, Rgb, Swatch, blend};
use crate::view::scene::space::{Corner, Space, band, extent, mean};
use glam::{DVec3, dvec3};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// The directions of the page's right and down, and of the line of sight.
type Camera = [DVec3; 3];

const HEAD_ON: Camera = DVec3::AXES;
const ISOMETRIC: Camera = [dvec3(1.0, 0.0, 1.0), dvec3(1.0, 2.0, -1.0), dvec3(-1.0, 1.0, 1.0)];
/// Prisms stand on a table, with the first layer on top.
const FROM_ABOVE: Camera = [dvec3(0.96, -0.28, 0.0), dvec3(0.168, 0.576, 0.8), dvec3(-0.224, -0.768, 0.6)];

const EMPTY: Rgb = [0xf4, 0xf5, 0xf7];
const OUTLINE: f64 = 2.2;

pub(crate) fn of_packing(packing: &Packing, layouts: &[Layout], title: &str) -> String {
    let key = Key::of(packing);
    let solutions = layouts.iter().map(|layout| Solution::new(packing, &key, layout).draw()).collect();
    let used = layouts.iter().flatten().map(|placed| placed.0).unique().sorted().collect_vec();
    let pieces = Sheet::legend(used.iter().map(|&piece| &key.pieces[piece]));
    Sheet::gallery(title, solutions, Sheet::column([pieces, Sheet::legend(key.marks.iter())], 14.0))
}

struct Filling<'a> {
    /// A position in the layout.
    owner: usize,
    swatch: &'a Swatch,
    colour: Option<Rgb>,
    marks: Vec<(Cell, &'a Swatch)>,
}

struct Solution<'a> {
    packing: &'a Packing,
    space: Space,
    /// Pixels along an edge.
    scale: f64,
    cells: FxHashMap<Cell, Filling<'a>>,
}

impl<'a> Solution<'a> {
    fn new(packing: &'a Packing, key: &'a Key, layout: &Layout) -> Self {
        let mut cells = FxHashMap::default();
        for (owner, &(index, motion)) in layout.iter().enumerate() {
            let (piece, swatch) = (&packing.pieces[index], &key.pieces[index]);
            for (&cell, &colour) in piece.cells.iter().zip(&piece.colours) {
                let colour = key.cell_colour(colour);
                cells.insert(motion.apply(cell), Filling { owner, swatch, colour, marks: Vec::new() });
            }
            for mark in &piece.marks {
                let shown = (transform(&motion.rotation, mark.toward), &key.marks[mark.label]);
                cells.entry(motion.apply(piece.cells[mark.cell])).and_modify(|cell| cell.marks.push(shown));
            }
        }
        let space = Space::of(packing.grid);
        let radius = if packing.labels.is_empty() { 19.0 } else { 36.0 };
        let scale = radius / space.apothem() * if space.tile == Tile::Triangle { 0.8 } else { 1.0 };
        Self { packing, space, scale, cells }
    }

    fn draw(&self) -> Sheet {
        let mut layers = BTreeMap::<i32, Vec<Cell>>::new();
        self.packing.target().for_each(|cell| layers.entry(cell[2]).or_default().push(cell));
        if self.packing.grid.is_flat() {
            return Sheet::flow(layers.values().map(|cells| self.layer(cells, Sheet::default())), 0.0);
        }
        // Every layer has the same frame, so that they line up.
        let corners = self.packing.target().flat_map(|cell| self.space.corners(cell));
        let frame = extent(corners.map(|corner| self.space.at(corner)));
        let layer = |(z, cells): (&i32, &Vec<Cell>)| {
            let mut sheet = Sheet::default();
            frame.iter().for_each(|&corner| sheet.reach(self.project(&HEAD_ON, corner)));
            self.layer(cells, sheet).under(&format!("z = {z}"), 13.0)
        };
        Sheet::flow(std::iter::once(self.solid()).chain(layers.iter().map(layer)), 26.0)
    }

    fn project(&self, camera: &Camera, point: DVec3) -> Xy {
        [0, 1].map(|axis| camera[axis].dot(point) * self.scale)
    }

    fn polygon(&self, camera: &Camera, corners: &[Corner]) -> Vec<Xy> {
        corners.iter().map(|&corner| self.project(camera, self.space.at(corner))).collect()
    }

    fn owner(&self, cell: Cell) -> Option<usize> {
        self.cells.get(&cell).map(|filling| filling.owner)
    }

    fn layer(&self, cells: &[Cell], mut sheet: Sheet) -> Sheet {
        let mut pieces = BTreeMap::<Option<usize>, Vec<Cell>>::new();
        cells.iter().for_each(|&cell| pieces.entry(self.owner(cell)).or_default().push(cell));
        for cells in pieces.values() {
            let polygons = cells.iter().map(|&cell| self.polygon(&HEAD_ON, &self.space.corners(cell)));
            let colour = self.cells.get(&cells[0]).map_or(EMPTY, |filling| filling.swatch.colour);
            sheet.fill(&polygons.collect_vec(), colour);
        }
        let mut outline = Vec::new();
        for (cell, filling) in cells.iter().filter_map(|cell| Some((*cell, self.cells.get(cell)?))) {
            let faces = self.space.faces(cell);
            self.decorate(&mut sheet, cell, filling, &faces);
            // The later of two pieces draws the edge between them.
            let walls = faces[2..].iter().filter(|wall| self.owner(add(cell, wall.0)) < Some(filling.owner));
            outline.extend(walls.map(|(_, corners)| self.polygon(&HEAD_ON, &corners[..2])));
        }
        sheet.stroke(&outline, INK, OUTLINE);
        sheet
    }

    /// A cell's marks, colour and letter. The marks of its front and back stand left and right of the letter.
    fn decorate(&self, sheet: &mut Sheet, cell: Cell, filling: &Filling, faces: &[(Cell, Vec<Corner>)]) {
        let (centre, radius) = (self.space.centre(cell), self.space.apothem() * self.scale);
        let flat = |point: DVec3| self.project(&HEAD_ON, point);
        for &(step, mark) in &filling.marks {
            if let Some((_, wall)) = faces[2..].iter().find(|wall| wall.0 == step) {
                let strip = band(centre, [wall[0], wall[1]].map(|corner| self.space.at(corner)), 1.0);
                sheet.fill(&[strip.map(flat).into()], mark.colour);
                sheet.tag(flat(mean(&strip)), 0.36 * radius, &mark.tag, mark.colour);
            } else {
                let at =
                    flat(centre + 0.34 * self.space.apothem() * f64::from(step[2]) * dvec3(1.0, 1.0, 0.0));
                sheet.disc(at, 0.19 * radius, mark.colour);
                sheet.tag(at, 0.26 * radius, &mark.tag, mark.colour);
            }
        }
        let size = radius * if self.packing.labels.is_empty() { 0.8 } else { 0.42 };
        if let Some(colour) = filling.colour {
            sheet.disc(flat(centre), 0.8 * size, colour);
        }
        sheet.tag(flat(centre), size, &filling.swatch.tag, filling.colour.unwrap_or(filling.swatch.colour));
    }

    /// The faces that look towards the reader, from the back to the front.
    fn solid(&self) -> Sheet {
        let camera =
            if self.space.tile == Tile::Square { ISOMETRIC } else { FROM_ABOVE }.map(DVec3::normalize);
        let distance = |cell: Cell| camera[2].dot(self.space.centre(cell));
        let mut cells = self.cells.keys().copied().collect_vec();
        cells.sort_by(|&a, &b| distance(b).total_cmp(&distance(a)).then(a.cmp(&b)));
        let seen = |cell: Cell| {
            let is_seen = move |step: Cell| distance(step) < 0.0 && self.owner(add(cell, step)).is_none();
            self.space
                .faces(cell)
                .into_iter()
                .filter(move |face| is_seen(face.0))
                .map(move |face| (cell, face))
        };
        let faces = cells.into_iter().flat_map(seen).collect_vec();
        let edges = |corners: &[Corner]| -> Vec<[Corner; 2]> {
            (0..corners.len()).map(|k| [corners[k], corners[(k + 1) % corners.len()]]).collect()
        };
        let mut drawn = FxHashSet::default();
        for (cell, (step, corners)) in &faces {
            drawn.extend(edges(corners).into_iter().map(|edge| (self.owner(*cell), *step, edge)));
        }
        let mut sheet = Sheet::default();
        for (cell, (step, corners)) in &faces {
            let (filling, normal) = (&self.cells[cell], self.space.centre(*step).normalize());
            let [right, down] = [0, 1].map(|axis| camera[axis].dot(normal));
            let light = |colour: Rgb| match down < -0.6 {
                true => blend(colour, PAPER, 0.22),
                false => blend(colour, INK, 0.14 + 0.17 * right),
            };
            sheet.fill(&[self.polygon(&camera, corners)], light(filling.swatch.colour));
            let points = corners.iter().map(|&corner| self.space.at(corner)).collect_vec();
            let mark = filling.marks.iter().find(|mark| mark.0 == *step).map(|mark| mark.1);
            let patch = mark.map(|mark| mark.colour).or(filling.colour);
            if let Some(colour) = patch {
                let inner = points.iter().map(|&to| self.project(&camera, mean(&points).lerp(to, 0.62)));
                sheet.fill(&[inner.collect()], light(colour));
            }
            if distance(*step) < -0.35 * self.space.centre(*step).dot(normal) {
                let (tag, colour) =
                    (&mark.unwrap_or(filling.swatch).tag, patch.unwrap_or(filling.swatch.colour));
                sheet.tag(self.project(&camera, mean(&points)), 11.0, tag, colour);
            }
            let is_outline = |&[a, b]: &[Corner; 2]| !drawn.contains(&(Some(filling.owner), *step, [b, a]));
            let outline =
                edges(corners).into_iter().filter(is_outline).map(|edge| self.polygon(&camera, &edge));
            sheet.stroke(&outline.collect_vec(), INK, 1.6);
        }
        sheet
    }
}
