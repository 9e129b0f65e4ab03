//! Word files that are plain lists, with the marks, counts and comments that lists collect.

use super::collector::{Collector, Remark};

const SEPARATORS: [char; 6] = [',', ';', '，', '；', '、', '،'];

/// What nearly every line of a file has. On a few lines only, the same thing may be meant as part
/// of the entry, as in `route 66`, `-ing` or `AC/DC`.
struct Conventions {
    counts: bool,
    dashes: bool,
    /// Hunspell's `word/FLAGS`, whose files start with their number of words.
    flags: bool,
}

/// Whether this is Hunspell's: a count, and then words with flags.
pub(super) fn is_hunspell(text: &str, extension: &str) -> bool {
    let mut lines = text.split(['\n', '\r']).filter(|line| !line.is_empty()).take(1000);
    let has_flags = |line: &str| {
        line.split_once('/').is_some_and(|(word, _)| !word.trim().contains(char::is_whitespace))
    };
    lines.next().is_some_and(|line| is_count(without_comment(line)))
        && (extension == "dic" || lines.any(has_flags))
}

/// There, a line that starts with a tab is a comment, and fields such as `po:noun` follow a word.
fn without_fields(line: &str) -> &str {
    let entry = line.split('\t').next().unwrap_or_default();
    let is_field = |&(at, _): &(usize, &str)| {
        entry[..at].contains('/') || entry.as_bytes().get(at + 3) == Some(&b':')
    };
    entry.match_indices(' ').take(100).find(is_field).map_or(entry, |(at, _)| &entry[..at])
}

pub(super) fn read(text: &str, is_hunspell: bool, collector: &mut Collector) {
    let lines =
        text.split(['\n', '\r']).map(|line| if is_hunspell { without_fields(line) } else { line });
    let lines = lines.map(without_comment).filter(|line| !line.is_empty());
    let mut lines = lines.peekable();
    let flags = lines.next_if(|line| is_count(line.trim_end_matches(SEPARATORS))).is_some();
    let sample: Vec<&str> = lines.clone().take(1000).collect();
    let is_usual = |has: fn(&str) -> bool| {
        sample.iter().filter(|line| has(line)).count() * 5 > sample.len() * 4
    };
    let conventions = Conventions {
        counts: is_usual(|line| {
            without_count(without_mark(line, false)) != without_mark(line, false)
        }),
        dashes: is_usual(|line| line.starts_with('-')),
        flags,
    };
    for line in lines {
        if line.chars().all(char::is_alphabetic) {
            collector.add(line, None);
            continue;
        }
        let line = without_mark(line, conventions.dashes).trim_matches(SEPARATORS).trim();
        if collector.options.phrases {
            let entry =
                if conventions.counts || line.contains('\t') { without_count(line) } else { line };
            add(without_quotes(entry), &conventions, collector);
        } else {
            add_words(line, &conventions, collector);
        }
    }
}

fn add_words(line: &str, conventions: &Conventions, collector: &mut Collector) {
    let tokens = line
        .split(SEPARATORS)
        .flat_map(|cell| without_quotes(cell.trim()).split_whitespace())
        .map(without_quotes)
        .filter(|token| !token.is_empty());
    let words = tokens.clone().filter(|token| !is_count(token)).take(2).count();
    if words > 1 {
        collector.note(Remark::Split, line);
    } else if words == 1 && !conventions.counts && tokens.clone().any(is_count) {
        collector.note(Remark::Shortened, line);
    }
    for token in tokens.filter(|token| words == 0 || !is_count(token)) {
        add(token, conventions, collector);
    }
}

fn add(entry: &str, conventions: &Conventions, collector: &mut Collector) {
    match entry.split_once('/').filter(|(word, _)| !word.is_empty()) {
        Some((word, _)) if conventions.flags => collector.add(word, None),
        Some((word, flags)) if !flags.chars().all(char::is_lowercase) => {
            collector.note(Remark::Shortened, entry);
            collector.add(word, None);
        }
        _ => collector.add(entry, None),
    }
}

/// A `#` starts a comment unless it is part of an entry, as in `c#`.
fn without_comment(line: &str) -> &str {
    let mut marks = line.match_indices('#').map(|(at, _)| &line[..at]);
    let content = marks.find(|before| before.chars().next_back().is_none_or(char::is_whitespace));
    // DOS editors end a file with Ctrl-Z.
    content.unwrap_or(line).trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}')
}

/// Takes off `1.`, `1)`, `-` and the like.
pub(super) fn without_mark(line: &str, is_dash_a_mark: bool) -> &str {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < line.len() {
        after_digits.strip_prefix(['.', ')', ':'])
    } else {
        let after_dash = line
            .strip_prefix('-')
            .filter(|rest| is_dash_a_mark || rest.starts_with(char::is_whitespace));
        after_dash.or_else(|| line.strip_prefix(['*', '•', '–', '·']))
    };
    rest.unwrap_or(line).trim_start()
}

fn is_count(token: &str) -> bool {
    let number = token.trim_start_matches('(').trim_end_matches([')', '%']);
    number.starts_with(|c: char| c.is_ascii_digit())
        && number.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
}

fn without_count(line: &str) -> &str {
    let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    let entry = match (line.split_once(is_gap), line.rsplit_once(is_gap)) {
        (_, Some((entry, last))) if is_count(last) => entry,
        (Some((first, entry)), _) if is_count(first) => entry,
        _ => line,
    };
    entry.trim_matches(is_gap)
}

/// Single quotes go only in pairs, since one alone is an apostrophe.
fn without_quotes(entry: &str) -> &str {
    let entry = entry.trim_matches(['"', '“', '”', '„', '«', '»']);
    let inner =
        entry.strip_prefix(['\'', '‘', '`']).and_then(|rest| rest.strip_suffix(['\'', '’', '`']));
    inner.unwrap_or(entry)
}
