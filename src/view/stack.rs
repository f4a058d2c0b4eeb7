//! A stack as instructions and as its four long sides.

use super::terminal::{Ink, printable};
use crate::geometry::cubies::{DOWN, LONG_SIDES, STACK_FACES, UP, rotations};
use crate::geometry::transform;
use crate::model::{Placement, Stack};
use itertools::Itertools;

/// The lines of the drawing, unless the placements are not turned cubes of this stack.
pub fn draw(stack: &Stack, placements: &[Placement], ink: Ink) -> Option<Vec<String>> {
    let names = stack.colours.iter().map(|name| printable(name)).collect_vec();
    let width = names.iter().map(|name| name.chars().count()).fold("front".len(), usize::max);
    let digits = stack.cubes.len().to_string().len().max("cube".len());
    let heading = LONG_SIDES.iter().map(|(side, _)| format!("{side:width$}")).join("  ");
    let (mut steps, mut table) = (Vec::new(), vec![format!("{:digits$}  {heading}", "cube")]);
    for placement in placements {
        let number: usize = placement.piece.parse().ok()?;
        let cube = stack.cubes.get(number.checked_sub(1)?)?;
        let rotation = Some(placement.motion?.rotation).filter(|turn| rotations().contains(turn))?;
        let faces = STACK_FACES.map(|face| transform(&rotation, face));
        let towards = |direction| cube[faces.iter().position(|&face| face == direction).unwrap_or_default()];
        let sides = LONG_SIDES.map(|(_, direction)| towards(direction));
        let [front, right, back, left] = sides.map(|colour| &names[colour]);
        // The model does not say which way round a cube's pairs run, so either of these may be on top.
        let hidden = [UP, DOWN].map(towards).into_iter().sorted().map(|colour| &names[colour]).join(" and ");
        steps.push(format!(
            "Cube {number}: hold {front} in front with {back} behind; spin it until {right} is on the right \
             and {left} on the left. That hides {hidden}."
        ));
        let row = sides.map(|colour| ink.paint(&format!("{:width$}", names[colour]), colour));
        table.push(format!("{number:<digits$}  {}", row.join("  ")));
    }
    let lines = steps.into_iter().chain([String::new()]).chain(table);
    Some(lines.map(|line| line.trim_end().to_owned()).collect())
}
