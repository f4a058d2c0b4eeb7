//! Why there is no solution.

use crate::format::{InputFormat, Model};
use crate::model::reason::{Argument, Reason, Share, Span, Totals};
use crate::model::{Error, Puzzle};
use crate::run::Solver;
use crate::view::Ink;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// What can be said about a lack of solutions. The default says nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Explanation {
    /// A simple reason, if one was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The pieces may not be turned over, and the reason does not say so.
    #[serde(skip)]
    adds_one_sided: bool,
}

impl Explanation {
    pub(super) fn new(puzzle: &Puzzle, reason: Option<Reason>) -> Self {
        let is_one_sided = matches!(puzzle, Puzzle::Packing(packing) if packing.is_one_sided());
        Self {
            adds_one_sided: is_one_sided && !reason.as_ref().is_some_and(|reason| reason.one_sided),
            reason,
        }
    }

    /// A Sudoku gets no reason, which would speak of items that its author never wrote.
    pub(super) fn of(model: &Model, reason: Option<Reason>) -> Self {
        Self::new(&model.puzzle, reason.filter(|_| model.format != InputFormat::Sudoku))
    }

    pub(super) fn find(solver: &Solver, model: &Model) -> Result<Self, Error> {
        let is_wanted = model.format != InputFormat::Sudoku;
        Ok(Self::of(model, is_wanted.then(|| solver.explain(&model.puzzle)).transpose()?.flatten()))
    }

    /// The words on one line, if there are any.
    pub fn line(&self) -> Option<String> {
        self.with_rule(self.reason.as_ref().map(Reason::to_string), " ")
    }

    /// The words and their drawing, if there are any, with no newline at the end.
    pub fn draw(&self, puzzle: &Puzzle, ink: Ink) -> Option<String> {
        self.with_rule(
            self.reason.as_ref().map(|reason| reason.draw(puzzle, ink).trim_end().to_owned()),
            "\n",
        )
    }

    fn with_rule(&self, words: Option<String>, gap: &str) -> Option<String> {
        let rule = self.adds_one_sided.then(|| "The pieces may not be turned over.".to_owned());
        words.into_iter().chain(rule).reduce(|words, rule| words + gap + &rule)
    }
}

/// The argument's `kind`, its `text`, and its numbers.
impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (kind, details, totals) = match &self.argument {
            Argument::Volume { totals, .. } => ("volume", vec![], Some(totals)),
            Argument::Misfit { piece } => ("piece", vec![("piece", json!(piece))], None),
            Argument::Uncovered { cell } => ("cell", vec![("cell", json!(cell))], None),
            Argument::Colouring { weights, shares, totals } => {
                let weights = weights.iter().map(|(cell, weight)| json!({ "cell": cell, "weight": weight }));
                let details =
                    vec![("weights", weights.collect()), ("pieces", shares.iter().map(share).collect())];
                ("colouring", details, Some(totals))
            }
            Argument::Scarce { item, options, needed } => (
                "item",
                vec![("item", json!(item)), ("options", json!(options)), ("uses", json!(needed))],
                None,
            ),
            Argument::Weighting { weights, totals } => {
                let weights = weights.iter().map(|(item, weight)| json!({ "item": item, "weight": weight }));
                ("weighting", vec![("weights", weights.collect())], Some(totals))
            }
        };
        let mut object = json!({ "kind": kind, "text": self.to_string() });
        details.into_iter().for_each(|(key, value)| object[key] = value);
        if let Some(&Totals { needed, possible }) = totals {
            (object["needed"], object["possible"]) = (range(needed), span(possible));
        }
        object.serialize(out)
    }
}

fn share(share: &Share) -> Value {
    json!({ "piece": share.piece, "copies": range(share.copies), "covers": span(share.covers) })
}

fn range((min, max): (i64, i64)) -> Value {
    json!({ "min": min, "max": max })
}

fn span(span: Span) -> Value {
    json!({ "min": span.least, "max": span.most, "step": span.step })
}
