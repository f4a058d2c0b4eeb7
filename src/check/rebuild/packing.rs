//! The matrix of a packing: an option for each placement, and an item for each piece, cell and marked seam.

use super::super::marks;
use super::super::motion::{minus, moved, plus, wrapped};
use super::super::placements::{Pose, Target, poses};
use super::super::reason::totals;
use super::rebuilt::{Meaning, Rebuilt, add_option, sorted};
use super::symmetry::Repeats;
use super::{rules, symmetry};
use crate::model::{
    Answer, Budget, Cell, Cover, CoverBuilder, Entry, Error, ItemId, Meter, Motion, Objective,
};
use crate::model::{Packing, Piece, Placement, Rule, limits};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// For a cell's item, and the maps that find it.
const BYTES_PER_CELL: usize = 160;
/// For a placement and its place in the matrix, without its entries.
const BYTES_PER_PLACEMENT: usize = 32;

/// The options: first the placements, then the holes.
struct Options {
    packing: Arc<Packing>,
    poses: Vec<Pose>,
    /// Sorted: a position in `poses`, and a shift.
    placements: Vec<(usize, Cell)>,
    /// Sorted: the cells that an option may leave empty.
    holes: Vec<Cell>,
}

/// How an optional cell stays empty.
#[derive(Clone, Copy, PartialEq)]
enum Holes {
    /// It cannot.
    None,
    /// It is a secondary item, since any number that the pieces can leave is allowed.
    Free,
    /// By an option of its own, and an item with this rule counts those.
    Counted(Rule),
}

pub fn rebuild(packing: &Arc<Packing>, budget: &dyn Budget) -> Result<Rebuilt, Error> {
    let (target, holes, meter) = (Target::new(packing), holes(packing), &mut Meter::new(budget));
    let (poses, mut placements, bytes) = placements(&target, meter)?;
    let repeats = drop_repeats(packing, &poses, &mut placements);
    let optional = packing.target.iter().filter(|site| site.optional && matches!(holes, Holes::Counted(_)));
    let hole_cells = sorted(optional.map(|site| site.cell));
    let mut cover = Cover::builder();
    let piece_item =
        |(index, piece)| Some(cover.item(format!("piece{index}"), piece_rule(packing, piece, holes)?));
    let pieces = packing.pieces.iter().enumerate().map(piece_item);
    let pieces = pieces.map(Option::transpose).collect::<Result<Vec<_>, _>>()?;
    let cells = add_cells(&mut cover, &target, holes, meter)?;
    let labels: Vec<_> = (0..packing.labels.len()).map(|label| cover.colour(&label.to_string())).collect();

    let covered = placements.iter().map(|&(pose, shift)| {
        let cells = poses[pose].look.placed(packing, shift).cells;
        (Some(poses[pose].piece), cells.into_iter().map(|(cell, _)| cell).collect())
    });
    let covered = covered.chain(hole_cells.iter().map(|&cell| (None, [cell].into())));
    let ruled =
        packing.has_rules().then(|| rules::entries(&target, &Vec::from_iter(covered), &mut cover, meter));
    let mut ruled = ruled.transpose()?.unwrap_or_default().into_iter();

    let mut seams = FxHashMap::default();
    for &(pose, shift) in &placements {
        let Pose { piece, look, .. } = &poses[pose];
        let under = look.cells.iter().map(|&(cell, _)| cells[&wrapped(packing, plus(cell, shift))]);
        let mut entries: Vec<Entry> = pieces[*piece].into_iter().chain(under).map(Entry::from).collect();
        for &(from, to, label) in look.marks.iter().filter(|mark| target.site(mark.1, shift).is_some()) {
            // Both sides colour the seam with the label that the earlier cell must show.
            let (from, to) = (plus(from, shift), plus(to, shift));
            let is_earlier = from.iter().rev().lt(to.iter().rev());
            let (ends, label) =
                if is_earlier { ([from, to], label) } else { ([to, from], packing.partners[label]) };
            let ends = <[Cell; 2]>::from(marks::facing(packing, ends[0], ends[1]));
            let seam: ItemId = match seams.get(&ends) {
                Some(&seam) => seam,
                None => cover.secondary(ends.map(|end| name(packing, end)).join("/"))?,
            };
            seams.insert(ends, seam);
            // A piece may meet itself round a cylinder.
            let entry = seam.coloured(labels[label]);
            entries.extend((!packing.wraps() || !entries.contains(&entry)).then_some(entry));
        }
        entries.extend(ruled.next().unwrap_or_default());
        meter.spend(entries.len())?;
        add_option(&mut cover, entries)?;
    }

    let options = Options { packing: Arc::clone(packing), poses, placements, holes: hole_cells };
    if let Holes::Counted(rule) = holes {
        let counter = cover.item("holes", rule)?;
        for cell in &options.holes {
            meter.spend(2)?;
            let own = [cells[cell], counter].map(Entry::from);
            add_option(&mut cover, own.into_iter().chain(ruled.next().unwrap_or_default()))?;
        }
    }
    let symmetries = symmetry::all(
        &target,
        (&options.poses, &options.placements, &options.holes, &repeats),
        bytes,
        meter,
    )?;
    let is_hopeless = totals::conflict(&totals::of_volume(packing));
    Ok(Rebuilt { is_hopeless, ..Rebuilt::new(cover.build(), options, symmetries) })
}

