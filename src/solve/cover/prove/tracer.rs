//! Runs a search, and writes its trace as it comes.

use super::names::Names;
use crate::model::proof::Step;
use crate::model::{Error, ProofWriter};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::search::shared::Goal;
use crate::solve::cover::search::team::Team;
use crate::solve::cover::state::State;
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::settings::Settings;
use num_bigint::BigUint;
use std::sync::Arc;

pub struct Tracer<'a> {
    team: Team,
    scribe: Scribe<'a>,
}

struct Scribe<'a> {
    starts: Arc<Vec<Start>>,
    names: Names<'a>,
    state: State,
    /// The starts whose trace has begun.
    begun: usize,
    bytes: u64,
}

impl<'a> Tracer<'a> {
    pub fn new(problem: Arc<Problem>, starts: Vec<Start>, names: Names<'a>, settings: &Settings) -> Self {
        let (starts, goal) = (Arc::new(starts), Goal::Trace(Arc::clone(&names.items)));
        let team = Team::new(Arc::clone(&problem), Arc::clone(&starts), settings, goal);
        Self { team, scribe: Scribe { starts, names, state: State::new(problem), begun: 0, bytes: 0 } }
    }

    pub fn finish(mut self, out: &mut ProofWriter) -> Result<BigUint, Error> {
        Ok(self.run_until(u64::MAX, out)?.expect("no trace is that long"))
    }

    /// The count, unless the trace is longer than `bytes`. Unlike the work done, its length is the same with any
    /// number of threads.
    pub fn run_until(&mut self, bytes: u64, out: &mut ProofWriter) -> Result<Option<BigUint>, Error> {
        let Self { team, scribe } = self;
        team.pause_at_work(u64::MAX);
        while scribe.bytes <= bytes {
            if out.has_failed() {
                return Err(Error::internal("the proof cannot be written"));
            }
            let mut drain = |start: usize, trace: &[u8]| {
                let has_room = scribe.bytes + trace.len() as u64 <= bytes && !out.has_failed();
                has_room.then(|| scribe.write(start, trace, out)).is_some()
            };
            match team.next_batch_beyond(&mut drain).map_err(Error::stopped)? {
                Some(batch) => scribe.write(batch.start, &batch.trace, out),
                None => return Ok(Some(team.disband().count)),
            }
        }
        team.pause_at_work(0);
        Ok(None)
    }
}

impl Scribe<'_> {
    fn write(&mut self, start: usize, trace: &[u8], out: &mut ProofWriter) {
        if start == self.begun {
            self.names.write_forks(&self.starts[start].forks, &mut self.state, out);
            out.number(Step::Search as usize);
            self.begun += 1;
        }
        out.bytes(trace);
        self.bytes += trace.len() as u64;
    }
}
