//! One optimisation of a program, whatever it stands for: who searches, and who vouches for the result.

use crate::check::proof::{Stream, tree};
use crate::check::{self, Flaw};
use crate::format::export::write_lp;
use crate::model::proof::{TreeStep, Weighting};
use crate::model::{
    Backend, Error, Evidence, Limit, Optimum, Program, ProofWriter, Sense, Status, TreeWriter,
};
use crate::solve::Settings;
use crate::solve::ilp::backend::{self, Claim};
use crate::solve::ilp::{EMPTY, Host, Log, NO_CAP, Record, Search, Stop, Task};
use std::io::Cursor;

/// The work spent on trying to confirm or refute what a back end claims.
const WORK_OF_DOUBT: usize = 200_000_000;
/// A tree with no more numbers than this, beside a few for each term of the program, is given to the checker.
const SMALL_TREE: usize = 100_000;

/// Takes a turn after so much work of the search, and says whether it has settled the optimum by itself.
pub type Helper<'a> = &'a mut dyn FnMut(&mut Record, usize) -> bool;
pub type Sink<'a> = &'a mut dyn FnMut(&TreeStep);

pub struct Job<'a> {
    pub program: &'a Program,
    pub task: Task,
    /// Multipliers that give a first bound.
    pub hint: Option<Weighting>,
    /// Heuristics that know what the program stands for.
    pub helper: Option<Helper<'a>>,
    /// Takes the steps of the proof, and at last the bound that they show.
    pub sink: Option<Sink<'a>>,
    /// Only solutions better than this value are sought.
    pub to_beat: Option<i128>,
    /// The work allowed, if the search is only to judge a claim. It then ends at the first better solution.
    pub trial: Option<usize>,
}

/// What a job has come to.
pub struct Ended {
    /// With a value to beat, it has a solution only if one is better, and is infeasible otherwise.
    pub optimum: Optimum<Vec<i64>>,
    pub record: Record,
    /// The helper has settled it, so the steps are no whole tree.
    pub is_helped: bool,
}

struct Driver<'a> {
    job: Job<'a>,
    settings: &'a Settings,
    /// The steps so far, for as long as they are few, and the numbers that there is still room for.
    small_tree: Option<(Vec<TreeStep>, usize)>,
    /// The work that is left for as long as the goal is this one.
    allowance: Option<(Option<i128>, usize)>,
    is_helped: bool,
}

impl<'a> Job<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self {
            program,
            task: Task::Optimise,
            hint: None,
            helper: None,
            sink: None,
            to_beat: None,
            trial: None,
        }
    }

    /// Runs the back end of the settings, and then our own search for whatever is left to do.
    pub fn run(self, settings: &'a Settings) -> Result<Ended, Error> {
        let (program, sign) = (self.program, self.program.sense.sign());
        settings.backend.check_installed()?;
        let mut search = Search::new(program, self.task, settings);
        search.log.steps = Some(Vec::new());
        search.record.goal = self.to_beat.map(|value| sign * value + 1);
        self.hint.iter().for_each(|hint| search.start_from(hint.weight, &hint.multipliers));
        let is_delegated =
            !matches!(settings.backend, Backend::Auto | Backend::Search) && self.to_beat.is_none();
        let claim = is_delegated.then(|| delegate(program, &mut search.record, settings)).flatten();
        let claimed_goal = search.record.goal;
        let is_finished = matches!(claim, Some(Claim::Optimal | Claim::Infeasible));
        let work = self.trial.or((is_finished && self.sink.is_none()).then_some(WORK_OF_DOUBT));

        let allowance = work.map(|work| (claimed_goal, work));
        let terms: usize = program.rows.iter().map(|row| row.terms.len()).sum();
        let room = SMALL_TREE + (8 * terms).min(settings.memory_bytes() / 256);
        let mut driver =
            Driver { job: self, settings, small_tree: Some((Vec::new(), room)), allowance, is_helped: false };
        let stop = search.run(&mut driver).err();
        let mut record = search.record;
        let stands = record.goal == claimed_goal;
        let mut evidence = Evidence::Search;
        let limit = match stop {
            None => {
                driver.is_helped = false;
                let bound = record.goal.map(|goal| sign * (goal - 1));
                search.log.push(|| TreeStep::Settle(bound));
                driver.drain(&mut search.log);
                if let Some((steps, _)) = &driver.small_tree
                    && replay(program, steps, &|| settings.limit()).map_err(refused)?
                {
                    evidence = Evidence::Checker;
                }
                None
            }
            Some(_) if driver.is_helped => None,
            Some(Stop::Told) if is_finished && stands => {
                (record.cap, evidence) = (EMPTY, Evidence::Backend);
                None
            }
            Some(Stop::Limit(limit)) => Some(limit),
            Some(Stop::TooLarge) => return Err(too_large()),
            Some(Stop::Told | Stop::Settled) => Some(settings.limit().unwrap_or(Limit::Nodes)),
        };
        let limit = limit.filter(|_| !record.is_settled() || driver.job.sink.is_some());

        let value = record
            .best
            .as_ref()
            .map(|best| check::program::value(program, best))
            .transpose()
            .map_err(refused)?;
        if value != record.score().map(|score| sign * score) {
            return Err(Error::internal("the checker gives a solution another value than the search does"));
        }
        let weightings = [&driver.job.hint, &record.duals];
        if evidence != Evidence::Checker && is_shown_at_root(program, weightings, &record) {
            evidence = Evidence::Checker;
        }
        let is_credited = is_finished && stands || claim.is_some() && !is_finished && limit.is_some();
        let optimum = Optimum {
            status: limit
                .map_or(if value.is_some() { Status::Optimal } else { Status::Infeasible }, Status::Stopped),
            solution: record.best.clone(),
            value,
            bound: finite_bound(&record).map(|bound| sign * bound),
            decimals: program.decimals,
            ray: None,
            evidence,
            method: if is_credited { settings.backend } else { Backend::Search },
        };
        Ok(Ended { optimum, record, is_helped: driver.is_helped })
    }
}

