//! `tenfold export`.

use crate::exit::Exit;
use crate::input::{Input, is_stdin};
use crate::output;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::{Path, PathBuf};
use tenfold::{Error, Export, ExportFormat, Objective, Puzzle};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The file to write. Its extension chooses the format: .dlx, .lp, .mps, .opb, .toml or .xmpuzzle
    out: PathBuf,
    /// What an .lp, .mps or .opb file optimises [default: as for `optimize`]
    #[arg(long, value_parser = objective_parser())]
    objective: Option<Objective>,
    /// Accepted as by every command; nothing is printed either way
    #[arg(long = "json")]
    _json: bool,
}

fn objective_parser() -> impl TypedValueParser<Value = Objective> {
    let all = || Objective::ALL.iter().copied();
    PossibleValuesParser::new(all().map(Objective::name))
        .try_map(move |name| all().find(|objective| objective.name() == name).ok_or("unknown objective"))
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    // Before the input, which may take long to read.
    ExportFormat::of_path(&args.out)?;
    if !is_stdin(&args.input.file) && is_same_file(&args.input.file, &args.out) {
        let error = Error::input("the export would replace its own input", "choose another name");
        return Err(error.in_file(&args.out.to_string_lossy()));
    }
    let model = args.input.load()?;
    let mut export = Export::new(&model.puzzle);
    if let Some(description) = &model.description {
        export = export.description(description);
    }
    if let Some(objective) = args.objective {
        export = export.objective(objective);
    }
    export.save(&args.out)?;
    if matches!(&model.puzzle, Puzzle::Snake(snake) if !snake.allows_loops()) {
        output::note("warning: the file cannot forbid closed loops, so every matching assembly solves it");
    }
    Ok(Exit::Finished)
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
