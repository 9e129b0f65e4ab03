//! Hangman.

mod board;
mod coach;
mod deck;
mod library;
mod puzzle;
mod review;
mod round;
pub(crate) mod solver;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Contest, Game, Move, Replay, Review, Round, moves, read_rules, write_rules};
use crate::lexicon::{Accents, Lexicon, normalise};
use crate::record::{Day, Record, Rules};
use crate::text::quoted;
pub(crate) use board::shareable;
pub(crate) use deck::{Deck, word_of_the_day};
pub use library::Hangman;
pub use puzzle::Guess;
pub(crate) use puzzle::Puzzle;

pub(crate) struct HangmanGame;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct HangmanRules {
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<Day>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    exact_accents: bool,
}

/// The rules of a record. `date` is that of a daily game.
pub(crate) fn rules(accents: Accents, date: Option<Day>) -> Rules {
    let exact_accents = accents == Accents::Exact;
    write_rules(&HangmanRules { date, exact_accents })
}

/// The puzzle after a record's moves.
fn restore(record: &Record) -> Result<Puzzle> {
    let rules: HangmanRules = read_rules(&record.setup.rules)?;
    ensure!(record.seats.len() == 1, "Hangman has one player, not {}", record.seats.len());
    if normalise(&record.word).as_deref() != Ok(&record.word) {
        bail!("the word {} is not a playable word in lower case", quoted(&record.word));
    }
    let accents = Accents::exact_if(rules.exact_accents);
    let mut puzzle = Puzzle::new(&record.word, record.clue.as_deref(), accents);
    moves::replay(&record.moves, |made, _| match made {
        Move::Right(letter) => {
            accents.is_key(letter)
                && puzzle.guess(letter).is_ok_and(|outcome| outcome != Guess::AlreadyGuessed)
        }
        Move::Hint(letter) => puzzle.replay_hint(letter),
        Move::Resign => puzzle.resign().is_ok(),
        Move::Wrong(_) => false,
    })?;
    Ok(puzzle)
}

impl Game for HangmanGame {
    fn name(&self) -> &'static str {
        "hangman"
    }

    fn title(&self) -> &'static str {
        "Hangman"
    }

    fn contest(&self) -> Contest {
        Contest::Solo
    }

    fn knows(&self, rules: &Rules) -> bool {
        read_rules::<HangmanRules>(rules).is_ok()
    }

    fn replay(&self, record: &Record) -> Result<Replay> {
        let puzzle = restore(record)?;
        Ok(Replay {
            steps: puzzle.steps().to_vec(),
            word: record.word.clone(),
            scores: puzzle.scores(),
        })
    }

    fn resume(&self, record: &Record, _: Option<&Lexicon>) -> Result<Box<dyn Round>> {
        Ok(Box::new(restore(record)?))
    }

    fn review(&self, record: &Record, words: Option<&Lexicon>) -> Result<Review> {
        review::review(&restore(record)?, record.seats[0].label(), words)
    }

    fn remark(&self, record: &Record, words: &Lexicon) -> Result<String> {
        review::remark(&restore(record)?, words)
    }
}
