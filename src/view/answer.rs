//! One solution as text.

use super::terminal::{Ink, printable};
use super::{layers, moves, snake, stack};
use crate::model::{Answer, Cover, Entry, Placement, Puzzle};
use itertools::Itertools;

impl Puzzle {
    /// Draws an answer, with a newline after each line.
    ///
    /// A packing is shown layer by layer, or as lists of cells if it is very wide or sparse. A matrix's
    /// solution is shown as its options, a stack by its four sides, a snake cube as a net, and a program's by the
    /// variables that are not 0.
    /// The answer is not checked.
    ///
    /// ```
    /// use tenfold::{Answer, Ink, Puzzle};
    ///
    /// let puzzle: Puzzle = "a b c\na b\nb c\nc".parse()?;
    /// assert_eq!(puzzle.draw(&Answer::Options(vec![0, 2]), Ink::Plain), "0: a b\n2: c\n");
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    pub fn draw(&self, answer: &Answer, ink: Ink) -> String {
        let lines = match (self, answer) {
            (Self::Cover(cover), Answer::Options(options)) => option_lines(cover, options),
            (_, Answer::Options(options)) => options.iter().map(usize::to_string).collect(),
            (Self::Packing(packing), Answer::Placements(placements)) => {
                layers::draw(packing, placements, ink).unwrap_or_else(|| cell_lists(placements))
            }
            (Self::Packing(packing), Answer::Disassembly(moved)) => {
                let drawing = layers::draw(packing, &moved.placements, ink)
                    .unwrap_or_else(|| cell_lists(&moved.placements));
                [drawing, moves::draw(packing, moved)].concat()
            }
            (Self::Stack(cubes), Answer::Placements(placements)) => {
                stack::draw(cubes, placements, ink).unwrap_or_else(|| cell_lists(placements))
            }
            (Self::Snake(cubies), Answer::Placements(placements)) => {
                snake::draw(cubies, placements, ink).unwrap_or_else(|| cell_lists(placements))
            }
            (_, Answer::Placements(_) | Answer::Disassembly(_)) => cell_lists(answer.placements()),
            (_, Answer::Variables(named)) => variable_lines(named),
        };
        if lines.is_empty() { "(nothing is chosen)\n".to_owned() } else { lines.join("\n") + "\n" }
    }
}

fn option_lines(cover: &Cover, options: &[usize]) -> Vec<String> {
    let word = |entry: &Entry| {
        let name = &cover.items[entry.item.index()].name;
        let colour = entry.colour.and_then(|colour| cover.colour_name(colour));
        colour.map_or_else(|| name.clone(), |colour| format!("{name}:{colour}"))
    };
    let width = options.iter().max().map_or(0, |last| last.to_string().len());
    let line = |&option: &usize| {
        let words = cover.option(option).unwrap_or_default().iter().map(word).join(" ");
        format!("{option:width$}: {}", printable(&words))
    };
    options.iter().map(line).collect()
}

fn variable_lines(named: &[(String, i64)]) -> Vec<String> {
    let lines = named
        .iter()
        .filter(|(_, value)| *value != 0)
        .map(|(name, value)| format!("{} = {value}", printable(name)));
    let mut lines = lines.collect_vec();
    let rest = if lines.is_empty() { "(every variable is 0)" } else { "(the others are 0)" };
    lines.extend((lines.len() < named.len()).then(|| rest.to_owned()));
    lines
}

fn cell_lists(placements: &[Placement]) -> Vec<String> {
    let line = |Placement { piece, cells, .. }: &Placement| {
        format!("{}: {}", printable(piece), cells.iter().map(|[x, y, z]| format!("({x},{y},{z})")).join(" "))
    };
    placements.iter().map(line).collect()
}
