//! The motions that keep a packing's target and its rules.

use super::placements::Placements;
use crate::geometry::{
    Bounds, IDENTITY, Lattice, Matrix, SiteMap, Tile, add, keeps_wrap, subtract, transform, wrapped,
};
use crate::model::{Cell, Error, Meter, Motion, Rules, Site};
use itertools::{Itertools, iproduct};
use std::array::from_fn;

impl Placements {
    /// Those with this matrix that take each site to one of its kind. Only where ends are joined can there be several.
    pub fn motions(
        &self,
        matrix: &Matrix,
        twins: &[Option<usize>],
        meter: &mut Meter,
    ) -> Result<Vec<Motion>, Error> {
        let (packing, lattice) = (&*self.packing, Lattice::of(self.packing.grid));
        let turned = || packing.target().map(|cell| transform(matrix, cell));
        meter.spend(packing.target.len())?;
        if !packing.wraps() {
            let Some((first, least)) = turned().min().zip(packing.target().min()) else {
                return Ok(Vec::new());
            };
            let motion = Motion { rotation: *matrix, shift: subtract([0; 3], first) }.shifted(least);
            let is_on_grid = match motion.divisor() {
                1 => lattice.home(motion.shift) == [0; 3],
                divisor => turned().flat_map(|cell| subtract(cell, first)).all(|along| along % divisor == 0),
            };
            return Ok(Vec::from_iter((is_on_grid && self.keeps(&motion, twins)).then_some(motion)));
        }
        let (wrap, period) = (packing.wrap, Tile::of(packing.grid).tiling().period);
        let aligned = subtract(self.sites.bounds().low, Bounds::of(turned()).low);
        let base: Cell = from_fn(|axis| if wrap[axis] == 0 { aligned[axis] } else { 0 });
        if !keeps_wrap(wrap, matrix) || lattice.home(base) != [0; 3] {
            return Ok(Vec::new());
        }
        // If every shift keeps the target, one motion speaks for all with its matrix.
        let own = (0..packing.pieces.len()).map(Some).collect_vec();
        let is_uniform = (0..3).filter(|&axis| wrap[axis] > 0).all(|axis| {
            self.keeps(
                &Motion { rotation: IDENTITY, shift: from_fn(|k| period[k] * i32::from(k == axis)) },
                &own,
            )
        });
        let along = |axis: usize| (0..wrap[axis].max(1)).step_by(period[axis] as usize);
        let (mut motions, mut verdict) = (Vec::new(), None);
        for shift in iproduct!(along(0), along(1), along(2)) {
            let motion = Motion { rotation: *matrix, shift: add(base, shift.into()) };
            meter.spend(if is_uniform { 1 } else { packing.target.len() })?;
            verdict = verdict.filter(|_| is_uniform).or_else(|| Some(self.keeps(&motion, twins)));
            motions.extend((verdict == Some(true)).then_some(motion));
        }
        Ok(motions)
    }

    fn keeps(&self, motion: &Motion, twins: &[Option<usize>]) -> bool {
        let packing = &*self.packing;
        let moved = |cell| wrapped(packing.wrap, motion.apply(cell));
        let is_kept = |site: &Site| {
            let twin = site.reserved_for.and_then(|piece| twins[piece]);
            let image = Site { cell: moved(site.cell), reserved_for: twin, ..*site };
            twin.is_some() == site.reserved_for.is_some()
                && self.sites.find(image.cell).is_some_and(|found| packing.target[found] == image)
        };
        let Rules { hole_sets, .. } = &packing.rules;
        packing.target.iter().all(is_kept)
            && hole_sets.iter().all(|set| hole_sets.contains(&set.iter().copied().map(moved).collect()))
            && (self.symmetry.is_empty()
                || self.sites.map(packing, motion).is_some_and(|map| self.normalises(&map)))
    }

    /// Whether a solution with the required symmetry still has it once it is moved.
    fn normalises(&self, map: &SiteMap) -> bool {
        let after =
            |first: &SiteMap, second: &SiteMap| first.iter().map(|&site| second[site as usize]).collect_vec();
        let images = self.symmetry.iter().map(|element| after(map, element)).collect_vec();
        self.symmetry.iter().all(|element| images.contains(&after(element, map)))
    }
}
