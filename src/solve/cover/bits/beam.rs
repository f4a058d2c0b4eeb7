//! Estimates a subtree by stochastic enumeration: each level keeps a fair sample of its nodes, and their weight.
//!
//! Single random descents mostly die early and miss nearly all of the tree. A beam replaces those that die.

use super::blockers::Pruner;
use super::cpu::{Cpu, Routine};
use super::keys::Keys;
use super::level::{Level, Plan, Pruning};
use super::matrix::Matrix;
use super::width::{Exact, Width};
use crate::solve::cover::search::output::WORK_PER_NODE;
use crate::solve::cover::search::sample::{HEAVIEST, Sample};
use crate::solve::random::Random;

const BATCH: usize = 32;

pub struct Beam<'a> {
    pub matrix: &'a Matrix,
    pub keys: &'a Keys,
    pub levels: &'a mut [Level; 3],
    /// The nodes kept at each level.
    pub breadth: usize,
    pub random: &'a mut Random,
    /// It learns from each beam where the next one prunes. The beam's root lies at this depth.
    pub pruner: (&'a mut Pruner, usize),
    /// By item, how often it has been the first to lack options. If it is empty, that is not counted.
    /// Otherwise the breadth must be at most 64.
    pub dead_ends: &'a mut [u64],
}

impl Routine for Beam<'_> {
    /// The estimate, and the work that it took.
    type Output = (Sample, u64);

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> (Sample, u64) {
        let Self { matrix, keys, levels, breadth, random, pruner: (pruner, base), dead_ends } = self;
        let [level, children, kept] = levels;
        let (width, blocks) = (Exact(matrix.words), matrix.block_count());
        let (mut sample, mut spent, mut weight) = (Sample::default(), 0, 1.0);
        // For each level: its nodes, their live options, their weight, and the work above them.
        let mut levels = Vec::new();
        level.start(matrix);
        children.reserve(BATCH, width.words());
        while level.survivor_count > 0 {
            level.plan(cpu, width, matrix, Plan { listing: false, shrink_at: 0 });
            sample.solutions += weight * level.solved.len() as f64;
            kept.reserve(breadth, width.words());
            let mut seen = 0;
            while level.next_task().is_some() {
                let made = level.expand::<Exact, false>(width, (matrix, keys), children, BATCH);
                // A real search would have shrunk its matrix to about the parent's live options.
                let live: u32 = children.origins[..made]
                    .iter()
                    .map(|origin| level.live_count(width, origin.parent))
                    .sum();
                sample.nodes += weight * made as f64;
                sample.work += weight
                    * (made as u64 * WORK_PER_NODE + u64::from(live) * (8 + blocks as u64) / 64) as f64;
                spent += (made * (64 + width.words() * (blocks + 8))) as u64;
                if dead_ends.is_empty() {
                    children.sift(cpu, width, matrix, made);
                } else {
                    children.sift_and_blame((cpu, width), (matrix, keys), level, made, dead_ends);
                }
                for survivor in 0..children.survivor_count {
                    seen += 1;
                    let place = if seen <= breadth { seen - 1 } else { random.below(seen) };
                    if place < breadth {
                        kept.adopt(width, place, children, survivor);
                    }
                }
            }
            kept.survivor_count = seen.min(breadth);
            weight = (weight * seen.max(breadth) as f64 / breadth as f64).min(HEAVIEST);
            std::mem::swap(level, kept);
            let depth = base + levels.len() + 1;
            if let Some(least) = pruner.policy.prune_from(depth) {
                let cost =
                    cpu.run(Pruning { level, width, tables: (matrix, keys), pruner, terms: (depth, least) });
                (sample.work, spent) = (sample.work + weight * cost as f64, spent + cost as u64);
            }
            if pruner.policy.is_on {
                levels.push(((level.survivor_count, level.live_total(width)), weight, sample.work));
            }
        }
        for ((roots, weight, above), depth) in levels.into_iter().zip(base + 1..) {
            pruner.policy.record(depth, roots, ((sample.work - above) / weight) as u64);
        }
        (sample, spent)
    }
}
