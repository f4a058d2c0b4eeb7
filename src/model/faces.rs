//! The terms of the painted-faces problem.

use super::Backend;
use super::{Cell, Error, Evidence, Grid, Limit, Packing, Piece, Placement, Puzzle, Status};
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

/// A side of a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side(u8);

impl Side {
    /// `+x`, `-x`, `+y`, `-y`, `+z` and `-z`.
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The side's name, such as `+x`.
    pub fn name(self) -> &'static str {
        ["+x", "-x", "+y", "-y", "+z", "-z"][self.index()]
    }

    /// The unit step out of the cube through this side.
    pub fn normal(self) -> Cell {
        let mut normal = [0; 3];
        normal[self.axis()] = if self.is_positive() { 1 } else { -1 };
        normal
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(crate) fn axis(self) -> usize {
        self.index() / 2
    }

    pub(crate) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

/// A target that is a whole cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cube {
    /// The cell with the least coordinates.
    pub low: Cell,
    /// Cells along an edge.
    pub edge: i32,
}

impl Cube {
    /// The packing and its cube, or why the puzzle has no faces to paint.
    pub fn of(puzzle: &Puzzle) -> Result<(&Packing, Self), Error> {
        let refuse = |found: String| {
            let remedy =
                "give a model on the cube grid with a target such as `box = [3, 3, 3]`, or try `soma`";
            Err(Error::input(format!("faces need a packing of a cube, and {found}"), remedy))
        };
        let Puzzle::Packing(packing) = puzzle else { return refuse("this is not a packing".into()) };
        if packing.grid != Grid::Cube {
            return refuse("this one is on another grid".into());
        }
        if packing.must_come_apart {
            return refuse("cannot keep to the assemblies that come apart".into());
        }
        if !packing.is_plain() {
            return refuse("this one has joined ends, rules, or pieces that do not rotate".into());
        }
        let along = |axis: usize| packing.target().map(move |cell| cell[axis]);
        let low = [0, 1, 2].map(|axis| along(axis).min().unwrap_or(0));
        let [x, y, z] = [0, 1, 2].map(|axis| along(axis).max().map_or(0, |high| high - low[axis] + 1));
        if x != y || y != z || x == 0 {
            return refuse(format!("this target measures {x}x{y}x{z}"));
        }
        let (cells, volume) = (packing.target.len() as i128, i128::from(x).pow(3));
        if cells != volume {
            return refuse(format!("this target has only {cells} of the {volume} cells of one"));
        }
        Ok((packing, Self { low, edge: x }))
    }

    /// The facelets in a face.
    pub fn area(self) -> usize {
        (self.edge as usize).pow(2)
    }

    /// Whether a cell of the cube lies on this side.
    pub fn touches(self, cell: Cell, side: Side) -> bool {
        cell[side.axis()] - self.low[side.axis()] == if side.is_positive() { self.edge - 1 } else { 0 }
    }

    /// How many copies of a piece there are to paint: as many as the model allows and the cube's volume holds.
    pub fn stock(self, piece: &Piece) -> usize {
        (piece.max as usize).min((self.edge as usize).pow(3) / piece.cells.len())
    }
}

impl Serialize for Side {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}

/// One side of one assembly: the place for one picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Face {
    /// The side that shows the picture.
    pub side: Side,
    /// The assembly. The motions say which facelets face outward.
    pub placements: Vec<Placement>,
}

/// When a face counts as belonging to one assembly alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Uniqueness {
    /// With one fixed pose per placement, no other assembly shows the same set of facelets.
    #[default]
    FixedPose,
    /// In no pose does another assembly show the same set of facelets.
    Facelets,
    /// In no pose does another assembly show those facelets in the same places and directions.
    Picture,
    /// Every face counts.
    None,
}

impl Uniqueness {
    /// Every reading.
    pub const ALL: &[Self] = &[Self::FixedPose, Self::Facelets, Self::Picture, Self::None];

    /// The name that the command line and JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Self::FixedPose => "fixed-pose",
            Self::Facelets => "facelets",
            Self::Picture => "picture",
            Self::None => "none",
        }
    }

    /// The reading, as a sentence.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::FixedPose => {
                "A face counts if, with one fixed pose per placement, no other assembly shows the same facelets."
            }
            Self::Facelets => "A face counts if no other assembly shows the same facelets, in any pose.",
            Self::Picture => {
                "A face counts if no other assembly, in any pose, shows the same facelets in the same places \
                 and directions."
            }
            Self::None => "Every face counts, even one that another assembly shows too.",
        }
    }
}

