//! Reads a saved optimum.

use super::answer_json::{PlacementIn, Whole, parse};
use super::suggest::named;
use crate::model::{Answer, Error, Objective, OptimumClaim};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub(crate) const VERSION: u64 = 1;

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
