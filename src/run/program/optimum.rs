//! The optimum of an integer program, and whether it has a solution at all.

use super::rays::improving_ray;
use crate::check;
use crate::model::proof::{Argument, ProofKind};
use crate::model::{Answer, Error, Evidence, Optimum, Program, ProofWriter, Status};
use crate::run::Solver;
use crate::run::optimize::driver::refused;
use crate::run::optimize::problem::Problem;
use crate::run::prove::ProofTarget;
use crate::solve::Settings;

impl Solver {
    /// Finds the best solution of an integer program. See [`Program`] for an example.
    ///
    /// The checker accepts the solution, and [`Optimum::evidence`] says who vouches for the bound. If a back end fails
    /// or is caught out, our own search takes over. A limit gives [`Status::Stopped`], with the best solution and bound
    /// so far. For a proof, make the program a [`Puzzle`](crate::Puzzle) and use [`Self::prove_optimum`].
    ///
    /// # Errors
    /// If the back end is not installed, or the search comes to values beyond 10^15.
    pub fn optimize_program(&self, program: &Program) -> Result<Optimum<Vec<i64>>, Error> {
        optimize_program(program, None, &self.start())
    }
}

/// Writes the body of a proof too, if there is somewhere for it. That is whole unless the search is stopped.
pub fn optimize_program(
    program: &Program,
    mut proof: Option<&mut ProofWriter>,
    settings: &Settings,
) -> Result<Optimum<Vec<i64>>, Error> {
    let ray = match improving_ray(program, settings) {
        // The search will meet the same limit.
        Err(error) => error.limit().map(|_| None)?,
        ray => ray?,
    };
    let Some(ray) = ray else { return search(program, proof, settings) };
    check::program::ray(program, &ray).map_err(refused)?;
    let beginning = proof.as_ref().map_or(0, |out| out.position());
    let any = find(program, proof.as_deref_mut(), settings)?;
    let Some(solution) = &any.solution else { return Ok(Optimum { bound: None, ..any }) };
    if let Some(out) = proof {
        out.rewind(beginning);
        write_solution(Some(solution), out);
        out.number(Argument::Arithmetic as usize);
        ray.iter().for_each(|&step| out.signed(step.into()));
    }
    let value = Some(check::program::value(program, solution).map_err(refused)?);
    Ok(Optimum {
        status: Status::Unbounded,
        value,
        bound: None,
        ray: Some(ray),
        evidence: Evidence::Checker,
        ..any
    })
}

/// One solution, if there is any. A `proof` is written only if there is none.
pub fn solve(
    program: &Program,
    proof: Option<ProofTarget>,
    settings: &Settings,
) -> Result<Option<Answer>, Error> {
    let mut solution = None;
    let mut refute = |out: Option<&mut ProofWriter>| {
        let found = find(program, out, settings)?;
        solution = found.solution.map(|values| program.answer(&values));
        match found.status {
            Status::Infeasible => Ok(()),
            Status::Stopped(limit) => Err(Error::stopped(limit)),
            _ => Err(Error::internal("a solution leaves nothing to prove")),
        }
    };
    let refuted = match proof {
        Some(proof) => proof.write(ProofKind::Program, program.fingerprint(), |out| refute(Some(out))),
        None => refute(None),
    };
    if solution.is_some() { Ok(solution) } else { refuted.map(|()| None) }
}

/// Looks for any solution. A proof holds only if there is none.
pub fn find(
    program: &Program,
    proof: Option<&mut ProofWriter>,
    settings: &Settings,
) -> Result<Optimum<Vec<i64>>, Error> {
    search(&program.without_objective(), proof, settings)
}

fn search(
    program: &Program,
    proof: Option<&mut ProofWriter>,
    settings: &Settings,
) -> Result<Optimum<Vec<i64>>, Error> {
    let cover = settings.heuristics.then(|| program.as_cover()).flatten();
    let mut problem = Problem::of_program(program, cover.as_ref(), settings);
    match proof {
        Some(out) => problem.prove(&write_solution, out),
        None => problem.optimize(),
    }
}

fn write_solution(values: Option<&[i64]>, out: &mut ProofWriter) {
    out.number(values.is_some().into());
    values.into_iter().flatten().for_each(|&value| out.signed(value.into()));
}
