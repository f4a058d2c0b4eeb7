//! Turns the bytes that editors save into text.

use crate::model::{Error, limits, unreadable};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use flate2::bufread::MultiGzDecoder;
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

/// Reads to the end, but not past the limit on a file's size.
pub fn read_all(source: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    source.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// Unpacks gzip, and leaves other bytes as they are.
pub fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes.into());
    }
    let unpacked = || MultiGzDecoder::new(bytes).take(limits::UNPACKED_BYTES + 1);
    let damaged = |_| Error::input("the gzipped file is damaged or cut short", "copy or save it again");
    // Measured first, so that nothing is allocated for a file that is refused.
    let size = io::copy(&mut unpacked(), &mut io::sink()).map_err(damaged)?;
    if size > limits::UNPACKED_BYTES {
        let message = format!("the file unpacks to more than {} MiB", limits::UNPACKED_BYTES >> 20);
        return Err(Error::input(message, "unpack it with gunzip, or save it without its solutions"));
    }
    let mut whole = Vec::with_capacity(size as usize);
    unpacked().read_to_end(&mut whole).map_err(damaged)?;
    Ok(whole.into())
}

pub fn open(path: &Path) -> Result<File, Error> {
    File::open(path).map_err(unreadable)
}

pub fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes <= limits::FILE_BYTES {
        return Ok(());
    }
    let message = format!("the file is larger than {} GiB", limits::FILE_BYTES >> 30);
    Err(Error::input(message, "split the problem into smaller ones"))
}

/// Decodes UTF-8, or what a byte-order mark names. Other bytes are read as `chardetng` guesses, with a warning.
pub fn decode<'a>(bytes: &'a [u8], warnings: &mut Vec<Error>) -> Result<Cow<'a, str>, Error> {
    let valid = Encoding::utf8_valid_up_to(bytes);
    let is_legacy = valid < bytes.len() && Encoding::for_bom(bytes).is_none();
    let (text, encoding, has_faults) = if is_legacy { guess(bytes) } else { UTF_8 }.decode(bytes);
    if has_faults || text.contains('\0') {
        return Err(Error::input(
            "the file is not text",
            "unpack it if it is compressed, and save it as UTF-8",
        ));
    }
    if is_legacy {
        let message = format!("this is not UTF-8, and is read as {}", encoding.name());
        let place = Encoding::ascii_valid_up_to(bytes);
        warnings.push(Error::input(message, "save the file as UTF-8").at(&text, place));
    }
    Ok(text)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Drops byte-order marks, and ends with `\n` the lines that a lone `\r` ends.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// Reads a drawing, gzipped or not. A stray byte in one is harmless or an error, so it needs no warning.
pub fn parse_stream<T: FromStr<Err = Error>>(source: impl Read) -> Result<T, Error> {
    decode(&unpack(&read_all(source)?)?, &mut Vec::new())?.parse()
}

/// As [`parse_stream`], with the file named in any error.
pub fn parse_file<T: FromStr<Err = Error>>(path: &Path) -> Result<T, Error> {
    open(path).and_then(parse_stream).map_err(|error| error.in_file(&path.to_string_lossy()))
}
