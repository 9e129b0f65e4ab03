//! The menu and the games sync by themselves, in a terminal.

use std::fs;

use crate::classroom::{exchange, school};
use crate::harness::{Home, assert_has, wait_until};
use crate::pty::{AGAIN, DOWN, ESC, Pty};
use crate::sync::{Machines, names, play};

/// A share that hangs. While the file `hang-NAME` exists, that call does not return for a path in
/// `$SHARE`, and it makes the file `hanging` to say so.
const HANGING: &str = r#"
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void hang(const char *path, const char *gate) {
    if (strncmp(path, getenv("SHARE"), strlen(getenv("SHARE"))) || access(gate, F_OK)) return;
    close(creat("hanging", 0600));
    while (!access(gate, F_OK)) usleep(2000);
}
void *opendir(const char *path) {
    hang(path, "hang-opendir");
    return ((void *(*)(const char *))dlsym(RTLD_NEXT, "opendir"))(path);
}
int rename(const char *from, const char *to) {
    hang(to, "hang-rename");
    return ((int (*)(const char *, const char *))dlsym(RTLD_NEXT, "rename"))(from, to);
}"#;

/// Two machines that both have Red's game and Blue's.
fn family() -> Machines<2> {
    let machines = Machines::new();
    play(&machines.homes[0], "Red");
    play(&machines.homes[1], "Blue");
    exchange(&machines);
    machines
}

fn on_a_hanging_share<const N: usize>(
    machines: &Machines<N>,
    machine: usize,
    call: &str,
    line: &str,
) -> Pty {
    let (home, share) =
        (&machines.homes[machine], machines.folder.path("").canonicalize().unwrap());
    home.compile_preload("hanging", HANGING);
    home.write(&format!("hang-{call}"), "");
    let variables = [("LD_PRELOAD", "./hanging.so"), ("SHARE", share.to_str().unwrap())];
    Pty::sized(home, line, (80, 24), &variables)
}

fn wait_for_the_hang(home: &Home) {
    wait_until("a call that hangs", || home.path("hanging").exists());
}

fn release(home: &Home, call: &str) {
    fs::remove_file(home.path(&format!("hang-{call}"))).unwrap();
}

/// Syncs the machine until its players' names are these.
fn wait_for_games(machines: &Machines<2>, machine: usize, expected: &[&str]) {
    wait_until(&format!("the games of {expected:?}"), || {
        machines.command(machine).ok();
        let mut found = names(&machines.homes[machine]);
        found.sort();
        found == expected
    });
}

/// The screen as one line, since a notice wraps.
fn words(pty: &Pty) -> String {
    Vec::from_iter(pty.screen().split_whitespace()).join(" ")
}

#[test]
fn a_game_is_published_while_its_ending_is_on_show() {
    let machines = family();
    let mut pty = Pty::new(&machines.homes[0], "hangman Red --words cat.txt");
    pty.playing().press("cat").ending();
    wait_for_games(&machines, 1, &["Blue", "Red", "Red"]);

    play(&machines.homes[1], "Gold");
    machines.command(1).ok();
    pty.press(AGAIN).playing().press("cat").ending();
    wait_until("Gold's game", || names(&machines.homes[0]).contains(&"Gold".to_owned()));
}

#[test]
fn a_round_of_ghost_is_published_once_it_cannot_be_taken_back() {
    let machines = family();
    play(&machines.homes[0], "Gold");
    let mut pty = Pty::new(&machines.homes[0], "ghost Red Blue --words cat.txt --plain");
    // The opening sync must be over, or it would send the round.
    wait_for_games(&machines, 1, &["Blue", "Gold", "Red"]);
    pty.press("c\ra\rt\r").asked("Play again?");
    assert_has(&machines.command(1).ok(), &["nothing new"]);
    pty.press("n\r").ends_well();
    assert_has(&machines.command(1).ok(), &["Received 1 game"]);
}

#[test]
fn a_change_is_published_at_once_and_a_removal_that_arrives_is_named() {
    let machines = family();
    let [first, second] = &machines.homes;
    first.run("players remove Blue --yes").ok();
    let mut pty = Pty::new(first, "");
    pty.page("Synced ");
    let mut other = Pty::new(second, "");
    other.page("Synced ");
    assert_has(&words(&other), &["From ", "Blue", "To undo: \"Players and settings\""]);
    assert!(!other.screen().contains("wordplay undo"));
    other.press("oc\r").see("Undo this?").press("y");
    wait_for_games(&machines, 0, &["Blue", "Red"]);
}

