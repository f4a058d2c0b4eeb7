//! The matrix of a stack. A cube is turned by two options: a face to the front, and one of another pair to the right.

use super::super::motion::{self, Matrix, moved};
use super::super::stack::FACES;
use super::rebuilt::{Meaning, Rebuilt, add_option, sorted};
use crate::model::{Answer, Cover, Error, Grid, Motion, Objective, Placement, Rule, Stack};

/// Going round the stack, so that opposite sides are 2 apart. Opposite faces differ in their last bit.
const SIDES: [&str; 4] = ["front", "right", "back", "left"];

/// Option `12 * cube + 6 * side + face` turns a face to a side. Any later ones each leave a colour off a side.
struct Options {
    cubes: usize,
    turns: Vec<Matrix>,
}

pub fn rebuild(stack: &Stack) -> Result<Rebuilt, Error> {
    let (mut cover, cubes) = (Cover::builder(), stack.cubes.len());
    // Every side lacks this many colours. While they are few, options say which.
    let spare = stack.colours.len().saturating_sub(cubes);
    let rule = if spare <= cubes / 2 { Rule::ONCE } else { Rule::Secondary };
    let names = stack.colours.iter().flat_map(|colour| SIDES.map(|side| format!("{side}-{colour}")));
    let shown = names.map(|name| cover.item(name, rule)).collect::<Result<Vec<_>, _>>()?;
    for (cube, number) in stack.cubes.iter().zip(1..) {
        let pairs = (1..=3).map(|pair| cover.secondary(format!("cube{number}-pair{pair}")));
        let pairs = pairs.collect::<Result<Vec<_>, _>>()?;
        for side in 0..2 {
            let choice = cover.primary(format!("cube{number}-{}", SIDES[side]))?;
            for face in 0..6 {
                let (near, far) = (shown[4 * cube[face] + side], shown[4 * cube[face ^ 1] + side + 2]);
                add_option(&mut cover, [choice, near, far, pairs[face / 2]])?;
            }
        }
    }
    if spare > 0 && rule == Rule::ONCE {
        let rule = Rule::Primary { min: spare as u32, max: spare as u32 };
        let spares = SIDES.iter().map(|side| cover.item(format!("spare-{side}"), rule));
        let spares = spares.collect::<Result<Vec<_>, _>>()?;
        (0..shown.len()).try_for_each(|at| add_option(&mut cover, [shown[at], spares[at % 4]]))?;
    }

    // The stack is spun, or each cube is also turned over, which reverses the order of the sides.
    let cover = cover.build();
    let rotation = |(start, step): (usize, usize)| {
        let image = |option: usize| {
            if option >= 12 * cubes {
                return option - option % 4 + (start + step * option) % 4;
            }
            let (side, face) = ((start + step * (option / 6 % 2)) % 4, option % 6);
            option - option % 12 + if side < 2 { 6 * side + face } else { 6 * (side - 2) + (face ^ 1) }
        };
        (0..cover.options.len()).map(|option| image(option) as u32).collect()
    };
    let rotations = (0..4).flat_map(|start| [(start, 1), (start, 3)]).map(rotation).collect();

    // A colour fills at most four of the squares on the sides.
    let mut faces = vec![0; stack.colours.len()];
    stack.cubes.as_flattened().iter().for_each(|&colour| faces[colour] += 1);
    let is_hopeless = faces.iter().map(|&faces: &usize| faces.min(4)).sum::<usize>() < 4 * cubes;
    let [turns, _] = motion::turns_and_mirrors(Grid::Cube);
    Ok(Rebuilt { is_hopeless, ..Rebuilt::new(cover, Options { cubes, turns }, [rotations, Vec::new()]) })
}

impl Meaning for Options {
    fn answer(&self, options: &[u32]) -> Answer {
        let place = |(level, chosen): (usize, &[u32])| {
            let (faces, shift) = ([0, 1].map(|side| FACES[chosen[side] as usize % 6]), [0, level as i32, 0]);
            let mut turns = self.turns.iter().map(|&rotation| Motion { rotation, shift: [0; 3] });
            let turn = turns.find(|turn| faces.map(|face| moved(turn, face)) == [[0, 0, -1], [1, 0, 0]]);
            let motion = turn.map(|turn| Motion { shift, ..turn });
            Placement { motion, ..Placement::new((level + 1).to_string(), vec![shift]) }
        };
        let options = sorted(options.iter().copied());
        Answer::Placements((0..self.cubes).zip(options.chunks_exact(2)).map(place).collect())
    }

    /// A cube is weighed with its front.
    fn weight(&self, option: usize, objective: Objective) -> i64 {
        if option < 12 * self.cubes && option % 12 < 6 { objective.weight(0, 1) } else { 0 }
    }
}
