//! One player's profile: gathered here, and drawn in `page`.

mod page;

use std::collections::{BTreeMap, VecDeque};

use anyhow::Result;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::games::{Contest, Game, Move};
use crate::ranking::{Board, Standing};
use crate::record::{Day, Numbered, Outcome, PlayerName};
use crate::store::{Filter, Order, Snapshot, State};

const RECENT: usize = 20;

pub(crate) struct Profile {
    player: PlayerName,
    filter: Filter,
    /// The whole boards, since a rank means little without the others.
    boards: Vec<Board>,
    /// For each of the boards.
    careers: Vec<Career>,
    activity: BTreeMap<Day, u64>,
    daily_streak: u64,
}

/// One player's finished games of one kind.
#[derive(Default, Serialize)]
struct Career {
    /// Wins by their misses. Only for a solo game.
    wins_by_misses: BTreeMap<u32, u64>,
    places: BTreeMap<u8, u64>,
    /// The newest comes last.
    recent: VecDeque<Outcome>,
    wrong_letters: BTreeMap<char, u64>,
    head_to_head: BTreeMap<String, Rivalry>,
    /// The rating at the end of each day played.
    rating_by_day: BTreeMap<Day, f64>,
    /// The rating in points after each game.
    #[serde(skip)]
    points: Vec<i64>,
    longest_word_won: Option<Feat>,
    fastest_win: Option<Feat>,
}

/// In how many games the player finished ahead of an opponent, level, or behind.
#[derive(Default, Serialize)]
struct Rivalry {
    ahead: u64,
    level: u64,
    behind: u64,
}

#[derive(Serialize)]
struct Feat {
    number: i64,
    word: String,
    seconds: f64,
}

impl Profile {
    pub fn gather(
        db: &Snapshot<'_>,
        filter: &Filter,
        player: &PlayerName,
        today: Day,
    ) -> Result<Self> {
        let (boards, standings) = db.boards_following(filter, player)?;
        let mut careers: Vec<Career> = boards.iter().map(|_| Career::default()).collect();
        let mut activity = BTreeMap::new();
        db.each_game(filter, State::Finished, Order::OldestFirst, |game| {
            *activity.entry(game.record.time().day()).or_default() += 1;
            let mut kinds = boards.iter().map(|board| board.game).zip(&mut careers);
            if let Some((kind, career)) =
                kinds.find(|(kind, _)| kind.name() == game.record.setup.game)
                && let Some(seat) = game.record.seat_of(player)
            {
                let standings = standings.get(kind.name());
                let after = standings.and_then(|standings| standings.get(career.points.len()));
                career.add(kind, &game, seat, after)?;
                if game.record.seats[seat].score.won() && !game.record.would_spoil(today) {
                    career.add_feats(kind, &game);
                }
            }
            Ok(())
        })?;
        let daily_streak = db.daily_streak(player, today)?;
        Ok(Self {
            player: player.clone(),
            filter: filter.clone(),
            boards,
            careers,
            activity,
            daily_streak,
        })
    }

    /// The boards with only this player's rows, and everything else under `profile`.
    pub fn json(mut self) -> Map<String, Value> {
        let mut profile = json!({ "player": self.player, "daily_streak": self.daily_streak, "activity": self.activity });
        for (board, career) in self.boards.iter_mut().zip(&self.careers) {
            board.keep_only(&self.player);
            profile[board.game.name()] = json!(career);
        }
        let mut all = super::boards::json(&self.boards);
        all.insert("profile".to_owned(), profile);
        all
    }
}

impl Career {
    fn add(
        &mut self,
        kind: &dyn Game,
        game: &Numbered,
        seat: usize,
        after: Option<&Standing>,
    ) -> Result<()> {
        let record = &game.record;
        let score = record.seats[seat].score;
        self.recent.extend(score.result);
        if self.recent.len() > RECENT {
            self.recent.pop_front();
        }
        if score.incorrect > 0 {
            for step in kind.replay(record)?.steps.iter().filter(|step| step.seat == seat) {
                if let Move::Wrong(letter) = step.made {
                    *self.wrong_letters.entry(letter).or_default() += 1;
                }
            }
        }
        if score.won() && kind.contest() == Contest::Solo {
            *self.wins_by_misses.entry(score.incorrect).or_default() += 1;
        }
        if let (Some(place), Some(after)) = (score.place, after) {
            *self.places.entry(place).or_default() += 1;
            self.points.push(after.points());
            self.rating_by_day.insert(record.time().day(), after.rating());
            for (_, other) in record.seats.iter().enumerate().filter(|&(index, _)| index != seat) {
                let Some(name) = &other.name else { continue };
                let rivalry = self.head_to_head.entry(name.to_string()).or_default();
                match score.place.cmp(&other.score.place) {
                    std::cmp::Ordering::Less => rivalry.ahead += 1,
                    std::cmp::Ordering::Equal => rivalry.level += 1,
                    std::cmp::Ordering::Greater => rivalry.behind += 1,
                }
            }
        }
        Ok(())
    }

    fn add_feats(&mut self, kind: &dyn Game, Numbered { number, record }: &Numbered) {
        let seconds = || record.time().seconds_after(&record.started_at);
        let feat = || Some(Feat { number: *number, word: record.word.clone(), seconds: seconds() });
        let length = |word: &str| word.chars().count();
        let has_word = kind.contest() == Contest::Solo || !record.was_resigned();
        if has_word
            && self
                .longest_word_won
                .as_ref()
                .is_none_or(|best| length(&record.word) > length(&best.word))
        {
            self.longest_word_won = feat();
        }
        if kind.contest() == Contest::Solo {
            let seconds = seconds();
            if seconds > 0.0 && self.fastest_win.as_ref().is_none_or(|best| seconds < best.seconds)
            {
                self.fastest_win = feat();
            }
        }
    }
}
