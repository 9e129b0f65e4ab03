//! Matches, take-backs, and the tally of a sitting.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::harness::{Home, assert_has, column, seeded};
use crate::records::{ghost, hangman, with};

const MATCH: &str = "ghost A B C --words cat.txt --lives 2";

fn tables(home: &Home) -> Vec<String> {
    let names = |game: &Value| {
        game["players"]
            .as_array()
            .unwrap()
            .iter()
            .map(|seat| seat["name"].as_str().unwrap())
            .collect()
    };
    home.export().iter().map(names).collect()
}

fn winners(stats: &Value) -> Value {
    let rows = stats["ghost"].as_array().unwrap().iter();
    column(rows.filter(|row| row["matches_won"] == 1), "player")
}

#[test]
fn a_match_runs_to_a_winner_and_survives_export() {
    let home = Home::new();
    let out = home.run(MATCH).typing("c a t c resign resign resign resign n").ok();
    assert_has(
        &out,
        &[
            "C takes the G.",
            "Match: B ··, C G·, A ··",
            "C takes the H, and is out.",
            "B wins the match, after 5 rounds!",
        ],
    );
    assert_eq!(out.matches("[y/N]").count(), 1);
    assert_eq!(tables(&home), ["ABC", "BCA", "AB", "BA", "AB"]);
    let games = home.export();
    assert_eq!(games[4]["match"], json!({ "id": games[0]["match"]["id"], "round": 5, "lives": 2 }));
    assert_has(
        &home.run("history").env("COLUMNS", "120").ok(),
        &["Match, round 2: C lost", "won the match"],
    );
    for format in ["csv", "json"] {
        let copy = Home::new();
        copy.run("import -").input(home.run(&format!("export --format {format}")).ok()).ok();
        assert_eq!((copy.export(), copy.stats()), (games.clone(), home.stats()));
    }
    let backwards = Home::new();
    games.iter().rev().for_each(|game| _ = backwards.import(std::slice::from_ref(game)).ok());
    assert_eq!(backwards.stats(), home.stats());
    home.run("resume").fails(1, &["no unfinished game"]);
    home.run("resume 2").fails(1, &["won its match"]);
    home.run("amend 2 --remove --yes").ok();
    assert_eq!(winners(&home.stats()), json!([]));
    home.run("resume 1").fails(1, &["lacks a round"]);
}

#[test]
fn a_match_resumes_in_a_round_and_between_rounds_under_mended_names() {
    let home = Home::new();
    assert_has(&home.run(MATCH).typing("c a t").ok(), &["wordplay resume 1"]);
    home.run("players rename C Z").ok();
    assert_has(
        &home.run("resume").typing("c").ok(),
        &["match, round 2", "Z G·", "wordplay resume 2"],
    );
    assert_has(&home.run("resume 1").typing("resign resign").ok(), &["Z takes the H, and is out."]);
    assert_has(&home.run("resume").typing("c resign").ok(), &["B wins the match"]);
    assert_eq!(
        (tables(&home), winners(&home.stats())),
        (["ABZ", "BZA", "AB", "BA"].map(String::from).into(), json!(["B"]))
    );
    home.run("db check").ok();
}

#[test]
fn a_match_that_another_terminal_played_on_stops() {
    let home = Home::new();
    home.run(MATCH).typing("resign").ok();
    let mut second = home.run("resume").start();
    second.expect("Fragment");
    home.run("resume").typing("resign").ok();
    second.send("c");
    assert_has(&second.end().err, &["another terminal"]);
}

#[test]
fn a_record_with_an_impossible_match_is_refused() {
    let round = |round, lives| json!({ "id": "019caa90-5c00-7b1e-9d3a-000000000099", "round": round, "lives": lives });
    let (home, table) = (Home::new(), ghost(1, &[("A", 1), ("B", 2)]));
    for (game, place, cause) in [
        (&table, round(1, 6), "1 to 5 lives"),
        (&table, round(0, 2), "round 0"),
        (&table, round(8, 2), "round 8"),
        (&hangman(1, "A", true), round(1, 1), "no matches"),
    ] {
        home.import(&[with(game.clone(), "match", place)]).fails(1, &[cause]);
    }
    home.run("ghost A B --lives 6").fails(2, &["--lives"]);
}

