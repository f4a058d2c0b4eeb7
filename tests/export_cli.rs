//! `tenfold export`, as a user runs it.
#![cfg(feature = "cli")]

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
    for name in ["s.dlx", "s.LP", "s.Mps", "s.opb", "s.toml", "s.xmpuzzle"] {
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
