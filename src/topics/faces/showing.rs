//! The faces that one side of one assembly can show, as its pieces change pose and copies change places.

use super::facelet_index::{FaceletIndex, PosedPiece};
use crate::geometry::{Matrix, transform};
use crate::model::{Face, Motion, Side, Uniqueness};

/// A picture's square is its facelet's number times this, plus the side of the piece that points up.
const DIRECTIONS: u32 = 8;

/// For each side, the four turns of the cube that bring it to `+z`.
pub struct Frames([Vec<Motion>; 6]);

impl Frames {
    pub fn new(facelet_index: &FaceletIndex) -> Self {
        Self(Side::ALL.map(|side| {
            let facing = facelet_index
                .rotations()
                .iter()
                .filter(|rotation| transform(rotation, side.normal()) == [0, 0, 1]);
            facing.map(|&rotation| facelet_index.turning(rotation)).collect()
        }))
    }
}

struct Pose {
    part: PosedPiece,
    /// Each cell of the piece that lies on the side, with the facelet that it shows on the first copy.
    squares: Vec<(usize, u32)>,
}

/// A piece that reaches the side.
struct Shown {
    /// Its position in the assembly.
    index: usize,
    poses: Vec<Pose>,
    /// How many copies could lie here, once those before it have been chosen.
    copies: usize,
}

/// The faces are numbered from 0, by a mixed-radix number that picks each piece's pose and copy.
pub struct Showing<'a> {
    facelet_index: &'a FaceletIndex<'a>,
    assembly: &'a [PosedPiece],
    side: Side,
    reading: Uniqueness,
    shown: Vec<Shown>,
}

impl<'a> Showing<'a> {
    pub fn new(
        facelet_index: &'a FaceletIndex,
        assembly: &'a [PosedPiece],
        side: Side,
        reading: Uniqueness,
    ) -> Self {
        let fixed = reading == Uniqueness::FixedPose;
        let mut shown: Vec<Shown> = Vec::new();
        for (index, &part) in assembly.iter().enumerate() {
            let poses = facelet_index.poses(part).take(if fixed { 1 } else { usize::MAX });
            let mut poses: Vec<Pose> = poses.map_while(|part| Pose::new(facelet_index, part, side)).collect();
            if reading != Uniqueness::Picture {
                poses.sort_by(|a, b| a.squares.cmp(&b.squares));
                poses.dedup_by(|a, b| a.squares == b.squares);
            }
            let copies = match shown.last() {
                _ if fixed => 1,
                Some(last) if assembly[last.index].piece == part.piece => last.copies - 1,
                _ => facelet_index.cube.stock(facelet_index.piece(part)),
            };
            if !poses.is_empty() {
                shown.push(Shown { index, poses, copies });
            }
        }
        Self { facelet_index, assembly, side, reading, shown }
    }

    /// The number of faces, or `usize::MAX` if there are more. A side that shows a hole has none.
    pub fn count(&self) -> usize {
        let squares: usize = self.shown.iter().map(|shown| shown.poses[0].squares.len()).sum();
        let whole = usize::from(squares == self.facelet_index.cube.area());
        self.shown.iter().fold(whole, |count, shown| count.saturating_mul(shown.poses.len() * shown.copies))
    }

    /// The facelets of a face, in order.
    pub fn facelets(&self, number: usize) -> Vec<u32> {
        let mut facelets = Vec::with_capacity(self.facelet_index.cube.area());
        for (_, pose, copy) in self.choices(number) {
            let offset = self.facelet_index.offset(pose.part, copy);
            facelets.extend(pose.squares.iter().map(|&(_, facelet)| facelet + offset));
        }
        facelets.sort_unstable();
        facelets
    }

    /// The facelet and its direction on each square of a face, in the least of its four turns.
    pub fn picture(&self, number: usize, frames: &Frames) -> Vec<u32> {
        let (choices, cube) = (self.choices(number), self.facelet_index.cube);
        let seen_in = |frame: &Motion| {
            let mut picture = vec![0; cube.area()];
            for &(_, pose, copy) in &choices {
                let (motion, offset) =
                    (self.facelet_index.motion(pose.part), self.facelet_index.offset(pose.part, copy));
                let up = own_side(&motion.rotation, frame.rotation[1]).index() as u32;
                for &(cell, facelet) in &pose.squares {
                    let [x, y, _] =
                        frame.apply(motion.apply(self.facelet_index.piece(pose.part).cells[cell]));
                    let square = (y - cube.low[1]) * cube.edge + x - cube.low[0];
                    picture[square as usize] = (facelet + offset) * DIRECTIONS + up;
                }
            }
            picture
        };
        frames.0[self.side.index()].iter().map(seen_in).min().unwrap_or_default()
    }

