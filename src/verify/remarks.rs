//! Checks what a saved answer says beside its main claims, or names it as not checked.

use crate::check::{Flaw, verdict};
use crate::format::{InputFormat, Model, Remarks};
use crate::model::{Answer, Puzzle, UpTo};
use crate::run::{Solutions, Solver};
use crate::solve::Settings;
use serde_json::Value;
use std::cell::OnceCell;

/// The search that a Sudoku's verdict is worth. It is counted in nodes, so that verdicts are repeatable.
const NODES: u64 = 200_000;

/// Judges the [`Remarks`] of any number of answers to one model.
pub struct RemarkChecker {
    puzzle: Puzzle,
    /// The model, if it is a Sudoku.
    sudoku: Option<Model>,
    /// Whether there is a second solution, if a short search settles that.
    has_several: OnceCell<Option<bool>>,
}

impl RemarkChecker {
    pub fn new(model: &Model) -> Self {
        let sudoku = (model.format == InputFormat::Sudoku).then(|| model.clone());
        Self { puzzle: model.puzzle.clone(), sudoku, has_several: OnceCell::new() }
    }

    /// Names each key, with whether it was checked. `solution` is that of the same answer, if it has one, and must
    /// have been accepted. The error is the first key that is false.
    pub fn check(&self, remarks: &Remarks, solution: Option<&Answer>) -> Result<Vec<(String, bool)>, Flaw> {
        if let (Some(status), Some(_)) = (&remarks.status, solution) {
            verdict::check_beside_solution("status", status)?;
        }
        let mut keys = Vec::new();
        if let Some(grid) = &remarks.grid {
            keys.push(("grid".to_owned(), solution.map_or(Ok(false), |solution| self.grid(grid, solution))?));
        }
        if let Some(stated) = &remarks.verdict {
            let word = stated.as_str().filter(|_| solution.is_some());
            keys.push(("verdict".to_owned(), word.map_or(Ok(false), |word| self.verdict(word))?));
        }
        for (key, stated) in &remarks.of_moves {
            let is_checked = match solution {
                Some(Answer::Disassembly(moved)) => {
                    verdict::check_beside_moves(key, stated.to_string().trim_matches('"'), moved)?
                }
                _ => false,
            };
            keys.push(((*key).to_owned(), is_checked));
        }
        // The checker reads `shows` only where pieces have sides to show.
        let has_sides = matches!(self.puzzle, Puzzle::Stack(_) | Puzzle::Snake(_));
        let unread = remarks.unread.iter().filter(|&key| !(has_sides && key == "placements.shows"));
        keys.extend(unread.map(|key| (key.clone(), false)));
        Ok(keys)
    }

    fn grid(&self, stated: &Value, solution: &Answer) -> Result<bool, Flaw> {
        let Some(filled) = self.sudoku.as_ref().and_then(|model| model.sudoku_grid(solution)) else {
            return Ok(false);
        };
        let are_words = !filled.chars().all(char::is_alphanumeric);
        let filled = verdict::symbols(&filled, are_words);
        let symbols = match stated {
            Value::String(text) => verdict::symbols(text, are_words),
            rows => verdict::symbols(&rows.to_string(), are_words),
        };
        // Another program's lists may spell the symbols in another way.
        if !stated.is_string() && symbols.len() != filled.len() {
            return Ok(false);
        }
        verdict::check_grid(&symbols, &filled).map(|()| true)
    }

    /// One solution confirms "fits", and two confirm "many". Only a proof of the count would confirm "unique".
    fn verdict(&self, word: &str) -> Result<bool, Flaw> {
        verdict::check_beside_solution("verdict", word)?;
        let is_sudoku = self.sudoku.is_some();
        let has_several = || *self.has_several.get_or_init(|| self.search());
        match word {
            "fits" => Ok(true),
            "unique" if is_sudoku && has_several() == Some(true) => {
                Err(Flaw::new("the `verdict` is `unique`, but there is a second solution"))
            }
            "many" if is_sudoku => match has_several() {
                Some(false) => {
                    Err(Flaw::new("the `verdict` is `many`, but a search finds no second solution"))
                }
                found => Ok(found.is_some()),
            },
            _ => Ok(false),
        }
    }

    /// The checker accepts each solution that this finds, and sees that they differ.
    fn search(&self) -> Option<bool> {
        let settings = Settings { threads: 1, node_limit: Some(NODES), ..Solver::new().start() };
        let solutions = Solutions::new(&self.puzzle, UpTo::None, &settings).ok()?;
        let found: Vec<Answer> = solutions.take(2).collect::<Result<_, _>>().ok()?;
        Some(matches!(&found[..], [first, second] if first != second))
    }
}
