//! Which games a query is about, as SQL.

use anyhow::Result;
use rusqlite::types::Value;
use rusqlite::{Row, params_from_iter};
use uuid::Uuid;

use crate::class::Class;
use crate::games::{GAMES, Game};
use crate::lexicon::Source;
use crate::name::PlayerName;
use crate::store::{Database, players};
use crate::text::phrase::joined;
use crate::time::Day;

#[derive(Clone, Default)]
pub(crate) struct Filter {
    pub game: Option<&'static Game>,
    pub player: Option<PlayerName>,
    /// Only games in which one of its pupils played.
    pub class: Option<Class>,
    pub since: Option<Day>,
    pub until: Option<Day>,
    pub list: Option<Source>,
    /// Only games that come before this place in the history, which is an instant and an id.
    pub before: Option<(i64, Uuid)>,
    /// Of the player's games, only those that are rated against their word.
    pub is_rated_alone: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Status {
    Finished,
    Unfinished,
    Any,
}

impl Filter {
    pub fn of_player(player: &PlayerName) -> Self {
        Self { player: Some(player.clone()), ..Self::default() }
    }

    pub fn of_game(game: &'static Game) -> Self {
        Self { game: Some(game), ..Self::default() }
    }

    pub fn games(&self) -> Vec<&'static Game> {
        self.game.map_or_else(|| GAMES.to_vec(), |game| vec![game])
    }

    /// Whether some games of a player do not count, so that the stored standings do not apply.
    pub fn has_period_or_list(&self) -> bool {
        self.since.is_some() || self.until.is_some() || self.list.is_some()
    }

    pub fn for_everyone(&self) -> Self {
        Self { player: None, class: None, ..self.clone() }
    }

    /// Passes `columns` of each matching game to `visit`, oldest first.
    pub(in crate::store) fn each_row(
        &self,
        db: &Database,
        columns: &str,
        status: Status,
        visit: impl FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<()> {
        let (sql, values) = self.select(db, columns, status, "ASC")?;
        db.rows(&sql, params_from_iter(values), visit)
    }

    /// The query for `columns` of each matching game, and its values.
    pub(in crate::store) fn select(
        &self,
        db: &Database,
        columns: &str,
        status: Status,
        direction: &str,
    ) -> Result<(String, Vec<Value>)> {
        let mut conditions = vec!["1".to_owned()];
        let mut values = Vec::new();
        let mut require = |condition: String, given: &[Value]| {
            conditions.push(condition);
            values.extend_from_slice(given);
        };
        // Each source is an index that is already in order, so the first rows come at once.
        let (source, at) = match (&self.player, status) {
            (_, Status::Unfinished) => ("games g INDEXED BY games_unfinished", "g.at"),
            (Some(_), _) => ("player_games p CROSS JOIN games g ON g.number = p.number", "p.at"),
            (None, _) => ("games g INDEXED BY games_in_order", "g.at"),
        };
        if let Some(player) = &self.player {
            let condition = match status {
                Status::Unfinished => {
                    "EXISTS (SELECT 1 FROM player_games WHERE (player, at, number) = (?, g.at, g.number))"
                }
                _ => "p.player = ?",
            };
            let player = [players::find(db, player)?.into()];
            require(condition.into(), &player);
            if self.is_rated_alone && status != Status::Unfinished {
                let rated = "SELECT game FROM rated_games WHERE player = ?";
                require(format!("+p.number IN ({rated})"), &player);
            }
        }
        if let Some(class) = &self.class {
            let ids = players::find_all(db, &class.pupils)?;
            let condition = "EXISTS (SELECT 1 FROM player_games WHERE (at, number) = (g.at, g.number) AND player IN";
            require(format!("{condition} ({}))", joined(ids, ", ")), &[]);
        }
        match status {
            Status::Finished => require("g.finished_at IS NOT NULL".into(), &[]),
            Status::Unfinished => require("g.finished_at IS NULL".into(), &[]),
            Status::Any => {}
        }
        // The instant narrows the search. Only near the bound does the written date decide.
        let day = "substr(coalesce(g.finished_at, g.started_at), 1, 10)";
        if let Some(since) = self.since {
            let (earliest, latest) = since.instants_anywhere().into_inner();
            let given = [earliest.into(), latest.into(), since.to_string().into()];
            require(format!("{at} >= ? AND ({at} > ? OR {day} >= ?)"), &given);
        }
        if let Some(until) = self.until {
            let (earliest, latest) = until.instants_anywhere().into_inner();
            let given = [latest.into(), earliest.into(), until.to_string().into()];
            require(format!("{at} <= ? AND ({at} < ? OR {day} <= ?)"), &given);
        }
        if let Some((instant, id)) = self.before {
            let given = [instant.into(), instant.into(), id.as_bytes().to_vec().into()];
            require(format!("{at} <= ? AND ({at} < ? OR g.id < ?)"), &given);
        }
        let setup = [
            ("game", self.game.map(|game| game.name.to_owned())),
            ("list", self.list.as_ref().map(Source::to_string)),
        ];
        for (column, wanted) in setup {
            if let Some(wanted) = wanted {
                let condition = format!("g.setup IN (SELECT id FROM setups WHERE {column} = ?)");
                require(condition, &[wanted.into()]);
            }
        }
        let conditions = conditions.join(" AND ");
        let order = format!("{at} {direction}, g.id {direction}");
        Ok((format!("SELECT {columns} FROM {source} WHERE {conditions} ORDER BY {order}"), values))
    }
}
