//! A basic solution that is kept dual feasible while bounds change.

use super::factor::Factor;
use super::matrix::{Matrix, bounds};
use super::ratio::Breakpoint;
use super::vector::Vector;
use crate::solve::ilp::formulation::{Domain, Formulation};
use std::sync::Arc;

pub(super) const NONBASIC: u32 = u32::MAX;
const PRIMAL_TOLERANCE: f64 = 1e-7;

/// Basic variables, each with its steepest-edge weight. The slacks are numbered after the others.
pub type Basis = Vec<(u32, f32)>;

#[derive(Clone, Copy, Default)]
pub(super) struct Basic {
    pub variable: u32,
    pub value: f64,
    pub bounds: (f64, f64),
}

impl Basic {
    /// The square of its distance from its bounds.
    #[inline(always)]
    pub fn infeasibility(&self) -> f64 {
        let (below, above) = (self.bounds.0 - self.value, self.value - self.bounds.1);
        let distance = if below > above { below } else { above };
        if distance > PRIMAL_TOLERANCE { distance * distance } else { 0.0 }
    }
}

/// All that iterations change, but for the factors.
#[derive(Clone, Default)]
pub(super) struct Iterate {
    /// By position.
    pub basics: Vec<Basic>,
    pub weights: Vec<f64>,
    pub infeasibilities: Vec<f64>,
    /// By variable.
    pub positions: Vec<u32>,
    /// 1 at the lower bound, -1 at the upper, and 0 if it is basic or fixed.
    pub directions: Vec<i8>,
    /// Those of fixed variables are out of date, unless they are slacks.
    pub reduced: Vec<f64>,
    pub objective: f64,
}

impl Iterate {
    /// Keeps its own allocations, as a derived `clone_from` would not.
    fn copy(&mut self, other: &Self) {
        self.basics.clone_from(&other.basics);
        self.weights.clone_from(&other.weights);
        self.infeasibilities.clone_from(&other.infeasibilities);
        self.positions.clone_from(&other.positions);
        self.directions.clone_from(&other.directions);
        self.reduced.clone_from(&other.reduced);
        self.objective = other.objective;
    }
}

#[derive(Clone)]
pub struct Simplex {
    pub(super) matrix: Arc<Matrix>,
    domains: Vec<Domain>,
    /// Of the variables, and then the slacks.
    pub(super) bounds: Vec<(f64, f64)>,
    /// The variables that are not fixed, and the entries that they have.
    pub(super) free: Vec<u32>,
    pub(super) free_entries: usize,
    pub(super) now: Iterate,
    /// What a trial returns to, with its number of updates.
    saved: (Iterate, usize),
    pub(super) is_on_trial: bool,
    pub(super) factor: Factor,
    /// The leaving row of the inverse, and the solves that an iteration needs.
    pub(super) inverse_row: Vector,
    pub(super) scratch: Vector,
    pub(super) column: Vector,
    pub(super) edge: Vector,
    pub(super) shift: Vector,
    /// The leaving row of the tableau, as a list and as room to add it up in.
    pub(super) tableau_row: Vec<(u32, f64)>,
    pub(super) sums: Vector,
    pub(super) breakpoints: Vec<Breakpoint>,
    /// Where the search for a leaving row goes on.
    pub(super) cursor: usize,
    pub iterations: u64,
    pub work: usize,
}

impl Simplex {
    /// What it needs for a formulation of this size, with room for the factors to fill in.
    pub fn bytes(formulation: &Formulation) -> usize {
        128 * formulation.entries() + 128 * formulation.domains.len() + 1024 * formulation.rows.len()
    }

    /// Starts from as much of `basis` as is independent.
    pub fn new(formulation: &Formulation, domains: &[Domain], basis: &Basis) -> Self {
        let matrix = Matrix::new(formulation);
        let (width, height) = (domains.len(), matrix.rows.len());
        let now = Iterate {
            directions: vec![1; width + height],
            reduced: vec![0.0; width + height],
            ..Iterate::default()
        };
        let mut simplex = Self {
            bounds: domains.iter().map(|&domain| bounds(domain)).chain(matrix.slack_bounds.clone()).collect(),
            work: 30 * matrix.rows.values().len() + 30 * (width + height),
            matrix: Arc::new(matrix),
            domains: domains.to_vec(),
            free: Vec::new(),
            free_entries: 0,
            now,
            saved: Default::default(),
            is_on_trial: false,
            factor: Factor::default(),
            inverse_row: Vector::new(height),
            scratch: Vector::new(height),
            column: Vector::new(height),
            edge: Vector::new(height),
            shift: Vector::new(height),
            tableau_row: Vec::new(),
            sums: Vector::new(width),
            breakpoints: Vec::new(),
            cursor: 0,
            iterations: 0,
        };
        simplex.load(basis, domains);
        simplex
    }

    pub(super) fn width(&self) -> usize {
        self.domains.len()
    }

