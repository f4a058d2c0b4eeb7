//! The sparse engine: a depth-first walk that can pause, resume and be split, and that hands small subtrees to
//! the bit kernel.

use super::cursor::{Branch, Cursor};
use super::output::{Flow, SearchOutput, WORK_PER_NODE};
use super::sample::Sample;
use super::trace::Trace;
use crate::solve::cover::bits::Kernel;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::state::{Choice, Mark, State};
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::engine::{Engine, KernelUse};
use crate::solve::random::Random;
use crate::solve::settings::Settings;
use std::ops::Range;
use std::sync::Arc;

/// How much of the shallowest unfinished level a split gives away.
#[derive(Clone, Copy)]
pub enum Share {
    /// Balances the work in the fewest splits.
    Half,
    /// Makes later splits fall ever nearer to the present, which keeps a listing's backlog short.
    AllButCurrent,
}

/// The automatic engine stays sparse while a node of the kernel would take more vector operations than this.
const KERNEL_COST_LIMIT: usize = 1 << 12;
/// It never stays sparse below this.
const ALWAYS_KERNEL: usize = 1 << 8;
/// One step through a list takes about as long as this many vector operations.
const WORK_PER_ENTRY: usize = 4;
const WORK_PER_LOADED_ENTRY: usize = 16;

struct OpenNode {
    /// The item branched on. `None` branches on all live options.
    item: Option<usize>,
    /// Where the current child's option is, in the item's column or among all options.
    position: usize,
    /// The current child, and those to come.
    children: Range<u32>,
    /// The state just before the current child's option was taken.
    mark: Mark,
}

pub struct Walker {
    state: State,
    frames: Vec<OpenNode>,
    /// The state is a node that has not been visited.
    fresh: bool,
    /// That node is a hopeless child beyond the count, at which the kernel has paused.
    is_surplus: bool,
    kernel_use: KernelUse,
    kernel: Kernel,
    kernel_path: Vec<u32>,
    has_used_kernel: bool,
    #[cfg(test)]
    other_rule: bool,
}

impl Walker {
    pub fn new(problem: Arc<Problem>, settings: &Settings) -> Self {
        Self {
            state: State::new(problem),
            frames: Vec::new(),
            fresh: true,
            is_surplus: false,
            kernel_use: settings.engine.kernel_use(),
            kernel: Kernel::new(settings),
            kernel_path: Vec::new(),
            has_used_kernel: false,
            #[cfg(test)]
            other_rule: settings.other_rule,
        }
    }

    /// Goes to the beginning of `cursor`, in the tree below `start`. It follows the cursor's items, whatever the rule.
    pub fn seek(&mut self, start: &Start, cursor: &Cursor) {
        start.enter(&mut self.state);
        self.frames.clear();
        self.is_surplus = false;
        for Branch { item, children } in cursor {
            let branch = self.branch_on(*item);
            self.enter(branch, |child, _| child == children.start).children.end = children.end;
        }
        self.fresh = true;
    }

    /// What a paused walker has left to do.
    pub fn cursor(&self) -> Cursor {
        self.frames.iter().map(OpenNode::branch).collect()
    }

    /// Gives up the end of what a paused walker has left to do, if it can.
    pub fn split(&mut self, share: Share) -> Option<Cursor> {
        let depth = self.frames.iter().position(|frame| frame.children.len() > 1)?;
        let mut cursor: Cursor = self.frames[..=depth].iter().map(OpenNode::branch).collect();
        let kept = &mut self.frames[depth].children;
        kept.end = match share {
            Share::Half => kept.start.midpoint(kept.end),
            Share::AllButCurrent => kept.start + 1,
        };
        cursor[depth].children.start = kept.end;
        Some(cursor)
    }

    /// Visits at least one node before it pauses, so that no pattern of pauses can stall the search.
    pub fn run(&mut self, output: &mut SearchOutput<'_>) -> Flow {
        let mut may_pause = false;
        loop {
            if self.fresh {
                output.spend(0, 1 + WORK_PER_ENTRY * self.state.take_work());
                if (may_pause && output.wants_pause()) || self.visit(output) == Flow::Paused {
                    return Flow::Paused;
                }
                may_pause = true;
            } else if self.advance() {
                output.spend(1, 0);
            } else {
                return Flow::Finished;
            }
        }
    }

    fn visit(&mut self, output: &mut SearchOutput<'_>) -> Flow {
        let choice = self.state.choose();
        if let (Some(trace), false) = (&mut output.trace, std::mem::take(&mut self.is_surplus)) {
            let item =
                if let Choice::Item { item, .. } = choice { Some(item) } else { self.state.first_lacking() };
            trace.write(item.map_or(Trace::SOLUTION, |item| trace.hint(item)));
        }
        if choice == Choice::Solved {
            output.report(self.state.path());
        }
        self.fresh = false;
        if choice == Choice::Dead || self.state.live_count() == 0 {
            return Flow::Finished;
        }
        if choice != Choice::Solved && self.suits_kernel() {
            return self.hand_over(output);
        }
        let branch = self.branch();
        self.enter(branch, |_, _| true);
        self.fresh = true;
        output.spend(1, 0);
        Flow::Finished
    }

    fn suits_kernel(&self) -> bool {
        match self.kernel_use {
            KernelUse::Never => false,
            KernelUse::IfItFits => Kernel::fits(&self.state),
            KernelUse::IfFaster => self.is_kernel_faster(),
        }
    }

