//! A packing while it is being drawn. Its text is the only state, and each change to the drawing gives a new text.

mod board;
mod edit;
#[cfg(test)]
mod tests;
mod text;

pub use edit::Edit;

use crate::format::{Model, toml_model};
use crate::model::{Error, Packing, Placement, Puzzle};
use serde::Serialize;

/// The model file of one packing, which may still lack its target or its pieces.
///
/// ```
/// use tenfold::design::{Edit, Sketch};
///
/// let sketch = Sketch::parse("# Mine\npieces = 'dominoes'\n")?;
/// let drawn = sketch.edit(&Edit::Fill { piece: None, cells: vec![[0, 0, 0], [1, 0, 0]] })?;
/// assert_eq!(drawn.text(), "# Mine\npieces = 'dominoes'\nbox = [2, 1]\n");
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sketch {
    text: String,
    packing: Packing,
    description: Option<String>,
}

impl Sketch {
    /// Reads a model file.
    ///
    /// # Errors
    /// At any fault but a missing target or missing pieces, or if the text is not one packing.
    pub fn parse(text: &str) -> Result<Self, Error> {
        match toml_model::read_sketch(text)? {
            Model { puzzle: Puzzle::Packing(packing), description, .. } => {
                Ok(Self { text: text.to_owned(), packing: Packing::clone(&packing), description })
            }
            _ => Err(Error::input("only a packing can be drawn", "edit its text")),
        }
    }

    /// A packing from any format, as a model file. None for other puzzles.
    pub fn of(model: &Model) -> Option<Self> {
        let Puzzle::Packing(packing) = &model.puzzle else { return None };
        let upright = crate::view::upright::packing(packing);
        Self::parse(&toml_model::write(upright.as_ref().unwrap_or(packing), model.description.as_deref()))
            .ok()
    }

    /// Its model file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The sketch after a change, without `expect`. The rest of the text stays as it is, unless the change reaches into a
    /// named set, or into keys that list cells. Then the file is written anew.
    ///
    /// # Errors
    /// If a cell or a piece does not exist, or the result is no model.
    pub fn edit(&self, edit: &Edit) -> Result<Self, Error> {
        let mut packing = self.packing.clone();
        edit.apply(&mut packing)?;
        Self::parse(&text::rewrite(&self.text, self.description.as_deref(), edit, [&self.packing, &packing])?)
    }

    /// What an editor shows: the target, the pieces and some room to draw in, as outlines in layers. None if that would
    /// be too large. Its form may change with each release.
    pub fn board(&self) -> Option<impl Serialize + use<>> {
        board::board(&self.packing)
    }

    /// The target, or else the pieces that lie on it, as the viewer of the pages takes a solid. Its form may change too.
    pub fn solid_target(&self, placed: &[Placement]) -> Option<impl Serialize + use<>> {
        board::solid_target(&self.packing, placed)
    }

    /// Likewise the piece at this position.
    pub fn solid_piece(&self, piece: usize) -> Option<impl Serialize + use<>> {
        board::solid_piece(&self.packing, piece)
    }
}
