//! What users stored with an earlier release opens whole. The fixtures are never remade.

use serde_json::{Value, json};

use crate::harness::{Home, assert_has, column, fixture, json_fixture as expected};
use crate::records::hangman;

const RELEASED_SCHEMAS: usize = 1;

fn opened(version: usize) -> Home {
    Home::with_fixture(&format!("schema-{version}.db"))
}

#[test]
fn a_familys_database_opens_whole_and_plays_on() {
    let home = Home::with_fixture("schema-1-family.db");
    let assert_whole = || {
        assert_eq!(json!(home.history()), expected("schema-1-family-history.json"));
        let (stats, released) = (home.stats(), expected("schema-1-family-stats.json"));
        for game in ["hangman", "ghost"] {
            let (rows, released) =
                (stats[game].as_array().unwrap(), released[game].as_array().unwrap());
            for field in released[0].as_object().unwrap().keys() {
                assert_eq!(column(rows, field), column(released, field), "{game} {field}");
            }
        }
        assert_has(&home.run("db check").ok(), &["12 games"]);
    };
    assert_whole();
    // These are the same games before their mends, and importing them upgrades the file.
    assert_has(
        &home.run("import").arg(fixture("format-1-family.jsonl")).ok(),
        &["Added 0 games, and skipped 10"],
    );
    assert_whole();

    // In these paused games an accented or final letter is a letter of its own.
    assert_has(&home.run("resume 12").typing("τ ά").ok(), &["Clue: It purrs", "γ_τα", "You won"]);
    assert_has(&home.run("resume 13").typing("ל ו ם").ok(), &["Failed letters: מ", "You won"]);
    assert_has(
        &home.run("resume 14").typing("i z z e s").ok(),
        &["Red 1", "completed the word quiz"],
    );
    home.import(&[hangman(1, "Rde", true), hangman(2, "Blu", true)]).ok();
    let imported = home.run("export --until 2026-03-01").rows();
    assert_eq!(
        column(imported.iter().map(|game| &game["players"][0]), "name"),
        json!(["Red", "Blue"])
    );
    home.run("db check").ok();
}

#[test]
fn a_familys_export_imports_whole() {
    let home = Home::new();
    let (out, notice) = home.run("import").arg(fixture("format-1-family.jsonl")).noticed();
    assert_has(&(out + &notice), &["Added 11 games", "both names stay"]);
    home.run("db check").ok();
}

#[test]
fn a_database_of_every_released_schema_opens_whole() {
    for version in 1..=RELEASED_SCHEMAS {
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
