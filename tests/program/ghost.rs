//! Ghost in line mode.

use serde_json::{Value, json};

use crate::harness::{Home, assert_has, column, labelled};

fn seats(game: &Value, field: &str) -> Value {
    column(game["players"].as_array().unwrap(), field)
}

#[test]
fn whoever_completes_a_word_is_last_and_the_rest_rank_by_their_counts() {
    let home = Home::new();
    let out =
        home.run("ghost Red Blue Gold --words ghost.txt").typing("G x X 7 h o z q s t n").ok();
    assert_has(
        &out,
        &[
            "No word starts with gx. Try again.",
            "already tried x",
            "not one letter",
            "Fragment: gho\nIncorrect letters: Red 2, Blue 1, Gold 0\nRed, your letter:",
            "Blue completed the word ghost.",
        ],
    );
    let game = &home.export()[0];
    assert_eq!([&game["word"], &game["moves"]], ["ghost", "g!xho!z!qst"]);
    assert_eq!(
        game["players"],
        json!([
            { "name": "Red", "result": "survived", "place": 2, "incorrect": 2 },
            { "name": "Blue", "result": "lost", "place": 3, "incorrect": 1 },
            { "name": "Gold", "result": "won", "place": 1, "incorrect": 0 },
        ])
    );
}

#[test]
fn equal_counts_share_a_place() {
    let home = Home::new();
    home.run("ghost A B C D --words ghost.txt").typing("g h x o s t").ok();
    assert_eq!(seats(&home.export()[0], "place"), json!([4, 1, 3, 1]));
}

#[test]
fn the_players_are_asked_for_until_they_are_valid() {
    let home = Home::new();
    let out = home
        .run("ghost")
        .input(format!("1\n5\ntwo\n\n3\nRed\nred\n{}\n\nGold\nresign\n", "x".repeat(33)))
        .ok();
    assert_eq!(out.matches("Type a number from 2 to 4").count(), 4);
    assert_has(&out, &["already has a seat", "at most 32 characters", "Red resigned."]);
    let game = &home.export()[0];
    assert_eq!(
        [seats(game, "name"), seats(game, "result")],
        [json!(["Red", "Player 2", "Gold"]), json!(["lost", "won", "won"])]
    );
    assert_eq!([&game["word"], &game["moves"], &game["list"]], ["", "#", "english"]);
}

#[test]
fn the_end_of_input_ends_any_prompt() {
    let home = Home::new();
    for answers in ["g", "2", "2 A", "2 A B", "2 A B g"] {
        home.run("ghost").typing(answers).ok();
    }
    assert_eq!(column(&home.history(), "moves"), json!(["g"]));
    assert_eq!(seats(&home.history()[0], "place"), json!([null, null]));
}

#[test]
fn a_word_counts_from_the_minimum_length() {
    let home = Home::new();
    home.write("words.txt", "at\ncat\ncats\ncow");
    assert_has(
        &home.run("ghost A B --words words.txt").typing("a t").ok(),
        &["B completed the word at."],
    );
    home.run("ghost A B --words words.txt --min-length 4").typing("a c o a t s").ok();
    let game = &home.export()[1];
    assert_eq!((&game["moves"], &game["rules"]), (&json!("!ac!oats"), &json!({ "min_length": 4 })));
    home.run("ghost A B --words words.txt --min-length 5")
        .fails(1, &["words.txt", "minimum length"]);
}

#[test]
fn a_rematch_rotates_the_seats_and_ratings_change() {
    let home = Home::new();
    let out = home.run("ghost A B C").typing("resign y resign y resign n").ok();
    let tables: Value = home.export().iter().map(|game| seats(game, "name")).collect();
    assert_eq!(tables, json!([["A", "B", "C"], ["B", "C", "A"], ["C", "A", "B"]]));
    assert_has(labelled(&out, "Ratings:")[0], &["A 895? (-105)", "B 1053? (+53)"]);
}

#[test]
fn a_bad_table_is_wrong_usage() {
    let home = Home::new();
    home.run("ghost Red").fails(2, &["2 to 4 players"]);
    home.run("ghost A B C D E").fails(2, &["2 to 4 players"]);
    home.run("ghost Straße STRASSE").fails(2, &["two seats"]);
    home.run("ghost A B --min-length 1").fails(2, &["--min-length"]);
    home.run("ghost A B --practice").typing("g h o s t").ok();
    assert!(!home.db().exists());
}
