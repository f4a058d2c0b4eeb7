//! Solutions of a packing puzzle.

use super::flaw::{Flaw, check_uses, require};
use super::marks::{self, MarkLayout, Marked};
use super::motion::{self, Matrix, wrapped};
use super::numbered::Numbered;
use super::rules;
use crate::model::{Cell, Motion, NEUTRAL, Packing, Piece, Placement};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug)]
pub struct PackingChecker {
    pub(super) packing: Arc<Packing>,
    site_at: FxHashMap<Cell, usize>,
    piece_named: HashMap<String, usize>,
    /// Needed only for placements that come without a motion.
    rotations: OnceLock<Vec<Matrix>>,
}

/// For each site of the target, the placement on it.
type Owners<'a> = [Option<Numbered<'a>>];

impl PackingChecker {
    pub fn new(packing: Arc<Packing>) -> Self {
        let site_at = packing.target.iter().map(|site| site.cell).zip(0..).collect();
        let piece_named = packing.piece_names().map(|(name, piece)| (name.to_owned(), piece)).collect();
        Self { packing, site_at, piece_named, rotations: OnceLock::new() }
    }

    /// Accepts rigidly moved pieces, in the right numbers, that fill the target and agree with it and with
    /// each other in colours and marks, and that keep the rules.
    pub fn check<'a>(&self, placements: &'a [Placement]) -> Result<(), Flaw> {
        let mut owners = vec![None; self.packing.target.len()];
        let mut copies = vec![0; self.packing.pieces.len()];
        let mut marked = Vec::new();
        for (index, placement) in placements.iter().enumerate() {
            let Some(&kind) = self.piece_named.get(&placement.piece) else {
                return Err(Flaw::new(format!("the puzzle has no piece `{}`", placement.piece)));
            };
            let (placed, piece) = (Numbered { index, placement }, &self.packing.pieces[kind]);
            copies[kind] += 1;
            let (covered, size) = (placement.cells.len(), piece.cells.len());
            require!(covered == size, "{placed} has a size of {size}, but covers {covered}");
            self.occupy(placed, &mut owners)?;
            self.check_reservations(placed, kind)?;
            let poses = self.poses(placed, piece, &owners)?;
            if !piece.marks.is_empty() {
                marked.push(Marked { placed, poses });
            }
        }
        for (piece, &found) in self.packing.pieces.iter().zip(&copies) {
            check_uses("piece", &piece.name, found, (piece.min, piece.max))?;
        }
        self.check_empty_sites(&owners)?;
        if self.packing.has_rules() {
            let numbered = |(index, placement): (usize, &'a Placement)| {
                (Numbered { index, placement }, self.piece_named[&placement.piece])
            };
            rules::check(&self.packing, &placements.iter().enumerate().map(numbered).collect_vec())?;
        }
        marks::check(&self.packing, marked)
    }

    /// Gives a placement its cells, which must be free cells of the target.
    fn occupy<'a>(&self, placed: Numbered<'a>, owners: &mut Owners<'a>) -> Result<(), Flaw> {
        for cell in &placed.placement.cells {
            let Some(&site) = self.site_at.get(cell) else {
                return Err(Flaw::new(format!("{placed} covers {cell:?}, which is outside the target")));
            };
            if let Some(other) = owners[site].replace(placed) {
                require!(other.index != placed.index, "{placed} lists the cell {cell:?} twice");
                return Err(Flaw::new(format!("{other} and {placed} overlap at {cell:?}")));
            }
        }
        Ok(())
    }

    /// A placement lies wholly on sites reserved for its piece, or wholly on free ones.
    fn check_reservations(&self, placed: Numbered, kind: usize) -> Result<(), Flaw> {
        let mut reserved_cells = 0;
        for cell in &placed.placement.cells {
            if let Some(holder) = self.packing.target[self.site_at[cell]].reserved_for {
                let name = &self.packing.pieces[holder].name;
                require!(
                    holder == kind,
                    "{placed} covers {cell:?}, where piece `{name}` is placed in advance"
                );
                reserved_cells += 1;
            }
        }
        require!(
            reserved_cells == 0 || reserved_cells == placed.placement.cells.len(),
            "{placed} lies only partly on the cells where it is placed in advance"
        );
        Ok(())
    }

    /// The ways in which the piece's marks can lie, none if it has no marks. The placement's own motion is
    /// the only candidate if it has one; otherwise every motion is.
    fn poses(&self, placed: Numbered, piece: &Piece, owners: &Owners) -> Result<Vec<MarkLayout>, Flaw> {
        let Some(motion) = &placed.placement.motion else {
            return self.poses_by_trial(placed, piece, owners);
        };
        motion::check(&self.packing, piece, motion)
            .map_err(|fault| Flaw::new(format!("the motion of {placed} {fault}")))?;
        require!(
            self.lands(placed, piece, motion, owners),
            "the motion of {placed} does not take the piece to the cells that are listed"
        );
        let pose = self.pose(placed, piece, motion)?;
        Ok(if pose.is_empty() { Vec::new() } else { vec![pose] })
    }

    fn poses_by_trial(
        &self,
        placed: Numbered,
        piece: &Piece,
        owners: &Owners,
    ) -> Result<Vec<MarkLayout>, Flaw> {
        // Round a cylinder, the least cell of the piece may have come to any of them.
        let ends = placed.placement.cells.chunks(if self.packing.wraps() { 1 } else { piece.cells.len() });
        let motions = iproduct!(self.rotations.get_or_init(|| motion::rotations(self.packing.grid)), ends)
            .filter_map(|(&rotation, end)| motion::aligning(rotation, &piece.cells, end))
            .filter(|motion| motion::check(&self.packing, piece, motion).is_ok())
            .filter(|motion| self.lands(placed, piece, motion, owners));
        let (mut poses, mut refusal) = (Vec::new(), None);
        for motion in motions {
            match self.pose(placed, piece, &motion) {
                Ok(pose) if poses.contains(&pose) => {}
                Ok(pose) => poses.push(pose),
                Err(flaw) => refusal = Some(format!("{flaw}, and no other pose on those cells is allowed")),
            }
        }
        require!(
            !poses.is_empty(),
            "{}",
            refusal
                .unwrap_or_else(|| format!("no allowed motion takes {placed} to the cells that are listed"))
        );
        Ok(poses)
    }

    /// Whether a rigid motion takes the piece onto the placement's cells. They are equally many, so into
    /// them is enough, unless two are wrapped to one.
    fn lands(&self, placed: Numbered, piece: &Piece, motion: &Motion, owners: &Owners) -> bool {
        let site = |&cell: &Cell| self.site_at.get(&wrapped(&self.packing, motion::apply(motion, cell)?));
        piece.cells.iter().all(|cell| {
            site(cell).and_then(|&site| owners[site]).is_some_and(|owner| owner.index == placed.index)
        }) && (!self.packing.wraps() || piece.cells.iter().map(site).all_unique())
    }

    /// Holds the colours and marks of a piece that [`Self::lands`] against the target.
    fn pose(&self, placed: Numbered, piece: &Piece, motion: &Motion) -> Result<MarkLayout, Flaw> {
        let packing = &self.packing;
        let out_of_range = || Flaw::new(format!("{placed} lies beyond the range of coordinates"));
        let moved = |cell| motion::apply(motion, cell).ok_or_else(out_of_range);

        for (&cell, &colour) in piece.cells.iter().zip(&piece.colours).filter(|pair| *pair.1 != NEUTRAL) {
            let cell = wrapped(packing, moved(cell)?);
            let under = packing.target[self.site_at[&cell]].colour;
            require!(
                under == NEUTRAL || packing.colour_fits.contains(&(colour, under)),
                "{placed} puts colour {colour} on {cell:?}, whose colour {under} does not take it"
            );
        }

        let mut pose = MarkLayout::new();
        for mark in &piece.marks {
            let cell = piece.cells[mark.cell];
            let (from, to) = (moved(cell)?, moved([0, 1, 2].map(|axis| cell[axis] + mark.toward[axis]))?);
            let (from, to) = marks::facing(packing, from, to);
            if let Some(border) = packing.border {
                require!(
                    mark.label == border || self.site_at.contains_key(&wrapped(packing, to)),
                    "{placed} shows the mark `{}` at {from:?} on the border, which must be `{}`",
                    packing.labels[mark.label],
                    packing.labels[border]
                );
            }
            pose.push(((from, to), mark.label));
        }
        require!(!marks::clash_together(packing, &pose), "two marks of {placed} meet, and do not match");
        pose.sort_unstable();
        Ok(pose)
    }

    fn check_empty_sites(&self, owners: &Owners) -> Result<(), Flaw> {
        let mut holes = 0;
        for (site, _) in self.packing.target.iter().zip(owners).filter(|(_, owner)| owner.is_none()) {
            require!(site.optional, "no piece covers the cell {:?}", site.cell);
            holes += 1;
        }
        let most = self.packing.holes.unwrap_or(u32::MAX);
        require!(holes <= most, "the number of holes is {holes}, but may be at most {most}");
        Ok(())
    }
}
