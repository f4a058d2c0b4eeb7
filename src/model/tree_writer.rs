//! The steps of a branch tree, as the numbers of a proof.

use super::ProofWriter;
use super::proof::{TreeCode, TreeStep, Weighting};
use super::proof_writer::zigzag;

pub(crate) struct TreeWriter {
    variables: usize,
    /// Where the bounds stand that are not known yet. The last is that of the innermost tree.
    blanks: Vec<u64>,
}

impl TreeWriter {
    /// Begins the tree of a program with so many variables. A [`TreeStep::Settle`] must follow its end.
    pub fn begin(variables: usize, out: &mut ProofWriter) -> Self {
        out.number(2);
        Self { variables, blanks: vec![out.blank()] }
    }

    pub fn write(&mut self, step: &TreeStep, out: &mut ProofWriter) {
        let mut code = |code: TreeCode| out.number(self.variables + 1 + code as usize);
        match *step {
            TreeStep::Combine(ref weighting) => {
                out.number(0);
                weighting.write(out);
            }
            TreeStep::Propagate { row, is_max } => {
                code(TreeCode::Propagate);
                out.number(2 * row as usize + usize::from(is_max));
            }
            TreeStep::Split { variable, point, is_upper_first } => {
                code(TreeCode::Split);
                out.number(2 * variable as usize + usize::from(is_upper_first));
                out.signed(point.into());
            }
            TreeStep::Prune => code(TreeCode::Prune),
            TreeStep::Postpone => code(TreeCode::Postpone),
            TreeStep::Resume(node) => {
                code(TreeCode::Resume);
                out.number(node);
            }
            TreeStep::Restart => code(TreeCode::Restart),
            TreeStep::Lemma { ref terms, bound } => {
                code(TreeCode::Lemma);
                write_terms(terms, out);
                match bound {
                    Some(_) => out.wide(optional(bound)),
                    None => self.blanks.push(out.blank()),
                }
            }
            TreeStep::Symmetries { ref order, ref permutations } => {
                code(TreeCode::Symmetries);
                out.number(order.len());
                order.iter().for_each(|&variable| out.number(variable as usize));
                out.number(permutations.len());
                for moved in permutations {
                    out.number(moved.len());
                    moved.iter().flat_map(|&(from, to)| [from, to]).for_each(|at| out.number(at as usize));
                }
            }
            TreeStep::Settle(bound) => {
                out.fill(self.blanks.pop().expect("a tree has begun"), optional(bound))
            }
        }
    }
}

impl Weighting {
    pub fn write(&self, out: &mut ProofWriter) {
        out.wide(self.weight.unsigned_abs());
        write_terms(&self.multipliers, out);
    }
}

/// Their number, and for each the indices skipped since the last, and its value.
fn write_terms<T: Copy + Into<i128>>(terms: &[(u32, T)], out: &mut ProofWriter) {
    out.number(terms.len());
    let mut next = 0;
    for &(index, value) in terms {
        out.number((index - next) as usize);
        out.signed(value.into());
        next = index + 1;
    }
}

/// 0 for none, or else one more than the signed number.
fn optional(number: Option<i128>) -> u128 {
    number.map_or(0, |number| zigzag(number) + 1)
}
