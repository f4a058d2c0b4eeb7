//! How `solve` shows a solution, or that there is none.

use crate::batch::Task;
use crate::claims::{Claims, solution_json};
use crate::{count, output, why};
use serde_json::json;
use tenfold::{Answer, Error, Ink, InputFormat};

pub struct Printer {
    pub json: bool,
    pub ink: Ink,
    pub is_listing: bool,
}

impl Printer {
    pub fn solution(&self, task: &Task, number: u64, answer: &Answer, verdict: Option<&str>) -> String {
        let sudoku = task.model.sudoku_grid(answer).zip(verdict);
        let is_region = task.model.format == InputFormat::Regions;
        if self.json {
            let more = sudoku.map(|(grid, verdict)| {
                format!(r#","not_checked":["verdict"],"grid":"{grid}","verdict":"{verdict}""#)
            });
            return task.json_line(&solution_json(answer, &more.unwrap_or_default()));
        }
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

    /// Says that there is no solution, and whether a reason was found.
    pub fn nothing(&self, task: &Task) -> Result<bool, Error> {
        let (format, reason) = (task.model.format, why::find(task)?);
        if task.label.is_none() {
            if format == InputFormat::Regions && !self.json {
                task.write_line("does not fit");
                task.stream.flush();
            }
            output::note("there is no solution");
        } else if self.json {
            let mut object = json!({ "status": "no-solution" });
            if format == InputFormat::Sudoku {
                object["verdict"] = "none".into();
            }
            task.write_json(&count::with_reason(
                &Claims::default().with(reason.is_some(), "infeasible", "").on(object),
                reason.as_ref(),
            ));
        } else {
            task.write_line(match format {
                InputFormat::Sudoku => "none",
                InputFormat::Regions => "does not fit",
                _ => "no solution",
            });
        }
        why::tell(task, reason.as_ref());
        Ok(reason.is_some())
    }
}
