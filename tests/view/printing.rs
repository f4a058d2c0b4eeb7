//! STL and 3MF.

use super::*;
use crate::support::packings::packing;
use crate::support::random::Random;
use itertools::{Itertools, iproduct};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};

type Triangle = [Point; 3];

fn stl(puzzle: &Puzzle, cell: f64, clearance: f64) -> Vec<Triangle> {
    let file = bytes(Export::new(puzzle).cell(cell).clearance(clearance), ExportFormat::Stl);
    assert_eq!(file.len(), 84 + 50 * u32::from_le_bytes(file[80..84].try_into().unwrap()) as usize);
    let triangle = |record: &[u8]| {
        let [normal, a, b, c] = points(record)[..] else { panic!("a record is cut short") };
        assert!(dot(normal, cross(minus(b, a), minus(c, a))) > 0.0);
        [a, b, c]
    };
    file[84..].chunks(50).map(triangle).collect()
}

fn volume(triangles: &[Triangle]) -> f64 {
    triangles.iter().map(|&[a, b, c]| dot(a, cross(b, c)) / 6.0).sum()
}

/// Every edge has one triangle each way, and the triangles round every vertex make one fan.
fn assert_manifold(triangles: &[Triangle]) {
    let mut next = BTreeMap::new();
    for [a, b, c] in triangles.iter().map(|triangle| triangle.map(|point| point.map(f64::to_bits))) {
        for (edge, third) in [([a, b], c), ([b, c], a), ([c, a], b)] {
            assert!(next.insert(edge, third).is_none(), "an edge has more than two triangles");
        }
    }
    assert!(next.keys().all(|&[a, b]| next.contains_key(&[b, a])), "the surface has a hole");
    let mut hubs = BTreeSet::new();
    while let Some(([hub, _], mut spoke)) = next.pop_first() {
        assert!(hubs.insert(hub), "two fans meet at a vertex");
        while let Some(following) = next.remove(&[hub, spoke]) {
            spoke = following;
        }
    }
}

#[test]
fn random_pieces_of_every_grid_are_manifold_and_have_their_volume() {
    let (hexagon, triangle) = (1.5 * 3f64.sqrt(), 3f64.sqrt() / 4.0);
    let grids = [
        ("square", 1, 1.0),
        ("cube", 3, 1.0),
        ("hex", 1, hexagon),
        ("hex-layers", 3, hexagon),
        ("triangle", 1, triangle),
        ("triangle-layers", 2, triangle),
    ];
    let mut seed = 6u64;
    for ((grid, layers, area), round) in iproduct!(grids, 0..12) {
        let (scale, offsets): (_, &[i32]) = if area == triangle { (3, &[1, 2]) } else { (1, &[0]) };
        let block = iproduct!(0..3, 0..3, 0..layers, offsets);
        let block = block.map(|(x, y, z, offset)| [scale * x + offset, scale * y + offset, z]).collect_vec();
        let mut is_kept = || {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) % 14 < 3 + round
        };
        let cells = block.iter().filter(|&cell| *cell == block[0] || is_kept()).collect_vec();
        let text = format!("grid = '{grid}'\ntarget = {block:?}\n[[piece]]\nshape = {cells:?}\ncopies = 2");
        let puzzle: Puzzle = text.parse().unwrap();
        let [tight, loose] = [0.0, 0.2].map(|clearance| {
            let triangles = stl(&puzzle, 10.0, clearance);
            assert_manifold(&triangles);
            volume(&triangles) / (2000.0 * area * cells.len() as f64)
        });
        assert!((0.995..1.00001).contains(&tight) && (0.91..tight - 0.005).contains(&loose), "{text}");
    }
}

#[test]
fn balls_and_tetrahedra_are_manifold_and_have_their_volume() {
    // A ball fills 0.52 of its cube, and its necks add a little.
    let grids = [
        ("sphere", [3, 2, 2], 0.48..0.60),
        ("rhombic", [2, 1, 1], 0.97..1.001),
        ("tetra-octa", [2, 2, 2], 0.97..1.001),
    ];
    for ((grid, size, share), seed) in iproduct!(grids, 0..10) {
        let text = format!("grid = '{grid}'\nbox = {size:?}\n");
        let (mut random, block) = (Random(seed), packing(&format!("{text}piece = []")));
        let (some, rest): (Vec<_>, Vec<_>) = block.target().enumerate().partition_map(|(number, cell)| {
            match number == 0 || number > 1 && random.below(3) > 0 {
                true => itertools::Either::Left(cell),
                false => itertools::Either::Right(cell),
            }
        });
        let text = format!("{text}[[piece]]\nshape = {some:?}\n[[piece]]\nshape = {rest:?}");
        let [tight, loose] = [0.0, 0.2].map(|clearance| {
            let triangles = stl(&text.parse().unwrap(), 10.0, clearance);
            assert_manifold(&triangles);
            volume(&triangles) / (1000.0 * f64::from(size.iter().product::<i32>()))
        });
        assert!(share.contains(&tight) && (0.7 * tight..tight).contains(&loose), "{tight} {loose} {text}");
    }
}