    /// A sparse step removes about a column for each item of an option, and each removal touches a whole option.
    fn is_kernel_faster(&self) -> bool {
        let (state, problem) = (&self.state, self.state.problem());
        let length = problem.entry_count().div_ceil(problem.option_count().max(1)).min(1 << 10);
        let sparse_cost =
            2 * WORK_PER_ENTRY * length.pow(3) * state.live_count() / state.needy_count().max(1);
        Kernel::fits(state)
            && Kernel::cost_per_node(state) <= sparse_cost.clamp(ALWAYS_KERNEL, KERNEL_COST_LIMIT)
    }

    /// What it takes to give the kernel the current node.
    pub fn work_to_load(&self) -> usize {
        WORK_PER_LOADED_ENTRY * self.state.live_count() * self.state.problem().longest_option
    }

    fn hand_over(&mut self, output: &mut SearchOutput<'_>) -> Flow {
        self.has_used_kernel = true;
        output.spend(0, self.work_to_load());
        let mut path = std::mem::take(&mut self.kernel_path);
        path.clear();
        path.extend_from_slice(self.state.path());
        let flow = self.kernel.search(&self.state, &mut path, output);
        if flow == Flow::Paused {
            for (&wanted, item) in path[self.state.path().len()..].iter().zip(output.items.drain(..).rev()) {
                let branch = self.branch_on(item);
                self.enter(branch, |_, option| option == wanted);
            }
            self.fresh = true;
        }
        self.kernel_path = path;
        flow
    }

    /// The children that the rule gives the current node.
    fn branch(&mut self) -> Branch {
        match self.state.choose() {
            #[cfg(test)]
            Choice::Item { .. } if self.other_rule => {
                let state = &self.state;
                let needy = (0..state.problem().item_count()).rev().filter(|&item| state.need(item) > 0);
                self.branch_on(needy.min_by_key(|&item| state.supply(item) / 2))
            }
            Choice::Item { item, .. } => self.branch_on(Some(item)),
            Choice::Solved => self.branch_on(None),
            Choice::Dead => Branch { item: None, children: 0..0 },
        }
    }

    fn branch_on(&self, item: Option<usize>) -> Branch {
        let state = &self.state;
        let count = item.map_or(state.live_count(), |item| {
            // Once one more option than it can spare is banned, the item cannot be satisfied.
            let spare = state.supply(item).saturating_sub(state.need(item));
            state.live_options_of(item).take(spare as usize + 1).count()
        });
        Branch { item, children: 0..count as u32 }
    }

    /// Moves from the current node to the first of all its children, by number and option, that is `wanted`.
    fn enter(
        &mut self,
        Branch { item, children }: Branch,
        wanted: impl Fn(u32, u32) -> bool,
    ) -> &mut OpenNode {
        let mut frame = OpenNode { item, position: 0, children, mark: Mark::default() };
        let mut option = frame.find_option(&self.state);
        while !wanted(frame.children.start, option) {
            self.state.ban(option);
            frame.children.start += 1;
            option = frame.find_option(&self.state);
        }
        self.is_surplus = frame.children.is_empty();
        frame.children.end = frame.children.end.max(frame.children.start + 1);
        frame.mark = self.state.mark();
        self.state.take(option);
        self.frames.push(frame);
        self.frames.last_mut().expect("a frame was just pushed")
    }

    /// Moves from a finished node to the next one, if there is any.
    fn advance(&mut self) -> bool {
        while self.frames.pop_if(|frame| frame.children.len() <= 1).is_some() {}
        let Some(frame) = self.frames.last_mut() else { return false };
        self.state.undo(frame.mark);
        self.state.ban(frame.find_option(&self.state));
        frame.children.start += 1;
        frame.mark = self.state.mark();
        self.state.take(frame.find_option(&self.state));
        self.fresh = true;
        true
    }
}

/// For probes, which move a walker that has no frames by hand.
impl Walker {
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The engine that has done most of the work.
    pub fn engine_used(&self) -> Engine {
        if self.has_used_kernel { Engine::Bits } else { Engine::Sparse }
    }

    pub fn take_work(&mut self) -> usize {
        WORK_PER_ENTRY * self.state.take_work()
    }

    /// Whether the current node is a solution, and its children.
    pub fn outlook(&mut self) -> (bool, Branch) {
        (self.state.choose() == Choice::Solved, self.branch())
    }

    /// Roughly what a real search would spend on each of them.
    pub fn work_per_child(&self) -> usize {
        WORK_PER_NODE as usize + Kernel::cost_per_node(&self.state).min(KERNEL_COST_LIMIT)
    }

    pub fn descend(&mut self, item: Option<usize>, child: u32) {
        self.enter(Branch { item, children: 0..child + 1 }, |number, _| number == child);
        self.frames.clear();
    }

    /// The kernel's estimate of the current node's subtree and the work that it took, if the node suits it. `shape` is
    /// the breadth of the beam, and whether it prunes.
    pub fn beam(
        &mut self,
        shape: (usize, bool),
        random: &mut Random,
        dead_ends: &mut [u64],
    ) -> Option<(Sample, u64)> {
        let is_open = matches!(self.state.choose(), Choice::Item { .. });
        let suits = is_open && self.is_kernel_faster();
        suits.then(|| self.kernel.probe(&self.state, shape, random, dead_ends))
    }
}

impl OpenNode {
    fn branch(&self) -> Branch {
        Branch { item: self.item, children: self.children.clone() }
    }

    /// Moves `position` on to a live option, and returns that.
    fn find_option(&mut self, state: &State) -> u32 {
        let column = self.item.map(|item| &state.problem().columns[item]);
        loop {
            let option = column.map_or(self.position as u32, |column| column[self.position]);
            if state.is_live(option) {
                return option;
            }
            self.position += 1;
        }
    }
}
