//! The games on the full screen, on a real pseudo-terminal.

use std::time::Duration;

use serde_json::json;
use vt100::Color;

use crate::harness::{Home, assert_has, column};
use crate::pty::{AGAIN, ESC, LEFT, Pty};

const CAT: &str = "hangman --words cat.txt --player Red";

/// In this window the tiles are small, so their letters are text.
fn small(home: &Home, line: &str) -> Pty {
    let mut pty = Pty::sized(home, line, (40, 10), &[]);
    pty.playing();
    pty
}

#[test]
fn hangman_is_played_by_single_keys() {
    let home = Home::new();
    let mut pty = small(&home, CAT);
    pty.press("zA").page("_   a   _").see("[a]").see("-z-").see("Chances left: 5");
    pty.press("/").page("one of six").press("x").page("_   a   _");
    pty.press("?").page("c   a   _").press("t").ending().see("You got it, Red!");
    pty.press(ESC).ends_well();
    assert_eq!(pty.screen().trim(), "Hangman · Red · cat · Won with 1 miss");
    assert_eq!(pty.written().matches("\x1b[2J").count(), 1, "clearing the screen flickers");
    assert_eq!(column(&home.export(), "moves"), json!(["za?ct"]));
}

#[test]
fn ghost_is_played_by_single_keys_and_resigning_is_confirmed() {
    let home = Home::new();
    let mut pty = Pty::new(&home, "ghost Red Blue --words ghost.txt");
    pty.page("▶ Red").press("gx").page("▶ Blue").see("incorrect: 1");
    pty.press("host").ending().see("Blue wins!").press(AGAIN);
    pty.page("Blue's turn").press("!").page("Resign?").press("n");
    pty.press("g!y").page("Red resigned").press(ESC).ends_well();
    assert_eq!(column(&home.export(), "moves"), json!(["g!xhost", "g#"]));
}

#[test]
fn a_player_keeps_their_colour_on_card_and_tiles_as_the_seats_move_up() {
    let home = Home::new();
    let mut pty = small(&home, "ghost Red Blue --words ghost.txt");
    let red = pty.style_of("Red").1;
    let blue = pty.press("g").page("▶ Blue").style_of("Blue").1;
    assert!(red != blue && ![red, blue].contains(&Color::Default));
    pty.press("!y").ending().press(AGAIN).page("▶ Blue").press("gh").page("Red added h");
    assert_eq!([pty.style_of(" g   h ").1, pty.style_of(" h   _").1], [blue, red]);
}

#[test]
fn superghost_shows_which_end_is_next() {
    let home = Home::new();
    let mut pty = Pty::new(&home, "ghost Red Blue --words ghost.txt --both-ends");
    pty.playing().press("o").page("Blue's turn: at the end ▶").press(LEFT);
    pty.page("Blue's turn: ◀ in front").press("h").page("Blue added h in front.");
}

#[test]
fn only_letters_typed_by_themselves_are_guesses() {
    let home = Home::new();
    home.write("a.txt", "кот");
    let mut pty = Pty::new(&home, "hangman --words a.txt");
    let (arrows, function_keys, chords) =
        ("\x1b[A\x1bOB\x1b[1;5C", "\x1bOQ\x1b[15~\x1b[3~", "\x1bx\x01\x1a\t\r");
    pty.playing().press(arrows).press(function_keys).press(chords);
    pty.press("\x1b[200~abc\x1b[201~").see("Pasted");
    pty.press("К").see("[к]").press("\x04").ends_well();
    assert_eq!(column(&home.history(), "moves"), json!(["к"]));
}

#[test]
fn the_spare_letters_of_a_word_that_is_typed_out_do_nothing() {
    for (word, needed) in [("banana", 3), ("yearly", 5)] {
        let home = Home::new();
        home.write("a.txt", word);
        let mut pty = Pty::new(&home, "hangman --words a.txt");
        pty.playing().press(&word[..needed]).page("play again");
        for letter in word[needed..].chars() {
            std::thread::sleep(Duration::from_millis(400));
            pty.press(&letter.to_string());
        }
        // Only the question after the game knows this key.
        pty.press("yn\r\t").page("Move ").press("\x04").ends_well();
        assert_eq!(home.history().len(), 1);
    }
    // Nor do they reach the shell when no game follows.
    let home = Home::new();
    home.run(CAT).typing("c a").ok();
    Pty::new(&home, "resume").playing().press("tat").page("Enter done").press(ESC).ends_well();
}

