//! The packing lists of Advent of Code 2025, day 12: numbered shapes, then a line for each region.

use super::model::Puzzles;
use super::{Expect, Model};
use crate::model::{Error, Grid, Packing, Piece, Site, limits};
use itertools::iproduct;

const REGION: &str = "write a region as `12x5: 1 0 2`, with a count for each shape";

/// Whether some line is a shape's number or a region. Neither can stand in a matrix.
pub fn is_list(lines: &[&str]) -> bool {
    let is_region = |line: &str| {
        line.split_once(':')
            .is_some_and(|(size, counts)| sides(size).is_some() && counts.starts_with([' ', '\t']))
    };
    lines.iter().take(2).any(|line| heading(line).is_some()) || lines.iter().any(|line| is_region(line))
}

fn heading(line: &str) -> Option<usize> {
    line.strip_suffix(':')?.trim_end().parse().ok()
}

fn sides(size: &str) -> Option<(u64, u64)> {
    let (width, height) = size.split_once(['x', 'X', '×'])?;
    width.trim().parse().ok().zip(height.trim().parse().ok())
}

pub fn read(text: String) -> Result<Puzzles<'static>, Error> {
    let (shapes, mut offset) = shapes(&text)?;
    Ok(Box::new(std::iter::from_fn(move || {
        let line = text[offset..].trim_start().lines().next()?;
        offset = text.len() - text[offset..].trim_start().len() + line.len();
        Some(region(line.trim_end(), &shapes).map_err(|(error, part)| error.at_part(&text, part)))
    })))
}

/// The shapes, and the offset of the first region.
fn shapes(text: &str) -> Result<(Vec<Piece>, usize), Error> {
    let error = |part, message: String, remedy: &str| Err(Error::input(message, remedy).at_part(text, part));
    let (mut shapes, mut row, mut cells, mut last_heading) = (Vec::<Piece>::new(), 0, 0, text);
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    loop {
        let Some(line) = lines.next() else {
            return error(&text[text.trim_end().len()..], "the list has no region".into(), REGION);
        };
        let is_region = line.starts_with(|first: char| first.is_ascii_digit()) && heading(line).is_none();
        if (is_region || heading(line).is_some()) && shapes.last().is_some_and(|shape| shape.cells.is_empty())
        {
            return error(last_heading, "this shape has no cells".into(), "draw it below, with `#` and `.`");
        }
        let next = shapes.len();
        match (heading(line), shapes.last_mut()) {
            (Some(number), _) if number == next => {
                shapes.push(Piece::plain(number.to_string(), Vec::new()));
                (row, last_heading) = (0, line);
            }
            (Some(number), _) => {
                let remedy = "number the shapes in order, from 0";
                return error(line, format!("shape {number} stands where shape {next} should"), remedy);
            }
            (None, None) if line.starts_with("# ") => {}
            (None, None) => {
                return error(line, "no shape has begun".into(), "begin the list with a line `0:`");
            }
            (None, Some(_)) if is_region => {
                let shapes = shapes.into_iter().map(|shape| Piece::plain(shape.name, shape.cells));
                return Ok((shapes.collect(), line.as_ptr() as usize - text.as_ptr() as usize));
            }
            (None, Some(shape)) => {
                if let Some(stray) = line.matches(|letter| !matches!(letter, '#' | '.')).next() {
                    return error(
                        stray,
                        format!("`{stray}` in a shape"),
                        "draw shapes with `#` and `.` alone",
                    );
                }
                cells += line.len();
                if cells > limits::CELLS {
                    return error(
                        line,
                        format!("the shapes have more than {} cells", limits::CELLS),
                        "use fewer",
                    );
                }
                shape.cells.extend(line.match_indices('#').map(|(x, _)| [x as i32, row, 0]));
                row += 1;
            }
        }
    }
}

/// A region's puzzle, or its fault and the part at fault.
fn region<'a>(line: &'a str, shapes: &[Piece]) -> Result<Model, (Error, &'a str)> {
    let fault = |part, message: String| (Error::input(message, REGION), part);
    let parts = line.split_once(':').and_then(|(size, counts)| Some((sides(size)?, counts)));
    let ((width, height), counts) = parts.ok_or_else(|| fault(line, "this is not a region".into()))?;
    if !(1..=limits::CELLS as u64).contains(&width.saturating_mul(height)) {
        return Err(fault(line, format!("a region has from 1 to {} cells", limits::CELLS)));
    }
    let count = |word: &'a str| {
        let count = word.parse().ok().filter(|&count: &u32| count != Piece::ANY);
        count.ok_or_else(|| fault(word, format!("`{word}` is not a count")))
    };
    let counts: Vec<u32> = counts.split_whitespace().map(count).collect::<Result<_, _>>()?;
    if counts.len() != shapes.len() {
        return Err(fault(
            line,
            format!("the number of counts is {}, but of shapes {}", counts.len(), shapes.len()),
        ));
    }
    let pieces =
        shapes.iter().zip(counts).map(|(shape, count)| Piece { min: count, max: count, ..shape.clone() });
    let cells = iproduct!(0..height as i32, 0..width as i32);
    let target = cells.map(|(y, x)| Site { optional: true, ..Site::plain([x, y, 0]) });
    let packing = Packing::plain(Grid::Square, target.collect(), pieces.collect());
    Ok(Model {
        label: Some(format!("{width}x{height}")),
        ..Model::new(packing, Vec::new(), Expect::default())
    })
}
