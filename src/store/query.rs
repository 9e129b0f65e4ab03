//! Reading games and their word lists.

use anyhow::{Result, bail};
use rusqlite::OptionalExtension;
use uuid::Uuid;

use super::decoder::{Decoder, RECORD_COLUMNS};
use super::{Filter, Order, Snapshot, State};
use crate::games::Game;
use crate::lexicon::{Accents, Lexicon};
use crate::record::{Numbered, Setup};

impl Snapshot<'_> {
    /// Streams the matching games, so that memory does not grow with their number.
    pub fn each_game(
        &self,
        filter: &Filter,
        state: State,
        order: Order,
        mut visit: impl FnMut(Numbered) -> Result<()>,
    ) -> Result<()> {
        self.each_game_while(filter, state, order, |game| visit(game).map(|()| true))
    }

    /// The same, until `visit` returns false.
    pub fn each_game_while(
        &self,
        filter: &Filter,
        state: State,
        order: Order,
        mut visit: impl FnMut(Numbered) -> Result<bool>,
    ) -> Result<()> {
        let mut decoder = Decoder::new(self.db);
        filter.select(self.db, RECORD_COLUMNS, (state, order), |row| visit(decoder.record(row)?))
    }

    /// Up to `most` games, and at least one if there is any.
    pub fn newest(&self, filter: &Filter, state: State, most: usize) -> Result<Vec<Numbered>> {
        let mut games = Vec::new();
        self.each_game_while(filter, state, Order::NewestFirst, |game| {
            games.push(game);
            Ok(games.len() < most)
        })?;
        Ok(games)
    }

    pub fn latest(&self, filter: &Filter, state: State) -> Result<Option<Numbered>> {
        Ok(self.newest(filter, state, 1)?.pop())
    }

    pub fn game(&self, number: i64) -> Result<Numbered> {
        match self.game_where("number = ?", number)? {
            Some(game) => Ok(game),
            None => bail!("there is no game {number}; `wordplay history` shows the numbers"),
        }
    }

    /// The latest game of this kind that was played here, not imported.
    pub fn last_played(&self, game: &dyn Game) -> Result<Option<Numbered>> {
        self.game_where("number = (SELECT number FROM last_played WHERE game = ?)", game.name())
    }

    fn game_where(&self, condition: &str, value: impl rusqlite::ToSql) -> Result<Option<Numbered>> {
        let sql = format!("SELECT {RECORD_COLUMNS} FROM games g WHERE {condition}");
        let mut statement = self.db.prepare(&sql)?;
        let mut rows = statement.query([value])?;
        rows.next()?.map(|row| Decoder::new(self.db).record(row)).transpose()
    }

    /// Whether an import would skip this game, because it is stored or was removed.
    pub fn has_seen(&self, id: Uuid) -> Result<bool> {
        let sql =
            "SELECT 1 FROM games WHERE id = ?1 UNION ALL SELECT 1 FROM removed_games WHERE id = ?1";
        Ok(self.db.prepare_cached(sql)?.exists([id.as_bytes()])?)
    }

    /// The words that a game was played with, or else this release's built-in list of that name.
    pub fn words_of(&self, setup: &Setup) -> Result<Option<Lexicon>> {
        Ok(self.exact_words_of(setup)?.or_else(|| Lexicon::labelled(&setup.list)))
    }

    fn exact_words_of(&self, setup: &Setup) -> Result<Option<Lexicon>> {
        let Some(digest) = &setup.list_digest else { return Ok(None) };
        if let Some(built_in) = Lexicon::built_in(digest) {
            return Ok(Some(built_in));
        }
        let sql = "SELECT words FROM word_lists WHERE digest = ?";
        let text: Option<String> = self.db.query_row(sql, [digest], |row| row.get(0)).optional()?;
        let accents = Accents::exact_if(setup.has_exact_accents());
        Ok(text.and_then(|text| Lexicon::stored(text, digest, accents)))
    }

    /// The label of every list that has been played.
    pub fn list_labels(&self) -> Result<Vec<String>> {
        let mut statement = self.db.prepare("SELECT DISTINCT list FROM setups ORDER BY list")?;
        Ok(statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }
}
