//! Painted faces: Soma's figures, other cubes, limits, and the false answers that the checker refuses.

use serde_json::{Value, json};
use std::sync::LazyLock;
use std::time::Duration;
use tenfold::Uniqueness::{Facelets, FixedPose, Picture};
use tenfold::faces::{self, FaceClaim, FaceSet, FaceVerdict};
use tenfold::report::to_json;
use tenfold::{Engine, Evidence, Ink, Limit, Model, Puzzle, Solver, Status, Uniqueness};

static SOMA: LazyLock<Puzzle> = LazyLock::new(|| Model::builtin("soma").unwrap().puzzle);
static TEN: LazyLock<FaceSet> = LazyLock::new(|| faces::count(&Solver::new(), &SOMA, FixedPose).unwrap());
static NINE: LazyLock<FaceSet> = LazyLock::new(|| faces(&SOMA, Facelets));

fn faces(puzzle: &Puzzle, reading: Uniqueness) -> FaceSet {
    Solver::new().faces(puzzle, reading).unwrap()
}

fn proved(set: &FaceSet) -> usize {
    assert_eq!((set.status, set.bound, set.evidence), (Status::Optimal, set.faces.len(), Evidence::Checker));
    set.bound
}

fn dominoes(target: &str, copies: &str) -> Puzzle {
    format!("{target}\n[[piece]]\nname = 'domino'\ncopies = {copies}\nshape = '##'").parse().unwrap()
}

/// The verdict on a set that has been saved, altered and read again.
fn judge(puzzle: &Puzzle, set: &FaceSet, alter: impl FnOnce(&mut Value)) -> Result<FaceVerdict, String> {
    let mut saved = serde_json::from_str(&to_json(set)).unwrap();
    alter(&mut saved);
    let claim = FaceClaim::from_json(&saved.to_string()).map_err(|error| error.message().to_owned())?;
    faces::check(&Solver::new(), puzzle, &claim).unwrap().map_err(|flaw| flaw.to_string())
}

fn remove(object: &mut Value, keys: &[&str]) {
    object.as_object_mut().unwrap().retain(|key, _| !keys.contains(&key.as_str()));
}

fn keep_faces(saved: &mut Value, kept: usize) {
    saved["faces"].as_array_mut().unwrap().truncate(kept);
    (saved["maximum"], saved["bound"]) = (json!(kept), json!(kept));
}

#[test]
fn soma_has_the_published_figures() {
    let saved: Value = serde_json::from_str(&to_json(&*TEN)).unwrap();
    #[rustfmt::skip]
    let histogram = [
        (1, 619), (2, 258), (3, 104), (4, 72), (5, 39), (6, 19), (7, 22), (8, 6), (9, 6), (10, 7), (11, 2), (12, 1),
        (13, 4), (14, 2), (15, 1), (16, 2), (18, 2), (20, 2), (25, 1), (28, 2), (30, 2), (38, 1), (46, 1), (48, 1),
    ];
    let stats = json!({
        "assemblies": 480, "facelets": 122, "ever_external": 90, "faces": 2880, "distinct": 1176, "unique": 619,
        "candidates": 619, "groups": 42, "histogram": histogram,
        "unique_per_assembly": [[1, 226], [2, 131], [3, 35], [4, 4], [5, 2]],
    });
    assert_eq!(saved["stats"], stats);
    let head = ["status", "maximum", "bound", "count", "evidence", "unique"].map(|key| &saved[key]);
    assert_eq!(json!(head), json!(["optimal", 10, 10, "1375", "checker", "fixed-pose"]));
}

#[test]
fn the_other_readings_have_theirs() {
    let figures =
        |set: &FaceSet| set.stats.as_ref().map(|stats| (stats.unique, stats.candidates, proved(set)));
    assert_eq!(figures(&NINE), Some((1390, 1390, 9)));
    assert_eq!(figures(&faces(&SOMA, Picture)), Some((18432, 16354, 10)));
    let every = faces(&SOMA, Uniqueness::None);
    assert_eq!((proved(&every), every.stats.unwrap().distinct), (10, 6980));
}

#[test]
fn the_faces_do_not_depend_on_the_engine_or_the_threads() {
    for solver in [Solver::new().threads(3).symmetry(false), Solver::new().engine(Engine::DancingLinks)] {
        assert_eq!(faces::count(&solver, &SOMA, FixedPose).unwrap(), *TEN);
    }
}

