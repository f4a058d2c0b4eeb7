//! One cycle on a diagram.
//!
//! The sum over a cell's neighbourhood is taken an axis at a time: at coordinate c, add the sections at c - 1, c
//! and c + 1, and go on with the other axes of that total. The weights of orbits thus arise by addition, and
//! since sums saturate, few distinct totals arise, each of which is worked on once.

use super::diagram::{Diagram, EMPTY, Fork, Id, Node, Nodes, SLACK};
use super::plane::{Arithmetic, Plane, Watch};
use crate::model::Limit;
use rustc_hash::FxHashMap;
use std::sync::Arc;

const TASKS_BETWEEN_POLLS: usize = 256;
/// A blurred plane may have nine times the tiles, and several are alive while it is made.
const GROWTH_OF_A_PLANE: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Task {
    /// Sums over the axes within each plane.
    Blur(Id),
    /// Sums over the extra axes, for points whose next coordinate is at most this.
    Spread(Id, i64),
    /// Fixes one coordinate.
    Section(Id, i64),
    Add(Id, Id),
    /// Applies the rule to live cells and their sums.
    Decide(Id, Id),
}

/// A result, or a task that must be done first. Tasks wait on a list, as they nest once for each axis.
type Attempt = Result<Id, Task>;

struct Cycle<'a> {
    nodes: Nodes,
    done: FxHashMap<Task, Id>,
    arithmetic: &'a Arithmetic,
    is_folded: bool,
    watch: Watch<'a>,
    /// The limit that has cut the work on a plane short.
    stopped: Option<Limit>,
}

impl Diagram {
    pub fn step(&self, arithmetic: &Arithmetic, watch: Watch<'_>) -> Result<Self, Limit> {
        let mut cycle = Cycle {
            nodes: Nodes::new(),
            done: FxHashMap::default(),
            arithmetic,
            is_folded: self.is_folded,
            watch,
            stopped: None,
        };
        for node in &self.nodes {
            cycle.nodes.intern(node.clone());
        }
        let scratch = self.planes().map(Plane::bytes).max().unwrap_or(0) * GROWTH_OF_A_PLANE;
        let is_heavy = self.planes().any(|plane| plane.tiles() > TASKS_BETWEEN_POLLS);
        let (mut waiting, mut tasks) = (Vec::new(), 0);
        loop {
            if is_heavy || tasks % TASKS_BETWEEN_POLLS == 0 {
                let table = cycle.done.len() * SLACK * size_of::<(Task, Id)>();
                let is_out_of_ids = cycle.nodes.list.len() > Id::MAX as usize / 2;
                watch(if is_out_of_ids { usize::MAX } else { cycle.nodes.bytes + table + scratch })?;
            }
            tasks += 1;
            let Some(&task) = waiting.last() else {
                match cycle.next(self.root()) {
                    Ok(root) => return Ok(Self::extract(&cycle.nodes.list, root, self.is_folded)),
                    Err(first) => waiting.push(first),
                }
                continue;
            };
            match cycle.attempt(task) {
                Ok(id) => {
                    cycle.stopped.map_or(Ok(()), Err)?;
                    cycle.done.insert(task, id);
                    waiting.pop();
                }
                Err(first) => waiting.push(first),
            }
        }
    }
}

impl Cycle<'_> {
    fn next(&self, alive: Id) -> Attempt {
        let sums = self.spread(self.need(Task::Blur(alive))?, i64::MAX)?;
        self.need(Task::Decide(alive, sums))
    }

    fn attempt(&mut self, task: Task) -> Attempt {
        let (level, equal, lower) = match task {
            Task::Blur(id) => match self.fork(id) {
                Some(fork) => {
                    (fork.level, self.need(Task::Blur(fork.equal))?, self.need(Task::Blur(fork.lower))?)
                }
                None => return Ok(self.leaf(self.arithmetic.blur(self.plane(id), self.watch))),
            },
            Task::Spread(id, level) => {
                let before = if self.is_folded { (level - 1).abs() } else { level - 1 };
                let sides = self.add(self.section(id, before)?, self.section(id, level + 1)?)?;
                let total = self.add(sides, self.section(id, level)?)?;
                let equal = self.spread(total, if self.is_folded { level } else { i64::MAX })?;
                (level, equal, if self.is_folded && level == 0 { EMPTY } else { self.spread(id, level - 1)? })
            }
            Task::Section(id, at) => {
                let fork = self.fork(id).expect("a leaf has no section");
                (fork.level, self.section(fork.equal, at)?, self.section(fork.lower, at)?)
            }
            Task::Add(a, b) => match self.align(a, b) {
                Some((a, b)) => (a.level, self.add(a.equal, b.equal)?, self.add(a.lower, b.lower)?),
                None => return Ok(self.leaf(self.arithmetic.add(self.plane(a), self.plane(b), self.watch))),
            },
            Task::Decide(a, b) => match self.align(a, b) {
                Some((a, b)) => (
                    a.level,
                    self.need(Task::Decide(a.equal, b.equal))?,
                    self.need(Task::Decide(a.lower, b.lower))?,
                ),
                None => {
                    return Ok(self.leaf(self.arithmetic.decide(self.plane(a), self.plane(b), self.watch)));
                }
            },
        };
        Ok(self.nodes.fork(level, equal, lower))
    }

    fn need(&self, task: Task) -> Attempt {
        self.done.get(&task).copied().ok_or(task)
    }

    fn add(&self, a: Id, b: Id) -> Attempt {
        if a.min(b) == EMPTY { Ok(a.max(b)) } else { self.need(Task::Add(a.min(b), a.max(b))) }
    }

    fn spread(&self, id: Id, most: i64) -> Attempt {
        let id = self.up_to(id, most.saturating_add(1));
        self.fork(id).map_or(Ok(id), |fork| self.need(Task::Spread(id, most.min(fork.level + 1))))
    }

    fn section(&self, id: Id, at: i64) -> Attempt {
        // Folded, the coordinate may come later on a path; otherwise it is the first.
        let id = if self.is_folded { id } else { self.up_to(id, at) };
        match self.fork(id) {
            Some(fork) if fork.level == at => Ok(fork.equal),
            Some(fork) if fork.level > at => self.need(Task::Section(id, at)),
            _ => Ok(EMPTY),
        }
    }

    /// Leaves out the points whose next coordinate is above `most`.
    fn up_to(&self, mut id: Id, most: i64) -> Id {
        while let Some(fork) = self.fork(id).filter(|fork| fork.level > most) {
            id = fork.lower;
        }
        id
    }

    /// Two nodes as forks at the same level, unless both are leaves.
    fn align(&self, a: Id, b: Id) -> Option<(Fork, Fork)> {
        let level = [a, b].into_iter().filter_map(|id| self.fork(id)).map(|fork| fork.level).max()?;
        let at_level = |id| {
            self.fork(id).filter(|fork| fork.level == level).unwrap_or(Fork {
                level,
                equal: EMPTY,
                lower: id,
            })
        };
        Some((at_level(a), at_level(b)))
    }

    fn fork(&self, id: Id) -> Option<Fork> {
        if let Node::Fork(fork) = self.nodes.list[id as usize] { Some(fork) } else { None }
    }

    fn plane(&self, id: Id) -> &Plane {
        let Node::Leaf(plane) = &self.nodes.list[id as usize] else { unreachable!("a fork has no plane") };
        plane
    }

    fn leaf(&mut self, plane: Result<Plane, Limit>) -> Id {
        self.stopped = plane.as_ref().err().copied();
        plane.map_or(EMPTY, |plane| self.nodes.intern(Node::Leaf(Arc::new(plane))))
    }
}
