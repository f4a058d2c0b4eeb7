//! `tenfold check`.

use crate::answered::{self, Answered, Subject};
use crate::claims::{Claims, EACH_SOLUTION};
use crate::exit::Exit;
use crate::input::{self, Input, is_stdin};
use crate::{backstop, check_proof, expect, faces, optimize, output, paint, search, signals};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tenfold::{Error, OptimumClaim, Proved, Remarks, Saved, SavedAnswers, Solver};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// A proof, what `solve`, `faces` or `optimize` printed with `--json`, the table that `paint` wrote, or `-` for
    /// standard input
    answer: PathBuf,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = search::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// The most memory that a proof may make the checker take, such as 256M or 1.5G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = search::bytes, allow_negative_numbers = true)]
    memory: Option<u64>,
}

/// What the checker made of one answer.
pub enum Verdict {
    /// It holds. `summary` follows the word "valid", and `details` join the JSON.
    Valid { summary: String, details: Map<String, Value>, claims: Claims },
    /// Its first flaw.
    Invalid(String),
}

impl Verdict {
    pub fn valid(summary: &str, details: Map<String, Value>, claims: Claims) -> Self {
        Self::Valid { summary: summary.to_owned(), details, claims }
    }
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    if is_stdin(&args.input.file) && is_stdin(&args.answer) {
        return Err(Error::input("the model and the answer are both standard input", "save one in a file"));
    }
    let mut mismatches = Vec::new();
    let (verdict, mut position) = signals::while_reading(|| {
        let piped = answered::piped(&args.input)?;
        let puzzles = Answered::new(&args.input, piped.as_deref())?;
        let verdict = peek(&args.answer).and_then(|(is_proof, source)| match is_proof {
            true => Ok((check_proof(args, puzzles, source, &mut mismatches)?, Map::new())),
            false => check_all(puzzles, SavedAnswers::new(source)?),
        });
        verdict.map_err(|error| error.in_file(&input::name(&args.answer)))
    })?;

    let mut object = Map::from_iter([("valid".into(), matches!(verdict, Verdict::Valid { .. }).into())]);
    let line = position.get("line").map(|line| format!(" (line {line})")).unwrap_or_default();
    object.append(&mut position);
    let (sentence, exit) = match verdict {
        Verdict::Valid { summary, details, claims } => {
            object.extend(details);
            object.extend(claims.keys());
            if let Some(skipped) = object.shift_remove("skipped") {
                object.insert("skipped".into(), skipped);
            }
            (format!("valid: {}", claims.below(&summary).replace('\n', "\n  ")), Exit::Finished)
        }
        Verdict::Invalid(flaw) => {
            object.insert("flaw".into(), json!(flaw));
            (format!("invalid{line}: {flaw}"), Exit::No)
        }
    };
    output::print(if args.json { Value::Object(object).to_string() } else { sentence })?;
    Ok(exit.max(expect::report(&mismatches)))
}

pub fn open(path: &Path) -> Result<SavedAnswers<'static>, Error> {
    SavedAnswers::new(input::reader(path)?)
}

/// Whether a file is a proof, and all of its bytes.
fn peek(path: &Path) -> Result<(bool, impl Read + use<>), Error> {
    let mut source = input::reader(path)?;
    let mut head = Vec::new();
    source.by_ref().take(16).read_to_end(&mut head).map_err(input::unreadable)?;
    Ok((Proved::is_proof(&head), Cursor::new(head).chain(source)))
}

fn check_proof(
    args: &Args,
    mut puzzles: Answered<'_>,
    proof: impl Read,
    mismatches: &mut Vec<String>,
) -> Result<Verdict, Error> {
    let mut solver = Solver::new();
    if let Some(deadline) = backstop::deadline() {
        solver = solver.deadline(deadline);
    }
    if let Some(bytes) = args.memory {
        solver = solver.memory(bytes);
    }
    check_proof::check(&solver, &puzzles.subject(None)?.model, proof, mismatches)
}

