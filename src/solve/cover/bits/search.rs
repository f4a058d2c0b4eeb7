//! The kernel's loop: depth first over batches of nodes.

use super::blockers::Pruner;
use super::cpu::{Cpu, Routine};
use super::keys::Keys;
use super::level::{Level, Plan, Pruning, Task};
use super::matrix::Matrix;
use super::narrow::{Narrow, NarrowJob};
use super::narrow_level::MOST_KEYS;
use super::shrink_policy::ShrinkPolicy;
use super::width::{Fixed, Wide, Width};
use crate::solve::cover::search::output::{Flow, SearchOutput};
use crate::solve::cover::search::trace::LARGEST_BATCH;

/// A matrix and the stack of batches that is searched on it.
#[derive(Default)]
pub struct Tier {
    pub matrix: Matrix,
    levels: Vec<Level>,
}

/// One search of the first tier's matrix. The later tiers are room for smaller ones.
pub struct Job<'a, 'o> {
    pub keys: &'a Keys,
    pub tiers: &'a mut [Tier],
    pub policy: &'a mut ShrinkPolicy,
    pub pruner: &'a mut Pruner,
    /// The narrow kernel, if it is allowed and the cover is plain.
    pub narrow: Option<&'a mut Narrow>,
    /// The options that lead to the matrix.
    pub path: &'a mut Vec<u32>,
    pub output: &'a mut SearchOutput<'o>,
}

/// Wide nodes come in smaller batches, so that little work is done ahead of the first solution.
const WORK_PER_BATCH: usize = 1 << 14;

impl Routine for Job<'_, '_> {
    type Output = Flow;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> Flow {
        search(cpu, self)
    }
}

impl<W: Width> Routine for (W, Job<'_, '_>) {
    type Output = Flow;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> Flow {
        run(cpu, self.0, self.1)
    }
}

/// Runs the kernel that is compiled for the job's width.
fn search<C: Cpu>(cpu: C, job: Job<'_, '_>) -> Flow {
    match job.tiers[0].matrix.words {
        1 => cpu.run((Fixed::<1>, job)),
        2 => cpu.run((Fixed::<2>, job)),
        3 => cpu.run((Fixed::<3>, job)),
        4 => cpu.run((Fixed::<4>, job)),
        6 => cpu.run((Fixed::<6>, job)),
        8 => cpu.run((Fixed::<8>, job)),
        12 => cpu.run((Fixed::<12>, job)),
        16 => cpu.run((Fixed::<16>, job)),
        words => cpu.run((Wide(words / 4), job)),
    }
}

