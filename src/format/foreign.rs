//! Says what a file is that holds no puzzle.

use super::dlx;
use crate::model::{Error, proof};
use itertools::Itertools;

const PUZZLE: &str = "give a puzzle file; `--as FORMAT` names its format if it is one";
const SAVED: &str = "name the puzzle first, as in `tenfold check PUZZLE FILE`";

fn seems(what: &str, remedy: &str) -> Error {
    Error::input(format!("the file seems to be {what}, not a puzzle"), remedy)
}

/// A file that its first bytes give away.
pub fn binary(bytes: &[u8]) -> Option<Error> {
    const PACKED: &str = "unpack it; only gzip is read as it is";
    const SHEET: &str = "save a spreadsheet as CSV, or unpack an archive";
    const IMAGE: &str = "give the puzzle as text; pictures are not read";
    let kinds: [(&[u8], &str, &str); 16] = [
        (proof::MAGIC.as_bytes(), "a proof", SAVED),
        (b"tenfold checkpoint ", "a checkpoint", "name the puzzle, and give this file to `--checkpoint`"),
        (b"PK\x03\x04", "a zip archive or a spreadsheet such as .xlsx", SHEET),
        (b"\xd0\xcf\x11\xe0", "an Office document such as .xls", SHEET),
        (b"\x89PNG", "a PNG image", IMAGE),
        (b"\xff\xd8\xff", "a JPEG image", IMAGE),
        (b"GIF87a", "a GIF image", IMAGE),
        (b"GIF89a", "a GIF image", IMAGE),
        (b"%PDF-", "a PDF document", IMAGE),
        (b"{\\rtf", "a rich-text document", "save it as plain text"),
        (b"glTF\x02", "a 3D model", PUZZLE),
        (b"\x93NUMPY", "a NumPy array", "write it with `numpy.savetxt`, or pass it to the Python package"),
        (b"\xfd7zXZ", "an xz archive", PACKED),
        (b"7z\xbc\xaf", "a 7z archive", PACKED),
        (b"\x28\xb5\x2f\xfd", "a zstd archive", PACKED),
        (b"BZh91AY", "a bzip2 archive", PACKED),
    ];
    kinds.iter().find(|(start, ..)| bytes.starts_with(start)).map(|(_, what, remedy)| seems(what, remedy))
}

/// A text in a format that is known, but is not a puzzle's.
pub fn text(head: &str) -> Option<Error> {
    let head = head.trim_start().to_ascii_lowercase();
    let lines = || head.lines().map(str::trim);
    let has_start = |starts: &[&str]| lines().any(|line| starts.iter().any(|start| line.starts_with(start)));
    let has = |parts: &[&str]| parts.iter().any(|part| head.contains(part));
    let is_json = head.trim_start_matches(['[', ' ', '\n']).strip_prefix('{');
    let is_json = is_json.is_some_and(|rest| rest.trim_start().starts_with(['"', '}']));
    let is_rle_header =
        |line: &str| line.replace(' ', "").starts_with("x=") && line.replace(' ', "").contains(",y=");
    let (what, remedy) = if is_json && has(&["\"checked\"", "\"options\"", "\"placements\"", "\"status\""]) {
        ("saved answers or results in JSON", SAVED)
    } else if is_json {
        ("JSON", "write a model in TOML, as `tenfold models soma` does; for a Sudoku, try `--as sudoku`")
    } else if is_xml(&head) && !has(&["<puzzle"]) && has(&["<html", "<!doctype html"]) {
        ("a web page", "save the puzzle itself, as plain text")
    } else if is_xml(&head) && !has(&["<puzzle"]) {
        (if has(&["<svg"]) { "an SVG drawing" } else { "XML from another program than BurrTools" }, PUZZLE)
    } else if head.starts_with("pseudo-boolean proof") {
        ("a proof for VeriPB", "check it with `veripb`")
    } else if has_start(&["max: ", "min: "]) && has(&[";"]) && !has(&["* #variable="]) {
        ("a program in lp_solve's own format", "have lp_solve write it as MPS, with `-wfmps`")
    } else if has_start(&["p cnf ", "p wcnf "]) {
        ("a DIMACS formula", "give it to a SAT solver; of DIMACS files, only `p xcc` is read")
    } else if has_start(&["p edge ", "p col "]) {
        ("a DIMACS graph", PUZZLE)
    } else if has_start(&["#life 1.0", "!name:"]) || lines().any(is_rle_header) {
        ("a Life pattern", "run it with `tenfold life`")
    } else if head.starts_with("solid") && has_start(&["facet normal"]) {
        ("a 3D model", PUZZLE)
    } else {
        return None;
    };
    Some(seems(what, remedy))
}

pub fn is_xml(head: &str) -> bool {
    let head = head.trim_start();
    ["<?xml", "<!", "<puzzle", "<html", "<svg"].iter().any(|start| head.starts_with(start))
        || head.starts_with('<') && (head.contains("</") || head.contains("/>"))
}

/// What can be said of a text that no format claims.
pub fn unknown(head: &str) -> Error {
    let lines = || head.lines().map(str::trim).filter(|line| !line.is_empty());
    let letters = head.chars().filter(|letter| letter.is_alphabetic()).count();
    if lines().next().is_none() {
        Error::input("the file is empty", "write a puzzle in it; `tenfold models` lists examples")
    } else if lines().all(|line| line.chars().all(|symbol| "#.oOxX*| ".contains(symbol))) {
        let remedy = "put it in a TOML model as the `target`, or give it to `life` or `fold`; \
                      a Soma figure has `o` for a cell, since `#` begins a comment";
        seems("a picture of cells", remedy)
    } else if lines().count() > 1 && lines().all(|line| line.contains([',', ';']) && !line.ends_with('.')) {
        seems("a table of other values than a Sudoku's or 0 and 1", PUZZLE)
    } else if lines().all(|line| line.starts_with(['#', '|']) || line.starts_with("//")) {
        seems("comments alone", PUZZLE)
    } else if 2 * letters > head.chars().count() {
        seems(
            "prose or a list of words",
            "if it is a matrix, with its items on the first line, add `--as dlx`",
        )
    } else if dlx::content_lines(head).exactly_one().is_ok_and(|line| line.contains(' ')) {
        Error::input("the file has just one line, so it is no matrix: it has no option", PUZZLE)
    } else {
        Error::input("the file is in no format that is recognised", PUZZLE)
    }
}
