//! A packing as outlined pieces, layer by layer, and as a solid.

use super::building;
use super::sheet::Sheet;
use super::solid::{Camera, Filling, Fillings, ball};
use crate::geometry::{Form, Tile, add, sides, transform};
use crate::model::{Cell, Disassembly, Packing};
use crate::view::scene::Layout;
use crate::view::scene::palette::{INK, Key, Rgb, blend};
use crate::view::scene::space::{Corner, Space, band, mean};
use glam::{DVec3, dvec3};
use itertools::Itertools;
use std::collections::BTreeMap;

const EMPTY: Rgb = [0xf4, 0xf5, 0xf7];
const OUTLINE: f64 = 2.2;
/// Pixels across, unless it is very large.
const SOLID_OF_TETRAHEDRA: f64 = 260.0;

/// A solution that has moves gets the steps that build it.
pub(crate) fn of_packing(
    packing: &Packing,
    layouts: &[Layout],
    moves: &[Option<Disassembly>],
    title: &str,
) -> String {
    let key = Key::of(packing);
    let solutions = layouts
        .iter()
        .zip(moves)
        .map(|(layout, moved)| Solution::new(packing, &key, layout).draw(moved.as_ref()))
        .collect();
    let used = layouts.iter().flatten().map(|placed| placed.0).unique().sorted().collect_vec();
    let pieces = Sheet::legend(used.iter().map(|&piece| &key.pieces[piece]));
    Sheet::gallery(title, solutions, Sheet::column([pieces, Sheet::legend(key.marks.iter())], 14.0))
}

struct Solution<'a> {
    packing: &'a Packing,
    space: Space,
    /// It looks at the layers head on.
    camera: Camera,
    cells: Fillings<'a>,
}

impl<'a> Solution<'a> {
    fn new(packing: &'a Packing, key: &'a Key, layout: &Layout) -> Self {
        let mut cells = Fillings::default();
        for (owner, &(index, motion)) in layout.iter().enumerate() {
            let (piece, swatch) = (&packing.pieces[index], &key.pieces[index]);
            for (&cell, &colour) in piece.cells.iter().zip(&piece.colours) {
                let colour = key.cell_colour(colour);
                cells.insert(
                    motion.apply(cell),
                    Filling { owner, swatch, colour, marks: Vec::new(), is_pale: false },
                );
            }
            for mark in &piece.marks {
                let shown = (transform(&motion.rotation, mark.toward), &key.marks[mark.label]);
                cells.entry(motion.apply(piece.cells[mark.cell])).and_modify(|cell| cell.marks.push(shown));
            }
        }
        let space = Space::of(packing.grid);
        let radius = if packing.labels.is_empty() { 19.0 } else { 36.0 };
        let scale = match space.form() {
            Form::Tetrahedra(_) => {
                let size = Camera::oblique(space, 1.0).frame(packing.target()).size();
                (SOLID_OF_TETRAHEDRA / size[0].max(size[1])).max(2.0 * radius)
            }
            _ => radius / space.apothem() * if space.tile == Tile::Triangle { 0.8 } else { 1.0 },
        };
        // Balls are seen from above.
        let axes = if matches!(space.form(), Form::Balls) {
            [DVec3::X, DVec3::NEG_Z, DVec3::Y]
        } else {
            DVec3::AXES
        };
        Self { packing, space, camera: Camera { space, axes, scale }, cells }
    }

    fn draw(&self, moved: Option<&Disassembly>) -> Sheet {
        let oblique = Camera::oblique(self.space, self.camera.scale);
        let solid = (!self.packing.grid.is_flat()).then(|| oblique.draw(&self.cells, Sheet::default()));
        let parts = if matches!(self.space.form(), Form::Tetrahedra(_)) {
            self.pieces(oblique)
        } else {
            self.layers()
        };
        let steps = moved.map(|moved| building::steps(self.packing, oblique, &self.cells, moved));
        let drawing = Sheet::flow(solid.into_iter().chain(parts), 26.0);
        match steps {
            Some(steps) => Sheet::column([drawing, steps], 30.0),
            None => drawing,
        }
    }

