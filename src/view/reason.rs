//! A reason for no solution, in words and on the target.

use super::layers;
use super::terminal::{Ink, printable};
use crate::model::reason::{Argument, Reason, Share, Span, Totals};
use crate::model::{Cell, Packing, Puzzle};
use itertools::Itertools;
use std::fmt;

const PAGE_WIDTH: usize = 100;
/// Names in a list, before the rest are only counted.
const MOST_NAMES: usize = 12;

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.paragraphs().join(" "))
    }
}

impl Reason {
    fn paragraphs(&self) -> impl Iterator<Item = String> {
        let text = match &self.argument {
            Argument::Volume { cells, ranged, totals } => volume(*cells, *ranged, totals),
            Argument::Misfit { piece } => format!("Piece `{piece}` fits nowhere in the target."),
            Argument::Uncovered { cell } => format!("No piece can cover the cell {}.", coordinates(*cell)),
            Argument::Colouring { weights, shares, totals } => colouring(weights, shares, totals),
            Argument::Scarce { item, options: 0, .. } => format!("Item `{item}` is in no option."),
            Argument::Scarce { item, options, needed } => {
                // A larger bound in a file is stored as this one.
                let or_more = if *needed == u32::MAX { "at least " } else { "" };
                format!("Item `{item}` needs {or_more}{needed} options, but is in only {options}.")
            }
            Argument::Weighting { weights, totals } => weighting(weights, totals),
        };
        let rule = self.one_sided.then(|| "The pieces may not be turned over.".to_owned());
        std::iter::once(printable(&text)).chain(rule)
    }

    /// The words, and below them the cells or the items that they speak of, with a newline after each line.
    pub fn draw(&self, puzzle: &Puzzle, ink: Ink) -> String {
        let picture = match (&self.argument, puzzle) {
            (Argument::Uncovered { cell }, Puzzle::Packing(packing)) => on_target(packing, ink, |site| {
                if packing.target[site].cell == *cell { "X" } else { "." }.to_owned()
            }),
            (Argument::Colouring { weights, .. }, Puzzle::Packing(packing)) => {
                let palette = Palette::of(weights);
                let look = |site: usize| palette.look(weights.get(site).map_or(0, |&(_, weight)| weight));
                on_target(packing, ink, look).or_else(|| Some(cell_lists(weights, palette)))
            }
            (Argument::Weighting { weights, .. }, _) => {
                let classes = classes(weights);
                let lists =
                    classes.iter().map(|(weight, items)| format!("{weight}: {}", items.iter().join(" ")));
                let is_cut_short =
                    classes.len() > MOST_NAMES || classes.iter().any(|class| class.1.len() > MOST_NAMES);
                is_cut_short.then(|| lists.flat_map(|list| wrap(&printable(&list))).collect())
            }
            _ => None,
        };
        let picture = picture.into_iter().flat_map(|lines| std::iter::once(String::new()).chain(lines));
        self.paragraphs().flat_map(|text| wrap(&text)).chain(picture).map(|line| line + "\n").collect()
    }
}

/// How a colouring is best put.
#[derive(Clone, Copy, PartialEq)]
enum Palette {
    /// 1 and -1.
    BlackAndWhite,
    /// 1 and 0.
    Shaded,
    Numbers,
}

impl Palette {
    fn of(weights: &[(Cell, i64)]) -> Self {
        let has_only = |allowed: [i64; 2]| weights.iter().all(|(_, weight)| allowed.contains(weight));
        match (has_only([0, 1]), has_only([-1, 1])) {
            (true, _) => Self::Shaded,
            (_, true) => Self::BlackAndWhite,
            _ => Self::Numbers,
        }
    }

    fn look(self, weight: i64) -> String {
        match (self, weight) {
            (_, 0) => ".".to_owned(),
            (Self::Numbers, _) => weight.to_string(),
            (_, 1) => "#".to_owned(),
            _ => "o".to_owned(),
        }
    }
}

fn on_target(packing: &Packing, ink: Ink, look: impl FnMut(usize) -> String) -> Option<Vec<String>> {
    let paint = |line: String| {
        let symbols = ["X", "o", "#"].into_iter().enumerate();
        symbols.fold(line, |line, (number, symbol)| line.replace(symbol, &ink.paint(symbol, number)))
    };
    Some(layers::draw_target(packing, look)?.into_iter().map(paint).collect())
}

fn cell_lists(weights: &[(Cell, i64)], palette: Palette) -> Vec<String> {
    let list = |(weight, cells): (i64, Vec<&Cell>)| {
        wrap(&format!("{}: {}", palette.look(weight), cells.into_iter().copied().map(coordinates).join(" ")))
    };
    classes(weights).into_iter().flat_map(list).collect()
}

