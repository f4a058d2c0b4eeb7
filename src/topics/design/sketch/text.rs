//! Carries a change into the author's text, and touches as little of that as it can.

use super::edit::Edit;
use crate::format::{Model, toml_model};
use crate::model::{Error, Packing};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

const TARGET_KEYS: [&str; 4] = ["box", "target", "optional", "holes"];

/// A patch is kept only if it reads back as the packing that is wanted. Otherwise the whole file is written.
pub fn rewrite(
    text: &str,
    description: Option<&str>,
    edit: &Edit,
    [before, wanted]: [&Packing; 2],
) -> Result<String, Error> {
    let (mut own, mut whole) = (document(text)?, document(&toml_model::write(wanted, description))?);
    own.remove("expect");
    whole.retain(|key, item| {
        !(matches!(key, "target" | "piece") && item.as_array().is_some_and(Array::is_empty))
    });
    match *edit {
        Edit::AddSet { ref set, ref copies } => {
            let is_lettered =
                own.get("pieces").and_then(Item::as_str).is_some_and(|set| Model::piece_set(set).is_err());
            let is_chosen = ["copies", "only", "without"].iter().any(|key| own.contains_key(key));
            let patched = with_set(own, set, copies).to_string();
            let is_sound = !is_lettered && !is_chosen && toml_model::read_sketch(&patched).is_ok();
            return Ok(if is_sound { patched } else { with_set(whole, set, copies).to_string() });
        }
        Edit::Fill { piece: Some(index), .. }
        | Edit::Erase { piece: Some(index), .. }
        | Edit::MakeRoom { piece: Some(index), .. }
        | Edit::Copies { piece: index, .. }
        | Edit::Remove { piece: index } => patch_piece(&mut own, &whole, [before, wanted], index),
        _ => patch(&mut own, &whole, &TARGET_KEYS),
    }
    let rewritten = toml_model::read_sketch(&whole.to_string())?.puzzle;
    let agrees = |own: &DocumentMut| {
        toml_model::read_sketch(&own.to_string()).is_ok_and(|read| read.puzzle == rewritten)
    };
    // The grid may have been left to be inferred from what has now changed.
    let is_patched = agrees(&own) || {
        patch(&mut own, &whole, &["grid"]);
        agrees(&own)
    };
    Ok(if is_patched { own } else { whole }.to_string())
}

fn document(text: &str) -> Result<DocumentMut, Error> {
    text.parse().map_err(|error| Error::internal(format!("a model that was read is no TOML: {error}")))
}

/// Gives the keys the values that they have in `from`. The comments above a key that goes pass to one that comes.
fn patch(table: &mut Table, from: &Table, keys: &[&str]) {
    let gone = keys.iter().filter(|key| !from.contains_key(key)).filter_map(|key| table.remove_entry(key));
    let mut decors: Vec<_> = gone.map(|(key, _)| key.leaf_decor().clone()).collect();
    for (key, value) in keys.iter().filter_map(|&key| Some((key, from.get(key)?))) {
        let decor = if table.contains_key(key) { None } else { decors.pop() };
        table[key] = value.clone();
        if let Some((mut key, decor)) = table.key_mut(key).zip(decor) {
            *key.leaf_decor_mut() = decor;
        }
    }
}

fn patch_piece(own: &mut Table, whole: &Table, [before, after]: [&Packing; 2], index: usize) {
    let is_gone = after.pieces.len() < before.pieces.len();
    let written =
        whole.get("piece").and_then(|tables| tables.as_array_of_tables()?.get(index)).filter(|_| !is_gone);
    let tables = own.entry("piece").or_insert(ArrayOfTables::new().into());
    let Some(tables) = tables.as_array_of_tables_mut() else { return };
    // The tables come after the pieces of any set.
    match ((index + tables.len()).checked_sub(before.pieces.len()), written) {
        (Some(position), Some(written)) => match tables.get_mut(position) {
            Some(table) => patch(table, written, &["copies", "shape", "placed"]),
            None => tables.push(written.iter().map(|(key, value)| (key, value.clone())).collect()),
        },
        (Some(position), None) if position < tables.len() => _ = tables.remove(position),
        (None, None) => append(own, "without", before.pieces[index].name.as_str().into()),
        _ => {}
    }
}

fn with_set(mut document: DocumentMut, set: &str, copies: &str) -> DocumentMut {
    let entry: Value = match copies.trim() {
        "" => set.into(),
        copies => InlineTable::from_iter([("set", set), ("copies", copies)]).into(),
    };
    append(&mut document, "pieces", entry);
    document
}

/// For a key that takes one value or a list of them.
fn append(table: &mut Table, key: &str, value: Value) {
    let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) else {
        table[key] = value.into();
        return;
    };
    let mut list = old.as_array().cloned().unwrap_or_else(|| Array::from_iter([old.clone()]));
    list.push(value);
    list.fmt();
    *old = list.into();
}
