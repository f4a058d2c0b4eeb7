//! Makes square textures of PNG and JPEG files.

use crate::format::encoding;
use crate::model::paint::Texture;
use crate::model::{Error, unreadable};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader,
};
use std::io::{Cursor, Read};
use std::path::Path;

const MOST_FILE_BYTES: u64 = 256 << 20;
const MOST_PIXELS: u64 = 128_000_000;
const MOST_DECODED_BYTES: u64 = 512 << 20;
/// A texture's edge is a power of two in this range. The larger gives 430 dots an inch on a 60 mm cube.
pub const EDGES: (u32, u32) = (256, 1024);
/// A PNG larger than this is taken for a photograph, and becomes a JPEG.
const MOST_PNG_BYTES: usize = 384 << 10;
const JPEG_QUALITY: u8 = 90;

/// The bytes of an image file.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut file = encoding::open(path)?;
    let mut bytes = encoding::read_all(file.by_ref().take(16))?;
    format_of(&bytes)?;
    file.take(MOST_FILE_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MOST_FILE_BYTES {
        let message = format!("the image file is larger than {} MiB", MOST_FILE_BYTES >> 20);
        return Err(Error::input(message, "scale it down"));
    }
    Ok(bytes)
}

/// The largest square at the top middle of an image, upright and on white, and the pixels that it had along a side.
pub fn decode(bytes: &[u8]) -> Result<(Texture, u32), Error> {
    let format = format_of(bytes)?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS || decoder.total_bytes() > MOST_DECODED_BYTES {
        let most = MOST_PIXELS.min(MOST_DECODED_BYTES / u64::from(decoder.color_type().bytes_per_pixel()));
        let message =
            format!("the image has {width} x {height} pixels, more than {} million", most / 1_000_000);
        return Err(Error::input(message, format!("scale it down: {0} x {0} are enough", EDGES.1)));
    }
    let side = width.min(height);
    if side == 0 || !if format == ImageFormat::Png { png_is_whole(bytes) } else { jpeg_is_whole(bytes) } {
        return Err(Error::input("the image is cut short", "copy or save it again"));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(broken)?;
    image.apply_orientation(orientation);
    let square = image.crop_imm((image.width() - side) / 2, 0, side, side);
    drop(image);

    let edge = side.next_power_of_two().clamp(EDGES.0, EDGES.1);
    let square = on_white(square).resize_exact(edge, edge, image::imageops::FilterType::CatmullRom);
    let pixels = square.into_rgb8().into_raw();
    let lossless = if format == ImageFormat::Png { Some(png(&pixels, edge)?) } else { None };
    let lossless = lossless.filter(|texture| texture.bytes.len() <= MOST_PNG_BYTES);
    Ok((lossless.map_or_else(|| jpeg(&pixels, edge), Ok)?, side))
}

/// Encodes a square of red, green and blue bytes.
pub fn png(pixels: &[u8], edge: u32) -> Result<Texture, Error> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive);
    encoder.write_image(pixels, edge, edge, ExtendedColorType::Rgb8).map_err(unencodable)?;
    Ok(Texture { bytes, format: "png" })
}

fn jpeg(pixels: &[u8], edge: u32) -> Result<Texture, Error> {
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    encoder.write_image(pixels, edge, edge, ExtendedColorType::Rgb8).map_err(unencodable)?;
    Ok(Texture { bytes, format: "jpeg" })
}

fn format_of(bytes: &[u8]) -> Result<ImageFormat, Error> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Ok(ImageFormat::Png),
        [0xff, 0xd8, 0xff, ..] => Ok(ImageFormat::Jpeg),
        _ if bytes.trim_ascii_start().starts_with(b"{") => {
            Err(Error::input("this is JSON, not an image", "put `--faces` before a saved set of faces"))
        }
        _ => Err(Error::input("this is not a PNG or JPEG image", "convert it to one of those")),
    }
}

/// Before scaling, so that the colours of clear pixels cannot bleed into the others.
fn on_white(image: DynamicImage) -> DynamicImage {
    if !image.color().has_alpha() {
        return image.into_rgb8().into();
    }
    let mut image = image.into_rgba8();
    for pixel in image.pixels_mut() {
        let alpha = u32::from(pixel.0[3]);
        pixel.0 = pixel.0.map(|value| ((u32::from(value) * alpha + 255 * (255 - alpha) + 127) / 255) as u8);
        pixel.0[3] = 255;
    }
    image.into()
}

/// Whether the chunks lead to the closing one.
fn png_is_whole(bytes: &[u8]) -> bool {
    let mut at = 8_usize;
    while let Some(&[a, b, c, d, ref kind @ ..]) = bytes.get(at..).and_then(|rest| rest.first_chunk::<8>()) {
        if kind == b"IEND" {
            return true;
        }
        at = at.saturating_add(u32::from_be_bytes([a, b, c, d]) as usize).saturating_add(12);
    }
    false
}

/// Whether the segments lead to the closing marker. The decoder would fill what is missing with grey.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut at = 2;
    loop {
        at += match bytes.get(at..).unwrap_or_default() {
            [] => return false,
            [0xff, 0xd9, ..] => return true,
            // A segment is skipped whole, since it may hold a thumbnail with an end of its own.
            &[0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
    }
}

fn broken(error: ImageError) -> Error {
    match error {
        ImageError::Limits(_) => Error::input("the image is too large to decode", "scale it down"),
        _ => {
            let reason = error.to_string();
            Error::input(format!("cannot decode the image: {}", reason.trim_end()), "copy or save it again")
        }
    }
}

fn unencodable(error: ImageError) -> Error {
    Error::internal(format!("cannot encode a texture: {error}"))
}
