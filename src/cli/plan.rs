//! `tenfold plan`.

use crate::exit::Exit;
use crate::input::{self, Input};
use crate::search::{Classes, Search};
use crate::{output, signals};
use std::path::{Path, PathBuf};
use tenfold::report::PlanReport;
use tenfold::{Error, ShardPlan, UpTo};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// The file to write, for `count --shard I/N --plan PLAN`
    plan: PathBuf,

    /// The number of shards
    #[arg(long, value_name = "N")]
    shards: usize,

    /// Plan for shards that have this option
    #[arg(long, value_enum, ignore_case = true, value_name = "CLASSES")]
    up_to: Option<Classes>,

    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.search.solver()?;
    input::spare(&args.input.file, "plan", &args.plan)?;
    let up_to = args.up_to.map_or(UpTo::Symmetry, UpTo::from);
    let plan = solver.plan_shards(&args.input.load()?.puzzle, args.shards, up_to)?;
    plan.save(&args.plan)?;
    let report = PlanReport::new(&plan);
    if args.search.json {
        output::print_json(&report)?
    } else {
        output::print(&report)?
    }
    Ok(Exit::Finished)
}

pub fn read(path: &Path) -> Result<ShardPlan, Error> {
    signals::while_reading(|| {
        input::reader(path).and_then(ShardPlan::read).map_err(|error| error.in_file(&input::name(path)))
    })
}
