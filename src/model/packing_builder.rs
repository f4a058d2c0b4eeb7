//! Builds a [`Packing`] from lists of cells, by the rules of a model file.

use super::{Cell, Error, Grid, Packing, Piece, Site, limits};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// Collects the target and the pieces of a [`Packing`]. A cell is `[x, y]` or `[x, y, z]`.
///
/// ```
/// use tenfold::{Grid, Packing, PieceBuilder, Puzzle, Solver};
///
/// let packing = Packing::builder(Grid::Square)
///     .target((0..3).flat_map(|x| [[x, 0], [x, 1]]))
///     .piece(PieceBuilder::new("L", [[0, 0], [1, 0], [0, 1]]).copies(2))
///     .build()?;
/// let answer = Solver::new().solve_one(&Puzzle::from(packing))?.expect("two Ls fill the box");
/// assert_eq!(answer.placements().len(), 2);
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PackingBuilder {
    grid: Grid,
    target: Vec<Cell>,
    optional: Vec<Cell>,
    holes: Option<u32>,
    flip: bool,
    pieces: Vec<PieceBuilder>,
}

/// A piece, for [`PackingBuilder::piece`].
#[derive(Clone, Debug)]
#[must_use]
pub struct PieceBuilder {
    piece: Piece,
    placed: Vec<Cell>,
}

impl Packing {
    /// Starts a packing with no target and no pieces.
    pub fn builder(grid: Grid) -> PackingBuilder {
        let (target, optional, pieces) = Default::default();
        PackingBuilder { grid, target, optional, holes: None, flip: true, pieces }
    }
}

impl PackingBuilder {
    /// Adds cells to the target.
    pub fn target<const N: usize>(mut self, cells: impl IntoIterator<Item = [i32; N]>) -> Self {
        self.target.extend(cells.into_iter().map(in_space));
        self
    }

    /// Lets these cells of the target stay empty.
    pub fn optional<const N: usize>(mut self, cells: impl IntoIterator<Item = [i32; N]>) -> Self {
        self.optional.extend(cells.into_iter().map(in_space));
        self
    }

    /// Lets at most so many optional cells stay empty; `u32::MAX` is no cap. With no optional cells, any cell may.
    pub fn holes(mut self, most: u32) -> Self {
        self.holes = Some(most);
        self
    }

    /// Whether pieces on a flat grid may be turned over, as they may by default. Solid pieces are never mirrored.
    pub fn flip(mut self, allowed: bool) -> Self {
        self.flip = allowed || !self.grid.is_flat();
        self
    }

    /// Adds a piece.
    pub fn piece(mut self, piece: PieceBuilder) -> Self {
        self.pieces.push(piece);
        self
    }

    /// Finishes the packing.
    ///
    /// # Errors
    /// If the target or a piece has no cells, a cell twice, or one that is not on the grid. If there is no piece, or
    /// two have one name. If an optional or placed cell is not in the target, or a size is beyond the limits.
    pub fn build(self) -> Result<Packing, Error> {
        check_cells(self.grid, &self.target, "the target")?;
        if self.grid.is_flat() && self.target.iter().any(|cell| cell[2] != 0) {
            return Err(not_flat(self.grid, "the target"));
        }
        if self.pieces.is_empty() {
            return Err(Error::input("the packing has no pieces", "add at least one"));
        }
        if let Some(name) = self.pieces.iter().map(|entry| &entry.piece.name).duplicates().next() {
            let remedy = "give each its own name, or use `copies` for identical pieces";
            return Err(Error::input(format!("two pieces are named `{name}`"), remedy));
        }
        check_size(self.pieces.iter().map(|entry| entry.piece.cells.len()).sum(), "the pieces")?;
        self.pieces.iter().try_for_each(|entry| entry.check(self.grid))?;

        let sites = self.sites()?;
        let mut pieces =
            self.pieces.into_iter().map(|entry| Piece { flip: self.flip, ..entry.piece }).collect_vec();
        if self.grid.is_flat() {
            pieces.iter_mut().flat_map(|piece| &mut piece.cells).for_each(|cell| cell[2] = 0);
        }
        let holes = self.holes.filter(|&most| most < u32::MAX);
        Ok(Packing { holes, ..Packing::plain(self.grid, sites, pieces) })
    }

    fn sites(&self) -> Result<Vec<Site>, Error> {
        let mut sites = self.target.iter().copied().map(Site::plain).collect_vec();
        let positions: FxHashMap<&Cell, usize> = self.target.iter().zip(0..).collect();
        let find = |cell: &Cell, role: &str| {
            positions.get(cell).copied().ok_or_else(|| {
                let remedy = "check its coordinates, or add it to the target";
                Error::input(format!("the target has no cell {cell:?}, {role}"), remedy)
            })
        };
        for cell in &self.optional {
            sites[find(cell, "which is listed as optional")?].optional = true;
        }
        for (index, PieceBuilder { piece, placed }) in self.pieces.iter().enumerate() {
            let role = format!("on which piece `{}` is placed", piece.name);
            for cell in placed {
                let site = &mut sites[find(cell, &role)?];
                site.optional = false;
                if site.reserved_for.replace(index).is_some() {
                    return Err(Error::input(format!("the cell {cell:?}, {role}, is taken"), "use it once"));
                }
            }
        }
        if self.optional.is_empty() && self.holes.is_some_and(|most| most > 0) {
            Site::spread_holes(&mut sites);
        }
        Ok(sites)
    }
}

