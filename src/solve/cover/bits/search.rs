//! The kernel's loop: depth first over batches of nodes.

use super::cpu::{Cpu, Routine};
use super::keys::Keys;
use super::level::{Level, Plan, Task};
use super::matrix::Matrix;
use super::narrow::{MOST_KEYS, Narrow};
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
    let Job { keys, tiers, policy, mut narrow, path, output } = job;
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
    levels[0].plan(cpu, width, matrix, Plan { listing, shrink_at: 0 });
    let mut depth = 0;
    loop {
        let level = &mut levels[depth];
        let Some(task) = level.next_task() else {
            output.solutions += level.solved.len() as u64;
            if depth == 0 {
                return Flow::Finished;
            }
            policy.record(base + depth, level.survivor_count, output.nodes - level.nodes_at_start);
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
            }
            output.solutions += solved_up_to(&levels[..=depth], task.node);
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
                        narrow.load(keys, &small.options, &small.live_keys);
                        cpu.run((narrow, &mut *path, &mut *output))
                    }
                    narrow => {
                        small.shrink_from((cpu, width), (matrix, keys), sets, &steps);
                        search(cpu, Job { keys, tiers: smaller, policy, narrow, path, output })
                    }
                };
                if flow == Flow::Paused {
                    output.solutions += solved_up_to(&levels[..=depth], task.node);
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
        if below.survivor_count > 0 {
            depth += 1;
            below.nodes_at_start = output.nodes;
            below.plan(
                cpu,
                width,
                matrix,
                Plan { listing, shrink_at: policy.shrink_at(base + depth, matrix) },
            );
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

/// The waiting solutions that a depth-first walk meets no later than `node` of the last level.
fn solved_up_to(levels: &[Level], mut node: u32) -> u64 {
    let mut count = 0;
    for level in levels.iter().rev() {
        count += level.solved.partition_point(|&solved| solved <= node) as u64;
        node = level.origins[node as usize].parent;
    }
    count
}
