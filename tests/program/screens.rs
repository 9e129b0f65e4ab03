//! Whole screens and reports. After a change that is meant, `INSTA_UPDATE=always cargo test`
//! rewrites the files in `snapshots/`, and their diff shows what people will see.

use insta::assert_snapshot;

use crate::harness::Home;
use crate::history_maker::HistoryMaker;
use crate::records::NAMES;

/// Each command with its output. What follows ` < ` is typed.
pub fn transcript(home: &Home, lines: &[&str]) -> String {
    let entry = |line: &&str| {
        let (command, typed) = line.split_once(" < ").unwrap_or((line, ""));
        let run = home.run(command).env("TZ", "UTC0");
        let ended = if typed.is_empty() { run } else { run.typing(typed) }.end();
        let text = format!("$ wordplay {line}\n{}{}", ended.out, ended.err).replace('\x1b', "␛");
        text.lines().map(|line| format!("{}\n", line.trim_end())).collect::<String>()
    };
    lines.iter().map(entry).collect::<Vec<_>>().join("\n")
}

fn family() -> Home {
    Home::with_games(&HistoryMaker::new(7, &NAMES).take(60).collect::<Vec<_>>())
}

#[test]
fn hangman_in_line_mode() {
    let home = Home::new();
    home.write("zoo.csv", "word,clue\nzebra,It has stripes");
    assert_snapshot!(transcript(
        &home,
        &[
            "hangman --words zoo.csv --player Red < x 7 x help ? ? e b r a y resign n",
            "hangman --seed 1 --color always < e z quit",
            "resume < resign",
            "hangman --ask --practice < 1 ox o x",
        ]
    ));
}

#[test]
fn ghost_in_line_mode() {
    assert_snapshot!(transcript(
        &Home::new(),
        &[
            "ghost Red Blue Gold --min-length 4 < g x x ? help h o s t y q resign n",
            "ghost --color always < 2 Red Blue b quit",
            "resume < e",
        ]
    ));
}

#[test]
fn boards_and_lists() {
    let lines = [
        "stats",
        "stats ghost --since 2016-01-01 --color always",
        "stats --by word --player Red",
        "history --limit 8",
        "players",
    ];
    assert_snapshot!(transcript(&family(), &lines));
}

#[test]
fn a_profile() {
    assert_snapshot!(transcript(&family(), &["stats --player Red"]));
}

#[test]
fn reviews_and_solvers() {
    let lines = [
        "show 1",
        "show 2",
        "show 3",
        "show 4",
        "show 5",
        "show 6",
        "solve ghost gho",
        "solve hangman a_s_r_ --missed te",
    ];
    assert_snapshot!(transcript(&family(), &lines));
}

#[test]
fn output_for_scripts() {
    let home = Home::with_games(&HistoryMaker::new(7, &NAMES).take(4).collect::<Vec<_>>());
    let lines = [
        "stats",
        "stats --player Red",
        "stats --by word",
        "history",
        "players",
        "show 1",
        "show 3",
        "solve ghost gho",
    ];
    let lines = lines.map(|line| format!("{line} --format json"));
    let others =
        ["stats --format csv", "stats --by word --format csv", "history --format csv", "export"];
    let all =
        transcript(&home, &lines.iter().map(String::as_str).chain(others).collect::<Vec<_>>());
    // Platforms differ in a rating's last digits.
    let mut digits = 0;
    let rounded = all.chars().filter(|sign| {
        digits = if *sign == '.' {
            1
        } else if sign.is_ascii_digit() && digits > 0 {
            digits + 1
        } else {
            0
        };
        digits <= 9
    });
    assert_snapshot!(String::from_iter(rounded));
}
