//! The solutions of a packing as a scene.

use super::builder::{Builder, Spot};
use super::palette::{Key, Swatch};
use super::slides::slides;
use super::space::{Space, band, mean};
use super::{Layout, Scene};
use crate::geometry::{Form, add};
use crate::model::{Cell, Disassembly, Packing, Piece};
use glam::DVec3;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// Of the pieces of a flat grid.
const THICKNESS: f64 = 0.45;

/// A body for each piece that is used, and a frame for each solution, with any moves that it has.
pub(crate) fn of_packing(
    packing: &Packing,
    layouts: &[Layout],
    moves: &[Option<Disassembly>],
    title: &str,
) -> Scene {
    let is_flat = packing.grid.is_flat();
    let space = Space { depth: if is_flat { THICKNESS } else { 1.0 }, ..Space::of(packing.grid) };
    let mut painter = Painter { builder: Builder::new(space, title), space, is_flat };
    let key = Key::of(packing);
    let used = layouts.iter().flatten().map(|&(piece, _)| piece).unique().sorted().collect_vec();
    for &index in &used {
        painter.piece(&packing.pieces[index], &key.pieces[index], &key);
    }
    let body = |piece: usize| used.partition_point(|&other| other < piece);
    let renumbered = |layout: &Layout| layout.iter().map(|&(piece, motion)| (body(piece), motion)).collect();
    let mut scene =
        painter.builder.finish(packing.target(), &layouts.iter().map(renumbered).collect::<Vec<Layout>>());
    for ((frame, layout), moved) in scene.frames.iter_mut().zip(layouts).zip(moves) {
        let tags = layout.iter().map(|&(piece, _)| key.pieces[piece].tag.clone()).collect_vec();
        frame.slides.extend(moved.iter().flat_map(|moved| slides(packing, space, moved, &tags)));
    }
    scene
}

struct Painter {
    builder: Builder,
    space: Space,
    is_flat: bool,
}

impl Painter {
    fn piece(&mut self, piece: &Piece, swatch: &Swatch, key: &Key) {
        let material = self.builder.material(&piece.name, swatch.colour);
        // Only prisms have faces that a letter fits on.
        self.builder.body(&piece.name, &swatch.tag, &piece.cells, material);
        let filled: FxHashSet<Cell> = piece.cells.iter().copied().collect();
        for (&cell, &number) in piece.cells.iter().zip(&piece.colours) {
            let Some(colour) = key.cell_colour(number) else { continue };
            let material = self.builder.material(&format!("Colour {number}"), colour);
            for (step, face) in self.faces(cell).filter(|(step, _)| !filled.contains(&add(cell, *step))) {
                self.panel(
                    material,
                    step,
                    &face,
                    if matches!(self.space.form(), Form::Balls) { 0.3 } else { 0.62 },
                    1,
                );
            }
        }
        for mark in &piece.marks {
            self.mark(piece.cells[mark.cell], mark.toward, &key.marks[mark.label]);
        }
    }

    fn faces(&self, cell: Cell) -> impl Iterator<Item = (Cell, Vec<DVec3>)> + use<> {
        let space = self.space;
        let faces = space.faces(cell).into_iter();
        faces.map(move |(step, corners)| (step, corners.into_iter().map(|at| space.at(at)).collect()))
    }

    /// Paints the middle of a face, and says where that is.
    fn panel(&mut self, material: usize, step: Cell, face: &[DVec3], size: f64, coat: u8) -> Spot {
        let (at, normal) = (mean(face), self.space.centre(step).normalize());
        self.builder.paint(material, &face.iter().map(|&to| at.lerp(to, size)).collect_vec(), normal, coat);
        Spot { at, normal, down: if step[2] == 0 { DVec3::Z } else { DVec3::Y } }
    }

    /// On its own face and, on a flat grid, along that edge of the front and the back.
    fn mark(&mut self, cell: Cell, toward: Cell, swatch: &Swatch) {
        let Some((_, face)) = self.faces(cell).find(|(step, _)| *step == toward) else { return };
        let material = self.builder.material(&format!("Mark {}", swatch.name), swatch.colour);
        let spot = self.panel(material, toward, &face, if self.is_flat { 0.8 } else { 0.5 }, 2);
        if !self.is_flat {
            return self.builder.write(swatch, spot, 0.3 * f64::min(1.0, 2.0 * self.space.apothem()));
        }
        for (edge, side) in [([face[0], face[1]], -1.0), ([face[2], face[3]], 1.0)] {
            let (centre, normal) = (self.space.centre(cell).with_z(edge[0].z), side * DVec3::Z);
            let strip = band(centre, edge, 0.92);
            self.builder.paint(material, &strip, normal, 2);
            let spot = Spot { at: mean(&strip), normal, down: (centre - mean(&strip)).normalize() };
            self.builder.write(swatch, spot, 0.34 * self.space.apothem());
        }
    }
}
