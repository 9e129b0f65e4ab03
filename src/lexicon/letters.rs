//! What a letter is, and which letters count as the same.

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use crate::text::composed;

/// Whether a plain Latin letter stands for its accented forms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Accents {
    #[default]
    Folded,
    Exact,
}

impl Accents {
    pub fn exact_if(exact: bool) -> Self {
        if exact { Self::Exact } else { Self::Folded }
    }

    /// The letter that a player types for this lower-case character of a word, if any.
    pub fn key(self, character: char) -> Option<char> {
        match character {
            'a'..='z' => Some(character),
            _ if !is_letter(character) => None,
            // Both are the lower case of Σ.
            'ς' => Some('σ'),
            _ if self == Self::Exact => Some(character),
            _ => Some(latin_base(character).unwrap_or(character)),
        }
    }

    /// The letters that a player types for a word.
    pub fn keys(self, word: &str) -> impl Iterator<Item = char> {
        word.chars().filter_map(move |character| self.key(character))
    }

    /// Whether this letter is already in the form that records keep.
    pub fn is_key(self, letter: char) -> bool {
        letter.is_ascii_lowercase() || self.typed(letter.encode_utf8(&mut [0; 4])) == Some(letter)
    }

    /// The one letter that was typed, in any case, or `None` for anything else.
    pub fn typed(self, input: &str) -> Option<char> {
        let lower = lower_case(input);
        let mut characters = lower.chars();
        let key = self.key(characters.next()?)?;
        characters.all(is_accent).then_some(key)
    }
}

/// Lower case and NFC: the form in which words are kept.
pub(crate) fn lower_case(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // The lower case of İ would be an i with a second dot.
    composed(text.to_lowercase().replace("i\u{307}", "i"))
}

/// The vowel signs of Indic and other scripts have keys of their own, so they are letters too.
pub(crate) fn is_letter(character: char) -> bool {
    let is_sign = character.is_numeric() || matches!(character, 'ʼ' | 'ª' | 'º' | 'Ⓐ'..='ⓩ');
    (character.is_alphabetic() || is_combining_mark(character)) && !is_sign && !is_accent(character)
}

/// A loose accent, which has no composed form with its letter. It is shown but never guessed.
pub(crate) fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{fe00}'..='\u{fe0f}')
}

fn latin_base(letter: char) -> Option<char> {
    let mut base = None;
    decompose_canonical(letter, |part| {
        base.get_or_insert(part);
    });
    base.filter(char::is_ascii_lowercase)
}
