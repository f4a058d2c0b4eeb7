//! What `fold`, `walk` and `nets` print.

use crate::support::command::Folder;

#[test]
fn results() {
    let folder =
        Folder::with(&[("strip", ".....\n.\n\n7R\n"), ("domino", "   .\n   .\n......\n   .\n   .\n")]);
    insta::assert_snapshot!(folder.transcript(&[
        "fold monkey-map",
        "fold monkey-map --json",
        "fold strip",
        "fold strip --json",
        "fold domino --box 1x1x2",
        "walk monkey-map",
        "walk monkey-map --json",
        "walk staircase --route",
        "walk staircase --route --flat --json",
        "walk two-boxes --box 1x1x5",
        "walk two-boxes --box 1x2x3",
        "walk strip",
        "walk strip --json",
        "nets",
        "nets --json",
        "nets --limit 2",
        "nets --box 1x1x2 --json",
        "nets --box 1x1x2 --limit 2 --json",
        "nets --box 1x1x2 --box 1x1x3",
        "nets --box 1x1x2 --box 1x1x3 --json",
        "nets --tesseract --limit 1",
        "nets --box 5x5x5 --time-limit 0.05 --json",
    ]));
}

#[test]
fn errors() {
    let folder = Folder::with(&[
        ("empty", "\n"),
        ("tab", "\t.\n....\n .\n"),
        ("letter", " .\n..o.\n .\n"),
        ("split", " .\n....\n\n .\n"),
        ("short", "\n  ..\n  ..\n........\n.......\n  ..\n  ..\n"),
        ("askew", "  ..\n   ..\n........\n........\n  ..\n  ..\n"),
        ("pathless", " .\n....\n .\n"),
        ("walled", " #\n....\n .\n\n1\n"),
        ("backward", " .\n....\n .\n\n1R-2\n"),
        ("wrapped", " .\n....\n .\n\n1R2\n3\n"),
    ]);
    insta::assert_snapshot!(folder.transcript(&[
        "fold missing",
        "fold empty",
        "fold tab",
        "fold letter",
        "fold split",
        "fold short",
        "fold askew",
        "fold pathless --box 1x1x2",
        "walk pathless",
        "walk walled",
        "walk backward",
        "walk wrapped",
        "nets --box 1x2",
        "nets --box 0x1x1",
        "nets --box 20x20x20",
    ]));
}

#[test]
fn a_listed_net_folds_from_standard_input() {
    let folder = Folder::with(&[]);
    let listed = folder.run("nets --box 1x2x3 --limit 1", "").stdout;
    let folded = folder.run("fold - --box 1x2x3", listed.strip_prefix("net 1\n").unwrap());
    assert!(folded.stdout.starts_with("folds into the box 1x2x3: 22 squares"), "{}", folded.stderr);
}
