//! Looks at every face of every assembly, and keeps those that count.

use super::candidates::Candidates;
use super::facelet_index::{FaceletIndex, PosedPiece};
use super::showing::{Frames, Showing};
use crate::model::{Error, Face, FaceStats, Limit, Rows, Side, Uniqueness, limits};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Where a face is found.
#[derive(Clone, Copy)]
struct Source {
    assembly: u32,
    side: Side,
    /// Among the faces of that side.
    number: u32,
}

/// The different faces, and which assemblies show each.
#[derive(Default)]
struct Tally {
    ids: FxHashMap<Box<[u32]>, u32>,
    /// For each different face, how many assemblies show it and the last that did.
    owners: Vec<(usize, u32)>,
    /// The first place where each assembly shows each face, in the order of the assemblies.
    sightings: Vec<(u32, Source)>,
    faces: usize,
}

impl Tally {
    fn add(&mut self, key: Vec<u32>, source: Source) {
        let id = *self.ids.entry(key.into()).or_insert_with(|| {
            self.owners.push((0, u32::MAX));
            self.owners.len() as u32 - 1
        });
        let (count, last) = &mut self.owners[id as usize];
        if std::mem::replace(last, source.assembly) != source.assembly {
            *count += 1;
            self.sightings.push((id, source));
        }
        self.faces += 1;
    }
}

/// The candidates of a cube under one reading, and the figures met on the way to them.
pub struct Census<'a> {
    pub candidates: Candidates,
    pub stats: FaceStats,
    facelet_index: &'a FaceletIndex<'a>,
    assemblies: &'a Rows<PosedPiece>,
    reading: Uniqueness,
    /// One per candidate.
    sources: Vec<Source>,
}

impl<'a> Census<'a> {
    /// `assemblies` holds every assembly once, in its fixed form. `limit` says when to give up.
    pub fn new(
        facelet_index: &'a FaceletIndex,
        assemblies: &'a Rows<PosedPiece>,
        reading: Uniqueness,
        limit: impl Fn() -> Option<Limit>,
    ) -> Result<Self, Error> {
        let tally = tally(facelet_index, assemblies, reading, limit)?;
        let mut sets = vec![Vec::new(); tally.owners.len()];
        for (key, id) in tally.ids {
            sets[id as usize] =
                if reading == Uniqueness::Picture { Showing::facelets_of(&key) } else { key.into() };
        }
        let counts = |id: usize| reading == Uniqueness::None || tally.owners[id].0 == 1;
        let counting = || tally.sightings.iter().filter(|&&(id, _)| counts(id as usize));
        let (faces, sources): (Vec<_>, Vec<_>) = counting()
            .map(|&(id, source)| ((source.assembly, sets[id as usize].as_slice()), source))
            .unique_by(|&(face, _)| face)
            .unzip();
        let candidates = Candidates::new(&faces, facelet_index.facelets, facelet_index.cube.area());
        let per_assembly = counting().map(|(_, source)| source.assembly).dedup_with_count();
        let stats = FaceStats {
            assemblies: assemblies.len(),
            facelets: facelet_index.facelets,
            ever_external: sets.iter().flatten().copied().collect::<rustc_hash::FxHashSet<u32>>().len(),
            faces: tally.faces,
            distinct: sets.len(),
            unique: (0..sets.len()).filter(|&id| counts(id)).count(),
            candidates: candidates.len(),
            groups: candidates.facelet_groups(),
            histogram: histogram(tally.owners.iter().map(|&(count, _)| count)),
            unique_per_assembly: histogram(per_assembly.map(|(count, _)| count)),
        };
        Ok(Self { candidates, stats, facelet_index, assemblies, reading, sources })
    }

    /// A candidate as an answer.
    pub fn face(&self, candidate: usize) -> Face {
        let Source { assembly, side, number } = self.sources[candidate];
        Showing::new(self.facelet_index, &self.assemblies[assembly as usize], side, self.reading)
            .face(number as usize)
    }

    /// The position of a candidate's assembly, and the numbers of its facelets.
    pub fn candidate(&self, candidate: usize) -> (usize, Vec<u32>) {
        let Source { assembly, side, number } = self.sources[candidate];
        let showing =
            Showing::new(self.facelet_index, &self.assemblies[assembly as usize], side, self.reading);
        (assembly as usize, showing.facelets(number as usize))
    }

    /// Refuses more faces than there is room for.
    pub fn admit(faces: usize, facelet_index: &FaceletIndex, reading: Uniqueness) -> Result<(), Error> {
        let most = limits::FACES.min(limits::ENTRIES / (facelet_index.cube.area() + 1));
        if faces <= most {
            return Ok(());
        }
        let remedy = if reading == Uniqueness::FixedPose {
            "use a puzzle with fewer assemblies, for instance by placing a piece in advance"
        } else {
            "use the fixed-pose reading, which has one pose per placement, or a puzzle with fewer assemblies"
        };
        Err(Error::input(format!("the assemblies show more than {most} faces, which is the limit"), remedy))
    }
}

fn tally(
    facelet_index: &FaceletIndex,
    assemblies: &Rows<PosedPiece>,
    reading: Uniqueness,
    limit: impl Fn() -> Option<Limit>,
) -> Result<Tally, Error> {
    const FACES_BETWEEN_POLLS: usize = 1 << 12;
    let frames = Frames::new(facelet_index);
    let mut tally = Tally::default();
    for ((parts, assembly), side) in assemblies.iter().zip(0..).cartesian_product(Side::ALL) {
        let showing = Showing::new(facelet_index, parts, side, reading);
        Census::admit(tally.faces.saturating_add(showing.count()), facelet_index, reading)?;
        for number in 0..showing.count() {
            let key = match reading {
                Uniqueness::Picture => showing.picture(number, &frames),
                _ => showing.facelets(number),
            };
            tally.add(key, Source { assembly, side, number: number as u32 });
            if let Some(limit) = tally.faces.is_multiple_of(FACES_BETWEEN_POLLS).then(&limit).flatten() {
                return Err(Error::stopped(limit));
            }
        }
    }
    Ok(tally)
}

/// Each value in order, with how often it occurs.
fn histogram(values: impl Iterator<Item = usize>) -> Vec<(usize, usize)> {
    values.sorted_unstable().dedup_with_count().map(|(count, value)| (value, count)).collect()
}
