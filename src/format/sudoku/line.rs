//! Splits one line of a Sudoku file into cells.

use crate::format::matrix::whole_number;
use crate::model::Error;
use itertools::Itertools;

const BLANKS: &str = "._-*?·•□–—";
/// What programs write for a missing number.
const MISSING: [&str; 7] = ["", "nan", "none", "null", "na", "n/a", "-1"];
/// The bytes of a list that holds all of the largest grid.
const LONGEST_LIST: usize = 1 << 14;

/// What a cell holds, before the alphabet is known.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sign {
    /// With the character that marks it.
    Blank(char),
    Number(u8),
    Letter(char),
    Other,
}

impl Sign {
    pub fn of(cell: &str) -> Self {
        let mut letters = cell.chars();
        match (letters.next(), letters.next(), letters.next()) {
            (Some(digit @ '0'..='9'), None, _) => Self::Number(digit as u8 - b'0'),
            (Some(letter), None, _) if letter.is_ascii_alphabetic() => Self::Letter(letter),
            (Some(mark), second, None)
                if second.is_none_or(|second| second == mark) && BLANKS.contains(mark) =>
            {
                Self::Blank(mark)
            }
            (Some(x @ ('x' | 'X')), Some('x' | 'X'), None) => Self::Letter(x),
            _ if MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell.trim())) => Self::Blank(' '),
            (Some('0'..='9'), _, third) if third.is_none() || cell.contains(['.', ',', '+']) => {
                whole_number(cell)
                    .filter(|&number| number < 100)
                    .map_or(Self::Other, |number| Self::Number(number as u8))
            }
            _ => Self::Other,
        }
    }

    pub fn is_x(self) -> bool {
        matches!(self, Self::Letter('x' | 'X'))
    }

    /// Whether it is a symbol in any alphabet that has it.
    pub fn is_given(self) -> bool {
        !matches!(self, Self::Blank(_) | Self::Number(0)) && !self.is_x()
    }
}

pub struct Line {
    pub text: String,
    pub lines_above: usize,
}

impl Line {
    pub fn place(&self, error: Error, part: &str) -> Error {
        error.at_part(&self.text, part).below(self.lines_above)
    }

    /// Without its comment. Tabs at the ends may border empty cells, so they stay.
    fn uncommented(&self) -> &str {
        // After a separator it begins a spreadsheet's error, such as `#REF!`.
        let is_comment =
            |&at: &usize| !self.text[..at].ends_with([',', ';']) || self.text[at..].starts_with("# ");
        let end = self.text.match_indices('#').map(|(at, _)| at).find(is_comment);
        let text = &self.text[..end.unwrap_or(self.text.len())];
        text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n'])
    }

    pub fn content(&self) -> &str {
        self.uncommented().trim()
    }

    /// Whether `next` is one more cell of a list that this line leaves open, or its end, as in indented JSON.
    pub fn is_continued_by(&self, next: &str) -> bool {
        let next = unquoted(next.trim_end_matches(','));
        (next == "]" || Sign::of(next) != Sign::Other)
            && self.text.len() < LONGEST_LIST
            && self.content().strip_prefix('[').is_some_and(|rest| !rest.contains(']'))
    }

    /// Slices of the text, one for each cell.
    pub fn cells(&self) -> Vec<&str> {
        let text = self.uncommented();
        let mut cells =
            listed(text).or_else(|| separated(text)).or_else(|| framed(text)).unwrap_or_else(|| drawn(text));
        if cells.first().is_some_and(|cell| is_row_label(cell)) {
            cells.remove(0);
        }
        cells
    }
}

/// Such as `r1` or `Row 12`.
fn is_row_label(word: &str) -> bool {
    let name = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    name.len() < word.len()
        && word.len() - name.len() <= 2
        && ["r", "row"].contains(&&*name.trim().to_ascii_lowercase())
}

pub fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.char_indices().map(|(at, letter)| &word[at..at + letter.len_utf8()])
}

fn unquoted(field: &str) -> &str {
    field.trim().trim_matches(['"', '\'', '“', '”']).trim()
}

fn are_cells(fields: &[&str]) -> bool {
    fields.len() >= 4
        && 4 * fields.iter().filter(|field| Sign::of(field) != Sign::Other).count() >= 3 * fields.len()
}

/// A row of nested lists, as JSON, Python or NumPy prints it, or all of its rows.
fn listed(text: &str) -> Option<Vec<&str>> {
    let text = &text[text.find('[')?..text.rfind(']')?.max(text.find('[')?)];
    let has_commas = text.contains(',');
    let fields = text.split(|letter: char| "[],".contains(letter) || !has_commas && letter.is_whitespace());
    Some(fields.filter(|field| !field.trim().is_empty()).map(unquoted).collect_vec())
        .filter(|fields| are_cells(fields))
}

/// A spreadsheet's row, in which a cell may be empty.
fn separated(text: &str) -> Option<Vec<&str>> {
    let mark = [';', '\t', ','].into_iter().find(|&mark| text.matches(mark).count() >= 3)?;
    Some(text.split(mark).map(unquoted).collect_vec()).filter(|fields| are_cells(fields))
}

/// A row between bars with a cell in every other column, where a space is a blank.
fn framed(text: &str) -> Option<Vec<&str>> {
    let inside = text.trim().strip_prefix(is_bar)?.strip_suffix(is_bar)?;
    let parts =
        inside.split(is_bar).filter(|part| !part.is_empty()).map(|part| characters(part).collect_vec());
    let parts = parts.collect_vec();
    let is_spaced = |part: &Vec<&str>| part.len() % 2 == 1 && part.iter().step_by(2).all(|&gap| gap == " ");
    (parts.iter().all(is_spaced) && parts.iter().map(Vec::len).all_equal())
        .then(|| parts.into_iter().flat_map(|part| part.into_iter().skip(1).step_by(2)).collect_vec())
        // Numbers of two digits leave wider gaps, which are no cells.
        .filter(|cells| {
            cells.iter().all(|&cell| cell != " ") || !inside.contains(|mark| BLANKS.contains(mark))
        })
}

/// Characters, or words if they are numbers that need the spaces.
fn drawn(text: &str) -> Vec<&str> {
    let is_gap = |letter: char| letter.is_whitespace() || ",;\"'[]():".contains(letter) || is_bar(letter);
    let words = text.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
    let are_floats = words.iter().all(|word| word.len() >= 3 && Sign::of(word) != Sign::Other);
    if are_cells(&words) && (words.len() >= 9 || are_floats) {
        return words;
    }
    let labels = usize::from(words.len() > 3 && is_row_label(words[0]));
    words.into_iter().skip(labels).flat_map(characters).filter(|&cell| cell != "+").collect()
}

fn is_bar(letter: char) -> bool {
    matches!(letter, '|' | '!' | '¦' | '‖' | '─'..='╿')
}

/// How strongly the text between two cells parts them.
pub fn gap_weight(gap: &str) -> usize {
    let weight = |letter| match letter {
        '║' | '┃' | '‖' => 200,
        _ if is_bar(letter) || letter == '+' => 100,
        _ => 1,
    };
    gap.chars().map(weight).sum()
}
