//! A generation, as a decision diagram over the extra axes with planes for leaves.
//!
//! A path spells a point on those axes. Folded by their symmetry, it spells only the sizes of the coordinates,
//! largest first, and so stands for a whole orbit. Equal planes and equal branches are stored once.

use super::plane::Plane;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The index of a node. Its branches have smaller ones.
pub type Id = u32;

/// Nothing is alive here.
pub const EMPTY: Id = 0;

/// Tables double as they grow, and both copies exist for a moment.
pub const SLACK: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Leaf(Arc<Plane>),
    Fork(Fork),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fork {
    pub level: i64,
    /// The remaining axes, if the next coordinate is `level`. Never empty.
    pub equal: Id,
    /// The same axes, if it is smaller.
    pub lower: Id,
}

/// Collects nodes, each once.
pub struct Nodes {
    pub list: Vec<Node>,
    ids: FxHashMap<Node, Id>,
    pub bytes: usize,
}

impl Nodes {
    pub fn new() -> Self {
        let mut nodes = Self { list: Vec::new(), ids: FxHashMap::default(), bytes: 0 };
        nodes.intern(Node::Leaf(Arc::default()));
        nodes
    }

    pub fn intern(&mut self, node: Node) -> Id {
        match node {
            Node::Fork(Fork { equal: EMPTY, lower, .. }) => lower,
            _ => *self.ids.entry(node).or_insert_with_key(|node| {
                self.bytes += SLACK * (2 * size_of::<Node>() + size_of::<Id>());
                if let Node::Leaf(plane) = node {
                    self.bytes += plane.bytes();
                }
                self.list.push(node.clone());
                (self.list.len() - 1) as Id
            }),
        }
    }

    pub fn fork(&mut self, level: i64, equal: Id, lower: Id) -> Id {
        self.intern(Node::Fork(Fork { level, equal, lower }))
    }
}

/// Its nodes stand in an order that depends only on the live cells, with the root last.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub(super) nodes: Vec<Node>,
    pub(super) is_folded: bool,
}

impl Diagram {
    /// The cells, at 0 on each extra axis.
    pub fn new(plane: Plane, extra_axes: usize, is_folded: bool) -> Self {
        let mut nodes = Nodes::new();
        let leaf = nodes.intern(Node::Leaf(Arc::new(plane)));
        (0..extra_axes).fold(leaf, |rest, _| nodes.fork(0, rest, EMPTY));
        Self { nodes: nodes.list, is_folded }
    }

    /// Keeps what `root` reaches.
    pub(super) fn extract(all: &[Node], root: Id, is_folded: bool) -> Self {
        let mut renamed = FxHashMap::from_iter([(EMPTY, EMPTY)]);
        let (mut nodes, mut stack) = (vec![all[EMPTY as usize].clone()], vec![root]);
        while let Some(id) = stack.pop() {
            if renamed.contains_key(&id) {
                continue;
            }
            nodes.push(match &all[id as usize] {
                Node::Fork(fork) => match (renamed.get(&fork.equal), renamed.get(&fork.lower)) {
                    (Some(&equal), Some(&lower)) => Node::Fork(Fork { equal, lower, ..*fork }),
                    _ => {
                        stack.extend([id, fork.equal, fork.lower]);
                        continue;
                    }
                },
                leaf => leaf.clone(),
            });
            renamed.insert(id, (nodes.len() - 1) as Id);
        }
        Self { nodes, is_folded }
    }

    pub(super) fn root(&self) -> Id {
        (self.nodes.len() - 1) as Id
    }

    pub(super) fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>() + self.planes().map(Plane::bytes).sum::<usize>()
    }

    pub fn planes(&self) -> impl Iterator<Item = &Plane> {
        self.nodes[1..]
            .iter()
            .filter_map(|node| if let Node::Leaf(plane) = node { Some(&**plane) } else { None })
    }

    /// The plane at a point on the extra axes.
    pub fn plane_at(&self, point: &[i64]) -> Option<&Plane> {
        let mut point = point.to_vec();
        if self.is_folded {
            point.iter_mut().for_each(|coordinate| *coordinate = coordinate.abs());
            point.sort_unstable_by(|a, b| b.cmp(a));
        }
        let (mut id, mut axis) = (self.root(), 0);
        loop {
            match self.node(id) {
                Node::Leaf(plane) => return (id != EMPTY).then_some(&**plane),
                Node::Fork(fork) if fork.level == point[axis] => (id, axis) = (fork.equal, axis + 1),
                Node::Fork(fork) => id = fork.lower,
            }
        }
    }

    /// Each path with its plane, in ascending order.
    pub fn paths(&self) -> impl Iterator<Item = (Vec<i64>, &Plane)> {
        let (mut path, mut stack) = (Vec::new(), vec![(self.root(), 0, None)]);
        std::iter::from_fn(move || {
            loop {
                let (id, depth, taken) = stack.pop()?;
                path.truncate(depth);
                path.extend(taken);
                match self.node(id) {
                    _ if id == EMPTY => {}
                    Node::Leaf(plane) => return Some((path.clone(), &**plane)),
                    Node::Fork(fork) => {
                        stack.extend([
                            (fork.equal, path.len(), Some(fork.level)),
                            (fork.lower, path.len(), None),
                        ]);
                    }
                }
            }
        })
    }

    /// How far `earlier` must move to become this generation, if it can.
    pub fn shift_from(&self, earlier: &Self) -> Option<[i64; 3]> {
        let may_match = |pair: (&Node, &Node)| match pair {
            (Node::Leaf(a), Node::Leaf(b)) => a.population() == b.population(),
            (a, b) => a == b,
        };
        if self.nodes.len() != earlier.nodes.len() || !self.nodes.iter().zip(&earlier.nodes).all(may_match) {
            return None;
        }
        let corner = |diagram: &Self| {
            diagram.planes().next().and_then(|plane| plane.cells().min()).unwrap_or_default()
        };
        let (now, then) = (corner(self), corner(earlier));
        let shift = std::array::from_fn(|axis| now[axis] - then[axis]);
        let is_moved = |(now, then): (&Plane, &Plane)| {
            then.cells().all(|cell| now.contains(std::array::from_fn(|axis| cell[axis] + shift[axis])))
        };
        self.planes().zip(earlier.planes()).all(is_moved).then_some(shift)
    }
}
