//! A program to optimise, with the cover that it is, if any, and the proof that may be wanted.

use super::driver::{Ended, Job, Sink};
use crate::model::lowering::Lowered;
use crate::model::proof::{Argument, TreeStep};
use crate::model::{Cover, Error, Optimum, Program, ProofWriter, Status, TreeWriter};
use crate::solve::Settings;
use crate::solve::ilp::{CoverHeuristics, Record};

/// Writes a solution, or that there is none, as a proof states it.
pub type WriteSolution<'a> = &'a dyn Fn(Option<&[i64]>, &mut ProofWriter);

pub struct Problem<'a> {
    program: &'a Program,
    heuristics: Option<CoverHeuristics<'a>>,
    /// The first rows of the program are the cover's items.
    shares_rows: bool,
    settings: &'a Settings,
}

impl<'a> Problem<'a> {
    pub fn of_cover(cover: &'a Cover, lowered: &'a Lowered, settings: &'a Settings) -> Self {
        let program = &lowered.program;
        let values = Box::new(|options: &[u32]| lowered.values(cover, options));
        let heuristics = settings.heuristics.then(|| CoverHeuristics::new(cover, program, values, settings));
        Self { program, heuristics, shares_rows: true, settings }
    }

    /// `cover` is what [`Program::as_cover`] gives.
    pub fn of_program(program: &'a Program, cover: Option<&'a Cover>, settings: &'a Settings) -> Self {
        let values = Box::new(|options: &[u32]| program.values_of_cover(options));
        let heuristics = cover
            .filter(|_| settings.heuristics)
            .map(|cover| CoverHeuristics::new(cover, program, values, settings));
        Self { program, heuristics, shares_rows: false, settings }
    }

    fn run(
        &mut self,
        to_beat: Option<i128>,
        trial: Option<usize>,
        sink: Option<Sink>,
    ) -> Result<Ended, Error> {
        let (hint, shares_rows) =
            (self.heuristics.as_ref().and_then(CoverHeuristics::weighting), self.shares_rows);
        let mut wants_duals = shares_rows;
        let mut helper = |record: &mut Record, work| {
            let Some(heuristics) = &mut self.heuristics else { return false };
            if let Some(duals) = record.duals.as_ref().filter(|_| std::mem::take(&mut wants_duals)) {
                heuristics.adopt(self.program, duals);
            }
            heuristics.take_turn(record, work)
        };
        let (hint, sink) = (hint.filter(|_| shares_rows), sink.map(|sink| &mut *sink as Sink));
        Job { hint, helper: Some(&mut helper), sink, to_beat, trial, ..Job::new(self.program) }
            .run(self.settings)
    }

    pub fn optimize(&mut self) -> Result<Optimum<Vec<i64>>, Error> {
        Ok(self.run(None, None, None)?.optimum)
    }

    /// Looks for so much work for a solution that is better than a value, or for any.
    pub fn try_to_beat(&mut self, value: Option<i128>, work: usize) -> Result<Optimum<Vec<i64>>, Error> {
        Ok(self.run(value, Some(work), None)?.optimum)
    }

    /// Optimises, and records the search as the solution and the argument of a proof. They are whole unless it is stopped.
    pub fn prove(
        &mut self,
        write_solution: WriteSolution,
        out: &mut ProofWriter,
    ) -> Result<Optimum<Vec<i64>>, Error> {
        self.heuristics.iter_mut().for_each(|heuristics| heuristics.is_proving = true);
        let beginning = out.position();
        write_solution(None, out);
        out.number(Argument::Search as usize);
        let mut writer = TreeWriter::begin(self.program.domains.len(), out);
        let Ended { mut optimum, record, is_helped } =
            self.run(None, None, Some(&mut |step: &TreeStep| writer.write(step, out)))?;
        let Some(heuristics) = self.heuristics.as_ref().filter(|_| is_helped) else {
            write_solution(optimum.solution.as_deref(), out);
            return Ok(optimum);
        };
        out.rewind(beginning);
        write_solution(optimum.solution.as_deref(), out);
        if let Err(error) = heuristics.write_argument(&record, out) {
            optimum.status = Status::Stopped(error.limit()?);
        }
        Ok(optimum)
    }
}