/// The verdict on one answer, with every key of it checked or named as not checked.
fn check_one(subject: &Subject, saved: Saved, remarks: &Remarks) -> Result<Verdict, Error> {
    let puzzle = &subject.model.puzzle;
    let (verdict, solution) = match saved {
        Saved::Solution(answer) => match (subject.check)(&answer) {
            Ok(()) => (Verdict::valid("1 solution", Map::new(), each_solution()), Some(answer)),
            Err(flaw) => (Verdict::Invalid(flaw.to_string()), None),
        },
        Saved::Optimum(text) => {
            let claim = OptimumClaim::from_json(&text)?;
            (optimize::check_saved(puzzle, &claim)?, claim.solution)
        }
        Saved::Faces(text) => (faces::check_saved(puzzle, &text)?, None),
        Saved::Painting(text) => (paint::check_saved(puzzle, &text)?, None),
        _ => (Verdict::Invalid("this kind of answer cannot be checked".into()), None),
    };
    let Verdict::Valid { summary, details, claims } = verdict else { return Ok(verdict) };
    Ok(match subject.remarks.check(remarks, solution.as_ref()) {
        Ok(keys) => Verdict::Valid { summary, details, claims: claims.with_keys(keys) },
        Err(flaw) => Verdict::Invalid(flaw.to_string()),
    })
}

fn each_solution() -> Claims {
    Claims::default().checked("solution", EACH_SOLUTION)
}

/// The verdict on a whole file, with the number of its answers or the position of the first false one.
fn check_all(
    mut puzzles: Answered<'_>,
    mut source: SavedAnswers<'_>,
) -> Result<(Verdict, Map<String, Value>), Error> {
    let (mut answers, mut solutions, mut skipped, mut denies, mut last) = (0u64, 0u64, 0u64, false, None);
    // Each claim that an answer makes, and whether it was checked in all of them.
    let mut named = BTreeMap::<String, bool>::new();
    while let Some((line, saved)) = source.next().transpose()? {
        let is_excluded = puzzles.excludes(source.file(), source.problem());
        if saved == Saved::Unanswered || is_excluded {
            skipped += 1;
            denies |= !is_excluded && source.remarks().denies_solutions();
            continue;
        }
        answers += 1;
        solutions += u64::from(matches!(saved, Saved::Solution(_)));
        let verdict = check_one(puzzles.subject(source.problem())?, saved, source.remarks())?;
        let Verdict::Valid { claims, .. } = &verdict else {
            let position = [("answer".into(), json!(answers)), ("line".into(), json!(line))];
            return Ok((verdict, Map::from_iter(position)));
        };
        claims.names().for_each(|(name, is_checked)| *named.entry(name.into()).or_insert(true) &= is_checked);
        last = Some(verdict);
    }
    let mut verdict = match last {
        None if skipped > 0 => Verdict::Invalid("the file holds no answer to this puzzle".into()),
        None => Verdict::Invalid("the file holds no answer".into()),
        Some(verdict) if answers == 1 => verdict,
        Some(_) if solutions == answers => {
            let claims = each_solution().not_checked("count", "that no answer is missing or repeated");
            Verdict::valid(&format!("{answers} solutions"), Map::new(), claims.with_keys(named))
        }
        Some(_) => {
            named.remove("count");
            let add = |claims: Claims, (name, is_checked): (String, bool)| {
                let place = if is_checked { "every answer that states it" } else { "at least one answer" };
                claims.with(is_checked, &name, format!("`{}`, in {place}", name.escape_debug()))
            };
            let claims = named.into_iter().fold(Claims::default(), add);
            let claims = claims.not_checked("count", "any count, or that no answer is repeated");
            Verdict::valid(&format!("{answers} answers"), Map::new(), claims)
        }
    };
    if let (Verdict::Valid { summary, details, claims }, 1..) = (&mut verdict, skipped) {
        *summary += &format!("; skipped {skipped} without a solution or for another puzzle");
        details.insert("skipped".into(), json!(skipped));
        if denies {
            *claims =
                std::mem::take(claims).not_checked("no-solution", "the lines that say there is no solution");
        }
    }
    Ok((verdict, Map::from_iter([("answers".into(), json!(answers))])))
}
