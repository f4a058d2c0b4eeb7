//! Decides which nodes should lose their blockers, from the subtrees seen so far.
//!
//! A blocker is an option that would leave some item with none. Without its blockers a node has a smaller tree, but
//! another one. So only a count is pruned, and only where no proof follows it.

/// What has been seen at one depth.
#[derive(Clone, Copy, Default)]
struct Seen {
    /// Nodes whose subtrees are finished, their live options, and the work below them.
    roots: f32,
    live: f32,
    work: f32,
    /// The options of the nodes that were pruned, those of them that went, and what that cost.
    tested: f32,
    removed: f32,
    cost: f32,
}

#[derive(Default)]
pub struct PrunePolicy {
    pub is_on: bool,
    /// Tests set this, to have every node pruned.
    pub is_eager: bool,
    depths: Vec<Seen>,
}

/// What one node's pruning has done.
pub struct Pruned {
    pub tested: usize,
    pub removed: usize,
    pub cost: usize,
}

/// Removing one option in a hundred saves about so many hundredths of the work below.
const GAIN: f32 = 2.0;
/// Pruning that has found nothing so far is still taken to remove this part, so that it is tried again where it is cheap.
const LEAST_YIELD: f32 = 1.0 / 128.0;
/// What is supposed of a depth at which nothing has been pruned yet.
const FIRST_GUESS: Seen = Seen { roots: 0.0, live: 0.0, work: 0.0, tested: 64.0, removed: 8.0, cost: 1024.0 };

impl PrunePolicy {
    fn at(&mut self, depth: usize) -> &mut Seen {
        if self.depths.len() <= depth {
            self.depths.resize(depth + 1, FIRST_GUESS);
        }
        &mut self.depths[depth]
    }

    /// Notes that `roots` nodes at `depth`, with so many `live` options in all, had `work` below them.
    #[inline(always)]
    pub fn record(&mut self, depth: usize, (roots, live): (usize, usize), work: u64) {
        if self.is_on {
            let seen = self.at(depth);
            // Old subtrees fade, since the parts of a tree differ.
            let fade = if seen.roots > 1024.0 { 0.5 } else { 1.0 };
            seen.roots = seen.roots * fade + roots as f32;
            seen.live = seen.live * fade + live as f32;
            seen.work = seen.work * fade + work as f32;
        }
    }

    pub fn record_pruning(&mut self, depth: usize, pruned: &Pruned) {
        let seen = self.at(depth);
        let fade = if seen.tested > 64.0 * pruned.tested as f32 { 0.5 } else { 1.0 };
        seen.tested = seen.tested * fade + pruned.tested as f32;
        seen.removed = seen.removed * fade + pruned.removed as f32;
        seen.cost = seen.cost * fade + pruned.cost as f32;
    }

    /// The fewest live options with which a node at `depth` repays pruning, if any is likely to.
    #[inline(always)]
    pub fn prune_from(&self, depth: usize) -> Option<usize> {
        if self.is_eager || !self.is_on {
            return self.is_on.then_some(0);
        }
        let seen = self.depths.get(depth).filter(|seen| seen.roots > 0.0)?;
        let gain = GAIN * seen.work * seen.removed.max(LEAST_YIELD * seen.tested);
        // A subtree grows faster with its options than the cost does, so a large node pays where the mean one does not.
        let dearness = seen.cost * seen.live / gain;
        (dearness < 2.0).then(|| (seen.live / seen.roots * dearness.sqrt()) as usize)
    }
}
