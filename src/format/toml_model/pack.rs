//! Models of `kind = "pack"`.

use super::colours::Palette;
use super::keys::{PACK_KEYS, target_keys};
use super::node::Node;
use super::pieces::Pieces;
use super::sets::Set;
use super::target::Target;
use super::{grid, marks, rules};
use crate::format::{Expect, Model, blocking};
use crate::model::{Error, Grid, Packing};

/// The keys of one puzzle: those of its `[[target]]`, if it has one, and else those at the top of the file.
#[derive(Clone, Copy)]
pub struct Keys<'a> {
    root: Node<'a>,
    own: Option<Node<'a>>,
    /// The target and the pieces may be missing.
    is_sketch: bool,
}

impl<'a> Keys<'a> {
    pub fn alone(root: Node<'a>) -> Self {
        Self { root, own: None, is_sketch: false }
    }

    pub fn of_sketch(self) -> Self {
        Self { is_sketch: true, ..self }
    }

    /// Those of each puzzle of a file.
    pub fn all(root: Node<'a>) -> Result<Vec<Self>, Error> {
        root.fields(PACK_KEYS, &[], "")?;
        let tables = root.peek("target").and_then(Node::list).into_iter().flatten();
        let tables = Vec::from_iter(tables.map(|own| Self { own: Some(own), ..Self::alone(root) }));
        let has_tables = tables.first().and_then(|keys| keys.own).is_some_and(|own| own.value().is_table());
        Ok(if has_tables { tables } else { vec![Self::alone(root)] })
    }

    pub fn get(self, key: &'a str) -> Option<Node<'a>> {
        self.own.and_then(|own| own.peek(key)).or(self.root.peek(key))
    }

    /// The `box` and the picture or list of the target.
    fn outline(self) -> [Option<Node<'a>>; 2] {
        match self.own.map(|own| [own.peek("box"), own.peek("shape")]) {
            None => [self.root.peek("box"), self.root.peek("target")],
            Some([None, None]) => [self.root.peek("box"), None],
            Some(own) => own,
        }
    }
}

pub fn read(keys: Keys<'_>) -> Result<Model, Error> {
    keys.own.map(|own| own.fields(target_keys(), &PACK_KEYS, "[[target]]")).transpose()?;
    let grids: Vec<_> = Grid::ALL.iter().map(|&grid| (grid.name(), grid)).collect();
    let stated = keys.get("grid").map(|stated| stated.keyword("grid", &grids)).transpose()?;
    let sets = keys.get("pieces").map(Set::all).transpose()?.unwrap_or_default();
    let (mut warnings, outline) = (Vec::new(), keys.outline());
    let mut pieces = Pieces::new(grid::tile([keys.get("piece"), outline[1]], stated, &sets)?);
    add_pieces(keys, &sets, &mut pieces, &mut warnings)?;

    let table = keys.own.unwrap_or(keys.root);
    let mut target = Target::read(table, outline, &pieces, &mut warnings)?;
    if target.sites.is_empty() && !keys.is_sketch {
        let key = if keys.own.is_some() { "shape" } else { "target" };
        return Err(table
            .error("the model has no target", format!("add `box = [3, 3, 3]`, say, or a `{key}` picture")));
    }
    target.read_names(keys.get("names"))?;
    target.apply_lists(keys.get("optional"), &pieces, &mut warnings)?;
    let holes = keys
        .get("holes")
        .map(|holes| target.allow_holes(holes, keys.get("optional").is_none()))
        .transpose()?;
    // A placed piece could otherwise lie elsewhere, and leave its own cells empty.
    target.sites.iter_mut().for_each(|site| site.optional &= site.reserved_for.is_none());
    let grid = grid::settle(stated, (&target.sites, target.node), (&pieces, &sets), &mut warnings)?;
    let list = pieces.list.iter().map(|entry| entry.piece.clone()).collect();
    let mut packing = Packing::plain(grid, target.sites.clone(), list);
    (packing.holes, packing.cell_names) = (holes.flatten(), target.cell_names());
    packing.wrap = keys.get("wrap").map_or(Ok([0; 3]), |wrap| target.wrap(wrap, grid))?;
    packing.is_stacked = keys.get("stacked").map_or(Ok(false), |node| grid::is_stacked(node, grid))?;
    let colours = ["colours", "colour_fits", "equal_colours_fit"].map(|key| keys.get(key));
    Palette::apply(&mut packing, &pieces.list, colours, &mut warnings)?;
    marks::apply(&mut packing, &pieces.list, ["matches", "border"].map(|key| keys.get(key)), &mut warnings)?;
    grid::set_motions(
        &mut packing,
        &pieces.list,
        ["rotate", "flip"].map(|key| keys.get(key)),
        &sets,
        &mut warnings,
    )?;
    if grid.is_flat() {
        // A lettered picture may have drawn a flat piece in a later layer.
        packing.pieces.iter_mut().flat_map(|piece| &mut piece.cells).for_each(|cell| cell[2] = 0);
    }
    rules::read_contacts(
        &mut packing,
        &pieces,
        ["on_border", "off_border", "touching", "not_touching"].map(|key| keys.get(key)),
    )?;
    keys.get("one_hole_among").map_or(Ok(()), |node| rules::read_hole_sets(&mut packing, &target, node))?;
    if let Some(node) = keys.get("blocked") {
        let cells = target.cells(node)?.into_iter().map(|(site, _)| target.sites[site].cell).collect();
        blocking::block(&mut packing, &cells).map_err(|error| node.error(error.message(), error.remedy()))?;
    }
    keys.get("symmetric").map_or(Ok(()), |node| rules::read_symmetry(&mut packing, node))?;
    let label = keys.own.and_then(|own| own.peek("name")).map(Node::label).transpose()?;
    Ok(Model { label, ..Model::new(packing, warnings, Expect::default()) })
}

fn add_pieces<'a>(
    keys: Keys<'a>,
    sets: &[Set<'a>],
    pieces: &mut Pieces<'a>,
    warnings: &mut Vec<Error>,
) -> Result<(), Error> {
    match (keys.get("pieces"), keys.get("copies")) {
        (Some(picture), copies) if sets.is_empty() => pieces.add_lettered(picture, copies, warnings)?,
        (None, Some(copies)) => {
            let remedy = "move it below the `[[piece]]` that it is meant for";
            return Err(copies.error("`copies` stands here only beside `pieces`", remedy));
        }
        (_, copies) => pieces.add_sets(sets, copies)?,
    }
    keys.get("piece").map(|tables| pieces.add_tables(tables)).transpose()?;
    if pieces.list.is_empty() && keys.get("piece").is_none() && !keys.is_sketch {
        let remedy = "add `pieces = \"soma\"`, say, or a `[[piece]]` table";
        return Err(keys.root.error("the model has no pieces", remedy));
    }
    pieces.adopt_customary_names();
    pieces.choose([keys.get("only"), keys.get("without")])
}
