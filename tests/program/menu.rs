//! The menu, on a real pseudo-terminal.

use insta::assert_snapshot;
use serde_json::json;

use crate::harness::{Home, assert_has, column};
use crate::pty::{AGAIN, DOWN, ESC, HOME_KEY, Pty, RIGHT};

const HOME: &str = "Today's word";

fn menu(home: &Home) -> Pty {
    let mut pty = Pty::new(home, "");
    pty.page(HOME);
    pty
}

#[test]
fn looking_around_makes_no_database_and_changes_no_old_one() {
    let (empty, old) = (Home::new(), Home::with_fixture("schema-1.db"));
    let (files, content) = (old.files(), old.read("games.db"));
    for home in [&empty, &old] {
        let mut pty = menu(home);
        pty.press("s").page("[Boards]").press("\t").page("[History]").press("\t").page("[Profile]");
        pty.press("\t").page("[Boards]").press("q").page(HOME).press("q").ends_well();
    }
    assert!(!empty.db().exists());
    assert!(old.files() == files && old.read("games.db") == content);
}

#[test]
fn a_newcomer_plays_reviews_pauses_and_continues_without_the_shell() {
    let home = Home::new();
    home.run("lists add cat.txt").ok();
    let mut pty = menu(&home);
    pty.press("\r")
        .page("Who is playing?")
        .press("\r")
        .page("Type a name.")
        .press("Red\r")
        .see("normal words")
        .playing();
    pty.press(ESC)
        .page("playing as Red")
        .press(RIGHT)
        .page("which words?")
        .press("7")
        .page("cat")
        .press("\r");
    pty.playing().press("zc").see("Yes, c").press(ESC).page("Continue       Hangman: Red");
    pty.press("7").playing().press("at").page("Enter done").press("\t").page("Move 4 of 4");
    pty.press(HOME_KEY)
        .press(RIGHT)
        .page("c: hit")
        .press(ESC)
        .page("Enter done")
        .press("\r")
        .page(HOME);
    pty.press("1").see("Hangman · cat").playing().press("cat").page("play again").press(AGAIN);
    pty.playing().press("!y").page("play again").press(ESC).page(HOME).press(ESC).ends_well();
    assert_eq!(pty.screen().trim(), "Hangman · Red · cat · Lost · your streak ended at 2");
    assert_eq!(pty.written().matches("\x1b[?1049").count(), 2, "the shell shows only at the end");
    assert!(!pty.written().contains("login"));
    assert!(!pty.written().contains("wordplay show") && !pty.written().contains("wordplay resume"));
    assert_eq!(column(&home.export(), "moves"), json!(["zcat", "cat", "#"]));
}

#[test]
fn each_players_choice_of_words_is_remembered() {
    let home = Home::new();
    home.write("pets.txt", "cat\ndog");
    home.run("hangman --player Red --words pets.txt").typing("resign").ok();
    let cases = [
        ("o11", "· easy words", "easy level"),
        ("o14", "· auto", "auto level"),
        ("o154", "Hangman · food", "food"),
        ("o181", "missed word 1 of 1", "pets, missed words"),
        ("o171", "Hangman · pets · word 2 of 2", "pets"),
    ];
    for (keys, game, remembered) in cases {
        menu(&home).press(keys).see(game).press("\x04").ends_well();
        menu(&home)
            .page(&format!("Hangman        {remembered}"))
            .press("1")
            .see(game)
            .press("\x04")
            .ends_well();
    }
    home.run("hangman --player Blue --theme jobs").typing("e").ok();
    menu(&home).page("Hangman        jobs").press("p2").page("Hangman        pets");
    home.run("lists remove pets").ok();
    menu(&home).press("p2").page("playing as Red").page("normal level");
}

#[test]
fn a_misspelled_name_is_corrected_without_the_shell() {
    let home = Home::new();
    for name in ["Blue", "Rde"] {
        home.run(&format!("hangman {name}")).typing("resign").ok();
    }
    let mut pty = menu(&home);
    pty.press("or").page("Whose name").press("2Red\r").page("Rde was renamed to Red");
    pty.press("r2Blue\r").page("already a player Blue").press("n").page("Rename");
    assert_eq!(home.export()[1]["players"][0]["name"], "Red");
    pty.press("r2Blue\r").page("already a player Blue").press("y").page("merged into Blue");
    assert_eq!(home.export()[1]["players"][0]["name"], "Blue");
}

