//! The shared folder: its files, and what may be wrong with them.

use std::fs;

use crate::harness::{Home, assert_has, wait_until};
use crate::history_maker::HistoryMaker;
use crate::records::{NAMES, hangman};
use crate::sync::{Machines, names, play};

/// Each file's name, content and time.
fn contents(folder: &Home) -> Vec<(String, Vec<u8>, std::time::SystemTime)> {
    let entry = |name: String| {
        (
            name.clone(),
            folder.read(&name),
            folder.path(&name).metadata().unwrap().modified().unwrap(),
        )
    };
    folder.files().into_iter().map(entry).collect()
}

#[test]
fn the_folder_is_remembered_and_a_missing_one_is_an_error() {
    let home = Home::new();
    home.run("sync").fails(2, &["name the shared folder"]);
    home.run("sync stick").fails(1, &["cannot open the folder", "stick"]);
    assert!(!home.path("stick").exists() && !home.db().exists());
    fs::create_dir(home.path("stick")).unwrap();
    home.run("sync stick --dry-run").ok();
    assert!(!home.db().exists() && fs::read_dir(home.path("stick")).unwrap().count() == 0);
    home.run("sync stick").ok();
    assert_has(&home.run("sync").ok(), &["stick", "is up to date"]);

    fs::remove_dir_all(home.path("stick")).unwrap();
    home.run("sync").fails(1, &["cannot open the folder"]);
    fs::create_dir(home.path("stick")).unwrap();
    home.run("sync").fails(1, &["no longer has any machine's file"]);
    assert_eq!(fs::read_dir(home.path("stick")).unwrap().count(), 0);
}

#[test]
fn a_machine_writes_only_its_own_file_and_only_with_news() {
    let machines = Machines::<2>::new();
    play(&machines.homes[0], "Red");
    machines.settle();
    let before = contents(&machines.folder);
    machines.settle();
    assert!(contents(&machines.folder) == before);
    play(&machines.homes[1], "Blue");
    let said = machines.sync(1);
    for (before, after) in before.iter().zip(contents(&machines.folder)) {
        assert_eq!(*before != after, said.contains(&after.0));
    }
}

