//! `tenfold check`, when the answer is a proof.

use crate::check::Verdict;
use crate::claims::Claims;
use crate::count::{self, Count};
use crate::optimize;
use serde_json::{Map, json};
use std::io::Read;
use tenfold::{Counts, Error, Model, Proved, ShardResult, Solver, UpTo};

/// Adds to `mismatches` whatever the proof refutes of the model's `expect`.
pub fn check(
    solver: &Solver,
    model: &Model,
    proof: impl Read,
    mismatches: &mut Vec<String>,
) -> Result<Verdict, Error> {
    let expected = model.expected();
    Ok(match solver.check_proof(&model.puzzle, proof)? {
        Ok(Proved::Counts(counts)) => {
            mismatches.extend(expected.mismatches(&counts));
            counted(counts)
        }
        Ok(Proved::Optimum { objective, best, .. }) => {
            let found = u8::from(best.is_some()).into();
            mismatches.extend(expected.mismatches_of_listing(UpTo::None, &found, best.is_none()));
            optimize::proved(objective, best.map(|(_, value)| value))
        }
        Ok(Proved::Faces(proved)) => {
            mismatches.extend(expected.mismatches_of_listing(
                UpTo::Rotation,
                &proved.assemblies.into(),
                false,
            ));
            crate::faces::proved(&proved)
        }
        Ok(Proved::Shard(result)) => shard(&result, model),
        Ok(_) => Verdict::Invalid("this kind of proof cannot be shown".into()),
        Err(flaw) => Verdict::Invalid(flaw.to_string()),
    })
}

fn counted(counts: Counts) -> Verdict {
    let (mut details, mut claims) = (Map::from_iter([("proof".into(), json!("count"))]), Claims::default());
    for Count { key, value, .. } in count::all(counts) {
        claims = claims.checked(key, format!("{} {value}", key.replace('_', " ")));
        details.insert(key.into(), json!(value.to_string()));
    }
    Verdict::valid("a proof of the count", details, claims)
}

/// Its JSON is a shard's result too, which `merge` takes.
fn shard(result: &ShardResult, model: &Model) -> Verdict {
    let mut details = Map::from_iter([("proof".into(), json!("shard"))]);
    details.extend(count::shard_json(result, model));
    let claims =
        Claims::default().checked("shard", "its part of the count; with `--json` this prints it for `merge`");
    Verdict::valid(&format!("a proof of shard {}", result.shard()), details, claims)
}
