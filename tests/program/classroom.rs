//! Teachers' and pupils' machines.

use serde_json::json;

use crate::harness::{Home, assert_has, column, labelled};
use crate::sync::Machines;
use crate::undoing::number_of;
use crate::upgrade::schema_3_machines;

pub const REFUSAL: &str = "`wordplay teacher --unlock`";

/// The teacher's machine, and two desks. Red has won `quokka` and lost `numbat` at the first desk.
/// `week1` is set, `week2` is not yet, and the class has the theme `food` too.
pub fn school() -> Machines<3> {
    let machines = Machines::new();
    let [teacher, desk, _] = &machines.homes;
    teacher.write("week1.csv", "word,clue\nquokka,It smiles\nnumbta,It eats termites");
    teacher.write("week2.csv", "word,clue\nbilby,It has long ears");
    for line in [
        "lists add week1.csv",
        "classes add 7B Red Blue Gold",
        "classes set 7B week1 food",
        "lists fix week1 numbta numbat",
        "lists add week2.csv",
    ] {
        teacher.run(line).ok();
    }
    exchange(&machines);
    // Both words are dealt, in either order. The last letters lose `numbat`, and are never reached in `quokka`.
    for _ in 0..2 {
        desk.run("hangman Red --homework").typing("q u o k a z x y").ok();
        desk.run("hangman Red --theme food --seed 1").typing("resign").ok();
    }
    desk.run("hangman Red --level easy").typing("resign").ok();
    exchange(&machines);
    machines
}

/// Syncs twice round, and unlocks nothing.
pub fn exchange<const N: usize>(machines: &Machines<N>) {
    for machine in (0..N).chain(0..N) {
        machines.command(machine).ok();
    }
}

fn code(teacher: &Home) -> String {
    teacher.run("teacher").ok().trim().to_owned()
}

fn holds(home: &Home, text: &str) -> bool {
    let has_text = |bytes: Vec<u8>| {
        let plain = std::io::read_to_string(flate2::read::GzDecoder::new(&*bytes));
        plain.unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned()).contains(text)
    };
    home.files().iter().any(|name| has_text(home.read(name)))
}

#[test]
fn the_first_class_shows_a_code_once_and_it_stays_on_the_teachers_machine() {
    let machines = Machines::<2>::new();
    let [teacher, desk] = &machines.homes;
    teacher.run("teacher").fails(1, &["no code yet"]);
    let (first, second) =
        (teacher.run("classes add 7B Red").ok(), teacher.run("classes add 8C").ok());
    let code = code(teacher);
    assert!(code.split(' ').count() == 6 && first.contains(&code) && !second.contains(&code));
    exchange(&machines);
    desk.run("teacher").fails(1, &[REFUSAL]);
    assert!(holds(teacher, &code) && !holds(desk, &code) && !holds(&machines.folder, &code));
    teacher.run("db backup").arg(machines.folder.path("mine.bak")).fails(1, &["code"]);
    desk.run("teacher --unlock").arg(&code).fails(2, &[]);
}

#[test]
fn the_code_unlocks_a_second_machine_and_locks_it_again() {
    let machines = school();
    let [teacher, desk, _] = &machines.homes;
    let (code, as_a_pupil) = (code(teacher), (desk.history(), desk.stats()));
    for wrong in ["", "one two three four five six\n", &code[..code.rfind(' ').unwrap()]] {
        desk.run("teacher --unlock").input(wrong).fails(1, &["no class here has that code"]);
    }
    desk.run("teacher --unlock")
        .input(format!(" {}\r\n", code.to_uppercase().replace(' ', "-")))
        .ok();
    for report in ["progress --class 7B", "export", "stats"] {
        assert_eq!(desk.run(report).json(), teacher.run(report).json());
    }
    desk.run("classes drop 7B Gold").ok();
    desk.run("teacher --lock").input("another code").fails(1, &["not this machine's code"]);
    desk.run("teacher --lock").input(&code).ok();
    desk.run("progress").fails(1, &[REFUSAL]);
    assert_eq!((desk.history(), desk.stats()), as_a_pupil);
    assert!(!holds(desk, &code));
    desk.run("db check").ok();
    exchange(&machines);
    assert_eq!(teacher.run("classes").json()[0]["pupils"], desk.run("classes").json()[0]["pupils"]);
    assert!(!teacher.run("classes").ok().contains("Gold"));
}

