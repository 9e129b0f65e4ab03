//! What words mean, and Hangman's themes.

use std::collections::{HashMap, HashSet};

use serde_json::json;

use crate::harness::{Home, assert_has, column};
use crate::records::on_word;

const THEMES: [&str; 8] = ["animals", "body", "food", "jobs", "music", "nature", "sport", "travel"];

fn first_sense(home: &Home, word: &str) -> String {
    home.run("words define").arg(word).json()["meanings"][0]["text"].as_str().unwrap().to_owned()
}

#[test]
fn define_finds_the_base_word_and_its_likeliest_sense() {
    let home = Home::new();
    let geese = home.run("words define Geese").json();
    assert_eq!((&geese["word"], &geese["base"]), (&json!("geese"), &json!("goose")));
    assert_eq!(column(geese["meanings"].as_array().unwrap(), "part"), json!(["noun"]));
    let bases = [
        ("hoped", "hope"),
        ("hopping", "hop"),
        ("was", "be"),
        ("bed", "bed"),
        ("eyes", "eye"),
        ("happier", "happy"),
        ("building", "building"),
        ("elytra", "elytron"),
        ("café", "cafe"),
    ];
    for (word, base) in bases {
        assert_eq!(home.run("words define").arg(word).json()["base"], base, "{word}");
    }
    // The first and last words are at the edges of the packed blocks.
    let senses = [
        ("aah", "admiration"),
        ("tiger", "stripes"),
        ("kiwi", "fruit"),
        ("tart", "pie"),
        ("cwm", "hollow"),
        ("because", "reason"),
        ("pixelated", "squares"),
        ("zymurgy", "chemistry"),
    ];
    for (word, sign) in senses {
        assert_has(&first_sense(&home, word), &[sign]);
    }
    assert_eq!(home.run("words define damned").json()["meanings"], json!([]));
    for word in ["zzzq", "ca t", "cat\tn", ""] {
        home.run("words define").arg(word).fails(1, &["not in the dictionary"]);
    }
    insta::assert_snapshot!(
        ["geese", "bear", "damned"].map(|word| home.run("words define").arg(word).ok()).concat()
    );
    assert!(!home.db().exists());
}

#[test]
fn a_short_familiar_word_has_the_meaning_that_a_child_means() {
    let home = Home::new();
    for (word, sign) in [("bee", "honey"), ("sock", "wear"), ("hero", "brave"), ("socks", "wear")] {
        assert_has(&first_sense(&home, word), &[sign]);
    }
    assert_eq!(home.run("words define does").json()["base"], "do");
}

#[test]
fn every_word_that_children_meet_has_a_meaning_and_no_meaning_has_a_rude_word() {
    let lines = include_str!("../../words/meanings.txt").lines();
    let entries: HashMap<_, _> = lines.map(|line| line.split_once('\t').unwrap()).collect();
    let unsuitable: HashSet<_> = include_str!("../../words/unsuitable.txt").lines().collect();
    let short = include_str!("../../words/english.txt").lines().filter(|word| word.len() <= 3);
    for word in include_str!("../../words/familiar.txt").lines().chain(short) {
        assert_eq!(entries.contains_key(word), !unsuitable.contains(word), "{word}");
    }
    for (word, fields) in &entries {
        if let Some(form) = fields.strip_prefix("> ") {
            let (base, parts) = form.split('\t').next().unwrap().split_once(' ').unwrap();
            let mut senses = entries[base].split('\t');
            assert!(senses.any(|sense| parts.contains(&sense[..1].to_lowercase())), "{word}");
        }
        let mut words = fields.split(|sign: char| !sign.is_alphabetic());
        assert_eq!(words.find(|word| unsuitable.contains(word)), None, "{word}");
    }
}

#[test]
fn a_game_ends_with_its_words_meaning_and_show_has_it_too() {
    let home = Home::new();
    let line = format!("heron: {}", first_sense(&home, "heron"));
    let paused = home.run("hangman --ask").typing("heron e").ok() + &home.run("show").ok();
    assert!(!paused.contains(&line[7..]) && home.run("show").json()["meaning"].is_null());
    assert_has(&home.run("resume").typing("resign").ok(), &[&line]);
    assert_has(&home.run("show").env("COLUMNS", "200").ok(), &[&line]);

    assert_has(
        &home.run("ghost Red Blue --min-length 4").typing("s h a d").ok(),
        &["shad: a silvery fish"],
    );
    // `cat` was too short to count, so it did not end the round.
    let resigned = home.run("ghost Red Blue --min-length 4").typing("c a t resign").ok()
        + &home.run("show").ok();
    assert!(!resigned.contains("purrs"), "{resigned}");
}