/// Recursion happens only on a shrink, so its depth is logarithmic in the width.
#[inline(always)]
fn run<C: Cpu, W: Width>(cpu: C, width: W, job: Job<'_, '_>) -> Flow {
    let Job { keys, tiers, policy, pruner, mut narrow, path, output } = job;
    let (Tier { matrix, levels }, smaller) =
        tiers.split_first_mut().expect("widths fall faster than tiers run out");
    let plain = keys.is_plain();
    let work_per_node = width.words() * (matrix.block_count() + 1);
    let capacity = (WORK_PER_BATCH / work_per_node).clamp(1, LARGEST_BATCH);
    let (base, listing) = (path.len(), output.is_listing());
    let mut steps = Vec::new();

    if levels.is_empty() {
        levels.push(Level::default());
    }
    levels[0].start(matrix);
    if let Some(least) = pruner.policy.prune_from(base) {
        let (level, terms) = (&mut levels[0], (base, least));
        output.spend(0, cpu.run(Pruning { level, width, tables: (matrix, keys), pruner, terms }));
    }
    levels[0].at_start = (output.nodes, output.work);
    levels[0].plan(cpu, width, matrix, Plan { listing, shrink_at: 0 });
    let mut depth = 0;
    loop {
        let level = &mut levels[depth];
        let Some(task) = level.next_task() else {
            output.solutions += level.solved.len() as u64;
            if pruner.policy.is_on {
                let roots = (level.survivor_count, level.live_total(width));
                pruner.policy.record(base + depth, roots, output.work - level.at_start.1);
            }
            if depth == 0 {
                return Flow::Finished;
            }
            policy.record(base + depth, level.survivor_count, output.nodes - level.at_start.0);
            if let (Some(trace), last) = (&mut output.trace, level.made - 1) {
                trace.catch_up(&mut levels[..=depth], last, true);
            }
            depth -= 1;
            continue;
        };
        if output.wants_pause() {
            if let Some(trace) = &mut output.trace {
                trace.catch_up(&mut levels[..=depth], task.node as usize, task.options != 0);
            }
            extend_path(path, &levels[..=depth], task.node, matrix, keys);
            if task.options != 0 {
                path.push(keys.options[matrix.options[task.first_bit() as usize] as usize]);
                output.items.push(levels[depth].item(task.node, keys));
            }
            pause_at(task.node, &levels[..=depth], keys, output);
            return Flow::Paused;
        }
        if task.options == 0 {
            level.skip_task();
            if let Some(trace) = &mut output.trace {
                trace.catch_up(&mut levels[..=depth], task.node as usize, true);
            }
            extend_path(path, &levels[..=depth], task.node, matrix, keys);
            if task.word == Task::REPORT {
                output.report(path);
            } else {
                let sets = levels[depth].node(width, task.node);
                let small = &mut smaller[0].matrix;
                small.select_from((cpu, width), matrix, sets.0, &mut steps);
                output.spend(0, 3 * matrix.key_count() * width.words() + 8 * small.options.len());
                let flow = match narrow.as_deref_mut() {
                    Some(narrow) if small.key_count() <= MOST_KEYS => {
                        cpu.run(NarrowJob { narrow, selection: (small, keys), pruner, path, output })
                    }
                    narrow => {
                        small.shrink_from((cpu, width), (matrix, keys), sets, &steps);
                        search(cpu, Job { keys, tiers: smaller, policy, pruner, narrow, path, output })
                    }
                };
                if flow == Flow::Paused {
                    pause_at(task.node, &levels[..=depth], keys, output);
                    return Flow::Paused;
                }
            }
            path.truncate(base);
            continue;
        }

        if levels.len() == depth + 1 {
            levels.push(Level::default());
        }
        let [level, below, ..] = &mut levels[depth..] else { unreachable!("a level was just added") };
        below.reserve(capacity, width.words());
        let made = if plain {
            level.expand::<W, true>(width, (matrix, keys), below, capacity)
        } else {
            level.expand::<W, false>(width, (matrix, keys), below, capacity)
        };
        output.spend(made as u64, made * work_per_node);
        below.sift(cpu, width, matrix, made);
        let shrink_at = if below.survivor_count > 0 { policy.shrink_at(base + depth + 1, matrix) } else { 0 };
        if let Some(least) = pruner.policy.prune_from(base + depth + 1) {
            // A node that gets a smaller matrix is pruned there, which costs less.
            let terms = (base + depth + 1, least.max(shrink_at as usize + 1));
            output.spend(0, cpu.run(Pruning { level: below, width, tables: (matrix, keys), pruner, terms }));
        }
        if below.survivor_count > 0 {
            depth += 1;
            below.at_start = (output.nodes, output.work);
            below.plan(cpu, width, matrix, Plan { listing, shrink_at });
        }
        if let Some(trace) = &mut output.trace {
            below.annotate((cpu, width), (matrix, keys), level, trace);
            if below.survivor_count == 0 {
                trace.catch_up(&mut levels[..=depth + 1], made - 1, true);
            }
        }
    }
}

/// Adds the options that lead from the first level to `node` of the last.
fn extend_path(path: &mut Vec<u32>, levels: &[Level], mut node: u32, matrix: &Matrix, keys: &Keys) {
    let start = path.len();
    for level in levels[1..].iter().rev() {
        let origin = level.origins[node as usize];
        path.push(keys.options[matrix.options[origin.bit as usize] as usize]);
        node = origin.parent;
    }
    path[start..].reverse();
}

/// Hands over the waiting solutions that a depth-first walk meets no later than `node` of the last level, and the items
/// that its ancestors branch on.
fn pause_at(mut node: u32, levels: &[Level], keys: &Keys, output: &mut SearchOutput<'_>) {
    for (height, level) in levels.iter().rev().enumerate() {
        output.solutions += level.solved.partition_point(|&solved| solved <= node) as u64;
        output.items.extend((height > 0).then(|| level.item(node, keys)));
        node = level.origins[node as usize].parent;
    }
}