#[test]
fn a_backup_carries_the_code_and_a_pupils_carries_none() {
    let machines = school();
    let [teacher, desk, _] = &machines.homes;
    for (home, status) in [(teacher, 0), (desk, 1)] {
        home.run("db backup copy.bak").ok();
        assert_eq!(home.run("progress --db copy.bak").end().status, Some(status));
        home.run("import copy.bak --db new.db").ok();
        assert_eq!(home.run("progress --db new.db").end().status, Some(status));
    }
}

#[test]
fn a_teachers_list_is_dealt_only_to_those_for_whom_it_is_set() {
    let machines = school();
    let [teacher, desk, _] = &machines.homes;
    desk.run("hangman Guest --list week1").fails(1, &["not set for Guest", REFUSAL]);
    desk.run("hangman Red Guest --list week1").fails(1, &["not set for Guest"]);
    desk.run("hangman Red --list week2").fails(1, &["not set for Red"]);
    desk.run("hangman Blue --list week1 --practice").fails(1, &["no word"]);
    let played = desk.run("hangman Blue --list week1").typing("resign").ok();
    let had = labelled(&played, "Clue:")[0];
    let practised =
        desk.run("hangman Blue --list week1 --practice").typing(&"resign y ".repeat(6)).ok();
    assert!(labelled(&practised, "Clue:").iter().all(|clue| *clue == had), "{practised}");

    // A file of that name would make marks, so it must be the very list.
    desk.write("week1.txt", "quokka");
    desk.run("hangman Gold --words week1.txt").fails(1, &["another name"]);
    desk.write("week1.txt", "quokka\nnumbat");
    desk.run("hangman Gold --words week1.txt").typing("resign").ok();
    exchange(&machines);
    assert_eq!(teacher.run("history --player Gold").rows().len(), 1);
}

#[test]
fn anyone_plays_the_built_in_words_and_their_own_lists_at_a_desk() {
    let machines = school();
    let [_, desk, other] = &machines.homes;
    assert_eq!(column(&other.history(), "list"), json!(["easy"]));
    desk.run("lists add cat.txt").ok();
    desk.run("hangman Blue --list cat").typing("c a t").ok();
    desk.run("hangman Guest --theme food").typing("resign").ok();
    desk.run("players rename Guest Visitor").ok();
    desk.run("undo").ok();
    exchange(&machines);
    assert_eq!(column(&other.history(), "list"), json!(["theme:food", "file:cat", "easy"]));
    let view = "SELECT count(*) FROM results JOIN finished_games USING (number)";
    let db = rusqlite::Connection::open(other.db()).unwrap();
    assert_eq!(db.query_row(view, [], |row| row.get(0)), Ok(3));
}

#[test]
fn paused_homework_goes_on_by_its_number_and_is_listed_nowhere() {
    let machines = school();
    let desk = &machines.homes[2];
    let paused = desk.run("hangman Blue --homework").typing("a").ok();
    let number = labelled(&paused, "Paused. To go on: wordplay resume")[0];
    assert_eq!(desk.history().len(), 1);
    desk.run("resume").fails(1, &["no unfinished game", "--homework"]);
    assert_has(&desk.run("resume").arg(number).typing("resign").ok(), &["The word was"]);
}

#[test]
fn two_teachers_share_a_folder_and_each_runs_their_own_classes() {
    let machines = school();
    let [first, desk, second] = &machines.homes;
    second.run("classes add 9A Red").fails(1, &["Red is a teacher's pupil", REFUSAL]);
    for line in [
        "classes add 9A Teal Rose",
        "lists add cat.txt",
        "classes set 9A cat",
        "players remove Rose -y",
    ] {
        second.run(line).ok();
    }
    first.run("players remove Gold -y").ok();
    exchange(&machines);
    desk.run("hangman Teal --homework").typing("c a t").ok();
    exchange(&machines);
    assert_ne!(code(first), code(second));
    for (teacher, own, other, list, pupil) in
        [(first, "7B", "9A", "cat", "Teal"), (second, "9A", "7B", "week1", "Red")]
    {
        assert!(
            teacher.run("progress --class").arg(own).json()[0]["players"]
                .as_array()
                .unwrap()
                .iter()
                .any(|row| row["seen"] != 0)
        );
        assert!(!teacher.run("progress").json().to_string().contains(list));
        for line in [
            format!("progress --class {other}"),
            format!("progress --list {list}"),
            format!("classes set {own} {list}"),
            format!("classes remove {other}"),
            format!("players rename {pupil} Other"),
        ] {
            teacher.run(&line).fails(1, &[REFUSAL]);
        }
    }
    let erased = second.run("erase -y").ok();
    assert!(erased.contains("Rose") && !erased.contains("Gold"), "{erased}");
    assert_has(&machines.command(0).ok(), &["`wordplay erase` is waiting"]);
}

