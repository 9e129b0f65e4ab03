//! What users stored with an earlier release opens whole. The fixtures are never remade.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::harness::{Home, assert_has};
use crate::records::hangman;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn expected(name: &str) -> Value {
    serde_json::from_slice(&fs::read(fixture(name)).unwrap()).unwrap()
}

fn opened(version: usize) -> Home {
    let home = Home::new();
    fs::copy(fixture(&format!("schema-{version}.db")), home.db()).unwrap();
    home
}

#[test]
fn a_database_of_every_schema_version_opens_whole() {
    let migrations =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("migrations")).unwrap().count();
    for version in 1..=migrations {
        let home = opened(version);
        assert_eq!(json!(home.history()), expected(&format!("schema-{version}-history.json")));
        home.run("db check").ok();
        assert_has(&home.run("resume 7").ok(), &["Clue: It has stripes", "z____"]);
        assert_has(&home.run("resume 8").typing("b r a").ok(), &["completed the word zebra"]);
        // One game of a former name, and one that was removed.
        assert_has(
            &home.import(&[hangman(2, "Rde", true), hangman(1, "Red", true)]).ok(),
            &["Added 1 game"],
        );
        assert_eq!(home.run("history --until 2026-03-01").rows()[0]["players"][0]["name"], "Red");
    }
}

#[test]
fn an_export_of_every_format_version_imports_whole() {
    for name in ["format-1.csv", "format-1.jsonl", "format-1.json"] {
        let home = Home::new();
        home.run("import").arg(fixture(name)).ok();
        assert_eq!(json!(home.export()), expected("format-1.json"));
    }
}

#[test]
fn the_documented_views_agree_with_the_export_and_keep_secrets() {
    let home = opened(1);
    let games = home.export();
    let db = rusqlite::Connection::open(home.db()).unwrap();
    let rows = |sql: &str| -> Vec<Value> {
        let mut statement = db.prepare(sql).unwrap();
        statement
            .query_map([], |row| row.get(0))
            .unwrap()
            .map(|text: rusqlite::Result<String>| serde_json::from_str(&text.unwrap()).unwrap())
            .collect()
    };
    let viewed = rows(
        "SELECT json_array(id, game, started_at, finished_at, list, json(rules), word, moves, day) FROM finished_games ORDER BY number",
    );
    let fields = |game: &Value| {
        let stated = ["id", "game", "started_at", "finished_at", "list", "rules", "word", "moves"]
            .map(|field| game[field].clone());
        stated
            .into_iter()
            .chain([game["finished_at"].as_str().unwrap()[..10].into()])
            .collect::<Value>()
    };
    assert_eq!(viewed, games.iter().map(fields).collect::<Vec<_>>());

    let viewed = rows(
        "SELECT json_array(game, list, word, seat, player, result, place, incorrect) FROM results WHERE day > '' ORDER BY number, seat",
    );
    let seats = games.iter().flat_map(|game| {
        let seats = (1..).zip(game["players"].as_array().unwrap());
        seats.map(move |(seat, of)| {
            json!([
                game["game"],
                game["list"],
                game["word"],
                seat,
                of["name"],
                of["result"],
                of["place"],
                of["incorrect"]
            ])
        })
    });
    assert_eq!(viewed, seats.collect::<Vec<_>>());
}
