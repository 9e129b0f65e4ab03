//! The dictionary and the levels.

use std::collections::HashSet;

use crate::harness::Home;

fn words(flags: &str) -> HashSet<String> {
    Home::new().run(&format!("words list {flags}")).ok().lines().map(str::to_owned).collect()
}

#[test]
fn the_dictionary_has_real_words_only() {
    let dictionary = words("");
    assert!(dictionary.len() >= 100_000);
    assert!(
        dictionary
            .iter()
            .all(|word| word.len() > 1 && word.bytes().all(|b| b.is_ascii_lowercase()))
    );
    for word in ["cafe", "email", "selfie", "color", "colour", "ox", "of"] {
        assert!(dictionary.contains(word), "{word}");
    }
    for entry in ["ks", "kb", "lm", "dkl", "xiv", "mph"] {
        assert!(!dictionary.contains(entry), "{entry}");
    }
    let slurs =
        include_str!("../../words/labels/slurs.txt").lines().filter(|line| !line.starts_with('#'));
    let slurs: Vec<_> = slurs.flat_map(str::split_whitespace).collect();
    assert!(slurs.len() > 50);
    assert_eq!(slurs.into_iter().find(|&slur| dictionary.contains(slur)), None);
}

#[test]
fn secrets_are_familiar_and_clean() {
    let dictionary = words("");
    let familiar: HashSet<_> = include_str!("../../words/familiar.txt").lines().collect();
    let unsuitable: HashSet<_> = include_str!("../../words/unsuitable.txt").lines().collect();
    assert!(unsuitable.contains("damned") && familiar.is_disjoint(&unsuitable));
    let mut seen = HashSet::new();
    for level in ["easy", "normal", "hard"] {
        let secrets = words(&format!("--level {level}"));
        assert!(secrets.len() >= 1500 && secrets.is_subset(&dictionary));
        for secret in secrets {
            assert!(familiar.contains(secret.as_str()), "{secret}");
            assert!(!["cats", "walked", "running", "boxes"].contains(&secret.as_str()));
            assert!(seen.insert(secret), "a word is in two levels");
        }
    }
}
