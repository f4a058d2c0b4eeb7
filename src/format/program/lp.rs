//! The CPLEX LP format.

use super::draft::{Constraint, Draft, End, ONLY_LINEAR};
use super::tokens::{Kind, Tokens, unexpected};
use crate::model::{Error, Program, Sense};
use std::cmp::Ordering;

const SIGNS: &str = "put a sign between two terms, and a point in a decimal";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Rows,
    Bounds,
    Integers,
    Binaries,
    Semicontinuous,
    Sos,
    End,
}

pub fn sense(word: &str) -> Option<Sense> {
    match &*word.to_ascii_lowercase() {
        "min" | "minimize" | "minimise" | "minimum" => Some(Sense::Minimise),
        "max" | "maximize" | "maximise" | "maximum" => Some(Sense::Maximise),
        _ => None,
    }
}

/// The section whose heading comes next, and the tokens of that. A variable or a row may have a heading's name.
fn heading(tokens: &Tokens, draft: &Draft) -> Option<(Section, usize)> {
    let word = tokens.next;
    if word.kind == Kind::End {
        return Some((Section::End, 0));
    } else if word.kind != Kind::Name || word.text.len() > 8 {
        return None;
    }
    let second = tokens.second();
    let (section, length) = match (&*word.text.to_ascii_lowercase(), &*second.text.to_ascii_lowercase()) {
        ("subject", "to") | ("such", "that") | ("lazy", "constraints") | ("user", "cuts") => {
            return Some((Section::Rows, 2));
        }
        ("semi", "-") => return Some((Section::Semicontinuous, 3)),
        ("end", "") => return Some((Section::End, 1)),
        ("st" | "st." | "s.t.", _) => (Section::Rows, 1),
        ("bound" | "bounds", _) => (Section::Bounds, 1),
        ("gen" | "general" | "generals" | "int" | "integer" | "integers", _) => (Section::Integers, 1),
        ("bin" | "binary" | "binaries", _) => (Section::Binaries, 1),
        ("semi" | "semis", _) => (Section::Semicontinuous, 1),
        ("sos", _) => (Section::Sos, 1),
        ("end", _) => (Section::End, 1),
        _ => return None,
    };
    let is_operand = !second.begins_line
        && (matches!(second.kind, Kind::Relation(_) | Kind::Mark)
            || matches!(second.kind, Kind::Sign(_)) && section != Section::Rows);
    let is_variable = draft.find(word.text).is_some_and(|at| !draft.variables[at].is_integer);
    (word.begins_line && !is_operand && !is_variable).then_some((section, length))
}

/// Whether a heading or a row's name comes next.
fn is_over(tokens: &Tokens, draft: &Draft) -> bool {
    tokens.next.begins_line && (heading(tokens, draft).is_some() || tokens.second().text == ":")
}

fn label<'a>(tokens: &mut Tokens<'a>) -> Option<&'a str> {
    let is_label = matches!(tokens.next.kind, Kind::Name | Kind::Number) && tokens.second().text == ":";
    is_label.then(|| [tokens.take(), tokens.take()][0].text)
}

pub fn read(text: &str) -> Result<(Program, Vec<Error>), Error> {
    let (mut tokens, mut draft) = (Tokens::new(text, '\\'), Draft::new(text));
    let first = tokens.take();
    let remedy = "begin an LP file with one of them; lp_solve's own format is not read, so have it write MPS";
    draft.sense =
        sense(first.text).ok_or_else(|| unexpected(&draft, first, "`Minimize` or `Maximize`", remedy))?;
    tokens.take_if(":");
    label(&mut tokens);
    draft.objective = (tokens.sum(&mut draft, is_over)?, first.text);
    if heading(&tokens, &draft).is_none() {
        let remedy = if tokens.next.text == ";" { remedy } else { SIGNS };
        return Err(unexpected(&draft, tokens.next, "a sign or `Subject To`", remedy));
    }
    let mut section = Section::Rows;
    while section != Section::End {
        if let Some((next, length)) = heading(&tokens, &draft) {
            if length == 0 {
                draft.warnings.push(draft.error(
                    tokens.next.text,
                    "the file has no `End`",
                    "make sure that it is whole",
                ));
            }
            (0..length).for_each(|_| _ = tokens.take());
            tokens.take_if(":");
            section = next;
            continue;
        }
        let next = tokens.next;
        match section {
            Section::Rows => row(&mut tokens, &mut draft)?,
            Section::Bounds => bound(&mut tokens, &mut draft)?,
            Section::Integers | Section::Binaries if next.kind == Kind::Name => {
                let variable = draft.variable(tokens.take().text, next.text);
                draft.variables[variable].is_integer = true;
                draft.variables[variable].is_binary |= section == Section::Binaries;
            }
            Section::Semicontinuous => {
                return Err(draft.error(
                    next.text,
                    format!("`{:.60}` is semi-continuous", next.text),
                    ONLY_LINEAR,
                ));
            }
            Section::Sos => {
                let message = format!("`{:.60}` is a special ordered set (SOS)", next.text);
                return Err(draft.error(next.text, message, ONLY_LINEAR));
            }
            _ => {
                return Err(unexpected(
                    &draft,
                    next,
                    "a variable",
                    "list the names with spaces between them",
                ));
            }
        }
    }
    if tokens.next.kind != Kind::End {
        return Err(draft.error(
            tokens.next.text,
            "more follows `End`",
            "remove it, or move `End` to the last line",
        ));
    }
    draft.finish("list it under `Generals` or `Binaries`")
}

