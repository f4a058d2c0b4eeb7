//! A large layer, divided into bins that each fit in the cache.

use super::key::Key;
use super::layer::Layer;
use super::merger::hash;
use super::steps::{Field, Steps};
use itertools::Itertools;

/// The states by which a key is judged.
const SAMPLE: usize = 1024;

/// Some states of a layer. Those that lack the next step's guard come first, so each move reads only its own kind.
#[derive(Default)]
pub struct Bin {
    pub layer: Layer,
    pub uncovered: usize,
    /// While it is being filled, the states between `uncovered` and this are still to come.
    covered_from: usize,
}

impl Bin {
    /// Makes room for exactly so many states like those of `model`.
    pub fn prepare(&mut self, model: &Layer, states: usize) {
        let (records, len) = (&mut self.layer.records, states * model.record_words());
        // Memory that is new to the process is slow, so a little slack lets the next layers use this again.
        if !(len..=len + len / 4).contains(&records.capacity()) {
            *records = Vec::new();
            records.reserve_exact(len + len / 16);
        }
        records.resize(len, 0);
        (self.layer.words, self.layer.limbs) = (model.words, model.limbs);
        (self.uncovered, self.covered_from) = (0, states);
    }

    #[inline(always)]
    pub fn put(&mut self, record: &[u64], guard: Field) {
        let is_covered = record[guard.word] & guard.mask != 0;
        self.covered_from -= usize::from(is_covered);
        let index = std::hint::select_unpredictable(is_covered, self.covered_from, self.uncovered);
        self.uncovered += usize::from(!is_covered);
        self.layer.records[index * record.len()..][..record.len()].copy_from_slice(record);
    }
}

pub struct Bins {
    pub bins: Vec<Bin>,
    pub key: Key,
    /// Bins that are no longer needed, for their memory.
    pub spare: Vec<Bin>,
}

impl Bins {
    /// One bin, with a key that holds for no step.
    pub fn new(layer: Layer) -> Self {
        Self { bins: vec![Bin { layer, ..Bin::default() }], key: Key::default(), spare: Vec::new() }
    }

    pub fn into_layer(self) -> Layer {
        drop(self.spare);
        let len: usize = self.bins.iter().map(|bin| bin.layer.records.len()).sum();
        let mut layers = self.bins.into_iter().map(|bin| bin.layer);
        let mut whole = layers.next().expect("there is always a bin");
        whole.records.reserve_exact(len - whole.records.len());
        layers.for_each(|layer| whole.records.extend(layer.records));
        whole
    }

    pub fn states(&self) -> usize {
        self.bins.iter().map(|bin| bin.layer.len()).sum()
    }

    pub fn record_words(&self) -> usize {
        self.bins[0].layer.record_words()
    }

    /// The size of the bin that a state is in, on average.
    pub fn crowding(&self) -> usize {
        let squares: u64 = self.bins.iter().map(|bin| (bin.layer.len() as u64).pow(2)).sum();
        (squares / self.states().max(1) as u64) as usize
    }

    /// Moves on to the next layer.
    pub fn replace(&mut self, mut bins: Vec<Bin>) {
        let limbs = bins.iter().map(|bin| bin.layer.limbs).max().unwrap_or(0);
        for Bin { layer, .. } in &mut bins {
            (layer.limbs..limbs).for_each(|_| layer.widen());
        }
        let old = std::mem::replace(&mut self.bins, bins);
        self.spare.extend(old.into_iter().filter(|bin| bin.layer.bytes() > 0));
        self.spare.truncate(self.bins.len());
    }

    /// Sorts the states into new bins of about `size` each, for `step` and those after it. Refuses if the crowding
    /// would be more than `most`.
    pub fn sort(&mut self, steps: &Steps, step: usize, size: usize, most: usize) -> bool {
        let (states, sample) = (self.states(), self.sample());
        let crowding = |key: &Key| {
            let bins = sample.iter().map(|state| key.bin(state.iter().copied())).sorted_unstable();
            let pairs: usize = bins.dedup_with_count().map(|(count, _)| count * (count - 1)).sum();
            (states as u64 * pairs as u64 / sample.len().pow(2) as u64) as usize
        };
        let bins = states.div_ceil(size).next_power_of_two();
        let key = Key::choose(steps, step, bins, |key| crowding(key) <= 2 * size);
        if crowding(&key) > most {
            return false;
        }
        let records = || self.bins.iter().flat_map(|bin| bin.layer.records.chunks_exact(self.record_words()));
        let mut sizes = vec![0; bins];
        records().for_each(|record| sizes[key.bin(record.iter().copied())] += 1);
        let mut sorted = std::mem::take(&mut self.spare);
        sorted.resize_with(bins, Bin::default);
        sorted.iter_mut().zip(sizes).for_each(|(bin, size)| bin.prepare(&self.bins[0].layer, size));
        let guard = steps.steps[step].guard.unwrap_or_default();
        let records =
            self.bins.iter().flat_map(|bin| bin.layer.records.chunks_exact(bin.layer.record_words()));
        records.for_each(|record| sorted[key.bin(record.iter().copied())].put(record, guard));
        let is_alike = self.bins.len() == bins;
        self.key = key;
        self.replace(sorted);
        self.spare.retain(|_| is_alike);
        true
    }

    fn sample(&self) -> Vec<&[u64]> {
        let states = self.states();
        let places = (0..SAMPLE.min(4 * states) as u64).map(|draw| (hash(&[draw]) % states as u64) as usize);
        let (mut bin, mut before) = (0, 0);
        let state_at = |place| {
            while place >= before + self.bins[bin].layer.len() {
                (bin, before) = (bin + 1, before + self.bins[bin].layer.len());
            }
            self.bins[bin].layer.get(place - before).0
        };
        places.sorted_unstable().map(state_at).collect()
    }
}
