//! Cells in space, seen from one side and drawn from the back to the front.

use super::sheet::{Sheet, Xy};
use crate::geometry::{Form, Tile, add};
use crate::model::Cell;
use crate::view::scene::palette::{INK, PAPER, Rgb, Swatch, blend};
use crate::view::scene::space::{Corner, Space, mean};
use glam::{DVec3, dvec3};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// The directions of the page's right and down, and of the line of sight.
type Axes = [DVec3; 3];

const ISOMETRIC: Axes = [dvec3(1.0, 0.0, 1.0), dvec3(1.0, 2.0, -1.0), dvec3(-1.0, 1.0, 1.0)];
/// Prisms stand on a table, with the first layer on top.
const FROM_ABOVE: Axes = [dvec3(0.96, -0.28, 0.0), dvec3(0.168, 0.576, 0.8), dvec3(-0.224, -0.768, 0.6)];
/// Along no line of a grid, so that no face is seen edge on.
const ASKEW: Axes = [dvec3(0.96, 0.0, 0.28), dvec3(0.14, 0.866, -0.48), dvec3(-0.2425, 0.5, 0.8314)];

/// What lies on a cell.
#[derive(Clone)]
pub struct Filling<'a> {
    /// A position in the layout.
    pub owner: usize,
    pub swatch: &'a Swatch,
    pub colour: Option<Rgb>,
    pub marks: Vec<(Cell, &'a Swatch)>,
    /// It is only the background of others.
    pub is_pale: bool,
}

pub type Fillings<'a> = FxHashMap<Cell, Filling<'a>>;

impl Filling<'_> {
    fn tint(&self, colour: Rgb) -> Rgb {
        blend(colour, PAPER, if self.is_pale { 0.72 } else { 0.0 })
    }
}

#[derive(Clone, Copy)]
pub struct Camera {
    pub space: Space,
    pub axes: Axes,
    /// Pixels along an edge.
    pub scale: f64,
}

impl Camera {
    pub fn oblique(space: Space, scale: f64) -> Self {
        let axes = match space.tile {
            Tile::Square => ISOMETRIC,
            tile if tile.has_prisms() => FROM_ABOVE,
            _ => ASKEW,
        };
        Self { space, axes: axes.map(DVec3::normalize), scale }
    }

    pub fn project(&self, point: DVec3) -> Xy {
        [0, 1].map(|axis| self.axes[axis].dot(point) * self.scale)
    }

    pub fn polygon(&self, corners: &[Corner]) -> Vec<Xy> {
        corners.iter().map(|&corner| self.project(self.space.at(corner))).collect()
    }

    /// An empty sheet with room for these cells, so that drawings of some of them line up.
    pub fn frame(&self, cells: impl Iterator<Item = Cell>) -> Sheet {
        let mut sheet = Sheet::default();
        let faces = cells.flat_map(|cell| self.space.faces(cell));
        faces.flat_map(|(_, corners)| self.polygon(&corners)).for_each(|point| sheet.reach(point));
        sheet
    }

    fn distance(&self, cell: Cell) -> f64 {
        self.axes[2].dot(self.space.centre(cell))
    }

    pub fn draw(&self, fillings: &Fillings, mut sheet: Sheet) -> Sheet {
        let mut cells = fillings.keys().copied().collect_vec();
        cells.sort_by(|&a, &b| self.distance(b).total_cmp(&self.distance(a)).then(a.cmp(&b)));
        if matches!(self.space.form(), Form::Balls) {
            cells.iter().for_each(|cell| {
                ball(&mut sheet, self.project(self.space.centre(*cell)), self.scale, &fillings[cell])
            });
            return sheet;
        }
        let seen = |cell: Cell| {
            let is_seen =
                move |step: Cell| self.distance(step) < 0.0 && !fillings.contains_key(&add(cell, step));
            self.space
                .faces(cell)
                .into_iter()
                .filter(move |face| is_seen(face.0))
                .map(move |face| (cell, face))
        };
        let faces = cells.into_iter().flat_map(seen).collect_vec();
        let edges = |corners: &[Corner]| {
            corners.iter().copied().circular_tuple_windows().collect::<Vec<(Corner, Corner)>>()
        };
        let plane = |cell: &Cell, step: &Cell| (fillings[cell].owner, step.map(i32::signum));
        let mut drawn = FxHashSet::default();
        for (cell, (step, corners)) in &faces {
            drawn.extend(edges(corners).into_iter().map(|edge| (plane(cell, step), edge)));
        }
        for (cell, (step, corners)) in &faces {
            let filling = &fillings[cell];
            self.face(&mut sheet, filling, *step, corners);
            let outline =
                edges(corners).into_iter().filter(|&(a, b)| !drawn.contains(&(plane(cell, step), (b, a))));
            sheet.stroke(
                &outline.map(|edge| self.polygon(&<[_; 2]>::from(edge))).collect_vec(),
                filling.tint(INK),
                1.6,
            );
        }
        sheet
    }

    fn face(&self, sheet: &mut Sheet, filling: &Filling, step: Cell, corners: &[Corner]) {
        let normal = self.space.centre(step).normalize();
        let [right, down, away] = self.axes.map(|axis| axis.dot(normal));
        let light = |colour: Rgb| {
            filling.tint(if down < -0.6 {
                blend(colour, PAPER, 0.22)
            } else {
                blend(colour, INK, 0.14 + 0.17 * right)
            })
        };
        sheet.fill(&[self.polygon(corners)], light(filling.swatch.colour));
        let points = corners.iter().map(|&corner| self.space.at(corner)).collect_vec();
        let mark = filling.marks.iter().find(|mark| mark.0 == step).map(|mark| mark.1);
        let patch = mark.map(|mark| mark.colour).or(filling.colour);
        if let Some(colour) = patch {
            sheet.fill(
                &[points.iter().map(|&to| self.project(mean(&points).lerp(to, 0.62))).collect()],
                light(colour),
            );
        }
        if away < -0.35 && !filling.is_pale && self.space.tile.has_prisms() {
            let (tag, colour) = (&mark.unwrap_or(filling.swatch).tag, patch.unwrap_or(filling.swatch.colour));
            sheet.tag(
                self.project(mean(&points)),
                f64::min(11.0, 0.8 * self.scale * self.space.apothem()),
                tag,
                colour,
            );
        }
    }
}

/// A ball with its rim, its gleam and its tag.
pub fn ball(sheet: &mut Sheet, [x, y]: Xy, diameter: f64, filling: &Filling) {
    let (colour, radius) = (filling.swatch.colour, diameter / 2.0);
    sheet.disc([x, y], radius, blend(colour, INK, 0.55));
    sheet.disc([x, y], radius - 1.2, blend(colour, INK, 0.14));
    sheet.disc([x - 0.1 * radius, y - 0.12 * radius], 0.78 * radius, colour);
    sheet.disc([x - 0.42 * radius, y - 0.48 * radius], 0.14 * radius, blend(colour, PAPER, 0.6));
    filling.colour.iter().for_each(|&colour| sheet.disc([x, y], 0.5 * radius, colour));
    sheet.tag([x, y], 0.7 * radius, &filling.swatch.tag, filling.colour.unwrap_or(colour));
}
