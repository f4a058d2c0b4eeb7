//! A packing's rules as secondary items, so that every engine and every proof obeys them.

use super::placements::Placements;
use crate::geometry::SiteMap;
use crate::model::{CoverBuilder, Entry, Error, ItemId, Meter, Packing, limits};
use itertools::Itertools;

/// For each placement, and then for each of the sites that may be `holes`, the entries that the rules add.
pub fn entries(
    placements: &Placements,
    holes: &[u32],
    cover: &mut CoverBuilder,
    meter: &mut Meter,
) -> Result<Vec<Vec<Entry>>, Error> {
    let packing = &*placements.packing;
    let covered = placements.poses.iter().flat_map(|pose| {
        let under = move |&anchor| placements.under(pose, anchor).sorted_unstable().collect_vec();
        placements.anchors[pose.options.clone()].iter().map(under)
    });
    let covered = covered.collect_vec();
    let mut entries = vec![Vec::new(); covered.len() + holes.len()];
    for (number, set) in packing.rules.hole_sets.iter().enumerate() {
        let item = cover.secondary(format!("(holes{number})"))?;
        let members = holes.iter().positions(|&site| set.contains(&packing.target[site as usize].cell));
        members.for_each(|hole| entries[covered.len() + hole].push(item.into()));
    }
    if !placements.symmetry.is_empty() {
        let options =
            covered.iter().map(|sites| (&sites[..], false)).chain(holes.chunks(1).map(|site| (site, true)));
        for (option, entries) in options.zip(&mut entries) {
            meter.spend(64 * option.0.len())?;
            entries.extend(symmetric(packing, &placements.symmetry, option, cover)?);
        }
    }
    for (&[one, other], &must_touch) in &packing.rules.contacts {
        for pair in [[one, other], [other, one]].into_iter().dedup() {
            add_contact((placements, &covered), pair, must_touch, &mut entries, cover, meter)?;
        }
    }
    Ok(entries.into_iter().update(|entries| entries.sort_unstable()).update(Vec::dedup).collect())
}

fn name(packing: &Packing, sites: impl Iterator<Item = u32>) -> String {
    let cells = sites.map(|site| packing.target[site as usize].cell).sorted_unstable();
    cells.map(|[x, y, z]| format!("{x},{y},{z}")).join(";")
}

fn secondary(cover: &mut CoverBuilder, name: String) -> Result<ItemId, Error> {
    cover.find(&name).map_or_else(|| cover.secondary(name), Ok)
}

/// The cells of an orbit share an item. Its colour says what lies on the least of them.
fn symmetric(
    packing: &Packing,
    group: &[SiteMap],
    (sites, is_hole): (&[u32], bool),
    cover: &mut CoverBuilder,
) -> Result<Vec<Entry>, Error> {
    let entry = |&site: &u32| {
        let least = group.iter().min_by_key(|map| packing.target[map[site as usize] as usize].cell);
        let image = |&site: &u32| least.map_or(site, |map| map[site as usize]);
        let item = secondary(cover, format!("(orbit{})", name(packing, [image(&site)].into_iter())))?;
        let colour = if is_hole { "hole".into() } else { name(packing, sites.iter().map(image)) };
        Ok(item.coloured(cover.colour(&colour)))
    };
    sites.iter().map(entry).collect()
}

/// Each place of the first piece gets an item. It colours that `in`, and the places that it rules out colour it `out`.
fn add_contact(
    (placements, covered): (&Placements, &[Vec<u32>]),
    [one, other]: [usize; 2],
    must_touch: bool,
    entries: &mut [Vec<Entry>],
    cover: &mut CoverBuilder,
    meter: &mut Meter,
) -> Result<(), Error> {
    let packing = &*placements.packing;
    let options = |piece: usize| {
        let poses = placements.poses.iter().filter(|pose| pose.piece == piece);
        poses.flat_map(|pose| pose.options.clone()).collect_vec()
    };
    let (ours, theirs, [taken, ruled_out]) =
        (options(one), options(other), ["in", "out"].map(|name| cover.colour(name)));
    limits::require_few_pairs(ours.len(), theirs.len())?;
    // For each site, the last placement that it lay under, and the last that it lay beside.
    let (mut under, mut beside) =
        (vec![usize::MAX; packing.target.len()], vec![usize::MAX; packing.target.len()]);
    let mut added = 0;
    for &option in &ours {
        for &site in &covered[option] {
            under[site as usize] = option;
            placements.sites.around(packing, site as usize).flatten().for_each(|next| beside[next] = option);
        }
        let item =
            secondary(cover, format!("(piece{one}@{})", name(packing, covered[option].iter().copied())))?;
        entries[option].push(item.coloured(taken));
        for &rival in &theirs {
            let meets = |marks: &[usize]| covered[rival].iter().any(|&site| marks[site as usize] == option);
            if meets(&beside) != must_touch && !meets(&under) {
                entries[rival].push(item.coloured(ruled_out));
                added += 1;
            }
        }
        meter.spend(theirs.len() * packing.pieces[other].cells.len())?;
        meter.budget.require_room_for(3 * added * size_of::<Entry>())?;
    }
    Ok(())
}