#[test]
fn the_family_match_helps_a_player_who_is_stuck_on_every_evening() {
    let home = Home::new();
    let mut pty = menu(&home);
    pty.press("6").page("player 1").press("Red\rBlue\r").page("Go on with").press("\r");
    pty.page("Family match").press("1").page("▶ Red").press("zqx").see("Legal letters");
    pty.press("\x04").ends_well();
    menu(&home).press("7").page("▶ Blue").press("qx").see("Legal letters");
}

#[test]
fn a_new_table_chooses_its_game_and_then_plays_as_last_time_with_one_key() {
    for (key, heading) in
        [("1", "words of 4+ letters · match, round 1"), ("2", "words of 2+ letters")]
    {
        let home = Home::new();
        let mut pty = menu(&home);
        pty.press("6")
            .page("player 1")
            .press("Red\rBlue\rnGold\r")
            .page("Go on with")
            .press("\r")
            .page("Family match")
            .press(key);
        pty.see(heading).press("g").page("▶ Blue").press("\x04").ends_well();
        let mut pty = menu(&home);
        pty.page("Red, Blue, Gold").press("6");
        if heading.contains("match") {
            pty.page("Paused ·").press("n");
        }
        pty.see(heading).page("▶ Red");
    }
    // The rules of the command line too, and all who sat down, though one is out.
    let home = Home::new();
    home.run("ghost A B C --words ghost.txt --min-length 4 --bluff --lives 1")
        .typing("resign g")
        .ok();
    let mut pty = menu(&home);
    pty.page("Ghost match: B, C")
        .page("A, B, C · match · 4+ letters · bluff · ghost")
        .press("6")
        .page("Paused ·")
        .press("n");
    pty.see("Ghost · ghost · words of 4+ letters · bluff · match, round 1").page("▶ A");
}

#[test]
fn a_tables_players_and_rules_can_be_changed_and_a_match_ends_with_a_result_to_paste() {
    let home = Home::new();
    home.run("lists add ghost.txt").ok();
    home.run("ghost Red Blue Gold --lives 2").typing("g").ok();
    let mut pty = menu(&home);
    pty.press("o6")
        .page("Start")
        .press("p313s")
        .page("Gold, Red")
        .press("wmbel3")
        .page("List          ghost");
    pty.press("s")
        .see("ghost · words of 3+ letters · bluff · both ends")
        .press("!y")
        .page("to the finale");
    pty.press(crate::pty::GO_ON).page("Red wins the match, after 1 round!").see("play again");
    pty.press(ESC).page("Gold, Red · match · 3+ letters").press(ESC).ends_well();
    assert_has(&pty.screen(), &["wordplay Ghost 2", ": Red won in 1 round\n🟩 Red\n👻 Gold"]);
}

#[test]
fn nothing_gives_the_daily_word_away_to_the_next_player() {
    let home = Home::new();
    // Wide enough for the history to show its words.
    let mut pty = Pty::sized(&home, "", (140, 30), &[]);
    pty.page(HOME)
        .press("2Red\r")
        .playing()
        .see("word of the day")
        .press("!y")
        .page("Red lost, streak 0");
    let word = home.history()[0]["word"].as_str().unwrap().to_owned();
    assert_has(&pty.screen(), &[&format!("{word}: ")]);
    pty.press("\r").page("done");
    let since = pty.written().len();

    pty.press("2").page("Who is playing?").press("\r");
    pty.page("already played").press("\r").page(HOME);
    pty.press("s\t").page("(today's)").press("\r").page("No spoilers").press("q").page("[History]");
    pty.press("\t")
        .page("[Profile]")
        .press("q")
        .page(HOME)
        .press("2nBlue\r")
        .see("word of the day");
    pty.playing().press("\x04").ends_well();
    let later = pty.written()[since..].to_owned() + &pty.screen();
    assert!(
        !later.contains(&format!(" {word} "))
            && !later.contains("The word was")
            && !later.contains(&format!("{word}:"))
    );
}

#[test]
fn the_terminal_is_restored_from_the_full_screen_after_each_kind_of_exit() {
    let home = Home::with_fixture("schema-1.db");
    for (keys, status) in
        [(ESC, 0), ("q", 0), ("\x04", 0), ("\x03", 130), ("s\x03", 130), ("p\x03", 130)]
    {
        assert_eq!(menu(&home).press(keys).ends().exit_code(), status);
    }
    for signal in ["TERM", "HUP", "INT", "QUIT"] {
        assert!(menu(&home).press("s").page("[Boards]").signal(signal).ends().signal().is_some());
    }
    home.run("ghost A B").typing("g").ok();
    let mut pty = menu(&home);
    home.write("games.db", "no database any more");
    assert_eq!(pty.press("s").ends().exit_code(), 1);
    assert_has(&pty.screen(), &["error: cannot use the database"]);
}

