//! Reads a saved optimum.

use super::answer_json::{PlacementIn, VariablesIn, Whole, parse};
use super::suggest::named;
use crate::model::{Answer, Decimal, Error, Objective, OptimumClaim};
use serde::Deserialize;
use serde_json::value::RawValue;

pub(crate) const VERSION: u64 = 1;

/// Other keys are left to [`Remarks`](super::Remarks).
#[derive(Deserialize)]
#[serde(expecting = "an object with `status`, `value` and a solution")]
struct OptimumIn {
    status: Option<StatusIn>,
    value: Option<NumberIn>,
    bound: Option<NumberIn>,
    objective: Option<ObjectiveIn>,
    options: Option<Vec<Whole<usize>>>,
    placements: Option<Vec<PlacementIn>>,
    variables: Option<VariablesIn>,
    ray: Option<VariablesIn>,
    version: Option<u64>,
}

/// A number or a string, read digit by digit.
#[derive(Deserialize)]
#[serde(try_from = "Box<RawValue>")]
struct NumberIn(Decimal);

impl TryFrom<Box<RawValue>> for NumberIn {
    type Error = String;

    fn try_from(text: Box<RawValue>) -> Result<Self, String> {
        text.get().trim_matches('"').parse().map(Self).map_err(|error: Error| error.message().to_owned())
    }
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum StatusIn {
    Optimal,
    Infeasible,
    Unbounded,
    Stopped,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct ObjectiveIn(Objective);

impl TryFrom<String> for ObjectiveIn {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        named(&[Objective::ALL, &[Objective::Stated]].concat(), Objective::name, "objective", &name).map(Self)
    }
}

impl OptimumClaim {
    /// Reads what `tenfold optimize --json` printed.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let OptimumIn { status, value, bound, objective, options, placements, variables, ray, version } =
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
            solution: solution.or(variables.map(|variables| variables.0)),
            value: value.map(|value| value.0),
            bound: bound.map(|bound| bound.0),
            unbounded: status == Some(StatusIn::Unbounded),
            ray: ray.map(|ray| ray.0),
            optimal: status == Some(StatusIn::Optimal),
            infeasible: status == Some(StatusIn::Infeasible),
        })
    }
}
