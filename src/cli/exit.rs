//! How a command ends.

use crate::output;
use std::fmt::Display;
use tenfold::{Error, ErrorKind, Limit};

/// The exit codes, on which scripts rely. Of several, the highest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Finished = 0,
    /// The answer is no.
    No = 1,
    Failed = 2,
    /// A limit or a signal ended the work.
    Stopped = 3,
}

/// What the help and the manual page say of each code.
pub const MEANINGS: [(Exit, &str); 4] = [
    (Exit::Finished, "finished"),
    (Exit::No, "the answer is no"),
    (Exit::Failed, "bad input or usage"),
    (Exit::Stopped, "stopped by a limit or a signal"),
];

/// Prints the error that ended a command.
pub fn report(error: &Error) -> Exit {
    if let ErrorKind::Stopped(limit) = error.kind() {
        report_stop(limit, "");
        return Exit::Stopped;
    }
    output::note(format_args!("error: {error}"));
    Exit::Failed
}

/// Prints which limit ended the work, and then `more` on the same line.
pub fn report_stop(limit: Limit, more: impl Display) {
    let remedy = if limit == Limit::Memory { "\n  help: allow more with `--memory SIZE`" } else { "" };
    output::note(format_args!("stopped by {limit}{more}{remedy}"));
}

/// A file with `expect` is a test, which a different count fails.
pub fn report_mismatches(mismatches: &[String], note: impl Fn(String)) -> Exit {
    mismatches.iter().for_each(|mismatch| note(format!("mismatch: {mismatch}")));
    if mismatches.is_empty() { Exit::Finished } else { Exit::No }
}