#[test]
fn a_pupils_machine_erases_at_its_next_sync() {
    let machines = school();
    let [teacher, desk, _] = &machines.homes;
    teacher.run("players rename Red Zelda").ok();
    exchange(&machines);
    desk.write("games.db.2026-03-01-version-3-1.bak", "Zelda");
    teacher.run("players remove Zelda -y").ok();
    teacher.run("erase -y").ok();
    machines.command(1).arg("--dry-run").ok();
    assert!(holds(desk, "Zelda") && desk.backups().len() == 1);
    assert_has(&machines.command(1).ok(), &["erased here too"]);
    assert!(!holds(desk, "Zelda") && !holds(&machines.folder, "Zelda"));
    desk.run("db check").ok();
}

#[test]
fn a_database_that_never_received_the_class_cannot_change_it_either() {
    let machines = school();
    let (teacher, stranger) = (&machines.homes[0], Home::new());
    let before = (teacher.run("progress --class 7B").json(), teacher.run("classes").json());
    stranger.write("week1.txt", "easy");
    for line in [
        "lists add week1.txt",
        "classes add 7B Red Blue",
        "classes set 7B week1",
        "players remove Red -y",
        "classes remove 7B",
    ] {
        stranger.run(line).ok();
    }
    stranger.run("sync").arg(machines.folder.path("")).ok();
    assert_has(&machines.command(0).ok(), &["lacked its teacher's code"]);
    assert_eq!((teacher.run("progress --class 7B").json(), teacher.run("classes").json()), before);
    stranger.run("progress").fails(1, &[REFUSAL]);
}

#[test]
fn last_years_work_stays_private() {
    let machines = school();
    let [teacher, desk, _] = &machines.homes;
    teacher.run("classes unset 7B food").ok();
    teacher.run("classes remove 7B").ok();
    machines.command(0).ok();
    let news = machines.command(1).ok();
    assert!(news.contains("7B was removed") && !news.contains("undo"), "{news}");
    exchange(&machines);
    assert!(!json!(desk.history()).to_string().contains("week1"));
    desk.run("players remove Red -y").fails(1, &[REFUSAL]);
    desk.run("undo").arg(number_of(desk, "7B was removed")).fails(1, &[REFUSAL]);
}

#[test]
fn the_upgrade_makes_the_right_machine_the_teachers_even_if_a_pupil_claims_first() {
    let machines = schema_3_machines();
    let [teacher, desk, other] = &machines.homes;
    // Even before the file is upgraded.
    teacher.run("progress --class 7B").ok();
    desk.run("progress --class 7B").fails(1, &[REFUSAL, "--claim"]);
    desk.run("teacher --claim").ok();
    desk.run("progress --class 7B").ok();
    machines.command(1).ok();
    let code = code(teacher);
    exchange(&machines);
    assert_eq!(self::code(teacher), code);
    crate::released::assert_reports_are(teacher, "schema-3-machines.json");
    for pupils in [desk, other] {
        pupils.run("teacher").fails(1, &[REFUSAL]);
        pupils.run("teacher --claim").fails(1, &["no class is waiting"]);
    }
}

#[test]
fn a_database_that_never_synced_keeps_its_classes_and_the_first_claim_holds() {
    Home::with_fixture("schema-3.db").run("teacher").ok();
    let machines =
        Machines { homes: [Home::new(), Home::new()], folder: crate::released::schema_3_folder() };
    exchange(&machines);
    for home in &machines.homes {
        assert_has(&home.run("teacher --claim").ok(), &["7B", &code(home)]);
    }
    exchange(&machines);
    machines.homes[0].run("progress --class 7B").ok();
    machines.homes[1].run("progress --class 7B").fails(1, &[REFUSAL]);
}

#[test]
fn a_pupils_machine_stays_one_when_its_class_moves_up_or_ends() {
    let machines = school();
    let [teacher, desk, _] = &machines.homes;
    for change in ["classes rename 7B 8B", "classes remove 8B"] {
        teacher.run(change).ok();
        exchange(&machines);
        desk.run("progress").fails(1, &[REFUSAL]);
        desk.run("erase --yes").fails(1, &[REFUSAL]);
    }
}
