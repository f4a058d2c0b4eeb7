//! A listing that is written out with a checkpoint, and resumes with no solution lost or repeated.

use super::subject::listing_subject;
use crate::model::{Answer, Error, Puzzle, Shard, UpTo};
use crate::run::Solver;
use crate::run::burnside::count_compiled;
use crate::run::compilation::Compilation;
use crate::run::judge::Judge;
use crate::run::representatives::Representatives;
use crate::run::solutions::classes;
use crate::run::solver::with_grace;
use crate::run::symmetries::Symmetries;
use crate::solve::cover::task::Writer;
use crate::solve::cover::{Listing, Unlisted};
use crate::solve::{Ability, Settings};
use crate::store::atomic::is_same_file;
use crate::store::checkpoint::{Checkpoint, Stored, of_another_puzzle};
use crate::store::listing_output::Output;
use crate::store::listing_record::{Record, Sequel, Stage};
use std::path::PathBuf;
use std::sync::Arc;

/// What [`Solver::open_listing`] lists, and where. A checkpoint is tied to all of it but the output.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListingOptions {
    /// One solution is listed from each of these classes. The default is [`UpTo::Rotation`].
    pub up_to: UpTo,
    /// Only this shard's solutions are listed.
    pub shard: Option<Shard>,
    /// The most solutions, over all the runs.
    pub limit: Option<u64>,
    /// A name for the way in which the caller turns solutions into text.
    pub style: String,
    /// A file that is new, empty or this listing's own. The default is standard output.
    pub output: Option<PathBuf>,
}

impl Default for ListingOptions {
    fn default() -> Self {
        Self { up_to: UpTo::Rotation, shard: None, limit: None, style: String::new(), output: None }
    }
}

/// A listing with its checkpoint and its output, ready to be written from where it stands.
#[must_use]
pub struct SavedListing {
    checkpoint: Checkpoint,
    settings: Settings,
    notice: Option<String>,
    run: Run,
}

struct Run {
    judge: Judge,
    representatives: Representatives,
    limit: u64,
    record: Record,
    output: Output,
}

