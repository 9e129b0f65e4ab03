//! `show`, and the line after each game.

use serde_json::{Value, json};

use crate::harness::{Home, assert_has, column};
use crate::records::{on_word, with};

fn moves(home: &Home, field: &str) -> Value {
    column(home.run("show").json()["review"]["moves"].as_array().unwrap(), field)
}

#[test]
fn a_hangman_review_tells_bad_luck_from_a_poor_choice() {
    let home = Home::new();
    home.write("a.txt", "ant\nbee\ncow\ndog\neel");
    // This seed deals eel first.
    let out = home.run("hangman --words a.txt --seed 7").typing("z o e l").ok();
    assert_has(&out, &["Par", "you had 2", "wordplay show 1"]);
    assert_eq!(moves(&home, "candidates"), json!([5, 5, 3, 1]));
    assert_eq!(moves(&home, "verdict"), json!(["poor_choice", "bad_luck", null, null]));
    assert_eq!([&moves(&home, "hit")[0], &moves(&home, "hit")[1]], [0.0, 0.4]);
    let par = &home.run("show").json()["review"]["par"];
    assert_has(&home.run("words rate --words a.txt").ok(), &[&format!("eel\t{par}\n")]);
    assert_has(
        &home.run("show").ok(),
        &["Bad luck: o", "Poor choice: z", "5 words still fitted", "2 misses"],
    );
}

#[test]
fn a_ghost_review_finds_the_slip_and_a_familiar_word() {
    let home = Home::new();
    home.write("a.txt", "ghost\nghouls\nghoxa");
    let out = home.run("ghost Red Blue --words a.txt").typing("g h o z u l s").ok();
    assert_has(
        &out,
        &["Blue was cornered at \"ghoul\", where only \"ghouls\" was left.", "wordplay show 1"],
    );
    assert_eq!(moves(&home, "better")[4], json!({ "letter": "s", "word": "ghost" }));
    assert_has(
        &home.run("show").ok(),
        &["incorrect; only s u x led to a word", "Turning point: Blue played u at \"gho\""],
    );
}

#[test]
fn a_ghost_review_works_for_three_and_four() {
    let home = Home::new();
    home.write("a.txt", "ant\nants\nbird\nbirds\nhorse");
    let out = home.run("ghost A B C --words a.txt").typing("b i r resign").ok();
    assert_has(&out, &["A was cornered"]);
    assert_eq!(moves(&home, "safe")[0], json!(["a", "h"]));
    home.run("ghost A B C D --words a.txt").typing("h o r s e").ok();
    assert_eq!(moves(&home, "safe")[0], json!(["a", "b"]));
    assert_has(
        &home.run("show").ok(),
        &["A played h at the start, but a (towards \"ant\") was sure"],
    );
}

#[test]
fn an_unfinished_game_has_its_moves_and_no_advice() {
    let home = Home::new();
    home.run("show").fails(1, &["no game"]);
    home.run("hangman --words cat.txt").typing("z a").ok();
    let out = home.run("show --words cat.txt").ok();
    assert_has(&out, &["z      miss", "a      hit", "wordplay resume 1"]);
    assert!(!out.contains("Coach") && home.run("show").json()["review"].is_null());
}

#[test]
fn a_review_never_silently_uses_other_words() {
    let played = Home::new();
    played.run("hangman --words cat.txt").typing("c a t").ok();
    played.run("ghost A B --words ghost.txt").typing("g a h o s t").ok();
    let home = Home::with_games(&played.export());
    assert_has(&home.run("show 1").ok(), &["c      hit", "not in this database", "--words"]);
    assert_eq!(home.run("show 1 --words cat.txt").json(), played.run("show 1").json());
    home.write("more.txt", "cat\ndog\nghost\ngate");
    assert_has(&home.run("show 1 --words more.txt").ok(), &["Coach", "differs"]);
    assert_has(&home.run("show 1 --words ghost.txt").ok(), &["no review", "not on the list"]);
    assert_has(&home.run("show 2 --words more.txt").ok(), &["no review", "do not fit"]);
}

#[test]
fn a_level_game_is_judged_on_the_whole_dictionary() {
    let mut game = with(on_word(1, "Red", "normal", "springy", true), "moves", "sringytzp");
    game["players"][0]["incorrect"] = 2.into();
    let home = Home::with_games(&[with(game, "list_digest", "sha256:0")]);
    let last_three = |field| json!(moves(&home, field).as_array().unwrap()[6..]);
    assert_eq!(last_three("verdict"), json!(["bad_luck", "poor_choice", null]));
    assert_eq!(last_three("candidates")[0], home.run("solve hangman s_ringy").json()["candidates"]);
    assert_has(&home.run("show").ok(), &["Bad luck: t", "the dictionary of"]);
    assert!(home.run("show").json()["note"].is_null());
}

#[test]
fn a_miss_that_suits_familiar_words_is_not_poor() {
    let mut game = with(on_word(1, "Red", "hard", "blank", true), "moves", "lanpbk");
    game["players"][0]["incorrect"] = 1.into();
    assert_has(&Home::with_games(&[game]).run("show").ok(), &["p (as in \"plan"]);
}

#[test]
fn a_hint_counts_against_par() {
    let home = Home::new();
    assert_has(
        &home.run("hangman --words cat.txt").typing("? a t").ok(),
        &["is 0 misses; you had 0 and a hint."],
    );
    assert_has(&home.run("show").ok(), &["0 misses and a hint, 1 over par"]);
    // The coach needs five misses for the last of these six, as many as this loss has.
    home.write("six.txt", "bat\ncat\nfat\nhat\nmat\nrat");
    let rated = home.run("words rate --words six.txt").ok();
    let hardest = rated.lines().find_map(|line| line.strip_suffix("\t5")).unwrap();
    home.write("one.txt", hardest);
    home.run("hangman --words one.txt").typing("? q w x y z").ok();
    let mut game = home.export().pop().unwrap();
    game.as_object_mut().unwrap().remove("list_digest");
    let other = Home::with_games(&[game]);
    let review = other.run("show --words").arg(home.path("six.txt")).ok();
    assert_has(&review, &["5 misses and a hint, 1 over par"]);
}

#[test]
fn a_ghost_word_keeps_its_accents_on_screen() {
    let home = Home::new();
    home.write("a.txt", "niño");
    home.run("ghost A B --words a.txt").typing("n i n o").ok();
    for line in ["show", "history", "stats --by word"] {
        let out = home.run(line).ok();
        assert!(out.contains("niño") && !out.contains("nino"), "{out}");
    }
}

#[test]
fn a_friends_word_is_reviewed_with_a_note() {
    let home = Home::new();
    home.run("hangman --ask").typing("fiction i o a e u t resign").ok();
    assert_has(&home.run("show").ok(), &["Coach", "a friend chose"]);
}
