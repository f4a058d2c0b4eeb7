//! `tenfold faces`, and the checking of what it prints.

use crate::check::Verdict;
use crate::claims::Claims;
use crate::exit::{self, Exit};
use crate::input::{self, Input};
use crate::optimize::saved_bound;
use crate::output;
use crate::search::Search;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde_json::{Map, json};
use std::path::{Path, PathBuf};
use tenfold::faces::{FaceClaim, FaceSet, FaceVerdict, ProvedFaces};
use tenfold::{Error, Evidence, Puzzle, Solver, Status, Uniqueness};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// When a face belongs to one assembly alone
    #[arg(long, value_name = "READING", value_parser = readings(), ignore_case = true, default_value = "fixed-pose")]
    unique: Uniqueness,

    /// Also count the largest sets
    #[arg(long)]
    count: bool,

    /// Also write a proof of the assemblies, the candidates and the maximum, which `check` replays
    #[arg(long, value_name = "PROOF", conflicts_with = "count")]
    prove: Option<PathBuf>,

    #[command(flatten)]
    search: Search,
}

pub fn readings() -> impl TypedValueParser<Value = Uniqueness> {
    let values =
        Uniqueness::ALL.iter().map(|reading| PossibleValue::new(reading.name()).help(reading.meaning()));
    PossibleValuesParser::new(values).try_map(|name| {
        let named = |reading: &Uniqueness| reading.name().eq_ignore_ascii_case(&name);
        Uniqueness::ALL.iter().copied().find(named).ok_or("there is no such reading")
    })
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.search.solver()?;
    args.prove.iter().try_for_each(|path| input::spare(&args.input.file, "--prove", path))?;
    let model = args.input.load()?;
    let found = match &args.prove {
        Some(path) => solver.prove_faces(&model.puzzle, args.unique, path),
        None if args.count => solver.count_faces(&model.puzzle, args.unique),
        None => solver.faces(&model.puzzle, args.unique),
    };
    let set = found.map_err(|error| match &model.name {
        Some(name) => error.in_file(name),
        None => error,
    })?;
    let claims = claims(&set, args.prove.as_deref().filter(|_| set.status == Status::Optimal));
    if args.search.json {
        output::print(claims.on(serde_json::from_str(&set.to_json()).expect("we read our own JSON")))?;
    } else {
        output::print(claims.below(&set.draw(output::ink())))?;
    }
    if let Status::Stopped(limit) = set.status {
        let proof = if args.prove.is_some() { ", so no proof is written" } else { "" };
        exit::report_stop(limit, proof);
        return Ok(Exit::Stopped);
    }
    Ok(Exit::Finished)
}

const VALID_FACES: &str = "the faces are real and disjoint, and their assemblies differ";

fn claims(set: &FaceSet, proof: Option<&Path>) -> Claims {
    let claims = Claims::default()
        .checked("faces", VALID_FACES)
        .checked("unique", "each face counts, among the assemblies found");
    let among = if set.stats.is_some() { ", on the candidates found" } else { "" };
    let bound = format!("the bound of {}{among}", set.bound);
    let mut claims = on_trust(claims.with(set.evidence == Evidence::Checker, "bound", bound), proof);
    if set.stats.is_some() {
        claims = claims.not_checked("stats", "the statistics");
    }
    if set.count.is_some() { claims.not_checked("count", "the count of sets") } else { claims }
}

/// Adds what only the replay of a proof can confirm.
fn on_trust(claims: Claims, proof: Option<&Path>) -> Claims {
    let remedy = match proof {
        Some(path) => format!("until `check` replays {}", input::printable(path)),
        None => "which needs `faces --prove`".to_owned(),
    };
    let words = format!("that no assembly or candidate is missing, {remedy}");
    claims.not_checked("assemblies", &words).not_checked("candidates", words)
}

/// What the checker has derived from a proof.
pub fn proved(proved: &ProvedFaces) -> Verdict {
    let ProvedFaces { assemblies, candidates, .. } = proved;
    let (unique, maximum) = (proved.unique.name(), proved.faces.len());
    let claims = Claims::default()
        .checked("assemblies", format!("the assemblies are exactly {assemblies}, up to rotation"))
        .checked("candidates", format!("the candidate faces are exactly {candidates}"))
        .checked("faces", VALID_FACES)
        .checked("unique", format!("each face counts under the reading `{unique}`"))
        .checked("bound", format!("no set is larger than {maximum}"));
    let details = [
        ("proof", json!("faces")),
        ("status", json!("optimal")),
        ("unique", json!(unique)),
        ("assemblies", json!(assemblies)),
        ("candidates", json!(candidates)),
        ("maximum", json!(maximum)),
        ("bound", json!(maximum)),
    ];
    let details = details.into_iter().map(|(key, value)| (key.into(), value)).collect();
    Verdict::valid(&format!("a proof of the most faces: {maximum}"), details, claims)
}

/// Checks the text of a JSON object that has a `faces` key.
pub fn check_saved(puzzle: &Puzzle, text: &str) -> Result<Verdict, Error> {
    let claim = FaceClaim::from_json(text)?;
    Ok(match Solver::new().check_faces(puzzle, &claim)? {
        Ok(verdict) => accepted(&claim, &verdict),
        Err(flaw) => Verdict::Invalid(flaw.to_string()),
    })
}

/// Says which parts of a claim were confirmed, and which were not looked into.
fn accepted(claim: &FaceClaim, verdict: &FaceVerdict) -> Verdict {
    let faces = claim.faces.len();
    let mut details = Map::from_iter([("maximum".into(), json!(faces))]);
    let mut claims = Claims::default().checked("faces", VALID_FACES);
    if let Some(name) = verdict.unique.map(Uniqueness::name) {
        details.insert("unique".into(), json!(name));
        let words = format!("each face counts under the reading `{name}`, among the assemblies found");
        claims = claims.checked("unique", words);
    } else {
        let reason =
            if claim.unique.is_some() { "the assemblies are too many" } else { "no reading is stated" };
        claims = claims.not_checked("unique", format!("that each face is unique, since {reason}"));
    }
    if let Some(bound) = if claim.optimal { Some(faces) } else { claim.bound } {
        claims = saved_bound(claims, "bound", &format!("no set is larger than {bound}"), verdict.bound);
        if let Some(evidence) = verdict.bound {
            details.extend([("bound".into(), json!(bound)), ("evidence".into(), json!(evidence.name()))]);
        }
    }
    let rest = "any statistics, and any count of sets";
    let claims = on_trust(claims, None).not_checked("stats", rest).not_checked("count", rest);
    Verdict::valid(&format!("{faces} face{}", if faces == 1 { "" } else { "s" }), details, claims)
}
