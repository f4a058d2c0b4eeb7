//! Builds one bin of the next layer, from the one bin that each move takes there.

use super::bins::Bin;
use super::layer::Layer;
use super::merger::Merger;
use super::moves::Effect;
use super::routes::Routes;
use super::steps::Steps;
use crate::model::Limit;
use crate::solve::settings::Settings;
use std::sync::Mutex;

/// The states that are tested at a time. They are then still in the first cache when they are merged.
const BATCH: usize = 512;

/// Calls `$function` with `$words` and `$limbs` last, as constants if they are usual ones. It then has no loops over
/// a record.
macro_rules! with_sizes {
    ($function:expr, $words:expr, $limbs:expr, $($argument:expr),*) => {
        match ($words, $limbs) {
            (1, 1) => $function($($argument),*, 1, 1),
            (1, 2) => $function($($argument),*, 1, 2),
            (1, 3) => $function($($argument),*, 1, 3),
            (1, 4) => $function($($argument),*, 1, 4),
            (2, 1) => $function($($argument),*, 2, 1),
            (2, 2) => $function($($argument),*, 2, 2),
            (words, limbs) => $function($($argument),*, words, limbs),
        }
    };
}

/// Why a bin was not built.
pub enum Refusal {
    Limit(Limit),
    TooLarge,
}

/// What all bins of a step share.
pub struct Job<'a> {
    pub steps: &'a Steps,
    pub step: usize,
    pub routes: &'a Routes,
    pub spare: Mutex<Vec<Bin>>,
    /// The most that a thread's merger may take.
    pub most_bytes: usize,
    pub limits: &'a Settings,
}

/// One thread's tables, apart from the cache lines of the next one's.
#[derive(Default)]
#[repr(align(128))]
pub struct Gatherer {
    merger: Merger,
    merged: Layer,
    effects: Vec<Effect>,
    next: Vec<u64>,
    picks: Vec<u16>,
    /// The states that were tested since the limits were.
    unpolled: usize,
}

impl Gatherer {
    /// The bin that follows the one at `place` in `group`, and the number of states that were merged into it.
    pub fn gather(&mut self, job: &Job, group: &[Bin], place: usize) -> Result<(Bin, u64), Refusal> {
        let (model, mut added) = (&group[place].layer, 0);
        let (words, limbs, size) = (model.words, model.limbs, model.record_words());
        self.merger.start(model, std::mem::take(&mut self.merged));
        self.next.resize(words, 0);
        self.picks.resize(BATCH, 0);
        for &(shift, option) in &job.routes.moves {
            let Bin { layer, uncovered, .. } = &group[place ^ shift];
            let records = match (job.steps.steps[job.step].guard, option) {
                (None, _) => &layer.records[..],
                (Some(_), None) => &layer.records[uncovered * size..],
                (Some(_), Some(_)) => &layer.records[..uncovered * size],
            };
            let is_simple = job.steps.describe(job.step, option, &mut self.effects);
            let rest = |next: &mut [u64]| {
                option.is_none_or(|option| job.steps.raise(option, next)) && job.steps.close(job.step, next)
            };
            for batch in records.chunks(BATCH * size) {
                added += if is_simple {
                    with_sizes!(Self::feed, words, limbs, self, batch, |_| true)
                } else {
                    with_sizes!(Self::feed, words, limbs, self, batch, rest)
                };
                if self.merger.bytes() > job.most_bytes {
                    return Err(Refusal::TooLarge);
                }
            }
            self.unpolled += records.len();
            if self.unpolled >= job.limits.work_between_polls {
                self.unpolled = 0;
                job.limits.limit().map_or(Ok(()), |limit| Err(Refusal::Limit(limit)))?;
            }
        }
        self.merged = self.merger.finish();
        let mut built = job.spare.lock().unwrap().pop().unwrap_or_default();
        built.prepare(&self.merged, self.merged.len());
        with_sizes!(Self::fill, words, self.merged.limbs, self, &mut built, job);
        Ok((built, added))
    }

    /// Merges what the move makes of some records, and says of how many. `rest` does what its effects leave out.
    #[inline(always)]
    fn feed(&mut self, batch: &[u64], rest: impl Fn(&mut [u64]) -> bool, words: usize, limbs: usize) -> u64 {
        let (size, effects, mut added) = (words + limbs, &self.effects[..words], 0);
        // Whether a move applies is hard to predict, so the states are picked without a branch.
        let (picks, mut picked) = (&mut self.picks[..BATCH], 0);
        for (index, record) in batch.chunks_exact(size).enumerate() {
            let wrong = |(effect, word): (&Effect, &u64)| word & effect.tested ^ effect.wanted;
            picks[picked % BATCH] = index as u16;
            picked += usize::from(effects.iter().zip(record).map(wrong).fold(0, |all, bits| all | bits) == 0);
        }
        let next = &mut self.next[..words];
        for &index in &picks[..picked] {
            let (state, count) = batch[usize::from(index) * size..][..size].split_at(words);
            (0..words).for_each(|word| next[word] = state[word] | effects[word].sets);
            if rest(next) {
                (0..words).for_each(|word| next[word] &= !effects[word].closes);
                self.merger.add(next, count);
                added += 1;
            }
        }
        added
    }

    #[inline(always)]
    fn fill(&self, bin: &mut Bin, job: &Job, words: usize, limbs: usize) {
        let guard = job.steps.steps[job.step + 1].guard.unwrap_or_default();
        self.merged.records.chunks_exact(words + limbs).for_each(|record| bin.put(record, guard));
    }
}
