//! Every complaint of the readers, beside the input that draws it.

use insta::assert_snapshot;
use itertools::Itertools;
use tenfold::{Error, Model, SavedAnswers};

fn refusal(bytes: &[u8]) -> Error {
    Model::from_bytes(bytes).expect_err(&String::from_utf8_lossy(bytes))
}

fn report(inputs: &[&str], complain: impl Fn(&str) -> Error) -> String {
    inputs.iter().map(|text| format!("{text:?}\n{}\n", complain(text))).join("\n")
}

fn refusals(inputs: &[&str]) -> String {
    report(inputs, |text| refusal(text.as_bytes()))
}

#[test]
fn matrices() {
    let inputs = [
        "",
        "| only a comment\n",
        "a a\na",
        "a | b | c\na",
        "a | 2|b\na",
        "a|b\na",
        "0|a\na",
        "3:2|a\na",
        "1000000000000001|a\na",
        "a b\n| no option",
        "a:b\na",
        "a b // items\na b",
        "a b\na b a",
        "a | x\nx x",
        "left right\nleft rihgt",
        "a b\na zzz",
        "a b\n# options\na b",
        "# a b\na b\na\nb",
        "# items\n# then options\na b\na b",
        "a b\na:red b",
        "a | x\na x:",
        "a\na | cheap",
        "a\na |1000000000000001",
        "x=1 x=2\nx=1\nx=3",
        "| expect = { raw = many }\na\na",
    ];
    assert_snapshot!(report(&inputs, |text| Model::from_reader(text.as_bytes(), "m.dlx").unwrap_err()));
}

#[test]
fn settings() {
    assert_snapshot!(refusals(&[
        "box = [3, 3, 3\npieces = 'soma'",
        "box = [3, 3, 3]\npieces = soma",
        "box [3, 3, 3]\npieces = 'soma'",
        "box: [3, 3, 3]\npieces: soma",
        "box = [3,3,3]\nbox = [3,3,3]",
        "box = [3, 3, 3]\nBox = [3, 3, 3]",
        "bx=[3,3,3]",
        "weight = 'red'",
        "kind = 'pakc'",
        "grid = 3",
        "grid = 'pentagon'",
        "box = [3, 3, 3]",
        "pieces = 'soma'",
        "pieces = 'soma'\nbox = [3, 3, 3]\ntarget = '#'",
        "pieces = 'soma'\nbox = 27",
        "pieces = 'soma'\nbox = [3, 0, 3]",
        "pieces = 'soma'\nbox = [100000, 100000, 100000]",
        "pieces = 'soma'\nbox = [3, 3, 3]\ngrid = 'square'",
        "pieces = 'soma'\nbox = [9, 3]\ngrid = 'square'",
        "pieces = 'AA'\nbox = [2, 1]\nflip = 'no'",
        "pieces = 'AA'\nbox = [2, 1]\nholes = -1",
        "pieces = 'AA'\nbox = [2, 1]\ndescription = 1",
        "pieces = 'AA'\nbox = [2, 1]\nexpect = 1",
        "pieces = 'AA'\nbox = [2, 1]\nexpect = { raw = -1 }",
        "pieces = 'AA'\nbox = [2, 1]\nexpect = { up_to_rotations = 1 }",
    ]));
}

#[test]
fn pieces() {
    assert_snapshot!(refusals(&[
        "pieces = 'pentaminoes'",
        "pieces = 'tangram'",
        "pieces = 'foo'",
        "pieces = 'soma.'",
        "pieces = [3]",
        "pieces = 'AA.##'",
        "[piece]\nshape = '#'",
        "[[piece]]\nname = 'A'",
        "[[piece]]\nname = ''\nshape = '#'",
        "[[piece]]\nshape = '#'\nbox = [1, 1]",
        "[[piece]]\nshape = '#'\ncopy = 2",
        "[[piece]]\nshape = '#'\ncopies = 'many'",
        "[[piece]]\nshape = '#'\ncopies = '3..1'",
        "pieces = 'soma'\n[[piece]]\nname = 'L'\nshape = '#'",
    ]));
}

#[test]
fn shapes() {
    assert_snapshot!(refusals(&[
        "[[piece]]\nshape = 4",
        "[[piece]]\nshape = '...'",
        "[[piece]]\nshape = [0, 0]",
        "[[piece]]\nshape = [[0, 0], [1, 0, 0]]",
        "[[piece]]\nshape = [[0, 0], [0.5, 0]]",
        "[[piece]]\nshape = [[0, 0], [10000001, 0]]",
        "[[piece]]\nshape = [[0, 0], [0, 0]]",
        "[[piece]]\nshape = '''\r\n  ##\r\n  #x'''",
        "[[piece]]\nshape = \"##\\n#\\u001b\"",
        "[[piece]]\nshape = '''\n##\n\t#'''",
        "[[piece]]\nshape = '''\n.#.\n  ###'''",
        "[[piece]]\nshape = '''\n## | #\n#'''",
        "[[piece]]\nshape = '''\n# | #\n\n# | #'''",
        "[[piece]]\nshape = '##  |  ##'",
        "[[piece]]\nshape = '    # | ##'",
        "pieces = 'AA'\ntarget = '''\n##\n#B'''",
        "pieces = 'AA'\ntarget = '#AAA'",
    ]));
}

