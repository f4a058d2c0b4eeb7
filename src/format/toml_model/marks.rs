//! Labels on the edges and faces of pieces, and which of them match.

use super::node::Node;
use super::pieces::Entry;
use super::shape;
use crate::geometry::{CellIndex, Tile, add, sides};
use crate::model::{Cell, Error, Grid, Mark, Packing};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// Stands for a side without a mark.
const BLANK: &str = "-";
const EXAMPLE: &str = "marks = \"a b - c\"";

/// The label on each side of a piece, by the cell's position and the step across.
type Labels = BTreeMap<(usize, Cell), String>;

/// Reads each piece's `marks`, and the model's `matches` and `border`.
pub fn apply(
    packing: &mut Packing,
    entries: &[Entry<'_>],
    [matches, border]: [Option<Node<'_>>; 2],
    warnings: &mut Vec<Error>,
) -> Result<(), Error> {
    let read = |entry: &Entry<'_>| match entry.marks {
        Some(node) if !Tile::of(packing.grid).has_prisms() => Err(node.error(
            format!("cells of the {} grid have no named sides to mark", packing.grid.name()),
            "use `colours` instead",
        )),
        Some(node) => Reader::new(packing.grid, &entry.piece.cells).read(node),
        None => Ok(Labels::new()),
    };
    let marked: Vec<Labels> = entries.iter().map(read).try_collect()?;
    let used: BTreeSet<&str> = marked.iter().flat_map(Labels::values).map(String::as_str).collect();
    let unused = |name: &str, node: Node<'_>| {
        (!used.contains(name)).then(|| {
            node.error(format!("no piece has the mark `{name}`"), "check its spelling and letter case")
        })
    };
    let pairs = Node::pairs(matches, "matches = [[\"head\", \"tail\"]]")?;
    warnings.extend(pairs.iter().flatten().find_map(|(name, node)| unused(name, *node)));

    let paired = pairs.iter().flatten().map(|(name, _)| name.as_str());
    let names = used.iter().copied().chain(paired).sorted().dedup().collect_vec();
    let number = |name: &str| names.partition_point(|&other| other < name);
    let mut partners = vec![None; names.len()];
    for [a, b] in &pairs {
        for ((name, node), (other, _)) in [(a, b), (b, a)] {
            if partners[number(name)].replace(number(other)).is_some_and(|before| before != number(other)) {
                return Err(node.error(format!("`{name}` has two partners"), "put each label in one pair"));
            }
        }
    }
    if let Some(node) = border {
        let name = node.label()?;
        unused(&name, node).map_or(Ok(()), Err)?;
        packing.border = Some(number(&name));
    }
    for (piece, labels) in packing.pieces.iter_mut().zip(&marked) {
        let marks = labels.iter().map(|(&(cell, toward), name)| Mark { cell, toward, label: number(name) });
        piece.marks = marks.collect();
    }
    packing.partners = partners.iter().enumerate().map(|(label, partner)| partner.unwrap_or(label)).collect();
    packing.labels = names.into_iter().map(str::to_owned).collect();
    Ok(())
}

/// Collects the marks of one piece.
struct Reader<'a> {
    grid: Grid,
    cells: &'a [Cell],
    index: CellIndex,
    labels: Labels,
}

impl<'a> Reader<'a> {
    fn new(grid: Grid, cells: &'a [Cell]) -> Self {
        Self { grid, cells, index: CellIndex::new(cells.iter().copied()), labels: Labels::new() }
    }

    fn read(mut self, node: Node<'_>) -> Result<Labels, Error> {
        let entries = node.list().map_or_else(|| vec![node], Iterator::collect);
        if entries.iter().all(|entry| entry.value().is_table()) {
            entries.into_iter().try_for_each(|table| self.add_table(table))?;
        } else if entries.len() == self.cells.len() {
            entries.into_iter().enumerate().try_for_each(|(cell, row)| self.add_row(cell, row))?;
        } else if self.cells.len() == 1 {
            self.add_row(0, node)?;
        } else {
            let message = format!("there are marks for {} of {} cells", entries.len(), self.cells.len());
            return Err(node.error(message, "list a row for each cell, as in `[\"a - b c\", \"a b c -\"]`"));
        }
        Ok(self.labels)
    }

    /// A label for each side of a cell, or for each of its edges alone.
    fn add_row(&mut self, cell: usize, row: Node<'_>) -> Result<(), Error> {
        let names: Vec<String> = match (row.text().map(str::trim), row.list()) {
            (Some(text), _) if text.contains([' ', '\t', '\n', ',']) => {
                text.replace(',', " ").split_whitespace().map(str::to_owned).collect()
            }
            (Some(text), _) => text.chars().map(String::from).collect(),
            (_, Some(names)) => names.map(Node::label).try_collect()?,
            _ => return Err(row.must_be("a label for each side", EXAMPLE)),
        };
        let sides = sides(self.grid, self.cells[cell]).collect_vec();
        if names.len() != sides.len() && names.len() != Tile::of(self.grid).edges(self.cells[cell]).len() {
            let message = format!("there are {} marks for a cell with {} sides", names.len(), sides.len());
            let order = sides.iter().map(|&(name, _)| name).join(" ");
            return Err(row.error(message, format!("give them in the order `{order}`, with `-` for none")));
        }
        sides.into_iter().zip(names).try_for_each(|((_, step), name)| self.add(cell, step, name, row))
    }

    fn add_table(&mut self, table: Node<'_>) -> Result<(), Error> {
        let [Some(at), Some(side), Some(label)] = table.fields(["cell", "side", "label"], &[], EXAMPLE)?
        else {
            let remedy = "write, for example, `{ cell = [0, 0], side = \"n\", label = \"a\" }`";
            return Err(table.error("a mark needs a `cell`, a `side` and a `label`", remedy));
        };
        let cell = self.index.find(shape::point(at, Tile::of(self.grid))?);
        let cell = cell.ok_or_else(|| at.error("the piece has no such cell", "check its coordinates"))?;
        let (word, sides) = (side.label()?, sides(self.grid, self.cells[cell]));
        let (_, step) =
            sides.clone().find(|(name, _)| name.eq_ignore_ascii_case(&word)).ok_or_else(|| {
                let remedy = format!("its sides are {}", sides.map(|(name, _)| name).join(", "));
                side.error(format!("the cell has no side `{word}`"), remedy)
            })?;
        self.add(cell, step, label.label()?, table)
    }

    fn add(&mut self, cell: usize, step: Cell, name: String, node: Node<'_>) -> Result<(), Error> {
        if name == BLANK || name.is_empty() {
            Ok(())
        } else if self.index.find(add(self.cells[cell], step)).is_some() {
            let message = format!("the mark `{name}` is inside the piece");
            Err(node.error(message, "write `-` for a side between two of its cells"))
        } else if self.labels.insert((cell, step), name).is_some() {
            Err(node.error("this side is marked twice", "keep one mark"))
        } else {
            Ok(())
        }
    }
}
