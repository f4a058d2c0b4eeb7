//! The OPB format of the pseudo-Boolean competitions.

use super::draft::{Constraint, Draft, End, ONLY_LINEAR};
use super::lp::{sense, set_ends};
use super::tokens::{Kind, Tokens, unexpected};
use crate::model::{Error, Program, limits};

pub fn read(text: &str) -> Result<(Program, Vec<Error>), Error> {
    let (mut tokens, mut draft) = (Tokens::new(text, '*'), Draft::new(text));
    let header = text.trim_start().lines().next().filter(|line| line.starts_with('*')).unwrap_or(&text[..0]);
    let stated = |key: &str| header.split_once(key)?.1.split_whitespace().next()?.parse::<usize>().ok();
    let end_statement = |tokens: &mut Tokens, draft: &Draft| match tokens.take_if(";") {
        true => Ok(()),
        false => Err(unexpected(draft, tokens.next, "`;`", "end the objective and each constraint with one")),
    };
    let first = tokens.next.text;
    if first.eq_ignore_ascii_case("soft") {
        return Err(draft.error(first, "the file has soft constraints (WBO)", ONLY_LINEAR));
    } else if let Some(sense) = sense(first).filter(|_| tokens.second().text == ":") {
        (0..2).for_each(|_| _ = tokens.take());
        (draft.sense, draft.objective) = (sense, (tokens.sum(&mut draft, |_, _| false)?, first));
        end_statement(&mut tokens, &draft)?;
    }
    while tokens.next.kind != Kind::End {
        let place = tokens.next.text;
        let sum = tokens.sum(&mut draft, |_, _| false)?;
        let Kind::Relation(relation) = tokens.next.kind else {
            return Err(unexpected(
                &draft,
                tokens.next,
                "`>=`, `<=` or `=`",
                "write a constraint as in `+2 x1 -1 x2 >= 1 ;`",
            ));
        };
        let token = tokens.take();
        let mut row = Constraint { name: None, place, sum, min: End::BELOW, max: End::ABOVE };
        // Unlike an LP file, OPB has no custom of reading these as their weaker forms.
        if ["<", ">"].contains(&token.text) {
            return Err(unexpected(&draft, token, "`>=`, `<=` or `=`", "change the right side by 1"));
        }
        set_ends((&mut row.min, &mut row.max), relation, tokens.end(&draft)?);
        end_statement(&mut tokens, &draft)?;
        draft.rows.push(row);
    }
    if let Some(count) = stated("#constraint=").filter(|&count| count != draft.rows.len()) {
        let message = format!("the header promises {count} constraints, but there are {}", draft.rows.len());
        draft.warnings.push(draft.error(header, message, "make sure that the file is whole"));
    }
    // A variable that is in no constraint still doubles the solutions.
    let number = |name: &str| name.strip_prefix('x').and_then(|digits| digits.parse::<usize>().ok());
    let count = stated("#variable=").filter(|&count| count > draft.variables.len() && count <= limits::CELLS);
    if let Some(count) = count
        && draft.variables.iter().all(|own| number(&own.name).is_some_and(|at| (1..=count).contains(&at)))
    {
        (1..=count).for_each(|at| _ = draft.variable(&format!("x{at}"), header));
    }
    draft.variables.iter_mut().for_each(|own| (own.is_integer, own.is_binary) = (true, true));
    draft.sort_variables(|name| number(name).unwrap_or(usize::MAX));
    draft.finish("")
}
