//! What words mean. words/meanings.py chooses the senses.

use serde::Serialize;

use super::{Lexicon, Source, sorted};

/// Sorted lines of a word and its senses, separated by tabs.
static MEANINGS: &str = include_str!("../../words/meanings.txt");

#[derive(Serialize)]
pub(crate) struct Definition {
    pub word: String,
    /// The word of which this is a form, else the word itself.
    pub base: String,
    /// The likeliest first. It may be empty.
    pub meanings: Vec<Meaning>,
}

#[derive(Serialize)]
pub(crate) struct Meaning {
    pub part: &'static str,
    pub text: String,
}

impl Definition {
    pub fn of(word: &str) -> Self {
        let own = entry(word);
        // An inflection such as `geese` has `> goose n`: its base word, and the parts of speech
        // whose senses apply to it.
        let form = own.strip_prefix("> ").and_then(|rest| rest.split('\t').next()?.split_once(' '));
        let (base, parts) = form.unwrap_or((word, "nvarw"));
        let fields = if form.is_some() { entry(base) } else { own };
        let meanings = fields
            .split('\t')
            .filter_map(|field| field.split_once(' '))
            // A part of speech in capitals marks a rare sense, which is shown only for inflections.
            .map(|(part, text)| {
                (if form.is_some() { part.to_lowercase() } else { part.to_owned() }, text)
            })
            .filter(|(part, _)| parts.contains(part))
            .map(|(part, text)| Meaning { part: part_name(&part), text: text.to_owned() });
        Self { word: word.to_owned(), base: base.to_owned(), meanings: meanings.collect() }
    }

    fn first(self) -> Option<String> {
        let text = self.meanings.into_iter().next()?.text;
        Some(if self.base == self.word { text } else { format!("({}) {text}", self.base) })
    }
}

fn entry(word: &str) -> &'static str {
    sorted::find(MEANINGS, word).unwrap_or_default()
}

fn part_name(letter: &str) -> &'static str {
    match letter {
        "n" => "noun",
        "v" => "verb",
        "a" => "adjective",
        "r" => "adverb",
        _ => "other",
    }
}

/// What a game's word means: the clue in its list or theme, or else the dictionary's first sense if
/// the list is in English.
pub(crate) fn meaning(word: &str, source: &Source, list: Option<&Lexicon>) -> Option<String> {
    let own = match source {
        Source::Theme(theme) => theme.meaning(word),
        _ => list.and_then(|list| list.clue(word)),
    };
    if let Some(own) = own {
        return Some(own.to_owned());
    }
    let meaning = Definition::of(word).first()?;
    if source.is_built_in() || list.is_some_and(is_in_english) { Some(meaning) } else { None }
}

/// The meaning to show during play. It leaves out the base word, since `goose` gives `geese` away.
pub(crate) fn meaning_as_clue(
    word: &str,
    source: &Source,
    list: Option<&Lexicon>,
) -> Option<String> {
    let meaning = meaning(word, source, list)?;
    let base = format!("({}) ", Definition::of(word).base);
    Some(meaning.strip_prefix(&base).unwrap_or(&meaning).to_owned())
}

/// Languages share many spellings, such as `pain` and `gift`, so one word in ten may be the only sign
/// of another. The dictionary lacks `Friday` and `don't` too, so a few more such words are allowed.
fn is_in_english(list: &Lexicon) -> bool {
    let english = Lexicon::english();
    let sample: Vec<_> = list.words().step_by(list.len().div_ceil(200)).collect();
    let is_known = |entry: &str| entry.split([' ', '-']).all(|word| english.contains(word));
    let unknown = || sample.iter().copied().filter(|entry| !is_known(entry));
    let foreign = unknown().filter(|&entry| list.written(entry) == entry && !entry.contains('\''));
    let percent = |count: usize| 100 * count / sample.len();
    (percent(unknown().count()) <= 15 && percent(foreign.count()) <= 5) || list.is_general_english()
}
