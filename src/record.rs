//! The game record, which the store keeps and the reports and exports read.

use std::fmt;
use std::rc::Rc;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use uuid::Uuid;

use crate::games::ghost::{LIVES, Match, SeatLives};
use crate::games::{Board, Outcome, Replay, Round, Score, Setup, Transcript};
use crate::lexicon::Lexicon;
use crate::name::PlayerName;
use crate::text::phrase::listed;
use crate::text::quoted;
use crate::time::{Day, NANOS_A_DAY, Timestamp};

/// The version of the exported record.
pub(crate) const FORMAT: u32 = 1;

#[derive(Clone)]
pub(crate) struct Seat {
    /// `None` once the player has been removed.
    pub name: Option<PlayerName>,
    pub score: Score,
}

impl Seat {
    pub fn label(&self) -> &str {
        self.name.as_ref().map_or("(removed)", PlayerName::as_str)
    }
}

/// One game, finished or not. It has no `Debug`, since `word` may still be a secret.
#[derive(Clone)]
pub(crate) struct Record {
    pub id: Uuid,
    pub setup: Rc<Setup>,
    pub started_at: Timestamp,
    pub finished_at: Option<Timestamp>,
    pub word: String,
    /// Kept only until the game is over, so that a resumed game can show it.
    pub clue: Option<String>,
    pub moves: String,
    pub seats: Vec<Seat>,
    pub in_match: Option<MatchRound>,
}

/// A game's place in a match.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchRound {
    pub id: Uuid,
    /// From 1.
    pub round: u8,
    /// The most that any player of the match began with.
    pub lives: u8,
    /// What each seat began with, if the match's players did not all have the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat_lives: Option<SeatLives>,
}

impl MatchRound {
    /// The round that comes next in a match.
    pub fn next(id: Uuid, state: &Match) -> Result<Self> {
        let lives = state.lives.iter().copied().max().unwrap_or_default();
        let is_even = state.lives.iter().all(|&of_player| of_player == lives);
        let seat_lives = if is_even { None } else { Some(state.lives_by_seat().try_into()?) };
        Ok(Self { id, round: u8::try_from(state.rounds_played() + 1)?, lives, seat_lives })
    }
}

/// A match after some of its rounds.
pub(crate) struct MatchScore {
    pub state: Match,
    /// Each player's seat in the latest round that they played.
    pub players: Vec<Seat>,
}

impl MatchScore {
    /// Counts finished rounds, given in order from the first. `None` if they are not one match's.
    pub fn after<'a>(rounds: impl IntoIterator<Item = &'a Record>) -> Option<Self> {
        let mut rounds = rounds.into_iter().peekable();
        let first = rounds.peek()?;
        let state = Match::new(first.lives_by_seat()?);
        let mut score = Self { state, players: first.seats.clone() };
        for record in rounds {
            if usize::from(record.in_match?.round) != score.state.rounds_played() + 1
                || record.lives_by_seat()? != score.state.lives_by_seat()
            {
                return None;
            }
            for (&player, seat) in score.state.seats.iter().zip(&record.seats) {
                score.players[player] = seat.clone();
            }
            score.state.add(record.scores())?;
        }
        Some(score)
    }

    pub fn winner(&self) -> Option<&Seat> {
        self.state.winner().map(|player| &self.players[player])
    }
}

impl Record {
    pub fn is_finished(&self) -> bool {
        self.finished_at.is_some()
    }

