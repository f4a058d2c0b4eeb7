//! Takes cells out of a target, as today's date or a throw of dice does.

use super::{Expect, Model, suggest};
use crate::geometry::Sites;
use crate::model::{Cell, Error, Packing, Puzzle};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// A blocked cell that was optional uses up one of the holes, and the one of each set that it is in.
pub fn block(packing: &mut Packing, cells: &BTreeSet<Cell>) -> Result<(), Error> {
    let (blocked, rest): (Vec<_>, Vec<_>) =
        packing.target.drain(..).partition(|site| cells.contains(&site.cell));
    if let Some((cell, piece)) = blocked.iter().find_map(|site| Some((site.cell, site.reserved_for?))) {
        let message = format!("piece `{}` is placed on the cell {cell:?}", packing.pieces[piece].name);
        return Err(Error::input(message, "block only free cells"));
    }
    if rest.is_empty() {
        return Err(Error::input("every cell of the target is blocked", "leave some for the pieces"));
    }
    let optional = blocked.iter().filter(|site| site.optional).count() as u32;
    (packing.target, packing.holes) = (rest, packing.holes.map(|most| most.saturating_sub(optional)));
    let is_spent =
        |set: &BTreeSet<Cell>| blocked.iter().any(|site| site.optional && set.contains(&site.cell));
    let (spent, open): (Vec<_>, Vec<_>) =
        std::mem::take(&mut packing.rules.hole_sets).into_iter().partition(is_spent);
    packing.rules.hole_sets = open.iter().map(|set| set - cells).filter(|set| set.len() > 1).collect();
    for site in &mut packing.target {
        site.optional &= !spent.iter().any(|set| set.contains(&site.cell));
    }
    packing.holes = packing.holes.filter(|_| packing.target.iter().any(|site| site.optional));
    Ok(())
}

/// Refuses a target that lacks the symmetry that its solutions must have.
pub fn require_symmetry(packing: &Packing) -> Result<(), Error> {
    Sites::new(packing).required_symmetry(packing).map(drop).map_err(|lacking| {
        let message = format!("the target has no {} symmetry, so no solution can have it", lacking.name());
        Error::input(message, "choose another motion for `symmetric`, or change the target")
    })
}

/// The cell with this name, in any letter case if only one has it.
pub fn named_cell(names: &BTreeMap<String, Cell>, name: &str) -> Result<Cell, Error> {
    let alike =
        || names.iter().filter(|(other, _)| other.to_lowercase() == name.to_lowercase()).exactly_one().ok();
    names.get(name).or_else(|| Some(alike()?.1)).copied().ok_or_else(|| {
        let remedy = match suggest::nearest(name, names.keys().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None if names.is_empty() => {
                "give the model `names`, or write the cell as `[x, y]` or `[x, y, z]`".into()
            }
            None => "use one of the model's `names`, or write the cell as `[x, y]` or `[x, y, z]`".into(),
        };
        Error::input(format!("no cell is named `{name}`"), remedy)
    })
}

/// The names in a text. Spaces and commas part them.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty())
}

/// The cells of a list such as `Jan 25 [3,4]`.
fn listed(packing: &Packing, list: &str) -> Result<Vec<Cell>, Error> {
    let names = packing.cell_names.iter().map(|(&cell, name)| (name.clone(), cell)).collect();
    let mut cells = Vec::new();
    for (part, number) in list.split(['[', ']']).zip(0..) {
        if number % 2 == 0 {
            cells.extend(words(part).map(|name| named_cell(&names, name)).collect::<Result<Vec<_>, _>>()?);
            continue;
        }
        cells.push(match words(part).map(str::parse).collect::<Result<Vec<i32>, _>>().as_deref() {
            Ok(&[x, y]) => [x, y, 0],
            Ok(&[x, y, z]) => [x, y, z],
            _ => {
                return Err(Error::input(
                    format!("`[{part}]` is not a cell"),
                    "write a cell as `[x, y]` or `[x, y, z]`",
                ));
            }
        });
    }
    Ok(cells)
}

impl Model {
    /// The model without some cells of its target, such as `"Jan 25"` or `"[0, 0] [3, 4]"`. It expects no counts.
    ///
    /// ```
    /// use tenfold::{Model, Solver};
    ///
    /// let today = Model::builtin("calendar")?.block("Oct 6")?;
    /// assert_eq!(Solver::new().count(&today.puzzle)?.complete()?.raw, 7u32.into());
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is no packing, or a cell is not a free one of its target, or is given twice.
    pub fn block(self, cells: &str) -> Result<Self, Error> {
        let Puzzle::Packing(packing) = &self.puzzle else {
            return Err(Error::input(
                "only a packing has cells to block",
                "give a model with pieces and a target",
            ));
        };
        let (cells, mut packing) = (listed(packing, cells)?, Packing::clone(packing));
        let free: BTreeSet<Cell> = packing.target().collect();
        if let Some(cell) =
            cells.iter().find(|cell| !free.contains(*cell)).or(cells.iter().duplicates().next())
        {
            let message = format!("the cell {cell:?} is blocked twice, or is not in the target");
            return Err(Error::input(message, "give each cell of the target at most once"));
        }
        block(&mut packing, &cells.into_iter().collect())?;
        require_symmetry(&packing)?;
        Ok(Self { puzzle: packing.into(), expect: Expect::default(), ..self })
    }
}
