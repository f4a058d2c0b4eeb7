//! Packings as covers: an item for each cell and piece, and an option for each way to place a piece.

mod congruence;
mod greedy;
mod items;
mod motions;
mod placements;
mod rules;
mod symmetry;
mod volume;

pub use congruence::congruence_warnings;
pub use greedy::at_a_glance;

use super::{Encoding, Mirror, Symmetry};
use crate::geometry::{Lattice, SiteMap, wrapped};
use crate::model::{Answer, Budget, Cover, Error, ItemId, Meter, Objective, Packing, Piece, Placement};
use itertools::Itertools;
use placements::Placements;
use std::ops::Range;
use std::sync::Arc;
use volume::Volumes;

pub struct PackEncoding {
    placements: Arc<Placements>,
    /// The sites that the options after the placements leave empty, in order.
    holes: Arc<Vec<u32>>,
    site_items: Vec<ItemId>,
    volumes: Volumes,
    cover: Cover,
}

impl PackEncoding {
    pub fn new(packing: &Arc<Packing>, budget: &dyn Budget) -> Result<Self, Error> {
        let meter = &mut Meter::new(budget);
        let placements = Arc::new(Placements::new(packing, meter)?);
        let volumes = Volumes::new(packing);
        let (cover, site_items, holes) = items::build_cover(&placements, &volumes, meter)?;
        Ok(Self { placements, holes: Arc::new(holes), site_items, volumes, cover })
    }

    /// Every turn and reflection of the target that keeps its rules, whether or not the pieces can follow it.
    pub fn site_maps(&self, meter: &mut Meter) -> Result<Vec<SiteMap>, Error> {
        let Placements { packing, sites, .. } = &*self.placements;
        let (own, mut maps) = ((0..packing.pieces.len()).map(Some).collect_vec(), Vec::new());
        for matrix in self.lattice().turns().iter().chain(self.lattice().reflections()) {
            maps.extend(
                self.placements
                    .motions(matrix, &own, meter)?
                    .iter()
                    .filter_map(|motion| sites.map(packing, motion)),
            );
            meter.budget.require_room_for(maps.len() * size_of::<u32>() * packing.target.len())?;
        }
        Ok(maps)
    }

    fn lattice(&self) -> &'static Lattice {
        Lattice::of(self.placements.packing.grid)
    }
}

impl Encoding for PackEncoding {
    fn cover(&self) -> &Cover {
        &self.cover
    }

    fn answer(&self, options: &[u32]) -> Answer {
        let placed =
            options.iter().map(|&option| option as usize).filter(|&option| option < self.placements.len());
        let placements = placed.map(|option| {
            let (piece, motion) = self.placements.motion(option);
            let cells = piece
                .cells
                .iter()
                .map(|&cell| wrapped(self.placements.packing.wrap, motion.apply(cell)))
                .collect();
            Placement { motion: Some(motion), ..Placement::new(&piece.name, cells) }
        });
        Answer::Placements(placements.collect())
    }

    fn legend(&self) -> String {
        let pieces = self.placements.packing.pieces.iter();
        pieces
            .map(|piece| {
                format!(
                    "{} {}\n",
                    piece.tag.as_ref().unwrap_or(&piece.name),
                    piece.cells.iter().flatten().format(" ")
                )
            })
            .collect()
    }

    fn site_items(&self) -> &[ItemId] {
        &self.site_items
    }

    fn weights(&self, objective: Objective) -> Vec<i64> {
        let Placements { packing, poses, .. } = &*self.placements;
        let mut weights = vec![0; self.cover.options().len()];
        for pose in poses {
            weights[pose.options.clone()].fill(objective.weight_of(&packing.pieces[pose.piece]));
        }
        weights
    }

    fn rotations(&self, meter: &mut Meter) -> Result<Vec<Box<dyn Symmetry>>, Error> {
        let same_pieces = (0..self.placements.packing.pieces.len()).map(Some).collect();
        let mut rotations = self.keeping_target(self.lattice().turns(), same_pieces, meter)?;
        // The first is the identity.
        rotations.drain(..rotations.len().min(1));
        Ok(Symmetry::boxed(rotations))
    }

    fn mirror(&self, meter: &mut Meter) -> Result<Mirror, Error> {
        let packing = &*self.placements.packing;
        let twins = congruence::mirror_twins(packing, meter)?;
        let ranges = congruence::shared_ranges(packing, &twins);
        if ranges.iter().any(|(min, max)| min > max) {
            return Ok(Mirror::Whole(Vec::new()));
        }
        let mut reflections =
            Symmetry::boxed(self.keeping_target(self.lattice().reflections(), twins, meter)?);
        if reflections.is_empty() || packing.pieces.iter().map(Piece::range).eq(ranges.iter().copied()) {
            return Ok(Mirror::Whole(reflections));
        }
        let cut = |(piece, (min, max)): (&Piece, _)| Piece { min, max, ..piece.clone() };
        let part =
            Packing { pieces: packing.pieces.iter().zip(ranges).map(cut).collect(), ..packing.clone() };
        Ok(Mirror::Partial { reflection: reflections.swap_remove(0), part: part.into() })
    }

    /// By piece, shape and position, and then the holes by position.
    fn proof_order(&self) -> Vec<u32> {
        let Placements { packing, poses, anchors, .. } = &*self.placements;
        let by_cell = |options: Range<usize>, sites: &[u32]| {
            let cells = sites.iter().map(|&site| packing.target[site as usize].cell);
            cells.zip(options).sorted_unstable().map(|(_, option)| option as u32)
        };
        let poses = poses.iter().sorted_by_key(|&pose| (pose.piece, &pose.shape));
        let placed = poses.flat_map(|pose| by_cell(pose.options.clone(), &anchors[pose.options.clone()]));
        placed.chain(by_cell(anchors.len()..self.cover.options().len(), &self.holes)).collect()
    }

    fn is_hopeless(&self) -> bool {
        !self.volumes.can_match()
    }
}
