//! A branch tree as a proof for VeriPB, in version 3 of its format, about what [`write_opb`](super::write_opb) writes.
//!
//! A combination of rows is a `pol` step. What it narrows, VeriPB finds again by unit propagation, so a pruned node is
//! one `rup` step: not all of the splits on the way to it have gone their first way. A lemma is a proof by contradiction.

use super::constraints::{Relation, constraints, variables};
use crate::model::Program;
use crate::model::proof::{TreeStep, Weighting};
use std::io::{self, Write};

/// A tree that has not ended.
struct Tree {
    /// Its row that asks for a better solution.
    better: usize,
    /// For each split whose first part is open: its variable and value there, and the first constraint under it.
    open: Vec<(u32, bool, usize)>,
}

pub(crate) struct VeriPb<W> {
    out: W,
    /// The numbers of each row's minimum and maximum, as constraints, where it has them.
    sides: Vec<[Option<usize>; 2]>,
    /// The optimum, as one to minimise.
    optimum: Option<i128>,
    /// The number of the latest constraint.
    latest: usize,
    /// The innermost is the last.
    trees: Vec<Tree>,
}

impl<W: Write> VeriPb<W> {
    /// Begins a proof that these values and their objective are optimal, or else that there is no solution.
    ///
    /// The tree must be searched depth first, and state the bound of each lemma.
    pub fn begin(program: &Program, best: Option<(&[i64], i128)>, mut out: W) -> io::Result<Self> {
        let halves =
            constraints(program).map(|constraint| 1 + usize::from(constraint.relation == Relation::Equal));
        let (mut latest, mut numbers): (usize, _) = (halves.sum(), 1..);
        let sides =
            program.rows.iter().map(|row| [row.min, row.max].map(|side| side.and_then(|_| numbers.next())));
        let mut sides: Vec<_> = sides.collect();
        writeln!(out, "pseudo-Boolean proof version 3.0\nf {latest};")?;
        if let Some((values, _)) = best {
            write!(out, "soli")?;
            for variable in 0..variables(program).count() {
                write!(out, " {}x{}", if values.get(variable) == Some(&1) { "" } else { "~" }, variable + 1)?;
            }
            // A better value is better by a whole common factor.
            let unit = program.objective.iter().fold(0, |unit, &cost| num_integer::gcd(unit, cost)).max(1);
            writeln!(out, ";\npol {} {unit} d {unit} *;", latest + 1)?;
            latest += 2;
        }
        let trees = vec![Tree { better: sides.len(), open: Vec::new() }];
        sides.push([best.map(|_| latest), None]);
        Ok(Self { out, sides, optimum: best.map(|(_, value)| -program.sense.sign() * value), latest, trees })
    }

    pub fn step(&mut self, step: &TreeStep) -> io::Result<()> {
        // Only the bound follows the end, and that is known.
        let Some(tree) = self.trees.last_mut() else { return Ok(()) };
        match *step {
            TreeStep::Combine(ref weighting) => {
                let better = tree.better;
                return self.combine(weighting, better);
            }
            TreeStep::Split { variable, is_upper_first, .. } => {
                tree.open.push((variable, is_upper_first, self.latest + 1))
            }
            TreeStep::Prune => return self.prune(),
            TreeStep::Restart => tree.open.clear(),
            TreeStep::Lemma { ref terms, bound: Some(bound) } => {
                write!(self.out, "pbc")?;
                terms
                    .iter()
                    .try_for_each(|&(variable, by)| write!(self.out, " {} x{}", -by, variable + 1))?;
                writeln!(self.out, " >= {} : subproof", -bound)?;
                self.latest += 1;
                self.trees.push(Tree { better: self.sides.len(), open: Vec::new() });
                self.sides.push([Some(self.latest), None]);
            }
            TreeStep::Propagate { .. } => {}
            _ => return Err(io::Error::other("the tree has a step that VeriPB is not given")),
        }
        Ok(())
    }

    fn combine(&mut self, Weighting { weight, multipliers }: &Weighting, better: usize) -> io::Result<()> {
        let parts = multipliers.iter().copied().chain((*weight > 0).then_some((better as u32, -weight)));
        let parts = parts
            .map(|(row, factor)| Some((self.sides[row as usize][usize::from(factor > 0)]?, factor.abs())));
        // Without a solution the objective is in no constraint. One constraint propagates just as its multiples do.
        let Some(parts) = parts.collect::<Option<Vec<_>>>().filter(|parts| parts.len() > 1) else {
            return Ok(());
        };
        write!(self.out, "pol")?;
        for (position, (number, factor)) in parts.into_iter().enumerate() {
            write!(self.out, " {number} {factor} *{}", if position > 0 { " +" } else { "" })?;
        }
        self.latest += 1;
        writeln!(self.out, ";")
    }

    /// The new clause forces the second part of the last split, and nothing under the first is needed again.
    fn prune(&mut self) -> io::Result<()> {
        let tree = self.trees.last_mut().expect("a tree is open");
        write!(self.out, "rup")?;
        for &(variable, value, _) in &tree.open {
            write!(self.out, " 1 {}x{}", if value { "~" } else { "" }, variable + 1)?;
        }
        writeln!(self.out, " >= 1;")?;
        self.latest += 1;
        let (split, better) = (tree.open.pop(), tree.better);
        match split {
            Some((.., first)) if first < self.latest && self.trees.len() == 1 => {
                writeln!(self.out, "del range {first} {};", self.latest)?;
            }
            Some(_) => {}
            None => {
                self.trees.pop();
                if !self.trees.is_empty() {
                    writeln!(self.out, "qed pbc : {};", self.latest)?;
                    self.latest += 1;
                    self.sides.splice(better.., [[None, Some(self.latest)]]);
                }
            }
        }
        Ok(())
    }

    /// Draws the conclusion, once the last node is pruned.
    pub fn end(mut self) -> io::Result<()> {
        let value = self.optimum.map_or("INF".into(), |value| value.to_string());
        writeln!(self.out, "output NONE;\nconclusion BOUNDS {value} : {} {value};", self.latest)?;
        writeln!(self.out, "end pseudo-Boolean proof;")?;
        self.out.flush()
    }
}
