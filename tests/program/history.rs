//! `history` and the filters.

use chrono::{Days, Utc};
use serde_json::json;

use crate::harness::{Home, assert_has, column};
use crate::history_maker::HistoryMaker;
use crate::records::{NAMES, ghost, hangman, with};

#[test]
fn the_newest_twenty_come_first() {
    let home = Home::with_games(&HistoryMaker::new(1, &NAMES).take(1100).collect::<Vec<_>>());
    assert_eq!(
        column(&home.run("history").rows(), "number"),
        json!((1081..=1100).rev().collect::<Vec<_>>())
    );
    assert_eq!(home.run("history --limit 3").rows().len(), 3);
    assert_has(&home.run("history").ok(), &["1081  2016-", "--all"]);
    assert_eq!(
        home.run("history --all").ok().lines().filter(|line| line.contains("  201")).count(),
        1100
    );
}

#[test]
fn filters_work_alike_on_history_and_export() {
    let home = Home::with_games(&[
        hangman(1, "Red", true),
        hangman(2, "Blue", true),
        ghost(3, &[("Blue", 1), ("Red", 2)]),
    ]);
    for (filter, count) in [
        ("hangman", 2),
        ("--player RED", 2),
        ("ghost --player Red", 1),
        ("--list normal --player Blue", 1),
        ("--since 2026-03-02", 0),
    ] {
        let mut listed = column(&home.run(&format!("history {filter}")).rows(), "id");
        listed.as_array_mut().unwrap().reverse();
        assert_eq!(listed.as_array().unwrap().len(), count, "{filter}");
        assert_eq!(column(&home.run(&format!("export {filter}")).rows(), "id"), listed);
    }
    assert_has(&home.run("history").ok(), &["Blue won, Red lost", "Red won, 1 wrong"]);
}

#[test]
fn a_span_counts_back_from_today() {
    let today = Utc::now().date_naive();
    let game = |back: u32| {
        with(
            hangman(back, "Red", true),
            "finished_at",
            format!("{}T00:00:00Z", today - Days::new(back.into())),
        )
    };
    let home = Home::with_games(&(0..10).map(game).collect::<Vec<_>>());
    let count = |filter: &str| home.run(&format!("history {filter}")).rows().len();
    let counts = [
        "--since 7d",
        "--since today",
        "--since Yesterday",
        "--until yesterday",
        "--since 99999999999d",
    ]
    .map(count);
    assert!(counts == [7, 1, 2, 9, 10] || Utc::now().date_naive() != today, "{counts:?}");
}

#[test]
fn a_bad_day_is_wrong_usage() {
    let home = Home::new();
    for (day, cause) in
        [("03/01/2026", "ambiguous"), ("2026-02-30", "no such date"), ("soon", "not a day")]
    {
        home.run(&format!("history --since {day}")).fails(2, &[day, cause, "YYYY-MM-DD"]);
    }
    home.run("stats --since 2026-03-02 --until 2026-03-01").fails(2, &["is after"]);
}
