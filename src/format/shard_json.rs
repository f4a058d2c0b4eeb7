//! The result of a shard as JSON.

use super::answer_json::DisassemblyIn;
use super::encoding;
use crate::model::fingerprint::Fingerprint;
use crate::model::{Counts, Error, LevelCounts, Limit, ShardResult, ShardSums, UpTo};
use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::io::Read;

const FORMAT: &str = "tenfold shard";
const VERSION: u64 = 3;
const REMEDY: &str = "give what `tenfold count --shard I/N` printed";

/// [`ShardResult::read`] takes the JSON back, in this and every later version.
impl Serialize for ShardResult {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.to_object().serialize(out)
    }
}

impl ShardResult {
    /// The results in a stream: any number of JSON objects, in which unknown keys are ignored.
    ///
    /// # Errors
    /// If the stream fails, or holds anything else. An object that has been changed is refused too.
    pub fn read(source: impl Read) -> Result<Vec<Self>, Error> {
        let bytes = encoding::read_all(source)?;
        let decoded = encoding::decode(&bytes, &mut Vec::new())?;
        let text = encoding::tidy(&decoded);
        let (mut objects, mut results) =
            (serde_json::Deserializer::from_str(&text).into_iter::<Value>(), Vec::new());
        loop {
            let start = text.len() - text[objects.byte_offset()..].trim_ascii_start().len();
            let result = match objects.next() {
                None => return Ok(results),
                Some(Ok(object)) => Self::from_object(&object),
                Some(Err(error)) if error.is_eof() => {
                    Err(Error::input("the shard's result breaks off", "run that shard again"))
                }
                Some(Err(_)) => Err(Error::input("this is no result of a shard, or a damaged one", REMEDY)),
            };
            results.push(result.map_err(|error| error.at(&text, start))?);
        }
    }

    fn to_object(&self) -> Value {
        // It is of the first version that can hold it: the second added the symmetries, and the third the levels.
        let version = if self.levels.is_some() { VERSION } else { 1 + u64::from(self.symmetries.is_some()) };
        let mut object = json!({ "format": FORMAT, "version": version, "status": "complete" });
        object["puzzle"] = hex(&self.puzzle).into();
        if let Some(symmetries) = &self.symmetries {
            object["symmetries"] = hex(symmetries).into();
        }
        object["shard"] = self.shard.to_string().into();
        object["orders"] = json!(self.orders);
        match &self.found {
            Ok(ShardSums { split, sums }) => {
                object["split"] = hex(split).into();
                object["sums"] = sums.iter().map(ToString::to_string).collect();
            }
            Err(limit) => (object["status"], object["limit"]) = ("stopped".into(), limit.name().into()),
        }
        if let Some((up_to, levels)) = &self.levels {
            let row = |(level, counts): (usize, &Counts)| {
                (level.to_string(), counts.all().map(ToString::to_string).collect::<Value>())
            };
            (object["up_to"], object["levels"]) = (up_to.name().into(), levels.rows().map(row).collect());
            object["hardest"] = json!(levels.hardest);
        }
        let claim = |is_so: bool| if is_so && self.found.is_ok() { json!(["shard"]) } else { json!([]) };
        (object["checked"], object["not_checked"]) = (claim(self.is_checked), claim(!self.is_checked));
        object["checksum"] = hex(&Sha256::digest(object.to_string())[..8]).into();
        object
    }

    fn from_object(object: &Value) -> Result<Self, Error> {
        match (object["format"].as_str(), object["version"].as_u64()) {
            (Some(FORMAT), Some(version)) if version > VERSION => Err(Error::input(
                format!("the shard's result is of version {version}"),
                "merge it with a later Tenfold",
            )),
            (Some(FORMAT), _) => {
                let is_unchanged = |result: &Self| {
                    result
                        .to_object()
                        .as_object()
                        .into_iter()
                        .flatten()
                        .all(|(key, value)| object[key] == *value)
                };
                let result = Self::from_keys(object).filter(is_unchanged);
                result.ok_or_else(|| {
                    Error::input("the shard's result is damaged, or has been changed", "run that shard again")
                })
            }
            _ if object["status"] == "stopped" => {
                Err(Error::input("the shard is unfinished", "run it again"))
            }
            _ => Err(Error::input("this is no result of a shard", REMEDY)),
        }
    }

    fn from_keys(object: &Value) -> Option<Self> {
        let order = |order: &Value| usize::try_from(order.as_u64()?).ok().filter(|&order| order > 0);
        let orders: Vec<usize> = object["orders"].as_array()?.iter().map(order).collect::<Option<_>>()?;
        let found = match Limit::ALL.iter().find(|limit| object["limit"] == limit.name()) {
            Some(&limit) => Err(limit),
            None => {
                let sums = object["sums"]
                    .as_array()
                    .filter(|sums| sums.len() == orders.len() && !sums.is_empty())?;
                let sums = sums.iter().map(|sum| sum.as_str()?.parse().ok()).collect::<Option<_>>()?;
                Ok(ShardSums { split: unhex(&object["split"])?, sums })
            }
        };
        let (shard, is_checked) = (object["shard"].as_str()?.parse().ok()?, object["checked"][0] == "shard");
        let symmetries = unhex(&object["symmetries"]);
        let levels = if object["levels"].is_null() { None } else { Some(levels(object)?) };
        Some(Self { shard, puzzle: unhex(&object["puzzle"])?, symmetries, orders, found, levels, is_checked })
    }
}

fn levels(object: &Value) -> Option<(UpTo, LevelCounts)> {
    let up_to = [UpTo::None, UpTo::Rotation, UpTo::Symmetry]
        .into_iter()
        .find(|up_to| object["up_to"] == up_to.name())?;
    let row = |(level, counts): (&String, &Value)| {
        let count = |index: usize| counts[index].as_str()?.parse::<BigUint>().ok();
        Some((level.parse().ok()?, Counts::of_three([count(0)?, count(1)?, count(2)?])))
    };
    let rows: Vec<_> = object["levels"].as_object()?.iter().map(row).collect::<Option<_>>()?;
    let hardest = Option::<DisassemblyIn>::deserialize(&object["hardest"]).ok()?.map(Into::into);
    Some((up_to, LevelCounts { hardest, ..LevelCounts::new(rows) }))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn unhex(text: &Value) -> Option<Fingerprint> {
    let digits = text.as_str()?.chars().map(|digit| digit.to_digit(16)).tuples();
    digits.map(|(high, low)| Some((high? * 16 + low?) as u8)).collect::<Option<Vec<_>>>()?.try_into().ok()
}
