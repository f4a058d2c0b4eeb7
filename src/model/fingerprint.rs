//! Hashes by which a stored file tells whether it belongs to a puzzle. Files hold them, so they must never change.

use super::{Cover, Grid, Packing, Program, Puzzle, Rule, Rules};
use itertools::Itertools;
use sha2::{Digest, Sha256};
use std::sync::Arc;

pub(crate) type Fingerprint = [u8; 32];

impl Puzzle {
    /// That of its matrix, unless it forbids loops: no matrix tells how the lines run within a sticker.
    pub(crate) fn fingerprint(&self, matrix: &Cover) -> Fingerprint {
        match self {
            Self::Snake(snake) if !snake.loops => {
                let mut hash = Sha256::new_with_prefix(matrix.fingerprint());
                let stickers = snake.cubies.iter().flat_map(|cubie| &cubie.stickers);
                stickers.for_each(|sticker| hash.update(format!("{sticker} ")));
                hash.finalize().into()
            }
            _ => matrix.fingerprint(),
        }
    }

    /// Covers what a matrix does not tell, but a listing depends on: the symmetries, and all that an answer shows.
    pub(crate) fn statement_fingerprint(&self) -> Fingerprint {
        match self {
            Self::Cover(cover) => of_names(cover.colours.iter()),
            Self::Program(program) => of_names(&program.names),
            Self::Packing(packing) => {
                let groups = packing.pieces.iter().map(|piece| {
                    piece.groups.iter().map(|(name, most)| format!("{} {name} {most}", name.len())).join(" ")
                });
                let parts = [of_words(packing.words()), of_names(&packing.labels), of_names(groups)];
                joined(&parts[..2 + usize::from(packing.must_come_apart)])
            }
            Self::Stack(stack) => {
                let faces = stack.cubes.as_flattened().iter();
                of_names(faces.map(|&colour| &stack.colours[colour]))
            }
            Self::Snake(snake) => {
                let cubies = snake.cubies.iter();
                of_names(cubies.map(|cubie| format!("{} {}", cubie.name, cubie.stickers.iter().join(" "))))
            }
        }
    }
}

impl Program {
    /// The SHA-256 of the domains and the rows, in order. Names and the objective are left out.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let domains = self.domains.iter().flat_map(|&(min, max)| [min, max]);
        let rows = self.rows.iter().flat_map(|row| {
            let terms = row.terms.iter().flat_map(|&(variable, coefficient)| [variable as i64, coefficient]);
            [row.min.unwrap_or(i64::MIN), row.max.unwrap_or(i64::MAX), row.terms.len() as i64]
                .into_iter()
                .chain(terms)
        });
        let numbers = std::iter::once(self.domains.len() as i64).chain(domains).chain(rows);
        of_words(numbers.flat_map(|number| [number as u32, (number >> 32) as u32]))
    }
}

impl Cover {
    /// The SHA-256 of the rules and the options, in order. Names and costs are left out.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let rules = self.items.iter().flat_map(|item| {
            let (min, max) = item.rule.bounds();
            [u32::from(item.rule == Rule::Secondary), min, max]
        });
        let options = self.options().flat_map(|entries| {
            let pairs = entries
                .iter()
                .flat_map(|entry| [entry.item.0, entry.colour.map_or(0, |colour| colour.index() as u32 + 1)]);
            std::iter::once(entries.len() as u32).chain(pairs)
        });
        of_words(std::iter::once(self.items.len() as u32).chain(rules).chain(options))
    }
}

impl Packing {
    /// All of it but the names and the costs.
    fn words(&self) -> impl Iterator<Item = u32> {
        let grid = match self.grid {
            Grid::Square => 0,
            Grid::Cube => 1,
            Grid::Hex => 2,
            Grid::Triangle => 3,
            Grid::HexLayers => 4,
            Grid::TriangleLayers => 5,
            Grid::Sphere => 6,
            Grid::Rhombic => 7,
            Grid::TetraOcta => 8,
        };
        let from_one = |index: Option<usize>| index.map_or(0, |index| index as u32 + 1);
        let sites = self.target.iter().flat_map(move |site| {
            let [x, y, z] = site.cell.map(i32::cast_unsigned);
            [x, y, z, site.optional.into(), site.colour, from_one(site.reserved_for)]
        });
        let pieces = self.pieces.iter().flat_map(|piece| {
            let cells = piece.cells.iter().zip(&piece.colours).flat_map(|(cell, &colour)| {
                let [x, y, z] = cell.map(i32::cast_unsigned);
                [x, y, z, colour]
            });
            let marks = piece.marks.iter().flat_map(|mark| {
                let [x, y, z] = mark.toward.map(i32::cast_unsigned);
                [mark.cell as u32, x, y, z, mark.label as u32]
            });
            let sizes = [piece.cells.len() as u32, piece.marks.len() as u32];
            [piece.min, piece.max, u32::from(piece.flip) + 2 * u32::from(!piece.rotate)]
                .into_iter()
                .chain(sizes)
                .chain(cells)
                .chain(marks)
        });
        let borders = self.pieces.iter().map(|piece| piece.on_border.map_or(2, u32::from));
        let Rules { contacts, symmetric, hole_sets } = &self.rules;
        let contacts =
            contacts.iter().flat_map(|(&[one, other], &must)| [one as u32, other as u32, must.into()]);
        let holes =
            hole_sets.iter().flatten().chain([&self.wrap]).flatten().map(|along| along.cast_unsigned());
        let rules = borders.chain(contacts).chain(symmetric.iter().map(|&one| one as u32)).chain(holes);
        let is_plain = self.is_plain();
        [grid, self.target.len() as u32]
            .into_iter()
            .chain(sites)
            .chain(pieces)
            .chain(rules.filter(move |_| !is_plain))
    }
}

/// The SHA-256 of the number of rotations, and then the images of each symmetry in turn.
pub(crate) fn of_symmetries(rotations: usize, symmetries: &[Arc<Vec<u32>>]) -> Fingerprint {
    of_words(
        std::iter::once(rotations as u32).chain(symmetries.iter().flat_map(|images| images.iter().copied())),
    )
}

pub(crate) fn joined(parts: &[Fingerprint]) -> Fingerprint {
    Sha256::digest(parts.as_flattened()).into()
}

/// Each word is four bytes, from the lowest.
pub(crate) fn of_words(words: impl Iterator<Item = u32>) -> Fingerprint {
    let mut hash = Sha256::new();
    words.for_each(|word| hash.update(word.to_le_bytes()));
    hash.finalize().into()
}

fn of_names(names: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Fingerprint {
    let mut hash = Sha256::new();
    for name in names {
        hash.update(name);
        hash.update([0]);
    }
    hash.finalize().into()
}
