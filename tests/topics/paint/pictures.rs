//! From image files to textures.

use super::{DIE, Workshop};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255; 3];

/// 96 by 32 pixels: three squares in a row, of which one has four colours and the others are black.
fn stripe(square: usize) -> Vec<u8> {
    let pixel = |at: usize| match (at % 96 / 16, at / 96 / 16) {
        (column, row) if column / 2 == square => [[RED, GREEN], [BLUE, WHITE]][row][column % 2],
        _ => [0; 3],
    };
    (0..96 * 32).flat_map(pixel).collect()
}

fn encode(mut encoder: impl ImageEncoder, orientation: u8) {
    let exif =
        [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0".as_slice(), &[orientation], &[0; 7]].concat();
    encoder.set_exif_metadata(exif).unwrap();
    // Turned upright, the last two are tall, and the colours are at their top.
    let square = match orientation {
        6 => 0,
        8 => 2,
        _ => 1,
    };
    encoder.write_image(&stripe(square), 96, 32, ExtendedColorType::Rgb8).unwrap();
}

fn jpeg(orientation: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode(JpegEncoder::new_with_quality(&mut bytes, 95), orientation);
    bytes
}

fn png(orientation: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode(PngEncoder::new(&mut bytes), orientation);
    bytes
}

/// The colours in the four quarters of the texture that an image becomes, row by row.
fn quarters(image: &[u8], format: &str) -> [[u8; 3]; 4] {
    let shop = Workshop::with(&[("die.toml", DIE), ("photo.gif", image)]);
    shop.report("paint die.toml --out out photo.gif");
    let texture = image::load_from_memory(&shop.read(&format!("out/Face0.{format}"))).unwrap().into_rgb8();
    assert_eq!(texture.dimensions(), (256, 256));
    [(64, 64), (192, 64), (64, 192), (192, 192)]
        .map(|(x, y)| texture.get_pixel(x, y).0.map(|value| if value < 128 { 0 } else { 255 }))
}

#[test]
fn pictures_are_turned_upright_and_keep_their_top() {
    assert_eq!(quarters(&jpeg(1), "jpeg"), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(quarters(&jpeg(2), "jpeg"), [GREEN, RED, WHITE, BLUE]);
    assert_eq!(quarters(&jpeg(6), "jpeg"), [BLUE, RED, WHITE, GREEN]);
    assert_eq!(quarters(&png(8), "png"), [GREEN, WHITE, RED, BLUE]);
}

#[test]
fn a_tiny_picture_gets_a_warning() {
    let warning = |width: u32, height: u32| {
        let (mut bytes, pixels) = (Vec::new(), vec![0; (width * height) as usize]);
        PngEncoder::new(&mut bytes).write_image(&pixels, width, height, ExtendedColorType::L8).unwrap();
        tenfold::paint::Picture::from_bytes(&bytes).unwrap().warning()
    };
    assert!(warning(900, 40).unwrap().message().contains("only 40 x 40 pixels"));
    assert_eq!(warning(256, 300), None);
}

#[test]
fn what_is_clear_becomes_white() {
    let (mut bytes, pixels) = (Vec::new(), [[255, 0, 0, 255], [0; 4], [0, 0, 255, 255], [0, 255, 0, 0]]);
    PngEncoder::new(&mut bytes).write_image(pixels.as_flattened(), 2, 2, ExtendedColorType::Rgba8).unwrap();
    assert_eq!(quarters(&bytes, "png"), [RED, WHITE, BLUE, WHITE]);
}

#[test]
fn huge_broken_and_surplus_images_are_refused() {
    let (jpeg, png) = (jpeg(1), png(1));
    let mut huge_jpeg = jpeg.clone();
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    huge_jpeg[frame + 5..frame + 9].copy_from_slice(&[0xea, 0x60, 0xea, 0x60]);
    let mut huge_png = png.clone();
    huge_png[16..24].copy_from_slice(&[0, 0, 0xea, 0x60, 0, 0, 0xea, 0x60]);
    let mut sum = flate2::Crc::new();
    sum.update(&huge_png[12..29]);
    huge_png[29..33].copy_from_slice(&sum.sum().to_be_bytes());

    let cases: [(&[u8], &str); 7] = [
        (&huge_jpeg, "60000 x 60000 pixels"),
        (&huge_png, "60000 x 60000 pixels"),
        (&jpeg[..jpeg.len() - 20], "cut short"),
        (&png[..png.len() - 20], "cut short"),
        (&png[..20], "cannot decode"),
        (b"GIF89a", "not a PNG or JPEG"),
        (b"", "not a PNG or JPEG"),
    ];
    for (bytes, words) in cases {
        Workshop::with(&[("die.toml", DIE), ("a", bytes)]).refuses("paint die.toml --out out a", words);
    }
    let shop = Workshop::with(&[("die.toml", DIE), ("a", &png)]);
    shop.refuses("paint die.toml --out out a a", "2 pictures are given, but the maximum is 1");
}

#[test]
fn an_input_is_never_replaced() {
    let shop = Workshop::with(&[("die.toml", DIE), ("Face0.png", &png(1))]);
    shop.refuses("paint die.toml --out . Face0.png", "would replace this input");
    shop.refuses("paint die.toml --out out/.. Face0.png", "would replace this input");
    assert_eq!((shop.read("Face0.png"), shop.0.path().read_dir().unwrap().count()), (png(1), 2));
}
