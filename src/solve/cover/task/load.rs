//! Reads what [`Writer`](super::Writer) wrote. A checksum guards against damage; the tests here keep the engines
//! from being led out of their tables.

use super::{Retry, Search, Subject, Task};
use crate::model::{Colour, Cover, Entry, Item, ItemId, Rule};
use crate::solve::cover::counting::{Tally, Term};
use crate::solve::cover::memo::{Layer, Memo, Pace, Position};
use crate::solve::cover::plan::{DEEPEST, Sweep};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::search::agenda::Work;
use crate::solve::cover::search::cursor::Branch;
use crate::solve::cover::state::State;
use crate::solve::cover::symmetry::group::{Group, Permutation};
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::settings::Settings;
use itertools::Itertools;
use num_bigint::BigUint;
use std::sync::Arc;

/// No group that is listed is larger.
const LARGEST_GROUP: usize = 256;

/// The bytes are not what was written.
#[derive(Debug)]
pub struct Damaged;

type Read<T> = Result<T, Damaged>;

fn require(holds: bool) -> Read<()> {
    holds.then_some(()).ok_or(Damaged)
}

/// The item that version 1 branched on, and did not store. This must stay as it is when [`State::choose`] changes.
fn item_of_version_1(state: &State) -> Option<usize> {
    let needy = (0..state.problem().item_count()).filter(|&item| state.need(item) > 0);
    needy.min_by_key(|&item| state.supply(item).saturating_sub(state.need(item)))
}

