//! A map of floor and walls, with the path to follow on it.

use crate::model::Error;
use num_bigint::BigUint;
use serde::Serialize;

/// A direction on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Facing {
    /// Worth 0 in a password.
    Right,
    /// Worth 1.
    Down,
    /// Worth 2.
    Left,
    /// Worth 3.
    Up,
}

impl Facing {
    /// Clockwise, from right.
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// `right`, `down`, `left` or `up`.
    pub fn name(self) -> &'static str {
        ["right", "down", "left", "up"][self as usize]
    }

    /// The name of a square's edge in this direction.
    pub(crate) fn edge(self) -> &'static str {
        ["right", "bottom", "left", "top"][self as usize]
    }

    /// After so many quarter turns clockwise.
    pub(crate) fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }
}

/// One instruction of a path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathMove {
    /// So many steps ahead, or up to a wall.
    Forward(BigUint),
    /// A quarter turn anticlockwise.
    Left,
    /// A quarter turn clockwise.
    Right,
}

/// A map of floor and walls, and perhaps a path. Rows and columns count from 1.
///
/// ```
/// let map: tenfold::NetMap = " .\n....\n .\n\n1R2".parse()?;
/// let folding = map.fold(None)?.expect("the cross is a net");
/// assert_eq!(folding.transitions.len(), 14);
/// assert_eq!(map.walk(None)?.end.password(), 3009);
/// assert_eq!(map.walk(Some(&folding))?.end.password(), 2006);
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetMap {
    /// At least one, and each ends with a cell.
    pub(crate) rows: Vec<String>,
    pub(crate) path: Vec<PathMove>,
    /// Blank lines of the file before the first row.
    pub(crate) lines_above: usize,
}

impl NetMap {
    /// The rows: `.` is floor, `#` is a wall and a space is off the map.
    pub fn rows(&self) -> &[String] {
        &self.rows
    }

    /// The path, which is empty if the file has none.
    pub fn path(&self) -> &[PathMove] {
        &self.path
    }

    /// A space for any place off the map, row 0 and column 0 included.
    pub(crate) fn tile(&self, row: usize, column: usize) -> u8 {
        let line = self.rows.get(row.wrapping_sub(1));
        line.and_then(|line| line.as_bytes().get(column.wrapping_sub(1))).copied().unwrap_or(b' ')
    }

    /// The row and column of each floor and wall, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().zip(1..).flat_map(|(line, row)| {
            line.bytes().zip(1..).filter(|&(tile, _)| tile != b' ').map(move |(_, column)| (row, column))
        })
    }

    /// Points an error at a cell.
    pub(crate) fn blame(&self, error: Error, (row, column): (usize, usize)) -> Error {
        error.at(&self.rows[row - 1], column - 1).below(self.lines_above + row - 1)
    }
}
