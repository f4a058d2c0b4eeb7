//! Stacks and snake cubes as scenes.

use super::builder::{Builder, Spot};
use super::palette::{IVORY, SLATE, SNAKE, SNAKE_HEAD, of_colours};
use super::space::Space;
use super::strokes::{disc, drawing};
use super::{Layout, Scene};
use crate::geometry::cubies::{BACK, Look, STACK_FACES, UP};
use crate::model::{Cell, Grid, Snake, Stack};
use glam::DVec3;

const STICKER: [[f64; 2]; 4] = [[-0.44, -0.44], [0.44, -0.44], [0.44, 0.44], [-0.44, 0.44]];

/// The middle of a face of the cube at the origin.
fn spot(normal: Cell, north: Cell) -> Spot {
    let [normal, north] = [normal, north].map(|step| DVec3::from_array(step.map(f64::from)));
    Spot { at: normal / 2.0, normal, down: -north }
}

/// Each face bears the tag of its colour, so the cubes have no labels of their own.
pub(crate) fn of_stack(stack: &Stack, layouts: &[Layout], title: &str) -> Scene {
    let mut builder = Builder::new(Space::of(Grid::Cube), title);
    let (swatches, plastic) = (of_colours(&stack.colours), builder.material("Cube", SLATE));
    for (index, cube) in stack.cubes.iter().enumerate() {
        builder.body(&format!("Cube {}", index + 1), "", &[[0; 3]], plastic);
        // Letters stand upright in the first solution.
        let first = layouts.first().and_then(|layout| layout.iter().find(|placed| placed.0 == index));
        let (up, back) = first
            .map_or((UP, BACK), |(_, motion)| (motion.rotation[1].map(|part| -part), motion.rotation[2]));
        for (&colour, normal) in cube.iter().zip(STACK_FACES) {
            let is_end = normal.map(i32::abs) == up.map(i32::abs);
            let (swatch, spot) = (&swatches[colour], spot(normal, if is_end { back } else { up }));
            let material = builder.material(&swatch.name, swatch.colour);
            builder.paint_at(material, spot, &STICKER, 1);
            builder.write(swatch, spot, 0.4);
        }
    }
    builder.finish([[0; 3], [0, stack.cubes.len() as i32 - 1, 0]].into_iter(), layouts)
}

/// The cubies have no labels, which would hide the drawing.
pub(crate) fn of_snake(snake: &Snake, layouts: &[Layout], title: &str) -> Scene {
    let mut builder = Builder::new(Space::of(Grid::Cube), title);
    let [plastic, paper, line, head] =
        [("Cubie", SLATE), ("Sticker", IVORY), ("Snake", SNAKE), ("Head", SNAKE_HEAD)]
            .map(|(name, colour)| builder.material(name, colour));
    for cubie in &snake.cubies {
        builder.body(&cubie.name, "", &[[0; 3]], plastic);
        let look = Look::home(&cubie.stickers);
        for (_, frame) in look.faces() {
            let spot = spot(frame.normal, frame.north);
            builder.paint_at(paper, spot, &STICKER, 1);
            let (arcs, heads) = drawing(&look.sticker(frame));
            arcs.iter().for_each(|arc| builder.draw(line, spot, arc, 0.24, 2));
            heads.iter().for_each(|&(at, radius)| builder.paint_at(head, spot, &disc(at, radius), 3));
        }
    }
    builder.finish([[0; 3], [snake.size - 1; 3]].into_iter(), layouts)
}
