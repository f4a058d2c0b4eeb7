//! Finds one solution of a cover, or that there is none.

use super::listing::Listing;
use super::symmetry::group::Group;
use crate::model::{Cover, Error};
use crate::solve::settings::Settings;

/// A solution that `admits` accepts, as a sorted set of options. It must treat the images under `group` alike.
pub fn find(
    cover: &Cover,
    group: &Group,
    settings: &Settings,
    admits: &mut dyn FnMut(&[u32]) -> bool,
) -> Result<Option<Vec<u32>>, Error> {
    let mut listing = Listing::new(cover, group, settings)?;
    listing
        .find(|found| found.as_ref().map_or(true, |options| admits(options)))
        .transpose()
        .map_err(Error::stopped)
}
