//! The files that a packing's pieces are printed from.

use super::ExportFormat;
use crate::geometry::{Form, Tile};
use crate::model::{Error, Packing};
use crate::store::atomic::unwritable;
use crate::view::labels::tags;
use crate::view::scene::bed::{Print, lay_out, prints};
use crate::view::solid;
use itertools::Itertools;
use std::io::Write;

const CELL: f64 = 20.0;
const CLEARANCE: f64 = 0.2;

/// Lengths are in millimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Printing {
    pub cell: Option<f64>,
    pub clearance: Option<f64>,
    pub bed: Option<[f64; 2]>,
    /// Each piece has files of its own.
    pub is_split: bool,
}

impl Printing {
    /// What each file holds, and what its name gets at the end.
    pub fn plates(&self, packing: &Packing) -> Result<Vec<(String, Vec<Print>)>, Error> {
        let (cell, clearance) = (self.cell.unwrap_or(CELL), self.clearance.unwrap_or(CLEARANCE));
        if !(1.0..=1000.0).contains(&cell) {
            return Err(Error::input(format!("a cell cannot be {cell} mm"), "give it from 1 to 1000 mm"));
        }
        // Tetrahedra are thin beside the cube that they are cut from.
        let (parts, part) = if matches!(Tile::of(packing.grid).tiling().form, Form::Tetrahedra(_)) {
            (20.0, "a twentieth")
        } else {
            (4.0, "a quarter")
        };
        if !(0.0..=cell / parts).contains(&clearance) {
            let remedy = format!("give it from 0 to {} mm, {part} of the cell", cell / parts);
            return Err(Error::input(format!("the clearance cannot be {clearance} mm"), remedy));
        }
        if self.bed.is_some_and(|bed| !bed.iter().all(|side| side.is_finite() && *side > 0.0)) {
            return Err(Error::input(
                "the bed has no size",
                "give its width and its depth, such as 220 by 220 mm",
            ));
        }
        let all = prints(packing, cell, clearance)?;
        let parts = if self.is_split {
            let tags = tags(&all.iter().map(|print| print.name.as_str()).collect_vec());
            tags.into_iter().zip(all).map(|(tag, print)| (format!("-{tag}"), vec![print])).collect()
        } else {
            vec![(String::new(), all)]
        };
        let mut plates = Vec::new();
        for (tag, prints) in parts {
            plates.extend(lay_out(prints, cell, self.bed)?.into_iter().map(|prints| (tag.clone(), prints)));
        }
        // The number keeps `f` and `F` apart where the names of files ignore letter case.
        let digits = plates.len().to_string().len();
        if plates.len() > 1 || self.is_split {
            plates
                .iter_mut()
                .zip(1..)
                .for_each(|((tag, _), number)| *tag = format!("-{number:0digits$}{tag}"));
        }
        Ok(plates)
    }
}

pub fn write(prints: &[Print], format: ExportFormat, title: &str, out: &mut impl Write) -> Result<(), Error> {
    let written = if format == ExportFormat::Stl {
        solid::stl(prints, out)
    } else {
        solid::three_mf(prints, title, out)
    };
    written.and_then(|()| out.flush()).map_err(unwritable)
}
