//! The solutions of an integer program, and their number.

use super::optimum::solve;
use super::rays::require_finitely_many;
use crate::check;
use crate::model::{Answer, Budget, Counts, Cover, Domain, Error, Outcome, Program};
use crate::run::optimize::driver::{refused, too_large};
use crate::solve::cover::{self, Group, Listing};
use crate::solve::ilp::{Allowance, Search, Stop, Task};
use crate::solve::{Engine, Settings};
use itertools::Itertools;
use num_bigint::BigUint;
use std::sync::Arc;

/// The solutions of a program, each checked. An error is the last item.
pub struct Points {
    program: Arc<Program>,
    search: Option<Box<Search>>,
    settings: Settings,
    /// Domains within which all values are solutions, and the last of those that was given.
    block: Option<(Vec<Domain>, Vec<i64>)>,
}

impl Points {
    /// With a `value`, only the solutions that are as good.
    pub fn new(program: Arc<Program>, task: Task, value: Option<i128>, settings: &Settings) -> Self {
        let mut search = match value {
            Some(_) => Search::new(&program, task, settings),
            None => Search::new(&program.without_objective(), task, settings),
        };
        search.record.goal = value.map(|value| program.sense.sign() * value);
        Self { program, search: Some(Box::new(search)), settings: settings.clone(), block: None }
    }

    fn next_block(&mut self) -> Result<Option<Vec<Domain>>, Error> {
        let Some(mut search) = self.search.take() else { return Ok(None) };
        let block = search.next_block(&mut Allowance(usize::MAX)).map_err(|stop| match stop {
            Stop::Limit(limit) => Error::stopped(limit),
            _ => too_large(),
        })?;
        self.search = block.is_some().then_some(search);
        Ok(block)
    }

    fn advance(&mut self) -> Result<Option<Vec<i64>>, Error> {
        if let Some((domains, mut values)) = self.block.take()
            && let Some(last) = (0..values.len()).rfind(|&at| values[at] < domains[at].1)
        {
            self.settings.poll()?;
            values[last] += 1;
            (last + 1..values.len()).for_each(|at| values[at] = domains[at].0);
            self.block = Some((domains, values));
        } else if let Some(domains) = self.next_block()? {
            let values = domains.iter().map(|domain| domain.0).collect();
            self.block = Some((domains, values));
        }
        let values = self.block.as_ref().map(|block| block.1.clone());
        values
            .iter()
            .try_for_each(|values| check::program::value(&self.program, values).map(drop))
            .map_err(refused)?;
        Ok(values)
    }
}

impl Iterator for Points {
    type Item = Result<Vec<i64>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().inspect_err(|_| (self.search, self.block) = (None, None)).transpose()
    }
}

impl Program {
    /// Every solution, whatever its objective: one at a time, and each checked. If every variable has a lower bound,
    /// they are in lexicographic order.
    ///
    /// # Panics
    /// If the checker refuses one, which is a fault in Tenfold, or the search comes to values beyond 10^15.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<i64>> + use<> {
        let points = Points::new(Arc::new(self.clone()), Task::ListInOrder, None, &Settings::default());
        points.map(|values| values.expect("there is no limit, and the search keeps every row"))
    }
}

/// The cover that the engines can search in a program's place, unless they are not wanted.
fn cover_for(program: &Program, settings: &Settings) -> Option<Cover> {
    (settings.reduce || settings.engine != Engine::Auto).then(|| program.as_cover()).flatten()
}

/// At most so many solutions, each checked. An error is the last item.
pub fn list(
    program: &Arc<Program>,
    most: u64,
    settings: &Settings,
) -> Result<Box<dyn Iterator<Item = Result<Answer, Error>> + Send>, Error> {
    let own = Arc::clone(program);
    let points: Box<dyn Iterator<Item = Result<Vec<i64>, Error>> + Send> = match cover_for(program, settings)
    {
        Some(cover) => {
            Box::new(Listing::of_at_most(most, &cover, &Group::default(), settings)?.map(move |options| {
                let values = own.values_of_cover(&options.map_err(Error::stopped)?);
                check::program::value(&own, &values).map(|_| values).map_err(refused)
            }))
        }
        None => {
            if most == u64::MAX && is_feasible(program, settings)? {
                require_finitely_many(program, settings)?;
            }
            Box::new(Points::new(own, Task::List, None, settings))
        }
    };
    let program = Arc::clone(program);
    let answers = points.map(move |values| Ok(program.answer(&values?))).take_while_inclusive(Result::is_ok);
    Ok(Box::new(answers.take(most.try_into().unwrap_or(usize::MAX)).fuse()))
}

fn is_feasible(program: &Program, settings: &Settings) -> Result<bool, Error> {
    solve(program, None, settings).map(|solution| solution.is_some())
}

pub fn count(program: &Arc<Program>, settings: &Settings) -> Result<Outcome<Counts>, Error> {
    let counts = |raw| Counts { raw, ..Counts::default() };
    if let Some(cover) = cover_for(program, settings) {
        return Ok(cover::count(&cover, &Group::default(), settings)?.map(counts));
    }
    let mut total = BigUint::ZERO;
    let mut add_up = || {
        if !is_feasible(program, settings)? {
            return Ok(());
        }
        require_finitely_many(program, settings)?;
        let mut points = Points::new(Arc::clone(program), Task::List, None, settings);
        while let Some(block) = points.next_block()? {
            let sizes = block.iter().map(|(min, max)| max.abs_diff(*min) + 1).filter(|&size| size > 1);
            total += sizes.product::<BigUint>();
        }
        Ok(())
    };
    Ok(Outcome::of(add_up(), || ())?.map(|()| counts(total)))
}
