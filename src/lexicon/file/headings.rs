//! What the cells of a header say about their columns.

use super::rows::Row;

/// Only these are sure enough to count in any row of any file.
const SURE_WORD: &str = "word";
const SURE_CLUES: [&str; 2] = ["clue", "hint"];

const WORDS: &str = "word|words|term|terms|spelling word|spelling words|vocabulary|vocab|phrase|expression|front|question|source|\
    wort|begriff|vokabel|palabra|término|mot|terme|parola|palavra|woord|слово|単語|kanji|hanzi";
const CLUES: &str = "clue|hint|clues|hints|definition|definitions|meaning|meanings|description|translation|translations|back|answer|target|\
    bedeutung|übersetzung|significado|definición|traducción|pista|définition|traduction|significato|traduzione|tradução|vertaling|betekenis|перевод|значение|意味";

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

fn is_among(heading: &str, names: &str) -> bool {
    names.split('|').any(|name| name == heading)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Word,
    Clue,
}

/// `heading` is in lower case.
pub(super) fn side_headed(heading: &str) -> Option<Side> {
    if is_among(heading, WORDS) {
        Some(Side::Word)
    } else if is_among(heading, CLUES) {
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
    /// Whether they could hardly be two words of a list.
    pub are_sure: bool,
}

impl Headings {
    pub fn of(row: &Row<'_>) -> Self {
        let cells: Vec<String> = (0..row.width()).map(|column| row.heading(column)).collect();
        // The first of the names is the most wanted.
        let find = |names: &str| {
            names.split('|').find_map(|name| cells.iter().position(|cell| cell == name))
        };
        let (mut word, mut clue) = (find(WORDS), find(CLUES));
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
        let are_sure = word.zip(clue).is_some_and(|(word, clue)| {
            cells[word] == SURE_WORD && SURE_CLUES.contains(&&*cells[clue])
        });
        Self { word, clue, are_sure }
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
