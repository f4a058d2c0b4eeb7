//! Tables of painted facelets: each assembly shows its whole picture, upright and not mirrored.

use super::faces::FaceChecker;
use super::flaw::{Flaw, require};
use super::motion;
use crate::model::paint::{Assembly, Facelet, Table, material};
use crate::model::{Cell, Cube, Error, Face, Motion, Piece, Puzzle, Side};
use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

/// A piece, a copy, a cell and a normal.
type Key<'a> = (&'a str, u32, Cell, Cell);
type Uvs = [[i32; 2]; 4];

/// Checks tables for one cube.
pub struct PaintChecker<'a> {
    faces: FaceChecker<'a>,
    cube: Cube,
    pieces: BTreeMap<&'a str, (&'a Piece, BTreeSet<Cell>)>,
}

impl<'a> PaintChecker<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, Error> {
        let (packing, cube) = Cube::of(puzzle)?;
        let entry = |(name, piece): (&'a str, usize)| {
            (name, (&packing.pieces[piece], packing.pieces[piece].cells.iter().copied().collect()))
        };
        Ok(Self {
            faces: FaceChecker::new(puzzle)?,
            cube,
            pieces: packing.piece_names().map(entry).collect(),
        })
    }

    pub fn check(&self, table: &Table) -> Result<(), Flaw> {
        let edge = self.cube.edge;
        require!(table.uv_scale == edge, "`uv_scale` is {}, but the cube's edge is {edge}", table.uv_scale);
        require!(!table.assemblies.is_empty(), "the table has no assembly");
        let faces: Vec<Face> = table.assemblies.iter().map(|assembly| assembly.face.clone()).collect();
        self.faces.check(&faces)?;

        let mut listed = BTreeMap::new();
        for facelet in &table.facelets {
            self.check_square(facelet)?;
            require!(
                listed.insert(key(facelet), facelet).is_none(),
                "{} is listed twice",
                name(key(facelet))
            );
        }
        let placed = faces.iter().flat_map(|face| &face.placements);
        let parts = placed.map(|placement| (placement.piece.as_str(), placement.copy.unwrap_or(0)));
        let (parts, mut called) =
            (BTreeSet::from_iter(parts.chain(listed.keys().map(|key| (key.0, key.1)))), BTreeMap::new());
        for (piece, copy) in parts {
            let first = *called.entry(&self.pieces[piece].0.name).or_insert(piece);
            require!(first == piece, "one piece is called both `{first}` and `{piece}`");
            self.check_covered(piece, copy, &listed)?;
        }

        let mut shown = BTreeSet::new();
        for (picture, assembly) in table.assemblies.iter().enumerate() {
            let facelets = self.check_picture(picture, assembly, &listed);
            shown.extend(facelets.map_err(|flaw| Flaw::new(format!("picture {}: {flaw}", picture + 1)))?);
        }
        for facelet in table.facelets.iter().filter(|facelet| !shown.contains(&key(facelet))) {
            let (name, material) = (name(key(facelet)), material(facelet.picture));
            require!(facelet.picture.is_none(), "{name} has the material {material}, but is in no picture");
            let whole = [[0, 0], [0, edge], [edge, edge], [edge, 0]];
            require!(is_turn_of(facelet.uvs, whole), "{name} does not show the whole filler, unmirrored");
        }
        Ok(())
    }

    /// Accepts a real facelet with its real corners. After this, none of its coordinates is large.
    fn check_square(&self, facelet: &Facelet) -> Result<(), Flaw> {
        let (name, Facelet { cell, normal, corners, .. }) = (name(key(facelet)), facelet);
        let is_real = self.pieces.get(facelet.piece.as_str()).is_some_and(|(piece, cells)| {
            (facelet.copy as usize) < self.cube.stock(piece)
                && Side::ALL.iter().any(|side| side.normal() == *normal)
                && cells.contains(cell)
                && !cells.contains(&from_fn::<i32, 3, _>(|axis| cell[axis] + normal[axis]))
        });
        require!(is_real, "{name} is not on the surface of a piece of the puzzle");
        let is_corner = |corner: &Cell| {
            (0..3).all(|axis| {
                (corner[axis] == cell[axis] && normal[axis] <= 0)
                    || (corner[axis] == cell[axis] + 1 && normal[axis] >= 0)
            })
        };
        let side =
            |from: usize| -> Cell { from_fn(|axis| corners[(from + 1) % 4][axis] - corners[from % 4][axis]) };
        require!(
            corners.iter().all(is_corner) && (0..4).all(|from| cross(side(from), side(from + 1)) == *normal),
            "the corners of {name} are not those of its square, anticlockwise"
        );
        Ok(())
    }

    fn check_covered(&self, piece: &str, copy: u32, listed: &BTreeMap<Key, &Facelet>) -> Result<(), Flaw> {
        let cells = &self.pieces[piece].1;
        for (&cell, normal) in cells.iter().flat_map(|cell| Side::ALL.map(|side| (cell, side.normal()))) {
            let beyond: Cell = from_fn(|axis| cell[axis] + normal[axis]);
            let key = (piece, copy, cell, normal);
            require!(cells.contains(&beyond) || listed.contains_key(&key), "{} is missing", name(key));
        }
        Ok(())
    }

    /// Gives the facelets on the assembly's side, if each corner shows the point of the picture that it lies on.
    fn check_picture<'t>(
        &self,
        picture: usize,
        Assembly { face, up }: &'t Assembly,
        listed: &BTreeMap<Key<'t>, &'t Facelet>,
    ) -> Result<Vec<Key<'t>>, Flaw> {
        let (front, edge) = (face.side.normal(), self.cube.edge);
        require!(
            up.axis() != face.side.axis(),
            "{} cannot be up on the side {}",
            up.name(),
            face.side.name()
        );
        let right = cross(up.normal(), front);
        let (mut shown, mut parts) = (Vec::new(), BTreeSet::new());
        for placement in &face.placements {
            let (piece, copy) = (placement.piece.as_str(), placement.copy.unwrap_or(0));
            require!(parts.insert((piece, copy)), "the copies of piece `{piece}` need a `copy` each");
            let Some(motion) = &placement.motion else {
                return Err(Flaw::new(format!("piece `{piece}` needs a `rotation` and a `shift`")));
            };
            let Motion { rotation, .. } = motion;
            let normal: Cell = from_fn(|column| dot(rotation.map(|row| row[column]), front));
            for &cell in &self.pieces[piece].1 {
                let outside =
                    motion::apply(motion, cell).filter(|&moved| self.cube.touches(moved, face.side));
                let Some(moved) = outside else { continue };
                let facelet = listed[&(piece, copy, cell, normal)];
                let wanted = facelet.corners.map(|corner| {
                    // In half cells, from the middle of the cell and then from that of the cube.
                    let own: Cell = from_fn(|axis| 2 * (corner[axis] - cell[axis]) - 1);
                    let point: Cell = from_fn(|axis| {
                        dot(rotation[axis], own) + 2 * (moved[axis] - self.cube.low[axis]) + 1 - edge
                    });
                    [(edge + dot(point, right)) / 2, (edge - dot(point, up.normal())) / 2]
                });
                check_sticker(facelet, picture, wanted)?;
                shown.push(key(facelet));
            }
        }
        Ok(shown)
    }
}

