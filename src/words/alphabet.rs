//! The keys to show beside a word.

use std::collections::BTreeSet;

use super::{Lexicon, Matching};

const TURKISH: &str = "abcçdefgğhıijklmnoöprsştuüvyz";
const ALPHABETS: [&str; 7] = [
    "abcdefghijklmnopqrstuvwxyz",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
    "αβγδεζηθικλμνξοπρστυφχψω",
    "אבגדהוזחטיכלמנסעפצקרשת",
    "ابتثجحخدذرزسشصضطظعغفقكلمنهويءةى",
    "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی",
];
/// From this many words, the letters of a list say little about any one of them.
const ENOUGH_WORDS: usize = 10;
const MOST_EXTRA_KEYS: usize = 18;
const SAMPLE: usize = 500;

/// The keys of an on-screen keyboard that can spell the word: a known alphabet, perhaps with more
/// letters from the list. It is empty if the added letters would give the word away.
pub(crate) fn alphabet_for(word: &str, matching: Matching, list: Option<&Lexicon>) -> Vec<char> {
    let sample = list.filter(|list| !word.is_ascii() || !list.is_ascii());
    let sample =
        sample.into_iter().flat_map(|list| list.words().step_by(list.len().div_ceil(SAMPLE)));
    let needed: BTreeSet<char> =
        sample.chain([word]).flat_map(|word| matching.letters(word)).collect();
    let turkish = matching.is_turkish().then_some(TURKISH);
    let mut candidates = Vec::new();
    for alphabet in turkish.into_iter().chain(ALPHABETS) {
        let keys: Vec<char> =
            alphabet.chars().filter(|&letter| matching.letter(letter) == Some(letter)).collect();
        let extra: Vec<char> = needed.iter().copied().filter(|key| !keys.contains(key)).collect();
        if extra.is_empty() {
            return keys;
        }
        candidates.push((keys, extra));
    }
    let can_add = list.is_some_and(|list| list.len() >= ENOUGH_WORDS);
    match candidates.into_iter().min_by_key(|(_, extra)| extra.len()) {
        Some((keys, extra)) if can_add && extra.len() <= MOST_EXTRA_KEYS.min(needed.len() / 2) => {
            [keys, extra].concat()
        }
        _ => Vec::new(),
    }
}
