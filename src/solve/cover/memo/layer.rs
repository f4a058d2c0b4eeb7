//! The different states after some step, each with the number of ways to reach it.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use num_bigint::BigUint;

/// Each record is the words of a state, then the limbs of its count, lowest first.
#[derive(Clone, Default)]
pub struct Layer {
    words: usize,
    limbs: usize,
    records: Vec<u64>,
}

impl Layer {
    /// The empty state, reached in one way.
    pub fn first(words: usize) -> Self {
        Self { words, limbs: 1, records: std::iter::repeat_n(0, words).chain([1]).collect() }
    }

    /// The layer that has these records, if they are whole ones.
    pub fn of(words: usize, limbs: usize, records: Vec<u64>) -> Option<Self> {
        (limbs > 0 && records.len().is_multiple_of(words.checked_add(limbs)?)).then_some(Self {
            words,
            limbs,
            records,
        })
    }

    pub fn words(&self) -> usize {
        self.words
    }

    pub fn records(&self) -> &[u64] {
        &self.records
    }

    pub fn len(&self) -> usize {
        self.records.len() / (self.words + self.limbs)
    }

    pub fn record_words(&self) -> usize {
        self.words + self.limbs
    }

    pub fn bytes(&self) -> usize {
        self.records.capacity() * 8
    }

    /// A state and its count.
    #[inline(always)]
    pub fn get(&self, index: usize) -> (&[u64], &[u64]) {
        let size = self.words + self.limbs;
        self.records[index * size..][..size].split_at(self.words)
    }

    pub fn count(&self, index: usize) -> BigUint {
        BigUint::new(self.get(index).1.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
    }

    /// Forgets the first states, and frees their memory.
    pub fn drop_first(&mut self, states: usize) {
        self.records.drain(..states * (self.words + self.limbs));
        self.records.shrink_to_fit();
    }

    /// Gives every count one more limb.
    #[cold]
    fn widen(&mut self) {
        let (states, size) = (self.len(), self.words + self.limbs);
        self.records.reserve_exact(states);
        self.records.resize(states * (size + 1), 0);
        for index in (0..states).rev() {
            self.records.copy_within(index * size..(index + 1) * size, index * (size + 1));
            self.records[index * (size + 1) + size] = 0;
        }
        self.limbs += 1;
    }
}

/// Builds a layer, merging states that are equal in full.
#[derive(Default)]
pub struct Merger {
    layer: Layer,
    index: HashTable<u32>,
}

impl Merger {
    /// Starts the layer after `source`, in the memory of one that is no longer needed.
    pub fn start(&mut self, source: &Layer, mut spare: Layer) {
        spare.records.clear();
        self.layer = Layer { words: source.words, limbs: source.limbs, records: spare.records };
        self.index.clear();
        if self.index.capacity() > 8 * source.len() {
            self.index = HashTable::new();
        }
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// The memory that the layer may need before long, since its tables grow by doubling.
    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.index.len(), self.layer.record_words())
    }

    /// The same for so many states.
    pub fn bytes_for(states: usize, record_words: usize) -> usize {
        states * (2 * 8 * record_words + 18)
    }

    #[inline(always)]
    pub fn add(&mut self, state: &[u64], count: &[u64]) {
        let (layer, next) = (&mut self.layer, self.index.len() as u32);
        while layer.limbs < count.len() {
            layer.widen();
        }
        let is_equal = |&known: &u32| layer.get(known as usize).0.iter().zip(state).all(|(a, b)| a == b);
        let size = layer.words + layer.limbs;
        match self.index.entry(hash(state), is_equal, |&known| hash(layer.get(known as usize).0)) {
            Entry::Vacant(place) => {
                place.insert(next);
                let limbs = (0..layer.limbs).map(|limb| count.get(limb).copied().unwrap_or(0));
                state.iter().copied().chain(limbs).for_each(|word| layer.records.push(word));
            }
            Entry::Occupied(place) => {
                let (index, mut carry) = (*place.get() as usize, 0);
                for (limb, sum) in layer.records[index * size..][layer.words..size].iter_mut().enumerate() {
                    let total = u128::from(*sum) + u128::from(count.get(limb).copied().unwrap_or(0)) + carry;
                    (*sum, carry) = (total as u64, total >> 64);
                }
                if carry != 0 {
                    layer.widen();
                    layer.records[index * (size + 1) + size] = 1;
                }
            }
        }
    }

    pub fn finish(&mut self) -> Layer {
        std::mem::take(&mut self.layer)
    }
}

#[inline(always)]
pub fn hash(state: &[u64]) -> u64 {
    state.iter().fold(0, |hash, &word| {
        let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}