fn finite_bound(record: &Record) -> Option<i128> {
    Some(record.bound()).filter(|&bound| bound != EMPTY && bound != NO_CAP)
}

/// Gives the back end the whole program, and keeps its solution if the checker accepts it. Returns its claim, unless it
/// has failed or is known to be wrong.
fn delegate(program: &Program, record: &mut Record, settings: &Settings) -> Option<Claim> {
    let write = |out: &mut _| {
        let objective = program.scores().map(|score| -score).collect();
        write_lp(&Program { sense: Sense::Minimise, objective, ..program.bare() }, out)
    };
    let report = backend::solve(program, &write, settings).ok()?;
    // To the nearest, never down: a back end may give 9.999999999999998 for 10.
    let values =
        report.values.map(|values| values.iter().map(|value| value.round() as i64).collect::<Vec<_>>());
    if let Some((Ok(value), values)) = values.map(|values| (check::program::value(program, &values), values))
    {
        record.offer(program.sense.sign() * value, || values);
    }
    Some(report.claim).filter(|&claim| claim != Claim::Optimal || record.best.is_some())
}

impl Driver<'_> {
    fn drain(&mut self, log: &mut Log) {
        for step in log.steps.iter_mut().flat_map(|steps| steps.drain(..)) {
            self.job.sink.iter_mut().for_each(|sink| sink(&step));
            let size = match &step {
                TreeStep::Combine(weighting) => 8 + weighting.multipliers.len(),
                TreeStep::Lemma { terms, .. } => 8 + terms.len(),
                _ => 4,
            };
            self.small_tree.take_if(|(_, room)| *room < size);
            if let Some((steps, room)) = &mut self.small_tree {
                *room -= size;
                steps.push(step);
            }
        }
        log.steps.take_if(|_| self.small_tree.is_none() && self.job.sink.is_none());
    }
}

/// Has the checker replay a whole tree. Says whether it came to the end before a `limit`.
fn replay(program: &Program, steps: &[TreeStep], limit: &dyn Fn() -> Option<Limit>) -> Result<bool, Flaw> {
    let mut bytes = Cursor::new(Vec::new());
    let mut out = ProofWriter::new(&mut bytes);
    let mut writer = TreeWriter::begin(program.domains.len(), &mut out);
    steps.iter().for_each(|step| writer.write(step, &mut out));
    out.finish().expect("memory takes any write");
    let mut source = &bytes.get_ref()[..];
    let mut stream = Stream::new(&mut source, usize::MAX, limit);
    let shown = tree::bound(&mut stream, program);
    if stream.halt.is_some() { Ok(false) } else { shown.map(|_| true) }
}

/// Whether the checker derives the record's bound from some multipliers alone, or from the domains.
fn is_shown_at_root(program: &Program, weightings: [&Option<Weighting>; 2], record: &Record) -> bool {
    let own_rows = |weighting: &Weighting| {
        let multipliers = weighting.multipliers.iter().filter(|term| (term.0 as usize) < program.rows.len());
        Weighting::new(weighting.weight, multipliers.copied())
    };
    let sums = weightings.into_iter().flatten().map(own_rows).chain([Weighting::new(1, [])]);
    let end =
        [TreeStep::Prune, TreeStep::Settle(finite_bound(record).map(|bound| program.sense.sign() * bound))];
    let steps: Vec<_> = sums.map(TreeStep::Combine).chain(end).collect();
    record.bound() != NO_CAP && replay(program, &steps, &|| None) == Ok(true)
}

impl Host for Driver<'_> {
    fn poll(&mut self, record: &mut Record, log: &mut Log, work: usize) -> Result<(), Stop> {
        self.drain(log);
        self.is_helped = self.job.helper.as_mut().is_some_and(|helper| helper(record, work));
        let (program, sign) = (self.job.program, self.job.program.sense.sign());
        let shown = |score: i128| crate::model::Decimal::new(sign * score, program.decimals);
        self.settings.monitor.show_optimum(record.score().map(shown), finite_bound(record).map(shown));
        let is_spent = match &mut self.allowance {
            Some((goal, left)) if *goal == record.goal => {
                *left = left.saturating_sub(work);
                *left == 0
            }
            _ => self.job.trial.is_some(),
        };
        if self.is_helped || is_spent { Err(Stop::Told) } else { Ok(()) }
    }
}

pub fn too_large() -> Error {
    Error::input("the search has come to values beyond 10^15", "give each variable bounds")
}

pub fn refused(flaw: Flaw) -> Error {
    Error::internal(format!("the checker refused a result of ours: {flaw}"))
}
