//! What `tenfold count` adds for a snake cube.

use tenfold::report::LoopCensus;
use tenfold::{BigUint, Counts};

pub fn table(census: &LoopCensus) -> String {
    let name = |loops| match loops {
        0 if census.single_snakes.is_some() => "one snake, no loop".to_owned(),
        0 => "no loop".to_owned(),
        1 => "with 1 loop".to_owned(),
        _ => format!("with {loops} loops"),
    };
    let width = census.matching.raw.to_string().len().max("raw".len());
    let line = |name: &str, raw: &str, rotation: &str, symmetry: &str| {
        format!("{name:19}  {raw:>width$}  {rotation:>14}  {symmetry:>14}\n")
    };
    let text = |count: &Option<BigUint>| count.as_ref().map(BigUint::to_string).unwrap_or_default();
    let row = |name: &str, counts: &Counts| {
        line(name, &counts.raw.to_string(), &text(&counts.up_to_rotation), &text(&counts.up_to_symmetry))
    };
    let mut table = line("", "raw", "up to rotation", "up to symmetry");
    table += &row("matching assemblies", &census.matching);
    table.extend(census.by_loops.iter().enumerate().map(|(loops, counts)| row(&name(loops), counts)));
    table + "\nThese take the cube apart: legal turns may not reach them."
}
