//! The searches of the Solve tab, and the exports.

use crate::source::Source;
use crate::{Reply, named};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tenfold::report::{self, Claims, Explanation, ListingClaims, NoSolutionReport, SolutionReport};
use tenfold::{
    Answer, ComesApart, Decision, Error, Export, ExportFormat, Ink, Model, Objective, Puzzle, Solver, UpTo,
};

const NO_SOLUTION: &str = "There is no solution";

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Find,
    List,
    Count,
    Apart,
    Optimize(String),
}

#[derive(Default, Serialize)]
struct Finding {
    headline: String,
    figures: Vec<(String, String)>,
    notes: Vec<String>,
    /// What the command line prints with `--json`.
    reports: Vec<Value>,
    #[serde(skip)]
    claims: Claims,
    #[serde(skip)]
    explanation: Explanation,
    #[serde(skip)]
    answers: Vec<Answer>,
    #[serde(skip)]
    may_have_more: bool,
}

/// Solutions that have shapes come as a page, and the others as text.
pub fn run(solver: &Solver, source: &Source, task: Task) -> Result<Reply, Error> {
    let model = source.model()?;
    let found = match task {
        Task::Find => find(solver, &model)?,
        Task::List => list(solver, &model)?,
        Task::Count => count(solver, &model)?,
        Task::Apart => apart(solver, &model)?,
        Task::Optimize(objective) => optimize(solver, &model, &objective)?,
    };
    let (puzzle, title, mut page) = (&model.puzzle, source.title(), Vec::new());
    let export = Export::new(puzzle).title(&title).answers(&found.answers).cut_short(found.may_have_more);
    let has_page = export.solver(solver).write(ExportFormat::Html, &mut page).is_ok();
    let draw = |answer| model.sudoku_drawing(answer).unwrap_or_else(|| puzzle.draw(answer, Ink::Plain));
    let mut value = json!(found);
    value["claims"] = found.claims.lines().collect();
    value["drawings"] = found.answers.iter().filter(|_| !has_page).map(draw).collect();
    value["reason"] = json!(found.explanation.reason);
    value["explanation"] = found.explanation.line().into();
    Ok(Reply { value, files: Vec::from_iter(has_page.then_some(page)) })
}

fn nothing(report: NoSolutionReport) -> Finding {
    let reports = vec![json!(report)];
    Finding {
        headline: NO_SOLUTION.into(),
        reports,
        claims: report.claims,
        explanation: report.explanation,
        ..Finding::default()
    }
}

fn find(solver: &Solver, model: &Model) -> Result<Finding, Error> {
    let answer = match solver.decide(&model.puzzle, None)? {
        Decision::Solved(answer) => answer,
        Decision::NoSolution(reason) => {
            return Ok(nothing(NoSolutionReport::with_reason(model, reason, None)));
        }
    };
    let (apart, mut claims) = (solver.comes_apart(&model.puzzle, &answer)?, ListingClaims::default());
    claims.add(1, 1);
    claims.add_apart(apart.as_ref());
    let headline = match &apart {
        Some(ComesApart::Yes(moved)) => {
            format!("A solution that comes apart, at level {}", moved.level_string())
        }
        Some(ComesApart::No) => "A solution that straight slides do not take apart".into(),
        _ => "A solution".into(),
    };
    let reports = vec![json!(SolutionReport::new(&answer).with_apart(apart.as_ref()))];
    let answer = if let Some(ComesApart::Yes(moved)) = apart { Answer::Disassembly(moved) } else { answer };
    Ok(Finding {
        headline,
        reports,
        claims: claims.claims(),
        answers: vec![answer],
        may_have_more: true,
        ..Finding::default()
    })
}