#[test]
fn an_erase_reaches_the_folder_and_waits_on_the_other_machine() {
    let machines = family();
    let [first, second] = &machines.homes;
    first.run("players remove Blue --yes").ok();
    // The removal is still being published when it is erased.
    let mut pty = on_a_hanging_share(&machines, 0, "rename", "");
    wait_for_the_hang(first);
    pty.press("oce").page("Erase it for good").press("y").page("Recent changes");
    release(first, "rename");
    wait_until("a folder without Blue", || {
        machines.folder.files().iter().all(|name| {
            let bytes = fs::read(machines.folder.path(name)).unwrap_or_default();
            let text = std::io::read_to_string(flate2::read::GzDecoder::new(&*bytes));
            text.is_ok_and(|text| !text.contains("Blue"))
        })
    });
    let mut other = Pty::new(second, "");
    other.page("Another machine has erased").press("oce").page("Erase it for good").press("y");
    other.page("Recent changes").press("qq").page("Ghost puzzles");
    other.wait_for("no notice", |pty| !pty.screen().contains("Another machine has erased"));
}

#[test]
fn a_pupil_sees_the_mornings_register_and_homework_without_a_key() {
    let machines = school();
    let [teacher, desk, _] = &machines.homes;
    for line in ["classes add 1A Bea", "lists add cat.txt", "classes set 7B cat"] {
        teacher.run(line).ok();
    }
    machines.command(0).ok();
    let mut pty = on_a_hanging_share(&machines, 1, "opendir", "");
    pty.page("Who is playing?").press("b").page("b▏").see("▶ Blue");
    assert!(!pty.screen().contains("Bea"));
    release(desk, "opendir");
    pty.page("Bea").press("\r").page("playing as Blue").see("cat: 1 word");
}

#[test]
fn the_home_screen_redraws_itself_and_keeps_its_selection() {
    let machines = family();
    let [first, second] = &machines.homes;
    for line in ["classes add 7B Blue", "classes set 7B food"] {
        first.run(line).ok();
    }
    machines.command(0).ok();
    let mut pty = on_a_hanging_share(&machines, 1, "opendir", "");
    pty.page("Syncing…").see("playing as Blue").press(DOWN).page("▶ 2");
    release(second, "opendir");
    pty.page("Homework").page("Synced ");
    assert!(pty.screen().contains("▶ 2") && !pty.screen().contains("playing as"));
}

#[test]
fn pipes_and_practice_never_sync_and_line_mode_does() {
    let machines = family();
    let [first, second] = &machines.homes;
    play(second, "Gold");
    machines.command(1).ok();
    let files = machines.folder.files();
    play(first, "Red");
    first.run("ghost Red Blue").typing("resign").ok();
    Pty::new(first, "hangman --practice").playing().press("\x04").ends_well();
    assert_eq!(machines.folder.files(), files);
    assert!(!names(first).contains(&"Gold".to_owned()));

    let mut pty = Pty::sized(first, "--plain", (80, 60), &[]);
    pty.asked("Your choice:").wait_for("the time", |pty| {
        pty.screen().contains("Synced ")
            || pty.press("o\rq\r").settled().screen().contains("Synced ")
    });
    assert!(names(first).contains(&"Gold".to_owned()));
    assert_has(&machines.command(1).ok(), &["Received 2 games"]);
}

#[test]
fn a_missing_folder_is_said_and_the_games_go_once_it_is_back() {
    let home = Home::new();
    fs::create_dir(home.path("stick")).unwrap();
    home.run("sync stick").ok();
    fs::rename(home.path("stick"), home.path("pocket")).unwrap();
    let mut game = Pty::new(&home, "hangman Red --words cat.txt");
    game.playing().press("cat").ending();
    assert!(!game.written().contains("sync"));
    game.press("\x04").ends_well().see("Could not sync");

    let mut pty = Pty::new(&home, "");
    pty.page("Not synced");
    assert_has(&words(&pty), &["Could not sync", "stick", "Plug it in"]);
    fs::rename(home.path("pocket"), home.path("stick")).unwrap();
    pty.press("oy").page("Sync now").press("s").page("Synced ");
    assert_has(&Home::new().run("sync").arg(home.path("stick")).ok(), &["Received 1 game"]);
}

