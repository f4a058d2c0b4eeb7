//! Sweeps within the memory that is allowed.

use super::layer::Layer;
use super::spill::Spill;
use super::{Halt, Memo, Pace};
use crate::solve::engine::Engine;
use num_bigint::BigUint;

/// The source of a step, the layer being built and a spare each get this share of the memory.
const SHARES: usize = 3;

/// Why a sweep that spills ended early.
enum Failure {
    Halt(Halt),
    Disk,
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<std::io::Error> for Failure {
    fn from(_: std::io::Error) -> Self {
        Self::Disk
    }
}

impl Memo<'_> {
    /// The number of solutions. Now and then it asks whether it should go on.
    pub fn count(&mut self, go_on: &mut dyn FnMut(Pace) -> bool) -> Result<BigUint, Halt> {
        let ended = match self.sweep_with_spills(go_on) {
            Ok(count) => Ok(count),
            Err(Failure::Halt(halt)) => Err(halt),
            Err(Failure::Disk) => self.sweep_in_parts(go_on),
        };
        if ended != Err(Halt::Abandoned) {
            self.settings.monitor.note_engine(Engine::Memo);
        }
        ended
    }

    /// Large layers go into bins while they fit. Whatever of a layer does not fit goes to a temporary file.
    fn sweep_with_spills(&mut self, go_on: &mut dyn FnMut(Pace) -> bool) -> Result<BigUint, Failure> {
        let (mut step, mut source) =
            self.reached.take().unwrap_or_else(|| (0, Layer::first(self.steps.words)));
        let (mut spare, mut spilled) = (Layer::default(), None::<Spill>);
        self.expects_bins = true;
        while step < self.steps.steps.len() {
            let is_whole = spilled.is_none();
            if is_whole && self.is_worth_bins(&source) {
                (spare, self.merger) = Default::default();
                if let Err(halt) = self.sweep_in_bins(&mut step, &mut source, go_on) {
                    self.reached = self.settings.pause.map(|_| (step, source));
                    return Err(halt.into());
                }
            }
            self.merger.start(&source, std::mem::take(&mut spare));
            let ended = match self.settings.limit_or_pause().filter(|_| is_whole && step > self.first_step) {
                Some(limit) => Err(Halt::Limit(limit).into()),
                None => self.take_step(step, &mut source, spilled, go_on),
            };
            spare = std::mem::replace(&mut source, self.merger.finish());
            if matches!(ended, Ok(None)) {
                self.reached = None;
            } else if is_whole && self.settings.pause.is_some() {
                self.reached = Some((step, std::mem::take(&mut spare)));
            }
            spilled = ended?;
            if let Some(file) = &mut spilled {
                file.write(&source)?;
                file.seal();
                source.drop_first(source.len());
            }
            self.spilled_states = spilled.as_ref().map_or(0, Spill::states);
            step += 1;
        }
        // The last layer has one state at most, so it never spills.
        Ok((0..source.len()).map(|state| source.count(state)).sum())
    }

    /// Feeds the merger with what follows `source` and `spilled`, and returns what it had no room for.
    fn take_step(
        &mut self,
        step: usize,
        source: &mut Layer,
        mut spilled: Option<Spill>,
        go_on: &mut dyn FnMut(Pace) -> bool,
    ) -> Result<Option<Spill>, Failure> {
        let (room, mut overflow) = (self.settings.sweep_bytes() / SHARES, None);
        loop {
            let mut done = self.advance(step, source, 0, room, go_on)?;
            while done < source.len() {
                if !self.may_spill {
                    return Err(Failure::Disk);
                }
                let (mut file, run) = (overflow.map_or_else(Spill::new, Ok)?, self.merger.finish());
                file.write(&run)?;
                overflow = Some(file);
                self.merger.start(source, run);
                done = self.advance(step, source, done, room, go_on)?;
            }
            match spilled.as_mut().map(|file| file.read(self.steps.words, room)).transpose()?.flatten() {
                Some((more, merged)) => {
                    *source = more;
                    self.pace.merged += merged as u64;
                    self.spilled_states -= merged;
                }
                None => return Ok(overflow),
            }
        }
    }

    /// A layer that does not fit is cut short, and what fed it waits until that much has been swept to the end.
    /// Far fewer states then merge, so this is the last resort.
    fn sweep_in_parts(&mut self, go_on: &mut dyn FnMut(Pace) -> bool) -> Result<BigUint, Halt> {
        (self.may_spill, self.expects_bins, self.spilled_states) = (false, false, 0);
        let mut waiting = vec![(0, Layer::first(self.steps.words))];
        let (mut total, mut held) = (BigUint::ZERO, waiting[0].1.bytes());
        while let Some((step, mut source)) = waiting.pop() {
            if step == self.steps.steps.len() || source.len() == 0 {
                total += (0..source.len()).map(|state| source.count(state)).sum::<BigUint>();
                held -= source.bytes();
                continue;
            }
            self.merger.start(&source, Layer::default());
            let room = self.settings.sweep_bytes().saturating_sub(held) / SHARES;
            let done = self.advance(step, &source, 0, room, go_on)?;
            let next = self.merger.finish();
            held = held + next.bytes() - source.bytes();
            if done < source.len() {
                source.drop_first(done);
                held += source.bytes();
                waiting.push((step, source));
            }
            waiting.push((step + 1, next));
        }
        Ok(total)
    }
}
