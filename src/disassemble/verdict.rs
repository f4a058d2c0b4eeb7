//! Whether an assembly comes apart.
//!
//! Moves can be undone, and taking pieces away blocks nothing. So any separation is as good as another, and pieces that
//! are stuck among themselves stay so among more.

use super::groups::can_assign;
use super::nogoods::Nogoods;
use super::rooms::Placed;
use super::search::{Context, Parting, Search};
use super::set::Set;
use crate::model::Error;
use itertools::Itertools;
use std::cmp::Reverse;

/// A search that passes so many positions is put off, to see whether two of its pieces are stuck by themselves.
const POSITIONS_BEFORE_PAIRS: usize = 1 << 12;
/// A search of fewer pieces, which can only save work, ends here.
const POSITIONS_IN_A_TRIAL: usize = 1 << 10;

impl<const WORDS: usize, const AXES: usize> Search<WORDS, AXES> {
    pub fn comes_apart(
        &mut self,
        assembly: &[Placed],
        mut nogoods: Option<&mut Nogoods>,
        context: &mut Context,
    ) -> Result<bool, Error> {
        if assembly.len() < 2 || nogoods.as_mut().is_some_and(|nogoods| nogoods.rule_out(assembly)) {
            return Ok(false);
        }
        let (before, mut stuck) = (*context.work_left, Vec::new());
        let all = self.begin(assembly);
        self.parts.clear();
        self.parts.push(all);
        while let Some(part) = self.parts.pop() {
            if part != all && self.is_one_group(part, context) {
                continue;
            }
            let Some(core) = self.split(part, nogoods.is_some(), context)? else { continue };
            if self.must_part(core, context) {
                if let Some(nogoods) = nogoods
                    && nogoods.is_worth_learning(before - *context.work_left)
                {
                    self.learn(assembly, core, nogoods, context)?;
                }
                return Ok(false);
            } else if part == all {
                return Ok(false);
            }
            stuck.push(core.iter().map(|piece| assembly[piece].kind as usize).collect());
        }
        can_assign(context.kinds, &stuck, &mut context.meter)
    }

    /// Whether one of the pieces has no group.
    fn must_part(&self, set: Set<WORDS>, context: &Context) -> bool {
        set.iter().any(|piece| context.kinds[self.pieces[piece].kind as usize].groups.is_empty())
    }

    /// Adds the two sides of a part to those that are pending, or else gives pieces that are stuck: all, or two that must part.
    fn split(
        &mut self,
        part: Set<WORDS>,
        tries_pairs: bool,
        context: &mut Context,
    ) -> Result<Option<Set<WORDS>>, Error> {
        let mut parting =
            self.part(part, if tries_pairs { POSITIONS_BEFORE_PAIRS } else { usize::MAX }, context)?;
        if parting == Parting::Open {
            let reached = self.pieces.clone();
            for pair in part.iter().collect_vec().into_iter().array_combinations::<2>().map(Set::from_iter) {
                if self.must_part(pair, context)
                    && self.part(pair, POSITIONS_IN_A_TRIAL, context)? == Parting::Stuck
                {
                    return Ok(Some(pair));
                }
                self.pieces.clone_from(&reached);
            }
            parting = self.part(part, usize::MAX, context)?;
        }
        let Parting::Parted(leaving) = parting else { return Ok(Some(part)) };
        self.push_sides(part, leaving);
        Ok(None)
    }

    /// The larger side comes next, since the blocking graphs are nearly right for it.
    fn push_sides(&mut self, part: Set<WORDS>, leaving: Set<WORDS>) {
        let sides = [leaving, part - leaving];
        let larger = usize::from(sides[1].len() > leaving.len());
        self.parts.extend([sides[1 - larger], sides[larger]].into_iter().filter(|side| side.len() > 1));
    }

    /// Leaves out one piece after another, the latest first, for as long as some of the rest stay stuck.
    fn learn(
        &mut self,
        assembly: &[Placed],
        mut core: Set<WORDS>,
        nogoods: &mut Nogoods,
        context: &mut Context,
    ) -> Result<(), Error> {
        let before = *context.work_left;
        let latest_first =
            core.iter().sorted_by_key(|&piece| Reverse(nogoods.since(&assembly[piece]))).collect_vec();
        for &piece in &latest_first {
            self.begin(assembly);
            self.parts.clear();
            self.parts.extend((core.has(piece) && core.len() > 2).then(|| core - Set::only(piece)));
            while let Some(part) = self.parts.pop() {
                match self.part(part, POSITIONS_IN_A_TRIAL, context)? {
                    Parting::Parted(leaving) => self.push_sides(part, leaving),
                    Parting::Stuck if self.must_part(part, context) => {
                        core = part;
                        break;
                    }
                    Parting::Stuck | Parting::Open => {}
                }
            }
        }
        nogoods.add(
            latest_first.into_iter().filter(|&piece| core.has(piece)).map(|piece| assembly[piece].number),
        );
        nogoods.learning_work += before - *context.work_left;
        Ok(())
    }
}
