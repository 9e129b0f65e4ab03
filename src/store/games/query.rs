//! Reading games and their word lists.

use anyhow::{Result, bail};
use foldhash::HashMap;
use rusqlite::{Row, ToSql};
use uuid::Uuid;

use super::row_reader::{RECORD_COLUMNS, RowReader};
use crate::games::{Game, Setup};
use crate::record::{GameRef, Record, StoredGame};
use crate::store::sql::remembered;
use crate::store::{Database, Filter, Order, Status, Store, log};
use crate::time::Timestamp;
use crate::words::{Lexicon, Matching, Source};

/// The games that are read in one transaction, which takes a few milliseconds.
const PAGE: usize = 2000;

impl Store {
    /// Streams the matching games oldest first. `visit` may take any time.
    pub fn each_game(
        &self,
        filter: &Filter,
        status: Status,
        mut visit: impl FnMut(StoredGame) -> Result<()>,
    ) -> Result<()> {
        self.each_page(filter, status, Order::OldestFirst, usize::MAX, |page| {
            page.into_iter().try_for_each(&mut visit)
        })
    }

    /// Streams up to `most` matching games, a page at a time. No lock is held while `visit` runs,
    /// so a reader that waits on a pipe holds up no game.
    pub fn each_page(
        &self,
        filter: &Filter,
        status: Status,
        order: Order,
        mut most: usize,
        mut visit: impl FnMut(Vec<StoredGame>) -> Result<()>,
    ) -> Result<()> {
        let mut query = self.read(|db| filter.query(db, status, order))?;
        while most > 0 {
            let size = most.min(PAGE);
            let (mut page, mut last) = (Vec::with_capacity(size), None);
            let is_last = self.read(|db| {
                let mut reader = RowReader::new(db);
                query.each_row_while(db, &format!("{RECORD_COLUMNS}, g.at"), |row| {
                    page.extend(reader.record(row)?);
                    if page.len() == size {
                        last = Some((row.get("at")?, Uuid::from_bytes(row.get(1)?)));
                    }
                    Ok(last.is_none())
                })
            })?;
            if let Some(last) = last {
                query.skip_past(last);
            }
            most = if is_last { 0 } else { most - page.len() };
            visit(page)?;
        }
        Ok(())
    }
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
        let query = filter.query(self, status, Order::NewestFirst)?;
        let mut reader = RowReader::new(self);
        let visit = |row: &Row<'_>| reader.record(row)?.map_or(Ok(true), &mut visit);
        query.each_row_while(self, RECORD_COLUMNS, visit).map(drop)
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

    /// The game played last. One that a wrong clock dated in the future counts only if no game was
    /// stored after it.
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
    /// games of paused series.
    pub fn resumable(&self, most: usize) -> Result<Vec<StoredGame>> {
        let latest = self.most_recent(Status::Unfinished)?;
        let mut games = self.newest(&Filter::default(), Status::Unfinished, most)?;
        games.retain(|game| latest.as_ref().is_some_and(|latest| latest.number != game.number));
        games.splice(..0, latest);
        for paused in self.paused_series()? {
            let is_later =
                |game: &&StoredGame| game.record.time().instant() > paused.record.time().instant();
            games.insert(games.iter().take_while(is_later).count(), paused);
        }
        games.truncate(most);
        Ok(games)
    }

    pub fn game(&self, which: GameRef) -> Result<StoredGame> {
        let game = self.game_to_resume(which)?;
        if self.is_locked_game(game.number)? {
            return self.refuse(format!("game {which} is homework"));
        }
        Ok(game)
    }

    /// Also finds homework on a pupil's machine, so it is not for showing a game.
    pub fn game_to_resume(&self, which: GameRef) -> Result<StoredGame> {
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
        // If that one was removed, it is the one before.
        let condition = "number <= (SELECT number FROM last_played WHERE game = ?1)
                         AND setup IN (SELECT id FROM setups WHERE game = ?1)";
        Ok(self.game_where(condition, game.name)?.flatten())
    }

    /// `None` if there is no such row, and `Some(None)` for a newer release's game.
    fn game_where(&self, condition: &str, value: impl ToSql) -> Result<Option<Option<StoredGame>>> {
        let sql = format!(
            "SELECT {RECORD_COLUMNS} FROM games g WHERE {condition} AND NOT is_hidden ORDER BY number DESC"
        );
        self.optional_row(&sql, [value], |row| RowReader::new(self).record(row))
    }

    /// The number of a stored game, even a hidden one. This works on a database of any schema.
    pub(in crate::store) fn number_of(&self, id: Uuid) -> Result<Option<i64>> {
        self.optional_value("SELECT number FROM games WHERE id = ?", [id.as_bytes()])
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
        let Some(text) = log::text(self, digest)? else { return Ok(None) };
        let capitals = self.capitals_for(&setup.source, digest)?;
        Ok(Lexicon::stored(text, digest, setup.rules.matching(), String::new(), capitals))
    }
}

/// Gives words back their accents and capitals for the screen, reading each list only once.
#[derive(Default)]
pub(crate) struct Speller(HashMap<(Source, Option<String>, Matching), Option<Lexicon>>);

impl Speller {
    /// The game with its word as the list writes it.
    pub fn spell(&mut self, db: &Database, game: StoredGame) -> Result<StoredGame> {
        let mut record = self.add_accents(db, game.record)?;
        if let Some(words) = self.own_words(db, &record)? {
            record.word = words.written(&record.word).to_owned();
        }
        Ok(StoredGame { record, ..game })
    }

    /// The same, but the word stays in lower case.
    pub fn add_accents(&mut self, db: &Database, mut record: Record) -> Result<Record> {
        if record.setup.rules.keeps_word_as_typed()
            && let Some(words) = self.own_words(db, &record)?
        {
            record.word = words.spelling(&record.word).to_owned();
        }
        Ok(record)
    }

    /// The game's words, if they are a user's and it ended on one of them.
    fn own_words(&mut self, db: &Database, record: &Record) -> Result<Option<&Lexicon>> {
        let setup = &record.setup;
        if setup.source.is_built_in() || !record.has_whole_word() {
            return Ok(None);
        }
        let key = (setup.source.clone(), setup.digest.clone(), setup.rules.matching());
        Ok(remembered(&mut self.0, key, || db.words_of(setup))?.as_ref())
    }
}
