//! The questions that only a person at a terminal is asked.

use serde_json::json;

use crate::harness::{Home, column};
use crate::pty::Pty;
use crate::records::hangman;

#[test]
fn a_shared_computer_confirms_the_name() {
    let home = Home::with_games(&[hangman(1, "Blue", true)]);
    home.run("hangman --player Red").typing("resign").ok();
    Pty::new(&home, "hangman")
        .page("▶ 2  Red")
        .press("1")
        .playing()
        .see("Blue")
        .press("\x04")
        .ends_well();
    Pty::new(&home, "hangman --plain")
        .asked("Who is playing?")
        .press("\n")
        .see("Hangman · Red")
        .press("\x04")
        .ends_well();
}

#[test]
fn quitting_on_the_last_chance_protects_no_streak() {
    let (home, line) =
        (Home::with_games(&[hangman(1, "Red", true)]), "hangman --words cat.txt --player Red");
    assert_eq!(
        Pty::new(&home, line)
            .playing()
            .press("zqxjv")
            .see("Chances left: 1")
            .press("\x03")
            .ends()
            .exit_code(),
        130
    );
    assert_eq!(
        [&home.stats()["hangman"][0]["unfinished"], &home.stats()["hangman"][0]["streak"]],
        [1, 1]
    );
    Pty::new(&home, line)
        .see("unfinished game")
        .press("c")
        .see("Chances left: 1")
        .press("\x04")
        .ends_well();
    let mut plain = Pty::new(&home, &format!("{line} --plain"));
    plain.asked("Your choice").press("continue\n").see("Chances left: 1").press("\x04").ends_well();
    Pty::new(&home, line)
        .see("unfinished game")
        .press("r")
        .page("go on")
        .press(crate::pty::AGAIN)
        .see("Chances left: 6")
        .press("\x04")
        .ends_well();
    assert_eq!(
        [&home.stats()["hangman"][0]["unfinished"], &home.stats()["hangman"][0]["streak"]],
        [0, 0]
    );
}

#[test]
fn ghost_offers_the_last_table() {
    let home = Home::new();
    home.run("ghost Red Blue Gold").typing("resign").ok();
    Pty::new(&home, "ghost")
        .page("Play as last time, with Red, Blue and Gold?")
        .press("y")
        .see("▶ Red")
        .press("\x04")
        .ends_well();
}

#[test]
fn a_name_can_be_edited_and_completed() {
    let home = Home::with_games(&[
        hangman(1, "Rose", true),
        hangman(2, "Ruby", true),
        hangman(3, "Blue", true),
    ]);
    let cases = [
        ("r\t", "Rose"),
        ("r\t\t", "Ruby"),
        ("b\x1b[C", "Blue"),
        ("\x1b[A", "Ruby"),
        ("eax\x7fl\x01T", "Teal"),
        ("Gxld\x1b[D\x1b[D\x1b[D\x1b[3~o", "Gold"),
        ("Dark wrong\x17Green", "Dark Green"),
        ("wrong\x15Pink", "Pink"),
    ];
    for (keys, name) in cases {
        let mut pty = Pty::new(&home, "hangman");
        pty.page("Type a name").press("n").press(keys).press("\r").playing();
        assert!(pty.screen().lines().next().unwrap().ends_with(&format!("  {name}")), "{name}");
    }
    Pty::new(&home, "hangman").page("Type a name").press("nRu").see("│ Ruby");
}

#[test]
fn a_friends_word_is_not_echoed_and_a_typo_is_questioned() {
    for flag in ["", "--plain"] {
        let home = Home::new();
        let mut pty = Pty::new(&home, &format!("hangman --ask {flag}"));
        pty.see("Friend").press("zebar\r").see("Not in the dictionary: use it anyway?");
        // Line mode reads a line, and the full screen a key.
        pty.press(if flag.is_empty() { "n" } else { "n\r" });
        pty.wait_for("the question again", |pty| pty.written().matches("Friend").count() == 2);
        pty.press("zebra\r")
            .see("Word to guess")
            .press("z\r")
            .see("Yes, z")
            .press("\x04")
            .ends_well();
        assert!(!pty.written().contains("zeb"));
        assert_eq!(column(&home.history(), "moves"), json!(["z"]));
    }
}

#[test]
fn a_name_one_slip_away_asks_which_was_meant() {
    let home = Home::with_games(&[hangman(1, "P03", true), hangman(2, "P17", true)]);
    for (key, player) in [("1", "P03"), ("n", "PO3")] {
        let mut pty = Pty::new(&home, "hangman --player PO3");
        pty.see("PO3 has not played here").see("a new player").press(key);
        pty.playing().see(player).press("\x04").ends_well();
    }
    // A script is never asked.
    home.run("hangman --player P18").typing("resign").ok();
    assert_eq!(home.run("history --player P18").rows().len(), 1);
}
