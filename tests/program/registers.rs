//! Classes: registers, homework, marks, and pages for pupils.

use serde_json::{Value, json};

use crate::harness::{Home, assert_has, column};
use crate::records::{ghost, hangman};
use crate::sync::Machines;

/// 7B has Blue, Gold and Red, and `one` and then `two` are set. Teal is in 7A.
fn school(home: &Home) {
    home.write("one.txt", "cat = It purrs");
    home.write("two.txt", "at = a place\nto = a way");
    home.run("lists add two.txt one.txt").ok();
    home.run("classes add 7B Red Blue Gold").ok();
    home.run("classes add 7A Teal").ok();
    home.run("classes set 7b one two").ok();
}

fn register(home: &Home, class: usize) -> Value {
    home.run("classes").json()[class]["pupils"].clone()
}

#[test]
fn a_register_needs_no_games_and_follows_corrections() {
    let home = Home::new();
    school(&home);
    assert_eq!(
        home.run("classes").json(),
        json!([
            { "class": "7A", "pupils": ["Teal"], "lists": [], "due": {} },
            { "class": "7B", "pupils": ["Red", "Blue", "Gold"], "lists": ["file:one", "file:two"], "due": {} }
        ])
    );
    for line in [
        "players rename Red Rose",
        "players merge Gold Teal",
        "players remove Blue -y",
        "lists rename one zero",
        "lists remove two",
    ] {
        home.run(line).ok();
    }
    assert_eq!(
        home.run("classes").json()[1],
        json!({ "class": "7B", "pupils": ["Rose", "Teal"], "lists": ["file:zero"], "due": {} })
    );
    assert_has(&home.run("stats --player Rose").ok(), &["Rose"]);
    home.run("classes drop 7B Rose Red").fails(1, &["Red is not in 7B"]);
    home.run("classes drop 7B Rose").ok();
    assert_eq!(column(&home.run("players").rows(), "player"), json!(["Teal"]));
    home.run("classes set 8C zero").fails(1, &["no class 8C, only 7A and 7B"]);
    home.run("classes set 7B english").fails(1, &["cannot be set"]);
    assert_has(&home.run("classes add 7A Rose").ok(), &["Teal, Rose"]);
    assert_has(&home.run("classes add 7B Rose").noticed().1, &["Rose (7A)"]);
    home.run("db check").ok();
}

#[test]
fn a_roster_is_read_as_schools_export_it() {
    for content in [
        "Red Fox\r\n\r\nBlue Jay\r\n",
        "Class 7B\n1. Red Fox\n2. Blue Jay",
        "Name\nRed Fox\nBlue Jay",
        "Pupils\n,,\nID,Student Name,Form\n1,Red Fox,7B\n,,\n2,Blue Jay,7B\nTotal: 2,,",
        "\u{feff}Surname;First_Name;Parent name\nFox;Red;Old Fox\nJay; Blue ;Old Jay",
        "Student,ID\n    Points Possible,\nRed Fox,1\nBlue Jay,2",
        "Legal Surname,Preferred Forename\nFox,Red\nJay,Blue",
        "Name\tVorname\nFox\tRed\nJay\tBlue",
    ] {
        let home = Home::new();
        home.write("r.csv", content);
        assert_eq!(home.run("classes add 7B --roster r.csv").end().status, Some(0));
        assert_eq!(register(&home, 0), json!(["Red Fox", "Blue Jay"]), "{content}");
    }
    let home = Home::new();
    let cell = |text| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let rows = [["First name", "Last name"], ["Red", "Fox"]]
        .map(|row| format!("<table:table-row>{}</table:table-row>", row.map(cell).concat()));
    home.write(
        "r.ods",
        crate::vocabulary_files::archive(
            "content.xml",
            format!("<table:table>{}</table:table>", rows.concat()).as_bytes(),
        ),
    );
    assert_has(&home.run("classes add 7B --roster r.ods").ok(), &["1 pupil\nRed Fox"]);
    for (content, cause) in [
        ("Name\nGold\nBlue\ngold", "two pupils are called gold"),
        ("Form,House\n7B,North", "no name column"),
        ("Gold Fox, Oak\nRose Jay, Ash\nPink Owl, Elm", "no name column"),
        ("Gold, North\nRose, South\nPink, North\nGrey, South", "no name column"),
        ("Name\nGold\nA name that is far too long to be anyone's", "at most 32"),
        ("", "no names"),
    ] {
        home.write("r.csv", content);
        home.run("classes add 7B Teal --roster r.csv").fails(1, &["roster r.csv", cause]);
    }
    assert_eq!(register(&home, 0), json!(["Red Fox"]));
}

