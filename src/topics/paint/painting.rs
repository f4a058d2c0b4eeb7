//! From a set of faces and some pictures to the files that a maker needs.

use super::view::{Artwork, Printing, artwork};
use super::{images, replacing, table};
use crate::check::Flaw;
use crate::check::faces::FaceChecker;
use crate::check::paint::PaintChecker;
use crate::model::paint::{Design, Stuck, Texture, material};
use crate::model::{Cube, Error, Face, Puzzle};
use crate::store::atomic::{unwritable, write_atomically};
use std::io::Write;
use std::path::{Path, PathBuf};

/// A picture for a [`Painting`]: upright, square and opaque.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    texture: Texture,
    /// The pixels along the square that was taken from the image.
    side: u32,
}

impl Picture {
    /// Takes a square of a PNG or JPEG image, turned as its EXIF tag says, on white: the middle of a wide image, and
    /// the top of a tall one, where a portrait has its head.
    ///
    /// # Errors
    /// If the bytes are no such image, or it is damaged or has more than 128 million pixels.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        images::decode(bytes).map(|(texture, side)| Self { texture, side })
    }

    /// As [`Self::from_bytes`], from a file.
    ///
    /// # Errors
    /// Also if the file cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let picture = images::read(path).and_then(|bytes| Self::from_bytes(&bytes));
        picture.map_err(|error| error.in_file(&path.to_string_lossy()))
    }

    /// Says so if the image has too few pixels to print sharply.
    pub fn warning(&self) -> Option<Error> {
        let (side, least) = (self.side, images::EDGES.0);
        let message = format!("the picture has only {side} x {side} pixels, so its stickers will be blurred");
        (side < least).then(|| Error::input(message, format!("use an image of at least {least} x {least}")))
    }
}

/// Pieces that are painted so that each of several assemblies shows a picture, accepted by the checker.
///
/// ```
/// use tenfold::{Model, Painting, Solver, Uniqueness};
///
/// let soma = Model::builtin("soma")?.puzzle;
/// let set = Solver::new().faces(&soma, Uniqueness::FixedPose)?;
/// let painting = Painting::new(&soma, &set.faces, Vec::new())?;
/// assert_eq!(soma.check_painting(&painting.to_json())?, Ok(10));
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Painting {
    design: Design,
    /// One per assembly, and then the filler.
    textures: Vec<Texture>,
    title: String,
    /// Of all the puzzle's pieces, which decide their labels.
    names: Vec<String>,
}

impl Painting {
    /// Puts the pictures on the faces, in order. Faces that are left over get numbered ones.
    ///
    /// # Errors
    /// If the puzzle is not a packing of a cube, the checker refuses the faces, or there are none or fewer than
    /// the pictures.
    pub fn new(puzzle: &Puzzle, faces: &[Face], pictures: Vec<Picture>) -> Result<Self, Error> {
        let (packing, cube) = Cube::of(puzzle)?;
        let remedy = "give what `faces` found for this puzzle";
        FaceChecker::new(puzzle)?.check(faces).map_err(|flaw| Error::input(flaw.to_string(), remedy))?;
        if faces.is_empty() {
            return Err(Error::input("there is no face to paint", remedy));
        }
        let (given, most) = (pictures.len(), faces.len());
        if given > most {
            let message = format!("{given} pictures are given, but the maximum is {most}");
            return Err(Error::input(message, format!("leave out {}", given - most)));
        }
        let design = crate::topics::paint::layout::design(packing, cube, faces)?;
        let verdict = PaintChecker::new(puzzle)?.check(&design.table);
        verdict.map_err(|flaw| Error::internal(format!("the checker refused our own painting: {flaw}")))?;

        let mut textures: Vec<Texture> = pictures.into_iter().map(|picture| picture.texture).collect();
        for pixels in (given + 1..=most).map(artwork::numbered).chain([artwork::filler()]) {
            textures.push(images::png(&pixels, artwork::EDGE)?);
        }
        let names = packing.pieces.iter().map(|piece| piece.name.clone()).collect();
        Ok(Self { design, textures, title: "Painted cube".into(), names })
    }

    /// Heads the page and the sheets.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The faces, counted from 0, whose assemblies no order of straight moves can build.
    pub fn interlocked(&self) -> Vec<usize> {
        self.stuck(Stuck::Interlocked)
    }

    /// The faces, counted from 0, for which the search for such an order gave up.
    pub fn unsettled(&self) -> Vec<usize> {
        self.stuck(Stuck::Unsettled)
    }

    pub(super) fn pictures(&self) -> usize {
        self.design.builds.len()
    }

    fn stuck(&self, how: Stuck) -> Vec<usize> {
        let builds = &self.design.builds;
        (0..builds.len()).filter(|&face| builds[face].steps.as_ref().err() == Some(&how)).collect()
    }

    /// The table of every facelet's material and UV coordinates. [`Puzzle::check_painting`] reads it.
    pub fn to_json(&self) -> String {
        table::write(&self.design)
    }

    /// Writes the table, the model, the page, the sheets and the textures, each whole or not at all, and gives
    /// their paths. The folder is created if need be.
    ///
    /// # Errors
    /// If a file cannot be written; or, before any is, if one would replace one of `inputs`, or an image
    /// that no earlier painting wrote.
    pub fn save(&self, folder: &Path, printing: Printing, inputs: &[&Path]) -> Result<Vec<PathBuf>, Error> {
        let files: Vec<(PathBuf, Vec<u8>)> =
            self.files(printing).into_iter().map(|(name, bytes)| (folder.join(name), bytes)).collect();
        replacing::refuse_loss(folder, &files, inputs)?;
        std::fs::create_dir_all(folder).map_err(|error| {
            let message = format!("cannot create the folder: {}", error.kind());
            Error::input(message, "choose another name").in_file(&folder.to_string_lossy())
        })?;
        for (path, bytes) in &files {
            write_atomically(path, |out| out.write_all(bytes).map_err(unwritable))
                .map_err(|error| error.in_file(&path.to_string_lossy()))?;
        }
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    /// The name and the bytes of each file that [`Self::save`] writes.
    pub fn files(&self, printing: Printing) -> Vec<(String, Vec<u8>)> {
        let artwork = Artwork::new(&self.title, &self.names, &self.design, &self.textures);
        let scene = artwork.scene();
        let mut files = vec![
            ("facelets.json".to_owned(), self.to_json().into_bytes()),
            (replacing::MODEL.to_owned(), crate::view::solid::glb(&scene)),
            ("cube.html".to_owned(), crate::view::page::scene(&scene).into_bytes()),
        ];
        for (name, sheets) in artwork.sheets(printing) {
            let file =
                |(sheet, number): (String, usize)| (format!("{name}-{number}.svg"), sheet.into_bytes());
            files.extend(sheets.into_iter().zip(1..).map(file));
        }
        for (picture, Texture { bytes, format }) in artwork.textures() {
            files.push((format!("{}.{format}", material(picture)), bytes.clone()));
        }
        files
    }
}

impl Puzzle {
    /// Verifies from a table of facelets alone that each of its assemblies shows its whole picture, upright and
    /// not mirrored, and gives the number of pictures.
    ///
    /// # Errors
    /// The outer one if the text is no such table or the puzzle is not a packing of a cube. The inner one is the
    /// first flaw of the table.
    pub fn check_painting(&self, json: &str) -> Result<Result<usize, Flaw>, Error> {
        let table = table::read(json)?;
        Ok(PaintChecker::new(self)?.check(&table).map(|()| table.assemblies.len()))
    }
}
