//! What `tenfold count` adds for a snake cube.

use serde_json::{Map, Value, json};
use tenfold::{BigUint, Counts, LoopCounts, Snake};

/// A snake cube's assemblies by their loops.
pub struct Census {
    pub counts: LoopCounts,
    /// Only with two heads is an assembly without loops a single snake.
    has_two_heads: bool,
}

fn columns(counts: &Counts) -> [(&'static str, String); 3] {
    let text = |count: &Option<BigUint>| count.as_ref().map(BigUint::to_string).unwrap_or_default();
    [
        ("raw", counts.raw.to_string()),
        ("up_to_rotation", text(&counts.up_to_rotation)),
        ("up_to_symmetry", text(&counts.up_to_symmetry)),
    ]
}

impl Census {
    pub fn new(snake: &Snake, counts: LoopCounts) -> Self {
        Self { counts, has_two_heads: snake.heads() == 2 }
    }

    pub fn add_to(&self, object: &mut Value) {
        let entries = |counts| columns(counts).map(|(key, count)| (key.to_owned(), Value::from(count)));
        object["matching"] = Map::from_iter(entries(&self.counts.matching)).into();
        if self.has_two_heads {
            object["single_snakes"] = Map::from_iter(entries(&self.counts.by_loops[0])).into();
        }
        let row = |(loops, counts)| {
            Map::from_iter([("loops".to_owned(), json!(loops))].into_iter().chain(entries(counts)))
        };
        object["by_loops"] = self.counts.by_loops.iter().enumerate().map(row).collect();
    }

    pub fn table(&self) -> String {
        let name = |loops| match loops {
            0 if self.has_two_heads => "one snake, no loop".to_owned(),
            0 => "no loop".to_owned(),
            1 => "with 1 loop".to_owned(),
            _ => format!("with {loops} loops"),
        };
        let width = self.counts.matching.raw.to_string().len().max("raw".len());
        let line = |name: &str, [raw, rotation, symmetry]: [String; 3]| {
            format!("{name:19}  {raw:>width$}  {rotation:>14}  {symmetry:>14}\n")
        };
        let row = |name: &str, counts| line(name, columns(counts).map(|(_, count)| count));
        let mut table = line("", columns(&self.counts.matching).map(|(key, _)| key.replace('_', " ")));
        table += &row("matching assemblies", &self.counts.matching);
        table
            .extend(self.counts.by_loops.iter().enumerate().map(|(loops, counts)| row(&name(loops), counts)));
        table + "\nThese take the cube apart: legal turns may not reach them."
    }
}
