//! Words as sorted lines of text: the form that is embedded, stored, hashed and printed.

use std::cmp::Ordering;

/// Gathers words in one buffer, since a `String` for each would triple the memory.
#[derive(Default)]
pub(super) struct Sorter {
    text: String,
}

impl Sorter {
    pub fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.text.push('\n');
    }

    /// Each word once, in byte order, on a line of its own.
    pub fn finish(self) -> String {
        if self.text.lines().is_sorted_by(|a, b| a < b) {
            return self.text;
        }
        // Most comparisons end at the prefix, without a look into the buffer.
        let mut words: Vec<_> = self.text.lines().map(|word| (prefix(word), word)).collect();
        words.sort_unstable();
        words.dedup();
        let mut sorted = String::with_capacity(self.text.len());
        sorted.extend(words.iter().flat_map(|&(_, word)| [word, "\n"]));
        sorted
    }
}

fn prefix(word: &str) -> u64 {
    let mut bytes = [0; 8];
    let length = word.len().min(8);
    bytes[..length].copy_from_slice(&word.as_bytes()[..length]);
    u64::from_be_bytes(bytes)
}

pub(super) fn contains(lines: &str, word: &str) -> bool {
    find(lines, word).is_some()
}

/// Binary search for a word's line. Returns what follows the word and a tab there.
pub(crate) fn find<'a>(mut lines: &'a str, word: &str) -> Option<&'a str> {
    while !lines.is_empty() {
        let (before, after) = lines.as_bytes().split_at(lines.len() / 2);
        let is_end = |byte: &u8| *byte == b'\n';
        let start = before.iter().rposition(is_end).map_or(0, |end| end + 1);
        let end = before.len() + after.iter().position(is_end).unwrap_or(after.len());
        let line = &lines[start..end];
        let (key, value) = line.split_once('\t').unwrap_or((line, ""));
        lines = match key.cmp(word) {
            Ordering::Equal => return Some(value),
            Ordering::Greater => &lines[..start],
            Ordering::Less => lines.get(end + 1..).unwrap_or_default(),
        };
    }
    None
}
