//! A batch of nodes at one depth, and the three passes that make the next batch.
//!
//! A node is two sets of options: `live`, and `possible`, which adds the chosen ones. No pass branches on the
//! fate of a node, so the processor overlaps the work on many nodes and mispredicts about once a batch.

use super::blockers::Pruner;
use super::cpu::{Cpu, Routine};
use super::keys::Keys;
use super::matrix::{DEAD, Matrix, Rank, SOLVED, uses};
use super::width::Width;
use crate::solve::cover::search::trace::{Hints, Trace};

/// What remains to be done for a node.
#[derive(Clone, Copy, Default)]
pub struct Task {
    /// The options to try, within one word. None at all marks a [`Self::REPORT`] or a [`Self::SHRINK`].
    pub options: u64,
    pub node: u32,
    pub word: u32,
}

impl Task {
    /// As `word`: the node is a solution, to be listed in its turn.
    pub const REPORT: u32 = u32::MAX;
    /// As `word`: the node is to be searched in a smaller matrix.
    pub const SHRINK: u32 = u32::MAX - 1;

    /// The bit of the next option to try.
    #[inline(always)]
    pub fn first_bit(&self) -> u32 {
        self.word * 64 + self.options.trailing_zeros()
    }
}

/// How a node came about.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    pub parent: u32,
    pub bit: u32,
}

#[derive(Default)]
pub struct Level {
    /// `live` then `possible`, for each node.
    sets: Vec<u64>,
    pub origins: Vec<Origin>,
    survivors: Vec<u32>,
    pub survivor_count: usize,
    tasks: Vec<Task>,
    next_task: usize,
    task_count: usize,
    /// Solutions that are only to be counted. They wait here so that a pause can tell which come before it.
    pub solved: Vec<u32>,
    /// The search's nodes and its work when the batch was made.
    pub at_start: (u64, u64),
    /// By node: its rank, if it has survived.
    ranks: Vec<Rank>,
    /// For [`Self::use_spare`], the nodes whose children have used up their spare options.
    spent: u64,
    pub made: usize,
    hints: Hints,
}

impl AsMut<Hints> for Level {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut Hints {
        &mut self.hints
    }
}

/// How [`Level::plan`] treats the nodes.
#[derive(Clone, Copy)]
pub struct Plan {
    pub listing: bool,
    /// A node with no more live options than this gets a matrix of its own.
    pub shrink_at: u32,
}

impl Level {
    #[inline(always)]
    pub fn reserve(&mut self, nodes: usize, words: usize) {
        if self.origins.len() < nodes {
            self.origins.resize(nodes, Origin::default());
            self.survivors.resize(nodes, 0);
            self.ranks.resize(nodes, DEAD);
        }
        if self.sets.len() < nodes * 2 * words {
            self.sets.resize(nodes * 2 * words, 0);
        }
    }

    /// Becomes the single node at which every option is live.
    pub fn start(&mut self, matrix: &Matrix) {
        self.reserve(1, matrix.words);
        for word in 0..matrix.words {
            let bits = matrix.options.len().saturating_sub(word * 64);
            let all = if bits >= 64 { !0 } else { (1 << bits) - 1 };
            self.sets[word] = all;
            self.sets[matrix.words + word] = all;
        }
        self.survivors[0] = 0;
        // Whoever hands the root over has written it.
        (self.survivor_count, self.made, self.hints.written) = (1, 1, 1);
    }

    /// The live and the possible options of a node.
    #[inline(always)]
    pub fn node<W: Width>(&self, width: W, node: u32) -> (&[u64], &[u64]) {
        node_sets(&self.sets, width, node)
    }

    #[inline(always)]
    pub fn live_count<W: Width>(&self, width: W, node: u32) -> u32 {
        size(self.node(width, node).0)
    }

    /// Copies a survivor of `other`, to be the node and the survivor at `place`.
    #[inline(always)]
    pub fn adopt<W: Width>(&mut self, width: W, place: usize, other: &Self, survivor: usize) {
        let (size, node) = (2 * width.words(), other.survivors[survivor] as usize);
        self.sets[place * size..][..size].copy_from_slice(&other.sets[node * size..][..size]);
        self.survivors[place] = place as u32;
    }

    #[inline(always)]
    pub fn next_task(&self) -> Option<Task> {
        self.tasks[..self.task_count].get(self.next_task).copied()
    }

    pub fn skip_task(&mut self) {
        self.next_task += 1;
    }

