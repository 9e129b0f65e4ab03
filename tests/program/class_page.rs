//! A class's page in the menu.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Home, assert_has};
use crate::pty::{DOWN, ESC, LEFT, Pty};
use crate::records::on_word;

/// On `two`, Red has one right, one wrong and one not tried, Blue has finished, and Gold has not
/// started. Only Gold has played `one`.
fn school() -> Home {
    let home = Home::new();
    home.write("one.txt", "cat");
    home.write("two.txt", "ant\nbee\nfly");
    home.write("three.txt", "owl");
    home.run("lists add one.txt two.txt three.txt").ok();
    home.run("classes add 7B Red Blue Gold").ok();
    home.run("classes set 7B one two").ok();
    home.import(&[
        on_word(1, "Gold", "file:one", "cat", true),
        on_word(2, "Red", "file:two", "ant", true),
        on_word(3, "Red", "file:two", "bee", false),
        on_word(4, "Blue", "file:two", "ant", true),
        on_word(5, "Blue", "file:two", "bee", true),
        on_word(6, "Blue", "file:two", "fly", true),
    ])
    .ok();
    home
}

fn open_class(home: &Home) -> Pty {
    let mut pty = Pty::new(home, "");
    pty.page("Ghost puzzles").press("a").page("Class 7B");
    pty
}

fn class(home: &Home) -> Value {
    home.run("classes").json()[0].clone()
}

/// The words of the last line that names someone, from their name on.
fn row(pty: &Pty, name: &str) -> String {
    let screen = pty.screen();
    let (_, rest) = screen.rsplit_once(name).unwrap();
    Vec::from_iter(rest.lines().next().unwrap().split_whitespace()).join(" ")
}

#[test]
fn the_register_tells_right_wrong_and_not_tried_apart_on_each_list() {
    let home = school();
    let mut pty = open_class(&home);
    assert_has(&pty.screen(), &["two · no due day · 1 finished", "Not started (1): Gold"]);
    assert_eq!(row(&pty, "Red"), "1 right 1 wrong 1 not tried 50% overall");
    assert_eq!(row(&pty, "Blue"), "3 right 0 wrong 100% overall");
    assert_eq!(row(&pty, "Gold"), "not started 100% overall");
    pty.press(LEFT).page("Not started (2): Red and Blue");
    pty.press("m").page("[Marks]");

    let mut small = Pty::sized(&home, "", (40, 10), &[]);
    small.page("Hangman").press("a").page("Class 7B");
    assert_eq!([row(&small, "Red"), row(&small, "Blue")], ["1 right 1 wrong…", "3 right 0 wrong"]);
}

#[test]
fn the_list_on_show_is_the_one_due_next() {
    let home = school();
    home.run("classes set 7B three --due 9d").ok();
    home.run("classes set 7B two --due tomorrow").ok();
    home.run("classes set 7B one --due yesterday").ok();
    assert_has(&open_class(&home).screen(), &["two · due tomorrow", "Also due: three"]);
}

#[test]
fn a_list_is_set_with_a_day_that_is_offered_or_typed_and_is_unset() {
    let home = school();
    let mut pty = open_class(&home);
    pty.press("s").page("[ ] three").press("\r").page("in a week");
    pty.press("\r").page("three · due");
    let offered = class(&home);
    home.run("classes set 7B three --due 7d").ok();
    assert_eq!((&offered, &offered["lists"][2]), (&class(&home), &json!("file:three")));

    pty.press("s\rt1/2/2090\r").page("not a day").press("2090-02-01\r").page("due 1 Feb 2090");
    assert_eq!(class(&home)["due"], json!({ "file:three": "2090-02-01" }));
    pty.press("\rx").page("[ ] three");
    assert_eq!(class(&home)["lists"], json!(["file:one", "file:two"]));
}

#[test]
fn the_weekly_list_is_pasted_saved_and_due_a_week_after_the_last() {
    let home = school();
    home.run("classes set 7B two --due 2090-02-01").ok();
    let mut pty = open_class(&home);
    pty.press("n").page("Paste").press("\x1b[200~mole\nvole\n\x1b[201~").see("vole").press("\r");
    pty.page("Save").press("sfour\r").page("due when?").press("\r").page("3 lists");
    assert_eq!(class(&home)["due"]["file:four"], "2090-02-08");
}

#[test]
fn a_list_made_elsewhere_is_offered_to_each_class_with_its_day() {
    let home = school();
    home.run("classes add 7A Teal").ok();
    let mut pty = Pty::new(&home, "");
    pty.page("Ghost puzzles").press("wpmole\r").see("mole").press("\r").page("Save");
    pty.press("sfour\r").page("for which classes?").press("2t2090-02-01\r").page("[✓] 7B");
    let classes = home.run("classes").json();
    assert_eq!(classes[0]["lists"], json!([]));
    assert_eq!(classes[1]["due"], json!({ "file:four": "2090-02-01" }));
}

