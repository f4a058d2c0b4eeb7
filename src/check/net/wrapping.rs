//! The definition of a net, in any number of dimensions.

use crate::check::flaw::{Flaw, require};
use std::array::from_fn;

/// A unit cell of a net in `FLAT` dimensions, and where it lands in `SPACE`, which is one more.
#[derive(Clone, Copy, Debug)]
pub struct Patch<const FLAT: usize, const SPACE: usize> {
    pub cell: [i64; FLAT],
    /// The image of its lowest corner.
    pub origin: [i32; SPACE],
    /// The images of the net's axes.
    pub axes: [[i32; SPACE]; FLAT],
}

impl<const FLAT: usize, const SPACE: usize> Patch<FLAT, SPACE> {
    /// Twice its centre, if it is a unit cell in the surface of the box.
    fn centre(&self, size: [i32; SPACE]) -> Option<[i64; SPACE]> {
        let length = |axis: &[i32; SPACE]| axis.iter().map(|&part| i64::from(part).abs()).sum::<i64>();
        let centre: [i64; SPACE] = from_fn(|k| {
            2 * i64::from(self.origin[k]) + self.axes.iter().map(|axis| i64::from(axis[k])).sum::<i64>()
        });
        let far = size.map(|side| 2 * i64::from(side));
        let is_sound = self.axes.iter().all(|axis| length(axis) == 1)
            && centre.iter().filter(|&part| part % 2 != 0).count() == FLAT
            && (0..SPACE).all(|k| (0..=far[k]).contains(&centre[k]))
            && (0..SPACE).any(|k| centre[k] == 0 || centre[k] == far[k]);
        is_sound.then_some(centre)
    }

    /// Whether the side that it shares with the next cell along `axis` lands in one place for both.
    fn meets(&self, next: &Self, axis: usize) -> bool {
        (0..SPACE).all(|k| next.origin[k] == self.origin[k] + self.axes[axis][k])
            && (0..FLAT).all(|other| other == axis || next.axes[other] == self.axes[other])
    }
}

/// Accepts connected cells that cover the surface once, and that touch on it wherever they touch in the net.
pub fn check<const FLAT: usize, const SPACE: usize>(
    size: [i32; SPACE],
    patches: &[Patch<FLAT, SPACE>],
) -> Result<(), Flaw> {
    let volume: i128 = size.iter().map(|&side| i128::from(side)).product();
    let area: i128 = size.iter().map(|&side| 2 * volume / i128::from(side)).sum();
    require!(patches.len() as i128 == area, "the net has {} squares, but the box has {area}", patches.len());

    let mut centres = Vec::with_capacity(patches.len());
    for (index, patch) in patches.iter().enumerate() {
        let centre =
            patch.centre(size).ok_or_else(|| Flaw::new(format!("square {index} is not on the box")))?;
        centres.push((centre, index));
    }
    centres.sort_unstable();
    let mut cells: Vec<_> = patches.iter().map(|patch| patch.cell).zip(0usize..).collect();
    cells.sort_unstable();
    for (on_box, on_page) in centres.windows(2).zip(cells.windows(2)) {
        require!(on_box[0].0 != on_box[1].0, "squares {} and {} collide", on_box[0].1, on_box[1].1);
        require!(on_page[0].0 != on_page[1].0, "squares {} and {} overlap", on_page[0].1, on_page[1].1);
    }

    let mut reached = vec![false; patches.len()];
    reached[0] = true;
    let mut frontier = vec![0];
    while let Some(index) = frontier.pop() {
        for (axis, step) in (0..FLAT).flat_map(|axis| [(axis, 1), (axis, -1)]) {
            let mut beyond = patches[index].cell;
            beyond[axis] += step;
            let Ok(found) = cells.binary_search_by_key(&beyond, |&(cell, _)| cell) else { continue };
            let next = cells[found].1;
            require!(
                step < 0 || patches[index].meets(&patches[next], axis),
                "squares {index} and {next} touch on the page, but not so on the box"
            );
            if !std::mem::replace(&mut reached[next], true) {
                frontier.push(next);
            }
        }
    }
    require!(!reached.contains(&false), "the squares are not all joined");
    Ok(())
}
