//! Writes a packing as a model file that reads back as the same packing.

use super::VERSION;
use super::balls::pyramid;
use crate::geometry::{Tile, sides};
use crate::model::{Cell, Grid, NEUTRAL, Packing, Piece, Rules, Site, limits};
use itertools::Itertools;
use std::collections::BTreeSet;

/// Lists are broken, and layers stacked, past this column.
const PAGE_WIDTH: usize = 100;
/// A picture may have this many positions per cell, beyond [`SMALL_PICTURE`].
const POSITIONS_PER_CELL: i64 = 8;
const SMALL_PICTURE: i64 = 200;

/// The model file. Cells keep their coordinates and their order, so saved answers still check.
pub fn write(packing: &Packing, description: Option<&str>) -> String {
    let grid = packing.grid.name();
    // What the first version can say is written in it, so that older programs read it.
    let is_new = !Tile::of(packing.grid).has_prisms()
        || !packing.is_plain()
        || packing.is_stacked
        || !packing.cell_names.is_empty()
        || packing.pieces.iter().any(|piece| {
            !piece.groups.is_empty() || piece.tag.is_some() || own_flip(packing, piece).is_some()
        });
    let mut lines = vec![format!("version = {}", if is_new { VERSION } else { 1 })];
    lines.extend(description.map(|words| format!("description = {}", quoted(words))));
    lines.push(format!("grid = \"{grid}\""));
    lines.extend(shared_flip(packing).map(|flip| format!("flip = {flip}")));
    lines.extend(packing.is_stacked.then(|| "stacked = true".to_owned()));
    write_target(packing, &mut lines);
    write_matches(packing, &mut lines);
    lines.extend(packing.pieces.is_empty().then(|| "piece = []".to_owned()));
    write_rules(packing, &mut lines);
    let reserved = packing.target.iter().filter_map(|site| Some((site.reserved_for?, site.cell)));
    let reserved = reserved.into_group_map();
    for (index, piece) in packing.pieces.iter().enumerate() {
        write_piece(packing, piece, &mut lines);
        lines.extend(
            reserved.get(&index).map(|cells| format!("placed = {}", coordinates(packing.grid, cells))),
        );
    }
    lines.join("\n") + "\n"
}

/// What the reader assumes of a piece on a flat grid.
fn flips_by_default(piece: &Piece) -> bool {
    piece.rotate && piece.marks.is_empty()
}

/// The `flip` of the whole model, if the pieces agree and need one.
fn shared_flip(packing: &Packing) -> Option<bool> {
    let flip = packing.pieces.iter().map(|piece| piece.flip).all_equal_value().ok()?;
    (packing.grid.is_flat() && !(flip && packing.pieces.iter().all(flips_by_default))).then_some(flip)
}

fn own_flip(packing: &Packing, piece: &Piece) -> Option<bool> {
    (packing.grid.is_flat() && piece.flip != flips_by_default(piece) && shared_flip(packing).is_none())
        .then_some(piece.flip)
}

fn write_rules(packing: &Packing, lines: &mut Vec<String>) {
    let Rules { contacts, symmetric, hole_sets } = &packing.rules;
    let name = |piece: usize| quoted(&packing.pieces[piece].name);
    let on_border =
        |must| packing.pieces.iter().positions(|piece| piece.on_border == Some(must)).map(name).collect();
    let pairs = |must| {
        let pairs = contacts.iter().filter(|rule| *rule.1 == must);
        pairs.map(|(pair, _)| format!("[{}]", pair.map(name).join(", "))).collect()
    };
    let sets = hole_sets.iter().map(|set| coordinates(packing.grid, &Vec::from_iter(set.iter().copied())));
    let lists: [(_, Vec<String>); 6] = [
        ("on_border", on_border(true)),
        ("off_border", on_border(false)),
        ("touching", pairs(true)),
        ("not_touching", pairs(false)),
        ("symmetric", symmetric.iter().map(|one| quoted(one.name())).collect()),
        ("one_hole_among", sets.collect()),
    ];
    let lists = lists.into_iter().filter(|(_, values)| !values.is_empty());
    lines.extend(lists.map(|(key, values)| format!("{key} = {}", list(values))));

    let period = Tile::of(packing.grid).tiling().period;
    let joined = (0..3).filter(|&axis| packing.wrap[axis] > 0);
    let mut lengths =
        joined.map(|axis| format!("{} = {}", ["x", "y", "z"][axis], packing.wrap[axis] / period[axis]));
    lines.extend(packing.wraps().then(|| format!("wrap = {{ {} }}", lengths.join(", "))));
    lines.extend((!packing.cell_names.is_empty()).then(|| "\n[names]".to_owned()));
    let names = packing.cell_names.iter().sorted_by_key(|&(&[x, y, z], _)| [z, y, x]);
    lines.extend(names.map(|(&cell, name)| format!("{} = {}", quoted(name), point(packing.grid, cell))));
}

