//! A stack by its four long sides, and a snake cube as a net.

use super::sheet::{Sheet, Xy, rectangle};
use crate::geometry::cubies::{CROSS, LONG_SIDES, Look, STACK_FACES};
use crate::geometry::transform;
use crate::model::snake::Sticker;
use crate::model::{Snake, Stack};
use crate::view::scene::Layout;
use crate::view::scene::palette::{INK, IVORY, PAPER, SNAKE, SNAKE_HEAD, of_colours};
use crate::view::scene::strokes::drawing;
use itertools::{Itertools, iproduct};

/// Of a sticker or a cube's face, in pixels.
const SIDE: f64 = 48.0;

fn border(corner: Xy, side: f64) -> Vec<Xy> {
    let mut line = rectangle(corner, [side; 2]);
    line.push(corner);
    line
}

pub(crate) fn of_stack(stack: &Stack, layouts: &[Layout], title: &str) -> String {
    let swatches = of_colours(&stack.colours);
    let draw = |layout: &Layout| {
        let mut sheet = Sheet::default();
        for (column, &(name, direction)) in LONG_SIDES.iter().enumerate() {
            let left = column as f64 * (SIDE + 12.0);
            sheet.write([left, -14.0], 13.0, name);
            for &(cube, motion) in layout {
                let face =
                    STACK_FACES.iter().position(|&face| transform(&motion.rotation, face) == direction);
                let swatch = &swatches[stack.cubes[cube][face.unwrap_or_default()]];
                let top = f64::from(motion.shift[1]) * SIDE;
                sheet.fill(&[rectangle([left, top], [SIDE; 2])], swatch.colour);
                sheet.stroke(&[border([left, top], SIDE)], INK, 2.0);
                sheet.tag([left + SIDE / 2.0, top + SIDE / 2.0], 20.0, &swatch.tag, swatch.colour);
                if column == 0 {
                    sheet.write([-66.0, top + SIDE / 2.0], 13.0, &format!("cube {}", cube + 1));
                }
            }
        }
        sheet
    };
    Sheet::gallery(title, layouts.iter().map(draw).collect(), Sheet::legend(swatches.iter()))
}

pub(crate) fn of_snake(snake: &Snake, layouts: &[Layout], title: &str) -> String {
    let note = Sheet::line_of_text(13.0, "This takes the cube apart: legal turns may not reach it.");
    Sheet::gallery(title, layouts.iter().map(|layout| net(snake, layout)).collect(), note)
}

fn net(snake: &Snake, layout: &Layout) -> Sheet {
    let looks = layout
        .iter()
        .map(|(cubie, motion)| Look::home(&snake.cubies[*cubie].stickers).moved(&motion.rotation));
    let (looks, size) = (looks.collect_vec(), snake.size());
    let (mut sheet, mut stickers) = (Sheet::default(), Vec::<(Xy, Sticker)>::new());
    for ((_, frame, [down, across]), row, column) in iproduct!(CROSS, 0..size, 0..size) {
        let corner = [across * size + column, down * size + row].map(|steps| steps as f64 * SIDE);
        let look = looks.iter().find(|look| look.place == frame.place(snake.size, [row, column]));
        stickers.extend(look.map(|look| (corner, look.sticker(frame))));
    }
    sheet.fill(&stickers.iter().map(|sticker| rectangle(sticker.0, [SIDE; 2])).collect_vec(), IVORY);
    let face = size as f64 * SIDE;
    sheet.stroke(&CROSS.map(|(_, _, [y, x])| border([x as f64 * face, y as f64 * face], face)), INK, 2.0);

    let on = |corner: Xy, point: Xy| [0, 1].map(|k| corner[k] + (point[k] + 0.5) * SIDE);
    let (mut lines, mut bridges, mut heads) = (Vec::new(), Vec::new(), Vec::new());
    for (corner, sticker) in &stickers {
        let (arcs, ends) = drawing(sticker);
        lines.extend(arcs.iter().map(|arc| arc.iter().map(|&point| on(*corner, point)).collect_vec()));
        heads.extend(ends.iter().map(|&(at, radius)| (on(*corner, at), radius * SIDE)));
        if sticker.arcs() == [[0, 2], [1, 3]] {
            bridges.push(*corner);
        }
    }
    sheet.stroke(&lines, SNAKE, 0.26 * SIDE);
    // At a crossing, gaps show that one line passes under the other.
    let gaps = iproduct!(bridges, [-0.165, 0.165]).map(|(at, y)| vec![on(at, [-0.15, y]), on(at, [0.15, y])]);
    sheet.stroke(&gaps.collect_vec(), IVORY, 0.07 * SIDE);
    for ([x, y], radius) in heads {
        sheet.disc([x, y], radius, SNAKE_HEAD);
        for eye in [x - 0.38 * radius, x + 0.38 * radius] {
            sheet.disc([eye, y - 0.17 * radius], 0.26 * radius, PAPER);
            sheet.disc([eye, y - 0.17 * radius], 0.13 * radius, INK);
        }
    }
    sheet
}
