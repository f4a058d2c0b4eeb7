//! A branch tree, which shows that no solution of a program is better than a bound.
//!
//! It supposes a better solution. That must lie in the present node, in a sibling that waits on the path to it, or in a
//! node that has been postponed. A node is *dead* once it is known to hold none, and the tree ends when all are pruned.
//! A lemma, such as a cutting plane, is a tree of its own about another sum.

use super::Stream;
use super::branch::{Branch, Row};
use super::symmetry::leader_rows;
use crate::check::flaw::{Flaw, require};
use crate::model::limits::{COEFFICIENT, NUMBER};
use crate::model::proof::{DEEPEST_STEP, TreeCode};
use crate::model::{Domain, Program, is_finite};
use rustc_hash::FxHashMap;

/// The bytes that a decision, a term or a narrowed domain may take, with room for its list to grow.
const ENTRY_BYTES: usize = 48;

type Decision = (usize, Domain);

/// Replays a tree, and gives the bound that it shows. There is none if the program has no solution.
pub fn bound(stream: &mut Stream, program: &Program) -> Result<Option<i128>, Flaw> {
    let mark = stream.below(3, "the mark of a bound")?;
    let bound = match mark {
        0 => None,
        1 => Some(stream.signed()?),
        _ => stream.optional()?,
    };
    let branch = Branch::new(program, bound);
    let mut replay = Replay {
        stream,
        branch,
        program: Some(program),
        prunes_itself: mark < 2,
        multipliers: Vec::new(),
        held: 0,
        reserved: 0,
    };
    replay.tree(Tree::new(program.rows.len(), 0, 0, false)).map(|()| bound)
}

/// Reads some indices below `bound`, in rising order, each with a signed number.
fn read_terms(stream: &mut Stream, bound: usize, terms: &mut Vec<(usize, i128)>) -> Result<(), Flaw> {
    let mut next = 0;
    terms.clear();
    for _ in 0..stream.below(bound + 1, "the number of terms")? {
        let index = next + stream.below(bound - next, "the gap to the next term")?;
        terms.push((index, stream.signed()?));
        next = index + 1;
    }
    Ok(())
}

/// Reads the weight of the score, which the row `better` has, and multipliers for some of so many rows.
pub fn read_multipliers(
    stream: &mut Stream,
    (better, rows): (usize, usize),
    multipliers: &mut Vec<(usize, i128)>,
) -> Result<(), Flaw> {
    let weight = stream.number()? as i128;
    read_terms(stream, rows, multipliers)?;
    multipliers.extend((weight > 0).then_some((better, -weight)));
    Ok(())
}

struct Tree {
    /// The row that supposes a better solution. It and the later ones hold only within this tree.
    better: usize,
    /// The trees around it.
    depth: usize,
    /// The length of the trail at the root, and whether the root is dead.
    root: (usize, bool),
    /// From the root to the present node.
    decisions: Vec<Decision>,
    is_dead: bool,
    /// The length of the trail and the number of decisions at each one's parent, and whether that is dead.
    siblings: Vec<(usize, usize, bool, Decision)>,
    postponed: FxHashMap<usize, (Vec<Decision>, bool)>,
    next_node: usize,
}

impl Tree {
    fn new(better: usize, depth: usize, trail: usize, is_dead: bool) -> Self {
        let (decisions, siblings, postponed) = Default::default();
        Self { better, depth, root: (trail, is_dead), decisions, is_dead, siblings, postponed, next_node: 0 }
    }
}

struct Replay<'a, 'b> {
    stream: &'a mut Stream<'b>,
    branch: Branch,
    /// Until its symmetries have been stated.
    program: Option<&'a Program>,
    /// As in version 1, a node is pruned as soon as it is dead.
    prunes_itself: bool,
    multipliers: Vec<(usize, i128)>,
    /// The entries of lemmas and postponed nodes, and the most entries of any kind that there have been.
    held: usize,
    reserved: usize,
}

impl Replay<'_, '_> {
    fn tree(&mut self, mut tree: Tree) -> Result<(), Flaw> {
        let variables = self.branch.domains.len();
        loop {
            if tree.decisions.is_empty() || tree.siblings.is_empty() && tree.postponed.is_empty() {
                // No other node is left, so whatever holds here holds for good.
                tree.decisions.clear();
                tree.root = (self.branch.trail.len(), tree.is_dead);
            }
            let code = self.stream.below(variables + 1 + TreeCode::ALL.len(), "a step")?;
            let is_left = match code.checked_sub(variables + 1) {
                Some(code) => self.step(TreeCode::ALL[code], &mut tree)?,
                None if code == 0 => {
                    read_multipliers(
                        self.stream,
                        (tree.better, self.branch.rows.len()),
                        &mut self.multipliers,
                    )?;
                    let trail = self.branch.trail.len();
                    self.combine(&mut tree)?;
                    let is_useful = tree.is_dead || self.branch.trail.len() > trail;
                    require!(
                        is_useful || !self.prunes_itself,
                        "the multipliers neither close nor narrow a branch"
                    );
                    tree.is_dead && self.prunes_itself
                }
                None => {
                    let (min, max) = self.branch.domains[code - 1];
                    require!(is_finite(min) && is_finite(max), "a split is measured from an infinite bound");
                    let offset = self.stream.below((max - min) as usize, "the place of a split")?;
                    self.split(code - 1, min + offset as i64, true, &mut tree);
                    false
                }
            };
            if is_left && !self.backtrack(&mut tree) {
                return Ok(());
            }
            let entries =
                self.held + self.branch.trail.len() + 2 * tree.decisions.len() + tree.siblings.len();
            self.stream.reserve(entries.saturating_sub(self.reserved) * ENTRY_BYTES)?;
            self.reserved = self.reserved.max(entries);
        }
    }

