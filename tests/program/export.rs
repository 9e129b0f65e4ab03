//! `export`.

use serde_json::json;

use crate::harness::{Home, assert_has, column};
use crate::records::{ghost, hangman};

#[test]
fn csv_has_a_row_for_each_seat() {
    let home =
        Home::with_games(&[ghost(2, &[("Red", 2), ("B, \"b\"", 1)]), hangman(1, "Red", true)]);
    let times = |minute| format!("2026-03-01T00:0{minute}:00+01:00,").repeat(2);
    let expected = [
        "id,game,started_at,finished_at,list,word,moves,seat,player,result,place,incorrect,seats,rules,list_digest,format,match,seeded,clued,exact_player,series".to_owned(),
        format!("019caa90-5c00-7b1e-9d3a-000000000001,hangman,{}normal,cat,czat,1,Red,won,,1,1,{{}},,1,,false,false,,none", times(1)),
        format!("019caa90-5c00-7b1e-9d3a-000000000002,ghost,{}file:a,aaa,!xaaa,1,Red,lost,2,1,2,{{}},,1,,false,false,,none", times(2)),
        format!("019caa90-5c00-7b1e-9d3a-000000000002,ghost,{}file:a,aaa,!xaaa,2,\"B, \"\"b\"\"\",won,1,0,2,{{}},,1,,false,false,,none", times(2)),
    ];
    assert_eq!(home.run("export").ok().lines().collect::<Vec<_>>(), expected);
}

#[test]
fn the_extension_chooses_the_format_and_a_csv_file_has_a_bom() {
    let home = Home::with_games(&[hangman(1, "Red", true)]);
    let starts = [
        ("a.csv", "\u{feff}id,"),
        ("a.JSON", "[\n{"),
        ("a.jsonl", "{\"format\":1,"),
        ("a.txt", "\u{feff}id,"),
        ("b.csv --format json", "["),
    ];
    for (target, start) in starts {
        assert_has(&home.run(&format!("export --output {target}")).noticed().1, &["1 game"]);
        assert!(
            home.read(target.split(' ').next().unwrap()).starts_with(start.as_bytes()),
            "{target}"
        );
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_in_sql() {
    let names = ["=1+1", "+x", "-x", "@x", "'=x", "'tis", "x'); DROP TABLE games;--"];
    let games: Vec<_> =
        (0..).zip(names).map(|(serial, name)| hangman(serial, name, true)).collect();
    let home = Home::with_games(&games);
    for line in ["export", "history --format csv", "stats --format csv"] {
        assert_has(
            &home.run(line).ok(),
            &[",'=1+1,", ",'+x,", ",'-x,", ",'@x,", ",''=x,", ",'tis,"],
        );
    }
    let copy = Home::new();
    copy.run("import -").input(home.run("export").ok()).ok();
    assert_eq!(copy.export(), games);
}

#[test]
fn the_database_is_never_overwritten() {
    let home = Home::with_games(&[hangman(1, "Red", true)]);
    home.run("db backup copy.db").ok();
    std::fs::hard_link(home.db(), home.path("link.csv")).unwrap();
    for target in ["games.db", "./games.db", "games.db-wal", "link.csv", "copy.db"] {
        home.run(&format!("export --output {target}")).fails(1, &["database"]);
    }
    home.run("export --output nowhere/a.csv").fails(1, &["nowhere/a.csv"]);
    assert_eq!(column(&home.export(), "word"), json!(["cat"]));
}

#[test]
fn an_empty_export_is_valid_and_imports() {
    let home = Home::new();
    assert_eq!(home.run("export").json(), json!([]));
    for format in ["csv", "json", "jsonl"] {
        let empty = home.run(&format!("export --format {format}")).ok();
        assert_has(&home.run("import - --dry-run").input(empty).ok(), &["0 games"]);
    }
}

#[cfg(unix)]
#[test]
fn output_that_the_shell_appends_to_is_not_replaced() {
    let home = Home::with_games(&[hangman(1, "Red", true)]);
    home.write("log", "earlier\n");
    let script = "exec \"$0\" export --output /dev/stdout >> log";
    home.run_program("/bin/sh", "-c").arg(script).arg(crate::harness::BINARY).ok();
    assert!(home.read("log").starts_with(b"earlier\nid,"));
}
