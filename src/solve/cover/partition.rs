//! Sets that only ever merge.

/// A union-find forest in which the least member of a set is its root.
pub struct Partition(Vec<u32>);

impl Partition {
    pub fn new(size: usize) -> Self {
        Self((0..size as u32).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// Joins each member to its image.
    pub fn join_cycles(&mut self, permutation: &[u32]) {
        permutation.iter().enumerate().for_each(|(member, &image)| self.join(member, image as usize));
    }
}
