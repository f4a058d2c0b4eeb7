//! The ways in which a growing polyomino can still lie on a box.
//!
//! Entries for a square are overwritten when another takes its number, so nothing is undone.

use super::surface::Surface;

struct Follower {
    /// For each square of the polyomino.
    poses: Vec<u16>,
    /// For each square of the box, what covered it last. It counts only if `poses` agrees.
    owners: Vec<u16>,
}

pub struct Followers<'a> {
    surface: &'a Surface,
    all: Vec<Follower>,
    order: Vec<usize>,
    /// For each square, how many followers at the head of `order` have room for it and all before it.
    alive: Vec<usize>,
}

impl<'a> Followers<'a> {
    pub fn new(surface: &'a Surface, starts: &[u32]) -> Self {
        let area = surface.area();
        let follower = |&start: &u32| Follower { poses: vec![start as u16; area], owners: vec![0; area] };
        let all = starts.iter().map(follower).collect();
        Self { surface, all, order: (0..starts.len()).collect(), alive: vec![starts.len(); area] }
    }

    /// Lays square `next` beside `square`, and says whether any follower has room for it.
    ///
    /// A finished net has no hole, so its other contacts hold wherever no squares collide.
    pub fn extend(&mut self, square: usize, side: usize, next: usize) -> bool {
        let mut alive = self.alive[next - 1];
        for place in (0..alive).rev() {
            let Follower { poses, owners } = &mut self.all[self.order[place]];
            let pose = self.surface.steps[usize::from(poses[square])][side] as u16;
            let owner = &mut owners[usize::from(pose / 4)];
            if usize::from(*owner) < next && poses[usize::from(*owner)] / 4 == pose / 4 {
                alive -= 1;
                self.order.swap(place, alive);
            } else {
                (poses[next], *owner) = (pose, next as u16);
            }
        }
        self.alive[next] = alive;
        alive > 0
    }

    /// The poses of each way in which the finished polyomino folds.
    pub fn survivors(&self) -> impl Iterator<Item = &[u16]> {
        self.order[..self.alive[self.alive.len() - 1]].iter().map(|&follower| &self.all[follower].poses[..])
    }
}
