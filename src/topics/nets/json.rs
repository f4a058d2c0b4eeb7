//! Foldings, walks and nets as JSON.

use crate::model::net::{Folding, Misfold, Net, NetFace, Transition, Walk, WalkLeg, WalkPosition, WalkWrap};
use itertools::Itertools;
use serde_json::{Value, json};

impl Folding {
    /// The object that `fold --json` prints.
    pub fn to_json(&self) -> Value {
        let face = |face: &NetFace| {
            let NetFace { row, column, origin, right, down, normal } = face;
            json!({
                "row": row, "column": column, "origin": origin, "right": right, "down": down, "normal": normal,
            })
        };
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
            "faces": self.faces.iter().map(face).collect_vec(),
            "pairs": self.seams().map(pair).collect_vec(),
            "transitions": self.transitions.iter().map(transition).collect_vec(),
        })
    }
}

impl Misfold {
    /// The object that `fold --json` prints.
    pub fn to_json(&self) -> Value {
        let fault = match self {
            Self::Collision(_) => "collision",
            Self::Apart(_) => "apart",
            Self::Torn(_) => "torn",
        };
        let squares = self.squares().map(|(row, column)| json!({ "row": row, "column": column }));
        json!({ "folds": false, "fault": fault, "squares": squares, "reason": self.to_string() })
    }
}

fn position(position: &WalkPosition) -> Value {
    json!({ "row": position.row, "column": position.column, "facing": position.facing.name() })
}

impl Walk {
    /// The end of the walk and its password.
    pub fn to_json(&self) -> Value {
        let mut end = position(&self.end);
        end["password"] = self.end.password().into();
        end
    }

    /// The same, with the start and the route.
    pub fn to_json_with_route(&self) -> Value {
        let wrap = |wrap: &WalkWrap| json!({ "step": wrap.step, "from": position(&wrap.from), "to": position(&wrap.to) });
        let leg = |leg: &WalkLeg| {
            json!({
                "from": position(&leg.from),
                "to": position(&leg.to),
                "steps": leg.steps.to_string(),
                "blocked": leg.blocked,
                "lap": leg.lap,
                "wraps": leg.wraps.iter().map(wrap).collect_vec(),
            })
        };
        let mut walk = self.to_json();
        walk["start"] = position(&self.start);
        walk["route"] = self.route.iter().map(leg).collect();
        walk
    }
}

impl Net {
    /// The line that `nets --list --json` prints.
    pub fn to_json(&self) -> Value {
        let mut net = json!({ "cells": self.cells });
        if let Some(family) = &self.family {
            net["family"] = family.as_str().into();
        }
        net
    }
}
