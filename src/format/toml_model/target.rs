//! The target of a packing: its cells and their names, which may stay empty, and the pieces placed in advance.

use super::node::Node;
use super::pieces::Pieces;
use super::shape;
use crate::format::blocking::{named_cell, words};
use crate::format::picture::{self, Glyph};
use crate::geometry::{CellIndex, Tile};
use crate::model::{Cell, Error, Grid, Site, limits};
use itertools::Itertools;
use std::cell::OnceCell;
use std::collections::BTreeMap;

pub struct Target<'a> {
    pub sites: Vec<Site>,
    /// The `box`, or the picture or list.
    pub node: Node<'a>,
    is_box: bool,
    tile: Tile,
    names: BTreeMap<String, Cell>,
    index: OnceCell<CellIndex>,
}

impl<'a> Target<'a> {
    pub fn read(
        table: Node<'a>,
        [cuboid, drawn]: [Option<Node<'a>>; 2],
        pieces: &Pieces<'_>,
        warnings: &mut Vec<Error>,
    ) -> Result<Self, Error> {
        let (sites, node) = match (cuboid, drawn) {
            (Some(node), None) => (shape::cuboid(node, pieces.tile)?.map(Site::plain).collect(), node),
            (None, Some(node)) => {
                let sites = drawn_sites(node, pieces)?;
                if let Some(row) =
                    node.text().filter(|_| pieces.tile == Tile::Square).and_then(picture::shifted_row)
                {
                    warnings.push(node.error_at(
                        row,
                        "these spaces are read as empty cells",
                        picture::USE_DOTS,
                    ));
                }
                (sites, node)
            }
            (Some(_), Some(node)) => {
                return Err(node.error(format!("the model has both `box` and `{}`", node.key()), "keep one"));
            }
            (None, None) => (Vec::new(), table),
        };
        Ok(Self {
            sites,
            node,
            is_box: cuboid.is_some(),
            tile: pieces.tile,
            names: BTreeMap::new(),
            index: OnceCell::new(),
        })
    }

    /// Reads `names`: a word for each cell in order, or a table of cells.
    pub fn read_names(&mut self, node: Option<Node<'_>>) -> Result<(), Error> {
        let Some(node) = node else { return Ok(()) };
        let named: Vec<(String, Cell)> = if let Some(entries) = node.entries() {
            entries
                .map(|(name, cell)| Ok::<_, Error>((name.to_owned(), shape::point(cell, self.tile)?)))
                .try_collect()?
        } else {
            let names: Vec<String> = match (node.text(), node.list()) {
                (Some(text), _) => {
                    words(text).filter(|word| !matches!(*word, "|" | ".")).map(str::to_owned).collect()
                }
                (_, Some(list)) => list.map(Node::label).try_collect()?,
                _ => return Err(node.must_be("text, a list or a table", "names = \"a1 a2 b1 b2\"")),
            };
            if names.len() != self.sites.len() {
                let message = format!("there are {} names for {} cells", names.len(), self.sites.len());
                return Err(node.error(message, "give each cell a name, row by row, or `-` for none"));
            }
            let mut cells = self.sites.iter().map(|site| site.cell).collect_vec();
            // Text is laid out as the target is drawn, whose layers may stand side by side.
            if node.text().is_some_and(|text| text.contains('|')) {
                cells.sort_by_key(|&cell| [1, 2, 0].map(|axis| self.tile.position(cell)[axis]));
            }
            names.into_iter().zip(cells).filter(|(name, _)| name != "-").collect()
        };
        if let Some((_, cell)) = named.iter().duplicates_by(|(_, cell)| cell).next() {
            return Err(node.error(format!("the cell {cell:?} has two names"), "keep one"));
        }
        for (name, cell) in named {
            if words(&name).ne([&name]) || name.contains(['[', ']']) {
                return Err(node.error(
                    format!("`{name}` cannot name a cell"),
                    "use one word, with no comma or bracket",
                ));
            } else if self.names.insert(name.clone(), cell).is_some() {
                return Err(node.error(format!("two cells are named `{name}`"), "give each its own name"));
            }
        }
        Ok(())
    }

    pub fn cell_names(&self) -> BTreeMap<Cell, String> {
        self.names.iter().map(|(name, &cell)| (cell, name.clone())).collect()
    }

    /// The sites of a list of coordinates and names, or of names in a text, each with its place.
    pub fn cells<'n>(&self, list: Node<'n>) -> Result<Vec<(usize, Node<'n>)>, Error> {
        let index = self.index.get_or_init(|| CellIndex::new(self.sites.iter().map(|site| site.cell)));
        let named = |name: &str, node: Node<'_>| {
            named_cell(&self.names, name).map_err(|error| node.error(error.message(), error.remedy()))
        };
        let cell = |node: Node<'n>| match node.label() {
            Ok(name) if !self.names.is_empty() => named(&name, node),
            _ => shape::point(node, self.tile),
        };
        let cells: Vec<(Result<Cell, Error>, Node<'n>)> = match (list.text(), list.list()) {
            (Some(text), _) if !self.names.is_empty() => {
                words(text).map(|name| (named(name, list), list)).collect()
            }
            (_, Some(nodes)) => nodes.map(|node| (cell(node), node)).collect(),
            _ => return Err(list.must_be("a list of cells", "[[0, 0], [1, 0]]")),
        };
        let missing = |node: Node<'_>| node.error("the target has no such cell", "check its coordinates");
        cells
            .into_iter()
            .map(|(cell, node)| Ok((index.find(cell?).ok_or_else(|| missing(node))?, node)))
            .collect()
    }

    /// Reads `optional` and each piece's `placed`.
    pub fn apply_lists(
        &mut self,
        optional: Option<Node<'_>>,
        pieces: &Pieces<'_>,
        warnings: &mut Vec<Error>,
    ) -> Result<(), Error> {
        for (site, _) in optional.map(|list| self.cells(list)).transpose()?.unwrap_or_default() {
            self.sites[site].optional = true;
        }
        for (piece, list) in
            pieces.list.iter().enumerate().filter_map(|(piece, entry)| Some((piece, entry.placed?)))
        {
            let cells = self.cells(list)?;
            for &(site, node) in &cells {
                if self.sites[site].reserved_for.replace(piece).is_some() {
                    return Err(node.error("a piece is already placed on this cell", "use it once"));
                }
            }
            let misfit = pieces.list[piece].piece.misfit(cells.len());
            warnings.extend(misfit.map(|(message, remedy)| list.error(message, remedy)));
        }
        Ok(())
    }

    /// The cap that `holes` sets. Unless the model says where, they may be wherever no piece is placed in advance.
    pub fn allow_holes(&mut self, node: Node<'_>, may_spread: bool) -> Result<Option<u32>, Error> {
        let cap = if node.text().is_some_and(|word| word.trim().eq_ignore_ascii_case("any")) {
            None
        } else {
            let most = node.integer(0..=i64::MAX);
            let most =
                most.ok_or_else(|| node.must_be("a whole number, 0 or more, or \"any\"", "holes = 3"))?;
            Some(most.try_into().unwrap_or(u32::MAX))
        };
        if may_spread && cap != Some(0) {
            Site::spread_holes(&mut self.sites);
        }
        Ok(cap)
    }

    /// Reads `wrap`: the axes, whose lengths are then those of the target, or a table of lengths.
    pub fn wrap(&self, node: Node<'_>, grid: Grid) -> Result<Cell, Error> {
        let period = self.tile.tiling().period;
        if !self.tile.has_prisms() {
            return Err(node.error(format!("the {} grid does not wrap", grid.name()), "leave out `wrap`"));
        }
        let wrong = |node: Node<'_>| {
            node.must_be("some of the axes x, y and z, or a table of their lengths", "wrap = \"xy\"")
        };
        let end =
            |axis: usize| self.sites.iter().map(|site| site.cell[axis] / period[axis] + 1).max().unwrap_or(0);
        let lengths: [Option<i32>; 3] = if let Some(axes) = node.text() {
            let axes = words(&axes.to_ascii_lowercase()).collect::<String>();
            if !axes.chars().all(|axis| "xyz".contains(axis)) {
                return Err(wrong(node));
            } else if self.tile != Tile::Square && !self.is_box {
                let remedy = "use `box`, or give the lengths, as in `wrap = { x = 6 }`";
                return Err(node.error("it is unclear where the ends of this target are", remedy));
            }
            [(0, 'x'), (1, 'y'), (2, 'z')].map(|(axis, name)| axes.contains(name).then(|| end(axis)))
        } else {
            let length = |node: Node<'_>| {
                node.integer(1..=i64::from(limits::COORDINATE / 3)).ok_or_else(|| wrong(node))
            };
            let fields = node
                .value()
                .is_table()
                .then(|| node.fields(["x", "y", "z"], &[], ""))
                .ok_or_else(|| wrong(node))??;
            let [x, y, z] = fields.map(|field| field.map(length).transpose());
            [x?, y?, z?].map(|length| length.map(|length| length as i32))
        };
        if grid.is_flat() && lengths[2].is_some() {
            return Err(node.error("a flat target has no z to wrap", "join its ends along x, y or both"));
        }
        let wrap: Cell = std::array::from_fn(|axis| lengths[axis].unwrap_or(0) * period[axis]);
        let is_outside = |site: &&Site| {
            (0..3).any(|axis| lengths[axis].is_some() && !(0..wrap[axis]).contains(&site.cell[axis]))
        };
        self.sites.iter().find(is_outside).map_or(Ok(wrap), |site| {
            let message = format!("the cell {:?} lies beyond the ends that are joined", site.cell);
            Err(node.error(message, "number the cells from 0, and keep them within the lengths"))
        })
    }
}

fn drawn_sites(node: Node<'_>, pieces: &Pieces<'_>) -> Result<Vec<Site>, Error> {
    let mut sites = Vec::new();
    let mut reserved = BTreeMap::<usize, (Glyph<'_>, usize)>::new();
    for glyph in shape::cells(node, pieces.tile, true)? {
        let mut site = Site::plain(glyph.position);
        match glyph.symbol {
            '#' => {}
            '?' => site.optional = true,
            letter => {
                let remedy = "draw a cell as `#`, one that may stay empty as `?`, no cell as `.`, and a piece \
                              placed in advance with its one-letter name";
                let piece = pieces.position(&letter.to_string());
                let piece = piece.ok_or_else(|| shape::stray(node, &glyph, remedy))?;
                reserved.entry(piece).or_insert((glyph, 0)).1 += 1;
                site.reserved_for = Some(piece);
            }
        }
        sites.push(site);
    }
    for (piece, (first, drawn)) in reserved {
        if let Some((message, remedy)) = pieces.list[piece].piece.misfit(drawn) {
            return Err(node.error_at(first.at, message, remedy));
        }
    }
    Ok(sites)
}
