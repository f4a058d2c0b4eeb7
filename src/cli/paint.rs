//! `tenfold paint`.

use crate::exit::Exit;
use tenfold::Error;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<Exit, Error> {
    Err(Error::input("this command is not written yet", "use another"))
}
