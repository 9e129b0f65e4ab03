//! `import`.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::harness::{Home, assert_has, seeded};
use crate::history_maker::HistoryMaker;
use crate::records::{NAMES, ghost, hangman, with};

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn export_then_import_twice_gives_the_same_records_and_boards(
        seed: u64,
        names in prop::collection::vec("[-='\"+@]{0,2}[a-zé李,;\\\\ {]{0,6}", 5),
    ) {
        let names: Vec<_> = names.iter().enumerate().map(|(index, name)| format!("{name}{index}").trim().to_owned()).collect();
        let games: Vec<_> = HistoryMaker::new(seed, &names).take(60).collect();
        let home = Home::with_games(&games);
        prop_assert_eq!(home.export(), games);
        home.run("hangman").typing("? e resign").ok();
        home.run("ghost A B --words cat.txt --exact-accents").typing("resign").ok();
        home.run("players remove A --yes").ok();
        for format in ["csv", "json", "jsonl"] {
            home.run(&format!("export --output games.txt --format {format}")).noticed();
            let copy = Home::new();
            let import = || copy.run("import").arg(home.path("games.txt")).ok();
            assert_has(&import(), &["Added 62 games", "skipped 0"]);
            assert_has(&import(), &["Added 0 games", "skipped 62"]);
            prop_assert_eq!(copy.run("export").ok(), home.run("export").ok());
            prop_assert_eq!(copy.stats(), home.stats());
        }
    }
}

#[test]
fn two_machines_merge_by_swapping_exports() {
    let games: Vec<_> = HistoryMaker::new(3, &NAMES).take(90).collect();
    let share = |skipped: usize| -> Vec<Value> {
        games
            .iter()
            .enumerate()
            .filter(|(index, _)| index % 3 != skipped)
            .map(|(_, game)| game.clone())
            .rev()
            .collect()
    };
    let (desk, laptop) = (Home::with_games(&share(0)), Home::with_games(&share(1)));
    desk.import(&laptop.export()).ok();
    laptop.import(&desk.export()).ok();
    let whole = Home::with_games(&games);
    for home in [desk, laptop] {
        assert_eq!((home.export(), home.stats()), (whole.export(), whole.stats()));
    }
}

#[test]
fn a_dry_run_counts_and_changes_nothing() {
    let home = Home::new();
    let twice = [hangman(1, "Red", true), hangman(1, "Red", true)];
    assert_has(&home.import(&twice).arg("--dry-run").ok(), &["added 1 game", "skipped 1"]);
    assert!(!home.db().exists());
}

#[test]
fn a_bad_record_is_named_by_line_and_cause_and_nothing_is_imported() {
    let (solo, table) = (hangman(2, "Red", true), ghost(2, &[("Red", 1), ("Blue", 2)]));
    let seat = |name: &str, result: &str, incorrect: u32| json!([{ "name": name, "result": result, "incorrect": incorrect }]);
    let faults = [
        (&solo, "format", json!(2), "newer release"),
        (&solo, "id", json!("7"), "not a UUID"),
        (&solo, "game", json!("chess\x1b[2J"), "unknown game"),
        (&solo, "rules", json!({ "chances": 9 }), "unknown rule"),
        (&solo, "finished_at", json!("2200-01-01T00:00:00Z"), "a day ahead"),
        (&solo, "finished_at", json!(null), "only finished games"),
        (&solo, "started_at", json!("3/1/2026 19:04"), "not a time"),
        (&solo, "list", json!("a\u{9b}31m"), "control"),
        (&solo, "word", json!("c\x1bat"), "not a playable word"),
        (&solo, "moves", json!("cza"), "do not finish"),
        (&solo, "moves", json!("czzat"), "move 3"),
        (&solo, "moves", json!("czatx"), "move 5"),
        (&solo, "moves", json!("z?xcat"), "move 2"),
        (&solo, "moves", json!("z?c?at"), "move 3"),
        (&table, "moves", json!("a".repeat(65)), "64 letters"),
        (&solo, "moves", json!(5), "invalid type"),
        (&solo, "players", seat("Red", "lost", 1), "result lost"),
        (&solo, "players", seat("Red", "won", 0), "incorrect 0"),
        (&solo, "players", seat("R\x1bed", "won", 1), "control"),
        (&solo, "players", json!([]), "one player"),
        (&solo, "extra", json!("x".repeat(70_000)), "64 KiB"),
        (&table, "word", json!("ab"), "the moves spell"),
        (&table, "moves", json!("a!x!xaaa"), "move 3"),
        (&table, "moves", json!("a!aaaa"), "move 3"),
        (&table, "moves", json!("!xaaaa"), "incorrect 0"),
        (&table, "rules", json!({ "min_length": 5 }), "min_length 5"),
        (&table, "players", ghost(2, &[("Red", 1), ("RED", 2)])["players"].clone(), "two seats"),
    ];
    let home = Home::new();
    for (record, field, value, cause) in faults {
        let ended =
            home.import(&[hangman(1, "Red", true), with(record.clone(), field, value)]).end();
        assert_eq!(ended.status, Some(1), "{cause}");
        assert_has(&ended.err, &["nothing was imported", "line 2", cause]);
        assert!(!ended.err.trim_end().contains(char::is_control));
    }
    assert!(!home.db().exists());
}