#[test]
fn a_take_back_leaves_no_trace_also_of_the_letter_that_ended_a_round() {
    let played = |flags: &str, typed: &str| {
        let home = Home::new();
        home.write("a.txt", "cat\ncoat");
        home.run(&format!("ghost A B --words a.txt {flags}")).typing(typed).ok();
        home.run("db check").ok();
        let games = home.history();
        (
            column(&games, "moves"),
            column(&games, "players"),
            home.stats(),
            home.run("players").json(),
        )
    };
    for (flags, with_undo, without) in [
        ("", "c x undo a undo o a t", "c o a t"),
        ("", "c a t undo undo o a t", "c o a t"),
        ("", "c a t y undo undo o a t", "c o a t"),
        ("", "c a t y c undo undo", "c a t"),
        ("", "c resign y undo", "c resign"),
        ("", "c undo undo", "quit"),
        ("", "c a t undo", "c a"),
        ("--lives 2", "c a t undo undo o a t c a t", "c o a t c a t"),
        ("--lives 1", "c a t undo undo o a t", "c o a t"),
        ("--lives 1", "c a t y undo undo o a t", "c o a t"),
    ] {
        assert_eq!(played(flags, with_undo), played(flags, without), "{with_undo}");
    }
}

#[test]
fn a_sitting_keeps_a_tally_and_ends_with_it() {
    let out =
        Home::new().run("ghost A B C --practice").typing("resign y resign y g resign y g").ok();
    assert_has(&out, &["Last places this sitting: C 0, A 1, B 1.", "sitting: C 0, B 1, A 2."]);
    assert!(
        out.ends_with("After 3 rounds, C wins the sitting!  Last places: C 0, B 1, A 2.\n"),
        "{out}"
    );
}

#[cfg(unix)]
#[test]
fn on_the_full_screen_a_bounced_key_is_taken_back_after_a_question() {
    let home = Home::new();
    let mut pty = crate::pty::Pty::new(&home, MATCH);
    pty.see("Bksp undo").press("cc\x7f").page("Take back").press("n").see("incorrect: 1");
    pty.page("▶ B").press("\x7fy").see("B's c is taken back").press("at").page("next round");
    pty.press("\x7f").page("Take back").press("y").see("C's t is taken back").press("!y");
    pty.page("next round").press("\x1b").see("wordplay resume 1").ends_well();
    assert_eq!(column(&home.history(), "moves"), json!(["ca#"]));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_match_follows_its_rules(players in 2..=4usize, lives in 1..=5usize, lengths in prop::collection::vec(0..4usize, 20), pause in 1..6usize) {
        let mut seats: Vec<(char, usize)> = "ABCD".chars().take(players).map(|name| (name, 0)).collect();
        let (mut expected, mut rounds) = (Vec::new(), Vec::new());
        for length in lengths {
            if seats.len() > 1 {
                expected.push(String::from_iter(seats.iter().map(|seat| seat.0)));
                rounds.push([&["g", "h", "o"][..length], &["resign"]].concat().join(" "));
                let loser = length % seats.len();
                seats[loser].1 += 1;
                seats.rotate_left(1);
                seats.retain(|seat| seat.1 < lives);
            }
        }
        let (home, names) = (Home::new(), &"A B C D"[..2 * players - 1]);
        let (first, rest) = rounds.split_at(pause.min(rounds.len()));
        home.run(&format!("ghost {names} --words ghost.txt --lives {lives}")).typing(&first.join(" ")).ok();
        prop_assert_eq!(home.run("resume").typing(&rest.join(" ")).end().status, Some(rest.is_empty().into()));
        prop_assert_eq!((tables(&home), winners(&home.stats())), (expected, json!([seats[0].0])));
        prop_assert_eq!(home.stats(), home.run("stats --since 2000-01-01").json());
    }
}
