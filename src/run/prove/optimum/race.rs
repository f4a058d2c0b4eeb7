//! Finds an argument that nothing is better. A tree suits a tight relaxation, and a trace a weak one, where the
//! engines spend far less on each node. They take turns, measured in work and never by the clock.

use crate::check::proof::optimum::symmetries;
use crate::check::proof::shortlist::Shortlist;
use crate::check::proof::tree::Branch;
use crate::check::rebuild::Rebuilt;
use crate::model::proof::Argument;
use crate::model::{Cover, Error, ErrorKind, Limit, Multipliers, Program, ProofWriter};
use crate::run::optimize::Hints;
use crate::run::prove::tree::{self, ProofTreeSearch, Weighting};
use crate::solve::{self, Engine, Settings};
use num_bigint::BigUint;
use std::io::Cursor;

/// The longest trace of the first turn. Each later turn is four times as long.
const FIRST_BYTES: usize = 1 << 16;
/// The work of the tree that takes as long as writing and checking a byte of a trace.
const WORK_PER_BYTE: usize = 128;
/// Past this many rows the first relaxation takes longer than the first trace, which then goes first.
const MANY_ROWS: usize = 500;
/// An option is dear if no more than this many like it fit in the slack.
const MOST_DEAR_OPTIONS: u128 = 24;

pub fn write_argument(
    rebuilt: &Rebuilt,
    program: &Program,
    goal: Option<i128>,
    hints: &Hints,
    settings: &Settings,
    out: &mut ProofWriter,
) -> Result<(), Error> {
    let (beginning, mut bytes) = (out.position(), FIRST_BYTES);
    out.number(Argument::Tree as usize);
    tree::write_goal(goal, out);
    let (mut tree_search, mut rival) =
        (ProofTreeSearch::new(program, goal, Some(&hints.bounding), settings), None);
    let mut tree_waits = program.rows.len() > MANY_ROWS && !tree_search.is_settled_by_hint();
    while std::mem::take(&mut tree_waits)
        || !tree::grow(&mut tree_search, bytes.saturating_mul(WORK_PER_BYTE), out)?
    {
        if bytes <= settings.memory_bytes() / 2 {
            let rival = rival.get_or_insert_with(|| Rival::new(rebuilt, program, goal, &hints.probing));
            if let Some(trace) = rival.attempt(bytes, settings)? {
                out.rewind(beginning);
                out.bytes(&trace);
                break;
            }
        }
        bytes = bytes.saturating_mul(4);
    }
    Ok(())
}

/// The search of a shortlist.
pub struct Rival<'a> {
    rebuilt: &'a Rebuilt,
    weighting: Weighting,
    cheap: u128,
    matrix: Cover,
    /// A count has more means than a listing, but shows something only if it is 0.
    argument: Argument,
}

impl<'a> Rival<'a> {
    pub fn new(rebuilt: &'a Rebuilt, program: &Program, goal: Option<i128>, hint: &Multipliers) -> Self {
        let listed = |weighting: Weighting| {
            let shortlist =
                Shortlist::new(&rebuilt.cover, Branch::new(program, goal), weighting.0, &weighting.1);
            Some((shortlist.ok()?, weighting))
        };
        // The hint has no duals for colours, and without those the costs alone may leave less slack.
        let weightings =
            [tree::weighting(program, hint), (1, Vec::new())].into_iter().filter(|_| goal.is_some());
        let slack =
            |(shortlist, (weight, _)): &(Shortlist, Weighting)| shortlist.slack / (*weight).max(1) as u128;
        let priced = weightings.filter_map(listed).min_by_key(slack);
        let (shortlist, weighting) =
            priced.or_else(|| listed(Weighting::default())).expect("a sum of nothing cannot overflow");
        let losses = shortlist.options.iter().map(|&(_, loss)| loss);
        let losses = losses.chain(shortlist.spare_items.iter().map(|&(_, loss)| loss));
        let least_dear = losses.filter(|&loss| loss > shortlist.slack / (MOST_DEAR_OPTIONS + 1)).min();
        let cheap = least_dear.map_or(shortlist.slack, |loss| loss - 1);
        Self { rebuilt, weighting, cheap, matrix: shortlist.matrix(cheap), argument: Argument::Count }
    }

    /// The whole argument, if it fits in so many bytes.
    pub fn attempt(&mut self, bytes: usize, settings: &Settings) -> Result<Option<Vec<u8>>, Error> {
        let settings = &Settings { engine: Engine::Auto, ..settings.clone() };
        let mut trace = vec![0; bytes];
        let mut destination = Cursor::new(&mut trace[..]);
        let mut out = ProofWriter::new(&mut destination);
        out.number(self.argument as usize);
        tree::write_weighting(self.weighting.0, &self.weighting.1, &mut out);
        out.wide(self.cheap);
        let count = match self.argument {
            Argument::Count => solve::cover::prove::count(
                &self.matrix,
                symmetries(self.rebuilt, &self.matrix),
                settings,
                &mut out,
            ),
            _ => solve::cover::prove::list(&self.matrix, &[], settings, &mut out),
        };
        let Ok(length) = out.finish() else { return Ok(None) };
        match count {
            Err(error) if error.kind() == ErrorKind::Stopped(Limit::Memory) => Ok(None),
            Err(error) => Err(error),
            Ok(count) if self.argument == Argument::Count && count != BigUint::ZERO => {
                self.argument = Argument::List;
                self.attempt(bytes, settings)
            }
            Ok(_) => {
                trace.truncate(length as usize);
                Ok(Some(trace))
            }
        }
    }
}
