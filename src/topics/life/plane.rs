//! Small numbers on the axes of the start, stored by bit in 8x8 tiles. Only tiles in use take room.

use crate::model::life::LifeRule;
use crate::model::{Cell, Limit};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Is told the bytes in use, and may stop the work.
pub type Watch<'a> = &'a dyn Fn(usize) -> Result<(), Limit>;

/// A tile's layer, row and column.
type Key = [i64; 3];

/// Enough for a count of 2^32 + 1, and its carry.
const MOST_BITS: usize = 34;
/// The cells or tiles that are handled between two looks at the limits.
const BETWEEN_POLLS: usize = 1 << 14;
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A number for each cell. Live cells are a plane of one-bit numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plane {
    keys: Vec<Key>,
    /// For each tile, one word for each bit of the numbers.
    words: Vec<u64>,
}

fn locate([x, y, z]: [i64; 3]) -> (Key, u64) {
    ([z, y >> 3, x >> 3], 1 << ((y & 7) * 8 + (x & 7)))
}

fn poll(index: usize, watch: Watch<'_>, bytes: usize) -> Result<(), Limit> {
    if (index + 1).is_multiple_of(BETWEEN_POLLS) { watch(bytes) } else { Ok(()) }
}

impl Plane {
    pub fn of(cells: &[Cell], watch: Watch<'_>) -> Result<Self, Limit> {
        let mut tiles = FxHashMap::<Key, u64>::default();
        for (index, cell) in cells.iter().enumerate() {
            poll(index, watch, 2 * tiles.capacity() * size_of::<(Key, u64)>())?;
            let (key, bit) = locate(cell.map(i64::from));
            *tiles.entry(key).or_default() |= bit;
        }
        let (keys, words) = tiles.into_iter().sorted_unstable().unzip();
        Ok(Self { keys, words })
    }

    pub fn tiles(&self) -> usize {
        self.keys.len()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.keys.capacity() * size_of::<Key>() + self.words.capacity() * size_of::<u64>()
    }

    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn layers(&self) -> impl Iterator<Item = i64> {
        self.keys.iter().map(|key| key[0]).dedup()
    }

    pub fn contains(&self, cell: [i64; 3]) -> bool {
        let (key, bit) = locate(cell);
        self.tile(key, 1).is_some_and(|tile| tile[0] & bit != 0)
    }

    /// The live cells as x, y and z, tile by tile.
    pub fn cells(&self) -> impl Iterator<Item = [i64; 3]> {
        self.keys.iter().zip(&self.words).flat_map(|(&[z, y, x], &word)| {
            (0..64)
                .filter(move |bit| word >> bit & 1 == 1)
                .map(move |bit| [x * 8 + bit % 8, y * 8 + bit / 8, z])
        })
    }

    fn tile(&self, key: Key, bits: usize) -> Option<&[u64]> {
        self.keys.binary_search(&key).ok().map(|index| &self.words[index * bits..][..bits])
    }

    fn push(&mut self, key: Key, tile: &[u64]) {
        if tile.iter().any(|&word| word != 0) {
            self.keys.push(key);
            self.words.extend(tile);
        }
    }
}

/// Sums of planes, which stop at the first number that the rule cannot tell from larger ones.
///
/// A sum counts the cell itself among its neighbours.
#[derive(Clone, Debug)]
pub struct Arithmetic {
    rule: LifeRule,
    cap: u64,
    bits: usize,
    is_layered: bool,
}

impl Arithmetic {
    pub fn new(rule: &LifeRule, is_layered: bool) -> Self {
        let cap = u64::from(rule.largest_count()) + 2;
        Self { rule: rule.clone(), cap, bits: cap.ilog2() as usize + 1, is_layered }
    }

    /// For each cell, the live cells in the square or cube around it.
    pub fn blur(&self, alive: &Plane, watch: Watch<'_>) -> Result<Plane, Limit> {
        let widened = alive.words.iter().flat_map(|&word| std::iter::once(word).pad_using(self.bits, |_| 0));
        let counts = Plane { keys: alive.keys.clone(), words: widened.collect() };
        (usize::from(!self.is_layered)..3)
            .try_fold(counts, |counts, axis| self.blur_along(&counts, axis, watch))
    }