#[test]
fn the_drawings_are_as_expected() {
    insta::assert_snapshot!("soma", TEN.draw(Ink::Plain));
    insta::assert_snapshot!(
        "copies",
        faces(&dominoes("box = [2, 2, 2]", "4"), Uniqueness::None).draw(Ink::Plain)
    );
    let coloured = TEN.draw(Ink::Colour);
    let uncoloured: String = coloured
        .split('\x1b')
        .enumerate()
        .map(|(index, run)| match index {
            0 => run,
            _ => run.split_once('m').unwrap().1,
        })
        .collect();
    assert_ne!(coloured, uncoloured);
    assert_eq!(uncoloured, TEN.draw(Ink::Plain));
}

#[test]
fn copies_change_places_and_the_cube_may_lie_anywhere() {
    let far = "target = [[-7,4,90],[-6,4,90],[-7,5,90],[-6,5,90],[-7,4,91],[-6,4,91],[-7,5,91],[-6,5,91]]";
    for puzzle in [dominoes("box = [2, 2, 2]", "4"), dominoes(far, "'any'")] {
        let set = faces(&puzzle, Uniqueness::None);
        let stats = set.stats.as_ref().unwrap();
        // A domino has 4 long sides and 2 ends. A face has two long sides, one and two ends, or four ends.
        let sets = 6 * 4 * 4 + 4 * 4 * 3 * 2 * 2 + 2 * 2 * 2 * 2;
        assert_eq!((stats.assemblies, stats.facelets, stats.distinct, proved(&set)), (2, 40, sets, 2));

        let copy = |number| {
            judge(&puzzle, &set, |saved| {
                saved["faces"][0]["placements"][0]["copy"] = json!(number);
                saved["faces"][0]["placements"][1]["copy"] = json!(number);
            })
        };
        assert_eq!(copy(1).unwrap_err(), "face 1: copy 1 of piece `domino` is used twice");
        assert_eq!(copy(4).unwrap_err(), "face 1: piece `domino` has no copy 4: the last is 3");
    }
}

#[test]
fn the_saved_form_stays_as_it_is() {
    insta::assert_snapshot!("saved", to_json(&faces(&dominoes("box = [2, 2, 2]", "4"), Facelets)));
}

#[test]
fn a_side_with_a_hole_is_no_face() {
    let puzzle = dominoes("target = '''\n## | ##\n## | ??'''", "3");
    let set = faces(&puzzle, FixedPose);
    // The hole is an edge of the cube, which spoils four sides. Its three fillings are two up to rotation.
    assert_eq!(set.stats.as_ref().map(|stats| (stats.assemblies, stats.faces)), Some((2, 4)));
    let holed = judge(&puzzle, &set, |saved| saved["faces"][0]["side"] = json!("+x"));
    assert_eq!(holed.unwrap_err(), "face 1: the side +x shows a hole");
}

#[test]
fn a_cube_that_cannot_be_built_has_only_the_empty_set() {
    let set = faces::count(&Solver::new(), &dominoes("box = [3, 3, 3]", "'any'"), Picture).unwrap();
    assert_eq!((proved(&set), set.count), (0, Some(1u8.into())));
}

#[test]
fn other_puzzles_get_a_clear_error() {
    let units = "box = [3, 3, 3]\n[[piece]]\nname = 'unit'\ncopies = 27\nshape = '#'".parse().unwrap();
    let puzzles = [
        "a b\na\nb".parse().unwrap(),
        dominoes("box = [2, 2]", "2"),
        dominoes("box = [2, 2, 3]", "6"),
        dominoes("target = '''\n## | ##\n## | ..'''", "3"),
        units,
    ];
    let errors = puzzles.map(|puzzle| Solver::new().faces(&puzzle, Facelets).unwrap_err().to_string());
    insta::assert_snapshot!("errors", errors.join("\n"));
}

#[test]
fn a_stop_before_the_assemblies_are_known_claims_nothing_false() {
    let set = faces::count(&Solver::new().time_limit(Duration::ZERO), &SOMA, FixedPose).unwrap();
    assert_eq!((set.status, &set.stats, &set.count), (Status::Stopped(Limit::Time), &None, &None));
    assert!(set.bound >= 10);
    assert_eq!(judge(&SOMA, &set, |_| {}).unwrap().bound, Some(Evidence::Checker));
}

#[test]
fn true_answers_are_confirmed_with_or_without_our_own_keys() {
    let confirmed =
        |verdict: Result<FaceVerdict, _>| verdict.map(|verdict| (verdict.unique, verdict.bound)).unwrap();
    assert_eq!(confirmed(judge(&SOMA, &TEN, |_| {})), (Some(FixedPose), Some(Evidence::Checker)));
    assert_eq!(confirmed(judge(&SOMA, &NINE, |_| {})), (Some(Facelets), Some(Evidence::Checker)));
    let bare = |saved: &mut Value| remove(saved, &["unique", "reading", "evidence", "version"]);
    assert_eq!(confirmed(judge(&SOMA, &NINE, bare)), (Some(Facelets), Some(Evidence::Checker)));
    assert_eq!(confirmed(judge(&SOMA, &TEN, bare)).1, Some(Evidence::Checker));

    let cells_alone = judge(&SOMA, &TEN, |saved| {
        remove(saved, &["status", "bound", "maximum"]);
        for face in saved["faces"].as_array_mut().unwrap() {
            face["placements"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|one| remove(one, &["rotation", "shift"]));
        }
    });
    assert_eq!(confirmed(cells_alone), (Some(FixedPose), None));
}

