//! One player's running figures at one game.

use std::cmp::Ordering;

use crate::games::{Opponents, Score};

const MU: f64 = 25.0;
const SIGMA: f64 = MU / 3.0;
/// How much one game's performance varies around a player's skill.
const BETA: f64 = MU / 6.0;
/// The least share of its variance that a rating keeps in one game.
const KAPPA: f64 = 0.0001;
/// Added to each player's uncertainty before a game, so that ratings never freeze.
const TAU: f64 = MU / 300.0;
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
        Self {
            played: 0,
            won: 0,
            lost: 0,
            incorrect: 0,
            streak: 0,
            best_streak: 0,
            mu: MU,
            sigma: SIGMA,
        }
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
pub(crate) fn record_game(opponents: Opponents, seats: &mut [(Standing, Score)]) {
    for (standing, score) in seats.iter_mut() {
        standing.count(*score);
    }
    if opponents == Opponents::EachOther {
        rate(seats);
    }
}

/// Weng-Lin, Bradley-Terry with full pairing. Seasons and profiles run this for every game, which
/// is why it is not left to the skillratings crate: that allocates for each seat.
fn rate(seats: &mut [(Standing, Score)]) {
    let variance = |standing: &Standing| standing.sigma * standing.sigma + TAU * TAU;
    // For each seat, the sums that move its mu and shrink its sigma.
    let mut sums = vec![(0.0, 0.0); seats.len()];
    for (first, (ours, our_score)) in seats.iter().enumerate() {
        for (second, (theirs, their_score)) in seats.iter().enumerate().skip(first + 1) {
            let spread = (variance(ours) + variance(theirs) + 2.0 * BETA * BETA).sqrt();
            let expected = 1.0 / (1.0 + ((theirs.mu - ours.mu) / spread).exp());
            let actual = match our_score.place.cmp(&their_score.place) {
                Ordering::Less => 1.0,
                Ordering::Equal => 0.5,
                Ordering::Greater => 0.0,
            };
            let surprise = (actual - expected) / spread;
            let information = expected * (1.0 - expected) / spread.powi(3);
            sums[first] = (sums[first].0 + surprise, sums[first].1 + information);
            sums[second] = (sums[second].0 - surprise, sums[second].1 + information);
        }
    }
    for ((standing, _), (surprise, information)) in seats.iter_mut().zip(sums) {
        let variance = variance(standing);
        let kept = (1.0 - variance * variance.sqrt() * information).max(KAPPA);
        standing.mu += variance * surprise;
        standing.sigma = (variance * kept).sqrt();
    }
}
