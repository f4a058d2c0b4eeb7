//! Tells a puzzle, a net and a Life pattern apart.

use crate::input::{self, Input, Kind, is_stdin};
use crate::output;
use std::io::{Cursor, Read};
use tenfold::{Error, ExportFormat, InputFormat, LifePattern, Model, Models, NetMap, Puzzle};

/// A longer file is a puzzle, unless an option says otherwise.
const LONGEST_GUESSED: u64 = 64 << 20;
const SOMA_CELLS: usize = 27;

pub enum Subject {
    Puzzle(Box<Model>),
    Booklet(Vec<Model>),
    Net(NetMap),
    Life(LifePattern),
}

impl Subject {
    /// A file hides a built-in of the same name; a folder does not.
    pub fn load(input: &Input, kind: Option<Kind>, format: ExportFormat) -> Result<Self, Error> {
        let (path, name) = (&input.file, input::name(&input.file));
        let chosen = |models: Result<Models<'_>, Error>| {
            input::choose(models?, input.problem).map(|model| Self::Puzzle(Box::new(model)))
        };
        if format == ExportFormat::Pdf
            && input.problem.is_none()
            && matches!(kind, None | Some(Kind::Puzzle(_)))
        {
            return input.open()?.collect::<Result<_, _>>().map(Self::Booklet);
        }
        let is_picture =
            format.draws_solutions() || matches!(format, ExportFormat::Stl | ExportFormat::ThreeMf);
        let is_puzzle = !is_picture || input.problem.is_some() || !input.blocked.is_empty();
        let kind = kind.or(is_puzzle.then_some(Kind::Puzzle(None)));
        if !is_stdin(path) && (path.is_dir() || matches!(path.try_exists(), Ok(false))) {
            let (net, life) =
                (NetMap::builtin(&name).map(Self::Net), LifePattern::builtin(&name).map(Self::Life));
            let missing =
                |error: Error| Error::input(format!("there is no file or built-in `{name}`"), error.remedy());
            return match kind {
                Some(Kind::Net) => net.map_err(missing),
                Some(Kind::Life) => life.map_err(missing),
                _ => chosen(input.open()).or_else(|error| net.or(life).map_err(|_| error)),
            };
        }
        if matches!(kind, Some(Kind::Puzzle(_))) {
            return chosen(input.open());
        }
        let mut source = input::reader(path).map_err(|error| error.in_file(&name))?;
        let unreadable = |error| input::unreadable(error).in_file(&name);
        let mut head = Vec::new();
        source.by_ref().take(LONGEST_GUESSED).read_to_end(&mut head).map_err(unreadable)?;
        let kind = kind.or_else(|| ((head.len() as u64) < LONGEST_GUESSED).then(|| guess(&head, &name)));
        let source = Cursor::new(head).chain(source);
        let subject = match kind {
            Some(Kind::Net) => NetMap::from_reader(source).map(Self::Net),
            Some(Kind::Life) => LifePattern::from_reader(source).map(Self::Life),
            _ => return chosen(Models::from_reader(source, &name)),
        };
        subject.map_err(|error| error.in_file(&name))
    }
}

/// A map has a path, or rows that differ in length or indent. Life fills its rectangle with dots.
fn guess(bytes: &[u8], name: &str) -> Kind {
    let outline = |row: &String| (row.len(), row.trim_start().len());
    if let Ok(map) = NetMap::from_reader(bytes) {
        let is_ragged = map.rows().iter().any(|row| outline(row) != outline(&map.rows()[0]));
        if is_ragged || !map.path().is_empty() {
            return Kind::Net;
        }
    }
    if LifePattern::from_reader(bytes).is_err() {
        return Kind::Puzzle(None);
    }
    // Soma figures are drawn with the same characters.
    match Model::from_reader(bytes, name) {
        Ok(Model { format: InputFormat::Soma, puzzle: Puzzle::Packing(figure), .. })
            if figure.target().len() == SOMA_CELLS =>
        {
            Kind::Puzzle(None)
        }
        _ => {
            output::note("note: the file is read as a Life pattern; --as chooses how it is read");
            Kind::Life
        }
    }
}
