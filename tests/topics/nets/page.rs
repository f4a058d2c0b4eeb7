//! The data behind the page of a net.

use serde_json::Value;
use std::collections::HashMap;
use tenfold::{Export, ExportFormat, NetMap};

/// The outward normal of each square, once every hinge is bent as the page bends it.
fn normals(sheet: &Value) -> HashMap<u64, [i32; 3]> {
    let mut axes = HashMap::from([(sheet["root"].as_u64().unwrap(), [[1, 0, 0], [0, 1, 0], [0, 0, 1]])]);
    for hinge in sheet["hinges"].as_array().unwrap() {
        let [from, side, to] = [0, 1, 2].map(|part| hinge[part].as_u64().unwrap());
        let (mut turned, axis, sign) = (axes[&from], side as usize % 2, if side < 2 { 1 } else { -1 });
        (turned[axis], turned[2]) =
            (turned[2].map(|part| -sign * part), turned[axis].map(|part| sign * part));
        axes.insert(to, turned);
    }
    axes.into_iter().map(|(square, axes)| (square, axes[2])).collect()
}

#[test]
fn the_squares_that_are_named_collide_in_the_fold_that_is_shown() {
    let (map, mut page) = (NetMap::builtin("staircase").unwrap(), Vec::new());
    Export::net(&map, None).write(ExportFormat::Html, &mut page).unwrap();
    let page = String::from_utf8(page).unwrap();
    let data = page.split_once(r#"type="application/json">"#).unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    let sheets = data["hexominoes"].as_array().unwrap();
    let misfolds: Vec<&Value> = sheets.iter().filter(|sheet| sheet["verdict"]["folds"] == false).collect();
    assert_eq!(misfolds.len(), 152);
    for sheet in misfolds {
        let [first, second] = [0, 1].map(|which| {
            let named = &sheet["verdict"]["squares"][which];
            let is_named = |corner: &Value| corner[0] == named["row"] && corner[1] == named["column"];
            normals(sheet)[&(sheet["corners"].as_array().unwrap().iter().position(is_named).unwrap() as u64)]
        });
        assert_eq!(first, second, "{}", sheet["rows"]);
    }
}
