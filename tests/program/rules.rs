//! Both games' rules through the library, against plain models of them.

use proptest::prelude::*;
use wordplay::{Ghost, Guess, Hangman, Lexicon, Play, Refusal};

use crate::harness::{assert_has, seeded};

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn hangman_follows_its_rules(word in "[u-z]{4,8}", typed in "[n-zU-Z1?]{0,30}", seed: u64) {
        let mut game = Hangman::new(Lexicon::from_words([&word]).unwrap(), seed);
        let (mut right, mut wrong, mut is_over) = (Vec::new(), Vec::new(), false);
        for typed in typed.chars() {
            let letter = typed.to_ascii_lowercase();
            let expected = match letter {
                '1' | '?' => Err(Refusal::NotALetter),
                _ if is_over => Err(Refusal::GameOver),
                _ if right.contains(&letter) || wrong.contains(&letter) => Ok(Guess::AlreadyGuessed),
                _ => {
                    if word.contains(letter) { &mut right } else { &mut wrong }.push(letter);
                    let is_won = word.chars().all(|letter| right.contains(&letter));
                    is_over = is_won || wrong.len() == 6;
                    Ok(if is_won { Guess::Won } else if is_over { Guess::Lost } else { Guess::Continues })
                }
            };
            prop_assert_eq!(game.guess(typed), expected);
            let shown: String = word.chars().map(|c| if right.contains(&c) { c } else { '_' }).collect();
            let failed: String = wrong.iter().map(|letter| format!(" {letter}")).collect();
            let board = format!("Word to guess: {shown}\nFailed letters:{failed}\nChances left: {}", 6 - wrong.len());
            assert_has(&game.to_string(), &[&board]);
            prop_assert_eq!(game.secret(), is_over.then_some(word.as_str()));
            let debug = format!("{game:#?}");
            prop_assert!(is_over || !debug.contains(&word));
        }
        game.restart();
        let is_lost = wrong.len() == 6;
        prop_assert_eq!((game.won(), game.lost(), game.chances_left()), ((is_over && !is_lost).into(), is_lost.into(), 6));
    }

    #[test]
    fn hangman_uses_every_word_before_any_again(words in prop::collection::btree_set("[ab]{2,5}", 1..20), seed: u64) {
        let mut game = Hangman::new(Lexicon::from_words(&words).unwrap(), seed);
        for _pass in 0..2 {
            let mut unused = words.clone();
            while !unused.is_empty() {
                let _ = (game.guess('a'), game.guess('b'));
                prop_assert!(unused.remove(game.secret().unwrap()));
                game.restart();
            }
        }
    }

    #[test]
    fn ghost_follows_its_rules(
        words in prop::collection::vec("[abc]{2,7}", 1..12),
        typed in "[a-d]{0,60}",
        players in 2..=4usize,
        min_length in 2..=5usize,
    ) {
        let counting: Vec<_> = words.iter().filter(|word| word.len() >= min_length).collect();
        let game = Ghost::new(Lexicon::from_words(&words).unwrap(), players, min_length);
        prop_assert_eq!(game.is_err(), counting.is_empty());
        let Ok(mut game) = game else { return Ok(()) };
        let (mut fragment, mut tried, mut counts) = (String::new(), Vec::new(), vec![0; players]);
        for letter in typed.chars() {
            let (seat, longer) = (fragment.len() % players, format!("{fragment}{letter}"));
            prop_assert_eq!((game.turn(), game.places()), (Some(seat), None));
            let expected = if tried.contains(&letter) {
                Play::AlreadyTried
            } else if counting.iter().any(|word| word.starts_with(&longer)) {
                (fragment, tried) = (longer, Vec::new());
                if counting.contains(&&fragment) { Play::Completed } else { Play::Continues }
            } else {
                tried.push(letter);
                counts[seat] += 1;
                Play::Incorrect
            };
            prop_assert_eq!(game.play(letter), Ok(expected));
            prop_assert_eq!((game.fragment(), game.incorrect()), (fragment.as_str(), counts.as_slice()));
            if expected == Play::Completed {
                counts[seat] = u32::MAX;
                let places = counts.iter().map(|own| 1 + counts.iter().filter(|&other| other < own).count() as u8);
                prop_assert_eq!(game.places(), Some(places.collect()));
                prop_assert_eq!((game.play('a'), game.resign()), (Err(Refusal::GameOver), Err(Refusal::GameOver)));
                break;
            }
        }
    }
}
