//! Databases that are foreign, damaged, read-only or out of room; checks and backups.

use std::fs;

use crate::harness::{BINARY, Home, assert_has};
use crate::history_maker::HistoryMaker;
use crate::records::{NAMES, hangman};

fn played(games: usize) -> Home {
    Home::with_games(&HistoryMaker::new(1, &NAMES).take(games).collect::<Vec<_>>())
}

#[track_caller]
fn assert_refused_untouched(home: &Home, cause: &str) {
    let before = (home.read("games.db"), home.files());
    for line in [
        "hangman",
        "ghost A B",
        "stats",
        "history",
        "export",
        "import -",
        "db check --repair",
        "players rename A B",
    ] {
        home.run(line).fails(1, &["games.db", cause]);
    }
    home.run("--help").ok();
    home.run("--version").ok();
    assert!(before == (home.read("games.db"), home.files()));
}

#[test]
fn a_newer_releases_database_is_refused() {
    let home = played(3);
    home.sql("PRAGMA user_version = 99");
    assert_refused_untouched(&home, "newer release");
}

#[test]
fn another_programs_database_is_refused() {
    for sql in [
        "CREATE TABLE notes (text)",
        "PRAGMA application_id = 7",
        "PRAGMA journal_mode = WAL; CREATE TABLE games (x); PRAGMA user_version = 1",
    ] {
        let home = Home::new();
        home.sql(sql);
        assert_refused_untouched(&home, "another program");
    }
}

#[test]
fn a_file_that_is_no_database_is_refused() {
    let home = Home::new();
    for length in [1, 100, 5000] {
        home.write("games.db", "x".repeat(length));
        assert_refused_untouched(&home, "not a database");
    }
    home.run("hangman --db .").fails(1, &["folder"]);
    home.run("hangman --db cat.txt/games.db").fails(1, &["cat.txt/games.db"]);
}

#[test]
fn a_damaged_file_is_named_as_such() {
    let home = played(500);
    let mut bytes = home.read("games.db");
    home.write("games.db", &bytes[..bytes.len() / 2]);
    assert_refused_untouched(&home, "damaged");

    let middle = bytes.len() / 8192 * 4096;
    bytes[middle..middle + 8192].fill(0xab);
    home.write("games.db", &bytes);
    home.run("db check --repair").fails(1, &["damaged", "backup"]);
    assert!(home.read("games.db") == bytes);
}

#[test]
fn check_finds_wrong_figures_and_repair_rebuilds_them() {
    let home = played(50);
    let before = (home.stats(), home.run("history --player Red").rows());
    let changes = [
        "UPDATE standings SET won = won + 1",
        "UPDATE standings SET mu = 1",
        "UPDATE standings SET played = -1",
        "DELETE FROM revisions",
        "DELETE FROM lists_played",
        "DELETE FROM player_games WHERE number > 40",
        "INSERT INTO player_games VALUES (1, 1, 1)",
    ];
    for change in changes {
        home.sql(change);
        home.run("db check").fails(1, &["--repair"]);
        home.run("db check --repair").ok();
        home.run("db check").ok();
        assert_eq!((home.stats(), home.run("history --player Red").rows()), before);
    }
    home.sql("UPDATE games SET moves = 'zz' WHERE number = 7");
    home.run("db check").fails(1, &["game 7"]);
}

#[test]
fn a_tampered_row_neither_crashes_nor_reaches_the_terminal() {
    let home = Home::with_games(&[hangman(1, "Red", true)]);
    home.sql("UPDATE games SET seats = replace(seats, ',1]', ',4000000000]')");
    assert_has(&home.run("stats --player Red").ok(), &["4000000000"]);
    home.sql("UPDATE games SET word = char(27) || '[2J'");
    home.run("history --color always").fails(1, &["damaged"]);
}

