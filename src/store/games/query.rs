//! Reading games and their word lists.

use anyhow::{Result, bail};
use foldhash::HashMap;
use rusqlite::{Row, ToSql, params_from_iter};
use uuid::Uuid;

use super::row_reader::{RECORD_COLUMNS, RowReader};
use crate::games::{Game, Setup};
use crate::lexicon::{Lexicon, Matching, Source};
use crate::record::{GameRef, Record, StoredGame};
use crate::store::sql::remembered;
use crate::store::{Database, Filter, Status};
use crate::time::Timestamp;

pub enum Presence {
    Absent,
    Removed,
    /// The same moves on the same word. Its names may have been corrected since.
    Stored(StoredGame),
    /// Another game has the id.
    Conflicting,
}

impl Database {
    /// Streams the matching games oldest first, so that memory does not grow with their number.
    pub fn each_game(
        &self,
        filter: &Filter,
        status: Status,
        mut visit: impl FnMut(StoredGame) -> Result<()>,
    ) -> Result<()> {
        let mut reader = RowReader::new(self);
        filter.each_row(self, RECORD_COLUMNS, status, |row| {
            reader.record(row)?.map_or(Ok(()), &mut visit)
        })
    }

    /// The same newest first, until `visit` returns false.
    pub fn newest_while(
        &self,
        filter: &Filter,
        status: Status,
        mut visit: impl FnMut(StoredGame) -> Result<bool>,
    ) -> Result<()> {
        let (sql, values) = filter.select(self, RECORD_COLUMNS, status, "DESC")?;
        let mut reader = RowReader::new(self);
        let visit = |row: &Row<'_>| reader.record(row)?.map_or(Ok(true), &mut visit);
        self.all(&sql, params_from_iter(values), visit).map(drop)
    }

    /// Up to `most` games, and at least one if there is any.
    pub fn newest(&self, filter: &Filter, status: Status, most: usize) -> Result<Vec<StoredGame>> {
        let mut games = Vec::new();
        self.newest_while(filter, status, |game| {
            games.push(game);
            Ok(games.len() < most)
        })?;
        Ok(games)
    }

    /// The newest game, passing over those that a wrong clock dated ahead before it was played.
    pub fn most_recent(&self, status: Status) -> Result<Option<StoredGame>> {
        let (now, mut found) = (Timestamp::now()?.instant(), None::<StoredGame>);
        self.newest_while(&Filter::default(), status, |game| {
            let is_ahead = game.record.time().instant() > now;
            if found.as_ref().is_none_or(|ahead| ahead.number < game.number) {
                found = Some(game);
            }
            Ok(is_ahead)
        })?;
        Ok(found)
    }

    /// Up to `most` games that can be resumed, the latest first: unfinished ones, and the last
    /// rounds of paused matches.
    pub fn resumable(&self, most: usize) -> Result<Vec<StoredGame>> {
        let latest = self.most_recent(Status::Unfinished)?;
        let mut games = self.newest(&Filter::default(), Status::Unfinished, most)?;
        games.retain(|game| latest.as_ref().is_some_and(|latest| latest.number != game.number));
        games.splice(..0, latest);
        for paused in self.paused_matches()? {
            let is_later =
                |game: &&StoredGame| game.record.time().instant() > paused.record.time().instant();
            games.insert(games.iter().take_while(is_later).count(), paused);
        }
        games.truncate(most);
        Ok(games)
    }

    pub fn game(&self, which: GameRef) -> Result<StoredGame> {
        let found = match which {
            GameRef::Number(number) => self.game_where("number = ?", number)?,
            GameRef::Id(id) => self.game_where("id = ?", id.as_bytes())?,
        };
        match found {
            Some(Some(game)) => Ok(game),
            Some(None) => {
                bail!("game {which} has a game or rule from a newer release; upgrade wordplay")
            }
            None => bail!("there is no game {which}; `wordplay history` shows the numbers"),
        }
    }

    /// The latest game of this kind that was played here, not imported.
    pub fn last_played(&self, game: &Game) -> Result<Option<StoredGame>> {
        let condition = "number = (SELECT number FROM last_played WHERE game = ?)";
        Ok(self.game_where(condition, game.name)?.flatten())
    }

    /// `None` if there is no such row, and `Some(None)` for a newer release's game.
    fn game_where(&self, condition: &str, value: impl ToSql) -> Result<Option<Option<StoredGame>>> {
        let sql = format!("SELECT {RECORD_COLUMNS} FROM games g WHERE {condition}");
        self.optional_row(&sql, [value], |row| RowReader::new(self).record(row))
    }

    /// What this database has under the id of a game from outside.
    pub(in crate::store) fn presence(&self, record: &Record) -> Result<Presence> {
        if !self.has_seen(record.id)? {
            return Ok(Presence::Absent);
        }
        Ok(match self.game_where("id = ?", record.id.as_bytes())? {
            None => Presence::Removed,
            Some(Some(stored)) if stored.record.is_played_like(record) => Presence::Stored(stored),
            Some(_) => Presence::Conflicting,
        })
    }

    /// Of the games that are stored or were removed.
    pub(in crate::store) fn greatest_id(&self) -> Result<Option<Uuid>> {
        let sql = "SELECT (SELECT max(id) FROM games), (SELECT max(id) FROM removed_games)";
        let (stored, removed): (Option<[u8; 16]>, _) =
            self.row(sql, [], |row| Ok(row.try_into()?))?;
        Ok(stored.max(removed).map(Uuid::from_bytes))
    }

    /// Whether this game is stored or was removed.
    pub(in crate::store) fn has_seen(&self, id: Uuid) -> Result<bool> {
        let sql =
            "SELECT 1 FROM games WHERE id = ?1 UNION ALL SELECT 1 FROM removed_games WHERE id = ?1";
        self.exists(sql, [id.as_bytes()])
    }

    /// The words that a game was played with, or else this release's built-in list of that name.
    pub fn words_of(&self, setup: &Setup) -> Result<Option<Lexicon>> {
        Ok(self.exact_words_of(setup)?.or_else(|| setup.source.built_in_words()))
    }

    fn exact_words_of(&self, setup: &Setup) -> Result<Option<Lexicon>> {
        let Some(digest) = &setup.digest else { return Ok(None) };
        if let Some(built_in) = Lexicon::built_in(digest) {
            return Ok(Some(built_in));
        }
        let text =
            self.optional_value("SELECT words FROM word_lists WHERE digest = ?", [digest])?;
        let matching = setup.rules.matching();
        Ok(text.and_then(|text| Lexicon::stored(text, digest, matching, String::new())))
    }

    /// Every list that has been played or saved.
    pub fn sources(&self) -> Result<Vec<Source>> {
        self.column("SELECT list FROM setups UNION SELECT label FROM lists ORDER BY 1", [])
    }
}

/// Gives words back their accents for the screen, reading each list only once.
#[derive(Default)]
pub(crate) struct Speller(HashMap<(Option<String>, Matching), Option<Lexicon>>);

impl Speller {
    /// The record with its word as the list spells it.
    pub fn spell(&mut self, db: &Database, mut record: Record) -> Result<Record> {
        let setup = &record.setup;
        if setup.rules.keeps_word_as_typed() && setup.source.built_in_words().is_none() {
            let key = (setup.digest.clone(), setup.rules.matching());
            let words = remembered(&mut self.0, key, || db.words_of(setup))?;
            if let Some(words) = words
                && record.has_whole_word()
            {
                record.word = words.spelling(&record.word).to_owned();
            }
        }
        Ok(record)
    }
}
