//! Writes a packing for BurrTools, or says why it cannot be expressed there.

use super::MOST_COLOURS;
use super::voxels::{GRIDS, Voxels};
use crate::geometry::{Bounds, IDENTITY, Lattice, Shape, Tile, subtract};
use crate::model::{Cell, Error, NEUTRAL, Packing, Piece};
use flate2::{Compression, write::GzEncoder};
use itertools::Itertools;
use std::io::Write;

/// A shape is written as its whole box, one character to a voxel.
const MOST_VOXELS: u128 = 100_000_000;

/// The bytes of a gzipped file with one problem, whose assemblies are the packing's raw solutions.
pub fn write(packing: &Packing, description: Option<&str>) -> Result<Vec<u8>, Error> {
    let number = GRIDS.iter().position(|voxels| voxels.tile == Tile::of(packing.grid));
    let number = number.ok_or_else(|| lacks("grid of hexagons"))?;
    check_pieces(packing)?;
    let xml = document(&with_reservations_as_colours(packing)?, number, description.unwrap_or_default())?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    let written = packed.write_all(xml.as_bytes()).and_then(|()| packed.finish());
    written.map_err(|error| Error::internal(format!("cannot compress the file: {error}")))
}

fn lacks(what: impl std::fmt::Display) -> Error {
    Error::input(format!("BurrTools has no {what}"), "export to .toml or .dlx instead")
}

fn check_pieces(packing: &Packing) -> Result<(), Error> {
    if !packing.is_plain() {
        return Err(lacks("joined ends, rules, or pieces that do not rotate"));
    }
    let lattice = Lattice::of(packing.grid);
    for piece @ Piece { name, .. } in &packing.pieces {
        let look = |before| Shape::canonical(piece, before, lattice.turns(), lattice);
        if !piece.marks.is_empty() {
            return Err(lacks(format!("marks on edges or faces, as piece `{name}` has")));
        }
        if piece.cost.is_some() {
            return Err(lacks(format!("costs, as piece `{name}` has")));
        }
        if !piece.flip && look(&IDENTITY) != look(&lattice.reflections()[0]) {
            return Err(lacks(format!("one-sided pieces, and would turn piece `{name}` over")));
        }
    }
    Ok(())
}

/// Gives each piece that is placed in advance a colour that only its cells take, and all else another.
fn with_reservations_as_colours(packing: &Packing) -> Result<Packing, Error> {
    let mut coloured = packing.clone();
    let reserved = packing.target.iter().filter_map(|site| site.reserved_for).counts();
    if reserved.is_empty() {
        return Ok(coloured);
    }
    if colours(packing).next().is_some() {
        return Err(lacks("way to place a piece in advance among coloured cells"));
    }
    let colour = |holder: Option<usize>| holder.map_or(1, |piece| piece as u32 + 2);
    for (index, piece) in coloured.pieces.iter_mut().enumerate() {
        let room = reserved.get(&index);
        if room.is_some_and(|&room| room as u64 != piece.cells.len() as u64 * u64::from(piece.max)) {
            return Err(lacks(format!("way to place only some copies of piece `{}` in advance", piece.name)));
        }
        piece.colours.fill(colour(room.map(|_| index)));
    }
    for site in &mut coloured.target {
        if site.optional && site.reserved_for.is_some() {
            return Err(lacks("way to reserve a cell that may stay empty"));
        }
        site.colour = colour(site.reserved_for.take());
    }
    coloured.colour_fits = coloured.target.iter().map(|site| (site.colour, site.colour)).collect();
    Ok(coloured)
}

fn colours(packing: &Packing) -> impl Iterator<Item = u32> {
    let on_pieces = packing.pieces.iter().flat_map(|piece| piece.colours.iter().copied());
    on_pieces.chain(packing.target.iter().map(|site| site.colour)).filter(|&colour| colour != NEUTRAL)
}