#[test]
fn a_clue_takes_the_meanings_place_and_another_language_gets_none() {
    let played = |file: &str| {
        let home = Home::new();
        home.write("list.csv", file);
        let after = home.run("ghost Red Blue --words list.csv").typing("p a i n").ok();
        let meaning = home.run("show").json()["meaning"].as_str().map(str::to_owned);
        assert_eq!(after.lines().find_map(|line| line.strip_prefix("pain: ")), meaning.as_deref());
        meaning
    };
    assert_eq!(played("word,clue\npain,On le mange\nchien,Il aboie\n").unwrap(), "On le mange");
    assert_eq!(played("pain\nchat\ntable\nchien\nmaison\n"), None);
    assert_has(&played("pain\nchat\ntable\nhouse\n").unwrap(), &["hurt"]);
    let shared = "pain\nchat\ntable\ncoin\ncar\nchair\nmain\nfour\nsale\n";
    assert_eq!(played(&format!("{shared}blesser\n")), None);
    assert_has(&played(&format!("{shared}Friday\n")).unwrap(), &["hurt"]);

    let home = Home::with_games(&[on_word(1, "Red", "file:elsewhere", "pain", true)]);
    assert!(home.run("show").json()["meaning"].is_null());
}

#[test]
fn each_theme_has_sixty_clean_words_of_the_dictionary() {
    let home = Home::new();
    let (dictionary, lists) = (wordplay::Lexicon::english(), home.run("lists").rows());
    let unsuitable: HashSet<_> = include_str!("../../words/unsuitable.txt").lines().collect();
    for theme in THEMES {
        let words = home.run("words list --theme").arg(theme).ok();
        let file = std::fs::read_to_string(format!("words/themes/{theme}.txt")).unwrap();
        // A meaning is found by binary search, so the file must be in this order.
        assert!(words.lines().eq(file.lines().map(|line| line.split_once('\t').unwrap().0)));
        let count = words.lines().count();
        assert!(
            count >= 60
                && lists.contains(&json!({ "list": format!("theme:{theme}"), "words": count }))
        );
        assert_eq!(
            words.lines().find(|word| !dictionary.contains(word) || unsuitable.contains(word)),
            None
        );
    }
    home.run("hangman --theme animls").fails(2, &["animals"]);
}

#[test]
fn a_theme_is_named_unrated_and_tracked_and_gives_its_own_meaning() {
    let home = Home::with_games(&[on_word(1, "Red", "theme:animals", "crane", false)]);
    assert_has(&first_sense(&home, "crane"), &["machine"]);
    let out = home.run("hangman --theme animals --player Red --missed").typing("c r a n e").ok();
    let (board, ending) = out.split_once("You won").unwrap();
    assert!(board.contains("Red · animals") && !board.contains("bird"), "{board}");
    assert!(ending.contains("crane: a tall wading bird") && !ending.contains("Rating"), "{ending}");
    assert_has(&home.run("show").ok(), &["crane: a tall wading bird"]);
    // A theme is too long for its words to be counted in the heading.
    assert_has(&home.run("hangman --list animals --player Red").ok(), &["Red · animals\n"]);

    for label in ["theme:animals", "animals"] {
        assert_eq!(home.run("stats --list").arg(label).json()["hangman"][0]["played"], 2);
        let progress = home.run("progress --list").arg(label).json();
        assert_eq!(
            progress["players"],
            json!([{ "player": "Red", "seen": 1, "first_try": 0, "missed": [], "clean": 0 }])
        );
    }
    assert_eq!(home.run("progress").json(), json!([]));
}

#[test]
fn a_game_on_an_earlier_dictionary_goes_on_with_todays() {
    let home = Home::new();
    home.run("ghost Red Blue --min-length 4").typing("e l y t r").ok();
    home.sql("UPDATE setups SET list_digest = 'sha256:3a209bafe55235dc'");
    assert_has(&home.run("resume").typing("a").ok(), &["elytra"]);
    let shown = home.run("show").json();
    assert_eq!(shown["moves"], "elytra");
    assert_has(shown["note"].as_str().unwrap(), &["this release's english list"]);
    assert!(!shown["review"].is_null());
}

#[test]
fn a_letter_that_an_earlier_dictionary_refused_stays_incorrect() {
    let home = Home::new();
    home.run("ghost Red Blue --min-length 4").typing("e l y t r x").ok();
    home.sql("UPDATE setups SET list_digest = 'sha256:3a209bafe55235dc'");
    home.sql("UPDATE games SET moves = 'elytr!a'");
    assert_has(&home.run("resume").typing("o n").ok(), &["elytron"]);
    assert_eq!(home.export()[0]["players"][1]["incorrect"], 1);
    assert_has(&home.run("show").ok(), &["incorrect", "completed the word"]);
}