type Placements = Vec<(usize, Cell)>;

/// The poses, their placements, and roughly the bytes that those and their matrix take.
fn placements(target: &Target, meter: &mut Meter) -> Result<(Vec<Pose>, Placements, usize), Error> {
    let size = |pose: &Pose| pose.look.cells.len() + pose.look.marks.len();
    let (mut all, mut bytes) = (Vec::new(), BYTES_PER_CELL * target.cells.len());
    for pose in poses(target.packing) {
        bytes += size_of::<Pose>() + size_of::<(Cell, u32)>() * size(&pose);
        meter.spend(16 * size(&pose))?;
        meter.budget.require_room_for(bytes)?;
        all.push(pose);
    }
    check_size(target, &all)?;
    let (mut placements, mut sites) = (Vec::new(), Vec::new());
    for (index, pose) in all.iter().enumerate() {
        let before = placements.len();
        for anchor in target.anchors(pose) {
            placements.extend(target.shift(pose, anchor, &mut sites).map(|shift| (index, shift)));
            meter.spend(sites.len() + 1)?;
        }
        bytes += (placements.len() - before) * (BYTES_PER_PLACEMENT + size_of::<Entry>() * (size(pose) + 1));
        meter.spend(target.cells.len())?;
        meter.budget.require_room_for(bytes)?;
    }
    Ok((all, placements, bytes))
}

/// Round a cylinder, several placements of a piece may look the same. Only the first is kept.
fn drop_repeats(packing: &Packing, poses: &[Pose], placements: &mut Placements) -> Repeats {
    let (mut looks, mut repeats) = (BTreeMap::new(), Repeats::new());
    if packing.wraps() {
        placements.retain(|&(pose, shift)| {
            let next = looks.len();
            let number =
                *looks.entry((poses[pose].piece, poses[pose].look.placed(packing, shift))).or_insert(next);
            repeats.extend((number < next).then_some(((pose, shift), number)));
            number == next
        });
    }
    repeats
}

/// Bounds the work and the matrix from above, before any placement is tried.
fn check_size(target: &Target, poses: &[Pose]) -> Result<(), Error> {
    let (sites, mut options, mut entries) = (target.cells.len() as i128, 0, 0);
    for pose in poses {
        let [low, high] = target.room(pose);
        let shifts =
            minus(high, low).iter().map(|&slack| i128::from(slack + 1).max(0)).product::<i128>().min(sites);
        options += shifts;
        entries += sites + shifts * (pose.look.cells.len() + pose.look.marks.len()) as i128;
    }
    let is_small = options <= limits::OPTIONS as i128 && entries <= limits::ENTRIES as i128;
    let message = "the pieces have too many placements for the checker to try";
    is_small.then_some(()).ok_or_else(|| Error::input(message, "use a smaller target or fewer pieces"))
}

