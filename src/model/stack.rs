//! Instant Insanity.

/// Cubes with coloured faces, to be stacked so that no colour appears twice on a long side.
///
/// It is read from a model of `kind = "stack"`. In an answer the cubes are called `1`, `2` and so on, and fill
/// the cells `[0, 0, 0]`, `[0, 1, 0]` and so on. Before it is turned, a cube has its colours on the faces -z, +z,
/// -x, +x, -y and +y, in that order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    pub(crate) colours: Vec<String>,
    /// Positions in `colours`. Faces 0 and 1 are opposite, as are 2 and 3, and 4 and 5.
    pub(crate) cubes: Vec<[usize; 6]>,
}

impl Stack {
    /// The colours of each cube, as three pairs of opposite faces.
    pub fn cubes(&self) -> impl ExactSizeIterator<Item = [[&str; 2]; 3]> {
        let pair = |cube: &[usize; 6], at: usize| [at, at + 1].map(|face| self.colours[cube[face]].as_str());
        self.cubes.iter().map(move |cube| [0, 2, 4].map(|at| pair(cube, at)))
    }
}