#[test]
fn a_hung_folder_stops_no_move_no_leaving_and_no_signal() {
    for call in ["opendir", "rename"] {
        let machines = family();
        let home = &machines.homes[0];
        play(home, "Red");
        let mut pty = on_a_hanging_share(&machines, 0, call, "hangman Red --words cat.txt");
        wait_for_the_hang(home);
        pty.playing().press("cat").ending().press("\x04").ends_well().see("has not finished");
        assert!(!home.path("games.db-journal").exists());

        for line in ["", "--plain"] {
            fs::remove_file(home.path("hanging")).unwrap();
            let mut pty = on_a_hanging_share(&machines, 0, call, line);
            wait_for_the_hang(home);
            pty.see("Ghost puzzles").signal("TERM");
            pty.wait_for("the end", Pty::has_ended);
        }
        machines.command(0).ok();
        wait_for_games(&machines, 1, &["Blue", "Red", "Red", "Red"]);
        assert!(machines.folder.files().iter().all(|name| name.ends_with(".wordplay")));
    }
}

#[test]
fn a_folder_that_hangs_is_said_and_can_be_turned_off_for_good() {
    let machines = family();
    let home = &machines.homes[0];
    let mut pty = on_a_hanging_share(&machines, 0, "opendir", "");
    pty.page("Still syncing").press("oyx").page("Syncing is off");
    release(home, "opendir");
    pty.press("\x04").ends_well();
    home.run("sync").fails(2, &["name the shared folder"]);
}

#[test]
fn off_forgets_the_folder_and_loses_nothing() {
    let machines = family();
    let home = &machines.homes[0];
    assert_has(&home.run("sync --off").ok(), &["No longer syncing"]);
    assert_has(&home.run("sync --off").ok(), &["off already"]);
    home.run("sync --off stick").fails(2, &["--off"]);
    play(home, "Red");
    let before = (home.read("games.db"), machines.folder.files());
    let mut pty = Pty::new(home, "");
    pty.page("Ghost puzzles").press("oy").page("Choose").press("\x04").ends_well();
    assert!(!pty.written().contains("Synced"));
    assert!(before == (home.read("games.db"), machines.folder.files()));

    machines.command(0).ok();
    wait_for_games(&machines, 1, &["Blue", "Red", "Red"]);
    let empty = Home::empty();
    empty.run("sync --off").ok();
    assert!(empty.files().is_empty());
}

#[test]
fn the_menu_makes_a_folder_and_a_pupils_machine_goes_from_it_to_the_homework() {
    let [teacher, desk] = [Home::new(), Home::new()];
    for line in ["classes add 7B Red Blue", "lists add cat.txt", "classes set 7B cat"] {
        teacher.run(line).ok();
    }
    let mut pty = Pty::new(&teacher, "");
    pty.page("Ghost puzzles").press("oyc").page("Which folder?");
    pty.press("n").see("name:").press("our class\r").page("Synced ").see("our class");

    let mut pupil = Pty::new(&desk, "");
    pupil.page("Ghost puzzles").press("oyct").see("drag").press("nowhere\r");
    pupil.page("There is no folder").press("t").see("drag");
    pupil.press(&format!("'{}'\r", teacher.path("our class").display()));
    pupil.page("Who is playing?").press("r\r").page("playing as Red").see("1 word left");
    pupil.press("h").playing().press("cat").see("all done");
    wait_until("the mark", || {
        teacher.run("sync").ok();
        names(&teacher) == ["Red"]
    });

    let mut next = Pty::new(&desk, "");
    next.page("Who is playing?").press(ESC).page("Synced ").press("oy").page("Sync now");
    assert!(!next.screen().contains("Choose") && !next.screen().contains("Turn off"));
    desk.run("sync --off").ok();
    Pty::new(&desk, "").page("Who is playing?").press(ESC).page("No shared folder");
}

#[test]
fn the_folder_picker_goes_in_and_out_of_folders_and_offers_each_choice_once() {
    let home = Home::new();
    for number in 1..=12 {
        std::fs::create_dir_all(home.path(&format!("shares/room{number}"))).unwrap();
    }
    let mut pty = Pty::new(&home, "");
    pty.page("Ghost puzzles").press("oyc").page("shares/");
    let screen = pty.screen();
    assert_eq!(screen.to_lowercase().matches("use this").count(), 1);
    let line = screen.lines().find(|line| line.contains("shares/")).unwrap();
    let digit = line.chars().find(char::is_ascii_digit).unwrap();
    pty.press(&digit.to_string()).page("room12/").press("\r").page("Use this folder, room1");
    // The eleventh folder has no digit.
    pty.press("b").page("room12/").press(&"j".repeat(10)).press("\r");
    pty.page("Use this folder, room11").press("s").page("Synced ").see("room11");
}
