//! Binary glTF 2.0.

use crate::view::scene::{Body, Frame, Material, Scene, Surface, Transform};
use itertools::Itertools;
use serde_json::{Value, json};
use std::array::from_fn;
use std::collections::BTreeMap;

/// Of the names and the arrangement of the nodes.
const VERSION: u32 = 1;
/// A move begins each second, and takes this part of it.
const MOVING: f32 = 0.875;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;
const LINEAR: u32 = 9729;
const MIPMAPPED: u32 = 9987;
const CLAMP: u32 = 33071;

/// The scene with its animation, or else with its frames side by side, each taken apart if it has moves.
/// What no frame shows is left out.
pub(crate) fn glb(scene: &Scene) -> Vec<u8> {
    let mut file = File::default();
    let roots = match scene.frames.first() {
        Some(first) if scene.is_animated => {
            let nodes = file.nodes(scene, first);
            file.animate(scene, &nodes);
            nodes.into_iter().flatten().collect()
        }
        _ => file.side_by_side(scene),
    };
    if !roots.is_empty() {
        file.add("scenes", json!({ "name": scene.title, "nodes": roots }));
    }
    file.finish()
}

#[derive(Default)]
struct File {
    lists: BTreeMap<&'static str, Vec<Value>>,
    buffer: Vec<u8>,
    /// Where the scene's bodies and materials are in the lists. A body with nothing to see has no mesh.
    meshes: BTreeMap<usize, Option<usize>>,
    materials: BTreeMap<usize, usize>,
}

impl File {
    fn add(&mut self, list: &'static str, entry: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(entry);
        list.len() - 1
    }

