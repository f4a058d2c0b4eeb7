//! A reason for no solution as JSON.

use crate::model::reason::{Argument, Reason, Share, Span, Totals};
use serde_json::{Value, json};

impl Reason {
    /// One line of JSON: the argument's `kind`, its `text`, and its numbers.
    pub fn to_json(&self) -> String {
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
        object.to_string()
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
