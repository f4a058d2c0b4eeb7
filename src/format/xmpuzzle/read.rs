//! Reads the problems of a BurrTools file. Stored solutions and counts are ignored.

use super::MOST_COLOURS;
use super::voxels::{GRIDS, Voxels};
use super::xml::{self, Element, Fault};
use crate::format::model::Puzzles;
use crate::format::{Expect, Model};
use crate::model::{Error, NEUTRAL, Packing, Piece, Site, limits};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

/// A piece or a target, which problems share.
struct Shape {
    name: String,
    sites: Vec<Site>,
}

/// A shape's fault matters only to the problems that use it.
type Shapes = [Result<Rc<Shape>, Fault>];

/// A shape with its fewest and most copies, and its groups.
type StatedPiece = (Rc<Shape>, u32, u32, BTreeMap<String, u32>);

struct Problem {
    name: Option<String>,
    pieces: Vec<StatedPiece>,
    target: Rc<Shape>,
    holes: Option<u32>,
    colour_fits: BTreeSet<(u32, u32)>,
}

struct File {
    voxels: Voxels,
    comment: Option<String>,
    problems: Vec<Result<Problem, Fault>>,
}

pub fn read(text: String) -> Result<Puzzles<'static>, Error> {
    // XML allows nothing before its declaration, but editors leave blank lines there.
    let margin = text.len() - text.trim_start().len();
    let lines_above = text[..margin].matches('\n').count();
    let file = {
        let document = xml::parse(&text[margin..]).map_err(|error| error.below(lines_above))?;
        file(Element(document.root_element()))
    };
    let place = move |Fault(error, offset)| error.at(&text, margin + offset);
    let File { voxels, comment, problems } = file.map_err(&place)?;
    Ok(Box::new(problems.into_iter().map(move |problem| {
        let problem = problem.map_err(&place)?;
        let model = Model::new(problem.packing(voxels), Vec::new(), Expect::default());
        Ok(Model { label: problem.name, description: comment.clone(), ..model })
    })))
}

fn file(root: Element) -> Result<File, Fault> {
    if !root.is("puzzle") {
        return Err(root.fault("this XML is not a BurrTools puzzle", "give an .xmpuzzle file"));
    }
    let version = root.required("version")?;
    if !matches!(version, 1 | 2) {
        let message = format!("the file has version {version} of BurrTools' format");
        return Err(root.fault(message, "save it with BurrTools 0.7, which writes version 2"));
    }
    let voxels = grid(root)?;
    let has_colours = root.listed("colors", "color").next().is_some();
    let shapes = root.listed("shapes", "voxel").enumerate();
    let mut room = limits::CELLS;
    let shapes: Vec<_> =
        shapes.map(|(id, voxel)| shape(voxel, id, voxels, has_colours, &mut room).map(Rc::new)).collect();
    let problems: Vec<_> = root.listed("problems", "problem").map(|node| problem(node, &shapes)).collect();
    if problems.is_empty() {
        let remedy = "in BurrTools' Puzzle tab, add a problem and choose its result and pieces";
        return Err(root.fault("the file holds no problem", remedy));
    }
    let comment = root.children("comment").next().map(|comment| comment.text().trim().to_owned());
    Ok(File { voxels, comment: comment.filter(|comment| !comment.is_empty()), problems })
}

fn grid(root: Element) -> Result<Voxels, Fault> {
    let mut grids = root.children("gridType");
    let Some(grid) = grids.next() else { return Ok(GRIDS[0]) };
    if let Some(second) = grids.next() {
        return Err(second.damage("the file has a second `gridType`"));
    }
    let number = grid.required("type")?;
    let remedy =
        "the grids of BurrTools 0.7 are read: cubes, prisms, spheres, rhombic, and tetrahedra with octahedra";
    GRIDS
        .get(number as usize)
        .copied()
        .ok_or_else(|| grid.fault(format!("the grid of type {number} is unknown"), remedy))
}

/// Reads a `voxel` element, and takes its cells from `room`.
fn shape(
    node: Element,
    id: usize,
    voxels: Voxels,
    has_colours: bool,
    room: &mut usize,
) -> Result<Shape, Fault> {
    let name = node.attribute("name").map_or_else(|| format!("S{}", id + 1), str::to_owned);
    let damage = |what: String| Err(node.damage(format!("shape `{name}` {what}")));
    let size = [node.required("x")?, node.required("y")?, node.required("z")?];
    let longest = limits::COORDINATE as u32 / 3;
    if size.iter().any(|&side| side > longest) {
        return damage(format!("is more than {longest} voxels long"));
    }
    if let Some(encoding) = node.number("type")?.filter(|&encoding| encoding != 0) {
        return damage(format!("has the unknown type {encoding}"));
    }
    let (text, [width, height, depth]) = (node.text(), size.map(u128::from));
    let found = text.bytes().filter(|byte| b"_#+".contains(byte)).count();
    if let Some(stray) =
        text.chars().find(|&c| !"_#+".contains(c) && !c.is_ascii_digit() && !c.is_whitespace())
    {
        return damage(format!("has `{stray}`, which is none of `#`, `+` and `_`"));
    }
    if found as u128 != width * height * depth {
        return damage(format!("lists {found} voxels for a box of {width}x{height}x{depth}"));
    }
    let Some(left) = room.checked_sub(text.bytes().filter(|byte| b"#+".contains(byte)).count()) else {
        return damage(format!("brings the file to more than {} cells", limits::CELLS));
    };
    *room = left;

    let mut colours = text.split(['_', '#', '+']).map(str::trim);
    if colours.next().is_some_and(|before| !before.is_empty()) {
        return damage("begins with a colour instead of a voxel".into());
    }
    let (mut sites, width, height) = (Vec::new(), width as usize, height as usize);
    for (slot, (state, digits)) in text.matches(['_', '#', '+']).zip(colours).enumerate() {
        let colour = if digits.is_empty() { Some(NEUTRAL) } else { digits.parse().ok() };
        let Some(colour) = colour.filter(|&colour| colour <= MOST_COLOURS) else {
            return damage(format!("has a colour that is not a number up to {MOST_COLOURS}"));
        };
        if state != "_" {
            let voxel = [slot % width, slot / width % height, slot / width / height].map(|at| at as i32);
            let colour = if has_colours { colour } else { NEUTRAL };
            let Some(cell) = voxels.cell(voxel) else {
                return damage(format!(
                    "fills the voxel {voxel:?}, which is no cell of the {} grid",
                    voxels.tile.layered().name()
                ));
            };
            sites.push(Site { optional: state == "+", colour, ..Site::plain(cell) });
        }
    }
    Ok(Shape { name, sites })
}

