//! What the checkpoint of a listing holds, and what that means for the output that a run is given.

use super::listing_output::{Mark, Output};
use crate::model::{Cover, Error};
use crate::solve::cover::Unlisted;
use crate::solve::cover::task::{Damaged, Reader, Writer};

pub struct Record {
    pub stage: Stage,
    /// The solutions that have been written.
    pub written: u64,
    pub mark: Option<Mark>,
    /// None if there is nothing to search.
    pub unlisted: Option<Unlisted>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// More may have been written than is recorded.
    Running = 0,
    Stopped = 1,
    Complete = 2,
}

/// How a listing goes on in an output.
pub enum Sequel {
    InPlace,
    Elsewhere,
    Afresh,
}

impl Record {
    pub fn write(&self, out: &mut Writer) {
        out.number(self.stage as u8);
        out.number(self.written);
        out.list(&self.mark, |out, Mark { name, length, tail }| {
            out.numbers(name);
            out.number(*length);
            out.numbers(tail);
        });
        out.list(&self.unlisted, |out, unlisted| unlisted.write(out));
    }

    pub fn read(cover: &Cover, input: &mut Reader) -> Result<Self, Damaged> {
        let stage = [Stage::Running, Stage::Stopped, Stage::Complete][input.below(3)? as usize];
        let mark = |input: &mut Reader| {
            let (name, length) = (input.list(Reader::number)?, input.number()?);
            Ok(Mark {
                name,
                length,
                tail: input.list(Reader::number::<u8>)?.try_into().map_err(|_| Damaged)?,
            })
        };
        let (written, mark) = (input.number()?, input.list(mark)?.pop());
        Ok(Self { stage, written, mark, unlisted: input.list(|input| Unlisted::read(cover, input))?.pop() })
    }

    pub fn sequel(&self, output: &mut Output) -> Result<Sequel, Error> {
        let Some(mark) = &self.mark else { return Ok(Sequel::Elsewhere) };
        // An empty file is the beginning of any other, so only its name tells.
        if (mark.length > 0 || output.has_name_of(mark)) && output.rewind_to(mark)? {
            return Ok(Sequel::InPlace);
        }
        if output.holds_something() {
            let name = String::from_utf8_lossy(&mark.name);
            let message =
                format!("this is not `{name}` as the checkpoint left it, {} bytes long", mark.length);
            return Err(output.refusal(
                message,
                "restore that file, empty it to start afresh, or name a new one for the rest",
            ));
        }
        Ok(if output.has_name_of(mark) && self.written > 0 { Sequel::Afresh } else { Sequel::Elsewhere })
    }

    /// What the user should know of it.
    pub fn notice(&self, sequel: &Sequel) -> Option<String> {
        let written = self.written;
        Some(match (sequel, self.stage) {
            (Sequel::Afresh, _) => {
                "the output has been emptied, so the listing starts afresh; `>>` or `--output` resumes one"
                    .into()
            }
            (_, Stage::Complete) => format!(
                "the listing is complete already, with {written} written; remove the checkpoint to repeat it"
            ),
            (Sequel::InPlace, _) => return None,
            (Sequel::Elsewhere, Stage::Stopped) => {
                format!("the listing goes on after the {written} written before")
            }
            (Sequel::Elsewhere, Stage::Running) => format!(
                "the last run was cut off, so solutions after its first {written} may repeat, and its last may be incomplete"
            ),
        })
    }
}
