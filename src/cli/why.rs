//! Tells the user why there is no solution.

use crate::batch::Task;
use crate::output;
use tenfold::{Error, InputFormat, Puzzle, Reason};

/// A simple reason, if there is one. A Sudoku's would speak of items that its author never wrote.
pub fn find(task: &Task) -> Result<Option<Reason>, Error> {
    if task.model.format == InputFormat::Sudoku { Ok(None) } else { task.solver.explain(&task.model.puzzle) }
}

/// Prints the reason on standard error, with its drawing if this is the only puzzle.
pub fn tell(task: &Task, reason: Option<&Reason>) {
    let puzzle = &task.model.puzzle;
    let mut words = reason.map(|reason| match task.label {
        Some(_) => reason.to_string(),
        None => reason.draw(puzzle, output::ink_for_notes()).trim_end().to_owned(),
    });
    let is_one_sided = matches!(puzzle, Puzzle::Packing(packing) if packing.is_one_sided());
    if is_one_sided && !words.as_ref().is_some_and(|words| words.contains("turned over")) {
        let gap = if task.label.is_some() { " " } else { "\n" };
        words =
            Some(words.map(|words| words + gap).unwrap_or_default() + "The pieces may not be turned over.");
    }
    if let Some(words) = words {
        task.note(words);
    }
}
