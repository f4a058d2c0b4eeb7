//! Packs a rucksack by integer programming: `cargo run --example knapsack`.

use tenfold::{Error, Program, Sense, Solver};

const CAPACITY_IN_GRAMS: i64 = 5_000;

/// The name, weight in grams, worth and stock of each thing.
const THINGS: [(&str, i64, i64, i64); 6] = [
    ("tent", 2_100, 90, 1),
    ("stove", 700, 35, 1),
    ("water", 1_000, 48, 3),
    ("bread", 450, 20, 4),
    ("map", 80, 30, 1),
    ("Soma cube", 160, 10, 2),
];

fn main() -> Result<(), Error> {
    let mut program = Program::new(Sense::Maximise);
    let mut weights = Vec::new();
    for (_, grams, worth, stock) in THINGS {
        weights.push((program.variable(0..=stock, worth)?, grams));
    }
    program.row(weights, ..=CAPACITY_IN_GRAMS)?;

    let best = Solver::new().optimize_program(&program)?;
    if let (Some(counts), Some(worth)) = (best.solution, best.value) {
        for (count, (name, ..)) in counts.iter().zip(THINGS).filter(|&(&count, _)| count > 0) {
            println!("{count} x {name}");
        }
        println!("worth {worth}: {:?}, evidence: {:?}", best.status, best.evidence);
    }
    println!("{} loads fit in all", program.solutions().count());
    Ok(())
}