#[test]
fn a_roster_may_have_last_names_first() {
    let home = Home::new();
    home.write("r.txt", "Class 7B\nFox, Red\nJay, Blue\nFinch, Gold\n");
    home.run("classes add 7B --roster r.txt").end();
    assert_eq!(register(&home, 0), json!(["Fox, Red", "Jay, Blue", "Finch, Gold"]));
    home.write("r.txt", "1, Pink\n2, Rose\n3, Teal\n");
    home.run("classes add 7C --roster r.txt").end();
    assert_eq!(register(&home, 1), json!(["Pink", "Rose", "Teal"]));
}

#[test]
fn a_slip_in_homework_is_named() {
    let home = Home::new();
    school(&home);
    home.run("hangman Blu --homework").fails(1, &["did you mean Blue?"]);
    home.run("classes set 7B cat.txt").fails(1, &["only a file", "lists add"]);
}

#[test]
fn a_class_that_arrives_is_told_once() {
    let machines = Machines::<2>::new();
    school(&machines.homes[0]);
    machines.homes[0].run("classes add 7B Rose").ok();
    assert_eq!(machines.settle()[1].matches("The class 7B").count(), 1);
}

#[test]
fn homework_deals_the_new_words_in_the_order_set_and_then_the_missed_ones() {
    let home = Home::new();
    school(&home);
    let out = home.run("hangman Red --homework").typing("resign y a t o").ok();
    assert_has(&out, &["one · homework, 3 words left", "Clue: It purrs"]);
    let out = home.run("hangman Red --homework").typing("o a t y y c a t").ok();
    assert_has(&out, &["two · homework, 1 word left", "1 word to try again", "all done"]);
    assert_eq!(
        column(&home.export(), "list"),
        json!(["file:one", "file:two", "file:two", "file:one"])
    );
    home.run("hangman Teal --homework").fails(1, &["no list is set for Teal"]);
}

#[test]
fn marks_are_for_the_register_and_the_set_lists() {
    let home = Home::with_games(&[hangman(1, "Rose", true), ghost(2, &[("Red", 1), ("Rose", 2)])]);
    school(&home);
    for (name, answers) in
        [("Red", "x c a t"), ("Blue", "x y c a t"), ("Teal", "? a t"), ("Rose", "resign")]
    {
        home.run(&format!("hangman {name} --list one")).typing(answers).ok();
    }
    home.run("hangman Red --list two").typing("resign y a o t").ok();
    assert_eq!(
        home.run("progress --class 7B --format csv").ok(),
        "player,one,two,total,out_of,percent,tried\nRed,1,1,2,3,67,3\nBlue,1,,1,3,33,1\nGold,,,0,3,0,0\n"
    );
    for period in ["", "--since 2026-01-01"] {
        let list = home.run(&format!("progress --list one {period}")).json();
        let players = list["players"].as_array().unwrap();
        assert_eq!(
            [column(players, "player"), column(players, "clean")],
            [json!(["Blue", "Red", "Rose", "Teal"]), json!([0, 1, 0, 0])]
        );
    }
    assert_eq!(column(&home.run("progress --class 7A").rows(), "list"), json!(["file:one"]));
    assert_eq!(home.run("export --class 7B").rows().len(), 5);
    assert_eq!(home.run("history --class 7A").rows().len(), 1);
    let boards = home.run("stats --class 7B").json();
    assert_eq!(column(boards["ghost"].as_array().unwrap(), "player"), json!(["Red"]));
    assert_eq!(boards["hangman"].as_array().unwrap().len(), 2);
    home.run("progress --class 7B --player Teal").fails(1, &["Teal is not in 7B"]);

    let pupils = home.run("progress --class 7B --by pupil").rows();
    assert_eq!(
        [column(&pupils, "percent"), pupils[0]["practise"].as_array().unwrap().len().into()],
        [json!([67, 33, 0]), json!(1)]
    );
    for format in ["table", "html", "json", "csv"] {
        let page = home.run(&format!("progress --by pupil --player Red --format {format}")).ok();
        assert!(
            page.contains("two")
                && !["Blue", "Gold", "Teal"].iter().any(|name| page.contains(name)),
            "{page}"
        );
    }
    let term = home.run("progress --class 7B --format html").ok();
    assert_has(
        &term,
        &[
            "<td class=\"mark won\">1</td><td class=\"mark later\">1</td>",
            "<td class=\"mark unseen\">·</td>",
        ],
    );
}

