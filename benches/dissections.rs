//! Cuts the cubes of Chen, Wang, Song and Bickel (2022) on one thread, and prints a Markdown table of our levels beside theirs.
//!
//! Arguments such as `5x5x5:4` choose rows, or parts of their names do. `SECONDS` is the time for each, and `SEED` the seed.
//! If `BURRTXT` is the path of BurrTools' `burrTxt`, it has to agree with each level. The cubes are kept in `target/tmp`.

use itertools::{Itertools, iproduct};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const TENFOLD: &str = env!("CARGO_BIN_EXE_tenfold");
/// For edges of 4 to 6 cells, and 3 to 6 pieces.
const PUBLISHED: [[usize; 4]; 3] = [[8, 6, 8, 5], [11, 16, 14, 13], [15, 20, 27, 17]];

/// Each level that is reached, and after how many seconds.
fn search(cube: &str, pieces: usize, model: &Path) -> Vec<(usize, f64)> {
    let setting = |name, default: &str| std::env::var(name).unwrap_or(default.into());
    let start = Instant::now();
    let mut run = Command::new(TENFOLD)
        .args(["generate", "dissection", "--box", cube, "--pieces", &pieces.to_string(), "--threads", "1"])
        .args(["--time-limit", &setting("SECONDS", "120"), "--seed", &setting("SEED", "0")])
        .stdout(File::create(model).expect("the model can be written"))
        .stderr(Stdio::piped())
        .spawn()
        .expect("the program starts");
    let lines = BufReader::new(run.stderr.take().expect("it is piped")).lines().map_while(Result::ok);
    let levels = lines.filter_map(|line| line.strip_prefix("best so far: level ")?.parse().ok());
    let reached = levels.map(|level| (level, start.elapsed().as_secs_f64())).collect();
    run.wait().expect("the program ends");
    reached
}

/// The first number of the level string of each solution that BurrTools finds.
fn levels_by_peer(peer: &str, model: &Path) -> Vec<usize> {
    let puzzle = model.with_extension("xmpuzzle");
    assert!(
        Command::new(TENFOLD).arg("export").args([model, &puzzle]).status().is_ok_and(|end| end.success())
    );
    let output = Command::new(peer).args(["-d", "-r"]).arg(puzzle).output().expect("the peer starts");
    let text = String::from_utf8_lossy(&output.stdout);
    text.lines().filter_map(|line| line.strip_prefix("level: ")?.split('.').next()?.parse().ok()).collect()
}

fn main() {
    let only = std::env::args().skip(1).filter(|argument| argument != "--bench").collect_vec();
    println!("| Cube | Pieces | Published level | Matched after, s | Our level | Found after, s |");
    println!("|---|{}", "--:|".repeat(5));
    for (edge, pieces) in iproduct!(4..=6, 3..=6) {
        let (cube, published) = (format!("{edge}x{edge}x{edge}"), PUBLISHED[edge - 4][pieces - 3]);
        if !only.is_empty() && !only.iter().any(|part| format!("{cube}:{pieces}").contains(part)) {
            continue;
        }
        let model = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{cube}-{pieces}.toml"));
        let reached = search(&cube, pieces, &model);
        let &(level, found) = reached.last().expect("a dissection is found");
        if let Ok(peer) = std::env::var("BURRTXT") {
            assert_eq!(levels_by_peer(&peer, &model), [level], "{}", model.display());
        }
        let matched = reached.iter().find(|step| step.0 >= published);
        let matched = matched.map_or("-".into(), |step| format!("{:.1}", step.1));
        println!("| {cube} | {pieces} | {published} | {matched} | {level} | {found:.1} |");
    }
}
