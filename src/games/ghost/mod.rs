//! Ghost.

mod board;
mod library;
mod review;
mod round;
pub(crate) mod solver;
mod table;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Contest, Game, Move, Replay, Review, Round, moves, read_rules, write_rules};
use crate::lexicon::{Accents, LONGEST_ENTRY, Lexicon};
use crate::record::{Record, Rules};
pub use library::{Ghost, GhostError};
pub use table::Play;
use table::Table;
pub(crate) use table::{MIN_LENGTHS, PLAYERS};

pub(crate) struct GhostGame;

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GhostRules {
    min_length: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    exact_accents: bool,
}

impl Default for GhostRules {
    fn default() -> Self {
        Self { min_length: *MIN_LENGTHS.start(), exact_accents: false }
    }
}

/// The rules of a record.
pub(crate) fn rules(accents: Accents, min_length: usize) -> Rules {
    write_rules(&GhostRules { min_length, exact_accents: accents == Accents::Exact })
}

/// The table after a record's moves. They mark the incorrect letters, so no word list is needed.
fn restore(record: &Record) -> Result<Table> {
    let rules: GhostRules = read_rules(&record.setup.rules)?;
    let accents = Accents::exact_if(rules.exact_accents);
    let mut table = Table::new(record.seats.len(), rules.min_length)?;
    moves::replay(&record.moves, |made, is_last| {
        let (letter, verdict) = match made {
            Move::Resign => return table.resign().is_ok(),
            Move::Hint(_) => return false,
            Move::Wrong(letter) => (letter, Play::Incorrect),
            Move::Right(letter) if is_last && record.is_finished() => (letter, Play::Completed),
            Move::Right(letter) => (letter, Play::Continues),
        };
        accents.is_key(letter) && table.add(letter, verdict) == Ok(verdict)
    })?;
    ensure!(
        table.completed().is_none_or(|word| word.chars().count() >= rules.min_length),
        "the moves end before a word of min_length {}",
        rules.min_length
    );
    let length = table.fragment().chars().count();
    ensure!(length <= LONGEST_ENTRY, "the word is over the limit of {LONGEST_ENTRY} letters");
    Ok(table)
}

impl Game for GhostGame {
    fn name(&self) -> &'static str {
        "ghost"
    }

    fn title(&self) -> &'static str {
        "Ghost"
    }

    fn contest(&self) -> Contest {
        Contest::Table
    }

    fn knows(&self, rules: &Rules) -> bool {
        read_rules::<GhostRules>(rules).is_ok()
    }

    fn replay(&self, record: &Record) -> Result<Replay> {
        let table = restore(record)?;
        Ok(Replay {
            steps: table.steps().to_vec(),
            word: table.fragment().to_owned(),
            scores: table.scores(),
        })
    }

    fn resume(&self, record: &Record, words: Option<&Lexicon>) -> Result<Box<dyn Round>> {
        let words = words.context("its word list is not in this database")?;
        Ok(Box::new(Ghost::at(restore(record)?, words.clone())))
    }

    fn review(&self, record: &Record, words: Option<&Lexicon>) -> Result<Review> {
        review::review(&restore(record)?, &record.names(), words)
    }

    fn remark(&self, record: &Record, words: &Lexicon) -> Result<String> {
        review::remark(&restore(record)?, &record.names(), words)
    }
}
