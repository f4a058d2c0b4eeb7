//! What one shard has to count, and the two ways to count it.

use crate::model::{Cover, Error, ProofWriter};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::prove::{self, Names, Tracer};
use crate::solve::cover::symmetry::group::Group;
use crate::solve::cover::symmetry::orbits::{Fork, Start};
use crate::solve::cover::task::{Search, Subject, Task};
use crate::solve::settings::Settings;
use num_bigint::BigUint;
use std::sync::Arc;

/// Each piece has the place in the steps of the division where its own proof belongs.
pub enum Share<'a> {
    Searches {
        problem: Arc<Problem>,
        starts: Vec<(u64, Start)>,
        names: Names<'a>,
    },
    /// A cover to be counted as the engine sees fit.
    Whole {
        place: u64,
        cover: Cover,
        group: Group,
        names: Names<'a>,
    },
    Sum(Vec<(u64, Share<'a>)>),
    Product(Vec<Share<'a>>),
}

impl Share<'_> {
    pub const NOTHING: Self = Self::Sum(Vec::new());

    pub fn into_task(self) -> Task {
        match self {
            Self::Searches { problem, starts, .. } => {
                Task::Search(Search::new(problem, starts.into_iter().map(|(_, start)| start).collect()), None)
            }
            Self::Whole { cover, group, .. } => Task::Fresh(Subject::Whole(cover, group)),
            Self::Sum(terms) => Task::Sum(
                BigUint::ZERO,
                terms.into_iter().rev().map(|(weight, term)| (weight.into(), term.into_task())).collect(),
            ),
            Self::Product(factors) => {
                Task::Product(1u8.into(), factors.into_iter().rev().map(Self::into_task).collect())
            }
        }
    }

    /// The count, with its proof. `steps_before` gives the steps of the division from the last place up to this one.
    pub fn prove(
        self,
        steps_before: &mut impl FnMut(u64) -> Vec<u8>,
        depth: usize,
        settings: &Settings,
        out: &mut ProofWriter,
    ) -> Result<BigUint, Error> {
        match self {
            Self::Searches { problem, starts, names } => {
                let led = |(place, start)| Start { forks: vec![Fork::Written(steps_before(place))], ..start };
                Tracer::new(problem, starts.into_iter().map(led).collect(), names, settings).finish(out)
            }
            Self::Whole { place, cover, group, names } => {
                out.bytes(&steps_before(place));
                prove::by_engine(&cover, &group, names, depth, settings, out)
            }
            Self::Sum(terms) => terms
                .into_iter()
                .map(|(weight, term)| Ok(term.prove(steps_before, depth + 1, settings, out)? * weight))
                .sum(),
            Self::Product(factors) => factors
                .into_iter()
                .map(|factor| factor.prove(steps_before, depth + 1, settings, out))
                .product(),
        }
    }
}
