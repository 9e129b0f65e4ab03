//! A party is a series: it is paused, resumed, listed, counted and exported, and ends on a finale.

use serde_json::{Value, json};

use crate::erasing::files_with;
use crate::harness::{Home, assert_has, column};
use crate::records::{ghost, hangman, with};
use crate::sync::Machines;

const PARTY: &str = "hangman Red Blue Gold --words cat.txt --rounds 2";

fn players(home: &Home) -> Value {
    home.export().iter().map(|game| game["players"][0]["name"].clone()).collect()
}

fn winners(home: &Home) -> Vec<String> {
    let stats = home.stats();
    let rows = stats["hangman"].as_array().unwrap().iter().filter(|row| row["matches_won"] == 1);
    let mut names: Vec<_> = rows.map(|row| row["player"].as_str().unwrap().to_owned()).collect();
    names.sort();
    names
}

#[test]
fn a_party_resumes_in_a_game_and_between_games_under_mended_names() {
    let home = Home::new();
    assert_has(&home.run(PARTY).typing("x c a t").ok(), &["wordplay resume 1"]);
    home.run("players rename Red Rose").ok();
    home.run("lists rename cat pets").ok();
    assert_has(
        &home.run("resume").typing("c a t c").ok(),
        &["Blue · pets · party, round 1 of 2", "Score: Blue 6, Rose 5, Gold 0", "resume 3"],
    );
    assert_eq!(winners(&home), [""; 0]);
    let out = home.run("resume 1").typing("a t c a t x c a t resign").ok();
    assert!(out.ends_with("Final score: Rose 11, Blue 11, Gold 6\n"), "{out}");
    assert_eq!(players(&home), json!(["Rose", "Blue", "Gold", "Rose", "Blue", "Gold"]));
    assert_eq!(winners(&home), ["Blue", "Rose"]);
    assert_has(
        &home.run("history").env("COLUMNS", "140").ok(),
        &["Party, round 1: Rose won", "Rose and Blue won the party"],
    );
    home.run("resume").fails(1, &["no unfinished game"]);
    home.run("resume 2").fails(1, &["Rose and Blue won its party"]);
    home.run("db check").ok();
    home.run("amend 2 --remove --yes").ok();
    assert_eq!(winners(&home), [""; 0]);
    home.run("resume 1").fails(1, &["lacks a game"]);
}

#[cfg(unix)]
#[test]
fn a_killed_party_keeps_its_guests_clues_and_seeded_words() {
    let line = "hangman Red Blue Gold --theme food --clues --seed 7 --rounds 1";
    let (whole, killed) = (Home::new(), Home::new());
    whole.run(line).typing("resign resign resign").ok();
    let mut party = killed.run(line).start();
    party.send("resign").expect("Hangman · Blue");
    party.dies_by("KILL");
    killed.run("db check").ok();
    killed.run("resume").typing("resign resign").ok();
    assert_eq!(players(&killed), json!(["Red", "Blue", "Gold"]));
    for field in ["word", "list", "clued", "seeded"] {
        assert_eq!(column(&killed.export(), field), column(&whole.export(), field));
    }
}

#[test]
fn a_party_survives_export_and_sync() {
    let machines = Machines::<2>::new();
    let [home, other] = &machines.homes;
    home.write("cat.txt", "cat");
    home.run(PARTY).typing("c a t x c a t resign resign c a t c a t").ok();
    let games = home.export();
    let id = &games[0]["series"]["id"];
    assert_eq!(
        games[4]["series"],
        json!({ "kind": "party", "id": id, "turn": 5, "players": 3, "rounds": 2 })
    );
    assert_eq!((winners(home), games[4].get("match")), (vec!["Blue".to_owned()], None));
    for format in ["csv", "json"] {
        let copy = Home::new();
        copy.run("import -").input(home.run(&format!("export --format {format}")).ok()).ok();
        assert_eq!((copy.export(), copy.stats()), (games.clone(), home.stats()));
        copy.run("db check").ok();
    }
    let backwards = Home::new();
    for game in games.iter().rev() {
        backwards.import(std::slice::from_ref(game)).ok();
    }
    assert_eq!(backwards.stats(), home.stats());
    machines.settle();
    assert_eq!((other.export(), other.stats()), (games, home.stats()));
}

#[test]
fn a_party_from_another_machine_goes_on_once_everyone_has_had_a_turn() {
    let home = Home::new();
    home.run("hangman Red Blue --theme food --clues --rounds 2").typing("resign resign").ok();
    let games = home.export();
    let copy = Home::with_games(&games[..1]);
    copy.run("resume 1").fails(1, &["lacks a game or a guest"]);
    copy.import(&games).ok();
    assert_has(&copy.run("resume 1").typing("resign resign").ok(), &["nobody scored"]);
    let last = &copy.export()[3];
    assert_eq!((&last["list"], &last["clued"]), (&json!("theme:food"), &json!(true)));
}

#[test]
fn a_party_that_another_terminal_played_on_stops() {
    let home = Home::new();
    home.run(PARTY).typing("resign").ok();
    let mut second = home.run("resume").start();
    second.expect("Word to guess");
    home.run("resume").typing("resign").ok();
    second.send("c");
    assert_has(&second.end().err, &["party has been played on in another terminal"]);
}

