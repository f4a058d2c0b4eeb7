//! The levels of a packing: a listing of its assemblies, each of which the checker then takes apart by itself.

use super::stream::{Halt, Stream};
use super::trace;
use crate::check::apart::Levels;
use crate::check::flaw::{Flaw, require};
use crate::check::rebuild::{Permutation, Rebuilt, mirrorable_part};
use crate::model::{Budget, Counts, LevelCounts, Packing, Puzzle};
use itertools::Itertools;
use std::collections::BTreeMap;

pub fn check(
    puzzle: &Puzzle,
    rebuilt: &Rebuilt,
    stream: &mut Stream,
    budget: &dyn Budget,
) -> Result<LevelCounts, Flaw> {
    let packing = puzzle.must_come_apart().expect("the kind of proof has set the rule");
    let mut counts = by_level(packing, rebuilt, stream)?;
    if let Some(part) = mirrorable_part(puzzle, budget).map_err(|error| stream.stop(Halt::Unbuilt(error)))? {
        for (level, part) in by_level(packing, &part, stream)? {
            let merged = counts.remove(&level).and_then(|whole| whole.with_mirrorable_part(&part));
            counts.insert(
                level,
                merged.ok_or_else(|| Flaw::new("the mirrorable part has more than the whole"))?,
            );
        }
    }
    let counts = LevelCounts::new(counts);
    for (level, counts) in counts.rows() {
        require!(
            stream.number()? == level as u128,
            "the proof does not state the next level, which is {level}"
        );
        let what = if level == 0 {
            "the stuck assemblies".into()
        } else {
            format!("the assemblies of level {level}")
        };
        counts.all().try_for_each(|count| stream.expect(count, &what))?;
    }
    Ok(counts)
}

fn by_level(
    packing: &Packing,
    rebuilt: &Rebuilt,
    stream: &mut Stream,
) -> Result<BTreeMap<usize, Counts>, Flaw> {
    let (rotations, mut levels) = (&rebuilt.symmetries[..rebuilt.rotations], Levels::new(packing, rebuilt));
    let mut tallies = BTreeMap::<usize, [usize; 3]>::new();
    stream.scope(|stream| {
        let listed = if rebuilt.is_hopeless { Vec::new() } else { trace::solutions(rebuilt, stream)? };
        let least = |options: Vec<u32>| {
            stream.spend(options.len() * (1 + rebuilt.symmetries.len()))?;
            Ok(images(&options, &rebuilt.symmetries).swap_remove(0))
        };
        let classes: Vec<Vec<u32>> = listed.into_iter().map(least).try_collect()?;
        for options in classes.iter().sorted_unstable().dedup() {
            let [raw, turned] =
                [&rebuilt.symmetries[..], rotations].map(|group| images(options, group).len());
            let tally = tallies.entry(levels.level(options, stream)?).or_default();
            tally.iter_mut().zip([raw, raw / turned, 1]).for_each(|(tally, more)| *tally += more);
        }
        Ok(())
    })?;
    Ok(tallies.into_iter().map(|(level, tally)| (level, Counts::of_three(tally))).collect())
}

/// A solution and its different images, sorted.
fn images(options: &[u32], symmetries: &[Permutation]) -> Vec<Vec<u32>> {
    let image =
        |symmetry: &Permutation| options.iter().map(|&option| symmetry[option as usize]).collect_vec();
    let all = symmetries.iter().map(image).chain([options.to_vec()]);
    all.update(|options| options.sort_unstable()).sorted_unstable().dedup().collect()
}
