//! Optima as JSON.

use super::answer_json::{PlacementIn, PlacementOut, Whole, parse};
use super::suggest::named;
use crate::model::{Answer, Error, Evidence, Limit, Objective, Optimum, OptimumClaim, Status};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

#[derive(Serialize)]
struct OptimumOut<'a> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<[&'static str; 1]>,
    value: Option<i128>,
    bound: Option<i128>,
    objective: &'static str,
    evidence: &'static str,
    method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placements: Option<Vec<PlacementOut<'a>>>,
    version: u64,
}

impl Evidence {
    /// The name that JSON uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Search => "search",
            Self::Backend => "backend",
        }
    }
}

impl Optimum<Answer> {
    /// What a limit left unsettled: the `optimum`, or only its `proof`.
    pub fn open(&self) -> Option<&'static str> {
        matches!(self.status, Status::Stopped(_)).then_some(if self.value == self.bound {
            "proof"
        } else {
            "optimum"
        })
    }

    /// One line of JSON, as `tenfold optimize --json` prints it. [`OptimumClaim::from_json`] reads it.
    pub fn to_json(&self, objective: Objective) -> String {
        let (status, limit) = match self.status {
            Status::Optimal => ("optimal", None),
            Status::Infeasible => ("infeasible", None),
            Status::Stopped(Limit::Time) => ("stopped", Some("time")),
            Status::Stopped(Limit::Interrupt) => ("stopped", Some("interrupt")),
            Status::Stopped(_) => ("stopped", Some("other")),
        };
        let (options, placements) = match &self.solution {
            Some(Answer::Options(options)) => (Some(options.as_slice()), None),
            Some(Answer::Placements(placements)) => (None, Some(placements.iter().map(Into::into).collect())),
            None => (None, None),
        };
        let optimum = OptimumOut {
            status,
            limit,
            open: self.open().map(|claim| [claim]),
            value: self.value,
            bound: self.bound,
            objective: objective.name(),
            evidence: self.evidence.name(),
            method: self.method.name(),
            options,
            placements,
            version: VERSION,
        };
        serde_json::to_string(&optimum).expect("numbers and strings always serialise")
    }
}

/// Other keys are left to [`Remarks`](super::Remarks).
#[derive(Deserialize)]
#[serde(expecting = "an object with `status`, `value` and a solution")]
struct OptimumIn<Number> {
    status: Option<StatusIn>,
    value: Option<Number>,
    bound: Option<Number>,
    objective: Option<ObjectiveIn>,
    options: Option<Vec<Whole<usize>>>,
    placements: Option<Vec<PlacementIn>>,
    version: Option<u64>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum StatusIn {
    Optimal,
    Infeasible,
    Stopped,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct ObjectiveIn(Objective);

impl TryFrom<String> for ObjectiveIn {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        named(Objective::ALL, Objective::name, "objective", &name).map(Self)
    }
}

impl OptimumClaim {
    /// Reads what `tenfold optimize --json` printed.
    ///
    /// # Errors
    /// If it is not such an object, or is of a later version.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        // Only the first way reads numbers beyond 64 bits, and only the second reads `9.0`.
        Self::read::<i128>(text).or_else(|_| Self::read::<Whole<i128>>(text))
    }

    fn read<Number: DeserializeOwned + Into<i128>>(text: &str) -> Result<Self, Error> {
        let OptimumIn::<Number> { status, value, bound, objective, options, placements, version } =
            parse(text)?;
        let fault =
            |message: &str, remedy: &str| Err(Error::input(message, remedy).at_part(text, text.trim_start()));
        if version.is_some_and(|version| version > VERSION) {
            return fault("the answer is of a later version than this program reads", "update Tenfold");
        }
        let solution = match (options, placements) {
            (Some(_), Some(_)) => {
                return fault("the answer has both `options` and `placements`", "keep one of them");
            }
            (Some(options), None) => Some(Answer::Options(options.iter().map(|one| one.0).collect())),
            (None, list) => list.map(|list| Answer::Placements(list.into_iter().map(|one| one.0).collect())),
        };
        Ok(Self {
            objective: objective.map(|objective| objective.0),
            solution,
            value: value.map(Into::into),
            bound: bound.map(Into::into),
            optimal: status == Some(StatusIn::Optimal),
            infeasible: status == Some(StatusIn::Infeasible),
        })
    }
}
