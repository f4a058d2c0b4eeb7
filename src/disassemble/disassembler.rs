//! Asks about one assembly after another, with sets as wide as each needs.

use super::nogoods::Nogoods;
use super::rooms::{Placed, Shapes};
use super::search::{Context, Opening, Search};
use super::set::Set;
use crate::geometry::{Bounds, Tile};
use crate::model::{Budget, Error, Meter, Move, Packing, Placement, limits};
use std::sync::Arc;

const WIDEST: usize = limits::PIECES_APART / 32;

/// Takes apart the assemblies of one packing. What it learns of pairs of pieces serves all of them.
pub struct Disassembler {
    packing: Arc<Packing>,
    shapes: Shapes,
    target: Bounds,
    /// In steps of a few nanoseconds. When they run out, a question ends with [`Limit::Nodes`](crate::Limit).
    pub work_left: u64,
    /// None if nothing is to be learned from stuck pieces.
    nogoods: Option<Nogoods>,
    searches: (Search<1, 4>, Search<4, 8>, Search<WIDEST, 8>),
}

/// Puts a question to the narrowest search that holds the assembly.
macro_rules! ask {
    ($this:ident, $assembly:ident, $budget:ident, |$search:ident, $nogoods:pat_param, $context:ident| $question:expr) => {{
        $this.require_limits($assembly)?;
        let Self { packing, shapes, work_left, searches, nogoods, .. } = $this;
        let $nogoods = nogoods.as_mut();
        let $context = &mut Context { kinds: &packing.pieces, shapes, meter: Meter::new($budget), work_left };
        macro_rules! with {
            ($chosen:expr) => {{
                let $search = $chosen;
                $search.blocking.table.keep_within($budget.memory_bytes() / 4);
                $question
            }};
        }
        match $assembly.len() {
            ..=Set::<1>::CAPACITY if shapes.axes().len() <= 4 => with!(&mut searches.0),
            ..=Set::<4>::CAPACITY => with!(&mut searches.1),
            _ => with!(&mut searches.2),
        }
    }};
}

impl Disassembler {
    pub fn new(packing: &Arc<Packing>, learns: bool) -> Self {
        let (shapes, target) = (Shapes::new(Tile::of(packing.grid).layered()), Bounds::of(packing.target()));
        let (nogoods, searches) = (learns.then(Nogoods::default), Default::default());
        Self { packing: Arc::clone(packing), shapes, target, work_left: u64::MAX, nogoods, searches }
    }

    /// It must be of a piece of the packing.
    pub fn place(&mut self, Placement { piece, cells, .. }: &Placement) -> Placed {
        let kind = self.packing.piece_names().find(|(name, _)| name == piece).map(|(_, kind)| kind);
        self.shapes.place(kind.expect("the packing has the piece"), cells, self.target.low)
    }

    /// Whether it comes apart into single pieces and groups. It is no solution unless something leaves.
    pub fn comes_apart(&mut self, assembly: &[Placed], budget: &dyn Budget) -> Result<bool, Error> {
        ask!(self, assembly, budget, |search, nogoods, context| search
            .comes_apart(assembly, nogoods, context))
    }

    /// The fewest moves before the first separation, if it comes apart.
    pub fn opening(&mut self, assembly: &[Placed], budget: &dyn Budget) -> Result<Option<Opening>, Error> {
        ask!(self, assembly, budget, |search, nogoods, context| {
            if !search.comes_apart(assembly, nogoods, context)? {
                return Ok(None);
            }
            let all = search.begin(assembly);
            search.opening(all, context)
        })
    }

    /// All the moves of one that comes apart. Its opening saves a search, if that is known.
    pub fn plan(
        &mut self,
        assembly: &[Placed],
        opening: Option<Opening>,
        budget: &dyn Budget,
    ) -> Result<Vec<Move>, Error> {
        ask!(self, assembly, budget, |search, _, context| search.plan(assembly, opening, context))
    }

    /// Within these, offsets and rooms fit their numbers.
    fn require_limits(&self, assembly: &[Placed]) -> Result<(), Error> {
        let length: usize =
            assembly.iter().map(|placed| self.shapes.list[placed.shape as usize].extent).sum();
        let span = self.target.size().into_iter().fold(0, i32::max) as usize;
        let message = if assembly.len() > limits::PIECES_APART {
            format!("an assembly of more than {} pieces cannot be taken apart", limits::PIECES_APART)
        } else if length.max(span) > limits::LENGTH_APART {
            format!("the target, or the pieces end to end, are more than {} cells long", limits::LENGTH_APART)
        } else {
            return Ok(());
        };
        Err(Error::input(message, "take apart a smaller puzzle"))
    }
}
