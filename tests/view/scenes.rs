//! glTF and pages.

use super::*;
use itertools::Itertools;
use serde_json::Value;
use tenfold::{Answer, Grid};

struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn vector(value: &Value) -> Point {
    [0, 1, 2].map(|k| value[k].as_f64().unwrap())
}

impl Glb {
    fn of(puzzle: &Puzzle, answers: &[Answer]) -> Self {
        let file = bytes(Export::new(puzzle).answers(answers), ExportFormat::Glb);
        let end = 20 + u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
        Self { json: serde_json::from_slice(&file[20..end]).unwrap(), buffer: file[end + 8..].to_vec() }
    }

    /// The nodes of the pieces, solution by solution.
    fn solutions(&self) -> Vec<Vec<&Value>> {
        let nodes = |list: &Value| {
            list.as_array().unwrap().iter().map(|node| &self.json["nodes"][index(node)]).collect_vec()
        };
        nodes(&self.json["scenes"][0]["nodes"]).into_iter().map(|root| nodes(&root["children"])).collect()
    }

    fn floats(&self, accessor: &Value) -> &[u8] {
        let view = &self.json["bufferViews"][index(&self.json["accessors"][index(accessor)]["bufferView"])];
        &self.buffer[index(&view["byteOffset"])..][..index(&view["byteLength"])]
    }

    /// How far the animation has moved a node after so many seconds, with y down and z away again.
    fn travel(&self, node: usize, seconds: f64) -> Point {
        let animation = &self.json["animations"][0];
        let mut channels = animation["channels"].as_array().unwrap().iter();
        let Some(channel) = channels.find(|channel| channel["target"]["node"] == node) else {
            return [0.0; 3];
        };
        let sampler = &animation["samplers"][index(&channel["sampler"])];
        let times = self.floats(&sampler["input"]).as_chunks().0.iter();
        let keys = times
            .map(|&time| f64::from(f32::from_le_bytes(time)))
            .zip_eq(points(self.floats(&sampler["output"])));
        let mut moved = [0.0; 3];
        for ((begin, from), (end, to)) in keys.tuple_windows() {
            let share = ((seconds - begin) / (end - begin)).clamp(0.0, 1.0);
            (0..3).for_each(|k| moved[k] += share * (to[k] - from[k]) * if k == 0 { 1.0 } else { -1.0 });
        }
        moved
    }

    /// The name of each material of a node, and its vertices as posed, with y down and z away again.
    fn surfaces(&self, node: &Value) -> Vec<(&str, Vec<Point>)> {
        let (axis, cosine) = (vector(&node["rotation"]), node["rotation"][3].as_f64().unwrap());
        let posed = |point: Point| {
            let (once, shift) = (cross(axis, point), vector(&node["translation"]));
            let [x, y, z] =
                [0, 1, 2].map(|k| point[k] + 2.0 * (cosine * once[k] + cross(axis, once)[k]) + shift[k]);
            [x, -y, -z]
        };
        let surface = |primitive: &Value| {
            let stored = points(self.floats(&primitive["attributes"]["POSITION"]));
            let name = self.json["materials"][index(&primitive["material"])]["name"].as_str().unwrap();
            (name, stored.into_iter().map(posed).collect_vec())
        };
        self.json["meshes"][index(&node["mesh"])]["primitives"]
            .as_array()
            .unwrap()
            .iter()
            .map(surface)
            .collect()
    }
}

