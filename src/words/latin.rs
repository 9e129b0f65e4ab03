//! The keys from a to z that stand for Latin letters such as `œ`, `ß` and `ł`, which Unicode does not
//! take apart into a letter and an accent.
//!
//! Stored games are replayed with these keys, so a letter's keys must never change.

use unicode_script::{Script, UnicodeScript};

/// The letters that have two different keys, each with the capital that marks its place.
const DOUBLE_LETTERS: [(char, char); 7] =
    [('æ', 'Æ'), ('œ', 'Œ'), ('þ', 'Þ'), ('ǆ', 'Ǆ'), ('ǳ', 'Ǳ'), ('ǉ', 'Ǉ'), ('ǌ', 'Ǌ')];

/// How people write this letter with a to z. Any of those keys stands for it.
pub(super) fn written_out(letter: char) -> Option<&'static str> {
    Some(match letter {
        'æ' => "ae",
        'œ' => "oe",
        'ß' => "ss",
        'þ' => "th",
        'ǆ' | 'ǳ' => "dz",
        'ǉ' => "lj",
        'ǌ' => "nj",
        'ɑ' | 'ɐ' | 'ⱥ' => "a",
        'ɓ' | 'ƀ' | 'ƃ' | 'ꞵ' => "b",
        'ƈ' | 'ȼ' | 'ꞓ' => "c",
        'ð' | 'đ' | 'ɖ' | 'ɗ' | 'ƌ' => "d",
        'ə' | 'ǝ' | 'ɛ' | 'ɇ' => "e",
        'ƒ' => "f",
        'ǥ' | 'ɠ' | 'ɡ' | 'ɣ' | 'ƣ' | 'ȝ' => "g",
        'ħ' | 'ɦ' | 'ɥ' | 'ⱨ' => "h",
        'ı' | 'ɨ' | 'ɩ' | 'ɪ' => "i",
        'ɉ' | 'ȷ' | 'ʝ' => "j",
        'ƙ' | 'ĸ' | 'ⱪ' => "k",
        'ł' | 'ŀ' | 'ƚ' | 'ɫ' | 'ɬ' | 'ⱡ' | 'ƛ' => "l",
        'ɱ' => "m",
        'ŋ' | 'ɲ' | 'ƞ' | 'ŉ' | 'ꞑ' => "n",
        'ø' | 'ɔ' | 'ɵ' | 'ȣ' | 'ꞷ' => "o",
        'ƥ' | 'ᵽ' => "p",
        'ɋ' => "q",
        'ɍ' | 'ɽ' | 'ʀ' => "r",
        'ſ' | 'ʃ' => "s",
        'ŧ' | 'ƭ' | 'ʈ' | 'ⱦ' => "t",
        'ʉ' | 'ʊ' | 'ɯ' => "u",
        'ʋ' | 'ʌ' | 'ⱱ' => "v",
        'ⱳ' | 'ƿ' => "w",
        'ꭓ' => "x",
        'ƴ' | 'ɏ' => "y",
        'ʒ' | 'ƶ' | 'ȥ' | 'ⱬ' => "z",
        _ => return None,
    })
}

/// Whether this is written among Latin letters, but is not one from a to z. That includes the
/// raised signs such as Hawaiian `ʻ`.
pub(super) fn is_beyond_z(letter: char) -> bool {
    match letter {
        '\u{2b0}'..='\u{2ff}' => true,
        // This spares a look-up for each letter of a Greek, Cyrillic, Arabic or Indic list.
        '\0'..='\u{7f}' | '\u{300}'..='\u{1cff}' => false,
        _ => letter.script() == Script::Latin,
    }
}

/// The place of a letter that has two keys, such as `Œ` for `œ`. Words are in lower case, so a
/// capital is never the place of another letter.
pub(super) fn double_place(letter: char) -> Option<char> {
    DOUBLE_LETTERS.iter().find(|(small, _)| *small == letter).map(|&(_, place)| place)
}

/// The two keys of a place, if it has two. See [`Matching::places`](super::Matching::places).
#[inline]
pub(crate) fn two_keys(place: char) -> Option<[char; 2]> {
    if place.is_ascii() {
        return None;
    }
    let &(letter, _) = DOUBLE_LETTERS.iter().find(|(_, capital)| *capital == place)?;
    let mut keys = written_out(letter)?.chars();
    Some([keys.next()?, keys.next()?])
}

/// Whether guessing `key` unveils this place of a word.
#[inline] // The coach calls this for each letter of each word.
pub(crate) fn answers_to(place: char, key: char) -> bool {
    place == key || two_keys(place).is_some_and(|keys| keys.contains(&key))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::{Matching, normalise};

    fn keys_of(word: &str) -> String {
        Matching::for_words(word, false, false).letters(word).collect()
    }

    #[test]
    fn each_letter_of_these_alphabets_has_a_key_from_a_to_z() {
        for (language, letters, keys) in [
            ("French", "àâæçéèêëîïôœùûüÿ", "aaaceeeeiioouuuy"),
            ("German", "äöüß", "aous"),
            ("Danish", "æøåǽǿ", "aoaao"),
            ("Icelandic", "áðéíóúýþæö", "adeiouytao"),
            ("Polish", "ąćęłńóśźż", "acelnoszz"),
            ("Croatian", "čćđšžǆǉǌ", "ccdszdln"),
            ("Maltese", "ċġħż", "cghz"),
            ("Catalan", "çŀ", "cl"),
            ("Romanian", "ăâîșț", "aaist"),
            ("Sami", "čđŋšŧžʒǯǥǧǩ", "cdnstzzzggk"),
            ("Azerbaijani", "çəğıöşü", "cegiosu"),
            ("Vietnamese", "ăâđêôơưậữ", "aadeoouau"),
            ("Hausa and Fula", "ɓɗƙƴŋɲ", "bdkynn"),
            ("Ewe", "ɖɛƒɣŋɔʋ", "defgnov"),
            ("Kabiye and Kanuri", "ɩʊǝɍɨʉ", "iueriu"),
            ("Old English", "æǣþðƿȝ", "aatdwg"),
        ] {
            assert_eq!(keys_of(letters), keys, "{language}");
        }
    }

    #[test]
    fn no_latin_letter_of_unicode_needs_a_key_beyond_z() {
        let latin = ('\0'..=char::MAX).filter(|sign| sign.script() == Script::Latin);
        let mut count = 0;
        for letter in latin.chain(['ʻ', 'ʾ', 'ʿ']) {
            if let Ok(word) = normalise(&format!("a{letter}a")) {
                assert!(keys_of(&word).bytes().all(|key| key.is_ascii_lowercase()), "{word}");
                count += 1;
            }
        }
        assert!(count > 1400, "{count}");
    }

    #[test]
    fn a_word_is_never_left_with_nothing_to_guess() {
        assert_eq!(keys_of("ʻaʻa"), "aa");
        assert_eq!(keys_of("ǃǂ"), "ǃǂ");
    }

    #[test]
    fn a_word_full_of_double_letters_has_few_ways_to_be_typed() {
        let word = "œ".repeat(64);
        let ways = Matching::for_words(&word, false, false).ways_to_type(&word);
        assert!(ways.len() <= 27 && ways.iter().all(|way| way.len() == 64), "{ways:?}");
    }
}
