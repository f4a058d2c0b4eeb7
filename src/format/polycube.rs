//! The definition files of Matt Busche's `polycube`.

use super::model::Puzzles;
use super::{Expect, Model};
use crate::geometry::{IDENTITY, Lattice, Shape};
use crate::model::{Cell, Error, Grid, Packing, Piece, Site, limits};
use itertools::{Itertools, iproduct};
use std::collections::{HashMap, HashSet};

const OPENING: &str = "begin a puzzle with a line such as `D:xDim=3:yDim=3:zDim=3`";

/// Whether a line opens a puzzle or lists a piece.
pub fn is_directive(line: &str) -> bool {
    let Some((_, fields)) = line.split_once(':').filter(|_| is(line, "D") || is(line, "C")) else {
        return false;
    };
    let keys = fields.split(':').filter_map(|field| field.split_once('=')).map(|(key, _)| key.trim());
    iproduct!(keys, ["xDim", "yDim", "zDim", "name", "layout"])
        .any(|(key, known)| key.eq_ignore_ascii_case(known))
}

pub fn read(text: String) -> Puzzles<'static> {
    let (mut starts, mut is_open, mut offset) = (Vec::new(), false, 0);
    for line in text.split_inclusive('\n') {
        let content = content(line);
        if !content.is_empty() && (!is_open || (is(content, "D") && is_directive(content))) {
            starts.push(offset);
            is_open = true;
        }
        is_open &= !is(content, "~D");
        offset += line.len();
    }
    if starts.is_empty() {
        return Box::new(std::iter::once(Err(Error::input("the file has no puzzle", OPENING).at(&text, 0))));
    }
    let spans = starts.into_iter().chain([text.len()]).tuple_windows();
    Box::new(
        spans.map(move |(start, end)| Reader { text: &text, drawn: Vec::new() }.puzzle(&text[start..end])),
    )
}

fn content(line: &str) -> &str {
    line.split('#').next().unwrap_or(line).trim()
}

fn is(line: &str, directive: &str) -> bool {
    line.split(':').next().is_some_and(|first| first.trim().eq_ignore_ascii_case(directive))
}

/// A piece as the file gives it.
struct Drawn<'a> {
    name: &'a str,
    cells: Vec<Cell>,
    is_stationary: bool,
}

struct Reader<'a> {
    text: &'a str,
    drawn: Vec<Drawn<'a>>,
}

impl<'a> Reader<'a> {
    fn error(&self, part: &str, message: impl Into<String>, remedy: impl Into<String>) -> Error {
        Error::input(message, remedy).at_part(self.text, part)
    }

    fn puzzle(mut self, source: &'a str) -> Result<Model, Error> {
        let mut lines = source.lines().map(content);
        let opening = lines.next().unwrap_or(source);
        if !is(opening, "D") {
            return Err(self.error(opening, "this line stands outside any puzzle", OPENING));
        }
        let (size, one_side) = self.opening(opening)?;
        while let Some(line) = lines.next() {
            if is(line, "~D") {
                let packing = self.packing(opening, size, one_side)?;
                return Ok(Model::new(packing, Vec::new(), Expect::default()));
            } else if is(line, "C") {
                self.listed(line)?;
            } else if is(line, "L") {
                self.drawing(line, &mut lines, size[1])?;
            } else if !line.is_empty() {
                let remedy = "list a piece with `C:`, draw pieces between `L` and `~L`, and end with `~D`";
                return Err(self.error(line, "this is not a directive of polycube", remedy));
            }
        }
        Err(self.error(opening, "the puzzle is never closed", "end it with a line `~D`"))
    }