    /// Each piece where it lies, since tetrahedra make no layers.
    fn pieces(&self, camera: Camera) -> Vec<Sheet> {
        let camera = Camera { scale: 0.6 * camera.scale, ..camera };
        let (frame, all) =
            (camera.frame(self.packing.target()), self.cells.iter().into_group_map_by(|one| one.1.owner));
        let piece = |(_, cells): (usize, Vec<(&Cell, &Filling)>)| {
            let own = cells.iter().map(|&(&cell, filling)| (cell, filling.clone())).collect();
            camera.draw(&own, frame.clone()).under(&cells[0].1.swatch.tag, 13.0)
        };
        all.into_iter().sorted_by_key(|one| one.0).map(piece).collect()
    }

    fn layers(&self) -> Vec<Sheet> {
        let mut layers = BTreeMap::<i32, Vec<Cell>>::new();
        self.packing.target().for_each(|cell| layers.entry(cell[2]).or_default().push(cell));
        if self.packing.grid.is_flat() {
            return layers.values().map(|cells| self.layer(cells, Sheet::default())).collect();
        }
        let frame = self.camera.frame(self.packing.target());
        let draw = if self.space.tile.has_prisms() { Self::layer } else { Self::layer_of_balls };
        layers
            .iter()
            .map(|(z, cells)| draw(self, cells, frame.clone()).under(&format!("z = {z}"), 13.0))
            .collect()
    }

    /// Bars join the balls of one piece.
    fn layer_of_balls(&self, cells: &[Cell], mut sheet: Sheet) -> Sheet {
        let (at, diameter) = (|cell| self.camera.project(self.space.centre(cell)), self.camera.scale);
        for (cell, filling) in cells.iter().filter_map(|cell| Some((*cell, self.cells.get(cell)?))) {
            let around = sides(self.packing.grid, cell).map(|side| add(cell, side.1));
            let joined = around.filter(|&other| {
                other > cell && other[2] == cell[2] && self.owner(other) == Some(filling.owner)
            });
            let bars = joined.map(|other| vec![at(cell), at(other)]).collect_vec();
            sheet.stroke(&bars, blend(filling.swatch.colour, INK, 0.35), 0.42 * diameter);
        }
        for cell in cells {
            match self.cells.get(cell) {
                Some(filling) => ball(&mut sheet, at(*cell), 0.88 * diameter, filling),
                None => sheet.disc(at(*cell), 0.44 * diameter, EMPTY),
            }
        }
        sheet
    }

    fn owner(&self, cell: Cell) -> Option<usize> {
        self.cells.get(&cell).map(|filling| filling.owner)
    }

    fn layer(&self, cells: &[Cell], mut sheet: Sheet) -> Sheet {
        let mut pieces = BTreeMap::<Option<usize>, Vec<Cell>>::new();
        cells.iter().for_each(|&cell| pieces.entry(self.owner(cell)).or_default().push(cell));
        for cells in pieces.values() {
            let polygons = cells.iter().map(|&cell| self.camera.polygon(&self.space.corners(cell)));
            let colour = self.cells.get(&cells[0]).map_or(EMPTY, |filling| filling.swatch.colour);
            sheet.fill(&polygons.collect_vec(), colour);
        }
        let mut outline = Vec::new();
        for (cell, filling) in cells.iter().filter_map(|cell| Some((*cell, self.cells.get(cell)?))) {
            let faces = self.space.faces(cell);
            self.decorate(&mut sheet, cell, filling, &faces);
            // The later of two pieces draws the edge between them.
            let walls = faces[2..].iter().filter(|wall| self.owner(add(cell, wall.0)) < Some(filling.owner));
            outline.extend(walls.map(|(_, corners)| self.camera.polygon(&corners[..2])));
        }
        sheet.stroke(&outline, INK, OUTLINE);
        sheet
    }

    /// A cell's marks, colour and letter. The marks of its front and back stand left and right of the letter.
    fn decorate(&self, sheet: &mut Sheet, cell: Cell, filling: &Filling, faces: &[(Cell, Vec<Corner>)]) {
        let (centre, radius) = (self.space.centre(cell), self.space.apothem() * self.camera.scale);
        let flat = |point: DVec3| self.camera.project(point);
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
}
