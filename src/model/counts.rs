//! The three counts.

use super::serialize;
use num_bigint::BigUint;
use serde::Serialize;

/// Which solutions count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpTo {
    /// The target is held still.
    None,
    /// Those that a rotation of the target exchanges; on a flat grid, a turn within the plane.
    #[default]
    Rotation,
    /// Reflections too, if the set of pieces is its own mirror image.
    Symmetry,
}

impl UpTo {
    /// The name that `--up-to` uses.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotation => "rotation",
            Self::Symmetry => "symmetry",
        }
    }
}

/// The three counts of a puzzle. A matrix has only the first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// See [`UpTo::None`].
    #[serde(serialize_with = "serialize::text")]
    pub raw: BigUint,
    /// See [`UpTo::Rotation`].
    #[serde(serialize_with = "serialize::optional_text", skip_serializing_if = "Option::is_none")]
    pub up_to_rotation: Option<BigUint>,
    /// See [`UpTo::Symmetry`].
    #[serde(serialize_with = "serialize::optional_text", skip_serializing_if = "Option::is_none")]
    pub up_to_symmetry: Option<BigUint>,
}

impl Counts {
    pub(crate) fn of_three(counts: [impl Into<BigUint>; 3]) -> Self {
        let [raw, rotation, symmetry] = counts.map(Into::into);
        Self { raw, up_to_rotation: Some(rotation), up_to_symmetry: Some(symmetry) }
    }

    /// The sum of counts that have all three.
    pub(crate) fn total<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sums = [const { BigUint::ZERO }; 3];
        for part in parts {
            sums.iter_mut().zip(part.all()).for_each(|(sum, count)| *sum += count);
        }
        Self::of_three(sums)
    }

    /// Those that it has, from the raw one on.
    pub(crate) fn all(&self) -> impl Iterator<Item = &BigUint> {
        [&self.raw].into_iter().chain(&self.up_to_rotation).chain(&self.up_to_symmetry)
    }

    /// One of them, or the last that it has.
    pub(crate) fn up_to(&self, up_to: UpTo) -> &BigUint {
        self.all().take(up_to as usize + 1).last().unwrap_or(&self.raw)
    }
}
