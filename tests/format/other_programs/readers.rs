//! The readers, through the library.

use super::samples::*;
use flate2::{Compression, write::GzEncoder};
use std::io::Write;
use tenfold::{Engine, InputFormat, Model, Models, Puzzle, Solver};

fn counts(text: &str) -> Vec<String> {
    Models::parse(text).unwrap().map(|model| super::counts(&model.unwrap())).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

#[test]
fn each_sample_has_its_counts() {
    assert_eq!(counts(BURRTOOLS), ["3/2/2", "3/2/2", "4/2/2", "0/0/0"]);
    assert_eq!(counts(&BURRTOOLS.replace("<pair", r#"<pair piece="1" result="1"/><pair"#))[3], "1/1/1");
    assert_eq!(counts(PRISMS), ["2/1/1"]);
    assert_eq!(counts(POLYCUBE), ["2/2/1", "1/1/1"]);
    assert_eq!(counts(&POLYCUBE.replace(":oneSide", ""))[1], "2/2/1");
    assert_eq!(counts(SOMA), ["480/480/240"]);
    assert_eq!(counts(BUNDGAARD), ["11520/480/240"]);
    assert_eq!(counts(SUDOKU), ["1", "0", "8"]);
    assert_eq!(counts(SUDOKU_ROWS), ["1"]);
    assert_eq!(counts(REGIONS), ["2/2/1", "0/0/0", "0/0/0"]);
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let read = |bytes: &[u8]| -> Vec<Puzzle> {
        Models::from_reader(bytes, "file").unwrap().map(|model| model.unwrap().puzzle).collect()
    };
    for text in ALL {
        let forms: [Vec<u8>; 8] = [
            format!("\u{feff}{text}").into(),
            format!("\n\n{text}\n\n").into(),
            text.replace('\n', " \t\r\n").into(),
            text.replace('\n', "\r").into(),
            text.lines().flat_map(|line| ["\t", line, "\n"]).collect::<String>().into(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.chars().map(|letter| letter as u8).collect(),
            gzip(text.as_bytes()),
        ];
        for (index, form) in forms.iter().enumerate() {
            assert!(read(form) == read(text.as_bytes()), "form {index} of {text}");
        }
    }
}

#[test]
fn each_fault_has_its_place() {
    let deep = "<a>".repeat(600);
    let faults = [
        (BURRTOOLS, "type=\"0\"/>", "type=\"2\"/>"),
        (BURRTOOLS, "version=\"2\"", "version=\"3\""),
        (BURRTOOLS, "######", "#####"),
        (BURRTOOLS, "######", "###x##"),
        (BURRTOOLS, ">##<", ">#+<"),
        (BURRTOOLS, "#1#2", "#1#64"),
        (BURRTOOLS, "min=\"0\"", "min=\"3\""),
        (BURRTOOLS, "result id=\"1\"", "result id=\"4294967295\""),
        (BURRTOOLS, "</puzzle>", ""),
        (BURRTOOLS, "<puzzle", "<!DOCTYPE p [<!ENTITY a 'b'>]><puzzle"),
        (BURRTOOLS, "<shapes>", &deep),
        (POLYCUBE, "xDim=3", "xDim=0"),
        (POLYCUBE, "xDim=3", "xDim=9999999"),
        (POLYCUBE, "type=M", "kind=M"),
        (POLYCUBE, "1 0 0", "1 0"),
        (POLYCUBE, "name=A", "name=B"),
        (POLYCUBE, "C * D", "C . D *"),
        (POLYCUBE, "~L", ""),
        (POLYCUBE, "~D", ""),
        (SOMA, "ooo", "oo."),
        (SOMA, "oto", "too"),
        (SOMA, "oto", "o\tto"),
        (BUNDGAARD, "/444", "444"),
        (SUDOKU, ".2", "2"),
        (SUDOKU, "113", "1q3"),
        (SUDOKU_ROWS, "8 . 1", "8 1"),
        (SUDOKU_ROWS, "9 1 2 | 3 4 5 | 6 7 .", ""),
        (REGIONS, "1:", "2:"),
        (REGIONS, "#.", "#o"),
        (REGIONS, "1 1", "1"),
        (REGIONS, "3x3", "99999x99999"),
    ];
    let errors = faults.map(|(text, from, to)| {
        let all = Models::parse(&text.replacen(from, to, 1)).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let error = all.expect_err(to);
        assert!(error.place().is_some(), "{error}");
        error.to_string()
    });
    insta::assert_snapshot!(errors.join("\n\n"));
}

#[test]
fn gzip_is_refused_if_it_is_cut_short_or_unpacks_to_too_much() {
    let megabyte = gzip(&[b' '; 1 << 20]);
    let message = |bytes: &[u8]| Model::from_bytes(bytes).unwrap_err().message().to_owned();
    assert_eq!(message(&megabyte[..99]), "the gzipped file is damaged or cut short");
    assert_eq!(message(&megabyte.repeat(257)), "the file unpacks to more than 256 MiB");
}

#[test]
fn matrices_that_resemble_other_formats_stay_matrices() {
    let (digits, triples) = ("1 2 3 4 5 6 7 8 9\n1 2 3\n4 5 6 7 8 9", "100 101 102\n100 101 102\n100");
    for text in [digits, triples, &"a b c\n".repeat(9), &"a\n".repeat(27), "D ~D\n~D\nD", "a | 3x3\na 3x3:1"]
    {
        assert_eq!(Model::parse(text).unwrap().format, InputFormat::Dlx, "{text}");
    }
}

#[test]
fn no_mutation_makes_a_reader_panic() {
    let mut state = 1u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let (mut accepted, mut refused) = (0, 0);
    for text in ALL.iter().cycle().take(13_000) {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..=below(3) {
            let (at, other) = (below(bytes.len()), bytes[below(bytes.len())]);
            match below(5) {
                0 => bytes[at] = below(256) as u8,
                1 => bytes.insert(at, other),
                2 => bytes.truncate(at + 1),
                3 => drop(bytes.splice(at..=at, *b"4294967295")),
                _ => bytes[at] = other,
            }
        }
        match Models::from_reader(&bytes[..], "file").map(|all| all.filter(Result::is_err).count()) {
            Ok(0) => accepted += 1,
            _ => refused += 1,
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}

#[test]
fn the_greedy_shortcut_agrees_with_the_search() {
    let regions =
        itertools::iproduct!(1..6, 1..5, 0..4, 0..3).map(|(w, h, a, b)| format!("{w}x{h}: {a} {b}\n"));
    let list = format!("0:\n###\n#..\n\n1:\n.#.\n###\n\n{}", regions.collect::<String>());
    for model in Models::parse(&list).unwrap().map(Result::unwrap) {
        let fits =
            |engine| Solver::new().threads(1).engine(engine).solve_one(&model.puzzle).unwrap().is_some();
        assert_eq!(fits(Engine::Auto), fits(Engine::Sparse), "region {}", model.problem);
    }
}

#[test]
fn life_rules_are_read_by_name() {
    let read = |rule: &str, cells: &str| {
        format!("x = 3, y = 1, rule = {rule}\n{cells}!").parse::<tenfold::LifePattern>()
    };
    assert_eq!(read("HighLife", "3o").unwrap(), read("B36/S23", "3o").unwrap());
    assert_eq!(read("LifeHistory", "ABCDE").unwrap(), read("B3/S23", "obobo").unwrap());
    assert!(read("WireWorld", "3o").unwrap_err().message().contains("has a name that is not known"));
}
