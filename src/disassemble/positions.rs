//! The positions that a search has met, in the order in which it met them.

use super::rooms::Offset;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// A table with more room than this is not cleared but dropped, so that small searches stay cheap after a large one.
const SMALL_TABLE: usize = 1 << 10;

/// A position is the offset of each piece from the first. So two that differ by a shift of everything are one.
#[derive(Default)]
pub struct Positions {
    width: usize,
    offsets: Vec<Offset>,
    /// For each position, the one that it was reached from.
    parents: Vec<u32>,
    /// The hash and the number of each.
    numbers: HashTable<(u32, u32)>,
}

impl Positions {
    pub fn restart(&mut self, first: impl Iterator<Item = Offset>) {
        if self.numbers.capacity() > SMALL_TABLE {
            *self = Self::default();
        }
        self.numbers.clear();
        self.parents.clear();
        self.offsets.clear();
        self.offsets.extend(first);
        self.width = self.offsets.len();
        self.keep_last(0);
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    /// The most that it may take before it next grows.
    pub fn bytes(&self) -> usize {
        2 * self.len() * (self.width * size_of::<Offset>() + 20)
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> &[Offset] {
        &self.offsets[number * self.width..][..self.width]
    }

    /// The numbers of the positions on the way from the first to this one.
    pub fn path(&self, last: usize) -> Vec<usize> {
        let earlier = |&number: &usize| (number > 0).then(|| self.parents[number] as usize);
        let mut path: Vec<usize> = std::iter::successors(Some(last), earlier).collect();
        path.reverse();
        path
    }

    /// Adds the position in which some pieces of another have moved, unless it is known. They are given by their ranks.
    #[inline(always)]
    pub fn add(&mut self, parent: usize, moving: impl Iterator<Item = usize>, by: Offset) {
        let end = self.offsets.len();
        self.offsets.extend_from_within(parent * self.width..(parent + 1) * self.width);
        moving.for_each(|rank| self.offsets[end + rank] += by);
        self.keep_last(parent);
    }

    #[inline(always)]
    fn keep_last(&mut self, parent: usize) {
        let (width, number) = (self.width, self.len());
        let (known, last) = self.offsets.split_at_mut(number * width);
        let (first, mut sum, mut weight) = (last[0], 0u64, 0x9e37_79b9_7f4a_7c15_u64);
        for offset in &mut *last {
            *offset -= first;
            sum = sum.wrapping_add(offset.cast_unsigned().wrapping_mul(weight));
            weight = (weight ^ weight.rotate_left(23)).wrapping_add(0xd6e8_feb8_6659_fd93);
        }
        let hash = ((sum ^ sum >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        let spread = |hash: u32| u64::from(hash) * 0x1_0000_0001;
        let is_same =
            |&(its, other): &(u32, u32)| its == hash && known[other as usize * width..][..width] == *last;
        match self.numbers.entry(spread(hash), is_same, |entry| spread(entry.0)) {
            Entry::Occupied(_) => self.offsets.truncate(number * width),
            Entry::Vacant(place) => {
                place.insert((hash, number as u32));
                self.parents.push(parent as u32);
            }
        }
    }
}