    /// Makes children in order, until `below` has `capacity` or a task of another kind is next. Returns how many.
    #[inline(always)]
    pub fn expand<W: Width, const PLAIN: bool>(
        &mut self,
        width: W,
        (matrix, keys): (&Matrix, &Keys),
        below: &mut Self,
        capacity: usize,
    ) -> usize {
        let words = width.words();
        let tasks = &mut self.tasks[..self.task_count];
        let (mut next, mut made) = (self.next_task, 0);
        let mut clash = width.empty_set();
        let clash = &mut clash.as_mut()[..words];
        let mut free_sets = &mut below.sets[..];
        for origin in &mut below.origins[..capacity] {
            let Some(task) = tasks.get_mut(next).filter(|task| task.options != 0) else { break };
            let (parent, bit, word) = (task.node, task.first_bit(), task.word as usize);
            let chosen = task.options & task.options.wrapping_neg();
            task.options ^= chosen;
            next += usize::from(task.options == 0);
            *origin = Origin { parent, bit };
            made += 1;

            let option = matrix.options[bit as usize] as usize;
            matrix.clash::<W, PLAIN>(width, keys, option, clash);
            if !PLAIN {
                let (live, possible) = node_sets(&self.sets, width, parent);
                for &key in &keys.counted[option] {
                    let column = matrix.column(width, key);
                    let full = uses(column, live, possible) + 1 >= matrix.quotas[key as usize].room;
                    let full = 0u64.wrapping_sub(full.into());
                    for (clash, column) in clash.iter_mut().zip(column) {
                        *clash |= column & full;
                    }
                }
            }

            let (child, rest) = free_sets.split_at_mut(2 * words);
            free_sets = rest;
            let (child_live, child_possible) = child.split_at_mut(words);
            let (live, possible) = node_sets(&self.sets, width, parent);
            for (clash, live) in clash.iter_mut().zip(live) {
                *clash &= live;
            }
            remove(child_live, live, clash, width);
            remove(child_possible, possible, clash, width);
            child_possible[word] |= chosen;
            if !PLAIN && keys.loose {
                // The option may not clash with itself or its siblings: take it from the child, and ban it
                // for the later ones.
                child_live[word] &= !chosen;
                self.sets[parent as usize * 2 * words + word] &= !chosen;
                self.sets[(parent as usize * 2 + 1) * words + word] &= !chosen;
            }
        }
        self.next_task = next;
        made
    }

    /// Keeps those of the first `nodes` nodes at which every exactly-once item can still be covered.
    #[inline(always)]
    pub fn sift<C: Cpu, W: Width>(&mut self, cpu: C, width: W, matrix: &Matrix, nodes: usize) {
        let survivors = &mut self.survivors[..nodes];
        let mut kept = 0;
        for node in 0..nodes as u32 {
            survivors[kept] = node;
            kept += usize::from(matrix.covers_all(cpu, width, node_sets(&self.sets, width, node).1));
        }
        (self.survivor_count, self.made) = (kept, nodes);
    }

    /// As [`Self::sift`], but it also sees the items with multiplicities, and counts each dead end against the
    /// item that it lacks. The children beyond the spare options of a node of `above` teach nothing, and are left out.
    #[inline(always)]
    pub fn sift_and_blame<C: Cpu, W: Width>(
        &mut self,
        (cpu, width): (C, W),
        (matrix, keys): (&Matrix, &Keys),
        above: &mut Self,
        nodes: usize,
        dead_ends: &mut [u64],
    ) {
        (self.survivor_count, self.made) = (0, nodes);
        for (node, origin) in (0..).zip(&self.origins[..nodes]) {
            let is_surplus = above.use_spare(origin.parent);
            match matrix.first_lacking(cpu, width, node_sets(&self.sets, width, node).1) {
                0x1_0000.. => {
                    self.survivors[self.survivor_count] = node;
                    self.survivor_count += 1;
                }
                key => dead_ends[keys.item(key)] += u64::from(!is_surplus),
            }
        }
    }

    /// Each child uses up one of its parent's spare options. Says whether none was left, which makes it hopeless.
    #[inline(always)]
    fn use_spare(&mut self, parent: u32) -> bool {
        let (rank, bit) = (&mut self.ranks[parent as usize], 1 << parent);
        match *rank {
            _ if self.spent & bit != 0 => return true,
            SOLVED.. => {}
            // The key stays, since a pause must name the item.
            ..0x1_0000 => self.spent |= bit,
            _ => *rank -= 1 << 16,
        }
        false
    }

    /// The live options of all the survivors.
    #[inline(always)]
    pub fn live_total<W: Width>(&self, width: W) -> usize {
        let mut total = 0;
        for &node in &self.survivors[..self.survivor_count] {
            total += self.live_count(width, node) as usize;
        }
        total
    }

    /// The item that a node branches on, unless that is all its live options.
    pub fn item(&self, node: u32, keys: &Keys) -> Option<usize> {
        Some(self.ranks[node as usize]).filter(|&rank| rank < SOLVED).map(|rank| keys.item(rank & 0xffff))
    }

