//! Positions that have exactly one solution, and no needless given piece.

use super::threads::{Ending, attempts};
use super::{hint, reasoning};
use crate::compile::Encoding;
use crate::compile::pack::PackEncoding;
use crate::format::{Model, toml_model};
use crate::geometry::{SiteMap, Sites};
use crate::model::{Answer, Error, Meter, Packing, Placement, Proved, Puzzle, UpTo};
use crate::run::report::Claims;
use crate::run::{ProofTarget, Solver};
use crate::solve::{Engine, Random};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;

/// The search gives up after so many attempts in a row that bring nothing new.
const PATIENCE: usize = 400;
/// For each thread, between two looks at what has been found.
const ATTEMPTS_PER_ROUND: usize = 4;

/// A position with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Challenge {
    /// Its model file.
    pub text: String,
    /// The pieces that are placed in advance. Without any one of them there is a second solution.
    pub given: Vec<Placement>,
    /// The placements that must be tried in a search that always takes the cell or the piece with the fewest ways left.
    pub guesses: u64,
    /// `starter` for no guess. Then `easy`, `medium`, `hard` and `expert`, by the digits of `guesses`.
    pub grade: &'static str,
}

/// What `tenfold generate challenge` has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChallengeReport {
    /// Unless it is complete, there are fewer than were asked for.
    #[serde(flatten)]
    pub ending: Ending,
    /// Those that [`Self::save`] has written.
    pub files: Vec<PathBuf>,
    /// From the easiest to the hardest.
    pub challenges: Vec<Challenge>,
    /// The checker has replayed a proof that each has one solution.
    #[serde(flatten)]
    pub claims: Claims,
}

impl ChallengeReport {
    /// The first line of each model, which tells it from a user's own file.
    pub(crate) const MARK: &str = "# A challenge from `tenfold generate challenge`.";
}

/// Finds `count` challenges for a packing, no two of which a turn or a mirror makes alike. They depend only on the seed.
///
/// ```
/// use tenfold::{Model, Solver, design};
///
/// let found = design::challenges(&Solver::new(), &Model::builtin("soma")?.puzzle, 2, 1)?;
/// let first = Model::parse(&found.challenges[0].text)?;
/// assert_eq!(Solver::new().count(&first.puzzle)?.complete()?.raw, 1u32.into());
/// # Ok::<(), tenfold::Error>(())
/// ```
///
/// # Errors
/// As [`Solver::solve_one`], or if the puzzle is no packing. A limit is no error: the report has what was found.
pub fn challenges(
    solver: &Solver,
    puzzle: &Puzzle,
    count: usize,
    seed: u64,
) -> Result<ChallengeReport, Error> {
    let (Puzzle::Packing(packing), None) = (puzzle, puzzle.must_come_apart()) else {
        return Err(Error::input("only a packing has challenges", "give a model with pieces and a target"));
    };
    let mut found = Vec::new();
    let ending = search(&solver.started(), packing, (count, seed), &mut found)
        .or_else(|error| error.limit().map(Ending::Stopped))?;
    found.sort_by_key(|challenge: &Challenge| challenge.guesses);
    let claims = match (found.is_empty(), ending) {
        (true, Ending::NoSolution) => {
            Claims::default().not_checked("infeasible", "that there is no solution")
        }
        (true, _) => Claims::default(),
        (false, _) => Claims::default()
            .checked("unique", "each challenge has exactly one solution")
            .checked("minimal", "without any one given piece, it has a second")
            .not_checked("different", "that no two are alike, and their grades")
            .not_checked("guesses", ""),
    };
    Ok(ChallengeReport { ending, files: Vec::new(), challenges: found, claims })
}

fn search(
    solver: &Solver,
    packing: &Arc<Packing>,
    (count, seed): (usize, u64),
    found: &mut Vec<Challenge>,
) -> Result<Ending, Error> {
    let settings = solver.start();
    if solver.solve_one(&Puzzle::Packing(Arc::clone(packing)))?.is_none() {
        return Ok(Ending::NoSolution);
    }
    let maps = PackEncoding::new(packing, &settings)?.site_maps(&mut Meter::new(&settings))?;
    let maker = Maker { solver: solver.clone().threads(1), packing, sites: Sites::new(packing), maps };
    let (mut workers, seeds) = (vec![(); settings.threads], &mut Random::new(seed));
    let (mut looks, mut in_vain) = (FxHashSet::default(), 0);
    while found.len() < count {
        let round = (ATTEMPTS_PER_ROUND * settings.threads).min((count - found.len()).max(settings.threads));
        let results = attempts(&mut workers, (round, seeds), |(), random| {
            let given = maker.given(random)?.map(|given| (maker.look(&given), given));
            let given = given.filter(|(look, _)| !looks.contains(look));
            given.map(|(look, given)| Ok::<_, Error>((look, maker.finish(given)?))).transpose()
        });
        for result in results {
            match result?.filter(|(look, _)| looks.insert(look.clone())) {
                Some((_, challenge)) => {
                    found.push(challenge);
                    in_vain = 0;
                }
                None => in_vain += 1,
            }
            if found.len() == count || in_vain == PATIENCE {
                return Ok(if in_vain == 0 { Ending::Complete } else { Ending::GaveUp });
            }
        }
    }
    Ok(Ending::Complete)
}