fn problem(node: Element, shapes: &Shapes) -> Result<Problem, Fault> {
    let filled =
        |user: Element, shape: &Result<Rc<Shape>, Fault>| match shape.clone()? {
            shape if shape.sites.is_empty() => Err(user
                .fault(format!("shape `{}` is empty", shape.name), "draw it, or take it out of the problem")),
            shape => Ok(shape),
        };
    let no_target =
        || node.fault("the problem has no result", "in BurrTools' Puzzle tab, set the shape to build");
    let result = node.children("result").next().ok_or_else(no_target)?;
    let target = filled(result, shapes.get(result.required("id")? as usize).ok_or_else(no_target)?)?;

    let (mut pieces, mut cells) = (Vec::new(), 0);
    for entry in node.listed("shapes", "shape") {
        let id = entry.required("id")?;
        let shape = shapes.get(id as usize).ok_or_else(|| entry.damage(format!("there is no shape {id}")))?;
        let (min, max) = match (entry.number("count")?, entry.number("min")?, entry.number("max")?) {
            (Some(count), ..) => (count, count),
            (None, Some(min), Some(max)) => (min, max),
            _ => (1, 1),
        };
        if min > max {
            return Err(entry.damage(format!("`min` is {min}, above the `max` of {max}")));
        }
        if max == 0 && shape.as_ref().is_ok_and(|shape| shape.sites.is_empty()) {
            continue;
        }
        let shape = filled(entry, shape)?;
        if max > 0 && shape.sites.iter().any(|site| site.optional) {
            let message = format!("piece `{}` has variable voxels", shape.name);
            return Err(entry.fault(
                message,
                "only the result may have them; in BurrTools' Entities tab, make them fixed or empty",
            ));
        }
        cells += shape.sites.len();
        if cells > limits::CELLS {
            return Err(
                entry.fault(format!("the pieces have more than {} cells", limits::CELLS), "use fewer")
            );
        }
        pieces.push((shape, min, max, groups(entry)?));
    }
    if pieces.is_empty() {
        return Err(node.fault("the problem has no pieces", "add them in BurrTools' Puzzle tab"));
    }
    let colour = |pair: Element, side| pair.required(side).map(|index| index.saturating_add(1));
    let pairs =
        node.listed("bitmap", "pair").map(|pair| Ok((colour(pair, "piece")?, colour(pair, "result")?)));
    let colour_fits = pairs.collect::<Result<_, Fault>>()?;
    // BurrTools heeds the cap only if the number of pieces can vary.
    let holes = node.number("maxHoles")?.filter(|_| pieces.iter().any(|(_, min, max, _)| min < max));
    Ok(Problem { name: node.attribute("name").map(str::to_owned), pieces, target, holes, colour_fits })
}

/// The attribute puts all copies in a group, and each child some. Group 0 is none.
fn groups(entry: Element) -> Result<BTreeMap<String, u32>, Fault> {
    let whole = entry.number("group")?.map(|group| Ok((group, Piece::ANY)));
    let some = entry.children("group").map(|child| Ok((child.required("group")?, child.required("count")?)));
    let all: BTreeMap<u32, u32> = whole.into_iter().chain(some).collect::<Result<_, Fault>>()?;
    Ok(all
        .into_iter()
        .filter(|&(group, most)| group > 0 && most > 0)
        .map(|(group, most)| (group.to_string(), most))
        .collect())
}

impl Problem {
    fn packing(&self, voxels: Voxels) -> Packing {
        let mut names = HashSet::new();
        let pieces = self.pieces.iter().zip(1..).map(|((shape, min, max, groups), position)| {
            let mut name = shape.name.clone();
            while !names.insert(name.clone()) {
                name = format!("{name}-{position}");
            }
            let (cells, colours) = shape.sites.iter().map(|site| (site.cell, site.colour)).unzip();
            Piece { colours, min: *min, max: *max, groups: groups.clone(), ..Piece::plain(name, cells) }
        });
        let plain = Packing::plain(voxels.tile.layered(), self.target.sites.clone(), pieces.collect());
        Packing { holes: self.holes, colour_fits: self.colour_fits.clone(), ..plain }
    }
}
