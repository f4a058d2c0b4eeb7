//! Tables, miniexact's matrices, and files that must not be taken for something else.

use itertools::Itertools;
use tenfold::{Error, InputFormat, Model, Models, Puzzle};

fn read(name: &str, text: &str) -> Result<Model, Error> {
    Model::from_reader(text.as_bytes(), name)
}

#[track_caller]
fn solutions(name: &str, text: &str) -> Vec<Vec<usize>> {
    let model = read(name, text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let Puzzle::Cover(cover) = model.puzzle else { panic!("{text} is no matrix") };
    cover.solutions().map(|options| options.into_iter().sorted().collect()).sorted().collect()
}

#[test]
fn a_table_of_bits_is_a_matrix_however_it_is_saved() {
    let plain = "0,1,1\n1,0,0\n0,0,1\n1,1,0\n";
    let labelled = |header: &str, labels: [&str; 4]| {
        format!(
            "{header}\n{}",
            labels.iter().zip(plain.lines()).map(|(label, row)| format!("{label},{row}\n")).join("")
        )
    };
    let texts = [
        plain.to_owned(),
        plain.replace(',', ";"),
        plain.replace(',', "\t"),
        plain.replace(',', " "),
        plain.replace(',', ""),
        plain.replace('0', ""),
        plain.replace('\n', ",\n,,,\n"),
        plain.replace('1', "TRUE").replace('0', "FALSE"),
        plain.replace('0', "0.000e+00").replace('1', "1.000e+00").replace(',', " "),
        format!("[[{}]]", plain.trim().replace('\n', "], [")),
        format!("0,1,2\n{plain}"),
        format!("Shifts,,\n\n\"early, late\",b,c\n{plain}"),
        format!("# a comment\n{plain}"),
        labelled(",0,1,2", ["0", "1", "2", "3"]),
        labelled(",a,b,c", ["7", "1", "0", "3"]),
        labelled("a,b,c", ["p", "q", "r", "s"]),
        labelled("name,a,b,c", ["#1", "#2", "#3", "all"]),
        format!("array([[{}]])", plain.trim().replace('\n', "],\n       [")),
    ];
    for (name, text) in ["table.csv", "table"].into_iter().cartesian_product(texts) {
        assert_eq!(solutions(name, &text), [[0, 1], [2, 3]], "{text}");
    }
}

#[test]
fn a_row_of_zeros_keeps_its_number_and_is_never_chosen() {
    assert_eq!(solutions("m.csv", "0,0,0\n1,0,1\n0,0,0\n0,1,0\n1,1,1\n"), [vec![1, 3], vec![4]]);
}

#[test]
fn a_slip_in_a_table_has_its_place() {
    for (text, line, column) in [
        ("1,0,2\n0,1,1\n1,0,0", 1, 5),
        ("0120\n1100\n0011\n1001", 1, 3),
        ("a,b,c,d\n1,0,0\n0,1,1", 1, 7),
        ("1 0 1\n0 1\n1 1 0", 2, 1),
        ("1,0,1\n#REF!,1,0\n1,1,0", 2, 1),
        (",0,1\n1,1,0\n1,0,0\n0,1,1", 1, 1),
        ("1,0,1\no,1,0\n1,1,0", 2, 1),
        (&("1,0,0,1,0,0,0,1,0\n".repeat(8) + "0,2,0,0,0,0,0,0,1"), 9, 3),
    ] {
        let error = read("table", text).unwrap_err();
        assert_eq!(error.place().map(|place| (place.line, place.column)), Some((line, column)), "{error}");
    }
}

#[test]
fn both_of_miniexacts_forms_are_read() {
    let named = "< a b >\n[ x ]\na x:red; b x : red;\nb\nx:blue;\na b;\n";
    let numbered = "c a comment\np xcc 2 1\n1 3 -1 0\n2 3 -1 0 2 3 -2 0\n1 2 0\n";
    for text in [named, numbered] {
        assert_eq!(solutions("matrix", text), [vec![0, 1], vec![3]]);
        assert!(read("matrix", &text[..text.len() - 2]).unwrap_err().message().contains("does not end"));
    }
    assert_eq!(solutions("matrix", "<a:1;2 b : 2> a b; a b; b;").len(), 3);
}

#[test]
fn two_readings_are_named_and_one_can_be_chosen() {
    for side in [4, 6, 9, 16] {
        let text = (0..side).map(|row| (0..side).map(|column| u8::from(row == column)).join(",")).join("\n");
        let error = read("identity.csv", &text).unwrap_err();
        assert_eq!(error.remedy(), "say which with `--as sudoku` or `--as matrix`");
        let count =
            |name: &str| super::counts(&Models::parse_as(&text, name.parse().ok()).unwrap().only().unwrap());
        assert_eq!([count("CSV"), count("Sudoku")], ["1", "0"]);
    }
    let column = "x\n".repeat(27);
    assert!(read("column.txt", &column).unwrap_err().message().contains("ambiguous"));
    assert_eq!(read("column.SOMA.gz", &column).unwrap().format, InputFormat::Soma);
    assert_eq!(read("column.dlx", &column).unwrap().format, InputFormat::Dlx);
    assert!(read("short.soma", &column[2..]).unwrap_err().message().contains("26 cells"));
}

#[test]
fn a_file_that_holds_no_puzzle_is_described() {
    let files = [
        (" \n", "empty"),
        ("Call the plumber on Monday", "prose"),
        ("Feed a cat before noon\nFeed a cat\nbefore", "prose"),
        ("row your boat gently\nrow your boat gently\n", "prose"),
        ("the cat sat down\nthe cat\nsat down\n", "prose"),
        ("{\"options\":[0,2],\"checked\":[\"solution\"]}\n", "answers"),
        ("{\n  \"name\": 1\n}", "JSON"),
        ("tenfold proof 1\n\0", "a proof"),
        ("tenfold checkpoint 1\ncount\n", "a checkpoint"),
        ("c hello\np cnf 2 1\n1 -2 0\n", "DIMACS"),
        ("x = 3, y = 1, rule = B3/S23\n3o!\n", "Life"),
        ("<!DOCTYPE html>\n<html></html>", "web page"),
        ("<?xml version=\"1.0\"?>\n<svg/>", "SVG"),
        ("<note><to>A</to></note>", "XML"),
        ("PK\x03\x04", "zip"),
        ("apples\npears\noranges\npineapple\n", "prose"),
        ("name,age\nAnn,31\nBob,45\n", "table"),
        ("###\n###\n\n###\n###\n", "picture"),
        ("OOOOOO\nOOOOOO\n", "picture"),
        ("1 2 3\n2 3 1\n3 1 2\n", "no format"),
        ("....\n.**.\n.**.\n....\n", "picture"),
    ];
    for (text, words) in files {
        let error = read("file.txt", text).expect_err(text);
        assert!(error.message().contains(words) && error.to_string().len() < 300, "{text}\n{error}");
    }
}

#[test]
fn a_matrix_with_a_slip_gets_the_matrix_readers_error() {
    for text in
        ["a b c\na b\nc d", "north south east\nnorth suoth\neast", "0 1 2 3\n0 1\n2 4\n", "p q | x\nr"]
    {
        let error = read("matrix.txt", text).unwrap_err();
        assert!(error.message().starts_with("unknown item") && error.place().is_some(), "{error}");
    }
    assert_eq!(read("m.dlx", "p q\n").unwrap_err().message(), "the matrix has items, but no option");
    assert_eq!(solutions("m.txt", "north south east\nnorth south\neast"), [[0, 1]]);
}

#[test]
fn a_comment_line_parts_the_layers_of_a_soma_figure() {
    let layers = "# a layer\nooo\nooo\nooo\n".repeat(3);
    assert_eq!(super::counts(&read("cube", &layers).unwrap()), "11520/480/240");
    assert!(read("cube.soma", &layers.replace('o', "#")).unwrap_err().remedy().contains("begins a comment"));
}

#[test]
fn a_sudoku_pasted_from_a_spreadsheet_is_no_matrix_of_its_first_row() {
    let model = read("pasted", "4\t3\t2\t1\n2\t\t\t3\n\t4\t\t\n\t\t3\t\n").unwrap();
    assert_eq!((model.format, super::counts(&model)), (InputFormat::Sudoku, "1".into()));
    assert_eq!(solutions("tabs", "1\t2\t3\t4\n1\t2\n3\t4\n"), [[0, 1]]);
}
