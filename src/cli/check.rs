//! `tenfold check`.

use crate::exit::Exit;
use crate::input::{Input, STDIN, is_stdin};
use crate::{faces, output, signals};
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};
use tenfold::{Error, Puzzle, Saved, SavedAnswers};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// What `solve --json` or `faces --json` printed, or `-` for standard input
    answer: PathBuf,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// What the checker made of one answer.
pub enum Verdict {
    /// It holds. `summary` follows the word "valid", and `details` join the JSON.
    Valid { summary: String, details: Map<String, Value> },
    /// Its first flaw.
    Invalid(String),
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    if is_stdin(&args.input.file) && is_stdin(&args.answer) {
        return Err(Error::input("the model and the answer are both standard input", "save one in a file"));
    }
    signals::watch(None);
    let puzzle = args.input.load()?.puzzle;
    let name = if is_stdin(&args.answer) { STDIN.into() } else { args.answer.to_string_lossy() };
    let verdict = signals::while_reading(|| check_all(&puzzle, open(&args.answer)?));
    let (verdict, mut position) = verdict.map_err(|error| error.in_file(&name))?;

    let mut object = Map::from_iter([("valid".into(), matches!(verdict, Verdict::Valid { .. }).into())]);
    let line = position.get("line").map(|line| format!(" (line {line})")).unwrap_or_default();
    object.append(&mut position);
    let (sentence, exit) = match verdict {
        Verdict::Valid { summary, details } => {
            object.extend(details);
            (format!("valid: {summary}"), Exit::Finished)
        }
        Verdict::Invalid(flaw) => {
            object.insert("flaw".into(), json!(flaw));
            (format!("invalid{line}: {flaw}"), Exit::No)
        }
    };
    output::print(if args.json { Value::Object(object).to_string() } else { sentence })?;
    Ok(exit)
}

fn open(path: &Path) -> Result<SavedAnswers<'static>, Error> {
    if is_stdin(path) { SavedAnswers::new(std::io::stdin().lock()) } else { SavedAnswers::open(path) }
}

/// The verdict on a whole file, with the number of its answers or the position of the first false one.
fn check_all(puzzle: &Puzzle, source: SavedAnswers<'_>) -> Result<(Verdict, Map<String, Value>), Error> {
    let (mut answers, mut on_faces) = (0u64, None);
    for saved in source {
        let (line, saved) = saved?;
        answers += 1;
        let verdict = match saved {
            Saved::Solution(answer) => match puzzle.check(&answer) {
                Ok(()) => continue,
                Err(flaw) => Verdict::Invalid(flaw.to_string()),
            },
            Saved::Faces(text) => faces::check_saved(puzzle, &text)?,
            _ => Verdict::Invalid("this kind of answer cannot be checked".into()),
        };
        if let Verdict::Invalid(_) = verdict {
            return Ok((
                verdict,
                Map::from_iter([("answer".into(), json!(answers)), ("line".into(), json!(line))]),
            ));
        }
        on_faces = Some(verdict);
    }
    let valid = |summary| Verdict::Valid { summary, details: Map::new() };
    let verdict = match (answers, on_faces) {
        (0, _) => Verdict::Invalid("the file holds no answer".into()),
        (1, Some(verdict)) => verdict,
        (1, None) => valid("1 solution".into()),
        (_, None) => valid(format!("{answers} solutions")),
        (_, Some(_)) => valid(format!("{answers} answers")),
    };
    Ok((verdict, Map::from_iter([("answers".into(), json!(answers))])))
}
