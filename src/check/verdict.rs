//! What an answer says in words about its puzzle, held against the solution that it gives.

use super::flaw::{Flaw, require};
use crate::model::Disassembly;

/// Whether a word says that there is no solution.
fn denies_solutions(word: &str) -> bool {
    let words = word.trim().to_ascii_lowercase().replace(['-', '_'], " ");
    ["none", "no solution", "does not fit", "infeasible", "unsolvable", "unsat", "unsatisfiable"]
        .contains(&&*words)
}

/// Accepts a `status` or a `verdict` that may stand beside a solution.
pub fn check_beside_solution(key: &str, word: &str) -> Result<(), Flaw> {
    require!(!denies_solutions(word), "the `{key}` is `{word}`, but a solution is given");
    Ok(())
}

/// Accepts `comes_apart`, `level` or `level_string` if the moves bear it out, and says whether they show all of it.
///
/// That no fewer moves will do is plain only if there are no others than separations.
pub fn check_beside_moves(key: &str, stated: &str, moved: &Disassembly) -> Result<bool, Flaw> {
    let shown = match key {
        "level" => moved.level().to_string(),
        "level_string" => moved.level_string(),
        _ => true.to_string(),
    };
    require!(stated == shown, "`{key}` is {stated:.60}, but the moves give {shown}");
    Ok(shown == "true" || shown == "1")
}

/// The symbols of a Sudoku's cells, without whatever stands between them.
pub fn symbols(grid: &str, are_words: bool) -> Vec<String> {
    let words = grid.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    match are_words {
        true => words.map(str::to_uppercase).collect(),
        false => words.flat_map(str::chars).map(|letter| letter.to_uppercase().to_string()).collect(),
    }
}

/// Accepts a grid that is the one which the solution fills in.
pub fn check_grid(stated: &[String], filled: &[String]) -> Result<(), Flaw> {
    let (given, cells) = (stated.len(), filled.len());
    require!(given == cells, "the `grid` fills {given} cells, but the puzzle has {cells}");
    for (index, (stated, filled)) in stated.iter().zip(filled).enumerate() {
        let (row, column) = (index / cells.isqrt() + 1, index % cells.isqrt() + 1);
        require!(
            stated == filled,
            "the `grid` has {stated} in row {row}, column {column}, but the options put {filled} there"
        );
    }
    Ok(())
}
