//! `tenfold solve`.

use crate::batch::{Inputs, Task};
use crate::exit::Exit;
use crate::search::{Classes, Search};
use crate::{count, output, why};
use serde_json::json;
use tenfold::{Answer, Error, Ink, InputFormat};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// List every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,

    /// List at most this many solutions [default: 1]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// List one solution from each class of these
    #[arg(long, value_enum, ignore_case = true, value_name = "CLASSES", default_value = "rotation")]
    up_to: Classes,

    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.search.listing_solver()?;
    let wanted = if args.all { u64::MAX } else { args.limit.unwrap_or(1) };
    let printer = Printer { json: args.search.json, ink: output::ink(), is_listing: wanted > 1 };
    let (mut regions, mut fitting, mut too_tight) = (0, 0, 0);
    let exit = args.inputs.each(&solver, printer.json, |task| {
        if wanted == 0 {
            return Ok(Exit::Finished);
        }
        let is_tallied = task.model.format == InputFormat::Regions && task.label.is_some();
        regions += u64::from(is_tallied);
        if list(task, args, wanted, &printer)? {
            fitting += u64::from(is_tallied);
            return Ok(Exit::Finished);
        }
        too_tight += u64::from(is_tallied);
        printer.nothing(task)?;
        Ok(Exit::No)
    })?;
    if regions > 0 && !printer.json {
        let open = regions - fitting - too_tight;
        let doubt = if open > 0 { format!(", and {open} undecided") } else { String::new() };
        output::print(format_args!("{fitting} of {regions} regions fit{doubt}"))?;
    }
    Ok(exit)
}

/// Prints the solutions, and says whether there were any.
fn list(task: &Task, args: &Args, wanted: u64, printer: &Printer) -> Result<bool, Error> {
    let (puzzle, is_sudoku) = (&task.model.puzzle, task.model.format == InputFormat::Sudoku);
    if wanted == 1 && !is_sudoku {
        let answer = task.solver.solve_one(puzzle)?;
        return Ok(answer.inspect(|answer| printer.solution(task, 1, answer, None)).is_some());
    }
    let mut solutions = task.solver.solutions(puzzle, args.up_to.into())?;
    // Two solutions are enough for a Sudoku's verdict.
    let ahead: Vec<Answer> =
        solutions.by_ref().take(if is_sudoku { 2 } else { 0 }).collect::<Result<_, _>>()?;
    let verdict = is_sudoku.then(|| count::verdict(&ahead.len().into()));
    let mut found = false;
    for (number, answer) in (1..=wanted).zip(ahead.into_iter().map(Ok).chain(solutions)) {
        printer.solution(task, number, &answer?, verdict);
        found = true;
    }
    Ok(found)
}

struct Printer {
    json: bool,
    ink: Ink,
    is_listing: bool,
}

impl Printer {
    fn solution(&self, task: &Task, number: u64, answer: &Answer, verdict: Option<&str>) {
        let sudoku = task.model.sudoku_grid(answer).zip(verdict);
        let is_region = task.model.format == InputFormat::Regions;
        if self.json {
            let mut object = answer.to_json();
            let extra = sudoku.map(|(grid, verdict)| format!(r#","grid":"{grid}","verdict":"{verdict}""#));
            object.insert_str(object.len() - 1, &extra.unwrap_or_default());
            return task.write_json(&object);
        }
        let drawing = match sudoku {
            Some((grid, verdict)) if task.label.is_some() => {
                return task.write_line(format_args!("{verdict} {grid}"));
            }
            Some((grid, _)) if self.is_listing => ruled(&grid),
            Some((grid, verdict)) => format!("{}{verdict}\n", ruled(&grid)),
            None => task.model.puzzle.draw(answer, self.ink),
        };
        if number > 1 {
            task.stream.write("\n");
        }
        if self.is_listing {
            task.write_line(format_args!("solution {number}"));
        } else if task.label.is_some() {
            task.write_line(if is_region { "fits" } else { "solved" });
        }
        task.stream.write(&drawing);
    }

    fn nothing(&self, task: &Task) -> Result<(), Error> {
        let (format, reason) = (task.model.format, why::find(task)?);
        if task.label.is_none() {
            output::note("there is no solution");
        } else if self.json {
            let mut object = json!({ "status": "no-solution" });
            if format == InputFormat::Sudoku {
                object["verdict"] = "none".into();
            }
            task.write_json(&count::with_reason(&object, reason.as_ref()));
        } else {
            task.write_line(match format {
                InputFormat::Sudoku => "none",
                InputFormat::Regions => "does not fit",
                _ => "no solution",
            });
        }
        why::tell(task, reason.as_ref());
        Ok(())
    }
}

/// A Sudoku's 81 digits in nine rows, with rules between the boxes.
fn ruled(grid: &str) -> String {
    let after = |position: usize| match position {
        27 | 54 => "\n------+-------+------\n",
        _ if position.is_multiple_of(9) => "\n",
        _ if position.is_multiple_of(3) => " | ",
        _ => " ",
    };
    grid.chars().zip(1..).map(|(digit, position)| format!("{digit}{}", after(position))).collect()
}
