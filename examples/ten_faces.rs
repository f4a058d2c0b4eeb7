//! Finds ten faces of the Soma cube that share no facelet: `cargo run --release --example ten_faces`.

use tenfold::{Error, Ink, Model, Solver, Uniqueness};

fn main() -> Result<(), Error> {
    let soma = Model::builtin("soma")?.puzzle;
    let solver = Solver::new();
    println!("{}", solver.faces(&soma, Uniqueness::FixedPose)?.draw(Ink::Plain));

    for &reading in Uniqueness::ALL {
        let best = solver.faces(&soma, reading)?;
        println!("{:10}  {:2} faces, {:?}", reading.name(), best.faces.len(), best.status);
    }
    Ok(())
}
