//! Sorts the solutions of one listing by their holes or by their pieces.

use super::compilation::Compilation;
use super::judge::Judge;
use super::representatives::Representatives;
use super::symmetries::Symmetries;
use crate::geometry::Sites;
use crate::model::{Budget, Counts, Error, Meter, Packing, Puzzle, Rows, UpTo};
use crate::solve::Settings;
use crate::solve::cover::{Group, Listing};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// What the solutions of a tally are sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum By {
    /// The cells that stay empty.
    Holes,
    /// How many copies of each piece are used.
    Pieces,
}

impl By {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Holes, Self::Pieces];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Holes => "holes",
            Self::Pieces => "pieces",
        }
    }
}

/// The sites that stay empty, or the piece of each placement, sorted.
pub type Key = Vec<u32>;

/// What a row takes beside its key and its sample, by the time that it is reported.
const BYTES_PER_ROW: usize = 400;

struct Keys {
    by: By,
    /// For each option, the optional sites that it covers, or its piece.
    of_options: Rows<u32>,
    optional: Vec<u32>,
    is_covered: Vec<bool>,
}

impl Keys {
    fn new(packing: &Packing, compilation: &Compilation, by: By, meter: &mut Meter) -> Result<Self, Error> {
        let (sites, pieces) = (Sites::new(packing), FxHashMap::from_iter(packing.piece_names()));
        let mut of_options = Rows::default();
        for option in 0..compilation.encoding.cover().options().len() as u32 {
            let answer = compilation.encoding.answer(&[option]);
            let (placed, cells) =
                (answer.placements(), answer.placements().iter().flat_map(|placed| &placed.cells));
            meter.spend(32)?;
            match by {
                By::Pieces => of_options.push(placed.iter().map(|placed| pieces[&*placed.piece] as u32)),
                By::Holes => {
                    let covered = cells.filter_map(|&cell| sites.find(cell));
                    of_options
                        .push(covered.filter(|&site| packing.target[site].optional).map(|site| site as u32));
                }
            }
        }
        let optional =
            packing.target.iter().positions(|site| site.optional).map(|site| site as u32).collect();
        Ok(Self { by, of_options, optional, is_covered: vec![false; packing.target.len()] })
    }

    fn of(&mut self, solution: &[u32]) -> Key {
        let parts = solution.iter().flat_map(|&option| &self.of_options[option as usize]).copied();
        if self.by == By::Pieces {
            return parts.sorted_unstable().collect();
        }
        parts.for_each(|site| self.is_covered[site as usize] = true);
        self.optional
            .iter()
            .copied()
            .filter(|&site| !std::mem::take(&mut self.is_covered[site as usize]))
            .collect()
    }

    /// Those of a solution's images.
    fn orbit(&mut self, solution: &[u32], group: &Group) -> BTreeSet<Key> {
        let images = group
            .elements()
            .iter()
            .map(|element| solution.iter().map(|&option| element[option as usize]).collect_vec());
        images.chain([solution.to_vec()]).map(|image| self.of(&image)).collect()
    }
}

/// The three counts of each key, as if the puzzle allowed only that. One solution of each class is listed.
pub fn tally(
    packing: &Packing,
    puzzle: &Puzzle,
    by: By,
    settings: &Settings,
) -> Result<BTreeMap<Key, Counts>, Error> {
    let compilation = Compilation::new(puzzle, settings)?;
    if compilation.encoding.is_hopeless() {
        return Ok(BTreeMap::new());
    }
    let meter = &mut Meter::new(settings);
    let (mut keys, mut judge) = (Keys::new(packing, &compilation, by, meter)?, Judge::new(&compilation));
    let all = Symmetries::of(&*compilation.encoding, UpTo::Symmetry, settings)?;
    let ([rotations, symmetries], representatives) = (all.groups(settings)?, Representatives::new(all, true));
    let mut listing = Listing::new(compilation.encoding.cover(), &symmetries, settings)?;
    // For each key, one of its solutions, and the sums over its classes of what `Census` sums.
    let (mut listed, mut bytes) = (FxHashMap::<Key, (Vec<u32>, [u64; 3])>::default(), 0);
    while let Some((options, grade)) = judge.next(&mut listing, settings)? {
        if !judge.passes(grade.number) {
            continue;
        }
        let (key, [raw, turned]) =
            (keys.of(&options), [&symmetries, &rotations].map(|group| group.orbit_size(&options)));
        let mirrored = representatives.mirrored(&options).filter(|_| !representatives.keep(&options));
        let is_repeat = mirrored.is_some_and(|image| keys.orbit(&image, &rotations).contains(&key));
        let (_, sums) = listed.entry(key).or_insert_with_key(|key| {
            bytes += BYTES_PER_ROW + 16 * key.len() + size_of_val(&options[..]);
            (options, [0; 3])
        });
        sums.iter_mut().zip([raw, raw / turned, u64::from(!is_repeat)]).for_each(|(sum, more)| *sum += more);
        settings.require_room_for(bytes)?;
    }
    // The keys of one orbit share its solutions equally.
    let mut orbits = BTreeMap::<BTreeSet<Key>, (u64, [u64; 3])>::new();
    for (sample, more) in listed.into_values() {
        meter.spend(symmetries.order() * sample.len())?;
        let turned = keys.orbit(&sample, &rotations).len() as u64;
        let (_, sums) = orbits.entry(keys.orbit(&sample, &symmetries)).or_insert((turned, [0; 3]));
        sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
    }
    settings.require_room_for(orbits.keys().flatten().map(|key| BYTES_PER_ROW + 16 * key.len()).sum())?;
    let rows = orbits.into_iter().flat_map(|(orbit, (turned, [raw, up_to_rotation, up_to_symmetry]))| {
        let size = orbit.len() as u64;
        orbit.into_iter().map(move |key| {
            (key, Counts::of_three([raw / size, up_to_rotation * turned / size, up_to_symmetry]))
        })
    });
    Ok(rows.collect())
}
