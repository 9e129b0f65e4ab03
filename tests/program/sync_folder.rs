//! The shared folder: its files, and what may be wrong with them.

use std::fs;
use std::io::{Read, Write};

use sha2::{Digest, Sha256};

use crate::harness::{Home, assert_has, fixture, wait_until};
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

/// The bytes without their gzip, if they have any.
pub fn unpacked(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    let is_packed = flate2::read::GzDecoder::new(bytes).read_to_end(&mut plain).is_ok();
    if is_packed { plain } else { bytes.to_vec() }
}

fn packed(text: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

fn name_for(content: &[u8]) -> String {
    let hash: String =
        Sha256::digest(content)[..16].iter().map(|byte| format!("{byte:02x}")).collect();
    hash + ".wordplay"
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

fn endless_view(table: &str, column: &str) -> String {
    format!(
        "DROP TABLE {table}; CREATE VIEW {table} AS WITH RECURSIVE c (n) AS
         (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT n AS {column} FROM c WHERE n < 0"
    )
}

/// Each file is skipped with a notice of its cause, and changes nothing.
#[track_caller]
fn assert_skipped(files: impl IntoIterator<Item = (String, Vec<u8>, &'static str)>) -> Machines<2> {
    let machines = Machines::<2>::new();
    let (home, folder) = (&machines.homes[1], &machines.folder);
    play(&machines.homes[0], "Gold");
    machines.sync(0);
    for (name, content, cause) in files {
        folder.write(&name, &content);
        let (_, notice) = machines.command(1).noticed();
        assert_has(&notice, &[&format!("skipped {name}"), cause]);
        assert!(
            !notice.contains("--db") && !notice.contains('\x1b') && folder.read(&name) == content
        );
        assert_eq!((names(home), home.run("changes").rows().len()), (vec!["Gold".into()], 0));
        fs::remove_file(folder.path(&name)).unwrap();
    }
    machines
}

fn source() -> Home {
    let source = Home::with_games(&HistoryMaker::new(3, &NAMES).take(300).collect::<Vec<_>>());
    source.run("lists add cat.txt").ok();
    source.run("players rename Red Ruby").ok();
    source
}

#[test]
fn a_bad_file_is_skipped_whole_with_a_notice_and_the_rest_go_on() {
    let stick = Home::empty();
    source().run("sync").arg(stick.path("")).ok();
    let name = stick.files().remove(0);
    let sound = stick.read(&name);
    let text = String::from_utf8(unpacked(&sound)).unwrap();
    let last = text.lines().last().unwrap();
    let edited = |from: &str, to: &str| {
        assert!(text.contains(from), "{from}");
        packed(&text.replacen(from, to, 1))
    };
    let well_named = [
        (b"a letter to the school\n".repeat(99), "no sync wrote it"),
        (packed("a letter to the school\n"), "no sync wrote it"),
        (edited(r#"{"wordplay":1}"#, r#"{"wordplay":2}"#), "upgrade wordplay"),
        (edited(r#""rename""#, r#""teleport""#), "upgrade wordplay"),
        (edited(r#""rules":{}"#, r#""rules":{"new":1}"#), "upgrade wordplay"),
        (edited(last, &last.replace(r#""moves":""#, r#""moves":"!!"#)), "line 304"),
        (edited(r#""to":"Ruby""#, r#""to":"\u001b[2J""#), "not as wordplay writes"),
        (edited(r#""text":"cat"#, r#""text":"cat\t\u001b"#), "not as it was saved"),
        (edited(r#""origin":{"players":["#, r#""origin":{"players":[5,"#), "not as it was saved"),
        (packed(text.trim_end()), "cut short"),
        (packed(&format!("{text}{}\n", " ".repeat(17 << 20))), "limit of 16 MiB"),
    ];
    let mut holed = sound.clone();
    holed[sound.len() / 2] ^= 1;
    let half = sound[..sound.len() / 2].to_vec();
    let misnamed = [
        (name.clone(), Vec::new(), "it is empty"),
        (name.clone(), half.clone(), "not yet copied whole"),
        (name.clone(), holed, "damaged"),
        ("a copy.wordplay".to_owned(), half, "not yet copied whole"),
    ];
    let well_named = well_named.map(|(content, cause)| (name_for(&content), content, cause));
    let machines = assert_skipped(well_named.into_iter().chain(misnamed));
    machines.folder.write(&name, &sound);
    machines.folder.write("notes.txt", "");
    machines.folder.write(".stfolder", "");
    let (said, notice) = machines.command(1).noticed();
    assert_has(&(said + &notice), &["300 games", "skipped 1 file that no sync wrote", "notes.txt"]);
}

#[test]
fn a_bad_database_is_skipped_whole_too() {
    let changed = |sound: &[u8], sql: &str| {
        let copy = Home::new();
        copy.write("games.db", sound);
        copy.sql(sql);
        copy.read("games.db")
    };
    let (sound, old) = (source().read("games.db"), fs::read(fixture("schema-3.db")).unwrap());
    let mut holed = sound.clone();
    holed[sound.len() / 2..][..16_384].fill(0);
    let cases = [
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (holed, "damaged"),
        (changed(&sound, "PRAGMA application_id = 7"), "another program"),
        (changed(&sound, "PRAGMA user_version = 99"), "upgrade wordplay"),
        (changed(&sound, "UPDATE setups SET rules = '{\"new\":1}'"), "upgrade wordplay"),
        (changed(&sound, "UPDATE changes SET change = '{}'"), "damaged"),
        (changed(&sound, "UPDATE games SET moves = moves || 'qq' WHERE number = 299"), "game 0"),
        (
            changed(&sound, "UPDATE games SET finished_at = 'soon' WHERE number = 9"),
            "is not a time",
        ),
        (changed(&sound, "UPDATE games SET id = x'00' WHERE number = 9"), "damaged"),
        (changed(&sound, "UPDATE games SET sat = '[]' WHERE number = 9"), "damaged"),
        (changed(&sound, "UPDATE setups SET list = ''"), "not as it was saved"),
        (changed(&sound, "UPDATE names SET first_name = char(27) || '[2J'"), "control characters"),
        (changed(&sound, &endless_view("changes", "change")), "not as wordplay made it"),
        (
            changed(&sound, "ALTER TABLE games ADD slow AS (length(word))"),
            "not as wordplay made it",
        ),
        (changed(&old, "INSERT INTO removed_games VALUES (x'00')"), "damaged"),
        (changed(&old, "UPDATE lists SET words = -1"), "damaged"),
        (changed(&old, "UPDATE lists SET clues = 'cat' || char(9, 27, 10)"), "not as it was saved"),
        (changed(&old, "UPDATE games SET seats = '[[99,null,null,0]]'"), "damaged"),
        (
            changed(&old, "UPDATE players SET name = char(27) || '[2J' WHERE name = 'Blue'"),
            "control characters",
        ),
        (changed(&old, "DELETE FROM settings"), "damaged"),
        (changed(&old, &endless_view("settings", "revision")), "not as wordplay made it"),
    ];
    assert_skipped(cases.map(|(content, cause)| ("a.wordplay".to_owned(), content, cause)));
}

#[test]
fn files_are_named_by_their_hash_never_rewritten_and_few() {
    let machines = Machines::<3>::new();
    let (folder, mut seen) = (&machines.folder, std::collections::HashMap::new());
    machines.homes[0].import(&HistoryMaker::new(3, &NAMES).take(500).collect::<Vec<_>>()).ok();
    machines.settle();
    let history = folder.files();
    for round in 0..60 {
        play(&machines.homes[round % 3], "Red");
        machines.sync(round % 3);
        for (name, content, time) in contents(folder) {
            assert_eq!(name, name_for(&content));
            assert_eq!(*seen.entry(name).or_insert(time), time);
        }
        assert!(folder.files().len() <= 25);
    }
    // Folding small files leaves the large one alone.
    assert!(history.iter().all(|name| folder.path(name).exists()));
    machines.settle();
    let before = contents(folder);
    machines.settle();
    assert!(contents(folder) == before);
    let newcomer = Home::new();
    newcomer.run("sync").arg(folder.path("")).ok();
    assert_eq!((newcomer.export(), newcomer.export().len()), (machines.homes[0].export(), 560));
}

#[test]
fn machines_that_each_published_the_whole_history_leave_one_copy() {
    let machines = Machines::<3>::new();
    let games: Vec<_> = HistoryMaker::new(3, &NAMES).take(300).collect();
    for (home, name) in machines.homes.iter().zip(NAMES) {
        let offline = Home::empty();
        home.import(&games).ok();
        play(home, name);
        home.run("sync").arg(offline.path("")).ok();
        offline.files().iter().for_each(|name| machines.folder.write(name, offline.read(name)));
    }
    let size = || contents(&machines.folder).iter().map(|file| file.1.len()).sum::<usize>();
    let before = size();
    machines.settle();
    assert!(size() < before / 2 && machines.homes[0].export().len() == 303);
}

#[test]
fn what_the_folder_loses_is_published_again() {
    let losses: [fn(&Home, &str); 2] = [
        |folder, name| fs::remove_file(folder.path(name)).unwrap(),
        |folder, name| folder.write(name, "cut"),
    ];
    for lose in losses {
        let machines = Machines::<2>::new();
        let ([a, b], folder) = (&machines.homes, &machines.folder);
        for name in ["Red", "Blue"] {
            play(a, name);
            machines.settle();
        }
        folder.files().iter().for_each(|name| lose(folder, name));
        assert_eq!(machines.command(1).end().status, Some(0));
        let newcomer = Home::new();
        newcomer.run("sync").arg(folder.path("")).end();
        assert_eq!(crate::sync::state(&newcomer), crate::sync::state(b));
    }
}

#[test]
fn a_restored_database_gets_its_later_games_back_and_sends_its_new_ones() {
    let machines = Machines::<2>::new();
    let [a, b] = &machines.homes;
    play(a, "Red");
    machines.sync(0);
    let monday = a.read("games.db");
    play(a, "Blue");
    machines.sync(0);
    a.write("games.db", monday);
    play(a, "Gold");
    machines.settle();
    assert_eq!(names(b), ["Red", "Blue", "Gold"]);
}

#[test]
fn files_may_arrive_one_at_a_time_in_any_order() {
    let machines = Machines::<1>::new();
    let ([source], folder) = (&machines.homes, &machines.folder);
    let mut files = Vec::new();
    source.write("zoo.csv", "word,clue\nzebar,It has stripes");
    for (line, typed) in [
        ("lists add zoo.csv", ""),
        ("hangman --list zoo --player Rde", "resign"),
        ("players rename Rde Red", ""),
        ("classes add 7B Red Blue", ""),
        ("lists rename zoo week", ""),
        ("classes set 7B week", ""),
        ("lists fix week zebar zebra", ""),
        ("ghost Red Blue", "resign"),
        ("players remove Red -y", ""),
        ("undo", ""),
    ] {
        source.run(line).typing(typed).ok();
        machines.sync(0);
        files.extend(folder.files().into_iter().find(|name| !files.contains(name)));
    }
    for step in [9, 3, 7] {
        let (home, stick) = (Home::new(), Home::empty());
        for place in (1..=files.len()).map(|place| place * step % files.len()) {
            stick.write(&files[place], folder.read(&files[place]));
            home.run("sync").arg(stick.path("")).ok();
            home.unlock_like(source);
            crate::sync::state(&home);
            home.run("changes").ok();
        }
        assert_eq!(crate::sync::state(&home), crate::sync::state(source));
    }
}

#[test]
fn an_earlier_releases_file_is_read_again_when_it_changes_even_with_its_old_size_and_time() {
    let (machines, old) = (Machines::<1>::new(), Home::with_fixture("schema-3.db"));
    machines.folder.write("old.wordplay", old.read("games.db"));
    let (name, before, time) = contents(&machines.folder).remove(0);
    machines.sync(0);
    old.sql(
        "UPDATE games SET id = randomblob(16) WHERE number = 1; UPDATE settings SET revision = 1",
    );
    machines.folder.write(&name, old.read("games.db"));
    let file = fs::File::options().write(true).open(machines.folder.path(&name)).unwrap();
    file.set_modified(time).unwrap();
    assert_eq!(machines.folder.read(&name).len(), before.len());
    assert_has(&machines.sync(0), &["Received 1 game"]);
}

#[test]
fn a_kill_at_any_moment_loses_nothing_and_play_goes_on_meanwhile() {
    let machines = Machines::<2>::new();
    let [a, b] = &machines.homes;
    a.import(&HistoryMaker::new(3, &NAMES).take(4500).collect::<Vec<_>>()).ok();
    b.import(&[hangman(1, "Red", true)]).ok();
    a.run("players rename Red Ruby").ok();
    machines.sync(0);
    // On a busy machine the sync may hold its lock for longer than this reader waits.
    let count = |sql| {
        let db = rusqlite::Connection::open(b.db()).unwrap();
        db.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap_or(0)
    };
    let moments: [&dyn Fn() -> bool; 4] = [
        &|| true,
        &|| count("SELECT count(*) FROM changes") > 0,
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
    assert_eq!(a.export().len(), 4505);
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
