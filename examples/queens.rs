//! Builds the eight queens as an exact cover, prints one solution and counts them all.

use tenfold::{Cover, Error};

const SIZE: usize = 8;

fn main() -> Result<(), Error> {
    let mut cover = Cover::builder();
    let (mut ranks, mut files, mut rising, mut falling) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for line in 0..SIZE {
        ranks.push(cover.primary(format!("rank{line}"))?);
        files.push(cover.primary(format!("file{line}"))?);
    }
    // A diagonal may stay empty, so its item is secondary.
    for line in 0..2 * SIZE - 1 {
        rising.push(cover.secondary(format!("rising{line}"))?);
        falling.push(cover.secondary(format!("falling{line}"))?);
    }
    for square in 0..SIZE * SIZE {
        let (rank, file) = (square / SIZE, square % SIZE);
        cover.option([ranks[rank], files[file], rising[rank + file], falling[SIZE - 1 + rank - file]])?;
    }
    let cover = cover.build();

    for square in cover.solutions().next().unwrap_or_default() {
        let file = square % SIZE;
        println!("{}Q{}", ". ".repeat(file), " .".repeat(SIZE - 1 - file));
    }
    println!("{} solutions", cover.count());
    Ok(())
}
