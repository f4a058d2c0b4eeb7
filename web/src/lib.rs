//! The library as a WebAssembly module. A request is JSON and some files, and so is its reply.

mod host;
mod play;
mod search;
mod source;
mod topics;

use serde::Deserialize;
use serde_json::{Value, json};
use source::Source;
use tenfold::design::{Edit, Sketch};
use tenfold::{Error, Simd, Solver};

/// What a search may take. The rest of the module's memory is for its input and its result.
const MEMORY: u64 = 768 << 20;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case", rename_all_fields = "camelCase")]
enum Request {
    Decode,
    Open { name: String, text: String },
    Describe { source: Source },
    Edit { text: String, change: Edit },
    Solid { text: String, piece: Option<usize>, placed: Vec<play::Placed> },
    Solve { source: Source, task: search::Task, is_scalar: Option<bool> },
    Export { source: Source, format: String, is_unsolved: bool },
    Ways { source: Source },
    Hint { source: Source, placed: Vec<play::Placed> },
    Challenge { source: Source, seed: u64 },
    Fold { text: String, size: String, format: String },
    Life { text: String, dimensions: usize, cycles: u64, format: String },
    Paint { paper: String },
}

struct Reply {
    value: Value,
    files: Vec<Vec<u8>>,
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self { value, files: Vec::new() }
    }
}

fn answer(request: &[u8], files: &[Vec<u8>]) -> Reply {
    let request =
        serde_json::from_slice(request).map_err(|error| Error::input(error.to_string(), "reload the page"));
    request
        .and_then(|request| serve(request, files))
        .unwrap_or_else(|error| json!({ "failure": fault(&error) }).into())
}

fn serve(request: Request, files: &[Vec<u8>]) -> Result<Reply, Error> {
    let solver = Solver::new().threads(1).memory(MEMORY).monitor(&host::monitor());
    Ok(match request {
        Request::Decode => source::decode(files.first().map_or(&[], Vec::as_slice))?.into(),
        Request::Open { name, text } => source::open(name, text).into(),
        Request::Describe { source } => source.describe().into(),
        Request::Edit { text, change } => {
            json!({ "text": Sketch::parse(&text)?.edit(&change)?.text() }).into()
        }
        Request::Solid { text, piece: Some(piece), .. } => {
            json!({ "scene": Sketch::parse(&text)?.solid_piece(piece) }).into()
        }
        Request::Solid { text, placed, .. } => {
            json!({ "scene": Sketch::parse(&text)?.solid_target(&play::placements(placed)) }).into()
        }
        Request::Solve { source, task, is_scalar } => {
            let solver = if is_scalar == Some(true) { solver.simd(Simd::Scalar) } else { solver };
            search::run(&solver, &source, task)?
        }
        Request::Export { source, format, is_unsolved } => {
            search::export(&solver, &source, &format, is_unsolved)?
        }
        Request::Ways { source } => play::ways(&solver, &source.model()?)?.into(),
        Request::Hint { source, placed } => play::hint(&solver, &source.model()?, placed)?.into(),
        Request::Challenge { source, seed } => play::challenge(&solver, &source.model()?, seed)?.into(),
        Request::Fold { text, size, format } => topics::fold(&text, &size, &format)?,
        Request::Life { text, dimensions, cycles, format } => {
            topics::life(&solver, &text, dimensions, cycles, &format)?
        }
        Request::Paint { paper } => topics::paint(&solver, files, &paper)?,
    })
}

/// An error or a warning.
fn fault(error: &Error) -> Value {
    let place = error.place().map(|place| json!({ "line": place.line, "column": place.column }));
    json!({ "message": error.message(), "remedy": error.remedy(), "place": place })
}

/// The one of `all` that has this name.
fn named<T: Copy>(all: &[T], name_of: fn(T) -> &'static str, name: &str) -> Result<T, Error> {
    let found = all.iter().copied().find(|&one| name_of(one) == name);
    found.ok_or_else(|| Error::input(format!("`{name}` is not one of the choices"), "choose another"))
}
