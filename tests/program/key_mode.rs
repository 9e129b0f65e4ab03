//! Key mode, on a real pseudo-terminal.

use serde_json::json;

use crate::harness::{Home, assert_has, column};
use crate::pty::{AGAIN, ESC, Pty};

const CAT: &str = "hangman --words cat.txt --player Red";

#[test]
fn hangman_is_played_by_single_keys_on_one_board() {
    let home = Home::new();
    let mut pty = Pty::new(&home, CAT);
    pty.see("? hint")
        .press("zA")
        .see("_ a _")
        .press("/")
        .see("six chances")
        .press("x")
        .see("_ a _");
    pty.press("?").see("c a _").press("t").asked("Play again?").press(ESC).ends_well();
    assert_has(&pty.screen(), &["c a t", "You won", "[a]", "-z-"]);
    assert_eq!(pty.screen().matches("Word to guess").count(), 1);
    assert!(!pty.written().contains("\x1b[2J"), "clearing the screen flickers");
    assert_eq!(column(&home.export(), "moves"), json!(["za?ct"]));
}

#[test]
fn ghost_is_played_by_single_keys_and_resigning_is_confirmed() {
    let home = Home::new();
    let mut pty = Pty::new(&home, "ghost Red Blue --words ghost.txt");
    pty.see("> Red")
        .press("gx")
        .see("> Blue  1 incorrect")
        .press("host")
        .asked("Play again?")
        .press(AGAIN);
    pty.asked("Blue, your letter").press("!").asked("Resign").press("n").asked("Blue, your letter");
    pty.press("g!y").see("Red resigned").asked("Play again?").press(ESC).ends_well();
    assert_eq!(column(&home.export(), "moves"), json!(["g!xhost", "g#"]));
}

#[test]
fn only_letters_typed_by_themselves_are_guesses() {
    let home = Home::new();
    home.write("a.txt", "кот");
    let mut pty = Pty::new(&home, "hangman --words a.txt");
    let (arrows, function_keys, chords) =
        ("\x1b[A\x1bOB\x1b[1;5C", "\x1bOQ\x1b[15~\x1b[3~", "\x1bx\x01\x1a\t\r");
    pty.asked("Your guess")
        .press(arrows)
        .press(function_keys)
        .press(chords)
        .press("\x1b[200~abc\x1b[201~")
        .see("Pasted");
    pty.press("К").see("к _ _").see("[к]").press("\x04").ends_well();
    assert_eq!(column(&home.history(), "moves"), json!(["к"]));
}

#[test]
fn the_spare_letters_of_a_word_that_is_typed_out_do_nothing() {
    for (word, needed) in [("banana", 3), ("yearly", 5)] {
        let home = Home::new();
        home.write("a.txt", word);
        let mut pty = Pty::new(&home, "hangman --words a.txt");
        pty.asked("Your guess").press(&word[..needed]).asked("Play again?");
        for letter in word[needed..].chars() {
            std::thread::sleep(std::time::Duration::from_millis(400));
            pty.press(&letter.to_string());
        }
        // Only the question after the game knows this key.
        pty.press("yn\r\t").page("Move 1 of").press("\x04").ends_well();
        assert_eq!(home.history().len(), 1);
    }
    // Nor do they reach the shell when no game follows.
    let home = Home::new();
    home.run(CAT).typing("c a").ok();
    Pty::new(&home, "resume")
        .asked("Your guess")
        .press("tat")
        .asked("Press Enter")
        .press(ESC)
        .ends_well();
}

#[test]
fn a_letter_that_arrives_in_parts_is_one_guess() {
    let home = Home::new();
    home.write("a.txt", "사과");
    let mut pty = Pty::new(&home, "hangman --words a.txt");
    pty.asked("Your guess").press("\u{1109}\u{1161}").see("Yes, 사").press("\x04").ends_well();
    assert_eq!(column(&home.history(), "moves"), json!(["사"]));
}

