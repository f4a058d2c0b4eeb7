//! The animation, played from the written model by arithmetic of its own.

use super::{Workshop, soma_file};
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};
use std::array::from_fn;

type Vector = [f32; 3];

fn dot(a: Vector, b: Vector) -> f32 {
    (0..3).map(|k| a[k] * b[k]).sum()
}

fn cross(a: Vector, b: Vector) -> Vector {
    from_fn(|k| a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3])
}

#[derive(Default)]
struct Piece {
    /// The centres of the cells on its surface.
    cells: Vec<Vector>,
    /// Each with its material and its UV.
    vertices: Vec<(Vector, String, [f32; 2])>,
    shifts: Vec<f32>,
    turns: Vec<f32>,
}

struct Pose {
    axes: [Vector; 3],
    shift: Vector,
}

impl Pose {
    fn of(piece: &Piece, frame: usize, share: f32) -> Self {
        let between = |list: &[f32], at: usize, width: usize| {
            list[frame * width + at] * (1.0 - share) + list[(frame + 1) * width + at] * share
        };
        let turn: [f32; 4] = from_fn(|k| between(&piece.turns, k, 4));
        let [x, y, z, w] = turn.map(|part| part / turn.iter().map(|part| part * part).sum::<f32>().sqrt());
        let axis = |k: usize| {
            let unit: Vector = from_fn(|other| f32::from(other == k));
            let once = cross([x, y, z], unit);
            from_fn(|k| unit[k] + 2.0 * (w * once[k] + cross([x, y, z], once)[k]))
        };
        Self { axes: from_fn(axis), shift: from_fn(|k| between(&piece.shifts, k, 3)) }
    }

    fn place(&self, point: Vector) -> Vector {
        from_fn(|k| self.shift[k] + dot(self.axes.map(|axis| axis[k]), point))
    }
}

struct Film {
    times: Vec<f32>,
    pieces: Vec<Piece>,
}

impl Film {
    fn read(glb: &[u8]) -> Self {
        let end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
        let root: Value = serde_json::from_slice(&glb[20..end]).unwrap();
        let number = |value: &Value| value.as_u64().unwrap_or(0) as usize;
        let floats = |accessor: &Value| {
            let view = &root["bufferViews"][number(&root["accessors"][number(accessor)]["bufferView"])];
            let bytes = &glb[end + 8 + number(&view["byteOffset"])..][..number(&view["byteLength"])];
            bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect_vec()
        };
        let mut pieces = Vec::new();
        for node in root["nodes"].as_array().unwrap() {
            let mut piece = Piece::default();
            for primitive in root["meshes"][number(&node["mesh"])]["primitives"].as_array().unwrap() {
                let [points, normals, uvs] =
                    ["POSITION", "NORMAL", "TEXCOORD_0"].map(|name| floats(&primitive["attributes"][name]));
                for (square, normal) in points.chunks(12).zip(normals.chunks(12)) {
                    piece.cells.push(from_fn(|k| (square[k] + square[6 + k] - normal[k]) / 2.0));
                }
                let material = root["materials"][number(&primitive["material"])]["name"].as_str().unwrap();
                let pairs = points.as_chunks().0.iter().zip(uvs.as_chunks().0);
                piece.vertices.extend(pairs.map(|(&point, &uv)| (point, material.to_owned(), uv)));
            }
            piece.cells.sort_by(|a, b| a.partial_cmp(b).unwrap());
            piece.cells.dedup();
            pieces.push(piece);
        }
        let animation = &root["animations"][0];
        for channel in animation["channels"].as_array().unwrap() {
            let piece = &mut pieces[number(&channel["target"]["node"])];
            let list =
                if channel["target"]["path"] == "rotation" { &mut piece.turns } else { &mut piece.shifts };
            *list = floats(&animation["samplers"][number(&channel["sampler"])]["output"]);
        }
        Self { times: floats(&animation["samplers"][0]["input"]), pieces }
    }

    /// Whether two cells overlap at any of many moments between each frame and the next.
    fn has_collision(&self) -> bool {
        const SAMPLES: u8 = 40;
        iproduct!(0..self.times.len() - 1, 0..SAMPLES).any(|(frame, sample)| {
            let posed = self.pieces.iter().map(|piece| {
                let pose = Pose::of(piece, frame, f32::from(sample) / f32::from(SAMPLES));
                (piece.cells.iter().map(|&cell| pose.place(cell)).collect_vec(), pose.axes)
            });
            let posed = posed.collect_vec();
            iproduct!(0..posed.len(), 0..posed.len()).filter(|(a, b)| a < b).any(|(a, b)| {
                let (one, other) = (&posed[a], &posed[b]);
                iproduct!(&one.0, &other.0).any(|(p, q)| overlap(from_fn(|k| p[k] - q[k]), one.1, other.1))
            })
        })
    }

    /// The pictures that stand still for a second or more: centred, toward +z, upright and not mirrored.
    fn pictures_held(&self, edge: f32) -> Vec<usize> {
        let shows = |frame: usize, picture: usize| {
            let (name, mut corners) = (format!("Face{picture}"), 0.0);
            for (piece, share) in iproduct!(&self.pieces, [0.0, 1.0]) {
                let pose = Pose::of(piece, frame, share);
                for (point, _, [u, v]) in piece.vertices.iter().filter(|vertex| vertex.1 == name) {
                    let (found, wanted) = (pose.place(*point), [u - 0.5, 0.5 - v, 0.5]);
                    corners += f32::from((0..3).all(|k| (found[k] - wanted[k] * edge).abs() < 1e-3));
                }
            }
            corners == 8.0 * edge * edge
        };
        let holds =
            (0..self.times.len() - 1).filter(|&frame| self.times[frame + 1] - self.times[frame] >= 1.0);
        iproduct!(holds, 0..20).filter(|&(frame, picture)| shows(frame, picture)).map(|pair| pair.1).collect()
    }
}