#[test]
fn a_broken_file_stops_all_files() {
    let home = Home::new();
    let good = hangman(1, "Red", true).to_string();
    home.write("good.jsonl", &good);
    let broken = [
        (format!("[{good},\n{good}"), "cut short"),
        (format!("[{good}\n{good}]"), "line 2: a comma"),
        (format!("{good}\n\n{}", &good[..50]), "line 3"),
        (format!("{}\n{}", &good[..50], good.repeat(500)), "not valid JSON"),
        ("cat\ndog".to_owned(), "not a wordplay export"),
        ("\0\0\0".to_owned(), "binary"),
    ];
    for (content, cause) in broken {
        home.write("bad", content);
        home.run("import good.jsonl bad").fails(1, &["bad:", cause]);
    }
    home.run("import good.jsonl absent").fails(1, &["absent"]);
    assert!(!home.db().exists());
}

#[test]
fn a_hint_in_a_record_may_be_any_hidden_letter() {
    let mut game = with(with(hangman(1, "Red", true), "word", "absorb"), "moves", "tasre?ob");
    game["players"][0]["incorrect"] = 2.into();
    let home = Home::with_games(&[game.clone()]);
    assert_eq!(home.export(), [game]);
    assert_has(&home.run("show").ok(), &["hint"]);
}

#[test]
fn unknown_fields_are_ignored_and_layout_is_free() {
    let (home, game) = (Home::new(), hangman(1, "Red", true));
    let pretty =
        serde_json::to_string_pretty(&[with(game.clone(), "mood", json!({ "a": ["}"] }))]).unwrap();
    home.run("import -").input(format!("\u{feff}{pretty}")).ok();
    assert_eq!(home.export(), [game]);
}

#[test]
fn decomposed_accents_give_the_same_game() {
    let played = Home::new();
    played.write("espan\u{303}ol.txt", "niño");
    played.run("hangman --exact-accents --words espan\u{303}ol.txt").typing("é n i ñ o").ok();
    let (home, exported) = (Home::new(), played.run("export").ok());
    home.run("import -").input(exported.replace('ñ', "n\u{303}").replace('é', "e\u{301}")).ok();
    assert_eq!(home.run("export --list file:español").ok(), exported);
}

fn exported_rows() -> (Vec<Value>, Vec<Vec<String>>) {
    let games = vec![
        hangman(1, "Zoë", true),
        ghost(2, &[("A", 1), ("B", 3), ("C", 2)]),
        ghost(3, &[("A", 2), ("B", 1)]),
    ];
    let csv = Home::with_games(&games).run("export").ok();
    (games, csv.lines().map(|line| line.split(',').map(str::to_owned).collect()).collect())
}

