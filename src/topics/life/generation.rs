//! The state of Life after some cycles.

use super::diagram::Diagram;
use super::plane::Plane;
use crate::model::life::{LifeSlice, LifeSlices};
use crate::model::{Error, Limit};
use crate::solve::Settings;
use itertools::Itertools;
use num_bigint::BigUint;
use std::sync::Arc;

/// Up to this many slices are listed one by one, though some are equal by symmetry.
const FEW_SLICES: usize = 25;
/// What a listed cell takes, with its text.
const BYTES_PER_CELL: usize = 128;

/// The live cells after some cycles.
#[derive(Clone, Debug)]
pub struct Generation {
    /// The cycles since the start.
    pub cycle: u64,
    /// The number of live cells.
    pub active: BigUint,
    /// Whether the checker stepped a plain set of points this far, and so confirmed every cell.
    pub is_checked: bool,
    pub(super) diagram: Arc<Diagram>,
    pub(super) shift: [i64; 3],
    pub(super) dimensions: usize,
    pub(super) is_layered: bool,
    pub(super) settings: Settings,
}

impl Generation {
    pub(super) fn contains(&self, point: &[i32]) -> bool {
        let point = point.iter().map(|&coordinate| i64::from(coordinate)).collect_vec();
        let (own, extra) = point.split_at(2 + usize::from(self.is_layered));
        let cell = std::array::from_fn(|axis| own.get(axis).unwrap_or(&0) - self.shift[axis]);
        self.diagram.plane_at(extra).is_some_and(|plane| plane.contains(cell))
    }

    /// At most `most` of the slices that have live cells. Past 25, those equal by symmetry are listed once.
    ///
    /// # Errors
    /// If a limit of the run stops the listing.
    pub fn slices(&self, most: usize) -> Result<LifeSlices, Error> {
        let watch = |bytes| watch(&self.settings, bytes);
        let total =
            self.diagram.total(|plane| plane.layers().count() as u64, &watch).map_err(Error::stopped)?;
        let unfolds = self.settings.symmetry && total <= FEW_SLICES.into();
        let (mut shown, mut bytes) = (Vec::new(), self.diagram.bytes());
        for (path, plane) in self.diagram.paths() {
            if shown.len() >= most && !unfolds {
                break;
            }
            let (points, copies) = match unfolds {
                true => (orbit(&path), 1u8.into()),
                false => (vec![path.clone()], self.diagram.orbit_size(&path)),
            };
            for point in points {
                bytes += plane.population() as usize * BYTES_PER_CELL
                    + plane.layers().count() * self.dimensions * BYTES_PER_CELL;
                watch(bytes).map_err(Error::stopped)?;
                shown.extend(self.layers(plane, &point, &copies));
            }
        }
        shown.sort_by(|a, b| a.at.cmp(&b.at));
        shown.truncate(most);
        let omitted = total - shown.iter().map(|slice| &slice.copies).sum::<BigUint>();
        Ok(LifeSlices { shown, omitted })
    }

    fn layers(&self, plane: &Plane, point: &[i64], copies: &BigUint) -> Vec<LifeSlice> {
        let [dx, dy, dz] = self.shift;
        let layers = plane.cells().chunk_by(|cell| cell[2]);
        let slices = layers.into_iter().map(|(z, cells)| LifeSlice {
            at: self.is_layered.then_some(z + dz).into_iter().chain(point.iter().copied()).collect(),
            copies: copies.clone(),
            cells: cells.map(|[x, y, _]| [x + dx, y + dy]).sorted_by_key(|&[x, y]| (y, x)).collect(),
        });
        slices.collect()
    }
}

/// Ends the work at a limit, given the bytes in use.
pub(super) fn watch(settings: &Settings, bytes: usize) -> Result<(), Limit> {
    settings.limit().or((bytes as u64 > settings.memory).then_some(Limit::Memory)).map_or(Ok(()), Err)
}

/// The points reached by negating and permuting the coordinates, when there are only a few.
fn orbit(path: &[i64]) -> Vec<Vec<i64>> {
    let mut points = vec![vec![0; path.len()]];
    for &level in path.iter().filter(|&&level| level != 0) {
        let mut longer = Vec::new();
        for (point, signed) in points.iter().cartesian_product([-level, level]) {
            for axis in point.iter().positions(|&coordinate| coordinate == 0) {
                longer.push([&point[..axis], &[signed], &point[axis + 1..]].concat());
            }
        }
        points = longer.into_iter().sorted().dedup().collect();
    }
    points
}