    /// The value of each key, which is empty if it has no `=`.
    fn fields<const N: usize>(&self, line: &'a str, keys: [&str; N]) -> Result<[Option<&'a str>; N], Error> {
        let mut values = [None; N];
        for field in line.split(':').skip(1).map(str::trim).filter(|field| !field.is_empty()) {
            let (key, value) = field.split_once('=').unwrap_or((field, &field[field.len()..]));
            let key = key.trim();
            let Some(index) = keys.iter().position(|known| known.eq_ignore_ascii_case(key)) else {
                let remedy = format!("the keys here are {}", keys.join(", "));
                return Err(self.error(field, format!("unknown key `{key}`"), remedy));
            };
            if values[index].replace(value.trim()).is_some() {
                return Err(self.error(field, format!("`{key}` is given twice"), "give it once"));
            }
        }
        Ok(values)
    }

    fn opening(&self, line: &'a str) -> Result<(Cell, bool), Error> {
        let keys = ["xDim", "yDim", "zDim", "oneSide"];
        let (values, mut size) = (self.fields(line, keys)?, [0; 3]);
        for axis in 0..3 {
            let key = keys[axis];
            let value =
                values[axis].ok_or_else(|| self.error(line, format!("`{key}` is missing"), OPENING))?;
            let wrong = || self.error(value, format!("`{key}` must be a whole number from 1"), OPENING);
            size[axis] = value.parse().ok().filter(|&side: &i32| side > 0).ok_or_else(wrong)?;
        }
        if size.iter().map(|&side| side as u128).product::<u128>() > limits::CELLS as u128 {
            return Err(self.error(
                line,
                format!("the box has more than {} cells", limits::CELLS),
                "make it smaller",
            ));
        }
        match values[3] {
            None | Some("0") => Ok((size, false)),
            Some("" | "1") if size[2] == 1 => Ok((size, true)),
            Some("" | "1") => {
                Err(self.error(line, "`oneSide` needs a flat box", "set `zDim=1`, or remove it"))
            }
            Some(other) => Err(self.error(other, format!("`oneSide` is `{other}`"), "give 0, 1 or no value")),
        }
    }

    fn listed(&mut self, line: &'a str) -> Result<(), Error> {
        let example = "write a piece as `C:name=A:type=M:layout=0 0 0, 1 0 0`";
        let [name, kind, layout] = self.fields(line, ["name", "type", "layout"])?;
        let given = |value: Option<&'a str>| value.filter(|value| !value.is_empty());
        let (Some(name), Some(layout)) = (given(name), given(layout)) else {
            return Err(self.error(line, "a piece needs a `name` and a `layout`", example));
        };
        let is_stationary = match kind {
            None | Some("M" | "m") => false,
            Some("S" | "s") => true,
            Some(other) => {
                return Err(self.error(
                    other,
                    format!("unknown type `{other}`"),
                    "M is movable, S stationary",
                ));
            }
        };
        let coordinate = |word: &str| {
            word.parse().ok().filter(|at| (-limits::COORDINATE..=limits::COORDINATE).contains(at))
        };
        let (mut cells, mut seen) = (Vec::new(), HashSet::new());
        for part in layout.trim_end_matches(',').split(',').map(str::trim) {
            let Some([Some(x), Some(y), Some(z)]) = part.split_whitespace().map(coordinate).collect_array()
            else {
                let message =
                    format!("a cell is three whole numbers, each of size {} at most", limits::COORDINATE);
                return Err(self.error(part, message, example));
            };
            if !seen.insert([x, y, z]) {
                return Err(self.error(
                    part,
                    format!("piece `{name}` lists this cell twice"),
                    "list it once",
                ));
            }
            cells.push([x, y, z]);
        }
        self.drawn.push(Drawn { name, cells, is_stationary });
        Ok(())
    }

