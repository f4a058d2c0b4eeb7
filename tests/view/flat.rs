//! SVG.

use super::*;
use itertools::Itertools;
use tenfold::{Answer, NetMap};

fn svg(export: Export) -> String {
    String::from_utf8(bytes(export, ExportFormat::Svg)).unwrap()
}

/// Each text, with its place in its own group.
fn texts(svg: &str) -> Vec<(String, [f64; 2])> {
    assert!(!svg.contains("NaN") && !svg.contains("inf"));
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    let place = |node: roxmltree::Node| ["x", "y"].map(|axis| node.attribute(axis).unwrap().parse().unwrap());
    texts.map(|node| (node.text().unwrap_or_default().to_owned(), place(node))).collect()
}

#[test]
fn every_kind_of_puzzle_is_well_formed() {
    let names =
        "soma hex-tower prisms hexiamonds polyhex-star jigsaw chequers scott instant-insanity snake queens-8";
    for puzzle in names.split(' ').map(builtin) {
        assert!(texts(&svg(Export::new(&puzzle))).len() > 1);
    }
}

#[test]
fn each_cell_bears_the_letter_of_its_piece() {
    let puzzle = builtin("pentominoes-3x20");
    let answers = first(&puzzle, 1);
    let Answer::Placements(placements) = &answers[0] else { unreachable!() };
    let cells = placements
        .iter()
        .flat_map(|placed| placed.cells.iter().map(|cell| ([cell[0], cell[1]], &placed.piece)));
    let drawn = texts(&svg(Export::new(&puzzle).answers(&answers)));
    let drawn = drawn[1..].iter().sorted_by(|a, b| a.1.partial_cmp(&b.1).unwrap()).map(|text| &text.0);
    itertools::assert_equal(drawn, cells.sorted().map(|cell| cell.1));
}

#[test]
fn a_net_has_seven_pairs_of_edges() {
    let map = NetMap::builtin("monkey-map").unwrap();
    let counts = texts(&svg(Export::net(&map, None))).into_iter().map(|text| text.0).counts();
    // Twice on the net, and once in the legend.
    assert!("abcdefg".chars().all(|pair| counts[&pair.to_string()] == 3) && !counts.contains_key("h"));
}

#[test]
fn a_name_stays_text_in_svg() {
    let drawing = svg(Export::new(&HOSTILE.parse().unwrap()).title("<&>"));
    assert_eq!(texts(&drawing).pop().unwrap().0, "</script>\u{fffd}<b>&\"'\u{fffd}");
    insta::assert_snapshot!(drawing);
}