/// What the assemblies of a cube show, under one reading of [`Uniqueness`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FaceStats {
    /// Assemblies, up to rotation.
    pub assemblies: usize,
    /// Unit squares on the surfaces of all the pieces.
    pub facelets: usize,
    /// The facelets that lie in some face.
    pub ever_external: usize,
    /// Sides of assemblies, each once for every pose that the reading tells apart.
    pub faces: usize,
    /// The different sets of facelets among those; for [`Uniqueness::Picture`], the different pictures.
    pub distinct: usize,
    /// How many of those count under the reading.
    pub unique: usize,
    /// Pairs of an assembly and a set of facelets that count: the variables of the program.
    pub candidates: usize,
    /// Groups of facelets that lie in exactly the same candidates. Those in none form a group too.
    pub groups: usize,
    /// Pairs `(k, n)`: n of the distinct faces are shown by exactly k assemblies.
    pub histogram: Vec<(usize, usize)>,
    /// Pairs `(k, n)` for k above 0: n assemblies show exactly k distinct faces that count.
    pub unique_per_assembly: Vec<(usize, usize)>,
}

/// Faces of different assemblies that share no facelet, accepted by the checker.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FaceSet {
    /// [`Status::Optimal`], or the limit that left the bound open or the count unfinished.
    pub status: Status,
    /// The reading under which each face is unique.
    pub unique: Uniqueness,
    /// The largest set found.
    pub faces: Vec<Face>,
    /// No set has more faces than this.
    pub bound: usize,
    /// Who vouches for the bound.
    pub evidence: Evidence,
    /// The back end that found the set. It is never [`Backend::Auto`].
    pub method: Backend,
    /// Absent if a limit fell before every assembly had been seen.
    pub stats: Option<FaceStats>,
    /// The number of largest sets, if it was asked for and the count ran to its end.
    pub count: Option<BigUint>,
    pub(crate) is_count_wanted: bool,
    pub(crate) cube: Cube,
    /// Of all the puzzle's pieces, which decide their labels.
    pub(crate) names: Vec<String>,
}

impl FaceSet {
    /// What a limit left unsettled: the `maximum`, the `stats` and the `count`, or else only the `proof`.
    pub fn open(&self) -> Vec<&'static str> {
        let claims = [
            ("maximum", self.faces.len() < self.bound),
            ("stats", self.stats.is_none()),
            ("count", self.is_count_wanted && self.count.is_none()),
        ];
        let open: Vec<_> =
            claims.into_iter().filter_map(|(claim, is_open)| is_open.then_some(claim)).collect();
        if open.is_empty() && self.status != Status::Optimal { vec!["proof"] } else { open }
    }
}

/// What the checker has derived from a proof of the most faces.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProvedFaces {
    /// The reading under which faces count.
    pub unique: Uniqueness,
    /// The number of all assemblies, up to rotation.
    pub assemblies: usize,
    /// The number of all pairs of an assembly and a set of facelets that count.
    pub candidates: usize,
    /// Faces that count, of different assemblies and with no facelet in common. No such set is larger.
    pub faces: Vec<Face>,
}

/// A set of faces as someone reports it, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FaceClaim {
    /// The faces. A placement with no motion lies in its fixed pose; copies with no number take the lowest free.
    pub faces: Vec<Face>,
    /// The reading under which each face is said to be unique.
    pub unique: Option<Uniqueness>,
    /// Said to be the number of faces.
    pub maximum: Option<usize>,
    /// No set is said to have more faces than this.
    pub bound: Option<usize>,
    /// No set is said to have more faces than this one.
    pub optimal: bool,
}

impl FaceClaim {
    /// Claims only that the faces are real, disjoint and from different assemblies.
    pub fn new(faces: Vec<Face>) -> Self {
        Self { faces, unique: None, maximum: None, bound: None, optimal: false }
    }
}

impl From<FaceSet> for FaceClaim {
    fn from(set: FaceSet) -> Self {
        Self {
            unique: Some(set.unique),
            maximum: Some(set.faces.len()),
            bound: Some(set.bound),
            optimal: set.status == Status::Optimal,
            faces: set.faces,
        }
    }
}

/// How much of a [`FaceClaim`] was confirmed. Its faces are real, disjoint and from different assemblies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FaceVerdict {
    /// The reading under which the faces were found unique: the stated one, or else one that bears out the bound.
    pub unique: Option<Uniqueness>,
    /// Who vouches for the claimed bound or optimality. Only with [`Evidence::Checker`] is it checked. Absent if
    /// there was no such claim, or it is still open.
    pub bound: Option<Evidence>,
    /// The limit that cut the check short.
    pub stopped: Option<Limit>,
}
