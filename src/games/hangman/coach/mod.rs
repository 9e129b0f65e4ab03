//! The Hangman coach: which letter to guess, and how well that goes.
//!
//! Guessing the letter that is in most words plays well, but it thinks only of
//! the next miss. The coach takes the few likeliest letters, plays each of them
//! out against every word that still fits, and picks the one that loses fewest
//! words. At first it plays on with the likeliest letter every time; then it
//! allows one *detour* to a less likely letter in each game, then two, and so
//! on until its allowance of work is spent.
//!
//! The allowance is counted in words looked at, never in time, and nothing is
//! remembered between choices. So the advice depends only on the words that
//! fit and the chances left.

mod letters;
mod matrix;
mod search;
#[cfg(test)]
mod tests;

use letters::places;

use crate::words::two_keys;

/// The coach's next guess, or `None` when the words hold no unguessed letter.
///
/// `words` are the words that still fit, all of one length (1 to 64). A word
/// that is there twice counts twice.
pub(crate) fn best_letter(words: &[&[char]], guessed: &[char], chances: u8) -> Option<char> {
    if words.iter().all(|word| word.iter().all(|&place| two_keys(place).is_none())) {
        return best_with_one_key(words, guessed, chances);
    }
    let words: Vec<_> = words.iter().map(|word| letters::with_one_key(word, guessed)).collect();
    best_with_one_key(&Vec::from_iter(words.iter().map(Vec::as_slice)), guessed, chances)
}

fn best_with_one_key(words: &[&[char]], guessed: &[char], chances: u8) -> Option<char> {
    let letters = letters::likeliest_first(words, guessed);
    let &likeliest = letters.first()?;
    let is_free = words.iter().all(|word| word.contains(&likeliest));
    if is_free {
        return Some(likeliest);
    }
    Some(search::safest_letter(words, &letters, chances).unwrap_or(likeliest))
}

/// How many letters the coach gets wrong on `words[secret]`.
///
/// `chances` means that it loses, as it does when there is no such word.
pub(crate) fn par(words: &[&[char]], secret: usize, chances: u8) -> u8 {
    let Some(&secret) = words.get(secret) else {
        return chances;
    };
    let mut fitting = words.to_vec();
    let mut guessed = Vec::new();
    let mut misses = 0;
    while misses < chances
        && let Some(letter) = best_letter(&fitting, &guessed, chances - misses)
    {
        let shown = places(secret, letter);
        fitting.retain(|word| places(word, letter) == shown);
        guessed.push(letter);
        misses += u8::from(shown == 0);
    }
    misses
}

/// The [`par`] of every word, in the order given.
///
/// Games that look alike so far share one choice, which makes this far quicker
/// than asking for each par in turn.
pub(crate) fn pars(words: &[&[char]], chances: u8) -> Vec<u8> {
    let mut pars = vec![0; words.len()];
    let everyone = (0..words.len()).collect::<Vec<_>>();
    let mut positions = vec![(everyone, Vec::new(), 0)];
    while let Some((mut group, mut guessed, misses)) = positions.pop() {
        let fitting: Vec<_> = group.iter().map(|&word| words[word]).collect();
        if misses < chances
            && let Some(letter) = best_letter(&fitting, &guessed, chances - misses)
        {
            guessed.push(letter);
            let shown = |word: usize| places(words[word], letter);
            group.sort_by_cached_key(|&word| shown(word));
            for alike in group.chunk_by(|&a, &b| shown(a) == shown(b)) {
                let misses = misses + u8::from(shown(alike[0]) == 0);
                positions.push((alike.to_vec(), guessed.clone(), misses));
            }
        } else {
            for word in group {
                pars[word] = misses;
            }
        }
    }
    pars
}
