//! Leaderboards from the database.

use std::collections::BTreeMap;

use anyhow::Result;

use super::standings::{self, GameStandings, Standings};
use crate::games::Game;
use crate::name::PlayerName;
use crate::ranking::{Leaderboard, Rating, Standing};
use crate::store::games::row_reader::RowReader;
use crate::store::games::seat::StoredSeat;
use crate::store::players::{self, PlayerId};
use crate::store::{Database, Filter, Status};

/// One player's figures after each of their rated games, by the game's number.
pub(crate) type RatingHistory = foldhash::HashMap<i64, Standing>;

impl Database {
    /// A board for each game of the filter. Its player is ignored, since ranks need everyone. Its
    /// class has the boards to itself.
    pub fn boards(&self, filter: &Filter) -> Result<Vec<Leaderboard>> {
        self.rank(filter, Standings::of(self, &filter.for_everyone())?)
    }

    /// The boards, and how one player's figures came about.
    pub fn boards_following(
        &self,
        filter: &Filter,
        player: &PlayerName,
    ) -> Result<(Vec<Leaderboard>, RatingHistory)> {
        let (chosen, filter, id) = (filter, filter.for_everyone(), players::require(self, player)?);
        let mut history = RatingHistory::default();
        let mut follow = |filter: &Filter| {
            Standings::recount(self, filter, |number, seats, after| {
                if seats.iter().any(|seat| seat.player() == Some(id)) {
                    history.extend(after.standings.get(&id).map(|standing| (number, *standing)));
                }
            })
        };
        let standings = if Standings::need_recount(self, &filter)? {
            follow(&filter)?
        } else {
            for game in filter.games() {
                // A rating against words does not depend on other players' games.
                let player = game.is_for_one().then(|| player.clone());
                follow(&Filter { player, is_rated_alone: true, ..Filter::of_game(game) })?;
            }
            Standings::stored(self)?
        };
        Ok((self.rank(chosen, standings)?, history))
    }

    /// A player's streak at a game, or 0 if it would take a recount to tell.
    pub fn streak(&self, game: &Game, name: &PlayerName) -> Result<u32> {
        match players::find(self, name)? {
            Some(player) if standings::are_current(self)? => {
                Ok(standings::stored_standing(self, game.name, player)?.streak)
            }
            _ => Ok(0),
        }
    }

    /// A player's rating at a game, or a newcomer's.
    pub fn rating(&self, game: &'static Game, name: &PlayerName) -> Result<Rating> {
        let Some(player) = players::find(self, name)? else { return Ok(Rating::default()) };

        Ok(Standings::of(self, &Filter::of_game(game))?.standing(game.name, player).rating)
    }

    fn rank(&self, filter: &Filter, mut all: Standings) -> Result<Vec<Leaderboard>> {
        let mut reader = RowReader::new(self);
        let mut unfinished: BTreeMap<&str, BTreeMap<PlayerId, u32>> = BTreeMap::new();
        let pupils = filter
            .class
            .as_ref()
            .map(|class| players::find_all(self, &class.pupils))
            .transpose()?;
        filter.for_everyone().each_row(self, "g.setup, g.seats", Status::Unfinished, |row| {
            let Some(setup) = reader.setup(row.get(0)?)? else { return Ok(()) };
            let counts = unfinished.entry(setup.game().name).or_default();
            for player in StoredSeat::read(row, 1)?.iter().filter_map(StoredSeat::player) {
                *counts.entry(player).or_default() += 1;
            }
            Ok(())
        })?;
        let board = |game: &'static Game| {
            let GameStandings { mut standings, lists } =
                all.0.remove(game.name).unwrap_or_default();
            let unfinished = unfinished.remove(game.name).unwrap_or_default();
            for &player in unfinished.keys() {
                standings.entry(player).or_default();
            }
            if let Some(pupils) = &pupils {
                standings.retain(|player, _| pupils.contains(player));
            }
            let mut lists: Vec<_> = lists.iter().map(ToString::to_string).collect();
            lists.sort();
            let players = BTreeMap::from_iter(standings).into_iter().map(|(player, standing)| {
                Ok((reader.name(player)?, standing, unfinished.get(&player).copied().unwrap_or(0)))
            });
            Ok(Leaderboard::new(game, players.collect::<Result<_>>()?, lists))
        };
        filter.games().into_iter().map(board).collect()
    }
}
