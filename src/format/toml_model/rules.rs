//! The rules of a packing: its border, which pieces touch, where holes may be, and symmetry.

use super::node::Node;
use super::pieces::Pieces;
use super::target::Target;
use crate::format::blocking::require_symmetry;
use crate::model::{Error, Packing, Symmetric};

/// Reads `on_border`, `off_border`, `touching` and `not_touching`.
pub fn read_contacts(
    packing: &mut Packing,
    pieces: &Pieces<'_>,
    nodes: [Option<Node<'_>>; 4],
) -> Result<(), Error> {
    let [on_border, off_border, touching, not_touching] = nodes;
    let contradiction = |node: Node<'_>| node.error("another rule says the opposite", "keep one of the two");
    for (node, must) in
        [(on_border, true), (off_border, false)].into_iter().filter_map(|(node, must)| Some((node?, must)))
    {
        let named = match node.value().as_bool() {
            Some(is_all) => (0..packing.pieces.len()).filter(|_| is_all).map(|piece| (piece, node)).collect(),
            None => pieces.named(node)?,
        };
        for (piece, node) in named {
            if packing.pieces[piece].on_border.replace(must) == Some(!must) {
                return Err(contradiction(node));
            }
        }
    }
    for (node, must) in [(touching, true), (not_touching, false)] {
        for [(one, node), (other, other_node)] in Node::pairs(node, "touching = [[\"L\", \"P\"]]")? {
            let (one, other) = (pieces.find(&one, node)?, pieces.find(&other, other_node)?);
            if packing.rules.contacts.insert([one.min(other), one.max(other)], must) == Some(!must) {
                return Err(contradiction(node));
            }
        }
    }
    Ok(())
}

/// Reads `one_hole_among`.
pub fn read_hole_sets(packing: &mut Packing, target: &Target<'_>, node: Node<'_>) -> Result<(), Error> {
    for set in node
        .list()
        .ok_or_else(|| node.must_be("a list of lists of cells", "one_hole_among = [\"Feb 30\"]"))?
    {
        let cells = target.cells(set)?;
        if cells.len() < 2 {
            return Err(set.error("a set needs at least two cells", "list the cells of each set together"));
        }
        packing.rules.hole_sets.insert(cells.into_iter().map(|(site, _)| target.sites[site].cell).collect());
    }
    Ok(())
}

/// Reads `symmetric`.
pub fn read_symmetry(packing: &mut Packing, node: Node<'_>) -> Result<(), Error> {
    let known =
        Vec::from_iter(Symmetric::NAMED.into_iter().filter(|(_, one)| one.matrix(packing.grid).is_some()));
    if node.value().is_bool() {
        let names = itertools::join(known.iter().map(|(name, _)| format!("\"{name}\"")), ", ");
        return Err(
            node.error("`symmetric` must say in which way", format!("give one of {names}, or a list"))
        );
    }
    for name in node.list().map_or_else(|| vec![node], Iterator::collect) {
        packing.rules.symmetric.insert(name.keyword("motion", &known)?);
    }
    require_symmetry(packing).map_err(|error| node.error(error.message(), error.remedy()))
}
