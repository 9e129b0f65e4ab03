//! What was understood of a file, as data. `ui/wording/reading.rs` puts it into words.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::forms::{has_other_forms, word_of};
use super::{Choice, Options, Shape};
use crate::text::phrase::Occurrences;
use crate::text::quoted;
use crate::words::Lexicon;
use crate::words::accents::needs_exact_accents;
use crate::words::builder::{LONGEST_CLUE, ListBuilder};
use crate::words::entry::{BadEntry, has_gaps, is_plain, normalise, normalise_card};

const FIRST_WORDS: usize = 5;
/// Of the lines left out, the others are only counted.
const MOST_LEFT_OUT: usize = 1000;
/// A longer line above the entries is a note.
const LONGEST_TITLE: usize = 60;

pub(crate) struct Reading {
    /// The entries.
    pub lexicon: Lexicon,
    /// The line above the entries that seems to name the list.
    pub title: Option<String>,
    /// The first few words, in the file's order.
    pub first_words: Vec<String>,
    /// Whether the clues' place was worked out, where nothing states it.
    pub has_guessed_columns: bool,
    pub left_out: Vec<LeftOut>,
    /// How often each thing happened, the lines left out included.
    pub remarks: BTreeMap<Remark, Occurrences>,
    /// Another reading that is as plausible as this one.
    pub doubt: Option<Choice>,
    /// The further choices that would change it.
    pub choices: Vec<Choice>,
    /// The sheet that was taken, where none was named.
    pub sheet: Option<String>,
    /// For a file that is not Unicode, a word that shows whether Windows-1252 was right.
    pub guessed_encoding: Option<String>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct LeftOut {
    /// The line or the entry, cut short if it is long.
    pub text: String,
    pub reason: Remark,
    /// The card that it would be, if it were brought back.
    pub word: String,
    pub clue: String,
}

/// What became of a line or an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub(crate) enum Remark {
    #[error("an entry {0}")]
    Unplayable(BadEntry),
    #[error("a comment or heading")]
    Comment,
    /// A header that is beyond doubt, or a row above it.
    #[error("a title or header")]
    Header,
    #[error("a title or heading")]
    Title,
    #[error("a clue without a word")]
    Wordless,
    #[error("an entry that Ghost cannot spell")]
    NotForSpelling,
    #[error("split into several words")]
    Split,
    #[error("joined to the clue above")]
    Joined,
    #[error("taken as a card, though it has another sign")]
    OtherSign,
    #[error("cut to its first form")]
    FirstForm,
    #[error("taken as a word with no clue")]
    Clueless,
    #[error("cut to {LONGEST_CLUE} characters")]
    LongClue,
}

impl Remark {
    pub fn leaves_out(self) -> bool {
        matches!(
            self,
            Self::Unplayable(_) | Self::Comment | Self::Header | Self::Title | Self::Wordless
        )
    }
}

impl Reading {
    pub fn count_left_out(&self) -> u64 {
        self.remarks
            .iter()
            .filter(|(remark, _)| remark.leaves_out())
            .map(|(_, cases)| cases.count)
            .sum()
    }
}

/// A reading in the making.
#[derive(Default)]
pub(super) struct Collector {
    pub doubt: Option<Choice>,
    /// A dictionary's possessives are no words to guess.
    pub refuses_punctuation: bool,
    list: ListBuilder,
    first_words: Vec<String>,
    left_out: Vec<LeftOut>,
    /// How many of those came before the first word.
    above_words: usize,
    remarks: BTreeMap<Remark, Occurrences>,
}

impl Collector {
    /// Adds the word that a cell gives. The clue may be empty.
    pub fn add(&mut self, cell: &str, clue: &str) {
        if cell.is_empty() {
            return;
        }
        let word = word_of(cell);
        let is_refused = self.refuses_punctuation
            && clue.is_empty()
            && !is_plain(&word)
            && normalise(&word) == Err(BadEntry::Punctuation);
        let added =
            if is_refused { Err(BadEntry::Punctuation) } else { self.list.add(&word, clue) };
        if let Err(reason) = added {
            return self.note_card(Remark::Unplayable(reason), cell, cell, clue);
        }
        if has_other_forms(cell, &word) {
            self.note(Remark::FirstForm, cell);
        }
        if clue.chars().count() > LONGEST_CLUE {
            self.note(Remark::LongClue, clue);
        }
        if self.first_words.len() < FIRST_WORDS
            && !self.first_words.iter().any(|seen| *seen == word)
        {
            self.first_words.push(word.into_owned());
        }
    }

    pub fn note(&mut self, remark: Remark, text: &str) {
        self.note_card(remark, text, text, "");
    }

    /// The same, for a line whose word and clue are known.
    pub fn note_card(&mut self, remark: Remark, text: &str, word: &str, clue: &str) {
        self.remarks.entry(remark).or_default().note(|| quoted(text));
        if remark.leaves_out() && self.left_out.len() < MOST_LEFT_OUT {
            let [text, word, clue] =
                [text, word, clue].map(|text| text.chars().take(LONGEST_CLUE).collect());
            self.left_out.push(LeftOut { text, reason: remark, word, clue });
            self.above_words += usize::from(self.first_words.is_empty());
        }
    }

    fn title(&self) -> Option<String> {
        let line = match &self.left_out[..self.above_words] {
            // A header that stands alone names the columns.
            [LeftOut { reason: Remark::Header, .. }] => return None,
            lines => lines.first()?,
        };
        let title = line.text.trim_matches(['#', '*', '_', ':', ' ']);
        let is_heading = matches!(line.reason, Remark::Title | Remark::Header | Remark::Comment);
        let is_short = (1..=LONGEST_TITLE).contains(&title.chars().count());
        (is_heading && is_short).then(|| title.to_owned())
    }

    pub fn finish(mut self, options: &Options) -> Result<Reading> {
        let list = std::mem::take(&mut self.list);
        let Some(lexicon) = list.finish(options.exact_accents, options.matching)? else {
            let is_entry = |line: &&LeftOut| matches!(line.reason, Remark::Unplayable(_));
            match self.left_out.iter().find(is_entry).or(self.left_out.first()) {
                Some(LeftOut { text, reason, .. }) => {
                    bail!("it has no usable word: {} is {reason}", quoted(text))
                }
                None => bail!("it is empty, or has no usable word; put one word on each line"),
            }
        };
        if options.is_for_spelling {
            for word in lexicon.words().filter(|word| has_gaps(word)) {
                self.note(Remark::NotForSpelling, word);
            }
        }
        let mut first_words = Vec::new();
        for written in &self.first_words {
            let word = lexicon.matching().lower_case(written);
            let word = normalise_card(&word).map(String::from);
            first_words.extend(word.ok().filter(|word| !first_words.contains(word)));
        }
        let mut choices = Vec::new();
        if !lexicon.clues().is_empty() {
            choices.push(Choice::SwapSides);
            choices.push(Choice::Shape(Shape::Words));
        }
        if options.exact_accents || needs_exact_accents(&lexicon) {
            choices.push(Choice::ExactAccents);
        }
        choices.retain(|choice| Some(choice) != self.doubt.as_ref());
        Ok(Reading {
            lexicon,
            title: self.title(),
            first_words,
            has_guessed_columns: false,
            left_out: self.left_out,
            remarks: self.remarks,
            doubt: self.doubt,
            choices,
            sheet: None,
            guessed_encoding: None,
        })
    }
}
