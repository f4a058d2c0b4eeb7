//! Holds the solutions of a matrix against the side rule, on several threads if that pays.

use super::compilation::Compilation;
use super::tester::{Grade, Tester};
use crate::disassemble::Opening;
use crate::model::{Answer, Disassembly, Error, Limit, Packing, Puzzle};
use crate::solve::Settings;
use crate::solve::cover::Listing;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The work that one thread is given at a time: some hundredths of a second.
const WORK_PER_ROUND: u64 = 1 << 22;
/// Less than this does not repay starting threads.
const WORK_FOR_THREADS: u64 = 1 << 16;
const MOST_PER_ROUND: usize = 1 << 14;
/// Each thread takes its part of a round in so many runs, which evens out the slow ones.
const RUNS_PER_THREAD: usize = 8;

pub struct Judge {
    pub compilation: Arc<Compilation>,
    /// The packing and the most work, if assemblies are taken apart.
    taken_apart: Option<(Arc<Packing>, u64)>,
    wants_levels: bool,
    /// One for each thread that has been needed.
    testers: Vec<Tester>,
    /// Solutions that have been read from a listing, and not yet handed out.
    pub waiting: VecDeque<Vec<u32>>,
    /// Those of the first of them.
    grades: VecDeque<Grade>,
    /// The size of the next round, and the mean work of the last.
    round: (usize, u64),
    is_listing_over: bool,
    /// A run that will be resumed first gets on by a round.
    may_pause: bool,
}

impl Judge {
    pub fn new(compilation: &Arc<Compilation>) -> Self {
        let judge = Self::taking_apart(compilation, u64::MAX);
        Self { taken_apart: judge.taken_apart.filter(|(packing, _)| packing.must_come_apart), ..judge }
    }

    /// One that takes the assemblies of a packing apart, whatever its rule, and gives up after so much work.
    pub fn taking_apart(compilation: &Arc<Compilation>, most_work: u64) -> Self {
        let packing = if let Puzzle::Packing(packing) = &compilation.puzzle { Some(packing) } else { None };
        Self {
            compilation: Arc::clone(compilation),
            taken_apart: packing.map(|packing| (Arc::clone(packing), most_work)),
            wants_levels: false,
            testers: Vec::new(),
            waiting: VecDeque::new(),
            grades: VecDeque::new(),
            round: (1, 0),
            is_listing_over: false,
            may_pause: false,
        }
    }

    pub fn with_levels(self) -> Self {
        Self { wants_levels: true, ..self }
    }

    pub fn passes(&self, grade: usize) -> bool {
        if self.taken_apart.is_some() {
            grade > 0
        } else {
            grade == 0 || self.compilation.puzzle.side_rule().is_none()
        }
    }

    /// Whether a solution of the matrix keeps the side rule, if there is one.
    pub fn admits(&mut self, options: &[u32], settings: &Settings) -> Result<bool, Error> {
        self.add_testers(1, settings);
        let grade = match self.testers.first_mut() {
            Some(tester) => tester.grade(&self.compilation, options, false, settings)?.number,
            None => self.compilation.encoding.breaches(options),
        };
        Ok(self.passes(grade))
    }

    /// Sees to it that there are so many testers, if assemblies are taken apart.
    fn add_testers(&mut self, count: usize, settings: &Settings) {
        if let Some((packing, most_work)) = &self.taken_apart {
            self.testers
                .resize_with(count.max(self.testers.len()), || Tester::new(packing, *most_work, settings));
        }
    }

    /// The answer that an admitted solution stands for, once the checker has accepted it.
    pub fn answer(
        &mut self,
        options: &[u32],
        opening: Option<Opening>,
        settings: &Settings,
    ) -> Result<Answer, Error> {
        let mut answer = self.compilation.encoding.answer(options);
        if let (Some(_), Answer::Placements(placements)) =
            (self.compilation.puzzle.must_come_apart(), &mut answer)
        {
            self.add_testers(1, settings);
            let moves = self.testers[0].moves(&self.compilation, options, opening, settings)?;
            answer = Answer::Disassembly(Disassembly::new(std::mem::take(placements), moves));
        }
        self.compilation.checked(answer)
    }

    /// The next solution of a listing with its grade, unless [`Self::refill`] has to come first. An error loses none.
    pub fn next_at_hand(
        &mut self,
        listing: &mut Listing,
        settings: &Settings,
    ) -> Result<Option<(Vec<u32>, Grade)>, Error> {
        if self.taken_apart.is_none() {
            let Some(options) = listing.next_at_hand() else { return Ok(None) };
            let number = self.compilation.encoding.breaches(&options);
            return Ok(Some((options, Grade { number, opening: None })));
        }
        if self.grades.is_empty() {
            let (size, work_each) = self.round;
            let wanted = size.saturating_sub(self.waiting.len());
            self.waiting.extend(std::iter::from_fn(|| listing.next_at_hand()).take(wanted));
            // Slow assemblies are worth waiting for, until every thread has one.
            let enough =
                if work_each > WORK_FOR_THREADS && !self.is_listing_over { settings.threads } else { 1 };
            if self.waiting.len() < enough.min(size) {
                return Ok(None);
            }
            let may_pause = std::mem::take(&mut self.may_pause);
            settings
                .limit_or_pause()
                .filter(|_| may_pause)
                .map_or(Ok(()), |limit| Err(Error::stopped(limit)))?;
            self.grade_round(settings)?;
            self.may_pause = true;
        }
        Ok(self.waiting.pop_front().zip(self.grades.pop_front()))
    }

