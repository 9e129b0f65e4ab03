//! The table of the word of the day. It holds neither the word nor any letter.

use std::cmp::Reverse;

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use serde::Serialize;
use serde_json::json;

use crate::games::Outcome;
use crate::name::PlayerName;
use crate::store::Database;
use crate::time::Day;

const WEEK: u64 = 7;

#[derive(Serialize)]
pub(crate) struct Today {
    pub date: Day,
    /// Everyone who played in the week up to the date, best first.
    pub players: Vec<DailyScore>,
}

/// The first three figures are `None` for a player who has not finished the date's word.
#[derive(Serialize)]
pub(crate) struct DailyScore {
    pub player: PlayerName,
    pub result: Option<Outcome>,
    pub incorrect: Option<u32>,
    pub points: Option<u8>,
    pub week_points: u32,
    #[serde(skip)]
    pub is_clued: bool,
}

impl Today {
    pub fn gather(db: &Database, date: Day) -> Result<Self> {
        let (mut scores, mut counted) = (HashMap::default(), HashSet::default());
        for record in db.dailies_between(date.minus(WEEK - 1), date)? {
            let (seat, day) = (&record.seats[0], record.setup.daily_date());
            let Some(player) = &seat.name else { continue };
            // Merging or syncing can leave a player with two tries at one word.
            if !counted.insert((player.clone(), day)) {
                continue;
            }
            let points = record.points()?;
            let score = scores.entry(player.clone()).or_insert_with(|| DailyScore {
                player: player.clone(),
                result: None,
                incorrect: None,
                points: None,
                week_points: 0,
                is_clued: false,
            });
            score.week_points += u32::from(points);
            if day == Some(date) {
                score.result = seat.score.result;
                score.incorrect = Some(seat.score.incorrect);
                score.points = Some(points);
                score.is_clued = record.setup.is_clued;
            }
        }
        let mut players: Vec<DailyScore> = scores.into_values().collect();
        players.sort_by_cached_key(|score| {
            (Reverse((score.points, score.week_points)), score.player.key().to_owned())
        });
        Ok(Self { date, players })
    }

    /// Those with the most points in the week, if anyone has any.
    pub fn leaders(&self) -> Vec<&DailyScore> {
        let most = self.players.iter().map(|score| score.week_points).max().unwrap_or_default();
        self.players.iter().filter(|score| most > 0 && score.week_points == most).collect()
    }

    pub fn csv(&self) -> Result<String> {
        let row = |score| {
            let mut row = json!(score);
            row["date"] = json!(self.date);
            row
        };
        let header = ["date", "player", "result", "incorrect", "points", "week_points"];
        super::csv(&header, self.players.iter().map(row))
    }
}
