//! Collects a file's entries, and sums up how it was read in one notice.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};

use super::{LIMIT_MIB, Options, WordFile};
use crate::lexicon::entry::{BadEntry, has_gaps, normalise, normalise_phrase};
use crate::lexicon::letters::{is_turkish, with_dotless_i};
use crate::lexicon::sorted::Sorter;
use crate::lexicon::{Folding, Lexicon, Matching};
use crate::text::phrase::{Occurrences, listed};
use crate::text::{is_control, quoted};

const LONGEST_CLUE: usize = 500;

/// Something about a line or an entry that the notice counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Remark {
    Unplayable(BadEntry),
    NotForSpelling,
    Title,
    Wordless,
    Split,
    Shortened,
    Clueless,
    LongClue,
}

#[derive(Default)]
pub(super) struct Collector {
    pub options: Options,
    /// How the file was read, if that may not be what its author meant.
    pub read_as: Option<String>,
    /// Advice for a plain list that may be meant as columns.
    pub columns_in_doubt: Option<String>,
    words: Sorter,
    clues: Sorter,
    clue_bytes: u64,
    first_entry: Option<String>,
    remarks: BTreeMap<Remark, Occurrences>,
    guessed_encoding: Option<String>,
    has_turkish_letter: bool,
    has_capital_i: bool,
    uses_turkish_case: bool,
}

impl Collector {
    /// Runs `read`, and again if the entries turn out to need Turkish letter case.
    pub fn gather(options: &Options, read: impl Fn(&mut Self) -> Result<()>) -> Result<Self> {
        let gather = |uses_turkish_case| {
            let mut collector =
                Self { options: options.clone(), uses_turkish_case, ..Self::default() };
            read(&mut collector).map(|()| collector)
        };
        let first = gather(false)?;
        if first.has_turkish_letter && first.has_capital_i {
            drop(first);
            return gather(true);
        }
        Ok(first)
    }

    pub fn has_words(&self) -> bool {
        self.first_entry.is_some()
    }

    /// `clue` is `None` in a file without clues.
    pub fn add(&mut self, entry: &str, clue: Option<&str>) {
        let entry = entry.trim();
        let has_capital_i = entry.len() < 4096 && entry.contains('I');
        let cased = if has_capital_i && self.uses_turkish_case {
            with_dotless_i(entry).into()
        } else {
            Cow::from(entry)
        };
        let word = if clue.is_some() || self.options.phrases {
            normalise_phrase(&cased)
        } else {
            normalise(&cased)
        };
        let word = match word {
            Ok(word)
                if word.is_ascii()
                    || Matching::for_words("", false, false).letters(&word).count() > 1 =>
            {
                word
            }
            Err(_) if entry.is_empty() => return,
            bad => {
                return self
                    .note(Remark::Unplayable(bad.err().unwrap_or(BadEntry::OneLetter)), entry);
            }
        };
        self.has_capital_i |= has_capital_i;
        self.has_turkish_letter |= is_turkish(entry);
        self.words.push(&word);
        let clue = clue.map(|clue| self.one_line(clue)).filter(|clue| !clue.is_empty());
        self.first_entry.get_or_insert_with(|| match &clue {
            Some(clue) => format!("{} with the clue {}", quoted(&word), quoted(clue)),
            None => quoted(&word),
        });
        if let Some(clue) = clue.filter(|_| self.clue_bytes <= LIMIT_MIB << 20) {
            self.clue_bytes += clue.len() as u64;
            self.clues.push(&format!("{word}\t{clue}"));
        }
    }

    pub fn note(&mut self, remark: Remark, example: &str) {
        self.remarks.entry(remark).or_default().note(|| quoted(example.trim()));
    }

    pub fn note_guessed_encoding(&mut self, text: &str) {
        let mut words =
            text.split(|character: char| character.is_ascii() && !character.is_ascii_alphabetic());
        self.guessed_encoding = words.find(|word| !word.is_ascii()).map(quoted);
    }