    /// Reads up to `~L`. Every line is a row, even a blank one.
    fn drawing(
        &mut self,
        opening: &'a str,
        lines: &mut impl Iterator<Item = &'a str>,
        height: i32,
    ) -> Result<(), Error> {
        let [stationary] = self.fields(opening, ["stationary"])?;
        let mut positions = HashMap::new();
        for (row, line) in lines.enumerate().take_while(|(_, line)| !is(line, "~D")) {
            if is(line, "~L") {
                for name in stationary.unwrap_or_default().split_whitespace() {
                    let absent =
                        || self.error(name, format!("piece `{name}` is not in the drawing"), "draw it");
                    let position: usize = *positions.get(name).ok_or_else(absent)?;
                    self.drawn[position].is_stationary = true;
                }
                return Ok(());
            }
            for (z, layer) in line.split(',').enumerate() {
                for (x, name) in layer.split_whitespace().enumerate().filter(|&(_, word)| word != ".") {
                    if x.max(row).max(z) > limits::COORDINATE as usize {
                        return Err(self.error(name, "the drawing is too large", "split it into several"));
                    }
                    let position = *positions.entry(name).or_insert(self.drawn.len());
                    if position == self.drawn.len() {
                        self.drawn.push(Drawn { name, cells: Vec::new(), is_stationary: false });
                    }
                    self.drawn[position].cells.push([x as i32, height - 1 - row as i32, z as i32]);
                }
            }
        }
        Err(self.error(opening, "the drawing is never closed", "end it with a line `~L`"))
    }

    /// The target is what the stationary pieces leave of the box. Congruent pieces become copies of the first.
    fn packing(&self, opening: &str, size: Cell, one_side: bool) -> Result<Packing, Error> {
        if self.drawn.iter().map(|piece| piece.cells.len()).sum::<usize>() > limits::CELLS {
            return Err(self.error(
                opening,
                format!("the pieces have more than {} cells", limits::CELLS),
                "use fewer",
            ));
        }
        let raised = self.drawn.iter().find(|piece| piece.cells.iter().any(|cell| cell[2] != 0));
        if let Some(Drawn { name, .. }) = raised.filter(|_| one_side) {
            let remedy = "with `oneSide`, give every cell z = 0";
            return Err(self.error(name, format!("piece `{name}` leaves the plane"), remedy));
        }
        let grid = if size[2] == 1 && raised.is_none() { Grid::Square } else { Grid::Cube };
        let lattice = Lattice::of(grid);
        let (mut names, mut taken, mut kinds) = (HashSet::new(), HashSet::new(), HashMap::new());
        let mut pieces: Vec<Piece> = Vec::new();
        for Drawn { name, cells, is_stationary } in &self.drawn {
            let refuse =
                |what: String, remedy| Err(self.error(name, format!("piece `{name}` {what}"), remedy));
            if !names.insert(name) {
                return refuse(
                    "is defined twice".into(),
                    "give each piece its own name, even if they are alike",
                );
            }
            if !is_stationary {
                let piece = Piece { min: 0, max: 0, flip: !one_side, ..Piece::plain(*name, cells.clone()) };
                let shape = Shape::canonical(&piece, &IDENTITY, &lattice.poses(&piece), lattice);
                let kind = *kinds.entry(shape).or_insert(pieces.len());
                pieces.extend((kind == pieces.len()).then_some(piece));
                pieces[kind].min += 1;
                pieces[kind].max += 1;
            } else if let Some(cell) =
                cells.iter().find(|cell| (0..3).any(|axis| !(0..size[axis]).contains(&cell[axis])))
            {
                return refuse(format!("is stationary at {cell:?}, outside the box"), "move it into the box");
            } else if let Some(cell) = cells.iter().find(|&&cell| !taken.insert(cell)) {
                return refuse(format!("overlaps another stationary piece at {cell:?}"), "move one of them");
            }
        }
        let cells = iproduct!(0..size[2], 0..size[1], 0..size[0]).map(|(z, y, x)| [x, y, z]);
        let target = cells.filter(|cell| !taken.contains(cell)).map(Site::plain).collect_vec();
        if pieces.is_empty() || target.is_empty() {
            let remedy = "add a movable piece, and leave room for it";
            return Err(self.error(
                opening,
                "the puzzle has nothing to place, or nowhere to place it",
                remedy,
            ));
        }
        let pieces = pieces.into_iter().map(|piece| Piece { flip: !one_side, ..piece }).collect();
        Ok(Packing { y_up: true, ..Packing::plain(grid, target, pieces) })
    }
}
