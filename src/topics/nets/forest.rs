//! The cuts of an unfolding, as sets of joined vertices that can be taken apart again.

pub struct Forest {
    parents: Vec<u32>,
    sizes: Vec<u32>,
    /// The roots that were hung below others, in order.
    hung: Vec<u32>,
}

impl Forest {
    pub fn new(vertices: usize) -> Self {
        Self { parents: (0..vertices as u32).collect(), sizes: vec![1; vertices], hung: Vec::new() }
    }

    fn root(&self, mut vertex: u32) -> usize {
        while self.parents[vertex as usize] != vertex {
            vertex = self.parents[vertex as usize];
        }
        vertex as usize
    }

    /// Adds an edge, unless it would close a loop.
    pub fn join(&mut self, [a, b]: [u32; 2]) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            let (small, large) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
            self.parents[small] = large as u32;
            self.sizes[large] += self.sizes[small];
            self.hung.push(small as u32);
        }
        a != b
    }

    pub fn edges(&self) -> usize {
        self.hung.len()
    }

    /// Forgets all but the first edges.
    pub fn truncate(&mut self, edges: usize) {
        for small in self.hung.drain(edges..).rev() {
            let large = std::mem::replace(&mut self.parents[small as usize], small);
            self.sizes[large as usize] -= self.sizes[small as usize];
        }
    }
}