/// Two unit cubes overlap unless one of fifteen axes parts them.
fn overlap(apart: Vector, one: [Vector; 3], other: [Vector; 3]) -> bool {
    let parts = |axis: Vector| {
        let reach: f32 = one.iter().chain(&other).map(|&own| dot(own, axis).abs() / 2.0).sum();
        reach > 0.01 && dot(apart, axis).abs() > reach * 0.999
    };
    let across = iproduct!(one, other).map(|(a, b)| cross(a, b));
    dot(apart, apart) < 3.0 && !one.into_iter().chain(other).chain(across).any(parts)
}

/// Paints one assembly, given the piece in each cell of a cube, or none for a hole.
fn paint(edge: usize, owner: impl Fn([usize; 3]) -> Option<usize>) -> (Workshop, Value) {
    let cells = iproduct!(0..edge, 0..edge, 0..edge).map(|(x, y, z)| [x, y, z]);
    let pieces = cells.filter_map(|cell| Some((owner(cell)?, cell))).into_group_map().into_iter().sorted();
    let layer = vec!["?".repeat(edge); edge].join("\n");
    let mut model = format!("target = '''\n{}'''\n", vec![layer; edge].join("\n\n"));
    let mut placements = Vec::new();
    for (name, cells) in pieces {
        model += &format!("[[piece]]\nname = '{name}'\nshape = {cells:?}\n");
        placements.push(json!({ "piece": name.to_string(), "cells": cells }));
    }
    let faces = json!({ "faces": [{ "side": "+y", "placements": placements }] }).to_string();
    let shop = Workshop::with(&[("m.toml", model.as_bytes()), ("faces.json", faces.as_bytes())]);
    let report = shop.report("paint m.toml --faces faces.json --out out");
    (shop, report)
}

fn assert_sound(glb: &[u8], edge: f32, pictures: usize) {
    let film = Film::read(glb);
    assert!(!film.has_collision());
    assert_eq!(film.pictures_held(edge), (0..pictures).collect_vec());
}

#[test]
fn soma_shows_its_ten_pictures_and_no_piece_meets_another() {
    assert_eq!(Film::read(soma_file("cube.glb")).pieces.len(), 7);
    assert_sound(soma_file("cube.glb"), 3.0, 10);
}

#[test]
fn copies_and_spare_pieces_are_painted_too() {
    let model = "box = [2, 2, 2]\n[[piece]]\nname = 'D'\ncopies = 'any'\nshape = '##'\n\
                 [[piece]]\nname = 'O'\ncopies = '0..2'\nshape = '''\n##\n##'''";
    let shop = Workshop::with(&[("m.toml", model.as_bytes())]);
    let pictures = shop.report("paint m.toml --unique none --out out")["pictures"].as_u64().unwrap();
    assert!(pictures > 2);
    assert_eq!(shop.report("check m.toml out/facelets.json")["pictures"], pictures);
    assert_sound(&shop.read("out/cube.glb"), 2.0, pictures as usize);
}

#[test]
fn a_piece_goes_round_a_corner() {
    let (shop, report) = paint(4, |cell| match cell {
        [1, 1, 1] => Some(0),
        [2, 1, 0..=1] => None,
        _ => Some(1),
    });
    assert_eq!(report["interlocked"], json!([]));
    assert!(shop.text("out/build-1.svg").contains("slide 1"));
    assert_sound(&shop.read("out/cube.glb"), 4.0, 1);
}

#[test]
fn a_shut_in_piece_is_reported() {
    let (shop, report) = paint(4, |cell| match cell {
        [1, 1, 1] => Some(0),
        [2, 1, 1] => None,
        _ => Some(1),
    });
    assert_eq!(report["interlocked"], json!([1]));
    assert!(shop.text("out/facelets.json").contains("\"comes_apart\":false"));
    assert!(
        shop.run("paint m.toml --faces faces.json --out out").2.contains("picture 1: no order of straight")
    );
    let film = Film::read(&shop.read("out/cube.glb"));
    assert_eq!(film.pictures_held(4.0), [0]);
    // The cut is the one motion that goes through a piece.
    assert!(film.has_collision());
}

#[test]
fn random_cubes_come_apart_without_a_collision() {
    let mut state = 7_u64;
    let mut below = |most: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % most
    };
    for _ in 0..8 {
        let mut owners = [None; 64];
        (0..8).for_each(|piece| owners[below(64)] = Some(piece));
        while owners.contains(&None) {
            let (from, step) = (below(64), [1, 4, 16][below(3)]);
            if from / step % 4 < 3 {
                owners[from] = owners[from].or(owners[from + step]);
                owners[from + step] = owners[from + step].or(owners[from]);
            }
        }
        let (shop, report) = paint(4, |[x, y, z]| owners[x + 4 * y + 16 * z]);
        assert_eq!(report["interlocked"], json!([]));
        assert_sound(&shop.read("out/cube.glb"), 4.0, 1);
    }
}

#[test]
fn pieces_that_can_only_leave_together_are_parted_later() {
    let owners = b"3122312333031333112211201300133012221122130013001122122213301110";
    let (shop, report) = paint(4, |[x, y, z]| Some(usize::from(owners[x + 4 * y + 16 * z] - b'0')));
    assert_eq!(report["interlocked"], json!([]));
    assert!(shop.text("out/build-1.svg").contains("set aside"));
    assert_sound(&shop.read("out/cube.glb"), 4.0, 1);
}
