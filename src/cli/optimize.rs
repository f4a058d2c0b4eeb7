//! `tenfold optimize`.

use crate::exit::{self, Exit};
use crate::input::{self, Input};
use crate::output;
use crate::search::{Search, one_of};
use crate::stream::Stream;
use std::path::PathBuf;
use tenfold::report::{self, OptimumReport};
use tenfold::{Backend, Error, Objective, OptimalSolutions, Puzzle, Status};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// What to optimise [default: least-cost if anything has a cost, else most-cells if cells may stay empty,
    /// else fewest-pieces; an integer program states its own]
    #[arg(long, value_parser = one_of(Objective::ALL, Objective::name), ignore_case = true)]
    objective: Option<Objective>,

    /// List every optimal solution
    #[arg(long)]
    all: bool,

    /// Also write a proof of the result, which `check` replays
    #[arg(long, value_name = "PROOF")]
    prove: Option<PathBuf>,

    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.search.solver()?;
    args.prove.iter().try_for_each(|proof| input::spare(&args.input.file, "--prove", proof))?;
    let model = args.input.load()?;
    let puzzle = &model.puzzle;
    let objective = args.objective.unwrap_or_else(|| Objective::default_for(puzzle));
    if objective == Objective::LeastCost
        && ![objective, Objective::Stated].contains(&Objective::default_for(puzzle))
    {
        output::note("warning: nothing has a cost, so every solution costs 0");
    }
    let report = report::optimize(&solver, &model, objective, args.prove.as_deref())?;
    if let (true, Status::Optimal, Some(value)) = (args.all, report.optimum.status, report.optimum.value) {
        list(solver.optimal_solutions(puzzle, objective, value)?, &report, puzzle, args.search.json)?
    } else if args.search.json {
        output::print_json(&report)?
    } else {
        output::print(report.draw(puzzle, output::ink()))?
    }
    let (asked, optimum) = (args.search.backend, &report.optimum);
    if asked != Backend::Auto && asked != optimum.method && optimum.solution.is_some() {
        output::note(format_args!(
            "warning: {} gave no result that held, so our own search took over",
            asked.name()
        ));
    }
    let comparison = exit::report_mismatches(&report.mismatches, output::note);
    Ok(match optimum.status {
        Status::Stopped(limit) => {
            let proof = if args.prove.is_some() { ", so no proof is written" } else { "" };
            exit::report_stop(limit, proof);
            Exit::Stopped
        }
        Status::Infeasible => {
            if let Puzzle::Packing(_) = puzzle {
                output::note(
                    "help: the model's own rules stand; to let cells stay empty set `holes = \"any\"`, and to let \
                     pieces stay unused give them a range such as `copies = \"0..1\"`",
                );
            }
            Exit::No
        }
        Status::Unbounded => Exit::No,
        _ => comparison,
    })
}

/// Prints each optimal solution: in JSON as a whole report, and otherwise between one summary and its claims.
fn list(
    solutions: OptimalSolutions,
    report: &OptimumReport,
    puzzle: &Puzzle,
    json: bool,
) -> Result<(), Error> {
    let (stream, mut last) = (Stream::new(), None);
    if !json {
        stream.write(report.draw(puzzle, output::ink()).split_inclusive('\n').next().unwrap_or_default());
    }
    for (solution, number) in solutions.zip(1u64..) {
        let solution = solution.inspect_err(|_| stream.flush())?;
        let drawing =
            (!json).then(|| format!("solution {number}\n{}", puzzle.draw(&solution, output::ink())));
        let own = last.insert(report.with_solution(solution));
        stream.write(&drawing.unwrap_or_else(|| report::to_json(own) + "\n"));
    }
    stream.flush();
    last.filter(|_| !json).map_or(Ok(()), |last| output::print_claims(&last.claims))
}
