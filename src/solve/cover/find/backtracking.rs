//! Backtracking as a member. It begins as a listing does, and plans as a count does once it has run for a while.
//!
//! A long search is cut into a fixed number of parts that all have their turn together. Threads share those, so their
//! number has no effect on which solution comes first.

use super::method::{Event, Member, Method, Question};
use super::shares::Shares;
use crate::solve::cover::plan::{self, BREADTH, Notes, Plan, Speedups};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::search::cursor::Cursor;
use crate::solve::cover::search::output::{Flow, SearchOutput};
use crate::solve::cover::search::probe::Prober;
use crate::solve::cover::search::walker::{Share, Walker};
use crate::solve::cover::symmetry::orbits::{self, Start};
use crate::solve::settings::Settings;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// After a pause the kernel has to be loaded many times over, so these turns are longer than those of other members.
const LONGEST_TURN: u64 = 1 << 26;
const MOST_PARTS: usize = 16;
/// Each part has a kernel of its own, of about this size, and a trail.
const KERNEL_BYTES: usize = 3 << 20;
/// The tree is sized up after the head start, and whenever the work has grown so many times.
const PLAN_GROWTH: u64 = 6;
/// To plan takes some milliseconds however small the problem is, so it waits for this much work.
const FIRST_PLAN: u64 = 1 << 26;

/// A problem whose solutions below some starts stand for all.
struct Tree {
    problem: Arc<Problem>,
    starts: Vec<Start>,
    /// The number in the question of each option, unless it is the same.
    options: Option<Vec<u32>>,
}

struct Part {
    walker: Walker,
    /// The walker is within the first.
    starts: Range<usize>,
    found: VecDeque<Vec<u32>>,
    work: u64,
}

pub struct Backtracker {
    question: Arc<Question>,
    tree: Tree,
    parts: Vec<Part>,
    work: u64,
    next_plan: u64,
    forecast: Option<u64>,
}

impl Tree {
    /// The part that has these starts, from a cursor in the first.
    fn part(&self, starts: Range<usize>, cursor: &Cursor, settings: &Settings) -> Option<Part> {
        let first = self.starts[starts.clone()].first()?;
        let mut walker = Walker::new(Arc::clone(&self.problem), settings);
        walker.seek(first, cursor);
        Some(Part { walker, starts, found: VecDeque::new(), work: 0 })
    }

    /// The likely work of the whole search, from probes that take about `budget`.
    fn size(&self, budget: u64, settings: &Settings) -> u64 {
        let mut prober = Prober::new(&self.problem, settings, BREADTH, budget).stoppable(settings);
        let (mut sum, mut probes) = (0.0, 0.0);
        while !self.starts.is_empty() && prober.spent <= budget && settings.limit().is_none() {
            (sum, probes) = (sum + prober.probe(&self.starts).work, probes + 1.0);
        }
        (sum / probes) as u64
    }
}

impl Part {
    /// Searches for about so much work, unless it finds a solution or `must_stop`.
    fn run(&mut self, tree: &Tree, work: u64, settings: &Settings, must_stop: &dyn Fn() -> bool) {
        let between = work.min(settings.work_between_polls as u64);
        self.work = 0;
        while self.found.is_empty() && !self.starts.is_empty() && self.work < work && !must_stop() {
            let mut done = self.work;
            let mut poll = |_, _| {
                done += between;
                done >= work || must_stop()
            };
            let mut output = SearchOutput::new(Some(1), between as usize, &mut poll);
            let flow = self.walker.run(&mut output);
            self.found.extend(output.found.iter().map(<[u32]>::to_vec));
            self.work += output.work;
            settings.monitor.add_nodes(output.nodes);
            settings.monitor.note_engine(self.walker.engine_used());
            self.starts.start += usize::from(flow == Flow::Finished);
            if flow == Flow::Finished && !self.starts.is_empty() {
                self.walker.seek(&tree.starts[self.starts.start], &Cursor::new());
            }
        }
    }

    fn split(&mut self, tree: &Tree, settings: &Settings) -> Option<Self> {
        if self.starts.len() == 1 {
            return tree.part(self.starts.clone(), &self.walker.split(Share::Half)?, settings);
        }
        let middle = self.starts.start.midpoint(self.starts.end);
        tree.part(middle..std::mem::replace(&mut self.starts.end, middle), &Cursor::new(), settings)
    }
}

impl Backtracker {
    pub fn new(question: Arc<Question>) -> Self {
        let Question { problem, group, settings, .. } = &*question;
        let tree = Tree {
            problem: Arc::clone(problem),
            starts: orbits::starts(problem, group, settings),
            options: None,
        };
        let parts = tree.part(0..tree.starts.len(), &Cursor::new(), settings).into_iter().collect();
        let next_plan = if settings.eager { 1 } else { Shares::of(problem).head_start };
        Self { question, tree, parts, work: 0, next_plan, forecast: None }
    }

