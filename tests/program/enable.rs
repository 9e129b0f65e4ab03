//! Published results on the ENABLE word list, which is not part of this project.
//!
//! `ENABLE=/path/to/enable1.txt cargo test --release --test program enable -- --ignored`

use serde_json::json;

use crate::harness::{Home, Run};
use crate::solve::losses_of_the_likeliest_letter;

fn run(home: &Home, line: &str) -> Run {
    home.run(line).arg("--words").arg(std::env::var("ENABLE").expect("ENABLE names the word list"))
}

#[test]
#[ignore = "needs the ENABLE word list"]
fn the_solvers_give_the_known_answers() {
    let home = Home::new();
    let solve = |line: &str| run(&home, &format!("solve {line}")).json();
    let safe =
        [2, 3, 4].map(|length| solve(&format!("ghost --min-length {length}"))["safe"].clone());
    assert_eq!(safe, [json!(["h"]), json!([]), json!(["h", "n"])]);
    assert_eq!(solve("ghost gho --min-length 3")["legal"], json!(["s", "u"]));
    assert_eq!(solve("ghost ew --min-length 3")["legal"], json!(["e"]));
    let both_ends = |flags: &str, field: &str| {
        let letters = solve(&format!("ghost --both-ends {flags}"))[field].clone();
        letters
            .as_array()
            .unwrap()
            .iter()
            .map(|letter| letter.as_str().unwrap())
            .collect::<String>()
    };
    let safe = [2, 3, 4].map(|length| both_ends(&format!("--min-length {length}"), "safe"));
    assert_eq!(safe, ["aeiosuy", "isuy", "aisuy"]);
    for flags in [2, 3, 4].map(|length| format!("--players 3 --min-length {length}")) {
        assert_eq!(both_ends(&flags, "safe"), "");
    }
    assert_eq!(both_ends("crop --min-length 5", "legal"), "<a<e<i<n<r<taehiloprstuy");
    let advice = solve("hangman a_s_r_ --missed te");
    assert_eq!((&advice["candidates"], &advice["best"]), (&json!(3), &json!("b")));
}

#[test]
#[ignore = "needs the ENABLE word list"]
fn the_coach_beats_both_known_strategies() {
    let rated = run(&Home::new(), "words rate").ok();
    let rated: Vec<_> = rated.lines().filter_map(|line| line.split_once('\t')).collect();
    // Lengths, then the percentages won by the likeliest letter and by one look ahead.
    for (lengths, likeliest, look_ahead) in
        [(2..=28, 93.84, 94.5), (5..=5, 64.3, 67.6), (6..=6, 83.1, 85.3)]
    {
        let of_length = |length| rated.iter().filter(move |(word, _)| word.len() == length);
        let won = |lost: usize| {
            100.0 - 100.0 * lost as f64 / lengths.clone().flat_map(of_length).count() as f64
        };
        let groups = lengths
            .clone()
            .map(|length| of_length(length).map(|&(word, _)| word).collect::<Vec<_>>());
        let usual = won(groups.map(|words| losses_of_the_likeliest_letter(&words, "", 6)).sum());
        assert!((usual - likeliest).abs() < 0.05, "{usual}");
        assert!(
            won(lengths.clone().flat_map(of_length).filter(|(_, par)| *par == "6").count())
                > look_ahead
        );
    }
}