struct Maker<'a> {
    solver: Solver,
    packing: &'a Arc<Packing>,
    sites: Sites,
    maps: Vec<SiteMap>,
}

impl Maker<'_> {
    fn sites_of(&self, placed: &Placement) -> impl Iterator<Item = usize> {
        placed.cells.iter().filter_map(|&cell| self.sites.find(cell))
    }

    fn position(&self, given: &[Placement]) -> Packing {
        hint::position(self.packing, &self.sites, given)
    }

    /// Two solutions of a position, if it has more than one.
    fn two_solutions(&self, given: &[Placement]) -> Result<Option<[Answer; 2]>, Error> {
        let solutions = self.solver.some_solutions(&self.position(given).into(), UpTo::None, 2)?;
        Ok(solutions
            .collect::<Result<Vec<_>, _>>()?
            .try_into()
            .ok()
            .filter(|[one, other]: &[Answer; 2]| one != other))
    }

    /// Takes pieces out of a random solution for as long as it stays the only one.
    fn given(&self, random: &mut Random) -> Result<Option<Vec<Placement>>, Error> {
        let solution = self
            .solver
            .clone()
            .seed(random.word() | 1)
            .solve_one(&Puzzle::Packing(Arc::clone(self.packing)))?;
        let is_free = |placed: &&Placement| {
            self.sites_of(placed).all(|site| self.packing.target[site].reserved_for.is_none())
        };
        let mut given = solution.iter().flat_map(Answer::placements).filter(is_free).cloned().collect_vec();
        for last in 1..given.len() {
            given.swap(last, random.below(last + 1));
        }
        // A model gives only the cells of a piece, on which its copies may lie in other ways.
        while let Some(solutions) = self.two_solutions(&given)? {
            let is_in = |placed: &Placement, answer: &Answer| {
                answer.placements().iter().any(|other| other.cells == placed.cells)
            };
            let Some(loose) =
                given.iter().position(|placed| solutions.iter().any(|answer| !is_in(placed, answer)))
            else {
                return Ok(None);
            };
            given.remove(loose);
        }
        for index in (0..given.len()).rev() {
            let taken = given.remove(index);
            if self.two_solutions(&given)?.is_some() {
                given.insert(index, taken);
            }
        }
        Ok(Some(given))
    }

    /// The same for positions that a motion of the target makes alike.
    fn look(&self, given: &[Placement]) -> Vec<Vec<u32>> {
        let image = |map: &SiteMap| {
            let moved = |placed| self.sites_of(placed).map(|site| map[site]).sorted().collect_vec();
            given.iter().map(moved).sorted().collect_vec()
        };
        self.maps.iter().map(image).min().unwrap_or_default()
    }

    /// Grades a position, and checks the very text that is handed out.
    fn finish(&self, given: Vec<Placement>) -> Result<Challenge, Error> {
        let (position, settings) = (Arc::new(self.position(&given)), self.solver.start());
        let guesses =
            reasoning::guesses(PackEncoding::new(&position, &settings)?.cover(), &mut Meter::new(&settings))?;
        let (grade, pieces) = (reasoning::grade(guesses), given.len());
        let words = format!("Grade: {grade}. Given pieces: {pieces}. Guesses: {guesses}.");
        let text = format!(
            "{}\nexpect = {{ raw = 1 }}\n{}",
            ChallengeReport::MARK,
            toml_model::write(&position, Some(&words))
        );
        let (puzzle, mut proof) = (Model::parse(&text)?.puzzle, Vec::new());
        let prover = self.solver.clone().engine(Engine::Auto);
        prover.prove_count(&puzzle, UpTo::None, ProofTarget::Memory(&mut proof))?.complete()?;
        if !matches!(prover.check_proof(&puzzle, &proof[..])?, Ok(Proved::Counts(counts)) if counts.raw == 1u8.into())
        {
            return Err(Error::internal("the checker does not confirm that a challenge has one solution"));
        }
        Ok(Challenge { text, given, guesses, grade })
    }
}