    /// The facelets of a picture, in order.
    pub fn facelets_of(picture: &[u32]) -> Vec<u32> {
        let mut facelets: Vec<u32> = picture.iter().map(|square| square / DIRECTIONS).collect();
        facelets.sort_unstable();
        facelets
    }

    /// The assembly in the poses that show a face. Pieces out of sight take the copies that are left.
    pub fn face(&self, number: usize) -> Face {
        let mut chosen = vec![None; self.assembly.len()];
        let mut taken = Vec::new();
        for (index, pose, copy) in self.choices(number) {
            chosen[index] = Some((pose.part, copy));
            taken.push((pose.part.piece, copy));
        }
        let place = |(choice, &part): (Option<(PosedPiece, u32)>, &PosedPiece)| {
            let (part, copy) = choice.unwrap_or_else(|| (part, take_copy(&mut taken, part.piece, 0)));
            self.facelet_index.placement(part, copy)
        };
        Face { side: self.side, placements: chosen.into_iter().zip(self.assembly).map(place).collect() }
    }

    /// For each piece on the side: its position in the assembly, its pose and its copy.
    fn choices(&self, mut number: usize) -> Vec<(usize, &Pose, u32)> {
        let mut digit = |base: usize| {
            let digit = number % base;
            number /= base;
            digit
        };
        let mut taken = Vec::new();
        let choose = |shown: &'_ Shown| {
            let piece = self.assembly[shown.index].piece;
            let copy = if self.reading == Uniqueness::FixedPose {
                (shown.index - self.assembly.partition_point(|part| part.piece < piece)) as u32
            } else {
                take_copy(&mut taken, piece, digit(shown.copies))
            };
            (digit(shown.poses.len()), copy)
        };
        let choices = self.shown.iter().map(choose).zip(&self.shown);
        choices.map(|((pose, copy), shown)| (shown.index, &shown.poses[pose], copy)).collect()
    }
}

impl Pose {
    /// Nothing, if the piece does not reach the side.
    fn new(facelet_index: &FaceletIndex, part: PosedPiece, side: Side) -> Option<Self> {
        let motion = facelet_index.motion(part);
        let outward = own_side(&motion.rotation, side.normal());
        let cells = facelet_index.piece(part).cells.iter().enumerate();
        let on_side = cells.filter(|&(_, &cell)| facelet_index.cube.touches(motion.apply(cell), side));
        let squares: Vec<_> =
            on_side.map(|(cell, _)| (cell, facelet_index.facelet(part, cell, outward))).collect();
        (!squares.is_empty()).then_some(Self { part, squares })
    }
}

/// The least facelets that a piece can show on a side by changing its pose, unless it does not reach the side.
/// Two placements can be made to show the same facelets exactly if they have the same footprint.
pub fn footprint(facelet_index: &FaceletIndex, part: PosedPiece, side: Side) -> Option<Vec<u32>> {
    let poses = facelet_index.poses(part).map_while(|part| Pose::new(facelet_index, part, side));
    poses.map(|pose| pose.squares.into_iter().map(|(_, facelet)| facelet).collect()).min()
}

/// The side of a piece that a rotation points in this direction.
fn own_side(rotation: &Matrix, direction: [i32; 3]) -> Side {
    let points_there = |side: &Side| transform(rotation, side.normal()) == direction;
    Side::ALL.into_iter().find(points_there).expect("a rotation permutes the sides")
}

/// Takes the free copy of a piece that comes after `skipped` other free ones.
fn take_copy(taken: &mut Vec<(u32, u32)>, piece: u32, skipped: usize) -> u32 {
    let copy = (0..).filter(|&copy| !taken.contains(&(piece, copy))).nth(skipped).unwrap_or_default();
    taken.push((piece, copy));
    copy
}