    fn view(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(bytes);
        let mut view = json!({ "buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    fn floats<const N: usize>(&mut self, rows: &[[f32; N]], target: Option<u32>) -> usize {
        let view = self.view(rows.as_flattened().iter().flat_map(|number| number.to_le_bytes()), target);
        let [min, max] = bounds(rows.iter().copied()).map(Vec::from);
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        let accessor = json!({
            "bufferView": view, "componentType": FLOAT, "count": rows.len(), "type": kind, "min": min, "max": max,
        });
        self.add("accessors", accessor)
    }

    fn material(&mut self, scene: &Scene, index: usize) -> usize {
        if let Some(&known) = self.materials.get(&index) {
            return known;
        }
        let Material { name, colour, texture } = &scene.materials[index];
        let mut look = json!({ "metallicFactor": 0.0, "roughnessFactor": 0.7 });
        if let Some(bytes) = texture {
            let kind = if bytes.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" };
            let view = self.view(bytes.iter().copied(), None);
            let image = self.add("images", json!({ "name": name, "mimeType": kind, "bufferView": view }));
            if image == 0 {
                let sampler =
                    json!({ "magFilter": LINEAR, "minFilter": MIPMAPPED, "wrapS": CLAMP, "wrapT": CLAMP });
                self.add("samplers", sampler);
            }
            let texture = self.add("textures", json!({ "sampler": 0, "source": image }));
            look["baseColorTexture"] = json!({ "index": texture });
        } else {
            let [red, green, blue] = colour.map(linear_light);
            look["baseColorFactor"] = json!([red, green, blue, 1.0]);
        }
        let added = self.add("materials", json!({ "name": name, "pbrMetallicRoughness": look }));
        self.materials.insert(index, added);
        added
    }

    fn primitive(&mut self, scene: &Scene, surface: &Surface) -> Value {
        let mut attributes = json!({});
        attributes["POSITION"] = self.floats(&surface.positions, Some(VERTICES)).into();
        attributes["NORMAL"] = self.floats(&surface.normals, Some(VERTICES)).into();
        if scene.materials[surface.material].texture.is_some() {
            let mut uvs = surface.uvs.clone();
            uvs.resize(surface.positions.len(), [0.0; 2]);
            attributes["TEXCOORD_0"] = self.floats(&uvs, Some(VERTICES)).into();
        }
        let corners = surface.triangles.as_flattened();
        let view = self.view(corners.iter().flat_map(|corner| corner.to_le_bytes()), Some(INDICES));
        let accessor = json!({ "bufferView": view, "componentType": UNSIGNED_INT, "count": corners.len(), "type": "SCALAR" });
        let (indices, material) = (self.add("accessors", accessor), self.material(scene, surface.material));
        json!({ "attributes": attributes, "indices": indices, "material": material })
    }

    fn mesh(&mut self, scene: &Scene, index: usize) -> Option<usize> {
        if let Some(&known) = self.meshes.get(&index) {
            return known;
        }
        let Body { name, surfaces, .. } = &scene.bodies[index];
        let seen = surfaces.iter().filter(|surface| !surface.triangles.is_empty());
        let primitives = seen.map(|surface| self.primitive(scene, surface)).collect_vec();
        let added = (!primitives.is_empty())
            .then(|| self.add("meshes", json!({ "name": name, "primitives": primitives })));
        self.meshes.insert(index, added);
        added
    }

    /// A node for each placed body that has a mesh.
    fn nodes(&mut self, scene: &Scene, frame: &Frame) -> Vec<Option<usize>> {
        let node = |&(body, Transform { rotation, shift }): &(usize, Transform)| {
            let (name, mesh) = (&scene.bodies[body].name, self.mesh(scene, body)?);
            let node = json!({ "name": name, "mesh": mesh, "rotation": rotation.to_array(), "translation": shift.to_array() });
            Some(self.add("nodes", node))
        };
        frame.placed.iter().map(node).collect()
    }

    /// A node for each frame, in rows from the top left.
    fn side_by_side(&mut self, scene: &Scene) -> Vec<usize> {
        let placed = scene.frames.iter().flat_map(|frame| &frame.placed);
        let centres = placed.flat_map(|(body, pose)| {
            scene.bodies[*body]
                .centres
                .iter()
                .map(move |&point| (pose.rotation * point + pose.shift).to_array())
        });
        let [low, high] = bounds(centres);
        let [across, down] = [0, 1].map(|axis| (high[axis] - low[axis]).max(0.0) + 3.0);
        let columns = scene.frames.len().saturating_sub(1).isqrt() + 1;
        let (mut roots, mut tracks) = (Vec::new(), Vec::new());
        for (index, frame) in scene.frames.iter().enumerate() {
            let nodes = self.nodes(scene, frame);
            for (place, node) in nodes.iter().enumerate().filter_map(|(place, node)| Some((place, (*node)?)))
            {
                let (times, shifts) = path(frame, place);
                tracks.extend(
                    (!times.is_empty()).then(|| {
                        (node, "translation", self.floats(&times, None), self.floats(&shifts, None))
                    }),
                );
            }
            let children = nodes.into_iter().flatten().collect_vec();
            if children.is_empty() {
                continue;
            }
            let name = frame.caption.clone().unwrap_or_else(|| format!("Frame {}", index + 1));
            let shift = [(index % columns) as f32 * across, (index / columns) as f32 * -down, 0.0];
            roots
                .push(self.add("nodes", json!({ "name": name, "translation": shift, "children": children })));
        }
        self.animation(scene, &tracks);
        roots
    }

    fn animate(&mut self, scene: &Scene, nodes: &[Option<usize>]) {
        // Times must rise strictly.
        let frames = scene.frames.iter().dedup_by(|kept, next| next.seconds <= kept.seconds).collect_vec();
        if frames.len() < 2 || nodes.iter().all(Option::is_none) {
            return;
        }
        let times = self.floats(&frames.iter().map(|frame| [frame.seconds]).collect_vec(), None);
        let mut tracks = Vec::new();
        for (place, node) in nodes.iter().enumerate().filter_map(|(place, node)| Some((place, (*node)?))) {
            let poses = || frames.iter().map(|frame| frame.placed[place].1);
            let shifts = self.floats(&poses().map(|pose| pose.shift.to_array()).collect_vec(), None);
            let turns = self.floats(&poses().map(|pose| pose.rotation.to_array()).collect_vec(), None);
            tracks.extend([(node, "translation", times, shifts), (node, "rotation", times, turns)]);
        }
        self.animation(scene, &tracks);
    }

    /// Each track is a node, what changes of it, and the accessors of the times and of the values.
    fn animation(&mut self, scene: &Scene, tracks: &[(usize, &str, usize, usize)]) {
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (node, path, times, values) in tracks {
            channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
            samplers.push(json!({ "input": times, "output": values, "interpolation": "LINEAR" }));
        }
        if !tracks.is_empty() {
            self.add(
                "animations",
                json!({ "name": scene.title, "samplers": samplers, "channels": channels }),
            );
        }
    }

    fn finish(self) -> Vec<u8> {
        let asset = json!({ "version": "2.0", "generator": "Tenfold", "extras": { "version": VERSION } });
        let mut root = json!({ "asset": asset });
        if self.lists.contains_key("scenes") {
            root["scene"] = 0.into();
            root["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        }
        for (name, list) in self.lists {
            root[name] = list.into();
        }
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let mut file = b"glTF\x02\0\0\0size".to_vec();
        for (kind, chunk) in [(b"JSON", text), (b"BIN\0", self.buffer)] {
            if !chunk.is_empty() {
                file.extend((chunk.len() as u32).to_le_bytes());
                file.extend(kind);
                file.extend(chunk);
            }
        }
        let size = file.len() as u32;
        file[8..12].copy_from_slice(&size.to_le_bytes());
        file
    }
}

/// The times at which a placed body starts and stops while its frame is taken apart, and where it is then.
fn path(frame: &Frame, place: usize) -> (Vec<[f32; 1]>, Vec<[f32; 3]>) {
    let (mut at, mut keys) = (frame.placed[place].1.shift, Vec::new());
    for (slide, number) in frame.slides.iter().zip(1u32..).filter(|(slide, _)| slide.placed.contains(&place))
    {
        keys.push(([number as f32], at.to_array()));
        at += slide.by;
        keys.push(([number as f32 + MOVING], at.to_array()));
    }
    keys.into_iter().unzip()
}

fn bounds<const N: usize>(rows: impl Iterator<Item = [f32; N]>) -> [[f32; N]; 2] {
    rows.fold([[f32::INFINITY; N], [f32::NEG_INFINITY; N]], |[low, high], row| {
        [from_fn(|k| low[k].min(row[k])), from_fn(|k| high[k].max(row[k]))]
    })
}

/// Rounded, so that the last bits of a platform's `powf` do not reach the file.
fn linear_light(channel: u8) -> f64 {
    let value = f64::from(channel) / 255.0;
    let linear = if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    (linear * 1e4).round() / 1e4
}
