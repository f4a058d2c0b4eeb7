//! A packing puzzle as its author states it.

use super::{Cell, Grid, Rules};
use std::collections::{BTreeMap, BTreeSet};

/// The colour of a cell that has none, and so goes with every colour.
pub(crate) const NEUTRAL: u32 = 0;

/// A cell of the target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Site {
    pub cell: Cell,
    /// It may stay empty.
    pub optional: bool,
    pub colour: u32,
    /// A piece placed in advance: only it may lie here, and then wholly on such cells. Such a site is never optional.
    pub reserved_for: Option<usize>,
}

impl Site {
    pub fn plain(cell: Cell) -> Self {
        Self { cell, optional: false, colour: NEUTRAL, reserved_for: None }
    }

    /// Unless some sites are optional already, lets holes be wherever no piece is placed in advance.
    pub fn spread_holes(sites: &mut [Self]) {
        if !sites.iter().any(|site| site.optional) {
            sites.iter_mut().for_each(|site| site.optional = site.reserved_for.is_none());
        }
    }
}

/// A label on one edge or face of a piece, which the label across it must match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    /// A position in the piece's cells.
    pub cell: usize,
    /// The step from that cell to the neighbour across the mark.
    pub toward: Cell,
    /// A position in the puzzle's labels.
    pub label: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub name: String,
    /// A second, short name. Pictures and answers may call it that.
    pub tag: Option<String>,
    /// Distinct, and at least one.
    pub cells: Vec<Cell>,
    /// One per cell.
    pub colours: Vec<u32>,
    pub marks: Vec<Mark>,
    /// The fewest copies to use.
    pub min: u32,
    /// The most copies to use, or [`Self::ANY`].
    pub max: u32,
    pub cost: Option<u64>,
    /// The groups with which it may stay together, and the most copies that each takes.
    pub groups: BTreeMap<String, u32>,
    /// It need not keep the direction in which it is drawn.
    pub rotate: bool,
    /// On a flat grid it may be turned over: if it does not rotate, only from left to right. True on the other grids.
    pub flip: bool,
    /// Whether each copy must touch the border of the target, or must not.
    pub on_border: Option<bool>,
}

impl Piece {
    pub const ANY: u32 = u32::MAX;

    /// The fewest and the most copies.
    pub fn range(&self) -> (u32, u32) {
        (self.min, self.max)
    }

    /// One copy, with no colours or marks.
    pub fn plain(name: impl Into<String>, cells: Vec<Cell>) -> Self {
        let colours = vec![NEUTRAL; cells.len()];
        let (name, (tag, marks, cost, groups, on_border)) = (name.into(), Default::default());
        Self {
            name,
            tag,
            cells,
            colours,
            marks,
            min: 1,
            max: 1,
            cost,
            groups,
            rotate: true,
            flip: true,
            on_border,
        }
    }

    /// What a drawing labels it by.
    pub fn short_name(&self) -> &str {
        self.tag.as_ref().filter(|_| self.name.len() > 2).unwrap_or(&self.name)
    }

    /// What is wrong with placing it in advance on so many cells, and the remedy.
    pub fn misfit(&self, reserved: usize) -> Option<(String, &'static str)> {
        let (name, size) = (&self.name, self.cells.len());
        (!reserved.is_multiple_of(size) || reserved / size > self.max as usize).then(|| {
            let message = format!("piece `{name}` has {size} cells, but the target gives it {reserved}");
            (message, "give the whole piece, at most once for each copy")
        })
    }
}

/// Pieces to be placed in a target without overlapping. Make one with [`Packing::builder`], or read a model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packing {
    pub(crate) grid: Grid,
    /// Distinct cells.
    pub(crate) target: Vec<Site>,
    /// For each axis whose ends are joined, its length, within which the cells lie from 0. Else 0.
    pub(crate) wrap: Cell,
    /// Blocked cells keep their names, to be drawn.
    pub(crate) cell_names: BTreeMap<Cell, String>,
    pub(crate) rules: Rules,
    /// The most optional cells that may stay empty.
    pub(crate) holes: Option<u32>,
    pub(crate) pieces: Vec<Piece>,
    /// The pairs (colour of a piece's cell, colour of the target's) that may lie on each other.
    pub(crate) colour_fits: BTreeSet<(u32, u32)>,
    /// The names of the marks.
    pub(crate) labels: Vec<String>,
    /// For each label, the one that matches it. Matching is mutual.
    pub(crate) partners: Vec<usize>,
    /// The label that every mark on the target's boundary must have.
    pub(crate) border: Option<usize>,
    /// Its file has y pointing up, so drawings turn it over.
    pub(crate) y_up: bool,
    /// Its layers lie on each other, the first on top, so drawings stand it up.
    pub(crate) is_stacked: bool,
    /// Only the assemblies that come apart are solutions.
    pub(crate) must_come_apart: bool,
}

impl Packing {
    pub(crate) fn plain(grid: Grid, target: Vec<Site>, pieces: Vec<Piece>) -> Self {
        Self {
            grid,
            target,
            wrap: [0; 3],
            cell_names: BTreeMap::new(),
            rules: Rules::default(),
            holes: None,
            pieces,
            colour_fits: BTreeSet::new(),
            labels: Vec::new(),
            partners: Vec::new(),
            border: None,
            y_up: false,
            is_stacked: false,
            must_come_apart: false,
        }
    }

    pub(crate) fn wraps(&self) -> bool {
        self.wrap != [0; 3]
    }

    /// Whether it has a rule on its border, on touching, on symmetry or on sets of holes.
    pub(crate) fn has_rules(&self) -> bool {
        self.rules != Rules::default() || self.pieces.iter().any(|piece| piece.on_border.is_some())
    }

    /// Whether any piece may lie wherever it fits, in a target whose ends are not joined.
    pub(crate) fn is_plain(&self) -> bool {
        !self.wraps() && !self.has_rules() && self.pieces.iter().all(|piece| piece.rotate)
    }

    /// Each piece's position, by its name and by its tag.
    pub(crate) fn piece_names(&self) -> impl Iterator<Item = (&str, usize)> {
        let names = self.pieces.iter().map(|piece| piece.tag.iter().chain([&piece.name]));
        names.enumerate().flat_map(|(index, names)| names.map(move |name| (name.as_str(), index)))
    }

    /// The groups that a piece must share with its mirror twin. They matter only where it has to come apart.
    pub(crate) fn groups_of<'a>(&self, piece: &'a Piece) -> Option<&'a BTreeMap<String, u32>> {
        self.must_come_apart.then_some(&piece.groups)
    }

    /// The shape of the cells.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Whether the grid is flat and pieces may not be turned over.
    pub fn is_one_sided(&self) -> bool {
        self.grid.is_flat() && !self.pieces.is_empty() && self.pieces.iter().all(|piece| !piece.flip)
    }

    /// The cells of the target.
    pub fn target(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.target.iter().map(|site| site.cell)
    }

    /// The name and the cells of each piece.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (&str, &[Cell])> {
        self.pieces.iter().map(|piece| (piece.name.as_str(), piece.cells.as_slice()))
    }
}