    pub fn transcript(&self) -> Transcript<'_> {
        Transcript {
            names: self.names(),
            word: &self.word,
            clue: self.clue.as_deref(),
            moves: &self.moves,
            is_finished: self.is_finished(),
        }
    }

    pub fn replay(&self) -> Result<Replay> {
        self.setup.rules.replay(&self.transcript())
    }

    /// The round as the moves leave it. `words` is `None` if its list is gone.
    pub fn resume(&self, words: Option<&Lexicon>) -> Result<Box<dyn Round>> {
        self.setup.rules.resume(&self.transcript(), words)
    }

    /// What a finished game of Hangman scores in a party, and as the word of the day.
    pub fn points(&self) -> Result<u8> {
        match self.resume(None)?.board() {
            Board::Hangman(board) => Ok(board.points()),
            Board::Ghost(_) => bail!("Ghost has no points"),
        }
    }

    /// Whether a finished game's `word` is a whole word, and no fragment.
    pub fn has_whole_word(&self) -> bool {
        self.setup.rules.has_whole_word(&self.moves)
    }

    pub fn scores(&self) -> impl ExactSizeIterator<Item = Score> {
        self.seats.iter().map(|seat| seat.score)
    }

    /// Checks that a finished game's moves give the word, counts, places and results that it states.
    pub fn verify(&self) -> Result<()> {
        let Replay { word, scores, .. } = self.replay()?;
        self.verify_match()?;
        ensure!(
            !self.setup.is_clued || self.setup.game().is_for_one(),
            "{} has no clues",
            self.setup.game().title
        );
        let is_over = scores.iter().all(|score| score.result.is_some());
        ensure!(is_over, "the moves {} do not finish the game", quoted(&self.moves));
        ensure!(
            word == self.word,
            "the moves spell {}, but the word is {}",
            quoted(&word),
            quoted(&self.word)
        );
        for (seat, replayed) in self.seats.iter().zip(scores) {
            if seat.score != replayed {
                let (name, stated, replayed) =
                    (seat.label(), describe(seat.score), describe(replayed));
                bail!("{name} has ({stated}), but the moves give ({replayed})");
            }
        }
        Ok(())
    }

    fn verify_match(&self) -> Result<()> {
        let Some((place, by_seat)) = self.in_match.zip(self.lives_by_seat()) else { return Ok(()) };
        let (round, lives) = (usize::from(place.round), usize::from(place.lives));
        let players = &self.setup.game().players;
        ensure!(*players.start() > 1, "{} has no matches", self.setup.game().title);
        ensure!(LIVES.contains(&lives), "a match has {} to {} lives", LIVES.start(), LIVES.end());
        ensure!(by_seat.len() == self.seats.len(), "seat_lives must have a number for each seat");
        ensure!(
            by_seat.iter().all(|&of_seat| of_seat <= place.lives),
            "a seat has more lives than the match's {lives}"
        );
        // By then, each player who is still in has at most all lives but one gone.
        let of_those_in: usize = by_seat.iter().map(|&of_seat| usize::from(of_seat) - 1).sum();
        let latest = of_those_in + (players.end() - self.seats.len()) * lives + 1;
        ensure!((1..=latest).contains(&round), "this game cannot be round {round} of its match");
        Ok(())
    }

    /// The lives that each seat began its match with.
    pub fn lives_by_seat(&self) -> Option<Vec<u8>> {
        let place = self.in_match?;
        Some(place.seat_lives.map_or_else(|| vec![place.lives; self.seats.len()], Vec::from))
    }

    /// The latest instant that a game from elsewhere may have, allowing for clocks that differ.
    pub fn newest_allowed() -> Result<i64> {
        Ok(Timestamp::now()?.instant().saturating_add(NANOS_A_DAY))
    }

    /// Whether the game began or ended after this instant.
    pub fn is_after(&self, instant: i64) -> bool {
        self.time().instant().max(self.started_at.instant()) > instant
    }

    /// Checks a finished game from elsewhere.
    pub fn verify_foreign(&self) -> Result<()> {
        ensure!(
            self.seats.len() != 1 || self.seats[0].name.is_some(),
            "the only player has no name"
        );
        self.verify()?;
        if let Some(name) = PlayerName::repeated(self.players().flatten()) {
            bail!("{name} has two seats");
        }
        Ok(())
    }

    /// The time that places the game in the history.
    pub fn time(&self) -> &Timestamp {
        self.finished_at.as_ref().unwrap_or(&self.started_at)
    }

    /// The word, once it may be shown.
    pub fn word_if_finished(&self) -> Option<&str> {
        self.is_finished().then_some(&self.word)
    }

    /// Whether this is a daily word that others at the computer may have yet to play: today's, or
    /// tomorrow's from further east.
    pub fn would_spoil(&self, today: Day) -> bool {
        self.setup.daily_date().is_some_and(|date| date >= today)
    }

    /// Whether the two are one game, whatever its players and its list are called.
    pub fn is_played_like(&self, other: &Self) -> bool {
        let instants = |game: &Self| (game.started_at.instant(), game.time().instant());
        (self.setup.game().name, &self.word, &self.moves)
            == (other.setup.game().name, &other.word, &other.moves)
            && instants(self) == instants(other)
            && self.scores().eq(other.scores())
    }

    /// Enough to find the game on any machine, without its word.
    pub fn describe(&self) -> String {
        format!("{} ({} on {})", self.id, listed(self.names()), self.time().day())
    }

    pub fn names(&self) -> Vec<&str> {
        self.seats.iter().map(Seat::label).collect()
    }

    /// `None` for a player who has been removed.
    pub fn players(&self) -> impl Iterator<Item = Option<&PlayerName>> {
        self.seats.iter().map(|seat| seat.name.as_ref())
    }

    pub fn seat_of(&self, player: &PlayerName) -> Option<usize> {
        self.players().position(|name| name == Some(player))
    }
}

