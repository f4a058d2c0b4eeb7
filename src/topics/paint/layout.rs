//! Lays pictures on a set of faces, and finds how each assembly comes apart.

use crate::geometry::{Lattice, add, multiply, subtract, transform};
use crate::model::building::{Action, BuildStep};
use crate::model::paint::{
    Assembly, Build, Design, Facelet, PhysicalPiece, Posed, Stuck, Table, upright, usual_up,
};
use crate::model::{Cell, Cube, Error, Face, Grid, Motion, Packing, Piece, Placement, Side, Site};
use crate::run::apart::{ComesApart, briefly};
use crate::solve::Settings;
use itertools::{Itertools, iproduct};
use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The corners of a square in the order of [`Facelet::corners`], as steps to the right and down.
const CORNERS: [[i32; 2]; 4] = [[0, 0], [0, 1], [1, 1], [1, 0]];

/// A placement with nothing left open.
struct Laid {
    /// The position of the piece in the model, and the copy.
    part: (usize, u32),
    motion: Motion,
}

/// The square of a picture that a facelet shows.
struct Patch {
    picture: usize,
    /// In the piece's own coordinates.
    up: Cell,
    /// Its column and row.
    place: [i32; 2],
}

/// Paints faces that the checker has accepted.
pub fn design(packing: &Packing, cube: Cube, faces: &[Face]) -> Result<Design, Error> {
    let laid: Option<Vec<Vec<Laid>>> = faces.iter().map(|face| lay(packing, &face.placements)).collect();
    let laid = laid.ok_or_else(|| Error::internal("a piece of an accepted face has no pose"))?;
    let used = laid.iter().flatten().map(|laid| laid.part).sorted().dedup().collect_vec();

    let (mut assemblies, mut builds, mut patches) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (picture, (face, laid)) in faces.iter().zip(&laid).enumerate() {
        let up = usual_up(face.side);
        let turn = upright(face.side.normal(), up.normal());
        let (mut placements, mut posed) = (Vec::new(), Vec::new());
        for Laid { part, motion } in laid {
            let piece = &packing.pieces[part.0];
            let cells = piece.cells.iter().map(|&cell| motion.apply(cell)).collect_vec();
            let last = cube.edge - 1;
            let turned = |&cell: &Cell| {
                let from_middle = subtract(cell, cube.low).map(|along| 2 * along - last);
                transform(&turn, from_middle).map(|along| (along + last) / 2)
            };
            let one = Posed {
                part: used.partition_point(|other| other < part),
                rotation: multiply(&turn, &motion.rotation),
                cells: cells.iter().map(turned).collect(),
            };
            let [_, own_up, own_front] = one.rotation;
            for (&own, &[x, y, _]) in piece.cells.iter().zip(&one.cells).filter(|pair| pair.1[2] == last) {
                patches.insert((*part, own, own_front), Patch { picture, up: own_up, place: [x, last - y] });
            }
            posed.push(one);
            let placement = Placement::new(&piece.name, cells);
            placements.push(Placement { motion: Some(*motion), copy: Some(part.1), ..placement });
        }
        assemblies.push(Assembly { face: Face { side: face.side, placements }, up });
        builds.push(Build { steps: steps(cube.edge, &posed)?, posed });
    }

    let (mut parts, mut facelets) = (Vec::new(), Vec::new());
    for part @ (piece, copy) in used {
        let (piece, first) = (&packing.pieces[piece], facelets.len());
        let inside: BTreeSet<Cell> = piece.cells.iter().copied().collect();
        for (&cell, side) in iproduct!(&piece.cells, Side::ALL) {
            if !inside.contains(&add(cell, side.normal())) {
                let patch = patches.get(&(part, cell, side.normal()));
                facelets.push(facelet((piece, copy), cell, side, patch, cube.edge));
            }
        }
        let cells = piece.cells.clone();
        parts.push(PhysicalPiece { piece: piece.name.clone(), copy, cells, facelets: first..facelets.len() });
    }
    Ok(Design { table: Table { uv_scale: cube.edge, assemblies, facelets }, parts, builds })
}

