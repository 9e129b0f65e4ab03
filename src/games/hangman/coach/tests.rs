use super::letters::{likeliest_first, places};
use super::{best_letter, par, pars};

fn spell(words: &str) -> Vec<Vec<char>> {
    let letters = |word: &str| word.chars().collect();
    words.split_whitespace().map(letters).collect()
}

fn slices(words: &[Vec<char>]) -> Vec<&[char]> {
    words.iter().map(Vec::as_slice).collect()
}

/// Seeded words, perhaps with repeats, in which early letters are commoner.
fn random_words(seed: u64, count: usize, length: usize, alphabet: u32) -> Vec<Vec<char>> {
    let mut state = seed;
    let mut roll = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as u32 % alphabet
    };
    let mut letter = || char::from_u32('一' as u32 + roll().min(roll())).unwrap();
    (0..count).map(|_| (0..length).map(|_| letter()).collect()).collect()
}

type Player = fn(&[&[char]], &[char], u8) -> Option<char>;

fn likeliest_letter(words: &[&[char]], guessed: &[char], _chances: u8) -> Option<char> {
    likeliest_first(words, guessed).first().copied()
}

/// Plays one game move by move, and counts the misses.
fn play(player: Player, words: &[&[char]], secret: &[char], chances: u8) -> u8 {
    let mut fitting = words.to_vec();
    let mut guessed = Vec::new();
    let mut left = chances;
    while left > 0 && !secret.iter().all(|letter| guessed.contains(letter)) {
        let letter = player(&fitting, &guessed, left).unwrap();
        assert!(!guessed.contains(&letter));
        guessed.push(letter);
        left -= u8::from(!secret.contains(&letter));
        fitting.retain(|word| places(word, letter) == places(secret, letter));
    }
    chances - left
}

fn wins(player: Player, words: &[&[char]], chances: u8) -> usize {
    let won = |secret: &&&[char]| play(player, words, secret, chances) < chances;
    words.iter().filter(won).count()
}

#[test]
fn par_pars_and_playing_move_by_move_agree() {
    for (seed, length, alphabet, chances) in [(1, 3, 9, 2), (2, 4, 20, 3), (3, 3, 90, 6)] {
        let words = random_words(seed, 40, length, alphabet);
        let words = slices(&words);
        for (secret, expected) in pars(&words, chances).into_iter().enumerate().step_by(3) {
            assert_eq!(par(&words, secret, chances), expected);
            assert_eq!(play(best_letter, &words, words[secret], chances), expected);
        }
    }
}

#[test]
fn the_order_of_the_words_does_not_matter() {
    // Enough words for the allowance to run out in mid-search.
    let words = random_words(4, 250, 4, 26);
    let mut words = slices(&words);
    let mut expected: Vec<_> = words.iter().copied().zip(pars(&words, 5)).collect();
    expected.sort();
    words.sort();
    let sorted: Vec<_> = words.iter().copied().zip(pars(&words, 5)).collect();
    assert_eq!(sorted, expected);
}

#[test]
fn a_rarer_letter_is_chosen_when_it_wins_more_words() {
    // With one chance, `a` hits four words but leaves them to a blind guess.
    // `x` hits only three, but shows which of them it is.
    let words = spell("aab aac aad aae xyz yzx zxy");
    let words = slices(&words);
    assert_eq!(best_letter(&words, &[], 1), Some('x'));
    assert_eq!(wins(best_letter, &words, 1), 3);
    assert_eq!(wins(likeliest_letter, &words, 1), 1);
}

#[test]
fn the_likelier_letter_is_chosen_when_both_win_as_many() {
    let words = spell("az bz cd");
    for chances in [2, 6] {
        assert_eq!(best_letter(&slices(&words), &[], chances), Some('z'));
    }
}

#[test]
fn free_letters_come_first_in_alphabetical_order() {
    let words = spell("tab tac tad eat");
    let words = slices(&words);
    assert_eq!(best_letter(&words, &[], 1), Some('a'));
    assert_eq!(best_letter(&words[..3], &['a'], 1), Some('t'));
}

#[test]
fn a_repeated_word_counts_each_time() {
    let words = spell("ab cd cd");
    assert_eq!(pars(&slices(&words), 1), [1, 0, 0]);
}

#[test]
fn nothing_to_guess_and_no_chances() {
    assert_eq!(best_letter(&[], &[], 6), None);
    assert_eq!(par(&[], 0, 6), 6);
    assert!(pars(&[], 6).is_empty());
    assert_eq!(pars(&[&[], &[]], 1), [0, 0]);

    let words = spell("ab cb cd");
    let words = slices(&words);
    assert_eq!(best_letter(&words, &['a', 'b', 'c', 'd'], 6), None);
    assert_eq!(best_letter(&words, &[], 0), Some('b'));
    assert_eq!(par(&words, 2, 0), 0);
    assert_eq!(pars(&words, 0), [0, 0, 0]);
}

#[test]
fn words_that_differ_in_one_place_cost_one_chance_each() {
    for (length, chances) in [(1, u8::MAX), (16, 6), (17, 6), (64, 6)] {
        let word = |last| [vec!['a'; length - 1], vec![last]].concat();
        let words: Vec<_> = ('一'..).take(300).map(word).collect();
        let expected: Vec<_> = (0..300_u16).map(|n| n.min(chances.into()) as u8).collect();
        assert_eq!(pars(&slices(&words), chances), expected);
    }
}