fn joined(rows: &[Vec<String>], delimiter: &str, end: &str) -> String {
    rows.iter().map(|row| row.join(delimiter) + end).collect()
}

#[test]
fn a_csv_that_a_spreadsheet_saved_again_gives_the_same_games() {
    let (games, rows) = exported_rows();
    let mut by_player = rows.clone();
    by_player[1..].sort_by_key(|row| std::cmp::Reverse(row[8].clone()));
    let mirrored: Vec<Vec<_>> =
        rows.iter().map(|row| row.iter().rev().cloned().collect()).collect();
    let first_twelve: Vec<_> = rows.iter().map(|row| row[..12].to_vec()).collect();
    let files: [Vec<u8>; 9] = [
        joined(&rows, ";", "\n").replace(";2;", ";2E+00;").replace(";3;", ";3,0;").into(),
        format!("\u{feff}{}", joined(&rows, ";", "\r\n;;;\r\n")).into(),
        format!("Our games\r\r{}", joined(&rows, ",", "\r")).into(),
        format!("\u{feff}{}", joined(&rows, "\t", "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        joined(&rows, ",", "\n").chars().map(|latin| latin as u8).collect(),
        joined(&by_player, ",", "\n").into(),
        joined(&mirrored, ",", "\n").into(),
        joined(&first_twelve, ",", "\n").into(),
        joined(&[&rows[..], &first_twelve].concat(), ",", "\n").into(),
    ];
    for file in files {
        let home = Home::new();
        assert_eq!(home.run("import -").input(file).end().status, Some(0));
        assert_eq!(home.export(), games);
    }
}

#[test]
fn a_name_that_a_spreadsheet_took_for_a_number_comes_back() {
    let games = [hangman(1, "007", true), hangman(2, "7", true), hangman(3, "1.50", true)];
    let csv = Home::with_games(&games).run("export").ok();
    let saved = csv.replace(",007,", ",7,").replace(",1.50,", ",\"1,5\",");
    assert!(csv.contains(",007,") && csv.contains(",1.50,"));
    let home = Home::new();
    home.run("import -").input(saved).ok();
    assert_eq!(home.export(), games);
}

#[test]
fn a_name_that_may_have_become_a_date_is_refused_unless_it_is_meant() {
    let csv = Home::with_games(&[hangman(1, "Jan 2", true)]).run("export").ok();
    let as_date = csv.replace(",Jan 2,", ",02-Jan,");
    let home = Home::new();
    home.run("import -").input(&as_date).fails(1, &["line 2", "02-Jan", "Jan 2", "exact_player"]);
    assert!(home.history().is_empty());

    let meant = [
        (as_date.replace("[Jan 2]", ""), json!("02-Jan")),
        (csv.replace(",Jan 2,", ",Red,"), json!("Red")),
    ];
    let safe = Home::with_games(&[hangman(1, "Pupil 1", true)]).run("export").ok();
    let renumbered = (safe.replace(",Pupil 1,", ",Pupil 2,"), json!("Pupil 2"));
    for (file, name) in meant.into_iter().chain([renumbered]) {
        let home = Home::new();
        home.run("import -").input(file).ok();
        assert_eq!(home.export()[0]["players"][0]["name"], name);
    }
}

#[test]
fn a_csv_that_a_spreadsheet_took_for_one_column_gives_the_same_games() {
    let games: Vec<_> = HistoryMaker::new(1, &["A", "B, \"b\"", "C", "D"]).take(20).collect();
    let csv = Home::with_games(&games).run("export").ok();
    for is_all_quoted in [false, true] {
        let cell = |line: &str| match is_all_quoted || line.contains('"') {
            true => format!("\"{}\"\r\n", line.replace('"', "\"\"")),
            false => format!("{line}\r\n"),
        };
        let home = Home::new();
        home.run("import -").input(csv.lines().map(cell).collect::<String>()).ok();
        assert_eq!(home.export(), games);
    }
}

#[test]
fn a_csv_that_is_cut_anywhere_in_its_last_row_is_refused_or_whole() {
    let played = Home::new();
    played.run("hangman --words cat.txt --exact-accents --seed 1").typing("c a t").ok();
    let csv = played.run("export").ok();
    for end in csv.find('\n').unwrap() + 2..csv.len() {
        let home = Home::new();
        match home.run("import -").input(&csv[..end]).end().status {
            Some(0) => assert_eq!(home.export(), played.export(), "{}", &csv[..end]),
            status => assert_eq!((status, home.db().exists()), (Some(1), false)),
        }
    }
    played
        .run("import -")
        .input(&csv[..csv.find("\"{").unwrap()])
        .fails(1, &["line 2", "shorter than the header"]);
}

#[test]
fn a_csv_that_stops_being_utf_8_is_refused_at_that_row() {
    let games = [hangman(1, "Zoë", true), hangman(2, "Ren~e", true)];
    let csv = Home::with_games(&games).run("export").ok();
    let bytes: Vec<u8> = csv.bytes().map(|byte| if byte == b'~' { 0xe9 } else { byte }).collect();
    let home = Home::new();
    home.run("import -").input(bytes).fails(1, &["line 3", "not UTF-8", "--encoding"]);
    assert!(home.history().is_empty());
}

#[test]
fn times_are_exported_as_they_were_written() {
    let mut game = hangman(1, "Red", true);
    game["started_at"] = "2026-03-01T19:04:11Z".into();
    game["finished_at"] = "2026-03-01T23:35:00.5-03:30".into();
    assert_eq!(Home::with_games(&[game.clone()]).export(), [game]);
}

#[test]
fn a_csv_in_another_code_page_gets_a_notice_that_works() {
    let games = [hangman(1, "Łukasz", true)];
    let csv = Home::with_games(&games).run("export").ok().replace('Ł', "\u{a3}");
    let bytes: Vec<u8> = csv.chars().map(|sign| sign as u8).collect();
    let home = Home::new();
    assert_has(
        &home.run("import - --dry-run").input(&bytes).noticed().1,
        &["£ukasz", "--encoding windows-1250"],
    );
    home.run("import - --encoding windows-1250").input(&bytes).ok();
    assert_eq!(home.export(), games);
    home.run("import - --encoding klingon").fails(2, &["no such encoding"]);
}

#[test]
fn a_game_whose_id_is_stored_with_other_content_is_counted_apart() {
    let stored = [hangman(1, "Red", true), hangman(2, "Red", true), hangman(3, "Red", true)];
    let home = Home::with_games(&stored);
    let others = [hangman(1, "Red", true), hangman(2, "Red", false), hangman(3, "Blue", true)];
    for flags in [&["--dry-run"][..], &[]] {
        let out = flags.iter().fold(home.import(&others), |run, flag| run.arg(flag)).ok();
        assert_has(
            &out,
            &["0 games, and skipped 1 ", "Not taken: 2 games", "000000000002 (Red on"],
        );
    }
    assert_eq!(home.export(), stored);
}

#[test]
fn a_spoiled_csv_names_the_line_and_the_cause() {
    type Spoil = fn(&mut Vec<Vec<String>>);
    let faults: [(Spoil, &str); 7] = [
        (|rows| drop(rows.remove(4)), "line 3: this game has 3 seats"),
        (|rows| rows[3][5] = "b".into(), "line 4: word differs from line 3"),
        (|rows| rows[1][3] = "3/1/26".into(), "line 2: finished_at"),
        (|rows| rows[6][11] = "x".into(), "line 7: incorrect"),
        (|rows| rows[5][0] = "x".into(), "line 6: the id"),
        (|rows| rows[0][6] = "x".into(), "lacks the column moves"),
        (|rows| rows[1][4] = "x".repeat(200_000), "64 KiB"),
    ];
    let (home, rows) = (Home::new(), exported_rows().1);
    for (spoil, cause) in faults {
        let mut rows = rows.clone();
        spoil(&mut rows);
        for end in ["\n", "\r\n", "\r"] {
            home.run("import -").input(joined(&rows, ",", end)).fails(1, &[cause]);
        }
    }
}