    /// Sizes up the tree, and changes to a much smaller one if there is any.
    fn plan(&mut self) {
        let Question { problem, group, wants_more, settings } = &*self.question;
        let (settings, budget) = (&Settings { threads: 1, ..settings.clone() }, self.work / 16);
        let size = self.tree.size(budget, settings);
        (self.forecast, self.next_plan) = (Some(size), self.work.saturating_mul(PLAN_GROWTH));
        self.work += budget;
        // A plan uses symmetries of its own, by which it would miss further solutions.
        if *wants_more || ((size / 8 < self.work || self.work < FIRST_PLAN) && !settings.eager) {
            return;
        }
        let allowed = Speedups {
            memo: false,
            parts: false,
            horizon: self.work.saturating_mul(4),
            ..Speedups::at(0, settings)
        };
        let mut notes = Notes::default();
        let planned = plan::plan(problem, group, settings, allowed, 0, &mut notes);
        let options = notes.reduced.map(|state| state.live_options().collect());
        let tree = match planned {
            Ok(Plan::Search(plan::Search { problem, starts, .. })) => Tree { problem, starts, options },
            // Without the memo, only a count of 0 is known without a search.
            Ok(Plan::Known(_)) => return self.parts.clear(),
            _ => return,
        };
        let smaller = tree.size(budget, settings);
        self.work += 8 * budget;
        if smaller < size / 2 || settings.eager {
            self.parts = tree.part(0..tree.starts.len(), &Cursor::new(), settings).into_iter().collect();
            (self.tree, self.forecast) = (tree, Some(smaller));
        }
    }

    /// Splits parts until there are as many as the work so far calls for.
    fn divide(&mut self, turn: u64) {
        let bytes = KERNEL_BYTES + 8 * self.tree.problem.option_count() + 16 * self.tree.problem.item_count();
        let most = (Method::Backtracking.memory(&self.question.settings) / bytes).clamp(1, MOST_PARTS);
        let wanted = ((self.work / turn / 4).max(1).ilog2()).min(most.ilog2());
        let mut index = 0;
        while self.parts.len() < 1 << wanted && index < self.parts.len() {
            let rest = self.parts[index].split(&self.tree, &self.question.settings);
            index += 1 + usize::from(rest.is_some());
            rest.into_iter().for_each(|rest| self.parts.insert(index - 1, rest));
        }
    }

    /// Gives every part its turn. If one solution is enough, a part that has one stops those after it.
    fn search(&mut self, turn: u64) {
        let Question { wants_more, settings, .. } = &*self.question;
        let (threads, first_solved) = (settings.threads.min(self.parts.len()), AtomicUsize::new(usize::MAX));
        let waiting = Mutex::new(self.parts.iter_mut().enumerate());
        let serve = || {
            while let Some((index, part)) = waiting.lock().map_or(None, |mut waiting| waiting.next()) {
                part.run(&self.tree, turn, settings, &|| {
                    first_solved.load(Relaxed) < index || settings.limit().is_some()
                });
                if !part.found.is_empty() && !wants_more {
                    first_solved.fetch_min(index, Relaxed);
                }
            }
        };
        if threads > 1 {
            std::thread::scope(|scope| {
                (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, serve)));
                serve();
            });
        } else {
            serve();
        }
        self.work += self.parts.iter().map(|part| part.work).sum::<u64>();
    }
}

impl Member for Backtracker {
    fn take_turn(&mut self, work: u64, _: &(dyn Fn() -> bool + Sync)) -> Option<Event> {
        if self.parts.iter().all(|part| part.found.is_empty()) {
            let (head_start, is_eager) =
                (Shares::of(&self.question.problem).head_start, self.question.settings.eager);
            let turn = (self.work / 2).min(LONGEST_TURN).max(head_start.saturating_sub(self.work)).max(work);
            let turn = if is_eager { work.min(1 << 6) } else { turn };
            self.divide(turn);
            self.search(turn);
            let is_open = self.parts.iter().all(|part| part.found.is_empty());
            if is_open && self.work >= self.next_plan && self.parts.iter().any(|part| !part.starts.is_empty())
            {
                self.plan();
            }
        }
        // After a limit the parts may have had unequal turns.
        if self.question.settings.limit().is_some() {
            return None;
        }
        let found = self.parts.iter_mut().find_map(|part| part.found.pop_front());
        self.parts.retain(|part| !part.starts.is_empty() || !part.found.is_empty());
        let number = |&option: &u32| self.tree.options.as_ref().map_or(option, |all| all[option as usize]);
        let solution = found.map(|options| Event::Solution(options.iter().map(number).collect()));
        solution.or(self.parts.is_empty().then_some(Event::Exhausted))
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn forecast(&self) -> Option<u64> {
        self.forecast
    }
}