#[test]
fn an_export_has_the_class_or_only_the_pupil_on_show() {
    for (keys, options) in [("pe", "--class 7B"), ("\rpe", "--class 7B --player Red")] {
        let home = school();
        fs::create_dir(home.path("Documents")).unwrap();
        open_class(&home).press(keys).page("Saved as");
        let mut files = fs::read_dir(home.path("Documents/wordplay reports")).unwrap();
        let saved = fs::read_to_string(files.next().unwrap().unwrap().path()).unwrap();
        let printed = home.run(&format!("progress --format csv {options}")).ok();
        assert_eq!(saved, format!("\u{feff}{printed}"));
    }
}

#[test]
fn a_pupil_is_renamed_dropped_and_removed_and_each_is_undone() {
    let home = school();
    let mut pty = open_class(&home);
    pty.press("\r").page("Red · 7B").press("rRose\r").page("Rose · 7B");
    assert_eq!(class(&home)["pupils"], json!(["Rose", "Blue", "Gold"]));
    pty.press("u").page("Red · 7B").press("d").page("2 pupils");
    assert_eq!((&class(&home)["pupils"], home.export().len()), (&json!(["Blue", "Gold"]), 6));
    pty.press("u").page("3 pupils").press("\rx").page("2 pupils");
    assert_eq!(home.export().len(), 4);
    pty.press("u").page("3 pupils");
    assert_eq!(home.export().len(), 6);
}

#[test]
fn ticked_games_go_to_the_right_pupil_with_their_marks() {
    let home = school();
    let mut pty = open_class(&home);
    pty.press(DOWN).press("\rg").page("Blue's games").press("g").page("First pick");
    pty.press("\r\rg").page("Give 2 games").press("2").page("u undo");
    pty.press("qq").page("Everyone has started");
    assert_eq!(row(&pty, "Blue  "), "1 right 0 wrong 2 not tried 100% overall");
    assert_eq!(row(&pty, "Gold  "), "2 right 0 wrong 1 not tried 100% overall");
    assert_eq!(home.export()[3]["players"][0]["name"], "Blue");
}

#[test]
fn a_refused_paste_is_mended_and_a_refused_roster_says_why() {
    let home = school();
    home.write("empty.csv", "Name\n");
    home.write("more.csv", b"First name,Last name\nJad\xe9,Fox\n");
    let mut pty = open_class(&home);
    pty.press("a").page("Who joins").press("\x1b[200~Teal\nRose\nPink\nTeal\n\x1b[201~");
    pty.see("Pink").press("\r").page("two pupils are called Teal");
    pty.press(" B\r\r").page("7 pupils");
    pty.press("a\r\r").page("Which roster?").press("tempty.csv\r").page("has no names");
    pty.press("a\r\r").page("Which roster?").press("tmore.csv\r").page("8 pupils").see("1252");
    assert_eq!(
        class(&home)["pupils"],
        json!(["Red", "Blue", "Gold", "Teal", "Rose", "Pink", "Teal B", "Jadé Fox"])
    );
}

#[test]
fn the_page_follows_its_class_through_the_end_of_the_year() {
    let home = school();
    let mut pty = open_class(&home);
    pty.press("or8B\r").page("Class 8B ·").press("u").page("Class 7B ·");
    pty.press("on7A\rBlue\r").see("Blue").press("\r").page("Class 7A · 1 pupil");
    pty.press("or7B\r").page("there is already a class 7B");

    pty.press("qbox").page("was removed");
    assert_eq!((home.run("classes").rows().len(), home.export().len()), (1, 3));
    pty.press("u").page("Undone").press("bo").page("End the year").press("e").page("Ghost puzzles");
    assert_eq!((home.run("classes").rows().len(), home.export().len()), (1, 6));
}

#[test]
fn undoing_a_new_class_leaves_its_page() {
    let home = school();
    let mut pty = open_class(&home);
    pty.press("on7A\r").page("Who joins 7A").press(ESC).page("Class 7A · 0 pupils");
    pty.press("u").page("Ghost puzzles");
    assert_eq!(home.run("classes").rows().len(), 1);
}

#[test]
fn line_mode_reaches_the_pupils_their_games_and_the_lists() {
    let home = school();
    let mut pty = Pty::new(&home, "--plain");
    pty.asked("Your choice").press("a\r").see("Not started (1): Gold");
    pty.press("1\rg\r1\rg\r2\rq\rr\rRose\rq\rs\r1\rn\r").see("three · no due day");
    assert_eq!(home.export()[2]["players"][0]["name"], "Gold");
    let class = class(&home);
    assert_eq!([&class["pupils"][0], &class["lists"][2]], ["Rose", "file:three"]);
}

#[test]
fn the_home_screens_cursor_stays_on_its_item_when_a_class_appears_above() {
    let home = Home::new();
    home.run("lists add cat.txt").ok();
    let mut pty = Pty::new(&home, "");
    pty.page("Ghost puzzles").press("o").page("make a class");
    home.run("classes add 7B Red").ok();
    pty.press(ESC).page("1 pupil");
    assert_has(&row(&pty, "▶"), &["Players and settings"]);
}
