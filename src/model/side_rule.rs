//! Rules that lie outside the matrix.

use super::{Error, Packing, Puzzle};
use std::sync::Arc;

/// A rule that no matrix states, so that each solution of the matrix has to be tested. Symmetries must keep it.
#[derive(Clone, Copy)]
pub(crate) struct SideRule {
    /// What it forbids, in the plural. Checkpoints hold this.
    pub forbids: &'static str,
    /// How a user can do without it.
    pub remedy: &'static str,
    /// What the matrix has beside the solutions.
    pub surplus: &'static str,
}

impl Puzzle {
    pub(crate) fn side_rule(&self) -> Option<SideRule> {
        match self {
            Self::Snake(snake) if !snake.loops => Some(SideRule {
                forbids: "loops",
                remedy: "set `loops = true` to allow all the drawings that match",
                surplus: "matching assemblies, also those with closed loops",
            }),
            _ => self.must_come_apart().map(|_| SideRule {
                forbids: "stuck pieces",
                remedy: "ask about all the assemblies",
                surplus: "assemblies, also those that do not come apart",
            }),
        }
    }

    /// The packing, if only what comes apart solves it.
    pub(crate) fn must_come_apart(&self) -> Option<&Packing> {
        let Self::Packing(packing) = self else { return None };
        packing.must_come_apart.then_some(packing)
    }

    /// The same packing, whose only solutions are the assemblies that come apart by straight slides.
    ///
    /// Each of its answers is an [`Answer::Disassembly`](super::Answer).
    ///
    /// ```
    /// use tenfold::{Answer, Puzzle, Solver};
    ///
    /// let soma: Puzzle = "box = [3, 3, 3]\npieces = 'soma'".parse()?;
    /// let Some(Answer::Disassembly(found)) = Solver::new().solve_one(&soma.coming_apart()?)? else { panic!() };
    /// assert_eq!(found.level(), 1);
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is no packing of cubes or prisms.
    pub fn coming_apart(&self) -> Result<Self, Error> {
        let Self::Packing(packing) = self else {
            return Err(Error::input(
                "only a packing can be taken apart",
                "give a model with pieces and a target",
            ));
        };
        if !packing.grid.has_slides() {
            let message = format!(
                "pieces on the {} grid cannot be taken apart: only cubes and prisms slide",
                packing.grid.name()
            );
            return Err(Error::input(message, "ask about all the assemblies"));
        }
        if packing.wraps() {
            return Err(Error::input(
                "a target whose ends are joined cannot be taken apart",
                "leave out `wrap`",
            ));
        }
        Ok(Self::Packing(Arc::new(Packing { must_come_apart: true, ..Packing::clone(packing) })))
    }
}
