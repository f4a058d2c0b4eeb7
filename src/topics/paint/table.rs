//! The table of painted facelets as JSON.

use crate::format::answer_json::{PlacementIn, parse};
use crate::model::paint::{Assembly, Design, Facelet, Stuck, Table, material};
use crate::model::{Cell, Error, Face};
use crate::topics::faces::json::SideIn;
use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a facelet with `piece`, `cell`, `normal`, `material`, `corners` and `uv`")]
struct Row {
    piece: String,
    #[serde(default)]
    copy: u32,
    cell: Cell,
    normal: Cell,
    material: Material,
    corners: [Cell; 4],
    uv: [[i32; 2]; 4],
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Material(Option<usize>);

impl From<Material> for String {
    fn from(Material(picture): Material) -> Self {
        material(picture)
    }
}

impl TryFrom<String> for Material {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let picture = name.strip_prefix("Face").and_then(|number| number.parse().ok());
        if material(picture) == name {
            return Ok(Self(picture));
        }
        Err(format!("unknown material `{name}`, expected `Face0`, `Face1` and so on, or `FaceX`"))
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an assembly with `side`, `up` and `placements`")]
struct AssemblyIn {
    side: SideIn,
    up: SideIn,
    placements: Vec<PlacementIn>,
}

#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Deserialize)]
struct TableIn {
    uv_scale: i32,
    assemblies: Vec<AssemblyIn>,
    facelets: Vec<Row>,
}

/// One assembly or facelet to a line.
pub fn write(Design { table, builds, .. }: &Design) -> String {
    let assemblies = table.assemblies.iter().zip(builds).map(|(Assembly { face, up }, build)| {
        let comes_apart = match build.steps {
            Ok(_) => Some(true),
            Err(Stuck::Interlocked) => Some(false),
            Err(Stuck::Unsettled) => None,
        };
        json!({ "side": face.side.name(), "up": up.name(), "comes_apart": comes_apart, "placements": face.placements })
    });
    let facelets = table.facelets.iter().cloned().map(|facelet| {
        let Facelet { piece, copy, cell, normal, picture, corners, uvs } = facelet;
        json!(Row { piece, copy, cell, normal, material: Material(picture), corners, uv: uvs })
    });
    format!(
        "{{\"version\":{VERSION},\"uv_scale\":{},\n\"assemblies\":[\n{}\n],\n\"facelets\":[\n{}\n]}}\n",
        table.uv_scale,
        assemblies.format(",\n"),
        facelets.format(",\n")
    )
}

/// Other keys are left to [`Remarks`](crate::format::Remarks).
pub fn read(text: &str) -> Result<Table, Error> {
    let Header { version } = parse_table(text)?;
    if version > VERSION {
        let message = format!("the table is saved in version {version} of the format, and this is {VERSION}");
        return Err(Error::input(message, "use a newer Tenfold").at_part(text, text.trim_start()));
    }
    let TableIn { uv_scale, assemblies, facelets } = parse_table(text)?;
    let assemblies = assemblies.into_iter().map(|AssemblyIn { side, up, placements }| {
        let placements = placements.into_iter().map(|placement| placement.0).collect();
        Assembly { face: Face { side: side.0, placements }, up: up.0 }
    });
    let facelets = facelets.into_iter().map(|Row { piece, copy, cell, normal, material, corners, uv }| {
        Facelet { piece, copy, cell, normal, picture: material.0, corners, uvs: uv }
    });
    Ok(Table { uv_scale, assemblies: assemblies.collect(), facelets: facelets.collect() })
}

/// As [`parse`], with a remedy that suits a table.
fn parse_table<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    parse(text).map_err(|error| {
        let (line, column) = error.place().map_or((1, 1), |place| (place.line, place.column));
        let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        let within: usize = text[start..].chars().take(column - 1).map(char::len_utf8).sum();
        Error::input(error.message(), "give the facelets.json that `paint` wrote").at(text, start + within)
    })
}
