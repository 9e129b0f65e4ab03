//! Leaderboards from the database.

use std::collections::BTreeMap;

use anyhow::Result;

use super::decoder::Decoder;
use super::players::{self, PlayerId};
use super::seat::StoredSeat;
use super::totals::{GameTotals, Totals};
use super::{Filter, Order, Snapshot, State};
use crate::games::{Contest, Game};
use crate::ranking::{Board, Standing};
use crate::record::PlayerName;

/// One player's standing after each of their rated games, by the game's name.
pub(crate) type Careers = BTreeMap<&'static str, Vec<Standing>>;

impl Snapshot<'_> {
    /// A board for each game of the filter. Its player is ignored, since ranks need everyone.
    pub fn boards(&self, filter: &Filter) -> Result<Vec<Board>> {
        let filter = filter.for_everyone();
        self.rank(&filter, Totals::of(self.db, &filter)?)
    }

    /// The boards, and how one player's figures came about.
    pub fn boards_following(
        &self,
        filter: &Filter,
        player: &PlayerName,
    ) -> Result<(Vec<Board>, Careers)> {
        let (filter, player) = (filter.for_everyone(), players::require(self.db, player)?);
        let mut careers = Careers::new();
        let mut follow = |filter: &Filter| {
            Totals::recount(self.db, filter, |game, seats, totals| {
                if seats.iter().any(|seat| seat.player() == Some(player)) {
                    careers.entry(game.name()).or_default().extend(totals.standings.get(&player));
                }
            })
        };
        let totals = if Totals::need_recount(self.db, &filter)? {
            follow(&filter)?
        } else {
            // Only a rating has a past that depends on other players' games.
            for game in filter.games().into_iter().filter(|game| game.contest() == Contest::Table) {
                follow(&Filter { game: Some(game), ..Filter::default() })?;
            }
            Totals::stored(self.db)?
        };
        Ok((self.rank(&filter, totals)?, careers))
    }

    fn rank(&self, filter: &Filter, mut totals: Totals) -> Result<Vec<Board>> {
        let mut decoder = Decoder::new(self.db);
        let mut unfinished: BTreeMap<String, BTreeMap<PlayerId, u32>> = BTreeMap::new();
        filter.select(
            self.db,
            "g.setup, g.seats",
            (State::Unfinished, Order::OldestFirst),
            |row| {
                let Some(setup) = decoder.setup(row.get(0)?)? else { return Ok(true) };
                let counts = unfinished.entry(setup.game.clone()).or_default();
                for player in StoredSeat::read(row, 1)?.iter().filter_map(StoredSeat::player) {
                    *counts.entry(player).or_default() += 1;
                }
                Ok(true)
            },
        )?;
        let board = |game: &'static dyn Game| {
            let GameTotals { mut standings, lists } =
                totals.0.remove(game.name()).unwrap_or_default();
            let unfinished = unfinished.remove(game.name()).unwrap_or_default();
            for &player in unfinished.keys() {
                standings.entry(player).or_default();
            }
            let players = standings.into_iter().map(|(player, standing)| {
                Ok((decoder.name(player)?, standing, unfinished.get(&player).copied().unwrap_or(0)))
            });
            Ok(Board::new(game, players.collect::<Result<_>>()?, lists.into_iter().collect()))
        };
        filter.games().into_iter().map(board).collect()
    }
}
