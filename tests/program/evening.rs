//! What a family sees on the full screen in the course of an evening.

use crate::boards::wins_tonight;
use crate::harness::{Home, assert_has};
use crate::pty::{END, ESC, HOME_KEY, LEFT, Pty, RIGHT};
use crate::records::hangman;

const MENU: &str = "Today's word";

#[test]
fn the_scores_open_on_tonight_if_anyone_has_won_and_one_key_goes_further_back() {
    let home = Home::with_games(&[hangman(100, "Teal", true)]);
    Pty::new(&home, "").page(MENU).press("s").page("[All time]").see("Teal");

    home.import(&wins_tonight(0, "Gold", 2, true)).ok();
    let mut pty = Pty::new(&home, "");
    assert!(!pty.page(MENU).press("s").page("[Tonight]").see("Gold").screen().contains("Teal"));
    // Nobody asked for tonight, so it hides no games from the history.
    pty.press(RIGHT).page("[History]").see("Teal").press(LEFT).page("[Tonight]");
    pty.press("t").page("[This week]").press("t").page("[All time]").see("Teal");
    pty.press("t").page("[Tonight]");
}

#[test]
fn a_loss_says_that_the_streak_has_ended() {
    let home = Home::with_games(&wins_tonight(0, "Red", 4, false));
    let mut pty = Pty::new(&home, "hangman Red");
    let screen = pty.playing().see("streak 4").press("!y").ending().screen();
    assert!(screen.contains("streak ended at 4") && !screen.contains("streak 4"), "{screen}");
}

#[test]
fn a_new_player_is_offered_before_their_first_game() {
    let home = Home::with_games(&[hangman(1, "Red", true), hangman(2, "Blue", true)]);
    let mut pty = Pty::new(&home, "");
    pty.page(MENU).press("pnGold\r").page("playing as Gold");
    pty.press("6").page("New player").see("Gold").press("nTeal\r").page("Teal").press(ESC);
    assert_has(&pty.page(MENU).press("p").page("Type a name").screen(), &["Gold", "Teal"]);
}

#[test]
fn a_friends_word_leaves_the_usual_level_as_it_is() {
    let home = Home::new();
    home.run("hangman Red --level easy --clues").typing("resign").ok();
    home.run("hangman Red --ask").typing("ox resign").ok();
    let mut pty = Pty::new(&home, "");
    pty.page("easy level, with clues").press("o16").see("Friend, type").press("ox\r");
    pty.playing().press("ox").ending().press(ESC).page("easy level, with clues");
}

#[test]
fn a_review_opens_on_its_verdict_at_the_move_that_decided_the_game() {
    let home = Home::new();
    home.write("pets.txt", "cat");
    let mut pty = Pty::new(&home, "hangman Red --words pets.txt");
    pty.playing().press("cq!y").ending().press("\t").page("Move 2 of 3");
    assert_has(&pty.screen(), &["Red resigned", "The costliest guess", "q: miss"]);
    pty.press(END).page("Summing up").press(HOME_KEY).page("Move 1 of 3");

    // After "c", Blue could have played o, and left Red to complete "cow".
    home.write("farm.txt", "cow\ncats");
    let mut pty = Pty::new(&home, "ghost Red Blue --words farm.txt");
    pty.playing().press("cats").ending().press("\t").page("Move 2 of 4");
    assert_has(&pty.screen(), &["Blue lost", "Turning point: Blue played a"]);
}

#[test]
fn a_large_window_has_a_gallows_and_keys_to_match_its_tiles() {
    let rows_with = |size, signs: &[char]| {
        let home = Home::new();
        let screen = Pty::sized(&home, "hangman --words cat.txt", size, &[]).playing().screen();
        screen.lines().filter(|line| line.contains(signs)).count()
    };
    // The gallows is the only thing in full blocks, and a large key has a cap of half blocks.
    assert!(rows_with((160, 50), &['█']) > rows_with((160, 50), &['│', '╭', '╰']));
    let home = Home::new();
    Pty::sized(&home, "hangman --words cat.txt", (160, 50), &[]).playing().see("▄▄▄▄▄ ▄▄▄▄▄");
    assert_eq!(rows_with((80, 24), &['█', '▄']), 0);
}

/// The relative luminance of one of the 256 colours, as WCAG defines it.
fn luminance(index: u8) -> f64 {
    let linear = |value: u8| ((f64::from(value) / 255.0 + 0.055) / 1.055).powf(2.4);
    if index >= 232 {
        return linear(8 + 10 * (index - 232));
    }
    let channel =
        |place: u8| linear([0, 95, 135, 175, 215, 255][usize::from((index - 16) / place % 6)]);
    0.2126 * channel(36) + 0.7152 * channel(6) + 0.0722 * channel(1)
}

#[test]
fn text_reads_on_a_light_and_on_a_dark_background() {
    let home = Home::new();
    let mut colours = Vec::new();
    for (line, keys, shown) in [
        ("hangman Red --words cat.txt", "xcat", "Won with 1 miss"),
        ("ghost A B C D --min-length 4", "ghx", "with ghx"),
        ("", "", MENU),
        ("stats --player Red", "", "Activity"),
    ] {
        let mut pty = Pty::sized(&home, line, (80, 60), &[]);
        pty.press(keys).see(shown).settled();
        assert!(!pty.written().contains("\x1b[2m"), "{line} has dim text");
        colours.extend(pty.text_colours());
    }
    assert!(colours.len() > 4);
    for colour in colours {
        let vt100::Color::Idx(index @ 16..) = colour else {
            panic!("{colour:?} is not a fixed shade")
        };
        let (on_white, on_black) =
            (1.05 / (luminance(index) + 0.05), (luminance(index) + 0.05) / 0.05);
        assert!(on_white >= 3.0 && on_black >= 4.5, "{index}: {on_white} and {on_black}");
    }
    for line in ["", "stats"] {
        let mut pty = Pty::sized(&home, line, (80, 24), &[("TERM", "xterm")]);
        assert!(!pty.see("Ghost").settled().written().contains("\x1b[2m"), "{line} has dim text");
    }
}

#[test]
fn show_asks_a_person_before_it_gives_todays_word_away() {
    let home = Home::new();
    home.run("hangman Red --daily").typing("resign").ok();
    let word = format!("{}:", home.export()[0]["word"].as_str().unwrap());
    let mut pty = Pty::new(&home, "show");
    assert!(!pty.see("Show it?").press("n\r").ends_well().screen().contains(&word));
    Pty::new(&home, "show").see("Show it?").press("y\r").ends_well().see(&word);
}

#[test]
fn a_pager_does_not_give_todays_word_away_but_a_script_gets_it() {
    let home = Home::new();
    home.run("hangman Red --daily").typing("resign").ok();
    let word = home.export()[0]["word"].as_str().unwrap().to_owned();
    let mut paged = Pty::in_shell(&home, "$0 show >review.txt; echo status $?");
    paged.see("--format json").see("status 1");
    assert!(home.read("review.txt").is_empty());
    Pty::in_shell(&home, "$0 show --format json >review.txt; echo status $?").see("status 0");
    assert_has(&String::from_utf8(home.read("review.txt")).unwrap(), &[&format!("\"{word}\"")]);
    assert_has(&home.run("show").ok(), &[&format!("{word}:")]);
}
