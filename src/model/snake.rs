//! The snake cube.

use super::Counts;
use serde::Serialize;
use std::fmt;

/// The cubies of a 3x3x3 or 2x2x2 cube with lines on their stickers, to be put together so that the lines meet.
///
/// It is read from a model of `kind = "snake"`. In an answer the cubies are called `centre 1`, `edge 1`,
/// `corner 1` and so on. Before it is turned, a centre faces -z with its N towards -y, an edge has its stickers
/// on -y and -z, and a corner on -y, +x and -z.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snake {
    pub(crate) size: i32,
    pub(crate) loops: bool,
    pub(crate) cubies: Vec<Cubie>,
}

/// A centre, an edge or a corner, by the number of its stickers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cubie {
    pub name: String,
    pub stickers: Vec<Sticker>,
}

/// What a cubie with one, two or three stickers is called.
pub(crate) const CUBIE_KINDS: [&str; 3] = ["centre", "edge", "corner"];

/// The letters of an arc's ends: the four sides clockwise, then a head.
pub(crate) const ENDS: [char; 5] = ['N', 'E', 'S', 'W', '*'];
pub(crate) const HEAD: usize = 4;

/// Arcs, each as two positions in [`ENDS`]. They are sorted, so that equal drawings are equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sticker(Vec<[usize; 2]>);

impl Sticker {
    pub fn new(arcs: impl IntoIterator<Item = [usize; 2]>) -> Self {
        let mut arcs: Vec<_> = arcs.into_iter().map(|[a, b]| [a.min(b), a.max(b)]).collect();
        arcs.sort_unstable();
        Self(arcs)
    }

    pub fn arcs(&self) -> &[[usize; 2]] {
        &self.0
    }

    pub fn reaches(&self, side: usize) -> bool {
        self.0.as_flattened().contains(&side)
    }
}

impl fmt::Display for Sticker {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arcs: Vec<String> = self.0.iter().map(|arc| arc.iter().map(|&end| ENDS[end]).collect()).collect();
        out.write_str(&if arcs.is_empty() { "-".to_owned() } else { arcs.join(",") })
    }
}

impl Snake {
    /// The cubies along an edge of the cube: 2 or 3.
    pub fn size(&self) -> usize {
        self.size as usize
    }

    /// Whether a solution may have closed loops.
    pub fn allows_loops(&self) -> bool {
        self.loops
    }

    /// The heads on all the stickers. There are two, unless loops are allowed.
    pub fn heads(&self) -> usize {
        let stickers = self.cubies.iter().flat_map(|cubie| &cubie.stickers);
        stickers.flat_map(Sticker::arcs).filter(|arc| arc[1] == HEAD).count()
    }
}

/// The assemblies of a [`Snake`] in which the lines meet at every seam.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LoopCounts {
    /// Those that solve the puzzle: all of them if it allows loops, or else those with none.
    pub solutions: Counts,
    /// All of them.
    pub matching: Counts,
    /// Those with no closed loop, with one, with two and so on, up to the most that occur. Never empty.
    pub by_loops: Vec<Counts>,
}