    fn blur_along(&self, counts: &Plane, axis: usize, watch: Watch<'_>) -> Result<Plane, Limit> {
        let moved = |mut key: Key, by: i64| {
            key[axis] += by;
            key
        };
        let near = |by| counts.keys.iter().map(move |&key| moved(key, by));
        let mut blurred = Plane::default();
        for (index, key) in near(-1).merge(near(0)).merge(near(1)).dedup().enumerate() {
            poll(index, watch, blurred.bytes())?;
            let tiles = [-1, 0, 1].map(|by| counts.tile(moved(key, by), self.bits));
            let words = |bit: usize| tiles.map(|tile| tile.map_or(0, |tile| tile[bit]));
            let mut sum = [0; MOST_BITS];
            for side in 0..3 {
                self.add_to(&mut sum, |bit| shifted(words(bit), axis)[side]);
            }
            blurred.push(key, &sum[..self.bits]);
        }
        Ok(blurred)
    }

    pub fn add(&self, a: &Plane, b: &Plane, watch: Watch<'_>) -> Result<Plane, Limit> {
        let mut total = Plane::default();
        for (index, &key) in a.keys.iter().merge(&b.keys).dedup().enumerate() {
            poll(index, watch, total.bytes())?;
            let mut sum = [0; MOST_BITS];
            for tile in [a, b].into_iter().filter_map(|plane| plane.tile(key, self.bits)) {
                self.add_to(&mut sum, |bit| tile[bit]);
            }
            total.push(key, &sum[..self.bits]);
        }
        Ok(total)
    }

    fn add_to(&self, sum: &mut [u64; MOST_BITS], term: impl Fn(usize) -> u64) {
        let sum = &mut sum[..self.bits];
        let mut carry = 0;
        for (bit, word) in sum.iter_mut().enumerate() {
            let term = term(bit);
            (*word, carry) = (*word ^ term ^ carry, (*word & term) | (carry & (*word ^ term)));
        }
        let full = carry | at_least(sum, self.cap);
        for (bit, word) in sum.iter_mut().enumerate() {
            *word = if self.cap >> bit & 1 == 1 { *word | full } else { *word & !full };
        }
    }

    /// The live cells of the next generation.
    pub fn decide(&self, alive: &Plane, sums: &Plane, watch: Watch<'_>) -> Result<Plane, Limit> {
        let mut next = Plane::default();
        for (index, (&key, sum)) in sums.keys.iter().zip(sums.words.chunks(self.bits)).enumerate() {
            poll(index, watch, next.bytes())?;
            let within = |ranges: &[(u32, u32)], itself: u64| {
                let from = |count: u32, more: u64| at_least(sum, u64::from(count) + itself + more);
                ranges.iter().fold(0, |mask, &(low, high)| mask | (from(low, 0) & !from(high, 1)))
            };
            let was = alive.tile(key, 1).map_or(0, |tile| tile[0]);
            next.push(key, &[(was & within(&self.rule.survival, 1)) | (!was & within(&self.rule.birth, 0))]);
        }
        Ok(next)
    }
}

/// What each cell of the middle tile has before it on an axis, on it, and after it.
fn shifted([before, own, after]: [u64; 3], axis: usize) -> [u64; 3] {
    match axis {
        0 => [before, own, after],
        1 => [own << 8 | before >> 56, own, own >> 8 | after << 56],
        _ => [
            (own << 1 & !LEFT_COLUMN) | (before >> 7 & LEFT_COLUMN),
            own,
            (own & !LEFT_COLUMN) >> 1 | (after & LEFT_COLUMN) << 7,
        ],
    }
}

/// The cells of a tile whose number is at least `bound`, which fits in the tile's bits.
fn at_least(tile: &[u64], bound: u64) -> u64 {
    tile.iter()
        .enumerate()
        .fold(!0, |mask, (bit, word)| if bound >> bit & 1 == 1 { mask & word } else { mask | word })
}
