//! The founding puzzles: cube nets, Conway cubes and the painted Soma cube.

use crate::{Reply, named};
use serde_json::json;
use tenfold::life::LifeReport;
use tenfold::nets::{BoxSize, WalkReport};
use tenfold::paint::{Paper, Picture, Printing};
use tenfold::{Error, Export, ExportFormat, LifePattern, Model, NetMap, Painting, Solver, Uniqueness};

/// The edge of a sticker in millimetres, which fits the pieces that are exported for a printer.
const STICKER: f64 = 19.8;

fn written(export: Export<'_>, format: &str) -> Result<Vec<Vec<u8>>, Error> {
    let mut file = Vec::new();
    export.write(named(ExportFormat::ALL, ExportFormat::extension, format)?, &mut file)?;
    Ok(vec![file])
}

/// `size` is that of a box, or empty for a cube.
pub fn fold(text: &str, size: &str, format: &str) -> Result<Reply, Error> {
    let (map, size) = (text.parse::<NetMap>()?, Some(size.trim()).filter(|size| !size.is_empty()));
    let size = size.map(str::parse::<BoxSize>).transpose()?;
    let (mut figures, mut claims) = (Vec::new(), Vec::new());
    if !map.path().is_empty() {
        let report = WalkReport::new(&map, size)?;
        let walks =
            [("flat password", Some(report.flat)), ("folded password", report.folded.and_then(Result::ok))];
        figures.extend(
            walks.into_iter().filter_map(|(name, walk)| Some((name, walk?.end.password().to_string()))),
        );
        claims.extend(report.claims.lines());
    }
    Ok(Reply {
        value: json!({ "figures": figures, "claims": claims }),
        files: written(Export::net(&map, size), format)?,
    })
}

pub fn life(
    solver: &Solver,
    text: &str,
    dimensions: usize,
    cycles: u64,
    format: &str,
) -> Result<Reply, Error> {
    let start: LifePattern = text.parse()?;
    let rule = start.rule().cloned().unwrap_or_default();
    let mut evolution = solver.evolve(&start, dimensions, &rule)?;
    let generations: Vec<_> =
        (0..=cycles).map(|cycle| evolution.advance_to(cycle)).collect::<Result<_, _>>()?;
    let report = LifeReport::new(&generations[generations.len() - 1], &rule, Vec::new());
    let figures = [(format!("active after cycle {cycles}"), report.active.to_string())];
    let value = json!({ "figures": figures, "claims": Vec::from_iter(report.claims.lines()) });
    Ok(Reply { value, files: written(Export::life(&generations), format)? })
}

pub fn paint(solver: &Solver, pictures: &[Vec<u8>], paper: &str) -> Result<Reply, Error> {
    let printing = Printing::new(STICKER, named(Paper::ALL, Paper::name, paper)?)?;
    let pictures = pictures.iter().map(|bytes| Picture::from_bytes(bytes)).collect::<Result<_, _>>()?;
    let soma = Model::builtin("soma")?.puzzle;
    let painting = Painting::new(&soma, &solver.faces(&soma, Uniqueness::FixedPose)?.faces, pictures)?;
    let (names, files): (Vec<_>, _) = painting.files(printing).into_iter().unzip();
    Ok(Reply { value: json!({ "names": names }), files })
}
