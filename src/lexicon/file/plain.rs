//! Word files that are plain lists, with the marks, counts and comments that lists collect.

use super::harvest::Harvest;

const SEPARATORS: [char; 6] = [',', ';', '，', '；', '、', '،'];

pub(super) fn read(text: &str, phrases: bool, harvest: &mut Harvest) {
    let lines = text.split(['\n', '\r']).map(without_comment).filter(|line| !line.is_empty());
    let mut lines = lines.peekable();
    let states_its_count =
        lines.next_if(|line| is_count(line.trim_end_matches(SEPARATORS))).is_some();
    // In a list of phrases, a number on a few lines belongs to them, as in `route 66`.
    let has_counts = phrases && {
        let counted = lines.clone().map(without_mark).filter(|line| without_count(line) != *line);
        counted.count() * 2 > lines.clone().count()
    };
    for line in lines {
        if line.chars().all(char::is_alphabetic) {
            harvest.add(line);
        } else if phrases {
            let line = without_mark(line).trim_matches(SEPARATORS).trim();
            let entry = if has_counts { without_count(line) } else { line };
            harvest.add(without_flags(without_quotes(entry), states_its_count));
        } else {
            read_words(without_mark(line), states_its_count, harvest);
        }
    }
}

fn read_words(line: &str, is_hunspell: bool, harvest: &mut Harvest) {
    let tokens = line
        .split(SEPARATORS)
        .flat_map(|cell| without_quotes(cell.trim()).split_whitespace())
        .map(without_quotes)
        .filter(|token| !token.is_empty());
    let words = tokens.clone().filter(|token| !is_count(token)).take(2).count();
    for token in tokens.filter(|token| words == 0 || !is_count(token)) {
        harvest.add(without_flags(token, is_hunspell));
    }
    if words > 1 {
        harvest.note_split(line);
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
fn without_mark(line: &str) -> &str {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < line.len() {
        after_digits.strip_prefix(['.', ')', ':'])
    } else {
        line.strip_prefix(['-', '*', '•', '–', '·'])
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

/// Takes off Hunspell's `/FLAGS`. Its files start with a count; elsewhere `and/or` has no flags.
fn without_flags(entry: &str, is_hunspell: bool) -> &str {
    match entry.split_once('/') {
        Some((word, flags))
            if !word.is_empty() && (is_hunspell || !flags.chars().all(char::is_lowercase)) =>
        {
            word
        }
        _ => entry,
    }
}
