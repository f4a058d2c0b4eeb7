//! Counts under a side rule. No engine knows that, so one solution of each class is listed, graded and weighted.

use super::compilation::Compilation;
use super::judge::Judge;
use super::representatives::Representatives;
use super::symmetries::Symmetries;
use super::tester::Grade;
use crate::model::fingerprint::Fingerprint;
use crate::model::{Answer, Counts, Error, LevelCounts, Outcome, Shard, UpTo};
use crate::solve::Settings;
use crate::solve::cover::{Group, Listing, Unlisted};

pub struct Census {
    pub judge: Judge,
    rotations: Group,
    pub symmetries: Group,
    representatives: Representatives,
    /// The three counts for each grade, from 0.
    pub tallies: Vec<[u64; 3]>,
    /// The first solution of the highest grade.
    pub highest: Option<(Vec<u32>, Grade)>,
}

impl Census {
    pub fn new(judge: Judge, settings: &Settings) -> Result<Self, Error> {
        let all = Symmetries::of(&*judge.compilation.encoding, UpTo::Symmetry, settings)?;
        let [rotations, symmetries] = all.groups(settings)?;
        let representatives = Representatives::new(all, true);
        Ok(Self { judge, rotations, symmetries, representatives, tallies: vec![[0; 3]], highest: None })
    }

    pub fn compilation(&self) -> &Compilation {
        &self.judge.compilation
    }

    /// Counts all the solutions of the matrix.
    pub fn take(&mut self, settings: &Settings) -> Result<(), Error> {
        let encoding = &self.compilation().encoding;
        if encoding.is_hopeless() {
            return Ok(());
        }
        self.read(&mut Listing::new(encoding.cover(), &self.symmetries, settings)?, settings)
    }

    /// What one shard has to read, unless that is plainly nothing, and the hash of the division.
    pub fn divide(
        &self,
        shard: Shard,
        settings: &Settings,
    ) -> Result<(Option<Unlisted>, Fingerprint), Error> {
        let encoding = &self.compilation().encoding;
        let divide = || Unlisted::divided(encoding.cover(), &self.symmetries, shard, settings);
        let (unlisted, division) = (!encoding.is_hopeless()).then(divide).transpose()?.unzip();
        Ok((unlisted, division.unwrap_or_default()))
    }

    /// Counts the rest of a listing. After a stop, another call goes on from there.
    pub fn read(&mut self, listing: &mut Listing, settings: &Settings) -> Result<(), Error> {
        while let Some((options, grade)) = self.judge.next(listing, settings)? {
            let (number, raw) = (grade.number, self.symmetries.orbit_size(&options));
            let turned = if raw == self.symmetries.order() as u64 {
                self.rotations.order() as u64
            } else {
                self.rotations.orbit_size(&options)
            };
            let more = [raw, raw / turned, self.representatives.keep(&options).into()];
            if number >= self.tallies.len() {
                self.tallies.resize(number + 1, [0; 3]);
                self.highest = Some((options, grade));
            }
            self.tallies[number].iter_mut().zip(more).for_each(|(tally, more)| *tally += more);
        }
        Ok(())
    }

    /// The counts so far, by grade.
    pub fn by_grade(&self) -> Vec<Counts> {
        self.tallies.iter().copied().map(Counts::of_three).collect()
    }

    /// The counts so far of what keeps the rule.
    pub fn solutions(&self) -> Counts {
        let by_grade = self.by_grade();
        Counts::total(by_grade.iter().enumerate().filter(|row| self.judge.passes(row.0)).map(|row| row.1))
    }

    /// The result of a finished census of levels.
    pub fn levels(&mut self, settings: &Settings) -> Result<LevelCounts, Error> {
        let hardest =
            self.highest.take().map(|(options, grade)| self.judge.answer(&options, grade.opening, settings));
        let hardest =
            if let Some(Answer::Disassembly(hardest)) = hardest.transpose()? { Some(hardest) } else { None };
        Ok(LevelCounts { hardest, ..LevelCounts::new(self.by_grade().into_iter().enumerate()) })
    }

    pub fn outcome<T>(
        &self,
        ended: Result<(), Error>,
        result: impl Fn(&Self) -> T,
    ) -> Result<Outcome<T>, Error> {
        Outcome::of(ended.map(|()| result(self)), || result(self))
    }
}
