//! The corner cases of the `.dlx` format, and readers that must not panic.

use tenfold::{Cover, Model, Puzzle, SavedAnswers, Solver, UpTo};

fn cover(text: &str) -> Cover {
    match text.parse() {
        Ok(Puzzle::Cover(cover)) => cover,
        other => panic!("{text:?} gave {other:?}"),
    }
}

#[test]
fn corner_cases_have_their_counts() {
    let cases: &[(&str, u32)] = &[
        ("\n | note\np q\n\n\t| note\np\n// note\n q \np\tq\n", 2),
        ("\u{feff}p q\r\np\r\nq", 1),
        ("p q\rp\rq\r", 1),
        ("p |\np", 1),
        ("p q |s\np s\nq s\nq", 1),
        ("2 |p\n2 p", 1),
        ("2|p\np\np\np", 3),
        ("2|p\np", 0),
        ("1:2|p\np\np\np", 6),
        ("0:1|p 0:2|q\nq", 2),
        ("1:1000000000000000|p\np\np\np", 7),
        ("4294967297|p\np", 0),
        ("4294967296:4294967297|p q\np q\nq", 0),
        ("p | s\ns\np", 1),
        ("p 0:1|s\ns\np", 2),
        ("p\np\np", 2),
        ("p q\np", 0),
        ("p P\np\nP", 1),
        ("p q | s\np s:red\nq s:red\nq s:rose\nq s", 1),
        ("p q | s\np s\nq s", 0),
        ("p q | s\np s::\nq s::", 1),
        ("a-very-long-name é\né a-very-long-name", 1),
        ("x=1 x=2\nx=1\nx=2", 1),
        ("box=1 grid=2\nbox=1\ngrid=2\ngrid=2 box=1", 2),
        ("p = q\np =\nq", 1),
        ("x=1\nx=1", 1),
        ("#1 #2\n#1\n#2", 1),
        ("2|#1 p\n#1 p\n#1", 1),
        ("[0,0] [0,1]\n[0,0]\n[0,1]", 1),
        ("[p]\n[p]", 1),
        ("box pieces\nbox\npieces", 1),
    ];
    for &(text, count) in cases {
        assert_eq!(cover(text).count(), count.into(), "{text:?}");
    }
}

#[test]
fn a_dropped_option_takes_no_number() {
    assert_eq!(cover("p q | s\np\ns\nq").solutions().collect::<Vec<_>>(), [[0, 1]]);
}

#[test]
fn the_costs_of_an_option_add_up() {
    let costs = |text| cover(text).costs().unwrap().map(|cost| cost.to_string()).collect::<Vec<_>>();
    assert_eq!(costs("p q\np |2 |3\nq\n"), ["5", "0"]);
    assert_eq!(costs("p q\np |0.1 |0.2\nq |-7\n"), ["0.3", "-7"]);
}

#[test]
fn an_expected_count_may_stand_on_any_line() {
    for text in ["p\n| expect = { raw = 7 }\np", "p\np\n|expect={raw=7}", "// expect = { raw = 7 }\np\np"] {
        assert_eq!(Model::parse(text).unwrap().expect.count(UpTo::None), Some(&7u32.into()), "{text:?}");
    }
    let twice = "| expect = { raw = 1 }\np\np\n| expect = { raw = 2 }";
    assert_eq!(Model::parse(twice).unwrap_err().message(), "`expect` is given twice");
}

/// Calls `read` with seeded mutations of `sample`.
fn mutate(sample: &str, mut read: impl FnMut(&[u8])) {
    const SNIPPETS: &[&str] = &[
        "|",
        " | ",
        "\n",
        "\n\n",
        "\r",
        "\t",
        " ",
        "  ",
        "#",
        ".",
        "?",
        "'''",
        "\"",
        "\\",
        "[",
        "]",
        "{",
        "}",
        "=",
        ":",
        ",",
        "-",
        "0",
        "..",
        "é",
        "\u{feff}",
        "\u{a0}",
        "\u{3000}",
        "\0",
        "99999999999999999999",
    ];
    let mut state = 0x9e37_79b9_7f4a_7c15_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for _ in 0..5_000 {
        let mut bytes = sample.as_bytes().to_vec();
        for _ in 0..=below(3) {
            let start = below(bytes.len());
            let end = bytes.len().min(start + below(3));
            let new =
                if below(8) == 0 { vec![below(256) as u8] } else { SNIPPETS[below(SNIPPETS.len())].into() };
            bytes.splice(start..end, new);
        }
        read(&bytes);
    }
}

#[test]
fn a_mutated_model_is_counted_or_refused_with_a_remedy() {
    let samples = [
        "| expect = { raw = 1 }\n1:2|a b | x\na x:r |3\nb x:r\na b\n",
        "target = '''\n  A# | .# | ?\n  A# | #. | .'''\nholes = 1\npieces = \"AA.B\"\n[[piece]]\ncopies = '0..3'\nshape = [[0, 0], [1, 0]]",
        "box = [2, 2]\nflip = false\nexpect = { raw = '4' }\npieces = \"\"\"\n AA\n A.\n\n .B\"\"\"",
    ];
    for sample in samples {
        let (mut read, mut refused) = (0, 0);
        mutate(sample, |bytes| match Model::from_bytes(bytes) {
            Ok(model) => {
                let solver = Solver::new().threads(1).time_limit(std::time::Duration::from_millis(20));
                read += usize::from(solver.count_up_to(&model.puzzle, UpTo::Symmetry).is_ok());
            }
            Err(error) => refused += usize::from(error.to_string().contains("help: ")),
        });
        assert!(read > 0 && refused > 0 && read + refused == 5_000, "{read} + {refused} of {sample:?}");
    }
}

#[test]
fn a_mutated_answer_is_read_or_refused_with_its_place() {
    let sample = "{\"options\":[0,3]}\n{\"placements\":[{\"piece\":\"A\",\n\"rotation\":[[1,0,0],[0,1,0],[0,0,1]],\
                  \"shift\":[0,0,0],\"cells\":[[0,0,0]]}]}\n{\"faces\":[]}";
    mutate(sample, |bytes| {
        let error = SavedAnswers::new(bytes).map_or_else(Some, |mut saved| saved.find_map(Result::err));
        assert!(
            error.is_none_or(|error| error.place().is_some() || bytes.contains(&0) || bytes[0] > 0x7f),
            "{bytes:?}"
        );
    });
}

#[test]
fn deep_nesting_is_refused_without_recursion() {
    let deep = "[".repeat(100_000);
    assert!(Model::parse(&format!("box = {deep}")).is_err());
    let answer = format!("{{\"placements\":{deep}");
    assert!(SavedAnswers::new(answer.as_bytes()).unwrap().next().unwrap().is_err());
}