fn holes(packing: &Packing) -> Holes {
    let (cells, volume) = (packing.target.len() as i64, totals::of_volume(packing).possible);
    let optional = packing.target.iter().filter(|site| site.optional).count() as i64;
    let spare = (cells - volume.least).clamp(0, optional);
    match spare.min(totals::most_holes(packing) as i64) {
        0 => Holes::None,
        // Counting would be right too. It pays only while holes are scarce.
        max if max == spare && 3 * max > optional && !packing.rules.mind_holes() => Holes::Free,
        max => {
            Holes::Counted(Rule::Primary { min: (cells - volume.most).clamp(0, max) as u32, max: max as u32 })
        }
    }
}

/// A piece has no item if it is never used, or if the cells alone keep its copies within its range.
fn piece_rule(packing: &Packing, piece: &Piece, holes: Holes) -> Option<Rule> {
    let (cells, size) = (packing.target.len() as u32, piece.cells.len() as u32);
    let required = if packing.pieces.len() == 1 { cells - totals::most_holes(packing) as u32 } else { 0 };
    let (fewest, most) = (required.div_ceil(size), cells / size);
    let is_implied = piece.min <= fewest && most <= piece.max && holes != Holes::Free;
    let max = piece.max.min(most).max(piece.min).max(1);
    (piece.max > 0 && !is_implied).then_some(Rule::Primary { min: piece.min, max })
}

/// The cells, sorted along the target's longest side first. Ties go to z, then y.
fn add_cells(
    cover: &mut CoverBuilder,
    target: &Target,
    holes: Holes,
    meter: &mut Meter,
) -> Result<FxHashMap<Cell, ItemId>, Error> {
    let mut axes = [2, 1, 0];
    axes.sort_by_key(|&axis| target.corners[0][axis] - target.corners[1][axis]);
    let sites = target.packing.target.iter();
    let sweep = sorted(sites.map(|site| (axes.map(|axis| site.cell[axis]), site.cell, site.optional)));
    let add = |(_, cell, is_optional)| {
        meter.spend(16)?;
        let rule = if is_optional && holes == Holes::Free { Rule::Secondary } else { Rule::ONCE };
        Ok((cell, cover.item(name(target.packing, cell), rule)?))
    };
    sweep.into_iter().map(add).collect()
}

fn name(packing: &Packing, [x, y, z]: Cell) -> String {
    if packing.grid.is_flat() { format!("{x},{y}") } else { format!("{x},{y},{z}") }
}

impl Meaning for Options {
    fn answer(&self, options: &[u32]) -> Answer {
        let place = |&(pose, shift): &(usize, Cell)| {
            let Pose { piece, motion, .. } = self.poses[pose];
            let shift = plus(motion.shift, shift.map(|along| along * motion.divisor()));
            let (piece, motion) = (&self.packing.pieces[piece], Motion { shift, ..motion });
            let cells =
                piece.cells.iter().map(|&cell| wrapped(&self.packing, moved(&motion, cell))).collect();
            Placement { motion: Some(motion), ..Placement::new(&piece.name, cells) }
        };
        let placed = options.iter().filter_map(|&option| self.placements.get(option as usize));
        Answer::Placements(placed.map(place).collect())
    }

    fn weight(&self, option: usize, objective: Objective) -> i64 {
        let piece =
            self.placements.get(option).map(|&(pose, _)| &self.packing.pieces[self.poses[pose].piece]);
        piece.map_or(0, |piece| objective.weight_of(piece))
    }
}
