//! `tenfold completions`.

use crate::exit::Exit;
use crate::output;
use clap::Command;
use clap_complete::Shell;
use tenfold::Error;

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will run the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args, mut program: Command) -> Result<Exit, Error> {
    // The generator panics if it cannot write, as on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "tenfold", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Exit::Finished)
}
