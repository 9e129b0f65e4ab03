//! The word of the day, and which day a game belongs to.

use chrono::{Days, FixedOffset, NaiveDate, Timelike, Utc};
use serde_json::json;

use crate::harness::{Home, assert_has, column};
use crate::records::{hangman, with};

/// A `TZ` whose date is not UTC's and will not change within the hour, and that date.
pub fn other_zone() -> (String, NaiveDate) {
    let now = Utc::now();
    let hour = now.hour() as i32;
    let east = if hour < 12 { -hour - 2 } else { 25 - hour };
    (
        format!("XXX{}", -east),
        now.with_timezone(&FixedOffset::east_opt(east * 3600).unwrap()).date_naive(),
    )
}

#[test]
fn everyone_gets_one_try_at_the_same_word_on_their_local_day() {
    let (home, (zone, today)) = (Home::new(), other_zone());
    let run = |line: &str| home.run(line).env("TZ", &zone);
    run("hangman --daily --player Red").typing("e").ok();
    let resumed = run("hangman --daily --player Red").typing("e resign y").ok();
    assert_has(&resumed, &["already guessed e", &format!("wordplay {today}: Red lost")]);
    assert!(!resumed.contains("again?"));
    assert_has(
        &run("hangman --daily --player red").typing("a").ok(),
        &["already played today's word"],
    );
    run("hangman --daily --player Blue").typing("resign").ok();

    let games = run("history --since today --until today").rows();
    assert_eq!(column(&games, "moves"), json!(["#", "e#"]));
    assert_eq!(games[0]["word"], games[1]["word"]);
    assert_eq!(
        (&games[0]["list"], &games[0]["rules"]),
        (&json!("daily"), &json!({ "date": today.to_string() }))
    );
    let word = games[0]["word"].as_str().unwrap();
    let shared = resumed.split_once("To share:").unwrap().1;
    assert!(!shared.replace("wordplay", "").replace("lost", "").contains(word));
    assert_has(&run("history").ok(), &[&today.to_string(), "(today's)"]);
    assert_has(&run("stats --by word").ok(), &["No finished games"]);
}

#[test]
fn the_daily_streak_counts_days_won_in_a_row() {
    let (zone, today) = other_zone();
    let daily = |back: u32| {
        let day = today - Days::new(back.into());
        let game =
            with(hangman(back, "Red", back != 21), "finished_at", format!("{day}T01:00:00Z"));
        with(with(game, "list", "daily"), "rules", json!({ "date": day.to_string() }))
    };
    let home = Home::with_games(&(1..30).map(daily).collect::<Vec<_>>());
    assert_eq!(
        home.run("stats --player Red").env("TZ", &zone).json()["profile"]["daily_streak"],
        20
    );
    let out = home.run("hangman --daily --player Red").env("TZ", &zone).typing("resign").ok();
    assert_has(&out, &["Daily streak: 0 days"]);
}

#[test]
fn two_terminals_give_no_second_try() {
    let (home, (zone, _)) = (Home::new(), other_zone());
    let mut second = home.run("hangman --daily").env("TZ", &zone).start();
    second.expect("Chances left");
    home.run("hangman --daily").env("TZ", &zone).typing("resign").ok();
    second.send("e");
    assert_has(&second.end().err, &["another terminal"]);
    assert_eq!(home.history().len(), 1);
}

#[test]
fn a_late_game_in_chicago_belongs_to_its_own_day() {
    let home = Home::with_games(&[with(
        hangman(1, "Red", true),
        "finished_at",
        "2026-03-01T23:00:00-06:00",
    )]);
    let found =
        |filter: &str| home.run(&format!("history {filter}")).env("TZ", "JST-9").rows().len();
    assert_eq!(
        ["--until 2026-03-01", "--since 2026/3/1", "--since 2026.03.02", "--until 2026-02-28"]
            .map(found),
        [1, 1, 0, 0]
    );
    assert_has(&home.run("history").ok(), &["2026-03-01  23:00"]);
}