#[test]
fn every_face_stands_back_by_half_the_clearance() {
    let root = 3f64.sqrt();
    let hexagon = |apothem: f64| 2.0 * root * apothem * apothem;
    let triangle = |apothem: f64| 3.0 * root * apothem * apothem;
    for (grid, shape, area) in [
        ("square", "##\n#.", 19.0 * 19.0 - 100.0),
        ("hex", "#", hexagon(5.0 * root - 0.5)),
        ("triangle", ".^.\n^v^", triangle(10.0 / root - 0.5)),
        ("triangle", "^v^\nv^v", hexagon(5.0 * root - 0.5)),
    ] {
        let text = format!("grid = '{grid}'\nbox = [4, 4]\n[[piece]]\nshape = '''\n{shape}'''");
        let measured = volume(&stl(&text.parse().unwrap(), 10.0, 1.0));
        assert!((measured - 9.0 * area).abs() < 0.01, "{text}: {measured}");
    }
}

#[test]
fn a_screw_keeps_its_hand() {
    // The triple product of a screw's three steps, which the moments of its surface give as well.
    let twist = |shape: &str| {
        let triangles =
            stl(&format!("box = [2, 2, 2]\n[[piece]]\nshape = {shape}").parse().unwrap(), 1.0, 0.0);
        let inside = |&[a, b, c]: &Triangle| {
            let normal = cross(minus(b, a), minus(c, a));
            [0, 1, 2].map(|k| ((a[k] + b[k] + c[k]) / 3.0 - normal[k] / 2.0).floor() as i32)
        };
        let cells = triangles.iter().map(inside).unique().map(|cell| cell.map(f64::from)).collect_vec();
        let steps = |path: Vec<&Point>| [0, 1, 2].map(|k| minus(*path[k + 1], *path[k]));
        let mut paths = cells.iter().permutations(4).map(steps);
        let [a, b, c] = paths.find(|steps| steps.iter().all(|&step| dot(step, step) == 1.0)).unwrap();
        dot(a, cross(b, c))
    };
    assert_eq!(twist("[[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]]"), 1.0);
    assert_eq!(twist("[[0, 0, 1], [1, 0, 1], [1, 1, 1], [1, 1, 0]]"), -1.0);
}

fn model_of(puzzle: &Puzzle) -> String {
    let file = bytes(Export::new(puzzle), ExportFormat::ThreeMf);
    let mut text = String::new();
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    archive.by_name("3D/3dmodel.model").unwrap().read_to_string(&mut text).unwrap();
    text
}

#[test]
fn every_copy_lies_on_the_bed_apart_from_the_others() {
    for (name, copies) in [("soma", 7), ("tetrominoes-twice", 10), ("hex-tower", 10), ("hexiamonds", 12)] {
        let text = model_of(&builtin(name));
        let model = roxmltree::Document::parse(&text).unwrap();
        let all = |tag: &'static str| model.descendants().filter(move |node| node.has_tag_name(tag));
        let spans = all("item").map(|item| {
            let object =
                all("object").find(|object| object.attribute("id") == item.attribute("objectid")).unwrap();
            let shift: Vec<f64> =
                item.attribute("transform").unwrap().split(' ').map(|n| n.parse().unwrap()).collect();
            [("x", 9), ("y", 10), ("z", 11)].map(|(axis, at)| {
                let values = object.descendants().filter_map(|vertex| vertex.attribute(axis));
                values.map(|value| value.parse::<f64>().unwrap() + shift[at]).minmax().into_option().unwrap()
            })
        });
        let spans = spans.collect_vec();
        assert_eq!(spans.len(), copies);
        for (index, one) in spans.iter().enumerate() {
            assert_eq!(one[2].0, 0.0);
            let is_apart = |other: &[(f64, f64); 3]| {
                (0..2).any(|k| one[k].0.max(other[k].0) - one[k].1.min(other[k].1) > 4.9)
            };
            assert!(spans[..index].iter().all(is_apart), "{name}");
        }
    }
}

#[test]
fn a_name_stays_text_in_3mf() {
    let text = model_of(&HOSTILE.parse().unwrap());
    let model = roxmltree::Document::parse(&text).unwrap();
    let object = model.descendants().find(|node| node.has_tag_name("object")).unwrap();
    assert_eq!(object.attribute("name"), Some("</script>\u{fffd}<b>&\"'\u{fffd}"));
    insta::assert_snapshot!(text.lines().filter(|line| !line.starts_with("<triangle ")).join("\n"));
}
