//! Drawings of a painted cube: its animation, its stickers and its instructions.

pub(crate) mod artwork;
mod blocks;
mod building;
mod choreography;
mod paper;
mod pieces;
mod scene;
mod sheet;
mod stickers;

pub use paper::{Paper, Printing};

use crate::model::building::{BuildStep, Hand};
use crate::model::paint::{Build, Design, Facelet, Texture};
use crate::model::{Cell, Side};
use crate::view::labels::labels_of;

/// A design with its pictures.
pub struct Artwork<'a> {
    title: &'a str,
    design: &'a Design,
    /// One per assembly, and then the filler.
    textures: &'a [Texture],
    /// One per part.
    labels: Vec<String>,
}

impl<'a> Artwork<'a> {
    /// `names` are those of all the puzzle's pieces.
    pub fn new(title: &'a str, names: &[String], design: &'a Design, textures: &'a [Texture]) -> Self {
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let parts: Vec<_> = design.parts.iter().map(|part| part.piece.as_str()).collect();
        Self { title, design, textures, labels: labels_of(&names, &parts) }
    }

    /// The texture of each picture, and then the filler's if some facelet shows it.
    pub fn textures(&self) -> impl Iterator<Item = (Option<usize>, &'a Texture)> + use<'a> {
        let has_filler = self.design.table.facelets.iter().any(|facelet| facelet.picture.is_none());
        (0..self.design.builds.len()).map(Some).chain(has_filler.then_some(None)).zip(self.textures)
    }

    /// Each kind of sheet, with its pages as SVG.
    pub fn sheets(&self, printing: Printing) -> [(&'static str, Vec<String>); 3] {
        [
            ("stickers", self.sticker_sheets(printing)),
            ("pieces", self.piece_sheets(printing.paper)),
            ("build", self.building_sheets(printing.paper)),
        ]
    }

    fn edge(&self) -> i32 {
        self.design.table.uv_scale
    }

    fn facelets(&self, part: usize) -> &'a [Facelet] {
        &self.design.table.facelets[self.design.parts[part].facelets.clone()]
    }

    /// The piece's name, and which copy it is if there are several.
    fn name(&self, part: usize) -> String {
        let (parts, own) = (&self.design.parts, &self.design.parts[part]);
        let has_twin = parts.iter().any(|other| other.piece == own.piece && other.copy != own.copy);
        if has_twin { format!("{}, copy {}", own.piece, own.copy) } else { own.piece.clone() }
    }

    /// `3.5` is the fifth square of the third picture, row by row.
    fn sticker_number(&self, facelet: &Facelet) -> String {
        let [column, row] = facelet.uvs[0];
        facelet
            .picture
            .map_or("X".into(), |picture| format!("{}.{}", picture + 1, row * self.edge() + column + 1))
    }
}

/// Where a sticker's top edge points, in the coordinates of its piece.
fn up(facelet: &Facelet) -> Cell {
    crate::geometry::subtract(facelet.corners[0], facelet.corners[1])
}

fn direction_name(direction: Cell) -> &'static str {
    Side::ALL.into_iter().find(|side| side.normal() == direction).map_or("", Side::name)
}

fn hands(build: &Build) -> Vec<(&BuildStep, Hand)> {
    let cells = build.posed.iter().map(|posed| posed.cells.as_slice());
    crate::model::building::hands(cells, build.steps.as_deref().unwrap_or_default())
}
