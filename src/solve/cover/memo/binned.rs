//! Sweeps large layers bin by bin, on every thread.

use super::bins::{Bin, Bins};
use super::gather::{Gatherer, Job, Refusal};
use super::layer::Layer;
use super::merger::Merger;
use super::routes::Routes;
use super::{Halt, Memo, Pace, WORK_PER_MERGE, WORK_PER_OPTION, WORK_PER_STATE, room, workers};
use crate::solve::settings::Settings;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, RwLock};

/// A smaller layer is in the cache anyway. One that is in bins stays there until it has half as many.
const FEWEST_STATES: usize = 1 << 14;
/// The states of a bin just after sorting, at most. It and its table should stay in a core's own cache.
const BIN_STATES: usize = 1 << 11;
/// Bins are smaller where there are many options, since the caller is only asked to go on between bins.
const BIN_TRIES: usize = 1 << 20;
/// The most that a thread's merger may take, however much memory there is.
const MOST_BIN_BYTES: usize = 8 << 20;
/// The least work of a step that repays the start of a thread.
const WORK_PER_THREAD: usize = 1 << 21;

fn most_bin_bytes(settings: &Settings) -> usize {
    (room(settings) / 4).min(MOST_BIN_BYTES)
}

impl Memo<'_> {
    pub(super) fn is_worth_bins(&self, layer: &Layer) -> bool {
        layer.len() >= 2 * self.fewest_in_bins() && 8 * layer.records.len() <= room(self.settings)
    }

    fn fewest_in_bins(&self) -> usize {
        if self.settings.eager { 1 } else { FEWEST_STATES / 2 }
    }

    /// Takes `step` and `layer` up to a step that is not for bins: the last, or one whose layer is too small, too
    /// large or too uneven. They are whole after a halt too, if that can be resumed.
    pub(super) fn sweep_in_bins(
        &mut self,
        step: &mut usize,
        layer: &mut Layer,
        go_on: &mut dyn FnMut(Pace) -> bool,
    ) -> Result<(), Halt> {
        let mut bins = Bins::new(std::mem::take(layer));
        let ended = self.take_steps(step, &mut bins, go_on);
        if ended.is_ok() || self.settings.pause.is_some() {
            *layer = bins.into_layer();
        }
        ended
    }

    fn take_steps(
        &mut self,
        step: &mut usize,
        bins: &mut Bins,
        go_on: &mut dyn FnMut(Pace) -> bool,
    ) -> Result<(), Halt> {
        let options = self.steps.steps.iter().map(|step| step.options.len()).max().unwrap_or(1);
        let best_size = if self.settings.eager { 2 } else { (BIN_TRIES / options).clamp(128, BIN_STATES) };
        let (mut gatherers, mut too_crowded) = (Vec::new(), 0);
        while *step + 1 < self.steps.steps.len() && bins.states() >= self.fewest_in_bins() {
            if let Some(limit) = self.settings.limit_or_pause().filter(|_| *step > self.first_step) {
                return Err(Halt::Limit(limit));
            }
            let most = most_bin_bytes(self.settings) / Merger::bytes_for(2, bins.record_words());
            let size = best_size.min(most / 4).max(1);
            let is_sparse = 16 * bins.states() < size * bins.bins.len();
            if *step >= bins.key.end || is_sparse || bins.crowding() > too_crowded {
                self.expects_bins = bins.sort(&self.steps, *step, size, most);
                if !self.expects_bins {
                    break;
                }
                too_crowded = (4 * size).max(2 * bins.crowding());
            }
            match self.step_in_bins(*step, bins, &mut gatherers, go_on) {
                Ok(next) => bins.replace(next),
                Err(Some(halt)) => return Err(halt),
                Err(None) => break,
            }
            *step += 1;
        }
        Ok(())
    }

    /// The bins of the next layer. The error is `None` if they do not fit, and then `bins` is as it was.
    fn step_in_bins(
        &mut self,
        step: usize,
        bins: &mut Bins,
        gatherers: &mut Vec<Gatherer>,
        go_on: &mut dyn FnMut(Pace) -> bool,
    ) -> Result<Vec<Bin>, Option<Halt>> {
        let (steps, limits, states) = (Arc::clone(&self.steps), self.limits_at(step), bins.states());
        let (room, most_bytes) = (room(self.settings), most_bin_bytes(self.settings));
        let routes @ Routes { order, group_size, .. } = &Routes::new(&steps, step, &bins.key);
        // Bins that have been read can hold those to come, unless the step may have to be done again.
        let frees_early = self.settings.pause.is_none() && self.is_sure_to_fit(step, bins);
        gatherers.resize_with(self.threads_for(step, bins), Gatherer::default);
        let spare = Mutex::new(std::mem::take(&mut bins.spare));
        let job = Job { steps: &steps, step, routes, spare, most_bytes, limits: &limits };
        let mut take =
            |group: &[usize]| group.iter().map(|&bin| std::mem::take(&mut bins.bins[bin])).collect();
        let groups: Vec<RwLock<Vec<Bin>>> =
            order.chunks(*group_size).map(|group| RwLock::new(take(group))).collect();

        // Threads may run ahead of the caller, so they watch the memory too.
        let built_bytes = AtomicUsize::new(0);
        let has_room = || built_bytes.load(Relaxed) <= room;
        let build = |gatherer: &mut Gatherer, place: usize| {
            let built =
                gatherer.gather(&job, &groups[place / group_size].read().unwrap(), place % group_size);
            built.inspect(|(bin, _)| _ = built_bytes.fetch_add(8 * bin.layer.records.len(), Relaxed))
        };
        let mut next: Vec<Bin> = order.iter().map(|_| Bin::default()).collect();
        let (mut next_states, mut next_bytes) = (0, 0);
        // A thread that builds a whole group finds the sources in its own cache.
        let run = if frees_early { (order.len() / (8 * gatherers.len())).clamp(1, *group_size) } else { 1 };
        // The pace is summed in the order of the bins, so it is the same however they were shared out.
        let ended = workers::in_order(order.len(), run, gatherers, has_room, build, |place, built| {
            let (bin, added) = built.map_err(|refusal| match refusal {
                Refusal::Limit(limit) => Some(Halt::Limit(limit)),
                Refusal::TooLarge => None,
            })?;
            let group = &groups[place / group_size];
            self.note_bin(step, &group.read().unwrap()[place % group_size], &bin, added);
            if frees_early && (place + 1).is_multiple_of(*group_size) {
                job.spare.lock().unwrap().append(&mut group.write().unwrap());
            }
            next_states += bin.layer.len();
            next_bytes += 8 * bin.layer.records.len();
            next[order[place]] = bin;
            if self.is_poll_due() {
                self.poll(step, states.max(next_states), go_on)?;
            }
            if next_bytes > room { Err(None) } else { Ok(()) }
        });
        for (numbers, group) in order.chunks(*group_size).zip(groups) {
            numbers
                .iter()
                .zip(group.into_inner().unwrap())
                .for_each(|(&number, bin)| bins.bins[number] = bin);
        }
        bins.spare = job.spare.into_inner().unwrap();
        ended.map(|()| next)
    }

    /// Whether the next layer fits even if no states merge, and their counts need another limb.
    fn is_sure_to_fit(&self, step: usize, bins: &Bins) -> bool {
        let (tries, size) = (self.steps.steps[step].options.len() as u64, bins.record_words() + 1);
        let largest = bins.bins.iter().map(|bin| bin.layer.len() as u64).max().unwrap_or(0);
        let states: u64 =
            bins.bins.iter().map(|bin| bin.layer.len() as u64 + tries * bin.uncovered as u64).sum();
        (tries + 1) * largest <= (most_bin_bytes(self.settings) / Merger::bytes_for(1, size)) as u64
            && states <= (room(self.settings) / (8 * size)) as u64
    }

    fn threads_for(&self, step: usize, bins: &Bins) -> usize {
        let per_state = WORK_PER_MERGE as usize + self.steps.steps[step].options.len();
        let repaid = if self.settings.eager {
            usize::MAX
        } else {
            bins.states().saturating_mul(per_state) / WORK_PER_THREAD
        };
        let with_room = room(self.settings) / most_bin_bytes(self.settings).max(1);
        self.settings.threads.min(repaid).min(with_room).min(bins.bins.len()).max(1)
    }

    /// Counts the work of reading one bin, and of building one from `added` states.
    fn note_bin(&mut self, step: usize, source: &Bin, built: &Bin, added: u64) {
        let (states, tries) = (source.layer.len() as u64, self.steps.steps[step].options.len() as u64);
        self.states += states;
        self.pace.added += added;
        self.pace.merged += added - built.layer.len() as u64;
        self.pace.work += WORK_PER_STATE * states
            + (WORK_PER_MERGE + self.steps.words as u64) * added
            + WORK_PER_OPTION * tries * source.uncovered as u64;
    }
}
