//! Finding a header, and what it says about its columns.

use std::cmp::Reverse;

use super::grid::{Grid, Row};

/// A school's export may have a whole letterhead above its header.
pub(super) const ROWS_SEARCHED: usize = 20;

const WORDS: &str = "word|words|term|terms|spelling word|spelling words|vocabulary|vocab|phrase|\
    expression|front|question|source|wort|begriff|vokabel|palabra|término|mot|terme|parola|palavra|\
    woord|слово|単語|kanji|hanzi";
const CLUES: &str = "clue|hint|clues|hints|definition|definitions|meaning|meanings|description|\
    translation|translations|back|answer|target|bedeutung|übersetzung|significado|definición|\
    traducción|pista|définition|traduction|significato|traduzione|tradução|vertaling|betekenis|\
    перевод|значение|意味";
/// The headings of words that count with no known heading beside them.
const WORDS_ALONE: &str = "word|words|term|terms|vocabulary";
/// The headings of clues that do not, since a card may well have them.
const CLUES_IN_PAIRS: &str = "back|answer|target";

/// What a column may hold. At the top, a row of only these is a header, such as `Country,Capital`.
const KINDS: &str = "country|capital|city|state|continent|river|element|symbol|formula|unit|\
    quantity|animal|baby|young|author|book|title|name|event|singular|plural|masculine|feminine|noun|\
    verb|adjective|adverb|infinitive|present|past|participle|comparative|superlative|prefix|suffix|\
    root|synonym|antonym|opposite|contraction|abbreviation";

/// Each language, by its names in English, in itself and in some that are often taught beside it.
const LANGUAGES: [&str; 40] = [
    "english|en|englisch|inglés|ingles|anglais|inglese|inglês|engels|angielski|английский|ingilizce|英語|英语|영어",
    "spanish|es|español|espanol|castellano|spanisch|espagnol|spagnolo|espanhol|spaans|испанский",
    "french|fr|français|francais|französisch|francés|francese|francês|frans|французский",
    "german|de|deutsch|alemán|allemand|tedesco|alemão|duits|niemiecki|немецкий",
    "italian|it|italiano|italienisch|italien",
    "portuguese|pt|português|portugues|portugiesisch|portugais",
    "dutch|nl|nederlands|niederländisch",
    "latin|latein|latín|latina",
    "russian|ru|русский|russisch|ruso|russe",
    "ukrainian|українська",
    "polish|pl|polski|polnisch",
    "czech|čeština",
    "slovak|slovenčina",
    "hungarian|magyar",
    "romanian|română",
    "bulgarian|български",
    "croatian|hrvatski",
    "greek|ελληνικά",
    "turkish|türkçe|türkisch",
    "swedish|svenska",
    "danish|dansk",
    "norwegian|norsk",
    "finnish|suomi",
    "welsh|cymraeg",
    "irish|gaeilge|gaelic",
    "catalan|català",
    "arabic|العربية",
    "hebrew|עברית",
    "persian|farsi|فارسی",
    "urdu|اردو",
    "hindi|हिन्दी|हिंदी",
    "bengali|bangla|বাংলা",
    "chinese|zh|mandarin|cantonese|中文",
    "japanese|ja|日本語",
    "korean|ko|한국어",
    "vietnamese|tiếng việt",
    "thai|ไทย",
    "indonesian|malay|bahasa indonesia",
    "swahili|kiswahili",
    "esperanto",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Word,
    Clue,
}

/// The header of a word file or a roster, with what `read` makes of it: the widest of the first
/// rows that it accepts. A title such as `Pupils` may stand above the real header.
pub(super) fn find<'a, T>(
    grid: &'a Grid,
    read: impl Fn(Row<'a>) -> Option<T>,
) -> Option<(Row<'a>, T)> {
    let rows = grid.rows().filter(|row| row.has_content()).take(ROWS_SEARCHED);
    rows.filter_map(|row| Some((row, read(row)?)))
        .min_by_key(|(row, _)| Reverse(row.texts().count()))
}

/// A cell in the form in which headings are compared.
pub(super) fn plain(cell: &str) -> String {
    let heading = cell.trim_matches([':', '*', '_', '#', ' ']);
    heading.chars().take(100).flat_map(char::to_lowercase).collect()
}

pub(super) fn position(header: Row<'_>, heading: &str) -> Option<usize> {
    header.cells().position(|cell| plain(cell) == heading)
}

/// Whether a text is one of some names that are parted by `|`.
pub(super) fn is_among(text: &str, names: &str) -> bool {
    names.split('|').any(|name| name == text)
}

pub(super) fn is_a_kind(cell: &str) -> bool {
    is_among(&plain(cell), KINDS)
}

pub(super) fn side(cell: &str) -> Option<Side> {
    let heading = plain(cell);
    if is_among(&heading, WORDS) {
        Some(Side::Word)
    } else if is_among(&heading, CLUES) {
        Some(Side::Clue)
    } else {
        None
    }
}

/// The columns of a row whose cells are known as headings.
#[derive(Default)]
pub(super) struct Headings {
    pub word: Option<usize>,
    pub clue: Option<usize>,
    /// The words' heading is `word` or `words`.
    pub is_of_words: bool,
    /// They are `word` and `clue` or `hint`, which make a header in any row of any file.
    pub are_sure: bool,
    /// One of them would hardly be a card's side.
    pub needs_no_other: bool,
}

impl Headings {
    pub fn of(row: Row<'_>) -> Self {
        let cells: Vec<String> = row.cells().map(plain).collect();
        // The first of the names is the most wanted.
        let find = |names: &str| {
            names.split('|').find_map(|name| cells.iter().position(|cell| cell == name))
        };
        let (mut word, mut clue) = (find(WORDS), find(CLUES));
        let needs_no_other = find(WORDS_ALONE).is_some()
            || clue.is_some_and(|clue| !is_among(&cells[clue], CLUES_IN_PAIRS));
        let mut languages = Vec::new();
        for (column, cell) in cells.iter().enumerate() {
            // `español, Spanish` is a card.
            if let Some(language) = language_of(cell)
                && languages.iter().all(|&(_, other)| other != language)
            {
                languages.push((column, language));
            }
        }
        let mut columns = languages.iter().map(|&(column, _)| column);
        if usize::from(word.is_some()) + usize::from(clue.is_some()) + languages.len() > 1 {
            word = word.or_else(|| columns.next());
            clue = clue.or_else(|| columns.next());
        }
        let is_of_words = find("word|words").is_some();
        let are_sure = find("word").is_some() && find("clue|hint").is_some();
        Self { word, clue, is_of_words, are_sure, needs_no_other }
    }
}

/// Also of `Spanish word` and `English translation`.
fn language_of(heading: &str) -> Option<usize> {
    let name = match heading.split_once(' ') {
        Some((name, rest)) if is_among(rest, WORDS) || is_among(rest, CLUES) => name,
        _ => heading,
    };
    LANGUAGES.iter().position(|names| is_among(name, names))
}