#[test]
fn a_win_is_saved_before_its_confetti_which_stops_by_itself() {
    let home = Home::new();
    let mut pty = Pty::new(&home, CAT);
    pty.playing().press("cat").wait_for("confetti", |pty| pty.written().contains('✦'));
    assert_eq!(home.export().len(), 1);
    pty.wait_for("the confetti's end", |pty| !pty.screen().contains(['✦', '▪', '✧', '◆']));
    pty.see("Perfect!").press(AGAIN).playing().press("cat").page("A new best: 2 in a row!");
    pty.press(AGAIN).playing().see("streak 2").press("ca!y").page("So close!");
}

#[cfg(target_os = "linux")]
#[test]
fn a_waiting_game_draws_nothing_and_never_wakes() {
    let home = Home::new();
    let mut pty = Pty::new(&home, CAT);
    pty.playing().press("c").page("Yes, c");
    let wakes = || -> Vec<String> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", pty.process_id())).unwrap();
        let status =
            |thread: std::fs::DirEntry| std::fs::read_to_string(thread.path().join("status"));
        let statuses = threads.flatten().flat_map(status);
        statuses
            .map(|status| crate::harness::labelled(&status, "voluntary_ctxt_switches:").concat())
            .collect()
    };
    crate::harness::wait_until("a second of rest", || {
        let before = (wakes(), pty.written());
        std::thread::sleep(Duration::from_secs(1));
        before == (wakes(), pty.written())
    });
}

#[test]
fn a_letter_that_arrives_in_parts_is_one_guess() {
    let home = Home::new();
    home.write("a.txt", "사과");
    let mut pty = Pty::new(&home, "hangman --words a.txt");
    pty.playing().press("\u{1109}\u{1161}").see("Yes, 사").press("\x04").ends_well();
    assert_eq!(column(&home.history(), "moves"), json!(["사"]));
}

#[test]
fn a_game_and_the_menu_are_suspended_and_come_back() {
    let cases = [(CAT, "Word to guess", "c", "Yes, c"), ("", "Today's word", "s", "No games yet")];
    for (line, before, key, after) in cases {
        for is_by_key in [true, false] {
            let home = Home::new();
            let script = format!(
                "/bin/sh -c 'echo $$ >pid; exec \"$0\" {line}' \"$0\"; echo in the shell; read line; fg"
            );
            let mut pty = Pty::in_shell(&home, &script);
            pty.page(before);
            if is_by_key {
                pty.press("\x1a");
            } else {
                let process = String::from_utf8(home.read("pid")).unwrap();
                crate::pty::signal(process.trim().parse().unwrap(), "TSTP");
            }
            assert!(pty.see("in the shell").is_restored() && !pty.screen().contains(before));
            pty.press("\n").page(before).press(key).see(after).press("\x04").ends_well();
        }
    }
}

#[test]
fn the_terminal_is_restored_after_each_kind_of_exit() {
    let playing = |home: &Home| {
        let mut pty = Pty::new(home, CAT);
        pty.playing().press("c").page("Yes, c");
        pty
    };
    for (keys, status) in [("\x1b", 0), ("\x04", 0), ("\x03", 130)] {
        let home = Home::new();
        let mut pty = playing(&home);
        assert_eq!(pty.press(keys).ends().exit_code(), status);
        assert_eq!(pty.screen().trim(), "Paused. To go on: wordplay resume 1");
    }
    for signal in ["TERM", "HUP", "INT"] {
        let home = Home::new();
        assert!(playing(&home).signal(signal).ends().signal().is_some());
        assert_eq!(home.stats()["hangman"][0]["unfinished"], 1);
        // In the midst of the confetti, too.
        let mut pty = Pty::new(&home, "resume");
        assert!(pty.playing().press("at").see("Perfect!").signal(signal).ends().signal().is_some());
        assert_has(&pty.screen(), &["Won with 0 misses"]);
    }
    let home = Home::new();
    let mut pty = playing(&home);
    home.run("resume").typing("a").ok();
    assert_eq!(pty.press("t").ends().exit_code(), 1);
    assert!(pty.screen().starts_with("error: this move was not saved"));
}