fn describe(score: Score) -> String {
    let result = score.result.map_or("none", Outcome::label);
    let place = score.place.map(|place| format!(", place {place}")).unwrap_or_default();
    format!("result {result}{place}, incorrect {}", score.incorrect)
}

/// A record with its number in one database.
#[derive(Clone, Serialize)]
pub(crate) struct StoredGame {
    pub number: i64,
    #[serde(flatten)]
    pub record: Record,
}

/// How a user names a game: by its number in this database, or by its id.
#[derive(Clone, Copy)]
pub(crate) enum GameRef {
    Number(i64),
    Id(Uuid),
}

impl FromStr for GameRef {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let number = typed.parse::<u32>().ok().map(|number| Self::Number(number.into()));
        let id = || Uuid::try_parse(typed).ok().map(Self::Id);
        number.or_else(id).ok_or("that is neither a game's number nor its id")
    }
}

impl fmt::Display for GameRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Id(id) => id.fmt(formatter),
        }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Record", 11)?;
        fields.serialize_field("format", &FORMAT)?;
        fields.serialize_field("id", &self.id)?;
        fields.serialize_field("game", self.setup.game().name)?;
        fields.serialize_field("started_at", &self.started_at)?;
        fields.serialize_field("finished_at", &self.finished_at)?;
        fields.serialize_field("list", &format_args!("{}", self.setup.source))?;
        if let Some(digest) = &self.setup.digest {
            fields.serialize_field("list_digest", digest)?;
        }
        fields.serialize_field("rules", self.setup.rule_fields())?;
        fields.serialize_field("word", &self.word_if_finished())?;
        fields.serialize_field("moves", &self.moves)?;
        fields.serialize_field("players", &self.seats)?;
        if self.setup.is_seeded {
            fields.serialize_field("seeded", &true)?;
        }
        if self.setup.is_clued {
            fields.serialize_field("clued", &true)?;
        }
        if let Some(in_match) = &self.in_match {
            fields.serialize_field("match", in_match)?;
        }
        fields.end()
    }
}

impl Serialize for Seat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Seat", 4)?;
        fields.serialize_field("name", &self.name)?;
        fields.serialize_field("result", &self.score.result)?;
        // A finished game for one has no places; an unfinished game has them as null.
        if self.score.place.is_some() || self.score.result.is_none() {
            fields.serialize_field("place", &self.score.place)?;
        }
        fields.serialize_field("incorrect", &self.score.incorrect)?;
        fields.end()
    }
}
