//! Chooses the items of a packing's cover, and writes its options.

use super::placements::Placements;
use super::rules;
use super::volume::Volumes;
use crate::geometry::add;
use crate::model::{Cell, Cover, CoverBuilder, Entry, Error, ItemId, Meter, Packing, Piece, Rule};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// How the cover lets an optional cell stay empty.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holes {
    /// The pieces leave no room for one.
    None,
    /// The cell is a secondary item.
    Free,
    /// An option fills the cell with a hole, and an item counts those. The search can then branch on the cell.
    Counted { min: u32, max: u32 },
}

/// Holes are counted if at most one optional cell in this many can be one, since running out of them prunes.
const SCARCE_HOLES: u64 = 3;

impl Holes {
    fn choose(packing: &Packing, volumes: &Volumes) -> Self {
        let max = volumes.spare().min(volumes.hole_cap);
        if max == 0 {
            Self::None
        } else if max < volumes.spare()
            || max * SCARCE_HOLES <= volumes.optional
            || packing.rules.mind_holes()
        {
            Self::Counted {
                min: volumes.target.saturating_sub(volumes.most).min(max) as u32,
                max: max as u32,
            }
        } else {
            Self::Free
        }
    }
}

/// The cover, the item of each site, and the sites that its last options leave empty.
pub fn build_cover(
    placements: &Placements,
    volumes: &Volumes,
    meter: &mut Meter,
) -> Result<(Cover, Vec<ItemId>, Vec<u32>), Error> {
    let packing = &*placements.packing;
    let holes = Holes::choose(packing, volumes);
    let mut cover = Cover::builder();
    let mut piece_items = Vec::new();
    for (index, piece) in packing.pieces.iter().enumerate() {
        let rule = piece_rule(piece, packing, volumes, holes);
        piece_items.push(rule.map(|rule| cover.item(piece_name(piece, index), rule)).transpose()?);
    }
    let site_items = add_sites(&mut cover, placements, holes, meter)?;
    let labels: Vec<_> = (0..packing.labels.len()).map(|label| cover.colour(&label.to_string())).collect();

    let optional =
        packing.target.iter().positions(|site| site.optional && matches!(holes, Holes::Counted { .. }));
    let hole_sites = optional.map(|site| site as u32).collect_vec();
    let ruled = packing.has_rules().then(|| rules::entries(placements, &hole_sites, &mut cover, meter));
    let mut ruled = ruled.transpose()?.unwrap_or_default().into_iter();

    let mut seams = FxHashMap::<[Cell; 2], ItemId>::default();
    let mut entries: Vec<Entry> = Vec::new();
    for pose in &placements.poses {
        for &anchor in &placements.anchors[pose.options.clone()] {
            let shift = placements.shift(pose, anchor);
            let site = |cell: Cell| placements.sites.find(add(cell, shift));
            let covered = placements.under(pose, anchor).map(|site| site_items[site as usize]);
            entries.extend(piece_items[pose.piece].into_iter().chain(covered).map(Entry::from));
            for &(cell, toward, label) in &pose.shape.marks {
                let (Some(here), Some(there)) = (site(cell), site(add(cell, toward))) else { continue };
                let is_lower = toward.iter().rev().gt(&[0; 3]);
                // The far end is not wrapped, since two cells of a thin cylinder may meet twice.
                let (lower, step) =
                    if is_lower { (here, toward) } else { (there, toward.map(|along| -along)) };
                let ends = [[0; 3], step].map(|step| add(packing.target[lower].cell, step));
                let seam = match seams.get(&ends) {
                    Some(&seam) => seam,
                    None => cover.secondary(ends.map(|end| cell_name(packing, end)).join("/"))?,
                };
                seams.insert(ends, seam);
                // Both sides name the label that the lower one, by z, y and x, must show.
                let entry = seam.coloured(labels[if is_lower { label } else { packing.partners[label] }]);
                entries.extend((!packing.wraps() || !entries.contains(&entry)).then_some(entry));
            }
            entries.extend(ruled.next().unwrap_or_default());
            meter.spend(entries.len())?;
            cover.option(entries.drain(..))?;
        }
    }

    if let Holes::Counted { min, max } = holes {
        let counter = cover.item("(holes)", Rule::Primary { min, max })?;
        for &site in &hole_sites {
            meter.spend(2)?;
            let own = [counter, site_items[site as usize]].map(Entry::from);
            cover.option(own.into_iter().chain(ruled.next().unwrap_or_default()))?;
        }
    }
    Ok((cover.build(), site_items, hole_sites))
}

/// The rule for a piece's item, unless the cells imply it: a plain cover is searched faster.
fn piece_rule(piece: &Piece, packing: &Packing, volumes: &Volumes, holes: Holes) -> Option<Rule> {
    let size = piece.cells.len() as u64;
    let alone = packing.pieces.len() == 1;
    let fewest = if alone { (volumes.target - volumes.hole_cap).div_ceil(size) } else { 0 };
    let most = volumes.target / size;
    let is_implied = u64::from(piece.min) <= fewest && most <= piece.max.into();
    // Every option needs a primary item, and free cells are none.
    let is_needed = piece.max > 0 && (!is_implied || holes == Holes::Free);
    is_needed.then(|| Rule::Primary { min: piece.min, max: piece.max.min(most as u32).max(piece.min).max(1) })
}

/// Adds the sites in a sweep along the target's longest side, so that ties are broken across the narrow one.
fn add_sites(
    cover: &mut CoverBuilder,
    placements: &Placements,
    holes: Holes,
    meter: &mut Meter,
) -> Result<Vec<ItemId>, Error> {
    let packing = &*placements.packing;
    let mut axes = [2, 1, 0];
    axes.sort_by_key(|&axis| Reverse(placements.sites.bounds().size()[axis]));
    let sweep =
        (0..packing.target.len()).sorted_by_key(|&site| axes.map(|axis| packing.target[site].cell[axis]));
    let mut items = vec![ItemId(0); packing.target.len()];
    for site in sweep {
        meter.spend(16)?;
        let is_free = holes == Holes::Free && packing.target[site].optional;
        items[site] = cover.item(
            cell_name(packing, packing.target[site].cell),
            if is_free { Rule::Secondary } else { Rule::ONCE },
        )?;
    }
    Ok(items)
}

fn cell_name(packing: &Packing, [x, y, z]: Cell) -> String {
    if packing.grid.is_flat() { format!("{x},{y}") } else { format!("{x},{y},{z}") }
}

/// The piece's own name, if that can be neither mistaken for another item's nor misread in a file.
fn piece_name(piece: &Piece, index: usize) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-'".contains(letter);
    let keeps_name = !piece.name.is_empty() && piece.name.chars().all(is_plain);
    if keeps_name { piece.name.clone() } else { format!("(piece{index})") }
}