#[test]
fn a_removed_guest_ends_a_party_and_erase_destroys_their_name() {
    let home = Home::new();
    // Zelda is new when the party is paused, so its plan has her name.
    home.run("hangman Red Zelda Yolanda --words cat.txt").typing("resign").ok();
    home.run("hangman Zelda --words cat.txt").typing("resign").ok();
    home.run("players remove Zelda -y").ok();
    home.run("erase --yes").ok();
    assert_eq!(files_with(&home, &["Zelda"]), [""; 0]);
    home.run("resume").fails(1, &["no unfinished game"]);
    home.run("amend 1 --remove --yes").ok();
    home.run("erase --yes").ok();
    assert_eq!(files_with(&home, &["Yolanda"]), [""; 0]);
    home.run("db check").ok();
}

#[test]
fn a_begun_game_can_be_finished_though_its_party_cannot() {
    let home = Home::new();
    home.run(PARTY).typing("resign c").ok();
    home.run("players remove Red -y").ok();
    home.run("resume").typing("a t").ok();
    assert_eq!(players(&home), json!(["Blue"]));
    home.run("resume").fails(1, &["no unfinished game"]);
}

#[test]
fn a_record_with_an_impossible_party_is_refused() {
    let id = "019caa90-5c00-7b1e-9d3a-000000000099";
    let turn = |turn, players, rounds| json!({ "kind": "party", "id": id, "turn": turn, "players": players, "rounds": rounds });
    let (home, word) = (Home::new(), hangman(1, "A", true));
    let in_match = with(word.clone(), "match", json!({ "id": id, "round": 1, "lives": 1 }));
    for (game, step, cause) in [
        (&word, turn(0, 2, 1), "turn 0"),
        (&word, turn(3, 2, 1), "turn 3"),
        (&word, turn(1, 9, 1), "2 to 8 players"),
        (&word, turn(1, 0, 1), "nonzero"),
        (&word, turn(1, 2, 0), "1 to 100 rounds"),
        (&ghost(1, &[("A", 1), ("B", 2)]), turn(1, 2, 1), "no parties"),
        (&in_match, turn(1, 2, 1), "both"),
    ] {
        home.import(&[with(game.clone(), "series", step)]).fails(1, &[cause]);
    }
}

#[test]
fn each_player_gets_a_highlight_from_their_own_games() {
    let home = Home::new();
    let answers = "cat c a t dog z y x w v d o g zebra z e b r resign up resign horses x h o r s e";
    assert_has(
        &home.run("hangman A B C D E --ask --rounds 1").typing(answers).ok(),
        &[
            "A found cat without a miss.",
            "B found dog on the last chance.",
            "C was one letter from zebra.",
            "D took on up.",
            "E found the longest word, horses.",
        ],
    );
    // A catches C's bluff. Then B, who now sits first, lets A complete the word.
    home.write("at.txt", "at\ncoat");
    let line = "ghost A B C --words at.txt --bluff --lives 1";
    assert_has(
        &home.run(line).typing("c o x challenge a t").ok(),
        &[
            "B never lost a round.\nA caught C's bluff at cox.\nC played 1 letter.\nB wins the match",
        ],
    );
}

#[cfg(unix)]
mod on_screen {
    use insta::assert_snapshot;

    use super::*;
    use crate::pty::{ESC, GO_ON, Pty};

    #[test]
    fn the_menu_continues_a_party_lists_it_once_and_starts_the_next_alike() {
        let home = Home::with_games(&[hangman(1, "Blue", true), hangman(2, "Red", true)]);
        let mut pty = Pty::new(&home, "");
        pty.page("Ghost puzzles").press("512s").page("Rounds").press("rrrr13").page("hard level");
        pty.press("2c51").page("starter, with clues").press("s").playing();
        pty.press("!y").page("next: Red").press(ESC).page("Continue");
        drop(pty);
        // What Red plays alone meanwhile changes neither this party nor the next.
        home.run("hangman Red --level easy").typing("resign").ok();

        let mut pty = Pty::new(&home, "");
        pty.page("Hangman party: round 1 of 1").press("7").see("Clue:").press("!y").ending();
        pty.press(GO_ON).page("nobody scored").press(ESC).page("Ghost puzzles");
        pty.press("s\t").page("2 words…");
        assert_eq!(pty.screen().matches("party").count(), 1, "{}", pty.screen());
        drop(pty);

        let mut pty = Pty::new(&home, "");
        pty.page("Ghost puzzles")
            .press("o5")
            .page("starter, with clues")
            .press(ESC)
            .page("Ghost puzzles");
        pty.press("5").page("Start").press("\r").playing();
        pty.press("!y").page("next: Red").press(GO_ON).see("Clue:").press("!y").ending();
        pty.press(GO_ON).page("another party").press(GO_ON).playing().press("!y").page("next: Red");
        assert_eq!(
            column(&home.export()[2..], "list"),
            json!(["hard", "easy", "theme:starter", "hard", "theme:starter", "hard"])
        );
    }

    #[test]
    fn the_finale() {
        let mut screens = Vec::new();
        let home = Home::new();
        let mut pty = Pty::new(&home, "hangman Red Blue Gold --words cat.txt --rounds 1");
        pty.playing().press("zyxwvcat").ending().press(GO_ON).playing().press("cat").ending();
        pty.press(GO_ON).playing().press("ca!y").ending().press(GO_ON);
        screens.push(pty.page("wins the party").press(" ").settled().picture());
        for (columns, rows) in [(40, 10), (140, 44)] {
            screens.push(pty.resize(columns, rows).settled().page("wins the party").picture());
        }
        for (columns, rows) in [(1, 1), (7, 30), (90, 3)] {
            pty.resize(columns, rows);
        }
        pty.resize(80, 24).page("wins the party").press(ESC).ends_well();
        assert_has(&pty.screen(), &["Final score: Blue 6, Red 1, Gold 0"]);
        assert_snapshot!(screens.concat());
    }
}