impl Solver {
    /// Begins or resumes a listing that is saved in [`Self::checkpoint`].
    ///
    /// However its runs end, a regular file comes to hold exactly what one run would write.
    ///
    /// ```
    /// use tenfold::{ListingOptions, Model, Solver};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let folder = folder.path();
    /// let mut options = ListingOptions::default();
    /// options.output = Some(folder.join("soma.jsonl"));
    /// let solver = Solver::new().checkpoint(folder.join("soma.checkpoint"));
    /// let listing = solver.open_listing(&Model::builtin("soma")?.puzzle, &options)?;
    /// assert_eq!(listing.write(|_, answer| answer.to_json() + "\n", |_| String::new())?, 480);
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::solutions_of_shard`], or if there is no checkpoint, or if it or the output is refused.
    pub fn open_listing(&self, puzzle: &Puzzle, options: &ListingOptions) -> Result<SavedListing, Error> {
        let settings = self.start();
        let preparing = with_grace(&settings);
        let compilation = Compilation::new(puzzle, &preparing)?;
        let encoding = &*compilation.encoding;
        settings.engine.require(Ability::Resuming)?;
        let is_apart =
            |path: &&PathBuf| options.output.as_ref().is_none_or(|output| !is_same_file(output, path));
        let path = self.checkpoint.as_ref().filter(is_apart).ok_or_else(|| {
            Error::input("a saved listing needs a checkpoint beside its output", "name a file for each")
        })?;
        let shard = options.shard.map_or_else(|| Shard::new(1, 1), Ok)?;
        let mut judge = Judge::new(&compilation);
        let (checkpoint, stored) = Checkpoint::open(
            (path, self.checkpoint_interval),
            &listing_subject(&compilation, options.purpose(shard)),
            |input| {
                let record = Record::read(encoding.cover(), input)?;
                if puzzle.must_come_apart().is_some() {
                    judge.waiting = input.solutions(encoding.cover())?.into();
                }
                Ok(record)
            },
        )?;
        let stored = match stored {
            Stored::Nothing => None,
            Stored::Version1(record)
                if !has_same_classes(&record, &compilation, shard, options, &preparing)? =>
            {
                return Err(of_another_puzzle().in_file(&path.to_string_lossy()));
            }
            Stored::Version1(record) | Stored::Current(record) => Some(record),
        };
        let mut output = Output::open(options.output.as_deref())?;
        let sequel = stored.as_ref().map_or(Ok(Sequel::Afresh), |record| record.sequel(&mut output))?;
        if options.output.is_some() && !matches!(sequel, Sequel::InPlace) && output.holds_something() {
            let remedy = "remove it, name another file, or append to it with `>>`";
            return Err(output.refusal("the file holds something that the checkpoint does not know", remedy));
        }
        let notice = stored.as_ref().and_then(|record| record.notice(&sequel));
        judge.waiting.retain(|_| !matches!(sequel, Sequel::Afresh));
        let afresh = |unlisted| Record { stage: Stage::Running, written: 0, mark: None, unlisted };
        let (record, representatives) = match stored.filter(|_| !matches!(sequel, Sequel::Afresh)) {
            Some(record) => {
                let is_reduced = record.unlisted.as_ref().is_some_and(Unlisted::uses_symmetry);
                let symmetries = Symmetries::of(encoding, options.up_to, &preparing)?;
                (record, Representatives::new(symmetries, is_reduced))
            }
            None if encoding.is_hopeless() => (afresh(None), Representatives::default()),
            None => {
                let (group, representatives) = classes(encoding, options.up_to, &preparing)?;
                (afresh(Some(Unlisted::all(encoding.cover(), &group, shard, &preparing)?)), representatives)
            }
        };
        let limit = options.limit.unwrap_or(u64::MAX);
        let run = Run { judge, representatives, limit, record, output };
        Ok(SavedListing { checkpoint, settings, notice, run })
    }
}

/// Whether a listing of this matrix was begun with the symmetries that the puzzle has, as far as can still be told.
fn has_same_classes(
    record: &Record,
    compilation: &Arc<Compilation>,
    shard: Shard,
    &ListingOptions { up_to, limit, .. }: &ListingOptions,
    settings: &Settings,
) -> Result<bool, Error> {
    let encoding = &*compilation.encoding;
    let Some(stored) = &record.unlisted else {
        // Of a finished listing only its length is left, which tells nothing for a shard or at a limit.
        if up_to == UpTo::None || shard.count() > 1 || limit == Some(record.written) {
            return Ok(true);
        }
        let counts = count_compiled(compilation, up_to, settings)?.complete()?;
        return Ok(
            counts.up_to_symmetry.or(counts.up_to_rotation).unwrap_or(counts.raw) == record.written.into()
        );
    };
    let group = Symmetries::of(encoding, up_to, settings)?.group(settings)?;
    for symmetry in [true, false] {
        let settings = Settings { symmetry, ..settings.clone() };
        if Unlisted::all(encoding.cover(), &group, shard, &settings)?.has_starts_of(stored) {
            return Ok(true);
        }
    }
    Ok(false)
}

impl ListingOptions {
    fn purpose(&self, shard: Shard) -> String {
        let limit = self.limit.map_or("--all".into(), |limit| format!("--limit {limit}"));
        let up_to = self.up_to.name();
        format!("solve {limit} --up-to {up_to} --shard {shard} {}", self.style.escape_debug())
            .trim_end()
            .into()
    }
}

impl SavedListing {
    /// What the user should be told, if the listing starts afresh, goes on in another output or is complete already.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Writes the rest, and returns the number of solutions over all the runs. The checker has accepted each.
    ///
    /// `solution` gives the text for a number, from 1, and its answer; `closing` gives what follows that many
    /// solutions. Both must give the same in every run.
    ///
    /// # Errors
    /// If a limit stops it, a file cannot be written, or the output has text that is not this listing's.
    pub fn write(
        mut self,
        mut solution: impl FnMut(u64, &Answer) -> String,
        mut closing: impl FnMut(u64) -> String,
    ) -> Result<u64, Error> {
        if self.run.record.stage != Stage::Complete {
            let advance = |run: &mut Run, settings: &Settings| {
                run.advance(settings, &mut solution)?;
                run.record.stage = Stage::Complete;
                run.output.write(&closing(run.record.written))
            };
            let write = |Run { record, judge, .. }: &Run, out: &mut Writer| {
                record.write(out);
                if judge.compilation.puzzle.must_come_apart().is_some() {
                    out.list(&judge.waiting, |out, options| out.numbers(options));
                }
            };
            self.checkpoint.drive_and_settle(&mut self.run, &self.settings, advance, Run::settle, write)?;
        }
        Ok(self.run.record.written)
    }
}

impl std::fmt::Debug for SavedListing {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("SavedListing").finish_non_exhaustive()
    }
}

impl Run {
    /// Writes solutions until the last, or a stop.
    fn advance(
        &mut self,
        settings: &Settings,
        text: &mut impl FnMut(u64, &Answer) -> String,
    ) -> Result<(), Error> {
        let Some(unlisted) = self.record.unlisted.take() else { return Ok(()) };
        let mut listing = unlisted.resume(settings);
        self.write_from(&mut listing, settings, text)
            .inspect_err(|_| self.record.unlisted = Some(listing.suspend()))
    }

    fn write_from(
        &mut self,
        listing: &mut Listing,
        settings: &Settings,
        text: &mut impl FnMut(u64, &Answer) -> String,
    ) -> Result<(), Error> {
        while self.record.written < self.limit {
            let Some((options, grade)) = self.judge.next_at_hand(listing, settings)? else {
                self.output.flush()?;
                if self.judge.refill(listing).map_err(Error::stopped)? { continue } else { break }
            };
            if self.judge.passes(grade.number) && self.representatives.keep(&options) {
                let answer = self
                    .judge
                    .answer(&options, None, settings)
                    .inspect_err(|_| self.judge.put_back(options, grade))?;
                self.record.written += 1;
                self.output.write(&text(self.record.written, &answer))?;
            }
        }
        Ok(())
    }

    fn settle(&mut self, is_last: bool) -> Result<(), Error> {
        self.record.mark = self.output.settle()?;
        if self.record.stage != Stage::Complete {
            self.record.stage =
                if is_last && !self.output.is_behind() { Stage::Stopped } else { Stage::Running };
        }
        Ok(())
    }
}