#[test]
fn each_body_is_posed_on_the_cells_of_its_placement() {
    let root = 3f64.sqrt();
    for name in ["soma", "pentominoes-6x10", "polyhex-star", "hex-tower", "hexiamonds", "prisms"] {
        let puzzle = builtin(name);
        let Puzzle::Packing(packing) = &puzzle else { unreachable!() };
        // The length of a step along x, and the distance from a cell's middle to its corners in the plane.
        let (step, slant, radius) = match packing.grid() {
            Grid::Square | Grid::Cube => (1.0, 0.0, 0.5f64.sqrt()),
            Grid::Hex | Grid::HexLayers => (root, 0.5, 1.0),
            _ => (1.0 / 3.0, 0.5, 1.0 / root),
        };
        let centre = |cell: [i32; 3]| {
            let [x, y, z] = cell.map(f64::from);
            [step * (x + slant * y), step * y * f64::sqrt(1.0 - slant * slant), z]
        };
        let range = |k: usize| packing.target().map(|cell| centre(cell)[k]).minmax().into_option().unwrap();
        let middle = [0, 1, 2].map(range).map(|(low, high)| (low + high) / 2.0);
        let is_near = |point: Point, cell: [i32; 3]| {
            let [x, y, z] = minus(point, minus(centre(cell), middle));
            x.hypot(y) < radius + 1e-4 && z.abs() < 0.5 + 1e-4
        };
        let answers = first(&puzzle, 4);
        let glb = Glb::of(&puzzle, &answers);
        for (answer, nodes) in answers.iter().zip_eq(glb.solutions()) {
            let Answer::Placements(placements) = answer else { unreachable!() };
            for (placement, node) in placements.iter().zip_eq(nodes) {
                assert_eq!(node["name"], placement.piece.as_str());
                let points = glb.surfaces(node).remove(0).1;
                assert!(
                    points.iter().all(|&at| placement.cells.iter().any(|&cell| is_near(at, cell))),
                    "{name}"
                );
                assert!(
                    placement.cells.iter().all(|&cell| points.iter().any(|&at| is_near(at, cell))),
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn animated_pieces_never_collide_and_end_far_apart() {
    for name in ["open-box", "soma", "diabolical"] {
        let puzzle = builtin(name).coming_apart().unwrap();
        for answer in first(&puzzle, 6) {
            let (glb, Answer::Disassembly(moved)) = (Glb::of(&puzzle, std::slice::from_ref(&answer)), answer)
            else {
                panic!()
            };
            let root = &glb.json["nodes"][index(&glb.json["scenes"][0]["nodes"][0])];
            // The least distance between two cubes of different pieces, along the axis on which it is greatest.
            let gap = |seconds: f64| {
                let pieces = moved.placements.iter().zip_eq(root["children"].as_array().unwrap()).map(
                    |(placed, node)| {
                        let by = glb.travel(index(node), seconds);
                        placed
                            .cells
                            .iter()
                            .map(|cell| [0, 1, 2].map(|k| f64::from(cell[k]) + by[k]))
                            .collect_vec()
                    },
                );
                let pieces = pieces.collect_vec();
                let pairs = pieces.iter().array_combinations().flat_map(|[a, b]| itertools::iproduct!(a, b));
                pairs
                    .map(|(&a, &b)| minus(a, b).map(f64::abs).into_iter().fold(0.0, f64::max))
                    .fold(f64::MAX, f64::min)
            };
            assert!((0..200).all(|tenths| gap(f64::from(tenths) / 7.0) > 0.999), "{name}");
            assert!(gap(0.0) < 1.001 && gap(1e6) > 1.5, "{name}");
        }
    }
}

#[test]
fn a_stack_shows_the_colours_of_its_answer() {
    let puzzle = builtin("instant-insanity");
    let answers = first(&puzzle, 8);
    let glb = Glb::of(&puzzle, &answers);
    for (answer, nodes) in answers.iter().zip_eq(glb.solutions()) {
        let Answer::Placements(placements) = answer else { unreachable!() };
        for (placement, node) in placements.iter().zip_eq(nodes) {
            let surfaces = glb.surfaces(node);
            for ((_, colour), (axis, sign)) in
                placement.shows.iter().zip_eq([(2, -1.0), (0, 1.0), (2, 1.0), (0, -1.0)])
            {
                let points = &surfaces.iter().find(|surface| surface.0 == colour).unwrap().1;
                assert_eq!(points.iter().filter(|point| point[axis] * sign > 0.48).count(), 4);
            }
        }
    }
}

#[test]
fn the_lines_of_a_snake_meet_at_the_seams() {
    let puzzle = builtin("snake");
    let glb = Glb::of(&puzzle, &first(&puzzle, 3));
    for nodes in glb.solutions() {
        let lines = nodes.iter().flat_map(|node| glb.surfaces(node)).filter(|surface| surface.0 == "Snake");
        // The seams are the planes at -0.5 and 0.5. Each cubie names the seams that it reaches.
        let seams = lines.flat_map(|(_, points)| {
            let ends = points.into_iter().filter(|point| point.iter().any(|n| (n.abs() - 0.5).abs() < 0.004));
            ends.map(|point| point.map(|n| (2.0 * n).round() as i32)).unique()
        });
        let counts = seams.counts();
        assert!(counts.len() > 20 && counts.values().all(|&cubies| cubies == 2), "{counts:?}");
    }
}

#[test]
fn a_thousand_solutions_share_their_meshes() {
    let soma = builtin("soma");
    let answers = first(&soma, 1000);
    let glb = Glb::of(&soma, &answers);
    assert_eq!((glb.solutions().len(), glb.json["meshes"].as_array().unwrap().len()), (1000, 7));
    assert!(bytes(Export::new(&soma).answers(&answers), ExportFormat::Html).len() < 1_000_000);
}

#[test]
fn a_name_stays_text_in_a_scene() {
    let puzzle: Puzzle = HOSTILE.parse().unwrap();
    let glb = Glb::of(&puzzle, &first(&puzzle, 1));
    assert_eq!(glb.json["meshes"][0]["name"], "</script>\u{7}<b>&\"'\u{ffff}");
    insta::assert_snapshot!(
        ["asset", "scenes", "nodes", "materials"].map(|key| glb.json[key].to_string()).join("\n")
    );
    let page = |puzzle: &Puzzle, title| {
        String::from_utf8(bytes(Export::new(puzzle).title(title), ExportFormat::Html)).unwrap()
    };
    let (hostile, plain) = (page(&puzzle, "</script></title>"), page(&builtin("soma"), "Soma"));
    assert_eq!(hostile.matches('<').count(), plain.matches('<').count());
}

#[test]
fn only_true_solutions_are_drawn() {
    let soma = builtin("soma");
    let Answer::Placements(mut placements) = first(&soma, 1).remove(0) else { unreachable!() };
    let refusal = |answers: &[Answer]| {
        Export::new(&soma)
            .answers(answers)
            .write(ExportFormat::Glb, Vec::new())
            .unwrap_err()
            .message()
            .to_owned()
    };
    assert!(refusal(&[]).contains("no solution"));
    assert!(refusal(&[Answer::Placements(placements[1..].to_vec())]).contains("answer 1 is wrong"));
    // Another program gives only the cells.
    placements.iter_mut().for_each(|placed| placed.motion = None);
    let bare = [Answer::Placements(placements)];
    let drawn = |answers| bytes(Export::new(&soma).answers(answers), ExportFormat::Svg);
    assert_eq!(drawn(&bare), drawn(&first(&soma, 1)));
}
