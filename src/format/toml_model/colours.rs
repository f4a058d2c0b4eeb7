//! Coloured cells, and the colours of the target on which each colour of a piece may lie.

use super::node::Node;
use super::pieces::Entry;
use super::shape;
use crate::geometry::Tile;
use crate::model::{Cell, Error, NEUTRAL, Packing};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// The names of the colours, numbered from 1 as they appear.
#[derive(Default)]
pub struct Palette {
    names: Vec<String>,
    numbers: FxHashMap<String, u32>,
}

impl Palette {
    /// Reads the target's `colours`, `colour_fits` and `equal_colours_fit`, and each piece's `colours`.
    pub fn apply(
        packing: &mut Packing,
        entries: &[Entry<'_>],
        [on_target, fits, equal_fit]: [Option<Node<'_>>; 3],
        warnings: &mut Vec<Error>,
    ) -> Result<(), Error> {
        let (tile, mut palette) = (Tile::of(packing.grid), Self::default());
        if let Some(node) = on_target {
            let colours = palette.read(node, tile, &packing.target().collect_vec())?;
            packing.target.iter_mut().zip(colours).for_each(|(site, colour)| site.colour = colour);
        }
        let (of_target, mut coloured) = (palette.names.len() as u32, Vec::new());
        for (piece, entry) in packing.pieces.iter_mut().zip(entries) {
            let Some(node) = entry.colours else { continue };
            piece.colours = palette.read(node, tile, &piece.cells)?;
            coloured.extend(piece.colours.iter().unique().map(|&colour| (colour, node)));
        }
        let (used, mut pairs) = (palette.names.len() as u32, BTreeSet::new());
        for [(piece, piece_node), (target, target_node)] in
            Node::pairs(fits, "colour_fits = [[\"r\", \"b\"]]")?
        {
            let pair = (palette.number(&piece), palette.number(&target));
            for (name, colour, node) in [(piece, pair.0, piece_node), (target, pair.1, target_node)] {
                if colour > used || colour == NEUTRAL {
                    warnings
                        .push(node.error(format!("no cell has the colour `{name}`"), "check its spelling"));
                }
            }
            pairs.insert(pair);
        }
        let paired: FxHashSet<u32> = pairs.iter().map(|&(colour, _)| colour).collect();
        if let Some((colour, node)) =
            coloured.iter().find(|(colour, _)| *colour > of_target && !paired.contains(colour))
        {
            let message =
                format!("the target has no cell of colour `{}`", palette.names[*colour as usize - 1]);
            warnings.push(node.error(message, "check the target's `colours`; letter case matters"));
        }
        if equal_fit.map_or(Ok(true), |node| node.boolean("equal_colours_fit = false"))? {
            pairs.extend((1..=used).map(|colour| (colour, colour)));
        }

        let numbers = palette.lasting_numbers();
        let renumber = |colour: u32| numbers[colour as usize];
        packing.colour_fits = pairs.into_iter().map(|(a, b)| (renumber(a), renumber(b))).collect();
        let on_pieces = packing.pieces.iter_mut().flat_map(|piece| &mut piece.colours);
        let on_sites = packing.target.iter_mut().map(|site| &mut site.colour);
        on_pieces.chain(on_sites).for_each(|colour| *colour = renumber(*colour));
        Ok(())
    }

    fn number(&mut self, name: &str) -> u32 {
        if matches!(name, "" | "-" | "#") {
            return NEUTRAL;
        }
        *self.numbers.entry(name.to_owned()).or_insert_with(|| {
            self.names.push(name.to_owned());
            self.names.len() as u32
        })
    }

    /// A colour whose name is a number keeps it, so that messages and exported files agree with the model.
    fn lasting_numbers(&self) -> Vec<u32> {
        let own = |name: &String| name.parse().ok().filter(|&n: &u32| n != NEUTRAL && n.to_string() == *name);
        let mut spare = (1..).filter(|number: &u32| !self.numbers.contains_key(&number.to_string()));
        let numbers = self.names.iter().filter_map(|name| own(name).or_else(|| spare.next()));
        std::iter::once(NEUTRAL).chain(numbers).collect()
    }

    /// The colour of each cell, from a list in their order or from a picture of the same shape.
    fn read(&mut self, node: Node<'_>, tile: Tile, cells: &[Cell]) -> Result<Vec<u32>, Error> {
        let check_count = |count: usize| {
            let message = format!("there are {count} colours for {} cells", cells.len());
            let remedy = "give each cell a colour, or `-` for none";
            if count == cells.len() { Ok(()) } else { Err(node.error(message, remedy)) }
        };
        let Some(text) = node.text() else {
            let names =
                node.list().ok_or_else(|| node.must_be("a picture or a list", "colours = \"rb-\""))?;
            check_count(names.len())?;
            return names.map(|name| Ok(self.number(&name.label()?))).collect();
        };
        let glyphs = shape::glyphs(node, text, tile)?;
        check_count(glyphs.len())?;
        let order = (0..cells.len()).map(|cell| (tile.position(cells[cell]), cell));
        let order = order.sorted_by_key(|&([x, y, z], _)| [z, y, x]);
        let (mut colours, mut first_shift) = (vec![NEUTRAL; cells.len()], None);
        for (glyph, (position, cell)) in glyphs.iter().zip(order) {
            let shift = [0, 1, 2].map(|axis| position[axis] - i64::from(glyph.position[axis]));
            if *first_shift.get_or_insert(shift) != shift {
                let remedy = "draw the colours in the same layout as the cells";
                return Err(node.error_at(glyph.at, "this colour does not line up with its cell", remedy));
            }
            let is_plain = glyph.symbol == '?' || (tile == Tile::Triangle && "^v".contains(glyph.symbol));
            colours[cell] = if is_plain { NEUTRAL } else { self.number(&glyph.symbol.to_string()) };
        }
        Ok(colours)
    }
}
