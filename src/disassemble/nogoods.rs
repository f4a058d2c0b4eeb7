//! Sets of placements that are stuck among themselves, and so in any assembly that has them all.

use super::rooms::Placed;
use crate::model::Rows;

/// Then all are forgotten, since a listing has mostly moved on.
const MOST_NOGOODS: usize = 1 << 14;
/// Learning may take one part in this many of the work, beside what it has saved.
const SHARE: u64 = 8;

#[derive(Clone, Default)]
struct Member {
    /// The first and the last of the unbroken run of assemblies that it was last in.
    run: (u64, u64),
    /// Each nogood waits for one placement that it lacked when it was last looked at.
    watching: Vec<u32>,
}

#[derive(Default)]
pub struct Nogoods {
    sets: Rows<u32>,
    /// By the number of the placement.
    members: Vec<Member>,
    assemblies: u64,
    /// The work of finding assemblies stuck, and their number.
    searched: (u64, u64),
    /// The assemblies that a nogood has settled.
    hits: u64,
    pub learning_work: u64,
}

impl Nogoods {
    /// Whether the next assembly holds a nogood.
    pub fn rule_out(&mut self, assembly: &[Placed]) -> bool {
        self.assemblies += 1;
        let now = self.assemblies;
        for placed in assembly {
            if placed.number as usize >= self.members.len() {
                self.members.resize(placed.number as usize + 1, Member::default());
            }
            let (first, last) = &mut self.members[placed.number as usize].run;
            (*first, *last) = (if *last + 1 == now { *first } else { now }, now);
        }
        for placed in assembly {
            while let Some(&nogood) = self.members[placed.number as usize].watching.last() {
                let is_absent = |&&member: &&u32| self.members[member as usize].run.1 != now;
                let Some(&absent) = self.sets[nogood as usize].iter().find(is_absent) else {
                    self.hits += 1;
                    return true;
                };
                self.members[placed.number as usize].watching.pop();
                self.members[absent as usize].watching.push(nogood);
            }
        }
        false
    }

    /// The first assembly since which this placement has been there. The latest to come is the next to go.
    pub fn since(&self, placed: &Placed) -> u64 {
        self.members[placed.number as usize].run.0
    }

    /// Notes the work that a stuck assembly took, and says whether to learn from it.
    pub fn is_worth_learning(&mut self, work: u64) -> bool {
        self.searched = (self.searched.0 + work, self.searched.1 + 1);
        let saved = self.hits.saturating_mul(self.searched.0 / self.searched.1);
        self.searched.1 > 1 && self.learning_work <= self.searched.0 / SHARE + saved / 2
    }

    pub fn add(&mut self, stuck: impl Iterator<Item = u32>) {
        if self.sets.len() == MOST_NOGOODS {
            self.sets.clear();
            self.members.iter_mut().for_each(|member| member.watching.clear());
        }
        let nogood = self.sets.len();
        self.sets.push(stuck);
        self.members[self.sets[nogood][0] as usize].watching.push(nogood as u32);
    }
}
