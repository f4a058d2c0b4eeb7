//! Counts the assemblies of a packing by their levels.

use crate::model::{Error, LevelCounts, Outcome, Puzzle, Shard, ShardResult, UpTo};
use crate::run::Solver;
use crate::run::census::Census;
use crate::run::compilation::Compilation;
use crate::run::judge::Judge;
use crate::run::solver::with_grace;

impl Solver {
    /// Takes every assembly of a packing apart by straight slides, and counts them by level.
    ///
    /// ```
    /// use tenfold::{Model, Solver};
    ///
    /// let found = Solver::new().count_by_level(&Model::builtin("soma")?.puzzle)?.complete()?;
    /// assert_eq!(found.by_level[&1].up_to_symmetry, Some(240u32.into()));
    /// assert_eq!(found.hardest.unwrap().level_string(), "1");
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Puzzle::coming_apart`] and [`Self::count`], or if an assembly is too large to take apart.
    pub fn count_by_level(&self, puzzle: &Puzzle) -> Result<Outcome<LevelCounts>, Error> {
        let settings = self.start();
        let preparing = with_grace(&settings);
        let judge = Judge::new(&Compilation::new(&puzzle.coming_apart()?, &preparing)?).with_levels();
        let mut census = Census::new(judge, &preparing)?;
        let levels =
            self.run_census(&mut census, "level", None, &settings).and_then(|_| census.levels(&settings));
        Outcome::of(levels, || LevelCounts::new(census.by_grade().into_iter().enumerate()))
    }

    /// One shard of [`Self::count_by_level`]. A [`Merger`](crate::report::Merger) adds them up, and reports `up_to`.
    ///
    /// # Errors
    /// As [`Self::count_by_level`] and [`Self::count_shard`].
    pub fn count_shard_by_level(
        &self,
        puzzle: &Puzzle,
        shard: Shard,
        up_to: UpTo,
    ) -> Result<ShardResult, Error> {
        self.shard_coming_apart(&puzzle.coming_apart()?, shard, up_to, true)
    }
}
