//! `tenfold export`, as a user runs it.

use std::fs;
use std::path::Path;
use std::process::Command;

const MATRIX: &str = "a b\na\nb\na b\n";

/// The exit code and standard error. Standard output is always empty.
fn export(folder: &Path, line: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tenfold"));
    let run = command.arg("export").args(line.split(' ')).current_dir(folder).output().unwrap();
    assert!(run.stdout.is_empty());
    (run.status.code().unwrap(), String::from_utf8(run.stderr).unwrap())
}

#[test]
fn every_format_is_written_in_silence() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "s.dlx",
        "s.LP",
        "s.Mps",
        "s.opb",
        "s.toml",
        "s.xmpuzzle",
        "s.svg",
        "s.glb",
        "s.html",
        "s.STL",
        "s.3mf",
    ] {
        assert_eq!(export(folder.path(), &format!("soma {name} --json")), (0, String::new()));
        assert!(fs::metadata(folder.path().join(name)).unwrap().len() > 100);
    }
    assert_eq!(export(folder.path(), "s.dlx s.LP --objective most-pieces").0, 0);
    assert!(fs::read_to_string(folder.path().join("s.LP")).unwrap().contains("\nMaximize\n"));
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["m.dlx", "old.toml"].map(|name| folder.path().join(name));
    files.iter().for_each(|file| fs::write(file, MATRIX).unwrap());
    fs::create_dir(folder.path().join("folder.lp")).unwrap();
    let lines =
        ["m.txt", "m", "old.toml", "./m.dlx", "absent/m.lp", "folder.lp", "n.dlx --objective most-cells"];
    let refusals = lines.map(|line| {
        let (code, stderr) = export(folder.path(), &format!("m.dlx {line}"));
        assert_eq!(code, 2);
        stderr
    });
    insta::assert_snapshot!(refusals.concat());
    assert!(files.iter().all(|file| fs::read_to_string(file).unwrap() == MATRIX));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
#[cfg(unix)]
fn permissions_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
    fs::write(path("old.lp"), "").unwrap();
    assert_eq!(export(folder.path(), "soma new.lp").0, 0);
    assert_eq!(mode("new.lp"), mode("old.lp"));

    fs::set_permissions(path("old.lp"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("old.lp", path("link.lp")).unwrap();
    assert_eq!(export(folder.path(), "soma link.lp").0, 0);
    assert!(path("link.lp").is_symlink() && mode("old.lp") == 0o640);
    assert_eq!(fs::read(path("old.lp")).unwrap(), fs::read(path("new.lp")).unwrap());
}

#[test]
fn options_choose_the_solutions() {
    let folder = tempfile::tempdir().unwrap();
    for (options, count) in
        [("--all", 12), ("--all --up-to none", 36), ("--all --up-to symmetry", 9), ("--limit 5", 5)]
    {
        assert_eq!(export(folder.path(), &format!("dominoes-4x4 d.svg --threads 2 {options}")).0, 0);
        assert_eq!(
            fs::read_to_string(folder.path().join("d.svg")).unwrap().matches(">Solution ").count(),
            count
        );
    }
}

#[test]
fn a_drawing_that_is_cut_short_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str, options: &str| {
        assert_eq!(export(folder.path(), &format!("{options} {name}")).0, 0);
        String::from_utf8_lossy(&fs::read(folder.path().join(name)).unwrap()).into_owned()
    };
    for name in ["d.svg", "d.glb", "d.html"] {
        assert!(written(name, "dominoes-4x4 --limit 5").contains("the first 5 solutions"), "{name}");
        assert!(!written(name, "dominoes-4x4 --limit 13").contains("the first 1"), "{name}");
    }
    assert!(written("d.html", "dominoes-4x4").contains("\"of 12\""));
    assert!(written("d.html", "soma --up-to none").contains("\"of the first 1,000\""));
}

#[test]
fn lengths_take_units() {
    let folder = tempfile::tempdir().unwrap();
    let stl = |options: &str| {
        assert_eq!(export(folder.path(), &format!("soma s.stl {options}")), (0, String::new()));
        fs::read(folder.path().join("s.stl")).unwrap()
    };
    assert!(
        stl("--cell 2cm") == stl("--cell 20 --clearance 0.2MM") && stl("--cell 1in") == stl("--cell 25.4mm")
    );
    assert!(stl("--cell 2cm") != stl("--cell 1in") && stl("--cell 2cm") != stl("--clearance 0.3"));
}

#[test]
fn nets_and_life_are_told_from_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let figure = "ooo\nooo\nooo\n\n".repeat(3);
    for (text, options, sign) in [
        (" .\n....\n .\n", "", "A top to "),
        (" .\n####\n .\n", " --as life", "Cycle 0: 4 active"),
        (".#.\n..#\n###\n", " --dimensions 3", "Cycle 6: 112 active"),
        (".#.\n..#\n###\n", "", "Cycle 6: 5 active"),
        (".O.\n..O\nOOO\n", "", "Cycle 6: 5 active"),
        ("x = 3, y = 1\n3o!\n", "", "Cycle 6: 3 active"),
        (&figure, "", "z = 2"),
        (MATRIX, "", ": a"),
    ] {
        fs::write(folder.path().join("file"), text).unwrap();
        assert_eq!(export(folder.path(), &format!("file out.svg{options}")).0, 0, "{text}");
        assert!(fs::read_to_string(folder.path().join("out.svg")).unwrap().contains(sign), "{text}");
    }
    for line in
        ["monkey-map n.html", "two-boxes n.svg --box 1x2x3", "glider g.html --dimensions 4 --cycles 2"]
    {
        assert_eq!(export(folder.path(), line), (0, String::new()));
    }
}

#[test]
fn a_drawing_that_cannot_be_made_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("none"), "a b\na\n").unwrap();
    fs::write(folder.path().join("bent"), ".\n.....\n").unwrap();
    let lines = [
        "none o.svg",
        "bent o.svg",
        "tetris-cube o.html --all --time-limit 0",
        "none o.glb",
        "snake o.stl",
        "glider o.glb",
        "monkey-map o.dlx",
        "two-boxes o.svg",
        "soma o.svg --cell 10",
        "soma o.stl --limit 2",
        "soma o.stl --cell 0",
        "soma o.3mf --clearance 6mm",
        "soma o.svg --cycles 3",
        "glider o.svg --as net --rule B3/S2",
    ];
    let told = lines.map(|line| {
        let (code, stderr) = export(folder.path(), line);
        format!("$ {line}\n{stderr}exit {code}\n")
    });
    insta::assert_snapshot!(told.concat());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
