//! The symmetries that define a compiled puzzle's classes of solutions, and the tables that the engines need of them.
//!
//! All the tables of a large matrix take several times its memory, so such a one is searched without them.

use crate::compile::{Encoding, Mirror, Symmetry};
use crate::model::{Budget, Error, Meter, Puzzle, UpTo};
use crate::solve::Settings;
use crate::solve::cover::Group;
use itertools::Itertools;
use std::sync::Arc;

/// The most bytes of tables. The order of a listing depends on whether it has them, so this is no setting.
const MOST_TABLE_BYTES: usize = 128 << 20;

#[derive(Default)]
pub struct Symmetries {
    /// The rotations, and then the reflections that turn every solution into one. The identity is left out.
    pub all: Vec<Box<dyn Symmetry>>,
    pub rotations: usize,
    /// If a mirror turns only some solutions into solutions: a reflection, and the puzzle that has just those.
    pub partial_mirror: Option<(Box<dyn Symmetry>, Puzzle)>,
    options: usize,
}

impl Symmetries {
    pub fn of(encoding: &dyn Encoding, up_to: UpTo, budget: &dyn Budget) -> Result<Self, Error> {
        let meter = &mut Meter::new(budget);
        let mut found = Self { options: encoding.cover().options().len(), ..Self::default() };
        if up_to != UpTo::None {
            found.all = encoding.rotations(meter)?;
            found.rotations = found.all.len();
        }
        if up_to == UpTo::Symmetry {
            match encoding.mirror(meter)? {
                Mirror::Whole(reflections) => found.all.extend(reflections),
                Mirror::Partial { reflection, part } => found.partial_mirror = Some((reflection, part)),
            }
        }
        Ok(found)
    }

    fn table_bytes(&self) -> usize {
        size_of::<u32>() * self.options.saturating_mul(self.all.len())
    }

    /// Whether the tables are small enough to be made for a listing.
    pub fn have_small_tables(&self) -> bool {
        self.table_bytes() <= MOST_TABLE_BYTES
    }

    /// Whether they are worth making for work that gives the same without them.
    pub fn have_cheap_tables(&self, budget: &dyn Budget) -> bool {
        self.have_small_tables() && budget.has_room_for(2 * self.table_bytes())
    }

    pub fn tables(&self, budget: &dyn Budget) -> Result<Vec<Arc<Vec<u32>>>, Error> {
        budget.require_room_for(self.table_bytes())?;
        let meter = &mut Meter::new(budget);
        self.all.iter().map(|symmetry| symmetry.table(meter).map(Arc::new)).try_collect()
    }

    /// The group of the rotations and that of all, which share their tables.
    pub fn groups(&self, budget: &dyn Budget) -> Result<[Group; 2], Error> {
        let tables = self.tables(budget)?;
        Ok([Group::new(tables[..self.rotations].iter().cloned()), Group::new(tables)])
    }

    pub fn group(&self, budget: &dyn Budget) -> Result<Group, Error> {
        self.groups(budget).map(|[_, all]| all)
    }
}

/// A group that only shortens a search. It is trivial if symmetry is switched off, or its tables are not cheap.
pub fn group_for_speed(encoding: &dyn Encoding, up_to: UpTo, settings: &Settings) -> Result<Group, Error> {
    let symmetries = Symmetries::of(encoding, if settings.symmetry { up_to } else { UpTo::None }, settings)?;
    if symmetries.have_cheap_tables(settings) { symmetries.group(settings) } else { Ok(Group::default()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compile::compile;
    use crate::format::toml_model::tests::small_models;
    use crate::model::Limit;
    use crate::run::burnside::{classes, sums_one_by_one};
    use crate::run::representatives::Representatives;
    use crate::solve::cover::Listing;
    use crate::{ErrorKind, Model, Solver};

    #[test]
    fn counts_and_listings_are_the_same_without_tables() {
        let built_in = ["diabolical", "instant-insanity"]
            .map(|name| (name.to_owned(), Model::builtin(name).unwrap().puzzle));
        for (text, puzzle) in small_models(0..600).chain(built_in) {
            let (settings, expected) =
                (Settings::default(), Solver::new().count(&puzzle).unwrap().complete().unwrap());
            let encoding = compile(&puzzle, &settings).unwrap();
            let symmetries = Symmetries::of(&*encoding, UpTo::Symmetry, &settings).unwrap();
            let orders = [1, symmetries.rotations + 1, symmetries.all.len() + 1];
            let sums = sums_one_by_one(encoding.cover(), &symmetries, &orders, &settings, &mut 0u8.into());
            let counts = classes(&sums.unwrap(), &orders).unwrap();
            assert_eq!(
                (&counts.raw, &counts.up_to_rotation),
                (&expected.raw, &expected.up_to_rotation),
                "{text}"
            );
            assert!(counts == expected || symmetries.partial_mirror.is_some(), "{text}");

            let representatives = Representatives::new(symmetries, false);
            let all = Listing::new(encoding.cover(), &Group::default(), &settings).unwrap();
            let kept = all.filter(|solution| representatives.keep(solution.as_ref().unwrap())).count();
            assert_eq!(Some(kept.into()), expected.up_to_symmetry, "{text}");
        }
    }

    #[test]
    fn tables_that_outgrow_the_memory_are_not_made() {
        let puzzle: Puzzle = "box = [36, 36, 36]\npieces = 'dominoes'\ncopies = 'any'".parse().unwrap();
        let settings = Settings { memory: 16 << 20, ..Settings::default() };
        let encoding = compile(&puzzle, &settings).unwrap();
        assert_eq!(group_for_speed(&*encoding, UpTo::Symmetry, &settings).unwrap().order(), 1);
        let refusal = Symmetries::of(&*encoding, UpTo::Symmetry, &settings).unwrap().group(&settings).err();
        assert_eq!(refusal.unwrap().kind(), ErrorKind::Stopped(Limit::Memory));
        assert_eq!(group_for_speed(&*encoding, UpTo::Symmetry, &Settings::default()).unwrap().order(), 48);
    }
}
