//! One player's running figures at one game.

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::games::Contest;
use crate::record::Score;

/// Added to each player's uncertainty before a game, so that ratings never freeze.
const TAU: f64 = 25.0 / 300.0;
/// The normal quantile for a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Standing {
    pub played: u32,
    pub won: u32,
    pub lost: u32,
    pub incorrect: u32,
    pub streak: u32,
    pub best_streak: u32,
    pub mu: f64,
    pub sigma: f64,
}

impl Default for Standing {
    fn default() -> Self {
        let WengLinRating { rating: mu, uncertainty: sigma } = WengLinRating::new();
        Self { played: 0, won: 0, lost: 0, incorrect: 0, streak: 0, best_streak: 0, mu, sigma }
    }
}

impl Standing {
    /// Until this many games, a rating is marked as resting on few.
    pub const SETTLED_AFTER: u32 = 10;

    pub fn win_rate(&self) -> f64 {
        f64::from(self.won) / f64::from(self.played.max(1))
    }

    pub fn incorrect_a_game(&self) -> f64 {
        f64::from(self.incorrect) / f64::from(self.played.max(1))
    }

    /// The lower end of the 95% Wilson interval of the win rate.
    pub fn wilson(&self) -> f64 {
        if self.won == 0 {
            return 0.0;
        }
        let (rate, games) = (self.win_rate(), f64::from(self.played));
        let spread = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
        (rate + Z * Z / (2.0 * games) - spread) / (1.0 + Z * Z / games)
    }

    pub fn rating(&self) -> f64 {
        self.mu - 3.0 * self.sigma
    }

    /// The rating as people see it: a newcomer has 1000.
    pub fn points(&self) -> i64 {
        (1000.0 + 20.0 * self.rating()).round().max(0.0) as i64
    }

    pub fn is_provisional(&self) -> bool {
        self.played < Self::SETTLED_AFTER
    }

    fn count(&mut self, score: Score) {
        self.played = self.played.saturating_add(1);
        self.won = self.won.saturating_add(score.won().into());
        self.lost = self.lost.saturating_add(score.lost().into());
        self.incorrect = self.incorrect.saturating_add(score.incorrect);
        self.streak = if score.won() { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }
}

/// Adds one finished game to the standings of its seats.
pub(crate) fn record_game(contest: Contest, seats: &mut [(Standing, Score)]) {
    for (standing, score) in seats.iter_mut() {
        standing.count(*score);
    }
    if contest == Contest::Table {
        rate(seats);
    }
}

/// Weng-Lin, Bradley-Terry with full pairing.
fn rate(seats: &mut [(Standing, Score)]) {
    let before = |(standing, _): &(Standing, Score)| {
        let uncertainty = (standing.sigma * standing.sigma + TAU * TAU).sqrt();
        [WengLinRating { rating: standing.mu, uncertainty }]
    };
    let teams: Vec<_> = seats.iter().map(before).collect();
    let places = seats.iter().map(|(_, score)| score.place.unwrap_or_default().into());
    let ranked: Vec<_> =
        teams.iter().map(|team| &team[..]).zip(places.map(MultiTeamOutcome::new)).collect();
    let after = weng_lin_multi_team(&ranked, &WengLinConfig::new());
    for ((standing, _), rating) in seats.iter_mut().zip(after.iter().flatten()) {
        (standing.mu, standing.sigma) = (rating.rating, rating.uncertainty);
    }
}