#[test]
fn a_long_result_leaves_at_most_six_lines() {
    let home = Home::new();
    let names = ["A", "B", "C", "D"].map(|letter| letter.repeat(32)).join(" ");
    let mut pty = small(&home, &format!("ghost {names} --lives 1"));
    for _ in 0..2 {
        pty.press("!y").page("next round").press(AGAIN).playing();
    }
    pty.press("!y").page("to the finale").press(ESC).ends_well();
    assert_eq!(pty.screen().trim().lines().count(), 5, "{}", pty.screen());
}

#[test]
fn a_small_or_resized_window_keeps_the_word() {
    let home = Home::new();
    home.write("a.csv", format!("word,clue\nhippopotamus,{}", "A long clue. ".repeat(40)));
    let mut pty = small(&home, "hangman --words a.csv");
    pty.press("p").page("_ _ p p _ p _ _ _ _ _ _").see("/ shows the whole clue");
    pty.resize(100, 30).page("╭───╮").resize(24, 6).page("_ _ p p _ p _ _ _ _ _ _");
    pty.press("\x04").ends_well();
}

#[test]
fn no_size_of_window_breaks_any_screen() {
    let home = Home::new();
    home.run("ghost Red Blue Gold Teal --lives 2 --both-ends").typing("o resign g").ok();
    home.run(CAT).typing("x").ok();
    let screens = [
        ("resume", "", "Word to guess"),
        ("resume 2", "!", "Resign?"),
        ("", "", "Today's word"),
        ("", "p", "Type a name"),
        ("", "pn", "Tab complete"),
        ("", "s\t\r", "Move "),
        ("", "s\t\t", "[Profile]"),
        ("", "ox1", "was removed"),
        ("", "oc", "Recent changes"),
        ("", "oy", "folder"),
    ];
    for (line, keys, phrase) in screens {
        let mut pty = Pty::new(&home, line);
        pty.page("Esc").press(keys).page(phrase);
        for (columns, rows) in
            [(2, 2), (3, 30), (200, 2), (9, 4), (20, 15), (61, 9), (300, 90), (80, 24)]
        {
            pty.resize(columns, rows);
        }
        pty.press("\x04").ends_well();
    }
}

#[test]
fn a_terminal_that_reports_no_size_gets_the_usual_one() {
    let home = Home::with_games(&[crate::records::hangman(1, "Red", true)]);
    Pty::sized(&home, "stats", (0, 0), &[]).ends_well().see("Player     Won  Win rate  Points");
    Pty::sized(&home, CAT, (0, 0), &[]).playing().see("Word to guess");
}

#[test]
fn colour_follows_the_terminal_and_is_never_the_only_sign() {
    let cases = [
        ("", &[][..], (Color::Idx(78), false)),
        ("", &[("TERM", "xterm")], (Color::Idx(2), false)),
        ("", &[("NO_COLOR", "1")], (Color::Default, true)),
        ("--color never", &[], (Color::Default, true)),
        ("--color always", &[("NO_COLOR", "1")], (Color::Idx(78), false)),
    ];
    for (flag, variables, expected) in cases {
        let home = Home::new();
        let mut pty = Pty::sized(&home, &format!("{CAT} {flag}"), (80, 24), variables);
        let (_, background, is_inverse) = pty.playing().press("az").page("-z-").style_of("[a]");
        assert_eq!((background, is_inverse), expected);
        assert_eq!(pty.written().contains("8;5;"), !is_inverse);
    }
}

#[test]
fn a_dumb_terminal_and_plain_get_line_mode() {
    for (flag, variables, board) in
        [("", &[("TERM", "dumb")][..], "Word to guess: c__"), ("--plain", &[], "letter 1 is c")]
    {
        let home = Home::new();
        let mut pty = Pty::sized(&home, &format!("{CAT} {flag}"), (80, 24), variables);
        pty.asked("Your guess").press("c\n").see(board).press("\x04").ends_well();
        assert!(!pty.written().contains('\x1b'));
    }
}
