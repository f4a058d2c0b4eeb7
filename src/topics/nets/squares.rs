//! Cuts a map into the squares that are folded.

use crate::model::net::{BoxSize, NetMap};
use crate::model::{Cell, Error};
use num_integer::gcd;

/// Folding tries every pose of the first square, so its cost is quadratic in this.
const MOST_SQUARES: u64 = 25_000;

pub struct Squares {
    /// The box, measured in squares.
    pub size: BoxSize,
    /// The cells along the side of a square.
    pub side: usize,
    /// The row and column of each square's top left cell, in reading order.
    pub corners: Vec<(usize, usize)>,
}

impl Squares {
    /// With no box, the map must be six whole squares. With one, squares are as large as its outline allows.
    pub fn of(map: &NetMap, size: Option<BoxSize>) -> Result<Self, Error> {
        let left = map.cells().map(|(_, column)| column).min().unwrap_or(1);
        let (cells, area) = (map.cells().count() as u64, size.unwrap_or(BoxSize::CUBE).area());
        let scale = (cells / area).isqrt();
        let misfit = |side: u64| outline(map, left).find(|&(line, _)| !(line as u64).is_multiple_of(side));
        if scale * scale * area != cells {
            let nearest = (4 * cells / area).isqrt().div_ceil(2).max(1);
            let error = wrong_area(cells, size, nearest);
            return Err(misfit(nearest).into_iter().fold(error, |error, (_, cell)| map.blame(error, cell)));
        }
        if let (None, Some((_, cell))) = (size, misfit(scale)) {
            let message = format!("the map is not made of six squares of {scale} by {scale} cells");
            let remedy = "check the spaces that begin each row; to allow cuts across faces, add --box 1x1x1";
            return Err(map.blame(Error::input(message, remedy), cell));
        }
        let side = outline(map, left).map(|(line, _)| line as i64).fold(scale as i64, gcd) as usize;
        let factor = scale / side as u64;
        if area * factor * factor > MOST_SQUARES {
            let message = format!("the map has {} squares to fold", area * factor * factor);
            let remedy =
                format!("use at most {MOST_SQUARES}: give the box in lowest terms, or redraw the map");
            return Err(Error::input(message, remedy));
        }
        let is_corner =
            |&(row, column): &(usize, usize)| (row - 1) % side == 0 && (column - left) % side == 0;
        let size = BoxSize(size.unwrap_or(BoxSize::CUBE).0.map(|length| length * factor as i32));
        Ok(Self { size, side, corners: map.cells().filter(is_corner).collect() })
    }

    /// The squares as a polyomino.
    pub fn cells(&self) -> Vec<Cell> {
        let scaled = |place: usize| (place / self.side) as i32;
        self.corners.iter().map(|&(row, column)| [scaled(column), scaled(row), 0]).collect()
    }
}

/// Each unit of the outline: how far its grid line is from the top or the left, and the cell beside it.
fn outline(map: &NetMap, left: usize) -> impl Iterator<Item = (usize, (usize, usize))> {
    map.cells().flat_map(move |(row, column)| {
        let sides = [
            (row, column - 1, column - left),
            (row, column + 1, column + 1 - left),
            (row - 1, column, row - 1),
            (row + 1, column, row),
        ];
        let open = sides.into_iter().filter(|&(row, column, _)| map.tile(row, column) == b' ');
        open.map(move |(_, _, line)| (line, (row, column)))
    })
}

fn wrong_area(cells: u64, size: Option<BoxSize>, nearest: u64) -> Error {
    let area = size.unwrap_or(BoxSize::CUBE).area();
    let solid = size.map_or("a cube".to_owned(), |size| format!("the box {size}"));
    let has = if cells == 1 { "1 cell".to_owned() } else { format!("{cells} cells") };
    let message = format!(
        "the map has {has}, but {solid} needs {area} times a square, such as {}",
        area * nearest * nearest
    );
    Error::input(message, "look for a row that is too long or too short, or name the right box with --box")
}
