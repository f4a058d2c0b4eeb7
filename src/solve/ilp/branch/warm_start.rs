//! Carries a basis over to a formulation with other rows or fewer variables.

use crate::solve::ilp::formulation::Formulation;
use crate::solve::ilp::lp::{Basis, Simplex};
use rustc_hash::FxHashMap;

/// By the numbers of the proof. A row that it does not know is taken to be slack.
#[derive(Clone, Default)]
pub struct WarmStart {
    /// The weight of each basic variable.
    variables: FxHashMap<u32, f32>,
    /// Each row, with its weight unless it is tight.
    rows: FxHashMap<u32, Option<f32>>,
}

impl WarmStart {
    pub fn of(formulation: &Formulation, lp: &Simplex) -> Self {
        let mut own =
            Self { rows: formulation.rows.iter().map(|row| (row.id, None)).collect(), ..Self::default() };
        for (variable, weight) in lp.basis() {
            match (variable as usize).checked_sub(formulation.ids.len()) {
                Some(row) => drop(own.rows.insert(formulation.rows[row].id, Some(weight))),
                None => drop(own.variables.insert(formulation.ids[variable as usize], weight)),
            }
        }
        own
    }

    pub fn basis(&self, formulation: &Formulation) -> Basis {
        let variables = formulation.ids.iter().map(|id| self.variables.get(id).copied());
        let slacks = formulation.rows.iter().map(|row| self.rows.get(&row.id).copied().unwrap_or(Some(1.0)));
        (0..)
            .zip(variables.chain(slacks))
            .filter_map(|(variable, weight)| Some((variable, weight?)))
            .collect()
    }
}