fn write_target(packing: &Packing, lines: &mut Vec<String>) {
    let (grid, tile) = (packing.grid, Tile::of(packing.grid));
    let cells = packing.target().collect_vec();
    let optional = packing.target.iter().filter(|site| site.optional).map(|site| site.cell).collect_vec();
    // A `?` does not show which way a triangle points.
    let draws_optional = !optional.is_empty() && tile != Tile::Triangle;
    let symbol = |site: &Site| if site.optional && draws_optional { '?' } else { tile.symbol(site.cell) };
    let drawn = picture(tile, &cells, packing.target.iter().map(symbol));
    let is_optional_drawn = draws_optional && drawn.is_some();
    lines.push(match box_size(tile, &cells).filter(|_| !is_optional_drawn) {
        Some(size) => format!("box = {}", point(grid, size)),
        None => format!("target = {}", drawn.unwrap_or_else(|| coordinates(grid, &cells))),
    });
    // Without an empty list, `holes` would make every cell optional.
    if !is_optional_drawn && (!optional.is_empty() || packing.holes.is_some_and(|most| most > 0)) {
        lines.push(format!("optional = {}", coordinates(grid, &optional)));
    }
    lines.extend(packing.holes.map(|most| format!("holes = {most}")));
    lines.extend(colours(tile, &cells, &packing.target.iter().map(|site| site.colour).collect_vec()));
}

fn write_matches(packing: &Packing, lines: &mut Vec<String>) {
    let on_pieces = packing.pieces.iter().flat_map(|piece| piece.colours.iter().copied());
    let fits = packing.colour_fits.iter().filter(|&&(a, b)| a != NEUTRAL && b != NEUTRAL);
    let used: BTreeSet<u32> = packing.target.iter().map(|site| site.colour).chain(on_pieces).collect();
    let equal_fit =
        used.iter().all(|&colour| colour == NEUTRAL || packing.colour_fits.contains(&(colour, colour)));
    lines.extend((!equal_fit).then(|| "equal_colours_fit = false".to_owned()));
    let fits = fits.filter(|(a, b)| !(equal_fit && a == b && used.contains(a)));
    let fits = fits.map(|(a, b)| format!("[{a}, {b}]")).collect_vec();
    lines.extend((!fits.is_empty()).then(|| format!("colour_fits = {}", list(fits))));

    let label = |label: usize| quoted(&packing.labels[label]);
    let pairs = packing.partners.iter().enumerate().filter(|&(a, &b)| a < b);
    let pairs = pairs.map(|(a, &b)| format!("[{}, {}]", label(a), label(b))).collect_vec();
    lines.extend((!pairs.is_empty()).then(|| format!("matches = {}", list(pairs))));
    lines.extend(packing.border.map(|border| format!("border = {}", label(border))));
}

fn write_piece(packing: &Packing, piece: &Piece, lines: &mut Vec<String>) {
    let (grid, tile) = (packing.grid, Tile::of(packing.grid));
    lines.push(format!("\n[[piece]]\nname = {}", quoted(&piece.name)));
    lines.extend(match (piece.min, piece.max) {
        (1, 1) => None,
        (min, max) if min == max => Some(format!("copies = {min}")),
        (0, Piece::ANY) => Some("copies = \"any\"".to_owned()),
        (min, max) if max as usize > limits::CELLS => Some(format!("copies = \"{min}..\"")),
        (min, max) => Some(format!("copies = \"{min}..{max}\"")),
    });
    lines.extend(piece.tag.as_ref().map(|tag| format!("tag = {}", quoted(tag))));
    lines.extend((!piece.rotate).then(|| "rotate = false".to_owned()));
    lines.extend(own_flip(packing, piece).map(|flip| format!("flip = {flip}")));
    lines.extend(piece.cost.map(|cost| format!("cost = {cost}")));
    let copies = |most: u32| if most == Piece::ANY { quoted("any") } else { most.to_string() };
    lines.extend(match piece.groups.iter().collect_vec()[..] {
        [] => None,
        [(name, &Piece::ANY)] => Some(format!("group = {}", quoted(name))),
        ref all => {
            let mut entries = all.iter().map(|&(name, &most)| format!("{} = {}", quoted(name), copies(most)));
            Some(format!("group = {{ {} }}", entries.join(", ")))
        }
    });
    let drawn = picture(tile, &piece.cells, piece.cells.iter().map(|&cell| tile.symbol(cell)));
    lines.push(format!("shape = {}", drawn.unwrap_or_else(|| coordinates(grid, &piece.cells))));
    lines.extend(colours(tile, &piece.cells, &piece.colours));
    let marks = piece.marks.iter().map(|mark| {
        let cell = piece.cells[mark.cell];
        let (side, _) = sides(grid, cell).find(|side| side.1 == mark.toward).expect("a mark is on a side");
        let label = quoted(&packing.labels[mark.label]);
        format!("{{ cell = {}, side = \"{side}\", label = {label} }}", point(grid, cell))
    });
    lines.extend((!piece.marks.is_empty()).then(|| format!("marks = {}", list(marks.collect()))));
}