#[test]
fn a_backup_replaces_only_an_older_backup() {
    let home = played(3);
    home.run("db backup copy.db").ok();
    home.import(&[hangman(1, "Red", true)]).ok();
    home.run("db backup copy.db").ok();
    assert_eq!(home.run("export --db copy.db").rows(), home.export());
    home.run("db backup games.db").fails(1, &["the database itself"]);
    let (in_use, foreign) = (played(1), Home::new());
    foreign.sql("CREATE TABLE notes (text)");
    for target in [home.path("cat.txt"), in_use.db(), foreign.db()] {
        home.run("db backup").arg(target).fails(1, &["is no backup"]);
    }
    home.run("db backup nowhere/copy.db").fails(1, &["nowhere/copy.db", "folder"]);
    assert_eq!(home.files(), ["cat.txt", "copy.db", "games.db", "ghost.txt"]);
}

#[test]
fn a_network_folder_can_do_without_wal() {
    let home = played(3);
    let mut game = home.run("hangman --words cat.txt").env("WORDPLAY_JOURNAL", "delete").start();
    game.send("c").expect("c__");
    assert_eq!(home.history().len(), 4);
    assert_eq!(home.files(), ["cat.txt", "games.db", "ghost.txt"]);
    game.end();
    home.run("hangman").env("WORDPLAY_JOURNAL", "fast").fails(2, &["WORDPLAY_JOURNAL"]);
}

#[cfg(unix)]
#[test]
fn a_read_only_copy_can_be_read_but_not_played_on() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let home = played(20);
    let (stats, bytes) = (home.stats(), home.read("games.db"));
    // Root may write anywhere, so it runs a copy of the binary as nobody.
    home.run_program("/bin/cp", "").arg(BINARY).arg("wordplay").ok();
    let is_root = fs::metadata(home.db()).unwrap().uid() == 0;
    let run = |line: &str| {
        let mut run = home.run_program(home.path("wordplay"), line);
        if is_root {
            run.command.uid(65534).gid(65534);
        }
        run
    };
    let files = home.files();
    for (file_mode, folder_mode) in [(0o444, 0o555), (0o666, 0o555), (0o444, 0o777)] {
        fs::set_permissions(home.db(), PermissionsExt::from_mode(file_mode)).unwrap();
        fs::set_permissions(home.path(""), PermissionsExt::from_mode(folder_mode)).unwrap();
        assert_eq!(run("stats").json(), stats);
        run("hangman").fails(1, &["games.db", "read-only"]);
        assert_eq!(home.files(), files);
    }
    assert!(home.read("games.db") == bytes);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_harms_nothing() {
    let home = played(1000);
    home.write("old.csv", "old");
    // No file may grow past 64 blocks of 512 bytes.
    let cramped = |line: &str| {
        home.run_program("/bin/sh", "-c")
            .arg(format!("ulimit -f 64; exec \"$0\" {line}"))
            .arg(BINARY)
    };
    let ended = cramped("hangman --words cat.txt").typing(&"c a t y ".repeat(20)).end();
    assert_eq!(ended.status, Some(1));
    assert_has(&ended.err, &["not saved", "disk"]);
    cramped("export --output old.csv").fails(1, &["old.csv"]);
    cramped("db backup copy.db").fails(1, &["copy.db"]);
    let starved =
        home.run_program("/bin/sh", "-c").arg("ulimit -f 0; exec \"$0\" stats --format json");
    assert_eq!(starved.arg(BINARY).ok(), home.run("stats --format json").ok());
    assert_eq!(home.export().len(), 1000 + ended.out.matches("You won").count());
    home.run("db check").ok();
    assert_eq!(
        (home.read("old.csv"), home.files()),
        (b"old".into(), ["cat.txt", "games.db", "ghost.txt", "old.csv"].map(String::from).into())
    );
}

#[cfg(unix)]
#[test]
fn a_private_database_gets_a_private_backup() {
    use std::os::unix::fs::PermissionsExt;

    let home = played(1);
    fs::set_permissions(home.db(), PermissionsExt::from_mode(0o600)).unwrap();
    home.run("db backup copy.db").ok();
    assert_eq!(fs::metadata(home.path("copy.db")).unwrap().permissions().mode() & 0o777, 0o600);
}