    /// Chooses an item for each survivor, and queues its options.
    #[inline(always)]
    pub fn plan<C: Cpu, W: Width>(&mut self, cpu: C, width: W, matrix: &Matrix, plan: Plan) {
        let most_tasks = self.survivor_count * (width.words() + 1);
        if self.tasks.len() < most_tasks {
            self.tasks.resize(most_tasks, Task::default());
        }
        let tasks = &mut self.tasks[..];
        let mut count = 0;
        self.solved.clear();
        self.spent = 0;
        for &node in &self.survivors[..self.survivor_count] {
            let (live, possible) = node_sets(&self.sets, width, node);
            let rank = matrix.best_rank(cpu, width, live, possible);
            self.ranks[node as usize] = rank;
            let column = if rank >= SOLVED {
                if plan.listing {
                    tasks[count] = Task { options: 0, node, word: Task::REPORT };
                    count += 1;
                } else {
                    self.solved.push(node);
                }
                // Whatever is still live can be added to make further solutions.
                live
            } else if plan.shrink_at > 0 && rank != DEAD && size(live) <= plan.shrink_at {
                tasks[count] = Task { options: 0, node, word: Task::SHRINK };
                count += 1;
                continue;
            } else {
                // `DEAD` names the empty column.
                matrix.column(width, rank & 0xffff)
            };
            for (word, (column, live)) in column.iter().zip(live).enumerate() {
                tasks[count] = Task { options: column & live, node, word: word as u32 };
                count += usize::from(column & live != 0);
            }
        }
        (self.next_task, self.task_count) = (0, count);
    }

    /// Works out the hints of a batch that has been planned, or has no survivors.
    #[inline(always)]
    pub fn annotate<C: Cpu, W: Width>(
        &mut self,
        (cpu, width): (C, W),
        (matrix, keys): (&Matrix, &Keys),
        above: &mut Self,
        trace: &Trace,
    ) {
        let mut dead = !0u64 >> (64 - self.made);
        for &node in &self.survivors[..self.survivor_count] {
            let rank = self.ranks[node as usize];
            dead ^= u64::from(rank != DEAD) << node;
            let has_item = rank != DEAD && rank < SOLVED;
            self.hints.hints[node as usize] =
                if has_item { trace.hint(keys.item(rank & 0xffff)) } else { Trace::SOLUTION };
        }
        while dead != 0 {
            let node = dead.trailing_zeros();
            let key = matrix.first_lacking(cpu, width, node_sets(&self.sets, width, node).1);
            self.hints.hints[node as usize] = trace.hint(keys.item(key));
            dead &= dead - 1;
        }
        for (node, origin) in self.origins[..self.made].iter().enumerate() {
            self.hints.parents[node] = origin.parent as u8;
            if keys.loose && above.use_spare(origin.parent) {
                self.hints.hints[node] = Trace::SURPLUS;
            }
        }
        self.hints.written = 0;
    }
}

/// Rids a level's survivors of their blockers, and drops those that are dead without them. It gives the work that this took.
pub struct Pruning<'a, W> {
    pub level: &'a mut Level,
    pub width: W,
    pub tables: (&'a Matrix, &'a Keys),
    pub pruner: &'a mut Pruner,
    /// The depth, and the fewest live options of a node that is pruned.
    pub terms: (usize, usize),
}

impl<W: Width> Routine for Pruning<'_, W> {
    type Output = usize;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> usize {
        let Self { level, width, tables, pruner, terms: (depth, least) } = self;
        let (mut kept, mut cost, words) = (0, 0, width.words());
        for survivor in 0..level.survivor_count {
            let node = level.survivors[survivor];
            let (live, possible) = level.sets[node as usize * 2 * words..][..2 * words].split_at_mut(words);
            if size(live) as usize >= least {
                let pruned = pruner.blockers.prune_sets(width, tables, (live, &mut *possible));
                pruner.policy.record_pruning(depth, &pruned);
                cost += pruned.cost;
                if !tables.0.covers_all(cpu, width, possible) {
                    continue;
                }
            }
            level.survivors[kept] = node;
            kept += 1;
        }
        level.survivor_count = kept;
        cost
    }
}

#[inline(always)]
fn node_sets<W: Width>(sets: &[u64], width: W, node: u32) -> (&[u64], &[u64]) {
    let (words, start) = (width.words(), node as usize * 2 * width.words());
    sets[start..start + 2 * words].split_at(words)
}

/// Writes `set` without `subset`.
#[inline(always)]
fn remove<W: Width>(out: &mut [u64], set: &[u64], subset: &[u64], width: W) {
    for word in 0..width.words() {
        out[word] = set[word] ^ subset[word];
    }
}

#[inline(always)]
fn size(set: &[u64]) -> u32 {
    let mut size = 0;
    for word in set {
        size += word.count_ones();
    }
    size
}
