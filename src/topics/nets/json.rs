//! Foldings and walks as JSON.

use crate::model::net::{Folding, Misfold, Transition, Walk, WalkLeg, WalkPosition};
use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::json;

impl Serialize for Folding {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let transition = |step: &Transition| {
            json!({
                "from": step.from,
                "from_edge": step.leaving.edge(),
                "to": step.to,
                "to_edge": step.facing.turned(2).edge(),
                "facing": step.facing.name(),
                "reversed": step.is_reversed(),
                "pair": step.seam,
            })
        };
        let pair = |step: &Transition| {
            json!([
                { "face": step.from, "edge": step.leaving.edge() },
                { "face": step.to, "edge": step.facing.turned(2).edge() },
            ])
        };
        json!({
            "folds": true,
            "box": self.size.sides(),
            "face_size": self.face_size,
            "faces": self.faces,
            "pairs": self.seams().map(pair).collect_vec(),
            "transitions": self.transitions.iter().map(transition).collect_vec(),
        })
        .serialize(out)
    }
}

impl Serialize for Misfold {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let fault = match self {
            Self::Collision(_) => "collision",
            Self::Apart(_) => "apart",
            Self::Torn(_) => "torn",
        };
        let squares = self.squares().map(|(row, column)| json!({ "row": row, "column": column }));
        json!({ "folds": false, "fault": fault, "squares": squares, "reason": self.to_string() })
            .serialize(out)
    }
}

/// The end of a walk and its password, and perhaps its start and its route.
#[derive(Serialize)]
pub(super) struct WalkKeys<'a> {
    #[serde(flatten)]
    end: WalkPosition,
    password: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<WalkPosition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<&'a [WalkLeg]>,
}

impl<'a> WalkKeys<'a> {
    pub fn new(Walk { start, route, end }: &'a Walk, has_route: bool) -> Self {
        let (start, route) = has_route.then_some((*start, &route[..])).unzip();
        Self { end: *end, password: end.password(), start, route }
    }
}

impl Serialize for Walk {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        WalkKeys::new(self, true).serialize(out)
    }
}