#[test]
fn names_of_classes_and_pupils_stay_text() {
    let home = Home::new();
    home.run("classes add =<b>' +<i>").ok();
    home.run("classes set =<b>' animals").ok();
    assert_has(&home.run("classes --format csv").ok(), &["'=<b>','+<i>,theme:animals"]);
    for line in ["progress", "progress --by pupil", "stats --top 3"] {
        let page = home.run(&format!("{line} --class =<b>' --format html")).ok();
        assert!(
            page.contains("=&lt;b&gt;") && !page.contains("=<b>") && !page.contains("<i>"),
            "{page}"
        );
    }
    home.run("classes add").arg("7\x1b[2J").fails(2, &["control"]);
}

#[test]
fn a_year_ends_and_may_take_its_pupils() {
    let home = Home::with_games(&[
        hangman(1, "Red", true),
        hangman(2, "Blue", true),
        hangman(3, "Teal", true),
    ]);
    school(&home);
    home.run("classes add 7A Blue").noticed();
    assert_has(
        &home.run("classes remove 7B --with-pupils").ok(),
        &["removes 2 pupils", "Red, Gold"],
    );
    home.run("classes remove 7A").ok();
    assert_eq!(column(&home.run("players").rows(), "player"), json!(["Blue", "Teal"]));
    assert_eq!((home.run("classes").json(), home.export().len()), (json!([]), 2));

    home.run("undo").ok();
    home.run("undo").ok();
    assert_eq!((register(&home, 1), home.export().len()), (json!(["Red", "Blue", "Gold"]), 3));
}

#[test]
fn changes_on_two_machines_add_up() {
    let machines = Machines::<2>::new();
    let [teacher, other] = &machines.homes;
    school(teacher);
    assert_has(&machines.settle()[1], &["joined 7A", "joined 7B"]);
    for (home, line) in [
        (teacher, "players rename Teal Rose"),
        (teacher, "lists rename one first"),
        (teacher, "classes drop 7B Gold"),
        (other, "classes add 7B Teal Jade"),
        (other, "classes set 7A one"),
    ] {
        assert_eq!(home.run(line).end().status, Some(0));
    }
    machines.settle();
    let classes = other.run("classes").json();
    assert_eq!(
        [&classes[0]["lists"], &classes[1]["pupils"]],
        [&json!(["file:first"]), &json!(["Red", "Blue", "Rose", "Jade"])]
    );
}

#[cfg(unix)]
#[test]
fn the_menu_makes_a_class_and_then_asks_who_is_playing_and_leads_with_homework() {
    use crate::pty::{ESC, Pty};

    let home = Home::with_games(&[hangman(1, "Rose", true)]);
    home.run("lists add cat.txt").ok();
    let mut pty = Pty::new(&home, "");
    pty.page("Ghost puzzles").press("on7B\r").page("The teacher's code");
    pty.see(home.run("teacher").ok().split(' ').next().unwrap()).press("\r");
    pty.page("Who joins 7B").press("Red\rBlue\r").see("Blue").press("\r").page("Red and Blue");
    pty.press("s\rn").page("cat · no due day").press(ESC).page("Players and settings");
    pty.press("qwcn7C\r").page("Who joins 7C").press(ESC).page("Class 7C");
    home.run("classes remove 7C").ok();

    let mut pty = Pty::new(&home, "");
    pty.page("find your name").press("hr\r").playing().press("cat").see("all done");
    assert_eq!(home.export()[1]["players"][0]["name"], "Red");
    let mut pty = Pty::new(&home, "");
    pty.page("Ghost puzzles").press("s\t\t\tc2").page("[7B]").see("Blue");
    assert!(!pty.screen().contains("Rose"));
    pty.press("c1").page("Rose");
    let mut pty = Pty::new(&home, "classes remove 7B");
    pty.see("Go ahead?").press("n\r").ends();
    assert_eq!(home.run("classes").rows().len(), 1);
}

#[test]
fn a_roster_that_is_not_unicode_says_how_it_was_read() {
    let home = Home::new();
    home.write("western.txt", b"Zo\xeb\nRed\n");
    home.write("unicode.txt", "Łucja\nBlue\n");
    let (_, notice) = home.run("classes add 7B --roster western.txt").noticed();
    assert_has(&notice, &["Windows-1252", "Zoë", "UTF-8"]);
    home.run("classes add 7B --roster unicode.txt").ok();
    assert_eq!(home.run("classes").rows()[0]["pupils"], json!(["Zoë", "Red", "Łucja", "Blue"]));
}

#[test]
fn a_rosters_headings_are_no_pupils_and_either_apostrophe_is_one_name() {
    let home = Home::new();
    home.write("roster.txt", "Boys\nRed O’Fox\nGirls\nBlue Jay\n");
    assert_has(&home.run("classes add 7B --roster roster.txt").noticed().1, &["Boys", "Girls"]);
    home.run("classes add 7B").arg("Red O'Fox").ok();
    assert_eq!(register(&home, 0), json!(["Red O’Fox", "Blue Jay"]));
}
