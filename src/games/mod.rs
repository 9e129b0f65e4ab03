//! The games: rules, boards, solvers and reviews. Nothing here prints or touches the database.

pub(crate) mod ghost;
pub(crate) mod hangman;
mod moves;
mod review;
mod round;

use anyhow::{Result, anyhow, bail, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::lexicon::Lexicon;
use crate::record::{Record, Rules, Score};
use crate::text::phrase::listed;
use crate::text::{printable, quoted};
pub(crate) use moves::{Move, Step, notation};
pub(crate) use review::Review;
pub use round::Refusal;
pub(crate) use round::{Action, Round};

/// Every game, in the order of the leaderboards.
pub(crate) static GAMES: &[&dyn Game] = &[&hangman::HangmanGame, &ghost::GhostGame];

/// What the rest of the program needs to know about a game.
pub(crate) trait Game: Sync {
    /// The name in records and on the command line.
    fn name(&self) -> &'static str;

    fn title(&self) -> &'static str;

    fn contest(&self) -> Contest;

    /// Whether this release has these rules.
    fn knows(&self, rules: &Rules) -> bool;

    /// Plays a record's moves through the rules, which needs no word list.
    fn replay(&self, record: &Record) -> Result<Replay>;

    /// The round as the record leaves it. `words` is `None` if its list is gone.
    fn resume(&self, record: &Record, words: Option<&Lexicon>) -> Result<Box<dyn Round>>;

    /// The moves, with advice if `words` are given. Fails if the game was played with other words.
    fn review(&self, record: &Record, words: Option<&Lexicon>) -> Result<Review>;

    /// The heart of a finished game's review, in one line.
    fn remark(&self, record: &Record, words: &Lexicon) -> Result<String>;
}

/// Whom a player plays against, which decides how players are ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contest {
    /// One player against the word, ranked by win rate.
    Solo,
    /// Players against each other for places, ranked by rating.
    Table,
}

/// What a record's moves lead to.
pub(crate) struct Replay {
    pub steps: Vec<Step>,
    pub word: String,
    pub scores: Vec<Score>,
}

pub(crate) fn named(name: &str) -> Result<&'static dyn Game> {
    GAMES.iter().copied().find(|game| game.name() == name).ok_or_else(|| {
        let known = listed(GAMES.iter().map(|game| game.name()));
        anyhow!("unknown game {}; this release has {known}, so upgrade wordplay", quoted(name))
    })
}

pub(crate) fn is_known(name: &str, rules: &Rules) -> bool {
    named(name).is_ok_and(|game| game.knows(rules))
}

/// Checks that a finished record's moves give the word, counts, places and results that it states.
pub(crate) fn verify(record: &Record) -> Result<()> {
    let replay = named(&record.setup.game)?.replay(record)?;
    ensure!(
        replay.scores.iter().all(|score| score.result.is_some()),
        "the moves {} do not finish the game",
        quoted(&record.moves)
    );
    ensure!(
        replay.word == record.word,
        "the moves spell {}, but the word is {}",
        quoted(&replay.word),
        quoted(&record.word)
    );
    for (seat, replayed) in record.seats.iter().zip(replay.scores) {
        if seat.score != replayed {
            let (name, stated, replayed) = (seat.label(), describe(seat.score), describe(replayed));
            bail!("{name} has ({stated}), but the moves give ({replayed})");
        }
    }
    Ok(())
}

fn describe(score: Score) -> String {
    let result = score.result.map_or("none", |result| result.label());
    let place = score.place.map(|place| format!(", place {place}")).unwrap_or_default();
    format!("result {result}{place}, incorrect {}", score.incorrect)
}

/// A game's own rules from a record's. A missing rule has its default; an unknown one is refused.
fn read_rules<R: DeserializeOwned>(rules: &Rules) -> Result<R> {
    R::deserialize(rules).map_err(|error| {
        let cause = error.to_string().replace("field", "rule");
        anyhow!("this release cannot read the rules ({}); upgrade wordplay", printable(&cause))
    })
}

fn write_rules(rules: &impl Serialize) -> Rules {
    match serde_json::to_value(rules) {
        Ok(Value::Object(mut rules)) => {
            // Imports sort them too, so that equal rules are equal text.
            rules.sort_keys();
            rules
        }
        _ => Rules::new(),
    }
}
