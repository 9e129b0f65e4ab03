//! Finding a player's games of the word of the day.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{Filter, Order, Snapshot, State};
use crate::record::{Day, Numbered, PlayerName, Setup};

/// How far a game's own day may lie before its word's date, after a flight to the west.
const TRAVEL: u64 = 2;

impl Snapshot<'_> {
    /// The player's tries at one date's word, oldest first. Only merging leads to more than one.
    pub fn dailies(&self, player: &PlayerName, date: Day) -> Result<Vec<Numbered>> {
        let filter = Filter { since: Some(date.minus(TRAVEL)), ..dailies_of(player) };
        let mut tries = Vec::new();
        self.each_game(&filter, State::Any, Order::OldestFirst, |game| {
            tries.extend((game.record.setup.daily_date() == Some(date)).then_some(game));
            Ok(())
        })?;
        Ok(tries)
    }

    /// How many days in a row the player has won the word of the day, up to `date`.
    /// A day that is not yet played does not end the streak.
    pub fn daily_streak(&self, player: &PlayerName, date: Day) -> Result<u64> {
        // A window that doubles reads about as far back as the streak goes, and no further.
        let mut window = 8;
        loop {
            let filter = Filter { since: Some(date.minus(window + TRAVEL)), ..dailies_of(player) };
            let (mut played, mut won) = (BTreeSet::new(), BTreeSet::new());
            self.each_game(&filter, State::Finished, Order::OldestFirst, |game| {
                let Some(day) = game.record.setup.daily_date() else { return Ok(()) };
                if played.insert(day) && game.record.seats.iter().all(|seat| seat.score.won()) {
                    won.insert(day);
                }
                Ok(())
            })?;
            let last = if played.contains(&date) { date } else { date.minus(1) };
            match (0..window).find(|&back| !won.contains(&last.minus(back))) {
                Some(streak) => return Ok(streak),
                None => window *= 2,
            }
        }
    }
}

fn dailies_of(player: &PlayerName) -> Filter {
    Filter {
        player: Some(player.clone()),
        list: Some(Setup::DAILY.to_owned()),
        ..Filter::default()
    }
}
