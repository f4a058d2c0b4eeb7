//! How to build each picture: what it looks like, its layers, and its moves in order.

use super::blocks::{self, Block, colour};
use super::sheet::{BOLD, CENTRED, FAINT, Figure, Section, at, flow, line, outline, patch, shortened, text};
use super::{Artwork, Hand, Paper, hands};
use crate::geometry::Bounds;
use crate::model::Cell;
use crate::model::building::{Action, BuildStep};
use crate::model::paint::{Build, Stuck};
use itertools::{Itertools, iproduct};
use std::collections::BTreeMap;

/// The part in each cell.
type Owners = BTreeMap<Cell, usize>;

impl Artwork<'_> {
    pub(super) fn building_sheets(&self, paper: Paper) -> Vec<String> {
        let section = |(picture, build): (usize, &Build)| {
            let cells =
                build.posed.iter().flat_map(|posed| posed.cells.iter().map(|&cell| (cell, posed.part)));
            let owners: Owners = cells.collect();
            let mut figures = vec![self.finished(picture, &owners)];
            figures.extend(self.layers(&owners));
            let hands = hands(build);
            let frame = Bounds::of(hands.iter().flat_map(|(_, hand)| hand.iter().map(|one| one.0)));
            let steps = hands.iter().rev().zip(1..);
            figures.extend(steps.map(|((step, hand), number)| self.step(build, (number, step), hand, frame)));
            let remark = match build.steps {
                Ok(_) => "",
                Err(Stuck::Interlocked) => "No order of straight moves builds this assembly.",
                Err(Stuck::Unsettled) => "The search for an order of straight moves gave up.",
            };
            Section { heading: format!("Picture {}", picture + 1), remark: remark.into(), figures }
        };
        let notes = [
            "Turn each piece so that its part of the picture faces you, upright. The grids give the piece in every cell, layer by layer.",
            "Then follow the steps: each shows the pieces that move in full colour, where they end up.",
        ];
        let pages = flow(self.design.builds.iter().enumerate().map(section).collect(), paper);
        self.bind(pages, paper, "How to build each picture", notes)
    }

    /// The picture, with the seams between its pieces.
    fn finished(&self, picture: usize, owners: &Owners) -> Figure {
        const SIZE: f64 = 30.0;
        let (edge, unit) = (self.edge(), SIZE / f64::from(self.edge()));
        let owner = |column: i32, row: i32| owners.get(&[column, edge - 1 - row, edge - 1]);
        let mut seams = String::new();
        for (along, across) in iproduct!(0..edge, 1..edge) {
            let (start, level) = (f64::from(along) * unit, f64::from(across) * unit);
            if owner(across - 1, along) != owner(across, along) {
                seams += &format!("M{level:.2} {start:.2}v{unit:.2}");
            }
            if owner(along, across - 1) != owner(along, across) {
                seams += &format!("M{start:.2} {level:.2}h{unit:.2}");
            }
        }
        let seams = line(&seams, "#20242b", 0.3);
        Figure { size: [SIZE, SIZE], svg: patch(Some(picture), [0, 0], edge, SIZE) + &seams + &outline(SIZE) }
    }

    /// From the front to the back. Those of a small cube are stacked into one figure, as tall as the picture.
    fn layers(&self, owners: &Owners) -> Vec<Figure> {
        let edge = self.edge();
        let is_small = edge <= 3;
        let unit = if is_small { 3.0 } else { (180.0 / f64::from(edge)).min(5.0) };
        let size = unit * f64::from(edge);
        let grid = |z: i32| {
            let mut svg = String::new();
            for (&[x, y, _], &part) in owners.iter().filter(|(cell, _)| cell[2] == z) {
                let (x, y) = (f64::from(x) * unit, f64::from(edge - 1 - y) * unit);
                svg += &format!(
                    "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{unit:.2}\" height=\"{unit:.2}\" fill=\"{}\" \
                     stroke=\"#fff\" stroke-width=\"0.2\"/>\n",
                    colour(part, 0.45, 1.0)
                );
                let letter = [x + unit / 2.0, y + 0.73 * unit];
                svg += &text(letter, 0.66 * unit, &[BOLD, CENTRED], &self.labels[part]);
            }
            let name = match z {
                _ if z == edge - 1 => "front".to_owned(),
                0 => "back".to_owned(),
                _ => format!("layer {}", edge - z),
            };
            let place = if is_small { [size + 1.0, size / 2.0 + 0.8] } else { [0.0, size + 3.0] };
            svg + &text(place, 2.2, &[FAINT], &name)
        };
        let grids = (0..edge).rev().map(grid);
        if !is_small {
            return grids.map(|svg| Figure { size: [size, size + 4.0], svg }).collect();
        }
        let svg = grids.zip(0..).map(|(svg, row)| at([0.0, f64::from(row) * (size + 1.5)], &svg)).collect();
        vec![Figure { size: [size + 8.0, 30.0], svg }]
    }

    /// A step of taking apart, undone.
    fn step(&self, build: &Build, (number, step): (usize, &BuildStep), hand: &Hand, frame: Bounds) -> Figure {
        const SIZE: f64 = 16.0;
        let block = |&(cell, piece): &(Cell, usize)| Block {
            cell,
            part: build.posed[piece].part,
            is_pale: !step.pieces.contains(&piece),
        };
        let drawing = blocks::draw(hand.iter().map(block).collect(), frame, SIZE);
        let side = |direction: Cell| match direction.map(i32::signum) {
            [1, ..] => ("from the right", "left"),
            [-1, ..] => ("from the left", "right"),
            [_, 1, _] => ("from above", "down"),
            [_, -1, _] => ("from below", "up"),
            [.., 1] => ("from the front", "back"),
            _ => ("from behind", "forward"),
        };
        let words = match step.action {
            Action::Remove([0, 0, 0]) => "to begin".to_owned(),
            Action::Remove(direction) => side(direction).0.to_owned(),
            Action::Slide(direction, distance) => format!("slide {distance} {}", side(direction).1),
            Action::Fetch => "set aside".to_owned(),
        };
        let names = step.pieces.iter().map(|&piece| &self.labels[build.posed[piece].part]).join(" ");
        let svg = text([0.0, 2.4], 2.5, &[FAINT], &number.to_string())
            + &at([0.0, 4.0], &drawing.svg)
            + &text([SIZE / 2.0, 24.4], 3.0, &[BOLD, CENTRED], &shortened(&names, 10))
            + &text([SIZE / 2.0, 27.8], 2.3, &[FAINT, CENTRED], &words);
        Figure { size: [SIZE, 30.0], svg }
    }
}
