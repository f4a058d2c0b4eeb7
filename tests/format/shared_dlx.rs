//! Other people's matrices, which stay outside the repository.

use std::path::{Path, PathBuf};
use tenfold::{Model, Solver, UpTo};

fn data(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(folder)
}

fn count(path: &Path) -> Option<u64> {
    let puzzle = Model::read(path).ok()?.puzzle;
    Some(Solver::new().count_up_to(&puzzle, UpTo::None).unwrap().complete().unwrap().try_into().unwrap())
}

fn assert_bench_counts(counts: &[(&str, u64)]) {
    for &(name, expected) in counts {
        assert_eq!(count(&data("bench").join(format!("{name}.dlx"))), Some(expected), "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn corner_cases() {
    let files: Vec<_> = data("dlx").read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    assert!(files.len() >= 30);
    for path in files {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let expected = match name.trim_start_matches("own-") {
            faulty if faulty.starts_with("err-") => None,
            "no-options" => None,
            "item-with-no-option" | "uncoloured-twice" => Some(0),
            "blank-and-comments" | "zero-to-one-primary" | "duplicate-option" => Some(2),
            "colours" | "all-optional" | "ext-cost" => Some(2),
            "multiplicity" => Some(10),
            "xcover-langford8" => Some(150),
            "xcover-dodecahedron" => Some(300),
            _ => Some(1),
        };
        assert_eq!(count(&path), expected, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn small_benchmarks() {
    assert_bench_counts(&[
        ("soma", 11520),
        ("scott", 520),
        ("pento6x10", 9356),
        ("queens14", 365_596),
        ("langford12", 108_144),
        ("bell12", 4_213_597),
        ("domino8x8", 12_988_816),
        ("edge6x6", 24),
        ("words4x4", 72),
        ("tetro2-5x8", 3106),
        ("qdom8", 4860),
        ("partridge6", 0),
    ]);
}

#[test]
#[ignore = "needs ../shared"]
fn large_benchmarks() {
    assert_bench_counts(&[
        ("pento3x4x5-sym", 3940),
        ("tetris", 9839),
        ("bedlam", 19186),
        ("y15x15", 1696),
        ("y5x5x5", 60672),
        ("macmahon4x6", 106_624),
    ]);
}
