//! A snake cube as a net, in the characters that model files read.

use super::terminal::Ink;
use crate::geometry::cubies::{CROSS, Look, count_loops, rotations};
use crate::model::snake::Sticker;
use crate::model::{Placement, Snake, glyphs};
use itertools::{Itertools, iproduct};
use std::collections::BTreeMap;

/// For stickers that have no character of their own. There are 29 of those.
const LEGEND: &str = "abcdefghijkmnopqrstuwxyzABCDE";

/// The lines of the drawing, unless the placements do not fill the cube.
pub fn draw(snake: &Snake, placements: &[Placement], ink: Ink) -> Option<Vec<String>> {
    let mut looks = BTreeMap::new();
    for placement in placements {
        let cubie = snake.cubies.iter().find(|cubie| cubie.name == placement.piece)?;
        let rotation = Some(placement.motion?.rotation).filter(|turn| rotations().contains(turn))?;
        let look = Look::home(&cubie.stickers).moved(&rotation);
        looks.insert(look.place, look);
    }
    let size = snake.size();
    let mut stickers = BTreeMap::new();
    for ((_, frame, [down, across]), row, column) in iproduct!(CROSS, 0..size, 0..size) {
        let sticker = looks.get(&frame.place(snake.size, [row, column]))?.sticker(frame);
        stickers.insert([down * (size + 1) + row, 2 * (across * (size + 1) + column)], sticker);
    }
    let unusual = stickers.values().filter(|sticker| glyphs::of(sticker).is_none()).unique();
    let legend = unusual.zip(LEGEND.chars()).collect_vec();

    let mut lines = paint(&page(&stickers, &legend, size)?, size, ink);
    lines.push(String::new());
    lines.extend(legend.iter().map(|(sticker, letter)| format!("legend.{letter} = \"{sticker}\"")));
    let loops = count_loops(looks.values().flat_map(|look| look.links(snake.size)));
    lines.push(format!(
        "{} and {}. This takes the cube apart: legal turns may not reach it.",
        amount(snake.heads() / 2, "snake"),
        amount(loops, "closed loop")
    ));
    Some(lines)
}

fn amount(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The stickers, with lines that join them across the gaps.
fn page(
    stickers: &BTreeMap<[usize; 2], Sticker>,
    legend: &[(&Sticker, char)],
    size: usize,
) -> Option<Vec<Vec<char>>> {
    let mut page = vec![vec![' '; 8 * (size + 1)]; 3 * (size + 1) - 1];
    for (&[row, column], sticker) in stickers {
        let letter = || legend.iter().find(|(known, _)| *known == sticker).map(|&(_, letter)| letter);
        page[row][column] = glyphs::of(sticker).or_else(letter)?;
        let next = [column + 2, column + 4].into_iter().find(|&next| stickers.contains_key(&[row, next]));
        if let Some(next) = next.filter(|_| sticker.reaches(1)) {
            page[row][column + 1..next].fill('─');
        }
        if sticker.reaches(2) && row % (size + 1) == size - 1 && stickers.contains_key(&[row + 2, column]) {
            page[row + 1][column] = '│';
        }
    }
    Some(page)
}

/// Gives each face a background of its own.
fn paint(page: &[Vec<char>], size: usize, ink: Ink) -> Vec<String> {
    let line = |(row, letters): (usize, &Vec<char>)| {
        let block = |(across, letters): (usize, &[char])| {
            let (face, gap) = letters.split_at(2 * size - 1);
            let (face, gap) = (String::from_iter(face), String::from_iter(gap));
            let number = CROSS.iter().position(|face| face.2 == [row / (size + 1), across]);
            number.filter(|_| row % (size + 1) < size).map_or(face.clone(), |number| ink.paint(&face, number))
                + &gap
        };
        letters.chunks(2 * (size + 1)).enumerate().map(block).join("").trim_end().to_owned()
    };
    page.iter().enumerate().map(line).collect()
}
