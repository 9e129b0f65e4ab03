//! Seeded histories in the export format, for the tests and the benchmark.

use chrono::{DateTime, FixedOffset, SecondsFormat};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use wordplay::{Ghost, Guess, Hangman, Level, Lexicon, Play};

/// 2016-01-01, so that a million games five minutes apart end in the past.
const START_MILLIS: i64 = 1_451_606_400_000;
const COMMON_FIRST: &[u8] = b"eeeaaaiiioorrttnnsslcudpmhgbfywkvxzjq";

/// An endless history: half Hangman and half Ghost for two to four, oldest first.
pub struct HistoryMaker {
    random: ChaCha8Rng,
    names: Vec<String>,
    hangman: Hangman,
    ghost_words: Vec<String>,
    millis: i64,
}

impl HistoryMaker {
    /// Takes four names or more.
    pub fn new(seed: u64, names: &[impl AsRef<str>]) -> Self {
        Self {
            random: ChaCha8Rng::seed_from_u64(seed),
            names: names.iter().map(|name| name.as_ref().to_owned()).collect(),
            hangman: Hangman::new(Lexicon::level(Level::Normal), seed),
            ghost_words: Lexicon::level(Level::Normal).words().map(str::to_owned).collect(),
            millis: START_MILLIS,
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.random.next_u64() % bound as u64) as usize
    }

    fn letter(&mut self) -> char {
        COMMON_FIRST[self.below(COMMON_FIRST.len())].into()
    }

    fn seats(&mut self, count: usize) -> Vec<String> {
        let mut free: Vec<usize> = (0..self.names.len()).collect();
        let chosen: Vec<_> = (0..count).map(|_| free.swap_remove(self.below(free.len()))).collect();
        chosen.into_iter().map(|index| self.names[index].clone()).collect()
    }

    fn hangman(&mut self) -> Value {
        self.hangman.restart();
        let mut moves = String::new();
        while self.hangman.secret().is_none() {
            let letter = self.letter();
            if self.hangman.guess(letter) != Ok(Guess::AlreadyGuessed) {
                moves.push(letter);
            }
        }
        let (chances, name) = (self.hangman.chances_left(), self.seats(1).remove(0));
        let result = if chances > 0 { "won" } else { "lost" };
        json!({
            "game": "hangman", "list": "normal", "rules": {}, "word": self.hangman.secret(), "moves": moves,
            "players": [{ "name": name, "result": result, "incorrect": 6 - chances }],
        })
    }

    fn ghost(&mut self) -> Value {
        let (count, word) = (2 + self.below(3), self.below(self.ghost_words.len()));
        let mut game = Ghost::new(Lexicon::english(), count, 4).unwrap();
        let mut moves = String::new();
        for letter in self.ghost_words[word].clone().chars() {
            let slip = self.letter();
            if self.below(4) == 0 && game.clone().play(slip) == Ok(Play::Incorrect) {
                game.play(slip).unwrap();
                moves.extend(['!', slip]);
            }
            moves.extend(game.play(letter).ok().map(|_| letter));
        }
        let seats = self.seats(count).into_iter().zip(game.places().unwrap()).zip(game.incorrect());
        let player = |((name, place), incorrect): ((String, u8), &u32)| {
            let result = match place {
                1 => "won",
                _ if usize::from(place) == count => "lost",
                _ => "survived",
            };
            json!({ "name": name, "result": result, "place": place, "incorrect": incorrect })
        };
        json!({
            "game": "ghost", "list": "english", "rules": { "min_length": 4 }, "word": game.fragment(),
            "moves": moves, "players": seats.map(player).collect::<Vec<_>>(),
        })
    }
}

impl Iterator for HistoryMaker {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let mut record = if self.below(2) == 0 { self.hangman() } else { self.ghost() };
        let zone = FixedOffset::east_opt([-6, 1, 9][self.below(3)] * 3600)?;
        let time = |millis| {
            Some(
                DateTime::from_timestamp_millis(millis)?
                    .with_timezone(&zone)
                    .to_rfc3339_opts(SecondsFormat::Millis, false),
            )
        };
        let started = self.millis;
        self.millis += 10_000 + self.below(580_000) as i64;
        let mut noise = [0; 10];
        self.random.fill_bytes(&mut noise);
        record["format"] = 1.into();
        record["id"] =
            json!(uuid::Builder::from_unix_timestamp_millis(started as u64, &noise).into_uuid());
        record["started_at"] = time(started)?.into();
        record["finished_at"] = time(self.millis)?.into();
        Some(record)
    }
}