fn check_sticker(facelet: &Facelet, picture: usize, wanted: Uvs) -> Result<(), Flaw> {
    let [a, b, c, d] = wanted;
    let fault = match facelet.uvs {
        _ if facelet.picture != Some(picture) => {
            format!("has the material {}, not {}", material(facelet.picture), material(Some(picture)))
        }
        uvs if uvs == wanted => return Ok(()),
        uvs if is_turn_of(uvs, wanted) => "is turned".into(),
        uvs if is_turn_of(uvs, [d, c, b, a]) => "is mirrored".into(),
        _ => "shows another part of the picture".into(),
    };
    Err(Flaw::new(format!("{} {fault}", name(key(facelet)))))
}

fn is_turn_of(uvs: Uvs, other: Uvs) -> bool {
    (0..4).any(|turn| (0..4).all(|corner| uvs[corner] == other[(corner + turn) % 4]))
}

fn key(facelet: &Facelet) -> Key<'_> {
    (&facelet.piece, facelet.copy, facelet.cell, facelet.normal)
}

fn name((piece, copy, cell, normal): Key) -> String {
    let side = Side::ALL.into_iter().find(|side| side.normal() == normal);
    let side = side.map_or_else(|| format!("{normal:?}"), |side| side.name().into());
    let copy = if copy > 0 { format!(" (copy {copy})") } else { String::new() };
    format!("the {side} facelet at {cell:?} of piece `{piece}`{copy}")
}

fn dot(a: Cell, b: Cell) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross([ax, ay, az]: Cell, [bx, by, bz]: Cell) -> Cell {
    [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx]
}
