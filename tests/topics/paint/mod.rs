//! `paint`: its table, its pictures, its sheets and its animation.

mod animation;
mod pictures;
mod table;

use serde_json::{Value, json};
use std::process::Command;
use std::sync::LazyLock;
use tempfile::TempDir;

struct Workshop(TempDir);

impl Workshop {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
        Self(folder)
    }

    /// The exit code, the output and the notes.
    fn run(&self, line: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tenfold"));
        let output = command.args(line.split(' ')).current_dir(self.0.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn report(&self, line: &str) -> Value {
        let (code, output, notes) = self.run(&format!("{line} --json"));
        assert_eq!(code, 0, "{line}: {notes}");
        serde_json::from_str(&output).unwrap()
    }

    fn refuses(&self, line: &str, words: &str) {
        let (code, _, notes) = self.run(line);
        assert!(code == 2 && notes.contains(words), "{line}: {code} {notes}");
        assert!(!self.0.path().join("out").exists(), "{line} wrote something");
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }
}

type Files = Vec<(String, Vec<u8>)>;

/// Soma's files in `out`, and the report on them.
static SOMA: LazyLock<(Files, Value)> = LazyLock::new(|| {
    let shop = Workshop::with(&[]);
    let report = shop.report("paint soma --out out --cell 0.75in --paper letter");
    let names = report["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    (names.map(|name| (name["out/".len()..].to_owned(), shop.read(name))).collect(), report)
});

fn soma_file(name: &str) -> &'static [u8] {
    &SOMA.0.iter().find(|file| file.0 == name).unwrap().1
}

fn soma_sheets(kind: &str) -> impl Iterator<Item = roxmltree::Document<'static>> {
    let files = SOMA.0.iter().filter(move |file| file.0.starts_with(kind));
    files.map(|file| roxmltree::Document::parse(std::str::from_utf8(&file.1).unwrap()).unwrap())
}

/// A cube of one cell, which has room for one picture.
const DIE: &[u8] = b"grid = 'cube'\nbox = [1, 1, 1]\n[[piece]]\nname = '</script>&'\nshape = '#'";

#[test]
fn soma_gets_ten_pictures_that_can_all_be_built() {
    let report = &SOMA.1;
    assert_eq!((&report["status"], &report["pictures"]), (&json!("complete"), &json!(10)));
    assert_eq!((&report["interlocked"], &report["unsettled"]), (&json!([]), &json!([])));
    let textures = SOMA.0.iter().filter(|file| file.0.starts_with("Face")).map(|file| &file.1);
    assert_eq!(textures.collect::<std::collections::BTreeSet<_>>().len(), 11);
}

#[test]
fn every_sticker_is_printed_at_true_size_with_the_label_of_its_facelet() {
    let mut printed = Vec::new();
    for sheet in soma_sheets("stickers") {
        let root = sheet.root_element();
        let size = ["width", "height", "viewBox"].map(|name| root.attribute(name).unwrap());
        assert_eq!(size, ["215.9mm", "279.4mm", "0 0 215.9 279.4"]);
        for image in sheet.descendants().filter(|node| node.has_tag_name("use")) {
            let link = image.attributes().next().unwrap().value();
            assert!(sheet.descendants().any(|node| node.attribute("id") == Some(&link[1..])));
            let window = image.parent().unwrap();
            assert_eq!(window.attribute("width"), Some("19.050"));
            let words: Vec<_> = window.next_siblings().filter(|node| node.has_tag_name("text")).collect();
            let [piece, place, up] = [0, 2, 3].map(|at| words[at].text().unwrap());
            printed.push(format!("{piece} {place} {up} {link} {}", window.attribute("viewBox").unwrap()));
        }
    }
    let table: Value = serde_json::from_slice(soma_file("facelets.json")).unwrap();
    let label = |row: &Value| {
        let vector = |value: &Value| [0, 1, 2].map(|axis| value[axis].as_i64().unwrap());
        let name = |way: [i64; 3]| {
            let axis = way.iter().position(|&along| along != 0).unwrap();
            format!("{}{}", if way[axis] > 0 { '+' } else { '-' }, ['x', 'y', 'z'][axis])
        };
        let ([x, y, z], [top, bottom]) = (vector(&row["cell"]), [0, 1].map(|at| vector(&row["corners"][at])));
        let (normal, up) =
            (name(vector(&row["normal"])), name([0, 1, 2].map(|axis| top[axis] - bottom[axis])));
        let [piece, material] = ["piece", "material"].map(|key| row[key].as_str().unwrap());
        let (uv, span) = (&row["uv"][0], if material == "FaceX" { 3 } else { 1 });
        format!("{piece} {x},{y},{z} {normal} ↑ {up} #{material} {} {} {span} {span}", uv[0], uv[1])
    };
    let mut wanted: Vec<_> = table["facelets"].as_array().unwrap().iter().map(label).collect();
    wanted.sort();
    printed.sort();
    assert_eq!(printed, wanted);
}

#[test]
fn the_instructions_show_every_sticker_and_every_picture() {
    let images = |kind| -> usize {
        soma_sheets(kind)
            .map(|sheet| sheet.descendants().filter(|node| node.has_tag_name("use")).count())
            .sum()
    };
    assert_eq!((images("pieces"), images("build")), (122, 10));
}

#[test]
fn a_name_stays_text() {
    let shop = Workshop::with(&[("die.toml", DIE)]);
    shop.report("paint die.toml --out out --cell 180");
    assert!(!shop.text("out/cube.html").contains("</script>&"));
    for name in ["out/stickers-6.svg", "out/pieces-1.svg"] {
        let text = shop.text(name);
        let sheet = roxmltree::Document::parse(&text).unwrap();
        assert!(sheet.descendants().any(|node| node.text().is_some_and(|text| text.contains("</script"))));
    }
}

#[test]
fn saved_faces_are_checked_and_give_the_same_painting() {
    let shop = Workshop::with(&[]);
    let mut saved = shop.report("faces soma");
    let mut false_set = saved.clone();
    false_set["faces"][1] = saved["faces"][0].clone();
    std::fs::write(shop.0.path().join("false.json"), false_set.to_string()).unwrap();
    shop.refuses(
        "paint soma --out out --faces false.json",
        "false.json: the faces are invalid: faces 1 and 2",
    );
    shop.refuses("paint soma --out out false.json", "put `--faces` before");

    let faces = saved["faces"].as_array_mut().unwrap();
    for placement in faces.iter_mut().flat_map(|face| face["placements"].as_array_mut().unwrap()) {
        *placement = json!({ "piece": placement["piece"], "cells": placement["cells"] });
    }
    std::fs::write(shop.0.path().join("bare.json"), saved.to_string()).unwrap();
    shop.report("paint soma --out out --faces bare.json");
    assert!(shop.read("out/facelets.json") == soma_file("facelets.json"));
}

#[test]
fn bad_requests_write_nothing() {
    let shop = Workshop::with(&[("die.toml", DIE), ("flat.toml", b"box = [20, 3]\npieces = 'pentominoes'")]);
    shop.refuses("paint flat.toml --out out", "need a packing of a cube");
    shop.refuses("paint die.toml --out out --cell 2mm", "from 5mm to 180mm");
    shop.refuses("paint die.toml --out out --cell nan", "from 5mm to 180mm");
    shop.refuses("paint die.toml --out out --cell wide", "such as 20mm");
    shop.refuses("paint die.toml --out die.toml", "cannot create the folder");
    shop.refuses("paint die.toml --out out missing.png", "missing.png: there is no such file");
}