fn relation(tokens: &mut Tokens, draft: &Draft) -> Result<Ordering, Error> {
    let token = tokens.take();
    let Kind::Relation(relation) = token.kind else {
        return Err(unexpected(draft, token, "a sign, `<=`, `>=` or `=`", SIGNS));
    };
    Ok(relation)
}

/// Narrows a pair of ends for something that stands in this relation to `end`.
pub fn set_ends((min, max): (&mut End, &mut End), relation: Ordering, end: End) {
    *min = if relation == Ordering::Less { *min } else { end };
    *max = if relation == Ordering::Greater { *max } else { end };
}

/// A number and a relation, if they come next, turned round as if the number stood on the right.
fn left_end(tokens: &mut Tokens, draft: &Draft) -> Option<(Ordering, End)> {
    let mut ahead = tokens.clone();
    ahead.signs();
    let is_infinity = ["inf", "infinity"].iter().any(|word| ahead.next.text.eq_ignore_ascii_case(word));
    (ahead.take().kind == Kind::Number || is_infinity).then_some(())?;
    let Kind::Relation(relation) = ahead.take().kind else { return None };
    let end = tokens.clone().end(draft).ok()?;
    *tokens = ahead;
    Some((relation.reverse(), end))
}

/// The relations on both sides of something must leave a range between them.
fn ends(
    tokens: &mut Tokens,
    left: Option<(Ordering, End)>,
    draft: &Draft,
) -> Result<Vec<(Ordering, End)>, Error> {
    let place = tokens.next.text;
    if left.is_some() && !matches!(tokens.next.kind, Kind::Relation(_)) && tokens.next.begins_line {
        return Ok(Vec::from_iter(left));
    }
    let right = (relation(tokens, draft)?, tokens.end(draft)?);
    if left.is_some_and(|left| left.0 != right.0.reverse() || left.0 == Ordering::Equal) {
        return Err(draft.error(
            place,
            "the two relations do not make a range",
            "write it as in `1 <= x + y <= 5`",
        ));
    }
    Ok(left.into_iter().chain([right]).collect())
}

fn row<'a>(tokens: &mut Tokens<'a>, draft: &mut Draft<'a>) -> Result<(), Error> {
    let (place, name) = (tokens.next.text, label(tokens));
    if ["s1", "s2"].iter().any(|kind| tokens.next.text.eq_ignore_ascii_case(kind))
        && tokens.second().text == ":"
    {
        return Err(draft.error(place, format!("`{place:.60}` is a special ordered set (SOS)"), ONLY_LINEAR));
    }
    // A row without variables, as in `0 >= 1`, has its number on the left too.
    let mut ahead = tokens.clone();
    let left = left_end(&mut ahead, draft).filter(|_| {
        let mut beyond = ahead.clone();
        beyond.end(draft).is_err() || !beyond.next.begins_line
    });
    if left.is_some() {
        *tokens = ahead;
    }
    let mut row =
        Constraint { name, place, sum: tokens.sum(draft, is_over)?, min: End::BELOW, max: End::ABOVE };
    ends(tokens, left, draft)?
        .into_iter()
        .for_each(|(relation, end)| set_ends((&mut row.min, &mut row.max), relation, end));
    if tokens.next.text == "->" {
        return Err(draft.error(place, format!("`{place:.60}` is an indicator constraint"), ONLY_LINEAR));
    } else if !tokens.next.begins_line && tokens.second().text != ":" && heading(tokens, draft).is_none() {
        let remedy = "put the variables on the left, and one number on the right, with a point in a decimal";
        return Err(unexpected(draft, tokens.next, "the end of the row", remedy));
    }
    draft.rows.push(row);
    Ok(())
}

fn bound<'a>(tokens: &mut Tokens<'a>, draft: &mut Draft<'a>) -> Result<(), Error> {
    let (left, name) = (left_end(tokens, draft), tokens.take());
    if name.kind != Kind::Name {
        return Err(unexpected(
            draft,
            name,
            "a variable",
            "write a bound as in `0 <= x <= 5`, `x >= -3` or `x free`",
        ));
    }
    let ends = match left.is_none() && tokens.take_if("free") {
        true => vec![(Ordering::Greater, End::BELOW), (Ordering::Less, End::ABOVE)],
        false => ends(tokens, left, draft)?,
    };
    let variable = draft.variable(name.text, name.text);
    let variable = &mut draft.variables[variable];
    ends.into_iter()
        .for_each(|(relation, end)| set_ends((&mut variable.min, &mut variable.max), relation, end));
    Ok(())
}
