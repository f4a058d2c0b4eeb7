//! `tenfold models`.

use crate::exit::Exit;
use crate::output;
use serde_json::{Value, json};
use tenfold::{Error, Model};

#[derive(clap::Args)]
pub struct Args {
    /// The model to print, as a starting point for your own
    name: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    match (&args.name, args.json) {
        (Some(name), false) => output::print(Model::builtin_text(name)?.trim_end())?,
        (Some(name), true) => {
            let mut entry = summary(&Model::builtin(name)?);
            entry["text"] = Model::builtin_text(name)?.into();
            output::print(entry)?;
        }
        (None, as_json) => {
            let models = Model::builtin_names().map(Model::builtin).collect::<Result<Vec<_>, _>>()?;
            if as_json {
                output::print(json!({ "models": models.iter().map(summary).collect::<Vec<_>>() }))?;
            } else {
                models.iter().try_for_each(|model| output::print(line(model)))?;
            }
        }
    }
    Ok(Exit::Finished)
}

fn summary(model: &Model) -> Value {
    json!({ "name": model.name, "description": model.description })
}

fn line(model: &Model) -> String {
    let width = Model::builtin_names().map(str::len).max().unwrap_or(0);
    let [name, description] = [&model.name, &model.description].map(|text| text.as_deref().unwrap_or(""));
    format!("{name:width$}  {description}").trim_end().to_owned()
}