    pub fn basis(&self) -> Basis {
        self.now.basics.iter().zip(&self.now.weights).map(|(basic, &w)| (basic.variable, w as f32)).collect()
    }

    /// Changes to another basis and other domains.
    pub fn load(&mut self, basis: &Basis, domains: &[Domain]) {
        for (variable, (own, domain)) in self.domains.iter_mut().zip(domains).enumerate() {
            if own != domain {
                (*own, self.bounds[variable]) = (*domain, bounds(*domain));
            }
        }
        self.list_free();
        self.refactor(basis);
    }

    fn list_free(&mut self) {
        self.free.clear();
        self.free.extend(self.domains.iter().zip(0..).filter(|((min, max), _)| min < max).map(|(_, at)| at));
        self.free_entries = self.free.iter().map(|&at| 10 + self.matrix.columns[at as usize].len()).sum();
        self.work += 3 * self.width();
    }

    /// Works everything out afresh.
    pub(super) fn refactor(&mut self, basis: &Basis) {
        let (width, height) = (self.width(), self.matrix.rows.len());
        let members: Vec<u32> = basis.iter().map(|member| member.0).collect();
        let (factor, order) = Factor::new(height, &self.matrix.columns, &members);
        let now = &mut self.now;
        now.positions.clear();
        now.positions.resize(width + height, NONBASIC);
        now.basics.clear();
        for (&variable, position) in order.iter().zip(0..) {
            now.positions[variable as usize] = position;
            now.basics.push(Basic { variable, value: 0.0, bounds: self.bounds[variable as usize] });
        }
        now.weights.clear();
        now.weights.resize(height, 1.0);
        for &(variable, weight) in basis {
            if let Some(own) = now.weights.get_mut(now.positions[variable as usize] as usize) {
                *own = weight.into();
            }
        }
        self.factor = factor;

        let matrix = Arc::clone(&self.matrix);
        self.solve_for_basics(|variable| matrix.perturbed_costs.get(variable).copied().unwrap_or(0.0));
        for row in 0..height {
            self.now.reduced[width + row] = -self.inverse_row.values[row];
        }
        (0..width + height).for_each(|variable| self.place(variable, true));
        self.compute_values();
        self.factor.cost += self.free_entries + 8 * (width + height);
        self.work += self.factor.cost;
    }

    /// Leaves in `inverse_row` the weights of the rows that give each basic variable its `cost`.
    fn solve_for_basics(&mut self, cost: impl Fn(usize) -> f64) {
        let costs = self.now.basics.iter().zip(0..).map(|(basic, at)| (at, cost(basic.variable as usize)));
        let costs: Vec<(u32, f64)> = costs.filter(|entry| entry.1 != 0.0).collect();
        self.work += self.factor.solve_transposed(&costs, &mut self.scratch, &mut self.inverse_row);
    }

    /// Puts a variable at the bound that its reduced cost asks for, which is worked out first if it `is_stale`.
    #[inline(always)]
    fn place(&mut self, variable: usize, is_stale: bool) {
        let (width, (min, max), now) = (self.width(), self.bounds[variable], &mut self.now);
        if now.positions[variable] != NONBASIC {
            (now.directions[variable], now.reduced[variable]) = (0, 0.0);
            return;
        } else if min >= max {
            now.directions[variable] = 0;
            return;
        } else if variable < width && is_stale {
            now.reduced[variable] =
                self.matrix.perturbed_costs[variable] + self.matrix.dot(variable, &now.reduced[width..]);
        }
        let reduced = now.reduced[variable];
        // A slight error is ignored, rather than send a variable to a distant bound.
        if reduced.abs() > 64.0 * self.matrix.dual_tolerance {
            now.directions[variable] = if reduced > 0.0 { 1 } else { -1 };
        } else if now.directions[variable] == 0 || max - min > 1.0 {
            now.directions[variable] = if min.abs() <= max.abs() { 1 } else { -1 };
        }
    }

    #[inline(always)]
    fn nonbasic_value(&self, variable: usize) -> f64 {
        if self.now.directions[variable] < 0 { self.bounds[variable].1 } else { self.bounds[variable].0 }
    }

    fn compute_values(&mut self) {
        let (mut objective, width) = (0.0, self.width());
        let mut sums = vec![0.0; self.now.basics.len()];
        for variable in (0..self.bounds.len()).filter(|&at| self.now.positions[at] == NONBASIC) {
            let value = self.nonbasic_value(variable);
            if variable >= width {
                sums[variable - width] -= value;
            } else if value != 0.0 {
                self.matrix.columns[variable].iter().for_each(|e| sums[e.0 as usize] -= value * e.1);
                objective += value * self.matrix.costs[variable];
            }
        }
        let sums = sums.into_iter().enumerate().filter(|entry| entry.1 != 0.0);
        self.work += 3 * self.bounds.len() + self.factor.solve(sums, &mut self.edge);
        for (basic, &value) in self.now.basics.iter_mut().zip(&self.edge.values) {
            basic.value = value;
            objective += value * self.matrix.costs.get(basic.variable as usize).unwrap_or(&0.0);
        }
        self.now.infeasibilities.clear();
        self.now.infeasibilities.extend(self.now.basics.iter().map(Basic::infeasibility));
        self.now.objective = objective;
    }

