//! The changes that can be made to a drawing.

use crate::format::{Model, toml_model};
use crate::geometry::{Tile, add, subtract};
use crate::model::{Cell, Error, NEUTRAL, Packing, Piece, Puzzle, Site, limits};
use crate::view::labels::letters;
use itertools::Itertools;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

/// The most cells of a box that is drawn.
const LARGEST_BOX: i64 = 100_000;

/// A change to a [`Sketch`](super::Sketch). A `piece` is a position among the pieces, and none is the target.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "edit", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Edit {
    /// Adds cells, which must be covered. The position after the last piece begins a new one.
    Fill { piece: Option<usize>, cells: Vec<Cell> },
    /// Removes cells. A piece goes with its last cell.
    Erase { piece: Option<usize>, cells: Vec<Cell> },
    /// Adds cells to the target that may stay empty.
    Optional { cells: Vec<Cell> },
    /// Moves a shape by one column, row or layer, for an `axis` of 0, 1 or 2.
    MakeRoom { piece: Option<usize>, axis: usize },
    /// Replaces the target.
    Box { size: Cell },
    /// Sets the copies of a piece, as a model file writes them.
    Copies { piece: usize, copies: String },
    /// Removes a piece.
    Remove { piece: usize },
    /// Adds a named set, with so many copies of each piece, or as many as the set has if that is empty.
    AddSet { set: String, copies: String },
}

impl Edit {
    /// A set is added to the text alone. Here its names are only made free.
    pub(super) fn apply(&self, packing: &mut Packing) -> Result<(), Error> {
        let tile = Tile::of(packing.grid);
        if let Self::Fill { cells, .. } | Self::Optional { cells } = self {
            cells.iter().try_for_each(|&cell| require_cell(packing, cell))?;
        }
        match *self {
            Self::Fill { piece: None, ref cells } => fill(packing, cells, false),
            Self::Optional { ref cells } => fill(packing, cells, true),
            Self::Erase { piece: None, ref cells } => erase(packing, &cells.iter().copied().collect()),
            Self::Fill { piece: Some(index), ref cells } => {
                if index == packing.pieces.len() {
                    add_piece(packing);
                }
                reshape(packing, index, |own| own.extend(cells.iter().map(|&cell| (cell, NEUTRAL))))?;
            }
            Self::Erase { piece: Some(index), ref cells } => {
                reshape(packing, index, |own| own.retain(|(cell, _)| !cells.contains(cell)))?;
            }
            Self::MakeRoom { piece: Some(index), axis } => {
                piece(packing, index)?.cells.iter_mut().for_each(|cell| *cell = add(*cell, step(tile, axis)));
            }
            Self::MakeRoom { piece: None, axis } => shift_target(packing, step(tile, axis)),
            Self::Box { size } => {
                let volume = size.into_iter().fold(1, |volume: i64, side| volume.saturating_mul(side.into()));
                if size.iter().any(|&side| side < 1) || volume > LARGEST_BOX {
                    return Err(Error::input(
                        "this box is empty, or too large to draw",
                        "type it as `box` in the text",
                    ));
                }
                let cells = tile.block(size).collect_vec();
                cells.iter().try_for_each(|&cell| require_cell(packing, cell))?;
                erase(packing, &packing.target().collect());
                fill(packing, &cells, false);
            }
            Self::Copies { piece: index, ref copies } => {
                let piece = piece(packing, index)?;
                (piece.min, piece.max) = toml_model::read_copies(copies)?;
            }
            Self::Remove { piece } => reshape(packing, piece, Vec::clear)?,
            Self::AddSet { ref set, .. } => free_names(packing, set)?,
        }
        Ok(())
    }
}

fn reading_order(cell: Cell, tile: Tile) -> [i64; 3] {
    let [column, row, layer] = tile.position(cell);
    [layer, row, column]
}

fn require_cell(packing: &Packing, cell: Cell) -> Result<(), Error> {
    let is_near = cell.iter().all(|along| along.unsigned_abs() <= limits::COORDINATE.unsigned_abs());
    if is_near && packing.grid.remedy_for(cell).is_none() && (cell[2] == 0 || !packing.grid.is_flat()) {
        return Ok(());
    }
    Err(Error::input(format!("{cell:?} is no cell of the {} grid", packing.grid.name()), "choose another"))
}

fn piece(packing: &mut Packing, index: usize) -> Result<&mut Piece, Error> {
    packing.pieces.get_mut(index).ok_or_else(|| Error::input("there is no such piece", "choose another"))
}

/// The shortest shift of the grid along an axis of its pictures.
fn step(tile: Tile, axis: usize) -> Cell {
    let unit = std::array::from_fn(|other| i32::from(other == axis));
    match tile {
        Tile::Sphere => subtract(tile.cell_at(unit), tile.cell_at([0; 3])),
        _ => std::array::from_fn(|axis| {
            unit[axis] * tile.tiling().period[axis] * (1 + i32::from(tile.tiling().has_even_shifts))
        }),
    }
}

