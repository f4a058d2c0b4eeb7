//! The nodes that wait: the siblings along the present path, and those that have been postponed.

use crate::solve::ilp::formulation::Domain;
use crate::solve::ilp::lp::Basis;
use crate::solve::ilp::record::EMPTY;
use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::sync::Arc;

/// One part of a split: the values above `point`, or the others.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub variable: u32,
    pub point: i64,
    pub is_upper: bool,
}

impl Decision {
    pub fn domain(self) -> Domain {
        if self.is_upper { (self.point + 1, i64::MAX) } else { (i64::MIN, self.point) }
    }

    pub fn opposite(self) -> Self {
        Self { is_upper: !self.is_upper, ..self }
    }
}

/// A node that has not been looked at, with what it has from its parent.
#[derive(Clone)]
pub struct Node {
    pub decision: Decision,
    /// How far the decision moves its variable from the parent's relaxation, if that had a fraction.
    pub distance: Option<f64>,
    /// The score of that relaxation, and the cap that integers have confirmed.
    pub score: f64,
    pub cap: i128,
    pub basis: Option<Arc<Basis>>,
    /// The nodes that had been looked at when it was made.
    pub birth: u64,
}

pub struct Postponed {
    /// Its number in the proof.
    pub id: usize,
    /// Those above its own.
    pub decisions: Vec<Decision>,
    pub node: Node,
}

impl Postponed {
    fn bytes(&self) -> usize {
        let basis = self.node.basis.as_ref().map_or(0, |basis| size_of_val(&basis[..]));
        2 * size_of::<Self>() + size_of_val(&self.decisions[..]) + basis
    }
}

impl Ord for Postponed {
    fn cmp(&self, other: &Self) -> Ordering {
        let (own, theirs) = (&self.node, &other.node);
        own.cap.cmp(&theirs.cap).then(own.score.total_cmp(&theirs.score)).then(self.id.cmp(&other.id))
    }
}

impl PartialOrd for Postponed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Postponed {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Postponed {}

#[derive(Default)]
pub struct Tree {
    /// From the root to the present node.
    pub decisions: Vec<Decision>,
    /// Each with the mark of the domains and the number of decisions at its parent.
    pub siblings: Vec<(usize, usize, Node)>,
    postponed: BinaryHeap<Postponed>,
    next_id: usize,
    /// What the postponed nodes take.
    pub bytes: usize,
}

impl Tree {
    /// Whether the present node is all that is left, so that what holds there holds for good.
    pub fn is_at_root(&self) -> bool {
        self.decisions.is_empty() && self.siblings.is_empty() && self.postponed.is_empty()
    }

    /// Puts off a child of the node at the end of the decisions.
    pub fn postpone(&mut self, node: Node) {
        let postponed = Postponed { id: self.next_id, decisions: self.decisions.clone(), node };
        (self.next_id, self.bytes) = (self.next_id + 1, self.bytes + postponed.bytes());
        self.postponed.push(postponed);
    }

    pub fn best(&self) -> Option<&Node> {
        self.postponed.peek().map(|best| &best.node)
    }

    pub fn take_best(&mut self) -> Option<Postponed> {
        self.postponed.pop().inspect(|best| self.bytes -= best.bytes())
    }

    /// No node that waits has a solution that scores more.
    pub fn cap(&self) -> i128 {
        let siblings = self.siblings.first().map(|sibling| &sibling.2);
        siblings.into_iter().chain(self.best()).map(|node| node.cap).max().unwrap_or(EMPTY)
    }
}
