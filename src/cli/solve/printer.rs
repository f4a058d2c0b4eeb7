//! How `solve` shows a solution, or that there is none.

use crate::batch::Task;
use crate::output;
use tenfold::report::{ListingClaims, NoSolutionReport, SolutionReport, Verdict};
use tenfold::{Answer, ComesApart, Error, Ink, InputFormat};

pub struct Printer {
    pub json: bool,
    pub ink: Ink,
    pub is_listing: bool,
}

impl Printer {
    pub fn solution(&self, task: &Task, number: u64, answer: &Answer, verdict: Option<Verdict>) -> String {
        if self.json {
            return task.json_line(&SolutionReport::new(answer).with_verdict(task.model, verdict));
        }
        let sudoku = task.model.sudoku_grid(answer).zip(verdict);
        let is_region = task.model.format == InputFormat::Regions;
        let ruled = || task.model.sudoku_drawing(answer).unwrap_or_default();
        let drawing = match sudoku {
            Some((grid, verdict)) if task.label.is_some() => {
                return task.labelled(format_args!("{verdict} {grid}\n"));
            }
            Some(_) if self.is_listing => ruled(),
            Some((_, verdict)) => format!("{}{verdict}\n", ruled()),
            None => task.model.puzzle.draw(answer, self.ink),
        };
        let heading = match task.label {
            _ if self.is_listing => task.labelled(format_args!("solution {number}\n")),
            Some(_) => task.labelled(if is_region { "fits\n" } else { "solved\n" }),
            None if is_region => "fits\n".to_owned(),
            None => String::new(),
        };
        [if number > 1 { "\n" } else { "" }, &heading, &drawing].concat()
    }

    /// The one solution that was asked for, and whether it comes apart if it is solid.
    pub fn only_solution(
        &self,
        task: &Task,
        answer: &Answer,
        verdict: Option<Verdict>,
        apart: Option<ComesApart>,
    ) -> String {
        let Some(apart) = apart else { return self.solution(task, 1, answer, verdict) };
        let words = match apart {
            ComesApart::Yes(moved) if self.json => {
                return self.solution(task, 1, &Answer::Disassembly(moved), None);
            }
            _ if self.json => return task.json_line(&SolutionReport::new(answer).with_apart(Some(&apart))),
            ComesApart::Yes(moved) => {
                format!("it comes apart at level {}; `--apart` shows moves", moved.level_string())
            }
            ComesApart::No => {
                "it does not come apart by straight slides; `--apart` searches on for one that does".into()
            }
            ComesApart::Unsettled if task.model.puzzle.coming_apart().is_err() => {
                "whether it comes apart was not settled: only cubes and prisms are taken apart".into()
            }
            ComesApart::Unsettled => "whether it comes apart was not settled; `--apart` searches on".into(),
        };
        format!("{}{words}\n", self.solution(task, 1, answer, None))
    }

    /// Says that there is no solution, and why.
    pub fn nothing(&self, task: &Task, report: &NoSolutionReport) {
        let format = task.model.format;
        if task.label.is_none() {
            if format == InputFormat::Regions && !self.json {
                task.write_line("does not fit");
                task.stream.flush();
            }
            output::note("there is no solution");
        } else if self.json {
            task.stream.write(&task.json_line(report));
        } else {
            task.write_line(match format {
                InputFormat::Sudoku => "none",
                InputFormat::Regions => "does not fit",
                _ => "no solution",
            });
        }
        task.explain(&report.explanation);
    }

    /// The claims that end standard output, unless that is data or is empty.
    pub fn closing(&self, listing: &ListingClaims) -> String {
        let is_printed = !self.json && !listing.has_sudoku && (listing.has_solution() || listing.is_batch);
        listing.claims().lines().filter(|_| is_printed).map(|line| line + "\n").collect()
    }

    /// Tells the claims. A saved listing has those of [`Self::closing`] already.
    pub fn close(&self, listing: &ListingClaims, is_saved: bool) -> Result<(), Error> {
        if self.json || listing.has_sudoku {
            output::tell_terminal(&listing.claims());
        } else if !listing.has_solution() && !listing.is_batch {
            listing.claims().lines().for_each(output::note);
        } else if !is_saved {
            output::print_claims(&listing.claims())?;
        }
        Ok(())
    }
}
