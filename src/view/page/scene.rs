//! The page of a scene: solutions to step through, or an animation.

use super::document::document;
use super::letters;
use crate::view::scene::{Body, Frame, Material, Scene, Slide, Surface, Transform};
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde_json::{Value, json};

pub(crate) fn scene(scene: &Scene) -> String {
    solutions(scene, "", None, &[])
}

pub(crate) fn data(scene: &Scene) -> Value {
    json!({
        "title": scene.title,
        "isAnimated": scene.is_animated,
        "materials": scene.materials.iter().map(material).collect_vec(),
        "bodies": scene.bodies.iter().map(body).collect_vec(),
        "frames": scene.frames.iter().map(frame).collect_vec(),
    })
}

/// `total` follows the number of the solution in view, as in "of 480". Solutions may also have `layers`, or `texts`.
pub(crate) fn solutions(scene: &Scene, total: &str, layers: Option<Value>, texts: &[String]) -> String {
    let mut data = data(scene);
    (data["total"], data["layers"], data["texts"]) = (total.into(), layers.into(), texts.into());
    let scripts = [
        include_str!("js/layers.js"),
        include_str!("js/pieces.js"),
        include_str!("js/timeline.js"),
        include_str!("js/moves.js"),
        include_str!("js/explode.js"),
        include_str!("js/scene-page.js"),
    ];
    document(include_str!("html/scene.html"), &scripts, &data)
}

fn material(material: &Material) -> Value {
    let address = |file: &Vec<u8>| {
        let kind = if file.starts_with(b"\x89PNG") { "png" } else { "jpeg" };
        format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(file))
    };
    json!({ "colour": material.colour, "texture": material.texture.as_ref().map(address) })
}

fn body(body: &Body) -> Value {
    let surface = |surface: &Surface| {
        let spots = if body.is_lettered { letters::spots(surface, &body.centres) } else { Vec::new() };
        json!({
            "material": surface.material,
            "positions": rounded(surface.positions.as_flattened()),
            "normals": rounded(surface.normals.as_flattened()),
            "uvs": rounded(surface.uvs.as_flattened()),
            "triangles": surface.triangles.as_flattened(),
            "letters": spots.iter().map(|spot| spot.map(|part| rounded(&part.to_array()))).collect_vec(),
        })
    };
    json!({
        "name": body.name,
        "label": body.label,
        "material": body.material,
        "centres": body.centres.iter().map(|centre| rounded(&centre.to_array())).collect_vec(),
        "surfaces": body.surfaces.iter().map(surface).collect_vec(),
    })
}

fn frame(frame: &Frame) -> Value {
    let placed = |(body, pose): &(usize, Transform)| {
        json!([body, rounded(&pose.rotation.to_array()), rounded(&pose.shift.to_array())])
    };
    let slide = |Slide { placed, by, is_leaving, caption }: &Slide| json!({ "placed": placed, "by": rounded(&by.to_array()), "isLeaving": is_leaving, "caption": caption });
    json!({
        "slides": frame.slides.iter().map(slide).collect_vec(),
        "placed": frame.placed.iter().map(placed).collect_vec(),
        "seconds": round(frame.seconds),
        "caption": frame.caption,
    })
}

/// Five places are finer than a pixel, and a third as long as the digits of a widened `f32`.
fn round(number: f32) -> f64 {
    (f64::from(number) * 1e5).round() / 1e5
}

fn rounded(numbers: &[f32]) -> Vec<f64> {
    numbers.iter().copied().map(round).collect()
}
