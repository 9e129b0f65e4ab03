//! Small records, written out by hand.

use serde_json::{Value, json};

pub const NAMES: [&str; 5] = ["Red", "Blue", "Gold", "Teal", "Rose"];

/// Game `serial` ends that many minutes into 2026-03-01.
fn record(serial: u32, mut fields: Value) -> Value {
    let time = format!("2026-03-01T{:02}:{:02}:00+01:00", serial / 60, serial % 60);
    fields["format"] = 1.into();
    fields["id"] = format!("019caa90-5c00-7b1e-9d3a-{serial:012x}").into();
    with(with(fields, "started_at", time.as_str()), "finished_at", time)
}

pub fn with(mut record: Value, field: &str, value: impl Into<Value>) -> Value {
    record[field] = value.into();
    record
}

pub fn hangman(serial: u32, name: &str, is_won: bool) -> Value {
    let (moves, result, incorrect) =
        if is_won { ("czat", "won", 1) } else { ("zqxjvw", "lost", 6) };
    let players = json!([{ "name": name, "result": result, "incorrect": incorrect }]);
    record(
        serial,
        json!({ "game": "hangman", "list": "normal", "rules": {}, "word": "cat", "moves": moves, "players": players }),
    )
}

/// A game at a word of this list, won without a miss or resigned.
pub fn on_word(serial: u32, name: &str, list: &str, word: &str, is_won: bool) -> Value {
    let first_of_each = word.char_indices().filter(|&(at, letter)| word.find(letter) == Some(at));
    let moves: String =
        if is_won { first_of_each.map(|(_, letter)| letter).collect() } else { "#".into() };
    let players =
        json!([{ "name": name, "result": if is_won { "won" } else { "lost" }, "incorrect": 0 }]);
    record(
        serial,
        json!({ "game": "hangman", "list": list, "rules": {}, "word": word, "moves": moves, "players": players }),
    )
}

/// Every twentieth word of a level.
pub fn words_of(level: wordplay::Level) -> Vec<String> {
    wordplay::Lexicon::level(level).words().step_by(20).map(str::to_owned).collect()
}

/// A game with these names and places, in seat order. Each place costs one more incorrect letter.
pub fn ghost(serial: u32, seats: &[(&str, usize)]) -> Value {
    let (mut moves, mut word) = (String::new(), String::new());
    let loser = seats.iter().position(|&(_, place)| place == seats.len()).unwrap();
    for turn in 0..=seats.len() + loser {
        let slips = seats.get(turn).map_or(0, |(_, place)| place - 1);
        moves += &"!x!y!z"[..2 * slips];
        moves.push('a');
        word.push('a');
    }
    let player = |&(name, place): &(&str, usize)| {
        let result = match place {
            1 => "won",
            _ if place == seats.len() => "lost",
            _ => "survived",
        };
        json!({ "name": name, "result": result, "place": place, "incorrect": place - 1 })
    };
    let players: Vec<_> = seats.iter().map(player).collect();
    record(
        serial,
        json!({ "game": "ghost", "list": "file:a", "rules": {}, "word": word, "moves": moves, "players": players }),
    )
}
