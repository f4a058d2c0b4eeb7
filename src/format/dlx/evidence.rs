//! Whether a text is meant as a matrix. The format has no signature, and many texts are legal by accident.

use super::{content_lines, read};
use crate::format::InputFormat;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// Words that join a sentence, and seldom name an item.
const JOINING_WORDS: [&str; 14] =
    ["the", "and", "to", "of", "is", "are", "was", "you", "that", "this", "with", "for", "we", "my"];

/// Whether the text begins with the comment that `export` writes.
pub fn is_our_export(head: &str) -> bool {
    head.trim_start().starts_with("| Tenfold .dlx export, version ")
}

/// Whether `head`, the beginning of `text`, is a well-formed matrix and no accident. `named` is the format that
/// the file's extension suggests.
pub fn is_matrix(text: &str, head: &str, named: Option<InputFormat>) -> bool {
    let Ok(cover) = read(head, &mut Vec::new()) else { return false };
    // The top of a frame reads as one item, and the rows inside as comments.
    let has_names = cover.items().iter().any(|item| item.name.contains(char::is_alphanumeric));
    has_names
        && match named {
            Some(InputFormat::Dlx | InputFormat::Xcc) => true,
            Some(_) => cover.items().len() > 1 && !is_prose(text) && !is_grid(head),
            None => !is_prose(text) && !is_grid(head),
        }
}

/// Whether each line has all the words of the first, and they are a row of a picture or of a Latin square.
fn is_grid(head: &str) -> bool {
    let rows = lines(head).map(|line| line.split_whitespace().sorted().collect_vec()).collect_vec();
    let Ok(words) = rows.iter().all_equal_value() else { return false };
    let is_picture = matches!(words[..], [word] if word.len() > 1 && word.chars().all_equal());
    is_picture || words.len() > 2 && words.len() == rows.len()
}

/// Whether the first line lists more words than any other, each once, and the others mostly repeat them.
pub fn has_item_line(head: &str) -> bool {
    let mut lines = lines(head);
    let items = lines.next().unwrap_or_default().split_whitespace().collect_vec();
    items.iter().all_unique()
        && lines.all(|line| line.split_whitespace().count() < items.len())
        && repeats_items(head)
        && !is_prose(head)
}

/// Whether the text has a matrix's bars, or its later lines mostly repeat the words of the first.
pub fn is_faulty_matrix(text: &str, head: &str) -> bool {
    let Some(first) = lines(head).next() else { return false };
    let has_bars = first.contains('|')
        || head.trim_start().starts_with('|')
        || lines(head).any(|line| line.contains(" |"));
    first.contains(char::is_alphanumeric)
        && (has_bars || repeats_items(head) && !is_prose(text) && !is_grid(head))
}

/// Without what its author may have meant as comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    content_lines(text).filter(|line| !line.starts_with("# "))
}

fn repeats_items(head: &str) -> bool {
    fn name(word: &str) -> &str {
        word.rsplit('|').next().and_then(|word| word.split(':').next()).unwrap_or(word)
    }
    let mut lines = lines(head);
    let items: FxHashSet<&str> = lines.next().unwrap_or_default().split_whitespace().map(name).collect();
    let words = lines.flat_map(str::split_whitespace).filter(|word| !word.starts_with('|')).collect_vec();
    let known = words.iter().filter(|word| items.contains(name(word))).count();
    known > 0 && 2 * known >= words.len()
}

/// Whether the first line is made of a language's words, and is used as no matrix would use it.
fn is_prose(text: &str) -> bool {
    let first = lines(text).next().unwrap_or_default();
    let words = first.split_whitespace().collect_vec();
    let is_wordy = 2 * words.iter().filter(|word| is_word(word)).count() > words.len()
        && words.iter().any(|word| word.len() > 2);
    if !is_wordy || first.contains('|') || text.trim_start().starts_with('|') {
        return false;
    }
    let mut unused: FxHashSet<&str> = words.iter().copied().collect();
    for word in lines(text).skip(1).flat_map(str::split_whitespace) {
        unused.remove(word);
    }
    let is_capitalised = |word: &&str| word.starts_with(char::is_uppercase);
    let begins_sentence = is_capitalised(&words[0]) && !words.iter().all(is_capitalised);
    words.iter().any(|word| JOINING_WORDS.contains(word) || word.ends_with(['.', ',', '!', '?']))
        || lines(text).all_equal() && (words.len() > 1 || lines(text).count() > 2)
        || 2 * unused.len() > words.len()
        || begins_sentence && !unused.is_empty()
}

fn is_word(word: &str) -> bool {
    let word = word.trim_end_matches(['.', ',', '!', '?', ';']);
    word.chars().nth(1).is_some()
        && word.chars().all(|letter| letter.is_alphabetic() || "'’".contains(letter))
        && word.contains(|letter: char| "aeiouy".contains(letter) || !letter.is_ascii())
}
