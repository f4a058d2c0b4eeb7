//! Splits a table into cells: CSV with any usual separator, columns of words, or nested lists.

use csv::{ReaderBuilder, StringRecord, Trim};

/// The lines that decide the separator.
const LINES_SAMPLED: usize = 64;

pub struct Row<'a> {
    /// The text from the row's start on.
    source: &'a str,
    pub cells: StringRecord,
}

impl<'a> Row<'a> {
    /// Where a cell stands, for an error.
    pub fn place(&self, column: usize) -> &'a str {
        let line = self.source.lines().next().unwrap_or(self.source);
        let from = |rest: &'a str, cell: &str| &rest[rest.find(cell).unwrap_or(0)..];
        let after = |rest, cell| from(rest, cell).strip_prefix(cell).unwrap_or(rest);
        from(self.cells.iter().take(column).fold(line, after), self.cell(column))
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    /// The columns up to the last that holds something.
    pub fn filled_width(&self) -> usize {
        (0..self.cells.len()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line))
}

/// A spreadsheet's error, such as `#REF!` or `#N/A`, is no comment. Nor is a label such as `#1` before a row of bits.
fn is_comment(line: &str) -> bool {
    let (cell, rest) = line.split_once([',', ';', '\t']).unwrap_or((line, ""));
    let has_bits = rest.contains(['0', '1']) && rest.chars().all(|letter| "01,;\t ".contains(letter));
    let is_cell = !cell.contains(' ') && (cell.contains(['!', '?', '/']) || has_bits);
    line.starts_with('#') && !is_cell || line.starts_with("```")
}

pub fn split(text: &str) -> Vec<Row<'_>> {
    if lines(text).next().is_some_and(|line| line.starts_with('[') || line.contains("[["))
        && !text.contains(';')
    {
        let lists = text.split(']').filter_map(|part| Some(part.rsplit_once('[')?.1));
        return lists.map(words).collect();
    }
    let lines_with = |mark: char| {
        lines(text).take(LINES_SAMPLED).filter(|line| line.trim_end_matches(';').contains(mark)).count()
    };
    // The last wins a tie.
    match [' ', ',', '\t', ';'].into_iter().max_by_key(|&mark| lines_with(mark)) {
        Some(mark) if mark != ' ' && lines_with(mark) > 0 => separated(text, mark),
        _ => lines(text).map(words).collect(),
    }
}

/// A row that is one run of 0s and 1s, perhaps with a slip in it, has a cell for each.
fn words(source: &str) -> Row<'_> {
    let cells = if source.chars().all(char::is_alphanumeric)
        && 2 * source.matches(['0', '1']).count() > source.len()
    {
        source.matches(|_| true).collect()
    } else {
        let words = source.split(|letter: char| letter.is_whitespace() || ",;[]".contains(letter));
        words.filter(|word| !word.is_empty()).map(|word| word.trim_matches('"')).collect()
    };
    Row { source, cells }
}

fn separated(text: &str, mark: char) -> Vec<Row<'_>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(mark as u8).has_headers(false).flexible(true).trim(Trim::All);
    let row = |cells: StringRecord| {
        let start = cells.position().map_or(0, |position| position.byte() as usize);
        let source = text.get(start..).unwrap_or(text).trim_start_matches('\n');
        Row { source, cells }
    };
    // Records of any length, from text in memory, cannot fail.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    records
        .map(row)
        .filter(|row| {
            !is_comment(row.source.lines().next().unwrap_or_default().trim().trim_start_matches('"'))
        })
        .collect()
}
