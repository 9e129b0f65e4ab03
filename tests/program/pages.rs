//! Reports as HTML, and as files.

use crate::classes::class;
use crate::harness::{Home, assert_has};
use crate::records::{hangman, on_word};

const PAGES: [&str; 4] = ["stats", "stats --by word", "progress", "progress --list week3"];

#[test]
fn names_and_clues_stay_text_and_a_page_needs_nothing_else() {
    let name = "<script>&\"x\"";
    let home = Home::with_games(&[on_word(1, name, "file:week3", "otter", false)]);
    home.write("week3.csv", "word,clue\notter,<img src=x> swims\n");
    home.run("lists add week3.csv").ok();
    let page = |line: &str| home.run(line).arg("--format=html");
    let mut pages = PAGES.map(|line| page(line).ok()).to_vec();
    pages.push(page("stats").arg("--player").arg(name).ok());
    for page in &pages {
        assert!(page.starts_with("<!DOCTYPE html>"));
        for sign in ["<script", "<img", "<link", "http", "url(", "@import"] {
            assert!(!page.contains(sign), "{sign} in {page}");
        }
    }
    assert_has(&pages[3], &["&lt;script&gt;&amp;&quot;x&quot;", "&lt;img src=x&gt; swims"]);
    assert_has(&pages[4], &["<svg", "&lt;script&gt;"]);
}

#[test]
fn todays_word_is_on_no_page() {
    let home = Home::new();
    // A profile names only words that were won, so the game must be.
    home.run("hangman --daily --player Blue").typing("resign").ok();
    let word = home.export()[0]["word"].as_str().unwrap().to_owned();
    let letters: String = word.chars().flat_map(|letter| [letter, '\n']).collect();
    home.run("hangman --daily --player Red").input(letters).ok();
    // The same game on another list shows that each of these pages could name the word.
    let on_a_level = crate::records::with(home.export().remove(1), "list", "normal");
    let control = Home::with_games(&[on_a_level]);
    let name_count = |home: &Home, line: &str| {
        let page = home.run(line).arg("--format=html").ok();
        page.split(|character: char| !character.is_alphabetic())
            .filter(|part| *part == word)
            .count()
    };
    let empty = Home::with_games(&[hangman(1, "Red", true)]);
    for line in ["stats --by word", "stats --player Red", "progress --list LIST"] {
        // The page's own text may happen to have the word.
        let usual = name_count(&empty, &line.replace("LIST", "normal"));
        assert!(name_count(&home, &line.replace("LIST", "daily")) <= usual, "{line}");
        assert!(name_count(&control, &line.replace("LIST", "normal")) > usual, "{line}");
    }
}

#[test]
fn top_leaves_the_lower_places_off() {
    let games: Vec<_> = (0..24)
        .map(|serial| hangman(serial, ["Red", "Blue"][serial as usize % 2], serial % 2 == 0))
        .collect();
    let home = Home::with_games(&games);
    for format in ["table", "html", "csv", "json"] {
        let board = |top: &str| home.run("stats hangman --format").arg(format).arg(top).ok();
        assert_has(&board("--top=2"), &["Red", "Blue"]);
        let first = board("--top=1");
        assert!(first.contains("Red") && !first.contains("Blue"), "{first}");
    }
}

#[test]
fn output_replaces_its_own_report_and_keeps_anything_else() {
    for name in ["week3.html", "week3.csv"] {
        let home = class();
        let write = || home.run("progress --list week3 --output").arg(name).end();
        let kept =
            || home.files().into_iter().filter(|file| file.contains("kept")).collect::<Vec<_>>();
        write();
        let first = home.read(name);
        home.import(&[on_word(8, "Blue", "file:week3", "heron", true)]).ok();
        write();
        assert!(home.read(name) != first && kept().is_empty(), "{name}");

        let edited = [home.read(name), b"see me after class\n".to_vec()].concat();
        home.write(name, &edited);
        assert_has(&write().err, &["kept-1"]);
        assert_eq!(home.read(&kept()[0]), edited);
    }
    let home = class();
    home.run("stats --output").arg(home.db()).fails(1, &["database"]);
}