#[test]
fn false_answers_are_refused() {
    type Forgery = (&'static str, fn(&mut Value));
    let forgeries: [Forgery; 16] = [
        ("a dropped piece", |saved| drop(saved["faces"][2]["placements"].as_array_mut().unwrap().pop())),
        ("a wrong shift", |saved| saved["faces"][0]["placements"][0]["shift"] = json!([2147483647, 0, 0])),
        ("a face twice", |saved| saved["faces"][9] = saved["faces"][0].clone()),
        ("another side", |saved| {
            saved["faces"][0]["side"] = json!(if saved["faces"][0]["side"] == "+x" { "-x" } else { "+x" })
        }),
        ("an overstated maximum", |saved| saved["maximum"] = json!(11)),
        ("a bound below the faces", |saved| saved["bound"] = json!(9)),
        ("optimal with a gap", |saved| saved["bound"] = json!(11)),
        ("a false optimum", |saved| keep_faces(saved, 9)),
        ("a false optimum with no reading", |saved| {
            keep_faces(saved, 9);
            remove(saved, &["unique"]);
        }),
        ("an understated bound", |saved| {
            keep_faces(saved, 7);
            (saved["status"], saved["bound"]) = (json!("stopped"), json!(9));
        }),
        ("a stricter reading", |saved| saved["unique"] = json!("facelets")),
        ("an unknown reading", |saved| saved["unique"] = json!("all")),
        ("an unknown side", |saved| saved["faces"][0]["side"] = json!("top")),
        ("an unknown status", |saved| saved["status"] = json!("best")),
        ("a negative bound", |saved| saved["bound"] = json!(-1)),
        ("a later version", |saved| saved["version"] = json!(2)),
    ];
    let flaws =
        forgeries.map(|(name, forge)| format!("{name}: {}", judge(&SOMA, &TEN, forge).expect_err(name)));
    insta::assert_snapshot!("flaws", flaws.join("\n"));

    let reposed = judge(&SOMA, &NINE, |saved| saved["unique"] = json!("fixed-pose"));
    assert!(reposed.unwrap_err().ends_with("is not one that its assembly shows in the fixed pose"));
}

#[test]
fn an_assembly_is_the_same_however_it_is_turned() {
    let turned = judge(&SOMA, &TEN, |saved| {
        let mut twin = saved["faces"][0].clone();
        for placement in twin["placements"].as_array_mut().unwrap() {
            remove(placement, &["rotation", "shift"]);
            placement["cells"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|cell| cell.as_array_mut().unwrap().rotate_left(1));
        }
        saved["faces"][1] = twin;
    });
    assert_eq!(turned.unwrap_err(), "faces 1 and 2 come from the same assembly");
}

#[cfg(feature = "cli")]
#[test]
fn the_command_prints_what_check_accepts() {
    let run = |words: &[&str]| {
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_tenfold")).args(words).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    };
    let (code, drawn) = run(&["faces", "soma", "--count"]);
    assert!(code == 0 && drawn.starts_with(&TEN.draw(Ink::Plain)), "{drawn}");
    assert!(drawn.ends_with("not checked: the count of sets\n"), "{drawn}");
    let (code, saved) = run(&["faces", "soma", "--unique", "facelets", "--json"]);
    assert!(code == 0 && saved.starts_with(to_json(&*NINE).strip_suffix('}').unwrap()), "{saved}");

    let file = tempfile::NamedTempFile::new().unwrap();
    let check = |text: &str, flags: &[&str]| {
        std::fs::write(file.path(), text).unwrap();
        let (code, printed) = run(&[&["check", "soma", file.path().to_str().unwrap()], flags].concat());
        format!("exit {code}: {printed}")
    };
    let (code, stopped) = run(&["faces", "soma", "--time-limit", "0", "--json"]);
    assert_eq!((code, &serde_json::from_str::<Value>(&stopped).unwrap()["status"]), (3, &json!("stopped")));
    let overstated = saved.replace(r#""maximum":9"#, r#""maximum":10"#);
    let verdicts = [
        check(&saved, &[]),
        check(&saved, &["--json"]),
        check(&overstated, &[]),
        check(r#"{"faces":[]}"#, &[]),
    ];
    insta::assert_snapshot!("verdicts", verdicts.concat());
}
