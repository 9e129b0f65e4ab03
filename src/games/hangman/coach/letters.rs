//! Which letters the words hold, and where.

use std::cmp::Reverse;

use super::hash::QuickMap;

/// What guessing `letter` shows of `word`: one bit a place, so zero is a miss.
pub(super) fn places(word: &[char], letter: char) -> u64 {
    word.iter().fold(0, |places, &other| places << 1 | u64::from(other == letter))
}

/// The unguessed letters, by how many words hold them and then alphabetically.
pub(super) fn likeliest_first(words: &[&[char]], guessed: &[char]) -> Vec<char> {
    let mut tallies = QuickMap::<char, Tally>::default();
    for (number, word) in (1..).zip(words) {
        for &letter in *word {
            let tally = tallies.entry(letter).or_default();
            tally.words += usize::from(tally.last_word != number);
            tally.last_word = number;
        }
    }
    for letter in guessed {
        tallies.remove(letter);
    }
    let mut ranked: Vec<_> = tallies.into_iter().collect();
    ranked.sort_unstable_by_key(|(letter, tally)| (Reverse(tally.words), *letter));
    ranked.into_iter().map(|(letter, _)| letter).collect()
}

#[derive(Default)]
struct Tally {
    words: usize,
    /// Keeps a letter from counting twice in one word.
    last_word: usize,
}