#[test]
fn plain_reaches_the_same_things() {
    let home = Home::new();
    home.run("lists add cat.txt").ok();
    let mut pty = Pty::sized(&home, "--plain", (80, 200), &[]);
    pty.press("o\n1\nRed\nyour\n1\nc\na\nt\nreview\nf\n>\n").see("Move 2 of 3").press("q\nn\n");
    pty.press("6\n1\nBlue\ns\nstrict\ng\nquit\n").see("Continue       Ghost: Red, Blue");
    pty.press("scores\n1\n").see("Hangman: rank 1 of 1").press("q\n>\ng\n").see("g [Hangman]");
    pty.press("1\n").see("Game 1 · Hangman").press("back\n>\n>\n").see("[Boards]").press("q\n");
    pty.wait_for("the menu", |pty| pty.screen().trim_end().ends_with("q quit\nYour choice:"))
        .press("q\n")
        .ends_well();
    assert!(!pty.written().contains('\x1b'));
}

#[test]
fn its_pages() {
    let mut screens = Vec::new();
    for size in [(80, 24), (40, 10), (130, 42)] {
        let home = Home::new();
        screens.push(Pty::sized(&home, "", size, &[]).page(HOME).picture());
        home.run("hangman --player Red --words cat.txt").typing("resign").ok();
        home.run("ghost Red Blue --min-length 4 --lives 5").typing("resign").ok();
        let mut pty = Pty::sized(&home, "", size, &[]);
        screens.push(pty.page(HOME).press(DOWN).page("▶ 2").picture());
        for (keys, phrase) in
            [("o1", "which words?"), ("5", "animals"), ("qqo6", "Start"), ("p", "who is playing")]
        {
            screens.push(pty.press(keys).page(phrase).picture());
        }
        screens.push(pty.press("nGo").page("│ Go").picture());
        let home = Home::new();
        let mut pty = Pty::sized(&home, "", size, &[]);
        screens.push(pty.page(HOME).press("6Red\rBlue\rs").page("Family").picture());
    }
    assert_snapshot!(screens.concat());
}

#[test]
fn the_first_database_shows_though_another_terminal_made_it() {
    let home = Home::new();
    let mut pty = menu(&home);
    home.run("lists add cat.txt --name rivers").ok();
    pty.press("w").page("rivers");
}

#[test]
fn continuing_takes_a_game_as_another_terminal_left_it() {
    let home = Home::new();
    home.run("hangman --words cat.txt").typing("c").ok();
    let mut pty = menu(&home);
    home.run("resume").typing("a").ok();
    pty.press("7").playing().see("[a]").press("t").see("Perfect!");
}

#[test]
fn the_remembered_list_follows_a_rename() {
    let home = Home::new();
    home.run("hangman --words cat.txt").typing("c a t").ok();
    home.run("lists rename cat pets").ok();
    menu(&home).page("Hangman        pets");
}

#[test]
fn going_back_from_the_players_keeps_the_rules_just_set() {
    let home = Home::new();
    home.run("ghost Red Blue").typing("resign").ok();
    let mut pty = menu(&home);
    pty.press("o6").page("players and rules").press("b").page("yes, and challenges");
    pty.press("p").page("who is playing?").press(ESC).page("yes, and challenges");
}

#[test]
fn a_paused_party_or_match_is_offered_before_another_and_can_be_given_up() {
    let home = Home::new();
    home.run("hangman Red Blue --words cat.txt").typing("c a t").ok();
    home.run("ghost Red Blue --words cat.txt --lives 3").typing("c a t").ok();
    let mut pty = menu(&home);
    pty.press("5").page("Paused ·").press("c").playing().see("▶ Blue").press(ESC).page(HOME);
    pty.press("6").page("Paused ·").press("\r").playing().see("round 2").press(ESC).page(HOME);
    pty.press("6").page("Paused ·").press("n").playing().see("round 1").press(ESC);
    pty.page("1 more paused").press("5").page("Paused ·").press("x").playing().see("▶ Red");
    pty.press(ESC).page(HOME);
    assert!(!pty.screen().contains("more paused"), "{}", pty.screen());
    pty.press("5").playing().press(ESC).page(HOME).press(ESC).ends_well();
    assert_eq!(home.export().len(), 2);
}