    /// Says whether the step has left the present node.
    fn step(&mut self, code: TreeCode, tree: &mut Tree) -> Result<bool, Flaw> {
        self.stream.spend(1 + tree.decisions.len())?;
        match code {
            TreeCode::Propagate => {
                let side = self.stream.below(2 * self.branch.rows.len(), "the side of a row")?;
                self.multipliers.splice(.., [(side / 2, if side % 2 == 1 { 1 } else { -1 })]);
                self.combine(tree)?;
            }
            TreeCode::Split => {
                let part = self.stream.below(2 * self.branch.domains.len(), "the part of a split")?;
                let point = self.stream.signed()?;
                require!(point.abs() <= NUMBER.into(), "a split lies beyond 10^15");
                self.split(part / 2, point as i64, part % 2 == 1, tree);
            }
            TreeCode::Prune => {
                require!(tree.is_dead, "a node is pruned that may hold a better solution");
            }
            TreeCode::Postpone => {
                self.held += 2 + tree.decisions.len();
                tree.postponed.insert(tree.next_node, (tree.decisions.clone(), tree.is_dead));
                tree.next_node += 1;
            }
            TreeCode::Resume => {
                let node = self.stream.below(tree.next_node, "a node")?;
                let node = tree.postponed.remove(&node).filter(|_| tree.decisions.is_empty());
                let (decisions, is_dead) = node.ok_or_else(|| Flaw::new("a node is resumed out of turn"))?;
                self.held -= 2 + decisions.len();
                tree.is_dead |= is_dead;
                decisions.into_iter().for_each(|decision| self.decide(decision, tree));
            }
            TreeCode::Restart => {
                self.branch.undo(tree.root.0);
                self.held -= tree.postponed.values().map(|node| 2 + node.0.len()).sum::<usize>();
                *tree = Tree::new(tree.better, tree.depth, tree.root.0, tree.root.1);
                for row in &mut self.branch.rows[if tree.depth == 0 { 0 } else { tree.better }..] {
                    self.stream.spend(1 + row.terms.len())?;
                    row.drop_fixed(&self.branch.domains);
                }
                tree.is_dead |= !self.branch.rows[tree.better].round_min();
            }
            TreeCode::Lemma => self.lemma(tree)?,
            TreeCode::Symmetries => {
                // Two orders might each keep what the other rules out, and a lemma must hold for every solution.
                let program = self.program.take().filter(|_| tree.depth == 0);
                let program =
                    program.ok_or_else(|| Flaw::new("symmetries are stated twice, or within a lemma"))?;
                self.branch.rows.extend(leader_rows(self.stream, program)?);
            }
        }
        Ok(matches!(code, TreeCode::Prune | TreeCode::Postpone))
    }

    fn combine(&mut self, tree: &mut Tree) -> Result<(), Flaw> {
        if !tree.is_dead {
            self.stream
                .spend(self.multipliers.iter().map(|entry| self.branch.rows[entry.0].terms.len()).sum())?;
            tree.is_dead = !self.branch.combine(&self.multipliers);
        }
        Ok(())
    }

    fn split(&mut self, variable: usize, point: i64, is_upper_first: bool, tree: &mut Tree) {
        let (lower, upper) = ((variable, (i64::MIN, point)), (variable, (point + 1, i64::MAX)));
        let (first, second) = if is_upper_first { (upper, lower) } else { (lower, upper) };
        tree.siblings.push((self.branch.trail.len(), tree.decisions.len(), tree.is_dead, second));
        self.decide(first, tree);
    }

    fn decide(&mut self, decision: Decision, tree: &mut Tree) {
        tree.decisions.push(decision);
        tree.is_dead |= !self.branch.narrow(decision.0, decision.1);
    }

    /// Goes on to the last sibling, or else back to the root. Says whether any node is left.
    fn backtrack(&mut self, tree: &mut Tree) -> bool {
        let sibling = tree.siblings.pop();
        let (trail, decisions, is_dead) =
            sibling.map_or((tree.root.0, 0, tree.root.1), |own| (own.0, own.1, own.2));
        self.branch.undo(trail);
        tree.decisions.truncate(decisions);
        tree.is_dead = is_dead;
        sibling.into_iter().for_each(|sibling| self.decide(sibling.3, tree));
        sibling.is_some() || !tree.postponed.is_empty()
    }

    /// Adds the row that caps a sum, once a tree has shown that nothing is above the cap.
    fn lemma(&mut self, tree: &mut Tree) -> Result<(), Flaw> {
        require!(tree.decisions.is_empty(), "a lemma is stated away from the root");
        require!(tree.depth < DEEPEST_STEP, "lemmas lie more than {DEEPEST_STEP} deep");
        read_terms(self.stream, self.branch.domains.len(), &mut self.multipliers)?;
        require!(
            self.multipliers.iter().all(|term| term.1.abs() <= COEFFICIENT.into()),
            "a coefficient is too large"
        );
        let terms: Vec<_> = self.multipliers.iter().map(|&(variable, by)| (variable, by as i64)).collect();
        let (max, row, trail) = (self.stream.optional()?, self.branch.rows.len(), self.branch.trail.len());
        self.held += 2 + terms.len();
        let held = self.held;
        self.branch.rows.push(Row::beyond(terms.clone(), max));
        self.tree(Tree::new(row, tree.depth + 1, trail, tree.is_dead))?;
        self.branch.undo(trail);
        self.branch.rows.truncate(row);
        self.branch.rows.push(Row { terms, min: None, max });
        (self.held, tree.is_dead) = (held, tree.is_dead || max.is_none());
        Ok(())
    }
}
