//! Takes one shard's share out of a division. Nothing is probed, and only that shard's matrices are made.

use super::division::{Branch, Cases, Division, Reduction};
use super::share::Share;
use crate::model::Cover;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::prove::Names;
use crate::solve::cover::residue::{independent_parts, residue, residue_after};
use crate::solve::cover::state::State;
use crate::solve::cover::symmetry::group::{Group, Permutation};
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::cover::task::Damaged;
use std::sync::Arc;

impl Division {
    /// The share of a shard, from 0, in the cover that was divided with these symmetries.
    pub fn share<'a>(
        &self,
        shard: usize,
        cover: &Cover,
        symmetries: &'a [Permutation],
    ) -> Result<Share<'a>, Damaged> {
        if !self.concerns(shard) {
            return Ok(Share::NOTHING);
        }
        self.share_of(shard, cover, symmetries, Names::of(cover, symmetries))
    }

    fn share_of<'a>(
        &self,
        shard: usize,
        cover: &Cover,
        symmetries: &[Permutation],
        names: Names<'a>,
    ) -> Result<Share<'a>, Damaged> {
        match self {
            Self::Whole(leaf) if leaf.owner != shard => Ok(Share::NOTHING),
            Self::Whole(leaf) => {
                let group = Group::new(symmetries.iter().cloned());
                Ok(Share::Whole { place: leaf.place, cover: cover.clone(), group, names })
            }
            Self::Search(factors, reduction, branches) => {
                let ((mut state, names), mut starts) = (reduction.apply(cover, names)?, Vec::new());
                for (start, branch) in branches.iter().filter(|(_, branch)| branch.concerns(shard)) {
                    branch.add_pieces(shard, Start { forks: Vec::new(), ..start.clone() }, &mut starts);
                }
                require(starts.iter().all(|(_, start)| can_enter(start, &mut state)))?;
                let problem = state.problem().with_factors(factors.clone()).ok_or(Damaged)?;
                Ok(Share::Searches { problem, starts, names })
            }
            Self::Sum(reduction, terms) => {
                let (mut state, names) = reduction.apply(cover, names.without_symmetries())?;
                let own = terms.iter().filter(|(.., term)| term.concerns(shard));
                let shares = own.map(|&(weight, option, ref term)| {
                    state.restart(&[]);
                    require(is_live(&state, option))?;
                    let rest = residue_after(&mut state, option).map_err(|_| Damaged)?;
                    Ok((weight, term.share_of(shard, &rest, &[], names.in_residue(&state))?))
                });
                shares.collect::<Result<_, _>>().map(Share::Sum)
            }
            Self::Product(places, division) => {
                let parts = independent_parts(&Problem::new(cover)).ok_or(Damaged)?;
                require(parts.len() == places.len() + 1)?;
                let smaller = parts.iter().zip(places).map(|(part, &place)| Share::Whole {
                    place,
                    cover: part.cover.clone(),
                    group: Group::default(),
                    names: Names::of(&part.cover, &[]),
                });
                let largest = division.share(shard, &parts[places.len()].cover, &[])?;
                Ok(Share::Product(smaller.chain([largest]).collect()))
            }
        }
    }
}

impl Reduction {
    /// The root of the reduced cover, and its names.
    fn apply<'a>(&self, cover: &Cover, mut names: Names<'a>) -> Result<(State, Names<'a>), Damaged> {
        let root = |cover: &Cover| State::new(Arc::new(Problem::new(cover)));
        let mut state = root(cover);
        if let Some(banned) = &self.banned {
            require(
                banned.iter().all(|&option| is_live(&state, option).then(|| state.ban(option)).is_some()),
            )?;
            require(state.first_lacking().is_none())?;
            (names, state) = (names.in_residue(&state), root(&residue(&state)));
        }
        require(state.problem().cover.fingerprint() == self.matrix)?;
        Ok((state, names))
    }
}

impl Branch {
    /// Adds a shard's pieces of a branch that concerns it and begins at `start`, each with its place.
    fn add_pieces(&self, shard: usize, start: Start, pieces: &mut Vec<(u64, Start)>) {
        let Cases { forced, options, children } = match self {
            Self::Piece(leaf) => return pieces.push((leaf.place, start)),
            Self::Split(cases) => &**cases,
        };
        for (index, child) in children.iter().enumerate().filter(|(_, child)| child.concerns(shard)) {
            let mut start = start.clone();
            start.chosen.extend(forced.iter().chain(options.get(index)));
            start.banned.extend(&options[..index]);
            child.add_pieces(shard, start, pieces);
        }
    }
}

/// Whether its options exist, and the chosen ones go together. Those that the last start took are not taken again.
fn can_enter(Start { chosen, banned, .. }: &Start, state: &mut State) -> bool {
    let exist = banned.iter().all(|&option| (option as usize) < state.problem().option_count());
    let Some((&last, earlier)) = chosen.split_last() else { return exist };
    let shared = earlier.iter().zip(state.path()).take_while(|(a, b)| a == b).count();
    state.restart(&earlier[..shared]);
    let take = |&option: &u32| is_live(state, option).then(|| state.take(option)).is_some();
    exist && earlier[shared..].iter().all(take) && is_live(state, last)
}

fn is_live(state: &State, option: u32) -> bool {
    (option as usize) < state.problem().option_count() && state.is_live(option)
}

fn require(holds: bool) -> Result<(), Damaged> {
    holds.then_some(()).ok_or(Damaged)
}
