//! Solves Ghost exactly, by a search of the trie that stops at each word.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use serde::Serialize;

use crate::lexicon::{Familiarity, Lexicon, Node};
use crate::text::quoted;

/// A fragment that starts a word that counts.
#[derive(Clone, Copy)]
pub(super) struct Fragment<'a> {
    node: Node<'a>,
    /// How many more letters a word needs before it counts.
    short_by: usize,
}

impl<'a> Fragment<'a> {
    pub fn find(words: &'a Lexicon, fragment: &str, min_length: usize) -> Option<Self> {
        let node = words.trie().find(fragment)?;
        let short_by = min_length.saturating_sub(fragment.chars().count());
        Some(Self { node, short_by }).filter(|position| position.starts_a_word())
    }

    /// Whether the fragment is itself a word that counts.
    pub fn is_word(self) -> bool {
        self.short_by == 0 && self.node.is_word()
    }

    /// Each legal letter, and where it leads.
    pub fn moves(self) -> impl Iterator<Item = (char, Self)> {
        let short_by = self.short_by.saturating_sub(1);
        let children = self.node.children().into_iter();
        children
            .map(move |(letter, node)| (letter, Self { node, short_by }))
            .filter(|(_, next)| next.starts_a_word())
    }

    /// Every branch of a trie ends in a word, so it only has to be long enough.
    fn starts_a_word(self) -> bool {
        self.short_by == 0 || self.moves().next().is_some()
    }
}

/// One player's view of the game.
#[derive(Clone, Copy)]
pub(super) struct Solver {
    pub players: usize,
}

impl Solver {
    /// The letters after which the player to move can avoid completing a word, whatever happens.
    pub fn safe_moves(self, position: Fragment<'_>) -> impl Iterator<Item = (char, Fragment<'_>)> {
        position
            .moves()
            .filter(move |&(_, next)| !next.is_word() && self.holds(next, self.players - 1))
    }

    /// Whether the player stays safe from here, with `waiting` turns of others before their own.
    fn holds(self, position: Fragment<'_>, waiting: usize) -> bool {
        match waiting {
            0 => self.safe_moves(position).next().is_some(),
            _ => position.moves().all(|(_, next)| next.is_word() || self.holds(next, waiting - 1)),
        }
    }

    /// The best-known word that another player completes after this safe letter.
    pub fn example(self, fragment: &str, letter: char, next: Fragment<'_>) -> Option<Example> {
        let mut best = None;
        self.seek_example(next, self.players - 1, &mut format!("{fragment}{letter}"), &mut best);
        best
    }

    fn seek_example(
        self,
        position: Fragment<'_>,
        waiting: usize,
        spelled: &mut String,
        best: &mut Option<Example>,
    ) {
        if position.is_word() {
            *best = best.take().into_iter().chain(Example::of(spelled)).min();
            return;
        }
        if best.as_ref().is_some_and(|best| best.beats_all_longer_than(spelled)) {
            return;
        }
        let (moves, waiting): (Vec<_>, _) = match waiting {
            0 => (self.safe_moves(position).collect(), self.players - 1),
            _ => (position.moves().collect(), waiting - 1),
        };
        for (letter, next) in moves {
            spelled.push(letter);
            self.seek_example(next, waiting, spelled, best);
            spelled.pop();
        }
    }
}

/// A word fit to show. The better example is the smaller: more familiar, then shorter.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Example {
    familiarity: Familiarity,
    length: usize,
    pub word: String,
}

impl Example {
    pub fn of(word: &str) -> Option<Self> {
        Some(Self {
            familiarity: Familiarity::of(word)?,
            length: word.len(),
            word: word.to_owned(),
        })
    }

    fn beats_all_longer_than(&self, fragment: &str) -> bool {
        self.familiarity == Familiarity::Familiar && self.length <= fragment.len()
    }
}

#[derive(Serialize)]
pub(crate) struct SafeLetters {
    pub legal: Vec<char>,
    pub safe: Vec<char>,
    /// For a safe letter, a word that it can lead another player to complete.
    pub examples: BTreeMap<char, String>,
}

/// Advises the player to move after `fragment`, which is in typed letters.
pub(crate) fn solve(
    words: &Lexicon,
    fragment: &str,
    players: usize,
    min_length: usize,
) -> Result<SafeLetters> {
    let mut starts =
        fragment.char_indices().map(|(at, letter)| &fragment[..at + letter.len_utf8()]);
    let is_word =
        |start: &&str| Fragment::find(words, start, min_length).is_some_and(Fragment::is_word);
    match starts.find(is_word) {
        Some(word) if word == fragment => bail!("{} is a word, so the game is over", quoted(word)),
        Some(word) => bail!(
            "play cannot reach {}: it ends at the word {}; try a higher --min-length",
            quoted(fragment),
            quoted(word)
        ),
        None => {}
    }
    let position = Fragment::find(words, fragment, min_length).with_context(|| {
        format!("no word of {min_length} or more letters starts with {}", quoted(fragment))
    })?;
    let solver = Solver { players };
    let safe: Vec<_> = solver.safe_moves(position).collect();
    let example = |&(letter, next)| Some((letter, solver.example(fragment, letter, next)?.word));
    Ok(SafeLetters {
        legal: position.moves().map(|(letter, _)| letter).collect(),
        safe: safe.iter().map(|&(letter, _)| letter).collect(),
        examples: safe.iter().filter_map(example).collect(),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// The definitions, tried on every word with no trie.
    struct BruteForce {
        words: Vec<String>,
        players: usize,
    }

    impl BruteForce {
        fn legal(&self, fragment: &str) -> Vec<char> {
            let starts_a_word = |letter: &char| {
                self.words.iter().any(|word| word.starts_with(&format!("{fragment}{letter}")))
            };
            "abя".chars().filter(starts_a_word).collect()
        }

        fn avoids_losing(&self, fragment: &str, seat: usize) -> bool {
            let length = fragment.chars().count();
            if self.words.iter().any(|word| word == fragment) {
                return (length - 1) % self.players != seat;
            }
            let mut futures = self
                .legal(fragment)
                .into_iter()
                .map(|letter| self.avoids_losing(&format!("{fragment}{letter}"), seat));
            if length % self.players == seat {
                futures.any(|safe| safe)
            } else {
                futures.all(|safe| safe)
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn agrees_with_a_brute_force_search(
            words in prop::collection::vec("[abя]{2,7}", 1..25),
            fragment in "[abя]{0,3}",
            players in 2..=4usize,
            min_length in 2..=5usize,
        ) {
            let lexicon = Lexicon::from_words(&words).unwrap();
            let words = words.into_iter().filter(|word| word.chars().count() >= min_length).collect();
            let brute = BruteForce { words, players };
            let legal = brute.legal(&fragment);
            let is_reachable = !legal.is_empty() && !brute.words.iter().any(|word| fragment.starts_with(word));
            let solution = solve(&lexicon, &fragment, players, min_length);
            prop_assert_eq!(solution.is_ok(), is_reachable);
            if let Ok(solution) = solution {
                let seat = fragment.chars().count() % players;
                let is_safe = |letter: &char| brute.avoids_losing(&format!("{fragment}{letter}"), seat);
                prop_assert_eq!(&solution.safe, &legal.iter().copied().filter(is_safe).collect::<Vec<_>>());
                prop_assert_eq!(solution.legal, legal);
                prop_assert_eq!(solution.examples.len(), solution.safe.len());
                for (letter, word) in solution.examples {
                    let start = format!("{fragment}{letter}");
                    prop_assert!(word.starts_with(&start) && brute.avoids_losing(&word, seat));
                }
            }
        }
    }
}
