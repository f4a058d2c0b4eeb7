//! Life's run-length format.

use crate::model::life::{LifePattern, LifeRule};
use crate::model::{Cell, Error, limits};

fn content(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn is_header(line: &str) -> bool {
    line.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// The header may be missing, as it often is when a pattern is quoted.
pub fn is_rle(text: &str) -> bool {
    let is_runs = |line: &str| {
        line.chars().all(|symbol| symbol.is_ascii_digit() || "bo$! ".contains(symbol))
            && !line.starts_with('!')
            && line.contains(['$', '!'])
    };
    content(text).next().is_some_and(|line| is_header(line) || is_runs(line))
}

pub fn read(text: &str) -> Result<LifePattern, Error> {
    let mut lines = content(text).peekable();
    let header = lines.next_if(|line| is_header(line));
    let named = header.map(|line| rule_in(line).map_err(|error| error.at_part(text, line))).transpose()?;
    let old_style = || text.lines().find_map(|line| line.strip_prefix("#r "));
    let parse = |rule: &str| rule.parse::<LifeRule>().map_err(|error| error.at_part(text, rule));
    let name = named.flatten().or_else(old_style);
    let rule = name.map(parse).transpose()?;
    let has_history = name.is_some_and(|name| name.trim().eq_ignore_ascii_case("LifeHistory"));

    let mut pen = Pen::default();
    for line in lines {
        for (at, symbol) in line.char_indices() {
            if symbol == '!' && pen.run.is_none() {
                return Ok(LifePattern::new(pen.cells, rule));
            }
            // LifeHistory's odd states are alive.
            let symbol = match symbol {
                'C' | 'E' if has_history => 'o',
                'D' if has_history => 'b',
                _ => symbol,
            };
            pen.take(symbol).map_err(|error| error.at_part(text, &line[at..]))?;
        }
    }
    let error = Error::input(
        "the pattern does not end with `!`, so it may be cut short",
        "copy it again, or add the `!`",
    );
    Err(error.at(text, text.trim_end().len()))
}

/// The sizes in a header are only hints, and often wrong.
fn rule_in(header: &str) -> Result<Option<&str>, Error> {
    let (sizes, rule) = match header.to_ascii_lowercase().find("rule") {
        Some(at) => (&header[..at], Some(header[at + "rule".len()..].trim_start_matches([' ', '\t', '=']))),
        None => (header, None),
    };
    if sizes
        .chars()
        .all(|symbol| symbol.is_ascii_digit() || symbol.is_whitespace() || "xyXY=,".contains(symbol))
    {
        return Ok(rule);
    }
    Err(Error::input(
        "the RLE header is not understood",
        "write it as `x = 3, y = 3, rule = B3/S23`, on a line of its own",
    ))
}

#[derive(Default)]
struct Pen {
    cells: Vec<Cell>,
    x: i32,
    y: i32,
    run: Option<i32>,
}

impl Pen {
    fn take(&mut self, symbol: char) -> Result<(), Error> {
        let within =
            |number: i64| i32::try_from(number).ok().filter(|&n| n <= LifePattern::REACH).ok_or_else(too_far);
        if let Some(digit) = symbol.to_digit(10) {
            self.run = Some(within(i64::from(self.run.unwrap_or(0)) * 10 + i64::from(digit))?);
            return Ok(());
        }
        if symbol.is_whitespace() {
            return Ok(());
        }
        let run = i64::from(self.run.take().unwrap_or(1));
        match symbol {
            _ if run == 0 => return Err(Error::input("a run has length 0", "remove it")),
            'b' | 'B' | '.' => self.x = within(i64::from(self.x) + run)?,
            'o' | 'O' | 'A' if self.cells.len() + run as usize > limits::CELLS => {
                return Err(too_many_cells());
            }
            'o' | 'O' | 'A' => {
                let (end, y) = (within(i64::from(self.x) + run)?, self.y);
                self.cells.extend((self.x..end).map(|x| [x, y, 0]));
                self.x = end;
            }
            '$' => (self.x, self.y) = (0, within(i64::from(self.y) + run)?),
            _ => {
                let remedy =
                    "use `b` for dead cells, `o` for live ones and `$` to end a row; cells have two states";
                return Err(Error::input(format!("`{symbol}` is not a run of cells"), remedy));
            }
        }
        Ok(())
    }
}

pub fn too_many_cells() -> Error {
    Error::input(format!("the pattern has more than {} live cells", limits::CELLS), "use a smaller one")
}

pub fn too_far() -> Error {
    Error::input("the pattern is more than 10^9 cells across", "use a smaller one")
}