#[test]
fn sets_and_grids() {
    assert_snapshot!(refusals(&[
        "version = 3\nbox = [1, 1]",
        "pieces = '11-ominoes'",
        "pieces = '99999999999999999999999-cubes'",
        "pieces = ['soma', 'Soma']",
        "pieces = ['trihexes', 'hexiamonds']",
        "pieces = 'pentominoes'\ngrid = 'hex'",
        "pieces = 'one-sided trominoes'\nbox = [3, 2]\nflip = true",
        "pieces = ['one-sided trominoes', 'tetrominoes']\nbox = [3, 2]",
        "copies = 2\n[[piece]]\nshape = '#'",
        "pieces = 'dihexes'\ntarget = '##'",
        "pieces = 'dihexes'\ntarget = '''\n# #\n# #'''",
        "pieces = 'diamonds'\ntarget = '''\n^v\n^v'''",
        "pieces = 'diamonds'\ntarget = '''\n##\n##'''",
        "pieces = 'diamonds'\ntarget = [[0, 0]]",
        "pieces = 'AA'\nbox = [2, 1]\noptional = [[2, 0]]",
        "[[piece]]\nshape = '#'\ncost = -1",
    ]));
}

#[test]
fn colours_and_marks() {
    let inputs = [
        ("colours = 'r'", ""),
        ("colours = '''\nr\nb'''", ""),
        ("colours = ['r', 1.5]", ""),
        ("colour_fits = ['r', 'b']", ""),
        ("", "marks = 'a b c d'"),
        ("", "marks = ['a - c', 'a b c -']"),
        ("", "marks = ['a b c d', 'a b c -']"),
        ("", "marks = [{ cell = [0, 0], side = 'ne', label = 'a' }]"),
        ("", "marks = [{ cell = [0, 0], label = 'a' }]"),
        ("border = 'A'", "marks = ['a---', '----']"),
        ("matches = [['a', 'b'], ['c', 'a']]", "marks = ['a-bc', '----']"),
    ];
    let inputs = inputs.map(|(top, piece)| format!("box = [2, 1]\n{top}\n[[piece]]\nshape = '##'\n{piece}"));
    assert_snapshot!(refusals(&inputs.each_ref().map(String::as_str)));
}

#[test]
fn warnings() {
    let inputs = [
        "a | x\na\nx\nx:red",
        "a b\na b\nb a",
        "# a\n# a",
        "pieces = 'A'\ntarget = '''\n###\n ###\n###'''",
        "box = [3, 2]\npieces = 'AA.A'",
        "box = [9, 3]\npieces = 'soma'",
        "box = [1, 1]\ncolours = 'R'\n[[piece]]\nshape = '#'\ncolours = 'r'",
        "box = [3, 3, 3]\npieces = 'soma'\nflip = false",
    ];
    assert_snapshot!(report(&inputs, |text| Model::parse(text)
        .unwrap()
        .warnings
        .into_iter()
        .exactly_one()
        .unwrap()));
}

#[test]
fn files() {
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(3 << 30).unwrap();
    let errors = [
        refusal(b"\x1f\x8b\x08\x00"),
        refusal(b"\xff\xfea\x00b"),
        refusal(format!("pieces = 'A'\ntarget = '{}'", "#".repeat(10_000_001)).as_bytes()),
        Model::from_bytes(b"a caf\xe9\na caf\xe9").unwrap().warnings.remove(0),
        Model::read("no/such/file").unwrap_err(),
        Model::builtin("bedlan").unwrap_err(),
    ];
    assert_snapshot!(errors.iter().join("\n\n"));
    assert_eq!(Model::read(huge.path()).unwrap_err().message(), "the file is larger than 2 GiB");
}

#[test]
fn answers() {
    let inputs = [
        "solution 1",
        "[0, 3]",
        "{\"options\":[0]}\n{\"status\":\"done\"}",
        "{\"options\":[0]}\n{\n  \"options\": [-1]\n}",
        "{\"options\":[0],\"placements\":[]}",
        "{\"options\":[0],\"options\":[1]}",
        "{\"placements\":[{\"piece\":\"L\"}]}",
        "{\"placements\":[{\"piece\":\"L\",\"cells\":[[1]]}]}",
        "{\"placements\":[{\"piece\":\"L\",\"cells\":[],\"shift\":[0,0,0]}]}",
    ];
    assert_snapshot!(report(&inputs, |text| SavedAnswers::new(text.as_bytes())
        .unwrap()
        .find_map(Result::err)
        .unwrap()));
}

#[test]
fn rules_names_and_targets() {
    let with = |line: &str| format!("box = [3, 2]\npieces = 'trominoes'\n{line}");
    let models = [
        "only = ['I', 'J']",
        "without = ['I', 'L']",
        "rotate = 'no'",
        "wrap = 'xw'",
        "wrap = 'z'",
        "wrap = { x = 2 }",
        "names = 'a b c'",
        "names = 'a b c d e a'",
        "names = 'Jan b c d e f'\nblocked = ['Jna']",
        "blocked = [[7, 7]]",
        "on_border = ['I']\noff_border = ['I']",
        "touching = ['I']",
        "touching = [['I', 'Q']]",
        "symmetric = true",
        "symmetric = 'quarter-turn'",
        "one_hole_among = [[[0, 0]]]",
        "stacked = true",
    ];
    let mut models = models.map(with).to_vec();
    models.push("pieces = 'soma'\n[[target]]\nname = 'none'".into());
    insta::assert_snapshot!(refusals(&models.iter().map(String::as_str).collect_vec()));
}
