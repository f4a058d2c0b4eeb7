//! A packing as outlined pieces, layer by layer, and as a solid.

use super::building;
use super::sheet::Sheet;
use super::solid::{Camera, Filling, Fillings, ball};
use crate::geometry::{Form, Tile, add, sides, transform, wrapped};
use crate::model::{Cell, Disassembly, Motion, Packing};
use crate::view::scene::Layout;
use crate::view::scene::palette::{INK, Key, Rgb, Swatch, blend};
use crate::view::scene::space::{Corner, Space, band, mean};
use crate::view::upright;
use glam::{DVec3, dvec3};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

const EMPTY: Rgb = [0xf4, 0xf5, 0xf7];
const FAINT: Rgb = [0x9a, 0xa1, 0xac];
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

pub(crate) fn solved(packing: &Packing, layout: &Layout) -> Sheet {
    Solution::new(packing, &Key::of(packing), layout).draw(None)
}

pub struct Solution<'a> {
    packing: &'a Packing,
    key: &'a Key,
    layout: &'a Layout,
    /// It is still to be solved, so its empty cells are shown in full.
    is_posed: bool,
    space: Space,
    /// It looks at the layers head on.
    camera: Camera,
    cells: Fillings<'a>,
}

impl<'a> Solution<'a> {
    pub fn new(packing: &'a Packing, key: &'a Key, layout: &'a Layout) -> Self {
        let mut cells = Fillings::default();
        let moved = |motion: Motion, cell| wrapped(packing.wrap, motion.apply(cell));
        for (owner, &(index, motion)) in layout.iter().enumerate() {
            let (piece, swatch) = (&packing.pieces[index], &key.pieces[index]);
            for (&cell, &colour) in piece.cells.iter().zip(&piece.colours) {
                let colour = key.cell_colour(colour);
                cells.insert(
                    moved(motion, cell),
                    Filling { owner, swatch, colour, marks: Vec::new(), is_pale: false },
                );
            }
            for mark in &piece.marks {
                let shown = (transform(&motion.rotation, mark.toward), &key.marks[mark.label]);
                cells.entry(moved(motion, piece.cells[mark.cell])).and_modify(|cell| cell.marks.push(shown));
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
        Self { packing, key, layout, is_posed: false, space, camera: Camera { space, axes, scale }, cells }
    }

    pub fn posed(self) -> Self {
        Self { is_posed: true, ..self }
    }

    /// Its one piece, which has these cells, at a part of the usual size.
    pub fn piece(mut self, cells: &[Cell], part: f64) -> Sheet {
        self.camera.scale *= part;
        let filling = |&cell: &Cell| (cell, self.cells[&wrapped(self.packing.wrap, cell)].clone());
        self.cells = cells.iter().map(filling).collect();
        match self.packing.grid.is_flat() {
            true => self.pieces_in_layer(cells, [0; 3], Sheet::default()),
            false => Camera::oblique(self.space, self.camera.scale).draw(&self.cells, Sheet::default()),
        }
    }

    /// The solid, and the steps that build it.
    fn in_space(&self, moved: Option<&Disassembly>) -> [Option<Sheet>; 2] {
        let (mut layouts, mut moves) = ([self.layout.clone()], [moved.cloned()]);
        if let Some(standing) = upright::standing(self.packing, &mut layouts, &mut moves) {
            let standing =
                Solution { is_posed: self.is_posed, ..Solution::new(&standing, self.key, &layouts[0]) };
            return standing.in_space(moves[0].as_ref());
        }
        let (oblique, mut cells) = (Camera::oblique(self.space, self.camera.scale), self.cells.clone());
        for cell in self.packing.target().filter(|_| self.is_posed) {
            let blank = Filling {
                owner: usize::MAX,
                swatch: Swatch::BLANK,
                colour: None,
                marks: Vec::new(),
                is_pale: false,
            };
            cells.entry(cell).or_insert(blank);
        }
        let solid = (!self.packing.grid.is_flat()).then(|| oblique.draw(&cells, Sheet::default()));
        [solid, moved.map(|moved| building::steps(self.packing, oblique, &self.cells, moved))]
    }

    pub fn draw(&self, moved: Option<&Disassembly>) -> Sheet {
        let (oblique, [solid, steps]) =
            (Camera::oblique(self.space, self.camera.scale), self.in_space(moved));
        let parts = if matches!(self.space.form(), Form::Tetrahedra(_)) {
            self.pieces(oblique)
        } else {
            self.layers()
        };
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

    fn layer(&self, cells: &[Cell], sheet: Sheet) -> Sheet {
        let (mut sheet, radius) =
            (self.pieces_in_layer(cells, self.packing.wrap, sheet), self.space.apothem() * self.camera.scale);
        let at = |cell: Cell| self.camera.project(self.space.centre(cell));
        let is_free = |cell: &Cell| cell[2] == cells[0][2] && !self.cells.contains_key(cell);
        if self.is_posed {
            let inside: FxHashSet<&Cell> = cells.iter().collect();
            let walls = cells.iter().flat_map(|&cell| {
                self.space.faces(cell).split_off(2).into_iter().map(move |wall| (cell, wall))
            });
            let outer = walls
                .filter(|(cell, wall)| !inside.contains(&wrapped(self.packing.wrap, add(*cell, wall.0))));
            sheet.stroke(
                &outer.map(|(_, wall)| self.camera.polygon(&wall.1[..2])).collect_vec(),
                INK,
                OUTLINE,
            );
            for site in self.packing.target.iter().filter(|site| is_free(&site.cell)) {
                if let Some(colour) = self.key.cell_colour(site.colour) {
                    sheet.disc(at(site.cell), 0.5 * radius, FAINT);
                    sheet.disc(at(site.cell), 0.5 * radius - 1.0, colour);
                } else if site.optional
                    && self.packing.holes != Some(0)
                    && !self.packing.cell_names.contains_key(&site.cell)
                {
                    sheet.disc(at(site.cell), 0.14 * radius, FAINT);
                }
            }
        }
        for (&cell, name) in self.packing.cell_names.iter().filter(|(cell, _)| is_free(cell)) {
            sheet.reach(at(cell).map(|along| along - radius));
            sheet.reach(at(cell).map(|along| along + radius));
            sheet.tag(
                at(cell),
                f64::min(1.25, 0.4 * name.chars().count().max(2) as f64) * radius,
                name,
                EMPTY,
            );
        }
        sheet
    }

    /// A piece's outline is open where it goes on at the other end of `wrap`.
    fn pieces_in_layer(&self, cells: &[Cell], wrap: Cell, mut sheet: Sheet) -> Sheet {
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
            let is_drawn = |next: Cell| match wrapped(wrap, next) {
                other if other == next => self.owner(other) < Some(filling.owner),
                other => self.owner(other) != Some(filling.owner),
            };
            let walls = faces[2..].iter().filter(|wall| is_drawn(add(cell, wall.0)));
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
