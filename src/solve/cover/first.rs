//! One solution of a cover, by the engine that is chosen.

use super::bits::{Thin, Wanted};
use super::find::{Finder, Finding, Method, Refutation};
use super::listing::Listing;
use super::problem::Problem;
use super::symmetry::group::Group;
use crate::model::{Cover, Error};
use crate::solve::random::Random;
use crate::solve::settings::Settings;
use itertools::Itertools;
use std::sync::Arc;

type Admits<'a> = &'a mut dyn FnMut(&[u32]) -> Result<bool, Error>;

/// A solution that `admits` accepts, or that there is none. It must treat the images under `group` alike.
pub fn find(cover: &Cover, group: &Group, settings: &Settings, admits: Admits) -> Result<Finding, Error> {
    if settings.seed != 0 {
        return find_shuffled(cover, settings, admits);
    }
    let thin = (group.order() == 1).then(|| Thin::new(cover, settings)).flatten();
    if let Some(found) = thin.and_then(|thin| thin.solutions(Wanted::at_most(1), settings)) {
        match found.iter().next() {
            None => return Ok(Finding::Exhausted(Refutation::by(Method::Backtracking))),
            Some(options) if admits(options)? => return Ok(Finding::Solution(options.to_vec())),
            Some(_) => {}
        }
    }
    if settings.engine.has_portfolio() {
        match Finder::new(Arc::new(Problem::new(cover)), group, false, settings)
            .next()
            .map_err(Error::stopped)?
        {
            // The portfolio knows nothing of a side rule, so a listing has to go through the solutions.
            Finding::Solution(options) if !admits(&options)? => {}
            finding => return Ok(finding),
        }
    }
    for options in Listing::new(cover, group, settings)? {
        let options = options.map_err(Error::stopped)?;
        if admits(&options)? {
            return Ok(Finding::Solution(options));
        }
    }
    Ok(Finding::Exhausted(Refutation::by(Method::Backtracking)))
}

/// Every method breaks ties by the order of the options, so a seed only has to change that.
fn find_shuffled(cover: &Cover, settings: &Settings, admits: Admits) -> Result<Finding, Error> {
    let (mut random, mut order) = (Random::new(settings.seed), (0..cover.options.len() as u32).collect_vec());
    (1..order.len()).for_each(|last| order.swap(last, random.below(last + 1)));
    let options = order.iter().map(|&option| cover.options[option as usize].iter().copied()).collect();
    let shuffled = Cover { options: Arc::new(options), costs: Arc::default(), ..cover.clone() };
    let original =
        |options: &[u32]| options.iter().map(|&at| order[at as usize]).sorted_unstable().collect_vec();
    let settings = Settings { seed: 0, ..settings.clone() };
    Ok(match find(&shuffled, &Group::default(), &settings, &mut |options| admits(&original(options)))? {
        Finding::Solution(options) => Finding::Solution(original(&options)),
        none => none,
    })
}
