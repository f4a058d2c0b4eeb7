//! What is still to come of a listing, as plain data. `docs/internals/stored-work.md` gives its stored form.

use super::classes::Classes;
use crate::model::fingerprint::Fingerprint;
use crate::model::{Budget, Cover, Error, Shard};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::search::agenda::{Batch, Leftover, Work};
use crate::solve::cover::shard::Divider;
use crate::solve::cover::state::State;
use crate::solve::cover::symmetry::group::Group;
use crate::solve::cover::symmetry::orbits::{self, Start};
use crate::solve::cover::task::{Damaged, Reader, Writer};
use crate::solve::settings::Settings;
use itertools::Itertools;
use std::sync::Arc;

pub struct Unlisted {
    pub(super) problem: Arc<Problem>,
    pub(super) starts: Arc<Vec<Start>>,
    pub(super) parts: Vec<Leftover>,
    pub(super) classes: Classes,
}

impl Unlisted {
    /// The whole of a shard. The only shard of one comes in the order of [`Listing::new`](super::Listing::new).
    pub fn all(cover: &Cover, group: &Group, shard: Shard, settings: &Settings) -> Result<Self, Error> {
        Self::divided(cover, group, shard, settings).map(|(unlisted, _)| unlisted)
    }

    /// As [`Self::all`], with a hash that is the same for shards that belong together.
    pub fn divided(
        cover: &Cover,
        group: &Group,
        shard: Shard,
        settings: &Settings,
    ) -> Result<(Self, Fingerprint), Error> {
        let (divider, problem) = (Divider::new(shard, settings)?, Arc::new(Problem::new(cover)));
        let starts = orbits::starts(&problem, group, settings);
        let ((starts, division), room) = match shard.count() {
            1 => ((starts, Fingerprint::default()), Classes::USUAL_ROOM),
            // A class may have members in several shards, which can only agree on the least.
            _ => (divider.cut(&problem, &starts), 0),
        };
        // A limit cuts those plans short, and so changes them.
        settings.poll()?;
        let parts = Work::whole(starts.len()).into_iter().map(Leftover::from).collect();
        Ok((
            Self { problem, starts: Arc::new(starts), parts, classes: Classes::new(room, Vec::new()) },
            division,
        ))
    }

    /// Whether it lists classes under a group that has more than the identity.
    pub fn uses_symmetry(&self) -> bool {
        self.starts.iter().any(|start| start.weight > 1 || start.stabiliser.order() > 1)
    }

    /// Whether both were begun by breaking the symmetry in the same way.
    pub fn has_starts_of(&self, other: &Self) -> bool {
        let essence = |start: &Start| {
            let stabiliser = start.stabiliser.elements().iter().cloned().sorted_unstable().collect_vec();
            (start.chosen.clone(), start.banned.clone(), start.weight, stabiliser)
        };
        self.starts.iter().map(essence).eq(other.starts.iter().map(essence))
    }

    /// The matrix is left out.
    pub fn write(&self, out: &mut Writer) {
        // Many starts share a stabiliser, and stabilisers share their elements.
        let identity = |start: &&Start| start.stabiliser.elements().iter().map(Arc::as_ptr).collect_vec();
        let firsts = self.starts.iter().unique_by(identity).collect_vec();
        out.list(&firsts, |out, start| out.group(&start.stabiliser));
        let identities = firsts.iter().map(identity).collect_vec();
        out.list(self.starts.iter(), |out, start| {
            out.start(start);
            let own = identity(&start);
            out.number(identities.iter().take_while(|&other| *other != own).count());
        });
        let mut state = State::new(Arc::clone(&self.problem));
        out.list(&self.parts, |out, Leftover { found, work }| {
            out.list(found, |out, batch| {
                out.number(batch.start);
                out.list(batch.solutions.iter(), Writer::numbers);
            });
            out.list(work, |out, work| out.work(work, &self.starts, &mut state));
        });
        out.number(self.classes.room);
        out.list(self.classes.remembered(), |out, member| out.numbers(member));
    }

    /// `cover` must be the very matrix of the listing that was written.
    pub fn read(cover: &Cover, input: &mut Reader) -> Result<Self, Damaged> {
        let problem = Arc::new(Problem::new(cover));
        let groups = input.list(|input| input.group(&problem))?;
        let mut state = State::new(Arc::clone(&problem));
        let starts = input.list(|input| {
            let start = input.start(&mut state)?;
            Ok(Start { stabiliser: groups[input.below(groups.len())? as usize].clone(), ..start })
        })?;
        let batch = |input: &mut Reader| {
            let start = input.below(starts.len())? as usize;
            Ok(Batch { start, solutions: input.solutions(cover)?.into_iter().collect(), trace: Vec::new() })
        };
        let parts = input.list(|input| {
            let found = input.list(batch)?.into();
            Ok(Leftover { found, work: input.list(|input| input.work(&starts, &mut state))?.pop() })
        })?;
        let classes = Classes::new(input.number()?, input.solutions(cover)?);
        Ok(Self { problem, starts: Arc::new(starts), parts, classes })
    }
}
