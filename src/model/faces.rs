//! The terms of the painted-faces problem.

use super::{Cell, Placement};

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

/// One side of one assembly: the place for one picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Face {
    /// The side that shows the picture.
    pub side: Side,
    /// The assembly. The motions say which facelets face outward.
    pub placements: Vec<Placement>,
}

/// When a face counts as belonging to one assembly alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
