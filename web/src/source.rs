//! A puzzle's text: how a file becomes one, and what the page can do with it.

use crate::fault;
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::Path;
use tenfold::design::Sketch;
use tenfold::{
    Error, Export, ExportFormat, InputFormat, LifePattern, Model, Models, NetMap, Objective, Puzzle,
};

/// The most puzzles of one file that are offered.
const MOST_PROBLEMS: usize = 500;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    /// Its extension may settle the format.
    name: String,
    text: String,
    /// From 1.
    problem: usize,
    /// Only assemblies that come apart are solutions.
    #[serde(default)]
    is_apart: bool,
}

/// Apart from [`open`], so that the page can refuse a long text before any reader spends time on it.
pub fn decode(bytes: &[u8]) -> Result<Value, Error> {
    let (text, warnings) = Models::text_of(bytes)?;
    Ok(json!({ "text": text, "warnings": Vec::from_iter(warnings.iter().map(fault)) }))
}

/// A lone packing becomes a model file, which can be drawn on.
pub fn open(name: String, text: String) -> Value {
    let (mut source, mut warnings) = (Source { name, text, problem: 1, is_apart: false }, None);
    let has_extension = |all: &[&str]| all.iter().any(|end| source.name.to_lowercase().ends_with(end));
    let kind = match source.models().and_then(|mut models| Ok((models.has_several(), models.problem(1)?))) {
        _ if has_extension(&[".rle", ".cells", ".lif", ".life"]) => "life",
        Ok((false, model)) if model.format != InputFormat::Toml => {
            if let Some(sketch) = Sketch::of(&model) {
                (source.name, source.text) = (format!("{}.toml", source.title()), sketch.text().to_owned());
                warnings = Some(Vec::from_iter(model.warnings.iter().map(fault)));
            }
            "puzzle"
        }
        Err(_) if source.text.parse::<NetMap>().is_ok_and(|map| is_map(&map)) => "map",
        Err(_) if source.text.parse::<LifePattern>().is_ok() => "life",
        _ => "puzzle",
    };
    json!({ "kind": kind, "name": source.name, "text": source.text, "warnings": warnings })
}

/// A block of dots and hashes that has no path, and does not fold, is rather a start for Life.
fn is_map(map: &NetMap) -> bool {
    !map.path().is_empty() || matches!(map.fold(None), Ok(Ok(_)))
}

impl Source {
    fn models(&self) -> Result<Models<'_>, Error> {
        Models::from_reader(self.text.as_bytes(), &self.name)
    }

    pub fn title(&self) -> String {
        Path::new(&self.name).file_stem().map_or("Puzzle".into(), |stem| stem.to_string_lossy().into_owned())
    }

    pub fn model(&self) -> Result<Model, Error> {
        let mut model = self.models()?.problem(self.problem)?;
        if self.is_apart {
            (model.puzzle, model.expect) = (model.puzzle.coming_apart()?, Default::default());
        }
        Ok(model)
    }

    /// Every puzzle of the file, for a booklet.
    pub fn all_models(&self) -> Result<Vec<Model>, Error> {
        let models = self.models()?;
        if models.has_several() { models.collect() } else { Ok(vec![self.model()?]) }
    }

    /// A text that lacks only its target or its pieces has an error, and a board all the same.
    pub fn describe(&self) -> Value {
        let (models, own) = (self.models(), Sketch::parse(&self.text).ok());
        let has_several = models.as_ref().is_ok_and(Models::has_several);
        let model = models.and_then(|mut models| models.problem(self.problem));
        let converted = model.as_ref().ok().filter(|_| own.is_none()).and_then(Sketch::of);
        let several = has_several.then(|| self.models().ok()).flatten();
        let labels = several.into_iter().flatten().take(MOST_PROBLEMS).map(|model| model.ok()?.label);
        json!({
            "board": own.as_ref().or(converted.as_ref()).and_then(Sketch::board),
            "converted": converted.as_ref().map(Sketch::text),
            "labels": Vec::from_iter(labels),
            "error": model.as_ref().err().map(fault),
            "puzzle": model.as_ref().ok().map(abilities),
        })
    }
}

fn abilities(model: &Model) -> Value {
    let puzzle = &model.puzzle;
    let suits = |format: &&ExportFormat| {
        let has_content = match format.extension() {
            "toml" | "xmpuzzle" | "stl" | "3mf" | "pdf" => matches!(puzzle, Puzzle::Packing(_)),
            "pbp" => !matches!(puzzle, Puzzle::Stack(_) | Puzzle::Snake(_)),
            _ => true,
        };
        has_content && Export::new(puzzle).suits(**format).is_ok()
    };
    let others = if matches!(puzzle, Puzzle::Program(_)) { &[] } else { Objective::ALL };
    let usual = Objective::default_for(puzzle);
    let objectives = [usual].into_iter().chain(others.iter().copied().filter(|&other| other != usual));
    json!({
        "description": model.description,
        "warnings": Vec::from_iter(model.warnings.iter().map(fault)),
        "hasSlides": puzzle.coming_apart().is_ok() && matches!(puzzle, Puzzle::Packing(packing) if !packing.grid().is_flat()),
        "objectives": Vec::from_iter(objectives.map(Objective::name)),
        "exports": Vec::from_iter(ExportFormat::ALL.iter().filter(suits).map(|format| format.extension())),
    })
}