fn document(packing: &Packing, grid: usize, description: &str) -> Result<String, Error> {
    let voxels = GRIDS[grid];
    let palette = colours(packing).unique().sorted().collect_vec();
    if palette.len() > MOST_COLOURS as usize {
        return Err(lacks(format!(
            "more than {MOST_COLOURS} colours, and the puzzle needs {}",
            palette.len()
        )));
    }
    let position = |colour: u32| palette.binary_search(&colour).ok();
    let token = |state: char, colour: u32| (state, position(colour).map(|position| position + 1));

    let mut xml =
        format!("<?xml version=\"1.0\"?>\n<puzzle version=\"2\">\n <gridType type=\"{grid}\"/>\n <colors>\n");
    for index in 0..palette.len() {
        let [red, green, blue] = [3, 1, 2].map(|step| 255 - (index * 53 * step + 85 * (3 - step)) % 256);
        xml += &format!("  <color red=\"{red}\" green=\"{green}\" blue=\"{blue}\"/>\n");
    }
    xml += " </colors>\n <shapes>\n";
    let mut room = MOST_VOXELS;
    for piece in &packing.pieces {
        let cells = piece.cells.iter().zip(&piece.colours).map(|(&cell, &colour)| (cell, token('#', colour)));
        xml += &shape(&piece.name, cells, voxels, &mut room)?;
    }
    let sites = packing.target.iter();
    let sites = sites.map(|site| (site.cell, token(if site.optional { '+' } else { '#' }, site.colour)));
    xml += &shape("Target", sites, voxels, &mut room)?;

    xml += &format!(" </shapes>\n <problems>\n  <problem state=\"0\"{}>\n   <shapes>\n", hole_cap(packing)?);
    let names = packing.pieces.iter().flat_map(|piece| piece.groups.keys()).unique();
    let names = names.sorted_by_key(|name| (name.len(), *name)).collect_vec();
    for (id, Piece { min, max, cells, groups, .. }) in packing.pieces.iter().enumerate() {
        // BurrTools sets a slot aside for every copy. The range stays one, or it would ignore `maxHoles`.
        let most = (*max).min(((packing.target.len() / cells.len()) as u32).max(min.saturating_add(1)));
        let copies =
            if min == max { format!("count=\"{min}\"") } else { format!("min=\"{min}\" max=\"{most}\"") };
        let numbered = names.iter().zip(1..).filter_map(|(&name, number)| Some((number, *groups.get(name)?)));
        let child = |(number, count): (u32, u32)| {
            format!("<group group=\"{number}\" count=\"{}\"/>", count.min(most))
        };
        let end = match numbered.collect_vec()[..] {
            [] => "/>".to_owned(),
            [(number, Piece::ANY)] => format!(" group=\"{number}\"/>"),
            ref several => format!(">{}</shape>", several.iter().copied().map(child).join("")),
        };
        xml += &format!("    <shape id=\"{id}\" {copies}{end}\n");
    }
    xml += &format!("   </shapes>\n   <result id=\"{}\"/>\n   <bitmap>\n", packing.pieces.len());
    for (piece, result) in packing.colour_fits.iter().filter_map(|&(a, b)| position(a).zip(position(b))) {
        xml += &format!("    <pair piece=\"{piece}\" result=\"{result}\"/>\n");
    }
    let comment = escaped(description)?;
    Ok(xml + &format!("   </bitmap>\n  </problem>\n </problems>\n <comment>{comment}</comment>\n</puzzle>\n"))
}

/// The `maxHoles` attribute, which BurrTools heeds only if some piece has a range.
fn hole_cap(packing: &Packing) -> Result<String, Error> {
    let Some(cap) = packing.holes else { return Ok(String::new()) };
    if packing.pieces.iter().all(|piece| piece.min == piece.max) {
        let volume = packing.pieces.iter().map(|piece| piece.cells.len() as u64 * u64::from(piece.min)).sum();
        let holes = (packing.target.len() as u64).saturating_sub(volume);
        let optional = packing.target.iter().filter(|site| site.optional).count() as u64;
        if holes > cap.into() && holes <= optional {
            return Err(lacks(format!(
                "cap on holes when every count is fixed: the pieces leave {holes}, and the cap is {cap}"
            )));
        }
    }
    Ok(format!(" maxHoles=\"{cap}\""))
}

/// A `voxel` element. Each cell comes with its state and its colour's number.
fn shape(
    name: &str,
    cells: impl Iterator<Item = (Cell, (char, Option<usize>))>,
    voxels: Voxels,
    room: &mut u128,
) -> Result<String, Error> {
    let cells = cells.map(|(cell, token)| (voxels.voxel(cell), token)).collect_vec();
    let mut bounds = Bounds::of(cells.iter().map(|&(voxel, _)| voxel));
    bounds.low = voxels.corner(bounds.low);
    let [width, height, depth] = bounds.size().map(|side| side as usize);
    *room = room.checked_sub(width as u128 * height as u128 * depth as u128).ok_or_else(|| {
        let message = format!("the boxes round the shapes hold more than {MOST_VOXELS} voxels");
        Error::input(message, "move the cells closer together, or export to .toml")
    })?;
    let slots = cells.into_iter().map(|(voxel, token)| {
        let [x, y, z] = subtract(voxel, bounds.low).map(|offset| offset as usize);
        ((z * height + y) * width + x, token)
    });
    let (mut text, mut next) = (String::new(), 0);
    for (slot, (state, colour)) in slots.sorted_unstable() {
        text.extend(std::iter::repeat_n('_', slot - next).chain([state]));
        text.extend(colour.map(|colour| colour.to_string()));
        next = slot + 1;
    }
    text.extend(std::iter::repeat_n('_', width * height * depth - next));
    let name = escaped(name)?;
    Ok(format!(
        "  <voxel x=\"{width}\" y=\"{height}\" z=\"{depth}\" name=\"{name}\" type=\"0\">{text}</voxel>\n"
    ))
}

fn escaped(text: &str) -> Result<String, Error> {
    let escape = |letter: char| match letter {
        '&' => Ok("&amp;".to_owned()),
        '<' => Ok("&lt;".to_owned()),
        '>' => Ok("&gt;".to_owned()),
        '"' => Ok("&quot;".to_owned()),
        '\t' | '\n' | '\r' => Ok(format!("&#{};", u32::from(letter))),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => Err(Error::input(
            format!("XML cannot hold the character {} in `{text}`", letter.escape_unicode()),
            "remove it from the name or the description",
        )),
        _ => Ok(letter.to_string()),
    };
    text.chars().map(escape).collect()
}