fn colours(tile: Tile, cells: &[Cell], colours: &[u32]) -> Option<String> {
    let highest = colours.iter().copied().max().filter(|&highest| highest != NEUTRAL)?;
    let symbol = |&colour: &u32| char::from_digit(colour, 10).filter(|_| colour != NEUTRAL).unwrap_or('-');
    let word = |&colour: &u32| if colour == NEUTRAL { "\"-\"".to_owned() } else { colour.to_string() };
    let drawn = picture(tile, cells, colours.iter().map(symbol)).filter(|_| highest < 10);
    Some(format!("colours = {}", drawn.unwrap_or_else(|| list(colours.iter().map(word).collect()))))
}

fn box_size(tile: Tile, cells: &[Cell]) -> Option<Cell> {
    let size = tile.block_ending(*cells.last()?);
    tile.block(size).eq(cells.iter().copied()).then_some(size)
}

/// A picture in quotes, if a small one gives these very cells in this order.
fn picture(tile: Tile, cells: &[Cell], symbols: impl Iterator<Item = char>) -> Option<String> {
    let mut positions = cells.iter().map(|&cell| tile.position(cell)).collect_vec();
    // The reader takes either parity of columns.
    let shift = match (tile, positions.iter().map(|position| position[0]).min()?) {
        (Tile::Hex, -1) => 1,
        (Tile::Triangle, 1..) => -1,
        _ => 0,
    };
    positions.iter_mut().for_each(|position| position[0] += shift);
    let size = [0, 1, 2].map(|axis| positions.iter().map(|position| position[axis] + 1).max().unwrap_or(0));
    let room = (SMALL_PICTURE + POSITIONS_PER_CELL * cells.len() as i64).min(limits::CELLS as i64 / 4);
    let is_exact = positions.iter().flatten().all(|&coordinate| coordinate >= 0)
        && positions.is_sorted_by_key(|&[x, y, z]| [z, y, x]);
    let whole = positions.iter().map(|position| position.map(|along| along as i32)).collect_vec();
    let would_be_centred =
        tile == Tile::Sphere && is_exact && pyramid(&whole).is_some_and(|centred| centred != whole);
    if !is_exact || would_be_centred || size.into_iter().fold(1, i64::saturating_mul) > room {
        return None;
    }
    let [width, height, depth] = size.map(|side| side as usize);
    let mut rows = vec![vec!['.'; width]; height * depth];
    for (position, symbol) in positions.into_iter().zip(symbols) {
        let [x, y, z] = position.map(|coordinate| coordinate as usize);
        rows[z * height + y][x] = symbol;
    }
    let rows = rows.into_iter().map(String::from_iter).collect_vec();
    let text = if depth * (width + 3) <= PAGE_WIDTH {
        (0..height).map(|y| rows[y..].iter().step_by(height).join(" | ")).join("\n")
    } else {
        rows.chunks(height).map(|layer| layer.join("\n")).join("\n\n")
    };
    Some(if text.contains('\n') { format!("'''\n{text}'''") } else { format!("\"{text}\"") })
}

fn point(grid: Grid, [x, y, z]: Cell) -> String {
    if grid.is_flat() { format!("[{x}, {y}]") } else { format!("[{x}, {y}, {z}]") }
}

fn coordinates(grid: Grid, cells: &[Cell]) -> String {
    list(cells.iter().map(|&cell| point(grid, cell)).collect())
}

fn list(values: Vec<String>) -> String {
    let widths = values.iter().map(|value| value.len() + 2);
    if widths.clone().sum::<usize>() <= PAGE_WIDTH {
        return format!("[{}]", values.join(", "));
    }
    let per_line = (PAGE_WIDTH / widths.max().unwrap_or(1)).max(1);
    format!("[\n{}\n]", values.chunks(per_line).map(|line| format!("  {},", line.join(", "))).join("\n"))
}

/// A TOML string. Spaces at its ends are escaped, since the reader trims bare ones.
pub fn quoted(text: &str) -> String {
    let spell = |(at, letter): (usize, char)| match letter {
        '"' | '\\' => format!("\\{letter}"),
        ' ' if at > 0 && at + 1 < text.len() => letter.to_string(),
        _ if letter.is_ascii_graphic() || letter.is_alphanumeric() => letter.to_string(),
        '\0'..='\u{ffff}' => format!("\\u{:04x}", u32::from(letter)),
        _ => format!("\\U{:08x}", u32::from(letter)),
    };
    format!("\"{}\"", text.char_indices().map(spell).collect::<String>())
}
