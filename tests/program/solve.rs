//! `solve` and `words rate`.

use serde_json::json;

use crate::harness::{Home, assert_has};

#[test]
fn ghost_lists_legal_and_safe_letters() {
    let home = Home::new();
    home.write("a.txt", "ghost\nghouls\nat");
    let solve = |flags: &str| home.run(&format!("solve ghost --words a.txt {flags}")).json();
    assert_eq!(
        solve("GHO"),
        json!({ "legal": ["s", "u"], "safe": ["s"], "examples": { "s": "ghost" } })
    );
    assert_eq!(solve("gho --players 3")["safe"], json!(["s", "u"]));
    assert_eq!(
        [&solve("")["legal"], &solve("--min-length 3")["legal"]],
        [&json!(["a", "g"]), &json!(["g"])]
    );
    assert_has(&home.run("solve ghost gho").ok(), &["Legal letters: s u", "Safe letters:"]);
}

#[test]
fn a_fragment_outside_play_gets_a_clear_message() {
    let home = Home::new();
    home.run("solve ghost zzq").fails(1, &["starts with \"zzq\""]);
    home.run("solve ghost cata").fails(1, &["cannot reach", "\"cat\""]);
    home.run("solve ghost cat").fails(1, &["is a word"]);
    home.run("solve ghost c4").fails(2, &["c4"]);
    home.run("solve ghost --players 5").fails(2, &["--players"]);
}

#[test]
fn an_unsuitable_word_counts_but_is_never_an_example() {
    let home = Home::new();
    home.write("a.txt", "shit");
    assert_eq!(
        home.run("solve ghost --words a.txt").json(),
        json!({ "legal": ["s"], "safe": ["s"], "examples": {} })
    );
    let out = home.run("ghost A B --words a.txt").typing("resign y s h i resign").ok()
        + &home.run("show 1").ok()
        + &home.run("show 2").ok();
    assert!(out.contains("cornered") && !out.contains("shit"), "{out}");
}

#[test]
fn hangman_counts_the_words_that_fit() {
    let home = Home::new();
    home.write("a.txt", "absorb\nabsurd\nadsorb\nassure\nassort\nansara");
    let advice = home.run("solve hangman a_s_r_ --missed te --words a.txt").json();
    assert_eq!((&advice["candidates"], &advice["best"]), (&json!(3), &json!("b")));
    assert_eq!(
        advice["letters"],
        json!([
            { "letter": "b", "hit": 1.0 }, { "letter": "d", "hit": 2.0 / 3.0 }, { "letter": "o", "hit": 2.0 / 3.0 },
            { "letter": "u", "hit": 1.0 / 3.0 }, { "letter": "n", "hit": 0.0 },
        ])
    );
    assert_eq!(
        home.run("solve hangman zzz_").json(),
        json!({ "candidates": 0, "best": null, "letters": [] })
    );
    assert_has(&home.run("solve hangman _hos_").ok(), &["words fit", "The coach guesses"]);
    home.run("solve hangman a_3").fails(2, &["pattern"]);
    home.run("solve hangman a__ --missed a").fails(2, &["both"]);
}

#[test]
fn par_is_what_following_the_coach_costs() {
    let home = Home::new();
    home.write("a.txt", "bat\ncat\nfat\nhat\nmat\npat\nrat\nsat\nsit\nt-shirt");
    let rated = home.run("words rate --words a.txt").ok();
    assert_has(&rated, &["t-shirt\t0\n", "\t6\n"]);
    for (word, par) in rated.lines().map(|line| line.split_once('\t').unwrap()) {
        let (mut pattern, mut missed) = (word.replace(char::is_alphabetic, "_"), String::new());
        while pattern != word && missed.len() < 6 {
            let advice = home
                .run(&format!("solve hangman {pattern} --words a.txt --missed={missed}"))
                .json();
            let letter = advice["best"].as_str().unwrap().chars().next().unwrap();
            missed.extend((!word.contains(letter)).then_some(letter));
            pattern = word
                .chars()
                .zip(pattern.chars())
                .map(|(real, shown)| if real == letter { real } else { shown })
                .collect();
        }
        assert_eq!(missed.len().to_string(), par, "{word}");
    }
}

#[test]
fn the_coach_beats_the_likeliest_letter_on_the_dictionarys_five_letter_words() {
    let home = Home::new();
    let words: Vec<_> = wordplay::Lexicon::english()
        .words()
        .filter(|word| word.len() == 5)
        .map(str::to_owned)
        .collect();
    home.write("five.txt", words.join("\n"));
    let lost = home.run("words rate --words five.txt").ok().matches("\t6").count();
    let likeliest_loses = losses_of_the_likeliest_letter(
        &words.iter().map(String::as_str).collect::<Vec<_>>(),
        "",
        6,
    );
    assert!(lost * 10 < likeliest_loses * 9, "{lost} against {likeliest_loses}");
}

/// The usual strategy: the letter in most remaining words, with ties in alphabetical order.
pub fn losses_of_the_likeliest_letter(words: &[&str], guessed: &str, chances: u8) -> usize {
    if chances == 0 || words.len() == 1 {
        return if chances == 0 { words.len() } else { 0 };
    }
    let count = |letter: &char| words.iter().filter(|word| word.contains(*letter)).count();
    let letter =
        ('a'..='z').rev().filter(|&letter| !guessed.contains(letter)).max_by_key(count).unwrap();
    let mut groups = std::collections::BTreeMap::<Vec<usize>, Vec<&str>>::new();
    for &word in words {
        groups
            .entry(word.match_indices(letter).map(|(at, _)| at).collect())
            .or_default()
            .push(word);
    }
    let guessed = format!("{guessed}{letter}");
    groups
        .iter()
        .map(|(places, group)| {
            losses_of_the_likeliest_letter(group, &guessed, chances - u8::from(places.is_empty()))
        })
        .sum()
}
