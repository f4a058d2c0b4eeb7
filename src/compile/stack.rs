//! Instant Insanity as a cover.
//!
//! A turn of a cube is two choices: the face in front, and the face on the right, from another pair. Each choice
//! is an option of its own, so a cube has 12 options for its 24 turns, and the search can settle front and back
//! without trying every left and right beside them.

use super::{Encoding, Symmetry};
use crate::geometry::cubies::{FRONT, LONG_SIDES, RIGHT, STACK_FACES, rotations};
use crate::geometry::transform;
use crate::model::{Answer, Cover, Error, Meter, Motion, Objective, Placement, Rule, Stack};
use itertools::{Itertools, iproduct};
use std::sync::Arc;

/// Option `12 * cube + 6 * side + face` turns a face to the front (side 0) or to the right (side 1). Any options
/// after those of the cubes leave a colour off a side: `4 * colour + side`.
pub struct StackEncoding {
    stack: Arc<Stack>,
    cover: Cover,
}

impl StackEncoding {
    pub fn new(stack: &Arc<Stack>) -> Result<Self, Error> {
        let mut cover = Cover::builder();
        let spare = stack.colours.len().saturating_sub(stack.cubes.len());
        // While few colours can be left off a side, it pays to branch on colours too.
        let counts_spares = (1..=stack.cubes.len() / 2).contains(&spare);
        let rule = if spare == 0 || counts_spares { Rule::ONCE } else { Rule::Secondary };
        let shown: Vec<_> = iproduct!(&stack.colours, LONG_SIDES)
            .map(|(colour, (side, _))| cover.item(format!("{side}-{colour}"), rule))
            .try_collect()?;
        for (cube, number) in stack.cubes.iter().zip(1..) {
            let pairs: Vec<_> =
                (1..=3).map(|pair| cover.secondary(format!("cube{number}-pair{pair}"))).try_collect()?;
            for (side, (name, _)) in LONG_SIDES[..2].iter().enumerate() {
                let choice = cover.primary(format!("cube{number}-{name}"))?;
                for face in 0..6 {
                    let (near, far) = (shown[4 * cube[face] + side], shown[4 * cube[face ^ 1] + side + 2]);
                    cover.option([choice, near, far, pairs[face / 2]])?;
                }
            }
        }
        if counts_spares {
            let rule = Rule::Primary { min: spare as u32, max: spare as u32 };
            let spares: Vec<_> =
                LONG_SIDES.iter().map(|(side, _)| cover.item(format!("spare-{side}"), rule)).try_collect()?;
            for (&colour, &side) in shown.iter().zip(spares.iter().cycle()) {
                cover.option([colour, side])?;
            }
        }
        Ok(Self { stack: Arc::clone(stack), cover: cover.build() })
    }

    fn cube_options(&self) -> usize {
        12 * self.stack.cubes.len()
    }

    /// The image of an option when each side goes to `image(side)`.
    fn moved(&self, option: usize, image: impl Fn(usize) -> usize) -> usize {
        if option >= self.cube_options() {
            return option - option % 4 + image(option % 4);
        }
        let (side, face) = (image(option / 6 % 2), option % 6);
        option - option % 12 + 6 * (side % 2) + (face ^ (side / 2))
    }
}

impl Encoding for StackEncoding {
    fn cover(&self) -> &Cover {
        &self.cover
    }

    fn answer(&self, options: &[u32]) -> Answer {
        let chosen = options.iter().map(|&option| option as usize).sorted().tuples();
        let place = |(level, (cube, (front, right))): (usize, (&[usize; 6], (usize, usize)))| {
            let (front, right) = (front % 6, right % 6);
            let aims =
                |turn: &&_| [front, right].map(|face| transform(turn, STACK_FACES[face])) == [FRONT, RIGHT];
            let rotation = *rotations().iter().find(aims).expect("the faces are of different pairs");
            let shift = [0, level as i32, 0];
            let shows = LONG_SIDES.iter().zip([front, right, front ^ 1, right ^ 1]);
            Placement {
                motion: Some(Motion { rotation, shift }),
                shows: shows
                    .map(|(side, face)| (side.0.into(), self.stack.colours[cube[face]].clone()))
                    .collect(),
                ..Placement::new((level + 1).to_string(), vec![shift])
            }
        };
        Answer::Placements(self.stack.cubes.iter().zip(chosen).enumerate().map(place).collect())
    }

    fn weights(&self, objective: Objective) -> Vec<i64> {
        let stands_for_cube = |option| option < self.cube_options() && option % 12 < 6;
        (0..self.cover.options.len())
            .map(|option| objective.weight(0, 1) * i64::from(stands_for_cube(option)))
            .collect()
    }

    /// Turning the stack over reverses the order of its sides, so its reflections add nothing that can be seen.
    fn rotations(&self, _: &mut Meter) -> Result<Vec<Box<dyn Symmetry>>, Error> {
        let permutation = |(start, step): (usize, usize)| {
            let options = 0..self.cover.options.len();
            options.map(|option| self.moved(option, |side| (start + step * side) % 4) as u32).collect_vec()
        };
        Ok(Symmetry::boxed(iproduct!(0..4, [1, 3]).skip(1).map(permutation).collect()))
    }

    /// A colour can fill no more than four of the squares on the long sides.
    fn is_hopeless(&self) -> bool {
        let faces = self.stack.cubes.as_flattened().iter().counts();
        faces.values().map(|&faces| faces.min(4)).sum::<usize>() < 4 * self.stack.cubes.len()
    }
}