fn volume(cells: usize, ranged: bool, totals: &Totals) -> String {
    let Totals { needed: (low, high), possible } = *totals;
    // The fewest cells to cover do not matter if the pieces have too many.
    let is_plain = low == high || possible.least > high;
    let target =
        if is_plain { String::new() } else { format!(", and at least {low} of them must be covered") };
    let pieces = if ranged { "Any choice of pieces that could fit has" } else { "The pieces have" };
    let noun = if possible.most == 1 { "cell" } else { "cells" };
    format!("{pieces} {} {noun}, but the target has {cells}{target}.", obstacle(totals))
}

fn colouring(weights: &[(Cell, i64)], shares: &[Share], totals: &Totals) -> String {
    let with = |value: i64| weights.iter().filter(|&&(_, weight)| weight == value).count();
    let (opening, verb, unit) = match Palette::of(weights) {
        Palette::Shaded => (format!("Shade {} of the cells (#).", with(1)), "cover", " of the shaded cells"),
        Palette::BlackAndWhite => {
            let (black, white) = (with(1), with(-1));
            let scores = "Covering a black cell scores 1, and a white one -1.";
            (format!("Colour {black} cells black (#) and {white} white (o). {scores}"), "score", "")
        }
        Palette::Numbers => {
            let whole: i64 = weights.iter().map(|(_, weight)| weight).sum();
            (format!("Covering a cell scores the number shown. These add up to {whole}."), "score", "")
        }
    };
    let likeness = |share: &&Share| (share.covers.least, share.covers.most, share.covers.step, share.copies);
    let alike = shares.iter().sorted_by_key(likeness).chunk_by(likeness);
    let pieces = alike.into_iter().map(|((least, most, step, copies), group)| {
        let names = group.map(|share| format!("`{}`", share.piece)).collect_vec();
        let each = if names.len() > 1 { " each" } else { "" };
        let copies =
            if copies == (1, 1) { String::new() } else { format!(" ({} copies{each})", range(copies)) };
        let subject = if names.len() > 1 { "each of" } else { "piece" };
        format!("{subject} {}{copies} {verb}s {}", list(names), values(Span { least, most, step }))
    });
    let pieces = pieces.collect_vec();
    let pieces = if pieces.is_empty() { "no piece fits".to_owned() } else { pieces.join("; ") };
    let (needed, possible) = (range(totals.needed), obstacle(totals));
    format!(
        "{opening} A solution must {verb} {needed}{unit}. Wherever it lies, {pieces}. \
         So together the pieces {verb} {possible}."
    )
}

fn weighting(weights: &[(String, i64)], totals: &Totals) -> String {
    let classes = classes(weights).into_iter().map(|(weight, items)| {
        format!("{weight} to {}", list(items.iter().map(|item| format!("`{item}`")).collect()))
    });
    let classes = classes.collect_vec();
    let given = classes.iter().take(MOST_NAMES).join("; ");
    let more = if classes.len() > MOST_NAMES { "; and so on" } else { "" };
    let (needed, possible) = (range(totals.needed), obstacle(totals));
    format!(
        "Give the weight {given}{more}. The items that a solution uses must weigh {needed} in all, but any set of \
         options weighs {possible}."
    )
}

/// The keys of each weight but 0, heaviest first.
fn classes<Key>(weights: &[(Key, i64)]) -> Vec<(i64, Vec<&Key>)> {
    let sorted = weights.iter().filter(|(_, weight)| *weight != 0).sorted_by_key(|(_, weight)| -weight);
    let groups = sorted.chunk_by(|(_, weight)| *weight);
    groups.into_iter().map(|(weight, group)| (weight, group.map(|(key, _)| key).collect())).collect()
}

/// As much about the possible totals as shows that none is needed.
fn obstacle(totals: &Totals) -> String {
    let Totals { needed: (low, high), possible: Span { least, most, step } } = *totals;
    let is_in_step = || low + (least - low).rem_euclid(step) <= high;
    match step {
        0 => least.to_string(),
        _ if least > high => format!("at least {least}"),
        _ if is_in_step() => format!("at most {most}"),
        _ if least % step == 0 => format!("a multiple of {step}"),
        _ => format!("{} more than a multiple of {step}", least.rem_euclid(step)),
    }
}

fn values(Span { least, most, step }: Span) -> String {
    match step {
        0 => least.to_string(),
        _ if least + step == most => format!("{least} or {most}"),
        1 => format!("{least} to {most}"),
        _ => format!("{least} to {most} in steps of {step}"),
    }
}

fn range((low, high): (i64, i64)) -> String {
    if low == high { low.to_string() } else { format!("{low} to {high}") }
}

fn list(mut names: Vec<String>) -> String {
    if names.len() > MOST_NAMES {
        let rest = names.split_off(MOST_NAMES - 1).len();
        names.push(format!("{rest} more"));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

fn coordinates([x, y, z]: Cell) -> String {
    format!("({x},{y},{z})")
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < PAGE_WIDTH => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
