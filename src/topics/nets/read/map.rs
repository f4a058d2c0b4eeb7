//! The text of a map and its path.

use crate::model::Error;
use crate::model::net::{NetMap, PathMove};

/// Reading a number takes time quadratic in its length.
const MOST_DIGITS: usize = 1_000_000;

const SHAPE: &str = "draw the map with `.` for floor, `#` for walls and spaces around it";

pub fn parse(text: &str) -> Result<NetMap, Error> {
    let mut map = NetMap { rows: Vec::new(), path: Vec::new(), lines_above: 0 };
    let (mut offset, mut has_ended) = (0, false);
    for line in text.split_inclusive('\n') {
        let row = line.trim_end();
        if row.is_empty() {
            has_ended = !map.rows.is_empty();
            map.lines_above += usize::from(!has_ended);
        } else if has_ended && row.trim_start().starts_with(['.', '#']) {
            let remedy = "remove the blank line from the map; only the path may follow one";
            return Err(Error::input("the map goes on after a blank line", remedy).at(text, offset));
        } else if has_ended || (!map.rows.is_empty() && row.chars().all(belongs_in_path)) {
            map.path = path(text, offset)?;
            break;
        } else {
            let tiles =
                row.char_indices().map(|(at, letter)| tile(letter).map_err(|e| e.at(text, offset + at)));
            map.rows.push(tiles.collect::<Result<_, _>>()?);
        }
        offset += line.len();
    }
    if map.rows.is_empty() {
        return Err(Error::input("the file holds no map", SHAPE));
    }
    Ok(map)
}

fn tile(letter: char) -> Result<char, Error> {
    match letter {
        '.' | '#' | ' ' => Ok(letter),
        // What a web page gives for a leading space.
        '\u{a0}' => Ok(' '),
        '\t' => Err(Error::input("the map has a tab, whose width is unknown", "indent it with spaces")),
        _ => Err(Error::input(format!("`{}` cannot stand in a map", letter.escape_debug()), SHAPE)),
    }
}

fn belongs_in_path(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '0'..='9' | 'L' | 'R' | 'l' | 'r')
}

fn path(text: &str, offset: usize) -> Result<Vec<PathMove>, Error> {
    let mut moves = Vec::new();
    let mut rest = text[offset..].trim_start();
    while let Some(letter) = rest.chars().next() {
        let length = rest.bytes().take_while(u8::is_ascii_digit).count().max(1);
        let fault = |message: &str, remedy: &str| Err(Error::input(message, remedy).at_part(text, rest));
        moves.push(match letter {
            'L' | 'l' => PathMove::Left,
            'R' | 'r' => PathMove::Right,
            '0'..='9' if matches!(moves.last(), Some(PathMove::Forward(_))) => {
                return fault(
                    "two step counts have no turn between them",
                    "join them, or put L or R between",
                );
            }
            '0'..='9' if length > MOST_DIGITS => {
                return fault("the step count has more than a million digits", "shorten it");
            }
            '0'..='9' => PathMove::Forward(rest[..length].parse().expect("digits make a number")),
            _ => {
                let message = format!("`{}` cannot stand in a path", letter.escape_debug());
                return fault(&message, "write step counts and the turns L and R, such as 10R5L5");
            }
        });
        rest = rest[length..].trim_start();
    }
    Ok(moves)
}
