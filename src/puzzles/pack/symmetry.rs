//! Turns the motions that keep the target into permutations of the options.

use super::PackEncoding;
use super::placements::Placements;
use crate::geometry::{Matrix, Shape, add, multiply, subtract, transform};
use crate::model::{Motion, Site};
use rustc_hash::FxHashMap;

impl PackEncoding {
    /// A permutation for each of `matrices` that keeps the target, when each piece becomes its twin.
    pub(super) fn symmetries(&self, matrices: &[Matrix], twins: &[usize]) -> Vec<Vec<u32>> {
        let poses = self.placements.poses.iter().enumerate();
        let pose_of = poses.map(|(index, pose)| ((pose.piece, &pose.shape), index)).collect();
        let permute = |matrix: &Matrix| {
            let (motion, sites) = self.move_sites(matrix, twins)?;
            let mut images = self.move_placements(&motion, twins, &pose_of);
            images.extend(self.holes.iter().map(|&site| {
                let hole = self
                    .holes
                    .binary_search(&sites[site as usize])
                    .expect("optional cells map to optional ones");
                (self.placements.len() + hole) as u32
            }));
            Some(images)
        };
        matrices.iter().filter_map(permute).collect()
    }

    /// The motion with this matrix that takes the target to itself, and the image of each site.
    fn move_sites(&self, matrix: &Matrix, twins: &[usize]) -> Option<(Motion, Vec<u32>)> {
        let Placements { packing, sites, .. } = &self.placements;
        let cells = packing.target.iter().map(|site| site.cell);
        let shift = subtract(cells.clone().min()?, cells.map(|cell| transform(matrix, cell)).min()?);
        let motion =
            Some(Motion { rotation: *matrix, shift }).filter(|_| self.lattice().home(shift) == [0; 3])?;
        let images = packing.target.iter().map(|site| {
            let reserved_for = site.reserved_for.map(|piece| twins[piece]);
            let image = Site { cell: motion.apply(site.cell), reserved_for, ..*site };
            sites.find(image.cell).filter(|&found| packing.target[found] == image).map(|found| found as u32)
        });
        Some((motion, images.collect::<Option<_>>()?))
    }

    fn move_placements(
        &self,
        motion: &Motion,
        twins: &[usize],
        pose_of: &FxHashMap<(usize, &Shape), usize>,
    ) -> Vec<u32> {
        let Placements { packing, sites, poses, anchors } = &self.placements;
        let mut images = Vec::with_capacity(self.cover.options().len());
        let mut option_at = vec![0; packing.target.len()];
        for pose in poses {
            let rotation = multiply(&motion.rotation, &pose.motion.rotation);
            let (shape, _) = Shape::posed(&packing.pieces[pose.piece], &rotation, self.lattice());
            let image = &poses[pose_of[&(twins[pose.piece], &shape)]];
            let cells = pose.shape.cells.iter().map(|&(cell, _)| cell);
            let next_first =
                cells.min_by_key(|&cell| transform(&motion.rotation, cell)).expect("a piece has a cell");
            image.options.clone().for_each(|option| option_at[anchors[option] as usize] = option as u32);
            images.extend(anchors[pose.options.clone()].iter().map(|&anchor| {
                let site = sites.find(motion.apply(add(next_first, self.placements.shift(pose, anchor))));
                let found = site.map(|site| (site, option_at[site])).filter(|&(site, option)| {
                    image.options.contains(&(option as usize)) && anchors[option as usize] as usize == site
                });
                found.expect("the image of a placement is a placement").1
            }));
        }
        images
    }
}
