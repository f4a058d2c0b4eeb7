//! `tenfold life`, as a user runs it.

use crate::support::command::Folder;

#[test]
fn forward() {
    let files = [("layers.txt", "## | #.\n#. | .."), ("far.rle", "x = 0, y = 0\n3o999999b3o5000$3o!")];
    insta::assert_snapshot!(Folder::with(&files).transcript(&[
        "life glider --dimensions 4 --cycles 6 --json",
        "life glider --dimensions 10 --each",
        "life glider --dimensions 3 --cycles 1 --slices",
        "life glider --dimensions 12 --cycles 1 --slices=last --max-slices 2",
        "life blinker --dimensions 3 --cycles 1 --slices --json",
        "life layers.txt --cycles 1 --slices=last",
        "life far.rle --cycles 1 --slices=last",
        "life replicator --cycles 12",
        "life replicator --cycles 12 --rule 23/3",
        "life soup --dimensions 12 --cycles 99 --memory 0.5MiB --json",
        "life glider-gun --cycles 1000000000 --time-limit 0.05 --json",
    ]));
}

#[test]
fn backward() {
    insta::assert_snapshot!(Folder::with(&[]).transcript(&[
        "life glider --before",
        "life blinker --before --json",
        "life blinker --before --margin 0",
        "life --still 5",
        "life --still 2 --json",
    ]));
}

#[test]
fn errors() {
    let files = [
        ("layers.txt", "#|#"),
        ("stray.txt", "#.\n.x"),
        ("cut.rle", "x = 3, y = 3\nbo$2b"),
        ("states.rle", "x = 3, y = 3\nbo$2C!"),
        ("huge.rle", "x = 3, y = 3\n999999999o!"),
        ("empty.txt", ""),
    ];
    insta::assert_snapshot!(Folder::with(&files).transcript(&[
        "life glidr",
        "life glider --rule B03/S23",
        "life glider --rule B3",
        "life glider --dimensions 1",
        "life glider --memory lots",
        "life glider --before --dimensions 3",
        "life glider --before --margin 4000000000",
        "life --still 0",
        "life layers.txt --dimensions 2",
        "life layers.txt --before",
        "life stray.txt",
        "life cut.rle",
        "life states.rle",
        "life huge.rle",
        "life empty.txt",
    ]));
}
