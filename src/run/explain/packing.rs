//! Arguments about a packing, from the plainest to the most general.

use super::patterns;
use super::weights::{Effort, smallest_rounding};
use crate::check::reason::totals;
use crate::compile::{Encoding, compile};
use crate::geometry::{CellIndex, Lattice};
use crate::model::reason::{Argument, Span};
use crate::model::{Answer, Error, ErrorKind, Packing, Puzzle, Rows};
use crate::solve::Settings;
use std::collections::HashMap;

/// The checker tries every cell of every piece in every pose on every site. Beyond this, only volumes count.
const MOST_TRIALS: usize = 12_000_000;
/// The weights that may be added up in trying the parts, and again in trying the patterns.
const MOST_ADDITIONS: usize = 40_000_000;

pub fn argue(
    puzzle: &Puzzle,
    packing: &Packing,
    effort: Effort,
    settings: &Settings,
) -> Result<Option<Argument>, Error> {
    let volumes = totals::of_volume(packing);
    if totals::conflict(&volumes) {
        let ranged = packing.pieces.iter().any(|piece| piece.min < piece.max);
        return Ok(Some(Argument::Volume { cells: packing.target.len(), ranged, totals: volumes }));
    }
    let cells: usize = packing.pieces.iter().map(|piece| piece.cells.len() + piece.marks.len()).sum();
    let trials = cells * packing.target.len() * Lattice::of(packing.grid).rotations().len();
    if trials > MOST_TRIALS || settings.limit().is_some() {
        return Ok(None);
    }
    let board = match Board::new(puzzle, packing, settings) {
        Err(error) if matches!(error.kind(), ErrorKind::Stopped(_)) => return Ok(None),
        board => board?,
    };
    Ok(board.misfit().or_else(|| board.uncovered()).or_else(|| board.colouring(effort, settings)))
}

struct Board<'a> {
    packing: &'a Packing,
    encoding: Box<dyn Encoding>,
    /// For each piece, the sites under each of its placements.
    placements: Vec<Rows<usize>>,
}

impl<'a> Board<'a> {
    fn new(puzzle: &Puzzle, packing: &'a Packing, settings: &Settings) -> Result<Self, Error> {
        let encoding = compile(puzzle, settings)?;
        let sites = CellIndex::new(packing.target.iter().map(|site| site.cell));
        let piece_named: HashMap<&str, usize> = packing.pieces().map(|(name, _)| name).zip(0..).collect();
        let mut placements = vec![Rows::default(); packing.pieces.len()];
        for option in 0..encoding.cover().options.len() as u32 {
            let Answer::Placements(placed) = encoding.answer(&[option]) else { continue };
            for placement in placed {
                let under = placement.cells.iter().filter_map(|&cell| sites.find(cell));
                placements[piece_named[&*placement.piece]].push(under);
            }
        }
        Ok(Self { packing, encoding, placements })
    }

    fn all_placements(&self) -> impl Iterator<Item = &[usize]> {
        self.placements.iter().flat_map(Rows::iter)
    }

    fn misfit(&self) -> Option<Argument> {
        let mut pieces = self.packing.pieces.iter().zip(&self.placements);
        let (piece, _) = pieces.find(|(piece, placements)| piece.min > 0 && placements.is_empty())?;
        Some(Argument::Misfit { piece: piece.name.clone() })
    }

    fn uncovered(&self) -> Option<Argument> {
        let mut is_covered = vec![false; self.packing.target.len()];
        self.all_placements().flatten().for_each(|&site| is_covered[site] = true);
        let mut sites = self.packing.target.iter().zip(is_covered);
        let (site, _) =
            sites.find(|(site, covered)| !covered && (!site.optional || self.packing.holes == Some(0)))?;
        Some(Argument::Uncovered { cell: site.cell })
    }

    fn colouring(&self, effort: Effort, settings: &Settings) -> Option<Argument> {
        let sites = self.packing.target.len();
        let entries: usize = self.all_placements().map(<[usize]>::len).sum();
        // A site costs more than an entry: its weight has to be worked out, and perhaps sorted.
        let attempts = MOST_ADDITIONS / (entries + 16 * (sites + self.placements.len()) + 1);
        let parts = patterns::parts(sites, self.all_placements()).take(attempts);
        let ready_made = parts.chain(patterns::periodic(self.packing).take(attempts));
        let found =
            ready_made.take_while(|_| settings.limit().is_none()).find_map(|weights| self.attempt(&weights));
        let attempt = |of_items: &[i64]| {
            let of_sites: Vec<i64> =
                self.encoding.site_items().iter().map(|item| of_items[item.index()]).collect();
            smallest_rounding(&of_sites, |weights| self.attempt(weights))
        };
        found.or_else(|| effort.find(self.encoding.cover(), settings, attempt))
    }

    /// The argument that these weights give, if they give one.
    fn attempt(&self, weights: &[i64]) -> Option<Argument> {
        let covers = |placements: &Rows<usize>| {
            let mut sums = placements.iter().map(|sites| sites.iter().map(|&site| weights[site]).sum());
            sums.next().map(|first| sums.fold(Span::only(first), Span::with))
        };
        let covers: Vec<_> = self.placements.iter().map(covers).collect();
        let (shares, totals) = totals::of_colouring(self.packing, weights, &covers);
        totals::conflict(&totals).then(|| {
            let weights = self.packing.target().zip(weights.iter().copied()).collect();
            Argument::Colouring { weights, shares, totals }
        })
    }
}