fn list(solver: &Solver, model: &Model) -> Result<Finding, Error> {
    let (answers, may_have_more) =
        solver.first_solutions(&model.puzzle, ExportFormat::Html, UpTo::Rotation, None)?;
    let (found, mut claims) = (answers.len() as u64, ListingClaims::default());
    let classes =
        if matches!(model.puzzle, Puzzle::Cover(_) | Puzzle::Program(_)) { "" } else { ", up to rotation" };
    let headline = match (found, may_have_more) {
        (0, _) => return Ok(nothing(NoSolutionReport::new(solver, model)?)),
        (1, false) => format!("The only solution{classes}"),
        (_, false) => format!("All {found} solutions{classes}"),
        (_, true) => format!("The first {found} solutions{classes}"),
    };
    claims.add(found, found + u64::from(!may_have_more));
    let reports = answers.iter().map(|answer| json!(SolutionReport::new(answer))).collect();
    let notes = model.mismatches(UpTo::Rotation, &found.into(), !may_have_more);
    Ok(Finding {
        headline,
        notes,
        reports,
        claims: claims.claims(),
        answers,
        may_have_more,
        ..Finding::default()
    })
}

fn count(solver: &Solver, model: &Model) -> Result<Finding, Error> {
    let report = report::count(solver, model)?;
    let is_none = report.counts().all(|(_, count)| count.bits() == 0);
    let counts = report.counts().map(|(key, count)| (key.replace('_', " "), count.to_string()));
    Ok(Finding {
        headline: if is_none { NO_SOLUTION } else { "The number of solutions" }.into(),
        figures: counts
            .chain(report.verdict.map(|verdict| ("verdict".into(), verdict.to_string())))
            .collect(),
        reports: vec![json!(report)],
        notes: report.mismatches,
        claims: report.claims,
        explanation: report.explanation,
        ..Finding::default()
    })
}

fn apart(solver: &Solver, model: &Model) -> Result<Finding, Error> {
    let report = report::apart(solver, model, UpTo::Symmetry, None)?;
    let totals =
        ["assemblies, up to symmetry", "come apart"].map(String::from).into_iter().zip(report.totals());
    let levels = report.levels().map(|(level, count)| (format!("at level {level}"), count.clone()));
    Ok(Finding {
        headline: report
            .counts
            .hardest
            .as_ref()
            .map_or("No assembly comes apart by straight slides".into(), |hardest| {
                format!("The hardest assembly has level {}", hardest.level_string())
            }),
        figures: totals.chain(levels).map(|(name, count)| (name, count.to_string())).collect(),
        reports: vec![json!(report)],
        notes: report.mismatches.into_iter().chain(["only straight slides were tried".into()]).collect(),
        claims: report.claims,
        answers: Vec::from_iter(report.counts.hardest.map(Answer::Disassembly)),
        may_have_more: true,
        ..Finding::default()
    })
}

fn optimize(solver: &Solver, model: &Model, objective: &str) -> Result<Finding, Error> {
    let objective = named(&[Objective::ALL, &[Objective::Stated]].concat(), Objective::name, objective)?;
    let report = report::optimize(solver, model, objective, None)?;
    Ok(Finding {
        headline: report.draw(&model.puzzle, Ink::Plain).lines().take(1).collect(),
        reports: vec![json!(report)],
        notes: report.mismatches,
        claims: report.claims,
        explanation: report.explanation,
        answers: Vec::from_iter(report.optimum.solution),
        may_have_more: true,
        ..Finding::default()
    })
}

pub fn export(solver: &Solver, source: &Source, format: &str, is_unsolved: bool) -> Result<Reply, Error> {
    let (format, title) = (named(ExportFormat::ALL, ExportFormat::extension, format)?, source.title());
    let models = if format == ExportFormat::Pdf { source.all_models()? } else { vec![source.model()?] };
    let (model, answers, mut file) = (&models[0], std::cell::OnceCell::new(), Vec::new());
    let mut export =
        if format == ExportFormat::Pdf { Export::booklet(&models) } else { Export::new(&model.puzzle) };
    if matches!(format, ExportFormat::Svg | ExportFormat::Glb | ExportFormat::Html) && !is_unsolved {
        let (found, may_have_more) = solver.first_solutions(&model.puzzle, format, UpTo::Rotation, None)?;
        export = export.answers(answers.get_or_init(|| found)).cut_short(may_have_more);
    }
    export = model.description.as_deref().map_or(export, |words| export.description(words));
    export.title(&title).solver(solver).unsolved(is_unsolved).write(format, &mut file)?;
    Ok(Reply { value: json!({}), files: vec![file] })
}