    /// A clue fit for the board: short, on one line, and without control codes.
    fn one_line(&mut self, clue: &str) -> String {
        let (mut line, mut length, mut is_after_space) = (String::new(), 0, false);
        for character in anstream::adapter::strip_str(clue).flat_map(str::chars) {
            if character.is_whitespace() || is_control(character) {
                is_after_space = length > 0;
                continue;
            }
            length += 1 + usize::from(is_after_space);
            if length > LONGEST_CLUE {
                self.note(Remark::LongClue, clue);
                return line.chars().take(LONGEST_CLUE - 1).chain(['…']).collect();
            }
            line.extend(std::mem::take(&mut is_after_space).then_some(' '));
            line.push(character);
        }
        line
    }

    pub fn finish(mut self) -> Result<WordFile> {
        ensure!(self.clue_bytes <= LIMIT_MIB << 20, "its clues come to more than {LIMIT_MIB} MiB");
        let words = std::mem::take(&mut self.words).finish();
        if self.options.is_for_spelling {
            words
                .lines()
                .filter(|word| has_gaps(word))
                .for_each(|word| self.note(Remark::NotForSpelling, word));
        }
        let suited =
            || Matching::for_words(&words, self.options.exact_accents, self.has_turkish_letter);
        let matching = self.options.matching.unwrap_or_else(suited);
        let notice = self.notice(matching);
        match (Lexicon::new(words, matching, self.clues.finish()), notice) {
            (Ok(lexicon), notice) => Ok(WordFile { lexicon, notice }),
            (Err(_), Some(notice)) => Err(anyhow!("it has no usable word: {notice}")),
            (Err(_), None) => {
                Err(anyhow!("it is empty, or has no usable word; put one word on each line"))
            }
        }
    }

    fn notice(&self, matching: Matching) -> Option<String> {
        const COLUMNS: &str = "--column and --clue-column";
        let (mut skipped, mut parts) = (Vec::new(), Vec::new());
        if let Some((form, example)) = self.read_as.as_ref().zip(self.first_entry.as_ref()) {
            parts.push(format!("read {form}, starting at {example}; {COLUMNS} choose otherwise"));
        }
        for (remark, cases) in &self.remarks {
            let lines = |kind| cases.describe("line", kind).unwrap_or_default();
            match remark {
                Remark::Unplayable(BadEntry::Punctuation) if self.columns_in_doubt.is_none() => {
                    skipped.extend(cases.describe(
                        "entry",
                        "with apostrophes or punctuation, which --phrases keeps",
                    ));
                }
                Remark::Unplayable(reason) => skipped.extend(cases.describe("entry", reason)),
                Remark::NotForSpelling => {
                    skipped.extend(cases.describe("entry", "with spaces or hyphens or punctuation"))
                }
                Remark::Title => skipped.push(lines("above the words")),
                Remark::Wordless => skipped.extend(cases.describe("row", "without a word")),
                Remark::Split if self.columns_in_doubt.is_some() => {
                    parts.push(format!("split {}", lines("of several words")))
                }
                Remark::Split => parts.push(format!(
                    "split {}; for phrases use --phrases, and for clues {COLUMNS}",
                    lines("of several words")
                )),
                Remark::Shortened => {
                    parts.push(format!("kept only the word of {}", lines("with a number or flags")))
                }
                Remark::Clueless => {
                    parts.push(format!("took as words {}", lines("without a clue")))
                }
                Remark::LongClue => parts.extend(
                    cases.describe("clue", "to 500 characters").map(|clues| format!("cut {clues}")),
                ),
            }
        }
        parts.extend((!skipped.is_empty()).then(|| format!("skipped {}", listed(skipped))));
        parts.extend(self.columns_in_doubt.clone());
        if self.uses_turkish_case && matching.folding == Some(Folding::Turkish) {
            parts.push("read I as ı, since the words are Turkish".to_owned());
        }
        if let Some(word) = &self.guessed_encoding {
            parts.push(format!(
                "it is not Unicode, so it was read as Windows-1252, which gives {word}; if that is \
                 wrong, name its code page, as in --encoding windows-1250"
            ));
        }
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}