    /// Changes the domains. The basis stays.
    pub fn restrict(&mut self, domains: &[Domain]) {
        let (mut has_changed, mut has_moved) = (false, false);
        for (variable, &domain) in domains.iter().enumerate() {
            if self.domains[variable] == domain {
                continue;
            }
            let (value, was_fixed) = (self.nonbasic_value(variable), self.now.directions[variable] == 0);
            (self.domains[variable], has_changed) = (domain, true);
            self.set_bounds(variable, bounds(domain));
            if self.now.positions[variable] == NONBASIC {
                self.place(variable, was_fixed);
                has_moved |= self.nonbasic_value(variable) != value;
                self.work += 20;
            }
        }
        self.work += domains.len();
        if has_changed {
            self.list_free();
        }
        if has_moved {
            self.compute_values();
        }
    }

    fn set_bounds(&mut self, variable: usize, bounds: (f64, f64)) {
        self.bounds[variable] = bounds;
        let position = self.now.positions[variable] as usize;
        if let Some(basic) = self.now.basics.get_mut(position) {
            basic.bounds = bounds;
            self.now.infeasibilities[position] = basic.infeasibility();
        }
    }

    /// Remembers the present solution, for any number of trials.
    pub fn prepare_trials(&mut self) {
        if self.factor.updates() > 20 {
            self.refactor(&self.basis());
        }
        self.saved.0.copy(&self.now);
        self.saved.1 = self.factor.updates();
    }

    /// Narrows a basic variable, until [`Self::end_trial`].
    pub fn begin_trial(&mut self, variable: usize, domain: Domain) {
        self.is_on_trial = true;
        self.set_bounds(variable, bounds(domain));
    }

    pub fn end_trial(&mut self, variable: usize) {
        (self.is_on_trial, self.bounds[variable]) = (false, bounds(self.domains[variable]));
        self.now.copy(&self.saved.0);
        self.factor.truncate(self.saved.1);
        self.work += self.bounds.len() / 2 + 2 * self.now.basics.len();
    }

    /// The score in its unit. No point of the relaxation has much more, at any iteration.
    pub fn score(&self) -> f64 {
        -self.now.objective
    }

    pub fn value(&self, variable: usize) -> f64 {
        let basic = self.now.basics.get(self.now.positions[variable] as usize);
        basic.map_or_else(|| self.nonbasic_value(variable), |basic| basic.value)
    }

    pub fn values(&self) -> Vec<f64> {
        (0..self.width()).map(|variable| self.value(variable)).collect()
    }

    /// The basic variables other than slacks, with their values.
    pub fn basics(&self) -> impl Iterator<Item = (usize, f64)> {
        let basics = self.now.basics.iter().map(|basic| (basic.variable as usize, basic.value));
        basics.filter(|basic| basic.0 < self.width())
    }

    /// Whether the row's slack is outside the basis.
    pub fn is_tight(&self, row: usize) -> bool {
        self.now.positions[self.width() + row] == NONBASIC
    }

    /// How far the sum of a row can move.
    pub fn span(&self, row: usize) -> f64 {
        self.matrix.spans[row]
    }

    /// The multipliers that cap the score. Like all others given here, they are for the unscaled rows.
    pub fn duals(&self) -> Vec<(usize, f64)> {
        let duals = self.now.reduced[self.width()..].iter().zip(&self.matrix.scales).enumerate();
        duals.filter(|(_, (dual, _))| **dual != 0.0).map(|(row, (dual, scale))| (row, dual * scale)).collect()
    }

    /// After [`Ending::Infeasible`](super::Ending), the multipliers that should show it.
    pub fn ray(&self) -> Vec<(usize, f64)> {
        self.inverse_row.entries().map(|(row, value)| (row, value * self.matrix.scales[row])).collect()
    }

    /// The multipliers whose sum of rows has these coefficients for the basic variables.
    pub fn multipliers_for(&mut self, coefficient: impl Fn(usize) -> f64) -> Vec<(usize, f64)> {
        let width = self.width();
        self.solve_for_basics(|variable| if variable < width { coefficient(variable) } else { 0.0 });
        self.ray()
    }

    /// The squared norm of a basic variable's row of the inverse, roughly.
    pub fn weight(&self, variable: usize) -> f64 {
        self.now.weights[self.now.positions[variable] as usize]
    }

    /// The reduced cost of a variable that is not fixed, in the unit of the score.
    pub fn reduced_cost(&self, variable: usize) -> f64 {
        self.now.reduced[variable]
    }
}
