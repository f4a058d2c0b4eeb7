//! The different states after some step, each with the number of ways to reach it.

use num_bigint::BigUint;

/// Each record is the words of a state, then the limbs of its count, lowest first.
#[derive(Clone, Default)]
pub struct Layer {
    pub(super) words: usize,
    pub(super) limbs: usize,
    pub(super) records: Vec<u64>,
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
    pub(super) fn widen(&mut self) {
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
