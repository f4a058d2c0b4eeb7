//! The checker of tables, tested by what it refuses.

use super::{Workshop, soma_file};
use serde_json::{Value, json};
use tenfold::{Model, Puzzle};

const SAMPLE: &str = include_str!("version-1.json");
const SAMPLE_MODEL: &str = include_str!("version-1.toml");

fn soma() -> (Puzzle, Value) {
    (Model::builtin("soma").unwrap().puzzle, serde_json::from_slice(soma_file("facelets.json")).unwrap())
}

fn flaw(puzzle: &Puzzle, table: &Value, spoil: impl FnOnce(&mut Value)) -> String {
    let mut table = table.clone();
    spoil(&mut table);
    puzzle.check_painting(&table.to_string()).unwrap().unwrap_err().to_string()
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}

fn rows(table: &Value, material: &str) -> Vec<usize> {
    (0..122).filter(|&row| table["facelets"][row]["material"] == material).collect()
}

#[test]
fn any_turned_or_mirrored_sticker_is_refused() {
    let (puzzle, table) = soma();
    assert_eq!(puzzle.check_painting(&table.to_string()).unwrap(), Ok(10));
    assert_eq!(rows(&table, "FaceX").len(), 32);
    for row in (0..10).flat_map(|picture| rows(&table, &format!("Face{picture}"))) {
        let turned =
            flaw(&puzzle, &table, |table| list(&mut table["facelets"][row]["uv"]).rotate_left(1 + row % 3));
        assert!(turned.ends_with("is turned"), "{turned}");
        let mirrored = flaw(&puzzle, &table, |table| list(&mut table["facelets"][row]["uv"]).reverse());
        assert!(mirrored.ends_with("is mirrored"), "{mirrored}");
    }
}

#[test]
fn other_damage_is_refused() {
    let (puzzle, table) = soma();
    let [first, second, filler] = ["Face0", "Face1", "FaceX"].map(|material| rows(&table, material));
    let refused = |words: &str, spoil: &dyn Fn(&mut Value)| {
        let flaw = flaw(&puzzle, &table, spoil);
        assert!(flaw.contains(words), "{words}: {flaw}");
    };
    let swap = |spoilt: &mut Value, key: &str, [a, b]: [usize; 2]| {
        spoilt["facelets"][a][key] = table["facelets"][b][key].clone();
        spoilt["facelets"][b][key] = table["facelets"][a][key].clone();
    };
    refused("shows another part", &|table| swap(table, "uv", [first[0], first[1]]));
    refused("has the material Face1, not Face0", &|table| swap(table, "material", [first[0], second[0]]));
    refused("is in no picture", &|table| table["facelets"][filler[0]]["material"] = json!("Face10"));
    refused("whole filler", &|table| table["facelets"][filler[0]]["uv"][2] = json!([1, 1]));
    refused("whole filler", &|table| list(&mut table["facelets"][filler[0]]["uv"]).reverse());
    refused("is missing", &|table| drop(list(&mut table["facelets"]).remove(filler[0])));
    refused("listed twice", &|table| table["facelets"][1] = table["facelets"][0].clone());
    refused("anticlockwise", &|table| list(&mut table["facelets"][0]["corners"]).reverse());
    refused("anticlockwise", &|table| table["facelets"][0]["corners"][0] = json!([i32::MIN, 0, i32::MAX]));
    refused("not on the surface", &|table| table["facelets"][0]["cell"] = json!([i32::MAX, 0, 0]));
    refused("not on the surface", &|table| table["facelets"][0]["normal"] = json!([i32::MAX, 0, 0]));
    refused("not on the surface", &|table| table["facelets"][0]["copy"] = json!(1));
    refused("uv_scale", &|table| table["uv_scale"] = json!(4));
    refused("no assembly", &|table| table["assemblies"] = json!([]));
    refused("picture 1: ", &|table| list(&mut table["assemblies"]).swap(0, 1));
    refused("never used", &|table| drop(list(&mut table["assemblies"][0]["placements"]).pop()));
    refused("cannot be up", &|table| table["assemblies"][0]["up"] = table["assemblies"][0]["side"].clone());
    // Each sticker still meets its neighbours, but the whole picture is mirrored.
    refused("picture 1: ", &|table| {
        for (&row, corner) in itertools::iproduct!(&first, 0..4) {
            let u = &mut table["facelets"][row]["uv"][corner][0];
            *u = json!(3 - u.as_i64().unwrap());
        }
    });
}

#[test]
fn version_1_is_still_read() {
    let (later, odd) =
        (SAMPLE.replace("\"version\":1", "\"version\":2"), SAMPLE.replacen("FaceX", "Face01", 1));
    let false_one = SAMPLE.replacen("\"Face0\"", "\"FaceX\"", 1);
    let files =
        [("m", SAMPLE_MODEL), ("v1", SAMPLE), ("later", &later), ("odd", &odd), ("false", &false_one)];
    let shop = Workshop::with(&files.map(|(name, text)| (name, text.as_bytes())));
    assert_eq!(
        shop.report("check m v1"),
        json!({ "valid": true, "answers": 1, "pictures": 1, "checked": ["painting"], "not_checked": ["comes_apart"] })
    );
    assert_eq!(shop.run("check m false").0, 1);
    shop.refuses("check m later", "use a newer Tenfold");
    shop.refuses("check m odd", "unknown material `Face01`");
}
