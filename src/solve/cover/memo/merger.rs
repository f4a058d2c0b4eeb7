//! Builds a layer, merging states that are equal in full.

use super::layer::Layer;

/// A table of up to this many slots is in the cache. It is kept sparse, so that few probes need a second slot.
const CACHED_SLOTS: usize = 1 << 16;

#[derive(Default)]
pub struct Merger {
    layer: Layer,
    /// A table with linear probing. A slot is 0, or has a state's index plus 1 below some bits of its hash.
    slots: Vec<u32>,
    len: usize,
    /// The length at which the table grows.
    full: usize,
    padded: Vec<u64>,
}

impl Merger {
    /// Starts the layer after `source`, in the memory of one that is no longer needed.
    pub fn start(&mut self, source: &Layer, mut spare: Layer) {
        spare.records.clear();
        self.layer = Layer { words: source.words, limbs: source.limbs, records: spare.records };
        self.len = 0;
        let slots = (4 * source.len()).clamp(16, CACHED_SLOTS).max(source.len());
        self.clear_slots(slots.next_power_of_two());
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The memory that the layer may need before long, since its tables grow by doubling.
    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.len, self.layer.record_words())
    }

    /// The same for so many states.
    pub fn bytes_for(states: usize, record_words: usize) -> usize {
        states * (2 * 8 * record_words + 18)
    }

    #[inline(always)] // A caller that knows the lengths gets code without loops over them.
    pub fn add(&mut self, state: &[u64], count: &[u64]) {
        if count.len() == self.layer.limbs {
            self.add_even(state, count)
        } else {
            self.add_uneven(state, count)
        }
    }

    /// For a count with as many limbs as the others.
    #[inline(always)]
    fn add_even(&mut self, state: &[u64], count: &[u64]) {
        let (size, mask) = (state.len() + count.len(), self.slots.len() - 1);
        let (mut place, tag) = place_and_tag(state, mask);
        while self.slots[place] != 0 {
            // This is beyond the mask unless the tags are equal.
            let index = (self.slots[place] ^ tag) as usize - 1;
            if index < mask {
                let (known, sums) = self.layer.records[index * size..][..size].split_at_mut(state.len());
                if known.iter().zip(state).all(|(a, b)| a == b) {
                    if add_limbs(sums, count) {
                        self.layer.widen();
                        self.layer.records[index * (size + 1) + size] = 1;
                    }
                    return;
                }
            }
            place = (place + 1) & mask;
        }
        self.len += 1;
        self.slots[place] = tag | self.len as u32;
        // A record is too short to repay a call that copies it.
        state.iter().for_each(|&word| self.layer.records.push(word));
        count.iter().for_each(|&limb| self.layer.records.push(limb));
        if self.len == self.full {
            self.grow();
        }
    }

    #[cold]
    fn add_uneven(&mut self, state: &[u64], count: &[u64]) {
        while self.layer.limbs < count.len() {
            self.layer.widen();
        }
        let mut padded = std::mem::take(&mut self.padded);
        count.clone_into(&mut padded);
        padded.resize(self.layer.limbs, 0);
        self.add_even(state, &padded);
        self.padded = padded;
    }

    #[cold]
    fn grow(&mut self) {
        self.clear_slots(2 * self.slots.len());
        let mask = self.slots.len() - 1;
        for index in 0..self.len {
            let (mut place, tag) = place_and_tag(self.layer.get(index).0, mask);
            while self.slots[place] != 0 {
                place = (place + 1) & mask;
            }
            self.slots[place] = tag | (index + 1) as u32;
        }
    }

    fn clear_slots(&mut self, slots: usize) {
        if !(slots..=CACHED_SLOTS.max(4 * slots)).contains(&self.slots.capacity()) {
            self.slots = Vec::new();
        }
        self.slots.clear();
        self.slots.resize(slots, 0);
        self.full = if slots < CACHED_SLOTS { slots / 2 } else { slots / 4 * 3 };
    }

    pub fn finish(&mut self) -> Layer {
        std::mem::take(&mut self.layer)
    }
}

/// Says whether the sum needs another limb.
#[inline(always)]
fn add_limbs(sums: &mut [u64], count: &[u64]) -> bool {
    let mut carry = 0;
    for (sum, &limb) in sums.iter_mut().zip(count) {
        let total = u128::from(*sum) + u128::from(limb) + carry;
        (*sum, carry) = (total as u64, total >> 64);
    }
    carry != 0
}

#[inline(always)]
fn place_and_tag(state: &[u64], mask: usize) -> (usize, u32) {
    let hash = hash(state);
    (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32))
}

#[inline(always)]
pub fn hash(state: &[u64]) -> u64 {
    state.iter().fold(0, |hash, &word| {
        let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}