/// How a cube comes apart into single pieces, whatever their groups.
fn steps(edge: i32, posed: &[Posed]) -> Result<Result<Vec<BuildStep>, Stuck>, Error> {
    if posed.len() == 1 {
        return Ok(Ok(vec![BuildStep { pieces: vec![0], action: Action::Remove([0; 3]) }]));
    }
    // A packing has y down and z away from the reader. The handiest moves depend on that.
    let half_turn = |[x, y, z]: Cell| [x, -y, -z];
    let corners = [[0; 3], [edge; 3]].map(|corner| Site::plain(half_turn(corner)));
    let packing = Arc::new(Packing::plain(Grid::Cube, corners.into(), vec![Piece::plain("", Vec::new())]));
    let placed = |posed: &Posed| Placement::new("", posed.cells.iter().copied().map(half_turn).collect());
    Ok(match briefly(&packing, &posed.iter().map(placed).collect_vec(), &Settings::default())? {
        ComesApart::Yes(mut found) => {
            found.moves.iter_mut().for_each(|one| one.direction = half_turn(one.direction));
            Ok(found.steps())
        }
        ComesApart::No => Err(Stuck::Interlocked),
        ComesApart::Unsettled => Err(Stuck::Unsettled),
    })
}

fn facelet(
    (piece, copy): (&Piece, u32),
    cell: Cell,
    side: Side,
    patch: Option<&Patch>,
    edge: i32,
) -> Facelet {
    let [right, up, normal] = upright(side.normal(), patch.map_or(usual_up(side).normal(), |patch| patch.up));
    let corner = |[across, down]: [i32; 2]| -> Cell {
        from_fn(|axis| {
            cell[axis] + (1 + normal[axis] + (2 * across - 1) * right[axis] + (1 - 2 * down) * up[axis]) / 2
        })
    };
    let uv = |[across, down]: [i32; 2]| match patch {
        Some(Patch { place, .. }) => [place[0] + across, place[1] + down],
        None => [across * edge, down * edge],
    };
    Facelet {
        piece: piece.name.clone(),
        copy,
        cell,
        normal,
        picture: patch.map(|patch| patch.picture),
        corners: CORNERS.map(corner),
        uvs: CORNERS.map(uv),
    }
}

/// A placement with no motion takes its fixed pose, and one with no copy the lowest that is free.
fn lay(packing: &Packing, placements: &[Placement]) -> Option<Vec<Laid>> {
    let numbered = placements.iter().filter_map(|placement| Some((&placement.piece, placement.copy?)));
    let mut taken: BTreeSet<(&String, u32)> = numbered.collect();
    let mut laid = Vec::new();
    for Placement { piece: name, cells, motion, copy, .. } in placements {
        let piece = packing.pieces.iter().position(|piece| piece.name == *name)?;
        let copy = copy.or_else(|| (0..).find(|&copy| taken.insert((name, copy))))?;
        let motion = motion.or_else(|| fixed_pose(&packing.pieces[piece].cells, cells))?;
        laid.push(Laid { part: (piece, copy), motion });
    }
    Some(laid)
}

fn fixed_pose(own: &[Cell], cells: &[Cell]) -> Option<Motion> {
    let wanted = cells.iter().copied().sorted().collect_vec();
    Lattice::of(Grid::Cube).rotations().iter().find_map(|&rotation| {
        let turned = own.iter().map(|&cell| transform(&rotation, cell)).sorted().collect_vec();
        let shift = subtract(*wanted.first()?, *turned.first()?);
        let lands = turned.iter().map(|&cell| add(cell, shift)).eq(wanted.iter().copied());
        lands.then_some(Motion { rotation, shift })
    })
}