impl PieceBuilder {
    /// One copy of a piece with these cells, in any position.
    pub fn new<const N: usize>(name: impl Into<String>, cells: impl IntoIterator<Item = [i32; N]>) -> Self {
        Self { piece: Piece::plain(name, cells.into_iter().map(in_space).collect()), placed: Vec::new() }
    }

    /// Has a solution use exactly so many copies. They are never told apart.
    pub fn copies(self, copies: u32) -> Self {
        self.copies_within(copies..=copies)
    }

    /// Has a solution use a number of copies in this range. `0..=u32::MAX` is any number.
    pub fn copies_within(mut self, copies: RangeInclusive<u32>) -> Self {
        (self.piece.min, self.piece.max) = copies.into_inner();
        self
    }

    /// Sets the cost of each copy, for optimising. It is at most 10^15.
    pub fn cost(mut self, cost: u64) -> Self {
        self.piece.cost = Some(cost);
        self
    }

    /// Lets up to so many copies stay with the other pieces of a group, when an assembly is taken apart. `u32::MAX` is
    /// all of them. A piece may have several groups.
    pub fn group(mut self, name: impl Into<String>, copies: u32) -> Self {
        self.piece.groups.extend((copies > 0).then(|| (name.into(), copies)));
        self
    }

    /// Places one copy or more in advance, on these cells of the target.
    pub fn placed<const N: usize>(mut self, cells: impl IntoIterator<Item = [i32; N]>) -> Self {
        self.placed.extend(cells.into_iter().map(in_space));
        self
    }

    fn check(&self, grid: Grid) -> Result<(), Error> {
        let Piece { name, cells, min, max, cost, .. } = &self.piece;
        if name.is_empty() {
            return Err(Error::input("a piece has an empty name", "give it a name, such as `L`"));
        }
        let what = format!("piece `{name}`");
        check_cells(grid, cells, &what)?;
        if grid.is_flat() && !cells.iter().map(|cell| cell[2]).all_equal() {
            return Err(not_flat(grid, &what));
        }
        if min > max {
            let message = format!("the range of copies of {what} is empty");
            return Err(Error::input(message, "give the smaller number first"));
        }
        if *(if *max == Piece::ANY { min } else { max }) as usize > limits::CELLS {
            let message = format!("{what} has more than {} copies", limits::CELLS);
            return Err(Error::input(message, "give it fewer, or no upper bound"));
        }
        if cost.is_some_and(|cost| cost > limits::NUMBER as u64) {
            return Err(Error::input(format!("the cost of {what} is above 10^15"), "scale the costs down"));
        }
        self.piece
            .misfit(self.placed.len())
            .map_or(Ok(()), |(message, remedy)| Err(Error::input(message, remedy)))
    }
}

fn in_space<const N: usize>(coordinates: [i32; N]) -> Cell {
    const { assert!(N == 2 || N == 3, "a cell has two or three coordinates") };
    std::array::from_fn(|axis| coordinates.get(axis).copied().unwrap_or(0))
}

/// `what` names the target or a piece.
fn check_cells(grid: Grid, cells: &[Cell], what: &str) -> Result<(), Error> {
    if cells.is_empty() {
        return Err(Error::input(format!("{what} has no cells"), "give it at least one"));
    }
    check_size(cells.len(), what)?;
    let limit = limits::COORDINATE;
    for &cell in cells {
        if cell.iter().any(|number| !(-limit..=limit).contains(number)) {
            let remedy = format!("keep each coordinate from -{limit} to {limit}");
            return Err(Error::input(format!("the cell {cell:?} of {what} is too far out"), remedy));
        }
        if let Some(remedy) = grid.remedy_for(cell) {
            let message = format!("{cell:?}, in {what}, is not a cell of the {} grid", grid.name());
            return Err(Error::input(message, remedy));
        }
    }
    match cells.iter().duplicates().next() {
        Some(cell) => Err(Error::input(format!("{what} has the cell {cell:?} twice"), "list it once")),
        None => Ok(()),
    }
}

fn check_size(cells: usize, what: &str) -> Result<(), Error> {
    if cells > limits::CELLS {
        let message = format!("there are more than {} cells in {what}", limits::CELLS);
        return Err(Error::input(message, "use a smaller puzzle"));
    }
    Ok(())
}

fn not_flat(grid: Grid, what: &str) -> Error {
    let message = format!("{what} leaves the plane of the {} grid", grid.name());
    Error::input(message, "choose a grid with layers, or keep to z = 0")
}