    /// Undoes [`Self::next_at_hand`], where a limit has stopped the search for the moves.
    pub fn put_back(&mut self, options: Vec<u32>, grade: Grade) {
        self.waiting.push_front(options);
        self.grades.push_front(grade);
    }

    /// As [`Listing::refill`].
    pub fn refill(&mut self, listing: &mut Listing) -> Result<bool, Limit> {
        self.is_listing_over = !listing.refill()?;
        Ok(!self.is_listing_over || !self.waiting.is_empty())
    }

    /// The next solution of a listing, with its grade.
    pub fn next(
        &mut self,
        listing: &mut Listing,
        settings: &Settings,
    ) -> Result<Option<(Vec<u32>, Grade)>, Error> {
        loop {
            let next = self.next_at_hand(listing, settings)?;
            if next.is_some() || !self.refill(listing).map_err(Error::stopped)? {
                return Ok(next);
            }
        }
    }

    /// Grades at least the first of those that wait.
    fn grade_round(&mut self, settings: &Settings) -> Result<(), Error> {
        let (count, threads) = (self.waiting.len().min(self.round.0), settings.threads);
        let is_shared =
            threads.min(count) > 1 && self.round.1.saturating_mul(count as u64) > WORK_FOR_THREADS;
        self.add_testers(if is_shared { threads.min(count) } else { 1 }, settings);
        let work_left =
            |testers: &[Tester]| testers.iter().map(|one| u128::from(one.work_left())).sum::<u128>();
        let (before, round) = (work_left(&self.testers), &self.waiting.make_contiguous()[..count]);
        let grade = |tester: &mut Tester, options: &[u32], settings: &Settings| {
            tester.grade(&self.compilation, options, self.wants_levels, settings)
        };
        if is_shared {
            let settings =
                Settings { memory: settings.memory / self.testers.len() as u64, ..settings.clone() };
            self.grades = grade_together(&mut self.testers, round, &|tester, options| {
                grade(tester, options, &settings).ok()
            })
            .into();
        }
        // One that has failed among others may yet do with all the memory.
        let alone = if is_shared { usize::from(self.grades.is_empty()) } else { count };
        for options in &round[..alone] {
            match grade(&mut self.testers[0], options, settings) {
                Ok(grade) => self.grades.push_back(grade),
                Err(error) if self.grades.is_empty() => return Err(error),
                Err(_) => break,
            }
        }
        let work_each = ((before - work_left(&self.testers)) as u64 / self.grades.len() as u64).max(1);
        let size = (WORK_PER_ROUND / work_each).max(1) as usize * threads;
        self.round =
            (size.max(RUNS_PER_THREAD * (threads - 1)).min(4 * self.round.0).min(MOST_PER_ROUND), work_each);
        Ok(())
    }
}

/// The grades of the solutions, up to the first that could not be given one.
fn grade_together(
    testers: &mut [Tester],
    round: &[Vec<u32>],
    grade: &(dyn Fn(&mut Tester, &[u32]) -> Option<Grade> + Sync),
) -> Vec<Grade> {
    let (next, run) = (&AtomicUsize::new(0), round.len().div_ceil(RUNS_PER_THREAD * testers.len()));
    let work = move |tester: &mut Tester| {
        let starts =
            std::iter::repeat_with(|| next.fetch_add(run, Relaxed)).take_while(|&start| start < round.len());
        let numbers = starts.flat_map(|start| start..round.len().min(start + run));
        let numbered = |number: usize| {
            let graded = grade(tester, &round[number]);
            if graded.is_none() {
                next.fetch_max(round.len(), Relaxed);
            }
            Some(number).zip(graded)
        };
        numbers.map_while(numbered).collect::<Vec<_>>()
    };
    let (own, others) = testers.split_first_mut().expect("there is a tester");
    let mut graded = std::thread::scope(|scope| {
        let start = |tester| std::thread::Builder::new().spawn_scoped(scope, move || work(tester)).ok();
        let threads: Vec<_> = others.iter_mut().filter_map(start).collect();
        let mut graded = work(own);
        for thread in threads {
            graded.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        graded
    });
    graded.sort_by_key(|one| one.0);
    graded.into_iter().zip(0..).map_while(|((number, grade), due)| (number == due).then_some(grade)).collect()
}
