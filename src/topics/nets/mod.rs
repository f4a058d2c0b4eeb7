//! Folds and walks maps and finds nets, with each result checked.

mod boxes;
mod fold;
mod fold_report;
mod followers;
mod forest;
mod json;
mod page;
mod polyforms;
mod read;
mod report;
mod shapes;
mod squares;
mod surface;
mod unfold;
pub(crate) mod view;
mod walk;

pub use crate::model::net::{
    BoxSize, Facing, Folding, Misfold, Net, NetFace, PathMove, Transition, Walk, WalkLeg, WalkPosition,
    WalkWrap,
};
pub use boxes::list;
pub use fold_report::{FoldReport, WalkReport};
pub use polyforms::{cube_nets, tesseract_nets};
pub use report::{NetCensus, NetCountReport, NetReport, unequal_areas};

use crate::check::{self, Flaw};
use crate::model::Error;
use crate::model::net::NetMap;
use squares::Squares;

impl NetMap {
    /// Folds the map into a cube, or into a box with these proportions, or says why it does not fold.
    ///
    /// # Errors
    /// If no scale gives the box the map's area or, with no box, the map is not six equal squares.
    pub fn fold(&self, size: Option<BoxSize>) -> Result<Result<Folding, Misfold>, Error> {
        let squares = Squares::of(self, size)?;
        let verdict = fold::fold(&squares);
        match &verdict {
            Ok(folding) => self.check_folding(folding).map_err(refused)?,
            Err(_) if squares.size == BoxSize::CUBE => {
                check::net::check_no_cube_net(&squares.corners, squares.side).map_err(refused)?;
            }
            Err(_) => {}
        }
        Ok(verdict)
    }

    /// Follows the path on a folding of this map, or with none, round each row and column of the flat map.
    ///
    /// # Errors
    /// If there is no path or no floor in the top row, or the folding is not one of this map.
    pub fn walk(&self, folding: Option<&Folding>) -> Result<Walk, Error> {
        if let Some(Err(flaw)) = folding.map(|folding| self.check_folding(folding)) {
            return Err(Error::input(format!("the folding does not fit the map: {flaw}"), "fold this map"));
        }
        let walk = walk::walk(self, folding)?;
        self.check_walk(folding, &walk).map_err(refused)?;
        Ok(walk)
    }
}

fn refused(flaw: Flaw) -> Error {
    Error::internal(format!("the checker refused the answer: {flaw}"))
}
