//! The word to guess, without what lists write around it: marks, notes, other forms and grammar.

use std::borrow::Cow;

use super::grid::count_words;
use crate::words::entry::is_article;

/// Parts of speech and genders.
const LABELS: &str = "n|v|a|m|f|nm|nf|nt|pl|vb|adj|adv|prep|conj|pron|noun|verb|adjective|adverb|\
    preposition|conjunction|pronoun";

/// `accident` of `1. *accident(ally)`, and `grey` of `grey OR gray`.
pub(super) fn word_of(cell: &str) -> Cow<'_, str> {
    if cell.len() > 4096 || cell.chars().all(char::is_alphabetic) {
        return cell.into();
    }
    let word = without_notes(without_mark(cell).unwrap_or(cell));
    first_form(bare(&word)).into()
}

/// Whether the cell gives other forms, which [`word_of`] drops.
pub(super) fn has_other_forms(cell: &str, word: &str) -> bool {
    cell.len() != word.len() && bare(&without_notes(without_mark(cell).unwrap_or(cell))) != word
}

/// The line after its `1.`, `(1)`, `a)` or bullet, if it has one.
pub(super) fn without_mark(line: &str) -> Option<&str> {
    const BULLETS: [char; 12] = ['•', '·', '●', '○', '◦', '▪', '■', '□', '☐', '✓', '➢', '\u{f0b7}'];
    let label = line.strip_prefix('(').unwrap_or(line);
    let after_digits = label.trim_start_matches(|character: char| character.is_ascii_digit());
    let rest = if after_digits.len() < label.len() {
        let rest = after_digits
            .strip_prefix(['.', ')', ':'])
            .or_else(|| after_digits.strip_prefix(" - "))?;
        // `12:30` and `1.5` are no marks.
        if rest.starts_with(|character: char| character.is_ascii_digit()) {
            return None;
        }
        rest.trim_start_matches([')', '-'])
    } else if let Some(rest) = line.strip_prefix(BULLETS) {
        rest
    } else {
        let lettered = line
            .strip_prefix(|character: char| character.is_ascii_alphabetic())
            .and_then(|rest| rest.strip_prefix(')'));
        let rest = lettered.or_else(|| line.strip_prefix(['-', '*', '+', '–', '—']))?;
        rest.strip_prefix(char::is_whitespace)?
    };
    let rest = rest.trim_start();
    Some(rest.strip_prefix("[ ] ").unwrap_or(rest))
}

/// A `#` starts a comment unless it is part of an entry, as in `c#`.
pub(super) fn without_comment(line: &str) -> &str {
    line.split_once(" #").map_or(line, |(entry, _)| entry.trim_end())
}

/// `17`, `1,204`, `(3)` or `2.`
pub(super) fn is_count(token: &str) -> bool {
    let number = token.trim_start_matches('(').trim_end_matches([')', '%']);
    number.starts_with(|character: char| character.is_ascii_digit())
        && number.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
}

pub(super) fn is_label(text: &str) -> bool {
    let text = text.trim_matches(['(', ')', '.', ' ']);
    LABELS.split('|').any(|label| label.eq_ignore_ascii_case(text))
}

/// Whether what follows a comma is an ending such as ` -e` or ` ¨-er`.
pub(super) fn starts_with_ending(after_comma: &str) -> bool {
    let rest = after_comma.trim_start().strip_prefix(['-', '¨']);
    rest.is_some_and(|rest| !rest.starts_with(|character: char| character.is_ascii_digit()))
}

/// Drops what stands in brackets, such as a part of speech or the `u` of `colo(u)r`. Of a Markdown
/// link, the text stays.
fn without_notes(cell: &str) -> String {
    let is_link = cell.contains("](");
    let (mut kept, mut depth) = (String::new(), 0_usize);
    for character in cell.chars() {
        match character {
            '[' | ']' if is_link => {}
            '(' | '[' | '（' => depth += 1,
            ')' | ']' | '）' if depth > 0 => depth -= 1,
            _ if depth == 0 => kept.push(character),
            _ => {}
        }
    }
    kept
}

/// Without emphasis, quotes, or the `～` that stands for the rest of a phrase.
fn bare(text: &str) -> &str {
    let text =
        text.trim_matches(|sign: char| sign.is_whitespace() || "*_`\"“”„«»～〜~…†".contains(sign));
    // Single quotes go only in pairs, since one alone is an apostrophe.
    let quoted = text.strip_prefix(['\'', '‘']).and_then(|rest| rest.strip_suffix(['\'', '’']));
    // A full stop after one word only ends the line.
    let word = text.strip_suffix('.').filter(|word| !word.contains([' ', '.']));
    quoted.or(word).or(text.strip_suffix("...")).unwrap_or(text)
}

/// `amigo` of `amigo/a`, `el estudiante` of `el/la estudiante`, and `der Hund` of `der Hund, -e`.
fn first_form(word: &str) -> String {
    let mut word = word.split([';', '、']).next().unwrap_or(word);
    if let Some((first, rest)) = word.split_once(',')
        && is_other_form(first, rest)
    {
        word = first;
    }
    // `trick or treat` is one phrase.
    if let [first, or, other] = word.split_whitespace().collect::<Vec<_>>()[..]
        && (or == "OR"
            || (or == "or" && strsim::osa_distance(first, bare(other)) <= first.len() / 3))
    {
        word = first;
    }
    let word = word.replace(" /", "/").replace("/ ", "/");
    let mut kept = Vec::new();
    for part in word.split_whitespace() {
        let Some((first, other)) = part.split_once('/') else {
            kept.push(part);
            continue;
        };
        // What follows `el/la` or `amigo/a` goes with both. After `el amigo/la`, it is the other's.
        let goes_on = (kept.is_empty() && is_article(first)) || is_ending(other);
        kept.push(first);
        if !goes_on {
            break;
        }
    }
    bare(&kept.join(" ")).to_owned()
}

fn is_ending(text: &str) -> bool {
    text.starts_with('-') || ["a", "as", "e", "en", "er", "es", "in", "s"].contains(&text)
}

/// A comma may also be part of a phrase, as in `yes, please`.
fn is_other_form(first: &str, rest: &str) -> bool {
    // A Latin noun ends with its gender: `canis, canis, m.`
    let ends_with_label = rest.rsplit(',').next().is_some_and(is_label);
    let rest = rest.split(',').next().unwrap_or_default().trim().to_lowercase();
    let stem = |text: &str| -> String {
        text.split_whitespace().last().unwrap_or_default().to_lowercase().chars().take(3).collect()
    };
    let has_article = |text: &str| text.split_whitespace().next().is_some_and(is_article);
    // `der Lehrer, die Lehrerin`, but not `The Lion, the Witch and the Wardrobe`
    let is_as_long = count_words(first) == count_words(&rest);
    is_ending(&rest)
        || rest.starts_with(['¨', '"', '–'])
        || is_label(&rest)
        || ends_with_label
        || is_article(&rest)
        || (has_article(first) && has_article(&rest) && is_as_long)
        || (stem(first) == stem(&rest)
            && first.trim().to_lowercase() != rest.trim_end_matches(['.', '!']))
}
