//! Keeps one solution of each class where the engines cannot: they have no tables, or only some solutions have a mirror image.

use super::symmetries::Symmetries;
use crate::solve::Random;

/// It decides by the solution alone, so shards and resumed runs agree.
#[derive(Default)]
pub struct Representatives {
    symmetries: Symmetries,
    /// The listing has one solution from each class under the group already.
    is_reduced: bool,
}

/// Solutions are ranked by a hash first. By their options alone, the least of a class may lie ages ahead of the others.
type Rank = (u64, Vec<u32>);

fn rank(solution: Vec<u32>) -> Rank {
    (solution.iter().fold(0, |hash, &option| Random::new(hash ^ u64::from(option)).word()), solution)
}

impl Representatives {
    pub fn new(symmetries: Symmetries, is_reduced: bool) -> Self {
        Self { symmetries, is_reduced }
    }

    /// Those of a listing in which each solution stands for itself.
    pub fn all() -> Self {
        Self::new(Symmetries::default(), true)
    }

    pub fn keeps_all(&self) -> bool {
        self.is_reduced && self.symmetries.partial_mirror.is_none()
    }

    /// Whether this sorted solution is the one that stands for its class.
    pub fn keep(&self, solution: &[u32]) -> bool {
        if !self.is_reduced {
            let own = rank(solution.to_vec());
            if self.images(solution).any(|image| image < own) {
                return false;
            }
        }
        self.mirrored(solution)
            .is_none_or(|mirrored| self.least_image(solution) <= self.least_image(&mirrored))
    }

    /// A solution's mirror image, where only some have one.
    pub fn mirrored(&self, solution: &[u32]) -> Option<Vec<u32>> {
        self.symmetries.partial_mirror.as_ref().and_then(|(reflection, _)| reflection.image(solution))
    }

    fn images(&self, solution: &[u32]) -> impl Iterator<Item = Rank> {
        self.symmetries.all.iter().filter_map(|symmetry| symmetry.image(solution)).map(rank)
    }

    fn least_image(&self, solution: &[u32]) -> Rank {
        self.images(solution).fold(rank(solution.to_vec()), Rank::min)
    }
}