fn fill(packing: &mut Packing, cells: &[Cell], optional: bool) {
    let tile = Tile::of(packing.grid);
    let mut sites: BTreeMap<_, _> =
        packing.target.drain(..).map(|site| (reading_order(site.cell, tile), site)).collect();
    for &cell in cells {
        let site = sites.entry(reading_order(cell, tile)).or_insert(Site::plain(cell));
        site.optional = optional && site.reserved_for.is_none();
    }
    packing.target = sites.into_values().collect();
    // Otherwise a cell could be marked, and still never stay empty.
    packing.holes = packing.holes.filter(|&most| most > 0 || !optional);
}

/// A piece that was placed on one of the cells is taken off the target.
fn erase(packing: &mut Packing, cells: &BTreeSet<Cell>) {
    let (gone, kept): (Vec<_>, _) = packing.target.drain(..).partition(|site| cells.contains(&site.cell));
    packing.target = kept;
    gone.iter().filter_map(|site| site.reserved_for).unique().for_each(|piece| lift(packing, piece));
    packing.cell_names.retain(|cell, _| !cells.contains(cell));
    let sets = packing.rules.hole_sets.iter().map(|set| set - cells);
    packing.rules.hole_sets = sets.filter(|set| set.len() > 1).collect();
}

fn lift(packing: &mut Packing, piece: usize) {
    packing.target.iter_mut().for_each(|site| _ = site.reserved_for.take_if(|other| *other == piece));
}

fn shift_target(packing: &mut Packing, by: Cell) {
    packing.target.iter_mut().for_each(|site| site.cell = add(site.cell, by));
    packing.cell_names =
        take(&mut packing.cell_names).into_iter().map(|(cell, name)| (add(cell, by), name)).collect();
    let shifted = |set: &BTreeSet<Cell>| set.iter().map(|&cell| add(cell, by)).collect();
    packing.rules.hole_sets = packing.rules.hole_sets.iter().map(shifted).collect();
}

/// A piece that has the name of one in the set gets a number after it.
fn free_names(packing: &mut Packing, set: &str) -> Result<(), Error> {
    let Puzzle::Packing(set) = Model::piece_set(set)?.puzzle else { return Ok(()) };
    let is_in = |packing: &Packing, name: &str| packing.piece_names().any(|(other, _)| other == name);
    for index in 0..packing.pieces.len() {
        let name = packing.pieces[index].name.clone();
        if is_in(&set, &name) {
            let mut names = (2..).map(|number| format!("{name}{number}"));
            let free = names.find(|name| !is_in(&set, name) && !is_in(packing, name));
            (packing.pieces[index].name, packing.pieces[index].tag) =
                (free.expect("some name is free"), None);
        }
    }
    Ok(())
}

/// It has no cell yet, and turns as the last piece does.
fn add_piece(packing: &mut Packing) {
    let is_free = |name: &String| packing.piece_names().all(|(other, _)| other != name);
    let name = (0..).map(letters).find(is_free).expect("some name is free");
    let (rotate, flip) = packing.pieces.last().map_or((true, true), |last| (last.rotate, last.flip));
    packing.pieces.push(Piece { rotate, flip, ..Piece::plain(name, Vec::new()) });
}

/// Changes the cells of a piece, each with its colour. Marks stay on the cells that stay.
fn reshape(
    packing: &mut Packing,
    index: usize,
    change: impl FnOnce(&mut Vec<(Cell, u32)>),
) -> Result<(), Error> {
    let (tile, piece) = (Tile::of(packing.grid), piece(packing, index)?);
    let before = take(&mut piece.cells);
    let mut cells = before.iter().copied().zip(take(&mut piece.colours)).collect_vec();
    change(&mut cells);
    (piece.cells, piece.colours) =
        cells.into_iter().unique_by(|one| one.0).sorted_by_key(|one| reading_order(one.0, tile)).unzip();
    piece.marks.retain_mut(|mark| {
        let now = piece.cells.iter().position(|&cell| cell == before[mark.cell]);
        let is_outside = !piece.cells.contains(&add(before[mark.cell], mark.toward));
        now.inspect(|&now| mark.cell = now).is_some() && is_outside
    });
    let is_gone = piece.cells.is_empty();
    lift(packing, index);
    if is_gone {
        packing.pieces.remove(index);
        let renumbered = |other: usize| other - usize::from(other > index);
        packing.target.iter_mut().for_each(|site| site.reserved_for = site.reserved_for.map(renumbered));
        let contacts =
            take(&mut packing.rules.contacts).into_iter().filter(|(pair, _)| !pair.contains(&index));
        packing.rules.contacts = contacts.map(|(pair, must)| (pair.map(renumbered), must)).collect();
    }
    Ok(())
}