fn endless_view(table: &str, column: &str) -> String {
    format!(
        "DROP TABLE {table}; CREATE VIEW {table} AS WITH RECURSIVE c (n) AS
         (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT n AS {column} FROM c WHERE n < 0"
    )
}

#[test]
fn a_bad_file_is_skipped_with_a_notice_and_the_rest_go_on() {
    let games: Vec<_> = HistoryMaker::new(3, &NAMES).take(300).collect();
    let source = Home::with_games(&games);
    source.run("lists add cat.txt").ok();
    source.run("players rename Red Ruby").ok();
    let sound = source.read("games.db");
    let changed = |sql: &str| {
        let copy = Home::new();
        copy.write("games.db", &sound);
        copy.sql(sql);
        copy.read("games.db")
    };
    let mut holed = sound.clone();
    holed[sound.len() / 2..][..16_384].fill(0);
    let cases = [
        (Vec::new(), "it is empty"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (holed, "damaged"),
        (b"a letter to the school\n".repeat(99), "not a database"),
        (changed("PRAGMA application_id = 7"), "another program"),
        (changed("PRAGMA user_version = 99"), "upgrade wordplay"),
        (changed("UPDATE setups SET rules = '{\"new\":1}'"), "upgrade wordplay"),
        (changed("INSERT INTO mends VALUES (1, '{\"kind\":\"new\"}')"), "upgrade wordplay"),
        (changed("UPDATE games SET moves = moves || 'qq' WHERE number = 299"), "game 0"),
        (changed("UPDATE games SET finished_at = 'soon' WHERE number = 9"), "not as it was saved"),
        (changed("UPDATE games SET id = x'00' WHERE number = 9"), "damaged"),
        (changed("UPDATE setups SET list = ''"), "not as it was saved"),
        (changed("INSERT INTO removed_games VALUES (x'00')"), "damaged"),
        (changed("UPDATE lists SET words = -1"), "damaged"),
        (changed("UPDATE lists SET words = 2"), "a saved list is unreadable"),
        (changed("UPDATE lists SET saved_by = 7"), "a saved list is unreadable"),
        (changed("UPDATE lists SET saved_at = 9223372036854775807"), "a saved list is unreadable"),
        (changed("UPDATE mends SET at = 9223372036854775807"), "time is unreadable"),
        (changed("DELETE FROM settings"), "damaged"),
        (changed(&endless_view("removed_games", "id")), "not as wordplay made it"),
        (changed(&endless_view("settings", "revision")), "not as wordplay made it"),
        (changed("ALTER TABLE games ADD slow AS (length(word))"), "not as wordplay made it"),
        (changed("UPDATE games SET origins = '[]' WHERE number = 9"), "not as it was saved"),
        (changed("UPDATE lists SET clues = 'cat' || char(9, 27, 10)"), "not as it was saved"),
        (
            changed("UPDATE players SET name = char(27) || '[2J' WHERE name = 'Blue'"),
            "control characters",
        ),
    ];
    let machines = Machines::<2>::new();
    play(&machines.homes[0], "Gold");
    machines.sync(0);
    for (content, cause) in cases {
        machines.folder.write("a.wordplay", &content);
        let (said, notice) = machines.command(1).noticed();
        assert_has(&said, &["from 1 other file "]);
        assert_has(&notice, &["skipped a.wordplay", cause]);
        assert!(!notice.contains("--db") && machines.folder.read("a.wordplay") == content);
        assert_eq!(
            (names(&machines.homes[1]), machines.folder.files().len()),
            (vec!["Gold".into()], 3)
        );
        machines.homes[1].run("lists").ok();
    }
    machines.folder.write("a.wordplay", &sound);
    machines.folder.write("notes.txt", "");
    machines.folder.write(".stfolder", "");
    let (said, notice) = machines.command(1).noticed();
    assert_has(&(said + &notice), &["300 games", "skipped 1 file that no sync wrote", "notes.txt"]);
}

#[test]
fn a_machines_own_file_is_mended_if_damaged_and_left_alone_if_a_clone_writes_it() {
    let machines = Machines::<1>::new();
    let ([home], folder) = (&machines.homes, &machines.folder);
    play(home, "Red");
    machines.sync(0);
    let (own, clone) = (folder.files().remove(0), home.read("games.db"));
    folder.write(&own, "cut");
    assert_has(&machines.command(0).noticed().0, &[&own, "Sent"]);
    play(home, "Blue");
    machines.sync(0);

    // The same host, path and database, as on computers made from one disk image.
    let written = folder.read(&own);
    home.write("games.db", clone);
    play(home, "Gold");
    machines.sync(0);
    assert!(folder.files().len() == 2 && folder.read(&own) == written);
    assert_eq!(names(home), ["Red", "Blue", "Gold"]);
}

#[test]
fn a_kill_at_any_moment_loses_nothing_and_play_goes_on_meanwhile() {
    let machines = Machines::<2>::new();
    let [a, b] = &machines.homes;
    a.import(&HistoryMaker::new(3, &NAMES).take(4500).collect::<Vec<_>>()).ok();
    b.import(&[hangman(1, "Red", true)]).ok();
    a.run("players rename Red Ruby").ok();
    machines.sync(0);
    let count = |sql| {
        rusqlite::Connection::open(b.db())
            .unwrap()
            .query_row(sql, [], |row| row.get::<_, i64>(0))
            .unwrap()
    };
    let moments: [&dyn Fn() -> bool; 4] = [
        &|| true,
        &|| count("SELECT count(*) FROM mends") > 0,
        &|| count("SELECT count(*) FROM games") > 2000,
        &|| machines.folder.files().len() > 1,
    ];
    for has_come in moments {
        let mut sync = machines.command(1).spawn();
        play(b, "Mia");
        wait_until("the moment", has_come);
        sync.kill().unwrap();
        sync.wait().unwrap();
        b.run("db check").ok();
    }
    machines.settle();
    let whole = machines.folder.files().into_iter().filter(|name| name.ends_with(".wordplay"));
    assert_eq!((a.export().len(), whole.count()), (4505, 2));
}

#[test]
fn a_source_is_never_changed_and_its_own_sql_never_runs() {
    let (source, ours) = (Home::with_fixture("schema-2.db"), Home::new());
    source.sql(
        "CREATE TRIGGER stop BEFORE UPDATE ON lists BEGIN SELECT raise(ABORT, 'stop'); END;
         CREATE INDEX own ON games (length(word)); CREATE TABLE notes (text); ANALYZE",
    );
    // This leaves a commit in the log, as a kill does.
    let db = rusqlite::Connection::open(source.db()).unwrap();
    db.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    db.execute("UPDATE players SET name = 'BLUE' WHERE name = 'Blue'", []).unwrap();
    drop(db);
    for suffix in ["", "-wal"] {
        source.write(&format!("a.wordplay{suffix}"), source.read(&format!("games.db{suffix}")));
    }
    let before = contents(&source);
    ours.run("import --dry-run").arg(source.db()).ok();
    ours.run("sync --dry-run").arg(source.path("")).noticed();
    ours.run("import").arg(source.db()).ok();
    assert!(contents(&source) == before);
    assert!(names(&ours).contains(&"BLUE".to_owned()));
}

#[test]
fn a_file_that_icloud_has_not_downloaded_is_named() {
    let machines = Machines::<1>::new();
    machines.folder.write(".laptop-3fa29c01.wordplay.icloud", "bplist00");
    assert_has(&machines.command(0).noticed().1, &["laptop-3fa29c01.wordplay", "not downloaded"]);
}

#[test]
fn a_new_version_is_seen_even_if_its_size_and_time_are_the_old_ones() {
    let machines = Machines::<2>::new();
    play(&machines.homes[0], "Red");
    machines.sync(0);
    let (name, before, time) = contents(&machines.folder).remove(0);
    machines.sync(1);
    play(&machines.homes[0], "Red");
    machines.sync(0);
    let file = fs::File::options().write(true).open(machines.folder.path(&name)).unwrap();
    file.set_modified(time).unwrap();
    assert_eq!(machines.folder.read(&name).len(), before.len());
    assert_has(&machines.sync(1), &["Received 1 game"]);
}

#[test]
fn a_removed_players_words_are_gone_from_every_file_but_the_backups() {
    let machines = Machines::<2>::new();
    let [a, b] = &machines.homes;
    let has_word = |bytes: Vec<u8>| bytes.windows(9).any(|part| part == b"zugzwangs");
    // Each move rewrites the row, and a release before this one left the old bytes in place.
    a.run("hangman --ask --player Guest").typing("zugzwangs e t i z u g w a n s").ok();
    play(a, "Red");
    a.sql("CREATE TABLE stale AS SELECT word FROM games; DROP TABLE stale");
    machines.settle();
    assert!(has_word(a.read("games.db")) && has_word(b.read("games.db")));
    let shared = || contents(&machines.folder).into_iter().filter(|file| has_word(file.1.clone()));

    let said = a.run("players remove Guest -y").ok();
    assert_has(&said, &[&format!("still in {}", a.backups()[0])]);
    assert!(!has_word(a.read("games.db")) && has_word(a.read(&a.backups()[0])));
    assert_eq!(shared().count(), 1);
    machines.sync(1);
    assert!(!has_word(b.read("games.db")) && shared().count() == 0);
}