pub struct Reader<'a> {
    pub bytes: &'a [u8],
    problems: Vec<Arc<Problem>>,
    is_version_1: bool,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, problems: Vec::new(), is_version_1: false }
    }

    pub fn of_version_1(bytes: &'a [u8]) -> Self {
        Self { is_version_1: true, ..Self::new(bytes) }
    }

    pub fn number<T: TryFrom<u128>>(&mut self) -> Read<T> {
        let length = self.bytes.iter().take(10).position(|&byte| byte < 0x80).ok_or(Damaged)? + 1;
        let digits = self.bytes.split_off(..length).ok_or(Damaged)?;
        T::try_from(digits.iter().rfold(0, |number, byte| number << 7 | u128::from(byte & 0x7f)))
            .map_err(|_| Damaged)
    }

    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        (0..self.number::<usize>()?).map(|_| read(self)).collect()
    }

    /// Some sets of options of this cover.
    pub fn solutions(&mut self, cover: &Cover) -> Read<Vec<Vec<u32>>> {
        self.list(|input| input.list(|input| input.below(cover.options.len())))
    }

    pub fn factors(&mut self, is_weighted: bool) -> Read<Vec<u16>> {
        if is_weighted { self.list(Self::number) } else { Ok(Vec::new()) }
    }

    pub fn tally(&mut self) -> Read<Tally> {
        let orders: Vec<usize> = self.list(Self::number)?;
        let terms = self.list(|input| Ok(Term { times: input.list(Self::number)?, task: input.task(0)? }))?;
        require(
            !orders.is_empty()
                && !orders.contains(&0)
                && terms.iter().all(|term| term.times.len() == orders.len()),
        )?;
        Ok(Tally { orders, terms })
    }

    /// The options that a start chooses must go together.
    pub fn start(&mut self, state: &mut State) -> Read<Start> {
        let options = state.problem().option_count();
        let (chosen, banned) =
            (self.list(|input| input.below(options))?, self.list(|input| input.below(options))?);
        state.restart(&[]);
        require(chosen.iter().all(|&option| state.is_live(option).then(|| state.take(option)).is_some()))?;
        Ok(Start { chosen, banned, weight: self.number()?, ..Start::default() })
    }

    pub fn work(&mut self, starts: &[Start], state: &mut State) -> Read<Work> {
        let range = self.number()?..self.number()?;
        starts.get(range.clone()).and_then(<[_]>::first).ok_or(Damaged)?.enter(state);
        let cursor = self.list(|input| input.branch(state).inspect(|branch| branch.descend(state)))?;
        Ok(Work { starts: range, cursor })
    }

    fn branch(&mut self, state: &State) -> Read<Branch> {
        let branch = if self.is_version_1 {
            Branch::of_children(state, item_of_version_1(state), self.number()?..self.number()?)
        } else {
            let item = (self.below(state.problem().item_count() + 1)? as usize).checked_sub(1);
            Branch::taking(state, item, self.number()?..self.number()?)
        };
        branch.ok_or(Damaged)
    }

    pub fn group(&mut self, problem: &Problem) -> Read<Group> {
        Ok(Group::generated_by(&self.list(|input| input.permutation(problem))?, LARGEST_GROUP))
    }

    fn task(&mut self, depth: usize) -> Read<Task> {
        // A shard adds a few levels to the automatic engine's.
        require(depth <= DEEPEST + 4)?;
        Ok(match self.number::<u8>()? {
            0 => Task::Done(self.big()?),
            kind @ 1..=3 => Task::Fresh(self.subject(kind)?),
            kind @ (4 | 8) => Task::Search(self.search(kind == 8)?, self.retry()?),
            5 => Task::Sweep(self.sweep()?, self.retry()?),
            6 => Task::Sum(self.big()?, self.list(|input| Ok((input.big()?, input.task(depth + 1)?)))?),
            7 => Task::Product(self.big()?, self.list(|input| input.task(depth + 1))?),
            _ => return Err(Damaged),
        })
    }

    fn subject(&mut self, kind: u8) -> Read<Subject> {
        let problem = self.problem()?;
        Ok(match kind {
            1 => Subject::Whole(problem.cover.clone(), self.group(&problem)?),
            2 => Subject::Taken(Arc::clone(&problem), self.below(problem.option_count())?),
            _ => Subject::Folded(problem.cover.clone(), self.permutation(&problem)?),
        })
    }

    fn search(&mut self, is_weighted: bool) -> Read<Search> {
        let factors = self.factors(is_weighted)?;
        let problem = self.problem()?.with_factors(factors).ok_or(Damaged)?;
        let mut state = State::new(Arc::clone(&problem));
        let starts = self.list(|input| input.start(&mut state))?;
        let left = self.list(|input| input.work(&starts, &mut state))?;
        Ok(Search { problem, starts: Arc::new(starts), left, so_far: self.big()? })
    }

    fn sweep(&mut self) -> Read<Sweep> {
        let (problem, order) = (self.problem()?, self.list(Self::number::<usize>)?);
        require(order.iter().copied().sorted().eq(0..problem.item_count()))?;
        let layer = |input: &mut Self| {
            Layer::of(input.number()?, input.number()?, input.list(Self::number)?).ok_or(Damaged)
        };
        let reached = self.list(|input| Ok((input.number()?, layer(input)?)))?.pop();
        let pace =
            Pace { work: self.number()?, work_ahead: 0, added: self.number()?, merged: self.number()? };
        let settings = Settings::default();
        let memo = Memo::resume(&problem, Position { order, reached, pace }, &settings);
        require(memo.is_sound())?;
        Ok(Sweep { position: memo.into_position(), problem, rival: self.number()? })
    }

    fn retry(&mut self) -> Read<Option<Retry>> {
        let retry = |input: &mut Self| {
            let problem = input.problem()?;
            Ok(Retry { group: input.group(&problem)?, problem, due: input.number()?, spent: input.number()? })
        };
        Ok(self.list(retry)?.pop())
    }

    fn problem(&mut self) -> Read<Arc<Problem>> {
        if let Some(known) =
            { self.below(self.problems.len() + 1) }.map(|index| self.problems.get(index as usize))?
        {
            return Ok(Arc::clone(known));
        }
        let items = self.list(|input| {
            let rule = match [input.number()?, input.number()?, input.number()?] {
                [1, 0, 1] => Rule::Secondary,
                [0, min, max] if min <= max && max > 0 => Rule::Primary { min, max },
                _ => return Err(Damaged),
            };
            Ok(Item { name: String::new(), rule })
        })?;
        let entry = |input: &mut Self| {
            let (item, colour) = (ItemId(input.below(items.len())?), input.number::<u32>()?.checked_sub(1));
            require(colour.is_none() || items[item.index()].rule == Rule::Secondary)?;
            Ok(Entry { item, colour: colour.map(|colour| Colour::from_index(colour as usize)) })
        };
        let options = self.list(|input| input.list(entry))?;
        let is_primary = |entry: &Entry| items[entry.item.index()].rule != Rule::Secondary;
        let fits = |entries: &[Entry]| {
            let mut uses =
                entries.iter().map(|entry| entry.item.index()).sorted_unstable().dedup_with_count();
            uses.all(|(times, item)| times <= items[item].rule.bounds().1 as usize)
        };
        require(options.iter().all(|entries| entries.iter().any(is_primary) && fits(entries)))?;
        let (items, options) = (Arc::new(items), Arc::new(options.into_iter().collect()));
        self.problems.push(Arc::new(Problem::new(&Cover {
            items,
            options,
            colours: Arc::default(),
            costs: Arc::default(),
        })));
        Ok(Arc::clone(&self.problems[self.problems.len() - 1]))
    }

    fn permutation(&mut self, problem: &Problem) -> Read<Permutation> {
        let images: Vec<u32> = self.list(Self::number)?;
        require(images.iter().copied().sorted().eq(0..problem.option_count() as u32))?;
        Ok(Arc::new(images))
    }

    pub fn below(&mut self, bound: usize) -> Read<u32> {
        self.number().and_then(|number: u32| require((number as usize) < bound).map(|()| number))
    }

    fn big(&mut self) -> Read<BigUint> {
        self.list(Self::number).map(BigUint::new)
    }
}