#[test]
fn a_game_and_the_menu_are_suspended_and_come_back() {
    let cases = [(CAT, "Your guess", "c", "c _ _"), ("", "Today's word", "6", "No games yet")];
    for ((line, before, key, after), is_by_key) in
        cases.into_iter().flat_map(|case| [(case, true), (case, false)])
    {
        let home = Home::new();
        let script = format!(
            "/bin/sh -c 'echo $$ >pid; exec \"$0\" {line}' \"$0\"; echo in the shell; read line; printf '\\033[H\\033[J'; fg"
        );
        let mut pty = Pty::in_shell(&home, &script);
        pty.see(before);
        match is_by_key {
            true => drop(pty.press("\x1a")),
            false => crate::pty::signal(
                String::from_utf8(home.read("pid")).unwrap().trim().parse().unwrap(),
                "TSTP",
            ),
        }
        assert!(pty.see("in the shell").is_restored());
        let written = pty.written().len();
        pty.press("\n");
        crate::harness::wait_until("a redrawn screen", || {
            pty.written()[written..].contains(before)
        });
        pty.press(key).see(after).press("\x04").ends_well();
    }
}

#[test]
fn the_terminal_is_restored_after_each_kind_of_exit() {
    let playing = |home: &Home| {
        let mut pty = Pty::new(home, CAT);
        pty.asked("Your guess").press("c").see("c _ _");
        pty
    };
    for (keys, status) in [("\x1b", 0), ("\x04", 0), ("\x03", 130)] {
        let home = Home::new();
        let mut pty = playing(&home);
        assert_eq!(pty.press(keys).ends().exit_code(), status);
        assert_has(&pty.screen(), &["c _ _", "wordplay resume 1"]);
    }
    for signal in ["TERM", "HUP", "INT"] {
        let home = Home::new();
        let status = playing(&home).signal(signal).ends();
        assert!(status.signal().is_some());
        assert_eq!(home.stats()["hangman"][0]["unfinished"], 1);
    }
    let home = Home::new();
    let mut pty = playing(&home);
    home.run("resume").typing("a").ok();
    assert_eq!(pty.press("t").ends().exit_code(), 1);
    assert_has(&pty.screen(), &["\nerror: this move was not saved"]);
}

#[test]
fn a_small_or_resized_window_keeps_the_word_and_the_prompt() {
    let home = Home::new();
    home.write("a.csv", format!("word,clue\nhippopotamus,{}", "A long clue. ".repeat(40)));
    let mut pty = Pty::sized(&home, "hangman --words a.csv", (40, 10), &[]);
    pty.asked("Your guess").press("p").see("_ _ p p _ p _ _ _ _ _ _").asked("Your guess");
    pty.resize(100, 30).see("A long clue").resize(20, 5).see("__pp_p______").asked("Your guess");
    pty.press("\x04").ends_well();

    let mut pty = Pty::sized(&home, "ghost Red Blue Gold Teal --words ghost.txt", (40, 10), &[]);
    pty.asked("Red, your").press("gx").see("g _").see("Teal").asked("Blue, your");
    pty.press("host").asked("Play again?").see("ghost").press(ESC).ends_well();
}

#[test]
fn a_terminal_that_reports_no_size_gets_the_usual_one() {
    let home = Home::with_games(&[crate::records::hangman(1, "Red", true)]);
    Pty::sized(&home, "stats", (0, 0), &[]).ends_well().see("Player  Games  Won");
}

#[test]
fn without_colour_hits_and_misses_still_differ() {
    for (flag, variables, has_colour) in
        [("", &[][..], true), ("", &[("NO_COLOR", "1")], false), ("--color never", &[], false)]
    {
        let home = Home::new();
        let mut pty = Pty::sized(&home, &format!("{CAT} {flag}"), (80, 24), variables);
        pty.asked("Your guess").press("az").see("[a]").see("-z-").press("\x04").ends_well();
        assert_eq!(pty.written().contains("\x1b[0m"), has_colour);
    }
}

#[test]
fn a_dumb_terminal_and_plain_get_line_mode() {
    for (flag, variables) in [("", &[("TERM", "dumb")][..]), ("--plain", &[])] {
        let home = Home::new();
        let mut pty = Pty::sized(&home, &format!("{CAT} {flag}"), (80, 24), variables);
        pty.asked("Your guess").press("c\n").see("Word to guess: c__").press("\x04").ends_well();
        assert!(!pty.written().contains('\x1b'));
    }
}
