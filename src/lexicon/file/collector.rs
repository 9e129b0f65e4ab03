//! Collects a file's entries, and sums up what was skipped or split.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, anyhow};

use super::{Options, WordFile};
use crate::lexicon::Lexicon;
use crate::lexicon::entry::{BadEntry, has_gaps, normalise};
use crate::lexicon::sorted::Sorter;
use crate::text::phrase::{Occurrences, listed};
use crate::text::{is_control, quoted};

#[derive(Default)]
pub(super) struct Collector {
    words: Sorter,
    clues: HashMap<String, String>,
    skipped: BTreeMap<BadEntry, Occurrences>,
    split_lines: Occurrences,
    shortened_lines: Occurrences,
    wordless_rows: Occurrences,
    doubtful_encoding: bool,
}

impl Collector {
    pub fn add(&mut self, entry: &str) {
        self.add_with_clue(entry, "");
    }

    pub fn add_with_clue(&mut self, entry: &str, clue: &str) {
        let (entry, clue) = (entry.trim(), clue.trim());
        match normalise(entry) {
            Ok(word) => {
                self.words.push(&word);
                if !clue.is_empty() {
                    self.clues.entry(word.into_owned()).or_insert_with(|| one_line(clue));
                }
            }
            Err(_) if entry.is_empty() => {}
            Err(reason) => self.skipped.entry(reason).or_default().note(|| quoted(entry)),
        }
    }

    pub fn note_split(&mut self, line: &str) {
        self.split_lines.note(|| quoted(line));
    }

    pub fn note_shortened(&mut self, line: &str) {
        self.shortened_lines.note(|| quoted(line));
    }

    pub fn note_wordless_row(&mut self, row: &str) {
        self.wordless_rows.note(|| quoted(row));
    }

    pub fn doubt_encoding(&mut self) {
        self.doubtful_encoding = true;
    }

    pub fn finish(mut self, options: Options) -> Result<WordFile> {
        let words = std::mem::take(&mut self.words).finish();
        let mut left_out = Occurrences::default();
        if options.is_for_spelling {
            words
                .lines()
                .filter(|word| has_gaps(word))
                .for_each(|word| left_out.note(|| quoted(word)));
        }
        let notice = self.notice(&left_out);
        match (Lexicon::new(words, options.accents, self.clues), notice) {
            (Ok(lexicon), notice) => Ok(WordFile { lexicon, notice }),
            (Err(_), Some(notice)) => Err(anyhow!("it has no usable word: {notice}")),
            (Err(_), None) => {
                Err(anyhow!("it is empty, or has no usable word; put one word on each line"))
            }
        }
    }

    fn notice(&self, left_out: &Occurrences) -> Option<String> {
        let skipped = self.skipped.iter();
        let skipped: Vec<_> = skipped
            .filter_map(|(reason, cases)| cases.describe("entry", reason))
            .chain(left_out.describe("entry", "with spaces or hyphens"))
            .chain(self.wordless_rows.describe("row", "without a word"))
            .collect();
        let mut remarks = Vec::new();
        if !skipped.is_empty() {
            remarks.push(format!("skipped {}", listed(skipped)));
        }
        if let Some(lines) = self.split_lines.describe("line", "of several words") {
            remarks.push(format!(
                "split {lines}; for phrases use --phrases, and for clues a first row word,clue"
            ));
        }
        if let Some(lines) = self.shortened_lines.describe("line", "with a number or flags") {
            remarks.push(format!("kept only the word of {lines}"));
        }
        if self.doubtful_encoding {
            remarks.push("read as Windows-1252, so save it as UTF-8 if letters look wrong".into());
        }
        (!remarks.is_empty()).then(|| remarks.join("; "))
    }
}

/// A clue fit for the board: on one line, without control codes.
fn one_line(clue: &str) -> String {
    let clue = anstream::adapter::strip_str(clue).to_string();
    let words = clue.split(|c: char| c.is_whitespace() || is_control(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
