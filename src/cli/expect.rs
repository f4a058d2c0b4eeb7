//! A file with `expect` is a test, which a different count fails.

use crate::batch::Task;
use crate::exit::Exit;
use crate::output;

/// Prints the mismatches, and gives the exit code that they call for.
pub fn report(mismatches: &[String]) -> Exit {
    mismatches.iter().for_each(|mismatch| output::note(format_args!("mismatch: {mismatch}")));
    exit(mismatches)
}

/// As [`report`], after the results so far and with the puzzle's label.
pub fn report_for(task: &Task, mismatches: &[String]) -> Exit {
    mismatches.iter().for_each(|mismatch| task.note(format_args!("mismatch: {mismatch}")));
    exit(mismatches)
}

fn exit(mismatches: &[String]) -> Exit {
    if mismatches.is_empty() { Exit::Finished } else { Exit::No }
}
